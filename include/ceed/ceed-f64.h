/// @file
/// The scalar type of a double-precision build.
#ifndef CEED_F64_H
#define CEED_F64_H

#define CEED_SCALAR_IS_FP64
#define CEED_SCALAR_TYPE CEED_SCALAR_FP64
#define CEED_EPSILON 1e-16
typedef double CeedScalar;

#endif
