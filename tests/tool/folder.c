// Files for tests.
#include "folder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "scratch-XXXXXX";

static void RemoveFolder(void) {
  DIR *listing = opendir(".");
  if (!listing) return;
  for (const struct dirent *entry; (entry = readdir(listing));) unlink(entry->d_name);
  closedir(listing);
  if (chdir("..") == 0) rmdir(folder);
}

void EnterFolder(void) {
  static bool is_inside;
  if (is_inside) return;
  CHECK(mkdtemp(folder) && chdir(folder) == 0);
  is_inside = true;
  atexit(RemoveFolder);
}

char *ReadFile(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  CHECK(file && fseek(file, 0, SEEK_END) == 0);
  const size_t length = ftell(file);
  char *bytes = SCRATCH(char, length + 1);
  CHECK(fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, length, file) == length);
  fclose(file);
  if (size) *size = length;
  return bytes;
}

FILE *CreateFile(const char *path) {
  EnterFolder();
  FILE *file = fopen(path, "wb");
  CHECK(file);
  return file;
}

const char *WriteFile(const char *path, const char *bytes, size_t size) {
  FILE *file = CreateFile(path);
  CHECK(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
  return path;
}

char *Replace(const char *text, const char *from, const char *to) {
  CHECK(strstr(text, from));
  char *result = SCRATCH(char, (strlen(text) + 1) * (strlen(to) + 1)), *end = result;
  while (*text) {
    if (strncmp(text, from, strlen(from)) == 0) {
      end = stpcpy(end, to);
      text += strlen(from);
    } else {
      *end++ = *text++;
    }
  }
  return result;
}
