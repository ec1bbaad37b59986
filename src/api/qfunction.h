// QFunctions as the rest of the interface layer sees them. The functions here report their own failures.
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

typedef struct PointJob PointJob;

struct CeedQFunction_private {
  struct CeedObject_private object;
  FieldList inputs, outputs;
  CeedQFunctionUser call;
  CeedInt vector_length;
  char *user_path, *kernel_name;  // the two halves of the locator; NULL if it is empty
  char *source_path;              // where user_path was found, once somebody has asked
  const char *gallery_name;       // NULL for the user's own
  void *cuda_kernel;
  CeedQFunctionContext context;  // may be NULL
  bool is_context_writable, is_immutable, is_identity;
  bool is_fortran;  // `context` then starts with the user's context handle, or NULL
  CeedSize flops;
  PointJob *point_job;  // what CeedQFunctionApply ran last
};

// False for NULL and CEED_QFUNCTION_NONE.
static inline bool IsQFunction(CeedQFunction qfunction) { return qfunction && qfunction->object.ceed; }

// The user's context: borrowed, and NULL if there is none.
CeedQFunctionContext QFunctionContextOf(CeedQFunction qfunction);

// Describes the function for a plan. Its strings live as long as the QFunction. A plan that is kept is out of date once
// its `cuda_kernel` differs from the QFunction's.
int QFunctionDescribe(CeedQFunction qfunction, Function *function);

// Locks the context on the engine's side, and fills in the two context members of `arguments`.
int QFunctionAcquireContext(CeedQFunction qfunction, Arguments *arguments);
// Follows every successful acquisition. `status` is that of the work in between, already reported, and is returned
// unless it is 0 and the release fails.
int QFunctionReleaseContext(CeedQFunction qfunction, const Arguments *arguments, int status);

// Runs a job whose plan came from QFunctionDescribe, with the context held and the Ceed's JIT settings.
int QFunctionRunJob(CeedQFunction qfunction, Job *job, Storage *const *inputs, const Output *outputs);
