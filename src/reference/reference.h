// The reference engine: one element at a time, in plain loops, using none of the structure that lowering finds.
#pragma once

#include "plan/element.h"
#include "plan/engine.h"

// The element being worked on, and scratch that is large enough for any step on it.
typedef struct {
  const Plan *plan;
  CeedInt index, num_points;
  CeedInt stride;          // between the values of a point: num_points, padded to the function's vector length
  CeedScalar *places;      // [axis][point]
  CeedScalar **in, **out;  // each field as [value][stride]
  CeedScalar *jacobian;    // D as [value][stride]
  CeedScalar *nodes;       // [component][node]
  CeedScalar *work[2];
  CeedScalar *row_basis, *column_basis, *matrix;
} Element;

// element->nodes, as a restriction gathers into them and scatters from them.
static inline ElementValues NodesOf(const Element *element, const Restriction *restriction) {
  return (ElementValues){
      .values = element->nodes, .node_stride = 1, .comp_stride = RestrictionElemSize(restriction, element->index)};
}

static inline void Gather(const Element *element, const Restriction *restriction, const CeedScalar *vector) {
  ElementGather(restriction, element->index, vector, NodesOf(element, restriction));
}

static inline void Scatter(const Element *element, const Restriction *restriction, CeedScalar *vector) {
  ElementScatter(restriction, element->index, NodesOf(element, restriction), vector);
}

// The [point][node] matrix of one mode on this element.
void FillModeMatrix(const Element *element, const Basis *basis, Mode mode, CeedScalar *matrix);
// Between element->nodes and a field; either way the target is overwritten.
void Contract(const Element *element, const Channel *channel, const Field *field, CeedTransposeMode direction,
              CeedScalar *values);

// Adds or stores this element's part of a block, given element->jacobian.
void AssembleBlock(const Element *element, const Block *block, CeedScalar *vector);

int ReferenceCompute(Engine *engine, const VectorTask *task);
