// What a Ceed tells the compilers: where source files are, and which macros are defined.
#define _GNU_SOURCE  // for dladdr
#include <ceed/jit-tools.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/library.h"
#include "base/memory.h"

static int Append(Ceed ceed, StringList *list, const char *noun, const char *text) {
  if (!text) return FAIL(CEED_ERROR_MINOR, "The %s is NULL", noun);
  if (list->num_readers) return FAIL(CEED_ERROR_ACCESS, "Cannot add the %s %s while the list is lent out", noun, text);
  TRY(RESIZE(list->count + 1, &list->items));
  const int status = CopyString(text, &list->items[list->count]);
  list->count += !status;
  ceed->jit.num_roots = ceed->jit_roots.count;
  ceed->jit.roots = (const char *const *)ceed->jit_roots.items;
  ceed->jit.num_defines = ceed->jit_defines.count;
  ceed->jit.defines = (const char *const *)ceed->jit_defines.items;
  return status;
}

static void Lend(StringList *list, CeedInt *count, const char ***items) {
  *count = list->count;
  *items = (const char **)list->items;
  list->num_readers++;
}

static int TakeBack(StringList *list, const char ***items) {
  if (!list->num_readers) return FAIL(CEED_ERROR_ACCESS, "Cannot restore a list that is not lent out");
  list->num_readers--;
  *items = NULL;
  return 0;
}

static void Clear(StringList *list) {
  for (CeedInt i = 0; i < list->count; i++) free(list->items[i]);
  free(list->items);
}

// The length of a path up to and including its last slash.
static int DirectoryLength(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (int)(slash - path) + 1 : 0;
}

// The first root is PREFIX/include/, found from wherever PREFIX/lib/libceed.so now lies.
int JitListsInit(Ceed ceed) {
  static const char anchor = 0;
  char prefix[PATH_MAX] = "";
  Dl_info library;
  if (dladdr(&anchor, &library) && realpath(library.dli_fname, prefix))
    prefix[DirectoryLength(prefix) - 1] = '\0';
  else
    prefix[0] = '\0';
  Text root = {0};
  TextAppend(&root, "%.*sinclude/", DirectoryLength(prefix), prefix);
  const int status = root.status ? root.status : Append(ceed, &ceed->jit_roots, "source root", root.data);
  free(root.data);
  return status;
}

void JitListsClear(Ceed ceed) {
  Clear(&ceed->jit_roots);
  Clear(&ceed->jit_defines);
}

int CeedAddJitSourceRoot(Ceed ceed, const char *root) {
  REQUIRE_HANDLE(ceed);
  return Append(ceed, &ceed->jit_roots, "source root", root);
}

int CeedAddJitDefine(Ceed ceed, const char *define) {
  REQUIRE_HANDLE(ceed);
  return Append(ceed, &ceed->jit_defines, "define", define);
}

int CeedGetJitSourceRoots(Ceed ceed, CeedInt *num_roots, const char ***roots) {
  REQUIRE_ARGUMENTS(ceed, num_roots, roots);
  Lend(&ceed->jit_roots, num_roots, roots);
  return 0;
}

int CeedRestoreJitSourceRoots(Ceed ceed, const char ***roots) {
  REQUIRE_ARGUMENTS(ceed, roots);
  return TakeBack(&ceed->jit_roots, roots);
}

int CeedGetJitDefines(Ceed ceed, CeedInt *num_defines, const char ***defines) {
  REQUIRE_ARGUMENTS(ceed, num_defines, defines);
  Lend(&ceed->jit_defines, num_defines, defines);
  return 0;
}

int CeedRestoreJitDefines(Ceed ceed, const char ***defines) {
  REQUIRE_ARGUMENTS(ceed, defines);
  return TakeBack(&ceed->jit_defines, defines);
}

int CeedAddRustSourceRoot(Ceed ceed, const char *root) {
  REQUIRE_HANDLE(ceed);
  REQUIRE(root, CEED_ERROR_MINOR, "The Rust source root is NULL");
  REQUIRE(ceed->engine->side == CEED_MEM_HOST, CEED_ERROR_UNSUPPORTED,
          "Cannot use the crate %s: Sheaf does not offer device QFunctions written in Rust", root);
  return CeedSetCudaUseClang(ceed, true);
}

// Whether the first `length` characters of `path` name a file that can be read.
static bool CanRead(const char *path, size_t length) {
  char file[PATH_MAX];
  struct stat facts;
  if (length >= sizeof file) return false;
  memcpy(file, path, length);
  file[length] = '\0';
  return !stat(file, &facts) && !S_ISDIR(facts.st_mode) && !access(file, R_OK);
}

// The length of the ":name" that may end a locator.
static size_t SuffixLength(const char *locator) {
  const char *colon = strrchr(locator, ':');
  return colon ? strlen(colon) : 0;
}

// The last `suffix_length` characters of `path` are kept, but are no part of the file's name.
static int FindUnderRoots(const StringList *roots, const char *path, size_t suffix_length, char **found) {
  Text candidate = {0};
  for (CeedInt r = 0; r < roots->count && !candidate.status; r++) {
    const char *root = roots->items[r];
    const int parent_length = DirectoryLength(root);
    // A root with no final slash is tried as a directory, and then as a file whose directory is meant.
    for (int attempt = root[parent_length] ? 0 : 1; attempt < 2; attempt++) {
      candidate.length = 0;
      if (attempt == 0)
        TextAppend(&candidate, "%s/%s", root, path);
      else
        TextAppend(&candidate, "%.*s%s", parent_length, root, path);
      if (candidate.status || !CanRead(candidate.data, candidate.length - suffix_length)) continue;
      *found = candidate.data;
      return 0;
    }
  }
  free(candidate.data);
  TRY(candidate.status);
  return FAIL(CEED_ERROR_MAJOR, "Cannot find the source file \"%s\" under any of the %d JIT source roots", path,
              roots->count);
}

int JitFindSource(Ceed ceed, const char *path, char **found) {
  return CanRead(path, strlen(path)) ? CopyString(path, found) : FindUnderRoots(&ceed->jit_roots, path, 0, found);
}

int CeedCheckFilePath(CEED_UNUSED Ceed ceed, const char *path, bool *is_valid) {
  REQUIRE_POINTERS(path, is_valid);
  *is_valid = CanRead(path, strlen(path) - SuffixLength(path));
  return 0;
}

int CeedGetJitAbsolutePath(Ceed ceed, const char *relative_path, const char **absolute_path) {
  REQUIRE_ARGUMENTS(ceed, relative_path, absolute_path);
  char *found;
  TRY(FindUnderRoots(&ceed->jit_roots, relative_path, SuffixLength(relative_path), &found));
  *absolute_path = found;
  return 0;
}

int CeedGetJitRelativePath(const char *absolute_path, const char **relative_path) {
  REQUIRE_POINTERS(absolute_path, relative_path);
  const char *start = strstr(absolute_path, "ceed/jit-source");
  REQUIRE(start, CEED_ERROR_MAJOR, "The path %s does not contain ceed/jit-source", absolute_path);
  *relative_path = start;
  return 0;
}
