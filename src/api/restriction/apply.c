// Applies a restriction alone: as a job, or an element at a time for the layouts that only the CPU has.
#include <stdint.h>

#include "api/restriction.h"
#include "api/vector.h"
#include "plan/element.h"

// A view in which each point is an element of its own. `offsets` receives the array to fill.
static int PointView(CeedElemRestriction restriction, CeedInt count, Storage *storage, CeedInt **offsets,
                     Restriction *view) {
  *storage = StorageMake(EngineOf(restriction->object.ceed), count * sizeof **offsets);
  *view = (Restriction){.kind = RESTRICTION_OFFSETS,
                        .num_elem = count,
                        .num_comp = restriction->view.num_comp,
                        .elem_size = 1,
                        .l_size = view->l_size,
                        .node_stride = view->node_stride,
                        .comp_stride = view->comp_stride,
                        .offsets = storage};
  return StorageAccess(storage, CEED_MEM_HOST, ACCESS_OVERWRITE, offsets);
}

// Padding repeats an element's last point going forward, and the transpose ignores it.
static CeedInt NumSlots(const Restriction *points, CeedInt elem, CeedTransposeMode mode) {
  const CeedInt size = RestrictionElemSize(points, elem);
  return size && mode == CEED_NOTRANSPOSE ? points->elem_size : size;
}

// Turns the two sides of a restriction at points into lists of the slots of its padded E-vector.
static int ListPoints(CeedElemRestriction restriction, CeedTransposeMode mode, Job *job, Restriction *l_view,
                      Restriction *e_view) {
  const Restriction *points = &restriction->view;
  if ((CeedSize)points->num_elem * points->elem_size > INT32_MAX)
    return FAIL(CEED_ERROR_DIMENSION, "An E-vector of %d elements, each padded to %d points, is too large",
                points->num_elem, points->elem_size);
  CeedInt count = 0, *l_places, *e_places;
  for (CeedInt elem = 0; elem < points->num_elem; elem++) count += NumSlots(points, elem, mode);
  TRY(PointView(restriction, count, &job->indices[0], &l_places, l_view));
  TRY(PointView(restriction, count, &job->indices[1], &e_places, e_view));

  const CeedInt *offsets = RestrictionOffsets(points);
  for (CeedInt elem = 0; elem < points->num_elem; elem++) {
    const CeedInt last = RestrictionElemSize(points, elem) - 1, num_slots = NumSlots(points, elem, mode);
    for (CeedInt slot = 0; slot < num_slots; slot++) {
      *l_places++ = offsets[offsets[elem] + (slot < last ? slot : last)];
      *e_places++ = elem * points->elem_size + slot;
    }
  }
  return 0;
}

static int Lower(CeedElemRestriction restriction, CeedTransposeMode mode, Job *job) {
  JobClear(job);  // of what a failure left
  Restriction l_view = restriction->view;
  Restriction e_view = BackendStrided(restriction->object.ceed, l_view.num_elem, l_view.elem_size, l_view.num_comp);
  if (l_view.kind == RESTRICTION_POINTS) TRY(ListPoints(restriction, mode, job, &l_view, &e_view));
  const Term sides[2] = {PlainTerm(l_view), PlainTerm(e_view)};
  return TransferLower(job, l_view.elem_size, NULL, sides[mode], sides[!mode]);
}

static int ApplyAsJob(CeedElemRestriction restriction, CeedTransposeMode mode, CeedVector u, CeedVector v) {
  Ceed ceed = restriction->object.ceed;
  Job *job;
  TRY(JobCacheFind(&restriction->jobs, mode, (JobKey){0}, &job));
  if (!JobHasPlan(job)) TRY(Lower(restriction, mode, job));
  const CeedSize num_overwritten = mode == CEED_TRANSPOSE ? 0 : EVectorSize(restriction);
  return TransferRun(ceed, job, (TransferVectors){.input = u, .output = v, .num_overwritten = num_overwritten});
}

// Moves the blocks from `first` up to `end`, between an L-vector and an E-vector that starts with the first of them.
static void MoveBlocks(CeedElemRestriction restriction, CeedInt first, CeedInt end, CeedTransposeMode mode,
                       CeedScalar *l_array, CeedScalar *e_array) {
  const Restriction *view = &restriction->view;
  const CeedSize block_size = restriction->block_size;
  for (CeedInt block = first; block < end; block++) {
    const CeedSize comp_stride = block_size * RestrictionElemSize(view, block);
    for (CeedSize lane = 0; lane < block_size; lane++) {
      const CeedSize elem = block * block_size + lane;
      const ElementValues element = {e_array + lane, block_size, comp_stride};
      if (mode == CEED_NOTRANSPOSE) {
        ElementGather(view, elem < view->num_elem ? elem : view->num_elem - 1, l_array, element);
      } else if (elem < view->num_elem) {
        ElementScatter(view, elem, element, l_array);
      }
    }
    e_array += comp_stride * view->num_comp;
  }
}

static int ApplyOnHost(CeedElemRestriction restriction, CeedInt first, CeedInt end, CeedTransposeMode mode,
                       CeedVector u, CeedVector v) {
  Ceed ceed = restriction->object.ceed;
  Storage *input, *output;
  TRY(RefuseAliasing(u, v));
  TRY(VectorUse(ceed, u, ACCESS_READ, &input));
  TRY(VectorUse(ceed, v, mode == CEED_TRANSPOSE ? ACCESS_UPDATE : ACCESS_OVERWRITE, &output));
  CeedScalar *arrays[2];
  TRY(StorageAccess(input, CEED_MEM_HOST, ACCESS_READ, &arrays[0]));
  TRY(StorageAccess(output, CEED_MEM_HOST, StorageHasData(output) ? ACCESS_UPDATE : ACCESS_OVERWRITE, &arrays[1]));
  if (arrays[0] && arrays[1]) MoveBlocks(restriction, first, end, mode, arrays[mode], arrays[!mode]);
  return 0;
}

static int CheckVectors(CeedElemRestriction restriction, CeedTransposeMode mode, CeedSize e_size, CeedVector u,
                        CeedVector v) {
  REQUIRE(mode == CEED_NOTRANSPOSE || mode == CEED_TRANSPOSE, CEED_ERROR_MINOR, "Unknown transpose mode %d", mode);
  REQUIRE(IsVector(u) && IsVector(v), CEED_ERROR_MINOR,
          "The %s of a CeedElemRestriction is NULL or a sentinel, not a vector", IsVector(u) ? "output" : "input");
  const CeedSize sizes[2] = {restriction->view.l_size, e_size};
  REQUIRE(u->length >= sizes[mode] && v->length >= sizes[!mode], CEED_ERROR_DIMENSION,
          "CeedElemRestriction takes %td entries to %td, but the input has length %td and the output %td", sizes[mode],
          sizes[!mode], u->length, v->length);
  return 0;
}

int CeedElemRestrictionApply(CeedElemRestriction restriction, CeedTransposeMode t_mode, CeedVector u, CeedVector v,
                             CeedRequest *request) {
  REQUIRE_HANDLE(restriction);
  const CeedSize e_size = EVectorSize(restriction);
  TRY(CheckVectors(restriction, t_mode, e_size, u, v));
  CompleteRequest(request);
  if (!e_size) return 0;
  const bool is_ragged = restriction->type == CEED_RESTRICTION_POINTS && !HasDeviceLayouts(restriction->object.ceed);
  if (is_ragged || restriction->block_size > 1)
    return ApplyOnHost(restriction, 0, NumBlocks(restriction), t_mode, u, v);
  return ApplyAsJob(restriction, t_mode, u, v);
}

int CeedElemRestrictionApplyBlock(CeedElemRestriction restriction, CeedInt block, CeedTransposeMode t_mode,
                                  CeedVector u, CeedVector v, CeedRequest *request) {
  REQUIRE_HANDLE(restriction);
  Ceed ceed = restriction->object.ceed;
  REQUIRE(!HasDeviceLayouts(ceed), CEED_ERROR_UNSUPPORTED,
          "Backend does not implement applying a restriction to one block or element");
  REQUIRE(block >= 0 && block < NumBlocks(restriction), CEED_ERROR_DIMENSION,
          "Block %d is out of range for a CeedElemRestriction of %d blocks", block, NumBlocks(restriction));
  const CeedSize num_nodes = (CeedSize)restriction->block_size * RestrictionElemSize(&restriction->view, block);
  TRY(CheckVectors(restriction, t_mode, num_nodes * restriction->view.num_comp, u, v));
  CompleteRequest(request);
  return ApplyOnHost(restriction, block, block + 1, t_mode, u, v);
}

int CeedElemRestrictionApplyAtPointsInElement(CeedElemRestriction restriction, CeedInt elem, CeedTransposeMode t_mode,
                                              CeedVector u, CeedVector v, CeedRequest *request) {
  TRY(RequirePointsElement(restriction, elem));
  return CeedElemRestrictionApplyBlock(restriction, elem, t_mode, u, v, request);
}

static int CountUses(CeedElemRestriction restriction, CeedVector e_vector, CeedVector multiplicity) {
  TRY(CeedVectorSetValue(multiplicity, 1));
  TRY(CeedElemRestrictionApply(restriction, CEED_NOTRANSPOSE, multiplicity, e_vector, CEED_REQUEST_IMMEDIATE));
  TRY(CeedVectorSetValue(multiplicity, 0));
  return CeedElemRestrictionApply(restriction, CEED_TRANSPOSE, e_vector, multiplicity, CEED_REQUEST_IMMEDIATE);
}

int CeedElemRestrictionGetMultiplicity(CeedElemRestriction restriction, CeedVector multiplicity) {
  CeedVector e_vector;
  TRY(CeedElemRestrictionCreateVector(restriction, NULL, &e_vector));
  int status = CheckVectors(restriction, CEED_TRANSPOSE, e_vector->length, e_vector, multiplicity);
  if (!status) status = CountUses(restriction, e_vector, multiplicity);
  CeedVectorDestroy(&e_vector);
  return status;
}
