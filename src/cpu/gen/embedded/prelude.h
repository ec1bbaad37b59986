// Starts the unit around a QFunction's source. It sees ceed.h as the application did, and the libraries that a GPU
// offers.
#pragma once

#ifndef NDEBUG
#define NDEBUG  // the application may have been built with it; if not, its own function still asserts on the samples
#endif

#include <assert.h>
#include <ceed.h>
#include <float.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define SHEAF_HOST 1
#define __device__
#define __host__
#define __forceinline__ inline __attribute__((always_inline))
