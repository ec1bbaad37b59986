// References and view tabs, which work alike for every handle.
#include "api/object.h"

#include <string.h>

void ObjectInit(CeedObject object, Ceed ceed, const ObjectClass *object_class) {
  ObjectRetain(ceed);
  *object = (struct CeedObject_private){.object_class = object_class, .ceed = ceed, .num_references = 1};
}

void ObjectRetain(void *handle) {
  CeedObject object = handle;
  if (object && object->ceed) __atomic_fetch_add(&object->num_references, 1, __ATOMIC_RELAXED);
}

bool ObjectIsLastReference(void *handle) {
  int *count = &((CeedObject)handle)->num_references;
  int seen = __atomic_load_n(count, __ATOMIC_ACQUIRE);
  while (seen > 1)
    if (__atomic_compare_exchange_n(count, &seen, seen - 1, true, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) return false;
  return true;
}

int ObjectReferenceCopy(void *handle, void *copy) {
  REQUIRE_POINTERS(copy);
  CeedObject old, added = handle;
  memcpy(&old, copy, sizeof old);
  ObjectRetain(added);
  const int status = CeedObjectDestroy(&old);
  if (status)
    CeedObjectDestroy(&added);
  else
    memcpy(copy, &added, sizeof added);
  return status;
}

void ObjectPrintLine(const void *handle, FILE *stream, const char *format, ...) {
  const struct CeedObject_private *object = handle;
  for (CeedInt tab = 0; tab < object->num_tabs; tab++) fprintf(stream, "%*s", CEED_TAB_WIDTH, "");
  va_list args;
  va_start(args, format);
  vfprintf(stream, format, args);
  va_end(args);
  fputc('\n', stream);
}

int CeedObjectView(CeedObject object, FILE *stream) {
  REQUIRE_ARGUMENTS(object, stream);
  return object->object_class->view ? object->object_class->view(object, stream) : 0;
}

int CeedObjectSetNumViewTabs(CeedObject object, CeedInt num_tabs) {
  REQUIRE_HANDLE(object);
  REQUIRE(num_tabs >= 0, CEED_ERROR_MINOR, "The number of view tabs cannot be negative: %d", num_tabs);
  object->num_tabs = num_tabs;
  return 0;
}

int CeedObjectGetNumViewTabs(CeedObject object, CeedInt *num_tabs) {
  REQUIRE_ARGUMENTS(object, num_tabs);
  *num_tabs = object->num_tabs;
  return 0;
}

int CeedObjectGetCeed(CeedObject object, Ceed *ceed) {
  REQUIRE_ARGUMENTS(object, ceed);
  ObjectRetain(object->ceed);
  *ceed = object->ceed;
  return 0;
}

Ceed CeedObjectReturnCeed(CeedObject object) { return object ? object->ceed : NULL; }

int CeedObjectDestroy(CeedObject *object) {
  REQUIRE_POINTERS(object);
  if (*object && (*object)->ceed) return (*object)->object_class->destroy(object);
  *object = NULL;
  return 0;
}
