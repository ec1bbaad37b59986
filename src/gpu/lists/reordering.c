#include "gpu/lists/reordering.h"

#include <stdlib.h>

#include "base/integers.h"
#include "base/memory.h"
#include "plan/sharing.h"

enum {
  CACHE_BYTES_PER_NODE = 192,  // about twice what passes through the cache for each node of an element
  FEWEST_WINDOWS = 8,
  FEWEST_NODES = 16  // smaller elements lose more by reading their point data apart
};

// So many elements have their entries in the cache together.
static CeedInt Window(const Device *device, const Restriction *restriction) {
  return (CeedInt)(device->facts.shared_cache_bytes / ((CeedSize)CACHE_BYTES_PER_NODE * restriction->elem_size));
}

int ChooseReordering(const Device *device, const Plan *plan, const Restriction **guide) {
  *guide = NULL;
  if (plan->goal != GOAL_APPLY || plan->is_at_points) return 0;
  const Restriction *largest = NULL;
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    const Restriction *restriction = &PlanChannel(plan, c)->restriction;
    if (restriction->kind == RESTRICTION_OFFSETS && (!largest || restriction->l_size > largest->l_size))
      largest = restriction;
  }
  if (!largest || Min(largest->elem_size, plan->num_points) < FEWEST_NODES) return 0;
  const CeedInt window = Window(device, largest);
  bool is_poor = false;
  if (window > 1 && plan->num_elem / FEWEST_WINDOWS >= window) TRY(IsPoorlyOrdered(largest, window, &is_poor));
  if (is_poor) *guide = largest;
  return 0;
}

int UploadReordering(Device *device, const Restriction *guide, void **elements) {
  CeedInt *order;
  TRY(NEW(guide->num_elem, &order));
  int status = OrderElements(guide, Window(device, guide), order);
  if (!status) status = DeviceUpload(device, order, guide->num_elem * sizeof *order, elements);
  free(order);
  return status;
}
