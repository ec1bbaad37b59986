// The vertices, edges, faces and cells of a mesh (its entities), each numbered once however many elements share it.
#pragma once

#include "mesh/mesh.h"

// An edge or a face with its points in an order on which all its elements agree: a cycle from the lowest-numbered one
// towards the lower of its neighbours.
typedef struct {
  CeedInt points[4];  // then -1
  int orientation;    // twice the place of the first among the given ones, plus 1 if their direction is reversed
} Side;

// For an entity of up to four vertices, given as in Shape.entities, of an element that has the points `vertices`.
static inline Side SideOf(const CeedInt *vertices, const char *digits) {
  const CeedInt a = vertices[digits[0] - '0'];
  if (!digits[1]) return (Side){{a, -1, -1, -1}, 0};
  const CeedInt b = vertices[digits[1] - '0'];
  if (!digits[2]) return (Side){{a < b ? a : b, a < b ? b : a, -1, -1}, a < b ? 0 : 3};
  const CeedInt c = vertices[digits[2] - '0'], d = digits[3] ? vertices[digits[3] - '0'] : a;
  const CeedInt cycle[] = {digits[3] ? d : c, a, b, c, d, a, b};
  const int first = (c < d ? c : d) < (a < b ? a : b) ? 2 + (d < c) : b < a;
  const CeedInt previous = cycle[first], next = cycle[first + 2], opposite = cycle[first + 3];
  const CeedInt lower = next < previous ? next : previous, higher = next < previous ? previous : next;
  return (Side){{cycle[first + 1], lower, digits[3] ? opposite : higher, digits[3] ? higher : -1},
                2 * first + (previous < next)};
}

// Which of its `size` given vertices is vertex `i` of a Side.
static inline int SideVertex(int orientation, int size, int i) {
  return (orientation / 2 + (orientation % 2 ? size - i : i)) % size;
}

// Sets a mesh's entities and its boundary from its elements' points.
void FindTopology(Mesh *mesh);
