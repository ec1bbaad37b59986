// The reference elements. Each is a unit simplex on its first axes times [0, 1] on the rest, so one code serves all.
#pragma once

#include <ceed.h>
#include <stdbool.h>

enum { TRIANGLE, QUADRILATERAL, TETRAHEDRON, PRISM, HEXAHEDRON, NUM_SHAPES };
enum { MAX_VERTICES = 8, MAX_ENTITIES = 27 };

typedef struct {
  const char *plural;
  CeedElemTopology topology;
  int dim, simplex_dim;
  int num_vertices, num_entities;
  int vertices[MAX_VERTICES][3];
  int axis_ends[3];  // the vertex one step from vertex 0 along each axis
  // Vertices, edges, faces and last the cell, each as the digits of its vertices, those of a face in a cycle.
  // Gmsh lists the nodes of a second-order element in this order.
  const char *entities[MAX_ENTITIES];
} Shape;

extern const Shape shapes[NUM_SHAPES];

static inline bool IsTensor(const Shape *shape) { return shape->simplex_dim == 1; }
// Whether an entity separates two elements: an edge in 2D, a face in 3D.
bool IsFacet(const Shape *shape, int entity);
// Bit v is set if the entity has vertex v.
unsigned EntityMask(const Shape *shape, int entity);
