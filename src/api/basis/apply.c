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
} Request;

void BasisJobsClear(BasisJobs *jobs) {
  for (int t_mode = 0; t_mode < 2; t_mode++)
    for (int is_derivative = 0; is_derivative < 2; is_derivative++) JobClear(&jobs->by_mode[t_mode][is_derivative]);
  JobClear(&jobs->weights);
  StorageClear(&jobs->offsets);
  *jobs = (BasisJobs){0};
}

static CeedInt ValuesPerPoint(const Request *request) {
  return request->mode == CEED_EVAL_WEIGHT ? 1
                                           : BasisNumValues(request->basis, request->mode) * request->basis->num_comp;
}

// Components are slowest. Elements are fastest, except on a GPU and at the caller's points.
static Restriction Layout(const Request *request, CeedInt elem_size, CeedInt num_comp) {
  const CeedInt num_elem = request->num_elem;
  const CeedSize comp_stride = (CeedSize)num_elem * elem_size;
  if (request->places || HasDeviceLayouts(request->basis->object.ceed))
    return RestrictionStrided(num_elem, elem_size, num_comp, 1, comp_stride, elem_size);
  return RestrictionStrided(num_elem, elem_size, num_comp, num_elem, comp_stride, 1);
}

static int CheckModes(const Request *request) {
  REQUIRE(request->t_mode == CEED_NOTRANSPOSE || request->t_mode == CEED_TRANSPOSE, CEED_ERROR_MINOR,
          "Unknown transpose mode %d", request->t_mode);
  REQUIRE(!request->is_added || request->t_mode == CEED_TRANSPOSE, CEED_ERROR_UNSUPPORTED,
          "A CeedBasis adds to its output only with CEED_TRANSPOSE");
  REQUIRE(request->num_elem >= 0, CEED_ERROR_DIMENSION, "A CeedBasis cannot be applied to %d elements",
          request->num_elem);
  const int code = request->places ? CEED_ERROR_UNSUPPORTED : CEED_ERROR_BACKEND;
  const char *name = (unsigned)request->mode <= CEED_EVAL_WEIGHT ? CeedEvalModes[request->mode] : NULL;
  REQUIRE(BasisHasMode(request->basis, request->mode), code,
          "A CeedBasis in an %s cannot be applied with evaluation mode '%s'", CeedFESpaces[request->basis->space],
          name ? name : "unknown");
  REQUIRE(request->mode != CEED_EVAL_WEIGHT || request->t_mode == CEED_NOTRANSPOSE, code,
          "CEED_EVAL_WEIGHT has no transpose");
  return 0;
}

static int CheckVectors(const Request *request, CeedInt num_points) {
  CeedBasis basis = request->basis;
  const bool has_input = request->mode != CEED_EVAL_WEIGHT;
  REQUIRE(IsVector(request->v), CEED_ERROR_MINOR, "The output of a CeedBasis is NULL or a sentinel, not a vector");
  REQUIRE(!has_input || IsVector(request->u), CEED_ERROR_BACKEND,
          "A CeedBasis needs an input vector for every evaluation mode but CEED_EVAL_WEIGHT");
  const CeedSize num_elem = request->num_elem, input_length = has_input ? request->u->length : 0;
  const CeedSize sizes[2] = {has_input ? num_elem * basis->num_nodes * basis->num_comp : 0,
                             num_elem * num_points * ValuesPerPoint(request)};
  const CeedSize input_size = sizes[request->t_mode], output_size = sizes[!request->t_mode];
  REQUIRE(input_length >= input_size && request->v->length >= output_size, CEED_ERROR_DIMENSION,
          "Input/output vectors too short for basis and evaluation mode: lengths %td and %td, where %td elements need "
          "%td and %td",
          input_length, request->v->length, num_elem, input_size, output_size);
  return 0;
}

// `values` is the layout at the points, and `places` that of the caller's points, if any.
static int Run(const Request *request, BasisJobs *jobs, Restriction values, const Restriction *places) {
  CeedBasis basis = request->basis;
  Ceed ceed = basis->object.ceed;
  const bool is_weights = request->mode == CEED_EVAL_WEIGHT;
  Job *job = is_weights ? &jobs->weights : &jobs->by_mode[request->t_mode][request->mode != CEED_EVAL_INTERP];
  if (!IsLowered(job)) {
    const Term nodes = {.mode = request->mode,
                        .size = values.num_comp,
                        .restriction = Layout(request, basis->num_nodes, basis->num_comp),
                        .basis = BasisOf(basis)};
    const Term sides[2] = {nodes, PlainTerm(values)};
    TRY(TransferLower(job, basis->num_points, places, sides[request->t_mode], sides[!request->t_mode]));
  }

  TransferVectors vectors = {.input = is_weights ? NULL : request->u, .places = request->places, .output = request->v};
  if (!request->is_added)
    vectors.num_overwritten = request->t_mode == CEED_TRANSPOSE ? request->v->length : values.l_size;
  return TransferRun(ceed, job, vectors);
}

static int ApplyToNoPoints(const Request *request) {
  return request->t_mode == CEED_TRANSPOSE && !request->is_added ? CeedVectorSetValue(request->v, 0) : 0;
}

static int Apply(const Request *request) {
  CeedBasis basis = request->basis;
  REQUIRE_HANDLE(basis);
  TRY(CheckModes(request));
  TRY(CheckVectors(request, basis->num_points));
  if (!request->num_elem) return ApplyToNoPoints(request);
  BasisJobs *jobs = &basis->quadrature_jobs;
  if (jobs->num_elem != request->num_elem) BasisJobsClear(jobs);
  jobs->num_elem = request->num_elem;
  return Run(request, jobs, Layout(request, basis->num_points, ValuesPerPoint(request)), NULL);
}

int CeedBasisApply(CeedBasis basis, CeedInt num_elem, CeedTransposeMode t_mode, CeedEvalMode eval_mode, CeedVector u,
                   CeedVector v) {
  return Apply(&(Request){basis, num_elem, t_mode, eval_mode, false, u, v, NULL});
}

int CeedBasisApplyAdd(CeedBasis basis, CeedInt num_elem, CeedTransposeMode t_mode, CeedEvalMode eval_mode, CeedVector u,
                      CeedVector v) {
  return Apply(&(Request){basis, num_elem, t_mode, eval_mode, true, u, v, NULL});
}

static int FindMostPoints(const Request *request, const CeedInt *counts, CeedInt *most) {
  REQUIRE(counts || !request->num_elem, CEED_ERROR_MINOR, "The numbers of points are NULL");
  *most = 0;
  for (CeedInt elem = 0; elem < request->num_elem; elem++) {
    REQUIRE(counts[elem] >= 0, CEED_ERROR_DIMENSION, "Element %d has %d points", elem, counts[elem]);
    *most = CeedIntMax(*most, counts[elem]);
  }
  REQUIRE(request->num_elem * ((CeedSize)*most + 1) < INT32_MAX, CEED_ERROR_DIMENSION,
          "Too many points for one call: %d elements, each padded to %d", request->num_elem, *most);
  return 0;
}

static bool HasCounts(const BasisJobs *jobs, CeedInt num_elem, const CeedInt *counts) {
  if (jobs->num_elem != num_elem) return false;
  const CeedInt *offsets = jobs->offsets.sides[CEED_MEM_HOST].data;
  for (CeedInt elem = 0; elem < num_elem; elem++)
    if (offsets[elem + 1] - offsets[elem] != counts[elem]) return false;
  return true;
}

// Point i of element e is number e * most + i.
static int SetCounts(BasisJobs *jobs, Engine *engine, CeedInt num_elem, const CeedInt *counts, CeedInt most) {
  BasisJobsClear(jobs);
  CeedInt end = num_elem + 1, *offsets;
  for (CeedInt elem = 0; elem < num_elem; elem++) end += counts[elem];
  jobs->offsets = StorageMake(engine, end * sizeof *offsets);
  TRY(StorageAccess(&jobs->offsets, CEED_MEM_HOST, ACCESS_OVERWRITE, &offsets));
  offsets[0] = num_elem + 1;
  for (CeedInt elem = 0; elem < num_elem; elem++) {
    offsets[elem + 1] = offsets[elem] + counts[elem];
    for (CeedInt i = 0; i < counts[elem]; i++) offsets[offsets[elem] + i] = elem * most + i;
  }
  jobs->num_elem = num_elem;
  return 0;
}

static Restriction PointLayout(BasisJobs *jobs, CeedInt most, CeedInt num_comp) {
  const CeedSize num_slots = (CeedSize)jobs->num_elem * most;
  return (Restriction){.kind = RESTRICTION_POINTS,
                       .num_elem = jobs->num_elem,
                       .num_comp = num_comp,
                       .elem_size = most,
                       .l_size = num_slots * num_comp,
                       .node_stride = 1,
                       .comp_stride = num_slots,
                       .offsets = &jobs->offsets};
}

static int ApplyAtPoints(Request request, const CeedInt *counts) {
  CeedBasis basis = request.basis;
  CeedInt most;
  if (!request.places) request.places = CEED_VECTOR_NONE;
  TRY(RequireTensorBasis(basis));
  TRY(CheckModes(&request));
  TRY(FindMostPoints(&request, counts, &most));
  TRY(CheckVectors(&request, most));
  if (request.mode == CEED_EVAL_WEIGHT) return CeedVectorSetValue(request.v, 1);
  if (!most) return ApplyToNoPoints(&request);

  Ceed ceed = basis->object.ceed;
  const CeedSize needed = (CeedSize)basis->dim * request.num_elem * most,
                 length = IsVector(request.places) ? request.places->length : 0;
  REQUIRE(length >= needed, CEED_ERROR_DIMENSION,
          "The reference coordinates have length %td, but %d elements of %d points in %d dimensions need %td", length,
          request.num_elem, most, basis->dim, needed);
  BasisJobs *jobs = &basis->point_jobs;
  if (!HasCounts(jobs, request.num_elem, counts)) TRY(SetCounts(jobs, EngineOf(ceed), request.num_elem, counts, most));
  const Restriction places = PointLayout(jobs, most, basis->dim);
  return Run(&request, jobs, PointLayout(jobs, most, ValuesPerPoint(&request)), &places);
}

int CeedBasisApplyAtPoints(CeedBasis basis, CeedInt num_elem, const CeedInt *num_points, CeedTransposeMode t_mode,
                           CeedEvalMode eval_mode, CeedVector x_ref, CeedVector u, CeedVector v) {
  return ApplyAtPoints((Request){basis, num_elem, t_mode, eval_mode, false, u, v, x_ref}, num_points);
}

int CeedBasisApplyAddAtPoints(CeedBasis basis, CeedInt num_elem, const CeedInt *num_points, CeedTransposeMode t_mode,
                              CeedEvalMode eval_mode, CeedVector x_ref, CeedVector u, CeedVector v) {
  return ApplyAtPoints((Request){basis, num_elem, t_mode, eval_mode, true, u, v, x_ref}, num_points);
}
