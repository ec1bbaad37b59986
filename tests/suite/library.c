// The Ceed: resources, references, errors, debugging output and versions.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "harness.h"
#include "printed.h"

static Ceed Open(const char *request, const char *expected) {
  Ceed opened;
  const char *name;
  OK(CeedInit(request, &opened));
  OK(CeedGetResource(opened, &name));
  if (strcmp(name, expected) != 0) FailTest(__FILE__, __LINE__, "%s selected %s", request, name);
  return opened;
}

TEST(NamesSelectTheLowestPriority) {
  const char *cases[][2] = {
#ifdef __x86_64__
      {"/cpu/self", "/cpu/self/avx/blocked"},
#endif
      {"/cpu/self/ref", "/cpu/self/ref/serial"},
      {"/cpu/self/opt", "/cpu/self/opt/blocked"}};
  for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) OK(CeedDestroy(&(Ceed){Open(cases[c][0], cases[c][1])}));
}

TEST(BadNamesAndOptionsAreRefused) {
  Ceed opened = NULL;
  const char *unknown[] = {NULL, "", ":threads=2", "/", "/cpu/sel", "/cpu/self/", "/cpu/self/refs", "cpu/self"};
  for (size_t c = 0; c < sizeof unknown / sizeof *unknown; c++)
    CHECK_EQUAL(CeedInit(unknown[c], &opened), CEED_ERROR_MAJOR);
  CHECK_EQUAL(CeedInit("/gpu/sycl/ref", &opened), CEED_ERROR_UNSUPPORTED);
  const char *malformed[] = {"/cpu:threads",
                             "/cpu:threads=",
                             "/cpu:threads=0",
                             "/cpu:threads=2x",
                             "/cpu:device_id=99999999999999999999",
                             "/cpu:deterministic=0",
                             "/cpu:compress=2",
                             "/cpu:threadsafe",
                             "/cpu:threads=2:other=1"};
  for (size_t c = 0; c < sizeof malformed / sizeof *malformed; c++)
    CHECK_EQUAL(CeedInit(malformed[c], &opened), CEED_ERROR_MINOR);
  CHECK(!opened);
  opened = Open("/cpu/self/ref:device_id=1::compress=0:threads=2:shared_context:", "/cpu/self/ref/serial");
  OK(CeedDestroy(&opened));
}

TEST(EveryListedResourceOpens) {
  size_t count;
  char **names;
  CeedInt *priorities;
  OK(CeedRegisterAll());
  OK(CeedRegistryGetList(&count, &names, &priorities));
  CHECK(count >= 6);
  for (size_t r = 0; r < count; r++) {
    if (!strcmp(names[r], "/cpu/self/ref/serial")) CHECK_EQUAL(priorities[r], 50);
    const bool is_gpu = !strncmp(names[r], "/gpu", 4);
    if (is_gpu && !IsGpu(ceed)) continue;
    Ceed opened = Open(names[r], names[r]);
    bool is_deterministic;
    OK(CeedIsDeterministic(opened, &is_deterministic));
    const bool is_atomic =
        is_gpu && !strstr(names[r], "/det") && !strstr(names[r], "/ref") && !strstr(names[r], "/shared");
    CHECK_EQUAL(is_deterministic, !is_atomic && !strstr(names[r], "memcheck"));
    CHECK_EQUAL(IsGpu(opened), is_gpu);
    OK(CeedDestroy(&opened));
  }
  free(names);
  free(priorities);
}

static void AskForHelp(void) { CeedInit("help", &(Ceed){NULL}); }

TEST(HelpListsTheResources) {
  if (IsGpu(ceed)) SkipTest("a GPU driver cannot be used after fork");
  const char *text;
  RunInChild(AskForHelp, &text);
  CHECK(strstr(text, "libCEED version: 1.1.2\nAvailable backend resources:\n  /") == text);
  CHECK(strstr(text, "\n  /cpu/self/ref/serial\n"));
}

TEST(ObjectsOutliveTheCeedHandle) {
  Ceed own = Open("/cpu/self/ref", "/cpu/self/ref/serial"), copy = NULL, parent, found;
  CeedVector vector;
  OK(CeedVectorCreate(own, 2, &vector));
  OK(CeedReferenceCopy(own, &copy));
  OK(CeedReferenceCopy(copy, &copy));
  OK(CeedGetParent(own, &parent));
  CHECK(copy == own && parent == own);
  OK(CeedReference(own));
  OK(CeedDestroy(&(Ceed){own}));
  OK(CeedDestroy(&own));
  OK(CeedDestroy(&parent));
  OK(CeedObjectGetCeed((CeedObject)vector, &found));
  CHECK(!own && found == copy && CeedObjectReturnCeed((CeedObject)found) == found);
  OK(CeedDestroy(&copy));
  OK(CeedObjectDestroy((CeedObject *)&found));
  OK(CeedVectorSetValue(vector, 3));
  CHECK_EQUAL(VectorValues(vector)[1], 3);
  OK(CeedObjectDestroy((CeedObject *)&vector));
  CHECK(!vector);
}

TEST(ViewIsIndentedByTabs) {
  Ceed own = Open("/cpu/self/ref", "/cpu/self/ref/serial");
  CeedInt tabs;
  OK(CeedSetNumViewTabs(own, 1));
  OK(CeedObjectGetNumViewTabs((CeedObject)own, &tabs));
  CHECK_EQUAL(tabs, 1);
  FILE *stream = OpenCapture();
  OK(CeedView(own, stream));
  OK(CeedObjectSetNumViewTabs((CeedObject)own, 0));
  OK(CeedGetNumViewTabs(own, &tabs));
  CHECK_EQUAL(tabs, 0);
  OK(CeedObjectView((CeedObject)own, stream));
  const char *text = ReadCapture(stream);
  CHECK(strstr(text, "  Ceed\n    Ceed Resource: /cpu/self/ref/serial\n    Preferred MemType: host\n    Environment") ==
        text);
  CHECK(strstr(text, "\nCeed\n  Ceed Resource: /cpu/self/ref/serial\n  Preferred MemType: host\n  Environment"));
  REFUSED(CeedSetNumViewTabs(ceed, -1), CEED_ERROR_MINOR, "-1");
  OK(CeedDestroy(&own));
}

static int num_errors;
static int CountError(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
                      va_list *args) {
  num_errors++;
  return 0;
}

TEST(HandlerRunsOnceAndCannotHideTheCode) {
  CeedVector vector;
  OK(CeedVectorCreate(ceed, 2, &vector));
  OK(CeedSetErrorHandler(ceed, CountError));
  num_errors = 0;
  CHECK_EQUAL(CeedVectorView(vector, NULL, stdout), CEED_ERROR_BACKEND);
  CHECK_EQUAL(num_errors, 1);
  CHECK_EQUAL(CeedErrorImpl(ceed, "f.c", 1, "F", CEED_ERROR_MINOR, "text"), 0);
  OK(CeedSetErrorHandler(ceed, CeedErrorReturn));
  CHECK_EQUAL(CeedErrorImpl(ceed, "f.c", 1, "F", CEED_ERROR_MINOR, "text"), CEED_ERROR_MINOR);
  CHECK_EQUAL(CeedVectorSetValue(NULL, 1), CEED_ERROR_MINOR);
  CHECK_EQUAL(CeedVectorSetValue(CEED_VECTOR_ACTIVE, 1), CEED_ERROR_MINOR);
  OK(CeedVectorDestroy(&vector));
}

TEST(StoredMessagesAreCutAndReset) {
  const char *message;
  CeedErrorImpl(ceed, "f.c", 12, "F", CEED_ERROR_MINOR, "value %d", 5);
  OK(CeedGetErrorMessage(ceed, &message));
  CHECK(!strcmp(message, "f.c:12 in F(): value 5"));
  CeedErrorImpl(ceed, "f.c", 12, "F", CEED_ERROR_MINOR, "%2000d", 5);
  OK(CeedGetErrorMessage(ceed, &message));
  CHECK_EQUAL(strlen(message), 1023);
  OK(CeedResetErrorMessage(ceed, &message));
  CHECK(!message);
  OK(CeedGetErrorMessage(ceed, &message));
  CHECK(!strcmp(message, "No error message stored"));
}

static void FailWith(CeedErrorHandler handler) {
  static Ceed own;  // still reachable at exit
  CeedInit("/cpu/self/ref", &own);
  CeedSetErrorHandler(own, handler);
  CeedErrorImpl(own, "f.c", 12, "F", CEED_ERROR_ACCESS, "value %d", 5);
}
static void FailAndAbort(void) { FailWith(CeedErrorAbort); }
static void FailAndExit(void) { FailWith(CeedErrorExit); }
static void OpenUnknownResource(void) {
  unsetenv("CEED_ERROR_HANDLER");
  CeedInit("/none", &(Ceed){NULL});
}

TEST(FatalHandlersEndTheProcess) {
  if (IsGpu(ceed)) SkipTest("a GPU driver cannot be used after fork");
  const char *text;
  int status = RunInChild(FailAndAbort, &text);
  CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT && strstr(text, "f.c:12 in F(): value 5\n"));
  status = RunInChild(FailAndExit, &text);
  CHECK(WIFEXITED(status) && WEXITSTATUS(status) == CEED_ERROR_ACCESS && strstr(text, "f.c:12 in F(): value 5\n"));
  status = RunInChild(OpenUnknownResource, &text);
  CHECK(WIFSIGNALED(status) && strstr(text, "No suitable backend: /none"));
}

static void PrintWhileDebugging(void) {
  Ceed own;
  bool is_debug = false;
  setenv("CEED_DEBUG", "1", 1);
  CeedInit("/cpu/self/ref", &own);
  CeedIsDebug(own, &is_debug);
  CeedDebugImpl256(CEED_DEBUG_COLOR_ERROR, "%d%d%d", is_debug, CeedDebugFlag(own), CeedDebugFlagEnv());
  CeedDebug(own, "plain");
}

TEST(DebuggingFollowsTheEnvironment) {
  if (IsGpu(ceed)) SkipTest("a GPU driver cannot be used after fork");
  const char *text;
  CHECK_EQUAL(CeedDebugFlag(ceed), CeedDebugFlagEnv());
  RunInChild(PrintWhileDebugging, &text);
  CHECK(strstr(text, "\033[38;5;196m111\033[m\nplain\n"));
}

TEST(UnofferedFeaturesSaySo) {
  REFUSED(CeedSetStream(ceed, NULL), CEED_ERROR_INCOMPATIBLE, "NULL");
  REFUSED(CeedSetStream(ceed, &ceed), CEED_ERROR_UNSUPPORTED, "SYCL");
  CHECK_EQUAL(CeedRegister("/mine", NULL, 1), CEED_ERROR_UNSUPPORTED);
  OK(CeedRequestWait(&(CeedRequest){NULL}));
  CHECK(CEED_REQUEST_IMMEDIATE && CEED_REQUEST_ORDERED && CEED_REQUEST_IMMEDIATE != CEED_REQUEST_ORDERED);
}

TEST(VersionMatchesTheHeaders) {
  int major, minor, patch;
  bool is_release;
  CeedScalarType type;
  const char *version, *configuration;
  OK(CeedGetVersion(NULL, NULL, NULL, NULL));
  OK(CeedGetVersion(&major, &minor, &patch, &is_release));
  CHECK(major == CEED_VERSION_MAJOR && minor == CEED_VERSION_MINOR && patch == CEED_VERSION_PATCH);
  OK(CeedGetScalarType(&type));
  CHECK_EQUAL(type, sizeof(CeedScalar) == sizeof(double) ? CEED_SCALAR_FP64 : CEED_SCALAR_FP32);
  OK(CeedGetGitVersion(&version));
  OK(CeedGetBuildConfiguration(&configuration));
  CHECK(*version && *configuration && is_release && major == 1 && minor == 1 && patch == 2);
}
