// What the tracer finds at a point. The library and the code that it compiles share this.
#pragma once

typedef enum {
  VERDICT_LINEAR,
  VERDICT_NONLINEAR,
  VERDICT_COMPARED,
  VERDICT_CONVERTED,
  VERDICT_AFFINE,
  VERDICT_NOT_A_NUMBER,
  VERDICT_HAS_EFFECT,
  VERDICT_NOT_HOMOGENEOUS
} Verdict;

// A point gives 0, or this to the power of one less than its verdict, so that a sum over an element shows the highest.
enum { VERDICT_BASE = 4096 };
