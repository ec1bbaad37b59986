// Random operators at points.
#include "random/random.h"

TEST(OperatorsAtPoints) { CheckRandomOperators(ceed, FAMILY_POINTS, 400, 24); }
