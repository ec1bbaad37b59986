// CeedTensorContract: a handle, with no state of its own, for contractions of host arrays.
#include <stdlib.h>

#include "api/object.h"
#include "base/memory.h"
#include "math/dense.h"

struct CeedTensorContract_private {
  struct CeedObject_private object;
};

static int DestroyObject(CeedObject *object) { return CeedTensorContractDestroy((CeedTensorContract *)object); }
static const ObjectClass contract_class = {NULL, DestroyObject};

int CeedTensorContractCreate(Ceed ceed, CeedTensorContract *contract) {
  REQUIRE_ARGUMENTS(ceed, contract);
  TRY(NEW(1, contract));
  ObjectInit(&(*contract)->object, ceed, &contract_class);
  return 0;
}

int CeedTensorContractDestroy(CeedTensorContract *contract) {
  REQUIRE_POINTERS(contract);
  CeedTensorContract doomed = *contract;
  *contract = NULL;
  if (!doomed || !ObjectIsLastReference(doomed)) return 0;
  Ceed ceed = doomed->object.ceed;
  free(doomed);
  return CeedDestroy(&ceed);
}

int CeedTensorContractReference(CeedTensorContract contract) {
  ObjectRetain(contract);
  return 0;
}

int CeedTensorContractReferenceCopy(CeedTensorContract contract, CeedTensorContract *copy) {
  return ObjectReferenceCopy(contract, copy);
}

int CeedTensorContractGetCeed(CeedTensorContract contract, Ceed *ceed) {
  return CeedObjectGetCeed((CeedObject)contract, ceed);
}

Ceed CeedTensorContractReturnCeed(CeedTensorContract contract) { return CeedObjectReturnCeed((CeedObject)contract); }

static int CheckSizes(CeedTensorContract contract, CeedInt A, CeedInt B, CeedInt C, CeedInt J) {
  REQUIRE_HANDLE(contract);
  REQUIRE(A >= 0 && B >= 0 && C >= 0 && J >= 0, CEED_ERROR_DIMENSION,
          "A contraction has a negative size: A = %d, B = %d, C = %d, J = %d", A, B, C, J);
  return 0;
}

int CeedTensorContractApply(CeedTensorContract contract, CeedInt A, CeedInt B, CeedInt C, CeedInt J,
                            const CeedScalar *t, CeedTransposeMode t_mode, const CeedInt add, const CeedScalar *u,
                            CeedScalar *v) {
  TRY(CheckSizes(contract, A, B, C, J));
  if (A && B && C && J) REQUIRE_POINTERS(t, u, v);
  ContractAxis(A, B, J, C, t, t_mode, add, u, v);
  return 0;
}

int CeedTensorContractStridedApply(CeedTensorContract contract, CeedInt A, CeedInt B, CeedInt C, CeedInt D, CeedInt J,
                                   const CeedScalar *t, CeedTransposeMode t_mode, const CeedInt add,
                                   const CeedScalar *u, CeedScalar *v) {
  TRY(CheckSizes(contract, A, B, C, J));
  if (A && B && C && J) REQUIRE_POINTERS(t, u, v);
  REQUIRE(D >= 1, CEED_ERROR_DIMENSION, "A contraction needs a matrix, but D = %d", D);
  const CeedSize slab = (CeedSize)A * J * C;
  for (CeedSize d = 0; d < D; d++) {
    if (t_mode == CEED_TRANSPOSE) {
      ContractAxis(A, J, B, C, t + d * J * B, t_mode, add || d > 0, u + d * slab, v);
    } else {
      ContractAxis(A, B, J, C, t + d * J * B, t_mode, add, u, v + d * slab);
    }
  }
  return 0;
}
