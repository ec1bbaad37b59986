// The widest vector of the instruction set being compiled for, and the few operations on it that C lacks.
#pragma once

#include <string.h>

#include "cpu/kernels.h"

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif
#if VECTOR_BYTES > 16
#include <immintrin.h>
#endif

// Kernels are generic bodies, which become fast when they are inlined with constant sizes and unrolled. Builds for
// debugging leave them as they are, and compile in a fraction of the time.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__)
#define INLINE static __attribute__((noinline, unused))
#define UNROLL
#elif defined(__clang__)
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 32")
#endif

enum { LANES = VECTOR_BYTES / sizeof(CeedScalar) };
#if defined(__x86_64__) && VECTOR_BYTES < 64
// A multiplication can read a whole vector from memory for free, but cannot broadcast a scalar.
enum { REGISTERS = 16, ENTRY_COPIES = LANES };
#else
enum { REGISTERS = 32, ENTRY_COPIES = 1 };
#endif

typedef CeedScalar Lanes __attribute__((vector_size(VECTOR_BYTES)));
typedef __typeof__(_Generic((CeedScalar)0, float : (int32_t)0, default : (int64_t)0)) ScalarBits;
typedef ScalarBits Mask __attribute__((vector_size(VECTOR_BYTES)));
typedef CeedInt Integers __attribute__((vector_size(LANES * sizeof(CeedInt))));

INLINE Lanes Broadcast(CeedScalar value) { return value - (Lanes){0}; }

// Stops the compiler from loading a value again for each use.
INLINE Lanes InRegister(Lanes x) {
#ifdef __x86_64__
  __asm__("" : "+v"(x));
#endif
  return x;
}

// Stops the compiler from taking an address apart, to add its terms again for each lane.
INLINE CeedScalar *Opaque(CeedScalar *address) {
  __asm__("" : "+r"(address));
  return address;
}

INLINE Lanes Select(Mask mask, Lanes yes, Lanes no) { return (Lanes)((mask & (Mask)yes) | (~mask & (Mask)no)); }

INLINE Lanes Magnitude(Lanes x) { return (Lanes)((Mask)x & ~(Mask)Broadcast((CeedScalar)-0.0)); }

INLINE Lanes LoadUnaligned(const CeedScalar *from) {
  Lanes x;
  memcpy(&x, from, sizeof x);
  return x;
}

INLINE void StoreUnaligned(CeedScalar *to, Lanes x) { memcpy(to, &x, sizeof x); }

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
