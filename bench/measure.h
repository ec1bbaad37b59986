// What the benchmarks share: reproducible inputs, a clock and a checksum.
#pragma once

#include <ceed.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static inline void Check(int code, const char *file, int line) {
  if (!code) return;
  fprintf(stderr, "%s:%d: error %d\n", file, line, code);
  exit(1);
}
#define CHECK(call) Check(call, __FILE__, __LINE__)

static inline void *Allocate(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  CHECK(!memory);
  return memory;
}

static inline double Now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + 1e-9 * t.tv_nsec;
}

// A reproducible value in [0, 1) for each (stream, index).
static inline double Noise(uint64_t stream, uint64_t index) {
  uint64_t h = (index + 1) * 0x9e3779b97f4a7c15u + stream * 0xd1342543de82ef95u;
  for (int round = 0; round < 2; round++) h = (h ^ (h >> 31)) * 0xd6e8feb86659fd93u;
  return (h >> 11) * 0x1p-53;
}

static inline CeedVector NoiseVector(Ceed ceed, CeedSize length, int stream, double low, double high) {
  CeedVector vector;
  CeedScalar *values;
  CHECK(CeedVectorCreate(ceed, length, &vector));
  CHECK(CeedVectorGetArrayWrite(vector, CEED_MEM_HOST, &values));
  for (CeedSize i = 0; i < length; i++) values[i] = low + (high - low) * Noise(stream, i);
  CHECK(CeedVectorRestoreArray(vector, &values));
  return vector;
}

// A weighted sum to compare between libraries, and a hash of the exact bits.
static inline double Checksum(CeedVector y, uint64_t *hash) {
  const CeedScalar *values;
  CeedSize length;
  long double sum = 0;
  CHECK(CeedVectorGetLength(y, &length));
  CHECK(CeedVectorGetArrayRead(y, CEED_MEM_HOST, &values));
  *hash = 0;
  for (CeedSize i = 0; i < length; i++) {
    uint64_t bits = 0;
    memcpy(&bits, &values[i], sizeof values[i]);
    *hash = (*hash ^ *hash >> 29 ^ bits) * 0x100000001b3u;
    sum += fabs(values[i]) * Noise(11, i) + values[i] * Noise(12, i);
  }
  CHECK(CeedVectorRestoreArrayRead(y, &values));
  return sum;
}

static inline int IsListed(const char *list, const char *word) {
  char padded_list[256], padded_word[32];
  snprintf(padded_list, sizeof padded_list, ",%s,", list), snprintf(padded_word, sizeof padded_word, ",%s,", word);
  return strstr(padded_list, padded_word) != NULL;
}
