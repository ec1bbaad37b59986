// Compiles a plan's function twice: plainly, to see what it refers to, and then for speed.
#define _GNU_SOURCE  // memmem
#include "cpu/gen/function.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "jit/stand_in.h"

// Only what the entry point reaches is kept, and only the C and math libraries may serve it.
#define LINKING                                                                                                   \
  "-fno-exceptions -fno-threadsafe-statics -ffunction-sections -fdata-sections -Wl,--gc-sections,--no-undefined " \
  "-nostartfiles -nodefaultlibs -lm -lc -lgcc"
// A probe is large and runs once, so a second, narrower loop for its last points would not repay its compilation.
#define PROBING "-fno-fast-math -fno-math-errno --param=vect-epilogues-nomask=0 "
#define EXACT "-fno-fast-math -fno-math-errno -ffp-contract=off "

#define WRITER_MARK "may write more than its outputs"

// Ways to read a source that fails as the application built it. Each is tried only if the source names its macro.
enum {
  AS_POINTWISE = 1,  // CEED_Q_VLA is a constant
  AS_JIT_PASS = 2    // CEED_RUNNING_JIT_PASS leaves out what is for the host alone
};

typedef struct {
  Function function;
  const JitSettings *jit;
  Memo *memo;
  int num_inputs, num_outputs;
  const CeedInt *sizes;
  int reading, other_readings;
  bool names_std;
  CeedSize usual_count;  // or 0
} Variant;

static void AppendEntry(const Variant *variant, Text *text) {
  const Function *function = &variant->function;
  TextAppend(text,
             "struct SheafFunction {\n  enum { POINTS = %d };\n  template <class... A>\n"
             "  static __forceinline__ int Call(A... sheaf_a) { return ::%s(sheaf_a...); }\n};\n"
             "SHEAF_EXPORT int sheaf_entry(void *context, CeedInt count, const CeedScalar *const *in, "
             "CeedScalar *const *out) {\n",
             function->vector_length, function->name);
  const bool is_pointwise = variant->reading & AS_POINTWISE && !OwnFields(function);  // a stand-in is so already
  TextAppend(text, "  return sheaf_gen::Enter<sheaf_gen::%s<SheafFunction, %d", is_pointwise ? "Pointwise" : "Whole",
             variant->num_inputs);
  for (int f = 0; is_pointwise && f < variant->num_inputs + variant->num_outputs; f++)
    TextAppend(text, ", %d", variant->sizes[f]);
  TextAppend(text, ">, %td>(context, count", variant->usual_count);
  for (int f = 0; f < variant->num_inputs; f++) TextAppend(text, ", in[%d]", f);
  for (int f = 0; f < variant->num_outputs; f++) TextAppend(text, ", out[%d]", f);
  TextAppend(text, ");\n}\n");
  if (variant->usual_count)
    TextAppend(
        text,
        "SHEAF_EXPORT __attribute__((flatten)) const char *sheaf_writes(void *context, const CeedScalar *const *in, "
        "const char *byte) {\n  return sheaf_gen::MarkIfWrites<SheafFunction, %d>(context, in, byte, \"" WRITER_MARK
        "\");\n}",
        variant->num_outputs);
}

static int Compile(const Variant *variant, const char *options, Bytes *code) {
  const Function *function = &variant->function;
  Text opening = {0}, closing = {0};
  if (variant->reading & AS_POINTWISE) TextAppend(&opening, "#define CEED_Q_VLA %d\n", function->vector_length);
  // C++17's special functions take most of the time of a small compilation.
  if (!variant->names_std) TextAppend(&opening, "#define _GLIBCXX_BITS_SPECFUN_H 1\n#define SHEAF_WITHOUT_STD 1\n");
  TextAppend(&opening, "%s#include <sheaf/gen/prelude.h>\n#include <sheaf/gen/entry.h>\n", host_math);
  if (variant->reading & AS_JIT_PASS) TextAppend(&opening, "#define CEED_RUNNING_JIT_PASS 1");
  AppendEntry(variant, &closing);
  HostCompiler compiler = HostCxx(variant->jit, options);
  compiler.memo = variant->memo;
  compiler.wants_gathers = variant->usual_count || (function->probe && function->probe->grades);
  const Outline outline = {
      .opening = opening.data, .function = function, .closing = closing.data, .has_system_headers = true};
  *code = (Bytes){0};
  int status = opening.status ? opening.status : closing.status;
  if (!status) status = HostCompile(&compiler, &outline, variant->jit, function->name, code);
  free(opening.data);
  free(closing.data);
  return status;
}

// A source that cannot be read is left for the compilation to report.
static void Skim(Variant *variant) {
  Sources sources = {0};
  const bool is_read = variant->function.path && !variant->function.is_embedded &&
                       !SourcesRead(&variant->function, variant->jit, true, &sources);
  for (int f = 0; is_read && f < sources.num_files; f++) {
    const char *text = sources.files[f].copy.data;
    if (strstr(text, "CEED_Q_VLA")) variant->other_readings |= AS_POINTWISE;
    if (strstr(text, "CEED_RUNNING_JIT_PASS")) variant->other_readings |= AS_JIT_PASS;
    variant->names_std |= strstr(text, "std::") || strstr(text, "namespace std") || strstr(text, "<algorithm>");
  }
  SourcesClear(&sources);
}

// An optimiser would take a static variable that this file never writes for a constant.
static int CompilePlainly(const Variant *variant, Bytes *code) {
  TRY(Compile(variant, "-O0 " EXACT LINKING, code));
  const int status = Inspect(*code);
  if (status) free(code->data), *code = (Bytes){0};
  return status;
}

// Finds the first reading in which the function compiles and has no state, or else fails as the last did.
static int ChooseReading(Variant *variant, Bytes *code) {
  int status = CompilePlainly(variant, code);
  const int readings = variant->other_readings;
  while (status == CEED_ERROR_BACKEND && variant->reading < readings)
    if (!(++variant->reading & ~readings)) status = CompilePlainly(variant, code);
  return status;
}

static int Load(const Variant *variant, const char *options, Compiled *compiled) {
  Bytes code;
  TRY(Compile(variant, options, &code));
  compiled->may_write_elsewhere = memmem(code.data, code.size, WRITER_MARK, strlen(WRITER_MARK));
  const int status = HostLoad(code, variant->jit, &compiled->libraries[0], &compiled->call);
  free(code.data);
  return status;
}

static int LoadFunction(Variant variant, CeedSize usual_count, Compiled *compiled) {
  Bytes code;
  TRY(ChooseReading(&variant, &code));
  const int status = HostLoad(code, variant.jit, &compiled->libraries[1], &compiled->plain);
  free(code.data);
  TRY(status);
  variant.usual_count = usual_count;
  return Load(&variant, LINKING, compiled);
}

// It must read the source as the function that it stands for does.
static int LoadStandIn(Variant variant, const Trace *own, Compiled *compiled) {
  Variant original = variant;
  original.num_inputs = own->num_inputs, original.num_outputs = own->num_outputs, original.sizes = own->sizes;
  original.function.trace = NULL, original.function.probe = NULL;
  Bytes code;
  TRY(ChooseReading(&original, &code));
  free(code.data);
  variant.reading = original.reading | AS_POINTWISE;
  if (variant.function.trace) return Load(&variant, EXACT LINKING, compiled);
  return Load(&variant, variant.function.probe->grades ? PROBING LINKING : "-O1 " PROBING LINKING, compiled);
}

int CompiledCreate(const Plan *plan, CeedSize usual_count, const JitSettings *jit, Memo *memo, Compiled *compiled) {
  *compiled = (Compiled){.plan = plan, .is_failure_an_error = jit->is_failure_an_error};
  Variant variant = {plan->function, jit, memo, plan->in.num_fields, .num_outputs = plan->out.num_fields};
  Skim(&variant);
  if (OwnFields(&plan->function)) return LoadStandIn(variant, OwnFields(&plan->function), compiled);

  CeedInt *sizes;
  TRY(CreateSample(compiled));
  TRY(NEW(PlanNumFields(plan), &sizes));
  for (int f = 0; f < PlanNumFields(plan); f++) sizes[f] = PlanField(plan, f)->size;
  variant.sizes = sizes;
  if (LoadFunction(variant, usual_count, compiled)) Decline(compiled);
  free(sizes);
  TRY(compiled->reason.status);
  return CompiledStatus(compiled);
}

void Decline(Compiled *compiled) {
  compiled->call = compiled->plan->function.call;
  TextAppend(&compiled->reason, "%s", FailureMessage());
}

int CompiledStatus(const Compiled *compiled) {
  if (!compiled->is_failure_an_error || !compiled->reason.length) return 0;
  return FAIL(CEED_ERROR_BACKEND, "QFunction '%s' cannot run compiled, and CEED_JIT_ERROR_ON_FAILURE is set: %s",
              compiled->plan->function.name, compiled->reason.data);
}

void CompiledDescribe(const Compiled *compiled, Text *text) {
  if (compiled->plan)
    TextAppend(text, compiled->reason.length ? ", QFunction by its pointer (" : ", compiled QFunction");
  if (!compiled->reason.length) return;
  AppendGist(compiled->reason.data, text);
  TextAppend(text, ")");
}

void CompiledClear(Compiled *compiled) {
  for (int l = 0; l < 2; l++)
    if (compiled->libraries[l]) dlclose(compiled->libraries[l]);
  free(compiled->reason.data);
  free(compiled->values);
  free(compiled->fields);
  free(compiled->contexts);
}
