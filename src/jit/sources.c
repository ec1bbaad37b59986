// Follows include directives from file to file.
#define _XOPEN_SOURCE 700  // realpath
#include "jit/sources.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "jit/embedded.h"
#include "jit/file.h"

enum { MAX_FILES = 4096 };
static const char blanks[] = " \t\f\v";

// Works through one file, whose text up to `copied` is already in `copy`.
typedef struct {
  Sources *sources;
  const JitSettings *jit;
  bool has_system_headers;
  const char *path, *copied;
  Text copy;
  bool is_open_ended;
} Scanner;

size_t IdentifierLength(const char *text) {
  return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
}

// Links are resolved in the folder alone, because a linked file's includes are found beside the link.
static bool Locate(const char *folder, size_t folder_length, const char *name, char path[PATH_MAX]) {
  char spelled[PATH_MAX];
  struct stat file;
  if (snprintf(spelled, sizeof spelled, "%.*s/%s", (int)folder_length, folder, name) >= PATH_MAX) return false;
  if (stat(spelled, &file) || !S_ISREG(file.st_mode) || access(spelled, R_OK)) return false;
  char *slash = strrchr(spelled, '/');
  *slash = '\0';
  if (!realpath(*spelled ? spelled : "/", path)) return false;
  const size_t used = strlen(path);
  return used + snprintf(path + used, PATH_MAX - used, "/%s", slash + 1) < PATH_MAX;
}

// Gives the number of a file, which joins the list if it is new.
static int Enlist(Sources *sources, const char *path, int *number) {
  for (*number = 0; *number < sources->num_files; ++*number)
    if (!strcmp(sources->files[*number].path, path)) return 0;
  if (*number == MAX_FILES)
    return FAIL(CEED_ERROR_BACKEND, "'%s' includes more than %d files", sources->files[0].path, MAX_FILES);
  TRY(RESIZE(*number + 1, &sources->files));
  SourceFile *file = &sources->files[*number];
  *file = (SourceFile){0};
  snprintf(file->name, sizeof file->name, "sheaf-source-%d.h", *number);
  TRY(CopyString(path, &file->path));
  sources->num_files++;
  return 0;
}

static bool LocateUnderRoots(const JitSettings *jit, const char *name, char path[PATH_MAX]) {
  for (int r = 0; r < jit->num_roots; r++) {
    const char *root = *jit->roots[r] ? jit->roots[r] : ".";
    if (Locate(root, strlen(root), name, path)) return true;
  }
  return false;
}

static bool IsEmbedded(const char *name) {
  for (int h = 0; h < num_embedded_headers; h++)
    if (!strcmp(name, embedded_names[h])) return true;
  return false;
}

// Writes what takes the place of `include "name"`.
static int Redirect(Scanner *scanner, const char *name, bool is_quoted) {
  char path[PATH_MAX];
  const size_t folder_length = (size_t)(strrchr(scanner->path, '/') - scanner->path);
  bool is_found =
      *name == '/' ? Locate("", 0, name + 1, path) : is_quoted && Locate(scanner->path, folder_length, name, path);
  if (!is_found && IsEmbedded(name)) return TextAppend(&scanner->copy, "include <%s>", name), 0;
  if (!is_found && *name != '/') is_found = LocateUnderRoots(scanner->jit, name, path);
  if (!is_found && scanner->has_system_headers)
    return TextAppend(&scanner->copy, is_quoted ? "include \"%s\"" : "include <%s>", name), 0;
  if (!is_found)
    return TextAppend(&scanner->copy, "error cannot read \"%s\" beside this file or under a JIT source root", name), 0;
  int number;
  TRY(Enlist(scanner->sources, path, &number));
  TextAppend(&scanner->copy, "include <%s>", scanner->sources->files[number].name);
  return 0;
}

static bool IsWord(const char *text, const char *word) {
  return IdentifierLength(text) == strlen(word) && !strncmp(text, word, strlen(word));
}

// Gives the end of a header's name, or NULL if `text` does not start with one.
static const char *ParseHeaderName(const char *text, char name[PATH_MAX]) {
  if (*text != '"' && *text != '<') return NULL;
  const char closer = *text++ == '"' ? '"' : '>';
  size_t length = 0;
  for (; *text != closer; name[length++] = *text++)
    if (!*text || *text == '\n' || length + 1 == PATH_MAX) return NULL;
  name[length] = '\0';
  return text + 1;
}

// `text` follows the # of what may be a directive.
static int ScanDirective(Scanner *scanner, const char *text) {
  text += strspn(text, blanks);
  const char *operand = text + IdentifierLength(text);
  operand += strspn(operand, blanks);
  if ((IsWord(text, "define") || IsWord(text, "undef")) && IdentifierLength(operand))
    TextAppend(&scanner->sources->macros, "%.*s\n", (int)IdentifierLength(operand), operand);
  scanner->is_open_ended |=
      !strncmp(text, "/*", 2) || IsWord(text, "include_next") || IsWord(text, "import") || IsWord(text, "embed");
  if (!IsWord(text, "include")) return 0;

  char name[PATH_MAX];
  const char *end = ParseHeaderName(operand, name);
  if (!end) return scanner->is_open_ended = true, 0;
  TextAppend(&scanner->copy, "%.*s", (int)(text - scanner->copied), scanner->copied);
  scanner->copied = end;
  return Redirect(scanner, name, *operand == '"');
}

// Comments and strings are not parsed. A directive can start only after the start of a line or the end of a comment.
static int ScanText(Scanner *scanner, const char *text) {
  scanner->copied = text;
  scanner->is_open_ended = strstr(text, "__has_include");
  bool may_start = true;
  for (const char *c = text; *c; c++) {
    if (c < scanner->copied) continue;
    if (may_start && *c == '#') TRY(ScanDirective(scanner, c + 1));
    if (may_start && !strncmp(c, "%:", 2)) TRY(ScanDirective(scanner, c + 2));
    if (!strchr(blanks, *c)) may_start = *c == '\n' || (*c == '/' && c > text && c[-1] == '*');
  }
  TextAppend(&scanner->copy, "%s\n\n", scanner->copied);  // the empty line absorbs a final backslash
  return scanner->copy.status;
}

static size_t LineBreakLength(const char *text) {
  return !strncmp(text, "\r\n", 2) ? 2 : *text == '\r' || *text == '\n';
}

// Leaves no byte-order mark, which NVRTC refuses, no carriage return and no zero byte. Continued lines are joined, and
// empty ones after them keep the numbering.
static void Normalize(Bytes text) {
  const char *in = text.data, *end = in + text.size;
  char *out = text.data;
  if (!strncmp(in, "\xEF\xBB\xBF", 3)) in += 3;
  for (size_t num_joined = 0; in < end;) {
    const char *after = *in == '\\' ? in + 1 + strspn(in + 1, blanks) : "";
    if (LineBreakLength(after)) {
      in = after + LineBreakLength(after);
      num_joined++;
    } else if (LineBreakLength(in)) {
      in += LineBreakLength(in);
      memset(out, '\n', num_joined + 1);
      out += num_joined + 1;
      num_joined = 0;
    } else {
      const char c = *in++;
      *out++ = (char)(c ? c : ' ');
    }
  }
  *out = '\0';
}

static void AddLineDirective(const char *path, Text *copy) {
  TextAppend(copy, "#line 1 \"");
  for (; *path; path++)
    TextAppend(copy, *path == '"' || *path == '\\' ? "\\%c" : "%c", LineBreakLength(path) ? '?' : *path);
  TextAppend(copy, "\"\n");
}

static int ReadSource(const char *path, Bytes *text) {
  const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return FAIL(CEED_ERROR_MAJOR, "Cannot open '%s': %s", path, strerror(errno));
  const int status = ReadWholeFile(descriptor, text);
  close(descriptor);
  TRY(status);
  if (text->data) return 0;
  return FAIL(CEED_ERROR_MAJOR, "Cannot read '%s' as a source of at most %d bytes", path, MAX_FILE_BYTES);
}

// A source that is given as text stands for a file in the working directory, which messages call by `function->path`.
static int ScanFile(Scanner scanner, const Function *function, int number) {
  const bool is_text = !number && function->text;
  Bytes text = {NULL, is_text ? strlen(function->text) : 0};
  scanner.path = scanner.sources->files[number].path;
  TRY(is_text ? CopyString(function->text, &text.data) : ReadSource(scanner.path, &text));
  Normalize(text);
  if (is_text) TextAppend(&scanner.copy, "#include <ceed.h>\n#include <math.h>\n");
  AddLineDirective(is_text ? function->path : scanner.path, &scanner.copy);
  const int status = ScanText(&scanner, text.data);
  free(text.data);
  scanner.sources->files[number].copy = scanner.copy;
  scanner.sources->files[number].is_open_ended = scanner.is_open_ended;
  return status;
}

int SourcesRead(const Function *function, const JitSettings *jit, bool has_system_headers, Sources *sources) {
  *sources = (Sources){0};
  const char *path = function->path;
  char found[PATH_MAX] = "./";
  if (!function->text && !(*path == '/' ? Locate("", 0, path + 1, found) : Locate(".", 1, path, found)))
    return FAIL(CEED_ERROR_MAJOR, "Cannot read the QFunction source '%s'", path);
  int number;
  TRY(Enlist(sources, found, &number));
  for (; number < sources->num_files; number++)
    TRY(ScanFile((Scanner){.sources = sources, .jit = jit, .has_system_headers = has_system_headers}, function,
                 number));
  return sources->macros.status;
}

void SourcesClear(Sources *sources) {
  for (int f = 0; f < sources->num_files; f++) {
    free(sources->files[f].path);
    free(sources->files[f].copy.data);
  }
  free(sources->files);
  free(sources->macros.data);
  *sources = (Sources){0};
}
