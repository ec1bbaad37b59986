// How the elements of a restriction with offsets share the entries of its vector.
#pragma once

#include "plan/restriction.h"

// Whether `window` consecutive elements share much less with one another than they do with all the rest.
int IsPoorlyOrdered(const Restriction *restriction, CeedInt window, bool *is_poor);
// Lists the elements in clusters of neighbours, of about `window` each.
int OrderElements(const Restriction *restriction, CeedInt window, CeedInt *order);
