// The pieces that every part of a kernel's source is made of.
#include "gpu/program/draft.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/memory.h"

void DraftClear(Draft *draft) {
  free(draft->coefficients.data);
  free(draft->types.data);
  for (int s = 0; s < NUM_SECTIONS; s++) free(draft->sections[s].data);
  free(draft->source.data);
  for (int b = 0; b < draft->num_bindings; b++) free(draft->bindings[b].table.listed);
  free(draft->bindings);
  free(draft->regions);
  *draft = (Draft){0};
}

const Order *VectorOrder(const Restriction *restriction) {
  const bool is_interleaved = restriction->num_comp > 1 && restriction->comp_stride == 1;
  return is_interleaved ? &components_first : &x_first;
}

// Exact, and without the decimal point that the application's locale could change.
void DraftCoefficient(Draft *draft, double value) {
  const char *sign = signbit(value) ? "-" : "", *end = ++draft->num_coefficients % 4 ? ", " : ",\n";
  int exponent;
  if (!isfinite(value)) {
    TextAppend(&draft->coefficients, "%s%s%s", sign, isnan(value) ? "__builtin_nan(\"\")" : "__builtin_huge_val()",
               end);
  } else {
    const double mantissa = ldexp(frexp(fabs((CeedScalar)value), &exponent), 53);
    TextAppend(&draft->coefficients, "%s0x%llxp%d%s", sign, (unsigned long long)mantissa, exponent - 53, end);
  }
}

int DraftCoefficients(Draft *draft, const Matrix *matrix) {
  const int offset = draft->num_coefficients;
  for (int i = 0; i < matrix->rows * matrix->columns; i++) DraftCoefficient(draft, matrix->entries[i]);
  return offset;
}

void DraftLine(Draft *draft, const Stage *stage, int axis, bool is_transposed) {
  const Matrix *matrix = stage->along[axis];
  if (!matrix) {
    TextAppend(&draft->types, "IdentityLine<%d>", stage->shape[axis]);
    return;
  }
  const CeedTransposeMode direction = is_transposed ? CEED_TRANSPOSE : CEED_NOTRANSPOSE;
  const int rows = is_transposed ? matrix->columns : matrix->rows, columns = (int)MatrixSize(matrix) / rows;
  const int sign = stage->is_halved[axis] ? matrix->symmetry : 0;
  TextAppend(&draft->types, "Line<%d, %d, %d, %d>", draft->num_coefficients, rows, columns, sign);
  for (int part = 0; part < (sign ? 2 : 1); part++)
    for (int i = 0; i < (sign ? (rows + 1) / 2 : rows); i++)
      for (int j = 0; j < (sign ? (columns + 1 - part) / 2 : columns); j++)
        DraftCoefficient(draft,
                         sign ? MatrixHalf(matrix, direction, i, j, part) : MatrixEntry(matrix, direction, i, j));
}

CeedSize DraftReserve(Draft *draft, CeedSize size) {
  if (draft->schedule.has_panels) size += size % 2;  // panels are read in aligned pairs
  draft->scratch_top += size;
  if (draft->scratch_top > draft->scratch_size) draft->scratch_size = draft->scratch_top;
  return draft->scratch_top - size;
}

CeedSize DraftShare(Draft *draft, bool is_output, Region region, CeedSize size) {
  // With several runs of points, the inputs are still needed after the first outputs are written.
  if (draft->schedule.kind == BATCH_RAGGED) return DraftReserve(draft, size);
  for (int r = 0; is_output && r < draft->num_regions; r++)
    if (!memcmp(draft->regions[r].shape, region.shape, sizeof region.shape)) {
      region.offset = draft->regions[r].offset;
      draft->regions[r] = draft->regions[--draft->num_regions];
      return region.offset;
    }
  region.offset = DraftReserve(draft, size);
  if (!is_output && !draft->status) draft->status = RESIZE(draft->num_regions + 1, &draft->regions);
  if (!is_output && !draft->status) draft->regions[draft->num_regions++] = region;
  return region.offset;
}

void DraftTile(Draft *draft, CeedSize offset, const TileLayout *layout) {
  TextAppend(&draft->types, "Tile<%td, %td, %td, %td, %td>", offset, layout->pitches[AXIS_Y], layout->pitches[AXIS_Z],
             layout->pitches[AXIS_SLOT], layout->pitches[AXIS_COMP]);
}

TileLayout RowsLayout(const Draft *draft, CeedSize length, int num_comp) {
  const CeedSize pitch = draft->schedule.has_panels ? 8 * DivideUp(length, 8) + 4 : length | 1;
  return (TileLayout){.pitches = {[AXIS_COMP] = pitch, [AXIS_SLOT] = pitch * num_comp},
                      .size = pitch * num_comp * draft->schedule.slots};
}

void DraftBuffered(Draft *draft, int id, CeedSize offset) {
  if (draft->status) return;
  const Restriction *restriction = draft->bindings[id].restriction;
  const TileLayout layout = RowsLayout(draft, restriction->elem_size, restriction->num_comp);
  TextAppend(&draft->types, "Buffered<Batch, Vector%d, ", id);
  DraftTile(draft, offset, &layout);
  TextAppend(&draft->types, ", %s>", VectorOrder(restriction)->name);
}
