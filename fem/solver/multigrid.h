// A V-cycle with Chebyshev smoothing: down through the degrees to 1, then by aggregation to a direct solve.
#pragma once

#include "solver/cg.h"
#include "solver/space.h"

typedef struct Level Level;

// `system` is the stiffness on `space`, with at least one unknown. The space must outlive the result.
Level *MultigridCreate(const Space *space, System system);
void MultigridDestroy(Level *finest);
Preconditioner MultigridCycle(Level *finest);
