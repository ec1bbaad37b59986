// How a QFunction holds its context, and locks it while it runs.
#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "api/library.h"
#include "api/qfunction.h"
#include "api/qfunction/gallery.h"
#include "base/memory.h"
#include "base/poison.h"

int CeedQFunctionSetContext(CeedQFunction qfunction, CeedQFunctionContext context) {
  REQUIRE_HANDLE(qfunction);
  return CeedQFunctionContextReferenceCopy(context, &qfunction->context);
}

int CeedQFunctionGetInnerContext(CeedQFunction qfunction, CeedQFunctionContext *context) {
  REQUIRE_ARGUMENTS(qfunction, context);
  *context = qfunction->context;
  return 0;
}

int CeedQFunctionGetContext(CeedQFunction qfunction, CeedQFunctionContext *context) {
  REQUIRE_ARGUMENTS(qfunction, context);
  ObjectRetain(qfunction->context);
  *context = qfunction->context;
  return 0;
}

int CeedQFunctionSetContextWritable(CeedQFunction qfunction, bool is_writable) {
  REQUIRE_HANDLE(qfunction);
  qfunction->is_context_writable = is_writable;
  return 0;
}

int CeedQFunctionIsContextWritable(CeedQFunction qfunction, bool *is_writable) {
  REQUIRE_ARGUMENTS(qfunction, is_writable);
  *is_writable = qfunction->is_context_writable;
  return 0;
}

int CeedQFunctionGetContextData(CeedQFunction qfunction, CeedMemType mem_type, void *data) {
  REQUIRE_ARGUMENTS(qfunction, data);
  if (!qfunction->context) {
    memcpy(data, &(void *){NULL}, sizeof(void *));
    return 0;
  }
  if (qfunction->is_context_writable) return CeedQFunctionContextGetData(qfunction->context, mem_type, data);
  return CeedQFunctionContextGetDataRead(qfunction->context, mem_type, data);
}

int CeedQFunctionRestoreContextData(CeedQFunction qfunction, void *data) {
  REQUIRE_HANDLE(qfunction);
  if (!qfunction->context) return CeedQFunctionGetContextData(qfunction, CEED_MEM_HOST, data);
  if (qfunction->is_context_writable) return CeedQFunctionContextRestoreData(qfunction->context, data);
  return CeedQFunctionContextRestoreDataRead(qfunction->context, data);
}

int CeedQFunctionGetInnerContextData(CeedQFunction qfunction, CeedMemType mem_type, void *data) {
  return CeedQFunctionGetContextData(qfunction, mem_type, data);
}

int CeedQFunctionRestoreInnerContextData(CeedQFunction qfunction, void *data) {
  return CeedQFunctionRestoreContextData(qfunction, data);
}

static Access AccessOf(const Arguments *arguments) {
  return arguments->is_context_writable ? ACCESS_UPDATE : ACCESS_READ;
}

static int LendPoisonedCopy(CeedQFunction qfunction, Arguments *arguments) {
  const size_t size = qfunction->context->size;
  TRY(NEW_ALIGNED(size + NUM_POISON_BYTES, &qfunction->context_copy));
  memset(qfunction->context_copy + size, POISON_BYTE, NUM_POISON_BYTES);
  arguments->context = memcpy(qfunction->context_copy, arguments->context, size);
  return 0;
}

static int TakeCopyBack(CeedQFunction qfunction) {
  unsigned char *copy = qfunction->context_copy;
  void *data = qfunction->context->contents.storage.sides[CEED_MEM_HOST].data;
  const size_t size = qfunction->context->size;
  if (memcmp(data, copy, size) != 0) memcpy(data, copy, size);  // constant data may lie in read-only memory
  size_t intact = 0;
  while (intact < NUM_POISON_BYTES && copy[size + intact] == POISON_BYTE) intact++;
  free(copy);
  qfunction->context_copy = NULL;
  REQUIRE(intact == NUM_POISON_BYTES, CEED_ERROR_BACKEND,
          "The QFunction wrote past its context of %zu bytes, to byte %zu", size, size + intact);
  return 0;
}

int QFunctionAcquireContext(Ceed ceed, CeedQFunction qfunction, Arguments *arguments) {
  CeedQFunctionContext context = qfunction->context;
  const CeedMemType side = EngineOf(ceed)->side;
  if (qfunction->gallery) TRY(GalleryCheck(qfunction));
  arguments->context = NULL;
  arguments->context_bytes = context ? context->size : 0;
  // No gallery function writes, and saying so spares copies from the device and allows threads.
  arguments->is_context_writable = context && qfunction->is_context_writable && !qfunction->gallery;
  if (context) {
    REQUIRE(side == CEED_MEM_HOST || SharesDevice(ceed, context->object.ceed), CEED_ERROR_INCOMPATIBLE,
            "A context of %s is not on the device that %s uses", context->object.ceed->resource->name,
            ceed->resource->name);
    Side *lent = &context->contents.storage.sides[side];
    const bool was_exposed = lent->is_exposed_to_writes;
    TRY(GuardedLend(&context->contents, side, AccessOf(arguments), &arguments->context));
    lent->is_exposed_to_writes = was_exposed;  // the function has the address for this run alone
    const int status = ChecksMemory(ceed) ? LendPoisonedCopy(qfunction, arguments) : 0;
    if (status) return QFunctionReleaseContext(qfunction, arguments, status);
  }
  if (qfunction->closure.function && side == CEED_MEM_HOST) {
    qfunction->closure.data = arguments->context;
    arguments->context = &qfunction->closure;
  }
  return 0;
}

int QFunctionReleaseContext(CeedQFunction qfunction, const Arguments *arguments, int status) {
  if (qfunction->context_copy) status = LaterFailure(TakeCopyBack(qfunction), status);
  const int release_status =
      qfunction->context ? GuardedReturn(&qfunction->context->contents, AccessOf(arguments), NULL) : 0;
  return LaterFailure(release_status, status);
}
