// Random operators that mix kinds of bases.
#include "random/random.h"

TEST(MixedOperators) { CheckRandomOperators(ceed, FAMILY_MIXED, 300, 12); }

TEST(OperatorsWithManyFields) { CheckRandomOperators(ceed, FAMILY_MANY_FIELDS, 40, 3); }
