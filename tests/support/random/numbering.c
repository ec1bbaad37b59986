// Random restrictions.
#include <math.h>
#include <string.h>

#include "problem.h"

static int *Permutation(int count, bool is_shuffled) {
  int *order = SCRATCH(int, count);
  for (int i = 0; i < count; i++) {
    const int other = is_shuffled ? RandomInt(0, i) : i;
    order[i] = order[other];
    order[other] = i;
  }
  return order;
}

// Elements fill a box, in which neighbours share a face. Returns the number of nodes.
static int NumberGrid(RestrictionSpec *r, bool is_periodic) {
  const int dim = r->grid_dim, side = (int)lround(pow(r->elem_size, 1.0 / dim)), step = side > 1 ? side - 1 : 1;
  int cells[3], nodes[3], left = r->num_elem, count = 1;
  for (int d = 0; d < dim; d++) {
    cells[d] = d == dim - 1 ? left : RandomInt(1, 1 + (int)pow(r->num_elem, 1.0 / dim));
    if (!cells[d]) return 0;
    left = (left + cells[d] - 1) / cells[d];
    count *= nodes[d] = cells[d] * step + !is_periodic;
  }
  const int *cell_of = Permutation(r->num_elem, OneIn(4));
  for (int i = 0; i < r->num_elem * r->elem_size; i++)
    for (int d = 0, cell = cell_of[i / r->elem_size], node = i % r->elem_size, stride = 1; d < dim; d++) {
      r->offsets[i] += (cell % cells[d] * step + node % side) % nodes[d] * stride;
      cell /= cells[d], node /= side, stride *= nodes[d];
    }
  return count;
}

static int NumberAsMet(RestrictionSpec *r, int num_nodes) {
  int *number = SCRATCH(int, num_nodes), count = 0;
  for (int i = 0; i < r->num_elem * r->elem_size; i++) {
    if (!number[r->offsets[i]]) number[r->offsets[i]] = ++count;
    r->offsets[i] = number[r->offsets[i]] - 1;
  }
  return count;
}

static int NumberNodes(RestrictionSpec *r) {
  enum { GRID, AS_MET, SHUFFLED, PERIODIC, DISJOINT, SCATTERED };
  const int entries = r->num_elem * r->elem_size, pattern = RandomInt(GRID, SCATTERED);
  r->pattern =
      (const char *[]){"grid", "grid as met", "shuffled grid", "periodic grid", "disjoint", "scattered"}[pattern];
  r->offsets = SCRATCH(CeedInt, entries);
  if (pattern >= DISJOINT) {
    const int count = pattern == DISJOINT ? entries : RandomInt(1 + entries / 8, 1 + 2 * entries);
    for (int i = 0; i < entries; i++) r->offsets[i] = pattern == DISJOINT ? i : RandomInt(0, count - 1);
    return count;
  }
  const int count = NumberGrid(r, pattern == PERIODIC);
  if (pattern == AS_MET) return NumberAsMet(r, count);
  const int *renumbered = Permutation(count, pattern == SHUFFLED);
  for (int i = 0; i < entries; i++) r->offsets[i] = renumbered[r->offsets[i]];
  return count;
}

static void FillOffsets(RestrictionSpec *r) {
  const int entries = r->num_elem * r->elem_size, num_nodes = NumberNodes(r);
  const int gap = OneIn(4) ? RandomInt(1, 3) : 0;
  if (OneIn(2)) {
    r->comp_stride = num_nodes + gap + !num_nodes;
    r->l_size = (CeedSize)r->comp_stride * r->num_comp;
  } else {
    // With too short a step, the components of different nodes overlap.
    const int step = OneIn(8) ? 1 : r->num_comp + gap;
    for (int i = 0; i < entries; i++) r->offsets[i] *= step;
    r->comp_stride = 1;
    r->l_size = (CeedSize)num_nodes * step + (step < r->num_comp ? r->num_comp : 0);
  }
  r->orients = SCRATCH(bool, entries);
  r->curl_orients = SCRATCH(CeedInt8, 3 * entries);
  for (int i = 0; r->kind == ORIENTED && i < entries; i++) r->orients[i] = OneIn(2);
  const int largest = RandomInt(1, 2);
  for (int i = 0; r->kind == CURL_ORIENTED && i < 3 * entries; i++)
    r->curl_orients[i] = (CeedInt8)RandomInt(-largest, largest);
}

// Nodes, components and elements nest in any order, with gaps or overlaps.
static void FillUserStrides(RestrictionSpec *r) {
  const int extents[3] = {r->elem_size, r->num_comp, r->num_elem}, *order = Permutation(3, true);
  const int slack = OneIn(2) ? 0 : RandomInt(-1, 2);
  int stride = 1;
  for (int k = 0; k < 3; k++) {
    r->strides[order[k]] = stride;
    stride *= extents[order[k]] + slack > 1 ? extents[order[k]] + slack : 1;
  }
  r->pattern = slack < 0 ? "overlapping" : slack ? "with gaps" : "packed";
  if (slack > 0) r->l_size = stride;
}

void NumberRestriction(RestrictionSpec *r, const MemberSpec *member, bool has_device_layout) {
  r->num_elem = member->num_elem;
  r->l_size = (CeedSize)r->num_elem * r->elem_size * r->num_comp;
  if (r->kind == AT_POINTS) {
    const int num_comp = r->num_comp;
    *r = *member->points;
    r->l_size = r->l_size / r->num_comp * num_comp;
    r->num_comp = num_comp;
  } else if (r->kind == BACKEND_STRIDES) {
    const CeedInt host[3] = {1, r->elem_size, r->elem_size * r->num_comp};
    const CeedInt device[3] = {1, r->num_elem * r->elem_size, r->elem_size};
    memcpy(r->strides, has_device_layout ? device : host, sizeof host);
    r->pattern = has_device_layout ? "device" : "host";
  } else if (r->kind == USER_STRIDES) {
    FillUserStrides(r);
  } else {
    FillOffsets(r);
  }
}

RestrictionSpec *RandomPoints(const MemberSpec *member) {
  const int E = member->num_elem, fewest = OneIn(4) ? member->num_points : 0;
  const bool is_shuffled = OneIn(2);
  CeedInt *offsets = SCRATCH(CeedInt, E + 1 + E * member->num_points);
  offsets[0] = E + 1;
  for (int e = 0; e < E; e++)
    offsets[e + 1] = offsets[e] + (!fewest && OneIn(6) ? 0 : RandomInt(fewest, member->num_points));
  const int count = offsets[E] - offsets[0];
  memcpy(offsets + E + 1, Permutation(count, is_shuffled), count * sizeof *offsets);
  RestrictionSpec *r = SCRATCH(RestrictionSpec, 1);
  *r = (RestrictionSpec){.kind = AT_POINTS,
                         .num_elem = E,
                         .num_comp = member->dim,
                         .comp_stride = 1,
                         .pattern = is_shuffled ? "shuffled" : "in order",
                         .l_size = count * member->dim,
                         .offsets = offsets};
  return r;
}

CeedSize EntryIndex(const RestrictionSpec *r, int elem, int node, int comp) {
  if (r->kind == AT_POINTS) return r->offsets[r->offsets[elem] + node] * r->num_comp + comp;
  if (r->offsets) return r->offsets[elem * r->elem_size + node] + comp * r->comp_stride;
  return node * r->strides[0] + comp * r->strides[1] + elem * r->strides[2];
}

int PointsInElement(const MemberSpec *member, int elem) {
  return member->points ? member->points->offsets[elem + 1] - member->points->offsets[elem] : member->num_points;
}
