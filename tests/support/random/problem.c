// Makes a whole problem: members, what to assemble, element counts that fit a budget of work, and vectors.
#include <math.h>

#include "problem.h"

int NumActiveValues(const MemberSpec *member, int side) {
  int count = 0;
  for (int f = 0; f < member->num_fields[side]; f++)
    if (member->fields[side][f].is_active) count += member->fields[side][f].size;
  return count;
}

int BlockSize(const Problem *problem) {
  const FieldSpec *field = problem->members[0].fields[INPUT];
  while (!field->is_active) field++;
  return field->restriction->num_comp;
}

bool IsOverwritten(const Problem *problem, int vector, Action action) {
  if (!problem->vectors[vector].is_output) return false;
  return action == APPLY || action == APPLY_THEN_ADD || (action == APPLY_ADD_ACTIVE && vector != ACTIVE_OUT);
}

static bool IsActiveOn(const MemberSpec *member, int side, const RestrictionSpec *restriction) {
  for (int f = 0; f < member->num_fields[side]; f++)
    if (member->fields[side][f].is_active && member->fields[side][f].restriction == restriction) return true;
  return false;
}

static bool HasDiagonal(const MemberSpec *member) {
  for (int f = 0; f < member->num_fields[INPUT]; f++) {
    const FieldSpec *field = &member->fields[INPUT][f];
    if (field->is_active && IsActiveOn(member, OUTPUT, field->restriction)) return true;
  }
  return false;
}

static bool CanAssemble(const Problem *problem, const MemberSpec *member, Action action) {
  if (!NumActiveValues(member, INPUT) || !NumActiveValues(member, OUTPUT)) return false;
  for (int side = INPUT; side <= OUTPUT; side++)
    for (int f = 0; f < member->num_fields[side]; f++) {
      const RestrictionSpec *r = member->fields[side][f].restriction;
      if (!member->fields[side][f].is_active) continue;
      if (r->kind == AT_POINTS) return false;
      if (action == ASSEMBLE_POINT_BLOCK && (r->kind > CURL_ORIENTED || r->num_comp != BlockSize(problem)))
        return false;
    }
  if (action == ASSEMBLE_QFUNCTION) return !problem->is_composite;
  if (action == ASSEMBLE_POINT_BLOCK && member->family == FAMILY_POINTS) return false;
  return action == ASSEMBLE_MATRIX || HasDiagonal(member);
}

// Rough multiplications for one element, by a library or by the dense model.
static double ElementCost(const MemberSpec *member, Action action, bool is_model) {
  double apply = 0, nodes = 1;
  for (int side = INPUT; side <= OUTPUT; side++)
    for (int f = 0; f < member->num_fields[side]; f++) {
      const FieldSpec *field = &member->fields[side][f];
      const BasisSpec *basis = field->restriction ? field->basis : NULL;
      apply += 10.0 * field->size * member->num_points;
      if (field->is_active && field->restriction) nodes = fmax(nodes, field->restriction->elem_size);
      if (!basis) continue;
      const double larger = fmax(basis->num_nodes, basis->num_points);
      if (member->family == FAMILY_POINTS)
        apply += (field->size * member->num_points + 10) * larger * (is_model ? 4 : 1);
      else if (basis->nodes_1d && !is_model)
        apply += field->size * larger * basis->dim * basis->nodes_1d;
      else
        apply += (double)field->size * basis->num_points * basis->num_nodes;
    }
  const double inputs = NumActiveValues(member, INPUT),
               qfunction = inputs * NumActiveValues(member, OUTPUT) * member->num_points;
  if (action == APPLY) return 8 * apply;
  if (action == ASSEMBLE_QFUNCTION) return (8 + inputs) * apply;
  if (is_model) return (8 + inputs * nodes) * apply;
  return (8 + inputs) * apply + qfunction * nodes * (action == ASSEMBLE_MATRIX ? nodes : 1);
}

static Action ChooseAssembly(const Problem *problem, double budget) {
  const Action action = (Action)RandomInt(APPLY_THEN_ADD, ASSEMBLE_MATRIX);
  for (int m = 0; m < problem->num_members; m++) {
    const MemberSpec *member = &problem->members[m];
    if (action < ASSEMBLE_QFUNCTION || !CanAssemble(problem, member, action)) return APPLY;
    if (ElementCost(member, action, false) > 4 * budget) return APPLY;
  }
  return action;
}

static int ChooseElementCount(double affordable) {
  if (OneIn(8)) return RandomInt(0, 1);
  const int wish = OneIn(4) ? RandomInt(100, 400) : RandomInt(2, 40);
  return wish <= affordable ? wish : (int)affordable + RandomInt(1, 3);
}

static int NewVector(Problem *problem, bool is_output) {
  problem->vectors[problem->num_vectors] = (VectorSpec){.is_output = is_output, .is_borrowed = OneIn(4)};
  return problem->num_vectors++;
}

// Inputs may share any input's vector, `in` included, and in a sequence may read what an earlier member wrote.
static int ChoosePassiveVector(Problem *problem, int side) {
  const int v = RandomInt(0, problem->num_vectors - 1);
  VectorSpec *vector = &problem->vectors[v];
  const bool may_share =
      side == INPUT ? !vector->is_output || problem->is_sequential : vector->is_output && !vector->is_read;
  if (v == ACTIVE_OUT || !may_share || OneIn(2)) return NewVector(problem, side == OUTPUT);
  vector->is_read |= side == INPUT;
  return v;
}

static void Lengthen(CeedSize *length, CeedSize needed) { *length = *length > needed ? *length : needed; }

static void NumberMember(Problem *problem, MemberSpec *member, bool has_device_layout) {
  if (member->family == FAMILY_POINTS) {
    member->points = RandomPoints(member);
    member->coordinates = NewVector(problem, false);
    problem->vectors[member->coordinates].length = member->points->l_size;
  }
  for (int side = INPUT; side <= OUTPUT; side++)
    for (int f = 0; f < member->num_fields[side]; f++) {
      FieldSpec *field = &member->fields[side][f];
      if (!field->restriction) continue;
      if (!field->restriction->pattern) NumberRestriction(field->restriction, member, has_device_layout);
      field->vector = field->is_active ? side : ChoosePassiveVector(problem, side);
      if (field->is_active) Lengthen(&problem->active_length[side], field->restriction->l_size);
    }
}

// The active restrictions of a side must agree in length, which leaves entries that some of them never reach.
static void SizeVectors(Problem *problem) {
  for (int m = 0; m < problem->num_members; m++)
    for (int side = INPUT; side <= OUTPUT && HasDiagonal(&problem->members[m]); side++)
      Lengthen(&problem->active_length[side], problem->active_length[!side]);
  for (int pass = 0; pass < 2; pass++)
    for (MemberSpec *member = problem->members; member < problem->members + problem->num_members; member++)
      for (int side = INPUT; side <= OUTPUT; side++)
        for (int f = 0; f < member->num_fields[side]; f++) {
          const FieldSpec *field = &member->fields[side][f];
          if (field->is_active) field->restriction->l_size = problem->active_length[side];
          if (field->restriction) Lengthen(&problem->vectors[field->vector].length, field->restriction->l_size);
        }
  for (int v = 0; v < problem->num_vectors; v++) {
    problem->vectors[v].length += OneIn(4) ? RandomInt(1, 9) : 0;
    problem->vectors[v].values = RandomArray(problem->vectors[v].length);
  }
}

static void ChooseCoefficients(MixContext *mix, bool is_linear) {
  mix->coupling = !OneIn(4);
  mix->skew = !OneIn(3);
  mix->source = !is_linear;
  mix->vec_length = OneIn(6) ? RandomInt(2, 8) : 1;
}

Problem *RandomProblem(Family family, bool has_device_layout) {
  Problem *problem = SCRATCH(Problem, 1);
  problem->is_composite = family == FAMILY_COMPOSITE;
  problem->is_sequential = problem->is_composite && OneIn(3);
  problem->num_members = problem->is_composite ? RandomInt(1, MAX_MEMBERS) : 1;
  for (int m = 0; m < problem->num_members; m++)
    ChooseFields(&problem->members[m], problem->is_composite ? (Family)RandomInt(FAMILY_USUAL, FAMILY_MIXED) : family);
  const double budget = (family == FAMILY_USUAL ? 1e7 : 1e6) * (OneIn(20) ? 10 : 1);
  problem->assembly = ChooseAssembly(problem, budget);
  problem->reuses_assembly = OneIn(2);
  problem->adds_assembly = OneIn(2);
  NewVector(problem, false);
  NewVector(problem, true);
  for (int m = 0; m < problem->num_members; m++) {
    MemberSpec *member = &problem->members[m];
    ChooseCoefficients(&member->mix, problem->assembly != APPLY);
    member->num_elem = ChooseElementCount(budget / ElementCost(member, problem->assembly, false));
    problem->model_cost += (member->num_elem + 4) * ElementCost(member, problem->assembly, true);
    NumberMember(problem, member, has_device_layout);
  }
  SizeVectors(problem);
  return problem;
}
