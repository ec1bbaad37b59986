// Keeps a test's objects until it ends, and makes its vectors.
#include "operators/fixture.h"

typedef struct {
  CeedVector vector;
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedQFunction qfunction;
  CeedOperator op;
} Held;

enum { MAX_HELD = 4096 };
static Held held[MAX_HELD];
static int num_held;

static Held *NextHeld(void) {
  CHECK(num_held < MAX_HELD);
  return &held[num_held++];
}

CeedVector HoldVector(CeedVector vector) { return NextHeld()->vector = vector; }
CeedElemRestriction HoldRestriction(CeedElemRestriction restriction) { return NextHeld()->restriction = restriction; }
CeedBasis HoldBasis(CeedBasis basis) { return NextHeld()->basis = basis; }
CeedQFunction HoldQFunction(CeedQFunction qfunction) { return NextHeld()->qfunction = qfunction; }
CeedOperator HoldOperator(CeedOperator op) { return NextHeld()->op = op; }

// In the order of creation, so that operators outlive the handles of their parts.
void DestroyHeld(void) {
  int status = 0;
  for (Held *entry = held; entry < held + num_held; entry++) {
    status |= CeedVectorDestroy(&entry->vector) | CeedElemRestrictionDestroy(&entry->restriction) |
              CeedBasisDestroy(&entry->basis) | CeedQFunctionDestroy(&entry->qfunction) |
              CeedOperatorDestroy(&entry->op);
    *entry = (Held){0};
  }
  num_held = 0;
  OK(status);
}

CeedVector EmptyVector(Ceed ceed, CeedSize length) {
  CeedVector vector;
  OK(CeedVectorCreate(ceed, length, &vector));
  return HoldVector(vector);
}

CeedVector FilledVector(Ceed ceed, CeedSize length, CeedScalar value) {
  CeedVector vector = EmptyVector(ceed, length);
  OK(CeedVectorSetValue(vector, value));
  return vector;
}

CeedVector NoisyVector(Ceed ceed, CeedSize length) { return HoldVector(RandomVector(ceed, length)); }
