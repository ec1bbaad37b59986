// The basis that takes the nodes of one basis to those of another, by least squares at their common points.
#include <math.h>
#include <stdlib.h>

#include "api/basis.h"
#include "base/memory.h"
#include "math/dense.h"

// The matrices of the two bases, one-dimensional if both are tensor bases.
typedef struct {
  bool is_tensor;
  CeedInt rows, nodes_from, nodes_to, num_grads;
  const CeedScalar *interp_from, *grad_from, *interp_to;  // `grad_from` is NULL unless the space is H^1
} Pair;

static int GetPair(CeedBasis from, CeedBasis to, Pair *pair) {
  if (from->is_tensor && to->is_tensor) {
    *pair = (Pair){true, to->points_1d, from->nodes_1d, to->nodes_1d, 1, from->interp, from->derivative, to->interp};
    return 0;
  }
  *pair = (Pair){.rows = BasisNumValues(to, CEED_EVAL_INTERP) * to->num_points,
                 .nodes_from = from->num_nodes,
                 .nodes_to = to->num_nodes,
                 .num_grads = from->dim};
  TRY(CeedBasisGetInterp(from, &pair->interp_from));
  TRY(CeedBasisGetGrad(from, &pair->grad_from));
  return CeedBasisGetInterp(to, &pair->interp_to);
}

// `matrices` receives the projection's values, and then each of its derivatives.
static int Project(const Pair *pair, CeedScalar *matrices) {
  const size_t from_entries = (size_t)pair->rows * pair->nodes_from,
               entries = (size_t)pair->nodes_to * pair->nodes_from;
  TRY(LeastSquares(pair->rows, pair->nodes_to, pair->interp_to, pair->nodes_from, pair->interp_from, matrices));
  for (CeedInt k = 0; pair->grad_from && k < pair->num_grads; k++)
    TRY(LeastSquares(pair->rows, pair->nodes_to, pair->interp_to, pair->nodes_from, pair->grad_from + k * from_entries,
                     matrices + (k + 1) * entries));
  for (size_t i = 0; i < (pair->num_grads + 1) * entries; i++)
    if (fabs(matrices[i]) < 10 * CEED_EPSILON) matrices[i] = 0;
  return 0;
}

static int CheckPair(CeedBasis from, CeedBasis to) {
  REQUIRE_HANDLE(from);
  REQUIRE_HANDLE(to);
  REQUIRE(from->num_points == to->num_points, CEED_ERROR_DIMENSION,
          "A projection needs bases with the same quadrature points, but they have %d and %d", from->num_points,
          to->num_points);
  REQUIRE(from->space == to->space, CEED_ERROR_MINOR, "A projection needs bases in the same space, not an %s and an %s",
          CeedFESpaces[from->space], CeedFESpaces[to->space]);
  const bool needs_same_dim =
      from->space != CEED_FE_SPACE_H1 || (from->is_tensor && to->is_tensor && from->points_1d != to->points_1d);
  REQUIRE(!needs_same_dim || from->dim == to->dim, CEED_ERROR_DIMENSION,
          "Cannot project from a basis of dimension %d to one of dimension %d", from->dim, to->dim);
  return 0;
}

int CeedBasisCreateProjection(CeedBasis from, CeedBasis to, CeedBasis *projection) {
  REQUIRE_ARGUMENTS(from, projection);
  Pair pair;
  TRY(CheckPair(from, to));
  TRY(GetPair(from, to, &pair));
  Ceed ceed = to->object.ceed;
  const size_t entries = (size_t)pair.nodes_to * pair.nodes_from;
  CeedScalar *interp;
  TRY(NEW((pair.num_grads + 1) * entries, &interp));
  int status = Project(&pair, interp);
  if (!status && pair.is_tensor) {
    status = CeedBasisCreateTensorH1(ceed, from->dim, from->num_comp, pair.nodes_from, pair.nodes_to, interp,
                                     interp + entries, NULL, NULL, projection);
  } else if (!status) {
    status = CeedBasisCreateH1(ceed, from->topology, from->num_comp, pair.nodes_from, pair.nodes_to, interp,
                               interp + entries, NULL, NULL, projection);
  }
  free(interp);
  return status;
}
