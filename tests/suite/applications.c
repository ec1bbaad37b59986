// Habits of real applications. Others are in openmp.c, old_names.c, ../clients and ../report.
#include <string.h>

#include "operators/fixture.h"
#include "source_file.h"

// MFEM does not ask for the layout of a scalar E-vector.
TEST(ScalarElementVectorGoesElementByElement) {
  const Space space = Square(ceed);
  const CeedInt length = space.num_elem * space.num_nodes;
  CeedVector x = NoisyVector(ceed, space.length), elements = EmptyVector(ceed, length);
  OK(CeedElemRestrictionApply(space.restriction, CEED_NOTRANSPOSE, x, elements, NOW));
  const CeedScalar *nodes = VectorValues(x), *gathered = VectorValues(elements);
  for (CeedInt i = 0; i < length; i++) CHECK_EQUAL(gathered[i], nodes[space.offsets[i]]);
  DestroyHeld();
}

// Palace asks for magma and wants its request back as a prefix. RDycore and HONEE search the name for the vendor.
TEST(ResourceStartsWithTheRequest) {
  const char *own, *opened;
  OK(CeedGetResource(ceed, &own));
  const char *request = strstr(own, "/gpu/cuda")  ? "/gpu/cuda/magma"
                        : strstr(own, "/gpu/hip") ? "/gpu/hip/magma"
                                                  : "/cpu/self";
  CHECK(IsGpu(ceed) == (request[1] == 'g'));
  Ceed other;
  OK(CeedInit(request, &other));
  OK(CeedGetResource(other, &opened));
  CHECK(!strncmp(opened, request, strlen(request)));
  OK(CeedDestroy(&other));
}

static void CheckNegation(Ceed ceed, bool has_source) {
  const Space cells = PointValues(ceed, 7, 1, 1);
  CeedQFunction qfunction;
  CeedOperator op;
  OK(CreateNegation(ceed, has_source, &qfunction));
  OK(CeedQFunctionAddInput(HoldQFunction(qfunction), "u", 1, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(qfunction, "v", 1, CEED_EVAL_NONE));
  OK(CeedOperatorCreate(ceed, qfunction, NULL, NULL, &op));
  OK(CeedOperatorSetField(HoldOperator(op), "u", cells.restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "v", cells.restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  CeedVector x = NoisyVector(ceed, cells.length);
  const CeedScalar *values = VectorValues(x), *negated = Applied(op, x);
  for (CeedSize i = 0; i < cells.length; i++) CHECK_EQUAL(negated[i], -values[i]);
  DestroyHeld();
}

TEST(QFunctionInASourceFile) { CheckNegation(ceed, true); }

// As the Julia and Rust bindings make them.
TEST(QFunctionWithAnEmptySource) {
  if (IsGpu(ceed)) SkipTest("a GPU needs the source");
  CheckNegation(ceed, false);
}
