// The user's QFunctions: fields, queries, contexts, and evaluation on their own.
#include <string.h>

#include "harness.h"
#include "pointwise.h"
#include "printed.h"

// As in ceed/cuda.h and ceed/hip.h, which need the vendors' headers.
int CeedQFunctionSetCUDAUserFunction(CeedQFunction qfunction, void *kernel);
int CeedQFunctionSetHIPUserFunction(CeedQFunction qfunction, void *kernel);

static CeedQFunction CreateBlend(Ceed ceed, CeedInt vector_length) {
  CeedQFunction qfunction;
  OK(CeedQFunctionCreateInterior(ceed, vector_length, Blend, Blend_loc, &qfunction));
  OK(CeedQFunctionAddInput(qfunction, "a", 2, CEED_EVAL_GRAD));
  OK(CeedQFunctionAddInput(qfunction, "b", 2, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(qfunction, "sum", 2, CEED_EVAL_INTERP));
  OK(CeedQFunctionAddOutput(qfunction, "product", 1, CEED_EVAL_NONE));
  return qfunction;
}

static CeedQFunction CreateCopier(Ceed ceed, CeedQFunctionUser function, const char *source) {
  CeedQFunction qfunction;
  OK(CeedQFunctionCreateInterior(ceed, 1, function, source, &qfunction));
  OK(CeedQFunctionAddInput(qfunction, "u", 1, CEED_EVAL_WEIGHT));
  OK(CeedQFunctionAddOutput(qfunction, "v", 1, CEED_EVAL_INTERP));
  return qfunction;
}

// Gives a borrowed handle.
static CeedQFunctionContext Attach(Ceed ceed, CeedQFunction qfunction, Tally tally) {
  CeedQFunctionContext context;
  OK(CeedQFunctionContextCreate(ceed, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof tally, &tally));
  OK(CeedQFunctionSetContext(qfunction, context));
  OK(CeedQFunctionContextDestroy(&(CeedQFunctionContext){context}));
  return context;
}

static void DestroyAll(CeedVector *vectors, int count) {
  for (int i = 0; i < count; i++) OK(CeedVectorDestroy(&vectors[i]));
}

// The product's vector is one entry too long, and that entry must be kept.
static void CheckBlend(Ceed ceed, CeedQFunction qfunction, CeedInt count, CeedScalar factor, bool is_one_input) {
  CeedScalar *a = RandomArray(2 * count), *b = is_one_input ? a : RandomArray(2 * count);
  CeedScalar *sum = SCRATCH(CeedScalar, 2 * count), *product = RandomArray(count + 1);
  CeedVector v[] = {VectorFrom(ceed, 2 * count, a), VectorFrom(ceed, 2 * count, b), NULL,
                    VectorFrom(ceed, count + 1, product)};
  OK(CeedVectorCreate(ceed, 2 * count, &v[2]));
  OK(CeedQFunctionApply(qfunction, count, (CeedVector[]){v[0], v[!is_one_input]}, v + 2));
  for (CeedInt i = 0; i < 2 * count; i++) sum[i] = factor * a[i] + b[i];
  for (CeedInt i = 0; i < count; i++) product[i] = b[i] * b[count + i];
  CHECK_VECTOR(v[2], sum, ROUNDING(10));
  CHECK_VECTOR(v[3], product, ROUNDING(10));
  DestroyAll(v, 4);
}

TEST(ApplyFollowsCountsVectorsAndContexts) {
  CeedQFunction qfunction = CreateBlend(ceed, 1);
  CheckBlend(ceed, qfunction, 37, 1, false);
  Attach(ceed, qfunction, (Tally){.factor = 3});
  CheckBlend(ceed, qfunction, 37, 3, false);
  CheckBlend(ceed, qfunction, 37, 3, true);
  Tally *tally;
  OK(CeedQFunctionGetContextData(qfunction, CEED_MEM_HOST, &tally));
  tally->factor = 5;
  OK(CeedQFunctionRestoreContextData(qfunction, &tally));
  CheckBlend(ceed, qfunction, 1, 5, true);
  OK(CeedQFunctionSetContext(qfunction, NULL));
  CheckBlend(ceed, qfunction, 0, 1, false);
  CheckBlend(ceed, qfunction, 300, 1, false);
  for (int round = 0; round < 3; round++) CheckBlend(ceed, qfunction, 5000, 1, round == 1);  // which takes a job
  OK(CeedQFunctionDestroy(&qfunction));
}

TEST(ApplyRefusesMisuse) {
  CeedQFunction qfunction = CreateBlend(ceed, 3);
  CeedVector v[] = {RandomVector(ceed, 6), RandomVector(ceed, 6), RandomVector(ceed, 6), RandomVector(ceed, 6)};
  CeedScalar *array;
  REFUSED(CeedQFunctionApply(qfunction, 2, v, v + 2), CEED_ERROR_DIMENSION, "multiple");
  REFUSED(CeedQFunctionApply(qfunction, 6, v, v + 2), CEED_ERROR_DIMENSION, "\"a\"");
  REFUSED(CeedQFunctionApply(qfunction, 3, v, v + 1), CEED_ERROR_ACCESS, "\"sum\"");
  REFUSED(CeedQFunctionApply(qfunction, 3, v, (CeedVector[]){v[2], v[2]}), CEED_ERROR_ACCESS, "\"product\"");
  REFUSED(CeedQFunctionApply(qfunction, 3, v, (CeedVector[]){v[2], CEED_VECTOR_NONE}), CEED_ERROR_BACKEND,
          "\"product\"");
  OK(CeedVectorGetArray(v[1], CEED_MEM_HOST, &array));
  REFUSED(CeedQFunctionApply(qfunction, 3, v, v + 2), CEED_ERROR_ACCESS, "read-only");
  OK(CeedVectorRestoreArray(v[1], &array));
  CheckBlend(ceed, qfunction, 9, 1, false);
  DestroyAll(v, 4);
  OK(CeedQFunctionDestroy(&qfunction));
}

TEST(WritesToTheContextNeedPermission) {
  CeedQFunction qfunction = CreateCopier(ceed, Mark, Mark_loc);
  CeedVector v[] = {RandomVector(ceed, 4), RandomVector(ceed, 4)};
  CeedQFunctionContext context = Attach(ceed, qfunction, (Tally){0}), found, inner;
  Tally *tally;
  bool is_writable;
  OK(CeedQFunctionApply(qfunction, 4, v, v + 1));
  OK(CeedQFunctionGetContext(qfunction, &found));
  OK(CeedQFunctionGetInnerContext(qfunction, &inner));
  OK(CeedQFunctionContextGetDataRead(context, CEED_MEM_HOST, &tally));
  CHECK(tally->count == 7 && found == context && inner == context);
  REFUSED(CeedQFunctionApply(qfunction, 4, v, v + 1), CEED_ERROR_MINOR, "read access");
  OK(CeedQFunctionContextRestoreDataRead(context, &tally));
  OK(CeedQFunctionContextDestroy(&found));

  OK(CeedQFunctionSetContextWritable(qfunction, false));
  OK(CeedQFunctionIsContextWritable(qfunction, &is_writable));
  OK(CeedQFunctionGetInnerContextData(qfunction, CEED_MEM_HOST, &tally));
  OK(CeedQFunctionApply(qfunction, 1, v, v + 1));
  OK(CeedQFunctionRestoreInnerContextData(qfunction, &tally));
  CHECK(!is_writable && !tally);
  Attach(ceed, qfunction, (Tally){0});
  if (strstr(TestResource(), "memcheck"))
    REFUSED(CeedQFunctionApply(qfunction, 4, v, v + 1), CEED_ERROR_BACKEND,
            "Context data changed while accessed in read-only mode");
  DestroyAll(v, 2);
  OK(CeedQFunctionDestroy(&qfunction));
}

static int RecordCall(void *ctx, CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt q = 0; q < Q; q++) out[0][q] = (CeedScalar)((uintptr_t)in[0] % 4096 + Q);
  return 0;
}

TEST(FewPointsTakeOneCallOnTheVectorsThemselves) {
  if (IsGpu(ceed) || strstr(TestResource(), "memcheck") || strstr(TestResource(), "gen"))
    SkipTest("this resource always uses its engine");
  CeedQFunction qfunction = CreateCopier(ceed, RecordCall, "");
  CeedVector v[] = {RandomVector(ceed, 5), RandomVector(ceed, 5)};
  CeedScalar *array = RandomArray(6) + 1;
  OK(CeedVectorSetArray(v[0], CEED_MEM_HOST, CEED_USE_POINTER, array));
  OK(CeedQFunctionApply(qfunction, 5, v, v + 1));
  CHECK_EQUAL(VectorValues(v[1])[4], (uintptr_t)array % 4096 + 5);
  DestroyAll(v, 2);
  OK(CeedQFunctionDestroy(&qfunction));
}

static int Refuse(void *ctx, CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) { return 3; }
static int WriteNothing(void *ctx, CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) { return 0; }

TEST(FailingFunctionsAreReported) {
  CeedQFunction failing = CreateCopier(ceed, Refuse, ""), idle = CreateCopier(ceed, WriteNothing, "");
  CeedVector v[] = {RandomVector(ceed, 4), RandomVector(ceed, 4)};
  OK(CeedQFunctionSetCUDAUserFunction(failing, NULL));
  OK(CeedQFunctionSetHIPUserFunction(failing, NULL));
  CHECK(CeedQFunctionApply(failing, 4, v, v + 1));
  if (IsGpu(ceed)) REFUSED(CeedQFunctionApply(idle, 4, v, v + 1), CEED_ERROR_BACKEND, "no source");
  if (strstr(TestResource(), "memcheck")) CHECK_EQUAL(CeedQFunctionApply(idle, 4, v, v + 1), CEED_ERROR_BACKEND);
  DestroyAll(v, 2);
  OK(CeedQFunctionDestroy(&failing));
  OK(CeedQFunctionDestroy(&idle));
}

TEST(MoreThanSixteenFields) {
  CeedQFunction qfunction;
  CeedVector u[MANY_FIELDS], v[MANY_FIELDS];
  OK(CeedQFunctionCreateInterior(ceed, 1, WeighMany, WeighMany_loc, &qfunction));
  for (int f = 0; f < MANY_FIELDS; f++) {
    OK(CeedQFunctionAddInput(qfunction, (char[]){'u', 'a' + f, 0}, 1, CEED_EVAL_NONE));
    OK(CeedQFunctionAddOutput(qfunction, (char[]){'v', 'a' + f, 0}, 1, CEED_EVAL_NONE));
    u[f] = RandomVector(ceed, 3);
    v[f] = RandomVector(ceed, 3);
  }
  OK(CeedQFunctionApply(qfunction, 3, u, v));
  for (int f = 0; f < MANY_FIELDS; f++)
    CHECK_NEAR(VectorValues(v[f])[2], f * VectorValues(u[MANY_FIELDS - 1 - f])[2], ROUNDING(100));
  DestroyAll(u, MANY_FIELDS);
  DestroyAll(v, MANY_FIELDS);
  OK(CeedQFunctionDestroy(&qfunction));
}

TEST(FieldsAreCheckedUntilImmutable) {
  CeedQFunction qfunction = CreateBlend(ceed, 1), other = CreateBlend(ceed, 1);
  CeedQFunctionField *inputs, *outputs;
  CeedInt num_inputs, num_outputs, size;
  CeedEvalMode mode;
  const char *name;
  bool is_immutable;
  REFUSED(CeedQFunctionAddInput(qfunction, "sum", 1, CEED_EVAL_NONE), CEED_ERROR_MINOR, "\"sum\"");
  REFUSED(CeedQFunctionAddInput(qfunction, "w", 2, CEED_EVAL_WEIGHT), CEED_ERROR_DIMENSION, "size 1");
  REFUSED(CeedQFunctionAddOutput(qfunction, "w", 1, CEED_EVAL_WEIGHT), CEED_ERROR_DIMENSION, "output");
  REFUSED(CeedQFunctionAddOutput(qfunction, "w", -1, CEED_EVAL_NONE), CEED_ERROR_DIMENSION, "-1");
  OK(CeedQFunctionGetNumArgs(qfunction, &num_inputs, NULL));
  OK(CeedQFunctionIsImmutable(qfunction, &is_immutable));
  OK(CeedQFunctionGetFields(qfunction, NULL, &inputs, &num_outputs, &outputs));
  CHECK(!is_immutable && num_inputs == 2 && num_outputs == 2);
  OK(CeedQFunctionFieldGetName(inputs[0], &name));
  OK(CeedQFunctionFieldGetSize(inputs[0], &size));
  OK(CeedQFunctionFieldGetEvalMode(inputs[0], &mode));
  CHECK(!strcmp(name, "a") && size == 2 && mode == CEED_EVAL_GRAD);
  OK(CeedQFunctionFieldGetData(outputs[1], &name, &size, NULL));
  CHECK(!strcmp(name, "product") && size == 1);
  REFUSED(CeedQFunctionAddInput(qfunction, "c", 1, CEED_EVAL_NONE), CEED_ERROR_MAJOR, "immutable");
  OK(CeedQFunctionSetImmutable(other));
  REFUSED(CeedQFunctionAddInput(other, "c", 1, CEED_EVAL_NONE), CEED_ERROR_MAJOR, "immutable");
  OK(CeedQFunctionReferenceCopy(qfunction, &other));
  OK(CeedQFunctionDestroy(&qfunction));
  OK(CeedQFunctionReferenceCopy(CEED_QFUNCTION_NONE, &other));
}

TEST(QueriesAndViewDescribeTheFunction) {
  CeedQFunction qfunction = CreateCopier(ceed, Mark, Mark_loc), unnamed = NULL;
  CeedQFunctionUser function;
  const char *name, *kernel_name, *path;
  CeedInt vector_length, tabs;
  CeedSize flops;
  Ceed found;
  REFUSED(CeedQFunctionCreateInterior(ceed, 1, Mark, "file.h", &unnamed), CEED_ERROR_INCOMPLETE, "file.h");
  OK(CeedQFunctionGetName(qfunction, &name));
  OK(CeedQFunctionGetKernelName(qfunction, &kernel_name));
  OK(CeedQFunctionGetSourcePath(qfunction, &path));
  CHECK(!strcmp(name, "Mark") && !strcmp(kernel_name, "Mark") && !strcmp(strrchr(path, '/'), "/pointwise.h"));
  OK(CeedQFunctionGetUserFunction(qfunction, &function));
  OK(CeedQFunctionGetVectorLength(qfunction, &vector_length));
  OK(CeedQFunctionGetFlopsEstimate(qfunction, &flops));
  CHECK(function == Mark && vector_length == 1 && flops == -1);
  REFUSED(CeedQFunctionSetUserFlopsEstimate(qfunction, -2), CEED_ERROR_INCOMPATIBLE, "-2");
  OK(CeedQFunctionSetUserFlopsEstimate(qfunction, 6));
  OK(CeedQFunctionGetFlopsEstimate(qfunction, &flops));
  OK(CeedQFunctionSetNumViewTabs(qfunction, 0));
  OK(CeedQFunctionGetNumViewTabs(qfunction, &tabs));
  OK(CeedQFunctionGetCeed(qfunction, &found));
  CHECK(flops == 6 && !tabs && found == ceed && CeedQFunctionReturnCeed(qfunction) == ceed);
  OK(CeedQFunctionReference(qfunction));
  OK(CeedQFunctionDestroy(&(CeedQFunction){qfunction}));
  FILE *stream = OpenCapture();
  OK(CeedQFunctionView(qfunction, stream));
  CHECK_CAPTURED(
      stream,
      "User CeedQFunction - Mark\n"
      "  1 input field:\n    Input field 0:\n      Name: \"u\"\n      Size: 1\n      EvalMode: \"quadrature weights\"\n"
      "  1 output field:\n    Output field 0:\n      Name: \"v\"\n      Size: 1\n      EvalMode: \"interpolation\"\n");
  OK(CeedQFunctionDestroy(&qfunction));
  OK(CeedDestroy(&found));
}
