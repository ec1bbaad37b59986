// The contraction of one channel, as calls of kernels on a worker's scratch.
#pragma once

#include "cpu/program.h"

typedef struct {
  ProductKernel *kernel;
  Product product;
  CeedSize from, to;
  CeedScalar *own_matrix;
  CeedInt *own_indices;
} Step;

typedef struct {
  const Channel *channel;
  CeedTransposeMode direction;
  CeedSize count;  // components times bundles
  Slabs values, derivatives;
  CeedSize values_size, series;
  bool is_direct;        // the nodes are gathered straight to the values
  bool has_cube_slopes;  // derivatives are taken by the kernels made for one size, a slab at a time
  bool is_across;        // the lanes lie along x in one element: see across.c
  bool is_shared;        // an input whose values an output overwrites
  int num_steps;
  Step *steps;     // done once a batch
  Step in_planes;  // done once a slab
} Transform;

// transform.c
// Whether a channel's values are its nodes.
bool IsDirect(const Channel *channel);
// Finds places in scratch for the values and derivatives.
void TransformLayOut(Program *program, const Channel *channel, CeedTransposeMode direction, Transform *transform);
// Dense products leave out the points whose rows are zeros, so those are written once, into new scratch.
void ZeroDeadPoints(const Worker *worker, const Transform *transform);
void TransformBatch(Worker *worker, const Transform *transform);
void TransformSlab(Worker *worker, const Transform *transform);
static inline bool WorksOnSlabs(const Transform *transform) {
  return transform->has_cube_slopes || transform->channel->contraction.form == FORM_SERIES;
}
// Describes a series at the current slab, but for its coefficients and values.
Series SeriesAtSlab(const Worker *worker, CeedInt dim, CeedInt length, CeedInt count);

// steps.c
// The first of the stages that are a cube's slopes, if the kernels made for one size can take them; else NULL.
const Stage *FindCubeSlopes(const Kernels *kernels, const Contraction *contraction);
// Gives a step the kernel for a sweep along one axis, and a copy of the matrix as that wants it.
int ChooseSweep(const Kernels *kernels, const Matrix *matrix, CeedTransposeMode direction, bool is_halved, Step *step);
// Matches kernels to the stages, once the shared parts of scratch have their places.
int StepsCreate(const Program *program, Transform *transform);
void StepsClear(Transform *transform);
