// Calls so small, or so rare, that what surrounds the arithmetic decides their time. Prints the least CPU time of each.
// usage: small_calls [RESOURCE [WORD]]   runs the cases whose names hold WORD
#define _POSIX_C_SOURCE 200809L
#include "../measure.h"

static Ceed ceed;
static const char *wanted;

// The objects of one case. They are left for the end of the process to free.
typedef struct {
  CeedInt size, step;
  CeedBasis basis;
  CeedQFunction qfunction;
  CeedOperator op;
  CeedVector in[2], out;
} Case;

static void Measure(const char *name, int number, void (*call)(Case *), Case c) {
  char title[80];
  snprintf(title, sizeof title, "%s %d", name, number);
  if (!strstr(title, wanted)) return;
  double least = INFINITY;
  long count = 1;
  for (int round = 0; round < 9;) {
    const clock_t start = clock();
    for (long i = 0; i < count; i++, c.step++) call(&c);
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    if (seconds < 0.01)
      count *= 2;
    else
      round++, least = fmin(least, seconds / (double)count);
  }
  printf("%-56s %10.3f us\n", title, 1e6 * least);
}

static CeedBasis Lagrange(CeedInt dim, CeedInt degree) {
  CeedBasis basis;
  CHECK(CeedBasisCreateTensorH1Lagrange(ceed, dim, 1, degree + 1, degree + 2, CEED_GAUSS, &basis));
  return basis;
}

static CeedQFunction Gallery(const char *name) {
  CeedQFunction qfunction;
  CHECK(CeedQFunctionCreateInteriorByName(ceed, name, &qfunction));
  return qfunction;
}

// Mass on a row of elements that share a face.
static Case Mass(CeedInt dim, CeedInt degree, CeedInt num_elem) {
  const CeedInt nodes = CeedIntPow(degree + 1, dim), points = CeedIntPow(degree + 2, dim), face = nodes / (degree + 1);
  const CeedSize length = (CeedSize)num_elem * (nodes - face) + face, num_values = (CeedSize)num_elem * points;
  CeedInt *offsets = Allocate((size_t)num_elem * nodes, sizeof *offsets);
  for (CeedInt i = 0; i < num_elem * nodes; i++) offsets[i] = i - i / nodes * face;
  CeedElemRestriction space, data;
  CHECK(
      CeedElemRestrictionCreate(ceed, num_elem, nodes, 1, 1, length, CEED_MEM_HOST, CEED_COPY_VALUES, offsets, &space));
  free(offsets);
  CHECK(CeedElemRestrictionCreateStrided(ceed, num_elem, points, 1, num_values, CEED_STRIDES_BACKEND, &data));
  Case c = {.basis = Lagrange(dim, degree),
            .in = {NoiseVector(ceed, length, 0, 0, 1)},
            .out = NoiseVector(ceed, length, 1, 0, 1)};
  CHECK(CeedOperatorCreate(ceed, Gallery("MassApply"), NULL, NULL, &c.op));
  CHECK(CeedOperatorSetField(c.op, "u", space, c.basis, CEED_VECTOR_ACTIVE));
  CHECK(CeedOperatorSetField(c.op, "qdata", data, CEED_BASIS_NONE, NoiseVector(ceed, num_values, 2, 1, 2)));
  CHECK(CeedOperatorSetField(c.op, "v", space, c.basis, CEED_VECTOR_ACTIVE));
  return c;
}

static void ApplyBasis(Case *c) {
  CHECK(CeedBasisApply(c->basis, 1 + c->step % c->size, CEED_NOTRANSPOSE, CEED_EVAL_INTERP, c->in[0], c->out));
}

static void ApplyQFunction(Case *c) { CHECK(CeedQFunctionApply(c->qfunction, c->size, c->in, &c->out)); }

static void ApplyOperator(Case *c) { CHECK(CeedOperatorApply(c->op, c->in[0], c->out, CEED_REQUEST_IMMEDIATE)); }

static void CreateInverse(Case *c) {
  CeedOperator inverse;
  CHECK(CeedOperatorCreateFDMElementInverse(c->op, &inverse, CEED_REQUEST_IMMEDIATE));
  CHECK(CeedOperatorDestroy(&inverse));
}

static void AssembleSymbolic(Case *c) {
  CeedSize count;
  CeedInt *rows, *columns;
  CHECK(CeedOperatorLinearAssembleSymbolic(c->op, &count, &rows, &columns));
  free(rows);
  free(columns);
}

int main(int argc, char **argv) {
  CHECK(CeedInit(argc > 1 ? argv[1] : "/cpu/self", &ceed));
  wanted = argc > 2 ? argv[2] : "";
  for (CeedInt most = 1; most <= 64; most *= 4)
    Measure("quadratic square basis, elements cycling from 1 to", most, ApplyBasis,
            (Case){most, .basis = Lagrange(2, 2), .in = {NoiseVector(ceed, 9 * most, 0, 0, 1)},
                   .out = NoiseVector(ceed, 16 * most, 1, 0, 1)});
  for (CeedInt count = 8; count <= 32768; count *= 8)
    Measure("mass QFunction, points", count, ApplyQFunction,
            (Case){count, .qfunction = Gallery("MassApply"),
                   .in = {NoiseVector(ceed, count, 0, 0, 1), NoiseVector(ceed, count, 1, 0, 1)},
                   .out = NoiseVector(ceed, count, 2, 0, 1)});
  Measure("operator on a linear line, elements", 1, ApplyOperator, Mass(1, 1, 1));
  for (CeedInt dim = 2; dim <= 3; dim++) {
    for (CeedInt count = 1; count <= 256; count *= 16)
      Measure(dim == 2 ? "FDM inverse, squares of degree 9, elements" : "FDM inverse, cubes of degree 9, elements",
              count, CreateInverse, Mass(dim, 9, count));
    for (CeedInt count = 1000; count <= 100000; count *= 100)
      Measure(dim == 2 ? "symbolic assembly, linear squares, elements" : "symbolic assembly, linear cubes, elements",
              count, AssembleSymbolic, Mass(dim, 1, count));
  }
}
