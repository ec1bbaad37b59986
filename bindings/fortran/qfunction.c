// Fortran routines for QFunctions.
#include "api/qfunction.h"

#include "binding.h"

typedef CeedScalar *Values;
typedef void Subroutine(void *context, const int *count, Values u1, Values u2, Values u3, Values u4, Values u5,
                        Values u6, Values u7, Values u8, Values u9, Values u10, Values u11, Values u12, Values u13,
                        Values u14, Values u15, Values u16, Values v1, Values v2, Values v3, Values v4, Values v5,
                        Values v6, Values v7, Values v8, Values v9, Values v10, Values v11, Values v12, Values v13,
                        Values v14, Values v15, Values v16, int *err);

static int CallSubroutine(void *context, CeedInt count, const CeedScalar *const *in, CeedScalar *const *out) {
  const Closure *closure = context;
  CeedQFunction qfunction = (CeedQFunction)((char *)context - offsetof(struct CeedQFunction_private, closure));
  Values u[CEED_FIELD_MAX] = {0}, v[CEED_FIELD_MAX] = {0};
  for (CeedInt i = 0; i < qfunction->inputs.count; i++) u[i] = (Values)in[i];
  for (CeedInt i = 0; i < qfunction->outputs.count; i++) v[i] = out[i];
  int err = 0;
  ((Subroutine *)closure->function)(closure->data, &count, u[0], u[1], u[2], u[3], u[4], u[5], u[6], u[7], u[8], u[9],
                                    u[10], u[11], u[12], u[13], u[14], u[15], v[0], v[1], v[2], v[3], v[4], v[5], v[6],
                                    v[7], v[8], v[9], v[10], v[11], v[12], v[13], v[14], v[15], &err);
  return err;
}

CEED_EXTERN void ceedqfunctioncreateinterior_(const int *ceed, const int *vector_length, void (*subroutine)(void),
                                              const char *source, int *qfunction, int *err, size_t source_length) {
  char text[MAX_STRING + 1];
  CeedQFunction created;
  *err = ReadString(CeedAt(*ceed), source, source_length, text);
  if (!*err) *err = CeedQFunctionCreateInterior(CeedAt(*ceed), *vector_length, CallSubroutine, text, &created);
  if (!*err) created->closure.function = subroutine;
  *err = Publish(*err, &created, KIND_QFUNCTION, qfunction);
}

CEED_EXTERN void ceedqfunctioncreateinteriorbyname_(const int *ceed, const char *name, int *qfunction, int *err,
                                                    size_t name_length) {
  char text[MAX_STRING + 1];
  CeedQFunction created;
  *err = ReadString(CeedAt(*ceed), name, name_length, text);
  if (!*err)
    *err =
        Publish(CeedQFunctionCreateInteriorByName(CeedAt(*ceed), text, &created), &created, KIND_QFUNCTION, qfunction);
}

CEED_EXTERN void ceedqfunctioncreateidentity_(const int *ceed, const int *size, const int *in_mode, const int *out_mode,
                                              int *qfunction, int *err) {
  CeedQFunction created;
  *err = Publish(CeedQFunctionCreateIdentity(CeedAt(*ceed), *size, *in_mode, *out_mode, &created), &created,
                 KIND_QFUNCTION, qfunction);
}

static int AddField(CeedQFunction qfunction, bool is_output, const char *name, size_t length, int size, int mode) {
  char text[MAX_STRING + 1];
  TRY(ReadString(qfunction, name, length, text));
  if (qfunction && (is_output ? qfunction->outputs : qfunction->inputs).count >= CEED_FIELD_MAX)
    return RAISE(qfunction, CEED_ERROR_MINOR,
                 "Cannot add field \"%s\": a Fortran QFunction has at most %d inputs and as many outputs", text,
                 CEED_FIELD_MAX);
  return (is_output ? CeedQFunctionAddOutput : CeedQFunctionAddInput)(qfunction, text, size, mode);
}

CEED_EXTERN void ceedqfunctionaddinput_(const int *qfunction, const char *name, const int *size, const int *eval_mode,
                                        int *err, size_t name_length) {
  *err = AddField(QFunctionAt(*qfunction), false, name, name_length, *size, *eval_mode);
}

CEED_EXTERN void ceedqfunctionaddoutput_(const int *qfunction, const char *name, const int *size, const int *eval_mode,
                                         int *err, size_t name_length) {
  *err = AddField(QFunctionAt(*qfunction), true, name, name_length, *size, *eval_mode);
}

CEED_EXTERN void ceedqfunctionsetcontext_(const int *qfunction, const int *context, int *err) {
  // In C, NULL removes the context, and a stale handle must not pass for that.
  if (*context != FORTRAN_NULL && !ContextAt(*context))
    *err = RAISE(QFunctionAt(*qfunction), CEED_ERROR_MINOR, "%d is not a live handle of a context", *context);
  else
    *err = CeedQFunctionSetContext(QFunctionAt(*qfunction), ContextAt(*context));
}

CEED_EXTERN void ceedqfunctionapply_(const int *qfunction, const int *num_points, const int *u1, const int *u2,
                                     const int *u3, const int *u4, const int *u5, const int *u6, const int *u7,
                                     const int *u8, const int *u9, const int *u10, const int *u11, const int *u12,
                                     const int *u13, const int *u14, const int *u15, const int *u16, const int *v1,
                                     const int *v2, const int *v3, const int *v4, const int *v5, const int *v6,
                                     const int *v7, const int *v8, const int *v9, const int *v10, const int *v11,
                                     const int *v12, const int *v13, const int *v14, const int *v15, const int *v16,
                                     int *err) {
  const int *handles[] = {u1, u2, u3, u4, u5, u6, u7, u8, u9, u10, u11, u12, u13, u14, u15, u16,
                          v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14, v15, v16};
  CeedVector vectors[2 * CEED_FIELD_MAX];
  for (int i = 0; i < 2 * CEED_FIELD_MAX; i++) vectors[i] = VectorAt(*handles[i]);
  *err = CeedQFunctionApply(QFunctionAt(*qfunction), *num_points, vectors, vectors + CEED_FIELD_MAX);
}

CEED_EXTERN void ceedqfunctionsetnumviewtabs_(const int *qfunction, const int *num_tabs, int *err) {
  *err = CeedQFunctionSetNumViewTabs(QFunctionAt(*qfunction), *num_tabs);
}

CEED_EXTERN void ceedqfunctionview_(const int *qfunction, int *err) { *err = View(QFunctionAt(*qfunction)); }

CEED_EXTERN void ceedqfunctiondestroy_(int *qfunction, int *err) { *err = Destroy(qfunction, KIND_QFUNCTION); }
