// Which NVRTC an emulated machine gets, and what is done about the assembler's faults.
#include <sheaf.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "operators/fixture.h"
#include "printed.h"

static void RequireEmulator(void) {
  if (!getenv("SHEAF_EMULATOR_TARGET") || strcmp(TestResource(), "/gpu/cuda") != 0) SkipTest("needs the emulator");
}

// NVRTC 13 is on the library path, and 12 under CUDA_HOME.
static void CheckClient(const char *settings, const char *phrase) {
  RequireEmulator();
  const char *source = WriteFile(NewFolder(), "q.h", ANSWER("__CUDACC_VER_MAJOR__"));
  FILE *output = popen(Format("CEED_ERROR_HANDLER=exit CUDA_HOME='%s' %s '%s' /gpu/cuda %s:Answer 2>&1", OLDER_TOOLKIT,
                              settings, CLIENT, source),
                       "r");
  char text[1024] = "";
  CHECK(output && fread(text, 1, sizeof text - 1, output));
  pclose(output);
  NoteOnFailure("%s", text);
  CHECK(strstr(text, phrase));
}

TEST(NewestThatServesIsChosen) { CheckClient("", "answer 13"); }
TEST(OldCardGetsOldCompiler) { CheckClient("SHEAF_EMULATOR_TARGET=sm_70", "answer 12"); }
TEST(OldDriverGetsOldCompiler) { CheckClient("SHEAF_EMULATOR_DRIVER=12080", "answer 12"); }
TEST(CardThatNoneServesIsRefused) { CheckClient("SHEAF_EMULATOR_TARGET=sm_30", "cannot compile for Emulated card"); }
TEST(DriverThatNoneServesIsRefused) { CheckClient("SHEAF_EMULATOR_DRIVER=10020", "too new for the driver"); }

// Emulated kernels have 32 registers. So small a spill would cost no schedule its place for the sake of speed.
static bool UsesMatrixCores(CeedInt num_nodes, const char *spilled_bytes) {
  Ceed ceed;
  OK(CeedInit(TestResource(), &ceed));
  const Space space = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 2, num_nodes, 4, 1);
  FILE *stream = OpenCapture();
  setenv("SHEAF_EMULATOR_SPILL", spilled_bytes, 1);
  OK(SheafOperatorViewSource(ValueOperator(ceed, &space, &space), stream));
  unsetenv("SHEAF_EMULATOR_SPILL");
  DestroyHeld();
  OK(CeedDestroy(&ceed));
  return strstr(ReadCapture(stream), ", matrix cores ");
}

TEST(MatrixKernelsThatFallBackTo32RegistersAreDiscarded) {
  RequireEmulator();
  if (sizeof(CeedScalar) != sizeof(double)) SkipTest("matrix cores are for double precision");
  for (CeedInt num_nodes = 3; num_nodes <= 30; num_nodes += 27) {
    CHECK(UsesMatrixCores(num_nodes, "0"));
    CHECK(!UsesMatrixCores(num_nodes, "8"));
  }
}
