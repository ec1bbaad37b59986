// A conforming mesh of one dimension and one geometric order, with its elements kept by shape, and near ones near in
// memory. Every Jacobian is positive. Once made it never changes.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "mesh/lagrange.h"

enum { MAX_ORDER = 4, MAX_ELEMENT_POINTS = 125 };

typedef struct {
  CeedInt count;
  int size;           // points of an element
  CeedInt *points;    // [element][node of the lattice of the mesh's order], which lie at LagrangeNodes
  CeedInt *entities;  // [element][entity of the shape], each numbered once; a vertex has the number of its point
  uint64_t *tags;     // the file's name for each element; NULL after refinement
} Elements;

// An entity of an element. Of the two elements of an inner facet, this is the one that the file's normal points out of.
typedef struct {
  CeedInt element;
  uint8_t shape, entity;
} Member;

typedef struct {
  CeedInt count;
  Member *items;
  size_t capacity;
} Members;

// Cells, facets, edges or vertices, each at most once. Groups may overlap.
typedef struct {
  char *name;  // valid UTF-8; the number as text if the file has no name
  int number, dim;
  Members members[NUM_SHAPES];  // by the shape of the entity itself
  CeedInt num_strays;           // elements of the file's group that are part of no cell, and so are not members
} Group;

typedef struct {
  double lower[3], upper[3];
  double size;  // the longest side
} Box;

typedef struct SheafMesh_private {
  atomic_int references;
  int dim, order;
  CeedInt num_points;
  double (*points)[3];  // the first `dim` coordinates count; a flat mesh has its constant last
  int axes[3];          // which of the file's x, y and z each coordinate is
  Box box;              // around the points of the input, which refinement keeps
  Elements elements[NUM_SHAPES];
  CeedInt num_entities;
  bool *is_boundary;  // by entity: a facet that only one element has
  int num_groups;
  Group *groups;                           // by descending dimension, then ascending number
  const struct SheafMesh_private *parent;  // that it is the refinement of, with the same groups; or NULL
} Mesh;

// An empty mesh with one reference.
Mesh *MeshAllocate(int dim, int order);
// Add and drop a reference; the last one frees the mesh. MeshRelease takes NULL too.
Mesh *MeshRetain(const Mesh *mesh);
void MeshRelease(const Mesh *mesh);
// The box around the present points.
Box PointsBox(const Mesh *mesh);

static inline const CeedInt *ElementPoints(const Elements *elements, CeedInt element) {
  return &elements->points[(size_t)element * elements->size];
}

static inline const CeedInt *ElementEntities(const Mesh *mesh, int shape, CeedInt element) {
  return &mesh->elements[shape].entities[(size_t)element * shapes[shape].num_entities];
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

// Gives an element's vertices in the order of the linear lattice, and along each axis the farthest that its points are
// from the straight element's. `linear` has the functions of degree 1 at those points.
void ElementBulge(const Mesh *mesh, int shape, CeedInt element, const Tabulation *linear, double (*vertices)[3],
                  double bulge[3]);
// A new array with three coordinates for each of `count` nodes. `nodes` numbers those of a degree, placed by `to`, in
// each element, whose own points are placed by `from`.
double *PlacePoints(const Mesh *mesh, Placement *from, int degree, Placement *to, CeedInt count,
                    CeedInt *const nodes[NUM_SHAPES]);
// Moves points that were evenly spaced in each element, as they are while a mesh is made, to LagrangeNodes.
void MeshRespace(Mesh *mesh);

double Distance(const double a[3], const double b[3]);
