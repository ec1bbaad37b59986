// The projection of a material-point method: finds the velocity on a grid that best fits that of scattered particles,
// weighted by their masses. The particles' velocity here is quadratic, as the elements are, so the fit is exact.
// usage: material_points [RESOURCE]
#include <math.h>
#include <sheaf/fem.h>
#include <stdio.h>
#include <stdlib.h>

// The unit square is refined twice, into 4 x 4 cells.
enum { REFINEMENTS = 2, CELLS = 16, DEGREE = 2, NODES = 81, PARTICLES = 500 };

static double Velocity(const double x[2]) { return 1 + x[0] * x[1] - 2 * x[1] * x[1]; }

static void Check(int status) {
  if (!status) return;
  fprintf(stderr, "%s\n", SheafFemGetErrorMessage());
  exit(1);
}

static SheafMesh CreateGrid(void) {
  const double corners[] = {0, 0, 1, 0, 1, 1, 0, 1};
  const SheafElementBlock cell = {SHEAF_QUADRILATERAL, 1, 4, (CeedInt[]){0, 1, 2, 3}};
  SheafMesh square, grid;
  Check(SheafMeshCreate(4, 2, corners, 1, &cell, 0, NULL, &square));
  Check(SheafMeshRefine(square, REFINEMENTS, &grid));
  SheafMeshDestroy(&square);
  return grid;
}

static CeedVector CreateVector(Ceed ceed, CeedSize length, CeedScalar *values) {
  CeedVector vector;
  CeedVectorCreate(ceed, length, &vector);
  if (values)
    CeedVectorSetArray(vector, CEED_MEM_HOST, CEED_COPY_VALUES, values);
  else
    CeedVectorSetValue(vector, 0);
  return vector;
}

typedef struct {
  CeedElemRestriction scalars, pairs;  // the particles of each cell, with one number each and with two
  CeedVector places;                   // within the cell, in [-1, 1]^2
  CeedVector masses, momenta;
} Particles;

static Particles CreateParticles(Ceed ceed, SheafMesh grid) {
  CeedScalar places[PARTICLES][2], masses[PARTICLES], momenta[PARTICLES];
  double positions[PARTICLES][2];
  SheafLocation locations[PARTICLES];
  for (int p = 0; p < PARTICLES; p++) {
    for (int a = 0; a < 2; a++) positions[p][a] = fmod(p * sqrt(2 + a), 1);
    masses[p] = (1 + positions[p][0]) / PARTICLES;
    momenta[p] = masses[p] * Velocity(positions[p]);
  }
  Check(SheafMeshLocate(grid, PARTICLES, *positions, locations));
  for (int p = 0; p < PARTICLES; p++) {
    for (int a = 0; a < 2; a++) places[p][a] = 2 * locations[p].reference[a] - 1;
  }

  // One array says where each cell's list starts, then holds the lists. The particles themselves need no sorting.
  CeedInt offsets[CELLS + 1 + PARTICLES], end = CELLS + 1;
  for (int cell = 0; cell < CELLS; cell++) {
    offsets[cell] = end;
    for (int p = 0; p < PARTICLES; p++) {
      if (locations[p].cell == cell) offsets[end++] = p;
    }
  }
  offsets[CELLS] = end;

  Particles particles = {.places = CreateVector(ceed, 2 * PARTICLES, *places),
                         .masses = CreateVector(ceed, PARTICLES, masses),
                         .momenta = CreateVector(ceed, PARTICLES, momenta)};
  CeedElemRestrictionCreateAtPoints(ceed, CELLS, PARTICLES, 1, PARTICLES, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                                    &particles.scalars);
  CeedElemRestrictionCreateAtPoints(ceed, CELLS, PARTICLES, 2, 2 * PARTICLES, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                                    &particles.pairs);
  return particles;
}

// `deposit` spreads a number from each particle over the nodes. `mass` takes the grid's velocity to the particles,
// multiplies by their masses, and deposits that. Both QFunctions come with the library.
static void CreateOperators(Ceed ceed, SheafSpace space, const Particles *particles, CeedOperator *deposit,
                            CeedOperator *mass) {
  SheafCells cells;
  Check(SheafSpaceGetCells(space, SHEAF_QUADRILATERAL, 2 * DEGREE, &cells));

  CeedQFunction copy, multiply;
  CeedQFunctionCreateIdentity(ceed, 1, CEED_EVAL_NONE, CEED_EVAL_INTERP, &copy);
  CeedOperatorCreateAtPoints(ceed, copy, NULL, NULL, deposit);
  CeedOperatorAtPointsSetPoints(*deposit, particles->pairs, particles->places);
  CeedOperatorSetField(*deposit, "input", particles->scalars, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE);
  CeedOperatorSetField(*deposit, "output", cells.restriction, cells.basis, CEED_VECTOR_ACTIVE);

  CeedQFunctionCreateInteriorByName(ceed, "MassApply", &multiply);
  CeedOperatorCreateAtPoints(ceed, multiply, NULL, NULL, mass);
  CeedOperatorAtPointsSetPoints(*mass, particles->pairs, particles->places);
  CeedOperatorSetField(*mass, "u", cells.restriction, cells.basis, CEED_VECTOR_ACTIVE);
  CeedOperatorSetField(*mass, "qdata", particles->scalars, CEED_BASIS_NONE, particles->masses);
  CeedOperatorSetField(*mass, "v", cells.restriction, cells.basis, CEED_VECTOR_ACTIVE);

  CeedQFunctionDestroy(&copy);
  CeedQFunctionDestroy(&multiply);
  CeedElemRestrictionDestroy(&cells.restriction);
  CeedElemRestrictionDestroy(&cells.coordinate_restriction);
  CeedBasisDestroy(&cells.basis);
  CeedBasisDestroy(&cells.coordinate_basis);
  CeedVectorDestroy(&cells.coordinates);
}

// The root mean square, over the nodes.
static double MeasureError(SheafSpace space, CeedVector velocity) {
  const CeedScalar *values;
  double positions[NODES][2], sum = 0;
  Check(SheafSpaceGetPositions(space, *positions));
  CeedVectorGetArrayRead(velocity, CEED_MEM_HOST, &values);
  for (int i = 0; i < NODES; i++) sum += pow(values[i] - Velocity(positions[i]), 2);
  CeedVectorRestoreArrayRead(velocity, &values);
  return sqrt(sum / NODES);
}

int main(int argc, char **argv) {
  Ceed ceed;
  CeedInit(argc > 1 ? argv[1] : "/cpu/self", &ceed);
  SheafMesh grid = CreateGrid();
  SheafSpace space;
  Check(SheafSpaceCreate(ceed, grid, DEGREE, 1, &space));
  Particles particles = CreateParticles(ceed, grid);
  CeedOperator deposit, mass;
  CreateOperators(ceed, space, &particles, &deposit, &mass);

  CeedVector momentum = CreateVector(ceed, NODES, NULL), velocity = CreateVector(ceed, NODES, NULL);
  CeedOperatorApply(deposit, particles.momenta, momentum, CEED_REQUEST_IMMEDIATE);
  Check(SheafOperatorSolve(mass, momentum, velocity, 10 * CEED_EPSILON));
  const double error = MeasureError(space, velocity);
  printf("%d particles give the velocity at %d nodes with an error of %.0e\n", PARTICLES, NODES, error);

  CeedVectorDestroy(&momentum);
  CeedVectorDestroy(&velocity);
  CeedOperatorDestroy(&deposit);
  CeedOperatorDestroy(&mass);
  CeedVectorDestroy(&particles.places);
  CeedVectorDestroy(&particles.masses);
  CeedVectorDestroy(&particles.momenta);
  CeedElemRestrictionDestroy(&particles.scalars);
  CeedElemRestrictionDestroy(&particles.pairs);
  SheafSpaceDestroy(&space);
  SheafMeshDestroy(&grid);
  CeedDestroy(&ceed);
  return error < 1000 * CEED_EPSILON ? 0 : 1;
}
