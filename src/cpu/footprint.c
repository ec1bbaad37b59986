// Which cache lines of a large vector each batch reaches. They are prefetched a batch ahead, and those of an output are
// zeroed as they are first reached, while they are in the cache.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cpu/program.h"

enum { RECENT_BYTES = 1 << 17 };  // a line is taken to stay in the cache while batches work through this much

static int MakeRoom(CeedSize count, CeedSize *capacity, uint32_t **lines) {
  if (count <= *capacity) return 0;
  *capacity = 2 * count;
  return RESIZE(*capacity, lines);
}

// `visits` holds 1 more than the last batch to reach each line, or 0.
static int ListLines(const Program *program, const Port *first, CeedInt *visits, Delivery *list, Footprint *footprint) {
  const CeedSize num_recent = RECENT_BYTES / BatchBytes(program), num_lines = DivideUp(footprint->length, LINE_ENTRIES);
  CeedSize count = 0, capacity = 0;
  TRY(NEW(program->num_batches + 2, &footprint->spans));
  for (CeedSize batch = 0; batch < program->num_batches; batch++) {
    Span *span = &footprint->spans[batch];
    span->start = span->end_of_new = count;
    for (const Port *port = first; port; port = port->sibling) {
      const CeedSize num_deliveries = ListDeliveries(program, port, batch, list);
      TRY(MakeRoom(count + num_deliveries, &capacity, &footprint->lines));
      for (CeedSize i = 0; i < num_deliveries; i++) {
        const uint32_t line = (uint32_t)((size_t)list[i].index / LINE_ENTRIES);
        if (!visits[line] || batch - visits[line] >= num_recent) footprint->lines[count++] = line;
        if (!visits[line]) {
          footprint->lines[count - 1] = footprint->lines[span->end_of_new];
          footprint->lines[span->end_of_new++] = line;
        }
        visits[line] = (CeedInt)batch + 1;
      }
    }
  }
  footprint->spans[program->num_batches].start = count;
  for (CeedSize line = 0; first >= program->outputs && line < num_lines; line++) {
    if (visits[line]) continue;
    TRY(MakeRoom(count + 1, &capacity, &footprint->lines));
    footprint->lines[count++] = (uint32_t)line;
  }
  footprint->spans[program->num_batches].end_of_new = count;
  return RESIZE(count, &footprint->lines);
}

int ProvideFootprint(const Program *program, Port *first, const Storage *storage) {
  const CeedSize length = StorageLength(storage);
  // It costs a few runs to make, so a program that runs once goes without.
  const bool pays = program->has_run && program->num_batches > 1 && storage->bytes > SMALL_BYTES;
  if (!pays || first->footprint.lines || length / LINE_ENTRIES >= UINT32_MAX) return 0;
  CeedInt *visits = NULL;
  Delivery *list = NULL;
  first->footprint.length = length;
  int status = NEW(DivideUp(length, LINE_ENTRIES), &visits);
  if (!status) status = AllocateDeliveries(program, first, &list);
  if (!status) status = ListLines(program, first, visits, list, &first->footprint);
  if (status) FootprintClear(&first->footprint);
  free(visits);
  free(list);
  return status;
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
