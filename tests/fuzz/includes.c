// The scan of a QFunction's source for its includes. The input can reach itself, as "self.h", and "other.h".
#include <stdbool.h>
#include <string.h>

#include "fuzz.h"
#include "jit/sources.h"

static size_t CountLines(const char *text, size_t size) {
  size_t count = 0;
  for (size_t i = 0; i < size; i++)
    count += text[i] == '\n' || (text[i] == '\r' && (i + 1 == size || text[i + 1] != '\n'));
  return count;
}

// Keeps the scan within the private folder: a slash must be next to a star, or follow a letter.
static bool StaysInside(const unsigned char *data, size_t size) {
  for (size_t i = 0; i < size; i++) {
    const bool is_comment = (i && data[i - 1] == '*') || (i + 1 < size && data[i + 1] == '*');
    if (data[i] == '/' && !is_comment && !(i && data[i - 1] >= 'a' && data[i - 1] <= 'z')) return false;
  }
  return true;
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  static const char other[] = "#pragma once\n#include \"self.h\"\n#define OTHER\n";
  if (!StaysInside(data, size)) return 0;
  const char *root = PrivateFolder();
  WritePrivateFile("other.h", other, strlen(other));
  Sources sources;
  const Function function = {.path = WritePrivateFile("self.h", data, size)};
  ENSURE(!SourcesRead(&function, &(JitSettings){.num_roots = 1, .roots = &root}, size % 2, &sources));
  ENSURE(sources.num_files == 1 || sources.num_files == 2);

  // A compiler's messages must give the user's line numbers, and so the copy has no more lines than it adds itself.
  const Text *copy = &sources.files[0].copy;
  ENSURE(strlen(copy->data) == copy->length && !strchr(copy->data, '\r'));
  const size_t num_lines = CountLines((const char *)data, size), num_copied = CountLines(copy->data, copy->length);
  ENSURE(num_copied <= num_lines + 3 && (num_copied >= num_lines || memchr(data, '\\', size)));
  SourcesClear(&sources);
  return 0;
}
