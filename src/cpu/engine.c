// Creates the cpu engine: chooses its instruction set and its number of threads.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cpu/assembler.h"

static const char *Setting(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

static int ChooseKernels(const Kernels **kernels) {
  const char *cap = Setting("SHEAF_CPU_ISA");
  const bool allows_avx512 = !cap || !strcmp(cap, "avx512"), allows_avx2 = allows_avx512 || !strcmp(cap, "avx2");
  if (!allows_avx2 && strcmp(cap, "baseline") != 0)
    return FAIL(CEED_ERROR_MAJOR, "SHEAF_CPU_ISA is '%s'; it must be avx512, avx2 or baseline", cap);
  *kernels = &baseline_kernels;
#ifdef __x86_64__
  __builtin_cpu_init();
  if (allows_avx2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) *kernels = &avx2_kernels;
  if (allows_avx512 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
    *kernels = &avx512_kernels;
#endif
  return 0;
}

static int ChooseThreads(const EngineOptions *options, int *num_threads) {
  const char *text = options->num_threads ? NULL : Setting("SHEAF_NUM_THREADS");
  long count = options->num_threads ? options->num_threads : 1;
  if (text) {
    char *end;
    count = strtol(text, &end, 10);
    if (*end || count < 1 || count > MAX_THREADS)
      return FAIL(CEED_ERROR_MAJOR, "SHEAF_NUM_THREADS is '%s'; it must be a whole number from 1 to %d", text,
                  MAX_THREADS);
  }
  if (count < 1 || count > MAX_THREADS)
    return FAIL(CEED_ERROR_MAJOR, "Cannot use %ld threads; the number must be from 1 to %d", count, MAX_THREADS);
#ifndef _OPENMP
  count = 1;
#endif
  *num_threads = (int)count;
  return 0;
}

static const char *SetName(const Kernels *kernels) {
  const size_t bytes = kernels->lanes * sizeof(CeedScalar);
  return bytes == 64 ? "avx512" : bytes == 32 ? "avx2" : "baseline";
}

static const char *NameKernels(const Transform *transform) {
  static const char *const forms[] = {[FORM_FACTORS] = "sweeps by the factors of dense tables",
                                      [FORM_DENSE] = "dense products",
                                      [FORM_SPARSE] = "sparse products",
                                      [FORM_SERIES] = "series at points"};
  const Contraction *contraction = &transform->channel->contraction;
  const Form form = contraction->form;
  for (int s = 0; s < contraction->num_stages; s++)
    if (contraction->stages[s].skeleton) return "dense products by way of fewer points";
  for (int s = 0; form == FORM_TENSOR && s < transform->num_steps; s++)
    if (transform->steps[s].product.repeats[0]) return "general sweeps";
  return form == FORM_TENSOR ? "even-odd sweeps" : forms[form];
}

static void Describe(Engine *engine, const void *opaque, Detail detail, Text *text) {
  if (detail != DETAIL_SCHEDULE) return;
  const Program *program = opaque;
  TextAppend(text, "cpu %s, %d lanes", SetName(program->kernels), program->lanes);
  bool is_packed = false;
  for (const Port *port = program->inputs; port < program->outputs + program->num_outputs; port++) {
    const char *name = NameKernels(&port->transform);
    for (const Port *earlier = program->inputs; earlier < port; earlier++)
      if (NameKernels(&earlier->transform) == name) name = NULL;
    if (name) TextAppend(text, ", %s", name);
    is_packed |= port->num_packed > 0;
  }
  if (program->plan->num_blocks) TextAppend(text, ", summed by %s", SummationName(program->plan->blocks->summation));
  const int count = program->has_run ? program->num_parts : program->tour.num_workers;
  TextAppend(text, "%s, %d thread%s", is_packed ? ", packed point data" : "", count, count > 1 ? "s" : "");
  if (count < ((const CpuEngine *)engine)->num_threads)
    TextAppend(text, " (%s)", count < program->tour.num_workers ? program->why_serial : "too few elements for more");
  if (program->step_library) TextAppend(text, ", compiled kernels");
  CompiledDescribe(&program->function, text);
}

static void Destroy(Engine *engine) {
  MemoClear(&((CpuEngine *)engine)->memo);
  free(engine);
}

int CpuEngineCreate(const EngineOptions *options, Engine **engine) {
  static const EngineMethods methods = {.destroy = Destroy,
                                        .prepare = CpuPrepare,
                                        .run = CpuRun,
                                        .release = CpuRelease,
                                        .compute = CpuCompute,
                                        .describe = Describe,
                                        .why_uncompressed = CpuWhyUncompressed};
  static const Repertoire repertoire = {.shortest_halved = 2,
                                        .longest_halved = MAX_LINE,
                                        .longest_summed_line = INT32_MAX,
                                        .sums_series = true,
                                        .factor_gain = 2,
                                        .sparse_gain = 3,
                                        .skeleton_gain = 1.1,
                                        .assembles_factors = true};
  CpuEngine state = {.engine = {.methods = &methods, .repertoire = &repertoire, .side = CEED_MEM_HOST},
                     .is_compression_off = options->is_compression_off,
                     .is_context_shared = options->is_context_shared,
                     .is_compiling = options->is_compiling};
  TRY(ChooseKernels(&state.kernels));
  TRY(ChooseThreads(options, &state.num_threads));
  CpuEngine *cpu;
  TRY(NEW(1, &cpu));
  *cpu = state;
  *engine = &cpu->engine;
  return 0;
}

int CpuEngineSurvey(Text *text) {
  const Kernels *kernels;
  int num_threads;
  TRY(ChooseKernels(&kernels));
  TRY(ChooseThreads(&(EngineOptions){0}, &num_threads));
  TextAppend(text, "  instruction set: %s, %d lanes%s\n", SetName(kernels), kernels->lanes,
             Setting("SHEAF_CPU_ISA") ? ", as far as SHEAF_CPU_ISA allows" : "");
#ifdef _OPENMP
  TextAppend(text, "  threads: %d, unless a resource asks for :threads=N\n", num_threads);
#else
  TextAppend(text, "  threads: 1, because the library was built without OpenMP\n");
#endif
  return 0;
}
