// An entry is a file named by its key, which holds the code and then a checksum of both.
#include "jit/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "plan/engine.h"

enum { MAX_CACHE_BYTES = 512 << 20, KEY_DIGITS = 2 * sizeof(Digest), NAME_SIZE = 128, SECONDS_PER_HOUR = 3600 };

static bool FindFolder(char path[PATH_MAX]) {
  const char *setting = getenv("SHEAF_CACHE"), *own = getenv("SHEAF_CACHE_DIR");
  const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
  if (setting && !strcmp(setting, "0")) return false;
  if (own && *own) return snprintf(path, PATH_MAX, "%s/kernels", own) < PATH_MAX;
  if (caches && *caches == '/') return snprintf(path, PATH_MAX, "%s/sheaf/kernels", caches) < PATH_MAX;
  return home && *home && snprintf(path, PATH_MAX, "%s/.cache/sheaf/kernels", home) < PATH_MAX;
}

static void MakeFolders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
  mkdir(path, S_IRWXU);
}

// Gives a descriptor or -1. Entries are code that will run, so a folder that anyone else can write is not used.
static int OpenFolder(bool creates) {
  char path[PATH_MAX];
  if (!FindFolder(path)) return -1;
  if (creates) MakeFolders(path);
  const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return -1;
  struct stat about;
  if (!fstat(folder, &about) && about.st_uid == geteuid() && !(about.st_mode & (S_IWGRP | S_IWOTH))) return folder;
  close(folder);
  return -1;
}

static void NameEntry(Digest key, char name[NAME_SIZE]) {
  for (size_t i = 0; i < sizeof key.bytes; i++) snprintf(name + 2 * i, 3, "%02x", key.bytes[i]);
}

static Digest Checksum(Digest key, Bytes code) {
  Hash hash = HashStart();
  HashBytes(&hash, &key, sizeof key);
  HashBytes(&hash, code.data, code.size);
  return HashFinish(hash);
}

static int ReadEntry(int file, Digest key, Bytes *code) {
  Bytes entry;
  TRY(ReadWholeFile(file, &entry));
  if (entry.size > sizeof(Digest)) {
    entry.size -= sizeof(Digest);
    const Digest checksum = Checksum(key, entry);
    if (!memcmp(entry.data + entry.size, &checksum, sizeof checksum)) {
      entry.data[entry.size] = '\0';
      *code = entry;
      return 0;
    }
  }
  free(entry.data);
  return 0;
}

int CacheLoad(Digest key, Bytes *code) {
  *code = (Bytes){0};
  const int folder = OpenFolder(false);
  if (folder < 0) return 0;
  char name[NAME_SIZE];
  NameEntry(key, name);
  const int file = openat(folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  close(folder);
  if (file < 0) return 0;
  const int status = ReadEntry(file, key, code);
  // Marks the entry as in use, though not so often that a parallel job floods its file system.
  struct stat about;
  if (code->data && !fstat(file, &about) && time(NULL) - about.st_mtime > SECONDS_PER_HOUR) futimens(file, NULL);
  close(file);
  return status;
}

typedef struct {
  char name[NAME_SIZE];
  time_t last_use;
  off_t bytes;
} Entry;

static int CompareAge(const void *a, const void *b) {
  const time_t first = ((const Entry *)a)->last_use, second = ((const Entry *)b)->last_use;
  return (first > second) - (first < second);
}

// Files with other names are not the cache's own, and are left alone.
static bool IsEntry(DIR *folder, const char *name, struct stat *about) {
  return strspn(name, "0123456789abcdef") == KEY_DIGITS && strlen(name) < NAME_SIZE &&
         !fstatat(dirfd(folder), name, about, AT_SYMLINK_NOFOLLOW);
}

// Past the limit, removes the entries that were used longest ago, and what interrupted writers left.
static void Trim(DIR *folder) {
  Entry *entries = NULL;
  size_t count = 0, capacity = 0;
  off_t total = 0;
  for (const struct dirent *file; (file = readdir(folder));) {
    struct stat about;
    if (!IsEntry(folder, file->d_name, &about)) continue;
    if (count == capacity && RESIZE(capacity = 2 * capacity + 64, &entries)) break;
    entries[count] = (Entry){.last_use = about.st_mtime, .bytes = about.st_size};
    memcpy(entries[count++].name, file->d_name, strlen(file->d_name) + 1);
    total += about.st_size;
  }
  if (total > MAX_CACHE_BYTES) {
    qsort(entries, count, sizeof *entries, CompareAge);
    for (size_t e = 0; e < count && total > MAX_CACHE_BYTES / 4 * 3; e++) {
      unlinkat(dirfd(folder), entries[e].name, 0);
      total -= entries[e].bytes;
    }
  }
  free(entries);
}

// The entry appears whole, by a rename, however many processes write it at once.
static void WriteEntry(int folder, Digest key, Bytes code) {
  char name[NAME_SIZE], draft[NAME_SIZE];
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  NameEntry(key, name);
  snprintf(draft, sizeof draft, "%.*s.%ld.%ld", KEY_DIGITS, name, (long)getpid(), now.tv_nsec);
  const int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return;
  const Digest checksum = Checksum(key, code);
  const bool is_written = write(file, code.data, code.size) == (ssize_t)code.size &&
                          write(file, &checksum, sizeof checksum) == (ssize_t)sizeof checksum;
  if (close(file) || !is_written || renameat(folder, draft, folder, name)) unlinkat(folder, draft, 0);
}

void CacheStore(Digest key, Bytes code) {
  const int descriptor = OpenFolder(true);
  if (descriptor < 0) return;
  WriteEntry(descriptor, key, code);
  DIR *folder = fdopendir(descriptor);
  if (!folder) {
    close(descriptor);
    return;
  }
  Trim(folder);
  closedir(folder);
}

static void AppendContents(const char *path, Text *text) {
  DIR *folder = opendir(path);
  if (!folder) return;
  size_t count = 0;
  double bytes = 0;
  struct stat about;
  for (const struct dirent *file; (file = readdir(folder));)
    if (IsEntry(folder, file->d_name, &about)) count++, bytes += (double)about.st_size;
  closedir(folder);
  TextAppend(text, ", %zu kernels, %.1f of %d MiB", count, bytes / (1 << 20), MAX_CACHE_BYTES >> 20);
}

void CacheDescribe(Text *text) {
  char path[PATH_MAX];
  if (!FindFolder(path)) {
    TextAppend(text, "off, because SHEAF_CACHE is 0, or none of SHEAF_CACHE_DIR, XDG_CACHE_HOME and HOME is usable");
    return;
  }
  TextAppend(text, "%s", path);
  const int folder = OpenFolder(false);
  if (folder >= 0) {
    close(folder);
    AppendContents(path, text);
  } else {
    TextAppend(text,
               access(path, F_OK) ? ", not made yet" : ", unused because it is not a folder that only you can write");
  }
}
