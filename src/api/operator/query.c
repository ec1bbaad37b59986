// Questions about an operator and its fields.
#include <string.h>

#include "api/operator/operator.h"

int CeedOperatorIsComposite(CeedOperator op, bool *is_composite) {
  REQUIRE_ARGUMENTS(op, is_composite);
  *is_composite = op->is_composite;
  return 0;
}

int CeedOperatorIsAtPoints(CeedOperator op, bool *is_at_points) {
  REQUIRE_ARGUMENTS(op, is_at_points);
  *is_at_points = op->is_at_points;
  return 0;
}

int CeedOperatorIsImmutable(CeedOperator op, bool *is_immutable) {
  REQUIRE_ARGUMENTS(op, is_immutable);
  *is_immutable = false;
  return 0;
}

static int RequirePlain(CeedOperator op) {
  REQUIRE_HANDLE(op);
  REQUIRE_PLAIN(op, CEED_ERROR_MINOR);
  return 0;
}

int CeedOperatorGetQFunction(CeedOperator op, CeedQFunction *qf) {
  REQUIRE_ARGUMENTS(op, qf);
  TRY(RequirePlain(op));
  ObjectRetain(*qf = op->qfunction);
  return 0;
}

int CeedOperatorGetNumElements(CeedOperator op, CeedInt *num_elem) {
  REQUIRE_ARGUMENTS(op, num_elem);
  TRY(RequirePlain(op));
  *num_elem = op->num_elem;
  return 0;
}

int CeedOperatorGetNumQuadraturePoints(CeedOperator op, CeedInt *num_qpts) {
  REQUIRE_ARGUMENTS(op, num_qpts);
  TRY(RequirePlain(op));
  *num_qpts = op->num_points;
  return 0;
}

int CeedOperatorGetNumArgs(CeedOperator op, CeedInt *num_args) {
  REQUIRE_ARGUMENTS(op, num_args);
  TRY(RequirePlain(op));
  *num_args = 0;
  for (CeedInt i = 0; i < NumFields(op); i++) *num_args += FieldAt(op, i)->restriction != NULL;
  return 0;
}

int CeedOperatorAtPointsGetPoints(CeedOperator op, CeedElemRestriction *rstr_points, CeedVector *point_coords) {
  REQUIRE_HANDLE(op);
  REQUIRE(op->is_at_points, CEED_ERROR_MINOR, "Only an at-points operator has points");
  TRY(CeedOperatorCheckReady(op));
  TRY(RequirePoints(op));
  if (rstr_points) ObjectRetain(*rstr_points = op->places);
  if (point_coords) ObjectRetain(*point_coords = op->coordinates);
  return 0;
}

int CeedOperatorGetFields(CeedOperator op, CeedInt *num_input_fields, CeedOperatorField **input_fields,
                          CeedInt *num_output_fields, CeedOperatorField **output_fields) {
  TRY(RequirePlain(op));
  TRY(CeedOperatorCheckReady(op));
  if (num_input_fields) *num_input_fields = op->sides[INPUT].count;
  if (input_fields) *input_fields = op->sides[INPUT].fields;
  if (num_output_fields) *num_output_fields = op->sides[OUTPUT].count;
  if (output_fields) *output_fields = op->sides[OUTPUT].fields;
  return 0;
}

int CeedOperatorGetFieldByName(CeedOperator op, const char *field_name, CeedOperatorField *op_field) {
  REQUIRE_ARGUMENTS(op, op_field);
  TRY(RequirePlain(op));
  TRY(CeedOperatorCheckReady(op));
  *op_field = NULL;
  for (CeedInt i = 0; field_name && i < NumFields(op); i++)
    if (!strcmp(FieldAt(op, i)->declared->name, field_name)) *op_field = FieldAt(op, i);
  return 0;
}

int CeedOperatorHasTensorBases(CeedOperator op, bool *has_tensor_bases) {
  REQUIRE_ARGUMENTS(op, has_tensor_bases);
  TRY(RequirePlain(op));
  TRY(CeedOperatorCheckReady(op));
  *has_tensor_bases = true;
  for (CeedInt i = 0; i < NumFields(op); i++)
    if (BasisOf(FieldAt(op, i)->basis)) *has_tensor_bases &= FieldAt(op, i)->basis->is_tensor;
  return 0;
}

int CeedOperatorFieldGetData(CeedOperatorField op_field, const char **field_name, CeedElemRestriction *rstr,
                             CeedBasis *basis, CeedVector *vec) {
  REQUIRE(op_field, CEED_ERROR_MINOR, "Argument 'op_field' is NULL, not a field");
  if (field_name) *field_name = op_field->declared->name;
  if (rstr) ObjectRetain(*rstr = op_field->restriction);
  if (basis) ObjectRetain(*basis = op_field->basis);
  if (vec) ObjectRetain(*vec = op_field->vector);
  return 0;
}

int CeedOperatorFieldGetName(CeedOperatorField op_field, const char **field_name) {
  return CeedOperatorFieldGetData(op_field, field_name, NULL, NULL, NULL);
}

int CeedOperatorFieldGetElemRestriction(CeedOperatorField op_field, CeedElemRestriction *rstr) {
  return CeedOperatorFieldGetData(op_field, NULL, rstr, NULL, NULL);
}

int CeedOperatorFieldGetBasis(CeedOperatorField op_field, CeedBasis *basis) {
  return CeedOperatorFieldGetData(op_field, NULL, NULL, basis, NULL);
}

int CeedOperatorFieldGetVector(CeedOperatorField op_field, CeedVector *vec) {
  return CeedOperatorFieldGetData(op_field, NULL, NULL, NULL, vec);
}

// Gives a field for each side that is wanted, or NULL for a composite.
static int FindActiveFields(CeedOperator op, SharedPart part, bool wants_input, bool wants_output,
                            CeedOperatorField fields[2]) {
  TRY(CeedOperatorCheckReady(op));
  fields[INPUT] = fields[OUTPUT] = NULL;
  if (wants_input && !op->is_composite) TRY(FindActiveField(op, INPUT, part, &fields[INPUT]));
  if (wants_output && !op->is_composite) TRY(FindActiveField(op, OUTPUT, part, &fields[OUTPUT]));
  return 0;
}

int CeedOperatorGetActiveBases(CeedOperator op, CeedBasis *active_input_basis, CeedBasis *active_output_basis) {
  CeedOperatorField fields[2];
  TRY(FindActiveFields(op, SHARED_BASIS, active_input_basis, active_output_basis, fields));
  if (active_input_basis) ObjectRetain(*active_input_basis = fields[INPUT] ? fields[INPUT]->basis : NULL);
  if (active_output_basis) ObjectRetain(*active_output_basis = fields[OUTPUT] ? fields[OUTPUT]->basis : NULL);
  return 0;
}

int CeedOperatorGetActiveElemRestrictions(CeedOperator op, CeedElemRestriction *active_input_rstr,
                                          CeedElemRestriction *active_output_rstr) {
  CeedOperatorField fields[2];
  TRY(FindActiveFields(op, SHARED_RESTRICTION, active_input_rstr, active_output_rstr, fields));
  if (active_input_rstr) ObjectRetain(*active_input_rstr = fields[INPUT] ? fields[INPUT]->restriction : NULL);
  if (active_output_rstr) ObjectRetain(*active_output_rstr = fields[OUTPUT] ? fields[OUTPUT]->restriction : NULL);
  return 0;
}

int CeedOperatorGetActiveBasis(CeedOperator op, CeedBasis *active_basis) {
  return CeedOperatorGetActiveBases(op, active_basis, NULL);
}

int CeedOperatorGetActiveElemRestriction(CeedOperator op, CeedElemRestriction *active_rstr) {
  return CeedOperatorGetActiveElemRestrictions(op, active_rstr, NULL);
}
