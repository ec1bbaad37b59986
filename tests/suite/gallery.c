// The built-in QFunctions.
#include <string.h>

#include "harness.h"

enum { COUNT = 19 };

static CeedQFunction Named(Ceed ceed, const char *format, int dim) {
  CeedQFunction qfunction;
  char name[32];
  snprintf(name, sizeof name, format, dim);
  OK(CeedQFunctionCreateInteriorByName(ceed, name, &qfunction));
  return qfunction;
}

// Applies a QFunction to one or two arrays, and destroys it.
static CeedScalar *Evaluate(Ceed ceed, CeedQFunction qfunction, const CeedScalar *first, const CeedScalar *second) {
  CeedQFunctionField *inputs, *outputs;
  CeedVector u[2] = {0}, v;
  CeedInt size;
  OK(CeedQFunctionGetFields(qfunction, NULL, &inputs, NULL, &outputs));
  for (int f = 0; f < (second ? 2 : 1); f++) {
    OK(CeedQFunctionFieldGetSize(inputs[f], &size));
    u[f] = VectorFrom(ceed, size * COUNT, f ? second : first);
  }
  OK(CeedQFunctionFieldGetSize(outputs[0], &size));
  OK(CeedVectorCreate(ceed, size * COUNT, &v));
  OK(CeedQFunctionApply(qfunction, COUNT, u, &v));
  CeedScalar *result = VectorValues(v);
  for (int f = 0; f < 2; f++) OK(CeedVectorDestroy(&u[f]));
  OK(CeedVectorDestroy(&v));
  OK(CeedQFunctionDestroy(&qfunction));
  return result;
}

// Well conditioned, with negative determinants.
static CeedScalar *RandomJacobians(int dim) {
  CeedScalar *dx = RandomArray(dim * dim * COUNT);
  for (int d = 0; d < dim; d++)
    for (int q = 0; q < COUNT; q++) dx[(d * dim + d) * COUNT + q] += d ? 4 : -4;
  return dx;
}

static double Determinant(int dim, const CeedScalar *dx) {
  double m[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, sum = 0;
  for (int s = 0; s < dim * dim; s++) m[s % dim][s / dim] = dx[s * COUNT];
  for (int j = 0; j < 3; j++)
    sum += m[0][j] * (m[1][(j + 1) % 3] * m[2][(j + 2) % 3] - m[1][(j + 2) % 3] * m[2][(j + 1) % 3]);
  return sum;
}

TEST(MassScalesByTheDeterminant) {
  for (int dim = 1; dim <= 3; dim++) {
    CeedScalar *dx = RandomJacobians(dim), *weights = RandomArray(COUNT), *u = RandomArray(3 * COUNT);
    CeedScalar *qdata = Evaluate(ceed, Named(ceed, "Mass%dDBuild", dim), dx, weights);
    CeedScalar *v = Evaluate(ceed, Named(ceed, dim == 3 ? "Vector3MassApply" : "MassApply", 0), u, qdata);
    for (int i = 0; i < (dim == 3 ? 3 : 1) * COUNT; i++)
      CHECK_NEAR(v[i], weights[i % COUNT] * Determinant(dim, dx + i % COUNT) * u[i], ROUNDING(1000));
  }
}

// For a physical gradient g, du = J^T g, and then J dv = w det(J) g.
static void CheckPoisson(Ceed ceed, int dim, int num_comp) {
  CeedScalar *dx = RandomJacobians(dim), *weights = RandomArray(COUNT);
  const int block = num_comp * COUNT;
  CeedScalar *g = RandomArray(dim * block), *du = SCRATCH(CeedScalar, dim * block);
  for (int n = 0; n < block; n++)
    for (int s = 0; s < dim * dim; s++) du[s / dim * block + n] += dx[s * COUNT + n % COUNT] * g[s % dim * block + n];
  CeedScalar *qdata = Evaluate(ceed, Named(ceed, "Poisson%dDBuild", dim), dx, weights);
  CeedScalar *dv =
      Evaluate(ceed, Named(ceed, num_comp == 3 ? "Vector3Poisson%dDApply" : "Poisson%dDApply", dim), du, qdata);
  for (int n = 0; n < block; n++) {
    for (int i = 0, q = n % COUNT; i < dim; i++) {
      double flux = 0;
      for (int j = 0; j < dim; j++) flux += dx[(j * dim + i) * COUNT + q] * dv[j * block + n];
      CHECK_NEAR(flux, weights[q] * Determinant(dim, dx + q) * g[i * block + n], ROUNDING(5000));
    }
  }
}

TEST(PoissonGivesThePhysicalFlux) {
  for (int dim = 1; dim <= 3; dim++) {
    CheckPoisson(ceed, dim, 1);
    CheckPoisson(ceed, dim, 3);
  }
}

TEST(PoissonDataIsInVoigtOrder) {
  CeedScalar *qdata = RandomArray(6 * COUNT), du[3 * COUNT] = {1};
  CeedScalar *dv = Evaluate(ceed, Named(ceed, "Poisson3DApply", 0), du, qdata);
  CHECK(dv[0] == qdata[0] && dv[COUNT] == qdata[5 * COUNT] && dv[2 * COUNT] == qdata[4 * COUNT]);
}

static CeedQFunction WithFields(Ceed ceed, const char *name, CeedInt second_size, CeedInt output_size, CeedInt count) {
  CeedQFunction qfunction = Named(ceed, name, 0);
  OK(CeedQFunctionAddInput(qfunction, "a", 3, CEED_EVAL_NONE));
  if (second_size) OK(CeedQFunctionAddInput(qfunction, "b", second_size, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(qfunction, "y", output_size, CEED_EVAL_NONE));
  if (!count) return qfunction;
  CeedQFunctionContext context;
  OK(CeedQFunctionContextCreate(ceed, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof count, &count));
  OK(CeedQFunctionSetContext(qfunction, context));
  OK(CeedQFunctionContextDestroy(&context));
  return qfunction;
}

TEST(CopiesAndScalings) {
  CeedScalar *a = RandomArray(3 * COUNT), *b = RandomArray(3 * COUNT);
  CeedQFunction identity;
  bool is_identity;
  OK(CeedQFunctionRegisterAll());
  OK(CeedQFunctionCreateIdentity(ceed, 3, CEED_EVAL_GRAD, CEED_EVAL_NONE, &identity));
  OK(CeedQFunctionIsIdentity(identity, &is_identity));
  CHECK(is_identity);
  const CeedScalar *copied = Evaluate(ceed, identity, a, NULL);
  const CeedScalar *scaled = Evaluate(ceed, WithFields(ceed, "Scale", 3, 3, 3), a, b);
  for (int i = 0; i < 3 * COUNT; i++) CHECK(copied[i] == a[i] && scaled[i] == a[i] * b[i]);
  copied = Evaluate(ceed, WithFields(ceed, "Identity to scalar", 0, 1, 0), a, NULL);
  scaled = Evaluate(ceed, WithFields(ceed, "Scale (scalar)", 1, 3, 3), a, b);
  for (int i = 0; i < 3 * COUNT; i++) CHECK(copied[i % COUNT] == a[i % COUNT] && scaled[i] == a[i] * b[i % COUNT]);
}

TEST(MisuseIsRefused) {
  CeedQFunction qfunction;
  REFUSED(CeedQFunctionCreateInteriorByName(ceed, "Mass", &qfunction), CEED_ERROR_UNSUPPORTED, "\"Mass\"");
  REFUSED(CeedQFunctionCreateInteriorByName(ceed, NULL, &qfunction), CEED_ERROR_INCOMPLETE, "NULL");
  CeedVector v[] = {RandomVector(ceed, 3), RandomVector(ceed, 3), RandomVector(ceed, 3)};
  CeedQFunction faulty[] = {WithFields(ceed, "Scale", 3, 3, 0), WithFields(ceed, "Scale", 0, 3, 3),
                            WithFields(ceed, "Scale", 2, 3, 3)};
  REFUSED(CeedQFunctionApply(faulty[0], 1, v, v + 2), CEED_ERROR_INCOMPLETE, "context");
  REFUSED(CeedQFunctionApply(faulty[1], 1, v, v + 2), CEED_ERROR_INCOMPLETE, "2 input fields");
  REFUSED(CeedQFunctionApply(faulty[2], 1, v, v + 2), CEED_ERROR_DIMENSION, "\"b\" has size 2");
  for (int i = 0; i < 3; i++) {
    OK(CeedQFunctionDestroy(&faulty[i]));
    OK(CeedVectorDestroy(&v[i]));
  }
}

TEST(NamesAndFlopsArePreset) {
  const struct {
    const char *name, *kernel_name;
    CeedSize flops;
  } cases[] = {{"Poisson3DBuild", "Poisson3DBuild", 69},
               {"Vector3Poisson2DApply", "Vector3Poisson2DApply", 18},
               {"Identity to scalar", "IdentityScalar", 0},
               {"Scale (scalar)", "ScaleScalar", -1}};
  for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
    CeedQFunction qfunction = Named(ceed, cases[c].name, 0);
    const char *name, *kernel_name;
    CeedSize flops;
    OK(CeedQFunctionGetName(qfunction, &name));
    OK(CeedQFunctionGetKernelName(qfunction, &kernel_name));
    OK(CeedQFunctionGetFlopsEstimate(qfunction, &flops));
    CHECK(!strcmp(name, cases[c].name) && !strcmp(kernel_name, cases[c].kernel_name) && flops == cases[c].flops);
    OK(CeedQFunctionDestroy(&qfunction));
  }
}
