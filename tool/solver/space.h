// A mesh, and continuous finite element spaces on it, as Ceed objects. Arrays by shape have NULL for an absent one.
#pragma once

#include "mesh/numbering.h"
#include "solver/objects.h"

// Ceed sees the mesh moved and scaled into the unit box, so that no result depends on its units or its origin.
typedef struct {
  Ceed ceed;
  const Mesh *mesh;
  Box box;
  Topology topology;
  CeedVector coordinates;
  CeedElemRestriction restrictions[NUM_SHAPES];
} Geometry;

// A vector of the space has the unknowns, then the boundary nodes, then padding.
typedef struct {
  const Geometry *geometry;
  Numbering numbering;
  CeedInt length;
  CeedElemRestriction restrictions[NUM_SHAPES];
} Space;

// Each of these borrows what it is made from.
Geometry GeometryCreate(Ceed ceed, const Mesh *mesh, Box box);
void GeometryClear(Geometry *geometry);
Space SpaceCreate(const Geometry *geometry, int degree);
void SpaceClear(Space *space);

static inline double ToUnitBox(const Box *box, int axis, double x) { return (x - box->lower[axis]) / box->size; }

// The Lagrange basis on a Gauss rule with `points_1d` along each axis, collapsed onto a simplex.
CeedBasis CreateBasis(Ceed ceed, const Shape *shape, int degree, int num_components, int points_1d);
