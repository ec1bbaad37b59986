// Applying an operator. The result is as if every vector to be overwritten were zeroed first, but each is zeroed only
// when it must be: if the first member to touch it writes it, that member's engine overwrites it instead.
#include "api/operator/operator.h"
#include "base/memory.h"

typedef struct {
  CeedOperator root;
  CeedVector in, out;
  bool overwrites_active, overwrites_passive;
} Application;

static CeedVector *FindPending(CeedOperator root, CeedVector vector) {
  for (CeedInt i = 0; i < root->num_pending; i++)
    if (root->pending[i] == vector) return &root->pending[i];
  return NULL;
}

// Says whether the vector was pending, which it no longer is.
static bool TakePending(CeedOperator root, CeedVector vector) {
  CeedVector *entry = FindPending(root, vector);
  if (entry) *entry = root->pending[--root->num_pending];
  return entry;
}

// `op`, `what` and `name` say whose vector it is, as for UseVector.
static int AddPending(CeedOperator root, CeedOperator op, const char *what, const char *name, CeedVector vector) {
  if (!IsVector(vector) || FindPending(root, vector)) return 0;
  TRY(ABOUT(VectorCheck(root->object.ceed, vector, ACCESS_OVERWRITE), "%s '%s' of operator '%s'", what, name,
            OperatorName(op)));
  GuardedMarkChanged(&vector->values);
  if (root->num_pending == root->pending_capacity) {
    TRY(RESIZE(2 * root->pending_capacity + 1, &root->pending));
    root->pending_capacity = 2 * root->pending_capacity + 1;
  }
  root->pending[root->num_pending++] = vector;
  return 0;
}

static int ZeroIfPending(CeedOperator root, CeedVector vector) {
  if (TakePending(root, vector)) TRY(EngineZero(EngineOf(root->object.ceed), &vector->values.storage));
  return 0;
}

static int ListPending(const Application *call) {
  CeedOperator root = call->root;
  root->num_pending = 0;
  if (call->overwrites_active) TRY(AddPending(root, root, "Argument", "out", call->out));
  for (CeedInt m = 0; call->overwrites_passive && m < root->num_members; m++) {
    const OperatorSide *outputs = &root->members[m]->sides[OUTPUT];
    for (CeedInt i = 0; i < outputs->count; i++)
      TRY(AddPending(root, root->members[m], "Output", outputs->fields[i]->declared->name, outputs->fields[i]->vector));
  }
  return 0;
}

// Whether each point reads and then adds to entries of its own, so that the order of points cannot matter.
static bool IsUpdatedInPlace(CeedOperatorField input, CeedOperatorField output) {
  const Restriction *view = &input->restriction->view;
  return !IsActive(input) && !IsActive(output) && !BasisOf(input->basis) && !BasisOf(output->basis) &&
         view->kind == RESTRICTION_STRIDED && RestrictionEquals(view, &output->restriction->view) &&
         StridesAreDistinct(view, &(bool){false});
}

static int CheckNotRead(const Application *call, CeedOperator op, CeedOperatorField output) {
  CeedVector vector = VectorOf(output, call->out);
  if (!IsVector(vector)) return 0;
  REQUIRE(vector != op->coordinates, CEED_ERROR_ACCESS,
          "Output '%s' of operator '%s' is the same vector as the coordinates of its points", output->declared->name,
          OperatorName(op));
  for (CeedInt i = 0; i < op->sides[INPUT].count; i++) {
    CeedOperatorField input = FieldAt(op, i);
    REQUIRE(VectorOf(input, call->in) != vector || (!call->overwrites_passive && IsUpdatedInPlace(input, output)),
            CEED_ERROR_ACCESS,
            "Input '%s' and output '%s' of operator '%s' are the same vector. Only CeedOperatorApplyAdd allows that, "
            "for passive fields with no basis and the same strides",
            input->declared->name, output->declared->name, OperatorName(op));
  }
  return 0;
}

// A vector that is going to be zeroed needs no data.
static Access AccessFor(const Application *call, CeedVector vector, Access access) {
  return FindPending(call->root, vector) ? ACCESS_OVERWRITE : access;
}

static int PrepareMember(const Application *call, CeedOperator op) {
  TRY(ChooseJob(op, GOAL_APPLY, call->out, NULL));
  if (!op->num_elem) return 0;
  for (CeedInt i = 0; i < op->sides[OUTPUT].count; i++) {
    CeedOperatorField field = op->sides[OUTPUT].fields[i];
    TRY(CheckNotRead(call, op, field));
    TRY(UseOutput(op, i, call->out, AccessFor(call, VectorOf(field, call->out), ACCESS_UPDATE)));
  }
  for (CeedInt i = 0; i < op->sides[INPUT].count; i++)
    if (!IsWeight(FieldAt(op, i)))
      TRY(UseInput(op, i, call->in, AccessFor(call, VectorOf(FieldAt(op, i), call->in), ACCESS_READ)));
  TRY(UseCoordinates(op, AccessFor(call, op->coordinates, ACCESS_READ)));
  if (op == call->root->members[0]) return 0;  // nothing is written before it runs
  TRY(CheckContext(op));
  return PrepareAhead(op, op->outputs);
}

static int RunMember(const Application *call, CeedOperator op) {
  if (!op->num_elem) return 0;
  for (CeedInt i = 0; i < op->sides[INPUT].count; i++)
    TRY(ZeroIfPending(call->root, VectorOf(FieldAt(op, i), call->in)));
  TRY(ZeroIfPending(call->root, op->coordinates));
  const OperatorSide *outputs = &op->sides[OUTPUT];
  int operand = 0;  // operands are numbered in the order of their first fields
  for (CeedInt i = 0; i < outputs->count; i++)
    if (outputs->terms[i].operand == operand)
      op->outputs[operand++].is_overwritten = TakePending(call->root, VectorOf(outputs->fields[i], call->out));
  return RunJob(op, op->outputs);
}

// Compiles the members of a new composite side by side. Whatever fails here fails again in its turn.
static void ForeseeMembers(const Application *call) {
  CeedOperator root = call->root;
  Engine *engine = EngineOf(root->object.ceed);
  if (root->num_members < 2 || !engine->methods->foresee || root->num_foreseen == root->num_members) return;
  root->num_foreseen = root->num_members;
  for (CeedOperator *member = root->members; member < root->members + root->num_members; member++)
    if (EngineOf((*member)->object.ceed) == engine && !ChooseJob(*member, GOAL_APPLY, call->out, NULL))
      JobForesee((*member)->job, engine);
  JobForesee(NULL, engine);
}

// Nothing is written until every member has passed its checks and has all the memory that it needs.
static int Evaluate(const Application *call) {
  CeedOperator root = call->root;
  REQUIRE(!IsVector(call->in) || call->in != call->out, CEED_ERROR_ACCESS,
          "The input and the output of operator '%s' are the same vector", OperatorName(root));
  TRY(ListPending(call));
  ForeseeMembers(call);
  for (CeedInt m = 0; m < root->num_members; m++) TRY(PrepareMember(call, root->members[m]));
  for (CeedInt i = 0; i < root->num_pending; i++)
    TRY(ReserveStorage(root->object.ceed, &root->pending[i]->values.storage));
  for (CeedInt m = 0; m < root->num_members; m++) TRY(RunMember(call, root->members[m]));
  while (root->num_pending) TRY(ZeroIfPending(root, root->pending[0]));
  return 0;
}

static int Apply(const Application *call, CeedRequest *request) {
  TRY(CeedOperatorCheckReady(call->root));
  for (CeedInt m = 0; m < call->root->num_members; m++) TRY(RequirePoints(call->root->members[m]));
  CompleteRequest(request);
  const int status = Evaluate(call);
  if (status <= 0) return status;
  LastFailure()->exact_code = status;
  return CEED_ERROR_BACKEND;  // as libCEED does
}

int CeedOperatorApply(CeedOperator op, CeedVector in, CeedVector out, CeedRequest *request) {
  return Apply(&(Application){op, in, out, .overwrites_active = true, .overwrites_passive = true}, request);
}

int CeedOperatorApplyAddActive(CeedOperator op, CeedVector in, CeedVector out, CeedRequest *request) {
  return Apply(&(Application){op, in, out, .overwrites_passive = true}, request);
}

int CeedOperatorApplyAdd(CeedOperator op, CeedVector in, CeedVector out, CeedRequest *request) {
  return Apply(&(Application){.root = op, .in = in, .out = out}, request);
}
