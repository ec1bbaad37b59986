// A worker's scratch is one block. Most arrays have a place of their own in it, and three kinds take turns:
//
//   | values | derivatives | ... for each port | nodes | fields with no port, terms | arrays | work 0 | work 1 |
//
// - `nodes`, `arrays` and `work` serve one port, or one block, at a time, and none leaves anything there.
// - An output that has only derivatives builds its values where an input's were, slab by slab, once the function has
//   read those.
// - A cube's z derivatives are taken for the whole batch, but those along x and y a slab at a time. So each slab's
//   [x][y][z] lies one third beyond the last one's, over z derivatives that have been read. Outputs run the other way:
//
//     slab 0   [x0][y0][z0]
//     slab 1       [x1][y1][z1]
//     slab 2           [x2][y2][z2]
#include "base/status.h"
#include "cpu/port.h"

CeedSize Reserve(Program *program, CeedSize size) {
  // The gap keeps arrays whose sizes are powers of two out of each other's cache sets.
  const CeedSize start = program->scratch_size, line = CACHE_LINE / (program->lanes * sizeof(CeedScalar));
  program->scratch_size += (DivideUp(size, line) + 3) * line;
  return start;
}

// Part 0 of a port's slab is its values, part 1 its derivatives in the plane, and part 2 those along z. Gives the
// positions that it takes, and the moments: slab s is opened at 3 s, meets the function at 3 s + 1, and is then closed.
static void FindTenancy(const Program *program, const Transform *transform, CeedSize slab, int part, CeedSize places[2],
                        CeedSize moments[2]) {
  const Basis *basis = transform->channel->basis;
  const Slabs slabs = part ? transform->derivatives : transform->values;
  const CeedSize size = transform->count * program->slab_points, in_plane = transform->has_cube_slopes ? 2 : 0;
  places[0] = slabs.start + slab * slabs.step + (part == 2) * in_plane * size;
  places[1] = places[0] + size * (!part ? basis->num_values : part == 1 ? in_plane : basis->num_derivatives - in_plane);
  if (part ? !transform->channel->has_derivatives : !transform->channel->contraction.writes_values)
    places[1] = places[0];
  const bool is_hidden = !part && !transform->channel->has_values;
  moments[0] = transform->direction == CEED_TRANSPOSE ? 3 * slab + 1 + is_hidden : part == 1 ? 3 * slab : -1;
  moments[1] = transform->direction != CEED_TRANSPOSE ? 3 * slab + 1 : part == 1 ? 3 * slab + 2 : PTRDIFF_MAX;
}

static bool Clash(const Program *program, const Transform *a, const Transform *b) {
  const CeedSize count = 3 * NumSlabs(program);
  for (CeedSize i = 0; i < count; i++) {
    CeedSize places[2][2], moments[2][2];
    FindTenancy(program, a, i / 3, (int)(i % 3), places[0], moments[0]);
    if (places[0][0] < 0 || places[0][1] > program->scratch_size) return true;
    for (CeedSize j = a == b ? i + 1 : 0; j < count; j++) {
      FindTenancy(program, b, j / 3, (int)(j % 3), places[1], moments[1]);
      if (Max(places[0][0], places[1][0]) < Min(places[0][1], places[1][1]) &&
          Max(moments[0][0], moments[1][0]) <= Min(moments[0][1], moments[1][1]))
        return true;
    }
  }
  return false;
}

int CheckScratch(const Program *program) {
  const Port *end = program->outputs + program->num_outputs;
  for (const Port *a = program->inputs; a < end; a++)
    for (const Port *b = a; a->transform.has_cube_slopes && b < end; b++)
      if (b->channel->basis && Clash(program, &a->transform, &b->transform))
        return FAIL(CEED_ERROR_MAJOR, "Ports %td and %td of the cpu engine overlap in its scratch", a - program->inputs,
                    b - program->inputs);
  return 0;
}
