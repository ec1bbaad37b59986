// Collects points, elements of every type and their groups, and makes a mesh whose cells have the highest dimension.
#pragma once

#include "io/element_types.h"
#include "mesh/mesh.h"

// With these, every count of points or entities fits a CeedInt, and every volume a double.
enum { MAX_INPUT_POINTS = 200000000, MAX_INPUT_ELEMENTS = 50000000, MAX_MEMBERS = 200000000 };
#define MAX_COORDINATE 1e50

// The elements of one shape and order.
typedef struct {
  Elements elements;
  size_t points_capacity, tags_capacity;
  int places[MAX_ELEMENT_POINTS];  // the lattice node for each of Gmsh's
} Pile;

typedef struct {
  int dim, number;
} GroupKey;

// Consecutive elements of a pile that are in a group.
typedef struct {
  GroupKey key;
  int shape, order;
  CeedInt first, count;
  bool is_reversed;
} Span;

typedef struct {
  GroupKey key;
  char *text;
} GroupName;

// All zeros but `source`, which failures name, is an empty builder.
typedef struct {
  const char *source;
  CeedInt num_points;
  double (*points)[3];
  Pile piles[NUM_SHAPES][MAX_ORDER];
  Span *spans;
  GroupName *names;
  size_t num_spans, num_names, num_members;
  size_t points_capacity, spans_capacity, names_capacity;
} Builder;

// Returns the new point's number.
CeedInt BuilderAddPoint(Builder *builder, const double point[3]);
// `points` is in Gmsh's order. Returns the element's place among those of its shape and order.
CeedInt BuilderAddElement(Builder *builder, const ElementType *type, uint64_t tag, const CeedInt *points);
// Puts `count` elements, from place `first` on, in a group. A negative number reverses them, and 0 is no group.
void BuilderAddMembers(Builder *builder, int64_t number, const ElementType *type, CeedInt first, CeedInt count);
void BuilderNameGroup(Builder *builder, int dim, int number, const char *text, size_t length);
// Uses up the builder, and checks the mesh.
Mesh *BuilderFinish(Builder *builder);
