// Shorthand for making Ceed objects.
#include "solver/objects.h"

#include <limits.h>
#include <sheaf.h>
#include <string.h>
#include <unistd.h>

#include "base/runtime.h"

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
