// Puts a translation unit together around the user's file.
#include "gpu/compile/unit.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/status.h"
#include "gpu/compile/embedded.h"

// Writes the absolute form of folder + middle + name, and says whether that file can be read.
static bool IsReadable(const char *folder, const char *middle, const char *name, char path[PATH_MAX]) {
  *path = '\0';
  if (*(*folder ? folder : name) != '/' && !getcwd(path, PATH_MAX)) return false;
  const size_t used = strlen(path);
  const int length = snprintf(path + used, PATH_MAX - used, "%s%s%s%s", used ? "/" : "", folder, middle, name);
  struct stat file;
  return used + length < PATH_MAX && !stat(path, &file) && S_ISREG(file.st_mode) && !access(path, R_OK);
}

static int FindSource(const Function *function, const JitSettings *jit, char path[PATH_MAX]) {
  if (IsReadable("", "", function->path, path)) return 0;
  for (int r = 0; r < jit->num_roots; r++) {
    const char *root = jit->roots[r];
    if (!*root) continue;
    const bool has_slash = root[strlen(root) - 1] == '/';
    if (IsReadable(root, has_slash ? "" : "/", function->path, path)) return 0;
    if (!has_slash && IsReadable(root, "/../", function->path, path)) return 0;
  }
  return FAIL(CEED_ERROR_MAJOR, "Cannot read '%s', the source of QFunction %s, as given or under a JIT source root",
              function->path, function->name);
}

static int AddDefine(const char *define, Text *defines, Text *macros) {
  const int name_length = (int)IdentifierLength(define), head_length = (int)strcspn(define, "=");
  const bool has_parameters = define[name_length] == '(' && define[head_length - 1] == ')';
  if (!name_length || (name_length != head_length && !has_parameters) || strpbrk(define, "\r\n"))
    return FAIL(CEED_ERROR_BACKEND, "JIT define '%s' is not NAME or NAME=value on one line", define);
  // The empty line absorbs a final backslash.
  TextAppend(defines, "#define %.*s %s\n\n", head_length, define, define[head_length] ? define + head_length + 1 : "1");
  TextAppend(macros, "%.*s\n", name_length, define);
  return 0;
}

// Saves or restores the user's macros, which must not reach the text after their file. The function's name may be one.
static void AddMacroPragmas(const char *pragma, const Text *macros, const char *function_name, Text *text) {
  for (const char *name = macros->data; name && *name; name += strcspn(name, "\n") + 1) {
    const int length = (int)strcspn(name, "\n");
    if (strncmp(name, function_name, length) != 0 || function_name[length])
      TextAppend(text, "#pragma %s(\"%.*s\")\n", pragma, length, name);
  }
}

// Functions in the file need no annotation. NVRTC has an option for that, and Clang a pragma.
static int AddInclude(const char *folder, const char *name, Text *text) {
  const bool is_quoted = !strchr(name, '"');
  if (strpbrk(name, is_quoted ? "\r\n" : "\r\n>"))
    return FAIL(CEED_ERROR_BACKEND, "Cannot compile '%s': a source path cannot hold a line break, or both \" and >",
                name);
  TextAppend(text, "#ifdef __HIP__\n#pragma clang force_cuda_host_device begin\n#endif\n");
  TextAppend(text, is_quoted && !*folder ? "#include \"%s%s\"\n" : "#include <%s%s>\n", folder, name);
  TextAppend(text, "#ifdef __HIP__\n#pragma clang force_cuda_host_device end\n#endif\n");
  return 0;
}

static int AddUserFile(const Vendor *vendor, const Function *function, Unit *unit, Scan *scan) {
  char path[PATH_MAX];
  TRY(FindSource(function, &unit->jit, path));
  TRY(ScanSource(path, &unit->jit, vendor->searches_cpath, scan));
  for (int d = 0; d < unit->jit.num_defines; d++) TRY(AddDefine(unit->jit.defines[d], &unit->defines, &scan->macros));
  TRY(scan->macros.status);
  AddMacroPragmas("push_macro", &scan->macros, function->name, &unit->text);
  if (unit->jit.num_defines) TextAppend(&unit->text, "#include <" DEFINES_HEADER ">\n");
  TRY(AddInclude("", path, &unit->text));
  AddMacroPragmas("pop_macro", &scan->macros, function->name, &unit->text);
  return 0;
}

static int AddFunction(const Vendor *vendor, const KernelSource *source, Unit *unit, Scan *scan) {
  const Function *function = source->function;
  if (!function->path || !*function->path || !function->name || !*function->name)
    return FAIL(CEED_ERROR_BACKEND,
                "A QFunction with no source cannot run on a GPU: create it with a locator, path:function");
  if (function->is_embedded) {
    const char *slash = strrchr(function->path, '/');
    return AddInclude("sheaf/gallery/", slash ? slash + 1 : function->path, &unit->text);
  }
  if (source->jit) unit->jit = *source->jit;
  return AddUserFile(vendor, function, unit, scan);
}

int UnitBuild(const Vendor *vendor, const KernelSource *source, Unit *unit) {
  *unit = (Unit){0};
  TextAppend(&unit->defines, "\n");
  TextAppend(&unit->text, "#define CEED_RUNNING_JIT_PASS 1\n#define %s 1\n#include <sheaf/prelude.h>\n", vendor->macro);
  if (source->preamble) TextAppend(&unit->text, "%s\n", source->preamble);
  Scan scan = {.is_complete = true};
  const int status = source->function ? AddFunction(vendor, source, unit, &scan) : 0;
  free(scan.macros.data);
  TRY(status);
  TextAppend(&unit->text, "%s\n", source->text);
  TRY(unit->text.status);
  TRY(unit->defines.status);

  Hash hash = HashStart();
  HashString(&hash, embedded_digest);
  HashString(&hash, unit->text.data);
  HashString(&hash, unit->defines.data);
  HashBytes(&hash, &scan.digest, sizeof scan.digest);
  unit->digest = HashFinish(hash);
  unit->is_known = scan.is_complete;
  return 0;
}

void UnitClear(Unit *unit) {
  free(unit->text.data);
  free(unit->defines.data);
  *unit = (Unit){0};
}
