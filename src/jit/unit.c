// Puts a translation unit together around the user's file.
#include "jit/unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "jit/embedded.h"
#include "jit/punning.h"
#include "jit/stand_in.h"

// In a file of their own, defines cannot run on into other text.
#define DEFINES_HEADER "sheaf-defines.h"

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
// before it and removed after it, since not every compiler has `#pragma push_macro`.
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

static int CheckTraceable(const Unit *unit) {
  const int num_texts = unit->sources.num_files + 1;
  const char **texts;
  TRY(NEW(num_texts, &texts));
  for (int t = 0; t < num_texts; t++) texts[t] = UnitHeader(unit, num_embedded_headers + t).text;
  const char *place = FindPunning(texts, num_texts);
  free((void *)texts);
  if (!place) return 0;
  return FAIL(CEED_ERROR_UNSUPPORTED, "the QFunction's source could read a scalar as an integer, at `%.*s`",
              (int)strcspn(place, "\n"), place);
}

static int AddUserFile(const Outline *outline, const JitSettings *jit, Unit *unit) {
  const Function *function = outline->function;
  Text *macros = &unit->sources.macros;
  TRY(SourcesRead(function, jit, outline->has_system_headers, &unit->sources));
  for (int d = 0; d < jit->num_defines; d++) TRY(AddDefine(jit->defines[d], &unit->defines, macros));
  TRY(macros->status);
  TRY(unit->defines.status);
  if (function->trace) TRY(CheckTraceable(unit));
  AddMacroFence(false, macros, function->name, &unit->text);
  TextAppend(&unit->text, "#include <" DEFINES_HEADER ">\n#include <%s>\n", unit->sources.files[0].name);
  AddMacroFence(true, macros, function->name, &unit->text);
  return ListFolders(jit, unit);
}

int CheckFunctionName(const char *name) {
  if (!name[IdentifierLength(name)] && !strchr("0123456789", *name)) return 0;
  return FAIL(CEED_ERROR_BACKEND, "The QFunction's source must end in the name of a function, not in '%s'", name);
}

static void AddLines(const char *lines, Unit *unit) {
  if (lines) TextAppend(&unit->text, "%s\n", lines);
}

static int AddFunction(const Outline *outline, const JitSettings *jit, Unit *unit) {
  const char *path = outline->function->path, *name = outline->function->name;
  if (!path || !*path || !name || !*name)
    return FAIL(CEED_ERROR_BACKEND, "The QFunction has no source to compile: create it with a locator, path:function");
  TRY(CheckFunctionName(name));
  if (OwnFields(outline->function)) AppendStandInOpening(outline->function, &unit->text);
  AddLines(outline->before_source, unit);
  if (outline->function->is_embedded) {
    const char *slash = strrchr(path, '/');
    TextAppend(&unit->text, "#include <sheaf/gallery/%s>\n", slash ? slash + 1 : path);
  } else {
    TRY(AddUserFile(outline, jit, unit));
  }
  AddLines(outline->after_source, unit);
  if (OwnFields(outline->function)) AppendStandInClosing(outline->function, &unit->text);
  return 0;
}

int UnitBuild(const Outline *outline, const JitSettings *jit, Unit *unit) {
  *unit = (Unit){.is_self_contained = true};
  TextAppend(&unit->defines, "#line 1 \"JIT defines\"\n");
  AddLines(outline->opening, unit);
  if (outline->function) TRY(AddFunction(outline, jit, unit));
  AddLines(outline->closing, unit);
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

int UnitNumHeaders(const Unit *unit) { return num_embedded_headers + unit->sources.num_files + 1; }

Header UnitHeader(const Unit *unit, int number) {
  if (number < num_embedded_headers) return (Header){embedded_names[number], embedded_texts[number]};
  number -= num_embedded_headers;
  if (number == unit->sources.num_files) return (Header){DEFINES_HEADER, unit->defines.data};
  return (Header){unit->sources.files[number].name, unit->sources.files[number].copy.data};
}
