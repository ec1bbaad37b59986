// Creating, naming and destroying operators.
#include "api/operator/operator.h"

#include <stdlib.h>

#include "api/context.h"
#include "api/library.h"
#include "base/memory.h"

static int DestroyObject(CeedObject *object) { return CeedOperatorDestroy((CeedOperator *)object); }

static const ObjectClass operator_class = {.view = OperatorView, .destroy = DestroyObject};

static int CreateEmpty(Ceed ceed, CeedOperator *op) {
  REQUIRE_ARGUMENTS(ceed, op);
  TRY(NEW(1, op));
  ObjectInit(&(*op)->object, ceed, &operator_class);
  return 0;
}

int CeedOperatorCreate(Ceed ceed, CeedQFunction qf, CeedQFunction dqf, CeedQFunction dqfT, CeedOperator *op) {
  REQUIRE(IsQFunction(qf), CEED_ERROR_MINOR, "An operator needs a QFunction, not NULL or CEED_QFUNCTION_NONE");
  REQUIRE(!ceed || EngineOf(qf->object.ceed)->side == CEED_MEM_HOST || SharesDevice(ceed, qf->object.ceed),
          CEED_ERROR_INCOMPATIBLE, "An operator cannot use a QFunction from another device");
  TRY(CreateEmpty(ceed, op));
  ObjectRetain((*op)->qfunction = qf);
  ObjectRetain((*op)->derivatives[0] = dqf);
  ObjectRetain((*op)->derivatives[1] = dqfT);
  return 0;
}

int CeedOperatorCreateAtPoints(Ceed ceed, CeedQFunction qf, CeedQFunction dqf, CeedQFunction dqfT, CeedOperator *op) {
  TRY(CeedOperatorCreate(ceed, qf, dqf, dqfT, op));
  (*op)->is_at_points = true;
  return 0;
}

int CeedOperatorCreateComposite(Ceed ceed, CeedOperator *op) {
  TRY(CreateEmpty(ceed, op));
  (*op)->is_composite = true;
  return 0;
}

int CeedOperatorReference(CeedOperator op) {
  REQUIRE_HANDLE(op);
  ObjectRetain(op);
  return 0;
}

int CeedOperatorReferenceCopy(CeedOperator op, CeedOperator *op_copy) { return ObjectReferenceCopy(op, op_copy); }

// A part that refuses to go, such as a locked vector, fails the call and stays with the caller who locked it.
int CeedOperatorDestroy(CeedOperator *op) {
  CeedOperator self = op ? *op : NULL;
  if (op) *op = NULL;
  if (!self || !ObjectIsLastReference(self)) return 0;
  DropJobs(self);
  DropAssemblyData(self);
  int status = DropJacobian(self);
  status = LaterFailure(FieldsFree(self), status);
  status = LaterFailure(CeedElemRestrictionDestroy(&self->places), status);
  status = LaterFailure(CeedVectorDestroy(&self->coordinates), status);
  for (int i = 0; i < 2; i++) status = LaterFailure(CeedQFunctionDestroy(&self->derivatives[i]), status);
  status = LaterFailure(CeedQFunctionDestroy(&self->qfunction), status);
  for (CeedInt i = 0; i < self->num_subs; i++) status = LaterFailure(CeedOperatorDestroy(&self->subs[i]), status);
  for (CeedInt i = 0; i < self->num_labels; i++) LabelFree(self->labels[i].label);
  CeedDestroy(&self->object.ceed);
  free(self->subs);
  free(self->labels);
  free(self->members);
  free(self->pending);
  free(self->name);
  free(self);
  return status;
}

int CeedOperatorSetName(CeedOperator op, const char *name) {
  REQUIRE_HANDLE(op);
  char *copy = NULL;
  if (name && *name) TRY(CopyString(name, &copy));
  free(op->name);
  op->name = copy;
  return 0;
}

int CeedOperatorSetEnableCudaGraph(CeedOperator op, CEED_UNUSED bool enable_graph) {
  REQUIRE_HANDLE(op);
  return 0;
}

int CeedOperatorSetNumViewTabs(CeedOperator op, CeedInt num_tabs) {
  return CeedObjectSetNumViewTabs((CeedObject)op, num_tabs);
}

int CeedOperatorGetNumViewTabs(CeedOperator op, CeedInt *num_tabs) {
  return CeedObjectGetNumViewTabs((CeedObject)op, num_tabs);
}

int CeedOperatorGetCeed(CeedOperator op, Ceed *ceed) { return CeedObjectGetCeed((CeedObject)op, ceed); }

Ceed CeedOperatorReturnCeed(CeedOperator op) { return CeedObjectReturnCeed((CeedObject)op); }
