#ifndef CEED_INTERFACE_VECTOR_H
#define CEED_INTERFACE_VECTOR_H

#include <ceed/interface/handles.h>

CEED_EXTERN int CeedVectorCreate(Ceed, CeedSize len, CeedVector *);
CEED_EXTERN int CeedVectorReferenceCopy(CeedVector, CeedVector *);
CEED_EXTERN int CeedVectorCopy(CeedVector vec, CeedVector vec_copy);
CEED_EXTERN int CeedVectorCopyStrided(CeedVector vec, CeedSize start, CeedSize stop, CeedSize step,
                                      CeedVector vec_copy);
CEED_EXTERN int CeedVectorSetArray(CeedVector, CeedMemType, CeedCopyMode, CeedScalar *array);
CEED_EXTERN int CeedVectorSetValue(CeedVector, CeedScalar value);
CEED_EXTERN int CeedVectorSetValueStrided(CeedVector, CeedSize start, CeedSize stop, CeedSize step, CeedScalar value);
CEED_EXTERN int CeedVectorSyncArray(CeedVector, CeedMemType);
CEED_EXTERN int CeedVectorTakeArray(CeedVector, CeedMemType, CeedScalar **array);
CEED_EXTERN int CeedVectorGetArray(CeedVector, CeedMemType, CeedScalar **array);
CEED_EXTERN int CeedVectorGetArrayRead(CeedVector, CeedMemType, const CeedScalar **array);
CEED_EXTERN int CeedVectorGetArrayWrite(CeedVector, CeedMemType, CeedScalar **array);
CEED_EXTERN int CeedVectorRestoreArray(CeedVector, CeedScalar **array);
CEED_EXTERN int CeedVectorRestoreArrayRead(CeedVector, const CeedScalar **array);
CEED_EXTERN int CeedVectorNorm(CeedVector, CeedNormType, CeedScalar *norm);
CEED_EXTERN int CeedVectorScale(CeedVector, CeedScalar alpha);
CEED_EXTERN int CeedVectorFilter(CeedVector, CeedScalar threshold);
CEED_EXTERN int CeedVectorAXPY(CeedVector y, CeedScalar alpha, CeedVector x);
CEED_EXTERN int CeedVectorAXPBY(CeedVector y, CeedScalar alpha, CeedScalar beta, CeedVector x);
CEED_EXTERN int CeedVectorPointwiseMult(CeedVector w, CeedVector x, CeedVector y);
CEED_EXTERN int CeedVectorReciprocal(CeedVector);
CEED_EXTERN int CeedVectorSetNumViewTabs(CeedVector, CeedInt num_tabs);
CEED_EXTERN int CeedVectorGetNumViewTabs(CeedVector, CeedInt *num_tabs);
CEED_EXTERN int CeedVectorViewRange(CeedVector, CeedSize start, CeedSize stop, CeedInt step, const char *fp_fmt,
                                    FILE *);
CEED_EXTERN int CeedVectorView(CeedVector, const char *fp_fmt, FILE *);
CEED_EXTERN int CeedVectorGetCeed(CeedVector, Ceed *);
CEED_EXTERN Ceed CeedVectorReturnCeed(CeedVector);
CEED_EXTERN int CeedVectorGetLength(CeedVector, CeedSize *length);
CEED_EXTERN int CeedVectorDestroy(CeedVector *);
CEED_EXTERN const CeedVector CEED_VECTOR_ACTIVE;
CEED_EXTERN const CeedVector CEED_VECTOR_NONE;

#endif
