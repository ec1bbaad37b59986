// Orientations, rearranged once so that each lane finds its own.
#include <stdlib.h>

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
    CeedSize elem = TourElement(&program->tour, position);
    if (restriction->elements) elem = RestrictionElements(restriction)[elem];
    const CeedInt8 *given =
        (const CeedInt8 *)restriction->orientations->sides[CEED_MEM_HOST].data + elem * size * num_bands;
    CeedInt8 *entry = *bands + (position - position % lanes) * size * num_bands + position % lanes;
    for (CeedSize row = 0; num_bands == 1 && row < size; row++) entry[row * lanes] = given[row] ? -1 : 1;
    // The transpose takes its outer bands from the rows on either side. Those that fall outside the matrix stay 0.
    for (CeedSize i = 1; num_bands == 3 && i < 3 * size - 1; i++) {
      const CeedInt8 factor = given[direction == CEED_TRANSPOSE ? i + (i % 3 - 1) : i];
      entry[i * lanes] = (CeedInt8)(restriction->orientation == ORIENTATION_BANDS ? factor : abs(factor));
    }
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
