// Orientations, rearranged once so that each lane finds its own.
#include "base/memory.h"
#include "cpu/port.h"

static CeedInt NumBands(const Restriction *restriction) {
  return restriction->orientation == ORIENTATION_SIGNS ? 1 : 3;
}

int BandsCreate(const Program *program, const Restriction *restriction, CeedTransposeMode direction, CeedInt8 **bands) {
  if (restriction->orientation == ORIENTATION_NONE) return 0;
  const CeedSize size = restriction->elem_size, lanes = program->lanes, num_bands = NumBands(restriction);
  const CeedSize num_lanes = program->tour.num_batches * program->tour.width;
  TRY(NEW(num_lanes * size * num_bands, bands));
  for (CeedSize position = 0; position < num_lanes; position++) {
    const CeedInt elem = TourElement(&program->tour, position);
    CeedInt8 *entry = *bands + (position - position % lanes) * size * num_bands + position % lanes;
    for (CeedInt row = 0; row < size; row++)
      for (CeedSize column = row - num_bands / 2; column <= row + num_bands / 2; column++, entry += lanes)
        if (column >= 0 && column < size)
          *entry = (CeedInt8)(direction == CEED_TRANSPOSE ? RestrictionOrientation(restriction, elem, column, row)
                                                          : RestrictionOrientation(restriction, elem, row, column));
  }
  return 0;
}

void ApplyBands(const Worker *worker, const Restriction *restriction, const CeedInt8 *bands, CeedInt bundle,
                CeedSize step, CeedSize count, CeedSize stride, CeedScalar *values) {
  const Program *program = worker->program;
  if (!bands) return;
  const CeedSize size = restriction->elem_size, position = worker->batch.index * program->num_bundles + bundle;
  program->kernels->orient(bands + position * size * NumBands(restriction) * program->lanes, NumBands(restriction),
                           size, step, count, stride, values);
}
