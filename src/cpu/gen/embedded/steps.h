// Starts the unit, in C, that holds a program's specialised kernels.
#pragma once

#include "cpu/simd/lines.h"
#include "cpu/simd/sweeps.h"

#define KERNEL(number)                                                                                        \
  __attribute__((flatten)) static void Kernel##number(const Product *given, CeedScalar *from, CeedScalar *to, \
                                                      Stream *stream)
#define ENTRY __attribute__((visibility("default"))) ProductKernel *const sheaf_entry[]
