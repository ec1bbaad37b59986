// Several Ceeds may add into one borrowed array from the threads of the application's OpenMP region.
#pragma once

#include <ceed/types.h>
#include <stdbool.h>
#include <stdint.h>

// Weak, so that asking needs no OpenMP runtime in a program that has none.
extern int omp_in_parallel(void) __attribute__((weak));  // NOLINT(readability-redundant-declaration)

static inline bool IsInParallelRegion(void) { return omp_in_parallel && omp_in_parallel(); }

// Whether this process is the child of a fork, in which OpenMP would wait for ever on threads that were left behind.
bool IsForked(void);

// Whoever adds inside such a region holds the lock of each stretch of memory that it adds to. A batch of elements needs
// a few locks, where it would need hundreds of atomic additions.
enum { LOCK_WORDS = 16, LOCKED_BYTES = 1 << 14 };

// Starts as zeros.
typedef struct {
  uint32_t used_words;
  uint64_t words[LOCK_WORDS];
} LockSet;

static inline void LockSetAdd(LockSet *set, uintptr_t address) {
  const unsigned lock = (unsigned)(address / LOCKED_BYTES * 0x9e3779b97f4a7c15U >> 32) % (64 * LOCK_WORDS);
  set->used_words |= 1U << lock / 64;
  set->words[lock / 64] |= (uint64_t)1 << lock % 64;
}

void LockSetFill(LockSet *set);
void LocksTake(const LockSet *set);
// Leaves the set empty.
void LocksRelease(LockSet *set);
