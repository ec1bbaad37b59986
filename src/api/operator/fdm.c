// The approximate inverse of each element by fast diagonalisation: to the eigenvectors of the reference element, a
// scaling, and back. The scaling is computed by two small operators, so that it stays where the engine computes.
#include "gallery/fdm.h"

#include <stdlib.h>

#include "api/operator/builtin.h"
#include "base/integers.h"
#include "base/memory.h"
#include "math/spectrum.h"

// Everything that is made on the way.
typedef struct {
  FdmContext context;
  CeedScalar *numbers;
  CeedVector jacobian, sums, scale;
  CeedElemRestriction jacobian_restriction, sums_restriction, scale_restriction;
  CeedBasis to_modes;
  // These have one node, which they spread over the points, or over the modes; the transpose of that is a sum.
  CeedBasis over_points, over_modes;
} Work;

static void ClearWork(Work *work) {
  free(work->numbers);
  CeedVectorDestroy(&work->jacobian);
  CeedVectorDestroy(&work->sums);
  CeedVectorDestroy(&work->scale);
  CeedElemRestrictionDestroy(&work->jacobian_restriction);
  CeedElemRestrictionDestroy(&work->sums_restriction);
  CeedElemRestrictionDestroy(&work->scale_restriction);
  CeedBasisDestroy(&work->to_modes);
  CeedBasisDestroy(&work->over_points);
  CeedBasisDestroy(&work->over_modes);
}

static bool HasActiveInput(CeedOperator op, CeedEvalMode mode) {
  for (CeedInt i = 0; i < op->sides[INPUT].count; i++)
    if (IsActive(FieldAt(op, i)) && FieldAt(op, i)->declared->mode == mode) return true;
  return false;
}

// The weights of `over_modes` are the eigenvalues.
static int CreateBases(Ceed ceed, CeedBasis basis, const TensorElement *element, Work *work) {
  const CeedInt size = basis->nodes_1d, num_modes = basis->num_nodes;
  const CeedSize num_ones = Max(num_modes, basis->points_1d);
  TRY(NEW(num_ones + num_modes + (CeedSize)size * size, &work->numbers));
  CeedScalar *ones = work->numbers, *values = ones + num_ones, *to_modes = values + num_modes;
  for (CeedSize i = 0; i < num_ones; i++) ones[i] = 1;
  TRY(ElementSpectrum(element, to_modes, values));
  TRY(CeedBasisCreateTensorH1(ceed, basis->dim, basis->num_comp, size, size, to_modes, NULL, NULL, NULL,
                              &work->to_modes));
  TRY(CeedBasisCreateTensorH1(ceed, basis->dim, 2, 1, basis->points_1d, ones, NULL, NULL, basis->weights,
                              &work->over_points));
  return CeedBasisCreateH1(ceed, CEED_TOPOLOGY_LINE, 2, 1, num_modes, ones, NULL, NULL, values, &work->over_modes);
}

static int CreateElementVector(CeedOperator op, CeedInt size, CeedInt num_comp, CeedElemRestriction *restriction,
                               CeedVector *vector) {
  const CeedSize length = (CeedSize)op->num_elem * size * num_comp;
  TRY(CeedElemRestrictionCreateStrided(op->object.ceed, op->num_elem, size, num_comp, length, CEED_STRIDES_BACKEND,
                                       restriction));
  return CeedVectorCreate(op->object.ceed, length, vector);
}

// `num_values` is how many active values at a point the reference element accounts for.
static int ComputeScale(CeedOperator op, CeedSize num_values, Work *work) {
  Ceed ceed = op->object.ceed;
  CeedScalar largest;
  TRY(GetJacobian(op, KeepsJacobian(op), &work->jacobian, &work->jacobian_restriction));
  TRY(CeedVectorNorm(work->jacobian, CEED_NORM_MAX, &largest));
  const CeedInt size = work->jacobian_restriction->view.num_comp, num_comp = work->to_modes->num_comp;
  work->context = (FdmContext){.num_entries = Min(num_values * num_values, size),
                               .num_comp = num_comp,
                               .threshold = 100 * CEED_EPSILON * largest};

  TRY(CreateElementVector(op, 1, 2, &work->sums_restriction, &work->sums));
  const Recipe sum = {&work->context,
                      sizeof work->context,
                      {{"matrix", CEED_EVAL_NONE, work->jacobian_restriction, CEED_BASIS_NONE, work->jacobian},
                       {"weight", CEED_EVAL_WEIGHT, CEED_ELEMRESTRICTION_NONE, work->over_points, CEED_VECTOR_NONE},
                       {"sums", CEED_EVAL_INTERP, work->sums_restriction, work->over_points, CEED_VECTOR_ACTIVE}}};
  TRY(ApplyBuiltin(ceed, &fdm_sum, &sum, work->sums));

  TRY(CreateElementVector(op, work->to_modes->num_points, num_comp, &work->scale_restriction, &work->scale));
  const Recipe invert = {
      &work->context,
      sizeof work->context,
      {{"sums", CEED_EVAL_INTERP, work->sums_restriction, work->over_modes, work->sums},
       {"eigenvalue", CEED_EVAL_WEIGHT, CEED_ELEMRESTRICTION_NONE, work->over_modes, CEED_VECTOR_NONE},
       {"scale", CEED_EVAL_NONE, work->scale_restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE}}};
  return ApplyBuiltin(ceed, &fdm_invert, &invert, work->scale);
}

static int CreateInverse(CeedOperator op, CeedOperatorField input, Work *work, CeedOperator *inverse) {
  CeedBasis basis = input->basis;
  const TensorElement element = {.dim = basis->dim,
                                 .nodes_1d = basis->nodes_1d,
                                 .points_1d = basis->points_1d,
                                 .interp = basis->interp,
                                 .derivative = basis->derivative,
                                 .weights = basis->weights,
                                 .has_mass = HasActiveInput(op, CEED_EVAL_INTERP),
                                 .has_stiffness = HasActiveInput(op, CEED_EVAL_GRAD)};
  TRY(CreateBases(op->object.ceed, basis, &element, work));
  TRY(ComputeScale(op, (CeedSize)basis->num_comp * (element.has_mass + element.has_stiffness * basis->dim), work));
  const Space modes = {input->restriction, work->to_modes};
  return CreateScaling(op->object.ceed, modes, work->scale_restriction, work->scale, modes, inverse);
}

int CeedOperatorCreateFDMElementInverse(CeedOperator op, CeedOperator *fdm_inv, CeedRequest *request) {
  REQUIRE_ARGUMENTS(op, fdm_inv);
  TRY(CeedOperatorCheckReady(op));
  REQUIRE_PLAIN(op, CEED_ERROR_MINOR);
  REQUIRE(!op->is_at_points, CEED_ERROR_UNSUPPORTED, "An at-points operator has no fast diagonalisation");
  TRY(CheckLinear(op, GOAL_JACOBIAN));
  CeedOperatorField input = FirstActiveField(op, INPUT);
  REQUIRE(input->basis->is_tensor, CEED_ERROR_MINOR, "Fast diagonalisation needs a tensor basis in field '%s'",
          input->declared->name);
  CompleteRequest(request);
  Work work = {0};
  const int status = CreateInverse(op, input, &work, fdm_inv);
  ClearWork(&work);
  return status;
}
