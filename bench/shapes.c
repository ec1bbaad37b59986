// Times what the yardstick leaves out, through ceed.h alone and in the same columns. README.md lists the cases.
// usage: shapes RESOURCE UNKNOWNS SECONDS [PROBLEMS]
#define _POSIX_C_SOURCE 200809L
#include "elements.h"
#include "shapes_physics.h"

typedef enum { OPERATOR, RESTRICTION, BASIS } Subject;
typedef enum { QUADS, HEXES, HEXES_APART, FACES, FACE_HEXES, EDGE_QUADS } Space;

typedef struct {
  const char *name;
  Subject subject;
  CeedTransposeMode direction;
  Space space;
  int components, data_size, degrees[5];
  CeedEvalMode modes[2];  // CEED_EVAL_NONE marks an unused slot
  CeedQFunctionUser f;
  const char *source;
} Problem;

static const Problem problems[] = {
    {"quad", OPERATOR, 0, QUADS, 1, 3, {1, 2, 4, 8, 12}, {CEED_EVAL_GRAD}, PlaneDiffusion, PlaneDiffusion_loc},
    {"five", OPERATOR, 0, HEXES, 5, 6, {2, 4}, {CEED_EVAL_GRAD}, Diffusion5, Diffusion5_loc},
    {"apart", OPERATOR, 0, HEXES_APART, 3, 6, {2, 4}, {CEED_EVAL_GRAD}, Diffusion3, Diffusion3_loc},
    {"flow", OPERATOR, 0, HEXES, 5, 10, {2, 4}, {CEED_EVAL_INTERP, CEED_EVAL_GRAD}, Flow, Flow_loc},
    {"hdiv", OPERATOR, 0, FACES, 1, 7, {1, 2, 3}, {CEED_EVAL_INTERP, CEED_EVAL_DIV}, MassAndDiv, MassAndDiv_loc},
    {"face-hex",
     OPERATOR,
     0,
     FACE_HEXES,
     1,
     7,
     {2, 3, 4, 5},
     {CEED_EVAL_INTERP, CEED_EVAL_DIV},
     MassAndDiv,
     MassAndDiv_loc},
    {"edge-quad",
     OPERATOR,
     0,
     EDGE_QUADS,
     1,
     4,
     {2, 4, 6, 8},
     {CEED_EVAL_INTERP, CEED_EVAL_CURL},
     PlaneMaxwell,
     PlaneMaxwell_loc},
    {"gather", RESTRICTION, CEED_NOTRANSPOSE, HEXES, 3, 0, {2, 4}, {0}, NULL, NULL},
    {"scatter", RESTRICTION, CEED_TRANSPOSE, HEXES, 3, 0, {2, 4}, {0}, NULL, NULL},
    {"grad", BASIS, CEED_NOTRANSPOSE, HEXES, 1, 0, {2, 4}, {CEED_EVAL_GRAD}, NULL, NULL},
    {"gradt", BASIS, CEED_TRANSPOSE, HEXES, 1, 0, {2, 4}, {CEED_EVAL_GRAD}, NULL, NULL},
    {"dense", BASIS, CEED_NOTRANSPOSE, FACES, 1, 0, {1, 3}, {CEED_EVAL_INTERP}, NULL, NULL},
    {"denset", BASIS, CEED_TRANSPOSE, FACES, 1, 0, {1, 3}, {CEED_EVAL_INTERP}, NULL, NULL},
};

typedef struct {
  const Problem *problem;
  CeedInt elements, nodes, points;  // the last two of one element
  CeedSize dofs;
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedOperator op;
} Case;

static int Dimension(const Problem *problem) { return problem->space == QUADS || problem->space == EDGE_QUADS ? 2 : 3; }

// A square or cube of elements, its nodes numbered row by row.
static void MakeGrid(Ceed ceed, int p, double dofs, Case *c) {
  const int dim = Dimension(c->problem), components = c->problem->components;
  const int n = fmax(1, round(pow(dofs / components, 1.0 / dim) / p)), side = n * p + 1;
  const int is_apart = c->problem->space == HEXES_APART, count = CeedIntPow(side, dim);
  c->elements = CeedIntPow(n, dim), c->nodes = CeedIntPow(p + 1, dim), c->points = CeedIntPow(p + 2, dim);
  c->dofs = (CeedSize)count * components;
  CeedInt *offsets = Allocate((size_t)c->elements * c->nodes, sizeof *offsets);
  for (size_t i = 0; i < (size_t)c->elements * c->nodes; i++)
    for (int d = 0, e = i / c->nodes, s = i % c->nodes, step = is_apart ? 1 : components; d < dim;
         d++, e /= n, s /= p + 1, step *= side)
      offsets[i] += (e % n * p + s % (p + 1)) * step;
  CHECK(CeedElemRestrictionCreate(ceed, c->elements, c->nodes, components, is_apart ? count : 1, c->dofs, CEED_MEM_HOST,
                                  CEED_COPY_VALUES, offsets, &c->restriction));
  CHECK(CeedBasisCreateTensorH1Lagrange(ceed, dim, components, p + 1, p + 2, CEED_GAUSS, &c->basis));
  free(offsets);
}

// Each tetrahedron numbers two faces and its interior, and shares a face with each of two earlier ones.
static void MakeFaces(Ceed ceed, int p, double dofs, Case *c) {
  const int face = p * (p + 1) / 2, own = 2 * face + (p - 1) * face;
  c->elements = fmax(1, 0.3 * dofs / own), c->nodes = own + 2 * face, c->points = (int[]){0, 4, 14, 24}[p];
  c->dofs = (CeedSize)c->elements * own;
  const size_t entries = (size_t)c->elements * c->nodes;
  CeedInt *offsets = Allocate(entries, sizeof *offsets);
  for (size_t i = 0; i < entries; i++) {
    const int e = i / c->nodes, s = i % c->nodes, back = s < own ? 0 : s < own + face ? 1 : 300;
    offsets[i] = (e < back ? e : e - back) * own + s % own;
  }
  c->restriction = RestrictWithSigns(ceed, c->elements, (Numbering){c->nodes, c->dofs, offsets, NULL});
  CeedScalar *table = Allocate((size_t)4 * c->nodes * c->points, sizeof *table);
  for (int i = 0; i < 4 * c->nodes * c->points; i++) table[i] = Noise(2, i) - 0.5;
  CHECK(CeedBasisCreateHdiv(ceed, CEED_TOPOLOGY_TET, 1, c->nodes, c->points, table, table + 3 * c->nodes * c->points,
                            table, table, &c->basis));
  free(table);
}

// Unknowns lie on a lattice of 2p + 1 a side. On an edge only the coordinate along it is odd; on a face only the one
// across it is even. That coordinate goes in at[3], as the direction of the unknown's function.
static int VectorSites(int dim, int p, Site *sites) {
  const int side = 2 * p + 1, parity = dim == 2;
  int count = 0;
  for (int s = 0; s < CeedIntPow(side, dim); s++) {
    Site site = {{s % side, s / side % side, s / side / side}, 0};
    for (int d = 0; d < dim; d++)
      if (site.at[d] % 2 == parity) site.at[3] = d, site.unknowns++;
    if (site.unknowns == 1) sites[count++] = site;
  }
  return count;
}

// Nedelec quadrilaterals or Raviart-Thomas hexahedra, as dense tables with the directions mixed and random signs.
static void MakeVectorBasis(Ceed ceed, int dim, int p, const Site *sites, Case *c) {
  const int side = p + 1, P = c->nodes, Q = c->points;
  CeedScalar open[p], closed[side], points[side], unused[side];
  CeedScalar *values = Allocate(dim * P * Q, sizeof *values), *slopes = Allocate(P * Q, sizeof *slopes);
  CHECK(CeedGaussQuadrature(p, open, unused) || CeedLobattoQuadrature(side, closed, unused) ||
        CeedGaussQuadrature(side, points, unused));
  for (int q = 0; q < Q; q++)
    for (int n = 0; n < P; n++) {
      const int a = sites[n].at[3], across = dim == 2 ? 1 - a : a;  // the derivative is taken along `across`
      double value = Noise(15, n) < 0.5 ? -1 : 1, slope = dim == 2 && a == 0 ? -value : value;
      for (int d = 0, rest = q; d < dim; d++, rest /= side) {
        const int is_open = sites[n].at[d] % 2;
        double f, df;
        Lagrange(is_open ? open : closed, side - is_open, sites[n].at[d] / 2, points[rest % side], &f, &df);
        value *= f, slope *= d == across ? df : f;
      }
      values[(a * Q + q) * P + n] = value, slopes[q * P + n] = slope;
    }
  CeedScalar *zeros = Allocate(dim * Q, sizeof *zeros);
  CHECK(dim == 2 ? CeedBasisCreateHcurl(ceed, CEED_TOPOLOGY_QUAD, 1, P, Q, values, slopes, zeros, zeros, &c->basis)
                 : CeedBasisCreateHdiv(ceed, CEED_TOPOLOGY_HEX, 1, P, Q, values, slopes, zeros, zeros, &c->basis));
  free(values), free(slopes), free(zeros);
}

// A square or cube of such elements.
static void MakeVectorGrid(Ceed ceed, int p, double dofs, Case *c) {
  const int dim = Dimension(c->problem), n = fmax(1, round(pow(0.3 * dofs / dim, 1.0 / dim) / p)), side = 2 * p * n + 1;
  Site sites[3 * p * p * (p + 1)];
  c->elements = CeedIntPow(n, dim), c->nodes = VectorSites(dim, p, sites), c->points = CeedIntPow(p + 1, dim);
  const size_t entries = (size_t)c->elements * c->nodes;
  CeedInt *offsets = Allocate(entries, sizeof *offsets), *numbers = Allocate(CeedIntPow(side, dim), sizeof *numbers);
  for (size_t i = 0; i < entries; i++) {
    int site = 0;
    for (int d = 0, e = i / c->nodes, step = 1; d < dim; d++, e /= n, step *= side)
      site += (e % n * 2 * p + sites[i % c->nodes].at[d]) * step;
    if (!numbers[site]) numbers[site] = ++c->dofs;
    offsets[i] = numbers[site] - 1;
  }
  free(numbers);
  c->restriction = RestrictWithSigns(ceed, c->elements, (Numbering){c->nodes, c->dofs, offsets, NULL});
  MakeVectorBasis(ceed, dim, p, sites, c);
}

static void MakeOperator(Ceed ceed, Case *c) {
  const Problem *problem = c->problem;
  const CeedSize length = (CeedSize)c->elements * c->points * problem->data_size;
  CeedVector data = NoiseVector(ceed, length, 3, 0, 1);
  CeedElemRestriction layout;
  CeedQFunction qf;
  CHECK(CeedElemRestrictionCreateStrided(ceed, c->elements, c->points, problem->data_size, length, CEED_STRIDES_BACKEND,
                                         &layout));
  CHECK(CeedQFunctionCreateInterior(ceed, 1, problem->f, problem->source, &qf));
  CHECK(CeedQFunctionAddInput(qf, "data", problem->data_size, CEED_EVAL_NONE));
  for (int m = 0; m < 2 && problem->modes[m]; m++) {
    const int is_vector = problem->modes[m] == (problem->space >= FACES ? CEED_EVAL_INTERP : CEED_EVAL_GRAD);
    const int size = problem->components * (is_vector ? Dimension(problem) : 1);
    CHECK(CeedQFunctionAddInput(qf, m ? "u1" : "u0", size, problem->modes[m]));
    CHECK(CeedQFunctionAddOutput(qf, m ? "v1" : "v0", size, problem->modes[m]));
  }
  CHECK(CeedOperatorCreate(ceed, qf, CEED_QFUNCTION_NONE, CEED_QFUNCTION_NONE, &c->op));
  CHECK(CeedOperatorSetField(c->op, "data", layout, CEED_BASIS_NONE, data));
  for (int f = 0; f < 4 && problem->modes[f / 2]; f++)
    CHECK(CeedOperatorSetField(c->op, (const char *[]){"u0", "v0", "u1", "v1"}[f], c->restriction, c->basis,
                               CEED_VECTOR_ACTIVE));
  CeedQFunctionDestroy(&qf), CeedElemRestrictionDestroy(&layout), CeedVectorDestroy(&data);
}

// Seconds per apply. The closing norm waits for a device to finish.
static double Run(const Case *c, CeedVector x, CeedVector y, int repeats) {
  const Problem *problem = c->problem;
  const double start = Now();
  CeedScalar norm;
  for (int i = 0; i < repeats; i++)
    CHECK(problem->subject == OPERATOR ? CeedOperatorApply(c->op, x, y, CEED_REQUEST_IMMEDIATE)
          : problem->subject == BASIS
              ? CeedBasisApply(c->basis, c->elements, problem->direction, problem->modes[0], x, y)
              : CeedElemRestrictionApply(c->restriction, problem->direction, x, y, CEED_REQUEST_IMMEDIATE));
  CHECK(CeedVectorNorm(y, CEED_NORM_2, &norm));
  return (Now() - start) / repeats;
}

static void Measure(const char *resource, const Problem *problem, int degree, double dofs, double seconds) {
  Ceed ceed;
  Case c = {.problem = problem};
  CHECK(CeedInit(resource, &ceed));
  (problem->space > FACES ? MakeVectorGrid : problem->space == FACES ? MakeFaces : MakeGrid)(ceed, degree, dofs, &c);
  if (problem->subject == OPERATOR) MakeOperator(ceed, &c);
  const CeedSize nodal = (CeedSize)c.elements * c.nodes * problem->components, points = (CeedSize)c.elements * c.points;
  const CeedSize lengths[][2] = {
      [OPERATOR] = {c.dofs, c.dofs}, [RESTRICTION] = {c.dofs, nodal}, [BASIS] = {nodal, 3 * points}};
  const CeedSize in = lengths[problem->subject][problem->direction],
                 out = lengths[problem->subject][!problem->direction];
  const double bytes =
      8.0 * (in + out + points * problem->data_size) + (problem->subject == BASIS ? 0 : 4.0 * c.elements * c.nodes);
  CeedVector x = NoiseVector(ceed, in, 4, 2, 2.5), y = NoiseVector(ceed, out, 5, 0, 0);

  uint64_t first_bits, last_bits;
  const double first = Run(&c, x, y, 1), checksum = Checksum(y, &first_bits);
  const int repeats = fmax(1, seconds / 3 / Run(&c, x, y, 1));
  double best = INFINITY;
  for (int round = 0; round < 3; round++) best = fmin(best, Run(&c, x, y, repeats));
  CHECK(CeedVectorSetValue(y, 0));  // a transposed restriction adds
  Run(&c, x, y, 1);
  Checksum(y, &last_bits);
  printf("%s\t%d\tapply\t%s\t%td\t%.1f\t%.4f\t%.1f\t%.1f\t%s\t%.12e\n", problem->name, degree, resource, c.dofs,
         1e3 * first, 1e3 * best, 1e-6 * c.dofs / best, 1e-9 * bytes / best, first_bits == last_bits ? "yes" : "no",
         checksum);
  fflush(stdout);
  CeedVectorDestroy(&x), CeedVectorDestroy(&y), CeedOperatorDestroy(&c.op), CeedBasisDestroy(&c.basis);
  CeedElemRestrictionDestroy(&c.restriction), CeedDestroy(&ceed);
}

int main(int argc, char **argv) {
  if (argc < 4) return fprintf(stderr, "usage: shapes RESOURCE UNKNOWNS SECONDS [PROBLEMS]\n"), 2;
  for (const Problem *problem = problems; problem < problems + sizeof problems / sizeof *problems; problem++)
    for (int d = 0; d < 5 && problem->degrees[d] && (argc == 4 || IsListed(argv[4], problem->name)); d++)
      Measure(argv[1], problem, problem->degrees[d], atof(argv[2]), atof(argv[3]));
  return 0;
}
