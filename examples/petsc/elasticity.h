// What the files of this example share. A failed Ceed call aborts with a message, so it is not checked.
#ifndef ELASTICITY_H
#define ELASTICITY_H

#include <petscdmplex.h>
#include <petscsnes.h>
#include <sheaf/fem.h>

_Static_assert(sizeof(CeedScalar) == sizeof(PetscScalar), "the two libraries must have the same precision");

#define SheafCall(call) PetscCheck(!(call), PETSC_COMM_SELF, PETSC_ERR_LIB, "%s", SheafFemGetErrorMessage())

enum { MAX_DEGREE = 8, MAX_LEVELS = 4 };  // degrees 8, 4, 2 and 1

// Displacements of one polynomial degree, which vanish on the boundary. A rank with no cells has no Sheaf objects, and
// its operators are NULL.
typedef struct {
  DM dm;
  Vec local;               // every node of this rank's cells, boundary included
  SheafSpace nodes;        // the same nodes, in Sheaf's order
  PetscInt size, *places;  // where each of Sheaf's entries is in `local`
  CeedVector input, output;
} Space;

// An operator on this rank's cells, as part of a matrix.
typedef struct {
  CeedOperator op, transpose;
  const Space *from, *to;
  Mat mat;
} Shell;

// Level 0 has degree 1. Each transfer is to its level from the one below.
typedef struct {
  int num_levels;
  Space spaces[MAX_LEVELS];
  Shell jacobians[MAX_LEVELS], transfers[MAX_LEVELS];
  Mat assembled;  // jacobians[0] again, with its entries stored
  CeedVector entries;
  PetscBool has_pattern;
} Multigrid;

// space.c
PetscErrorCode CreateMesh(DM *plex, SheafMesh *mesh);
PetscErrorCode CreateSpace(Ceed ceed, DM plex, SheafMesh mesh, PetscInt degree, Space *space);
PetscErrorCode DestroySpace(Space *space);
PetscErrorCode Scatter(const Space *space, Vec x);  // to the space's input
PetscErrorCode Collect(const Space *space, Vec y);  // its output, summed over the ranks

// multigrid.c
PetscErrorCode CreateMultigrid(Ceed ceed, DM plex, SheafMesh mesh, PetscInt degree, Multigrid *multigrid);
PetscErrorCode UseMultigrid(const Multigrid *multigrid, PC pc);
PetscErrorCode Linearize(SheafProblem problem, Vec u, Multigrid *multigrid);
PetscErrorCode DestroyMultigrid(Multigrid *multigrid);

#endif
