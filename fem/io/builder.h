// Collects Gmsh's elements of every type, and makes a mesh of those with the highest dimension.
#pragma once

#include "mesh/mesh.h"

enum { MAX_ELEMENT_NODES = 27, NO_SHAPE = -1 };

typedef struct {
  int number;  // Gmsh's
  int shape;   // NO_SHAPE for points and lines
  int order, num_nodes;
} ElementType;

typedef struct {
  Elements elements;
  size_t points_capacity, tags_capacity;
  int places[MAX_ELEMENT_NODES];  // the lattice node for each of Gmsh's
} Pile;

// All zeros is an empty builder.
typedef struct {
  CeedInt num_points;
  double (*points)[3];
  size_t capacity;
  Pile piles[2][NUM_SHAPES];  // by order
} Builder;

// NULL if the type is not supported.
const ElementType *FindElementType(int64_t number);

// Returns the new point's number.
CeedInt BuilderAddPoint(Builder *builder, const double point[3]);
// `points` is in Gmsh's order.
void BuilderAddElement(Builder *builder, const ElementType *type, uint64_t tag, const CeedInt *points);
// Uses up the builder. Failures name `path`.
Mesh BuilderFinish(Builder *builder, const char *path);
