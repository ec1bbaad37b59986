// Random operators with tensor bases.
#include "random/random.h"

TEST(TensorOperators) { CheckRandomOperators(ceed, FAMILY_TENSOR, 500, 30); }
