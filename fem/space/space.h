// Continuous finite element spaces on a mesh, as Ceed objects.
#pragma once

#include "mesh/group.h"
#include "solver/objects.h"

// A vector has the components of each node side by side.
typedef struct {
  Ceed ceed;
  Numbering numbering;
  int num_components;
  CeedSize length;
  CeedElemRestriction restrictions[NUM_SHAPES];  // to all cells of a shape; NULL if there are none
} Space;

// The mesh's own space. Coordinates are measured from `box.lower`, which keeps single precision accurate far from the
// origin.
typedef struct {
  Space space;
  Box box;
  CeedVector coordinates;
} Geometry;

// Cells or sides of one shape.
typedef struct {
  int shape;
  Members members;  // with no items, all the cells of the shape
} Patch;

// In place of the degree of a quadrature rule: the nodes of this degree, with no meaningful weights.
static inline int AtNodes(int degree) { return -degree; }

static inline const Mesh *MeshOf(const Space *space) { return space->numbering.mesh; }

static inline Member PatchMember(const Patch *patch, CeedInt i) {
  return patch->members.items ? patch->members.items[i] : (Member){i, patch->shape, CellEntity(&shapes[patch->shape])};
}

static inline Patch AllCells(const Mesh *mesh, int shape) {
  return (Patch){shape, {.count = mesh->elements[shape].count}};
}

// Refuses a space past the limits, on the mesh as it would be after refinement, from the counts alone.
void CheckSize(const Mesh *mesh, int refinements, int degree, bool is_on_device);
// These keep the Ceed and the mesh alive.
const Space *CreateSpace(Pool *pool, Ceed ceed, const Mesh *mesh, int degree, int num_components);
const Geometry *CreateGeometry(Pool *pool, Ceed ceed, const Mesh *mesh, Box box);

// [member][node of the patch's shape], in a new array.
CeedInt *PatchNodes(const Space *space, const Patch *patch);
CeedElemRestriction PatchRestriction(Pool *pool, const Space *space, const Patch *patch);
CeedBasis CreateBasis(Pool *pool, const Space *space, int shape, int rule);
// The positions of some members' points, [member][point][coordinate], from the mesh's functions at those points.
void PatchPositions(const Mesh *mesh, const Patch *patch, const Tabulation *map, double *positions);
