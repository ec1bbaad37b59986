// The gallery's copies loop over a size from their context. Their fields must stay in registers all the same.
#include <sheaf.h>
#include <string.h>

#include "operators/fixture.h"
#include "printed.h"

static void CheckInRegisters(CeedOperator op) {
  FILE *stream = OpenCapture();
  OK(SheafOperatorViewSource(op, stream));
  const char *source = ReadCapture(stream);
  NoteOnFailure("%.*s", (int)strcspn(source, "\n"), source);
  CHECK(strstr(source, " in registers, ") && !strstr(source, "local memory"));
}

static CeedOperator Copy(Ceed ceed, const Space *space, CeedInt size, CeedEvalMode mode) {
  CeedQFunction identity;
  CeedOperator op;
  OK(CeedQFunctionCreateIdentity(ceed, size, mode, mode, &identity));
  OK(CeedOperatorCreate(ceed, HoldQFunction(identity), NULL, NULL, &op));
  OK(CeedOperatorSetField(HoldOperator(op), "input", space->restriction, space->basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "output", space->restriction, space->basis, CEED_VECTOR_ACTIVE));
  return op;
}

TEST(CopiesKeepTheirColumns) {
  const Space scalars = GridSpace(ceed, 3, 1, 4, 5, 1), vectors = GridSpace(ceed, 3, 1, 3, 4, 3);
  CheckInRegisters(Copy(ceed, &scalars, 3, CEED_EVAL_GRAD));
  CheckInRegisters(Copy(ceed, &vectors, 3, CEED_EVAL_INTERP));
  CheckInRegisters(Copy(ceed, &vectors, 9, CEED_EVAL_GRAD));
  DestroyHeld();
}
