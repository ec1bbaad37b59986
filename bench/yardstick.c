// Times finite element operators through the public ceed.h interface alone, so that one source
// measures any library that offers it. README.md describes the options and the columns.
#define _POSIX_C_SOURCE 200809L
#include <ceed.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "measure.h"
#include "physics.h"

typedef enum { HEX_GAUSS, HEX_LOBATTO, HEX_POINTS, TET_H1, TET_HCURL } Space;

typedef struct {
  CeedQFunctionUser f;
  const char *source;
} Physics;
#define PHYSICS(name) \
  { name, name##_loc }

typedef struct {
  const char *name;
  Space space;
  int extra_points;  // hexahedra: quadrature points per direction, less the degree
  int components, data_size;
  CeedEvalMode modes[2];  // CEED_EVAL_NONE marks an unused slot
  Physics setup, apply;
} Problem;

static const Problem problems[] = {
    {"bp1", HEX_GAUSS, 2, 1, 1, {CEED_EVAL_INTERP}, PHYSICS(MassData), PHYSICS(Mass1)},
    {"bp2", HEX_GAUSS, 2, 3, 1, {CEED_EVAL_INTERP}, PHYSICS(MassData), PHYSICS(Mass3)},
    {"bp3", HEX_GAUSS, 2, 1, 6, {CEED_EVAL_GRAD}, PHYSICS(DiffusionData), PHYSICS(Diffusion1)},
    {"bp4", HEX_GAUSS, 2, 3, 6, {CEED_EVAL_GRAD}, PHYSICS(DiffusionData), PHYSICS(Diffusion3)},
    {"bp5", HEX_LOBATTO, 1, 1, 6, {CEED_EVAL_GRAD}, PHYSICS(DiffusionData), PHYSICS(Diffusion1)},
    {"bp6", HEX_LOBATTO, 1, 3, 6, {CEED_EVAL_GRAD}, PHYSICS(DiffusionData), PHYSICS(Diffusion3)},
    {"solid", HEX_GAUSS, 1, 3, 19, {CEED_EVAL_GRAD}, PHYSICS(SolidData), PHYSICS(SolidTangent)},
    {"points", HEX_POINTS, 1, 3, 6, {CEED_EVAL_GRAD}, {NULL, NULL}, PHYSICS(Diffusion3)},
    {"tet", TET_H1, 0, 1, 6, {CEED_EVAL_GRAD}, PHYSICS(DiffusionData), PHYSICS(Diffusion1)},
    {"maxwell", TET_HCURL, 0, 1, 12, {CEED_EVAL_INTERP, CEED_EVAL_CURL}, PHYSICS(MaxwellData), PHYSICS(Maxwell)},
};

typedef struct {
  const char *resource, *action;
  double dofs, seconds;
  int shuffle;
} Options;

// ---- Meshes: n^3 cubes, whole or cut into six tetrahedra, with nodes numbered as elements first meet them.

typedef struct {
  int n, is_tet, elements, *cube_order;
} Mesh;

typedef struct {
  int size;  // nodes per element
  CeedInt count, *offsets;
  int64_t *site;  // lattice site of each node
} Numbering;

static void TetCorners(const int cube[3], int which, int corner[4][3]) {
  static const int paths[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
  memcpy(corner[0], cube, sizeof corner[0]);
  for (int v = 1; v < 4; v++) memcpy(corner[v], corner[v - 1], sizeof corner[0]), corner[v][paths[which][v - 1]]++;
}

// Lists the barycentric indices of the nodes of a tetrahedron and returns their number.
static int TetNodes(int degree, int index[][4]) {
  int count = 0;
  for (int k = 0; k <= degree; k++)
    for (int j = 0; j + k <= degree; j++)
      for (int i = 0; i + j + k <= degree; i++)
        memcpy(index[count++], (int[]){degree - i - j - k, i, j, k}, sizeof index[0]);
  return count;
}

// A run of unknowns that sits at one point of an element; `at` is in units of 1/scale of a cube.
typedef struct {
  int at[4], unknowns;
} Site;

static Numbering NumberSites(const Mesh *mesh, int scale, const Site *sites, int num_sites) {
  const int64_t side = (int64_t)scale * mesh->n + 1;
  CeedInt *first = Allocate(side * side * side, sizeof *first);  // number + 1, or 0 while unseen
  Numbering result = {0};
  for (int s = 0; s < num_sites; s++) result.size += sites[s].unknowns;
  result.offsets = Allocate((size_t)mesh->elements * result.size, sizeof(CeedInt));
  result.site = Allocate((size_t)mesh->elements * result.size, sizeof(int64_t));
  CeedInt *next = result.offsets;
  for (int e = 0; e < mesh->elements; e++) {
    const int c = mesh->cube_order[mesh->is_tet ? e / 6 : e],
              cube[3] = {c % mesh->n, c / mesh->n % mesh->n, c / mesh->n / mesh->n};
    int corner[4][3];
    TetCorners(cube, e % 6, corner);
    for (int s = 0; s < num_sites; s++) {
      int64_t site = 0;
      for (int d = 2; d >= 0; d--) {
        int x = mesh->is_tet ? 0 : scale * cube[d] + sites[s].at[d];
        for (int v = 0; mesh->is_tet && v < 4; v++) x += sites[s].at[v] * corner[v][d];
        site = site * side + x;
      }
      if (!first[site] && sites[s].unknowns)
        result.site[result.count] = site, first[site] = result.count + 1, result.count += sites[s].unknowns;
      for (int u = 0; u < sites[s].unknowns; u++) *next++ = first[site] - 1 + u;
    }
  }
  free(first);
  return result;
}

static Numbering NumberLagrange(const Mesh *mesh, int p) {
  const int limit = (p + 1) * (p + 1) * (p + 1);
  Site sites[limit];
  int index[limit][4], count = mesh->is_tet ? TetNodes(p, index) : limit;
  for (int s = 0; s < count; s++) {
    sites[s] = (Site){{s % (p + 1), s / (p + 1) % (p + 1), s / (p + 1) / (p + 1)}, 1};
    if (mesh->is_tet) memcpy(sites[s].at, index[s], sizeof index[s]);
  }
  return NumberSites(mesh, p, sites, count);
}

// Edge, face and interior unknowns of first-kind Nedelec elements, placed at the centre of each entity.
static Numbering NumberNedelec(const Mesh *mesh, int p) {
  const int unknowns[] = {0, 0, p, p * (p - 1), p * (p - 1) * (p - 2) / 2};
  Site sites[11];
  int count = 0;
  for (int corners = 2; corners <= 4; corners++)
    for (unsigned set = 0; set < 16; set++) {
      if (__builtin_popcount(set) != corners) continue;
      for (int v = 0; v < 4; v++) sites[count].at[v] = (set >> v & 1) * 12 / corners;
      sites[count++].unknowns = unknowns[corners];
    }
  return NumberSites(mesh, 12, sites, count);
}

// Consumes the numbering. Components are interleaved.
static CeedElemRestriction Restrict(Ceed ceed, const Mesh *mesh, Numbering nodes, int components, int is_curl) {
  const size_t entries = (size_t)mesh->elements * nodes.size;
  const CeedSize length = (CeedSize)nodes.count * components;
  CeedElemRestriction restriction;
  for (size_t i = 0; i < entries; i++) nodes.offsets[i] *= components;
  if (is_curl) {
    CeedInt8 *bands = Allocate(3 * entries, sizeof *bands);
    for (size_t i = 0; i < entries; i++) {
      const int local = i % nodes.size;
      bands[3 * i + 1] = Noise(1, i) < 0.5 ? -1 : 1;
      if (local % 2 && Noise(2, i) < 0.3) bands[3 * i] = bands[3 * i - 1] = -1, bands[3 * i + 1] = 0;
    }
    CHECK(CeedElemRestrictionCreateCurlOriented(ceed, mesh->elements, nodes.size, components, 1, length, CEED_MEM_HOST,
                                                CEED_COPY_VALUES, nodes.offsets, bands, &restriction));
    free(bands);
  } else {
    CHECK(CeedElemRestrictionCreate(ceed, mesh->elements, nodes.size, components, 1, length, CEED_MEM_HOST,
                                    CEED_COPY_VALUES, nodes.offsets, &restriction));
  }
  free(nodes.offsets), free(nodes.site);
  return restriction;
}

// ---- Bases

// Tetrahedra get as many points as the usual rules of order 2p have, at arbitrary places: the cost is the same.
static CeedBasis TetBasis(Ceed ceed, int p, int components, int Q, int is_curl) {
  int index[(p + 1) * (p + 1) * (p + 1)][4];
  const int P = is_curl ? p * (p + 2) * (p + 3) / 2 : TetNodes(p, index);
  CeedScalar *values = Allocate(3 * P * Q, sizeof *values), *slopes = Allocate(3 * P * Q, sizeof *slopes), where[3 * Q],
             weights[Q];
  CeedBasis basis;
  for (int q = 0; q < Q; q++) {
    double l[4], sum = 0;
    for (int v = 0; v < 4; v++) sum += l[v] = 0.05 + Noise(3, 4 * q + v);
    for (int v = 0; v < 4; v++) l[v] /= sum;
    for (int d = 0; d < 3; d++) where[d * Q + q] = l[d + 1];
    weights[q] = 1.0 / (6 * Q);
    for (int n = 0; !is_curl && n < P; n++) {
      double f[4] = {1, 1, 1, 1}, df[4] = {0}, partial[4];
      for (int v = 0; v < 4; v++)
        for (int m = 0; m < index[n][v]; m++)
          df[v] = (df[v] * (p * l[v] - m) + f[v] * p) / (m + 1), f[v] *= (p * l[v] - m) / (m + 1);
      for (int v = 0; v < 4; v++) partial[v] = df[v] * f[(v + 1) % 4] * f[(v + 2) % 4] * f[(v + 3) % 4];
      values[q * P + n] = f[0] * f[1] * f[2] * f[3];
      for (int d = 0; d < 3; d++) slopes[(d * Q + q) * P + n] = partial[d + 1] - partial[0];
    }
  }
  for (int i = 0; is_curl && i < 3 * P * Q; i++) values[i] = Noise(4, i) - 0.5, slopes[i] = Noise(5, i) - 0.5;
  CHECK((is_curl ? CeedBasisCreateHcurl : CeedBasisCreateH1)(ceed, CEED_TOPOLOGY_TET, components, P, Q, values, slopes,
                                                             where, weights, &basis));
  free(values), free(slopes);
  return basis;
}

static CeedBasis MakeBasis(Ceed ceed, const Problem *problem, int degree, int is_geometry) {
  static const int tet_points[] = {0, 4, 14, 24, 43, 74, 126};
  const int p = is_geometry ? 1 : degree, components = is_geometry ? 3 : problem->components;
  CeedBasis basis;
  if (problem->space >= TET_H1) {
    CHECK(degree > 6);
    return TetBasis(ceed, p, components, tet_points[degree], problem->space == TET_HCURL && !is_geometry);
  }
  CHECK(CeedBasisCreateTensorH1Lagrange(ceed, 3, components, p + 1, degree + problem->extra_points,
                                        problem->space == HEX_LOBATTO ? CEED_GAUSS_LOBATTO : CEED_GAUSS, &basis));
  return basis;
}

// ---- Operators

// Fills `data` from a mesh whose vertices are moved at random, so that no two elements are alike.
static void ComputeGeometry(Ceed ceed, const Problem *problem, const Mesh *mesh, int degree, CeedElemRestriction layout,
                            CeedVector data) {
  Numbering vertices = NumberLagrange(mesh, 1);
  CeedVector x;
  CeedScalar *xs;
  CHECK(CeedVectorCreate(ceed, 3 * (CeedSize)vertices.count, &x));
  CHECK(CeedVectorGetArrayWrite(x, CEED_MEM_HOST, &xs));
  for (CeedInt v = 0; v < vertices.count; v++)
    for (int64_t d = 0, site = vertices.site[v]; d < 3; d++, site /= mesh->n + 1)
      xs[3 * v + d] = (site % (mesh->n + 1) + 0.2 * Noise(6, 3 * vertices.site[v] + d)) / mesh->n;
  CHECK(CeedVectorRestoreArray(x, &xs));

  CeedElemRestriction restriction = Restrict(ceed, mesh, vertices, 3, 0);
  CeedBasis basis = MakeBasis(ceed, problem, degree, 1);
  CeedQFunction qf;
  CeedOperator op;
  CHECK(CeedQFunctionCreateInterior(ceed, 1, problem->setup.f, problem->setup.source, &qf));
  CHECK(CeedQFunctionAddInput(qf, "dx", 9, CEED_EVAL_GRAD));
  CHECK(CeedQFunctionAddInput(qf, "weight", 1, CEED_EVAL_WEIGHT));
  CHECK(CeedQFunctionAddOutput(qf, "data", problem->data_size, CEED_EVAL_NONE));
  CHECK(CeedOperatorCreate(ceed, qf, CEED_QFUNCTION_NONE, CEED_QFUNCTION_NONE, &op));
  CHECK(CeedOperatorSetField(op, "dx", restriction, basis, CEED_VECTOR_ACTIVE));
  CHECK(CeedOperatorSetField(op, "weight", CEED_ELEMRESTRICTION_NONE, basis, CEED_VECTOR_NONE));
  CHECK(CeedOperatorSetField(op, "data", layout, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  CHECK(CeedOperatorApply(op, x, data, CEED_REQUEST_IMMEDIATE));
  CeedOperatorDestroy(&op), CeedQFunctionDestroy(&qf), CeedBasisDestroy(&basis),
      CeedElemRestrictionDestroy(&restriction), CeedVectorDestroy(&x);
}

// Each element holds between half and one and a half times `mean` material points.
static CeedElemRestriction RestrictPoints(Ceed ceed, int elements, int mean, int components, CeedInt *points) {
  CeedInt *offsets = Allocate((size_t)elements * (2 * mean + 1) + 1, sizeof *offsets);
  CeedElemRestriction restriction;
  offsets[0] = elements + 1;
  for (int e = 0; e < elements; e++) offsets[e + 1] = offsets[e] + (CeedInt)(mean * (0.5 + Noise(7, e)));
  *points = offsets[elements] - offsets[0];
  for (CeedInt i = 0; i < *points; i++) offsets[elements + 1 + i] = i;
  CHECK(CeedElemRestrictionCreateAtPoints(ceed, elements, *points, components, (CeedSize)*points * components,
                                          CEED_MEM_HOST, CEED_COPY_VALUES, offsets, &restriction));
  free(offsets);
  return restriction;
}

static CeedQFunction MakeQFunction(Ceed ceed, const Problem *problem) {
  CeedQFunction qf;
  CeedQFunctionContext context;
  Lame lame = {1.5, 0.8};
  CHECK(CeedQFunctionCreateInterior(ceed, 1, problem->apply.f, problem->apply.source, &qf));
  CHECK(CeedQFunctionAddInput(qf, "data", problem->data_size, CEED_EVAL_NONE));
  for (int m = 0; m < 2 && problem->modes[m]; m++) {
    const int size =
        problem->components * (problem->modes[m] == CEED_EVAL_INTERP && problem->space != TET_HCURL ? 1 : 3);
    CHECK(CeedQFunctionAddInput(qf, m ? "u1" : "u0", size, problem->modes[m]));
    CHECK(CeedQFunctionAddOutput(qf, m ? "v1" : "v0", size, problem->modes[m]));
  }
  if (problem->apply.f != SolidTangent) return qf;
  CHECK(CeedQFunctionContextCreate(ceed, &context));
  CHECK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof lame, &lame));
  CHECK(CeedQFunctionSetContext(qf, context));
  CHECK(CeedQFunctionSetContextWritable(qf, false));
  CeedQFunctionContextDestroy(&context);
  return qf;
}

// Also reports the bytes that one application must move: input, output, point data and offsets, once each.
static CeedOperator MakeOperator(Ceed ceed, const Problem *problem, int p, const Options *options, CeedSize *dofs,
                                 double *bytes) {
  const int is_curl = problem->space == TET_HCURL;
  const int n =
      fmax(1, round(cbrt(options->dofs / (is_curl ? p * (3.0 * p * p + 3 * p + 1) : problem->components * p * p * p))));
  Mesh mesh = {n, problem->space >= TET_H1, n * n * n * (problem->space >= TET_H1 ? 6 : 1),
               Allocate(n * n * n, sizeof(int))};
  for (int c = 0; c < n * n * n; c++) {
    const int other = options->shuffle ? (int)(Noise(8, c) * (c + 1)) : c;
    mesh.cube_order[c] = mesh.cube_order[other], mesh.cube_order[other] = c;
  }
  const Numbering nodes = is_curl ? NumberNedelec(&mesh, p) : NumberLagrange(&mesh, p);
  CeedElemRestriction restriction = Restrict(ceed, &mesh, nodes, problem->components, is_curl), layout;
  CeedBasis basis = MakeBasis(ceed, problem, p, 0);
  CeedQFunction qf = MakeQFunction(ceed, problem);
  CeedOperator op;
  CeedVector data;
  CeedInt Q, points;
  CHECK(CeedBasisGetNumQuadraturePoints(basis, &Q));
  *dofs = (CeedSize)nodes.count * problem->components;
  *bytes = 16.0 * *dofs + (is_curl ? 7.0 : 4.0) * mesh.elements * nodes.size;
  if (problem->space == HEX_POINTS) {
    CeedElemRestriction places = RestrictPoints(ceed, mesh.elements, Q, 3, &points);
    CeedVector where = NoiseVector(ceed, 3 * (CeedSize)points, 9, -1, 1);
    layout = RestrictPoints(ceed, mesh.elements, Q, problem->data_size, &points);
    data = NoiseVector(ceed, (CeedSize)points * problem->data_size, 10, 0, 1);
    CHECK(CeedOperatorCreateAtPoints(ceed, qf, CEED_QFUNCTION_NONE, CEED_QFUNCTION_NONE, &op));
    CHECK(CeedOperatorAtPointsSetPoints(op, places, where));
    CeedElemRestrictionDestroy(&places), CeedVectorDestroy(&where);
    *bytes += 8.0 * points * (3 + problem->data_size);
  } else {
    const CeedSize length = (CeedSize)mesh.elements * Q * problem->data_size;
    CHECK(CeedElemRestrictionCreateStrided(ceed, mesh.elements, Q, problem->data_size, length, CEED_STRIDES_BACKEND,
                                           &layout));
    CHECK(CeedElemRestrictionCreateVector(layout, &data, NULL));
    ComputeGeometry(ceed, problem, &mesh, p, layout, data);
    CHECK(CeedOperatorCreate(ceed, qf, CEED_QFUNCTION_NONE, CEED_QFUNCTION_NONE, &op));
    *bytes += 8.0 * length;
  }
  CHECK(CeedOperatorSetField(op, "data", layout, CEED_BASIS_NONE, data));
  for (int m = 0; m < 2 && problem->modes[m]; m++) {
    CHECK(CeedOperatorSetField(op, m ? "u1" : "u0", restriction, basis, CEED_VECTOR_ACTIVE));
    CHECK(CeedOperatorSetField(op, m ? "v1" : "v0", restriction, basis, CEED_VECTOR_ACTIVE));
  }
  CeedQFunctionDestroy(&qf), CeedBasisDestroy(&basis), CeedVectorDestroy(&data);
  CeedElemRestrictionDestroy(&layout), CeedElemRestrictionDestroy(&restriction), free(mesh.cube_order);
  return op;
}

// ---- Measurement

// Seconds per run of the action. The closing norm waits for a device to finish.
static double Run(const char *action, CeedOperator op, CeedVector x, CeedVector y, int repeats) {
  const double start = Now();
  CeedScalar norm;
  for (int i = 0; i < repeats; i++) {
    if (!strcmp(action, "diagonal"))
      CHECK(CeedOperatorLinearAssembleDiagonal(op, y, CEED_REQUEST_IMMEDIATE));
    else if (!strcmp(action, "assemble"))
      CHECK(CeedOperatorLinearAssemble(op, y));
    else
      CHECK(CeedOperatorApply(op, x, y, CEED_REQUEST_IMMEDIATE));
  }
  CHECK(CeedVectorNorm(y, CEED_NORM_2, &norm));
  return (Now() - start) / repeats;
}

static void Measure(const Problem *problem, int degree, const Options *options) {
  Ceed ceed;
  CeedSize dofs, outputs;
  double bytes, best = INFINITY;
  uint64_t first_bits, last_bits;
  CHECK(CeedInit(options->resource, &ceed));
  CeedOperator op = MakeOperator(ceed, problem, degree, options, &dofs, &bytes);
  CeedVector x = NoiseVector(ceed, dofs, 13, -1, 1), y;
  CeedMemType memory;
  outputs = dofs;
  if (!strcmp(options->action, "assemble")) {
    CeedInt *rows, *columns;
    CHECK(CeedOperatorLinearAssembleSymbolic(op, &outputs, &rows, &columns));
    free(rows), free(columns);
    bytes += 8.0 * outputs;
  }
  CHECK(CeedVectorCreate(ceed, outputs, &y));
  CHECK(CeedGetPreferredMemType(ceed, &memory));
  CHECK(CeedVectorSyncArray(x, memory));
  const double first = Run(options->action, op, x, y, 1);
  Checksum(y, &first_bits);
  const int repeats = fmax(1, options->seconds / 3 / Run(options->action, op, x, y, 1));
  for (int round = 0; round < 3; round++) best = fmin(best, Run(options->action, op, x, y, repeats));
  const double checksum = Checksum(y, &last_bits);
  printf("%s\t%d\t%s\t%s\t%td\t%.1f\t%.4f\t%.1f\t%.1f\t%s\t%.12e\n", problem->name, degree, options->action,
         options->resource, dofs, 1e3 * first, 1e3 * best, 1e-6 * dofs / best, 1e-9 * bytes / best,
         first_bits == last_bits ? "yes" : "no", checksum);
  fflush(stdout);
  CeedVectorDestroy(&x), CeedVectorDestroy(&y), CeedOperatorDestroy(&op), CeedDestroy(&ceed);
}

int main(int argc, char **argv) {
  Options options = {"/cpu/self", "apply", 1e6, 0.3, 0};
  const char *names = "bp3", *degrees = "4";
  int measured = 0;
  for (int flag; (flag = getopt(argc, argv, "r:p:d:n:a:t:s")) != -1;) {
    if (flag == 'r')
      options.resource = optarg;
    else if (flag == 'p')
      names = optarg;
    else if (flag == 'd')
      degrees = optarg;
    else if (flag == 'n')
      options.dofs = strtod(optarg, NULL);
    else if (flag == 'a' && IsListed("apply,diagonal,assemble", optarg))
      options.action = optarg;
    else if (flag == 't')
      options.seconds = strtod(optarg, NULL);
    else if (flag == 's')
      options.shuffle = 1;
    else
      return fprintf(stderr,
                     "usage: yardstick [-r resource] [-p problems] [-d degrees] [-n unknowns] [-a action] [-t seconds] "
                     "[-s]\n"),
             2;
  }
  for (size_t i = 0; i < sizeof problems / sizeof *problems; i++)
    for (int degree = 1; degree <= 20; degree++) {
      char word[16];
      snprintf(word, sizeof word, "%d", degree);
      if (IsListed(names, problems[i].name) && IsListed(degrees, word))
        Measure(&problems[i], degree, &options), measured++;
    }
  if (!measured) fprintf(stderr, "yardstick: no problem matches -p %s -d %s\n", names, degrees);
  return !measured;
}
