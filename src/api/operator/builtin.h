// Operators that the library builds for itself.
#pragma once

#include "api/operator/operator.h"
#include "api/qfunction/gallery.h"

// One field, whose size follows from the rest.
typedef struct {
  const char *name;
  CeedEvalMode mode;  // CEED_EVAL_NONE, CEED_EVAL_INTERP or CEED_EVAL_WEIGHT
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedVector vector;
} FieldRecipe;

// A built-in function of two inputs and one output. Its context is copied.
typedef struct {
  const void *context;
  size_t context_bytes;
  FieldRecipe fields[3];
} Recipe;

// Applies such an operator once, with no active input.
int ApplyBuiltin(Ceed ceed, const GalleryEntry *function, const Recipe *recipe, CeedVector out);

// One active end of a scaling. The basis interpolates, unless it is CEED_BASIS_NONE.
typedef struct {
  CeedElemRestriction restriction;
  CeedBasis basis;
} Space;

// Creates the operator that takes its input to points, multiplies it there by `scale`, and takes it to its output.
int CreateScaling(Ceed ceed, Space input, CeedElemRestriction scale_restriction, CeedVector scale, Space output,
                  CeedOperator *op);
