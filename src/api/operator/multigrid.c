// A multigrid level: the same operator on a coarser basis, and the transfers to it and back.
#include "api/operator/builtin.h"

typedef enum { BY_PROJECTION, BY_TENSOR_MATRIX, BY_DENSE_MATRIX } Interpolation;

typedef struct {
  Interpolation interpolation;
  const CeedScalar *matrix;
  CeedVector sharing;
  Space coarse_space;

  // What is made on the way, and then the results.
  CeedBasis to_fine;  // its "points" are the fine nodes
  CeedElemRestriction unsigned_fine;
  CeedVector weights;
  CeedOperator coarse, prolongation, restriction;
} Level;

static int CreateCoarse(CeedOperator fine, Level *level) {
  TRY(CeedOperatorCreate(fine->object.ceed, fine->qfunction, fine->derivatives[0], fine->derivatives[1],
                         &level->coarse));
  level->coarse->is_at_points = fine->is_at_points;
  if (fine->is_at_points) TRY(CeedOperatorAtPointsSetPoints(level->coarse, fine->places, fine->coordinates));
  for (CeedInt i = 0; i < NumFields(fine); i++) {
    CeedOperatorField field = FieldAt(fine, i);
    const Space space = IsActive(field) ? level->coarse_space : (Space){field->restriction, field->basis};
    TRY(CeedOperatorSetField(level->coarse, field->declared->name, space.restriction, space.basis, field->vector));
  }
  TRY(ShareJacobian(fine, level->coarse));
  return CeedOperatorSetName(level->coarse, fine->name);
}

static int CreateInterpolation(Ceed ceed, CeedBasis fine, Level *level) {
  CeedBasis coarse = level->coarse_space.basis;
  if (level->interpolation == BY_PROJECTION) return CeedBasisCreateProjection(coarse, fine, &level->to_fine);
  if (level->interpolation == BY_DENSE_MATRIX)
    return CeedBasisCreateH1(ceed, fine->topology, fine->num_comp, coarse->num_nodes, fine->num_nodes, level->matrix,
                             NULL, NULL, NULL, &level->to_fine);
  REQUIRE(fine->is_tensor && coarse->is_tensor, CEED_ERROR_MINOR,
          "A one-dimensional interpolation needs tensor bases on both levels");
  return CeedBasisCreateTensorH1(ceed, fine->dim, fine->num_comp, coarse->nodes_1d, fine->nodes_1d, level->matrix, NULL,
                                 NULL, NULL, &level->to_fine);
}

// One over the number of times that each fine entry occurs, here and elsewhere.
static int CreateWeights(CeedOperator op, CeedElemRestriction fine, Level *level) {
  TRY(UseVector(op, "Argument", "p_mult_fine", level->sharing, fine->view.l_size, ACCESS_READ, &(Storage *){NULL}));
  TRY(CeedElemRestrictionCreateUnorientedCopy(fine, &level->unsigned_fine));
  TRY(CeedVectorCreate(level->sharing->object.ceed, fine->view.l_size, &level->weights));
  TRY(CeedElemRestrictionGetMultiplicity(level->unsigned_fine, level->weights));
  TRY(CeedVectorPointwiseMult(level->weights, level->weights, level->sharing));
  return CeedVectorReciprocal(level->weights);
}

static int CreateTransfer(CeedOperator fine, const Level *level, Space from, Space to, const char *kind,
                          CeedOperator *transfer) {
  TRY(CreateScaling(fine->object.ceed, from, level->unsigned_fine, level->weights, to, transfer));
  Text name = {0};
  TextAppend(&name, "%s%s%s", kind, fine->name ? " for " : "", fine->name ? fine->name : "");
  (*transfer)->name = name.data;
  return name.status;
}

static int CreateParts(CeedOperator fine, Level *level, bool prolongs, bool restricts) {
  Ceed ceed = fine->object.ceed;
  const bool transfers = prolongs || restricts;
  REQUIRE_PLAIN(fine, level->interpolation == BY_PROJECTION && !transfers ? CEED_ERROR_UNSUPPORTED : CEED_ERROR_MINOR);
  TRY(RequirePoints(fine));
  CeedOperatorField input;
  TRY(FindActiveField(fine, INPUT, SHARED_BASIS, &input));
  CeedBasis coarse = level->coarse_space.basis;
  REQUIRE(coarse, CEED_ERROR_INCOMPATIBLE, "The coarse basis is NULL");
  REQUIRE(coarse->num_points == input->basis->num_points, CEED_ERROR_DIMENSION,
          "The coarse basis has %d quadrature points, but the fine one has %d", coarse->num_points,
          input->basis->num_points);
  TRY(CreateCoarse(fine, level));
  if (!transfers) return 0;

  TRY(FindActiveField(fine, INPUT, SHARED_RESTRICTION, &input));
  REQUIRE(BasisOf(coarse), CEED_ERROR_INCOMPATIBLE, "Transfers need a basis on each level, not CEED_BASIS_NONE");
  REQUIRE(level->matrix || level->interpolation == BY_PROJECTION, CEED_ERROR_INCOMPATIBLE,
          "Transfers need the matrix 'interp_c_to_f', which is NULL");
  REQUIRE(IsVector(level->sharing), CEED_ERROR_INCOMPATIBLE, "Transfers need the vector 'p_mult_fine'");
  REQUIRE(input->restriction->type != CEED_RESTRICTION_CURL_ORIENTED, CEED_ERROR_UNSUPPORTED,
          "Transfers cannot be made for the curl-oriented restriction of field '%s'", input->declared->name);
  TRY(CreateInterpolation(ceed, input->basis, level));
  TRY(CreateWeights(fine, input->restriction, level));
  const Space low = {level->coarse_space.restriction, level->to_fine}, high = {input->restriction, CEED_BASIS_NONE};
  if (prolongs) TRY(CreateTransfer(fine, level, low, high, "prolongation", &level->prolongation));
  if (restricts) TRY(CreateTransfer(fine, level, high, low, "restriction", &level->restriction));
  return 0;
}

static int CreateLevel(CeedOperator fine, Level *level, CeedOperator *coarse, CeedOperator *prolongation,
                       CeedOperator *restriction) {
  TRY(CeedOperatorCheckReady(fine));
  const int status = CreateParts(fine, level, prolongation, restriction);
  CeedBasisDestroy(&level->to_fine);
  CeedElemRestrictionDestroy(&level->unsigned_fine);
  CeedVectorDestroy(&level->weights);
  CeedOperator *made[] = {&level->coarse, &level->prolongation, &level->restriction};
  CeedOperator *wanted[] = {coarse, prolongation, restriction};
  for (int i = 0; i < 3; i++) {
    if (wanted[i] && !status)
      *wanted[i] = *made[i];
    else
      CeedOperatorDestroy(made[i]);
  }
  return status;
}

int CeedOperatorMultigridLevelCreate(CeedOperator op_fine, CeedVector p_mult_fine, CeedElemRestriction rstr_coarse,
                                     CeedBasis basis_coarse, CeedOperator *op_coarse, CeedOperator *op_prolong,
                                     CeedOperator *op_restrict) {
  Level level = {BY_PROJECTION, .sharing = p_mult_fine, .coarse_space = {rstr_coarse, basis_coarse}};
  return CreateLevel(op_fine, &level, op_coarse, op_prolong, op_restrict);
}

int CeedOperatorMultigridLevelCreateTensorH1(CeedOperator op_fine, CeedVector p_mult_fine,
                                             CeedElemRestriction rstr_coarse, CeedBasis basis_coarse,
                                             const CeedScalar *interp_c_to_f, CeedOperator *op_coarse,
                                             CeedOperator *op_prolong, CeedOperator *op_restrict) {
  Level level = {BY_TENSOR_MATRIX, interp_c_to_f, p_mult_fine, .coarse_space = {rstr_coarse, basis_coarse}};
  return CreateLevel(op_fine, &level, op_coarse, op_prolong, op_restrict);
}

int CeedOperatorMultigridLevelCreateH1(CeedOperator op_fine, CeedVector p_mult_fine, CeedElemRestriction rstr_coarse,
                                       CeedBasis basis_coarse, const CeedScalar *interp_c_to_f, CeedOperator *op_coarse,
                                       CeedOperator *op_prolong, CeedOperator *op_restrict) {
  Level level = {BY_DENSE_MATRIX, interp_c_to_f, p_mult_fine, .coarse_space = {rstr_coarse, basis_coarse}};
  return CreateLevel(op_fine, &level, op_coarse, op_prolong, op_restrict);
}
