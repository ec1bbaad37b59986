// What the proof and the probe share. Each runs a QFunction on local copies of its fields, CEED_Q_VLA points at a time.
#pragma once

#define SHEAF_TRACED __host__ __device__ __forceinline__

#if defined(__clang__) || defined(__CUDACC_RTC__)
#define SHEAF_TRACER_UNROLL _Pragma("unroll")
#define SHEAF_TRACER_ROLL _Pragma("unroll 1")
#else
#define SHEAF_TRACER_UNROLL _Pragma("GCC unroll 128")
#define SHEAF_TRACER_ROLL _Pragma("GCC unroll 1")
#endif

namespace sheaf_tracer {

using Real = CeedScalar;
enum { POINTS = CEED_Q_VLA };
enum Role { PASSIVE, ACTIVE, OUTPUT };

// The next of the passive fields, and the first of the points being worked on.
struct Place {
  const Real *const *in;
  CeedSize count, first;
};

}  // namespace sheaf_tracer
