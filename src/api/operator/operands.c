// Checks the vectors that a run uses, and lines their storage up as its operands.
#include "api/operator/operator.h"

int UseVector(CeedOperator op, const char *what, const char *name, CeedVector vector, CeedSize length, Access access,
              Storage **storage) {
  Ceed ceed = op->object.ceed;
  REQUIRE(IsVector(vector), CEED_ERROR_DIMENSION, "%s '%s' of operator '%s' needs a vector, and was given none", what,
          name, OperatorName(op));
  REQUIRE(vector->length >= length, CEED_ERROR_DIMENSION,
          "%s '%s' of operator '%s' needs a vector of length %td, and was given one of length %td", what, name,
          OperatorName(op), length, vector->length);
  TRY(ABOUT(VectorCheck(ceed, vector, access), "%s '%s' of operator '%s'", what, name, OperatorName(op)));
  *storage = VectorStorage(vector, access);
  return 0;
}

int UseInput(CeedOperator op, CeedInt field, CeedVector in, Access access) {
  const OperatorSide *side = &op->sides[INPUT];
  const Term *term = &side->terms[field];
  return UseVector(op, "Input", side->fields[field]->declared->name, VectorOf(side->fields[field], in),
                   term->restriction.l_size, access, &op->inputs[term->operand]);
}

int UseOutput(CeedOperator op, CeedInt field, CeedVector out, Access access) {
  const OperatorSide *side = &op->sides[OUTPUT];
  const Term *term = &side->terms[field];
  return UseVector(op, "Output", side->fields[field]->declared->name, VectorOf(side->fields[field], out),
                   term->restriction.l_size, access, &op->outputs[term->operand].storage);
}

int UseCoordinates(CeedOperator op, Access access) {
  if (!op->is_at_points) return 0;
  return UseVector(op, "Argument", "point_coords", op->coordinates, op->places->view.l_size, access,
                   &op->inputs[op->places_operand]);
}

int UsePassiveInputs(CeedOperator op, CeedVector result) {
  for (CeedInt i = 0; i < op->sides[INPUT].count; i++) {
    CeedOperatorField field = FieldAt(op, i);
    if (IsActive(field)) op->inputs[op->sides[INPUT].terms[i].operand] = NULL;
    if (IsActive(field) || IsWeight(field)) continue;
    TRY(UseInput(op, i, NULL, ACCESS_READ));
    TRY(RefuseAliasing(field->vector, result));
  }
  if (op->is_at_points) TRY(RefuseAliasing(op->coordinates, result));
  return UseCoordinates(op, ACCESS_READ);
}

int CheckContext(CeedOperator op) {
  Arguments arguments = {0};
  TRY(QFunctionAcquireContext(op->object.ceed, op->qfunction, &arguments));
  return QFunctionReleaseContext(op->qfunction, &arguments, 0);
}
