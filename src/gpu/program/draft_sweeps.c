// Lays out the tiles of a tensor channel, and writes the Shape that kernels/sweeps.h takes.
#include "base/integers.h"
#include "gpu/program/draft.h"

enum { MOST_GATHERED = 32 };  // values that a thread may wait for at once

// Orders of Jobs in which threads take the lines along X.
static const Order *const line_orders[] = {&x_first, &z_first};

typedef struct {
  int dim, P, Q, Px, Py, Qx, Qy, slots, comps;
  bool has_slopes, has_planes, is_fused;
  int point_accesses;  // to a tile of points, by the pointwise step if its threads do not keep to their columns
  const Order *vector_order, *half_order, *slope_order;
  TileLayout nodes, half, x, y, plain;
} Shape;

static Walk WalkOf(const Shape *s, const Order *order, int nx, int ny, int nz, int accesses) {
  return (Walk){order, {nx, ny, nz, s->slots, s->comps}, accesses};
}

static Walk PointWalk(const Shape *s) { return (Walk){&x_first, {s->Qx, s->Qy, s->Q, s->slots, 1}, s->point_accesses}; }

static TileLayout LayOut(const Shape *s, int nx, int ny, int nz, int num_walks, const Walk *walks) {
  return LayOutTile((int[]){nx, ny, nz, s->slots, s->comps}, s->point_accesses, num_walks, walks);
}

// Chooses the layouts that depend on the order of the lines along X, and returns their cost.
static double LayOutForOrders(Shape *s) {
  const Walk gather = WalkOf(s, s->vector_order, s->Px, s->Py, s->P, 1);
  Walk walks[4] = {WalkOf(s, &x_first, s->Qx, s->Qy, 1, s->P + s->has_slopes * s->Q), PointWalk(s)};
  int count = 2;
  if (s->has_planes) walks[count++] = WalkOf(s, s->half_order, 1, s->Qy, s->P, s->Q);
  if (!s->has_planes && !s->is_fused) walks[count++] = gather;
  if (s->has_slopes && s->dim > 1) walks[count++] = WalkOf(s, s->slope_order, 1, s->Qy, s->Q, 2 * s->Q);
  s->x = LayOut(s, s->Qx, s->Qy, s->P > s->Q ? s->P : s->Q, count, walks);
  if (!s->has_planes) return s->x.cost;
  const Walk half_walks[] = {s->dim > 2 ? WalkOf(s, s->vector_order, s->Px, 1, s->P, s->Q) : gather,
                             WalkOf(s, s->half_order, 1, s->Qy, s->P, s->P)};
  s->half = LayOut(s, s->Px, s->Qy, s->P, 2, half_walks);
  return s->x.cost + s->half.cost;
}

static void LayOutShape(Shape *s) {
  Shape best = *s;
  double least = 0;
  for (int trial = 0; trial < 4; trial++) {
    if ((trial % 2 && (!s->has_planes || s->dim < 3)) || (trial / 2 && (!s->has_slopes || s->dim < 3))) continue;
    s->half_order = line_orders[trial % 2];
    s->slope_order = line_orders[trial / 2];
    const double cost = LayOutForOrders(s);
    if (!trial || cost < least) best = *s, least = cost;
  }
  *s = best;
  s->plain = LayOut(s, s->Qx, s->Qy, s->Q, 2, (Walk[]){WalkOf(s, &x_first, s->Qx, s->Qy, 1, s->Q), PointWalk(s)});
  if (s->has_slopes && s->dim > 2)
    s->y = LayOut(s, s->Qx, s->Qy, s->Q, 3,
                  (Walk[]){WalkOf(s, &x_first, s->Qx, s->Qy, 1, s->point_accesses ? s->Q : 2 * s->Q),
                           WalkOf(s, &x_first, s->Qx, 1, s->Q, 2 * s->Q), PointWalk(s)});
  if (s->has_planes && s->dim > 2 && !s->is_fused)
    s->nodes = LayOut(
        s, s->P, s->P, s->P, 2,
        (Walk[]){WalkOf(s, s->vector_order, s->P, s->P, s->P, 1), WalkOf(s, s->vector_order, s->P, 1, s->P, s->P)});
}

static Shape ShapeOf(const Draft *draft, const Restriction *restriction, const SweepRoute *route) {
  const int dim = route->sweeps->dim, P = route->sweeps->shape[0], Q = SweptSize(route->sweeps, 0);
  Shape s = {dim,
             P,
             Q,
             dim > 1 ? P : 1,
             dim > 2 ? P : 1,
             dim > 1 ? Q : 1,
             dim > 2 ? Q : 1,
             .slots = draft->schedule.slots,
             .comps = restriction->num_comp,
             .has_slopes = route->slope != NULL};
  for (int axis = 0; axis < dim; axis++) s.has_planes |= dim > 1 && route->sweeps->along[axis];
  s.vector_order = VectorOrder(restriction);
  // A sweep reads the vector itself if its threads then read adjacent entries, and have few enough of them.
  s.is_fused = restriction->orientation == ORIENTATION_NONE &&
               (s.has_planes ? dim > 2 : dim > 1 && s.comps == 1 && s.vector_order == &x_first) &&
               (CeedSize)restriction->elem_size * s.comps * s.slots <= MOST_GATHERED * draft->schedule.threads;
  // Scalar values alone leave shared memory to spare, and moving them node by node needs fewer atomic sectors.
  if (restriction->kind == RESTRICTION_OFFSETS && s.comps == 1 && !s.has_slopes && P > 2 && !draft->plan->is_at_points)
    s.is_fused = false;
  s.point_accesses = draft->schedule.kind == BATCH_EVEN ? s.comps : 0;
  LayOutShape(&s);
  return s;
}

static void DeclareTile(Draft *draft, const char *name, CeedSize offset, const TileLayout *layout) {
  TextAppend(&draft->types, "  using %s = ", name);
  DraftTile(draft, offset, layout);
  TextAppend(&draft->types, ";\n");
}

// Tiles that are never in use together share memory: Nodes with TileX, and Half with TileY.
static void DeclareTiles(Draft *draft, const Shape *s, const SweepRoute *route) {
  const bool is_held = draft->schedule.kind == BATCH_COLUMNS;
  const bool has_z = s->has_slopes && !is_held, has_own_values = has_z && route->has_values;
  const CeedSize first_size = Max(s->x.size, s->nodes.size), second_size = Max(s->half.size, s->y.size);
  const Region region = {.shape = {FORM_TENSOR, s->dim, s->P, s->Q, s->comps, s->has_slopes, route->has_values,
                                   s->has_planes, s->is_fused, s->vector_order == &x_first}};
  const CeedSize first =
      DraftShare(draft, route->is_output, region, first_size + second_size + (has_z + has_own_values) * s->plain.size);
  const CeedSize second = first + first_size, third = second + second_size;
  const bool are_nodes_half = s->has_planes && s->dim == 2;
  DeclareTile(draft, "Nodes", are_nodes_half ? second : first,
              are_nodes_half  ? &s->half
              : s->has_planes ? &s->nodes
                              : &s->x);
  DeclareTile(draft, "Half", second, &s->half);
  DeclareTile(draft, "TileX", first, &s->x);
  DeclareTile(draft, "TileY", second, &s->y);
  DeclareTile(draft, "TileZ", third, &s->plain);
  DeclareTile(draft, "Values", has_own_values ? third + s->plain.size : first, has_own_values ? &s->plain : &s->x);
}

static void DeclareLines(Draft *draft, const SweepRoute *route) {
  static const char *const names[] = {"AlongZ", "AlongY", "AlongX", "Slope"};
  const Stage *sweeps = route->sweeps;
  const int axes[] = {sweeps->dim - 1, sweeps->dim > 2, 0, 0};
  for (int m = 0; m < (route->slope ? 4 : 3); m++) {
    TextAppend(&draft->types, "  using %s = ", names[m]);
    if (m && m < 3 && sweeps->along[axes[m]] == sweeps->along[axes[m - 1]]) {
      TextAppend(&draft->types, "%s", names[m - 1]);
    } else {
      DraftLine(draft, m < 3 ? sweeps : route->slope, axes[m], route->is_output);
    }
    TextAppend(&draft->types, ";\n");
  }
}

void DraftSweeps(Draft *draft, int id, const SweepRoute *route) {
  if (draft->status) return;
  const Shape s = ShapeOf(draft, draft->bindings[id].restriction, route);
  TextAppend(&draft->types,
             "struct Shape%d {\n"
             "  static constexpr int dim = %d, nodes = %d, points = %d;\n"
             "  using VectorOrder = %s;\n  using HalfOrder = %s;\n  using SlopeOrder = %s;\n"
             "  static constexpr bool has_values = %d, has_slopes = %d, has_planes = %d, is_fused = %d;\n",
             id, s.dim, s.P, s.Q, s.vector_order->name, s.half_order->name, s.slope_order->name, route->has_values,
             s.has_slopes, s.has_planes, s.is_fused);
  DeclareLines(draft, route);
  DeclareTiles(draft, &s, route);
  TextAppend(&draft->types, "};\nusing Sweeps%d = Sweeps<Batch, Vector%d, Shape%d>;\n", id, id, id);
}
