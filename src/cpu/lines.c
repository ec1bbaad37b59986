// The cache lines of a large vector that each batch reaches are prefetched a batch ahead. Those of an output are zeroed
// as they are first reached, while they are in the cache.
#include <string.h>

#include "cpu/port.h"

enum { RECENT_BYTES = 1 << 17 };  // a line is taken to stay in the cache while batches work through this much

// About how much of its vectors a batch reads and writes.
static CeedSize BatchBytes(const Program *program) {
  const Batch fullest = {.num_bundles = program->num_bundles, .num_points = program->plan->num_points};
  CeedSize size = 1;
  for (int p = 0; p < program->num_inputs + program->num_outputs; p++) size += PortSize(&program->inputs[p], &fullest);
  return size * program->lanes * (CeedSize)sizeof(CeedScalar);
}

void ProvideLines(const Program *program, Port *first, const Storage *storage) {
  // The list costs a few runs to make, so a program that runs once goes without.
  const bool pays = program->has_run && program->tour.num_batches > 1 && storage->bytes > SMALL_BYTES &&
                    (first->analysis.last - first->analysis.first) * (CeedSize)sizeof(CeedScalar) > SMALL_BYTES / 2;
  if (!pays || first->lines.pieces) return;
  first->lines = (Footprint){LINE_SHIFT, (CeedInt)(RECENT_BYTES / BatchBytes(program)),
                             .length = first < program->outputs ? 0 : StorageLength(storage)};
  FootprintCreate(&program->tour, first->channel, NumLaterChannels(program, first), &first->lines);
}

static void ZeroLines(const Port *port, CeedSize first, CeedSize end) {
  const uint32_t *lines = port->lines.pieces;
  const CeedSize length = port->num_zeroed;
  CeedScalar *vector = port->vector;
  for (CeedSize i = first; i < end; i++) {
    const CeedSize start = (CeedSize)lines[i] << LINE_SHIFT;
    if (start + (1 << LINE_SHIFT) <= length) {
      memset(vector + start, 0, CACHE_LINE);
    } else if (start < length) {
      memset(vector + start, 0, (length - start) * sizeof *vector);
    }
  }
}

void ZeroNewLines(const Port *port, CeedSize batch) {
  if (port->num_zeroed) ZeroLines(port, port->lines.spans[batch].start, port->lines.spans[batch].end_of_new);
}

void ZeroUnreachedLines(const Program *program, const Port *port, int part) {
  if (!port->num_zeroed) return;
  const CeedSize start = port->lines.spans[program->tour.num_batches].start;
  const CeedSize count = port->lines.spans[program->tour.num_batches].end - start;
  ZeroLines(port, start + PartStart(count, program->num_parts, part),
            start + PartStart(count, program->num_parts, part + 1));
}
