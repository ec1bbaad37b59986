#include "gpu/lists/zeroing.h"

#include <math.h>
#include <stdlib.h>

#include "base/integers.h"
#include "base/memory.h"

enum {
  ZEROS_IN_CACHE = 12,  // so many epochs' zeros fit, and one epoch's traffic
  FEWEST_RESIDENT = 4,  // of the plan's blocks on a multiprocessor, where one that zeroes may take the place of one
  FEWEST_EPOCHS = 8,
  MOST_EPOCHS = 1 << 15
};

static const KernelSource tools = {.text = "#include <sheaf/paced_zeroing.h>", .entry = "SheafFindEpochs"};

// Enough that zeros stay in the cache until their turn. More would outrun the blocks that make them.
static double CountEpochs(const Device *device, const Plan *plan) {
  double scalars = 0;
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    const Restriction *restriction = &PlanChannel(plan, c)->restriction;
    scalars += (double)Min(restriction->l_size, RestrictionNumNodes(restriction) * restriction->num_comp);
  }
  const double zeros = (double)plan->out.channels->restriction.l_size;
  return fmax(scalars, zeros * ZEROS_IN_CACHE) * sizeof(CeedScalar) / device->facts.shared_cache_bytes;
}

bool IsWorthPacing(const Device *device, const Plan *plan) {
  if (!device->facts.has_early_launch || plan->goal != GOAL_APPLY || plan->is_at_points || plan->out.num_operands != 1)
    return false;
  for (const Channel *channel = plan->out.channels; channel < plan->out.channels + plan->out.num_channels; channel++) {
    const Restriction *restriction = &channel->restriction;
    if (restriction->kind != RESTRICTION_OFFSETS || restriction->l_size != plan->out.channels->restriction.l_size ||
        !OutgrowsCache(device, restriction->l_size, sizeof(CeedScalar)) ||
        RestrictionNumNodes(restriction) * restriction->num_comp > UINT32_MAX)
      return false;
  }
  return CountEpochs(device, plan) >= FEWEST_EPOCHS;
}

void PacingForesee(Device *device) { DeviceCompileAhead(device, &tools); }

// For each piece, the number of epochs from the first that reaches it on; 0 if none does.
static int FindEpochs(Device *device, const Plan *plan, CeedSize epoch_elements, unsigned num_epochs,
                      CeedSize num_pieces, unsigned *left) {
  Workshop shop = WorkshopOpen(device, &tools);
  unsigned *found = WorkshopTemporary(&shop, num_pieces, sizeof *found);
  for (int c = 0; c < plan->out.num_channels; c++) {
    const Restriction *restriction = &plan->out.channels[c].restriction;
    SheafItems items = WorkshopItems(&shop, restriction);
    items.comps = restriction->num_comp, items.count *= items.comps;
    unsigned epoch_items = Min(epoch_elements, plan->num_elem) * items.size * items.comps;
    WorkshopRun(&shop, tools.entry, items.count, (void *[]){&items, &epoch_items, &num_epochs, &found});
  }
  WorkshopDownload(&shop, left, found, num_pieces * sizeof *left);
  return WorkshopClose(&shop);
}

// Lists where each epoch's pieces start, and then the pieces; those that nothing reaches go with the last epoch. False
// if one epoch has much of the vector, which all multiprocessors then zero sooner than a few.
static bool SortPieces(const unsigned *left, unsigned num_pieces, unsigned num_epochs, unsigned *list) {
  unsigned *ends = list + num_epochs, most = 0;
  for (unsigned piece = 0; piece < num_pieces; piece++) most = Max(most, ++ends[-Max(left[piece], 1)]);
  list[0] += num_epochs + 1;
  for (unsigned epoch = 1; epoch <= num_epochs; epoch++) list[epoch] += list[epoch - 1];
  for (unsigned piece = num_pieces; piece--;) list[--ends[-Max(left[piece], 1)]] = piece;
  return most <= num_pieces / 4;
}

static int FindPace(Device *device, const Plan *plan, int slots, Zeroing *zeroing) {
  const CeedSize num_batches = DivideUp(plan->num_elem, slots), length = plan->out.channels->restriction.l_size;
  int shift = 0;
  while ((double)(num_batches >> (shift + 1)) >= fmin(CountEpochs(device, plan), MOST_EPOCHS / 2.0)) shift++;
  const CeedSize num_epochs = ((num_batches - 1) >> shift) + 1, num_pieces = DivideUp(length, SHEAF_PIECE);
  const CeedSize list_length = num_epochs + 1 + num_pieces;
  unsigned *list;
  void *pieces = NULL, *pace = NULL;
  TRY(NEW(list_length + num_pieces, &list));
  int status = FindEpochs(device, plan, (CeedSize)slots << shift, num_epochs, num_pieces, list + list_length);
  if (!status && SortPieces(list + list_length, num_pieces, num_epochs, list))
    status = DeviceUpload(device, list, list_length * sizeof *list, &pieces);
  if (pieces) status = DeviceAllocate(device, sizeof(SheafPace), &pace);
  free(list);
  *zeroing = (Zeroing){.kernel = zeroing->kernel, .pace = pace, pieces, num_epochs, shift, length};
  return status;
}

int ZeroingSetPace(Device *device, const Plan *plan, const Kernel *kernel, int slots, int threads, Zeroing *zeroing) {
  int blocks;
  TRY(DeviceCountResident(device, kernel, threads, &blocks));
  if (blocks >= FEWEST_RESIDENT) TRY(FindPace(device, plan, slots, zeroing));
  if (!zeroing->pace) return 0;
  // A multiprocessor splits one store between shared memory and its cache, and runs only kernels that agree on the
  // split. Where blocks are many, the last of them gains less than the cache that it would take.
  const CeedSize wanted = DivideUp(100 * (CeedSize)blocks * (kernel->shared_bytes + RESERVED_SHARED_BYTES),
                                   device->facts.shared_per_multiprocessor);
  zeroing->shared_percent = (int)Min(wanted, blocks > 6 ? 85 : 100);
  TRY(DeviceSplitCache(device, kernel, zeroing->shared_percent));
  return DeviceCompile(device, &(KernelSource){.text = tools.text, .entry = "SheafZeroAtPace"}, &zeroing->paced);
}

int ZeroingRun(Device *device, const Zeroing *zeroing, CeedScalar *data, CeedSize count, SheafLaunch *launch) {
  if (!zeroing->kernel.handle) return DeviceZero(device, data, count * sizeof *data);
  launch->pace = count == zeroing->length ? zeroing->pace : NULL;
  launch->epoch_shift = zeroing->epoch_shift;
  Zeroing copy = *zeroing;
  if (launch->pace) {
    TRY(DeviceSplitCache(device, &zeroing->paced, zeroing->shared_percent));
    return DeviceLaunchEarly(device, &zeroing->paced, SHEAF_PACE_BLOCKS, SHEAF_PACE_THREADS,
                             (void *[]){&data, &count, &copy.pace, &copy.pieces, &copy.num_epochs});
  }
  // Few blocks, which leave room for those of the plan.
  const unsigned num_blocks =
      Min(DivideUp(count, 4 * (CeedSize)SHEAF_ZEROING_THREADS), 2 * (CeedSize)device->facts.num_multiprocessors);
  return DeviceLaunchEarly(device, &zeroing->kernel, num_blocks, SHEAF_ZEROING_THREADS, (void *[]){&data, &count});
}

void ZeroingClear(Device *device, Zeroing *zeroing) {
  DeviceFree(device, zeroing->pace);
  DeviceFree(device, zeroing->pieces);
  *zeroing = (Zeroing){0};
}
