// The distributed mesh, and spaces on it: PETSc joins the ranks, and Sheaf has each rank's cells.
#include "elasticity.h"

static PetscErrorCode SetDefault(const char *option, const char *value) {
  PetscBool is_set;
  PetscCall(PetscOptionsHasName(NULL, NULL, option, &is_set));
  if (!is_set) PetscCall(PetscOptionsSetValue(NULL, option, value));
  return 0;
}

// Moves the vertices within the unit cube, so that the cells are not parallelepipeds.
static PetscErrorCode Distort(DM plex) {
  Vec coordinates;
  PetscInt size;
  PetscScalar *X;
  PetscCall(DMGetCoordinates(plex, &coordinates));
  PetscCall(VecGetLocalSize(coordinates, &size));
  PetscCall(VecGetArray(coordinates, &X));
  for (PetscInt i = 0; i < size; i += 3) {
    for (int d = 0; d < 3; d++) X[i + d] += 0.15 * PetscSinReal(PETSC_PI * X[i + d]) * (X[i + (d + 1) % 3] - 0.4);
  }
  PetscCall(VecRestoreArray(coordinates, &X));
  PetscCall(DMSetCoordinates(plex, coordinates));
  return 0;
}

static PetscErrorCode CopyCells(DM plex, SheafMesh *mesh) {
  PetscInt num_cells, first_vertex, end_vertex;
  CeedInt *corners;
  Vec coordinates;
  const PetscScalar *X;
  PetscCall(DMPlexGetHeightStratum(plex, 0, NULL, &num_cells));
  PetscCall(DMPlexGetDepthStratum(plex, 0, &first_vertex, &end_vertex));
  PetscCall(PetscMalloc1(8 * num_cells, &corners));
  for (PetscInt cell = 0; cell < num_cells; cell++) {
    PetscInt size, *closure = NULL, vertices[8];
    PetscCall(DMPlexGetTransitiveClosure(plex, cell, PETSC_TRUE, &size, &closure));
    PetscCheck(size == 27, PETSC_COMM_SELF, PETSC_ERR_SUP, "Cell %" PetscInt_FMT " is no hexahedron", cell);
    for (int v = 0; v < 8; v++) vertices[v] = closure[2 * (size - 8 + v)] - first_vertex;
    PetscCall(DMPlexRestoreTransitiveClosure(plex, cell, PETSC_TRUE, &size, &closure));
    PetscCall(DMPlexInvertCell(DM_POLYTOPE_HEXAHEDRON, vertices));  // to Gmsh's order
    for (int v = 0; v < 8; v++) corners[8 * cell + v] = vertices[v];
  }
  PetscCall(DMGetCoordinatesLocal(plex, &coordinates));
  PetscCall(VecGetArrayRead(coordinates, &X));
  const SheafElementBlock block = {SHEAF_HEXAHEDRON, num_cells, 8, corners};
  *mesh = NULL;
  if (num_cells) SheafCall(SheafMeshCreate(end_vertex - first_vertex, 3, X, 1, &block, 0, NULL, mesh));
  PetscCall(VecRestoreArrayRead(coordinates, &X));
  PetscCall(PetscFree(corners));
  return 0;
}

PetscErrorCode CreateMesh(DM *plex, SheafMesh *mesh) {
  PetscCall(SetDefault("-dm_plex_dim", "3"));
  PetscCall(SetDefault("-dm_plex_simplex", "0"));
  PetscCall(SetDefault("-dm_plex_box_faces", "4,4,4"));
  PetscCall(DMCreate(PETSC_COMM_WORLD, plex));
  PetscCall(DMSetType(*plex, DMPLEX));
  PetscCall(DMSetFromOptions(*plex));

  PetscInt dim, overlap;
  PetscBool is_simplex, has_boundary;
  PetscCall(DMGetDimension(*plex, &dim));
  PetscCall(DMPlexIsSimplex(*plex, &is_simplex));
  PetscCall(DMPlexGetOverlap(*plex, &overlap));
  PetscCall(DMHasLabel(*plex, "marker", &has_boundary));
  PetscCheck(dim == 3 && !is_simplex && !overlap && has_boundary, PETSC_COMM_WORLD, PETSC_ERR_SUP,
             "The mesh must be of hexahedra, distributed without overlap, with its boundary in the label \"marker\"");
  PetscCall(Distort(*plex));
  PetscCall(CopyCells(*plex, mesh));
  return 0;
}

static PetscErrorCode Identity(PetscInt dim, PetscReal time, const PetscReal x[], PetscInt size, PetscScalar u[],
                               void *data) {
  (void)time, (void)size, (void)data;
  for (PetscInt a = 0; a < dim; a++) u[a] = x[a];
  return 0;
}

static double Slant(const double x[3]) { return x[0] + 0.7548776662 * x[1] + 0.5698402910 * x[2]; }

// Both libraries put their nodes at Lobatto's points. Sorting them along a slanted line brings the pairs together.
static PetscErrorCode MatchNodes(Space *space) {
  const double tolerance = 1e-10;
  const PetscInt count = space->size / 3;
  const PetscScalar *theirs;
  double *ours, *keys;
  PetscInt *order;
  PetscCall(PetscMalloc3(space->size, &ours, count, &keys, count, &order));
  SheafCall(SheafSpaceGetPositions(space->nodes, ours));
  PetscCall(VecGetArrayRead(space->local, &theirs));
  for (PetscInt i = 0; i < count; i++) keys[i] = Slant(&theirs[3 * i]), order[i] = i;
  PetscCall(PetscSortRealWithArrayInt(count, keys, order));
  for (PetscInt i = 0; i < count; i++) {
    const double *x = &ours[3 * i];
    PetscInt k;
    PetscCall(PetscFindReal(Slant(x) - 2 * tolerance, count, keys, 0, &k));
    for (k = k < 0 ? -(k + 1) : k; k < count; k++) {
      const double *y = &theirs[3 * order[k]];
      if (fabs(x[0] - y[0]) + fabs(x[1] - y[1]) + fabs(x[2] - y[2]) < tolerance) break;
    }
    PetscCheck(k < count, PETSC_COMM_SELF, PETSC_ERR_SUP, "PETSc has no node at (%g, %g, %g)", x[0], x[1], x[2]);
    for (int c = 0; c < 3; c++) space->places[3 * i + c] = 3 * order[k] + c;
  }
  PetscCall(VecRestoreArrayRead(space->local, &theirs));
  PetscCall(PetscFree3(ours, keys, order));
  return 0;
}

PetscErrorCode CreateSpace(Ceed ceed, DM plex, SheafMesh mesh, PetscInt degree, Space *space) {
  // PETSc's element only lays out the nodes, so it gets the smallest quadrature.
  const PetscInt marked = 1;
  PetscFE element;
  DMLabel boundary;
  PetscCall(DMClone(plex, &space->dm));
  PetscCall(PetscFECreateLagrange(PETSC_COMM_SELF, 3, 3, PETSC_FALSE, degree, 0, &element));
  PetscCall(DMAddField(space->dm, NULL, (PetscObject)element));
  PetscCall(PetscFEDestroy(&element));
  PetscCall(DMCreateDS(space->dm));
  PetscCall(DMGetLabel(space->dm, "marker", &boundary));
  PetscCall(
      DMAddBoundary(space->dm, DM_BC_ESSENTIAL, "clamped", boundary, 1, &marked, 0, 0, NULL, NULL, NULL, NULL, NULL));
  PetscCall(DMCreateLocalVector(space->dm, &space->local));
  PetscCall(VecGetSize(space->local, &space->size));
  PetscErrorCode (*position)(PetscInt, PetscReal, const PetscReal[], PetscInt, PetscScalar[], void *) = Identity;
  PetscCall(DMProjectFunctionLocal(space->dm, 0, &position, NULL, INSERT_ALL_VALUES, space->local));
  if (!mesh) return 0;

  SheafCall(SheafSpaceCreate(ceed, mesh, degree, 3, &space->nodes));
  CeedVectorCreate(ceed, space->size, &space->input);
  CeedVectorCreate(ceed, space->size, &space->output);
  PetscCall(PetscMalloc1(space->size, &space->places));
  PetscCall(MatchNodes(space));
  return 0;
}

PetscErrorCode DestroySpace(Space *space) {
  SheafSpaceDestroy(&space->nodes);
  CeedVectorDestroy(&space->input);
  CeedVectorDestroy(&space->output);
  PetscCall(PetscFree(space->places));
  PetscCall(VecDestroy(&space->local));
  PetscCall(DMDestroy(&space->dm));
  return 0;
}

PetscErrorCode Scatter(const Space *space, Vec x) {
  const PetscScalar *local;
  CeedScalar *input;
  PetscCall(VecZeroEntries(space->local));  // for the boundary
  PetscCall(DMGlobalToLocal(space->dm, x, INSERT_VALUES, space->local));
  if (!space->nodes) return 0;
  PetscCall(VecGetArrayRead(space->local, &local));
  CeedVectorGetArrayWrite(space->input, CEED_MEM_HOST, &input);
  for (PetscInt i = 0; i < space->size; i++) input[i] = local[space->places[i]];
  CeedVectorRestoreArray(space->input, &input);
  PetscCall(VecRestoreArrayRead(space->local, &local));
  return 0;
}

PetscErrorCode Collect(const Space *space, Vec y) {
  if (space->nodes) {
    PetscScalar *local;
    const CeedScalar *output;
    PetscCall(VecGetArrayWrite(space->local, &local));
    CeedVectorGetArrayRead(space->output, CEED_MEM_HOST, &output);
    for (PetscInt i = 0; i < space->size; i++) local[space->places[i]] = output[i];
    CeedVectorRestoreArrayRead(space->output, &output);
    PetscCall(VecRestoreArrayWrite(space->local, &local));
  }
  PetscCall(VecZeroEntries(y));
  PetscCall(DMLocalToGlobal(space->dm, space->local, ADD_VALUES, y));
  return 0;
}
