// Makes a QFunction from source text. A host needs a function to call, so there the text is compiled at once.
#include <sheaf/source.h>
#include <stdlib.h>
#include <string.h>

#include "api/qfunction.h"
#include "base/memory.h"
#include "jit/host.h"

// Passes over one comment, literal, word or other character.
static const char *SkipToken(const char *text) {
  if (!strncmp(text, "//", 2)) return text + strcspn(text, "\r\n");
  if (!strncmp(text, "/*", 2)) return strstr(text + 2, "*/") ? strstr(text + 2, "*/") + 2 : text + strlen(text);
  if (*text != '"' && *text != '\'') return text + (IdentifierLength(text) ? IdentifierLength(text) : 1);
  const char quote = *text++;
  while (*text && *text != quote && *text != '\n') text += *text == '\\' && text[1] ? 2 : 1;
  return text + (*text == quote);
}

static const char *SkipBlanks(const char *text) { return text + strspn(text, " \t\r\n"); }

static int AppendOnlyName(const char *text, Text *locator) {
  static const char macro[] = "CEED_QFUNCTION";
  const char *found = NULL;
  int found_length = 0;
  for (; *text; text = SkipToken(text)) {
    if (strncmp(text, macro, strlen(macro)) != 0 || *SkipBlanks(text + strlen(macro)) != '(') continue;
    const char *name = SkipBlanks(SkipBlanks(text + strlen(macro)) + 1);
    const int length = (int)IdentifierLength(name);
    if (found && (length != found_length || strncmp(name, found, length) != 0))
      return FAIL(CEED_ERROR_INCOMPLETE,
                  "The text defines several QFunctions, such as %.*s and %.*s, so a name is needed", found_length,
                  found, length, name);
    found = name, found_length = length;
  }
  if (!found)
    return FAIL(CEED_ERROR_INCOMPLETE,
                "The text has no CEED_QFUNCTION(name); if a header or a macro defines one, give its name");
  TextAppend(locator, "%.*s", found_length, found);
  return 0;
}

static int CompileAsCxx(const Outline *outline, const JitSettings *jit, Bytes *code) {
  HostCompiler cxx = HostCxx(jit, "-Werror=return-type");
  cxx.language = "c++ -std=gnu++17";
  return HostCompile(&cxx, outline, jit, outline->function->name, code);
}

// Text that is not C gets a second chance as the C++ that a GPU takes, but the messages quoted are those about C.
static int CompileText(const Outline *outline, const JitSettings *jit, Bytes *code) {
  const char *text = outline->function->text, *mark = strstr(text, "-*- C++ -*-");
  if (mark && mark < text + strcspn(text, "\n")) return CompileAsCxx(outline, jit, code);
  const char *command = getenv("CC"), *name = outline->function->name;
  const HostCompiler c = {.command = command && *command ? command : "cc",
                          .variable = "CC",
                          .language = "c",
                          .options =
                              "-Werror=implicit-function-declaration -Werror=return-type "
                              "-Werror=incompatible-pointer-types"};
  const int status = HostCompile(&c, outline, jit, name, code);
  if (status != CEED_ERROR_BACKEND) return status;
  char *message;
  TRY(CopyString(FailureMessage(), &message));
  if (CompileAsCxx(outline, jit, code)) RecordFailure("%s", message);
  free(message);
  return code->data ? 0 : status;
}

static int LoadText(CeedQFunction qfunction, const JitSettings *jit) {
  const Function function = {.name = qfunction->kernel_name, .path = qfunction->user_path, .text = qfunction->text};
  Text entry = {0};
  TextAppend(
      &entry,
      "SHEAF_EXPORT int sheaf_entry(void *sheaf_context, CeedInt sheaf_count, const CeedScalar *const *sheaf_in,\n"
      "                             CeedScalar *const *sheaf_out) {\n"
      "  const CeedQFunctionUser sheaf_function = %s;\n"
      "  return sheaf_function(sheaf_context, sheaf_count, sheaf_in, sheaf_out);\n}",
      function.name);
  const Outline outline = {
      .opening = host_math, .function = &function, .closing = entry.data, .has_system_headers = true};
  Bytes code = {0};
  int status = entry.status ? entry.status : CompileText(&outline, jit, &code);
  if (!status) status = HostLoad(code, jit, &qfunction->library, &qfunction->call);
  free(code.data);
  free(entry.data);
  return status;
}

static int Locate(const char *text, const char *name, Text *locator) {
  TextAppend(locator, "<qfunction>:%s", name ? name : "");
  if (!name) TRY(AppendOnlyName(text, locator));
  TRY(locator->status);
  return CheckFunctionName(strchr(locator->data, ':') + 1);
}

int SheafQFunctionCreateFromText(Ceed ceed, const char *text, const char *name, CeedQFunction *qfunction) {
  REQUIRE_ARGUMENTS(ceed, text, qfunction);
  Text locator = {0};
  CeedQFunction created;
  int status = Locate(text, name, &locator);
  if (!status) status = CeedQFunctionCreateInterior(ceed, 1, NULL, locator.data, &created);
  free(locator.data);
  TRY(status);
  status = CopyString(text, &created->text);
  if (!status && EngineOf(ceed)->side == CEED_MEM_HOST) status = LoadText(created, EngineOf(ceed)->jit);
  if (status) CeedQFunctionDestroy(&created);
  TRY(status);
  *qfunction = created;
  return 0;
}
