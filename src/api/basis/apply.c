// Applies a basis alone, at its quadrature points or at the caller's points.
#include <stdint.h>

#include "api/basis.h"
#include "api/vector.h"

typedef struct {
  CeedBasis basis;
  CeedInt num_elem;
  CeedTransposeMode t_mode;
  CeedEvalMode mode;
  bool is_added;
  CeedVector u, v;
  CeedVector places;  // NULL at the quadrature points
} BasisCall;

// Programs apply a basis to the few elements of a patch, whose number keeps changing, so several numbers keep their
// jobs: as many as the values of one element, to which a job's scratch is proportional, go into MAX_KEPT_VALUES.
enum { MAX_KEPT_COUNTS = 67, MAX_KEPT_VALUES = 1 << 14, NUM_OPERATIONS = 5 };

static int FindJob(const BasisCall *call, Job **job) {
  const int operation = call->mode == CEED_EVAL_WEIGHT ? 4 : 2 * call->t_mode + (call->mode != CEED_EVAL_INTERP);
  const CeedInt num_values = call->basis->num_comp * CeedIntMax(call->basis->num_nodes, call->basis->num_points);
  const int row = call->places ? 0 : 1 + call->num_elem % CeedIntMin(MAX_KEPT_COUNTS, 1 + MAX_KEPT_VALUES / num_values);
  return JobCacheFind(&call->basis->jobs, row * NUM_OPERATIONS + operation, (JobKey){.variant = call->num_elem}, job);
}

static CeedInt ValuesPerPoint(const BasisCall *call) {
  return call->mode == CEED_EVAL_WEIGHT ? 1 : BasisNumValues(call->basis, call->mode) * call->basis->num_comp;
}

// Components are slowest. Elements are fastest, except on a GPU and at the caller's points.
static Restriction Layout(const BasisCall *call, CeedInt elem_size, CeedInt num_comp) {
  const CeedInt num_elem = call->num_elem;
  const CeedSize comp_stride = (CeedSize)num_elem * elem_size;
  if (call->places || HasDeviceLayouts(call->basis->object.ceed))
    return RestrictionStrided(num_elem, elem_size, num_comp, 1, comp_stride, elem_size);
  return RestrictionStrided(num_elem, elem_size, num_comp, num_elem, comp_stride, 1);
}

static int CheckModes(const BasisCall *call) {
  REQUIRE(call->t_mode == CEED_NOTRANSPOSE || call->t_mode == CEED_TRANSPOSE, CEED_ERROR_MINOR,
          "Unknown transpose mode %d", call->t_mode);
  REQUIRE(!call->is_added || call->t_mode == CEED_TRANSPOSE, CEED_ERROR_UNSUPPORTED,
          "A CeedBasis adds to its output only with CEED_TRANSPOSE");
  REQUIRE(call->num_elem >= 0, CEED_ERROR_DIMENSION, "A CeedBasis cannot be applied to %d elements", call->num_elem);
  const int code = call->places ? CEED_ERROR_UNSUPPORTED : CEED_ERROR_BACKEND;
  const char *name = (unsigned)call->mode <= CEED_EVAL_WEIGHT ? CeedEvalModes[call->mode] : NULL;
  REQUIRE(BasisHasMode(call->basis, call->mode), code,
          "A CeedBasis in an %s cannot be applied with evaluation mode '%s'", CeedFESpaces[call->basis->space],
          name ? name : "unknown");
  REQUIRE(call->mode != CEED_EVAL_WEIGHT || call->t_mode == CEED_NOTRANSPOSE, code,
          "CEED_EVAL_WEIGHT has no transpose");
  return 0;
}

static int CheckVectors(const BasisCall *call, CeedInt num_points) {
  CeedBasis basis = call->basis;
  const bool has_input = call->mode != CEED_EVAL_WEIGHT;
  REQUIRE(IsVector(call->v), CEED_ERROR_MINOR, "The output of a CeedBasis is NULL or a sentinel, not a vector");
  REQUIRE(!has_input || IsVector(call->u), CEED_ERROR_BACKEND,
          "A CeedBasis needs an input vector for every evaluation mode but CEED_EVAL_WEIGHT");
  const CeedSize num_elem = call->num_elem, input_length = has_input ? call->u->length : 0;
  const CeedSize sizes[2] = {has_input ? num_elem * basis->num_nodes * basis->num_comp : 0,
                             num_elem * num_points * ValuesPerPoint(call)};
  const CeedSize input_size = sizes[call->t_mode], output_size = sizes[!call->t_mode];
  REQUIRE(input_length >= input_size && call->v->length >= output_size, CEED_ERROR_DIMENSION,
          "Input/output vectors too short for basis and evaluation mode: lengths %td and %td, where %td elements need "
          "%td and %td",
          input_length, call->v->length, num_elem, input_size, output_size);
  return 0;
}

// `values` is the layout at the points, and `places` that of the caller's points, if any.
static int Run(const BasisCall *call, Job *job, Restriction values, const Restriction *places) {
  CeedBasis basis = call->basis;
  Ceed ceed = basis->object.ceed;
  const bool is_weights = call->mode == CEED_EVAL_WEIGHT;
  if (!JobHasPlan(job)) {
    const Term nodes = {.mode = call->mode,
                        .size = values.num_comp,
                        .restriction = Layout(call, basis->num_nodes, basis->num_comp),
                        .basis = BasisOf(basis)};
    const Term sides[2] = {nodes, PlainTerm(values)};
    TRY(TransferLower(job, basis->num_points, places, sides[call->t_mode], sides[!call->t_mode]));
  }

  TransferVectors vectors = {.input = is_weights ? NULL : call->u, .places = call->places, .output = call->v};
  if (!call->is_added) vectors.num_overwritten = call->t_mode == CEED_TRANSPOSE ? call->v->length : values.l_size;
  return TransferRun(ceed, job, vectors);
}

static int ApplyToNoPoints(const BasisCall *call) {
  return call->t_mode == CEED_TRANSPOSE && !call->is_added ? CeedVectorSetValue(call->v, 0) : 0;
}

static int Apply(const BasisCall *call) {
  CeedBasis basis = call->basis;
  REQUIRE_HANDLE(basis);
  TRY(CheckModes(call));
  TRY(CheckVectors(call, basis->num_points));
  if (!call->num_elem) return ApplyToNoPoints(call);
  Job *job;
  TRY(FindJob(call, &job));
  return Run(call, job, Layout(call, basis->num_points, ValuesPerPoint(call)), NULL);
}

int CeedBasisApply(CeedBasis basis, CeedInt num_elem, CeedTransposeMode t_mode, CeedEvalMode eval_mode, CeedVector u,
                   CeedVector v) {
  return Apply(&(BasisCall){basis, num_elem, t_mode, eval_mode, false, u, v, NULL});
}

int CeedBasisApplyAdd(CeedBasis basis, CeedInt num_elem, CeedTransposeMode t_mode, CeedEvalMode eval_mode, CeedVector u,
                      CeedVector v) {
  return Apply(&(BasisCall){basis, num_elem, t_mode, eval_mode, true, u, v, NULL});
}

static int FindMostPoints(const BasisCall *call, const CeedInt *counts, CeedInt *most) {
  REQUIRE(counts || !call->num_elem, CEED_ERROR_MINOR, "The numbers of points are NULL");
  *most = 0;
  for (CeedInt elem = 0; elem < call->num_elem; elem++) {
    REQUIRE(counts[elem] >= 0, CEED_ERROR_DIMENSION, "Element %d has %d points", elem, counts[elem]);
    *most = CeedIntMax(*most, counts[elem]);
  }
  REQUIRE(call->num_elem * ((CeedSize)*most + 1) < INT32_MAX, CEED_ERROR_DIMENSION,
          "Too many points for one call: %d elements, each padded to %d", call->num_elem, *most);
  return 0;
}

static bool HasCounts(const Job *job, CeedInt num_elem, const CeedInt *counts) {
  if (!JobHasPlan(job)) return false;
  const CeedInt *offsets = job->indices[0].sides[CEED_MEM_HOST].data;
  for (CeedInt elem = 0; elem < num_elem; elem++)
    if (offsets[elem + 1] - offsets[elem] != counts[elem]) return false;
  return true;
}

// Point i of element e is number e * most + i.
static int SetCounts(Job *job, Engine *engine, CeedInt num_elem, const CeedInt *counts, CeedInt most) {
  JobClear(job);
  CeedInt end = num_elem + 1, *offsets;
  for (CeedInt elem = 0; elem < num_elem; elem++) end += counts[elem];
  job->indices[0] = StorageMake(engine, end * sizeof *offsets);
  TRY(StorageAccess(&job->indices[0], CEED_MEM_HOST, ACCESS_OVERWRITE, &offsets));
  offsets[0] = num_elem + 1;
  for (CeedInt elem = 0; elem < num_elem; elem++) {
    offsets[elem + 1] = offsets[elem] + counts[elem];
    for (CeedInt i = 0; i < counts[elem]; i++) offsets[offsets[elem] + i] = elem * most + i;
  }
  return 0;
}

static Restriction PointLayout(Job *job, CeedInt num_elem, CeedInt most, CeedInt num_comp) {
  const CeedSize num_slots = (CeedSize)num_elem * most;
  return (Restriction){.kind = RESTRICTION_POINTS,
                       .num_elem = num_elem,
                       .num_comp = num_comp,
                       .elem_size = most,
                       .l_size = num_slots * num_comp,
                       .node_stride = 1,
                       .comp_stride = num_slots,
                       .offsets = &job->indices[0]};
}

static int ApplyAtPoints(BasisCall call, const CeedInt *counts) {
  CeedBasis basis = call.basis;
  CeedInt most;
  if (!call.places) call.places = CEED_VECTOR_NONE;
  TRY(RequireTensorBasis(basis));
  TRY(CheckModes(&call));
  TRY(FindMostPoints(&call, counts, &most));
  TRY(CheckVectors(&call, most));
  if (call.mode == CEED_EVAL_WEIGHT) return CeedVectorSetValue(call.v, 1);
  if (!most) return ApplyToNoPoints(&call);

  Ceed ceed = basis->object.ceed;
  const CeedSize needed = (CeedSize)basis->dim * call.num_elem * most,
                 length = IsVector(call.places) ? call.places->length : 0;
  REQUIRE(length >= needed, CEED_ERROR_DIMENSION,
          "The reference coordinates have length %td, but %d elements of %d points in %d dimensions need %td", length,
          call.num_elem, most, basis->dim, needed);
  Job *job;
  TRY(FindJob(&call, &job));
  if (!HasCounts(job, call.num_elem, counts)) TRY(SetCounts(job, EngineOf(ceed), call.num_elem, counts, most));
  const Restriction places = PointLayout(job, call.num_elem, most, basis->dim);
  return Run(&call, job, PointLayout(job, call.num_elem, most, ValuesPerPoint(&call)), &places);
}

int CeedBasisApplyAtPoints(CeedBasis basis, CeedInt num_elem, const CeedInt *num_points, CeedTransposeMode t_mode,
                           CeedEvalMode eval_mode, CeedVector x_ref, CeedVector u, CeedVector v) {
  return ApplyAtPoints((BasisCall){basis, num_elem, t_mode, eval_mode, false, u, v, x_ref}, num_points);
}

int CeedBasisApplyAddAtPoints(CeedBasis basis, CeedInt num_elem, const CeedInt *num_points, CeedTransposeMode t_mode,
                              CeedEvalMode eval_mode, CeedVector x_ref, CeedVector u, CeedVector v) {
  return ApplyAtPoints((BasisCall){basis, num_elem, t_mode, eval_mode, true, u, v, x_ref}, num_points);
}
