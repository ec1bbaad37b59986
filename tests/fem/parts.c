// The command on a part.
#include <stdlib.h>

#include "boxes.h"

static const char *const sink = SOURCE_DIR "/bench/parts/sink.msh";
#define HEAT(...) SHEAF("solve", sink, "--degree=1", "--physics", "heat", __VA_ARGS__)
#define SOLID(...) \
  SHEAF("solve", sink, "--degree=1", "--physics", "elasticity", "--material=all:young=1,poisson=0.3", __VA_ARGS__)

// One of the numbers after "name: ".
static double PrintedComponent(Result result, const char *name, int component) {
  char *text = strstr(result.out, name);
  CHECK(result.status == 0 && text);
  text += strlen(name) + 1;
  for (int c = 0; c < component; c++) strtod(text, &text);
  return strtod(text, NULL);
}

// The expected values are NGSolve's.
TEST(HeatInASink) {
  const Result result = SHEAF("solve", sink, "--physics", "heat", "--material", "al:conductivity=0.2", "--material",
                              "1:conductivity=0.4", "--fix", "bolt=40", "--flux", "chip=0.25", "--convection",
                              "air=1e-4,25", "--probe", "30,15,0", "--output", "t.vtu");
  CHECK_NEAR(Printed(result, "mean on chip"), 52.548396, IS_DOUBLE ? 1e-5 : 1e-2);
  CHECK_NEAR(Printed(result, "heat into bolt") + Printed(result, "heat into air"), -Printed(result, "heat into chip"),
             IS_DOUBLE ? 2e-5 : 0.1);
  CHECK(Printed(result, "value at 30,15,0") > 53);
  CHECK(strstr(ReadFile("t.vtu", NULL), "Name=\"heat_flux\""));
}

TEST(StressInASink) {
  const Result result =
      SHEAF("solve", sink, "--degree=2", "--physics", "elasticity", "--material", "al:young=7e4,poisson=0.33",
            "--material", "cu:poisson=0.34, young=1.17e5", "--fix", "bolt=0,0,0", "--traction", "chip=0,0,20");
  CHECK_NEAR(PrintedComponent(result, "mean on chip", 2), 0.044752, IS_DOUBLE ? 4.5e-6 : 5e-5);
  CHECK_NEAR(PrintedComponent(result, "force on bolt", 2), -4021, IS_DOUBLE ? 1 : 10);
}

// A unit square of constant y, stretched to twice its length along z.
TEST(AFlatSolidWithAwkwardNames) {
  const char *text =
      "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$PhysicalNames\n4\n1 1 \"the = end\"\n1 2 \"<a & b>\"\n0 4 \"pin\"\n2 3 "
      "\"a:b, c\"\n$EndPhysicalNames\n"
      "$Nodes\n4\n1 0 5 0\n2 1 5 0\n3 1 5 1\n4 0 5 1\n$EndNodes\n"
      "$Elements\n4\n1 1 2 1 1 1 2\n2 1 2 2 2 3 4\n3 3 2 3 3 1 2 3 4\n4 15 2 4 4 1\n$EndElements\n";
  const char *mesh = WriteFile("flat.msh", text, strlen(text));
  const Result result =
      SHEAF("solve", mesh, "--physics=neo-hookean", "--material=a:b, c:young=2,poisson=0", "--fix=the = end=free,0",
            "--fix=pin=0,free,free", "--traction=<a & b>=0,0,1.5", "--load-steps=2", "--probe=0.5,5,0.25");
  CHECK_NEAR(PrintedComponent(result, "mean on <a & b>", 2), 1, 1e-4);
  CHECK_NEAR(PrintedComponent(result, "force on the = end", 2), -1.5, 1e-4);
  CHECK_NEAR(PrintedComponent(result, "value at 0.5,5,0.25", 2), 0.25, 1e-4);
  CHECK_EQUAL(Printed(result, "load steps"), 2);
  CheckRefused(SHEAF("solve", mesh, "--physics=elasticity", "--traction=2=0,1,0"), 2, "a y component", "flat");
  CheckRefused(
      SHEAF("solve", mesh, "--physics=neo-hookean", "--material=3:young=2,poisson=0", "--fix=1=0,0", "--fix=2=0,-2"), 1,
      "Newton's method diverges", "of the load");
}

TEST(BadProblemsAreExplained) {
  CheckRefused(HEAT("--fix", "bolts=40"), 1, "'bolts'", "'chip'");
  CheckRefused(HEAT("--material", "al:conductivity=1", "--fix", "bolt=40"), 1, "'cu'", "has no material");
  CheckRefused(HEAT("--material", "all:conductivity=1", "--flux", "chip=1"), 1, "nothing holds", "temperature");
  CheckRefused(HEAT("--traction", "chip=0,0,1"), 1, "the traction", "for solids");
  CheckRefused(HEAT("--probe", "0,0,50"), 1, "0,0,50", "outside the mesh");
  CheckRefused(SOLID("--material", "cu:young=1,poisson=0.5"), 1, "Poisson's ratio of 'cu'", "below 0.5");
  CheckRefused(SOLID("--fix", "bottom=free,free,0"), 1, "nothing holds", "moving along x");
}

TEST(BadOptionsAreExplained) {
  CheckRefused(SHEAF("solve", sink, "--fix", "bolt=40"), 2, "--fix", "needs --physics");
  CheckRefused(SHEAF("solve", sink, "--physics", "sound"), 2, "heat, elasticity or neo-hookean", "'sound'");
  CheckRefused(HEAT("--fix", "bolt"), 2, "GROUP=VALUE", "'bolt'");
  CheckRefused(HEAT("--fix", "bolt=warm"), 2, "needs a number", "'warm'");
  CheckRefused(HEAT("--convection", "air=1"), 2, "--convection", "two numbers");
  CheckRefused(HEAT("--material", "al:density=1"), 2, "conductivity, young or poisson", "'density'");
  CheckRefused(SOLID("--material", "al:young=1"), 2, "'al'", "young and poisson");
  CheckRefused(SOLID("--fix", "bolt=0"), 2, "--fix", "three numbers");
}
