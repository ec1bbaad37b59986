// Point data is held once: a vector that only the library can see is permuted in place, to be read with no copy.
//
// Each full batch, [bundle][lane][component][point] in the plain layout, is held as
// [slab][component][bundle][point in slab][lane]. The last slab of a batch may be short.
#include <string.h>

#include "base/memory.h"
#include "cpu/port.h"

enum { MAX_DOUBLINGS = 5 };

typedef struct {
  Arrangement arrangement;
  CeedSize num_batches;  // 0 while the layout is plain
  CeedInt num_bundles, lanes, num_comp, num_points, slab_points;
  int num_packings, num_quiet_reads;
  CeedSize spare_length;
  CeedScalar spare[];  // room for one batch, so that unpacking cannot fail
} Packing;

// to[i][j] = from[j][i]
static inline void Transpose(CeedSize rows, CeedSize columns, const CeedScalar *from, CeedSize from_stride,
                             CeedScalar *to, CeedSize to_stride) {
  for (CeedSize i = 0; i < rows; i++, from++, to += to_stride) {
#pragma GCC unroll 4
    for (CeedSize j = 0; j < columns; j++) to[j] = from[j * from_stride];
  }
}

static void Permute(Storage *storage, bool is_packing) {
  Packing *packing = (Packing *)storage->arrangement;
  CeedScalar *data = storage->sides[CEED_MEM_HOST].data;
  const CeedSize points = packing->num_points, lane_stride = packing->num_comp * points, lanes = packing->lanes;
  const CeedSize size = lane_stride * packing->num_bundles * lanes;
  for (CeedSize batch = 0; batch < packing->num_batches; batch++, data += size) {
    CeedScalar *copy = memcpy(packing->spare, data, size * sizeof *data), *packed = is_packing ? data : copy;
    for (CeedSize first = 0; first < points; first += packing->slab_points) {
      const CeedSize length = Min(packing->slab_points, points - first);
      for (CeedSize comp = 0; comp < packing->num_comp; comp++)
        for (CeedSize bundle = 0; bundle < packing->num_bundles; bundle++, packed += length * lanes) {
          const CeedSize plain = bundle * lanes * lane_stride + comp * points + first;
          if (is_packing) Transpose(length, lanes, copy + plain, lane_stride, packed, lanes);
          if (!is_packing) Transpose(lanes, length, packed, lanes, data + plain, lane_stride);
        }
    }
  }
}

static void Undo(Storage *storage, bool keeps_values) {
  Packing *packing = (Packing *)storage->arrangement;
  if (keeps_values) Permute(storage, false);
  packing->num_batches = packing->num_quiet_reads = 0;
}

static CeedSize Locate(const Storage *storage, CeedSize index) {
  const Packing *packing = (const Packing *)storage->arrangement;
  if (!packing->num_batches) return index;
  const CeedSize points = packing->num_points, width = (CeedSize)packing->num_bundles * packing->lanes;
  const CeedSize point = index % points, comp = index / points % packing->num_comp,
                 elem = index / points / packing->num_comp;
  if (elem / width >= packing->num_batches) return index;
  const CeedSize first = point - point % packing->slab_points, length = Min(packing->slab_points, points - first);
  const CeedSize slab = (elem / width * points + first) * packing->num_comp * width;
  const CeedSize row = comp * packing->num_bundles + elem % width / packing->lanes;
  return slab + (row * length + point - first) * packing->lanes + elem % packing->lanes;
}

// The batches that could be packed for a port; 0 if none can.
static CeedSize CountPackable(const Program *program, const Port *port, const Storage *storage) {
  const Restriction *r = &port->channel->restriction;
  const Plan *plan = program->plan;
  const bool is_plain = r->kind == RESTRICTION_STRIDED && (r->node_stride == 1 || r->elem_size == 1) &&
                        (r->comp_stride == r->elem_size || r->num_comp == 1) &&
                        r->elem_stride == (CeedSize)r->elem_size * r->num_comp;
  if (!is_plain || r->elements || port->channel->basis || program->tour.elements || IsCopy(plan) ||
      storage->engine != &program->engine->engine || !storage->sides[CEED_MEM_HOST].is_current ||
      !StorageIsPrivate(storage))
    return 0;
  return r->num_elem / program->tour.width;
}

// Gives NULL if memory is short.
static Packing *ProvidePacking(const Program *program, const Port *port, Storage *storage) {
  const CeedSize length = port->channel->restriction.elem_stride * program->tour.width;
  Packing *packing = (Packing *)storage->arrangement;
  const bool is_new = !packing;
  if (!is_new && packing->spare_length >= length) return packing;
  if (Reallocate(1, sizeof *packing + length * sizeof *packing->spare, &packing)) return NULL;
  if (is_new) *packing = (Packing){.arrangement = {Undo, Locate}};
  packing->spare_length = length;
  storage->arrangement = &packing->arrangement;
  return packing;
}

static void Shape(const Program *program, const Port *port, Packing *packing) {
  const Restriction *restriction = &port->channel->restriction;
  packing->num_batches = restriction->num_elem / program->tour.width;
  packing->num_bundles = program->num_bundles, packing->lanes = program->lanes;
  packing->num_comp = restriction->num_comp, packing->num_points = restriction->elem_size;
  packing->slab_points = program->slab_points;
}

CeedSize CountPacked(const Program *program, const Port *port, const Storage *storage) {
  const Packing *packing = (const Packing *)storage->arrangement;
  const Restriction *restriction = &port->channel->restriction;
  const bool is_for_port = packing && packing->num_batches == CountPackable(program, port, storage) &&
                           packing->num_bundles == program->num_bundles && packing->num_comp == restriction->num_comp &&
                           packing->num_points == restriction->elem_size &&
                           packing->slab_points == program->slab_points;
  return is_for_port ? packing->num_batches : 0;
}

bool SuitsPort(const Program *program, const Port *port, const Storage *storage) {
  const Packing *packing = (const Packing *)storage->arrangement;
  return packing && packing->num_batches ? CountPacked(program, port, storage) : CountPackable(program, port, storage);
}

// Packing pays only if it lasts. It waits for two reads with no other use between, and twice as many each time that it
// has been undone, so that users who disagree about a vector soon leave it plain.
void ConsiderPacking(const Program *program, const Port *port, Storage *storage) {
  if (storage->arrangement && ((Packing *)storage->arrangement)->num_batches) return;
  Packing *packing = CountPackable(program, port, storage) ? ProvidePacking(program, port, storage) : NULL;
  if (!packing || ++packing->num_quiet_reads < 2 << packing->num_packings) return;
  Shape(program, port, packing);
  Permute(storage, true);
  packing->num_packings += packing->num_packings < MAX_DOUBLINGS;
}

// Not if that has been tried and undone.
void PackAsWritten(const Program *program, const Port *port, Storage *storage, bool was_packed) {
  Packing *packing = CountPackable(program, port, storage) ? ProvidePacking(program, port, storage) : NULL;
  if (!packing || (packing->num_packings && !was_packed)) return;
  Shape(program, port, packing);
  packing->num_packings += !was_packed;
}
