// Goes just before a QFunction's source, which then computes with traced scalars. end.h follows it.
#pragma once

#ifdef SHEAF_HOST
#include <algorithm>  // later, it would be traced too
#include <limits>
#endif

#include "library.h"
#include "prove.h"

using SheafTracedScalar = sheaf_tracer::Scalar;
using SheafTracedBuiltin = sheaf_tracer::Builtin;

#define CeedScalar SheafTracedScalar
#ifdef CEED_SCALAR_IS_FP32
#define float SheafTracedBuiltin
#else
#define double SheafTracedBuiltin
#endif
#define printf(...) sheaf_tracer::Effect()
#define fprintf(...) sheaf_tracer::Effect()
#define puts(...) sheaf_tracer::Effect()
#define fputs(...) sheaf_tracer::Effect()
