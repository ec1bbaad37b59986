/// @file
/// QFunctions given as compiled CUDA kernels. Including this header needs the CUDA toolkit.
#ifndef CEED_CUDA_H
#define CEED_CUDA_H

#include <ceed.h>
#include <cuda.h>

/// Runs `kernel` in place of the QFunction's source on CUDA resources, and does nothing on others.
/// It is launched on a 1D grid of at least Q threads, with the parameters `void *ctx`, `CeedInt Q` and, by value, a
/// struct of 16 input pointers followed by 16 output pointers.
CEED_EXTERN int CeedQFunctionSetCUDAUserFunction(CeedQFunction qfunction, CUfunction kernel);

#endif
