// Writes temporary files.
#define _XOPEN_SOURCE 700  // nftw
#include "files.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char top[] = P_tmpdir "/sheaf-test-XXXXXX";

const char *Format(const char *format, ...) {
  enum { SIZE = 8192 };
  char *text = SCRATCH(char, SIZE);
  va_list args;
  va_start(args, format);
  const int length = vsnprintf(text, SIZE, format, args);
  va_end(args);
  CHECK(length < SIZE);
  return text;
}

static int Remove(const char *path, const struct stat *about, int kind, struct FTW *place) { return remove(path); }
static void RemoveAll(void) { nftw(top, Remove, 16, FTW_DEPTH | FTW_PHYS); }

const char *NewFolder(void) {
  static int count;
  if (!count) CHECK(mkdtemp(top) && !atexit(RemoveAll));
  const char *folder = Format("%s/%d", top, ++count);
  CHECK(!mkdir(folder, S_IRWXU));
  return folder;
}

const char *WriteFile(const char *folder, const char *name, const char *text) {
  for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
    mkdir(Format("%s/%.*s", folder, (int)(slash - name), name), S_IRWXU);
  const char *path = Format("%s/%s", folder, name);
  FILE *file = fopen(path, "wb");
  CHECK(file);
  fputs(text, file);
  CHECK(!fclose(file));
  return path;
}
