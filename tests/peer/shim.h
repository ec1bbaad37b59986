// Given by -include, lets the suite, which is written for the current interface, compile against libCEED 0.12.
#include "harness.h"

#if CEED_VERSION_MAJOR == 0 && CEED_VERSION_MINOR == 12 && CEED_VERSION_RELEASE
typedef struct CeedObject_private *CeedObject;
#define CEED_CONTEXT_FIELD_BOOL 3
#define CEED_TAB_WIDTH 2
#include "missing.h"

// Renamed since.
#define CeedOperatorCreateComposite CeedCompositeOperatorCreate
#define CeedOperatorCompositeAddSub CeedCompositeOperatorAddSub
#define CeedOperatorCompositeGetNumSub CeedCompositeOperatorGetNumSub
#define CeedOperatorCompositeGetSubList CeedCompositeOperatorGetSubList
#define CeedOperatorCompositeGetMultiplicity CeedCompositeOperatorGetMultiplicity
#define CeedElemRestrictionIsAtPoints CeedElemRestrictionIsPoints

// Given other parameters since, so that one binary cannot call both forms.
#define CeedBasisApplyAtPoints(...) (SkipTest("CeedBasisApplyAtPoints has other parameters"), 1)
#define CeedBasisGetFlopsEstimate(...) (SkipTest("CeedBasisGetFlopsEstimate has other parameters"), 1)

// An older name, which 0.12 had already dropped.
static inline int CeedElemRestrictionIsOriented(CeedElemRestriction restriction, bool *is_oriented) {
  SkipTest("no CeedElemRestrictionIsOriented");
}

// These lent their results, which the suite destroys, so a reference is added.
static inline int Retain(int status, void *result, int (*add_reference)(void *)) {
  void *handle = status || !result || !IsOldPeer() ? NULL : *(void **)result;
  if (handle && handle != CEED_VECTOR_ACTIVE && handle != CEED_VECTOR_NONE && handle != CEED_BASIS_NONE &&
      handle != CEED_ELEMRESTRICTION_NONE)
    add_reference(handle);
  return status;
}
#define RETAIN(Type, status, result) Retain(status, result, (int (*)(void *))Type##Reference)
#define CeedVectorGetCeed(a, b) RETAIN(Ceed, CeedVectorGetCeed(a, b), b)
#define CeedElemRestrictionGetCeed(a, b) RETAIN(Ceed, CeedElemRestrictionGetCeed(a, b), b)
#define CeedBasisGetCeed(a, b) RETAIN(Ceed, CeedBasisGetCeed(a, b), b)
#define CeedTensorContractGetCeed(a, b) RETAIN(Ceed, CeedTensorContractGetCeed(a, b), b)
#define CeedQFunctionGetCeed(a, b) RETAIN(Ceed, CeedQFunctionGetCeed(a, b), b)
#define CeedQFunctionContextGetCeed(a, b) RETAIN(Ceed, CeedQFunctionContextGetCeed(a, b), b)
#define CeedOperatorGetCeed(a, b) RETAIN(Ceed, CeedOperatorGetCeed(a, b), b)
#define CeedGetParent(a, b) RETAIN(Ceed, CeedGetParent(a, b), b)
#define CeedQFunctionGetContext(a, b) RETAIN(CeedQFunctionContext, CeedQFunctionGetContext(a, b), b)
#define CeedOperatorGetQFunction(a, b) RETAIN(CeedQFunction, CeedOperatorGetQFunction(a, b), b)
#define CeedOperatorFieldGetVector(a, b) RETAIN(CeedVector, CeedOperatorFieldGetVector(a, b), b)
#define CeedOperatorFieldGetBasis(a, b) RETAIN(CeedBasis, CeedOperatorFieldGetBasis(a, b), b)
#define CeedOperatorFieldGetElemRestriction(a, b) \
  RETAIN(CeedElemRestriction, CeedOperatorFieldGetElemRestriction(a, b), b)
#define CeedOperatorGetActiveBasis(a, b) RETAIN(CeedBasis, CeedOperatorGetActiveBasis(a, b), b)
#define CeedOperatorGetActiveElemRestriction(a, b) \
  RETAIN(CeedElemRestriction, CeedOperatorGetActiveElemRestriction(a, b), b)
#define CeedOperatorGetActiveBases(a, b, c) \
  RETAIN(CeedBasis, RETAIN(CeedBasis, CeedOperatorGetActiveBases(a, b, c), b), c)
#define CeedOperatorGetActiveElemRestrictions(a, b, c) \
  RETAIN(CeedElemRestriction, RETAIN(CeedElemRestriction, CeedOperatorGetActiveElemRestrictions(a, b, c), b), c)
#endif
