// The life of a QFunction, its source, and its settings.
#include "api/qfunction.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "api/library.h"
#include "api/qfunction/gallery.h"
#include "base/memory.h"

static struct CeedQFunction_private no_qfunction;
const CeedQFunction CEED_QFUNCTION_NONE = &no_qfunction;

static int ViewObject(CeedObject object, FILE *stream) { return CeedQFunctionView((CeedQFunction)object, stream); }
static int DestroyObject(CeedObject *object) { return CeedQFunctionDestroy((CeedQFunction *)object); }
static const ObjectClass qfunction_class = {ViewObject, DestroyObject};

static int SplitLocator(CeedQFunction qfunction, const char *locator) {
  if (!locator || !*locator) return 0;
  const char *colon = strrchr(locator, ':');
  if (!colon) return FAIL(CEED_ERROR_INCOMPLETE, "The source \"%s\" is not of the form PATH:FUNCTION", locator);
  TRY(CopyString(locator, &qfunction->user_path));
  qfunction->user_path[colon - locator] = '\0';
  return CopyString(colon + 1, &qfunction->kernel_name);
}

int CeedQFunctionCreateInterior(Ceed ceed, CeedInt vector_length, CeedQFunctionUser function, const char *source,
                                CeedQFunction *qfunction) {
  REQUIRE_ARGUMENTS(ceed, qfunction);
  REQUIRE(vector_length >= 1, CEED_ERROR_DIMENSION, "The vector length must be at least 1, not %d", vector_length);
  CeedQFunction created;
  TRY(NEW(1, &created));
  ObjectInit(&created->object, ceed, &qfunction_class);
  created->call = function;
  created->vector_length = vector_length;
  created->is_context_writable = true;
  created->flops = -1;
  const int status = SplitLocator(created, source);
  if (status) CeedQFunctionDestroy(&created);
  TRY(status);
  *qfunction = created;
  return 0;
}

static void ClearFields(FieldList *list) {
  for (CeedInt i = 0; i < list->count; i++) {
    free(list->fields[i]->name);
    free(list->fields[i]);
  }
  free(list->fields);
}

int CeedQFunctionDestroy(CeedQFunction *qfunction) {
  REQUIRE_POINTERS(qfunction);
  CeedQFunction doomed = *qfunction;
  Ceed ceed = NULL;
  if (IsQFunction(doomed) && ObjectIsLastReference(doomed)) {
    TRY(CeedQFunctionContextDestroy(&doomed->context));
    ceed = doomed->object.ceed;
    JobCacheClear(&doomed->jobs);
    free(doomed->input_operands);
    free(doomed->output_operands);
    ClearFields(&doomed->inputs);
    ClearFields(&doomed->outputs);
    free(doomed->user_path);
    free(doomed->kernel_name);
    free(doomed->source_path);
    free(doomed->text);
    if (doomed->library) dlclose(doomed->library);
    free(doomed);
  }
  *qfunction = NULL;
  return CeedDestroy(&ceed);
}

int CeedQFunctionReference(CeedQFunction qfunction) {
  REQUIRE(qfunction, CEED_ERROR_MINOR, "The QFunction is NULL");
  ObjectRetain(qfunction);
  return 0;
}

int CeedQFunctionReferenceCopy(CeedQFunction qfunction, CeedQFunction *copy) {
  return ObjectReferenceCopy(qfunction, copy);
}

int CeedQFunctionGetCeed(CeedQFunction qfunction, Ceed *ceed) { return CeedObjectGetCeed((CeedObject)qfunction, ceed); }
Ceed CeedQFunctionReturnCeed(CeedQFunction qfunction) { return CeedObjectReturnCeed((CeedObject)qfunction); }

int CeedQFunctionGetKernelName(CeedQFunction qfunction, const char **kernel_name) {
  REQUIRE_ARGUMENTS(qfunction, kernel_name);
  *kernel_name = qfunction->kernel_name ? qfunction->kernel_name : "";
  return 0;
}

int CeedQFunctionGetName(CeedQFunction qfunction, const char **name) {
  REQUIRE_ARGUMENTS(qfunction, name);
  if (!qfunction->gallery) return CeedQFunctionGetKernelName(qfunction, name);
  *name = qfunction->gallery->name;
  return 0;
}

int CeedQFunctionGetSourcePath(CeedQFunction qfunction, const char **source_path) {
  REQUIRE_ARGUMENTS(qfunction, source_path);
  Ceed ceed = qfunction->object.ceed;
  const bool is_file = qfunction->user_path && !qfunction->gallery && !qfunction->text;
  if (is_file && !qfunction->source_path) TRY(JitFindSource(ceed, qfunction->user_path, &qfunction->source_path));
  *source_path = is_file ? qfunction->source_path : qfunction->user_path;
  return 0;
}

int QFunctionDescribe(Ceed ceed, CeedQFunction qfunction, Function *function) {
  *function = (Function){.call = qfunction->call,
                         .vector_length = qfunction->vector_length,
                         .is_embedded = qfunction->gallery != NULL,
                         .text = qfunction->text,
                         .cuda_kernel = qfunction->cuda_kernel};
  TRY(CeedQFunctionGetKernelName(qfunction, &function->name));
  if (EngineOf(ceed)->side == CEED_MEM_HOST) {
    REQUIRE(qfunction->call, CEED_ERROR_INCOMPLETE, "QFunction \"%s\" has no function for %s to call", function->name,
            ceed->resource->name);
    // The engine explains a file that is missing. A closure's function is not the one in the file.
    if (ceed->options.is_compiling && !qfunction->closure.function &&
        CeedQFunctionGetSourcePath(qfunction, &function->path))
      function->path = qfunction->user_path;
    return 0;
  }
  if (qfunction->cuda_kernel) return 0;
  REQUIRE(qfunction->user_path, CEED_ERROR_BACKEND, "The QFunction has no source for %s to compile",
          ceed->resource->name);
  return CeedQFunctionGetSourcePath(qfunction, &function->path);
}

int CeedQFunctionSetCUDAUserFunction(CeedQFunction qfunction, void *kernel) {
  REQUIRE_HANDLE(qfunction);
  if (qfunction->object.ceed->resource->kind == ENGINE_CUDA) qfunction->cuda_kernel = kernel;
  return 0;
}

int CeedQFunctionSetHIPUserFunction(CeedQFunction qfunction, CEED_UNUSED void *kernel) {
  REQUIRE_HANDLE(qfunction);
  return 0;
}

int CeedQFunctionGetUserFunction(CeedQFunction qfunction, CeedQFunctionUser *function) {
  REQUIRE_ARGUMENTS(qfunction, function);
  *function = qfunction->call;
  return 0;
}

int CeedQFunctionGetVectorLength(CeedQFunction qfunction, CeedInt *vector_length) {
  REQUIRE_ARGUMENTS(qfunction, vector_length);
  *vector_length = qfunction->vector_length;
  return 0;
}

int CeedQFunctionIsIdentity(CeedQFunction qfunction, bool *is_identity) {
  REQUIRE_ARGUMENTS(qfunction, is_identity);
  *is_identity = qfunction->is_identity;
  return 0;
}

int CeedQFunctionSetUserFlopsEstimate(CeedQFunction qfunction, CeedSize flops) {
  REQUIRE_HANDLE(qfunction);
  REQUIRE(flops >= 0, CEED_ERROR_INCOMPATIBLE, "A flop estimate cannot be negative: %td", flops);
  qfunction->flops = flops;
  return 0;
}

int CeedQFunctionGetFlopsEstimate(CeedQFunction qfunction, CeedSize *flops) {
  REQUIRE_ARGUMENTS(qfunction, flops);
  *flops = qfunction->flops;
  return 0;
}

int CeedQFunctionSetNumViewTabs(CeedQFunction qfunction, CeedInt num_tabs) {
  return CeedObjectSetNumViewTabs((CeedObject)qfunction, num_tabs);
}

int CeedQFunctionGetNumViewTabs(CeedQFunction qfunction, CeedInt *num_tabs) {
  return CeedObjectGetNumViewTabs((CeedObject)qfunction, num_tabs);
}

static void ViewFields(CeedQFunction qfunction, const FieldList *list, const char *noun, const char *heading,
                       FILE *stream) {
  ObjectPrintLine(qfunction, stream, "  %d %s field%s:", list->count, noun, list->count > 1 ? "s" : "");
  for (CeedInt i = 0; i < list->count; i++) {
    ObjectPrintLine(qfunction, stream, "    %s field %d:", heading, i);
    ObjectPrintLine(qfunction, stream, "      Name: \"%s\"", list->fields[i]->name);
    ObjectPrintLine(qfunction, stream, "      Size: %d", list->fields[i]->size);
    ObjectPrintLine(qfunction, stream, "      EvalMode: \"%s\"", CeedEvalModes[list->fields[i]->mode]);
  }
}

int CeedQFunctionView(CeedQFunction qfunction, FILE *stream) {
  REQUIRE_ARGUMENTS(qfunction, stream);
  const char *name;
  TRY(CeedQFunctionGetName(qfunction, &name));
  ObjectPrintLine(qfunction, stream, "%s CeedQFunction - %s", qfunction->gallery ? "Gallery" : "User", name);
  ViewFields(qfunction, &qfunction->inputs, "input", "Input", stream);
  ViewFields(qfunction, &qfunction->outputs, "output", "Output", stream);
  return 0;
}
