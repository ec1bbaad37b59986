// The matrix of a QFunction at every point: assembling it, and keeping it for later assembly.
#include <stdint.h>
#include <stdlib.h>

#include "api/operator/operator.h"
#include "base/integers.h"
#include "base/memory.h"
#include "plan/pattern.h"

// The levels of a multigrid hierarchy share one.
struct KeptJacobian {
  int num_references;
  CeedVector vector;  // NULL until it is first assembled
  CeedElemRestriction restriction;
  bool is_reused, is_stale;
};

static int EnsureKept(CeedOperator op) {
  if (op->jacobian) return 0;
  TRY(NEW(1, &op->jacobian));
  op->jacobian->num_references = 1;
  return 0;
}

static int DestroyPair(CeedVector *vector, CeedElemRestriction *restriction) {
  const int status = CeedElemRestrictionDestroy(restriction);
  return LaterFailure(CeedVectorDestroy(vector), status);
}

int DropJacobian(CeedOperator op) {
  KeptJacobian *kept = op->jacobian;
  op->jacobian = NULL;
  if (!kept || --kept->num_references) return 0;
  const int status = DestroyPair(&kept->vector, &kept->restriction);
  free(kept);
  return status;
}

int ShareJacobian(CeedOperator op, CeedOperator heir) {
  TRY(EnsureKept(op));
  heir->jacobian = op->jacobian;
  heir->jacobian->num_references++;
  return 0;
}

void MarkJacobianStale(CeedOperator op) {
  if (op->jacobian) op->jacobian->is_stale = true;
}

bool KeepsJacobian(CeedOperator op) {
  return !op->is_at_points && op->jacobian && (op->jacobian->is_reused || op->jacobian->vector);
}

bool JacobianIsCurrent(CeedOperator op) {
  return op->jacobian && op->jacobian->vector && op->jacobian->is_reused && !op->jacobian->is_stale;
}

static CeedSize NumEntriesAtPoint(CeedOperator op) {
  return NumActiveValues(&op->sides[INPUT]) * NumActiveValues(&op->sides[OUTPUT]);
}

static int CreateRestriction(CeedOperator op, CeedElemRestriction *restriction) {
  Ceed ceed = op->object.ceed;
  const CeedSize size = NumEntriesAtPoint(op);
  CeedSize num_points = (CeedSize)op->num_elem * op->num_points, length;
  if (op->is_at_points) {
    const Restriction *places = &op->places->view;
    num_points = op->places->num_points ? Max(LastIndex(places) / places->num_comp + 1, op->places->num_points) : 0;
  }
  REQUIRE(size <= INT32_MAX && !__builtin_mul_overflow(num_points, size, &length), CEED_ERROR_DIMENSION,
          "The QFunction of operator '%s' is too large to assemble: %td entries at each of %td points",
          OperatorName(op), size, num_points);
  if (op->is_at_points)
    return CeedElemRestrictionCreateAtPoints(ceed, op->num_elem, op->places->num_points, size, length, CEED_MEM_HOST,
                                             CEED_COPY_VALUES, RestrictionOffsets(&op->places->view), restriction);
  const Restriction layout = BackendStrided(ceed, op->num_elem, op->num_points, size);
  const CeedInt strides[3] = {layout.node_stride, layout.comp_stride, layout.elem_stride};
  const bool fits = layout.comp_stride <= INT32_MAX && layout.elem_stride <= INT32_MAX;
  return CeedElemRestrictionCreateStrided(ceed, op->num_elem, op->num_points, size, length,
                                          fits ? strides : CEED_STRIDES_BACKEND, restriction);
}

static int Evaluate(CeedOperator op, CeedVector vector, CeedElemRestriction restriction) {
  if (!op->num_elem) return 0;
  Restriction layout = RestrictionOf(restriction);
  if (op->is_at_points) layout.offsets = op->places->view.offsets;  // the plan may outlive `restriction`
  TRY(ChooseJob(op, GOAL_JACOBIAN, NULL, &layout));
  TRY(UsePassiveInputs(op, vector));
  Output output = {.is_overwritten = true};
  TRY(VectorUse(op->object.ceed, vector, ACCESS_OVERWRITE, &output.storage));
  return RunJob(op, &output);
}

static int CreatePair(CeedOperator op, CeedVector *result, CeedElemRestriction *result_restriction) {
  CeedVector vector = NULL;
  CeedElemRestriction restriction;
  TRY(CreateRestriction(op, &restriction));
  int status = CeedElemRestrictionCreateVector(restriction, &vector, NULL);
  if (!status) status = Evaluate(op, vector, restriction);
  if (status) {
    DestroyPair(&vector, &restriction);
    return status;
  }
  *result = vector;
  *result_restriction = restriction;
  return 0;
}

// Fields and points may have been replaced since the pair was made.
static int FitsOperator(CeedOperator op, CeedElemRestriction restriction, bool *fits) {
  const Restriction *view = &restriction->view;
  *fits = view->num_elem == op->num_elem && view->num_comp == NumEntriesAtPoint(op) &&
          (op->is_at_points || view->elem_size == op->num_points);
  return *fits && op->is_at_points ? CeedElemRestrictionAtPointsAreCompatible(restriction, op->places, fits) : 0;
}

static int RefreshKept(CeedOperator op) {
  TRY(EnsureKept(op));
  KeptJacobian *kept = op->jacobian;
  bool fits = false;
  if (kept->vector) TRY(FitsOperator(op, kept->restriction, &fits));
  if (fits && JacobianIsCurrent(op)) return 0;
  kept->is_stale = true;  // until the new values are whole
  if (!fits) TRY(DestroyPair(&kept->vector, &kept->restriction));
  TRY(fits ? Evaluate(op, kept->vector, kept->restriction) : CreatePair(op, &kept->vector, &kept->restriction));
  kept->is_stale = false;
  return 0;
}

int GetJacobian(CeedOperator op, bool is_kept, CeedVector *vector, CeedElemRestriction *restriction) {
  TRY(RequirePoints(op));
  TRY(CheckLinear(op, GOAL_JACOBIAN));
  if (!is_kept) return CreatePair(op, vector, restriction);
  TRY(RefreshKept(op));
  ObjectRetain(*vector = op->jacobian->vector);
  ObjectRetain(*restriction = op->jacobian->restriction);
  return 0;
}

static int BeginAssembly(CeedOperator op, const CeedVector *assembled, const CeedElemRestriction *rstr,
                         CeedRequest *request) {
  TRY(CeedOperatorCheckReady(op));
  REQUIRE_PLAIN(op, CEED_ERROR_UNSUPPORTED);
  REQUIRE_POINTERS(assembled, rstr);
  CompleteRequest(request);
  return 0;
}

int CeedOperatorLinearAssembleQFunction(CeedOperator op, CeedVector *assembled, CeedElemRestriction *rstr,
                                        CeedRequest *request) {
  TRY(BeginAssembly(op, assembled, rstr, request));
  return GetJacobian(op, false, assembled, rstr);
}

int CeedOperatorLinearAssembleQFunctionBuildOrUpdate(CeedOperator op, CeedVector *assembled, CeedElemRestriction *rstr,
                                                     CeedRequest *request) {
  TRY(BeginAssembly(op, assembled, rstr, request));
  CeedVector old = *assembled;
  CeedElemRestriction old_restriction = old ? *rstr : NULL;
  TRY(GetJacobian(op, true, assembled, rstr));
  return DestroyPair(&old, &old_restriction);
}

static int EnsureMembersKeep(CeedOperator op) {
  REQUIRE_HANDLE(op);
  TRY(ListMembers(op));
  for (CeedInt m = 0; m < op->num_members; m++) TRY(EnsureKept(op->members[m]));
  return 0;
}

int CeedOperatorSetQFunctionAssemblyReuse(CeedOperator op, bool reuse_assembly_data) {
  TRY(EnsureMembersKeep(op));
  for (CeedInt m = 0; m < op->num_members; m++) {
    op->members[m]->jacobian->is_reused = reuse_assembly_data;
    MarkJacobianStale(op->members[m]);
  }
  return 0;
}

int CeedOperatorSetQFunctionAssemblyDataUpdateNeeded(CeedOperator op, bool needs_data_update) {
  TRY(EnsureMembersKeep(op));
  for (CeedInt m = 0; m < op->num_members; m++) op->members[m]->jacobian->is_stale = needs_data_update;
  return 0;
}

int CeedOperatorAssemblyDataStrip(CeedOperator op) {
  REQUIRE_HANDLE(op);
  TRY(ListMembers(op));
  for (CeedInt m = 0; m < op->num_members; m++) {
    TRY(DropJacobian(op->members[m]));
    DropAssemblyData(op->members[m]);
  }
  return 0;
}
