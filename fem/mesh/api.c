// The functions of sheaf/mesh.h that ask about a mesh, or make one from another.
#include <math.h>
#include <unistd.h>

#include "base/runtime.h"
#include "mesh/group.h"
#include "mesh/locate.h"
#include "mesh/refine.h"

enum { MAX_REFINEMENTS = 12, MAX_POINTS = 1 << 30 };

static void CheckRefinedSize(const Mesh *mesh, int times) {
  double counts[NUM_SHAPES], elements = 0, bytes = 0;
  RefinedCounts(mesh, times, counts);
  for (int s = 0; s < NUM_SHAPES; s++) {
    elements += counts[s];
    bytes += counts[s] * 2 * sizeof(CeedInt) * (mesh->elements[s].size + shapes[s].num_entities);
  }
  const double most = floor(MAX_POINTS / pow(1 + mesh->order, mesh->dim));
  if (elements > most) Fail("there would be %.0f elements, but the limit is %.0f; refine fewer times", elements, most);
  const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  if (memory > 0 && bytes > memory)
    Fail("%.0f elements need over %.1f GB of memory, but there is %.1f GB; refine fewer times", elements, 1e-9 * bytes,
         1e-9 * memory);
}

int SheafMeshRefine(SheafMesh mesh, CeedInt times, SheafMesh *refined) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(mesh);
  REQUIRE_ARGUMENT(refined);
  if (times < 0 || times > MAX_REFINEMENTS) Fail("a mesh can be refined 0 to %d times, not %d", MAX_REFINEMENTS, times);
  if (times) CheckRefinedSize(mesh, times);
  Mesh *result = mesh;
  for (int i = 0; i < times; i++) {
    const Mesh *parent = result;
    result = MeshRefine(parent);
    result->parent = parent;
  }
  MeshRetain(mesh);
  *refined = result;
  return EndCall();
}

int SheafMeshDestroy(SheafMesh *mesh) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(mesh);
  MeshRelease(*mesh);
  *mesh = NULL;
  return EndCall();
}

int SheafMeshGetInfo(SheafMesh mesh, SheafMeshInfo *info) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(mesh);
  REQUIRE_ARGUMENT(info);
  *info = (SheafMeshInfo){
      .dim = mesh->dim, .order = mesh->order, .num_points = mesh->num_points, .num_groups = mesh->num_groups};
  const Box box = mesh->box;
  for (int a = 0; a < 3; a++)
    info->axes[a] = mesh->axes[a], info->lower[a] = box.lower[a], info->upper[a] = box.upper[a];
  for (int s = 0; s < NUM_SHAPES; s++) info->num_cells[s] = mesh->elements[s].count;
  return EndCall();
}

static const Group *GroupAt(const Mesh *mesh, CeedInt index) {
  if (index < 0 || index >= mesh->num_groups)
    Fail("there is no group with index %d: the mesh has %d", index, mesh->num_groups);
  return &mesh->groups[index];
}

int SheafMeshGetGroup(SheafMesh mesh, CeedInt index, SheafGroupInfo *info) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(mesh);
  REQUIRE_ARGUMENT(info);
  const Group *group = GroupAt(mesh, index);
  *info = (SheafGroupInfo){group->name, group->number, group->dim, GroupSize(group)};
  return EndCall();
}

int SheafMeshFindGroup(SheafMesh mesh, CeedInt dim, const char *name, CeedInt *index) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(mesh);
  REQUIRE_ARGUMENT(name);
  REQUIRE_ARGUMENT(index);
  if (dim < 0 || dim > mesh->dim) Fail("groups have a dimension from 0 to %d, not %d", mesh->dim, dim);
  *index = (CeedInt)(MeshFindGroup(mesh, 1u << dim, name) - mesh->groups);
  return EndCall();
}

static void CheckPoints(const Mesh *mesh, CeedSize count, const double *positions, const void *results) {
  if (count < 0) Fail("the number of points is negative");
  if (!mesh || (count && !(positions && results))) Fail("the mesh, the positions or the array for the results is NULL");
}

int SheafMeshContains(SheafMesh mesh, CeedInt group, CeedSize num_points, const double *positions, bool *inside) {
  BEGIN_CALL();
  CheckPoints(mesh, num_points, positions, inside);
  const Group *cells = group == -1 ? NULL : GroupAt(mesh, group);
  if (cells && cells->dim != mesh->dim) Fail("group '%s' is not one of cells", cells->name);
  Locator *locator = LocatorCreate(mesh, cells);
  for (CeedSize i = 0; i < num_points; i++) inside[i] = Locate(locator, &positions[i * mesh->dim]).element >= 0;
  LocatorDestroy(locator);
  return EndCall();
}

int SheafMeshLocate(SheafMesh mesh, CeedSize num_points, const double *positions, SheafLocation *locations) {
  BEGIN_CALL();
  CheckPoints(mesh, num_points, positions, locations);
  Locator *locator = LocatorCreate(mesh, NULL);
  for (CeedSize i = 0; i < num_points; i++) {
    const Location at = Locate(locator, &positions[i * mesh->dim]);
    locations[i] =
        (SheafLocation){(SheafShape)at.shape, at.element, {at.reference[0], at.reference[1], at.reference[2]}};
  }
  LocatorDestroy(locator);
  return EndCall();
}
