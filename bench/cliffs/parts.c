// Operators that add into a vector far larger than they reach, or from the application's own threads, and restrictions
// and bases on their own. Prints the least wall time of each.
// usage: parts [RESOURCE [WORD]]   runs the cases whose names hold WORD; build it with -fopenmp
#define _POSIX_C_SOURCE 200809L
#include <sys/resource.h>

#include "../measure.h"

static const char *resource;

typedef struct {
  CeedOperator op;
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedEvalMode mode;
  CeedTransposeMode direction;
  CeedVector in, out;
} Case;

static void Call(const Case *c) {
  if (c->op)
    CHECK(CeedOperatorApplyAdd(c->op, c->in, c->out, CEED_REQUEST_IMMEDIATE));
  else if (c->basis)
    CHECK(CeedBasisApply(c->basis, 1, c->direction, c->mode, c->in, c->out));
  else
    CHECK(CeedElemRestrictionApply(c->restriction, c->direction, c->in, c->out, CEED_REQUEST_IMMEDIATE));
}

// Runs the cases in turn or, in a region of two threads, the first two at once.
static double Time(const Case *cases, int count, bool is_in_region, int repeats) {
  double least = INFINITY;
  for (int round = 0; round < 12; round++) {
    const double start = Now();
#pragma omp parallel for schedule(static, 1) num_threads(2) if (is_in_region)
    for (int i = 0; i < count; i++)
      for (int r = 0; r < repeats; r++) Call(&cases[i]);
    least = fmin(least, (Now() - start) / repeats);
  }
  return least;
}

// The nodes of cubes `first` up to `end` of a box, each as one element or as six with the sizes of tetrahedra.
static CeedElemRestriction BoxRestriction(Ceed ceed, int dim, int across, int degree, int first, int end, bool is_tet) {
  const int line = degree + 1, side = across * degree + 1, parts = is_tet ? 6 : 1;
  const int size = is_tet ? line * (line + 1) * (line + 2) / 6 : CeedIntPow(line, dim);
  static const int axes[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
  CeedInt *offsets = Allocate((size_t)(end - first) * parts * size, sizeof *offsets), *next = offsets;
  for (int elem = first * parts; elem < end * parts; elem++)
    for (int node = 0; node < CeedIntPow(line, dim); node++) {
      const int cube = elem / parts, at[3] = {node % line, node / line % line, node / line / line},
                *order = axes[elem % parts];
      if (is_tet && (at[order[0]] < at[order[1]] || at[order[1]] < at[order[2]])) continue;
      *next++ = cube % across * degree + at[0] +
                side * (cube / across % across * degree + at[1] + side * (cube / across / across * degree + at[2]));
    }
  CeedElemRestriction restriction;
  CHECK(CeedElemRestrictionCreate(ceed, (end - first) * parts, size, 1, 1, CeedIntPow(side, dim), CEED_MEM_HOST,
                                  CEED_OWN_POINTER, offsets, &restriction));
  return restriction;
}

static CeedOperator Diffusion(Ceed ceed, int across, int degree, int first, int end, bool is_tet) {
  CeedElemRestriction nodes = BoxRestriction(ceed, 3, across, degree, first, end, is_tet), points;
  CeedInt num_elem, P, Q = is_tet ? (int[]){0, 4, 14, 24, 43}[degree] : CeedIntPow(degree + 2, 3);
  CHECK(CeedElemRestrictionGetNumElements(nodes, &num_elem) || CeedElemRestrictionGetElementSize(nodes, &P));
  const size_t length = (size_t)6 * num_elem * Q + 3 * P * Q;
  CeedScalar *numbers = Allocate(length, sizeof *numbers);
  for (size_t i = 0; i < length; i++) numbers[i] = Noise(1, i);
  CeedBasis basis;
  CeedQFunction qfunction;
  CeedOperator op;
  CeedVector data;
  CHECK(is_tet ? CeedBasisCreateH1(ceed, CEED_TOPOLOGY_TET, 1, P, Q, numbers, numbers, numbers, numbers, &basis)
               : CeedBasisCreateTensorH1Lagrange(ceed, 3, 1, degree + 1, degree + 2, CEED_GAUSS, &basis));
  CHECK(CeedElemRestrictionCreateStrided(ceed, num_elem, Q, 6, 6 * (CeedSize)num_elem * Q, CEED_STRIDES_BACKEND,
                                         &points));
  CHECK(CeedElemRestrictionCreateVector(points, &data, NULL) ||
        CeedVectorSetArray(data, CEED_MEM_HOST, CEED_COPY_VALUES, numbers));
  free(numbers);
  CHECK(CeedQFunctionCreateInteriorByName(ceed, "Poisson3DApply", &qfunction) ||
        CeedOperatorCreate(ceed, qfunction, NULL, NULL, &op));
  CHECK(CeedOperatorSetField(op, "du", nodes, basis, CEED_VECTOR_ACTIVE) ||
        CeedOperatorSetField(op, "dv", nodes, basis, CEED_VECTOR_ACTIVE));
  CHECK(CeedOperatorSetField(op, "qdata", points, CEED_BASIS_NONE, data) || CeedVectorDestroy(&data));
  return op;
}

static Ceed NewCeed(void) {
  Ceed ceed;
  CHECK(CeedInit(resource, &ceed));
  return ceed;
}

static void ManySmallOperators(void) {
  enum { COUNT = 200, ELEMENTS = 400, ACROSS = 159 };
  Ceed ceed = NewCeed();
  const CeedSize length = CeedIntPow(ACROSS + 1, 3);
  CeedVector in = NoiseVector(ceed, length, 2, 0, 1), out = NoiseVector(ceed, length, 3, 0, 1);
  Case cases[COUNT];
  for (int i = 0; i < COUNT; i++)
    cases[i] = (Case){Diffusion(ceed, ACROSS, 1, 20000 * i, 20000 * i + ELEMENTS, false), .in = in, .out = out};
  struct rusage before, after;
  getrusage(RUSAGE_SELF, &before);
  for (int round = 1; round <= 3; round++) {
    const double start = Now();
    for (int i = 0; i < COUNT; i++) Call(&cases[i]);
    printf("200 small operators into 4 million entries, round %d: %.1f ms\n", round, 1e3 * (Now() - start));
  }
  getrusage(RUSAGE_SELF, &after);
  printf("200 small operators into 4 million entries, memory for applying: %ld MB\n",
         (after.ru_maxrss - before.ru_maxrss) >> 10);
}

static void HalvesOfAMesh(bool is_tet, int degree) {
  const int across = 48 / degree, cubes = across * across * across, length = CeedIntPow(across * degree + 1, 3);
  CeedScalar *sum = Allocate(length, sizeof *sum);
  Case halves[2];
  for (int i = 0; i < 2; i++) {
    Ceed ceed = NewCeed();
    halves[i] = (Case){Diffusion(ceed, across, degree, i * cubes / 2, (i + 1) * cubes / 2, is_tet),
                       .in = NoiseVector(ceed, length, 2, 0, 1)};
    CHECK(CeedVectorCreate(ceed, length, &halves[i].out) ||
          CeedVectorSetArray(halves[i].out, CEED_MEM_HOST, CEED_USE_POINTER, sum));
  }
  const double outside = Time(halves, 1, false, 2), inside = Time(halves, 1, true, 2);
  printf("region, %s of degree %d: %.2f times as long inside; two Ceeds %.2f times as fast as one thread\n",
         is_tet ? "tetrahedra" : "hexahedra", degree, inside / outside,
         Time(halves, 2, false, 2) / Time(halves, 2, true, 2));
}

static void LoneParts(void) {
  enum { ACROSS = 500 };
  Ceed ceed = NewCeed();
  const Case scatter = {.restriction = BoxRestriction(ceed, 2, ACROSS, 1, 0, ACROSS * ACROSS, false),
                        .direction = CEED_TRANSPOSE,
                        .in = NoiseVector(ceed, 4 * ACROSS * ACROSS, 2, 0, 1),
                        .out = NoiseVector(ceed, (ACROSS + 1) * (ACROSS + 1), 3, 0, 1)};
  printf("transposed restriction of linear quadrilaterals: %.3f ms\n", 1e3 * Time(&scatter, 1, false, 5));
  for (int degree = 4; degree <= 11; degree += degree < 7 ? 3 : 2) {
    Case c = {.in = NoiseVector(ceed, 3 * CeedIntPow(degree + 2, 3), 2, 0, 1),
              .out = NoiseVector(ceed, 3 * CeedIntPow(degree + 2, 3), 3, 0, 1)};
    CHECK(CeedBasisCreateTensorH1Lagrange(ceed, 3, 1, degree + 1, degree + 2, CEED_GAUSS, &c.basis));
    printf("one hexahedron of degree %d; values, back, gradient, back:", degree);
    for (int i = 0; i < 4; i++) {
      c.mode = i / 2 ? CEED_EVAL_GRAD : CEED_EVAL_INTERP, c.direction = i % 2 ? CEED_TRANSPOSE : CEED_NOTRANSPOSE;
      printf(" %.2f", 1e6 * Time(&c, 1, false, 100));
    }
    printf(" us\n");
  }
}

int main(int argc, char **argv) {
  resource = argc > 1 ? argv[1] : "/cpu/self";
  const char *wanted = argc > 2 ? argv[2] : "";
  if (strstr("small operators", wanted)) ManySmallOperators();
  for (int i = 0; strstr("region", wanted) && i < 6; i++) HalvesOfAMesh(i < 3, 1 << i % 3);
  if (strstr("lone parts", wanted)) LoneParts();
}
