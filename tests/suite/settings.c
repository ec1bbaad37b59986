// The settings of ceed-env-list.h, their variables, and the cache folder.
#include <sheaf.h>
#include <stdlib.h>
#include <string.h>

#include "operators/fixture.h"
#include "printed.h"
#include "replay.h"

extern char **environ;
static char **real_environment;

// Until Reopen(NULL), the process has these variables alone. Gives a new Ceed that has seen them.
static Ceed Reopen(char *const *variables) {
  static char *copies[3];
  static Ceed own;
  OK(CeedDestroy(&own));
  if (!real_environment) real_environment = environ;
  environ = variables ? copies : real_environment;
  if (!variables) return real_environment = NULL, NULL;
  memcpy(copies, variables, sizeof copies);
  OK(CeedInit("/cpu/self/ref", &own));
  OK(CeedSetErrorHandler(own, CeedErrorStore));
  return own;
}
#define WITH(...) Reopen((char *[3]){__VA_ARGS__})

static bool Same(const char *a, const char *b) { return a && b ? !strcmp(a, b) : a == b; }

static char *Assignment(const char *variable, const char *value) {
  char *text = SCRATCH(char, 100);
  snprintf(text, 100, "%s=%s", variable, value);
  return text;
}

// Calls `check` with each variable of a setting set to `text`, and the later ones to `other`.
#define FOR_EACH_VARIABLE(text, other, check, ...)                                     \
  for (const char *const *name = (const char *[]){__VA_ARGS__, NULL}; *name; name++) { \
    WITH(Assignment(*name, text), name[1] ? Assignment(name[1], other) : NULL);        \
    check;                                                                             \
  }

TEST(EveryVariableIsReadAndTheFirstWins) {
  bool flag, is_set;
  const char *text;
#define CEED_ENV_FLAG(X, initial, ...)                                   \
  WITH("A=B");                                                           \
  CHECK(!CeedGetEnv##X(&flag, &is_set) && flag == (initial) && !is_set); \
  FOR_EACH_VARIABLE((initial) ? "0" : "1", #initial,                     \
                    CHECK(!CeedGetEnv##X(&flag, &is_set) && flag != (initial) && is_set), __VA_ARGS__)
#define CEED_ENV_STRING(X, initial, ...)                                   \
  WITH("A=B");                                                             \
  CHECK(!CeedGetEnv##X(&text, &is_set) && Same(text, initial) && !is_set); \
  FOR_EACH_VARIABLE("a", "b", CHECK(!CeedGetEnv##X(&text, NULL) && Same(text, "a")), __VA_ARGS__)
#include <ceed/ceed-env-list.h>
  Reopen(NULL);
}

TEST(ACallOutranksTheEnvironment) {
  bool flag, is_set;
  const char *text;
  char given[] = "given";
  Ceed own = WITH("A=B");
#define CEED_ENV_ONLY_FLAG(...)
#define CEED_ENV_ONLY_STRING(...)
#define CEED_ENV_FLAG(X, initial, ...)                                                              \
  CHECK(!CeedGet##X(own, &flag) && flag == (initial) && !CeedGetIsSet##X(own, &is_set) && !is_set); \
  OK(CeedSet##X(own, !(initial)));                                                                  \
  CHECK(!CeedGet##X(own, &flag) && flag != (initial) && !CeedGetIsSet##X(own, &is_set) && is_set);
#define CEED_ENV_STRING(X, initial, ...)                                                              \
  CHECK(!CeedGet##X(own, &text) && Same(text, initial) && !CeedGetIsSet##X(own, &is_set) && !is_set); \
  OK(CeedSet##X(own, given));                                                                         \
  OK(CeedGet##X(own, &text));                                                                         \
  OK(CeedSet##X(own, text));                                                                          \
  CHECK(!CeedGet##X(own, &text) && Same(text, given) && text != given);                               \
  OK(CeedSet##X(own, NULL));                                                                          \
  CHECK(!CeedGet##X(own, &text) && !text && !CeedGetIsSet##X(own, &is_set) && is_set);
#include <ceed/ceed-env-list.h>  // NOLINT(readability-duplicate-include)
  Reopen(NULL);
}

TEST(TheFirstQueryIsRemembered) {
  const char *text;
  Ceed own = WITH("CEED_CPU_JIT_CXX=first");
  environ[0] = "CEED_CPU_JIT_CXX=second";
  CHECK(!CeedGetCpuJitCxx(own, &text) && Same(text, "second"));
  environ[0] = "CEED_CPU_JIT_CXX=third";
  CHECK(!CeedGetCpuJitCxx(own, &text) && Same(text, "second"));
  Reopen(NULL);
}

TEST(FlagsKnowAFewWords) {
  const char *words[] = {"0", "false", "FALSE", "", "1", "true", "TRUE", "yes", "t"};
  for (int w = 0; w < 9; w++) {
    bool is_debug, has_graph;
    Ceed own = WITH(Assignment("CEED_DEBUG", words[w]), Assignment("CEED_CUDA_ENABLE_GRAPH", words[w]));
    CHECK(!CeedGetEnableDebug(own, &is_debug) && is_debug == (w >= 4 && w < 7));
    CHECK(!CeedGetCudaEnableGraph(own, &has_graph) && has_graph == (w >= 4));
  }
  bool is_clang;
  CHECK(!CeedGetIsClang(WITH("CEED_CUDA_CLANG_CXX=clang++"), &is_clang) && is_clang);
  Reopen(NULL);
}

static bool CachesIn(Ceed own, const char *expected) {
  const char *folder;
  OK(CeedTryGetCacheDir(own, &folder));
  const bool is_right = Same(folder, expected);
  OK(CeedRestoreCacheDir(own, &folder));
  return is_right && !folder;
}

TEST(TheCacheFolderFollowsItsVariablesInOrder) {
  CHECK(CachesIn(WITH("HOME=/h"), "/h/.cache/sheaf"));
  CHECK(CachesIn(WITH("HOME=/h", "XDG_CACHE_HOME=relative"), "/h/.cache/sheaf"));
  CHECK(CachesIn(WITH("HOME=/h", "XDG_CACHE_HOME=/x"), "/x/sheaf"));
  CHECK(CachesIn(WITH("XDG_CACHE_HOME=/x", "CEED_CACHE_BASE_DIR=b"), "b/sheaf"));
  Ceed own = WITH("CEED_CACHE_BASE_DIR=/b", "SHEAF_CACHE_DIR=/s");
  CHECK(CachesIn(own, "/s"));
  OK(CeedSetCacheBaseDir(own, "/call"));
  const char *folder;
  CHECK(!CeedGetCacheDir(own, &folder) && Same(folder, "/call/sheaf"));
  own = WITH("A=B");
  CHECK(CachesIn(own, NULL));
  CHECK_EQUAL(CeedGetCacheDir(own, &folder), CEED_ERROR_MAJOR);
  Reopen(NULL);
}

TEST(ACachePathExpandsOnlyHomeAndVariables) {
  const char *cases[][2] = {{"~", "/h/sheaf"},
                            {"~/$A/${A}b", "/h/$HOME x/$HOME xb/sheaf"},
                            {"~user/~/*", "~user/~/*/sheaf"},
                            {"/$(id) `id` ${A $", "/$(id) `id` ${A $/sheaf"},
                            {"$MISSING/cache", NULL}};
  Ceed own = WITH("HOME=/h", "A=$HOME x");
  for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
    NoteOnFailure("%s", cases[c][0]);
    OK(CeedSetCacheBaseDir(own, cases[c][0]));
    CHECK(CachesIn(own, cases[c][1]));
  }
  Reopen(NULL);
}

TEST(TheViewListsThem) {
  Ceed own = WITH("DBG=0");
  OK(CeedSetCpuJitOpt(own, "-O1"));
  FILE *stream = OpenCapture();
  OK(CeedView(own, stream));
  const char *text = ReadCapture(stream);
  CHECK(strstr(
      text,
      "  - EnableDebug\n    Environment Variable: CEED_DEBUG\n    Default:              false\n"
      "    Value:                false\n    Must be set via environment.\n    Aliases:              DEBUG, DBG\n"));
  CHECK(strstr(text, "    Value:                -O1\n    Set Programmatically: true\n  - "));
  Reopen(NULL);
}

static bool UsesEvenOdd(Ceed ceed, const Space *space) {
  FILE *stream = OpenCapture();
  OK(SheafOperatorViewPlan(ValueOperator(ceed, space, space), stream));
  return strstr(ReadCapture(stream), "even-odd");
}

TEST(EvenOddContractionsCanBeTurnedOff) {
  RequireSimd();
  const Space first = Square(ceed);
  CHECK(UsesEvenOdd(ceed, &first));
  OK(CeedBasisSetUseEvenOdd(first.basis, false));
  CHECK(!UsesEvenOdd(ceed, &first));
  OK(CeedSetContractUseEvenOdd(ceed, false));
  const Space second = Square(ceed);
  CHECK(!UsesEvenOdd(ceed, &second));
  OK(CeedBasisSetUseEvenOdd(second.basis, true));
  CHECK(UsesEvenOdd(ceed, &second));
  DestroyHeld();
}
