// Fortran routines for vectors.
#include "binding.h"

CEED_EXTERN void ceedvectorcreate_(const int *ceed, const int *length, int *vector, int *err) {
  CeedVector created;
  *err = Publish(CeedVectorCreate(CeedAt(*ceed), *length, &created), &created, KIND_VECTOR, vector);
}

CEED_EXTERN void ceedvectorsetarray_(const int *vector, const int *mem_type, const int *copy_mode, CeedScalar *base,
                                     const int64_t *offset, int *err) {
  *err = CeedVectorSetArray(VectorAt(*vector), *mem_type, *copy_mode, PointerAt(base, *offset));
}

CEED_EXTERN void ceedvectorgetarray_(const int *vector, const int *mem_type, const CeedScalar *base, int64_t *offset,
                                     int *err) {
  CeedScalar *array;
  *err = CeedVectorGetArray(VectorAt(*vector), *mem_type, &array);
  if (!*err) *offset = OffsetOf(array, base);
}

CEED_EXTERN void ceedvectorgetarrayread_(const int *vector, const int *mem_type, const CeedScalar *base,
                                         int64_t *offset, int *err) {
  const CeedScalar *array;
  *err = CeedVectorGetArrayRead(VectorAt(*vector), *mem_type, &array);
  if (!*err) *offset = OffsetOf(array, base);
}

CEED_EXTERN void ceedvectorgetarraywrite_(const int *vector, const int *mem_type, const CeedScalar *base,
                                          int64_t *offset, int *err) {
  CeedScalar *array;
  *err = CeedVectorGetArrayWrite(VectorAt(*vector), *mem_type, &array);
  if (!*err) *offset = OffsetOf(array, base);
}

CEED_EXTERN void ceedvectortakearray_(const int *vector, const int *mem_type, const CeedScalar *base, int64_t *offset,
                                      int *err) {
  CeedScalar *array;
  *err = CeedVectorTakeArray(VectorAt(*vector), *mem_type, &array);
  if (!*err) *offset = OffsetOf(array, base);
}

CEED_EXTERN void ceedvectorrestorearray_(const int *vector, const CeedScalar *base, int64_t *offset, int *err) {
  CeedScalar *array = PointerAt(base, *offset);
  *err = CeedVectorRestoreArray(VectorAt(*vector), &array);
  if (!*err) *offset = 0;
}

CEED_EXTERN void ceedvectorrestorearrayread_(const int *vector, const CeedScalar *base, int64_t *offset, int *err) {
  const CeedScalar *array = PointerAt(base, *offset);
  *err = CeedVectorRestoreArrayRead(VectorAt(*vector), &array);
  if (!*err) *offset = 0;
}

CEED_EXTERN void ceedvectorsyncarray_(const int *vector, const int *mem_type, int *err) {
  *err = CeedVectorSyncArray(VectorAt(*vector), *mem_type);
}

CEED_EXTERN void ceedvectorsetvalue_(const int *vector, const CeedScalar *value, int *err) {
  *err = CeedVectorSetValue(VectorAt(*vector), *value);
}

CEED_EXTERN void ceedvectornorm_(const int *vector, const int *norm_type, CeedScalar *norm, int *err) {
  *err = CeedVectorNorm(VectorAt(*vector), *norm_type, norm);
}

CEED_EXTERN void ceedvectorreciprocal_(const int *vector, int *err) { *err = CeedVectorReciprocal(VectorAt(*vector)); }

CEED_EXTERN void ceedvectorsetnumviewtabs_(const int *vector, const int *num_tabs, int *err) {
  *err = CeedVectorSetNumViewTabs(VectorAt(*vector), *num_tabs);
}

CEED_EXTERN void ceedvectorview_(const int *vector, int *err) { *err = View(VectorAt(*vector)); }

CEED_EXTERN void ceedvectordestroy_(int *vector, int *err) { *err = Destroy(vector, KIND_VECTOR); }
