// Keeps memory busy while the core computes. Kernels prefetch the largest arrays a little at a time; the rest are
// prefetched between slabs.
#include "cpu/port.h"

enum {
  BURST_LINES = 24,  // about as many misses as a core can wait on at once
  WHOLE = 1 << 16    // a fraction of 1
};

static void AddFeed(Program *program, const void *array, const Footprint *footprint, CeedSize batch_bytes) {
  if (footprint ? !footprint->pieces : batch_bytes * program->tour.num_batches <= SMALL_BYTES) return;
  for (Feed *feed = program->feeds; feed < program->feeds + program->num_feeds; feed++) {
    if (feed->footprint != footprint) continue;
    if (!footprint && feed->arrays[0] == array) return;
    if (footprint && feed->arrays[0] == feed->arrays[1]) {
      feed->arrays[1] = array;
      return;
    }
  }
  if (footprint)
    batch_bytes = footprint->spans[program->tour.num_batches].start * CACHE_LINE / program->tour.num_batches;
  program->feeds[program->num_feeds++] = (Feed){{array, array}, footprint, batch_bytes};
}

static const Footprint *LinesOf(const Program *program, const Port *port) {
  for (int p = 0; port < program->outputs && p < program->num_outputs; p++)
    if (SharesLines(port, &program->outputs[p])) return &program->outputs[p].lines;
  return &port->lines;
}

// Takes the largest feed of one kind out of the list, if it has at least `bytes` a batch.
static Feed TakeLargest(Program *program, bool has_footprint, CeedSize bytes) {
  Feed *largest = NULL;
  for (Feed *feed = program->feeds; feed < program->feeds + program->num_feeds; feed++)
    if ((feed->footprint != NULL) == has_footprint && feed->batch_bytes >= (largest ? largest->batch_bytes : bytes))
      largest = feed;
  if (!largest) return (Feed){0};
  const Feed taken = *largest;
  *largest = program->feeds[--program->num_feeds];
  return taken;
}

void ChooseFeeds(Program *program) {
  program->num_feeds = 0;
  for (Port *port = program->inputs; port < program->outputs + program->num_outputs; port++) {
    const Restriction *restriction = &port->channel->restriction;
    const CeedSize num_nodes = (CeedSize)program->num_bundles * program->lanes * restriction->elem_size;
    const bool is_input = port < program->outputs;
    const bool is_in_order = !program->tour.elements && !restriction->elements;
    if (restriction->kind == RESTRICTION_OFFSETS && is_in_order)
      AddFeed(program, RestrictionOffsets(restriction), NULL, num_nodes * (CeedSize)sizeof(CeedInt));
    if (is_input && restriction->kind == RESTRICTION_STRIDED && is_in_order &&
        restriction->elem_stride == (CeedSize)restriction->elem_size * restriction->num_comp)
      AddFeed(program, port->vector, NULL, num_nodes * restriction->num_comp * (CeedSize)sizeof(CeedScalar));
    AddFeed(program, port->vector, LinesOf(program, port), 0);
  }
  program->in_order = TakeLargest(program, false, 0);
  // At points, batches differ too much in length for kernels to keep pace with them.
  program->by_lines =
      program->plan->is_at_points ? (Feed){0} : TakeLargest(program, true, BURST_LINES / 2 * CACHE_LINE);
  program->has_long_feeds = false;
  for (int f = 0; f < program->num_feeds; f++)
    program->has_long_feeds |= program->feeds[f].batch_bytes > BURST_LINES * CACHE_LINE;
}

// The first batch only counts its steps, by moving a byte at each. Later ones share their prefetching among that many.
void StartStream(Worker *worker) {
  const Program *program = worker->program;
  const Feed *in_order = &program->in_order, *by_lines = &program->by_lines;
  const CeedSize batch = worker->batch.index, bytes = in_order->batch_bytes;
  if (!worker->step_share && worker->stream.end) worker->step_share = DivideUp(WHOLE, (CeedSize)worker->stream.end);
  if (!worker->step_share) {
    worker->stream = (Stream){.next = UINTPTR_MAX, .step = 1};
    return;
  }
  const CeedSize pages = program->kernels->pages_at_once, lookahead = Max(bytes / 2, PAGE) + (pages - 1) * PAGE;
  const uintptr_t start = (uintptr_t)in_order->arrays[0] + batch * bytes + lookahead;
  worker->stream = (Stream){.next = (start + pages * CACHE_LINE - 1) & -(pages * CACHE_LINE),
                            .end = start,
                            .step = DivideUp(bytes * worker->step_share, WHOLE)};
  if (!by_lines->footprint || batch + 1 == program->tour.num_batches) return;
  const Footprint *lines = by_lines->footprint;
  worker->stream.line = lines->pieces + lines->spans[batch + 1].start;
  worker->stream.end_of_lines = lines->pieces + lines->spans[batch + 1].end;
  worker->stream.num_lines = DivideUp((worker->stream.end_of_lines - worker->stream.line) * worker->step_share, WHOLE);
  for (int i = 0; i < 2; i++) worker->stream.arrays[i] = by_lines->arrays[i];
}

static size_t Fraction(size_t count, size_t share) { return count * share / WHOLE; }

void PrefetchBetweenSlabs(const Worker *worker) {
  const Program *program = worker->program;
  const CeedSize batch = worker->batch.index + 1;
  if (batch == program->tour.num_batches) return;
  CeedSize from = 0, to = WHOLE;
  if (program->has_long_feeds) {
    from = (CeedSize)worker->first_point * WHOLE / worker->batch.num_points;
    to = (CeedSize)(worker->first_point + worker->num_points) * WHOLE / worker->batch.num_points;
  }
  for (const Feed *feed = program->feeds; feed < program->feeds + program->num_feeds; feed++) {
    const Footprint *footprint = feed->footprint;
    if (footprint) {
      const CeedSize start = footprint->spans[batch].start, count = footprint->spans[batch].end - start;
      const uint32_t *end = footprint->pieces + start + Fraction(count, to);
      for (const uint32_t *line = footprint->pieces + start + Fraction(count, from); line < end; line++)
        PrefetchLine(feed->arrays, *line);
    } else {
      const uintptr_t start = (uintptr_t)feed->arrays[0] + batch * feed->batch_bytes;
      const uintptr_t end = start + Fraction(feed->batch_bytes, to);
      for (uintptr_t at = start + Fraction(feed->batch_bytes, from); at < end; at += CACHE_LINE) PrefetchAt(at);
    }
  }
}
