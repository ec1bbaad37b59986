// The Ceed object, for the files that implement it.
#pragma once

#include "api/object.h"

typedef enum { ENGINE_REFERENCE, ENGINE_CPU, ENGINE_CUDA, ENGINE_HIP, ENGINE_SYCL } EngineKind;

typedef enum {
  POLICY_REPEATABLE,
  POLICY_COMPILING,  // repeatable too, and compiles QFunctions for the host
  POLICY_ATOMIC,     // sums may be taken in any order
  POLICY_MEMCHECK    // looks for misuse of memory
} Policy;

typedef struct {
  const char *name;
  CeedInt priority;  // among those that match, the lowest wins
  EngineKind kind;
  Policy policy;
} Resource;

// Strings in order of addition, which can be lent out under a counted read lock.
typedef struct {
  CeedInt count, num_readers;
  char **items;
} StringList;

typedef struct {
  CeedVector vector;
  bool is_lent;
} WorkVector;

typedef enum {
#define CEED_ENV_FLAG(X, ...) SETTING_##X,
#define CEED_ENV_STRING CEED_ENV_FLAG
#include <ceed/ceed-env-list.h>
  NUM_SETTINGS
} SettingName;

typedef struct {
  char *text;
  bool is_set, is_from_call;
  bool is_final;  // the environment is not read again
} Setting;

struct Ceed_private {
  struct CeedObject_private object;
  const Resource *resource;
  EngineOptions options;
  Engine *engine;
  CeedErrorHandler handler;
  char message[CEED_MAX_RESOURCE_LEN];  // empty if none is stored
  bool is_measured;                     // for SHEAF_REPORT
  Setting settings[NUM_SETTINGS];
  char *cache_folder;
  StringList jit_roots, jit_defines;
  JitSettings jit;  // the engine's view of the four above
  int num_work_vectors;
  WorkVector *work_vectors;
};

CeedErrorHandler HandlerFromEnvironment(void);

// Finds the resource that a name asks for, and reads the options that follow it.
int ResourceSelect(const char *request, const Resource **resource, EngineOptions *options);
int ResourceCreateEngine(const Resource *resource, const EngineOptions *options, Engine **engine);
void ResourcePrintHelp(FILE *stream);

// Whether device memory of one is also device memory of the other.
bool SharesDevice(Ceed a, Ceed b);

int SettingsInit(Ceed ceed);
void SettingsClear(Ceed ceed);
int SettingsView(Ceed ceed, FILE *stream);
// What JitSettings.cache_folder would be for a new Ceed. The caller frees it.
int CacheFolderFromEnvironment(char **folder);

int JitListsInit(Ceed ceed);
void JitListsClear(Ceed ceed);
// Gives a copy of `path` if that can be read, and otherwise looks under the roots.
int JitFindSource(Ceed ceed, const char *path, char **found);
