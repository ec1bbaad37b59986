// Checks the description of a restriction, and makes, copies and destroys the object.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "api/restriction/description.h"
#include "base/memory.h"

static int ViewObject(CeedObject object, FILE *stream) {
  return CeedElemRestrictionView((CeedElemRestriction)object, stream);
}
static int DestroyObject(CeedObject *object) { return CeedElemRestrictionDestroy((CeedElemRestriction *)object); }
static const ObjectClass restriction_class = {ViewObject, DestroyObject};

Restriction BackendStrided(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp) {
  const CeedSize size = elem_size;
  return HasDeviceLayouts(ceed) ? RestrictionStrided(num_elem, elem_size, num_comp, 1, num_elem * size, size)
                                : RestrictionStrided(num_elem, elem_size, num_comp, 1, size, size * num_comp);
}

static int RequireAtLeast(const char *what, CeedSize value, CeedSize least) {
  if (value >= least) return 0;
  return FAIL(CEED_ERROR_DIMENSION, "CeedElemRestriction %s is %td, but must be at least %td", what, value, least);
}

// Within these limits no product of sizes overflows.
static int CheckProducts(CeedSize num_elem, CeedInt elem_size, CeedInt num_comp) {
  const CeedSize elem_values = (CeedSize)elem_size * num_comp;
  if (elem_values <= INT32_MAX && num_elem * elem_values <= PTRDIFF_MAX / 16) return 0;
  return FAIL(CEED_ERROR_DIMENSION, "CeedElemRestriction is too large: %td elements of %d nodes and %d components",
              num_elem, elem_size, num_comp);
}

static int CheckSizes(const RestrictionDescription *given) {
  TRY(RequireAtLeast("number of elements", given->num_elem, 0));
  TRY(RequireAtLeast("number of components", given->num_comp, 1));
  if (given->type == CEED_RESTRICTION_POINTS) {
    TRY(RequireAtLeast("number of points", given->num_points, 0));
    return RequireAtLeast("L-vector size", given->l_size, (CeedSize)given->num_points * given->num_comp);
  }
  TRY(RequireAtLeast("element size", given->elem_size, 1));
  if (given->is_blocked) TRY(RequireAtLeast("block size", given->block_size, 1));
  TRY(CheckProducts((CeedSize)given->num_elem + given->block_size, given->elem_size, given->num_comp));
  if (given->type == CEED_RESTRICTION_STRIDED)
    return RequireAtLeast("L-vector size", given->l_size,
                          (CeedSize)given->num_elem * given->elem_size * given->num_comp);
  if (given->num_comp > 1) TRY(RequireAtLeast("component stride", given->comp_stride, 1));
  return RequireAtLeast("L-vector size", given->l_size, 0);
}

static int SetStrides(Ceed ceed, const RestrictionDescription *given, CeedElemRestriction restriction) {
  const CeedInt *strides = given->strides, counts[3] = {given->elem_size, given->num_comp, given->num_elem};
  if (!strides) return FAIL(CEED_ERROR_MINOR, "CeedElemRestriction strides are NULL");
  memcpy(restriction->given_strides, strides, sizeof restriction->given_strides);
  restriction->has_backend_strides = !strides[0] && !strides[1] && !strides[2];
  if (restriction->has_backend_strides) {
    restriction->view = BackendStrided(ceed, given->num_elem, given->elem_size, given->num_comp);
    return 0;
  }

  CeedSize room = given->l_size - 1;
  for (int axis = 0; given->num_elem && axis < 3; axis++) {
    const CeedSize reach = (CeedSize)(counts[axis] - 1) * strides[axis];
    if (reach < 0 || reach > room)
      return FAIL(
          CEED_ERROR_BACKEND,
          "Strides [%d, %d, %d] of %d nodes, %d components and %d elements reach outside an L-vector of size %td",
          strides[0], strides[1], strides[2], counts[0], counts[1], counts[2], given->l_size);
    room -= reach;
  }
  restriction->view =
      RestrictionStrided(given->num_elem, given->elem_size, given->num_comp, strides[0], strides[1], strides[2]);
  return 0;
}

// An array to be adopted is only borrowed until nothing more can fail, so that a refusal leaves it with the caller.
static int SetArray(const RestrictionDescription *given, const char *what, size_t bytes, const void *array,
                    Storage *storage) {
  if (bytes && !array) return FAIL(CEED_ERROR_BACKEND, "CeedElemRestriction %s are NULL", what);
  CeedCopyMode mode = given->copy_mode;
  if (mode == CEED_USE_POINTER && given->is_blocked) mode = CEED_COPY_VALUES;  // programs free these early
  if (mode == CEED_OWN_POINTER) mode = CEED_USE_POINTER;
  storage->bytes = bytes;
  TRY(StorageSet(storage, given->side, mode, (void *)array));
  void *current;
  TRY(StorageAccess(storage, CEED_MEM_HOST, ACCESS_READ, &current));
  return StorageAccess(storage, storage->engine->side, ACCESS_READ, &current);
}

static void Adopt(Storage *storage, CeedMemType side, const void *array) {
  storage->sides[side].block = (void *)array;
  storage->sides[side].owner = OWNER_ADOPTED;
}

static int CheckOffsets(const Restriction *view, CeedSize first, CeedSize end) {
  const CeedInt *offsets = RestrictionOffsets(view);
  const CeedSize room = view->l_size - (view->num_comp - 1) * view->comp_stride;
  for (CeedSize i = first; i < end; i++) {
    if (offsets[i] < 0 || offsets[i] * view->node_stride >= room)
      return FAIL(CEED_ERROR_BACKEND,
                  "Restriction offset %td (%d) is out of range for an L-vector of size %td with %d components", i,
                  offsets[i], view->l_size, view->num_comp);
  }
  return 0;
}

static int SetOffsets(const RestrictionDescription *given, CeedElemRestriction restriction) {
  const CeedSize count = (CeedSize)given->num_elem * given->elem_size;
  Restriction *view = &restriction->view;
  view->kind = RESTRICTION_OFFSETS;
  view->node_stride = 1;
  view->comp_stride = given->num_comp > 1 ? given->comp_stride : 1;
  view->offsets = &restriction->offsets;
  TRY(SetArray(given, "offsets", count * sizeof(CeedInt), given->offsets, view->offsets));
  TRY(CheckOffsets(view, 0, count));
  if (given->type == CEED_RESTRICTION_STANDARD) return 0;

  const bool has_signs = given->type == CEED_RESTRICTION_ORIENTED;
  view->orientation = has_signs ? ORIENTATION_SIGNS : ORIENTATION_BANDS;
  view->orientations = &restriction->orientations;
  return SetArray(given, "orientations", count * (has_signs ? sizeof(bool) : 3 * sizeof(CeedInt8)), given->orientations,
                  view->orientations);
}

static int SetPoints(const RestrictionDescription *given, CeedElemRestriction restriction) {
  const CeedSize first = (CeedSize)given->num_elem + 1, end = first + given->num_points;
  Restriction *view = &restriction->view;
  view->kind = RESTRICTION_POINTS;
  view->node_stride = given->num_comp;
  view->comp_stride = 1;
  view->offsets = &restriction->offsets;
  if (!given->num_elem && !given->offsets) return 0;
  TRY(SetArray(given, "offsets", end * sizeof(CeedInt), given->offsets, view->offsets));
  if (!given->num_elem) return 0;

  const CeedInt *offsets = RestrictionOffsets(view);
  if (offsets[0] != first)
    return FAIL(CEED_ERROR_BACKEND, "Restriction offset 0 is %d, but the points of %d elements start at position %td",
                offsets[0], given->num_elem, first);
  for (CeedInt elem = 0; elem < given->num_elem; elem++) {
    if (offsets[elem + 1] < offsets[elem] || offsets[elem + 1] > end)
      return FAIL(CEED_ERROR_BACKEND, "Restriction offset %d (%d) is out of range: it must be from %d to %td", elem + 1,
                  offsets[elem + 1], offsets[elem], end);
    const CeedInt size = RestrictionElemSize(view, elem);
    if (size > view->elem_size) view->elem_size = size;
    if (!elem || size < restriction->min_points) restriction->min_points = size;
  }
  TRY(CheckProducts(given->num_elem, view->elem_size, given->num_comp));
  return CheckOffsets(view, first, offsets[given->num_elem]);
}

static int SetView(Ceed ceed, const RestrictionDescription *given, CeedElemRestriction restriction) {
  restriction->view = (Restriction){
      .num_elem = given->num_elem, .num_comp = given->num_comp, .elem_size = given->elem_size, .l_size = given->l_size};
  if (given->type == CEED_RESTRICTION_POINTS) return SetPoints(given, restriction);
  if (given->type != CEED_RESTRICTION_STRIDED) return SetOffsets(given, restriction);
  TRY(SetStrides(ceed, given, restriction));
  restriction->view.l_size = given->l_size;
  return 0;
}

static void FreeRestriction(CeedElemRestriction restriction) {
  JobCacheClear(&restriction->jobs);
  StorageClear(&restriction->offsets);
  StorageClear(&restriction->orientations);
  StorageClear(&restriction->blocked_offsets);
  StorageClear(&restriction->blocked_orientations);
  free(restriction);
}

int RestrictionCreate(Ceed ceed, RestrictionDescription given, CeedElemRestriction *result) {
  REQUIRE_ARGUMENTS(ceed, result);
  REQUIRE(!given.is_blocked || !HasDeviceLayouts(ceed), CEED_ERROR_UNSUPPORTED,
          "Backend does not implement blocked restrictions");
  REQUIRE(given.side == CEED_MEM_HOST || given.side == EngineOf(ceed)->side, CEED_ERROR_BACKEND,
          "Can only set HOST memory for this backend");
  TRY(CheckSizes(&given));

  CeedElemRestriction restriction;
  TRY(NEW(1, &restriction));
  restriction->type = given.type;
  restriction->block_size = given.is_blocked ? given.block_size : 1;
  restriction->given_comp_stride = given.comp_stride;
  restriction->num_points = given.num_points;
  restriction->offsets = restriction->orientations = StorageMake(EngineOf(ceed), 0);
  const int status = SetView(ceed, &given, restriction);
  if (status) FreeRestriction(restriction);
  TRY(status);

  if (given.copy_mode == CEED_OWN_POINTER) {
    Adopt(&restriction->offsets, given.side, given.offsets);
    Adopt(&restriction->orientations, given.side, given.orientations);
  }
  ObjectInit(&restriction->object, ceed, &restriction_class);
  *result = restriction;
  return 0;
}

static int CreateCopy(CeedElemRestriction source, Restriction view, CeedElemRestriction *result) {
  Ceed ceed = source->object.ceed;
  CeedElemRestriction copy;
  TRY(NEW(1, &copy));
  copy->type = source->type;
  copy->view = view;
  copy->block_size = source->block_size;
  copy->given_comp_stride = source->given_comp_stride;
  memcpy(copy->given_strides, source->given_strides, sizeof copy->given_strides);
  copy->has_backend_strides = source->has_backend_strides;
  copy->num_points = source->num_points;
  copy->min_points = source->min_points;
  copy->source = source->source ? source->source : source;
  ObjectRetain(copy->source);
  ObjectInit(&copy->object, ceed, &restriction_class);
  *result = copy;
  return 0;
}

int CeedElemRestrictionCreateUnsignedCopy(CeedElemRestriction restriction, CeedElemRestriction *copy) {
  REQUIRE_ARGUMENTS(restriction, copy);
  return CreateCopy(restriction, WithoutSigns(restriction->view), copy);
}

int CeedElemRestrictionCreateUnorientedCopy(CeedElemRestriction restriction, CeedElemRestriction *copy) {
  REQUIRE_ARGUMENTS(restriction, copy);
  return CreateCopy(restriction, WithoutOrientation(restriction->view), copy);
}

int CeedElemRestrictionDestroy(CeedElemRestriction *restriction) {
  REQUIRE_POINTERS(restriction);
  CeedElemRestriction doomed = *restriction;
  if (doomed && doomed->object.ceed && ObjectIsLastReference(doomed)) {
    Ceed ceed = doomed->object.ceed;
    CeedElemRestriction source = doomed->source;
    const bool frees_lent_source = source && source->num_readers && source->object.num_references == 1;
    if (doomed->num_readers || frees_lent_source)
      return ReportTo(doomed, FAIL(CEED_ERROR_ACCESS,
                                   "Cannot destroy CeedElemRestriction, a process has read access to the offset data"));
    FreeRestriction(doomed);
    *restriction = NULL;
    TRY(CeedElemRestrictionDestroy(&source));
    return CeedDestroy(&ceed);
  }
  *restriction = NULL;
  return 0;
}
