// Follows include directives from file to file.
#define _XOPEN_SOURCE 700  // realpath
#include "gpu/compile/scan.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "gpu/compile/embedded.h"
#include "gpu/compile/file.h"

enum { MAX_FILES = 4096 };
static const char blanks[] = " \t\f\v";

typedef struct {
  const JitSettings *jit;
  bool searches_cpath;
  Scan *scan;
  Hash hash;
  int num_files;
  char **files;  // in order of discovery
} Scanner;

size_t IdentifierLength(const char *text) {
  return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
}

static int GiveUp(Scanner *scanner) {
  scanner->scan->is_complete = false;
  return 0;
}

// Queues folder/name if it exists. Links are resolved in the folder alone, because a linked file's includes are found
// beside the link.
static int Consider(Scanner *scanner, const char *folder, size_t folder_length, const char *name) {
  char spelled[PATH_MAX], path[PATH_MAX];
  struct stat file;
  HashString(&scanner->hash, "");
  if (snprintf(spelled, sizeof spelled, "%.*s/%s", (int)folder_length, folder, name) >= (int)sizeof spelled)
    return GiveUp(scanner);
  if (stat(spelled, &file) || S_ISDIR(file.st_mode)) return 0;
  char *slash = strrchr(spelled, '/');
  *slash = '\0';
  if (!realpath(*spelled ? spelled : "/", path)) return GiveUp(scanner);
  const size_t used = strlen(path);
  if (snprintf(path + used, sizeof path - used, "/%s", slash + 1) >= (int)(sizeof path - used)) return GiveUp(scanner);

  HashString(&scanner->hash, path);
  for (int f = 0; f < scanner->num_files; f++)
    if (!strcmp(scanner->files[f], path)) return 0;
  if (scanner->num_files == MAX_FILES) return GiveUp(scanner);
  TRY(CopyString(path, &scanner->files[scanner->num_files]));
  scanner->num_files++;
  return 0;
}

static int ConsiderList(Scanner *scanner, const char *folders, const char *name) {
  while (folders && *folders) {
    const size_t length = strcspn(folders, ":");
    if (length) TRY(Consider(scanner, folders, length, name));
    folders += length + (folders[length] == ':');
  }
  return 0;
}

static int ConsiderInclude(Scanner *scanner, const char *includer, const char *name, bool is_quoted) {
  if (*name == '/') return Consider(scanner, "", 0, name + 1);
  if (is_quoted) TRY(Consider(scanner, includer, (size_t)(strrchr(includer, '/') - includer), name));
  for (int h = 0; h < num_embedded_headers; h++)
    if (!strcmp(name, embedded_names[h])) return 0;
  TRY(Consider(scanner, ".", 1, name));
  for (int r = 0; r < scanner->jit->num_roots; r++)
    TRY(Consider(scanner, scanner->jit->roots[r], strlen(scanner->jit->roots[r]), name));
  if (!scanner->searches_cpath) return 0;
  TRY(ConsiderList(scanner, getenv("CPATH"), name));
  return ConsiderList(scanner, getenv("CPLUS_INCLUDE_PATH"), name);
}

static bool IsWord(const char *text, const char *word) {
  return IdentifierLength(text) == strlen(word) && !strncmp(text, word, strlen(word));
}

// `text` follows the # of what may be a directive.
static int ScanDirective(Scanner *scanner, const char *includer, const char *text) {
  text += strspn(text, blanks);
  if (!strncmp(text, "/*", 2) || IsWord(text, "include_next") || IsWord(text, "embed")) return GiveUp(scanner);
  const char *operand = text + IdentifierLength(text);
  operand += strspn(operand, blanks);
  if ((IsWord(text, "define") || IsWord(text, "undef")) && IdentifierLength(operand))
    TextAppend(&scanner->scan->macros, "%.*s\n", (int)IdentifierLength(operand), operand);
  if (!IsWord(text, "include") && !IsWord(text, "import")) return 0;

  const bool is_quoted = *operand == '"';
  if (!is_quoted && *operand != '<') return GiveUp(scanner);
  char name[PATH_MAX];
  size_t length = 0;
  for (operand++; *operand != (is_quoted ? '"' : '>'); name[length++] = *operand++)
    if (!*operand || *operand == '\n' || length + 1 == sizeof name) return GiveUp(scanner);
  name[length] = '\0';
  return ConsiderInclude(scanner, includer, name, is_quoted);
}

// Joins continued lines, and leaves no byte-order mark, carriage return or zero byte.
static void Normalize(Bytes text) {
  const char *in = text.data, *end = in + text.size;
  char *out = text.data;
  if (!strncmp(in, "\xEF\xBB\xBF", 3)) in += 3;
  while (in < end) {
    const char *after = *in == '\\' ? in + 1 + strspn(in + 1, blanks) : NULL;
    if (after && (*after == '\r' || *after == '\n')) {
      in = after + (strncmp(after, "\r\n", 2) ? 1 : 2);
    } else {
      const char c = *in++;
      *out++ = c == '\r' ? '\n' : c ? c : ' ';
    }
  }
  *out = '\0';
}

// Comments and strings are not parsed. A directive can start only after the start of a line or the end of a comment.
static int ScanText(Scanner *scanner, const char *path, const char *text) {
  if (strstr(text, "__has_include")) GiveUp(scanner);
  bool may_start = true;
  for (const char *c = text; *c; c++) {
    if (may_start && *c == '#') TRY(ScanDirective(scanner, path, c + 1));
    if (may_start && !strncmp(c, "%:", 2)) TRY(ScanDirective(scanner, path, c + 2));
    if (!strchr(blanks, *c)) may_start = *c == '\n' || (*c == '/' && c > text && c[-1] == '*');
  }
  return 0;
}

static int ScanFile(Scanner *scanner, const char *path) {
  const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return GiveUp(scanner);
  Bytes text;
  int status = ReadWholeFile(descriptor, &text);
  close(descriptor);
  if (!text.data) return status ? status : GiveUp(scanner);
  HashBytes(&scanner->hash, &text.size, sizeof text.size);
  HashBytes(&scanner->hash, text.data, text.size);
  Normalize(text);
  status = ScanText(scanner, path, text.data);
  free(text.data);
  return status;
}

int ScanSource(const char *path, const JitSettings *jit, bool searches_cpath, Scan *scan) {
  *scan = (Scan){.is_complete = true};
  Scanner scanner = {.jit = jit, .searches_cpath = searches_cpath, .scan = scan, .hash = HashStart()};
  TRY(NEW(MAX_FILES, &scanner.files));
  for (int d = 0; d < jit->num_defines; d++)
    if (strstr(jit->defines[d], "__has_include")) GiveUp(&scanner);
  int status = Consider(&scanner, "", 0, path + 1);
  for (int f = 0; f < scanner.num_files && !status; f++) status = ScanFile(&scanner, scanner.files[f]);
  for (int f = 0; f < scanner.num_files; f++) free(scanner.files[f]);
  free(scanner.files);
  scan->digest = HashFinish(scanner.hash);
  return status ? status : scan->macros.status;
}
