// What the laws give at the nodes of cells: the conductivity times the gradient, or the stress.
#pragma once

#include "physics/model.h"

// By shape and cell: NULL, or [number][node]. Number `axis * components + component` is the flux, and for a solid the
// last is the von Mises stress.
typedef struct {
  const CeedScalar **cells[NUM_SHAPES];
} Fluxes;

// `is_wanted` has a flag for each cell of each shape, or is NULL for all.
Fluxes FindFluxes(Pool *pool, const Model *model, Terms terms, CeedVector solution, bool *const *is_wanted);
