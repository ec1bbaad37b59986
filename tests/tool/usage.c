// The command line, its limits, and the output file.
#include <string.h>
#include <unistd.h>

#include "command.h"

static const char *const disc = MESH("disc");

TEST(HelpAndVersionPrint) {
  const Result help = SHEAF("solve", "--help"), version = SHEAF("--version");
  CHECK(help.status == 0 && strstr(help.out, "--preconditioner") && strcmp(help.out, SHEAF("--help").out) == 0);
  CHECK(version.status == 0 && strcmp(version.out, "sheaf " SHEAF_VERSION "\n") == 0);
}

TEST(OptionsTakeEitherFormInAnyOrder) {
  const Result result = SHEAF("solve", "--degree=2", disc, "--refine", "1");
  CHECK_EQUAL(Printed(result, "degree"), 2);
  CHECK(strstr(result.out, "elements: 144 triangles, 24 quadrilaterals\n"));
  const double rate = Printed(result, "unknowns") / Printed(result, "solve seconds");
  CHECK_NEAR(Printed(result, "unknowns per second"), rate, 2e-3 * rate);
}

TEST(WrongCommandLinesAreExplained) {
  CheckRefused(SHEAF(NULL), 2, "no command", "--help");
  CheckRefused(SHEAF("slove"), 2, "unknown command", "slove");
  CheckRefused(SHEAF("solve"), 2, "needs a mesh", "");
  CheckRefused(SHEAF("solve", disc, "other.msh"), 2, "one mesh", "other.msh");
  CheckRefused(SHEAF("solve", disc, "--degrees", "2"), 2, "unknown option", "--degrees");
  CheckRefused(SHEAF("solve", disc, "--degree"), 2, "--degree", "needs a value");
  CheckRefused(SHEAF("solve", disc, "--degree", "2.5"), 2, "--degree", "'2.5'");
  CheckRefused(SHEAF("solve", disc, "--preconditioner", "ilu"), 2, "multigrid, jacobi or none", "'ilu'");
  CheckRefused(SHEAF("solve", "absent.msh"), 1, "absent.msh", "No such file");
  CheckRefused(SHEAF("solve", "."), 1, "cannot read .", "directory");
  const Result result = SHEAF("solve", disc, "--resource", "/cpu/slef");
  CHECK(result.status > 0 && strstr(result.err, "/cpu/slef"));
}

TEST(JobsPastTheLimitsAreRefused) {
  CheckRefused(SHEAF("solve", disc, "--degree", "0"), 2, "--degree", "from 1 to 16");
  CheckRefused(SHEAF("solve", disc, "--degree", "17"), 2, "--degree", "from 1 to 16");
  CheckRefused(SHEAF("solve", disc, "--refine", "99999999999999999999"), 2, "--refine", "from 0 to 12");
  CheckRefused(SHEAF("solve", disc, "--refine", "12"), 1, "704643072 elements", "the limit at degree 3 is 67108864");
  const char *ball = MESH("ball");
  CheckRefused(SHEAF("solve", ball, "--degree", "11"), 1, "at most 10", "tetrahedra");
}

TEST(ABadOutputPathIsFoundBeforeTheSolve) {
  CheckRefused(SHEAF("solve", disc, "--output", "absent/u.vtu"), 1, "cannot write absent/u.vtu", "No such file");
  CheckRefused(SHEAF("solve", disc, "--output", "."), 1, "must end in .vtu", "");
}

TEST(AFailureSparesFiles) {
  WriteFile("old.vtu", "precious", 8);
  CheckRefused(SHEAF("solve", "absent.msh", "--output", "old.vtu"), 1, "absent.msh", "");
  CheckRefused(SHEAF("solve", "old.vtu", "--output", "./old.vtu"), 1, "would overwrite the mesh", "");
  CHECK(strcmp(ReadFile("old.vtu", NULL), "precious") == 0);
  CheckRefused(SHEAF("solve", "absent.msh", "--output", "new.vtu"), 1, "absent.msh", "");
  CHECK(access("new.vtu", F_OK) != 0);
}

TEST(TheOutputIsWritten) {
  CHECK_EQUAL(SHEAF("solve", disc, "--degree", "2", "--output", "a b.vtu").status, 0);
  const char *text = ReadFile("a b.vtu", NULL);
  CHECK(strstr(text, "NumberOfCells=\"168\"") && strstr(text, "</VTKFile>\n"));
}
