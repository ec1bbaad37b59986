#include "base/concurrency.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>

enum { SPINS = 4096 };  // then the holder has probably lost its core

static struct { _Alignas(64) bool is_taken; } locks[64 * LOCK_WORDS];
static bool is_forked;

static void EnterChild(void) {
  is_forked = true;
  for (int lock = 0; lock < 64 * LOCK_WORDS; lock++)
    if (locks[lock].is_taken) locks[lock].is_taken = false;
}

__attribute__((constructor)) static void WatchForForks(void) { pthread_atfork(NULL, NULL, EnterChild); }

bool IsForked(void) { return is_forked; }

void LockSetFill(LockSet *set) {
  set->used_words = (1U << LOCK_WORDS) - 1;
  memset(set->words, -1, sizeof set->words);
}

// Everyone takes them in ascending order, so nobody waits in a circle.
void LocksTake(const LockSet *set) {
  for (uint32_t words = set->used_words; words; words &= words - 1) {
    const int word = __builtin_ctz(words);
    for (uint64_t bits = set->words[word]; bits; bits &= bits - 1) {
      bool *is_taken = &locks[64 * word + __builtin_ctzll(bits)].is_taken;
      while (__atomic_test_and_set(is_taken, __ATOMIC_ACQUIRE))
        for (unsigned spin = 1; __atomic_load_n(is_taken, __ATOMIC_RELAXED); spin++)
          if (spin % SPINS == 0) sched_yield();
    }
  }
}

void LocksRelease(LockSet *set) {
  for (; set->used_words; set->used_words &= set->used_words - 1) {
    const int word = __builtin_ctz(set->used_words);
    for (; set->words[word]; set->words[word] &= set->words[word] - 1)
      __atomic_clear(&locks[64 * word + __builtin_ctzll(set->words[word])].is_taken, __ATOMIC_RELEASE);
  }
}
