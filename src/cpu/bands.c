// Orientations, rearranged once so that each lane finds its own. Entries that are 0 in every element are left out.
#include <stdlib.h>

#include "base/memory.h"
#include "cpu/port.h"

// The factor of node `row + side`, where the side is -1, 0 or 1. The transpose takes it from that node's own row.
static CeedInt8 Factor(const Restriction *restriction, CeedTransposeMode direction, CeedSize elem, CeedSize row,
                       int side) {
  const CeedInt8 *given = restriction->orientations->sides[CEED_MEM_HOST].data;
  const CeedSize node =
      (restriction->elements ? RestrictionElements(restriction)[elem] : elem) * restriction->elem_size + row;
  if (restriction->orientation == ORIENTATION_SIGNS) return given[node] ? -1 : 1;
  const CeedInt8 factor = given[direction == CEED_TRANSPOSE ? 3 * (node + side) + 1 - side : 3 * node + 1 + side];
  return (CeedInt8)(restriction->orientation == ORIENTATION_BANDS ? factor : abs(factor));
}

static bool IsUsed(const Restriction *restriction, CeedTransposeMode direction, CeedSize row, int side) {
  if (restriction->orientation == ORIENTATION_SIGNS || row + side < 0 || row + side >= restriction->elem_size)
    return false;
  for (CeedSize elem = 0; elem < restriction->num_elem; elem++)
    if (Factor(restriction, direction, elem, row, side)) return true;
  return false;
}

int BandsCreate(const Program *program, const Restriction *restriction, CeedTransposeMode direction, Bands *bands) {
  if (restriction->orientation == ORIENTATION_NONE) return 0;
  const CeedSize size = restriction->elem_size, lanes = program->lanes;
  const CeedSize num_lanes = program->tour.num_batches * program->tour.width;
  TRY(NEW(size, &bands->rows));
  for (CeedSize row = 0; row < size; row++) {
    bands->rows[row] = (BandRow){IsUsed(restriction, direction, row, -1), IsUsed(restriction, direction, row, 1)};
    bands->count += 1 + bands->rows[row].has_before + bands->rows[row].has_after;
  }
  TRY(NEW(num_lanes * bands->count, &bands->factors));
  for (CeedSize position = 0; position < num_lanes; position++) {
    const CeedSize elem = TourElement(&program->tour, position);
    CeedInt8 *next = bands->factors + (position - position % lanes) * bands->count + position % lanes;
    for (CeedSize row = 0; row < size; row++)
      for (int side = -bands->rows[row].has_before; side <= bands->rows[row].has_after; side++, next += lanes)
        *next = Factor(restriction, direction, elem, row, side);
  }
  return 0;
}

void BandsClear(Bands *bands) { FREE_ALL(bands->rows, bands->factors); }

void ApplyBands(const Worker *worker, const Restriction *restriction, const Bands *bands, CeedInt bundle, CeedSize step,
                CeedSize count, CeedSize stride, CeedScalar *values) {
  const Program *program = worker->program;
  if (!bands->rows) return;
  const CeedSize position = worker->batch.index * program->num_bundles + bundle;
  program->kernels->orient(bands->rows, bands->factors + position * bands->count * program->lanes,
                           restriction->elem_size, step, count, stride, values);
}
