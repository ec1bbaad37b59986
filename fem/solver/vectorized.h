// VECTORIZED compiles a hot function for each SIMD width, and has the loader pick one.
#pragma once

#include <stdint.h>  // which defines __GLIBC__

#if defined(__x86_64__) && defined(__GLIBC__)
#define VECTORIZED __attribute__((target_clones("avx512f", "fma", "default")))
#else
#define VECTORIZED
#endif
