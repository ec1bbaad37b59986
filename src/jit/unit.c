// Puts a translation unit together around the user's file.
#include "jit/unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/status.h"
#include "jit/embedded.h"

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

// The user's own macros must not reach the text after their file, unless the function's name is one. They are marked
// before it and removed after it, since NVRTC ignores `#pragma push_macro`.
static void AddMacroFence(bool is_after, const Text *macros, const char *function_name, Text *text) {
  for (const char *name = macros->data; name && *name; name += strcspn(name, "\n") + 1) {
    const int length = (int)strcspn(name, "\n");
    if (!strncmp(name, function_name, length) && !function_name[length]) continue;
    TextAppend(
        text,
        is_after ? "#ifdef SHEAF_USER_%.*s\n#undef %.*s\n#endif\n" : "#ifndef %.*s\n#define SHEAF_USER_%.*s\n#endif\n",
        length, name, length, name);
  }
}

// Functions in the file need no annotation. NVRTC has an option for that, and Clang a pragma.
static void AddInclude(const char *folder, const char *name, Text *text) {
  TextAppend(text, "#ifdef __HIP__\n#pragma clang force_cuda_host_device begin\n#endif\n");
  TextAppend(text, "#include <%s%s>\n", folder, name);
  TextAppend(text, "#ifdef __HIP__\n#pragma clang force_cuda_host_device end\n#endif\n");
}

static int ListFolders(const JitSettings *jit, Unit *unit) {
  for (int f = 0; f < unit->sources.num_files; f++) {
    const char *path = unit->sources.files[f].path;
    if (unit->sources.files[f].is_open_ended)
      TextAppend(&unit->folders, "%.*s%c", (int)(strrchr(path, '/') - path), path, 0);
  }
  unit->is_self_contained = !unit->folders.length && !strstr(unit->defines.data, "__has_include");
  for (int r = 0; r < jit->num_roots && !unit->is_self_contained; r++)
    TextAppend(&unit->folders, "%s%c", *jit->roots[r] ? jit->roots[r] : ".", 0);
  return unit->folders.status;
}

static int AddUserFile(const Function *function, const JitSettings *jit, Unit *unit) {
  Text *macros = &unit->sources.macros;
  TRY(SourcesRead(function->path, jit, &unit->sources));
  for (int d = 0; d < jit->num_defines; d++) TRY(AddDefine(jit->defines[d], &unit->defines, macros));
  TRY(macros->status);
  TRY(unit->defines.status);
  AddMacroFence(false, macros, function->name, &unit->text);
  TextAppend(&unit->text, "#include <" DEFINES_HEADER ">\n");
  AddInclude("", unit->sources.files[0].name, &unit->text);
  AddMacroFence(true, macros, function->name, &unit->text);
  return ListFolders(jit, unit);
}

static int AddFunction(const Function *function, const JitSettings *jit, Unit *unit) {
  if (!function->path || !*function->path || !function->name || !*function->name)
    return FAIL(CEED_ERROR_BACKEND,
                "A QFunction with no source cannot run on a GPU: create it with a locator, path:function");
  if (!function->is_embedded) return AddUserFile(function, jit ? jit : &(JitSettings){0}, unit);
  const char *slash = strrchr(function->path, '/');
  AddInclude("sheaf/gallery/", slash ? slash + 1 : function->path, &unit->text);
  return 0;
}

int UnitBuild(const Vendor *vendor, const KernelSource *source, Unit *unit) {
  *unit = (Unit){.is_self_contained = true};
  TextAppend(&unit->defines, "#line 1 \"JIT defines\"\n");
  TextAppend(&unit->text, "#define CEED_RUNNING_JIT_PASS 1\n#define %s 1\n#include <sheaf/prelude.h>\n", vendor->macro);
  if (source->preamble) TextAppend(&unit->text, "%s\n", source->preamble);
  if (source->function) TRY(AddFunction(source->function, source->jit, unit));
  TextAppend(&unit->text, "%s\n", source->text);
  TRY(unit->text.status);
  TRY(unit->defines.status);

  Hash hash = HashStart();
  HashString(&hash, embedded_digest);
  HashString(&hash, unit->text.data);
  HashString(&hash, unit->defines.data);
  for (int f = 0; f < unit->sources.num_files; f++) HashString(&hash, unit->sources.files[f].copy.data);
  unit->digest = HashFinish(hash);
  return 0;
}

void UnitClear(Unit *unit) {
  free(unit->text.data);
  free(unit->defines.data);
  free(unit->folders.data);
  SourcesClear(&unit->sources);
  *unit = (Unit){0};
}
