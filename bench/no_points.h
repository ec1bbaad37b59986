// Given by -include, lets the yardstick build against libCEED 0.12, which has no operators at points.
#define CeedOperatorCreateAtPoints(ceed, qf, dqf, dqfT, op) (*(op) = NULL, CEED_ERROR_UNSUPPORTED)
#define CeedOperatorAtPointsSetPoints(op, restriction, coordinates) CEED_ERROR_UNSUPPORTED
