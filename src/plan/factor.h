// Finds the tensor products inside a dense basis, from its numbers alone, and the zeros of one that has few other
// entries.
#pragma once

#include "plan/basis.h"

// Sets basis->factors, unless it is set. The time is proportional to the size of the tables.
int FactorBasis(const Basis *basis);
