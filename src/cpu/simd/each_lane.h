// Loads and stores at an address for each lane. Only these need the intrinsics, whose header is slow to compile.
#pragma once

#include "cpu/simd/lanes.h"

#if VECTOR_BYTES > 16
#include <immintrin.h>
#endif

INLINE Lanes LoadBytes(const CeedInt8 *from) {
  Integers x = {0};
#if VECTOR_BYTES > 16
  if (LANES <= 8) {
    int64_t bytes = 0;
    memcpy(&bytes, from, LANES <= 8 ? LANES : 8);
    const __m256i widened = _mm256_cvtepi8_epi32(_mm_cvtsi64_si128(bytes));
    memcpy(&x, &widened, LANES <= 8 ? sizeof x : sizeof widened);
    return __builtin_convertvector(x, Lanes);
  }
#endif
  UNROLL
  for (int lane = 0; lane < LANES; lane++) x[lane] = (CeedInt)from[lane];
  return __builtin_convertvector(x, Lanes);
}

// One scalar from each lane's address.
INLINE Lanes LoadEach(CeedScalar *const at[LANES], CeedSize shift) {
  Lanes x = {0};
  UNROLL
  for (int lane = 0; lane < LANES; lane++) x[lane] = at[lane][shift];
  return x;
}

INLINE void StoreEach(CeedScalar *const at[LANES], CeedSize shift, Lanes x, bool adds) {
  UNROLL
  for (int lane = 0; lane < LANES; lane++) at[lane][shift] = adds ? at[lane][shift] + x[lane] : x[lane];
}

#if VECTOR_BYTES > 16
// The 16 bytes at every other address.
INLINE Lanes LoadAlternate(CeedScalar *const *at, CeedSize shift) {
  __m256d halves[2];
  UNROLL
  for (int i = 0; i < VECTOR_BYTES / 32; i++)
    halves[i] = _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd((const double *)(at[4 * i] + shift))),
                                     _mm_loadu_pd((const double *)(at[4 * i + 2] + shift)), 1);
#if VECTOR_BYTES == 64
  return (Lanes)_mm512_insertf64x4(_mm512_castpd256_pd512(halves[0]), halves[1], 1);
#else
  return (Lanes)halves[0];
#endif
}

// Transposes the 2 x 2 blocks of doubles that two vectors form.
INLINE void Zip(Lanes a, Lanes b, Lanes *low, Lanes *high) {
#if VECTOR_BYTES == 64
  *low = (Lanes)_mm512_unpacklo_pd((__m512d)a, (__m512d)b), *high = (Lanes)_mm512_unpackhi_pd((__m512d)a, (__m512d)b);
#else
  *low = (Lanes)_mm256_unpacklo_pd((__m256d)a, (__m256d)b), *high = (Lanes)_mm256_unpackhi_pd((__m256d)a, (__m256d)b);
#endif
}
#endif

// Two neighbouring scalars from each lane's address.
INLINE void LoadPairs(CeedScalar *const at[LANES], CeedSize shift, Lanes *first, Lanes *second) {
#if VECTOR_BYTES > 16
  if (sizeof(CeedScalar) == sizeof(double)) {
    Zip(LoadAlternate(at, shift), LoadAlternate(at + 1, shift), first, second);
    return;
  }
#endif
  *first = LoadEach(at, shift), *second = LoadEach(at, shift + 1);
}

INLINE void StorePairs(CeedScalar *const at[LANES], CeedSize shift, Lanes first, Lanes second, bool adds) {
#if VECTOR_BYTES > 16
  if (sizeof(CeedScalar) == sizeof(double)) {
    union {
      Lanes whole;
      __m128d pairs[VECTOR_BYTES / 16];
    } zipped[2];
    Zip(first, second, &zipped[0].whole, &zipped[1].whole);
    UNROLL
    for (int lane = 0; lane < VECTOR_BYTES / 8; lane++) {
      __m128d pair = zipped[lane % 2].pairs[lane / 2];
      if (adds) pair += _mm_loadu_pd((const double *)(at[lane] + shift));
      _mm_storeu_pd((double *)(at[lane] + shift), pair);
    }
    return;
  }
#endif
  StoreEach(at, shift, first, adds);
  StoreEach(at, shift + 1, second, adds);
}
