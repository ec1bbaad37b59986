// A temporary folder for the targets whose parsers read files.
#define _XOPEN_SOURCE 700  // nftw
#include <ftw.h>
#include <limits.h>

#include "fuzz.h"

static char folder[PATH_MAX / 2];

static int RemoveEntry(const char *path, const struct stat *about, int kind, struct FTW *place) { return remove(path); }
static void RemoveFolder(void) { nftw(folder, RemoveEntry, 4, FTW_DEPTH | FTW_PHYS); }

const char *PrivateFolder(void) {
  if (*folder) return folder;
  const char *parent = getenv("TMPDIR");
  snprintf(folder, sizeof folder, "%s/sheaf-fuzz-XXXXXX", parent && *parent ? parent : "/tmp");
  ENSURE(mkdtemp(folder) && !atexit(RemoveFolder));
  return folder;
}

const char *WritePrivateFile(const char *name, const void *data, size_t size) {
  static char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", PrivateFolder(), name);
  FILE *file = fopen(path, "wb");
  ENSURE(file && fwrite(data, 1, size, file) == size && !fclose(file));
  return path;
}
