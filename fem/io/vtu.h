// Writes VTK's XML format for unstructured grids.
#pragma once

#include "mesh/numbering.h"

typedef struct {
  const char *name;  // goes into the XML as it is
  int num_components;
  const double *values;  // one for each node
} NodeField;

// Fails unless `path` can be written. Leaves no trace, and spares a file that is there.
void VtuCheckPath(const char *path);
// Cuts each element into linear cells between its nodes, which are at `positions`.
void VtuWrite(const char *path, const Numbering *numbering, int num_fields, const NodeField *fields);
