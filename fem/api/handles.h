// What the public handles point to.
#pragma once

#include "mesh/locate.h"
#include "physics/model.h"

struct SheafSpace_private {
  Pool *pool;  // owns it; NULL in a problem
  const Space *space;
};

struct SheafProblem_private {
  Pool *pool;  // owns it, and what it has from the start
  Model model;
  struct SheafSpace_private space;
  Group boundary;  // made when first needed, as are the last two
  CeedVector solution;
  bool has_solution, is_current;  // the second until the problem changes
  double *inflows;
  Locator *locator;
};

// Which BEGIN_CEED_CALL refuses if it is NULL.
static inline Ceed CeedOfProblem(SheafProblem problem) { return problem ? problem->model.space->ceed : NULL; }
static inline Ceed CeedOfSpace(SheafSpace space) { return space ? space->space->ceed : NULL; }

static inline void CheckAlike(const Space *a, const Space *b) {
  if (a->ceed != b->ceed || MeshOf(a) != MeshOf(b) || a->num_components != b->num_components)
    Fail("the spaces must have the same Ceed, mesh and number of components");
}

// Fails unless the vector fits the space.
void CheckFits(const Space *space, CeedVector vector);
// Drops what was found from the solution, which is now current or not.
void MarkChanged(SheafProblem problem, bool is_current);
// A group of one of those dimensions (see MeshFindGroup) that has members. A NULL name gives the boundary, or for
// cells NULL.
const Group *FindGroup(SheafProblem problem, unsigned dims, const char *name);
// Gives a problem the conditions of SHEAF_KNOWN_POISSON, in its own pool.
void StateKnownProblem(SheafProblem problem);
