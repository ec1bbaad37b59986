// What the files of this example share. A failed Ceed call aborts with a message, so only PETSc's calls are checked.
#ifndef ELASTICITY_H
#define ELASTICITY_H

#include <ceed.h>
#include <petscdmplex.h>
#include <petscsnes.h>

_Static_assert(sizeof(CeedScalar) == sizeof(PetscScalar), "the two libraries must have the same precision");

enum { MAX_DEGREE = 8, MAX_LEVELS = 4 };  // degrees 8, 4, 2 and 1

// Displacements of one polynomial degree, which vanish on the boundary.
typedef struct {
  DM dm;
  CeedElemRestriction restriction;
  CeedBasis basis;
  Vec input, output;                   // local: every node of this rank's cells, boundary included
  CeedVector ceed_input, ceed_output;  // these borrow the arrays of those two during a call
} Space;

// The discrete equations, on the finest space.
typedef struct {
  Space *space;
  Vec load;
  CeedVector state;  // written by `linearize`, read by `jacobian`
  CeedOperator residual, linearize, jacobian, squared_error;
} Equations;

// Level 0 has degree 1. Each transfer is to its level from the one below.
typedef struct {
  int num_levels;
  Space spaces[MAX_LEVELS];
  Mat jacobians[MAX_LEVELS], transfers[MAX_LEVELS];
  Mat assembled;  // jacobians[0] again, with its entries stored
  CeedVector entries;
} Multigrid;

// mesh.c
PetscErrorCode CreateMesh(DM *mesh);
PetscErrorCode CreateRestriction(Ceed ceed, DM dm, PetscInt degree, CeedElemRestriction *restriction);
PetscErrorCode CreateSpace(Ceed ceed, DM mesh, PetscInt degree, PetscInt points_1d, Space *space);
PetscErrorCode DestroySpace(Space *space);

// shell.c
PetscErrorCode Lend(Vec vec, CeedVector borrower);
PetscErrorCode TakeBack(Vec vec, CeedVector borrower);
PetscErrorCode ApplyToLocal(CeedOperator op, const Space *from, Vec x, CeedVector result);
PetscErrorCode Apply(CeedOperator op, const Space *from, Vec x, const Space *to, Vec y);
PetscErrorCode CreateShell(CeedOperator op, CeedOperator transpose, const Space *from, const Space *to, Mat *mat);
PetscErrorCode GetShellOperator(Mat mat, CeedOperator *op);

// equations.c
PetscErrorCode CreateEquations(Ceed ceed, Space *space, Equations *equations);
PetscErrorCode FormResidual(SNES snes, Vec u, Vec residual, void *equations);
PetscErrorCode MeasureError(const Equations *equations, Vec u, PetscReal *error);
PetscErrorCode DestroyEquations(Equations *equations);

// multigrid.c
PetscErrorCode CreateSpaces(Ceed ceed, DM mesh, PetscInt degree, Multigrid *multigrid);
PetscErrorCode CreateLevels(Ceed ceed, CeedOperator jacobian, Multigrid *multigrid);
PetscErrorCode UseLevels(const Multigrid *multigrid, PC pc);
PetscErrorCode UpdateLevels(const Multigrid *multigrid);
PetscErrorCode DestroyMultigrid(Multigrid *multigrid);

// verify.c
PetscErrorCode Verify(SNES snes, const Multigrid *multigrid, Vec u);

#endif
