// How a QFunction holds its context, and locks it while it runs.
#include <string.h>

#include "api/context.h"
#include "api/library.h"
#include "api/qfunction.h"
#include "api/qfunction/gallery.h"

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

int QFunctionAcquireContext(Ceed ceed, CeedQFunction qfunction, Arguments *arguments) {
  CeedQFunctionContext context = qfunction->context;
  const CeedMemType side = EngineOf(ceed)->side;
  if (qfunction->gallery) TRY(GalleryCheck(qfunction));
  arguments->context = NULL;
  // No gallery function writes, and saying so spares copies from the device and allows threads.
  arguments->is_context_writable = context && qfunction->is_context_writable && !qfunction->gallery;
  if (context) {
    REQUIRE(side == CEED_MEM_HOST || SharesDevice(ceed, context->object.ceed), CEED_ERROR_INCOMPATIBLE,
            "A context of %s is not on the device that %s uses", context->object.ceed->resource->name,
            ceed->resource->name);
    TRY(GuardedLend(&context->contents, side, AccessOf(arguments), &arguments->context));
  }
  if (qfunction->closure.function && side == CEED_MEM_HOST) {
    qfunction->closure.data = arguments->context;
    arguments->context = &qfunction->closure;
  }
  return 0;
}

int QFunctionReleaseContext(CeedQFunction qfunction, const Arguments *arguments, int status) {
  const int release_status =
      qfunction->context ? GuardedReturn(&qfunction->context->contents, AccessOf(arguments), NULL) : 0;
  return LaterFailure(release_status, status);
}
