// Writes a file whole or not at all.
#include "io/replacement.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/runtime.h"

enum { MAX_LINKS = 40, NAME_ROOM = 64 };

void FailWrite(const Replacement *replacement) { Fail("cannot write %s: %s", replacement->path, strerror(errno)); }

static void Abandon(void *object) {
  Replacement *replacement = object;
  if (replacement->file) fclose(replacement->file);
  if (replacement->temporary) unlink(replacement->temporary);
  Release(replacement->temporary);
  Release(replacement->target);
}

// A new copy of the folder of `path`, with its slash, and zeros after it.
static char *FolderOf(const char *path, size_t room) {
  const char *slash = strrchr(path, '/');
  const size_t length = slash ? slash + 1 - path : 0;
  return memcpy(Allocate(length + room, 1), path, length);
}

// Unlike realpath, this follows a link to a file that is yet to be made.
static char *FollowLinks(const char *path) {
  char *target = Duplicate(path, strlen(path) + 1, 1), link[PATH_MAX];
  for (ssize_t length, depth = 0; depth <= MAX_LINKS && (length = readlink(target, link, sizeof link)) > 0; depth++) {
    char *next = FolderOf(link[0] == '/' ? "" : target, length + 1);
    memcpy(next + strlen(next), link, length);
    Release(target);
    target = next;
  }
  return target;
}

Replacement *ReplacementStart(const char *path) {
  Replacement *replacement = AllocateOwner(sizeof *replacement, Abandon);
  replacement->path = path;
  replacement->target = FollowLinks(path);
  struct stat old;
  const bool exists = stat(path, &old) == 0;
  if (exists && S_ISDIR(old.st_mode)) errno = EISDIR;
  if (exists ? S_ISDIR(old.st_mode) || access(path, W_OK) != 0 : errno != ENOENT) FailWrite(replacement);
  if (exists && !S_ISREG(old.st_mode)) Fail("cannot write %s: it is not a regular file", path);
  char *temporary = FolderOf(replacement->target, NAME_ROOM), *name = temporary + strlen(temporary);
  for (unsigned attempt = 0; !replacement->file; attempt++) {
    snprintf(name, NAME_ROOM, ".sheaf-%ld-%u.tmp", (long)getpid(), attempt);
    replacement->file = fopen(temporary, "wbxe");
    if (!replacement->file && errno != EEXIST) FailWrite(replacement);
  }
  replacement->temporary = temporary;
  if (exists) fchmod(fileno(replacement->file), old.st_mode & 0777);  // some file systems have no permissions
  return replacement;
}

void ReplacementFinish(Replacement *replacement) {
  FILE *file = replacement->file;
  if (fflush(file) != 0 || ferror(file) || fsync(fileno(file)) != 0) FailWrite(replacement);
  replacement->file = NULL;
  if (fclose(file) != 0 || rename(replacement->temporary, replacement->target) != 0) FailWrite(replacement);
  Release(replacement->temporary);
  replacement->temporary = NULL;
  Release(replacement);
}
