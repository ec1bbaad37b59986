// Goes just before a QFunction's source, which then computes with traced scalars. end.h follows it.
#pragma once

#if defined(SHEAF_HOST) && !defined(SHEAF_WITHOUT_STD)
#include <algorithm>  // later, it would be traced too
#include <limits>
#endif

// An assertion about an active value ends the proof like any comparison, since unit inputs might fail it. None aborts.
#ifdef SHEAF_HOST
#undef NDEBUG
#include <assert.h>
#define __assert_fail(...) (void)sheaf_tracer::Effect()
#else
#undef assert
#define assert(condition) ((condition) ? (void)0 : (void)sheaf_tracer::Effect())
#endif

#include "bytes.h"
#include "library.h"
#include "prove.h"

using SheafTracedScalar = sheaf_tracer::Scalar;
using SheafTracedBuiltin = sheaf_tracer::Builtin;

#define CeedScalar SheafTracedScalar
#ifdef CEED_SCALAR_IS_FP32
#define float SheafTracedBuiltin
#define int32_t SheafTracedSigned
#define uint32_t SheafTracedUnsigned
#else
#define double SheafTracedBuiltin
#define int64_t SheafTracedSigned
#define uint64_t SheafTracedUnsigned
#endif
#define memcpy SheafTracedCopy
#define printf(...) sheaf_tracer::Effect()
#define fprintf(...) sheaf_tracer::Effect()
#define puts(...) sheaf_tracer::Effect()
#define fputs(...) sheaf_tracer::Effect()
