// An unstructured mesh of one dimension and one geometric order, with its elements grouped by shape.
#pragma once

#include <sheaf/mesh.h>
#include <stdint.h>

#include "mesh/lagrange.h"

typedef struct {
  CeedInt count;
  int size;         // points of an element
  CeedInt *points;  // [element][node of the lattice of the mesh's order]
  uint64_t *tags;   // the file's name for each element; NULL after refinement
} Elements;

typedef struct {
  const struct SheafMesh_private *mesh;
  CeedInt count;
  CeedInt *entities[NUM_SHAPES];  // [element][entity of the shape]; a vertex has the number of its point
  bool *is_boundary;              // part of a facet that only one element has
} Topology;

typedef struct SheafMesh_private {
  Topology topology;
  int dim, order;
  CeedInt num_points;
  double (*points)[3];
  Elements elements[NUM_SHAPES];
} Mesh;

typedef struct {
  double lower[3], upper[3];
  double size;  // the longest side
} Box;

void MeshRelease(Mesh *mesh);
// The box around the points that elements use.
Box MeshBox(const Mesh *mesh);

static inline const CeedInt *ElementPoints(const Elements *elements, CeedInt element) {
  return &elements->points[(size_t)element * elements->size];
}

// The sum of an element's points times `weights`: with a row of a Tabulation, a position or a tangent.
static inline void MeshCombine(const Mesh *mesh, int shape, CeedInt element, const double *weights, double sum[3]) {
  const Elements *elements = &mesh->elements[shape];
  const CeedInt *points = ElementPoints(elements, element);
  double x = 0, y = 0, z = 0;
  for (int n = 0; n < elements->size; n++) {
    const double *point = mesh->points[points[n]];
    x += weights[n] * point[0];
    y += weights[n] * point[1];
    z += weights[n] * point[2];
  }
  sum[0] = x, sum[1] = y, sum[2] = z;
}

double Distance(const double a[3], const double b[3]);
