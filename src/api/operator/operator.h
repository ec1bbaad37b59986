// A CeedOperator, and what the files of this directory share.
#pragma once

#include "api/basis.h"
#include "api/qfunction.h"
#include "api/restriction.h"
#include "api/tally.h"
#include "api/vector.h"
#include "plan/lower.h"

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

// A job that is kept between calls, with what its plan assumes.
typedef struct {
  Job job;
  bool is_planned;
  bool reads_jacobian;   // assembly: from the kept matrix of the QFunction, instead of probing
  CeedSize length;       // assembly: what the result needs
  CeedSize first_entry;  // element matrices: where this operator's start
  Tally preparation;     // what has been compiled since the last run
} KeptJob;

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
  Function function;
  Storage **inputs;  // the operands of the next run; the coordinates follow those of the fields
  Output *outputs;
  int places_operand;
  KeptJob jobs[GOAL_MATRICES + 1];  // indexed by Goal
  KeptJacobian *jacobian;           // NULL until assembly needs it
  CeedOperatorAssemblyData assembly_data;
};

#define REQUIRE_PLAIN(op, code) REQUIRE(!(op)->is_composite, (code), "This is not defined for a composite operator")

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

// operator.c. For messages: the name that was set, or else the QFunction's.
const char *OperatorName(CeedOperator op);

// fields.c
int FieldsFree(CeedOperator op);
// NULL if the side has none.
CeedOperatorField FirstActiveField(CeedOperator op, Role role);

// query.c. Gives the first active field of a side, and fails unless the others have the same basis, or restriction.
typedef enum { SHARED_BASIS, SHARED_RESTRICTION } SharedPart;
int FindActiveField(CeedOperator op, Role role, SharedPart part, CeedOperatorField *first);

// view.c
int OperatorView(CeedObject object, FILE *stream);

// composite.c. Brings `members` up to date; this allocates only if there are more than ever before.
int ListMembers(CeedOperator op);
// -1 if the side has no active field so far.
CeedSize ActiveLength(CeedOperator op, Role role);

// problem.c. Describes a plain operator that is ready, and drops the jobs that no longer fit it. `out` is the active
// output, if there is one, which passive outputs may share.
int DescribeOperator(CeedOperator op, CeedVector out, Problem *problem);
int PlanApply(CeedOperator op, CeedVector out);
int RequirePoints(CeedOperator op);
void DropJob(KeptJob *job);
// For when a restriction or a basis is about to be replaced.
void DropJobs(CeedOperator op);

// operands.c. These check a vector for the field that uses it, and put its storage among the operands.
int BindInput(CeedOperator op, CeedInt field, CeedVector in, Access access);
int BindOutput(CeedOperator op, CeedInt field, CeedVector out, Access access);
int BindCoordinates(CeedOperator op, Access access);
// As VectorUse, but it checks the length too, and its errors say which vector is meant by `what` and `name`.
int UseVector(CeedOperator op, const char *what, const char *name, CeedVector vector, CeedSize length, Access access,
              Storage **storage);
// Fails if the QFunction's context cannot be had, so that a composite finds out before it writes anything.
int CheckContext(CeedOperator op);

// run.c. Makes the job's program, unless it has one.
int PrepareKeptJob(CeedOperator op, KeptJob *kept);
// Allocates the side on which `ceed` computes, and changes no value. Takes NULL too.
int ReserveStorage(Ceed ceed, Storage *storage);
// Does both for a job and all its operands, so that a composite runs out of memory before it has added anything.
int PrepareAhead(CeedOperator op, KeptJob *kept, const Output *outputs);
// The inputs are those that were bound last.
int RunKeptJob(CeedOperator op, KeptJob *kept, const Output *outputs);

// report.c. Adds a run to what SHEAF_REPORT prints. `tally` holds its times and compilations.
void TallyRun(CeedOperator op, const KeptJob *kept, const Output *outputs, Tally tally);

// jacobian.c
void MarkJacobianStale(CeedOperator op);
int DropJacobian(CeedOperator op);
// Makes `heir` use the same kept matrix of the QFunction, and the same flags, as `op`.
int ShareJacobian(CeedOperator op, CeedOperator heir);
// Whether assembly must go through the kept matrix. If not, it probes the QFunction and stores nothing.
bool KeepsJacobian(CeedOperator op);
// Whether the kept matrix exists and may be used as it is.
bool JacobianIsCurrent(CeedOperator op);
CeedSize NumActiveValues(const OperatorSide *side);
// Gives new references to the current matrix: the kept one if `is_kept`, otherwise a new one.
int GetJacobian(CeedOperator op, bool is_kept, CeedVector *vector, CeedElemRestriction *restriction);

// assemble.c. Fails unless the operator has active fields that assembly can probe.
int CheckLinear(CeedOperator op, Goal goal);
int RefuseActivePoints(CeedOperator op, int code);
// Fails unless a plain operator has a diagonal, or point blocks, that can be assembled.
int CheckDiagonal(CeedOperator op, Goal goal);
// Brings the job for an assembly goal up to date. `jacobian` is as for LowerAssembly.
int PlanAssembly(CeedOperator op, Goal goal, const Restriction *jacobian);
// Binds the passive inputs, none of which may be `result`.
int BindPassiveInputs(CeedOperator op, CeedVector result);

// groups.c
void DropAssemblyData(CeedOperator op);
// Lowers the element matrices into a plan for the caller to clear, to find the groups and blocks.
int LowerStructure(CeedOperator op, Plan *plan);
