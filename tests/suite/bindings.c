// What the Julia and Rust packages rely on, and any other binding with exceptions and a garbage collector.
#include <setjmp.h>
#include <string.h>

#include "operators/fixture.h"

static jmp_buf catcher;
static struct {
  const char *file, *function, *message;
  int code;
} thrown;

static int Throw(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
                 va_list *args) {
  thrown.file = file, thrown.function = function, thrown.code = code;
  thrown.message = CeedErrorFormat(ceed, format, args);
  longjmp(catcher, 1);
}

#define CHECK_THROWS(name, arguments, expected_code)                          \
  do {                                                                        \
    thrown.code = 0;                                                          \
    if (!setjmp(catcher)) name arguments;                                     \
    CHECK(thrown.code == (expected_code) && !strcmp(thrown.function, #name)); \
  } while (0)

TEST(AHandlerNeedNotReturn) {
  if (IsGpu(ceed)) SkipTest("a kernel cannot fail");
  const Space space = Square(ceed);
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&space)}, .failure = 3});
  CeedVector x = NoisyVector(ceed, space.length), y = EmptyVector(ceed, space.length);
  OK(CeedSetErrorHandler(ceed, Throw));
  CHECK_THROWS(CeedOperatorApply, (op, x, y, NOW), 3);
  CHECK_THROWS(CeedOperatorLinearAssembleDiagonal, (op, y, NOW), 3);
  CHECK_THROWS(CeedOperatorApply, (op, x, x, NOW), CEED_ERROR_ACCESS);
  const char *stored;
  OK(CeedGetErrorMessage(ceed, &stored));
  CHECK(stored == thrown.message && strstr(stored, "The input and the output") == stored);
  CHECK(*thrown.file && !strchr(thrown.file, '/'));

  CoupleContext *data;  // which was locked while the QFunction failed
  OK(CeedQFunctionContextGetData(ContextOf(op), CEED_MEM_HOST, &data));
  data->failure = 0;
  OK(CeedQFunctionContextRestoreData(ContextOf(op), &data));
  const DenseMatrix matrix = MatrixByApplying(op);
  CheckFullAssembly(op, &matrix);
  DestroyHeld();
}

TEST(ALockedPartFailsTheDestructionOfItsOperator) {
  const Space space = PointValues(ceed, 2, 3, 1);
  CeedOperator op;
  CeedVector vector = RandomVector(ceed, space.length), kept = vector;
  const CeedScalar *values;
  OK(CeedOperatorCreate(ceed, QFunctionOf(BareOperator(ceed, "MassApply")), NULL, NULL, &op));
  OK(CeedOperatorSetField(op, "qdata", space.restriction, CEED_BASIS_NONE, vector));
  OK(CeedVectorGetArrayRead(vector, CEED_MEM_HOST, &values));
  OK(CeedVectorDestroy(&vector));
  REFUSED(CeedOperatorDestroy(&op), CEED_ERROR_ACCESS, "in CeedOperatorDestroy(): Cannot destroy CeedVector");
  OK(CeedVectorRestoreArrayRead(kept, &values));
  OK(CeedVectorDestroy(&kept));
  DestroyHeld();
}

// Each rotation of the list, forwards and backwards, so that any object goes before any other, and first, and last.
TEST(ObjectsAreDestroyedInAnyOrder) {
  enum { COUNT = 9 };
  for (int order = 0; order < (IsGpu(ceed) ? 1 : 2 * COUNT); order++) {
    Ceed own;
    OK(CeedInit(TestResource(), &own));
    const Space space = Square(own);
    CeedOperator op = ValueOperator(own, &space, &space), sum = SumOf(own, (CeedOperator[]){op, NULL});
    CeedVector x = NoisyVector(own, space.length), y = EmptyVector(own, space.length);
    void *objects[COUNT] = {own, space.restriction, space.basis, QFunctionOf(op), ContextOf(op), op, sum, x, y};
    OK(CeedElemRestrictionReference(space.restriction) | CeedBasisReference(space.basis));
    OK(CeedQFunctionReference(QFunctionOf(op)) | CeedQFunctionContextReference(ContextOf(op)));
    OK(CeedOperatorReference(op) | CeedOperatorReference(sum) | CeedVectorReference(x) | CeedVectorReference(y));
    DestroyHeld();
    OK(CeedOperatorApply(sum, x, y, NOW));
    const CeedScalar *expected = VectorValues(y);
    for (int i = 0; i < COUNT; i++) {
      OK(CeedObjectDestroy((CeedObject *)&objects[(order + (order < COUNT ? i : COUNT - i)) % COUNT]));
      if (!objects[6] || !objects[7] || !objects[8]) continue;
      OK(CeedOperatorApply(sum, x, y, NOW));
      CHECK_VECTOR(y, expected, TIGHT);
    }
  }
}

static int RecordContext(void *context, CeedInt count, const CeedScalar *const *in, CeedScalar *const *out) {
  *(void **)context = context;
  for (CeedInt i = 0; i < count; i++) out[0][i] = 2 * in[0][i];
  return 0;
}

TEST(AFunctionWithNoSourceGetsTheLentContextItself) {
  if (IsGpu(ceed)) SkipTest("a GPU needs the source");
  CeedQFunction qfunction;
  CeedQFunctionContext context;
  void *seen = NULL;
  OK(CeedQFunctionCreateInterior(ceed, 1, RecordContext, "", &qfunction));
  OK(CeedQFunctionContextCreate(ceed, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_USE_POINTER, sizeof seen, &seen));
  OK(CeedQFunctionSetContext(HoldQFunction(qfunction), context));
  OK(CeedQFunctionAddInput(qfunction, "u", 1, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(qfunction, "v", 1, CEED_EVAL_NONE));
  CeedVector u = FilledVector(ceed, 1, 3), v = EmptyVector(ceed, 1);
  OK(CeedQFunctionApply(qfunction, 1, &u, &v));
  CHECK(VectorValues(v)[0] == 6 && (strstr(TestResource(), "memcheck") ? seen != NULL : seen == &seen));
  OK(CeedQFunctionContextDestroy(&context));
  DestroyHeld();
}
