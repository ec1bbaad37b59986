// Reads D, the matrix of a linear QFunction, at each point, by compiling its source around unit inputs.
//
// Where a Function has a Probe, engines run this in its place. Its inputs are the passive fields, in order, and then
// the point's weight. It either finds an element's constants, or is given them as a last input and grades the point.
#pragma once

#include "jit/trace.h"

// Each grade is also fit for the forms of those above it. A point gives 0, or GRADE_BASE to the power of one less than
// its grade, so that the sum over an element shows the highest.
typedef enum {
  GRADE_ZERO,       // D is exactly 0
  GRADE_CONSTANT,   // D is the weight times the constants, and is symmetric if that is asked
  GRADE_SYMMETRIC,  // D is finite, and is symmetric if that is asked
  GRADE_OTHER
} Grade;
enum { GRADE_BASE = 1 << 16 };

// Entry (i, o) may be off by this times the greater of its own size and sqrt |D(i, i')| sqrt |D(o', o)|, where i' and
// o' are the mates of i and o; by the first alone if either has none.
#define CONSTANT_TOLERANCE (sizeof(CeedScalar) == sizeof(float) ? 8 * CEED_EPSILON : 1e-12)

typedef struct Probe {
  Trace fields;
  // Active values are numbered across the fields of their side, and all outputs are active.
  CeedInt num_in, num_out, num_constants;
  const CeedInt *constant_of;  // [i * num_out + o]: which constant that entry is, or -1 for 0
  const CeedInt *mates;        // for each active input value, the output value of the same kind, or -1
  bool grades;                 // otherwise the one output is the constants, each from the first entry that has it
  bool asks_symmetry;          // D(i, o) = D(o', i'); then every value has a mate
} Probe;
