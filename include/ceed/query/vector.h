/// @file
/// The condition of a vector.
#ifndef CEED_QUERY_VECTOR_H
#define CEED_QUERY_VECTOR_H

#include <ceed/interface/vector.h>

/// Whether the vector has data on either side.
CEED_EXTERN int CeedVectorHasValidArray(CeedVector vector, bool *has_valid_array);
/// Whether that side was set with CEED_USE_POINTER, so that it can be taken.
CEED_EXTERN int CeedVectorHasBorrowedArrayOfType(CeedVector vector, CeedMemType mem_type, bool *is_borrowed);
/// A counter that grows whenever the values may have changed, and is odd while the write lock is held.
CEED_EXTERN int CeedVectorGetState(CeedVector vector, uint64_t *state);
/// Adds a reference.
CEED_EXTERN int CeedVectorReference(CeedVector vector);

#endif
