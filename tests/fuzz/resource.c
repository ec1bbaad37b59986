// Resource names and their options. No engine is linked: CUDA counts as present and HIP as absent.
#include <string.h>

#include "api/library.h"
#include "fuzz.h"

int CudaEngineCheck(void) { return 0; }
int HipEngineCheck(void) { return FAIL(CEED_ERROR_BACKEND, "absent"); }

// The rest of the file under test refers to these, but choosing a resource never calls them.
int ReferenceEngineCreate(const EngineOptions *options, Engine **engine) { abort(); }
int CpuEngineCreate(const EngineOptions *options, Engine **engine) { abort(); }
int CudaEngineCreate(const EngineOptions *options, Engine **engine) { abort(); }
int HipEngineCreate(const EngineOptions *options, Engine **engine) { abort(); }
int CpuEngineSurvey(Text *text) { abort(); }
int CudaEngineSurvey(Text *text) { abort(); }
int HipEngineSurvey(Text *text) { abort(); }
void CacheSurvey(const char *base, Text *text) { abort(); }
int CacheFolderFromEnvironment(char **folder) { abort(); }
const char *SheafGetVersion(void) { abort(); }
int CheckPointers(const char *names, size_t count, const void *const *pointers) { abort(); }

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  char *request = calloc(size + 1, 1);
  ENSURE(request);
  memcpy(request, data, size);
  const Resource *resource;
  EngineOptions options;
  RecordFailure("%s", "");
  if (ResourceSelect(request, &resource, &options)) {
    ENSURE(*FailureMessage());
  } else {
    const size_t stem = strcspn(request, ":");
    ENSURE(stem && !strncmp(resource->name, request, stem) && strchr("/", resource->name[stem]));
    ENSURE(resource->kind != ENGINE_HIP && resource->kind != ENGINE_SYCL);
    ENSURE(options.device_id >= -1 && options.num_threads >= 0);
    ENSURE(!options.num_threads || strstr(request, ":threads="));
  }
  free(request);
  return 0;
}
