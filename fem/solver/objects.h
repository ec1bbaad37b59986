// Shorthand for making Ceed objects. A failed Ceed call ends the command, so no caller checks one.
#pragma once

#include <ceed.h>

// Vectors of unknowns have a length that is a multiple of this, with zeros at the end.
enum { VECTOR_TILE = 256 };

static inline CeedInt PaddedLength(CeedInt count) { return (count / VECTOR_TILE + 1) * VECTOR_TILE; }

Ceed OpenCeed(const char *resource);
bool IsOnDevice(Ceed ceed);
CeedVector CreateZeros(Ceed ceed, CeedSize length);
// Zeroes the entries from `first` on.
void ZeroTail(CeedVector vector, CeedInt first);

// A field of a QFunction and of its operator.
typedef struct {
  const char *name;
  CeedInt size;
  CeedEvalMode mode;
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedVector vector;
} OperatorField;

// An operator around a function of qfunctions.h, whose `_loc` is `locator`. The last field is the one output.
CeedOperator CreateOperator(Ceed ceed, CeedQFunctionUser function, const char *locator, int num_fields,
                            const OperatorField *fields);
// Gives `member` away to the composite.
void AddMember(CeedOperator composite, CeedOperator member);
