// The table of built-in QFunctions.
#pragma once

#include "api/qfunction.h"

typedef enum {
  GALLERY_BUILD,    // (dx, weights) -> qdata
  GALLERY_MASS,     // (u, qdata) -> v
  GALLERY_POISSON,  // (du, qdata) -> dv
  // The caller adds the fields of the rest.
  GALLERY_IDENTITY,
  GALLERY_FIRST_VALUE,
  GALLERY_SCALE,
  GALLERY_SCALE_BY_SCALAR
} GalleryKind;

struct GalleryEntry {
  const char *name, *locator;
  CeedQFunctionUser call;
  GalleryKind kind;
  CeedInt size, qdata_size;  // `size` is that of the first input
  CeedSize flops;
};

// The library's own, which have no public name.
extern const GalleryEntry fdm_sum, fdm_invert;

// Before each run: the fields and context that the caller supplied must hold all that the function will touch.
int GalleryCheck(CeedQFunction qfunction);
