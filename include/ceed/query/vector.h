#ifndef CEED_QUERY_VECTOR_H
#define CEED_QUERY_VECTOR_H

#include <ceed/interface/vector.h>

CEED_EXTERN int CeedVectorHasValidArray(CeedVector, bool *has_valid_array);
CEED_EXTERN int CeedVectorHasBorrowedArrayOfType(CeedVector, CeedMemType, bool *has_borrowed_array_of_type);
CEED_EXTERN int CeedVectorGetState(CeedVector, uint64_t *state);
CEED_EXTERN int CeedVectorReference(CeedVector);

#endif
