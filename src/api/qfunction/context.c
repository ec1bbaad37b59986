// The life of a context, and the lending of its data.
#include "api/context.h"

#include <stdlib.h>

#include "base/memory.h"

static int ViewObject(CeedObject object, FILE *stream) {
  return CeedQFunctionContextView((CeedQFunctionContext)object, stream);
}
static int DestroyObject(CeedObject *object) { return CeedQFunctionContextDestroy((CeedQFunctionContext *)object); }
static const ObjectClass context_class = {ViewObject, DestroyObject};
static const GuardedKind context_kind = {"CeedQFunctionContext", "data", "Context", CEED_ERROR_MINOR};

int CeedQFunctionContextCreate(Ceed ceed, CeedQFunctionContext *context) {
  REQUIRE_ARGUMENTS(ceed, context);
  CeedQFunctionContext created;
  TRY(NEW(1, &created));
  ObjectInit(&created->object, ceed, &context_class);
  created->contents =
      (Guarded){.storage = StorageMake(EngineOf(ceed), 1), .kind = &context_kind, .checks_readers = ChecksMemory(ceed)};
  *context = created;
  return 0;
}

static int CheckNotWriteLocked(CeedQFunctionContext context, const char *action) {
  if (!GuardedIsWriteLocked(&context->contents)) return 0;
  return FAIL(CEED_ERROR_MINOR, "Cannot %s CeedQFunctionContext, the access lock is already in use", action);
}

static int RunDataDestroy(CeedQFunctionContext context) {
  if (!context->destroy_data || !StorageHasData(&context->contents.storage)) return 0;
  void *data;
  TRY(StorageAccess(&context->contents.storage, context->destroy_side, ACCESS_UPDATE, &data));
  const int status = context->destroy_data(data);
  return status ? FAIL(status, "The callback that destroys the context's data returned %d", status) : 0;
}

int CeedQFunctionContextDestroy(CeedQFunctionContext *context) {
  REQUIRE_POINTERS(context);
  CeedQFunctionContext doomed = *context;
  Ceed ceed = NULL;
  if (doomed && ObjectIsLastReference(doomed)) {
    ceed = doomed->object.ceed;
    TRY(ReportTo(doomed, CheckNotWriteLocked(doomed, "destroy")));
    TRY(ReportTo(doomed, RunDataDestroy(doomed)));
    StorageClear(&doomed->contents.storage);
    for (CeedInt i = 0; i < doomed->num_labels; i++) LabelFree(doomed->labels[i]);
    free(doomed->labels);
    free(doomed);
  }
  *context = NULL;
  return CeedDestroy(&ceed);
}

// Builds new storage beside the old, so that a failure leaves the old as it was.
static int ReplaceStorage(CeedQFunctionContext context, CeedMemType side, CeedCopyMode mode, size_t bytes, void *data) {
  Storage *storage = &context->contents.storage, fresh = StorageMake(storage->engine, bytes);
  const bool is_copy = mode == CEED_COPY_VALUES;
  int status = is_copy ? StorageSet(&fresh, side, mode, data) : 0;
  if (!status) status = RunDataDestroy(context);
  if (status) {
    StorageClear(&fresh);
    return status;
  }
  if (!is_copy && storage->sides[side].data == data) {  // memory that it already has must not be freed
    fresh.sides[side] = storage->sides[side];
    storage->sides[side] = (Side){0};
  }
  StorageClear(storage);
  *storage = fresh;
  return is_copy ? 0 : StorageSet(storage, side, mode, data);
}

int CeedQFunctionContextSetData(CeedQFunctionContext context, CeedMemType mem_type, CeedCopyMode copy_mode, size_t size,
                                void *data) {
  REQUIRE_HANDLE(context);
  Storage *storage = &context->contents.storage;
  TRY(CheckNotWriteLocked(context, "set the data of"));
  TRY(GuardedCheckSource(&context->contents, mem_type, copy_mode));
  if (!size && copy_mode == CEED_COPY_VALUES) data = NULL;
  const size_t bytes = size ? size : 1;
  const bool is_borrowed = StorageIsBorrowed(storage, CEED_MEM_HOST) || StorageIsBorrowed(storage, CEED_MEM_DEVICE);
  // Keeping the storage spares a device allocation for those who set the data before every apply.
  if (bytes == storage->bytes && !context->destroy_data && !(is_borrowed && copy_mode == CEED_COPY_VALUES))
    TRY(StorageSet(storage, mem_type, copy_mode, data));
  else
    TRY(ReplaceStorage(context, mem_type, copy_mode, bytes, data));
  context->size = size;
  GuardedMarkReplaced(&context->contents);
  return 0;
}

int CeedQFunctionContextTakeData(CeedQFunctionContext context, CeedMemType mem_type, void *data) {
  REQUIRE_HANDLE(context);
  TRY(CheckNotWriteLocked(context, "take the data of"));
  return GuardedTake(&context->contents, mem_type, data);
}

int CeedQFunctionContextGetData(CeedQFunctionContext context, CeedMemType mem_type, void *data) {
  REQUIRE_ARGUMENTS(context, data);
  return GuardedLend(&context->contents, mem_type, ACCESS_UPDATE, data);
}

int CeedQFunctionContextGetDataRead(CeedQFunctionContext context, CeedMemType mem_type, void *data) {
  REQUIRE_ARGUMENTS(context, data);
  return GuardedLend(&context->contents, mem_type, ACCESS_READ, data);
}

int CeedQFunctionContextRestoreData(CeedQFunctionContext context, void *data) {
  REQUIRE_HANDLE(context);
  return GuardedReturn(&context->contents, ACCESS_UPDATE, data);
}

int CeedQFunctionContextRestoreDataRead(CeedQFunctionContext context, void *data) {
  REQUIRE_HANDLE(context);
  return GuardedReturn(&context->contents, ACCESS_READ, data);
}

int CeedQFunctionContextSetDataDestroy(CeedQFunctionContext context, CeedMemType mem_type,
                                       CeedQFunctionContextDataDestroyUser destroy) {
  REQUIRE_HANDLE(context);
  REQUIRE(destroy, CEED_ERROR_MINOR, "The callback that destroys the data is NULL");
  TRY(GuardedCheckSide(&context->contents, mem_type, "provide"));
  context->destroy_side = mem_type;
  context->destroy_data = destroy;
  return 0;
}

int CeedQFunctionContextGetDataDestroy(CeedQFunctionContext context, CeedMemType *mem_type,
                                       CeedQFunctionContextDataDestroyUser *destroy) {
  REQUIRE_HANDLE(context);
  if (mem_type) *mem_type = context->destroy_side;
  if (destroy) *destroy = context->destroy_data;
  return 0;
}

int CeedQFunctionContextGetContextSize(CeedQFunctionContext context, size_t *size) {
  REQUIRE_ARGUMENTS(context, size);
  *size = context->size;
  return 0;
}

int CeedQFunctionContextGetState(CeedQFunctionContext context, uint64_t *state) {
  REQUIRE_ARGUMENTS(context, state);
  *state = context->contents.state;
  return 0;
}

int CeedQFunctionContextHasValidData(CeedQFunctionContext context, bool *has_valid_data) {
  REQUIRE_ARGUMENTS(context, has_valid_data);
  *has_valid_data = StorageHasData(&context->contents.storage);
  return 0;
}

int CeedQFunctionContextHasBorrowedDataOfType(CeedQFunctionContext context, CeedMemType mem_type, bool *is_borrowed) {
  REQUIRE_ARGUMENTS(context, is_borrowed);
  TRY(GuardedCheckSide(&context->contents, mem_type, "set"));
  *is_borrowed = StorageIsBorrowed(&context->contents.storage, mem_type);
  return 0;
}

int CeedQFunctionContextReference(CeedQFunctionContext context) {
  REQUIRE_HANDLE(context);
  ObjectRetain(context);
  return 0;
}

int CeedQFunctionContextReferenceCopy(CeedQFunctionContext context, CeedQFunctionContext *copy) {
  return ObjectReferenceCopy(context, copy);
}

int CeedQFunctionContextGetCeed(CeedQFunctionContext context, Ceed *ceed) {
  return CeedObjectGetCeed((CeedObject)context, ceed);
}

Ceed CeedQFunctionContextReturnCeed(CeedQFunctionContext context) { return CeedObjectReturnCeed((CeedObject)context); }

int CeedQFunctionContextSetNumViewTabs(CeedQFunctionContext context, CeedInt num_tabs) {
  return CeedObjectSetNumViewTabs((CeedObject)context, num_tabs);
}

int CeedQFunctionContextGetNumViewTabs(CeedQFunctionContext context, CeedInt *num_tabs) {
  return CeedObjectGetNumViewTabs((CeedObject)context, num_tabs);
}

int CeedQFunctionContextView(CeedQFunctionContext context, FILE *stream) {
  REQUIRE_ARGUMENTS(context, stream);
  ObjectPrintLine(context, stream, "CeedQFunctionContext");
  ObjectPrintLine(context, stream, "  Context Data Size: %zu", context->size);
  for (CeedInt i = 0; i < context->num_labels; i++)
    ObjectPrintLine(context, stream, "  Labeled %s field: %s", FieldTypeName(context->labels[i]->type),
                    context->labels[i]->name);
  return 0;
}
