// The settings of ceed-env-list.h: their values in the environment and in a Ceed, and what the engines see of them.
#include <stdlib.h>
#include <string.h>

#include "api/library.h"
#include "base/memory.h"

// Every value is held as text, a flag's too.
static const struct {
  const char *name, *initial, *variables[4];
  bool is_flag, is_environment_only;
} table[] = {
#define CEED_ENV_FLAG(X, initial, ...) {#X, #initial, {__VA_ARGS__}, true, false},
#define CEED_ENV_STRING(X, initial, ...) {#X, initial, {__VA_ARGS__}, false, false},
#define CEED_ENV_ONLY_FLAG(X, initial, ...) {#X, #initial, {__VA_ARGS__}, true, true},
#define CEED_ENV_ONLY_STRING(X, initial, ...) {#X, initial, {__VA_ARGS__}, false, true},
#include <ceed/ceed-env-list.h>
};

static const char *FlagText(bool flag) { return flag ? "true" : "false"; }
static const char *StringText(const char *text) { return text; }
static bool FlagValue(const char *text) { return !strcmp(text, "1") || !strcmp(text, "true") || !strcmp(text, "TRUE"); }
static const char *StringValue(const char *text) { return text; }

static const char *ReadEnvironment(SettingName name, bool *is_set) {
  const char *text = NULL;
  for (const char *const *variable = table[name].variables; *variable && !text; variable++) text = getenv(*variable);
  if (is_set) *is_set = text != NULL;
  if (!text || !table[name].is_flag) return text ? text : table[name].initial;
  const bool is_off = !*text || !strcmp(text, "0") || !strcmp(text, "false") || !strcmp(text, "FALSE");
  return is_off || FlagValue(text) ? FlagText(!is_off) : table[name].initial;
}

// Expands a leading ~, $NAME and ${NAME}. False if one of them has no value.
static bool AppendExpanded(const char *path, Text *text) {
  static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  if (path[0] == '~' && (!path[1] || path[1] == '/')) {
    if (!AppendExpanded("$HOME", text)) return false;
    path++;
  }
  while (*path) {
    const bool has_braces = path[0] == '$' && path[1] == '{';
    const char *start = path + 1 + has_braces;
    const int length = *path == '$' ? (int)strspn(start, letters) : 0;
    if (!length || (has_braces && start[length] != '}')) {
      TextAppend(text, "%c", *path++);
      continue;
    }
    char name[NAME_MAX];
    snprintf(name, sizeof name, "%.*s", length, start);
    const char *value = getenv(name);
    if (!value || !*value) return false;
    TextAppend(text, "%s", value);
    path = start + length + has_braces;
  }
  return true;
}

// `base` is the setting CacheBaseDir. SHEAF_CACHE_DIR outranks the other variables, but not a call.
static int NameCacheFolder(const char *base, bool is_from_call, char **folder) {
  const char *own = is_from_call ? NULL : getenv("SHEAF_CACHE_DIR");
  const bool has_own = own && *own;
  // The XDG specification has a relative path ignored.
  const bool is_from_xdg = !is_from_call && !getenv(table[SETTING_CacheBaseDir].variables[0]);
  if (!base || !*base || (is_from_xdg && !strchr("/~$", *base))) base = table[SETTING_CacheBaseDir].initial;
  Text text = {0};
  const bool is_named = AppendExpanded(has_own ? own : base, &text);
  if (!has_own) TextAppend(&text, "/sheaf");
  *folder = is_named && !text.status ? text.data : NULL;
  if (!*folder) free(text.data);
  return text.status;
}

static bool IsCacheOff(void) {
  const char *text = getenv("SHEAF_CACHE");
  return text && !strcmp(text, "0");
}

int CacheFolderFromEnvironment(char **folder) {
  *folder = NULL;
  return IsCacheOff() ? 0 : NameCacheFolder(ReadEnvironment(SETTING_CacheBaseDir, NULL), false, folder);
}

static int Store(Ceed ceed, SettingName name, const char *text, Setting setting) {
  if (text) TRY(CopyString(text, &setting.text));
  JitSettings *jit = &ceed->jit;
  if (name == SETTING_CacheBaseDir) {
    char *folder;
    const int status = NameCacheFolder(text, setting.is_from_call, &folder);
    if (status) return free(setting.text), status;
    free(ceed->cache_folder);
    ceed->cache_folder = folder;
    jit->cache_folder = IsCacheOff() ? NULL : folder;
  }
  const char *chosen = setting.is_set && text && *text ? setting.text : NULL;
  if (name == SETTING_CpuJitCxx) jit->cpu_compiler = chosen;
  if (name == SETTING_CpuJitOpt) jit->cpu_options = chosen;
  if (name == SETTING_JitErrorOnFailure) jit->is_failure_an_error = chosen && FlagValue(chosen);
  free(ceed->settings[name].text);
  ceed->settings[name] = setting;
  return 0;
}

static int Set(Ceed ceed, SettingName name, const char *text) {
  return Store(ceed, name, text, (Setting){.is_set = true, .is_from_call = true, .is_final = true});
}

// The engines need values from the start, but the environment may still change them until the first query.
static int Refresh(Ceed ceed, SettingName name, bool is_final) {
  if (ceed->settings[name].is_final) return 0;
  Setting setting = {.is_final = is_final || table[name].is_environment_only};
  const char *text = ReadEnvironment(name, &setting.is_set);
  const char *old = ceed->settings[name].text;
  // The cache folder may be lent out already.
  if (!old || !text || strcmp(old, text) != 0) return Store(ceed, name, text, setting);
  setting.text = ceed->settings[name].text;
  ceed->settings[name] = setting;
  return 0;
}

int SettingsInit(Ceed ceed) {
  for (SettingName name = 0; name < NUM_SETTINGS; name++) TRY(Refresh(ceed, name, false));
  // DEBUG and DBG may be meant for another program.
  ceed->jit.prints_source = getenv("CEED_DEBUG") && CeedDebugFlag(ceed);
  return ceed->settings[SETTING_CudaClangCxx].is_set ? Set(ceed, SETTING_CudaUseClang, FlagText(true)) : 0;
}

void SettingsClear(Ceed ceed) {
  for (SettingName name = 0; name < NUM_SETTINGS; name++) free(ceed->settings[name].text);
  free(ceed->cache_folder);
}

int SettingsView(Ceed ceed, FILE *stream) {
  ObjectPrintLine(ceed, stream, "  Environment Variables:");
  for (SettingName name = 0; name < NUM_SETTINGS; name++) {
    TRY(Refresh(ceed, name, false));
    const char *const *variables = table[name].variables, *initial = table[name].initial,
                      *text = ceed->settings[name].text;
    ObjectPrintLine(ceed, stream, "  - %s", table[name].name);
    ObjectPrintLine(ceed, stream, "    Environment Variable: %s", variables[0]);
    ObjectPrintLine(ceed, stream, "    Default:              %s", initial ? initial : "(null)");
    ObjectPrintLine(ceed, stream, "    Value:                %s", text ? text : "(null)");
    if (table[name].is_environment_only)
      ObjectPrintLine(ceed, stream, "    Must be set via environment.");
    else
      ObjectPrintLine(ceed, stream, "    Set Programmatically: %s", FlagText(ceed->settings[name].is_from_call));
    if (variables[1])
      ObjectPrintLine(ceed, stream, "    Aliases:              %s%s%s", variables[1], variables[2] ? ", " : "",
                      variables[2] ? variables[2] : "");
  }
  return 0;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE_VARIABLE(X, T, Kind)                             \
  int CeedGetEnv##X(T *value, bool *is_set) {                   \
    REQUIRE_POINTERS(value);                                    \
    *value = Kind##Value(ReadEnvironment(SETTING_##X, is_set)); \
    return 0;                                                   \
  }
#define DEFINE_SETTING(X, T, Kind)                          \
  DEFINE_VARIABLE(X, T, Kind)                               \
  int CeedGet##X(Ceed ceed, T *value) {                     \
    REQUIRE_ARGUMENTS(ceed, value);                         \
    TRY(Refresh(ceed, SETTING_##X, true));                  \
    *value = Kind##Value(ceed->settings[SETTING_##X].text); \
    return 0;                                               \
  }                                                         \
  int CeedGetIsSet##X(Ceed ceed, bool *is_set) {            \
    REQUIRE_ARGUMENTS(ceed, is_set);                        \
    TRY(Refresh(ceed, SETTING_##X, true));                  \
    *is_set = ceed->settings[SETTING_##X].is_set;           \
    return 0;                                               \
  }                                                         \
  int CeedSet##X(Ceed ceed, T value) {                      \
    REQUIRE_HANDLE(ceed);                                   \
    return Set(ceed, SETTING_##X, Kind##Text(value));       \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define CEED_ENV_FLAG(X, ...) DEFINE_SETTING(X, bool, Flag)
#define CEED_ENV_STRING(X, ...) DEFINE_SETTING(X, const char *, String)
#define CEED_ENV_ONLY_FLAG(X, ...) DEFINE_VARIABLE(X, bool, Flag)
#define CEED_ENV_ONLY_STRING(X, ...) DEFINE_VARIABLE(X, const char *, String)
#include <ceed/ceed-env-list.h>

int CeedSetIsClang(Ceed ceed, bool is_clang) { return CeedSetCudaUseClang(ceed, is_clang); }
int CeedGetIsClang(Ceed ceed, bool *is_clang) { return CeedGetCudaUseClang(ceed, is_clang); }

bool CeedDebugFlagEnv(void) { return FlagValue(ReadEnvironment(SETTING_EnableDebug, NULL)); }
bool CeedDebugFlag(Ceed ceed) { return ceed && FlagValue(ceed->settings[SETTING_EnableDebug].text); }
int CeedIsDebug(Ceed ceed, bool *is_debug) { return CeedGetEnableDebug(ceed, is_debug); }

int CeedGetEnableDebug(Ceed ceed, bool *is_debug) {
  REQUIRE_ARGUMENTS(ceed, is_debug);
  *is_debug = CeedDebugFlag(ceed);
  return 0;
}

int CeedTryGetCacheDir(Ceed ceed, const char **folder) {
  REQUIRE_ARGUMENTS(ceed, folder);
  TRY(Refresh(ceed, SETTING_CacheBaseDir, true));
  *folder = ceed->cache_folder;
  return 0;
}

int CeedGetCacheDir(Ceed ceed, const char **folder) {
  TRY(CeedTryGetCacheDir(ceed, folder));
  REQUIRE(*folder, CEED_ERROR_MAJOR,
          "There is no cache folder: its name needs HOME or another variable that has no value");
  return 0;
}

int CeedRestoreCacheDir(Ceed ceed, const char **folder) {
  REQUIRE_ARGUMENTS(ceed, folder);
  *folder = NULL;
  return 0;
}
