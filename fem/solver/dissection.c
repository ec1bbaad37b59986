// Cuts the graph of a matrix along a level of a breadth-first search, and then each side in the same way.
#include "solver/dissection.h"

#include <math.h>
#include <string.h>

enum { LEAF_UNKNOWNS = 16 };
enum { OUTSIDE = -2, UNREACHED = -1 };

typedef struct {
  const Sparse *matrix;
  CeedInt *levels;  // of each node; OUTSIDE unless it is in the part that is being searched
  CeedInt *queue;
  bool *is_start;  // of a run, by position
  CeedInt *order;
} Cutter;

// Visits the unreached nodes that `root` leads to, and lists them by level. Returns how many there are.
static CeedInt Search(const Cutter *cutter, CeedInt root, CeedInt *queue) {
  const Sparse *matrix = cutter->matrix;
  CeedInt count = 1;
  queue[0] = root;
  cutter->levels[root] = 0;
  for (CeedInt i = 0; i < count; i++) {
    for (int64_t k = matrix->starts[queue[i]]; k < matrix->starts[queue[i] + 1]; k++) {
      if (cutter->levels[matrix->columns[k]] != UNREACHED) continue;
      cutter->levels[matrix->columns[k]] = cutter->levels[queue[i]] + 1;
      queue[count++] = matrix->columns[k];
    }
  }
  return count;
}

static void Mark(const Cutter *cutter, const CeedInt *nodes, CeedInt count, CeedInt level) {
  for (CeedInt i = 0; i < count; i++) cutter->levels[nodes[i]] = level;
}

static bool TouchesNextLevel(const Cutter *cutter, CeedInt node) {
  const Sparse *matrix = cutter->matrix;
  for (int64_t k = matrix->starts[node]; k < matrix->starts[node + 1]; k++)
    if (cutter->levels[matrix->columns[k]] > cutter->levels[node]) return true;
  return false;
}

// The level in the queue that is smallest for the sides that it leaves, or -1 if none leaves two.
static CeedInt ChooseLevel(const Cutter *cutter, CeedInt count) {
  CeedInt best = -1;
  double least = INFINITY;
  for (CeedInt start = 1, stop = 1; start < count; start = stop) {
    const CeedInt level = cutter->levels[cutter->queue[start]];
    CeedInt size = 0;
    for (; stop < count && cutter->levels[cutter->queue[stop]] == level; stop++)
      size += TouchesNextLevel(cutter, cutter->queue[stop]);
    const double cost = size / ((double)(stop - size) * (count - stop));
    if (stop < count && cost < least) best = level, least = cost;
  }
  return best;
}

static void CutComponents(const Cutter *cutter, CeedInt first, CeedInt count);

// The nodes are connected, and the last of them is far from the first.
static void CutComponent(const Cutter *cutter, CeedInt first, CeedInt count) {
  CeedInt *nodes = &cutter->order[first];
  cutter->is_start[first] = true;
  if (count * cutter->matrix->height <= LEAF_UNKNOWNS) return;
  Mark(cutter, nodes, count, UNREACHED);
  Search(cutter, nodes[count - 1], cutter->queue);
  const CeedInt level = ChooseLevel(cutter, count);
  CeedInt num_left = 0;
  for (CeedInt i = 0, last = count; i < count; i++) {
    const CeedInt node = cutter->queue[i];
    nodes[cutter->levels[node] == level && TouchesNextLevel(cutter, node) ? --last : num_left++] = node;
  }
  Mark(cutter, nodes, count, OUTSIDE);
  if (level < 0) return;
  cutter->is_start[first + num_left] = true;
  CutComponents(cutter, first, num_left);
}

static void CutComponents(const Cutter *cutter, CeedInt first, CeedInt count) {
  CeedInt *nodes = &cutter->order[first];
  Mark(cutter, nodes, count, UNREACHED);
  for (CeedInt i = 0, listed = 0; listed < count; i++) {
    if (cutter->levels[nodes[i]] != UNREACHED) continue;
    cutter->is_start[first + listed] = true;
    listed += Search(cutter, nodes[i], &cutter->queue[listed]);
  }
  memcpy(nodes, cutter->queue, count * sizeof *nodes);
  Mark(cutter, nodes, count, OUTSIDE);
  for (CeedInt start = 0, stop = 0; start < count; start = stop) {
    for (stop++; stop < count && !cutter->is_start[first + stop];) stop++;
    CutComponent(cutter, first + start, stop - start);
  }
}

Dissection Dissect(Pool *pool, const Sparse *matrix) {
  const CeedInt count = matrix->num_rows;
  Dissection dissection = {Keep(pool, Allocate(count, sizeof(CeedInt))), 0,
                           Keep(pool, Allocate(count + 1, sizeof(CeedInt)))};
  const Cutter cutter = {matrix, Allocate(count, sizeof(CeedInt)), Allocate(count, sizeof(CeedInt)),
                         Allocate(count, sizeof(bool)), dissection.order};
  for (CeedInt i = 0; i < count; i++) dissection.order[i] = i;
  CutComponents(&cutter, 0, count);
  for (CeedInt i = 0; i < count; i++)
    if (cutter.is_start[i]) dissection.starts[dissection.num_runs++] = i;
  dissection.starts[dissection.num_runs] = count;
  Release(cutter.levels);
  Release(cutter.queue);
  Release(cutter.is_start);
  return dissection;
}
