// Hands a unit, the embedded headers and the options to the vendor's compiler.
#include "gpu/compile/compiler.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "gpu/vendor/library.h"

int BuildDeviceUnit(const Vendor *vendor, const KernelSource *source, const JitSettings *jit, Unit *unit) {
  Text opening = {0};
  TextAppend(&opening, "#define CEED_RUNNING_JIT_PASS 1\n#define %s 1\n#include <sheaf/prelude.h>\n%s", vendor->macro,
             source->preamble ? source->preamble : "");
  // Functions in the user's file need no annotation. NVRTC has an option for that, and Clang a pragma.
  const Outline outline = {.opening = opening.data,
                           .before_source = "#ifdef __HIP__\n#pragma clang force_cuda_host_device begin\n#endif",
                           .function = source->function,
                           .after_source = "#ifdef __HIP__\n#pragma clang force_cuda_host_device end\n#endif",
                           .closing = source->text};
  const int status = opening.status ? opening.status : UnitBuild(&outline, jit, unit);
  free(opening.data);
  return status;
}

Digest CompilationKey(const Vendor *vendor, const Target *target, const Unit *unit) {
  // Patch releases share a version number, so the library's file is part of the key too.
  int version[2] = {0};
  struct stat library = {0};
  vendor->compiler->get_version(&version[0], &version[1]);
  stat(LibraryPath(&vendor->compiler->compile), &library);

  Hash hash = HashStart();
  HashBytes(&hash, &unit->digest, sizeof unit->digest);
  HashBytes(&hash, version, sizeof version);
  HashBytes(&hash, &library.st_size, sizeof library.st_size);
  HashBytes(&hash, &library.st_mtime, sizeof library.st_mtime);
  if (vendor->identify_compiler) vendor->identify_compiler(&hash);
  HashString(&hash, target->architecture_option);
  for (const char *const *option = target->options; *option; option++) HashString(&hash, *option);
  return HashFinish(hash);
}

static int CompilerStatus(const Vendor *vendor, int error) {
  return error ? FAIL(CEED_ERROR_BACKEND, "The %s compiler failed: %s", vendor->name,
                      vendor->compiler->describe_error(error))
               : 0;
}

static int CreateProgram(const Vendor *vendor, const Unit *unit, void **program) {
  const int count = UnitNumHeaders(unit);
  const char **names;
  TRY(NEW(2 * count, &names));
  const char **texts = names + count;
  for (int h = 0; h < count; h++) {
    const Header header = UnitHeader(unit, h);
    names[h] = header.name;
    texts[h] = *header.text ? header.text : "\n";  // hiprtc refuses an empty header
  }
  const int error = vendor->compiler->create(program, unit->text.data, "sheaf-kernel.cu", count, texts, names);
  free(names);
  return CompilerStatus(vendor, error);
}

static int ExplainFailure(const Vendor *vendor, void *program, int error, const char *subject) {
  size_t size = 0;
  char *log;
  vendor->compiler->get_log_size(program, &size);
  TRY(NEW(size + 1, &log));
  if (size) vendor->compiler->get_log(program, log);
  RecordFailure("Cannot compile %s for %s (%s):\n%s", subject, vendor->name, vendor->compiler->describe_error(error),
                log);
  free(log);
  return CEED_ERROR_BACKEND;
}

static int RunCompiler(const Vendor *vendor, const Target *target, const Text *folders, void *program,
                       const char *subject) {
  Text list = {0};  // of options, each with its terminator
  int count = 1;
  TextAppend(&list, "%s%c", target->architecture_option, 0);
  for (const char *const *option = target->options; *option; option++, count++) TextAppend(&list, "%s%c", *option, 0);
  for (size_t at = 0; at < folders->length; at += strlen(folders->data + at) + 1, count++)
    TextAppend(&list, "-I%s/%c", folders->data + at, 0);
  const char **options = NULL;
  int status = list.status ? list.status : NEW(count, &options);
  if (!status) {
    for (int o = 0; o < count; o++) options[o] = o ? options[o - 1] + strlen(options[o - 1]) + 1 : list.data;
    // The compiler's own arithmetic must not set off an application's floating-point traps.
    fenv_t environment;
    feholdexcept(&environment);
    const int error = vendor->compiler->compile(program, count, options);
    fesetenv(&environment);
    if (error) status = ExplainFailure(vendor, program, error, subject);
  }
  free(options);
  free(list.data);
  return status;
}

static int FetchCode(const Vendor *vendor, const Target *target, void *program, Bytes *code) {
  TRY(CompilerStatus(vendor, target->get_code_size(program, &code->size)));
  TRY(NEW(code->size + 1, &code->data));
  return CompilerStatus(vendor, target->get_code(program, code->data));
}

int Compile(const Vendor *vendor, const Target *target, const Unit *unit, const char *subject, Bytes *code) {
  *code = (Bytes){0};
  if (vendor->prepare_compiler) vendor->prepare_compiler();
  void *program;
  TRY(CreateProgram(vendor, unit, &program));
  int status = RunCompiler(vendor, target, &unit->folders, program, subject);
  if (!status) status = FetchCode(vendor, target, program, code);
  vendor->compiler->destroy(&program);
  if (status) {
    free(code->data);
    *code = (Bytes){0};
  }
  return status;
}
