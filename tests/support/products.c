#include "products.h"

#include <math.h>

enum { LONGEST = 12 };

// Along each axis a function is of a closed family, with degree + 1 members, or of an open one with one fewer.
typedef struct {
  int comp, at[3];
  bool is_open[3];
  double scale;
} Function;

static int NumComponents(CeedFESpace space, int dim) { return space == CEED_FE_SPACE_H1 ? 1 : dim; }

static void Shuffle(Function *list, int count) {
  for (int i = count - 1; i > 0; i--) {
    const int j = RandomInt(0, i);
    const Function moved = list[i];
    list[i] = list[j], list[j] = moved;
  }
}

static Function *ListFunctions(CeedFESpace space, int dim, int degree, bool is_scaled, int *count) {
  Function *list = SCRATCH(Function, 3 * LONGEST * LONGEST * LONGEST);
  *count = 0;
  for (int comp = 0; comp < NumComponents(space, dim); comp++)
    for (int i = 0; i < CeedIntPow(degree + 1, dim); i++) {
      Function f = {comp, .scale = (RandomInt(0, 1) ? 1 : -1) * (is_scaled ? pow(10, 3 * RandomScalar()) : 1)};
      bool exists = true;
      for (int a = 0; a < dim; a++) {
        f.at[a] = i / CeedIntPow(degree + 1, a) % (degree + 1);
        f.is_open[a] = space == CEED_FE_SPACE_HCURL ? a == comp : space == CEED_FE_SPACE_HDIV && a != comp;
        exists &= f.at[a] <= degree - f.is_open[a];
      }
      if (exists) list[(*count)++] = f;
    }
  Shuffle(list, *count);
  return list;
}

static void FindNodes(int degree, bool is_open, CeedScalar *nodes) {
  OK((is_open ? CeedGaussQuadrature : CeedLobattoQuadrature)(degree + !is_open, nodes, NULL));
}

// The value, or the slope, of one factor.
static double Factor(const Function *f, int axis, int degree, bool is_modal, bool is_slope, double x) {
  CeedScalar nodes[LONGEST];
  double value = 1, slope = 0, before = 0, slope_before = 0;
  const int own = f->at[axis];
  for (int k = 0; is_modal && k < own; k++) {
    const double next = ((2 * k + 1) * x * value - k * before) / (k + 1),
                 next_slope = slope_before + (2 * k + 1) * value;
    before = value, slope_before = slope, value = next, slope = next_slope;
  }
  FindNodes(degree, f->is_open[axis], nodes);
  for (int m = 0; !is_modal && m <= degree - f->is_open[axis]; m++)
    if (m != own) {
      slope = (slope * (x - nodes[m]) + value) / ((double)nodes[own] - nodes[m]);
      value *= (x - nodes[m]) / ((double)nodes[own] - nodes[m]);
    }
  return is_slope ? slope : value;
}

// The function's one component, differentiated along `slope_axis` unless that is -1.
static double Evaluate(const Function *f, int dim, int degree, bool is_modal, int slope_axis, const double x[3]) {
  double product = f->scale;
  for (int a = 0; a < dim; a++) product *= Factor(f, a, degree, is_modal, a == slope_axis, x[a]);
  return product;
}

// Component k of the gradient, divergence or curl.
static double Derivative(CeedFESpace space, const Function *f, int dim, int degree, bool is_modal, int k,
                         const double x[3]) {
  if (space != CEED_FE_SPACE_HCURL)
    return Evaluate(f, dim, degree, is_modal, space == CEED_FE_SPACE_H1 ? k : f->comp, x);
  if (dim == 2) k = 2;
  if (k == f->comp) return 0;
  const int axis = 3 - k - f->comp;
  return (axis == (k + 1) % 3 ? 1 : -1) * Evaluate(f, dim, degree, is_modal, axis, x);
}

static Space WithChain(Ceed ceed, CeedBasis basis, CeedRestrictionType type, CeedInt num_elem, CeedInt num_nodes,
                       CeedInt num_points, CeedInt num_comp) {
  Space space = ChainSpace(ceed, CEED_FE_SPACE_H1, type, num_elem, num_nodes, 1, num_comp);
  space.basis = HoldBasis(basis), space.num_points = num_points;
  return space;
}

Space ProductSpace(Ceed ceed, const ProductBasis *d, CeedRestrictionType type, CeedInt num_elem, CeedInt num_comp) {
  const int dim = d->dim, num_values = NumComponents(d->space, dim);
  const int num_derivatives = d->space == CEED_FE_SPACE_H1 ? dim : d->space == CEED_FE_SPACE_HCURL && dim == 3 ? 3 : 1;
  int P, Q = 1;
  const Function *functions = ListFunctions(d->space, dim, d->degree, d->is_scaled, &P);
  CeedScalar lines[3][LONGEST];
  for (int a = 0; a < dim; Q *= d->points[a++])
    OK((d->rule == CEED_GAUSS ? CeedGaussQuadrature : CeedLobattoQuadrature)(d->points[a], lines[a], NULL));
  Function *points = SCRATCH(Function, Q);
  for (int q = 0; q < Q; q++)
    for (int a = dim - 1, rest = q; a >= 0; rest /= d->points[a--]) points[q].at[a] = rest % d->points[a];
  if (d->has_any_order) Shuffle(points, Q);

  CeedScalar *tables[2] = {SCRATCH(CeedScalar, 3 * P * Q), SCRATCH(CeedScalar, 3 * P * Q)};
  for (int q = 0; q < Q; q++) {
    double x[3] = {0};
    for (int a = 0; a < dim; a++) x[a] = lines[a][points[q].at[a]];
    for (int n = 0; n < P; n++) {
      tables[0][(functions[n].comp * Q + q) * P + n] = Evaluate(&functions[n], dim, d->degree, d->is_modal, -1, x);
      for (int k = 0; k < num_derivatives; k++)
        tables[1][(k * Q + q) * P + n] = Derivative(d->space, &functions[n], dim, d->degree, d->is_modal, k, x);
    }
  }
  const int node = RandomInt(0, P - 1), row = RandomInt(0, (d->erring_table ? num_derivatives : num_values) * Q - 1);
  tables[d->erring_table][row * P + node] += d->error * functions[node].scale;

  CeedBasis basis;
  OK((d->space == CEED_FE_SPACE_H1      ? CeedBasisCreateH1
      : d->space == CEED_FE_SPACE_HCURL ? CeedBasisCreateHcurl
                                        : CeedBasisCreateHdiv)(ceed, dim == 3 ? CEED_TOPOLOGY_HEX : CEED_TOPOLOGY_QUAD,
                                                               num_comp, P, Q, tables[0], tables[1],
                                                               SCRATCH(CeedScalar, 3 * Q), RandomArray(Q), &basis));
  return WithChain(ceed, basis, type, num_elem, P, Q, num_comp);
}

Space InterpolatorSpace(Ceed ceed, CeedFESpace from, CeedInt from_degree, CeedFESpace to, CeedInt to_degree,
                        CeedInt num_elem) {
  int P, Q;
  const Function *functions = ListFunctions(from, 3, from_degree, false, &P),
                 *unknowns = ListFunctions(to, 3, to_degree, false, &Q);
  CeedScalar *table = SCRATCH(CeedScalar, P * Q), *zeros = SCRATCH(CeedScalar, P * Q), nodes[LONGEST];
  for (int q = 0; q < Q; q++) {
    double x[3];
    for (int a = 0; a < 3; a++) FindNodes(to_degree, unknowns[q].is_open[a], nodes), x[a] = nodes[unknowns[q].at[a]];
    for (int n = 0; n < P; n++) {
      const double entry = from != to ? Derivative(from, &functions[n], 3, from_degree, false, unknowns[q].comp, x)
                           : functions[n].comp == unknowns[q].comp
                               ? Evaluate(&functions[n], 3, from_degree, false, -1, x)
                               : 0;
      table[q * P + n] = unknowns[q].scale * entry;
    }
  }
  CeedBasis basis;
  OK(CeedBasisCreateH1(ceed, CEED_TOPOLOGY_LINE, 1, P, Q, table, zeros, zeros, zeros, &basis));
  return WithChain(ceed, basis, CEED_RESTRICTION_ORIENTED, num_elem, P, Q, 1);
}
