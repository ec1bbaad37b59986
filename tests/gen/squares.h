// An operator on unconnected squares, with two components and just enough point data for a device to compress.
#pragma once

#include <sheaf.h>

#include "harness.h"
#include "laws.h"

enum { SQUARE_POINTS = 64 };

typedef struct {
  CeedQFunctionUser function;
  const char *locator;
  CeedInt nodes_1d, data_size, num_elem;
  // What the operator is meant to hold. A test that changes the operator changes these alike.
  CeedScalar *values, *input;  // [element][value][point] and [node][component]
  LawContext parameters;
  CeedSize length, data_length;

  Ceed ceed;
  CeedElemRestriction by_point;
  CeedVector data, x, y;
  CeedQFunctionContext context;
  CeedQFunction qfunction;
  CeedOperator op;
} Squares;

// Every value starts as its point's weight, and the input lies between 1 and 2.
Squares SquaresDescribe(CeedQFunctionUser function, const char *locator, CeedInt nodes_1d, CeedInt data_size);
static inline CeedScalar *ValuesAt(const Squares *s, CeedInt elem, CeedInt value) {
  return s->values + ((CeedSize)elem * s->data_size + value) * SQUARE_POINTS;
}
void SquaresCreate(Ceed ceed, Squares *s);
// Applies the operator, or assembles its diagonal, and checks each component of each element against /cpu/self.
void SquaresCheck(const Squares *s, bool is_diagonal);
// What SheafOperatorViewSource says of the last apply.
const char *SquaresReport(const Squares *s);
// These check that it has a phrase; the second makes and checks an apply first.
void SquaresExpectReport(const Squares *s, const char *phrase);
void SquaresExpect(const Squares *s, const char *phrase);
void SquaresDestroy(Squares *s);
