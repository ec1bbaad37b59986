// Several Ceeds may add into one borrowed array from the threads of the application's OpenMP region.
#pragma once

#include <ceed/types.h>
#include <stdbool.h>

// Weak, so that asking needs no OpenMP runtime in a program that has none.
extern int omp_in_parallel(void) __attribute__((weak));  // NOLINT(readability-redundant-declaration)

static inline bool IsInParallelRegion(void) { return omp_in_parallel && omp_in_parallel(); }

static inline void AtomicAdd(CeedScalar *target, CeedScalar value) {
  CeedScalar seen, sum;
  __atomic_load(target, &seen, __ATOMIC_RELAXED);
  do sum = seen + value;
  while (!__atomic_compare_exchange(target, &seen, &sum, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
}
