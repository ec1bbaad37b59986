// Finding groups, and the points and nodes of their members.
#include "mesh/group.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/runtime.h"
#include "base/text.h"

static const char *const kinds[] = {"point", "curve", "surface", "volume"};

static _Noreturn void FailUnknown(const Mesh *mesh, unsigned dims, const char *name) {
  enum { ROOM = 4000 };
  char wanted[64] = "", list[ROOM + 128] = "";
  for (int dim = 3, length = 0; dim >= 0; dim--)
    if (dims >> dim & 1) length += sprintf(wanted + length, "%s%s", length ? " or " : "", kinds[dim]);
  if (!mesh->num_groups) Fail("there is no %s group '%s': the mesh has no groups at all", wanted, name);
  for (int g = 0, length = 0; g < mesh->num_groups; g++) {
    const Group *group = &mesh->groups[g];
    char *end = list + length;
    if (length + strlen(group->name) > ROOM) {
      sprintf(end, " and %d more", mesh->num_groups - g);
      break;
    }
    const bool is_first = !g || group[-1].dim != group->dim;
    end += is_first ? sprintf(end, "%s %s groups ", g ? ";" : "", kinds[group->dim]) : sprintf(end, ", ");
    length = (int)(end - list) + sprintf(end, "'%s' (%d)", group->name, group->number);
  }
  Fail("there is no %s group '%s': the mesh has%s", wanted, name, list);
}

// With no `name`, by number.
static const Group *Search(const Mesh *mesh, unsigned dims, const char *name, long number) {
  const Group *found = NULL;
  for (int g = 0; g < mesh->num_groups; g++) {
    const Group *group = &mesh->groups[g];
    if (!(dims >> group->dim & 1) || (name ? strcmp(group->name, name) != 0 : group->number != number)) continue;
    if (found && found->dim == group->dim)
      Fail("%s groups %d and %d are both called '%s'; give the number", kinds[group->dim], found->number, group->number,
           found->name);
    if (!found) found = group;
  }
  return found;
}

const Group *MeshFindGroup(const Mesh *mesh, unsigned dims, const char *name) {
  char *text = DecodeName(name, strlen(name)), *stop;
  const long number = strtol(text, &stop, 10);
  const Group *group = Search(mesh, dims, text, 0);
  if (!group && *text && !*stop) group = Search(mesh, dims, NULL, number);
  if (!group) FailUnknown(mesh, dims, text);
  if (group->num_strays)
    Fail("%s group '%s' has %" CeedInt_FMT
         " elements that are part of no cell (Gmsh saves only the cells that are in a "
         "physical group, and a loose %s must be embedded)",
         kinds[group->dim], group->name, group->num_strays, kinds[group->dim]);
  Release(text);
  return group;
}

CeedInt GroupSize(const Group *group) {
  CeedInt size = 0;
  for (int s = 0; s < NUM_SHAPES; s++) size += group->members[s].count;
  return size;
}

void GroupAdd(Group *group, int shape, CeedInt element, int entity) {
  Members *members = &group->members[EntityShape(&shapes[shape], entity)];
  members->items = Reserve(members->items, &members->capacity, members->count + 1, sizeof(Member));
  members->items[members->count++] = (Member){element, shape, entity};
}

Group BoundaryGroup(const Mesh *mesh) {
  Group group = {.dim = mesh->dim - 1};
  for (int s = 0; s < NUM_SHAPES; s++)
    for (CeedInt e = 0; e < mesh->elements[s].count; e++)
      for (int k = FirstFacet(&shapes[s]); k < CellEntity(&shapes[s]); k++)
        if (mesh->is_boundary[ElementEntities(mesh, s, e)[k]]) GroupAdd(&group, s, e, k);
  return group;
}

void GroupClear(Group *group) {
  for (int s = 0; s < NUM_SHAPES; s++) Release(group->members[s].items);
  Release(group->name);
}

CeedInt *MemberNodes(const Numbering *numbering, const Group *group, int shape) {
  const Members *members = &group->members[shape];
  const int size = LatticeCount(&shapes[shape], numbering->degree);
  int *places[NUM_SHAPES][MAX_ENTITIES] = {{NULL}};
  size_t element_sizes[NUM_SHAPES];
  for (int s = 0; s < NUM_SHAPES; s++) element_sizes[s] = LatticeCount(&shapes[s], numbering->degree);
  CeedInt *nodes = Allocate(members->count, size * sizeof *nodes), *next = nodes;
  for (CeedInt m = 0; m < members->count; m++) {
    const Member member = members->items[m];
    int **place = &places[member.shape][member.entity];
    if (!*place) *place = EntityNodes(&shapes[member.shape], numbering->degree, member.entity);
    const CeedInt *all = &numbering->nodes[member.shape][member.element * element_sizes[member.shape]];
    for (int n = 0; n < size; n++) *next++ = all[(*place)[n]];
  }
  for (int s = 0; s < NUM_SHAPES; s++)
    for (int k = 0; k < MAX_ENTITIES; k++) Release(places[s][k]);
  return nodes;
}

CeedInt *MemberPoints(const Mesh *mesh, const Group *group, int shape) {
  Numbering points = {.mesh = mesh, .degree = mesh->order, .count = mesh->num_points};
  for (int s = 0; s < NUM_SHAPES; s++) points.nodes[s] = mesh->elements[s].points;
  return MemberNodes(&points, group, shape);
}
