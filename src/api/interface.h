// Every function that the library exports. The build makes its entry points from this: see cmake/entry_points.cmake.
#pragma once

#include <ceed/backend.h>
#include <ceed/jit-tools.h>
#include <sheaf.h>
#include <sheaf/source.h>

// With plain pointers, because ceed/cuda.h and ceed/hip.h need the vendors' headers.
CEED_EXTERN int CeedQFunctionSetCUDAUserFunction(CeedQFunction qfunction, void *kernel);
CEED_EXTERN int CeedQFunctionSetHIPUserFunction(CeedQFunction qfunction, void *kernel);
