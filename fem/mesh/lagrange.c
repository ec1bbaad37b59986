// Lagrange polynomials on a simplex, found from orthogonal ones, and their products.
#include "mesh/lagrange.h"

#include <complex.h>

#include "base/dense.h"
#include "base/runtime.h"

// Node i of the Lobatto rule of a degree, on [0, 1].
static double Lobatto(int degree, int i) {
  if (degree == 0) return 0.5;
  CeedScalar nodes[MAX_DEGREE + 1];
  CeedLobattoQuadrature(degree + 1, nodes, NULL);
  return 0.5 + 0.25 * ((double)nodes[i] - (double)nodes[degree - i]);
}

// Isaac's recursive nodes: a node's barycentric coordinates are a weighted mean of those that the same indices give
// on each facet. `vertices` has a bit for each vertex of the part of the simplex in hand.
static void AddBarycentric(const int index[4], unsigned vertices, double share, double barycentric[4]) {
  int degree = 0;
  double weights[4] = {0}, sum = 0;
  for (int v = 0; v < 4; v++) degree += vertices >> v & 1 ? index[v] : 0;
  for (int v = 0; v < 4; v++) {
    if (vertices == 1u << v) {
      barycentric[v] += share;
      return;
    }
    if (vertices >> v & 1) weights[v] = Lobatto(degree, degree - index[v]);
    sum += weights[v];
  }
  for (int v = 0; v < 4; v++)
    if (weights[v] > 0) AddBarycentric(index, vertices & ~(1u << v), share * weights[v] / sum, barycentric);
}

static void SimplexNode(int dim, int degree, const int *index, double *point) {
  int full_index[4] = {degree};
  double barycentric[4] = {0};
  for (int a = 0; a < dim; a++) {
    full_index[a + 1] = index[a];
    full_index[0] -= index[a];
  }
  AddBarycentric(full_index, (2u << dim) - 1, 1, barycentric);
  for (int a = 0; a < dim; a++) point[a] = barycentric[a + 1];
}

double *LagrangeNodes(const Lattice *lattice) {
  const Shape *shape = lattice->shape;
  double *points = Allocate(lattice->count, sizeof(double[3])), line[MAX_DEGREE + 1];
  for (int i = 0; i <= lattice->degree; i++) line[i] = Lobatto(lattice->degree, i);
  for (int n = 0; n < lattice->count; n++) {
    for (int a = 0; a < shape->dim; a++) points[3 * n + a] = line[lattice->indices[n][a]];
    if (!IsTensor(shape)) SimplexNode(shape->simplex_dim, lattice->degree, lattice->indices[n], &points[3 * n]);
  }
  return points;
}

// t^n P(x / t) for the Jacobi polynomial P of degree n and parameters (alpha, 0), with no division by t.
static double complex ScaledJacobi(int n, double alpha, double complex x, double complex t) {
  double complex previous = 1, current = n ? ((alpha + 2) * x + alpha * t) / 2 : 1;
  for (int k = 2; k <= n; k++) {
    const double c = 2 * k + alpha;
    const double complex next = (c - 1) * (c * (c - 2) * x + alpha * alpha * t) * current -
                                2 * (k + alpha - 1) * (k - 1) * c * t * t * previous;
    previous = current;
    current = next / (2 * k * (k + alpha) * (c - 2));
  }
  return current;
}

// An orthogonal (Dubiner) polynomial on the simplex, or with `axis` >= 0 its derivative, which a step into the complex
// plane gives to full precision.
static double Mode(int dim, const int *index, const double *point, int axis) {
  const double step = 0x1p-100;
  double complex x[3], covered = 1, product = 1;
  for (int a = 0; a < dim; a++) {
    x[a] = point[a] + (a == axis ? step * I : 0);
    covered -= x[a];
  }
  for (int a = 0, alpha = 0; a < dim; alpha += 2 * index[a++] + 1) {
    product *= ScaledJacobi(index[a], alpha, x[a] - covered, x[a] + covered);
    covered += x[a];
  }
  return axis < 0 ? creal(product) : cimag(product) / step;
}

static Tabulation TabulationCreate(int dim, int num_nodes, int num_points) {
  const size_t size = (size_t)num_nodes * num_points;
  return (Tabulation){num_nodes, num_points, Allocate(size, sizeof(double)), Allocate(dim * size, sizeof(double))};
}

// The simplex on the first `dim` axes of the lattice, whose nodes come first there. `points` has stride 3.
static Tabulation TabulateSimplex(const Lattice *lattice, int dim, int num_points, const double *points) {
  const int n = LatticeCount(&(Shape){.dim = dim, .simplex_dim = dim}, lattice->degree);
  double *vandermonde = Allocate((size_t)n * n, sizeof *vandermonde), node[3];
  for (int i = 0; i < n; i++) {
    SimplexNode(dim, lattice->degree, lattice->indices[i], node);
    for (int m = 0; m < n; m++) vandermonde[i * n + m] = Mode(dim, lattice->indices[m], node, -1);
  }
  double *coefficients = Invert(n, vandermonde);
  const Tabulation table = TabulationCreate(dim, n, num_points);
  for (int axis = -1; axis < dim; axis++) {
    for (int q = 0; q < num_points; q++) {
      double *row = axis < 0 ? &table.values[q * n] : &table.gradients[(axis * num_points + q) * n];
      for (int m = 0; m < n; m++) {
        const double mode = Mode(dim, lattice->indices[m], &points[3 * q], axis);
        for (int i = 0; i < n; i++) row[i] += mode * coefficients[m * n + i];
      }
    }
  }
  Release(vandermonde);
  Release(coefficients);
  return table;
}

// The products of polynomials on the axes before `axis` with those of a line along it. Clears both.
static Tabulation Extrude(Tabulation *base, Tabulation *line, int axis) {
  const Tabulation table = TabulationCreate(axis + 1, base->num_nodes * line->num_nodes, base->num_points);
  const int size = table.num_nodes * table.num_points, base_size = base->num_nodes * base->num_points;
  for (int i = 0; i < size; i++) {
    const int q = i / table.num_nodes, node = i % table.num_nodes;
    const int b = q * base->num_nodes + node % base->num_nodes, l = q * line->num_nodes + node / base->num_nodes;
    table.values[i] = base->values[b] * line->values[l];
    for (int a = 0; a < axis; a++) table.gradients[a * size + i] = base->gradients[a * base_size + b] * line->values[l];
    table.gradients[axis * size + i] = base->values[b] * line->gradients[l];
  }
  TabulationClear(base);
  TabulationClear(line);
  return table;
}

Tabulation Tabulate(const Shape *shape, int degree, int num_points, const double *points) {
  Lattice lattice = LatticeCreate(shape, degree);
  Tabulation table = TabulateSimplex(&lattice, shape->simplex_dim, num_points, points);
  for (int axis = shape->simplex_dim; axis < shape->dim; axis++) {
    Tabulation line = TabulateSimplex(&lattice, 1, num_points, points + axis);
    table = Extrude(&table, &line, axis);
  }
  LatticeClear(&lattice);
  return table;
}

void TabulationClear(Tabulation *table) {
  Release(table->values);
  Release(table->gradients);
}
