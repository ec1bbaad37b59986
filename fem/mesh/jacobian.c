// On the square or cube that collapses to the shape, the determinant is a polynomial. Its coefficients in Bernstein's
// basis bound it, and those at the corners are values; where they leave the sign open, halving the cube tightens them.
#include "mesh/jacobian.h"

#include <math.h>
#include <string.h>

#include "base/dense.h"
#include "base/jacobi.h"
#include "base/runtime.h"

enum { MAX_SIDE = 3 * MAX_ORDER, MAX_GRID = MAX_SIDE * MAX_SIDE * MAX_SIDE, HALVINGS_PER_AXIS = 5 };

// For one geometric order. The tangents are found on a coarse grid, which fixes them, and carried to a fine one, which
// fixes the determinant.
typedef struct {
  int coarse_side, fine_side;
  Tabulation coarse;
  double widen[MAX_SIDE * MAX_SIDE];  // [fine][coarse] along one axis
  double *to_bernstein;               // [coefficient][fine]
} Grids;

struct JacobianTest {
  const Mesh *mesh;
  int shape;
  Tabulation linear;  // at the element's points
  Grids straight, curved;
  double noise, least, greatest;  // of the element in hand
  double tangents[MAX_GRID][3][3], work[9 * MAX_GRID], bounds[3 * HALVINGS_PER_AXIS + 1][2][MAX_GRID];
};

static int GridSize(int dim, int side) { return side * side * (dim == 3 ? side : 1); }

static Grids GridsCreate(const Shape *shape, int order) {
  const int m = order + !IsSimplex(shape), n = IsSimplex(shape) ? shape->dim * (order - 1) + 1 : shape->dim * order;
  Grids grids = {.coarse_side = m, .fine_side = n};
  double coarse[MAX_SIDE], weights[MAX_SIDE], fine[MAX_SIDE], bernstein[MAX_SIDE * MAX_SIDE];
  GaussJacobi(m, 0, coarse, weights);  // clear of a pyramid's apex
  LobattoPoints(n - 1, fine);
  const int count = GridSize(shape->dim, m);
  double *points = Allocate(count, sizeof(double[3]));
  for (int q = 0; q < count; q++) {
    for (int a = 0, rest = q; a < shape->dim; a++, rest /= m) points[3 * q + a] = coarse[rest % m];
    Collapse(shape, &points[3 * q]);
  }
  grids.coarse = TabulatePlaced(shape, order, LatticeEvenPoints, count, points);
  Release(points);
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < m; j++) {
      double value = 1;
      for (int k = 0; k < m; k++) value *= k == j ? 1 : (fine[i] - coarse[k]) / (coarse[j] - coarse[k]);
      grids.widen[i * m + j] = value;
    }
    for (int j = 0, binomial = 1; j < n; binomial = binomial * (n - 1 - j) / (j + 1), j++)
      bernstein[i * n + j] = binomial * pow(fine[i], j) * pow(1 - fine[i], n - 1 - j);
  }
  grids.to_bernstein = Invert(n, bernstein);
  return grids;
}

JacobianTest *JacobianTestCreate(const Mesh *mesh, int shape) {
  JacobianTest *test = Allocate(1, sizeof *test);
  test->mesh = mesh;
  test->shape = shape;
  test->linear = TabulateAtNodes(&shapes[shape], 1, LatticeEvenPoints, mesh->order, LatticeEvenPoints);
  test->straight = GridsCreate(&shapes[shape], 1);
  test->curved = GridsCreate(&shapes[shape], mesh->order);
  return test;
}

void JacobianTestDestroy(JacobianTest *test) {
  TabulationClear(&test->linear);
  TabulationClear(&test->straight.coarse);
  TabulationClear(&test->curved.coarse);
  Release(test->straight.to_bernstein);
  Release(test->curved.to_bernstein);
  Release(test);
}

// Applies an n x m matrix along every axis of a grid that has `width` numbers at each point, in place.
static inline __attribute__((always_inline)) void Transform(JacobianTest *test, const double *matrix, int n, int m,
                                                            int width, double *grid) {
  const int dim = test->mesh->dim;
  for (int a = 0, lines = GridSize(dim, m) / m; a < dim && n > 1; a++, lines = lines / m * n) {
    for (int i = 0; i < n; i++) {  // the fastest axis becomes the slowest
      for (int line = 0; line < lines; line++) {
        double sums[9] = {0};
        for (int j = 0; j < m; j++) {
#pragma GCC unroll 9
          for (int w = 0; w < width; w++) sums[w] += matrix[i * m + j] * grid[(line * m + j) * width + w];
        }
#pragma GCC unroll 9
        for (int w = 0; w < width; w++) test->work[(i * lines + line) * width + w] = sums[w];
      }
    }
    memcpy(grid, test->work, n * lines * width * sizeof *grid);
  }
}

// Fills the coarse grid, and finds what rounding of the coordinates can do to the determinant.
static void FindTangents(JacobianTest *test, const Tabulation *table, double (*points)[3]) {
  const double origin[3] = {0}, offset = Distance(points[0], origin);
  test->noise = 0;
  for (int q = 0; q < table->num_points; q++) {
    double volume = 1, shortest = INFINITY, longest = 0;
    for (int a = 0; a < test->mesh->dim; a++) {
      const double *slopes = &table->gradients[(a * table->num_points + q) * table->num_nodes];
      double tangent[3] = {0};
      for (int n = 1; n < table->num_nodes; n++)
        for (int b = 0; b < 3; b++) tangent[b] += slopes[n] * (points[n][b] - points[0][b]);
      for (int b = 0; b < 3; b++) test->tangents[q][a][b] = tangent[b];
      const double length = Distance(tangent, origin);
      volume *= length;
      shortest = Lesser(shortest, length);
      longest = Greater(longest, length);
    }
    if (shortest > 0) test->noise = Greater(test->noise, 1e-14 * (longest + offset) * volume / shortest);
  }
}

static void Observe(JacobianTest *test, double value) {
  test->least = Lesser(test->least, value);
  test->greatest = Greater(test->greatest, value);
}

static bool HasOneSign(const JacobianTest *test) { return test->least > test->noise || test->greatest < -test->noise; }

// Looks for a value of the other sign in a box with these coefficients.
static void Search(JacobianTest *test, int n, const double *bounds, int depth) {
  const int dim = test->mesh->dim, size = GridSize(dim, n), lines = size / n;
  for (int c = 0; c < 1 << dim; c++) Observe(test, bounds[(n - 1) * (c % 2 + n * (c / 2 % 2 + n * (c / 4)))]);
  bool is_open = false;
  for (int i = 0; i < size; i++) is_open |= (test->least > 0 ? bounds[i] : -bounds[i]) <= test->noise;
  if (!is_open || !HasOneSign(test) || depth == dim * HALVINGS_PER_AXIS) return;
  double *left = test->bounds[depth + 1][0], *right = test->bounds[depth + 1][1], row[MAX_SIDE];
  for (int line = 0; line < lines; line++) {  // de Casteljau's rule on the fastest axis, which becomes the slowest
    memcpy(row, &bounds[line * n], n * sizeof *row);
    for (int i = 0; i < n; i++) {
      left[i * lines + line] = row[0];
      right[(n - 1 - i) * lines + line] = row[n - 1 - i];
      for (int j = 0; j < n - 1 - i; j++) row[j] = (row[j] + row[j + 1]) / 2;
    }
  }
  Search(test, n, left, depth + 1);
  Search(test, n, right, depth + 1);
}

Sign JacobianSign(JacobianTest *test, CeedInt element) {
  const Mesh *mesh = test->mesh;
  const Elements *elements = &mesh->elements[test->shape];
  double points[MAX_ELEMENT_POINTS][3], bulge[3], shortest = INFINITY;
  ElementBulge(mesh, test->shape, element, &test->linear, points, bulge);
  for (int v = 1; v < test->linear.num_nodes; v++) shortest = Lesser(shortest, Distance(points[0], points[v]));
  const bool is_curved = bulge[0] + bulge[1] + bulge[2] > 1e-10 * shortest;
  for (int n = 0; n < elements->size && is_curved; n++)
    memcpy(points[n], mesh->points[ElementPoints(elements, element)[n]], sizeof *points);
  const Grids *grids = is_curved ? &test->curved : &test->straight;
  const int n = grids->fine_side;
  FindTangents(test, &grids->coarse, points);
  Transform(test, grids->widen, n, grids->coarse_side, 9, (double *)test->tangents);
  double *bounds = test->bounds[0][0];
  test->least = INFINITY, test->greatest = -INFINITY;
  for (int q = 0; q < GridSize(mesh->dim, n); q++) Observe(test, bounds[q] = Determinant(mesh->dim, test->tangents[q]));
  Transform(test, grids->to_bernstein, n, n, 1, bounds);
  Search(test, n, bounds, 0);
  if (HasOneSign(test)) return test->least > 0 ? JACOBIAN_POSITIVE : JACOBIAN_NEGATIVE;
  return test->least < -test->noise && test->greatest > test->noise ? JACOBIAN_CHANGES_SIGN : JACOBIAN_VANISHES;
}
