// Resource names: which exist, how one is chosen, and the options that may follow it.
#include <errno.h>
#include <sheaf.h>
#include <stdlib.h>
#include <string.h>

#include "api/library.h"
#include "base/memory.h"
#include "jit/cache.h"

// Every /cpu/self name works everywhere; this only decides which of them plain /cpu/self reports.
#if defined(__x86_64__) || defined(__i386__)
enum { AVX_PRIORITY = 30 };
#else
enum { AVX_PRIORITY = 80 };
#endif

static const Resource resources[] = {
    {"/cpu/self/avx/blocked", AVX_PRIORITY, ENGINE_CPU, POLICY_REPEATABLE},
    {"/cpu/self/avx/serial", AVX_PRIORITY + 5, ENGINE_CPU, POLICY_REPEATABLE},
    {"/cpu/self/opt/blocked", 40, ENGINE_CPU, POLICY_REPEATABLE},
    {"/cpu/self/opt/serial", 45, ENGINE_CPU, POLICY_REPEATABLE},
    {"/cpu/self/ref/serial", 50, ENGINE_REFERENCE, POLICY_REPEATABLE},
    {"/cpu/self/ref/blocked", 55, ENGINE_REFERENCE, POLICY_REPEATABLE},
    {"/cpu/self/xsmm/blocked", 60, ENGINE_CPU, POLICY_REPEATABLE},
    {"/cpu/self/xsmm/serial", 65, ENGINE_CPU, POLICY_REPEATABLE},
    {"/cpu/self/gen/blocked", 70, ENGINE_CPU, POLICY_COMPILING},
    {"/cpu/self/gen/serial", 75, ENGINE_CPU, POLICY_COMPILING},
    {"/cpu/self/sve/blocked", 90, ENGINE_CPU, POLICY_REPEATABLE},
    {"/cpu/self/sve/serial", 95, ENGINE_CPU, POLICY_REPEATABLE},
    {"/cpu/self/sme/blocked", 92, ENGINE_CPU, POLICY_REPEATABLE},
    {"/cpu/self/sme/serial", 97, ENGINE_CPU, POLICY_REPEATABLE},
    {"/cpu/self/memcheck/serial", 100, ENGINE_REFERENCE, POLICY_MEMCHECK},
    {"/cpu/self/memcheck/blocked", 110, ENGINE_REFERENCE, POLICY_MEMCHECK},
    {"/gpu/cuda/gen", 20, ENGINE_CUDA, POLICY_ATOMIC},
    {"/gpu/cuda/shared", 25, ENGINE_CUDA, POLICY_REPEATABLE},
    {"/gpu/cuda/ref", 40, ENGINE_CUDA, POLICY_REPEATABLE},
    {"/gpu/cuda/magma", 120, ENGINE_CUDA, POLICY_ATOMIC},
    {"/gpu/cuda/magma/det", 125, ENGINE_CUDA, POLICY_REPEATABLE},
    {"/gpu/cuda/cublas", 130, ENGINE_CUDA, POLICY_ATOMIC},
    {"/gpu/cuda/cublas/det", 135, ENGINE_CUDA, POLICY_REPEATABLE},
    {"/gpu/hip/gen", 20, ENGINE_HIP, POLICY_ATOMIC},
    {"/gpu/hip/shared", 25, ENGINE_HIP, POLICY_REPEATABLE},
    {"/gpu/hip/ref", 40, ENGINE_HIP, POLICY_REPEATABLE},
    {"/gpu/hip/magma", 120, ENGINE_HIP, POLICY_ATOMIC},
    {"/gpu/hip/magma/det", 125, ENGINE_HIP, POLICY_REPEATABLE},
    {"/gpu/hip/hipblas", 130, ENGINE_HIP, POLICY_ATOMIC},
    {"/gpu/hip/hipblas/det", 135, ENGINE_HIP, POLICY_REPEATABLE},
    {"/gpu/sycl/gen", 20, ENGINE_SYCL, POLICY_ATOMIC},
    {"/gpu/sycl/shared", 25, ENGINE_SYCL, POLICY_REPEATABLE},
    {"/gpu/sycl/ref", 40, ENGINE_SYCL, POLICY_REPEATABLE},
    {"/cpu/sycl/shared", 35, ENGINE_SYCL, POLICY_REPEATABLE},
    {"/cpu/sycl/ref", 50, ENGINE_SYCL, POLICY_REPEATABLE},
};
enum { NUM_RESOURCES = sizeof resources / sizeof *resources, MAX_THREADS = 4096 };

static int CheckSycl(void) { return FAIL(CEED_ERROR_UNSUPPORTED, "Sheaf does not offer SYCL"); }

static const struct {
  const char *name;
  int (*check)(void);  // NULL if always available
  int (*create)(const EngineOptions *options, Engine **engine);
  int (*survey)(Text *text);  // may be NULL
} families[] = {
    [ENGINE_REFERENCE] = {"Reference", NULL, ReferenceEngineCreate, NULL},
    [ENGINE_CPU] = {"CPU", NULL, CpuEngineCreate, CpuEngineSurvey},
    [ENGINE_CUDA] = {"CUDA", CudaEngineCheck, CudaEngineCreate, CudaEngineSurvey},
    [ENGINE_HIP] = {"HIP", HipEngineCheck, HipEngineCreate, HipEngineSurvey},
    [ENGINE_SYCL] = {"SYCL", CheckSycl, NULL, NULL},
};

// Checks each kind when it is first asked about, so that a CPU resource never wakes a GPU.
typedef struct {
  bool is_checked[ENGINE_SYCL + 1], is_missing[ENGINE_SYCL + 1];
  char reasons[CEED_MAX_RESOURCE_LEN];
} Availability;

static bool IsAvailable(Availability *known, EngineKind kind) {
  if (!known->is_checked[kind] && families[kind].check && families[kind].check()) {
    const size_t used = strlen(known->reasons);
    snprintf(known->reasons + used, sizeof known->reasons - used, "%s%s", used ? "; " : "", FailureMessage());
    known->is_missing[kind] = true;
  }
  known->is_checked[kind] = true;
  return !known->is_missing[kind];
}

static int Match(const char *request, const Resource **best) {
  const size_t length = strcspn(request, ":");
  Availability known = {0};
  bool is_known = false;
  *best = NULL;
  for (const Resource *resource = resources; length && resource < resources + NUM_RESOURCES; resource++) {
    const char *name = resource->name;
    if (strncmp(name, request, length) != 0 || (name[length] && name[length] != '/')) continue;
    is_known = true;
    if ((!*best || resource->priority < (*best)->priority) && IsAvailable(&known, resource->kind)) *best = resource;
  }
  if (*best) return 0;
  if (is_known) return FAIL(CEED_ERROR_UNSUPPORTED, "Resource %s is not available: %s", request, known.reasons);
  return FAIL(CEED_ERROR_MAJOR, "No suitable backend: %s (the resource \"help\" lists the choices)", request);
}

// Options end at the next colon.
static bool HasKey(const char *option, const char *key) {
  return strcspn(option, "=:") == strlen(key) && !strncmp(option, key, strlen(key));
}

static int ReadFlag(const char *option, bool *flag) {
  const int length = (int)strcspn(option, "=:");
  if (option[length] == '=')
    return FAIL(CEED_ERROR_MINOR, "The resource option :%.*s takes no value, but has \"%s\"", length, option,
                option + length);
  *flag = true;
  return 0;
}

static int ReadNumber(const char *option, int low, int high, int *number) {
  const int length = (int)strcspn(option, "=:");
  const char *digits = option + length + (option[length] == '=');
  char *end;
  errno = 0;
  const long value = strtol(digits, &end, 10);
  if (end == digits || (*end && *end != ':') || errno || value < low || value > high)
    return FAIL(CEED_ERROR_MINOR, "The resource option :%.*s needs a whole number from %d to %d, not \"%.*s\"", length,
                option, low, high, (int)strcspn(digits, ":"), digits);
  *number = (int)value;
  return 0;
}

// Every engine's options are read for every resource, and an engine looks only at its own.
static int ReadOption(const char *option, EngineOptions *options) {
  if (!*option || *option == ':') return 0;
  if (HasKey(option, "device_id")) return ReadNumber(option, -1, INT_MAX, &options->device_id);
  if (HasKey(option, "threads")) return ReadNumber(option, 1, MAX_THREADS, &options->num_threads);
  if (HasKey(option, "deterministic")) return ReadFlag(option, &options->is_deterministic);
  if (HasKey(option, "shared_context")) return ReadFlag(option, &options->is_context_shared);
  if (HasKey(option, "compress")) {
    int is_on;
    TRY(ReadNumber(option, 0, 1, &is_on));
    options->is_compression_off = !is_on;
    return 0;
  }
  return FAIL(
      CEED_ERROR_MINOR,
      "Unknown resource option :%.*s; the options are :device_id=N, :deterministic, :threads=N and :shared_context",
      (int)strcspn(option, ":"), option);
}

int ResourceSelect(const char *request, const Resource **resource, EngineOptions *options) {
  TRY(Match(request, resource));
  const Policy policy = (*resource)->policy;
  *options = (EngineOptions){.is_deterministic = policy == POLICY_REPEATABLE || policy == POLICY_COMPILING,
                             .is_compiling = policy == POLICY_COMPILING,
                             .checks_outputs = policy == POLICY_MEMCHECK,
                             .device_id = -1};
  for (const char *colon = strchr(request, ':'); colon; colon = strchr(colon + 1, ':'))
    TRY(ReadOption(colon + 1, options));
  return 0;
}

int ResourceCreateEngine(const Resource *resource, const EngineOptions *options, Engine **engine) {
  Engine *created;
  TRY(families[resource->kind].create(options, &created));
  *engine = created;
  return 0;
}

void ResourcePrintHelp(FILE *stream) {
  Availability known = {0};
  fprintf(stream, "libCEED version: %d.%d.%d%s\nAvailable backend resources:\n", CEED_VERSION_MAJOR, CEED_VERSION_MINOR,
          CEED_VERSION_PATCH, CEED_VERSION_RELEASE ? "" : "+development");
  for (int r = 0; r < NUM_RESOURCES; r++)
    if (IsAvailable(&known, resources[r].kind)) fprintf(stream, "  %s\n", resources[r].name);
  fflush(stream);
}

static void AppendKind(EngineKind kind, Text *text) {
  enum { NAMES_PER_LINE = 4 };
  TextAppend(text, "%s:\n", families[kind].name);
  int status = families[kind].check ? families[kind].check() : 0;
  if (!status && families[kind].survey) status = families[kind].survey(text);
  if (status) TextAppend(text, "  not available: %s\n", FailureMessage());
  TextAppend(text, "  %s", status ? "missing:  " : "resources:");
  for (int r = 0, count = 0; r < NUM_RESOURCES; r++) {
    if (resources[r].kind != kind) continue;
    TextAppend(text, "%s %s", count && count % NAMES_PER_LINE == 0 ? "\n            " : "", resources[r].name);
    count++;
  }
  TextAppend(text, "\n");
}

int SheafViewInfo(FILE *stream) {
  REQUIRE(stream, CEED_ERROR_INCOMPATIBLE, "Cannot print information on a NULL stream");
  char *cache_folder;
  TRY(CacheFolderFromEnvironment(&cache_folder));
  Text text = {0};
  TextAppend(&text, "Sheaf %s, %s precision\n", SheafGetVersion(),
             sizeof(CeedScalar) == sizeof(float) ? "single" : "double");
  for (EngineKind kind = ENGINE_REFERENCE; kind <= ENGINE_SYCL; kind++) AppendKind(kind, &text);
  TextAppend(&text, "Cache of compiled code: ");
  CacheSurvey(cache_folder, &text);
  free(cache_folder);
  TextAppend(&text, "\n");
  return TextFlush(&text, stream);
}

int CeedRegistryGetList(size_t *count, void *names, CeedInt **priorities) {
  REQUIRE_POINTERS(count, names);
  char **listed;
  TRY(NEW(NUM_RESOURCES, &listed));
  const int status = priorities ? NEW(NUM_RESOURCES, priorities) : 0;
  if (status) free(listed);
  TRY(status);

  Availability known = {0};
  *count = 0;
  memcpy(names, &listed, sizeof listed);
  for (int r = 0; r < NUM_RESOURCES; r++) {
    if (!IsAvailable(&known, resources[r].kind)) continue;
    if (priorities) (*priorities)[*count] = resources[r].priority;
    listed[(*count)++] = (char *)resources[r].name;
  }
  return 0;
}

int CeedRegisterAll(void) { return 0; }

int CeedRegister(const char *prefix, CEED_UNUSED int (*init)(const char *, Ceed), CEED_UNUSED unsigned int priority) {
  return FAIL(CEED_ERROR_UNSUPPORTED, "Cannot register %s: Sheaf does not support backend plug-ins",
              prefix ? prefix : "a backend");
}
