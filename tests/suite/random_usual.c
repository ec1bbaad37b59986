// Random operators of the shape that most applications use, up to high degree.
#include "random/random.h"

TEST(UsualOperators) { CheckRandomOperators(ceed, FAMILY_USUAL, 150, 36); }
