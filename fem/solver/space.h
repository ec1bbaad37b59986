// A mesh, and continuous finite element spaces on it, as Ceed objects. Arrays by shape have NULL for an absent one.
#pragma once

#include "mesh/numbering.h"
#include "solver/objects.h"

// Ceed sees the mesh moved and scaled into the unit box, so that no result depends on its units or its origin.
typedef struct {
  Ceed ceed;
  const Mesh *mesh;
  Box box;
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

// Each of these borrows what it is made from, and must outlive the operators that use its restrictions.
Geometry GeometryCreate(Ceed ceed, const Mesh *mesh, Box box);
void GeometryClear(Geometry *geometry);
Space SpaceCreate(const Geometry *geometry, int degree);
void SpaceClear(Space *space);

static inline double ToUnitBox(const Box *box, int axis, double x) { return (x - box->lower[axis]) / box->size; }

// Quadrature rule p is the least product of Gauss rules, collapsed onto a simplex, that is exact for the stiffness of
// degree p on an undistorted element.
int QuadratureCount(const Shape *shape, int rule);
// The Lagrange basis at the points of a rule.
CeedBasis CreateBasis(Ceed ceed, const Shape *shape, int degree, int num_components, int rule);
// A new array with the values of the coarse basis at the fine nodes, [fine][coarse].
CeedScalar *CreateInterpolation(const Shape *shape, int coarse_degree, int fine_degree);
