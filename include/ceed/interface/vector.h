/// @file
/// Vectors: arrays of scalars with a host side and, on a GPU, a device side, which are kept in step.
///
/// Lending the array locks both sides. Any number of read locks may be held, or one write lock.
#ifndef CEED_INTERFACE_VECTOR_H
#define CEED_INTERFACE_VECTOR_H

#include <ceed/interface/handles.h>

/// For an operator field: use the vector that is given to Apply.
CEED_EXTERN const CeedVector CEED_VECTOR_ACTIVE;
/// Stands where no vector is needed.
CEED_EXTERN const CeedVector CEED_VECTOR_NONE;

/// Creates a vector, which has no data until it is set or written.
CEED_EXTERN int CeedVectorCreate(Ceed ceed, CeedSize length, CeedVector *vector);
/// Adds a reference, destroys `*copy` (which must be NULL or live), and stores the handle there.
CEED_EXTERN int CeedVectorReferenceCopy(CeedVector vector, CeedVector *copy);
/// Drops a reference and sets the handle to NULL. The last is refused while the array is lent out.
CEED_EXTERN int CeedVectorDestroy(CeedVector *vector);
/// The vector's Ceed: a new reference from Get, a borrowed one from Return.
CEED_EXTERN int CeedVectorGetCeed(CeedVector vector, Ceed *ceed);
CEED_EXTERN Ceed CeedVectorReturnCeed(CeedVector vector);
/// The number of entries.
CEED_EXTERN int CeedVectorGetLength(CeedVector vector, CeedSize *length);

/// Sets one side. Copying writes into that side's present array even if it is borrowed; copying NULL only allocates.
CEED_EXTERN int CeedVectorSetArray(CeedVector vector, CeedMemType mem_type, CeedCopyMode copy_mode, CeedScalar *array);
/// Brings one side up to date.
CEED_EXTERN int CeedVectorSyncArray(CeedVector vector, CeedMemType mem_type);
/// Brings an array given with CEED_USE_POINTER up to date and stops using it. `array` may be NULL.
CEED_EXTERN int CeedVectorTakeArray(CeedVector vector, CeedMemType mem_type, CeedScalar **array);
/// Lends one side under the write lock, to be read and changed.
CEED_EXTERN int CeedVectorGetArray(CeedVector vector, CeedMemType mem_type, CeedScalar **array);
/// The same, for a caller that sets every entry: the vector needs no data, and none is copied.
CEED_EXTERN int CeedVectorGetArrayWrite(CeedVector vector, CeedMemType mem_type, CeedScalar **array);
/// Releases the write lock and sets `*array` to NULL.
CEED_EXTERN int CeedVectorRestoreArray(CeedVector vector, CeedScalar **array);
/// Lends one side under a read lock, and releases it.
CEED_EXTERN int CeedVectorGetArrayRead(CeedVector vector, CeedMemType mem_type, const CeedScalar **array);
CEED_EXTERN int CeedVectorRestoreArrayRead(CeedVector vector, const CeedScalar **array);

/// Sets every entry.
CEED_EXTERN int CeedVectorSetValue(CeedVector vector, CeedScalar value);
/// Sets entries start, start + step, ... short of `stop`, where -1 means the length. The rest are kept.
CEED_EXTERN int CeedVectorSetValueStrided(CeedVector vector, CeedSize start, CeedSize stop, CeedSize step,
                                          CeedScalar value);
/// Copies between vectors of equal length, of any Ceeds.
CEED_EXTERN int CeedVectorCopy(CeedVector source, CeedVector target);
/// Copies entries start, start + step, ... short of `stop`, where -1 means the shorter length. The rest are kept.
CEED_EXTERN int CeedVectorCopyStrided(CeedVector source, CeedSize start, CeedSize stop, CeedSize step,
                                      CeedVector target);
/// The 1-norm, 2-norm or largest magnitude.
CEED_EXTERN int CeedVectorNorm(CeedVector vector, CeedNormType type, CeedScalar *norm);
/// Multiplies every entry by `alpha`.
CEED_EXTERN int CeedVectorScale(CeedVector vector, CeedScalar alpha);
/// Zeroes the entries whose magnitude is at most `threshold`.
CEED_EXTERN int CeedVectorFilter(CeedVector vector, CeedScalar threshold);
/// Inverts the entries whose magnitude exceeds CEED_EPSILON.
CEED_EXTERN int CeedVectorReciprocal(CeedVector vector);
/// y = alpha x + y, and y = alpha x + beta y, for distinct vectors of one length and one Ceed.
CEED_EXTERN int CeedVectorAXPY(CeedVector y, CeedScalar alpha, CeedVector x);
CEED_EXTERN int CeedVectorAXPBY(CeedVector y, CeedScalar alpha, CeedScalar beta, CeedVector x);
/// w = x y, entry by entry. Any of the three may be the same vector, and x and y may be longer than w.
CEED_EXTERN int CeedVectorPointwiseMult(CeedVector w, CeedVector x, CeedVector y);

/// Prints an entry a line, in a printf format for one double ("%g" if NULL), indented by the vector's view tabs.
CEED_EXTERN int CeedVectorView(CeedVector vector, const char *format, FILE *stream);
/// The same for entries start, start + step, ... short of `stop`, where -1 means the length. The step may be negative.
CEED_EXTERN int CeedVectorViewRange(CeedVector vector, CeedSize start, CeedSize stop, CeedInt step, const char *format,
                                    FILE *stream);
CEED_EXTERN int CeedVectorSetNumViewTabs(CeedVector vector, CeedInt num_tabs);
CEED_EXTERN int CeedVectorGetNumViewTabs(CeedVector vector, CeedInt *num_tabs);

#endif
