// Fortran routines for contexts.
#include "binding.h"

CEED_EXTERN void ceedqfunctioncontextcreate_(const int *ceed, int *context, int *err) {
  CeedQFunctionContext created;
  *err = Publish(CeedQFunctionContextCreate(CeedAt(*ceed), &created), &created, KIND_CONTEXT, context);
}

CEED_EXTERN void ceedqfunctioncontextsetdata_(const int *context, const int *mem_type, const int *copy_mode,
                                              const int *num_scalars, CeedScalar *base, const int64_t *offset,
                                              int *err) {
  CeedQFunctionContext target = ContextAt(*context);
  if (*num_scalars < 0)
    *err = RAISE(target, CEED_ERROR_DIMENSION, "A context cannot hold %d scalars", *num_scalars);
  else
    *err = CeedQFunctionContextSetData(target, *mem_type, *copy_mode, *num_scalars * sizeof *base,
                                       PointerAt(base, *offset));
}

CEED_EXTERN void ceedqfunctioncontextgetdata_(const int *context, const int *mem_type, const CeedScalar *base,
                                              int64_t *offset, int *err) {
  CeedScalar *array;
  *err = CeedQFunctionContextGetData(ContextAt(*context), *mem_type, &array);
  if (!*err) *offset = OffsetOf(array, base);
}

CEED_EXTERN void ceedqfunctioncontextrestoredata_(const int *context, const CeedScalar *base, int64_t *offset,
                                                  int *err) {
  CeedScalar *array = PointerAt(base, *offset);
  *err = CeedQFunctionContextRestoreData(ContextAt(*context), &array);
  if (!*err) *offset = 0;
}

CEED_EXTERN void ceedqfunctioncontextsetnumviewtabs_(const int *context, const int *num_tabs, int *err) {
  *err = CeedQFunctionContextSetNumViewTabs(ContextAt(*context), *num_tabs);
}

CEED_EXTERN void ceedqfunctioncontextview_(const int *context, int *err) { *err = View(ContextAt(*context)); }

CEED_EXTERN void ceedqfunctioncontextdestroy_(int *context, int *err) { *err = Destroy(context, KIND_CONTEXT); }
