// Quadrature and Lagrange functions on the reference elements.
#include <math.h>

#include "mesh/quadrature.h"
#include "support.h"

// x^i y^j z^k, and on a pyramid over (1 - z)^min(i, j): those whose indices are in the lattice span an element's space.
static double Monomial(int s, const int index[3], const double point[3]) {
  const double value = pow(point[0], index[0]) * pow(point[1], index[1]) * pow(point[2], index[2]);
  return s == PYRAMID && value != 0 ? value / pow(1 - point[2], fmin(index[0], index[1])) : value;
}

static double Integral(int s, const int index[3]) {
  const Shape *shape = &shapes[s];
  if (s == PYRAMID) {
    const double power = fmax(index[0], index[1]) + 2;
    return tgamma(power + 1) * tgamma(index[2] + 1) / tgamma(power + index[2] + 2) / (index[0] + 1) / (index[1] + 1);
  }
  double integral = 1;
  int sum = shape->simplex_dim;
  for (int a = 0; a < shape->simplex_dim; a++) integral *= tgamma(index[a] + 1), sum += index[a];
  for (int a = shape->simplex_dim; a < shape->dim; a++) integral /= index[a] + 1;
  return integral / tgamma(sum + 1);
}

INNER_TEST(RulesAreExactAndPositive) {
  for (int s = 0; s < NUM_SHAPES; s++) {
    for (int degree = 0; degree <= (shapes[s].dim < 3 ? 24 : s == TETRAHEDRON ? 16 : 9); degree++) {
      NoteOnFailure("%s, degree %d", shapes[s].plural, degree);
      Quadrature rule = QuadratureCreate(&shapes[s], degree);
      for (int q = 0; q < rule.count; q++)
        CHECK(rule.weights[q] > 0 && DistanceOutside(&shapes[s], &rule.points[3 * q]) < 0);
      Lattice lattice = LatticeCreate(&shapes[s], degree ? degree : 1);
      for (int n = 0; n < (degree ? lattice.count : 1); n++) {
        double sum = 0;
        for (int q = 0; q < rule.count; q++)
          sum += rule.weights[q] * Monomial(s, lattice.indices[n], &rule.points[3 * q]);
        CHECK_NEAR(sum / Integral(s, lattice.indices[n]), 1, 1e-12);
      }
      LatticeClear(&lattice);
      QuadratureClear(&rule);
    }
  }
}

INNER_TEST(SimplexRulesAreEconomical) {
  const int counts[][2] = {{1, 1}, {3, 4}, {6, 14}, {12, 24}, {16, 46}, {25, 81}};
  for (int i = 0; i < 12; i++) {
    const Shape *shape = &shapes[i % 2 ? TETRAHEDRON : TRIANGLE];
    Quadrature rule = QuadratureCreate(shape, StiffnessDegree(shape, i / 2 + 1));
    CHECK(rule.count == counts[i / 2][i % 2]);
    QuadratureClear(&rule);
  }
}

INNER_TEST(StiffnessRulesAreExact) {
  for (int s = SEGMENT; s < NUM_SHAPES; s++) {
    for (int degree = 1; degree <= 4; degree++) {
      double energies[2] = {0};
      for (int extra = 0; extra < 2; extra++) {
        Quadrature rule = QuadratureCreate(&shapes[s], StiffnessDegree(&shapes[s], degree) + 2 * extra);
        Tabulation table = Tabulate(&shapes[s], degree, rule.count, rule.points);
        for (int i = 0; i < shapes[s].dim * rule.count * table.num_nodes; i++)
          energies[extra] += rule.weights[i / table.num_nodes % rule.count] * pow(table.gradients[i], 2);
        TabulationClear(&table);
        QuadratureClear(&rule);
      }
      CHECK_NEAR(energies[0] / energies[1], 1, 1e-12);
    }
  }
}

static void CheckInterpolation(int s, const Lagrange *lagrange, const double *nodes, const int index[3]) {
  const int n = lagrange->lattice.count;
  double point[3], *values = SCRATCH(double, 4 * n), sums[4] = {0};
  RandomReference(&shapes[s], false, point);
  LagrangeEvaluate(lagrange, point, values, values + n, n);
  for (int i = 0; i < 4 * n; i++) sums[i / n] += values[i] * Monomial(s, index, &nodes[3 * (i % n)]);
  CHECK_NEAR(sums[0], Monomial(s, index, point), 1e-12);
  for (int a = 0; a < shapes[s].dim; a++) {
    const double step = 1e-7;
    double ahead[3], behind[3];
    for (int b = 0; b < 3; b++) ahead[b] = point[b] + (a == b) * step, behind[b] = point[b] - (a == b) * step;
    CHECK_NEAR(sums[a + 1], (Monomial(s, index, ahead) - Monomial(s, index, behind)) / (2 * step), 1e-7);
  }
}

// An element's functions must vanish on a facet or be the facet's own, for neighbours of any shape to agree there.
static void CheckTrace(const Lagrange *lagrange, int facet) {
  const Shape *shape = lagrange->lattice.shape, *part = &shapes[EntityShape(shape, facet)];
  const int n = lagrange->lattice.count, degree = lagrange->lattice.degree;
  double on_facet[3], point[3], *values = SCRATCH(double, 4 * n);
  RandomReference(part, true, on_facet);
  const char *digits = shape->entities[facet];
  for (int a = 0; a < 3; a++) {
    const int origin = shape->vertices[digits[0] - '0'][a];
    point[a] = origin;
    for (int b = 0; b < part->dim; b++)
      point[a] += on_facet[b] * (shape->vertices[digits[part->axis_ends[b]] - '0'][a] - origin);
  }
  LagrangeEvaluate(lagrange, point, values, values + n, n);
  Tabulation table = Tabulate(part, degree, 1, on_facet);
  int *nodes = EntityNodes(shape, degree, facet);
  for (int i = 0; i < table.num_nodes; i++) values[nodes[i]] -= table.values[i];
  for (int i = 0; i < n; i++) CHECK_NEAR(values[i], 0, 1e-11);
  Release(nodes);
  TabulationClear(&table);
}

INNER_TEST(FunctionsInterpolateAndConform) {
  const int degrees[] = {1, 2, 3, 4, 5, 7, 10, 16};
  for (int s = SEGMENT; s < NUM_SHAPES; s++) {
    for (int i = 0; i < (shapes[s].simplex_dim == 3 ? 7 : 8); i++) {
      NoteOnFailure("%s, degree %d", shapes[s].plural, degrees[i]);
      Lagrange lagrange = LagrangeCreate(&shapes[s], degrees[i], LagrangeNodes);
      double *nodes = LagrangeNodes(&lagrange.lattice);
      CHECK_EQUAL(lagrange.lattice.count, LatticeCount(&shapes[s], degrees[i]));
      for (int trial = 0; trial < 8; trial++)
        CheckInterpolation(s, &lagrange, nodes, lagrange.lattice.indices[RandomInt(0, lagrange.lattice.count - 1)]);
      for (int k = FirstFacet(&shapes[s]); k < CellEntity(&shapes[s]); k++) CheckTrace(&lagrange, k);
      Release(nodes);
      LagrangeClear(&lagrange);
    }
  }
}

// The locator's boxes rest on this.
INNER_TEST(LebesgueConstantsAreUnderTwiceTheOrder) {
  for (int s = TRIANGLE; s < NUM_SHAPES; s++) {
    for (int order = 1; order <= MAX_ORDER; order++) {
      Tabulation table = TabulateAtNodes(&shapes[s], order, LagrangeNodes, 13, LatticeEvenPoints);
      for (int q = 0; q < table.num_points; q++) {
        double sum = 0;
        for (int n = 0; n < table.num_nodes; n++) sum += fabs(table.values[q * table.num_nodes + n]);
        CHECK(sum < 1.9 * order);
      }
      TabulationClear(&table);
    }
  }
}
