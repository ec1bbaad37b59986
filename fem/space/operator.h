// Shorthand for making Ceed operators.
#pragma once

#include "space/space.h"

typedef struct {
  CeedEvalMode mode;
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedVector vector;
} Field;

// A new vector with `size` numbers at each of `num_points` in each member, in the layout that is fastest.
Field CreateStored(Pool *pool, Ceed ceed, const Patch *patch, int num_points, int size);
// The same with these strides between points, numbers and members.
Field CreateStrided(Pool *pool, Ceed ceed, const Patch *patch, int num_points, int size, const CeedInt strides[3]);
// The same with one set of numbers for all points of a member, as [member][number].
Field CreateUniform(Pool *pool, Ceed ceed, const Patch *patch, int num_points, int size);

// `fields` has the inputs, then the outputs. A QFunction with no fields yet is given these.
CeedOperator CreateOperator(Pool *pool, CeedQFunction qfunction, int num_inputs, int num_outputs, const Field *fields);
CeedOperator CreateComposite(Pool *pool, Ceed ceed);
// Makes such an operator, adds its active output to `out`, and destroys it.
void ApplyOnce(CeedQFunction qfunction, int num_inputs, int num_outputs, const Field *fields, CeedVector out);
// Gives a QFunction a copy of some constants.
void SetConstants(CeedQFunction qfunction, size_t size, const void *constants);

// The interpolation between two spaces on one mesh, and its transpose.
void CreateTransfers(Pool *pool, const Space *coarse, const Space *fine, CeedOperator *prolongation,
                     CeedOperator *restriction);
