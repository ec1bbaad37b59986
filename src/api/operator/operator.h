// A CeedOperator, and what the files of this directory share.
#pragma once

#include "api/basis.h"
#include "api/qfunction.h"
#include "api/restriction.h"
#include "api/tally.h"
#include "api/vector.h"
#include "compress/compression.h"

typedef enum { INPUT, OUTPUT } Role;

// The three objects are NULL until the field is set.
struct CeedOperatorField_private {
  CeedQFunctionField declared;
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedVector vector;
};

// The inputs or the outputs, in the QFunction's order.
typedef struct {
  CeedInt count;
  CeedOperatorField *fields;
  Term *terms;  // the same fields as lowering takes them
} OperatorSide;

// A label of a composite, which is valid while the composite has as many members as it had then.
typedef struct {
  CeedContextFieldLabel label;
  CeedInt num_members;
} CompositeLabel;

typedef struct KeptJacobian KeptJacobian;

struct CeedOperator_private {
  struct CeedObject_private object;
  char *name;  // NULL unless one was set
  bool is_composite, is_at_points;

  // The plain operators that this one sums, as ListMembers last found them. A plain operator is its own member.
  CeedOperator *members;
  CeedInt num_members, member_capacity;
  CeedInt num_foreseen;  // the members that there were when their kernels were last compiled together
  // During an apply: the vectors that are to be overwritten, and have not been yet.
  CeedVector *pending;
  CeedInt num_pending, pending_capacity;

  // Composites only.
  CeedOperator *subs;
  CompositeLabel *labels;
  CeedInt num_subs, num_labels;
  bool is_sequential, was_checked;

  // Plain operators only.
  CeedQFunction qfunction, derivatives[2];
  OperatorSide sides[2];  // indexed by Role; empty until the first field is set
  CeedInt num_elem, num_points;
  CeedElemRestriction places;  // at points, once they are set
  CeedVector coordinates;
  Storage **inputs;  // the operands of the next run; the coordinates follow those of the fields
  Output *outputs;
  int places_operand;
  JobCache jobs;  // a slot for each Goal
  Job *job;       // the one that this call of the interface has chosen
  Compression *compression;
  KeptJacobian *jacobian;  // NULL until assembly needs it
  CeedOperatorAssemblyData assembly_data;
};

#define REQUIRE_PLAIN(op, code) REQUIRE(!(op)->is_composite, (code), "This is not defined for a composite operator")

// For when a restriction or a basis is about to be replaced, or fields come to share vectors in another way.
static inline void DropJobs(CeedOperator op) {
  CompressionDestroy(&op->compression);
  JobCacheClear(&op->jobs);
}

// The terms are as they were last lowered.
static inline Problem ProblemOf(CeedOperator op, const Function *function) {
  return (Problem){.num_elem = op->num_elem,
                   .num_points = op->num_points,
                   .places = op->is_at_points ? &op->places->view : NULL,
                   .places_operand = op->places_operand,
                   .function = function,
                   .num_inputs = op->sides[INPUT].count,
                   .num_outputs = op->sides[OUTPUT].count,
                   .inputs = op->sides[INPUT].terms,
                   .outputs = op->sides[OUTPUT].terms};
}

static inline const char *RoleName(Role role) { return role == INPUT ? "input" : "output"; }
static inline bool IsWeight(CeedOperatorField field) { return field->declared->mode == CEED_EVAL_WEIGHT; }
static inline bool IsActive(CeedOperatorField field) { return field->vector == CEED_VECTOR_ACTIVE && !IsWeight(field); }
// The vector that a field reads or writes when `active` is the argument for its side. NULL for weights.
static inline CeedVector VectorOf(CeedOperatorField field, CeedVector active) {
  if (IsWeight(field)) return NULL;
  return IsActive(field) ? active : field->vector;
}
// The fields of both sides, inputs first.
static inline CeedInt NumFields(CeedOperator op) { return op->sides[INPUT].count + op->sides[OUTPUT].count; }
static inline CeedOperatorField FieldAt(CeedOperator op, CeedInt i) { return op->sides[INPUT].fields[i]; }

// Each file below calls only those above it, and the files that are not listed call any of these.

// members.c. For messages: the name that was set, or else the QFunction's.
const char *OperatorName(CeedOperator op);
// Brings `members` up to date; this allocates only if there are more than ever before.
int ListMembers(CeedOperator op);
// NULL if the side has none.
CeedOperatorField FirstActiveField(CeedOperator op, Role role);
// The same, but it fails unless there is one, and the others have the same basis, or restriction.
typedef enum { SHARED_BASIS, SHARED_RESTRICTION } SharedPart;
int FindActiveField(CeedOperator op, Role role, SharedPart part, CeedOperatorField *first);
CeedSize NumActiveValues(const OperatorSide *side);
// -1 if the side has no active field so far.
CeedSize ActiveLength(CeedOperator op, Role role);
// Fails unless the active lengths of `term` suit the composite.
int CheckLengths(CeedOperator op, CeedOperator term);
int RequirePoints(CeedOperator op);

// assemblable.c. Fails unless the operator has active fields that assembly can probe.
int CheckLinear(CeedOperator op, Goal goal);
int RefuseActivePoints(CeedOperator op, int code);
// Fails unless a plain operator has a diagonal, or point blocks, that can be assembled.
int CheckDiagonal(CeedOperator op, Goal goal);

// problem.c. Sets `job`, with its plan, for a plain operator that is ready. `out` is the active output of an apply,
// which passive outputs may share. `jacobian` is as for LowerAssembly.
int ChooseJob(CeedOperator op, Goal goal, CeedVector out, const Restriction *jacobian);
// Lowers the element matrices into a plan for the caller to clear, to find the groups and blocks.
int LowerStructure(CeedOperator op, Plan *plan);

// operands.c. These check a vector for the field that uses it, and put its storage among the operands.
int UseInput(CeedOperator op, CeedInt field, CeedVector in, Access access);
int UseOutput(CeedOperator op, CeedInt field, CeedVector out, Access access);
int UseCoordinates(CeedOperator op, Access access);
// For assembly. None of them may be `result`.
int UsePassiveInputs(CeedOperator op, CeedVector result);
// As VectorUse, but it checks the length too, and its errors say which vector is meant by `what` and `name`.
int UseVector(CeedOperator op, const char *what, const char *name, CeedVector vector, CeedSize length, Access access,
              Storage **storage);
// Fails if the QFunction's context cannot be had, so that a composite finds out before it writes anything.
int CheckContext(CeedOperator op);

// report.c. Adds a run of `job` to what SHEAF_REPORT prints. `tally` holds its times and compilations.
void TallyRun(CeedOperator op, const Output *outputs, Tally tally);

// run.c. Allocates the side on which `ceed` computes, and changes no value. Takes NULL too.
int ReserveStorage(Ceed ceed, Storage *storage);
// Prepares `job` and reserves all its operands, so that a composite runs out of memory before it has added anything.
int PrepareAhead(CeedOperator op, const Output *outputs);
// Runs `job`, which has elements, on the inputs that were used last.
int RunJob(CeedOperator op, const Output *outputs);

// jacobian.c
void MarkJacobianStale(CeedOperator op);
int DropJacobian(CeedOperator op);
// Makes `heir` use the same kept matrix of the QFunction, and the same flags, as `op`.
int ShareJacobian(CeedOperator op, CeedOperator heir);
// Whether assembly must go through the kept matrix. If not, it probes the QFunction and stores nothing.
bool KeepsJacobian(CeedOperator op);
// Whether the kept matrix exists and may be used as it is.
bool JacobianIsCurrent(CeedOperator op);
// Gives new references to the current matrix: the kept one if `is_kept`, otherwise a new one.
int GetJacobian(CeedOperator op, bool is_kept, CeedVector *vector, CeedElemRestriction *restriction);

// groups.c
void DropAssemblyData(CeedOperator op);

// fields.c
int FieldsFree(CeedOperator op);

// view.c
int OperatorView(CeedObject object, FILE *stream);
