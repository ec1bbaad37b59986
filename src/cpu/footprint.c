// Which cache lines of a large vector each batch reaches. They are prefetched a batch ahead, and those of an output are
// zeroed as they are first reached, while they are in the cache.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cpu/program.h"

enum { RECENT_BYTES = 1 << 17 };  // a line is taken to stay in the cache while batches work through this much

// A footprint as it is being listed.
typedef struct {
  Footprint *footprint;
  CeedSize count, capacity;
  CeedInt step, num_recent;  // steps count the batches, from 1, in the order that they run
  CeedInt *visits;           // the last step to reach each line, or 0
  Delivery *deliveries;
} Listing;

static int MakeRoom(Listing *listing, CeedSize more) {
  if (listing->count + more <= listing->capacity) return 0;
  listing->capacity = 2 * (listing->count + more);
  return RESIZE(listing->capacity, &listing->footprint->lines);
}

static int ListBatch(const Program *program, const Port *first, CeedSize batch, Listing *listing) {
  Span span = {listing->count, listing->count, listing->count};
  const CeedInt step = ++listing->step, num_recent = listing->num_recent;
  for (const Port *port = first; port; port = port->sibling) {
    const CeedSize num_deliveries = ListDeliveries(program, port, batch, listing->deliveries);
    TRY(MakeRoom(listing, num_deliveries));
    uint32_t *lines = listing->footprint->lines;
    for (CeedSize i = 0; i < num_deliveries; i++) {
      const uint32_t line = (uint32_t)((size_t)listing->deliveries[i].index / LINE_ENTRIES);
      const CeedInt last_step = listing->visits[line];
      if (!last_step || step - last_step > num_recent) lines[span.end++] = line;
      if (!last_step) {
        lines[span.end - 1] = lines[span.end_of_new];
        lines[span.end_of_new++] = line;
      }
      listing->visits[line] = step;
    }
    listing->count = span.end;
  }
  listing->footprint->spans[batch] = span;
  return 0;
}

static int ListLines(const Program *program, const Port *first, Listing *listing) {
  Footprint *footprint = listing->footprint;
  const CeedSize num_lines = DivideUp(footprint->length, LINE_ENTRIES);
  TRY(NEW(num_lines, &listing->visits));
  TRY(AllocateDeliveries(program, first, &listing->deliveries));
  TRY(NEW(program->num_batches + 1, &footprint->spans));
  for (int turn = 0; turn < NumTurns(program); turn++)
    for (Range range = BatchesOfTurn(program, turn); range.first < range.end; range.first++)
      TRY(ListBatch(program, first, range.first, listing));
  const CeedSize num_reached = listing->count;
  for (CeedSize line = 0; first >= program->outputs && line < num_lines; line++) {
    if (listing->visits[line]) continue;
    TRY(MakeRoom(listing, 1));
    listing->footprint->lines[listing->count++] = (uint32_t)line;
  }
  footprint->spans[program->num_batches] = (Span){num_reached, listing->count, listing->count};
  return RESIZE(listing->count, &footprint->lines);
}

void ProvideFootprint(const Program *program, Port *first, const Storage *storage) {
  const CeedSize length = StorageLength(storage);
  // It costs a few runs to make, so a program that runs once goes without.
  const bool pays = program->has_run && program->num_batches > 1 && storage->bytes > SMALL_BYTES;
  if (!pays || first->footprint.lines || length / LINE_ENTRIES >= UINT32_MAX) return;
  Listing listing = {&first->footprint, .num_recent = (CeedInt)(RECENT_BYTES / BatchBytes(program))};
  first->footprint.length = length;
  if (ListLines(program, first, &listing)) FootprintClear(&first->footprint);
  free(listing.visits);
  free(listing.deliveries);
}

void FootprintClear(Footprint *footprint) {
  free(footprint->lines);
  free(footprint->spans);
  *footprint = (Footprint){0};
}

static void ZeroLines(const Port *port, CeedSize first, CeedSize end) {
  const uint32_t *lines = port->footprint.lines;
  const CeedSize length = port->num_zeroed;
  CeedScalar *vector = port->vector;
  for (CeedSize i = first; i < end; i++) {
    const CeedSize start = (CeedSize)lines[i] * LINE_ENTRIES;
    if (start + LINE_ENTRIES <= length) {
      memset(vector + start, 0, CACHE_LINE);
    } else if (start < length) {
      memset(vector + start, 0, (length - start) * sizeof *vector);
    }
  }
}

void ZeroNewLines(const Port *port, CeedSize batch) {
  if (port->num_zeroed) ZeroLines(port, port->footprint.spans[batch].start, port->footprint.spans[batch].end_of_new);
}

void ZeroUnreachedLines(const Program *program, const Port *port, int part) {
  if (!port->num_zeroed) return;
  const Span span = port->footprint.spans[program->num_batches];
  ZeroLines(port, span.start + PartStart(span.end_of_new - span.start, program->num_parts, part),
            span.start + PartStart(span.end_of_new - span.start, program->num_parts, part + 1));
}
