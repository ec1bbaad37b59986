// The steps of a stream.
#pragma once

#include "cpu/simd/lanes.h"

// A Xeon's own prefetcher works a page at a time, and one core reads half as fast again from four pages as from one.
// The AVX2 processors measured gain nothing by it.
enum { PAGES_AT_ONCE = VECTOR_BYTES == 64 ? 4 : 1 };

INLINE void Prefetch(Stream *stream) {
  for (stream->end += stream->step; stream->next < stream->end; stream->next += PAGES_AT_ONCE * CACHE_LINE) {
    const uintptr_t within = stream->next % (PAGES_AT_ONCE * PAGE);
    UNROLL
    for (int page = 0; page < PAGES_AT_ONCE; page++)
      PrefetchAt(stream->next - within + within / PAGES_AT_ONCE + page * PAGE);
  }
  for (CeedSize i = 0; i < stream->num_lines && stream->line < stream->end_of_lines; i++)
    PrefetchLine(stream->arrays, *stream->line++);
}

static void PrefetchSteps(Stream *stream, int num_steps) {
  Stream ahead = *stream;
  while (num_steps--) Prefetch(&ahead);
  *stream = ahead;
}
