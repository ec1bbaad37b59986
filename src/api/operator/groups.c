// The groups that lowering finds among the active fields, in the form that CeedOperatorAssemblyData gives them.
#include <stdlib.h>

#include "api/operator/operator.h"
#include "base/memory.h"

// Arrays with an entry for each group. The operator's fields keep the handles alive.
typedef struct {
  CeedInt count;
  CeedInt *num_modes;
  CeedEvalMode **modes;
  CeedSize **offsets;
  CeedBasis *bases;
  CeedElemRestriction *restrictions;
  CeedScalar **matrices;  // each is built on first use
  CeedInt **directions;
} GroupList;

struct CeedOperatorAssemblyData_private {
  struct CeedObject_private object;  // names the Ceed, and counts no references
  GroupList sides[2];                // indexed by Role
  CeedSize num_output_values;
};

static void ClearList(GroupList *list) {
  for (CeedInt g = 0; g < list->count; g++) {
    free(list->modes[g]);
    free(list->offsets[g]);
    free(list->directions[g]);
    free(list->matrices[g]);
  }
  free(list->num_modes);
  free(list->modes);
  free(list->offsets);
  free(list->bases);
  free(list->restrictions);
  free(list->matrices);
  free(list->directions);
}

void DropAssemblyData(CeedOperator op) {
  if (!op->assembly_data) return;
  for (Role role = INPUT; role <= OUTPUT; role++) ClearList(&op->assembly_data->sides[role]);
  free(op->assembly_data);
  op->assembly_data = NULL;
}

// The field that holds an active value of its side.
static CeedOperatorField FieldOfValue(const OperatorSide *side, CeedInt value) {
  for (CeedOperatorField *field = side->fields;; field++)
    if (IsActive(*field) && (value -= (*field)->declared->size) < 0) return *field;
}

static int AppendGroup(const OperatorSide *side, const Group *group, GroupList *list) {
  const CeedInt g = list->count++;
  list->num_modes[g] = group->num_modes;
  TRY(NEW(group->num_modes, &list->modes[g]));
  TRY(NEW(group->num_modes, &list->offsets[g]));
  TRY(NEW(group->num_modes, &list->directions[g]));
  for (int i = 0; i < group->num_modes; i++) {
    CeedOperatorField field = FieldOfValue(side, group->modes[i].first);
    list->modes[g][i] = field->declared->mode;
    list->offsets[g][i] = group->modes[i].first;
    list->directions[g][i] = group->modes[i].direction;
    if (!i) list->bases[g] = field->basis, list->restrictions[g] = field->restriction;
  }
  return 0;
}

// Takes groups from `*next` on until they account for the side's probed values.
static int FillList(const OperatorSide *side, CeedInt num_values, const Group **next, GroupList *list) {
  TRY(NEW(side->count, &list->num_modes));
  TRY(NEW(side->count, &list->modes));
  TRY(NEW(side->count, &list->offsets));
  TRY(NEW(side->count, &list->bases));
  TRY(NEW(side->count, &list->restrictions));
  TRY(NEW(side->count, &list->matrices));
  TRY(NEW(side->count, &list->directions));
  for (; num_values; ++*next) {
    TRY(AppendGroup(side, *next, list));
    num_values -= (*next)->num_modes * (*next)->restriction.num_comp;
  }
  return 0;
}

static int FillData(CeedOperator op, const Plan *plan) {
  TRY(NEW(1, &op->assembly_data));
  op->assembly_data->object.ceed = op->object.ceed;
  op->assembly_data->num_output_values = plan->num_probed_out;
  const Group *next = plan->groups;
  TRY(FillList(&op->sides[INPUT], plan->num_probed_in, &next, &op->assembly_data->sides[INPUT]));
  return FillList(&op->sides[OUTPUT], plan->num_probed_out, &next, &op->assembly_data->sides[OUTPUT]);
}

int CeedOperatorGetOperatorAssemblyData(CeedOperator op, CeedOperatorAssemblyData *data) {
  REQUIRE_ARGUMENTS(op, data);
  REQUIRE_PLAIN(op, CEED_ERROR_INCOMPATIBLE);
  TRY(CeedOperatorCheckReady(op));
  if (!op->assembly_data) {
    Plan plan;
    TRY(LowerStructure(op, &plan));
    const int status = FillData(op, &plan);
    PlanClear(&plan);
    if (status) DropAssemblyData(op);
    TRY(status);
  }
  *data = op->assembly_data;
  return 0;
}

static void GiveModes(const GroupList *list, CeedInt *count, CeedInt **num_modes, const CeedEvalMode ***modes,
                      CeedSize ***offsets) {
  if (count) *count = list->count;
  if (num_modes) *num_modes = list->num_modes;
  if (modes) *modes = (const CeedEvalMode **)list->modes;
  if (offsets) *offsets = list->offsets;
}

int CeedOperatorAssemblyDataGetEvalModes(CeedOperatorAssemblyData data, CeedInt *num_active_bases_in,
                                         CeedInt **num_eval_modes_in, const CeedEvalMode ***eval_modes_in,
                                         CeedSize ***eval_mode_offsets_in, CeedInt *num_active_bases_out,
                                         CeedInt **num_eval_modes_out, const CeedEvalMode ***eval_modes_out,
                                         CeedSize ***eval_mode_offsets_out, CeedSize *num_output_components) {
  REQUIRE_HANDLE(data);
  GiveModes(&data->sides[INPUT], num_active_bases_in, num_eval_modes_in, eval_modes_in, eval_mode_offsets_in);
  GiveModes(&data->sides[OUTPUT], num_active_bases_out, num_eval_modes_out, eval_modes_out, eval_mode_offsets_out);
  if (num_output_components) *num_output_components = data->num_output_values;
  return 0;
}

static int BuildMatrix(GroupList *list, CeedInt g) {
  const Basis *basis = BasisOf(list->bases[g]);
  const CeedInt num_nodes = list->restrictions[g]->view.elem_size;
  const CeedInt num_points = basis ? list->bases[g]->num_points : num_nodes;
  TRY(NEW((size_t)num_points * list->num_modes[g] * num_nodes, &list->matrices[g]));
  CeedScalar *entry = list->matrices[g];
  for (CeedInt q = 0; q < num_points; q++)
    for (CeedInt i = 0; i < list->num_modes[g]; i++)
      for (CeedInt n = 0; n < num_nodes; n++)
        *entry++ =
            basis ? BasisEntry(basis, list->modes[g][i] != CEED_EVAL_INTERP, list->directions[g][i], q, n) : q == n;
  return 0;
}

static int GiveBases(GroupList *list, CeedInt *count, CeedBasis **bases, const CeedScalar ***matrices) {
  for (CeedInt g = 0; matrices && g < list->count; g++)
    if (!list->matrices[g]) TRY(BuildMatrix(list, g));
  if (count) *count = list->count;
  if (bases) *bases = list->bases;
  if (matrices) *matrices = (const CeedScalar **)list->matrices;
  return 0;
}

int CeedOperatorAssemblyDataGetBases(CeedOperatorAssemblyData data, CeedInt *num_active_bases_in,
                                     CeedBasis **active_bases_in, const CeedScalar ***assembled_bases_in,
                                     CeedInt *num_active_bases_out, CeedBasis **active_bases_out,
                                     const CeedScalar ***assembled_bases_out) {
  REQUIRE_HANDLE(data);
  TRY(GiveBases(&data->sides[INPUT], num_active_bases_in, active_bases_in, assembled_bases_in));
  return GiveBases(&data->sides[OUTPUT], num_active_bases_out, active_bases_out, assembled_bases_out);
}

int CeedOperatorAssemblyDataGetElemRestrictions(CeedOperatorAssemblyData data, CeedInt *num_active_elem_rstrs_in,
                                                CeedElemRestriction **active_elem_rstrs_in,
                                                CeedInt *num_active_elem_rstrs_out,
                                                CeedElemRestriction **active_elem_rstrs_out) {
  REQUIRE_HANDLE(data);
  if (num_active_elem_rstrs_in) *num_active_elem_rstrs_in = data->sides[INPUT].count;
  if (active_elem_rstrs_in) *active_elem_rstrs_in = data->sides[INPUT].restrictions;
  if (num_active_elem_rstrs_out) *num_active_elem_rstrs_out = data->sides[OUTPUT].count;
  if (active_elem_rstrs_out) *active_elem_rstrs_out = data->sides[OUTPUT].restrictions;
  return 0;
}
