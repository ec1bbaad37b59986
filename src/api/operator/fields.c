// Giving a plain operator its fields and points, and the rules that they must keep to.
#include <stdlib.h>
#include <string.h>

#include "api/library.h"
#include "api/operator/operator.h"
#include "base/memory.h"

static void FreeArrays(CeedOperator op) {
  if (op->sides[INPUT].fields) free(op->sides[INPUT].fields[0]);
  free(op->sides[INPUT].fields);
  free(op->sides[INPUT].terms);
  free(op->inputs);
  free(op->outputs);
  op->sides[INPUT] = op->sides[OUTPUT] = (OperatorSide){0};
  op->inputs = NULL;
  op->outputs = NULL;
}

static int ReleaseField(CeedOperatorField field) {
  CeedBasisDestroy(&field->basis);
  const int status = CeedElemRestrictionDestroy(&field->restriction);
  return LaterFailure(CeedVectorDestroy(&field->vector), status);
}

int FieldsFree(CeedOperator op) {
  int status = 0;
  for (CeedInt i = 0; i < NumFields(op); i++) status = LaterFailure(ReleaseField(FieldAt(op, i)), status);
  FreeArrays(op);
  return status;
}

static CeedQFunctionField DeclaredAt(CeedQFunction qf, CeedInt i) {
  return i < qf->inputs.count ? qf->inputs.fields[i] : qf->outputs.fields[i - qf->inputs.count];
}

// The outputs' arrays are the tails of the inputs'.
static int AllocateArrays(CeedOperator op) {
  const CeedInt num_inputs = op->qfunction->inputs.count, num_outputs = op->qfunction->outputs.count;
  OperatorSide *in = &op->sides[INPUT];
  TRY(NEW(num_inputs + 1, &op->inputs));
  TRY(NEW(num_outputs, &op->outputs));
  TRY(NEW(num_inputs + num_outputs, &in->terms));
  TRY(NEW(num_inputs + num_outputs, &in->fields));
  TRY(NEW(num_inputs + num_outputs, &in->fields[0]));
  for (CeedInt i = 0; i < num_inputs + num_outputs; i++) {
    in->fields[i] = in->fields[0] + i;
    in->fields[i]->declared = DeclaredAt(op->qfunction, i);
  }
  in->count = num_inputs;
  op->sides[OUTPUT] = (OperatorSide){num_outputs, in->fields + num_inputs, in->terms + num_inputs};
  return 0;
}

static bool IsPoints(CeedElemRestriction restriction) {
  return restriction && restriction->type == CEED_RESTRICTION_POINTS;
}

static CeedInt NumPoints(CeedOperatorField field) {
  return BasisOf(field->basis) ? field->basis->num_points : field->restriction->view.elem_size;
}

// A field that is set and is not the one named, which is about to be replaced; otherwise NULL.
static CeedOperatorField OtherField(CeedOperator op, CeedInt i, const char *name) {
  CeedOperatorField field = FieldAt(op, i);
  return field->restriction && !(name && !strcmp(field->declared->name, name)) ? field : NULL;
}

// The points restrictions of an operator all agree, so one comparison is enough. A NULL name stands for the places.
static int CheckSamePoints(CeedOperator op, const char *name, CeedElemRestriction restriction) {
  CeedElemRestriction known = name ? op->places : NULL;
  for (CeedInt i = 0; !known && i < NumFields(op); i++)
    if (OtherField(op, i, name) && IsPoints(FieldAt(op, i)->restriction)) known = FieldAt(op, i)->restriction;
  bool are_same = true;
  if (known && known != restriction) TRY(CeedElemRestrictionAtPointsAreCompatible(known, restriction, &are_same));
  REQUIRE(are_same, CEED_ERROR_INCOMPATIBLE, "All points restrictions of operator '%s' must have the same offsets",
          OperatorName(op));
  return 0;
}

// A GPU can use the index arrays of another Ceed only if that is on the same device.
static int CheckDevice(CeedOperator op, CeedElemRestriction restriction) {
  Ceed ceed = op->object.ceed;
  REQUIRE(EngineOf(ceed)->side == CEED_MEM_HOST || !restriction->view.offsets ||
              SharesDevice(ceed, restriction->object.ceed),
          CEED_ERROR_INCOMPATIBLE, "Operator '%s' cannot use a restriction from another device", OperatorName(op));
  return 0;
}

static int CheckCounts(CeedOperator op, const char *name, CeedOperatorField field) {
  const bool has_restriction = field->restriction != CEED_ELEMRESTRICTION_NONE;
  const CeedInt num_elem = field->restriction->view.num_elem, num_points = NumPoints(field);
  for (CeedInt i = 0; has_restriction && i < NumFields(op); i++) {
    CeedOperatorField other = OtherField(op, i, name);
    REQUIRE(!other || IsWeight(other) || num_elem == op->num_elem, CEED_ERROR_DIMENSION,
            "Field '%s' has %d elements, but field '%s' has %d", name, num_elem, other->declared->name, op->num_elem);
  }
  if (IsPoints(field->restriction)) {
    REQUIRE(op->is_at_points && !BasisOf(field->basis), CEED_ERROR_UNSUPPORTED,
            "Field '%s' has a points restriction, which needs an at-points operator and CEED_BASIS_NONE", name);
    TRY(CheckSamePoints(op, name, field->restriction));
  }
  if (op->is_at_points || !(has_restriction || BasisOf(field->basis))) return 0;
  for (CeedInt i = 0; i < NumFields(op); i++) {
    CeedOperatorField other = OtherField(op, i, name);
    REQUIRE(!other || num_points == op->num_points, CEED_ERROR_DIMENSION,
            "Field '%s' has %d points in an element, but field '%s' has %d", name, num_points, other->declared->name,
            op->num_points);
  }
  return 0;
}

static int CheckMode(CeedOperatorField field) {
  const char *name = field->declared->name;
  const CeedEvalMode mode = field->declared->mode;
  CeedBasis basis = field->basis;
  REQUIRE((field->restriction == CEED_ELEMRESTRICTION_NONE) == IsWeight(field), CEED_ERROR_INCOMPATIBLE,
          "Field '%s' has mode '%s', but CEED_ELEMRESTRICTION_NONE and CEED_EVAL_WEIGHT go only with each other", name,
          CeedEvalModes[mode]);
  REQUIRE(!BasisOf(basis) == (mode == CEED_EVAL_NONE), CEED_ERROR_INCOMPATIBLE,
          "Field '%s' has mode '%s', but CEED_BASIS_NONE and CEED_EVAL_NONE go only with each other", name,
          CeedEvalModes[mode]);
  if (IsWeight(field)) return 0;
  const CeedInt num_comp = field->restriction->view.num_comp;
  REQUIRE(!BasisOf(basis) || basis->num_comp == num_comp, CEED_ERROR_DIMENSION,
          "Field '%s' has a restriction with %d components and a basis with %d", name, num_comp, basis->num_comp);
  const CeedInt num_values = BasisOf(basis) ? BasisNumValues(basis, mode) : 1;
  REQUIRE(field->declared->size == (CeedSize)num_comp * num_values, CEED_ERROR_DIMENSION,
          "Field '%s' has size %d, but its restriction and basis give %d components of %d values each", name,
          field->declared->size, num_comp, num_values);
  return 0;
}

static int CheckActiveLength(CeedOperator op, Role role, CeedOperatorField field) {
  const OperatorSide *side = &op->sides[role];
  const CeedSize length = field->restriction->view.l_size;
  for (CeedInt i = 0; IsActive(field) && i < side->count; i++) {
    CeedOperatorField other = side->fields[i];
    if (!IsActive(other) || other->declared == field->declared) continue;
    REQUIRE(other->restriction->view.l_size == length, CEED_ERROR_INCOMPATIBLE,
            "Active %s '%s' has an L-vector of size %td, but '%s' has one of size %td", RoleName(role),
            field->declared->name, length, other->declared->name, other->restriction->view.l_size);
  }
  return 0;
}

static int CheckBasis(CeedOperatorField field) {
  if (!BasisOf(field->basis) || IsWeight(field)) return 0;
  const CeedQFunctionField declared = field->declared;
  REQUIRE(BasisHasMode(field->basis, declared->mode), CEED_ERROR_INCOMPATIBLE,
          "Field '%s' has mode '%s', which a basis in an %s lacks", declared->name, CeedEvalModes[declared->mode],
          CeedFESpaces[field->basis->space]);
  REQUIRE(field->basis->num_nodes == field->restriction->view.elem_size, CEED_ERROR_DIMENSION,
          "Field '%s' has a restriction with %d nodes in an element and a basis with %d", declared->name,
          field->restriction->view.elem_size, field->basis->num_nodes);
  return 0;
}

// Completes `field` with its declaration, and gives its number.
static int CheckField(CeedOperator op, const char *name, CeedOperatorField field, CeedInt *index) {
  CeedQFunction qf = op->qfunction;
  TRY(CheckCounts(op, name, field));
  const CeedInt count = qf->inputs.count + qf->outputs.count;
  while (*index < count && strcmp(DeclaredAt(qf, *index)->name, name) != 0) ++*index;
  REQUIRE(*index < count, CEED_ERROR_INCOMPLETE, "The QFunction of operator '%s' has no field '%s'", OperatorName(op),
          name);
  field->declared = DeclaredAt(qf, *index);
  TRY(CheckMode(field));
  TRY(CheckActiveLength(op, *index < qf->inputs.count ? INPUT : OUTPUT, field));
  TRY(CheckBasis(field));
  return CheckDevice(op, field->restriction);
}

int CeedOperatorSetField(CeedOperator op, const char *field_name, CeedElemRestriction rstr, CeedBasis basis,
                         CeedVector vec) {
  REQUIRE_HANDLE(op);
  REQUIRE_PLAIN(op, CEED_ERROR_INCOMPATIBLE);
  REQUIRE(field_name, CEED_ERROR_INCOMPLETE, "A field's name cannot be NULL");
  REQUIRE(rstr && basis && vec, CEED_ERROR_INCOMPATIBLE, "Field '%s' was given NULL for its %s", field_name,
          !rstr    ? "restriction"
          : !basis ? "basis"
                   : "vector");
  struct CeedOperatorField_private given = {.restriction = rstr, .basis = basis, .vector = vec};
  CeedInt index = 0;
  TRY(CheckField(op, field_name, &given, &index));
  const int status = NumFields(op) ? 0 : AllocateArrays(op);
  if (status) FreeArrays(op);
  TRY(status);
  op->qfunction->is_immutable = true;

  CeedOperatorField field = FieldAt(op, index);
  if (field->restriction != rstr || field->basis != basis || IsActive(field) != IsActive(&given)) {
    if (IsActive(field) || IsActive(&given)) DropAssemblyData(op);
    DropJobs(op);
  }
  struct CeedOperatorField_private old = *field;
  *field = given;
  ObjectRetain(rstr);
  ObjectRetain(basis);
  ObjectRetain(vec);
  if (!IsWeight(field)) op->num_elem = rstr->view.num_elem;
  if (!op->is_at_points) op->num_points = NumPoints(field);
  return ReleaseField(&old);
}

int CeedOperatorAtPointsSetPoints(CeedOperator op, CeedElemRestriction rstr_points, CeedVector point_coords) {
  REQUIRE_HANDLE(op);
  REQUIRE(op->is_at_points, CEED_ERROR_MINOR, "Only an at-points operator has points");
  REQUIRE(IsPoints(rstr_points) && IsVector(point_coords), CEED_ERROR_INCOMPATIBLE,
          "The points of operator '%s' need a points restriction and a vector of coordinates", OperatorName(op));
  if (rstr_points != op->places) {
    TRY(CheckSamePoints(op, NULL, rstr_points));
    TRY(CheckDevice(op, rstr_points));
    DropJobs(op);
    TRY(CeedElemRestrictionReferenceCopy(rstr_points, &op->places));
  }
  return CeedVectorReferenceCopy(point_coords, &op->coordinates);
}
