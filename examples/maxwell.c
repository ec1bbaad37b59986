// The resonances of a square cavity with conducting walls: curl curl E = lambda E on [0, pi]^2, with no tangential E
// on the boundary. The exact eigenvalues are m^2 + n^2. Nedelec elements find them with no spurious ones between.
// usage: maxwell [RESOURCE]
#include "maxwell.h"

#include <ceed.h>
#include <ceed/backend.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Each component of E has P nodes along its direction, where it may jump, and P + 1 across, where it is continuous.
enum {
  N = 2,  // elements along a side
  P = 4,
  Q = P + 2,
  HALF = P * (P + 1),  // an element's nodes for one component
  UNKNOWNS = 2 * N * P * (N * P - 1),
  GRADIENTS = (N * P - 1) * (N * P - 1)  // the fields with no curl: one for each inner node of a potential
};

typedef struct {
  CeedElemRestriction restriction;
  CeedBasis basis;
} Space;

// A basis in H(curl) is given by tables of its functions and their curls, here products of Lagrange polynomials.
static CeedBasis CreateNedelecBasis(Ceed ceed) {
  CeedBasis basis, along, across;
  const CeedScalar *f, *g, *dg, *weights_1d;
  CeedBasisCreateTensorH1Lagrange(ceed, 1, 1, P, Q, CEED_GAUSS, &along);
  CeedBasisCreateTensorH1Lagrange(ceed, 1, 1, P + 1, Q, CEED_GAUSS, &across);
  CeedBasisGetInterp1D(along, &f);
  CeedBasisGetInterp1D(across, &g);
  CeedBasisGetGrad1D(across, &dg);
  CeedBasisGetQWeights(along, &weights_1d);

  static CeedScalar values[2][Q * Q][2 * HALF], curls[Q * Q][2 * HALF], weights[Q * Q];
  for (int q = 0; q < Q * Q; q++) {
    const int point[2] = {q % Q, q / Q};
    weights[q] = weights_1d[point[0]] * weights_1d[point[1]];
    for (int node = 0; node < 2 * HALF; node++) {
      const int c = node / HALF, i = point[c] * P + node % P, j = point[1 - c] * (P + 1) + node % HALF / P;
      values[c][q][node] = f[i] * g[j];
      curls[q][node] = (c ? 1 : -1) * f[i] * dg[j];
    }
  }
  CeedBasisCreateHcurl(ceed, CEED_TOPOLOGY_QUAD, 1, 2 * HALF, Q * Q, **values, *curls, NULL, weights, &basis);
  CeedBasisDestroy(&along);
  CeedBasisDestroy(&across);
  return basis;
}

// Nodes on the walls all share one spare entry, after the unknowns. Neighbours on this mesh agree on the direction of
// their edge; where they do not, CeedElemRestrictionCreateOriented flips the signs.
static Space CreateFieldSpace(Ceed ceed) {
  CeedInt offsets[N * N][2 * HALF];
  for (int e = 0; e < N * N; e++) {
    const int element[2] = {e % N, e / N};
    for (int node = 0; node < 2 * HALF; node++) {
      const int c = node / HALF, along = element[c] * P + node % P, across = element[1 - c] * P + node % HALF / P;
      offsets[e][node] = across == 0 || across == N * P ? UNKNOWNS : c * UNKNOWNS / 2 + (across - 1) * N * P + along;
    }
  }
  Space space = {.basis = CreateNedelecBasis(ceed)};
  CeedElemRestrictionCreate(ceed, N * N, 2 * HALF, 1, 1, UNKNOWNS + 1, CEED_MEM_HOST, CEED_COPY_VALUES, *offsets,
                            &space.restriction);
  return space;
}

// Bilinear quadrilaterals, with the inner vertices pushed off the grid.
static Space CreateMesh(Ceed ceed, CeedVector *coordinates) {
  const double h = acos(-1) / N;
  CeedScalar vertices[N + 1][N + 1][2];
  for (int j = 0; j <= N; j++) {
    for (int i = 0; i <= N; i++) {
      const double push = i % N && j % N ? 0.1 : 0;
      vertices[j][i][0] = h * (i + push);
      vertices[j][i][1] = h * (j - push / 2);
    }
  }
  CeedInt offsets[N * N][4];
  for (int e = 0; e < N * N; e++) {
    for (int corner = 0; corner < 4; corner++)
      offsets[e][corner] = 2 * ((e / N + corner / 2) * (N + 1) + e % N + corner % 2);
  }
  Space mesh;
  CeedElemRestrictionCreate(ceed, N * N, 4, 2, 1, 2 * (N + 1) * (N + 1), CEED_MEM_HOST, CEED_COPY_VALUES, *offsets,
                            &mesh.restriction);
  CeedBasisCreateTensorH1Lagrange(ceed, 2, 2, 2, Q, CEED_GAUSS, &mesh.basis);
  CeedElemRestrictionCreateVector(mesh.restriction, coordinates, NULL);
  CeedVectorSetArray(*coordinates, CEED_MEM_HOST, CEED_COPY_VALUES, **vertices);
  return mesh;
}

// The operator that tests the field, or its curl, against the same of each basis function.
static CeedOperator CreateOperator(Ceed ceed, CeedEvalMode mode, Space field, Space mesh, CeedVector coordinates) {
  const bool is_curl = mode == CEED_EVAL_CURL;
  CeedQFunction qfunction;
  CeedQFunctionCreateInterior(ceed, 1, is_curl ? CurlCurl : VectorMass, is_curl ? CurlCurl_loc : VectorMass_loc,
                              &qfunction);
  CeedQFunctionAddInput(qfunction, "weight", 1, CEED_EVAL_WEIGHT);
  CeedQFunctionAddInput(qfunction, "J", 4, CEED_EVAL_GRAD);
  CeedQFunctionAddInput(qfunction, "E", is_curl ? 1 : 2, mode);
  CeedQFunctionAddOutput(qfunction, "v", is_curl ? 1 : 2, mode);

  CeedOperator op;
  CeedOperatorCreate(ceed, qfunction, NULL, NULL, &op);
  CeedOperatorSetField(op, "weight", CEED_ELEMRESTRICTION_NONE, field.basis, CEED_VECTOR_NONE);
  CeedOperatorSetField(op, "J", mesh.restriction, mesh.basis, coordinates);
  CeedOperatorSetField(op, "E", field.restriction, field.basis, CEED_VECTOR_ACTIVE);
  CeedOperatorSetField(op, "v", field.restriction, field.basis, CEED_VECTOR_ACTIVE);
  CeedQFunctionDestroy(&qfunction);
  return op;
}

// Adds up the element matrices, less the spare entry. A large problem would apply the operator and store nothing.
static void Assemble(Ceed ceed, CeedOperator op, CeedScalar matrix[UNKNOWNS][UNKNOWNS]) {
  CeedSize count;
  CeedInt *rows, *columns;
  CeedVector entries;
  const CeedScalar *values;
  CeedOperatorLinearAssembleSymbolic(op, &count, &rows, &columns);
  CeedVectorCreate(ceed, count, &entries);
  CeedOperatorLinearAssemble(op, entries);
  CeedVectorGetArrayRead(entries, CEED_MEM_HOST, &values);
  for (CeedSize i = 0; i < count; i++) {
    if (rows[i] < UNKNOWNS && columns[i] < UNKNOWNS) matrix[rows[i]][columns[i]] += values[i];
  }
  CeedVectorRestoreArrayRead(entries, &values);
  CeedVectorDestroy(&entries);
  free(rows);
  free(columns);
}

static bool MatchesExact(const CeedScalar lambda[UNKNOWNS]) {
  const int exact[] = {1, 1, 2, 4, 4, 5, 5, 8};
  printf("The first %d eigenvalues belong to gradients, and are at most %.0e.\n", GRADIENTS,
         fabs(lambda[GRADIENTS - 1]));
  printf("%10s %6s %15s\n", "computed", "exact", "relative error");
  bool matches = fabs(lambda[GRADIENTS - 1]) < 1e5 * CEED_EPSILON;
  for (size_t i = 0; i < sizeof exact / sizeof *exact; i++) {
    const double error = fabs(lambda[GRADIENTS + i] / exact[i] - 1);
    printf("%10.6f %6d %15.0e\n", lambda[GRADIENTS + i], exact[i], error);
    matches = matches && error < 1e-3;
  }
  return matches;
}

int main(int argc, char **argv) {
  Ceed ceed;
  CeedInit(argc > 1 ? argv[1] : "/cpu/self", &ceed);
  CeedVector coordinates;
  Space field = CreateFieldSpace(ceed), mesh = CreateMesh(ceed, &coordinates);
  CeedOperator stiffness = CreateOperator(ceed, CEED_EVAL_CURL, field, mesh, coordinates);
  CeedOperator mass = CreateOperator(ceed, CEED_EVAL_INTERP, field, mesh, coordinates);

  static CeedScalar K[UNKNOWNS][UNKNOWNS], M[UNKNOWNS][UNKNOWNS], modes[UNKNOWNS][UNKNOWNS], lambda[UNKNOWNS];
  Assemble(ceed, stiffness, K);
  Assemble(ceed, mass, M);
  CeedSimultaneousDiagonalization(ceed, *K, *M, *modes, lambda, UNKNOWNS);

  CeedOperatorDestroy(&stiffness);
  CeedOperatorDestroy(&mass);
  CeedVectorDestroy(&coordinates);
  CeedElemRestrictionDestroy(&field.restriction);
  CeedElemRestrictionDestroy(&mesh.restriction);
  CeedBasisDestroy(&field.basis);
  CeedBasisDestroy(&mesh.basis);
  CeedDestroy(&ceed);
  return MatchesExact(lambda) ? 0 : 1;
}
