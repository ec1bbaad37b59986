// The points of a refined mesh are the evenly spaced nodes of twice the geometric order on the original.
#include "mesh/refine.h"

#include <math.h>
#include <string.h>

#include "base/runtime.h"
#include "mesh/group.h"
#include "mesh/jacobian.h"
#include "mesh/topology.h"

enum { MAX_CHILDREN = 10, NUM_TURNS = 3 };

typedef struct {
  int shape, rank;                // among its siblings of that shape
  int nodes[MAX_ELEMENT_POINTS];  // of the parent's fine lattice
} Child;

// How an element is cut. A tetrahedron has three ways, one for each turn of its axes.
typedef struct {
  int count;
  Child children[MAX_CHILDREN];
  struct {
    int count;
    struct {
      int child, entity;
    } items[MAX_CHILDREN];
  } heirs[MAX_ENTITIES];  // for each entity of the parent, those of the children that make it up
} Family;

typedef struct {
  Family families[NUM_SHAPES][NUM_TURNS];
  CeedInt firsts[NUM_SHAPES][NUM_SHAPES];  // where the children of one shape start among the elements of another
  unsigned char *turns;                    // of each tetrahedron
} Refinement;

static int CountChildren(int parent, int child) {
  if (parent == PYRAMID) return child == PYRAMID ? 6 : child == TETRAHEDRON ? 4 : 0;
  return parent == child ? 1 << shapes[parent].dim : 0;
}

// `vertices` are nodes of the lattice of degree 2, of which there are few enough for a bit each.
static uint32_t NodeMask(const int *vertices, const char *digits) {
  uint32_t mask = 0;
  for (; *digits; digits++) mask |= 1u << vertices[*digits - '0'];
  return mask;
}

static void FindHeirs(const Shape *shape, const Piece *pieces, Family *family) {
  for (int k = 0; k < shape->num_entities; k++) {
    const Shape *part = &shapes[EntityShape(shape, k)];
    int *nodes = EntityNodes(shape, 2, k), *count = &family->heirs[k].count;
    uint32_t within = 0, found[MAX_CHILDREN] = {0};
    for (int n = 0; n < LatticeCount(part, 2); n++) within |= 1u << nodes[n];
    for (int c = 0; c < family->count; c++) {
      const Shape *child = &shapes[pieces[c].shape];
      for (int j = 0; j < child->num_entities; j++) {
        const uint32_t mask = NodeMask(pieces[c].vertices, child->entities[j]);
        bool is_heir = shapes[EntityShape(child, j)].dim == part->dim && !(mask & ~within);
        for (int i = 0; i < *count; i++) is_heir &= found[i] != mask;
        if (!is_heir) continue;
        found[*count] = mask;
        family->heirs[k].items[*count].child = c;
        family->heirs[k].items[(*count)++].entity = j;
      }
    }
    Release(nodes);
  }
}

static void PlanFamily(const Lattice *fine, int turn, Family *family) {
  const int order = fine->degree / 2;
  Lattice halves = LatticeCreate(fine->shape, 2);
  Piece *pieces = LatticePieces(&halves, &family->count);
  int ranks[NUM_SHAPES] = {0};
  for (int c = 0; c < family->count; c++) {
    Piece *piece = &pieces[c];
    Lattice child = LatticeCreate(&shapes[piece->shape], order);
    int corners[MAX_VERTICES] = {0}, index[3];
    for (int v = 0; v < child.shape->num_vertices; v++) {
      for (int a = 0; a < 3; a++) index[(a + turn) % 3] = halves.indices[piece->vertices[v]][a];
      piece->vertices[v] = LatticeFind(&halves, index);
      corners[v] = LatticeFind(fine, (int[]){order * index[0], order * index[1], order * index[2]});
    }
    family->children[c] = (Child){piece->shape, ranks[piece->shape]++, {0}};
    LatticeEmbed(fine, &child, corners, family->children[c].nodes);
    LatticeClear(&child);
  }
  FindHeirs(fine->shape, pieces, family);
  Release(pieces);
  LatticeClear(&halves);
}

// The turn that cuts a tetrahedron's inner octahedron along its shortest diagonal, which keeps children well shaped.
static int BestTurn(const Lattice *fine, const CeedInt *nodes, double (*points)[3]) {
  const int half = fine->degree / 2;
  int best = 0;
  double shortest = INFINITY;
  for (int turn = 0; turn < NUM_TURNS; turn++) {
    int from[3] = {0}, to[3] = {half, half, half};
    from[(1 + turn) % 3] = half;
    to[(1 + turn) % 3] = 0;
    const double length = Distance(points[nodes[LatticeFind(fine, from)]], points[nodes[LatticeFind(fine, to)]]);
    if (length > shortest * (1 - 1e-6)) continue;  // rounding must not break ties
    shortest = length;
    best = turn;
  }
  return best;
}

static const Family *FamilyOf(const Refinement *refinement, int s, CeedInt parent) {
  return &refinement->families[s][s == TETRAHEDRON ? refinement->turns[parent] : 0];
}

static CeedInt ChildElement(const Refinement *refinement, int s, CeedInt parent, const Child *child) {
  return refinement->firsts[s][child->shape] + parent * CountChildren(s, child->shape) + child->rank;
}

static void SplitElements(Refinement *refinement, const Numbering *numbering, int s, Mesh *refined) {
  Lattice fine = LatticeCreate(&shapes[s], numbering->degree);
  for (int turn = 0; turn < (s == TETRAHEDRON ? NUM_TURNS : 1); turn++)
    PlanFamily(&fine, turn, &refinement->families[s][turn]);
  for (CeedInt e = 0; e < numbering->mesh->elements[s].count; e++) {
    const CeedInt *nodes = &numbering->nodes[s][(size_t)e * fine.count];
    if (s == TETRAHEDRON) refinement->turns[e] = BestTurn(&fine, nodes, refined->points);
    const Family *family = FamilyOf(refinement, s, e);
    for (const Child *child = family->children; child < family->children + family->count; child++) {
      const Elements *elements = &refined->elements[child->shape];
      CeedInt *points = &elements->points[(size_t)ChildElement(refinement, s, e, child) * elements->size];
      for (int n = 0; n < elements->size; n++) points[n] = nodes[child->nodes[n]];
    }
  }
  LatticeClear(&fine);
}

static Group SplitGroup(const Refinement *refinement, const Group *group) {
  Group refined = {
      Duplicate(group->name, strlen(group->name) + 1, 1), group->number, group->dim, {{0}}, group->num_strays};
  for (int s = 0; s < NUM_SHAPES; s++) {
    for (CeedInt m = 0; m < group->members[s].count; m++) {
      const Member member = group->members[s].items[m];
      const Family *family = FamilyOf(refinement, member.shape, member.element);
      for (int i = 0; i < family->heirs[member.entity].count; i++) {
        const Child *child = &family->children[family->heirs[member.entity].items[i].child];
        GroupAdd(&refined, child->shape, ChildElement(refinement, member.shape, member.element, child),
                 family->heirs[member.entity].items[i].entity);
      }
    }
  }
  return refined;
}

// A pyramid's children fill it exactly, but only interpolate its map inside, which a strongly curved one may not allow.
static void CheckPyramidChildren(const Mesh *refined, const Refinement *refinement) {
  for (int s = TETRAHEDRON; s <= PYRAMID; s++) {
    JacobianTest *test = JacobianTestCreate(refined, s);
    for (CeedInt e = refinement->firsts[PYRAMID][s]; e < refined->elements[s].count; e++) {
      const double *at = refined->points[ElementPoints(&refined->elements[s], e)[0]];
      if (JacobianSign(test, e) != JACOBIAN_POSITIVE)
        Fail("the pyramid near (%g, %g, %g) is too curved to be refined; mesh more finely instead", at[0], at[1],
             at[2]);
    }
    JacobianTestDestroy(test);
  }
}

Mesh *MeshRefine(const Mesh *mesh) {
  Refinement *refinement = Allocate(1, sizeof *refinement);
  refinement->turns = Allocate(mesh->elements[TETRAHEDRON].count, 1);
  Numbering numbering = NumberingCreate(mesh, 2 * mesh->order);
  Mesh *refined = MeshAllocate(mesh->dim, mesh->order);
  memcpy(refined->axes, mesh->axes, sizeof mesh->axes);
  refined->box = mesh->box;
  refined->num_points = numbering.count;
  refined->points = (double(*)[3])PlacedPositions(&numbering, LatticeEvenPoints);
  for (int t = 0; t < NUM_SHAPES; t++) {
    Elements *elements = &refined->elements[t];
    for (int s = 0; s < NUM_SHAPES; s++) {
      refinement->firsts[s][t] = elements->count;
      elements->count += mesh->elements[s].count * CountChildren(s, t);
    }
    elements->points = Allocate(elements->count, elements->size * sizeof(CeedInt));
  }
  for (int s = 0; s < NUM_SHAPES; s++)
    if (mesh->elements[s].count) SplitElements(refinement, &numbering, s, refined);
  NumberingClear(&numbering);
  if (mesh->elements[PYRAMID].count && mesh->order > 1) CheckPyramidChildren(refined, refinement);
  refined->num_groups = mesh->num_groups;
  refined->groups = Allocate(mesh->num_groups, sizeof(Group));
  for (int g = 0; g < mesh->num_groups; g++) refined->groups[g] = SplitGroup(refinement, &mesh->groups[g]);
  Release(refinement->turns);
  Release(refinement);
  MeshRespace(refined);
  FindTopology(refined);
  return refined;
}

CeedInt *ChildVertices(const Mesh *parent, int shape) {
  const int order = parent->order;
  Numbering numbering = NumberingCreate(parent, 2 * order);
  Lattice halves = LatticeCreate(&shapes[shape], 2), fine = LatticeCreate(&shapes[shape], 2 * order);
  CeedInt *points = Allocate(parent->elements[shape].count, halves.count * sizeof *points);
  for (int n = 0; n < halves.count; n++) {
    const int *index = halves.indices[n];
    const int node = LatticeFind(&fine, (int[]){order * index[0], order * index[1], order * index[2]});
    for (CeedSize e = 0; e < parent->elements[shape].count; e++)
      points[e * halves.count + n] = numbering.nodes[shape][e * fine.count + node];
  }
  LatticeClear(&halves);
  LatticeClear(&fine);
  NumberingClear(&numbering);
  return points;
}

void RefinedCounts(const Mesh *mesh, int times, double counts[NUM_SHAPES]) {
  for (int s = 0; s < NUM_SHAPES; s++) counts[s] = mesh->elements[s].count;
  while (times--) {
    for (int t = 0; t < NUM_SHAPES; t++)  // tetrahedra come before the pyramids that add to them
      counts[t] =
          counts[t] * CountChildren(t, t) + (t == TETRAHEDRON ? counts[PYRAMID] * CountChildren(PYRAMID, t) : 0);
  }
}
