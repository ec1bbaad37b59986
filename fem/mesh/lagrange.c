// Lagrange functions: on a simplex or a pyramid found from orthogonal ones, and then times those of a line.
#include "mesh/lagrange.h"

#include "base/dense.h"
#include "base/jacobi.h"
#include "base/runtime.h"

typedef struct {
  double points[MAX_DEGREE + 1][MAX_DEGREE + 1];  // by degree
} Lobatto;

// Isaac's recursive nodes: a node's barycentric coordinates are a weighted mean of those that the same indices give
// on each facet. `vertices` has a bit for each vertex of the part of the simplex in hand.
static void AddBarycentric(const Lobatto *lobatto, const int index[4], unsigned vertices, double share,
                           double barycentric[4]) {
  int degree = 0;
  double weights[4] = {0}, sum = 0;
  for (int v = 0; v < 4; v++) degree += vertices >> v & 1 ? index[v] : 0;
  for (int v = 0; v < 4; v++) {
    if (vertices == 1u << v) {
      barycentric[v] += share;
      return;
    }
    if (vertices >> v & 1) weights[v] = lobatto->points[degree][degree - index[v]];
    sum += weights[v];
  }
  for (int v = 0; v < 4; v++)
    if (weights[v] > 0) AddBarycentric(lobatto, index, vertices & ~(1u << v), share * weights[v] / sum, barycentric);
}

static void SimplexNode(const Lobatto *lobatto, int dim, int degree, const int *index, double *point) {
  int full_index[4] = {degree};
  double barycentric[4] = {0};
  for (int a = 0; a < dim; a++) {
    full_index[a + 1] = index[a];
    full_index[0] -= index[a];
  }
  AddBarycentric(lobatto, full_index, (2u << dim) - 1, 1, barycentric);
  for (int a = 0; a < dim; a++) point[a] = barycentric[a + 1];
}

// Blends the nodes with the same indices on two triangular faces, so that every face has the nodes of its own shape.
static void PyramidNode(const Lobatto *lobatto, int degree, const int index[3], double point[3]) {
  double faces[2][2];
  for (int a = 0; a < 2; a++) SimplexNode(lobatto, 2, degree, (int[]){index[a], index[2]}, faces[a]);
  point[2] = faces[0][1] + faces[1][1] - lobatto->points[degree][index[2]];
  for (int a = 0; a < 2; a++) point[a] = index[a] ? faces[a][0] / (1 - faces[a][1]) * (1 - point[2]) : 0;
}

double *LagrangeNodes(const Lattice *lattice) {
  const Shape *shape = lattice->shape;
  Lobatto lobatto = {{{0}}};
  for (int degree = 0; degree <= lattice->degree; degree++) LobattoPoints(degree, lobatto.points[degree]);
  double *points = Allocate(lattice->count, sizeof(double[3]));
  for (int n = 0; n < lattice->count; n++) {
    for (int a = 0; a < shape->dim; a++) points[3 * n + a] = lobatto.points[lattice->degree][lattice->indices[n][a]];
    if (shape == &shapes[PYRAMID]) {
      PyramidNode(&lobatto, lattice->degree, lattice->indices[n], &points[3 * n]);
    } else if (shape->simplex_dim > 1) {
      SimplexNode(&lobatto, shape->simplex_dim, lattice->degree, lattice->indices[n], &points[3 * n]);
    }
  }
  return points;
}

// A value and then its gradient.
typedef struct {
  double terms[4];
} Jet;

static inline Jet Sum(double a, Jet x, double b, Jet y) {
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) x.terms[i] = a * x.terms[i] + b * y.terms[i];
  return x;
}

static inline Jet Product(Jet x, Jet y) {
  Jet product = Sum(y.terms[0], x, x.terms[0], y);
  product.terms[0] /= 2;
  return product;
}

// `factor` t^n P(2 x / t - 1) for the Jacobi polynomial P of degree n and parameters (alpha, 0), with no division by t.
static inline Jet ScaledJacobi(Jet factor, int n, double alpha, Jet x, Jet t) {
  if (!n) return factor;
  Jet previous = factor, current = Product(factor, Sum(alpha + 2, x, -1, t));
  for (int k = 2; k <= n; k++) {
    const double c = 2 * k + alpha, scale = 1 / (2 * k * (k + alpha) * (c - 2));
    const Jet next = Sum(scale * (c - 1), Product(Sum(2 * c * (c - 2), x, alpha * alpha - c * (c - 2), t), current),
                         -scale * 2 * (k + alpha - 1) * (k - 1) * c, Product(Product(t, t), previous));
    previous = current;
    current = next;
  }
  return current;
}

// An orthogonal function on the first `simplex_dim` axes: on a simplex, Dubiner's polynomial.
static Jet Mode(const Shape *shape, const int index[3], const double point[3]) {
  const Jet one = {{1}}, x[3] = {{{point[0], 1}}, {{point[1], 0, 1}}, {{point[2], 0, 0, 1}}};
  Jet mode = one, room = one;
  if (shape != &shapes[PYRAMID]) {
    for (int a = 0; a < shape->simplex_dim; a++) room = Sum(1, room, -1, x[a]);
    for (int a = 0, alpha = 0; a < shape->simplex_dim; alpha += 2 * index[a++] + 1) {
      room = Sum(1, room, 1, x[a]);
      mode = ScaledJacobi(mode, index[a], alpha, x[a], room);
    }
    return mode;
  }
  room = Sum(1, one, -1, x[2]);
  if (room.terms[0] == 0) room.terms[0] = 1e-30;  // at the apex, the limit along the edge below it
  const int wider = index[1] > index[0], width = index[wider];
  const Jet inverse = {{1 / room.terms[0], 0, 0, 1 / (room.terms[0] * room.terms[0])}};
  mode = ScaledJacobi(mode, width, 0, x[wider], room);
  mode = ScaledJacobi(mode, index[!wider], 0, Product(x[!wider], inverse), one);
  return ScaledJacobi(mode, index[2], 2 * width + 2, x[2], one);
}

Lagrange LagrangeCreate(const Shape *shape, int degree, Placement *place) {
  Lagrange lagrange = {.lattice = LatticeCreate(shape, degree)};
  double *nodes = place(&lagrange.lattice);
  for (int i = 0; i <= degree && shape->dim; i++) {
    lagrange.line[i] = nodes[3 * i];
    lagrange.line_scales[i] = 1;
    for (int j = 0; j <= degree; j++) lagrange.line_scales[i] /= j == i ? 1 : nodes[3 * i] - nodes[3 * j];
  }
  int n = lagrange.lattice.count;
  for (int a = shape->simplex_dim; a < shape->dim; a++) n /= degree + 1;
  if (shape->simplex_dim > 1) {
    double *vandermonde = Allocate((size_t)n * n, sizeof *vandermonde);
    for (int i = 0; i < n; i++)
      for (int m = 0; m < n; m++)
        vandermonde[m * n + i] = Mode(shape, lagrange.lattice.indices[m], &nodes[3 * i]).terms[0];
    lagrange.num_modes = n;
    lagrange.coefficients = Invert(n, vandermonde);
    Release(vandermonde);
  }
  Release(nodes);
  return lagrange;
}

void LagrangeClear(Lagrange *lagrange) {
  LatticeClear(&lagrange->lattice);
  Release(lagrange->coefficients);
}

static void EvaluateModal(const Lagrange *lagrange, const double point[3], double *values, double *gradients,
                          size_t stride) {
  enum { MAX_MODES = (MAX_DEGREE + 1) * (MAX_DEGREE + 2) * (2 * MAX_DEGREE + 3) / 6 };
  const int n = lagrange->num_modes;
  Jet modes[MAX_MODES];
  for (int m = 0; m < n; m++) modes[m] = Mode(lagrange->lattice.shape, lagrange->lattice.indices[m], point);
  for (int i = 0; i < n; i++) {
    double sums[4] = {0};
    for (int m = 0; m < n; m++) {
#pragma GCC unroll 4
      for (int t = 0; t < 4; t++) sums[t] += lagrange->coefficients[i * n + m] * modes[m].terms[t];
    }
    values[i] = sums[0];
    for (int a = 0; a < lagrange->lattice.shape->simplex_dim; a++) gradients[a * stride + i] = sums[a + 1];
  }
}

// Replaces the n functions of the axes before `axis` by their products with those of a line along it.
static void Extrude(const Lagrange *lagrange, int axis, double x, int n, double *values, double *gradients,
                    size_t stride) {
  for (int i = lagrange->lattice.degree; i >= 0; i--) {
    double value = lagrange->line_scales[i], slope = 0;
    for (int j = 0; j <= lagrange->lattice.degree; j++) {
      if (j == i) continue;
      slope = slope * (x - lagrange->line[j]) + value;
      value *= x - lagrange->line[j];
    }
    for (int b = 0; b < n; b++) {
      for (int a = 0; a < axis; a++) gradients[a * stride + i * n + b] = gradients[a * stride + b] * value;
      gradients[axis * stride + i * n + b] = values[b] * slope;
      values[i * n + b] = values[b] * value;
    }
  }
}

void LagrangeEvaluate(const Lagrange *lagrange, const double point[3], double *values, double *gradients,
                      size_t stride) {
  const Shape *shape = lagrange->lattice.shape;
  int axis = 0, n = 1;
  values[0] = 1;
  if (lagrange->coefficients) {
    EvaluateModal(lagrange, point, values, gradients, stride);
    axis = shape->simplex_dim, n = lagrange->num_modes;
  }
  for (; axis < shape->dim; axis++, n *= lagrange->lattice.degree + 1)
    Extrude(lagrange, axis, point[axis], n, values, gradients, stride);
}

Tabulation TabulatePlaced(const Shape *shape, int degree, Placement *place, int num_points, const double *points) {
  Lagrange lagrange = LagrangeCreate(shape, degree, place);
  const int n = lagrange.lattice.count;
  const size_t size = (size_t)n * num_points;
  const Tabulation table = {n, num_points, Allocate(size, sizeof(double)), Allocate(shape->dim * size, sizeof(double))};
  for (size_t q = 0; q < (size_t)num_points; q++)
    LagrangeEvaluate(&lagrange, &points[3 * q], &table.values[q * n], &table.gradients[q * n], size);
  LagrangeClear(&lagrange);
  return table;
}

Tabulation Tabulate(const Shape *shape, int degree, int num_points, const double *points) {
  return TabulatePlaced(shape, degree, LagrangeNodes, num_points, points);
}

Tabulation TabulateAtNodes(const Shape *shape, int degree, Placement *place, int node_degree, Placement *place_nodes) {
  Lattice lattice = LatticeCreate(shape, node_degree);
  double *nodes = place_nodes(&lattice);
  const Tabulation table = TabulatePlaced(shape, degree, place, lattice.count, nodes);
  Release(nodes);
  LatticeClear(&lattice);
  return table;
}

void TabulationClear(Tabulation *table) {
  Release(table->values);
  Release(table->gradients);
}
