// The scalar product as an operator.
#include "solver/dot.h"

#include "base/runtime.h"
#include "solver/objects.h"
#include "solver/qfunctions.h"

// Each tile of the vectors is an element, and its points add into a few thousand sums: so many that they seldom
// collide, and so few that fetching them costs no more than the one synchronisation.
Dot DotCreate(Ceed ceed, CeedVector x, CeedVector y) {
  enum { POINTS = VECTOR_TILE / DOT_TERMS, MAX_SUMS = 4096 };
  CeedSize length;
  CeedVectorGetLength(x, &length);
  const CeedInt num_tiles = (CeedInt)(length / VECTOR_TILE), num_points = num_tiles * POINTS;
  Dot dot = {.num_sums = num_points < MAX_SUMS ? num_points : MAX_SUMS};
  dot.sums = CreateZeros(ceed, dot.num_sums);
  CeedInt *offsets = Allocate(num_points, sizeof *offsets);
  for (CeedInt i = 0; i < num_points; i++) offsets[i] = i % MAX_SUMS;
  CeedElemRestriction tiles, sums;
  CeedElemRestrictionCreateStrided(ceed, num_tiles, POINTS, DOT_TERMS, length, (CeedInt[]){1, POINTS, VECTOR_TILE},
                                   &tiles);
  CeedElemRestrictionCreate(ceed, num_tiles, POINTS, 1, 1, dot.num_sums, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                            &sums);
  const OperatorField fields[] = {{"x", DOT_TERMS, CEED_EVAL_NONE, tiles, CEED_BASIS_NONE, x},
                                  {"y", DOT_TERMS, CEED_EVAL_NONE, tiles, CEED_BASIS_NONE, y},
                                  {"sums", 1, CEED_EVAL_NONE, sums, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE}};
  dot.op = CreateOperator(ceed, PartialDot, PartialDot_loc, 3, fields);
  CeedElemRestrictionDestroy(&tiles);
  CeedElemRestrictionDestroy(&sums);
  Release(offsets);
  return dot;
}

double DotEvaluate(const Dot *dot) {
  CeedOperatorApply(dot->op, CEED_VECTOR_NONE, dot->sums, CEED_REQUEST_IMMEDIATE);
  const CeedScalar *sums;
  CeedVectorGetArrayRead(dot->sums, CEED_MEM_HOST, &sums);
  double total = 0;
  for (CeedInt i = 0; i < dot->num_sums; i++) total += sums[i];
  CeedVectorRestoreArrayRead(dot->sums, &sums);
  return total;
}

void DotClear(Dot *dot) {
  CeedOperatorDestroy(&dot->op);
  CeedVectorDestroy(&dot->sums);
}
