// The reference elements. Each is a unit simplex on its first axes times [0, 1] on the rest, so one code serves all,
// except the pyramid: that has the unit square as its base, and its apex above the origin.
#pragma once

#include <sheaf/mesh.h>
#include <stdbool.h>

// In the order of SheafShape.
enum { POINT, SEGMENT, TRIANGLE, QUADRILATERAL, TETRAHEDRON, PYRAMID, PRISM, HEXAHEDRON, NUM_SHAPES };
enum { MAX_VERTICES = 8, MAX_ENTITIES = 27 };

typedef struct {
  const char *plural;
  CeedElemTopology topology;
  int dim;
  int simplex_dim;  // the first axes, which no product splits: all three of a pyramid
  int num_vertices, num_entities;
  int first_entity[4];  // of each dimension
  int vertices[MAX_VERTICES][3];
  int axis_ends[3];  // the vertex one step from vertex 0 along each axis
  // Vertices, edges, faces and last the cell, each as the digits of its vertices. Those of a facet (an edge in 2D, a
  // face in 3D) run counter-clockwise, as seen from outside a solid.
  const char *entities[MAX_ENTITIES];
} Shape;

extern const Shape shapes[NUM_SHAPES];

static inline bool IsTensor(const Shape *shape) { return shape->simplex_dim == 1; }
static inline bool IsSimplex(const Shape *shape) { return shape->num_vertices == shape->dim + 1; }
// The facets are the entities from this one up to the cell.
static inline int FirstFacet(const Shape *shape) { return shape->first_entity[shape->dim - 1]; }
static inline int CellEntity(const Shape *shape) { return shape->num_entities - 1; }

int EntityShape(const Shape *shape, int entity);
// Bit v is set if the entity has vertex v.
unsigned EntityMask(const Shape *shape, int entity);

// Takes a point of the unit square or cube to the shape, in place, by collapsing sides.
void Collapse(const Shape *shape, double point[3]);
// How far a point is outside the shape; negative inside.
double DistanceOutside(const Shape *shape, const double point[3]);
