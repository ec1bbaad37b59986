// Source roots, defines, and the search for source files.
#include <ceed/jit-tools.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

TEST(ListsKeepOrderAndLock) {
  CeedInt count;
  const char **items;
  OK(CeedAddJitSourceRoot(ceed, "/first root"));
  OK(CeedGetJitSourceRoots(ceed, &count, &items));
  CHECK(count == 2 && !strcmp(strrchr(items[0], 'i'), "include/") && !strcmp(items[1], "/first root"));
  REFUSED(CeedAddJitSourceRoot(ceed, "/second"), CEED_ERROR_ACCESS, "lent out");
  OK(CeedRestoreJitSourceRoots(ceed, &items));
  CHECK(!items);
  REFUSED(CeedRestoreJitSourceRoots(ceed, &items), CEED_ERROR_ACCESS, "not lent out");

  OK(CeedAddJitDefine(ceed, "A"));
  OK(CeedAddJitDefine(ceed, "B=2"));
  OK(CeedGetJitDefines(ceed, &count, &items));
  CHECK(count == 2 && !strcmp(items[0], "A") && !strcmp(items[1], "B=2"));
  REFUSED(CeedAddJitDefine(ceed, "C"), CEED_ERROR_ACCESS, "lent out");
  OK(CeedRestoreJitDefines(ceed, &items));
  OK(CeedAddJitDefine(ceed, "C"));
}

TEST(ClangFlagIsStored) {
  bool is_clang;
  OK(CeedSetIsClang(ceed, false));
  OK(CeedGetIsClang(ceed, &is_clang));
  CHECK(!is_clang);
  if (IsGpu(ceed))
    REFUSED(CeedAddRustSourceRoot(ceed, "/crate"), CEED_ERROR_UNSUPPORTED, "Rust");
  else
    OK(CeedAddRustSourceRoot(ceed, "/crate"));
  OK(CeedGetIsClang(ceed, &is_clang));
  CHECK_EQUAL(is_clang, !IsGpu(ceed));
}

TEST(FilesAreFoundUnderRoots) {
  bool is_valid;
  const char *found, *relative = "x/ceed/jit-source/a.h";
  OK(CeedCheckFilePath(ceed, __FILE__ ":Name", &is_valid));
  CHECK(is_valid);
  OK(CeedCheckFilePath(ceed, __FILE__ ".absent", &is_valid));
  CHECK(!is_valid);
  REFUSED(CeedGetJitAbsolutePath(ceed, "jit_settings.c", &found), CEED_ERROR_MAJOR, "jit_settings.c");
  OK(CeedAddJitSourceRoot(ceed, __FILE__));  // stands for its directory
  OK(CeedGetJitAbsolutePath(ceed, "jit_settings.c:Name", &found));
  CHECK(!strcmp(found, __FILE__ ":Name"));
  free((char *)found);
  OK(CeedGetJitRelativePath(relative, &found));
  CHECK(found == relative + 2);
  CHECK_EQUAL(CeedGetJitRelativePath("/a.h", &found), CEED_ERROR_MAJOR);
}

TEST(SourcePathsAreResolvedLate) {
  CeedQFunction qfunction;
  const char *path;
  char *directory = SCRATCH(char, sizeof __FILE__);
  memcpy(directory, __FILE__, sizeof __FILE__ - sizeof "/jit_settings.c");
  OK(CeedQFunctionCreateInterior(ceed, 1, NULL, "jit_settings.c:Name", &qfunction));
  REFUSED(CeedQFunctionGetSourcePath(qfunction, &path), CEED_ERROR_MAJOR, "jit_settings.c");
  OK(CeedAddJitSourceRoot(ceed, directory));
  OK(CeedQFunctionGetSourcePath(qfunction, &path));
  CHECK(!strcmp(path, __FILE__));
  OK(CeedQFunctionDestroy(&qfunction));
}
