// The projection of a material-point method: finds the velocity on a grid that best fits that of scattered particles,
// weighted by their masses. The particles' velocity here is quadratic, as the elements are, so the fit is exact.
// usage: material_points [RESOURCE]
#include <ceed.h>
#include <math.h>
#include <stdio.h>

// The unit square has N x N cells of P x P nodes.
enum { N = 4, CELLS = N * N, P = 3, SIDE = N * (P - 1) + 1, NODES = SIDE * SIDE, PARTICLES = 500 };

static double Velocity(double x, double y) { return 1 + x * y - 2 * y * y; }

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

static Particles CreateParticles(Ceed ceed) {
  CeedScalar places[PARTICLES][2], masses[PARTICLES], momenta[PARTICLES];
  int cells[PARTICLES];
  for (int p = 0; p < PARTICLES; p++) {
    const double x = fmod(p * sqrt(2), 1), y = fmod(p * sqrt(3), 1);
    cells[p] = (int)(N * y) * N + (int)(N * x);
    places[p][0] = 2 * fmod(N * x, 1) - 1;
    places[p][1] = 2 * fmod(N * y, 1) - 1;
    masses[p] = (1 + x) / PARTICLES;
    momenta[p] = masses[p] * Velocity(x, y);
  }

  // One array says where each cell's list starts, then holds the lists. The particles themselves need no sorting.
  CeedInt offsets[CELLS + 1 + PARTICLES], end = CELLS + 1;
  for (int cell = 0; cell < CELLS; cell++) {
    offsets[cell] = end;
    for (int p = 0; p < PARTICLES; p++) {
      if (cells[p] == cell) offsets[end++] = p;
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
static void CreateOperators(Ceed ceed, const Particles *particles, CeedOperator *deposit, CeedOperator *mass) {
  CeedInt offsets[CELLS][P * P];
  for (int cell = 0; cell < CELLS; cell++) {
    for (int i = 0; i < P * P; i++) offsets[cell][i] = (cell / N * SIDE + cell % N) * (P - 1) + i / P * SIDE + i % P;
  }
  CeedElemRestriction grid;
  CeedElemRestrictionCreate(ceed, CELLS, P * P, 1, 1, NODES, CEED_MEM_HOST, CEED_COPY_VALUES, *offsets, &grid);
  CeedBasis basis;
  CeedBasisCreateTensorH1Lagrange(ceed, 2, 1, P, P, CEED_GAUSS, &basis);

  CeedQFunction copy, multiply;
  CeedQFunctionCreateIdentity(ceed, 1, CEED_EVAL_NONE, CEED_EVAL_INTERP, &copy);
  CeedOperatorCreateAtPoints(ceed, copy, NULL, NULL, deposit);
  CeedOperatorAtPointsSetPoints(*deposit, particles->pairs, particles->places);
  CeedOperatorSetField(*deposit, "input", particles->scalars, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE);
  CeedOperatorSetField(*deposit, "output", grid, basis, CEED_VECTOR_ACTIVE);

  CeedQFunctionCreateInteriorByName(ceed, "MassApply", &multiply);
  CeedOperatorCreateAtPoints(ceed, multiply, NULL, NULL, mass);
  CeedOperatorAtPointsSetPoints(*mass, particles->pairs, particles->places);
  CeedOperatorSetField(*mass, "u", grid, basis, CEED_VECTOR_ACTIVE);
  CeedOperatorSetField(*mass, "qdata", particles->scalars, CEED_BASIS_NONE, particles->masses);
  CeedOperatorSetField(*mass, "v", grid, basis, CEED_VECTOR_ACTIVE);

  CeedQFunctionDestroy(&copy);
  CeedQFunctionDestroy(&multiply);
  CeedBasisDestroy(&basis);
  CeedElemRestrictionDestroy(&grid);
}

static double Dot(CeedVector x, CeedVector y) {
  const CeedScalar *a, *b;
  double sum = 0;
  CeedVectorGetArrayRead(x, CEED_MEM_HOST, &a);
  CeedVectorGetArrayRead(y, CEED_MEM_HOST, &b);
  for (int i = 0; i < NODES; i++) sum += a[i] * b[i];
  CeedVectorRestoreArrayRead(x, &a);
  CeedVectorRestoreArrayRead(y, &b);
  return sum;
}

// Conjugate gradients from x = 0. The right-hand side becomes the residual.
static void Solve(Ceed ceed, CeedOperator op, CeedVector residual, CeedVector x) {
  CeedVector direction = CreateVector(ceed, NODES, NULL), image = CreateVector(ceed, NODES, NULL);
  double squared = Dot(residual, residual), previous = squared;
  const double goal = squared * CEED_EPSILON * CEED_EPSILON;
  for (int i = 0; i < 2 * NODES && squared > goal; i++) {
    CeedVectorAXPBY(direction, 1, squared / previous, residual);
    CeedOperatorApply(op, direction, image, CEED_REQUEST_IMMEDIATE);
    const double step = squared / Dot(direction, image);
    CeedVectorAXPY(x, step, direction);
    CeedVectorAXPY(residual, -step, image);
    previous = squared;
    squared = Dot(residual, residual);
  }
  CeedVectorDestroy(&direction);
  CeedVectorDestroy(&image);
}

// The root mean square, over the nodes.
static double MeasureError(CeedVector velocity) {
  const CeedScalar *values;
  double sum = 0;
  CeedVectorGetArrayRead(velocity, CEED_MEM_HOST, &values);
  for (int j = 0; j < SIDE; j++) {
    for (int i = 0; i < SIDE; i++) sum += pow(values[j * SIDE + i] - Velocity(i / (SIDE - 1.0), j / (SIDE - 1.0)), 2);
  }
  CeedVectorRestoreArrayRead(velocity, &values);
  return sqrt(sum / NODES);
}

int main(int argc, char **argv) {
  Ceed ceed;
  CeedInit(argc > 1 ? argv[1] : "/cpu/self", &ceed);
  Particles particles = CreateParticles(ceed);
  CeedOperator deposit, mass;
  CreateOperators(ceed, &particles, &deposit, &mass);

  CeedVector momentum = CreateVector(ceed, NODES, NULL), velocity = CreateVector(ceed, NODES, NULL);
  CeedOperatorApply(deposit, particles.momenta, momentum, CEED_REQUEST_IMMEDIATE);
  Solve(ceed, mass, momentum, velocity);
  const double error = MeasureError(velocity);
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
  CeedDestroy(&ceed);
  return error < 1000 * CEED_EPSILON ? 0 : 1;
}
