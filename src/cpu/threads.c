// Runs the parts of a piece of work side by side.
#include <pthread.h>

#include "base/concurrency.h"
#include "cpu/engine.h"

typedef struct {
  void (*work)(void *data, int part);
  void *data;
  int first, end;
} Parts;

// Hands half of the parts to a new thread, if one can be had.
static void *RunInHalves(void *opaque) {
  const Parts *parts = opaque;
  Parts halves[2] = {*parts, *parts};
  halves[0].end = halves[1].first = (parts->first + parts->end) / 2;
  if (parts->end - parts->first == 1) {
    parts->work(parts->data, parts->first);
    return NULL;
  }
  pthread_t thread;
  const bool is_started = !pthread_create(&thread, NULL, RunInHalves, &halves[1]);
  RunInHalves(&halves[0]);
  if (is_started) pthread_join(thread, NULL);
  return is_started ? NULL : RunInHalves(&halves[1]);
}

void RunParts(int num_parts, void (*work)(void *data, int part), void *data) {
  if (num_parts == 1 || IsForked()) {
    RunInHalves(&(Parts){work, data, 0, num_parts});
    return;
  }
#ifdef _OPENMP
#pragma omp parallel for num_threads(num_parts) schedule(static, 1)
#endif
  for (int part = 0; part < num_parts; part++) work(data, part);
}
