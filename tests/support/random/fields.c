// Chooses the fields of one plain operator. How many elements it has, and their numbering, come later.
#include "problem.h"

// Small sizes are the cheap ones and hold most of the corner cases, so they come up more often.
static int MostlySmall(int low, int high) { return RandomInt(low, RandomInt(low, high)); }

enum { MAX_ACTIVE_SPACES = 4 };

static int RandomComponents(const MemberSpec *member) {
  return OneIn(2) ? 1 : RandomInt(1, member->family == FAMILY_MANY_FIELDS ? 2 : OneIn(3) ? 5 : 3);
}

// With `like`, the new basis fits the same restrictions.
static BasisSpec *NewBasis(const MemberSpec *member, const BasisSpec *like) {
  const int num_comp = like ? like->num_comp : RandomComponents(member);
  const bool may_mix = member->family == FAMILY_MIXED || member->family == FAMILY_MANY_FIELDS;
  if (member->family == FAMILY_DENSE || (may_mix && (like && !like->nodes_1d ? true : OneIn(2)))) {
    const int num_nodes = like ? like->num_nodes : MostlySmall(1, OneIn(8) ? 90 : 24);
    const BasisKind kind = (BasisKind)RandomInt(DENSE_H1, member->dim > 1 ? DENSE_HCURL : DENSE_H1);
    return RandomDenseBasis(kind, member->dim, num_comp, num_nodes, member->num_points);
  }
  const bool is_usual = member->family == FAMILY_USUAL;
  const int points = member->family == FAMILY_POINTS && OneIn(3) ? RandomInt(1, 5) : member->points_1d;
  const int nodes = points - (is_usual || OneIn(2) ? MostlySmall(0, 2) : RandomInt(-2, points));
  const int fewest = is_usual || !OneIn(4) ? 2 : 1;
  return RandomTensorBasis(member->dim, num_comp,
                           like             ? like->nodes_1d
                           : nodes < fewest ? fewest
                                            : nodes,
                           points, !OneIn(is_usual ? 8 : 2));
}

static RestrictionSpec *NewRestriction(const MemberSpec *member, const BasisSpec *basis) {
  RestrictionSpec *r = SCRATCH(RestrictionSpec, 1);
  const bool is_plain = member->family == FAMILY_USUAL ? !OneIn(8) : OneIn(3);
  r->kind = !is_plain ? (RestrictionKind)RandomInt(OFFSETS, BACKEND_STRIDES) : basis ? OFFSETS : BACKEND_STRIDES;
  if (!basis && member->family == FAMILY_POINTS) r->kind = AT_POINTS;
  r->num_comp = basis ? basis->num_comp : member->family == FAMILY_USUAL ? RandomInt(1, 10) : RandomComponents(member);
  r->elem_size = basis ? basis->num_nodes : member->num_points;
  r->grid_dim = (basis ? basis->nodes_1d : member->points_1d && r->kind != AT_POINTS) ? member->dim : 1;
  return r;
}

static const FieldSpec *EarlierField(const MemberSpec *member) {
  const int inputs = member->num_fields[INPUT], count = inputs + member->num_fields[OUTPUT];
  if (!count) return NULL;
  const int which = OneIn(2) ? 0 : RandomInt(0, count - 1);
  const FieldSpec *field = which < inputs ? &member->fields[INPUT][which] : &member->fields[OUTPUT][which - inputs];
  return field->restriction ? field : NULL;
}

// Often the basis, the restriction or both are those of an earlier field.
static FieldSpec RandomSpace(const MemberSpec *member) {
  const FieldSpec *earlier = OneIn(3) ? NULL : EarlierField(member);
  FieldSpec field = {0};
  if (earlier) {
    field.basis = earlier->basis;
    field.restriction = earlier->restriction;
    if (OneIn(5)) {
      field.restriction = NewRestriction(member, field.basis);
    } else if (field.basis && OneIn(5)) {
      field.basis = NewBasis(member, field.basis);
    }
  } else {
    field.basis =
        member->family == FAMILY_NO_BASIS || OneIn(member->num_fields[INPUT] ? 2 : 8) ? NULL : NewBasis(member, NULL);
    field.restriction = NewRestriction(member, field.basis);
  }
  field.mode = !field.basis ? CEED_EVAL_NONE : OneIn(2) ? CEED_EVAL_INTERP : DerivativeMode(field.basis);
  return field;
}

static void AddField(MemberSpec *member, int side, FieldSpec field, bool is_active) {
  field.is_active = is_active;
  field.size = field.restriction ? field.restriction->num_comp * NumDirections(field.basis, field.mode) : 1;
  char *signature = side == INPUT ? member->mix.inputs : member->mix.outputs;
  signature[member->num_fields[side]] = (char)((is_active ? 'A' : 'a') + field.size - 1);
  member->fields[side][member->num_fields[side]++] = field;
}

static void AddUsualFields(MemberSpec *member) {
  BasisSpec *basis = NewBasis(member, NULL);
  FieldSpec space = {.basis = basis, .restriction = NewRestriction(member, basis)};
  const FieldSpec data = {.mode = CEED_EVAL_NONE, .restriction = NewRestriction(member, NULL)};
  const bool is_setup = OneIn(6);
  int modes = RandomInt(1, 3);
  for (int side = INPUT; side <= (is_setup ? INPUT : OUTPUT); side++) {
    for (space.mode = CEED_EVAL_INTERP; space.mode <= CEED_EVAL_GRAD; space.mode++)
      if (modes & space.mode) AddField(member, side, space, true);
    if (OneIn(4)) modes = RandomInt(1, 3);
  }
  if (is_setup) AddField(member, INPUT, (FieldSpec){.mode = CEED_EVAL_WEIGHT, .basis = basis}, false);
  AddField(member, is_setup ? OUTPUT : INPUT, data, is_setup);
}

static void AddAnyFields(MemberSpec *member) {
  for (int side = INPUT; side <= OUTPUT; side++) {
    const int count = member->family == FAMILY_MANY_FIELDS ? RandomInt(14, MAX_FIELDS) : RandomInt(1, 4 - side);
    for (int f = 0; f < count; f++) {
      FieldSpec field = RandomSpace(member);
      if (side == INPUT && field.basis && OneIn(f ? 5 : 20)) {
        AddField(member, side, (FieldSpec){.mode = CEED_EVAL_WEIGHT, .basis = field.basis}, false);
        continue;
      }
      bool is_active = !OneIn(f == 0 ? 10 : field.basis ? 3 : 2);
      // Assembly has a block for each pair of active spaces, and a GPU compiles each, so later fields bring no new one.
      if (is_active && f >= MAX_ACTIVE_SPACES) {
        const FieldSpec *earlier = &member->fields[side][RandomInt(0, MAX_ACTIVE_SPACES - 1)];
        is_active = earlier->is_active;
        if (is_active) field = *earlier;
      }
      AddField(member, side, field, is_active);
    }
  }
}

void ChooseFields(MemberSpec *member, Family family) {
  member->family = family;
  member->dim = family == FAMILY_USUAL && OneIn(2) ? 3 : RandomInt(1, 3);
  if (family == FAMILY_DENSE || family == FAMILY_NO_BASIS) {
    member->num_points = MostlySmall(1, OneIn(8) ? 130 : 30);
  } else {
    const int most = family == FAMILY_MANY_FIELDS                              ? 4
                     : member->dim == 3 && family != FAMILY_USUAL && !OneIn(8) ? 5
                                                                               : 12;
    member->points_1d =
        family == FAMILY_USUAL ? RandomInt(2, OneIn(2) ? most : 6) : MostlySmall(OneIn(6) ? 1 : 2, most);
    member->num_points =
        family == FAMILY_POINTS ? RandomInt(1, OneIn(10) ? 300 : 20) : Power(member->points_1d, member->dim);
  }
  (family == FAMILY_USUAL ? AddUsualFields : AddAnyFields)(member);
}
