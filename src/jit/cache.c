// An entry is a file named by its key, which holds the code and then a checksum of both.
#define _DEFAULT_SOURCE  // flock
#include "jit/cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"

enum { MAX_CACHE_BYTES = 512 << 20, KEY_DIGITS = 2 * sizeof(Digest), NAME_SIZE = 128, SECONDS_PER_HOUR = 3600 };
enum { PAUSE_NANOSECONDS = 10000000, MAX_PAUSES = 12000 };

static bool NameFolder(const char *base, char path[PATH_MAX]) {
  return base && snprintf(path, PATH_MAX, "%s/kernels", base) < PATH_MAX;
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
static int OpenFolder(const char *path) {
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

static int Load(const CacheSlot *slot, Bytes *code) {
  char name[NAME_SIZE];
  NameEntry(slot->key, name);
  const int file = openat(slot->folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return 0;
  // Marks the entry as in use, though not so often that a parallel job floods its file system.
  struct stat about;
  if (!fstat(file, &about) && time(NULL) - about.st_mtime > SECONDS_PER_HOUR) futimens(file, NULL);
  Bytes entry;
  const int status = ReadWholeFile(file, &entry);
  close(file);
  if (entry.size > sizeof(Digest)) {
    entry.size -= sizeof(Digest);
    const Digest checksum = Checksum(slot->key, entry);
    if (!memcmp(entry.data + entry.size, &checksum, sizeof checksum)) {
      entry.data[entry.size] = '\0';
      *code = entry;
      return 0;
    }
  }
  free(entry.data);
  return status;
}

// Gives a descriptor, or -1 if the file system has no locks or their holder seems to be stuck.
static int OpenLocked(int folder, const char *name) {
  const int file = openat(folder, name, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return -1;
  for (int pauses = 0; flock(file, LOCK_EX | LOCK_NB); pauses++) {
    if (errno != EWOULDBLOCK || pauses == MAX_PAUSES) return close(file), -1;
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
  }
  return file;
}

// Closing alone would leave the lock with any child that the application has forked meanwhile.
static void CloseLocked(int file) {
  flock(file, LOCK_UN);
  close(file);
}

static void NameLock(Digest key, char name[NAME_SIZE]) {
  NameEntry(key, name);
  memcpy(name + KEY_DIGITS, ".lock", sizeof ".lock");
}

int CacheOpen(const char *base, Digest key, CacheSlot *slot, Bytes *code) {
  *slot = (CacheSlot){key, -1, -1};
  *code = (Bytes){0};
  char path[PATH_MAX];
  if (!NameFolder(base, path)) return 0;
  if (access(path, F_OK)) MakeFolders(path);
  slot->folder = OpenFolder(path);
  if (slot->folder < 0) return 0;
  TRY(Load(slot, code));
  if (code->data) return 0;
  NameLock(key, path);
  slot->lock = OpenLocked(slot->folder, path);
  return Load(slot, code);
}

void CacheClose(CacheSlot *slot) {
  if (slot->lock >= 0) {
    char name[NAME_SIZE];
    NameLock(slot->key, name);
    unlinkat(slot->folder, name, 0);
    CloseLocked(slot->lock);
  }
  if (slot->folder >= 0) close(slot->folder);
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

typedef struct {
  Entry *entries;
  size_t count;
  off_t bytes;
} Contents;

// Includes what interrupted writers left. Files with other names are not the cache's own.
static Contents ListContents(int descriptor) {
  Contents found = {0};
  DIR *folder = fdopendir(openat(descriptor, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!folder) return found;
  size_t capacity = 0;
  for (const struct dirent *file; (file = readdir(folder));) {
    const char *name = file->d_name;
    struct stat about;
    if (strspn(name, "0123456789abcdef") != KEY_DIGITS || strlen(name) >= NAME_SIZE ||
        fstatat(descriptor, name, &about, AT_SYMLINK_NOFOLLOW))
      continue;
    if (found.count == capacity && RESIZE(capacity = 2 * capacity + 64, &found.entries)) break;
    found.entries[found.count] = (Entry){.last_use = about.st_mtime, .bytes = about.st_size};
    memcpy(found.entries[found.count++].name, name, strlen(name) + 1);
    found.bytes += about.st_size;
  }
  closedir(folder);
  return found;
}

// Removes the entries that were used longest ago, until a quarter of the limit is free. Gives the bytes that are left.
static off_t Trim(int folder) {
  Contents found = ListContents(folder);
  if (found.count) qsort(found.entries, found.count, sizeof *found.entries, CompareAge);
  for (size_t e = 0; e < found.count && found.bytes > MAX_CACHE_BYTES / 4 * 3; e++) {
    unlinkat(folder, found.entries[e].name, 0);
    found.bytes -= found.entries[e].bytes;
  }
  free(found.entries);
  return found.bytes;
}

// A small file keeps a bound on the entries' size, so they are listed only when that is unknown or passes the limit.
static void Account(int folder, size_t added) {
  const int file = OpenLocked(folder, ".bytes");
  uint64_t total;
  const bool is_known = file >= 0 && pread(file, &total, sizeof total, 0) == sizeof total && total < MAX_CACHE_BYTES;
  total = is_known && total + added < MAX_CACHE_BYTES ? total + added : (uint64_t)Trim(folder);
  if (file < 0) return;
  if (pwrite(file, &total, sizeof total, 0) != sizeof total) unlinkat(folder, ".bytes", 0);
  CloseLocked(file);
}

// The entry appears whole, by a rename, however many processes write it at once.
void CacheStore(const CacheSlot *slot, Bytes code) {
  const int folder = slot->folder;
  if (folder < 0) return;
  char name[NAME_SIZE], draft[NAME_SIZE];
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  NameEntry(slot->key, name);
  snprintf(draft, sizeof draft, "%.*s.%ld.%ld", KEY_DIGITS, name, (long)getpid(), now.tv_nsec);
  const int file = openat(folder, draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return;
  const Digest checksum = Checksum(slot->key, code);
  const bool is_written = write(file, code.data, code.size) == (ssize_t)code.size &&
                          write(file, &checksum, sizeof checksum) == (ssize_t)sizeof checksum;
  if (close(file) || !is_written || renameat(folder, draft, folder, name))
    unlinkat(folder, draft, 0);
  else
    Account(folder, code.size + sizeof checksum);
}

void CacheSurvey(const char *base, Text *text) {
  char path[PATH_MAX];
  if (!NameFolder(base, path)) {
    TextAppend(text, "off, because SHEAF_CACHE is 0, or no variable such as SHEAF_CACHE_DIR or HOME names a folder");
    return;
  }
  const int folder = OpenFolder(path);
  if (folder < 0) {
    TextAppend(text, "%s, %s", path,
               access(path, F_OK) ? "not made yet" : "unused because it is not a folder that only you can write");
    return;
  }
  const Contents found = ListContents(folder);
  TextAppend(text, "%s, %zu kernels, %.1f of %d MiB", path, found.count, (double)found.bytes / (1 << 20),
             MAX_CACHE_BYTES >> 20);
  free(found.entries);
  close(folder);
}
