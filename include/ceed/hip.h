/// @file
/// QFunctions given as compiled HIP kernels. Including this header needs HIP's headers.
#ifndef CEED_HIP_H
#define CEED_HIP_H

#include <ceed.h>
#include <hip/hip_runtime.h>

/// Succeeds and has no effect: HIP resources always compile the QFunction's source.
CEED_EXTERN int CeedQFunctionSetHIPUserFunction(CeedQFunction qfunction, hipFunction_t kernel);

#endif
