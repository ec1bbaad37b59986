// Random operators with non-tensor bases, or none.
#include "random/random.h"

TEST(DenseOperators) { CheckRandomOperators(ceed, FAMILY_DENSE, 400, 24); }

TEST(OperatorsWithoutBasis) { CheckRandomOperators(ceed, FAMILY_NO_BASIS, 200, 8); }
