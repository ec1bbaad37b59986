// The life of a Ceed, and what can be asked of it.
#include <sheaf.h>
#include <stdlib.h>
#include <string.h>

#include "api/library.h"
#include "api/tally.h"
#include "base/memory.h"

static int ViewObject(CeedObject object, FILE *stream) { return CeedView((Ceed)object, stream); }
static int DestroyObject(CeedObject *object) { return CeedDestroy((Ceed *)object); }
static const ObjectClass ceed_class = {ViewObject, DestroyObject};

static void Free(Ceed ceed) {
  if (ceed->engine) ceed->engine->methods->destroy(ceed->engine);
  JitListsClear(ceed);
  SettingsClear(ceed);
  free(ceed->work_vectors);
  free(ceed);
}

static int SetUp(Ceed ceed, const char *resource) {
  // A Ceed is its own Ceed, but holds no reference on itself.
  ceed->object = (struct CeedObject_private){.object_class = &ceed_class, .ceed = ceed, .num_references = 1};
  ceed->handler = HandlerFromEnvironment();
  ceed->is_measured = EnvironmentAsksForReport();
  TRY(ResourceSelect(resource, &ceed->resource, &ceed->options));
  TRY(JitListsInit(ceed));
  TRY(SettingsInit(ceed));
  TRY(ResourceCreateEngine(ceed->resource, &ceed->options, &ceed->engine));
  ceed->engine->jit = &ceed->jit;
  return 0;
}

static int Create(const char *resource, Ceed *ceed) {
  if (!resource) return FAIL(CEED_ERROR_MAJOR, "The resource name is NULL");
  if (!ceed) return FAIL(CEED_ERROR_MINOR, "Argument 'ceed' is NULL");
  const bool has_help_prefix = !strncmp(resource, "help:", strlen("help:"));
  if (has_help_prefix || !strcmp(resource, "help")) ResourcePrintHelp(stderr);
  if (has_help_prefix) resource += strlen("help:");

  Ceed created;
  TRY(NEW(1, &created));
  const int status = SetUp(created, resource);
  if (status)
    Free(created);
  else
    *ceed = created;
  return status;
}

int CeedInit(const char *resource, Ceed *ceed) { return Create(resource, ceed); }

int SheafTryInit(const char *resource, Ceed *ceed, const char **reason) {
  const int status = Create(resource, ceed);
  if (reason) *reason = status ? FailureMessage() : NULL;
  return status;
}

int CeedDestroy(Ceed *ceed) {
  REQUIRE_POINTERS(ceed);
  if (*ceed && ObjectIsLastReference(*ceed)) {
    TRY(CeedClearWorkVectors(*ceed, PTRDIFF_MAX));
    // A work vector that the application still refers to has now taken a reference.
    if (ObjectIsLastReference(*ceed)) Free(*ceed);
  }
  *ceed = NULL;
  return 0;
}

int CeedReference(Ceed ceed) {
  REQUIRE_HANDLE(ceed);
  ObjectRetain(ceed);
  return 0;
}

int CeedReferenceCopy(Ceed ceed, Ceed *copy) { return ObjectReferenceCopy(ceed, copy); }
int CeedGetParent(Ceed ceed, Ceed *parent) { return CeedObjectGetCeed((CeedObject)ceed, parent); }
int CeedSetNumViewTabs(Ceed ceed, CeedInt num_tabs) { return CeedObjectSetNumViewTabs((CeedObject)ceed, num_tabs); }
int CeedGetNumViewTabs(Ceed ceed, CeedInt *num_tabs) { return CeedObjectGetNumViewTabs((CeedObject)ceed, num_tabs); }

int CeedView(Ceed ceed, FILE *stream) {
  REQUIRE_ARGUMENTS(ceed, stream);
  ObjectPrintLine(ceed, stream, "Ceed");
  ObjectPrintLine(ceed, stream, "  Ceed Resource: %s", ceed->resource->name);
  ObjectPrintLine(ceed, stream, "  Preferred MemType: %s", CeedMemTypes[ceed->engine->side]);
  return SettingsView(ceed, stream);
}

Engine *EngineOf(Ceed ceed) { return ceed->engine; }

bool ChecksMemory(Ceed ceed) { return ceed->resource->policy == POLICY_MEMCHECK; }

bool SharesDevice(Ceed a, Ceed b) {
  return a->engine->side == CEED_MEM_DEVICE && a->resource->kind == b->resource->kind &&
         a->engine->device_id == b->engine->device_id;
}

int CeedGetResource(Ceed ceed, const char **resource) {
  REQUIRE_ARGUMENTS(ceed, resource);
  *resource = ceed->resource->name;
  return 0;
}

int CeedGetPreferredMemType(Ceed ceed, CeedMemType *mem_type) {
  REQUIRE_ARGUMENTS(ceed, mem_type);
  *mem_type = ceed->engine->side;
  return 0;
}

int CeedIsDeterministic(Ceed ceed, bool *is_deterministic) {
  REQUIRE_ARGUMENTS(ceed, is_deterministic);
  *is_deterministic = ceed->options.is_deterministic;
  return 0;
}

int CeedSetStream(Ceed ceed, void *handle) {
  REQUIRE_HANDLE(ceed);
  REQUIRE(handle, CEED_ERROR_INCOMPATIBLE, "The stream handle is NULL");
  return FAIL(CEED_ERROR_UNSUPPORTED,
              "Backend does not implement CeedSetStream, which takes a SYCL queue; for a CUDA or HIP stream, call "
              "SheafSetStream");
}

int SheafSetStream(Ceed ceed, void *stream) {
  REQUIRE_HANDLE(ceed);
  Engine *engine = ceed->engine;
  REQUIRE(engine->methods->set_stream, CEED_ERROR_UNSUPPORTED, "Backend does not implement streams: %s is no GPU",
          ceed->resource->name);
  return engine->methods->set_stream(engine, stream);
}

int SheafGetDeviceId(Ceed ceed, int *device_id) {
  REQUIRE_ARGUMENTS(ceed, device_id);
  *device_id = ceed->engine->side == CEED_MEM_DEVICE ? ceed->engine->device_id : -1;
  return 0;
}

int SheafSynchronize(Ceed ceed) {
  REQUIRE_HANDLE(ceed);
  Engine *engine = ceed->engine;
  return engine->methods->wait_for_device ? engine->methods->wait_for_device(engine) : 0;
}

static struct CeedRequest_private *immediate_request, *ordered_request;
CeedRequest *const CEED_REQUEST_IMMEDIATE = &immediate_request;
CeedRequest *const CEED_REQUEST_ORDERED = &ordered_request;

void CompleteRequest(CeedRequest *request) {
  if (request && request != &immediate_request && request != &ordered_request) *request = NULL;
}

int CeedRequestWait(CeedRequest *request) {
  REQUIRE(!request || !*request, CEED_ERROR_UNSUPPORTED, "The request %p was not given out by this library",
          (void *)*request);
  return 0;
}
