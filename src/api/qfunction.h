// QFunctions as the rest of the interface layer sees them.
#pragma once

#include "api/object.h"
#include "plan/job.h"

struct CeedQFunctionField_private {
  char *name;
  CeedInt size;
  CeedEvalMode mode;
};

typedef struct {
  CeedInt count;
  CeedQFunctionField *fields;
} FieldList;

// For a language whose functions have another signature. If `function` is set, the QFunction's `call` is an adapter,
// which on the host gets this in place of the context's data.
typedef struct {
  void (*function)(void);
  void *data;
} Closure;

typedef struct GalleryEntry GalleryEntry;

struct CeedQFunction_private {
  struct CeedObject_private object;
  FieldList inputs, outputs;
  CeedQFunctionUser call;
  CeedInt vector_length;
  char *user_path, *kernel_name;  // the two halves of the locator; NULL if it is empty
  char *source_path;              // where user_path was found, once somebody has asked
  char *text;                     // the source, if it was given as such
  void *library;                  // from dlopen: on a host, what the text was compiled to
  const GalleryEntry *gallery;    // NULL for the user's own
  void *cuda_kernel;
  CeedQFunctionContext context;  // may be NULL
  unsigned char *context_copy;   // under memcheck, what the function has while it runs
  bool is_context_writable, is_immutable, is_identity;
  Closure closure;
  CeedSize flops;
  // For CeedQFunctionApply: one slot, and the operands of its job.
  JobCache jobs;
  Storage **input_operands;
  Output *output_operands;
};

// False for NULL and CEED_QFUNCTION_NONE.
static inline bool IsQFunction(CeedQFunction qfunction) { return qfunction && qfunction->object.ceed; }

// In the next two, `ceed` is the one that does the work: an operator's need not be that of its QFunction.

// Describes the function for a plan. Its strings live as long as the QFunction.
int QFunctionDescribe(Ceed ceed, CeedQFunction qfunction, Function *function);

// Locks the context on the engine's side, and fills in the context members of `arguments`.
int QFunctionAcquireContext(Ceed ceed, CeedQFunction qfunction, Arguments *arguments);
// Follows every successful acquisition. `status` is that of the work in between, and is returned unless the release
// fails.
int QFunctionReleaseContext(CeedQFunction qfunction, const Arguments *arguments, int status);
