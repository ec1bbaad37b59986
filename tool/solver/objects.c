// Shorthand for making Ceed objects.
#include "solver/objects.h"

#include <limits.h>
#include <sheaf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/runtime.h"
#include "solver/qfunctions.h"

static int FailInCeed(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
                      va_list *arguments) {
  (void)ceed, (void)file, (void)line, (void)code;
  static char message[1 << 14];                            // room for a compiler's report
  vsnprintf(message, sizeof message, format, *arguments);  // NOLINT(clang-analyzer-valist.*): the library began it
  Fail("%s: %s", function, message);
}

Ceed OpenCeed(const char *resource) {
  Ceed ceed = NULL;
  const char *reason;
  if (SheafTryInit(resource, &ceed, &reason)) Fail("%s", reason);
  CeedSetErrorHandler(ceed, FailInCeed);
  return ceed;
}

bool IsOnDevice(Ceed ceed) {
  CeedMemType memory;
  CeedGetPreferredMemType(ceed, &memory);
  return memory == CEED_MEM_DEVICE;
}

CeedVector CreateZeros(Ceed ceed, CeedSize length) {
  CeedVector vector;
  CeedVectorCreate(ceed, length, &vector);
  CeedVectorSetValue(vector, 0);
  return vector;
}

void ZeroTail(CeedVector vector, CeedInt first) { CeedVectorSetValueStrided(vector, first, -1, 1, 0); }

// Prefers the copy of qfunctions.h that travels with the executable to the one that it was compiled from.
static CeedQFunction CreateQFunction(Ceed ceed, CeedQFunctionUser function, const char *locator) {
  char folder[PATH_MAX] = {0}, source[PATH_MAX + 256];
  if (readlink("/proc/self/exe", folder, sizeof folder - 1) > 0) {
    *strrchr(folder, '/') = 0;
    const int length = snprintf(source, sizeof source, "%s/" SHEAF_QFUNCTIONS_FROM_BIN, folder);
    if (access(source, R_OK) == 0) {
      snprintf(source + length, sizeof source - length, "%s", strrchr(locator, ':'));
      locator = source;
    }
  }
  CeedQFunction qfunction;
  CeedQFunctionCreateInterior(ceed, 1, function, locator, &qfunction);
  return qfunction;
}

CeedOperator CreateOperator(Ceed ceed, CeedQFunctionUser function, const char *locator, int num_fields,
                            const OperatorField *fields) {
  CeedQFunction qfunction = CreateQFunction(ceed, function, locator);
  for (int i = 0; i < num_fields; i++)
    (i + 1 < num_fields ? CeedQFunctionAddInput : CeedQFunctionAddOutput)(qfunction, fields[i].name, fields[i].size,
                                                                          fields[i].mode);
  CeedOperator op;
  CeedOperatorCreate(ceed, qfunction, NULL, NULL, &op);
  for (int i = 0; i < num_fields; i++)
    CeedOperatorSetField(op, fields[i].name, fields[i].restriction, fields[i].basis, fields[i].vector);
  CeedQFunctionDestroy(&qfunction);
  return op;
}

void AddMember(CeedOperator composite, CeedOperator member) {
  CeedOperatorCompositeAddSub(composite, member);
  CeedOperatorDestroy(&member);
}

// Each tile of the vectors is an element, and its points add into a few thousand sums: so many that they seldom
// collide, and so few that fetching them costs no more than the one synchronisation.
Dot DotCreate(Ceed ceed, CeedVector x, CeedVector y) {
  enum { POINTS = VECTOR_TILE / DOT_TERMS, MAX_SUMS = 4096 };
  CeedSize length;
  CeedVectorGetLength(x, &length);
  const CeedInt num_tiles = (CeedInt)(length / VECTOR_TILE), num_points = num_tiles * POINTS;
  Dot dot = {.num_sums = num_points < MAX_SUMS ? num_points : MAX_SUMS};
  dot.sums = CreateZeros(ceed, dot.num_sums);
  CeedInt *offsets = Allocate(num_points, sizeof *offsets);
  for (CeedInt i = 0; i < num_points; i++) offsets[i] = i % MAX_SUMS;
  CeedElemRestriction tiles, sums;
  CeedElemRestrictionCreateStrided(ceed, num_tiles, POINTS, DOT_TERMS, length, (CeedInt[]){1, POINTS, VECTOR_TILE},
                                   &tiles);
  CeedElemRestrictionCreate(ceed, num_tiles, POINTS, 1, 1, dot.num_sums, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                            &sums);
  const OperatorField fields[] = {{"x", DOT_TERMS, CEED_EVAL_NONE, tiles, CEED_BASIS_NONE, x},
                                  {"y", DOT_TERMS, CEED_EVAL_NONE, tiles, CEED_BASIS_NONE, y},
                                  {"sums", 1, CEED_EVAL_NONE, sums, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE}};
  dot.op = CreateOperator(ceed, PartialDot, PartialDot_loc, 3, fields);
  CeedElemRestrictionDestroy(&tiles);
  CeedElemRestrictionDestroy(&sums);
  Release(offsets);
  return dot;
}

double DotEvaluate(const Dot *dot) {
  CeedOperatorApply(dot->op, CEED_VECTOR_NONE, dot->sums, CEED_REQUEST_IMMEDIATE);
  const CeedScalar *sums;
  CeedVectorGetArrayRead(dot->sums, CEED_MEM_HOST, &sums);
  double total = 0;
  for (CeedInt i = 0; i < dot->num_sums; i++) total += sums[i];
  CeedVectorRestoreArrayRead(dot->sums, &sums);
  return total;
}

void DotClear(Dot *dot) {
  CeedOperatorDestroy(&dot->op);
  CeedVectorDestroy(&dot->sums);
}
