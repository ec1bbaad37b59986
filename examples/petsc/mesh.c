// The distributed mesh, and spaces on it: DMPlex numbers the nodes, and a restriction lists those of each cell.
#include "elasticity.h"

static PetscErrorCode SetDefault(const char *option, const char *value) {
  PetscBool is_set;
  PetscCall(PetscOptionsHasName(NULL, NULL, option, &is_set));
  if (!is_set) PetscCall(PetscOptionsSetValue(NULL, option, value));
  return 0;
}

// Moves the vertices within the unit cube, so that the cells are not parallelepipeds.
static PetscErrorCode Distort(DM mesh) {
  Vec coordinates;
  PetscInt size;
  PetscScalar *X;
  PetscCall(DMGetCoordinates(mesh, &coordinates));
  PetscCall(VecGetLocalSize(coordinates, &size));
  PetscCall(VecGetArray(coordinates, &X));
  for (PetscInt i = 0; i < size; i += 3) {
    for (int d = 0; d < 3; d++) X[i + d] += 0.15 * PetscSinReal(PETSC_PI * X[i + d]) * (X[i + (d + 1) % 3] - 0.4);
  }
  PetscCall(VecRestoreArray(coordinates, &X));
  PetscCall(DMSetCoordinates(mesh, coordinates));
  return 0;
}

PetscErrorCode CreateMesh(DM *mesh) {
  PetscCall(SetDefault("-dm_plex_dim", "3"));
  PetscCall(SetDefault("-dm_plex_simplex", "0"));
  PetscCall(SetDefault("-dm_plex_box_faces", "4,4,4"));
  PetscCall(DMCreate(PETSC_COMM_WORLD, mesh));
  PetscCall(DMSetType(*mesh, DMPLEX));
  PetscCall(DMSetFromOptions(*mesh));

  PetscInt dim, overlap;
  PetscBool is_simplex, has_boundary;
  PetscCall(DMGetDimension(*mesh, &dim));
  PetscCall(DMPlexIsSimplex(*mesh, &is_simplex));
  PetscCall(DMPlexGetOverlap(*mesh, &overlap));
  PetscCall(DMHasLabel(*mesh, "marker", &has_boundary));
  PetscCheck(dim == 3 && !is_simplex && !overlap && has_boundary, PETSC_COMM_WORLD, PETSC_ERR_SUP,
             "The mesh must be of hexahedra, distributed without overlap, with its boundary in the label \"marker\"");
  PetscCall(Distort(*mesh));
  return 0;
}

PetscErrorCode CreateRestriction(Ceed ceed, DM dm, PetscInt degree, CeedElemRestriction *restriction) {
  const PetscInt cell_size = (degree + 1) * (degree + 1) * (degree + 1);
  PetscInt first, end, size;
  PetscSection section;
  CeedInt *offsets;
  PetscCall(DMPlexSetClosurePermutationTensor(dm, PETSC_DETERMINE, NULL));  // the order of a tensor basis
  PetscCall(DMPlexGetHeightStratum(dm, 0, &first, &end));
  PetscCall(DMGetLocalSection(dm, &section));
  PetscCall(PetscSectionGetStorageSize(section, &size));
  PetscCall(PetscMalloc1((end - first) * cell_size, &offsets));
  for (PetscInt cell = first; cell < end; cell++) {
    PetscInt count, *indices;
    PetscCall(DMPlexGetClosureIndices(dm, section, section, cell, PETSC_TRUE, &count, &indices, NULL, NULL));
    PetscCheck(count == 3 * cell_size, PETSC_COMM_SELF, PETSC_ERR_SUP, "Cell %" PetscInt_FMT " is no hexahedron", cell);
    for (PetscInt node = 0; node < cell_size; node++) {
      const PetscInt index = indices[3 * node];  // a constrained index i is given as -(i + 1)
      offsets[(cell - first) * cell_size + node] = index < 0 ? -(index + 1) : index;
    }
    PetscCall(DMPlexRestoreClosureIndices(dm, section, section, cell, PETSC_TRUE, &count, &indices, NULL, NULL));
  }
  CeedElemRestrictionCreate(ceed, end - first, cell_size, 3, 1, size, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                            restriction);
  PetscCall(PetscFree(offsets));
  return 0;
}

PetscErrorCode CreateSpace(Ceed ceed, DM mesh, PetscInt degree, PetscInt points_1d, Space *space) {
  // PETSc's element only lays out the nodes, so it gets the smallest quadrature.
  const PetscInt marked = 1;
  PetscFE element;
  DMLabel boundary;
  PetscCall(DMClone(mesh, &space->dm));
  PetscCall(PetscFECreateLagrange(PETSC_COMM_SELF, 3, 3, PETSC_FALSE, degree, 0, &element));
  PetscCall(DMAddField(space->dm, NULL, (PetscObject)element));
  PetscCall(PetscFEDestroy(&element));
  PetscCall(DMCreateDS(space->dm));
  PetscCall(DMGetLabel(space->dm, "marker", &boundary));
  PetscCall(
      DMAddBoundary(space->dm, DM_BC_ESSENTIAL, "clamped", boundary, 1, &marked, 0, 0, NULL, NULL, NULL, NULL, NULL));
  PetscCall(DMCreateLocalVector(space->dm, &space->input));
  PetscCall(DMCreateLocalVector(space->dm, &space->output));

  PetscCall(CreateRestriction(ceed, space->dm, degree, &space->restriction));
  CeedBasisCreateTensorH1Lagrange(ceed, 3, 3, degree + 1, points_1d, CEED_GAUSS, &space->basis);
  CeedElemRestrictionCreateVector(space->restriction, &space->ceed_input, NULL);
  CeedElemRestrictionCreateVector(space->restriction, &space->ceed_output, NULL);
  return 0;
}

PetscErrorCode DestroySpace(Space *space) {
  CeedElemRestrictionDestroy(&space->restriction);
  CeedBasisDestroy(&space->basis);
  CeedVectorDestroy(&space->ceed_input);
  CeedVectorDestroy(&space->ceed_output);
  PetscCall(VecDestroy(&space->input));
  PetscCall(VecDestroy(&space->output));
  PetscCall(DMDestroy(&space->dm));
  return 0;
}
