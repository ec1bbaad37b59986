// Random composite operators.
#include "random/random.h"

TEST(CompositeOperators) { CheckRandomOperators(ceed, FAMILY_COMPOSITE, 200, 12); }
