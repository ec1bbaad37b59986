// Fixed values on a space.
#pragma once

#include "physics/model.h"

typedef struct {
  CeedVector free;    // 0 where fixed, and 1 elsewhere
  CeedVector values;  // 0 where free; NULL unless asked for
  CeedInt num_free;
  double mean;  // of the values that are fixed
} Constraints;

Constraints CreateConstraints(Pool *pool, const Model *model, const Space *space, bool with_values);
// Fails if the model has a body that is free to move, or whose temperature nothing sets.
void CheckHeld(const Model *model, Terms terms);
