// Finds the elements that hold points, in logarithmic time each.
#pragma once

#include "mesh/mesh.h"

typedef struct {
  int shape;
  CeedInt element;  // -1 if there is none
  double reference[3];
} Location;

typedef struct Locator Locator;

// Borrows the mesh, and takes time and memory linear in its elements. With `cells`, only that group's are found.
Locator *LocatorCreate(const Mesh *mesh, const Group *cells);
void LocatorDestroy(Locator *locator);

// `position` has the mesh's `dim` coordinates. One that misses every element by less than a thousandth of its size, as
// a point of a curved surface may, counts as in the nearest. This never fails, and threads may share the locator.
Location Locate(const Locator *locator, const double *position);
