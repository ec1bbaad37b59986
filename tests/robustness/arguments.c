// Calls every function of the interface with each pointer NULL, and each number -1, in turn. None may crash, and each
// refusal must name the function. A call may leave its objects in any state, so each has a process to itself.
#include <ceed/jit-tools.h>
#include <sheaf.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "operators/fixture.h"

enum { MAX_PARAMETERS = 14, BUFFER_BYTES = 4096, REFUSAL = 9 };

typedef struct {
  const char *name;
  int (*call)(const intptr_t *arguments);
  const char *types[MAX_PARAMETERS];
} Function;

#include "calls.inc"

typedef struct {
  const char *type;
  intptr_t value;
} Sample;

static Sample samples[32];
static int num_samples;

#define OFFER(type, value) (samples[num_samples++] = (Sample){#type, (intptr_t)(value)})

static int IgnoreData(void *data) { return 0; }

// `op` has the context, with its one field.
static void OfferObjects(Ceed ceed, CeedOperator op, const Space *space) {
  CeedQFunctionField *declared;
  CeedOperatorField *fields;
  CeedContextFieldLabel label;
  CeedTensorContract contract;
  CeedOperatorAssemblyData data;
  OK(CeedQFunctionGetFields(QFunctionOf(op), NULL, &declared, NULL, NULL));
  OK(CeedOperatorGetFields(op, NULL, &fields, NULL, NULL));
  OK(CeedOperatorGetContextFieldLabel(op, "factor", &label));
  OK(CeedBasisGetTensorContract(space->basis, &contract));
  OK(CeedOperatorGetOperatorAssemblyData(op, &data));
  // Without these, some calls would be refused before they reached their outputs.
  OK(CeedQFunctionSetUserFlopsEstimate(QFunctionOf(op), 1));
  OK(CeedAddJitSourceRoot(ceed, __FILE__));
  OFFER(Ceed, ceed);
  OFFER(CeedObject, ceed);
  OFFER(CeedElemRestriction, space->restriction);
  OFFER(CeedBasis, space->basis);
  OFFER(CeedTensorContract, contract);
  OFFER(CeedQFunction, QFunctionOf(op));
  OFFER(CeedQFunctionField, declared[0]);
  OFFER(CeedQFunctionContext, ContextOf(op));
  OFFER(CeedContextFieldLabel, label);
  OFFER(CeedOperator, op);
  OFFER(CeedOperatorField, fields[0]);
  OFFER(CeedOperatorAssemblyData, data);
  OFFER(CeedQFunctionUser, Couple);
  OFFER(CeedQFunctionContextDataDestroyUser, IgnoreData);
  OFFER(CeedErrorHandler, CeedErrorAbort);
  OFFER(FILE *, stdout);
}

static const Sample *FindSample(const char *type) {
  for (int s = num_samples - 1; s >= 0; s--)
    if (!strcmp(samples[s].type, type)) return &samples[s];
  return NULL;
}

static bool IsPointer(const char *type) { return strchr(type, '*') || FindSample(type) || !strcmp(type, "CeedVector"); }

// A value with which most calls get as far as their outputs.
static intptr_t PlausibleValue(const Function *function, int position) {
  const char *type = function->types[position];
  Ceed ceed = (Ceed)FindSample("Ceed")->value;  // NOLINT(performance-no-int-to-ptr)
  if (FindSample(type)) return FindSample(type)->value;
  if (!strcmp(type, "CeedVector")) return (intptr_t)FilledVector(ceed, 1000, 1);
  if (!strcmp(type, "const char *")) {
    if (strstr(function->name, "Init")) return (intptr_t)TestResource();
    if (strstr(function->name, "QFunctionCreate")) return (intptr_t)(position == 1 ? "MassApply" : Couple_loc);
    if (strstr(function->name, "AbsolutePath")) return (intptr_t) "arguments.c";
    if (strstr(function->name, "Jit") || strstr(function->name, "Path")) return (intptr_t) "ceed/jit-source";
    return (intptr_t)(strstr(function->name, "Label") ? "factor" : "u0");
  }
  if (IsPointer(type)) return (intptr_t)Scratch(BUFFER_BYTES, 1);
  if (!strcmp(type, "CeedEvalMode") || !strcmp(type, "CeedContextFieldType")) return 1;
  if (!strcmp(type, "CeedElemTopology")) return CEED_TOPOLOGY_LINE;
  if (!strcmp(type, "CeedSize")) return 100;
  return !strcmp(type, "CeedInt") || !strcmp(type, "size_t") ? 2 : 0;
}

static void ExitAsRefused(int signal_number) { _exit(REFUSAL); }

static _Noreturn void CallBadly(const Function *function, int position, int output) {
  intptr_t arguments[MAX_PARAMETERS];
  for (int p = 0; function->types[p]; p++)
    arguments[p] = p != position ? PlausibleValue(function, p) : IsPointer(function->types[p]) ? 0 : -1;
  dup2(output, STDERR_FILENO);
  dup2(output, STDOUT_FILENO);
  signal(SIGABRT, ExitAsRefused);
  setenv("CEED_ERROR_HANDLER", "abort", 1);
  const bool has_handler = strcmp(function->name, "SheafTryInit") != 0;
  _exit(function->call(arguments) && has_handler ? EXIT_FAILURE : EXIT_SUCCESS);
}

static bool IsWellTaken(const Function *function, int position) {
  int ends[2], status;
  CHECK(!pipe(ends) && !fflush(NULL));
  const pid_t child = fork();
  CHECK(child >= 0);
  if (!child) CallBadly(function, position, ends[1]);
  CHECK(!close(ends[1]) && waitpid(child, &status, 0) == child);
  char text[1024] = "", name[128];
  CHECK(read(ends[0], text, sizeof text - 1) >= 0 && !close(ends[0]));
  snprintf(name, sizeof name, " in %s(): ", function->name);
  if (WIFEXITED(status) && (!WEXITSTATUS(status) || (WEXITSTATUS(status) == REFUSAL && strstr(text, name))))
    return true;
  printf("\n  %s, argument %d: status %#x %.200s", function->name, position, status, text);
  return false;
}

// Tries the functions that take the type first, or all of them.
static int CountFaults(const char *first_type) {
  int num_faults = 0;
  for (const Function *function = functions; function < functions + sizeof functions / sizeof *functions; function++)
    for (int p = 0; function->types[p] && (!first_type || !strcmp(function->types[0], first_type)); p++)
      if (strcmp(function->types[p], "bool") != 0) num_faults += !IsWellTaken(function, p);
  return num_faults;
}

TEST(NullAndNegativeArgumentsNeverCrash) {
  const CeedInt counts[] = {2, 1, 3};
  const Space space = GridSpace(ceed, 1, 3, 2, 3, 1);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  OfferObjects(ceed, op, &space);
  OK(CeedSetErrorHandler(ceed, CeedErrorAbort));
  SheafCsr csr;
  OK(SheafCsrCreate(op, &csr));
  OFFER(SheafCsr, csr);
  SheafSparse matrix;
  OK(SheafSparseCreate(ceed, 0, 0, (int64_t[]){0}, NULL, FilledVector(ceed, 0, 1), &matrix));
  OFFER(SheafSparse, matrix);
  int num_faults = CountFaults(NULL);
  OK(SheafSparseDestroy(&matrix));
  OK(SheafCsrDestroy(&csr));

  OFFER(CeedOperator, SumOf(ceed, (CeedOperator[]){op, NULL}));
  num_faults += CountFaults("CeedOperator");
  OFFER(CeedOperator,
        CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&space)}, .counts = counts}));
  num_faults += CountFaults("CeedOperator");
  OFFER(CeedElemRestriction, PointValues(ceed, 3, 2, 1).restriction);
  num_faults += CountFaults("CeedElemRestriction");
  OFFER(CeedElemRestriction, ScatteredValues(ceed, 3, counts, 1).restriction);
  num_faults += CountFaults("CeedElemRestriction");
  DestroyHeld();
  CHECK_EQUAL(num_faults, 0);
}

// The test above cannot reach these: they are behind macros, or need a loan or a size of 0 to get so far.
TEST(OtherNullArgumentsNeverCrash) {
  CeedInt count;
  const char **roots, **defines;
  OK(CeedGetJitSourceRoots(ceed, &count, &roots) | CeedGetJitDefines(ceed, &count, &defines));
  REFUSED(CeedRestoreJitSourceRoots(ceed, NULL), CEED_ERROR_MINOR, "'roots' is NULL");
  REFUSED(CeedRestoreJitDefines(ceed, NULL), CEED_ERROR_MINOR, "'defines' is NULL");
  OK(CeedRestoreJitSourceRoots(ceed, &roots) | CeedRestoreJitDefines(ceed, &defines));
  double **nowhere = NULL;
  CHECK(CeedMalloc(1, nowhere) == CEED_ERROR_MINOR && CeedCalloc(1, nowhere) == CEED_ERROR_MINOR);
  CHECK(CeedRealloc(1, nowhere) == CEED_ERROR_MINOR && CeedFree(nowhere) == CEED_ERROR_MINOR);
  OK(CeedHouseholderApplyQ(NULL, NULL, NULL, CEED_NOTRANSPOSE, 3, 0, 2, 1, 1));
}
