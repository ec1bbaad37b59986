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
