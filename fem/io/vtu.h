// Writes VTK's XML format for unstructured grids.
#pragma once

#include "mesh/numbering.h"

typedef struct {
  const char *name;      // any text
  int num_components;    // in a flat mesh, 2 make a vector in its plane, which is written with three
  const double *values;  // [node][component]
} NodeField;

// Fails unless `path` ends in .vtu and can be written. Leaves no trace, and spares a file that is there.
void VtuCheckPath(const char *path);
// Cuts each element into linear cells between its nodes, with the number of its smallest group as the cell field
// "group". A failure leaves an older file as it was.
void VtuWrite(const char *path, const Numbering *numbering, int num_fields, const NodeField *fields);
