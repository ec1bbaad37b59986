// The elements below the cells' dimension are sorted by their vertices, and the cells look their entities up there.
#include "io/grouping.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/runtime.h"
#include "mesh/group.h"
#include "mesh/topology.h"

// A vertex, edge or face that the input lists.
typedef struct {
  CeedInt points[4];  // those of its Side
  Member members[2];  // by the parity of their orientation; of shape POINT until one is found
} Tie;

typedef struct {
  Mesh *mesh;
  const Builder *builder;
  const CeedInt *point_ranks;
  int corners[NUM_SHAPES][MAX_ORDER][MAX_VERTICES];
  Tie *ties;
  size_t num_ties;
} Grouper;

static int CompareTies(const void *left, const void *right) {
  const CeedInt *a = left, *b = right;
  int i = 0;
  while (i < 3 && a[i] == b[i]) i++;
  return a[i] - b[i];
}

static int CompareMembers(const void *left, const void *right) {
  const Member *a = left, *b = right;
  return a->shape != b->shape       ? a->shape - b->shape
         : a->element != b->element ? a->element - b->element
                                    : a->entity - b->entity;
}

// For spans and names, which both start with a GroupKey.
static int CompareKeys(const void *left, const void *right) {
  const GroupKey *a = left, *b = right;
  return a->dim != b->dim ? b->dim - a->dim : (a->number > b->number) - (a->number < b->number);
}

// Starts with -1 if a vertex is in no cell.
static Side InputSide(const Grouper *grouper, int s, int order, CeedInt e) {
  const CeedInt *points = ElementPoints(&grouper->builder->piles[s][order - 1].elements, e);
  CeedInt vertices[4] = {0};
  for (int v = 0; v < shapes[s].num_vertices; v++)
    vertices[v] = grouper->point_ranks[points[grouper->corners[s][order - 1][v]]];
  return SideOf(vertices, shapes[s].entities[CellEntity(&shapes[s])]);
}

// Returns a new array that says which of the mesh's points the ties have.
static bool *ListTies(Grouper *grouper) {
  bool *is_listed = Allocate(grouper->mesh->num_points, sizeof(bool));
  size_t count = 0, capacity = 0;
  Tie *ties = Reserve(NULL, &capacity, 1, sizeof *ties);
  for (int s = 0; shapes[s].dim < grouper->mesh->dim; s++) {
    for (int order = 1; order <= MAX_ORDER; order++) {
      Lattice lattice = LatticeCreate(&shapes[s], order);
      memcpy(grouper->corners[s][order - 1], lattice.vertices, sizeof lattice.vertices);
      LatticeClear(&lattice);
      for (CeedInt e = 0; e < grouper->builder->piles[s][order - 1].elements.count; e++) {
        const Side side = InputSide(grouper, s, order, e);
        if (side.points[0] < 0) continue;
        ties = Reserve(ties, &capacity, count + 1, sizeof *ties);
        ties[count++] = (Tie){.points = {side.points[0], side.points[1], side.points[2], side.points[3]}};
        for (int v = 0; v < shapes[s].num_vertices; v++) is_listed[side.points[v]] = true;
      }
    }
  }
  qsort(ties, count, sizeof *ties, CompareTies);
  for (size_t i = 0; i < count; i++)
    if (!i || CompareTies(&ties[i], &ties[grouper->num_ties - 1])) ties[grouper->num_ties++] = ties[i];
  grouper->ties = ties;
  return is_listed;
}

static Tie *FindTie(const Grouper *grouper, Side side) {
  return bsearch(side.points, grouper->ties, grouper->num_ties, sizeof(Tie), CompareTies);
}

static void TieToCells(Grouper *grouper) {
  const Mesh *mesh = grouper->mesh;
  bool *is_listed = ListTies(grouper);
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Shape *shape = &shapes[s];
    unsigned masks[MAX_ENTITIES] = {0};
    for (int k = 0; k < shape->num_entities; k++) masks[k] = EntityMask(shape, k);
    for (CeedInt e = 0; e < mesh->elements[s].count; e++) {
      const CeedInt *vertices = ElementEntities(mesh, s, e);
      unsigned listed = 0;
      for (int v = 0; v < shape->num_vertices; v++) listed |= (unsigned)is_listed[vertices[v]] << v;
      for (int k = 0; listed && k < CellEntity(shape); k++) {
        if (masks[k] & ~listed) continue;
        const Side side = SideOf(vertices, shape->entities[k]);
        Tie *tie = FindTie(grouper, side);
        if (tie) tie->members[side.orientation % 2] = (Member){e, s, k};
      }
    }
  }
  Release(is_listed);
}

// Of shape POINT if no cell has the element.
static Member FindMember(const Grouper *grouper, const Span *span, CeedInt e) {
  const Side side = InputSide(grouper, span->shape, span->order, e);
  const Tie *tie = FindTie(grouper, side);
  const int parity = side.orientation % 2 != span->is_reversed;
  return !tie ? (Member){0} : tie->members[tie->members[parity].shape == POINT ? !parity : parity];
}

static void SortNames(Builder *builder) {
  if (builder->num_names) qsort(builder->names, builder->num_names, sizeof(GroupName), CompareKeys);
  for (size_t i = 1; i < builder->num_names; i++) {
    const GroupName *a = &builder->names[i - 1], *b = &builder->names[i];
    if (!CompareKeys(a, b) && strcmp(a->text, b->text) != 0)
      Fail("%s: group %d is called both '%s' and '%s'", builder->source, a->key.number, a->text, b->text);
  }
}

static Group StartGroup(const Builder *builder, GroupKey key) {
  const GroupName *name =
      builder->names ? bsearch(&key, builder->names, builder->num_names, sizeof *name, CompareKeys) : NULL;
  char number[16];
  snprintf(number, sizeof number, "%d", key.number);
  const char *text = name ? name->text : number;
  return (Group){.name = Duplicate(text, strlen(text) + 1, 1), .number = key.number, .dim = key.dim};
}

void MakeGroups(Builder *builder, CeedInt *const ranks[NUM_SHAPES], const CeedInt *point_ranks, Mesh *mesh) {
  if (!builder->num_spans) return;
  Grouper grouper = {.mesh = mesh, .builder = builder, .point_ranks = point_ranks};
  TieToCells(&grouper);
  SortNames(builder);
  qsort(builder->spans, builder->num_spans, sizeof(Span), CompareKeys);
  int *last_groups = Allocate(mesh->num_entities, sizeof *last_groups);  // counted from 1
  size_t capacity = 0;
  for (const Span *span = builder->spans; span < builder->spans + builder->num_spans; span++) {
    if (span == builder->spans || CompareKeys(span, span - 1)) {
      mesh->groups = Reserve(mesh->groups, &capacity, mesh->num_groups + 1, sizeof(Group));
      mesh->groups[mesh->num_groups++] = StartGroup(builder, span->key);
    }
    Group *group = &mesh->groups[mesh->num_groups - 1];
    for (CeedInt e = span->first; e < span->first + span->count; e++) {
      const Member member = group->dim == mesh->dim
                                ? (Member){ranks[span->shape][e], span->shape, CellEntity(&shapes[span->shape])}
                                : FindMember(&grouper, span, e);
      group->num_strays += member.shape == POINT;
      if (member.shape == POINT) continue;
      int *last_group = &last_groups[ElementEntities(mesh, member.shape, member.element)[member.entity]];
      if (*last_group != mesh->num_groups) GroupAdd(group, member.shape, member.element, member.entity);
      *last_group = mesh->num_groups;
    }
  }
  for (int g = 0; g < mesh->num_groups; g++)
    for (Members *members = mesh->groups[g].members; members < mesh->groups[g].members + NUM_SHAPES; members++)
      if (members->count) qsort(members->items, members->count, sizeof(Member), CompareMembers);
  Release(last_groups);
  Release(grouper.ties);
}
