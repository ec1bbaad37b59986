#include "gpu/program/bound.h"

#include "base/status.h"
#include "plan/analysis.h"

void BoundForesee(Device *device, const Binding *binding) {
  if (binding->has_patterns) PatternsForesee(device);
  if (binding->num_mergers) MergingForesee(device);
  if (binding->use == USE_ORDERED) OrderedSumForesee(device, binding->restriction);
}

int BindRestriction(const Binding *binding, SheafBinding *array) {
  const Restriction *view = binding->restriction;
  array->first_entry = binding->first_entry;
  if (!view) return 0;
  array->node_stride = view->node_stride;
  array->comp_stride = view->comp_stride;
  array->elem_stride = view->elem_stride;
  Analysis analysis = {0};
  if (view->kind == RESTRICTION_POINTS) TRY(RestrictionAnalyse(view, &analysis));
  array->is_consecutive = analysis.is_in_order;
  if (view->kind != RESTRICTION_STRIDED)
    TRY(StorageAccess(view->offsets, CEED_MEM_DEVICE, ACCESS_READ, &array->offsets));
  if (view->elements) TRY(StorageAccess(view->elements, CEED_MEM_DEVICE, ACCESS_READ, &array->elements));
  if (view->orientation != ORIENTATION_NONE)
    TRY(StorageAccess(view->orientations, CEED_MEM_DEVICE, ACCESS_READ, &array->orientations));
  return 0;
}

// Bindings with the same offsets share their patterns, so that the second finds them in the cache.
static int BindPatterns(Device *device, int slots, Bound *all, Bound *bound, const Patterns **patterns) {
  const Restriction *view = bound->binding.restriction;
  Bound *owner = all;
  while (!owner->binding.has_patterns || owner->binding.restriction->offsets != view->offsets ||
         owner->binding.restriction->elements != view->elements ||
         owner->binding.restriction->elem_size != view->elem_size)
    owner++;
  *patterns = &owner->patterns;
  return owner == bound ? PatternsCreate(device, view, slots, &bound->patterns) : 0;
}

int BoundCreate(Device *device, const Draft *draft, int id, Bound *all, SheafBinding *array) {
  Bound *bound = &all[id];
  const Binding *binding = &draft->bindings[id];
  bound->binding = *binding;
  TRY(TableUpload(device, &binding->table, &bound->table));
  array->table = bound->table;
  const Patterns *patterns = &bound->patterns;
  if (binding->has_patterns) {
    TRY(BindPatterns(device, draft->schedule.slots, all, bound, &patterns));
    array->patterns = patterns->of_batches;
    array->offsets = patterns->table;
  }
  if (binding->num_mergers)
    TRY(MergingCreate(device, binding->restriction, draft->schedule.slots, patterns, &bound->merging));
  array->places = bound->merging.places;
  array->mergers = bound->merging.mergers;
  array->num_mergers = (int)bound->merging.num_mergers;
  if (binding->use != USE_ORDERED) return 0;
  TRY(OrderedSumCreate(device, binding->restriction, &bound->merging, binding->is_alone, &bound->sum));
  array->staging = bound->sum.staging;
  return 0;
}

void BoundClear(Device *device, Bound *bound) {
  DeviceFree(device, bound->table);
  PatternsClear(device, &bound->patterns);
  MergingClear(device, &bound->merging);
  OrderedSumClear(device, &bound->sum);
}
