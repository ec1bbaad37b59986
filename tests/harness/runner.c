// usage: PROGRAM RESOURCE|--list [FILTER...]
// Runs or lists the tests whose "file.Name" starts with a filter, or all of them. A final $ marks the end of a name.
#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

enum { MAX_TESTS = 2048, EXIT_SKIPPED = 77 };
typedef enum { PASSED, FAILED, SKIPPED } Outcome;

static struct {
  char name[128];
  void (*body)(Ceed);
} tests[MAX_TESTS];
static int num_tests;

static const char *resource;
static Ceed current;
static jmp_buf escape;
static char note[16384];

void RegisterTest(const char *file, const char *name, void (*body)(Ceed)) {
  const char *slash = strrchr(file, '/'), *stem = slash ? slash + 1 : file;
  if (num_tests == MAX_TESTS) abort();
  snprintf(tests[num_tests].name, sizeof tests->name, "%.*s.%s", (int)strcspn(stem, "."), stem, name);
  tests[num_tests++].body = body;
}

void FailTest(const char *file, int line, const char *format, ...) {
  va_list args;
  va_start(args, format);
  printf("\n  %s:%d: ", file, line);
  vprintf(format, args);
  printf("%s%s\n  ", *note ? "\n  " : "", note);
  va_end(args);
  longjmp(escape, FAILED);
}

void NoteOnFailure(const char *format, ...) {
  va_list args;
  va_start(args, format);
  vsnprintf(note, sizeof note, format, args);
  va_end(args);
}

int PrintError(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
               va_list *args) {
  (void)ceed;
  printf("\n  %s:%d in %s(): ", file, line, function);
  vprintf(format, *args);  // NOLINT(clang-analyzer-valist.Uninitialized): the library has started the list
  return code;
}

void SkipTest(const char *reason) {
  printf("(%s) ", reason);
  longjmp(escape, SKIPPED);
}

static const char *StoredMessage(void) {
  const char *message;
  CeedGetErrorMessage(current, &message);
  return message;
}

void CheckSuccess(const char *file, int line, const char *call, int status) {
  if (status) FailTest(file, line, "%s gave %d: %s", call, status, StoredMessage());
}

void CheckFailure(const char *file, int line, const char *call, int status, int code, const char *phrase) {
  const char *message = StoredMessage();
  if (status != code || !strstr(message, phrase))
    FailTest(file, line, "%s gave %d \"%s\", not %d \"%s\"", call, status, message, code, phrase);
  CeedResetErrorMessage(current, &message);
}

void CheckNear(const char *file, int line, const char *what, double actual, double expected, double tolerance) {
  if (actual != expected && !(fabs(actual - expected) <= tolerance))
    FailTest(file, line, "%s is %.17g, not %.17g within %g", what, actual, expected, tolerance);
}

const char *TestResource(void) { return resource; }

static Outcome RunBody(void (*body)(Ceed)) {
  switch (setjmp(escape)) {
    case 0:
      body(current);
      return PASSED;
    case SKIPPED:
      return SKIPPED;
    default:
      return FAILED;
  }
}

static Outcome RunTest(void (*body)(Ceed)) {
  setenv("CEED_ERROR_HANDLER", "return", 1);  // whatever the last test left
  if (CeedInit(resource, &current)) return FAILED;
  CeedSetErrorHandler(current, CeedErrorStore);
  SeedRandom(1);
  const Outcome outcome = RunBody(body);
  CeedDestroy(&current);
  ReleaseScratch(0);
  *note = 0;
  return outcome;
}

// Under a cap that the processor cannot reach, the tests would only repeat those of a lower one.
static bool HasInstructionSet(void) {
  const char *cap = getenv("SHEAF_CPU_ISA");
  if (!cap || !strcmp(cap, "baseline")) return true;
#ifdef __x86_64__
  return strcmp(cap, "avx512") != 0 ? __builtin_cpu_supports("avx2") : __builtin_cpu_supports("avx512f");
#else
  return false;
#endif
}

// Only a GPU may be absent. A Ceed stays open meanwhile, so that the device is not set up again for each test.
static bool OpenResource(Ceed *ceed) {
  setenv("CEED_ERROR_HANDLER", "return", 1);
  const int status = CeedInit(resource, ceed);
  if (status && strncmp(resource, "/gpu", 4) != 0) exit(EXIT_FAILURE);
  return !status;
}

static bool IsChosen(const char *name, char **filters) {
  for (char **filter = filters; *filter; filter++) {
    const size_t length = strcspn(*filter, "$");
    if (!strncmp(name, *filter, length) && !((*filter)[length] && name[length])) return true;
  }
  return !*filters;
}

static int ListTests(char **filters) {
  for (int t = 0; t < num_tests; t++)
    if (IsChosen(tests[t].name, filters)) puts(tests[t].name);
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  if (argc < 2) return fprintf(stderr, "usage: %s RESOURCE|--list [FILTER...]\n", argv[0]), 2;
  if (!strcmp(argv[1], "--list")) return ListTests(argv + 2);
  resource = argv[1];
  Ceed keeper = NULL;
  const bool is_available = HasInstructionSet() && OpenResource(&keeper);
  int counts[3] = {0};
  for (int t = 0; t < num_tests; t++) {
    if (!IsChosen(tests[t].name, argv + 2)) continue;
    printf("%s ... ", tests[t].name);
    fflush(stdout);
    const Outcome outcome = is_available ? RunTest(tests[t].body) : SKIPPED;
    puts((const char *[]){"ok", "FAILED", "skipped"}[outcome]);
    counts[outcome]++;
  }
  CeedDestroy(&keeper);
  printf("%d passed, %d failed, %d skipped\n", counts[PASSED], counts[FAILED], counts[SKIPPED]);
  if (counts[FAILED] || !(counts[PASSED] + counts[SKIPPED])) return EXIT_FAILURE;
  return counts[PASSED] ? EXIT_SUCCESS : EXIT_SKIPPED;
}
