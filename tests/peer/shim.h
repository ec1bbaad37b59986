// Given by -include, lets the suite, which is written for the current interface, compile against libCEED 0.12.
#include <sys/wait.h>
#include <unistd.h>

#include "harness.h"

#if CEED_VERSION_MAJOR == 0 && CEED_VERSION_MINOR == 12 && CEED_VERSION_RELEASE
typedef struct CeedObject_private *CeedObject;
#define CEED_CONTEXT_FIELD_BOOL 3
#define CEED_TAB_WIDTH 2
#include "missing.h"

// libCEED lets much misuse through, or crashes on it. There a call that should be refused is made in a child process,
// and the test goes on. A result other than the expected code is noted for judge.awk.
static inline void AwaitRefusal(const char *call, int code) {
  int status;
  wait(&status);
  if (WIFSIGNALED(status))
    printf("\n  not refused alike: %s crashed, where Sheaf gives %d\n", call, code);
  else if (WEXITSTATUS(status) == 77)
    SkipTest("in a refused call");
  else if ((int8_t)WEXITSTATUS(status) != code)
    printf("\n  not refused alike: %s gave %d, where Sheaf gives %d\n", call, (int8_t)WEXITSTATUS(status), code);
}
#undef REFUSED
#define REFUSED(call, code, phrase)                                                               \
  (!IsOldPeer()               ? CheckFailure(__FILE__, __LINE__, #call, (call), (code), (phrase)) \
   : (fflush(stdout), fork()) ? AwaitRefusal(#call, (code))                                       \
                              : (alarm(10), _exit(call)))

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

// Added since. These are made from older calls, because the main tests of restrictions, bases and assembly use them.
static inline int EVectorSizeOf(CeedElemRestriction restriction, CeedSize *size) {
  CeedVector vector;
  return CeedElemRestrictionCreateVector(restriction, NULL, &vector) || CeedVectorGetLength(vector, size) ||
         CeedVectorDestroy(&vector);
}
static inline int BasisApplyThenAdd(CeedBasis basis, CeedInt num_elem, CeedTransposeMode t_mode, CeedEvalMode mode,
                                    CeedVector u, CeedVector v) {
  CeedSize length;
  CeedVector term;
  Ceed ceed;
  return CeedVectorGetCeed(v, &ceed) || CeedVectorGetLength(v, &length) || CeedVectorCreate(ceed, length, &term) ||
         CeedVectorSetValue(term, 0) || CeedBasisApply(basis, num_elem, t_mode, mode, u, term) ||
         CeedVectorAXPY(v, 1, term) || CeedVectorDestroy(&term);
}
static inline int CountEntries(CeedOperator op, CeedSize *count) {
  CeedInt *rows, *columns;
  return CeedOperatorLinearAssembleSymbolic(op, count, &rows, &columns);
}
static inline int IsOriented(CeedElemRestriction restriction, bool *is_oriented) {
  CeedRestrictionType type;
  const int status = CeedElemRestrictionGetType(restriction, &type);
  *is_oriented = type == CEED_RESTRICTION_ORIENTED;
  return status;
}
#define CeedElemRestrictionGetEVectorSize (IsOldPeer() ? EVectorSizeOf : CeedElemRestrictionGetEVectorSize)
#define CeedBasisApplyAdd (IsOldPeer() ? BasisApplyThenAdd : CeedBasisApplyAdd)
#define CeedOperatorLinearAssembleGetNumEntries (IsOldPeer() ? CountEntries : CeedOperatorLinearAssembleGetNumEntries)
#define CeedElemRestrictionIsOriented (IsOldPeer() ? IsOriented : CeedElemRestrictionIsOriented)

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
