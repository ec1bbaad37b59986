// Binds an array to a kernel, and chooses and declares its way through the restriction.
#include "base/integers.h"
#include "base/memory.h"
#include "gpu/lists/merging.h"
#include "gpu/program/draft.h"

enum { MOST_MERGERS_IN_HAND = 6 };

// Strides that follow the mesh are left to the binding, so that they are no part of the source.
static void AppendAccess(Draft *draft, const Binding *binding) {
  static const char *const kinds[] = {"Strides", "Offsets", "Points"};
  static const char *const orientations[] = {"None", "Signs", "Bands", "AbsoluteBands"};
  const Restriction *view = binding->restriction;
  const bool is_node_fixed = view->node_stride == 1 || view->node_stride == view->num_comp;
  const bool is_elem_fixed = view->kind == RESTRICTION_STRIDED && view->elem_stride == view->elem_size;
  TextAppend(&draft->types, "Access<Indexing::%s, Orientation::%s, %d, %d, %td, %d, %d, %d, %d>",
             binding->has_patterns ? "Patterns" : kinds[view->kind], orientations[view->orientation],
             view->kind == RESTRICTION_POINTS ? 0 : view->elem_size, view->num_comp,
             is_node_fixed ? view->node_stride : 0, view->num_comp == 1 || view->comp_stride == 1,
             binding->has_patterns ? draft->schedule.slots : is_elem_fixed * view->elem_size, IsSummed(binding),
             view->elements != NULL);
}

static void DeclareVector(Draft *draft, int id, const Binding *binding) {
  const Restriction *view = binding->restriction;
  const bool is_staged = binding->use == USE_ORDERED;
  TextAppend(&draft->types, "using Vector%d = %s%s", id, binding->num_mergers ? "Merged<" : "",
             is_staged ? "Staged<" : "");
  AppendAccess(draft, binding);
  if (is_staged) TextAppend(&draft->types, ">");
  if (binding->num_mergers) {
    // Some batches have a few more than the sample.
    const CeedSize jobs = (CeedSize)binding->num_mergers * view->num_comp * 21 / 20;
    TextAppend(&draft->types, ", %td>",
               DraftReserve(draft, (CeedSize)draft->schedule.slots * view->elem_size * view->num_comp));
    TextAppend(&draft->sections[SECTION_LOOK_UP], "  Mergers<Batch, Vector%d, %td> mergers%d(p.bindings[%d]);\n", id,
               Min(DivideUp(jobs, draft->schedule.threads), MOST_MERGERS_IN_HAND), id, id);
    TextAppend(&draft->sections[SECTION_MERGE], "  mergers%d.Write();\n", id);
  }
  TextAppend(&draft->types, ";\n");
  draft->has_detours |= is_staged || binding->num_mergers;
}

// Merging saves atomics or staging. It costs a pass through shared memory and, without patterns, the reading of its
// lists. It pays on an H100 where a batch has at most so many entries for each node.
static double MostMergedShare(const Draft *draft, const Binding *binding) {
  const Schedule *schedule = &draft->schedule;
  if (schedule->waits_for_memory && binding->has_patterns) return 0.85;
  if (binding->use == USE_ORDERED) return binding->has_patterns ? 0.72 : 0.55;
  if (schedule->kind == BATCH_WARPS || draft->has_whole_elements) return binding->has_patterns ? 0.55 : 0.4;
  return 0.25;
}

static void ChooseLists(const Draft *draft, Binding *binding) {
  const Schedule *schedule = &draft->schedule;
  if (draft->plan->goal != GOAL_APPLY || schedule->is_in_global_memory || schedule->is_reordered) return;
  binding->has_patterns = HasPatterns(draft->device, binding->restriction, schedule->slots);
  const int count = IsSummed(binding) ? ExpectMergers(draft->device, binding->restriction, schedule->slots) : 0;
  if (count <= MostMergedShare(draft, binding) * schedule->slots * binding->restriction->elem_size)
    binding->num_mergers = count;
}

int DraftBind(Draft *draft, Binding binding) {
  if (!draft->status) draft->status = RESIZE(draft->num_bindings + 1, &draft->bindings);
  if (draft->status) return 0;
  if (binding.restriction) {
    ChooseLists(draft, &binding);
    DeclareVector(draft, draft->num_bindings, &binding);
  }
  draft->bindings[draft->num_bindings] = binding;
  return draft->num_bindings++;
}

void DraftScatterUse(const Draft *draft, int num_writers, Binding *binding) {
  const Restriction *restriction = binding->restriction;
  bool is_onto;
  binding->is_alone = num_writers == 1;
  if (binding->is_alone && restriction->kind == RESTRICTION_STRIDED && StridesAreDistinct(restriction, &is_onto))
    binding->use = USE_STORE;
  else
    binding->use = draft->device->is_deterministic ? USE_ORDERED : USE_ATOMIC;
}
