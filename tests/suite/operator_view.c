// Names, and the text that operators print.
#include <sheaf.h>
#include <string.h>

#include "operators/fixture.h"
#include "printed.h"

static const char *Viewed(int (*view)(CeedOperator, FILE *), CeedOperator op) {
  FILE *stream = OpenCapture();
  OK(view(op, stream));
  return ReadCapture(stream);
}

static void CheckView(int (*view)(CeedOperator, FILE *), CeedOperator op, const char *expected) {
  const char *text = Viewed(view, op);
  if (strcmp(text, expected) != 0) FailTest(__FILE__, __LINE__, "The view is\n%s\nnot\n%s", text, expected);
}

TEST(NameFallsBackOnTheQFunction) {
  CeedOperator op = BareOperator(ceed, "MassApply");
  const char *name = "untouched";
  OK(CeedOperatorGetName(SumOf(ceed, (CeedOperator[]){op, NULL}), &name));
  CHECK(!strcmp(name, "untouched"));
  OK(CeedOperatorSetName(op, "100% mass"));
  OK(CeedOperatorGetName(op, &name));
  OK(CeedOperatorSetName(op, name));
  CheckView(CeedOperatorViewTerse, op, "CeedOperator - 100% mass\n");
  OK(CeedOperatorSetName(op, ""));
  OK(CeedOperatorGetName(op, &name));
  CHECK(!strcmp(name, "MassApply"));
  REFUSED(CeedOperatorView(op, stdout), CEED_ERROR_INCOMPLETE, "no field set");
  REFUSED(CeedOperatorViewTerse(op, NULL), CEED_ERROR_INCOMPATIBLE, "NULL stream");
  DestroyHeld();
}

TEST(PlainOperatorListsItsFields) {
  const Space mesh = GridSpace(ceed, 2, 2, 2, 3, 2), values = PointValues(ceed, 4, 9, 1);
  CeedOperator op = BareOperator(ceed, "Mass2DBuild");
  OK(CeedOperatorSetField(op, "qdata", values.restriction, CEED_BASIS_NONE, EmptyVector(ceed, 36)));
  OK(CeedOperatorSetField(op, "dx", mesh.restriction, mesh.basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "weights", CEED_ELEMRESTRICTION_NONE, mesh.basis, CEED_VECTOR_NONE));
  CheckView(CeedOperatorView, op,
            "CeedOperator - Mass2DBuild\n"
            "  4 elements with 9 quadrature points each\n"
            "  3 fields\n"
            "  2 input fields:\n"
            "    Input field 0:\n"
            "      Name: \"dx\"\n"
            "      Size: 4\n"
            "      EvalMode: gradient\n"
            "      Active vector\n"
            "    Input field 1:\n"
            "      Name: \"weights\"\n"
            "      Size: 1\n"
            "      EvalMode: quadrature weights\n"
            "      No vector\n"
            "  1 output field:\n"
            "    Output field 0:\n"
            "      Name: \"qdata\"\n"
            "      Size: 1\n"
            "      EvalMode: none\n"
            "      No basis\n");
  DestroyHeld();
}

TEST(CompositeIndentsItsMembers) {
  const Space space = Square(ceed);
  CeedOperator op = CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space)}, .counts = (CeedInt[]){1, 5, 0, 2}});
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){op, NULL});
  CeedInt num_tabs;
  CheckView(CeedOperatorViewTerse, op, "CeedOperator AtPoints - Couple\n");
  OK(CeedOperatorSetNumViewTabs(op, 7));
  OK(CeedOperatorSetNumViewTabs(sum, 1));
  OK(CeedOperatorGetNumViewTabs(sum, &num_tabs));
  CHECK(num_tabs == 1);
  CheckView(CeedOperatorView, sum,
            "  Composite CeedOperator\n"
            "    SubOperator AtPoints 0:\n"
            "      4 elements with 5 max points each\n"
            "      2 fields\n"
            "      2 input fields:\n"
            "        Input field 0:\n"
            "          Name: \"u0\"\n"
            "          Size: 1\n"
            "          EvalMode: interpolation\n"
            "          Active vector\n"
            "        Input field 1:\n"
            "          Name: \"coefficient\"\n"
            "          Size: 1\n"
            "          EvalMode: none\n"
            "          No basis\n"
            "      0 output field:\n");
  OK(CeedOperatorSetName(sum, "all"));
  OK(CeedOperatorSetName(op, "particles"));
  OK(CeedOperatorCompositeAddSub(sum, BareOperator(ceed, "MassApply")));
  CheckView(CeedOperatorViewTerse, sum,
            "  Composite CeedOperator - all\n"
            "    SubOperator AtPoints 0 - particles\n"
            "    SubOperator 1\n");
  DestroyHeld();
}

TEST(PlanShowsThatFieldsShareAGather) {
  const Space space = Square(ceed);
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space), Gradient(&space)}, .outputs = {Values(&space)}});
  const char *plan = Viewed(SheafOperatorViewPlan, op);
  CHECK(strstr(plan, "4 elements of 16 points") && strstr(plan, "pointwise Couple"));
  CHECK(strstr(plan, "in1:") && !strstr(plan, "in2:"));
  CHECK(strlen(Viewed(SheafOperatorViewPlan, SumOf(ceed, (CeedOperator[]){op, op, NULL}))) == 2 * strlen(plan));
  DestroyHeld();
}

TEST(SourceIsShownWhereItIsGenerated) {
  const Space space = Square(ceed);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  const char *source = Viewed(SheafOperatorViewSource, op);
  CHECK(strstr(source, IsGpu(ceed) ? "__global__" : "// No source is generated"));
  CHECK(strlen(Viewed(SheafOperatorViewSource, SumOf(ceed, (CeedOperator[]){op, op, NULL}))) == 2 * strlen(source));
  REFUSED(SheafOperatorViewSource(op, NULL), CEED_ERROR_INCOMPATIBLE, "NULL stream");
  DestroyHeld();
}
