// QFunctions that the application has compiled itself.
#include <stdlib.h>

#include "line.h"
#include "vendor.h"

// As in ceed/cuda.h, which needs the toolkit.
CEED_EXTERN int CeedQFunctionSetCUDAUserFunction(CeedQFunction qfunction, void *kernel);

// The same as Scale.
static const char kernel_format[] =
    "typedef %s Scalar;\n"
    "struct Fields { const Scalar *in[16]; Scalar *out[16]; };\n"
    "extern \"C\" __global__ void Own(void *ctx, int Q, Fields fields) {\n"
    "  const int q = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "  if (q < Q) fields.out[0][q] = *(Scalar *)ctx * fields.in[0][q];\n"
    "}\n";

static void *CompileKernel(void) {
  enum { MAJOR = 75, MINOR = 76 };
  char source[sizeof kernel_format + 8], option[64];
  int major, minor;
  void *program, *module, *kernel;
  size_t size;
  SelectFirstDevice();
  VENDOR("cuDeviceGetAttribute", (int *, int, int), &major, MAJOR, 0);
  VENDOR("cuDeviceGetAttribute", (int *, int, int), &minor, MINOR, 0);
  snprintf(source, sizeof source, kernel_format, CEED_SCALAR_TYPE == CEED_SCALAR_FP32 ? "float" : "double");
  snprintf(option, sizeof option, "--gpu-architecture=sm_%d%d", major, minor);
  VENDOR("nvrtcCreateProgram", (void **, const char *, const char *, int, void *, void *), &program, source, "own.cu",
         0, NULL, NULL);
  VENDOR("nvrtcCompileProgram", (void *, int, const char **), program, 1, (const char *[]){option});
  VENDOR("nvrtcGetCUBINSize", (void *, size_t *), program, &size);
  char *code = SCRATCH(char, size);
  VENDOR("nvrtcGetCUBIN", (void *, char *), program, code);
  VENDOR("nvrtcDestroyProgram", (void **), &program);
  VENDOR("cuModuleLoadData", (void **, const void *), &module, code);
  VENDOR("cuModuleGetFunction", (void **, void *, const char *), &kernel, module, "Own");
  return kernel;
}

static CeedQFunction CompiledQFunction(Ceed ceed) {
  static void *kernel;
  if (!IsCuda()) SkipTest("only CUDA takes compiled kernels");
  if (!kernel) kernel = CompileKernel();
  CeedQFunction qfunction = LineQFunction(ceed, false);
  OK(CeedQFunctionSetCUDAUserFunction(qfunction, kernel));
  return qfunction;
}

TEST(AppliedAlone) {
  enum { POINTS = 1001 };
  CeedQFunction qfunction = CompiledQFunction(ceed);
  CeedScalar *expected = RandomArray(POINTS);
  CeedVector in = VectorFrom(ceed, POINTS, expected), out = RandomVector(ceed, POINTS);
  OK(CeedQFunctionApply(qfunction, POINTS, &in, &out));
  for (int q = 0; q < POINTS; q++) expected[q] *= LINE_FACTOR;
  CHECK_VECTOR(out, expected, 0);
  OK(CeedVectorDestroy(&in));
  OK(CeedVectorDestroy(&out));
  OK(CeedQFunctionDestroy(&qfunction));
}

TEST(AppliedInAnOperator) {
  CeedOperator op = LineOperator(ceed, CompiledQFunction(ceed));
  CheckLineOperator(ceed, op);
  OK(CeedOperatorDestroy(&op));
}

// The entries of the matrix times x are A x, and those on its diagonal add up to the diagonal.
TEST(Assembled) {
  CeedOperator op = LineOperator(ceed, CompiledQFunction(ceed));
  CeedSize count;
  CeedInt *rows, *columns;
  OK(CeedOperatorLinearAssembleSymbolic(op, &count, &rows, &columns));
  CeedVector matrix = RandomVector(ceed, count), diagonal = RandomVector(ceed, LINE_NODES);
  OK(CeedOperatorLinearAssemble(op, matrix));
  OK(CeedOperatorLinearAssembleDiagonal(op, diagonal, CEED_REQUEST_IMMEDIATE));

  const CeedScalar *entries = VectorValues(matrix), *x = RandomArray(LINE_NODES), *expected = LineProduct(x);
  CeedScalar *product = SCRATCH(CeedScalar, LINE_NODES), *sums = SCRATCH(CeedScalar, LINE_NODES);
  for (CeedSize i = 0; i < count; i++) {
    product[rows[i]] += entries[i] * x[columns[i]];
    if (rows[i] == columns[i]) sums[rows[i]] += entries[i];
  }
  free(rows);
  free(columns);
  for (int n = 0; n < LINE_NODES; n++) CHECK_NEAR(product[n], expected[n], ROUNDING(1000));
  CHECK_VECTOR(diagonal, sums, ROUNDING(1000));
  OK(CeedVectorDestroy(&matrix));
  OK(CeedVectorDestroy(&diagonal));
  OK(CeedOperatorDestroy(&op));
}
