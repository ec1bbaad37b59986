// How the host's compiler is run, and when it is not.
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "evaluate.h"

enum { MEBIBYTE = 1 << 20 };

static const char *folder, *kernels;
static CeedScalar y;

// Sets a new cache, and a compiler under an odd name that leaves a byte in `runs` for each compilation.
static void Start(Ceed ceed) {
  folder = NewFolder();
  const char *compiler = WriteFile(
      folder, "my cc", Format("#!/bin/sh\n[ \"$1\" = --version ] || printf x >> %s/runs\nexec cc \"$@\"\n", folder));
  WriteFile(folder, "runs", "");
  CHECK(!chmod(compiler, S_IRWXU) && !setenv("CC", compiler, 1) && !unsetenv("SHEAF_CACHE"));
  OK(CeedSetCacheBaseDir(ceed, folder));
  kernels = Format("%s/sheaf/kernels", folder);
}

// Since the last call.
static int NumCompilations(void) {
  struct stat about;
  CHECK(!stat(Format("%s/runs", folder), &about));
  WriteFile(folder, "runs", "");
  return (int)about.st_size;
}

static const char *OnlyEntry(void) {
  glob_t found;
  CHECK(!glob(Format("%s/*", kernels), 0, NULL, &found) && found.gl_pathc == 1);
  const char *path = Format("%s", found.gl_pathv[0]);
  globfree(&found);
  return path;
}

TEST(ManyProcessesCompileOnce) {
  enum { COUNT = 64 };
  Start(ceed);
  for (int p = 0; p < COUNT; p++)
    if (!fork()) _exit(Evaluate(ceed, ANSWER("2 * x"), NULL, 4, &y) || y != 8);
  for (int p = 0, status; p < COUNT; p++) CHECK(wait(&status) > 0 && !status);
  CHECK_EQUAL(NumCompilations(), 1);
  CHECK(!truncate(OnlyEntry(), 4000));
  Expect(ceed, ANSWER("2 * x"), NULL, 4, 8);
  Expect(ceed, ANSWER("2 * x"), NULL, 4, 8);
  CHECK_EQUAL(NumCompilations(), 1);
}

// The second header is found by the compiler alone, so what includes it cannot be kept.
TEST(EditedHeadersAreNoticed) {
  Start(ceed);
  const char *direct = Format("#include \"%s/value.h\"\n%s", folder, ANSWER("VALUE"));
  for (int value = 1; value <= 2; value++) {
    WriteFile(folder, "value.h", Format("#define VALUE %d\n", value));
    Expect(ceed, direct, NULL, 0, value);
    CHECK(!setenv("CPATH", folder, 1));
    Expect(ceed, "#include <value.h>\n" ANSWER("VALUE"), NULL, 0, value);
    CHECK(!unsetenv("CPATH"));
  }
}

TEST(RefusalsAreKeptUnlessTheyMayPass) {
  Start(ceed);
  OK(CeedSetCpuJitCxx(ceed, "no-such-compiler"));
  for (int round = 0; round < 2; round++) {
    REFUSED(Evaluate(ceed, ANSWER("unheard_of"), NULL, 0, &y), CEED_ERROR_BACKEND, "unheard_of");
    REFUSED(Evaluate(ceed, "#include <absent.h>\n" ANSWER("x"), NULL, 0, &y), CEED_ERROR_BACKEND, "absent.h");
  }
  CHECK_EQUAL(NumCompilations(), 3);
}

TEST(MissingPieces) {
  Start(ceed);
  REFUSED(Evaluate(ceed, "double nowhere(double);\n" ANSWER("nowhere(x)"), NULL, 0, &y), CEED_ERROR_BACKEND, "nowhere");
  CHECK(!setenv("CC", "no-such-compiler", 1));
  REFUSED(Evaluate(ceed, ANSWER("x"), NULL, 0, &y), CEED_ERROR_UNSUPPORTED, "'no-such-compiler'. Set CC");
}

TEST(CommandHasWordsAndChildrenMayBeIgnored) {
  Start(ceed);
  CHECK(!setenv("CC", "cc '-DA=1 + 2' -DB=\\ 4", 1) && signal(SIGCHLD, SIG_IGN) != SIG_ERR);
  const char *temporary = Format("%s/a b", folder);
  CHECK(!setenv("TMPDIR", temporary, 1) && !mkdir(temporary, S_IRWXU));
  Expect(ceed, ANSWER("A + B"), NULL, 0, 7);
  CHECK(!rmdir(temporary) && !unsetenv("TMPDIR") && signal(SIGCHLD, SIG_DFL) != SIG_ERR);
  OnlyEntry();
}

// An entry that the cache did not store is not seen until the stores' own total passes the limit.
TEST(StoringListsEntriesOnlyAtTheLimit) {
  Start(ceed);
  Expect(ceed, ANSWER("1"), NULL, 0, 1);
  const char *large = WriteFile(kernels, Format("%064d", 0), "");
  CHECK(!truncate(large, (off_t)600 * MEBIBYTE) && !utimensat(AT_FDCWD, large, (struct timespec[]){{0}, {0}}, 0));
  Expect(ceed, ANSWER("2"), NULL, 0, 2);
  CHECK(!access(large, F_OK));
  const int total = open(Format("%s/.bytes", kernels), O_RDWR);
  uint64_t bytes;
  CHECK(read(total, &bytes, sizeof bytes) == sizeof bytes && bytes > 2000 && bytes < MEBIBYTE);
  bytes = (uint64_t)512 * MEBIBYTE - 1000;
  CHECK(pwrite(total, &bytes, sizeof bytes, 0) == sizeof bytes && !close(total));
  Expect(ceed, ANSWER("3"), NULL, 0, 3);
  CHECK(access(large, F_OK));
}
