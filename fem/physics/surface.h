// Integrals over sides, which are few enough to be done on the host.
#pragma once

#include "mesh/quadrature.h"
#include "physics/model.h"

// Sides of one shape, with the points of a quadrature rule on each.
typedef struct {
  const Model *model;
  Patch patch;
  CeedSize count;    // of all points
  Tabulation table;  // of the solution's space
  double *weights;
  CeedInt *nodes;     // [side][node]
  double *positions;  // [point][coordinate]
  double (*tangents)[2][3];
} Surface;

const Surface *CreateSurface(Pool *pool, const Model *model, Patch patch);
// The outward normal at a point, times the area that the point stands for, which is returned. With `displacement`, of
// the deformed surface.
double SurfaceNormal(const Surface *surface, CeedSize point, const CeedScalar *displacement, double normal[3]);
// Sets a number for each component.
void SurfaceValue(const Surface *surface, CeedSize point, const CeedScalar *solution, double *value);
// What a load or convection brings into the body at each point, [point][component], in a new array. Without a
// solution, the part that does not depend on it.
double *SampleSupply(const Surface *surface, const Condition *condition, const CeedScalar *solution);
// Sums such densities times the function of each node, into [side][component][node].
const double *IntegrateAtNodes(Pool *pool, const Surface *surface, const double *densities);

static inline bool IsSupply(const Condition *condition) { return condition->kind >= SIDE_LOAD; }
