// An operator around a QFunction of qfunctions.h, held until DestroyHeld.
#pragma once

#include "operators/fixture.h"
#include "qfunctions.h"

// The active input and output are in `space`, and the second input is `passive`, in `values`. `places` may be NULL.
static inline CeedOperator BinaryOperator(Ceed ceed, CeedQFunctionUser function, const char *source, const Space *space,
                                          const Space *values, CeedVector passive, const Space *places) {
  CeedQFunction qfunction;
  CeedOperator op;
  OK(CeedQFunctionCreateInterior(ceed, 1, function, source, &qfunction));
  OK(CeedQFunctionAddInput(qfunction, "u", 1, Values(space).mode));
  OK(CeedQFunctionAddInput(qfunction, "passive", 1, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(qfunction, "v", 1, Values(space).mode));
  OK((places ? CeedOperatorCreateAtPoints : CeedOperatorCreate)(ceed, qfunction, NULL, NULL, &op));
  HoldQFunction(qfunction);
  OK(CeedOperatorSetField(op, "u", space->restriction, space->basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "passive", values->restriction, CEED_BASIS_NONE, passive));
  OK(CeedOperatorSetField(op, "v", space->restriction, space->basis, CEED_VECTOR_ACTIVE));
  if (places) OK(CeedOperatorAtPointsSetPoints(op, places->restriction, NoisyVector(ceed, places->length)));
  return HoldOperator(op);
}
