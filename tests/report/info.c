// sheaf info
#include <sheaf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness.h"
#include "printed.h"

static const char *variable, *value;

static void StartCommand(void) {
  unsetenv("SHEAF_CACHE");
  if (variable) setenv(variable, value, 1);
  execl(SHEAF_COMMAND, SHEAF_COMMAND, "info", NULL);
  _exit(1);
}

static const char *InfoWith(const char *name, const char *setting) {
  const char *output;
  variable = name, value = setting;
  const int status = RunInChild(StartCommand, &output);
  NoteOnFailure("%s", output);
  CHECK_EQUAL(status, 0);
  return output;
}

// Whether the last list to start before the name is one of available resources.
static bool IsOffered(const char *info, const char *name) {
  const char *place = strstr(info, name);
  CHECK(place);
  while (place > info && *place != ':') place--;
  return !strncmp(place - strlen("resources"), "resources", strlen("resources"));
}

TEST(ResourcesAreOfferedOrExplained) {
  const char *info = InfoWith(NULL, NULL), *own;
  OK(CeedGetResource(ceed, &own));
  CHECK(strstr(info, SheafGetVersion()) && IsOffered(info, own) && IsOffered(info, "/cpu/self/opt/serial"));
  CHECK(!IsOffered(info, "/gpu/sycl/ref") && strstr(info, "SYCL:\n  not available: Sheaf does not offer SYCL\n"));
  CHECK(strstr(info, IsOffered(info, "/gpu/cuda/gen") ? "CUDA:\n  device 0: " : "CUDA:\n  not available: "));
  CHECK(strstr(info, IsOffered(info, "/gpu/hip/gen") ? "HIP:\n  device 0: " : "HIP:\n  not available: "));
}

TEST(InstructionSetFollowsTheEnvironment) {
  CHECK(strstr(InfoWith("SHEAF_CPU_ISA", "baseline"), "instruction set: baseline, "));
  const char *info = InfoWith("SHEAF_CPU_ISA", "z80");
  CHECK(strstr(info, "not available: SHEAF_CPU_ISA is 'z80'") && !IsOffered(info, "/cpu/self/opt/serial"));
}

TEST(ThreadCountsAreChecked) {
  CHECK(strstr(InfoWith("SHEAF_NUM_THREADS", "0"), "not available: SHEAF_NUM_THREADS is '0'; it must be a whole"));
  CHECK(strstr(InfoWith("SHEAF_NUM_THREADS", "2x"), "not available: SHEAF_NUM_THREADS is '2x'"));
}

TEST(CacheIsDescribed) {
  char root[] = "cache-XXXXXX", folder[64], entry[160];
  CHECK(mkdtemp(root));
  snprintf(folder, sizeof folder, "%s/kernels", root);
  snprintf(entry, sizeof entry, "%s/%064d", folder, 0);
  CHECK(strstr(InfoWith("SHEAF_CACHE", "0"), "Cache of compiled code: off"));
  CHECK(strstr(InfoWith("SHEAF_CACHE_DIR", root), "/kernels, not made yet"));
  CHECK(!mkdir(folder, S_IRWXU));
  FILE *file = fopen(entry, "w");
  CHECK(file && !fclose(file) && !truncate(entry, 3 << 20));
  CHECK(strstr(InfoWith("SHEAF_CACHE_DIR", root), "/kernels, 1 kernels, 3.0 of "));
  CHECK(!chmod(folder, S_IRWXU | S_IRWXO));
  CHECK(strstr(InfoWith("SHEAF_CACHE_DIR", root), "/kernels, unused because"));
  CHECK(!unlink(entry) && !rmdir(folder) && !rmdir(root));
}
