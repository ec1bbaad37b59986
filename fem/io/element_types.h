// Gmsh's types of element, and the order of their nodes.
#pragma once

#include <stdint.h>

typedef struct {
  int number;  // Gmsh's
  int shape, order;
  int size;  // fewer than a complete element has, for a serendipity one
  // For each node of the complete element in turn, its lattice indices and then a space.
  const char *indices;
} ElementType;

// These give NULL if the type is not supported.
const ElementType *FindElementType(int64_t number);
const ElementType *FindElementTypeOfSize(int shape, int size);
