// The pieces that every part of a kernel's source is made of.
#include "gpu/program/draft.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/memory.h"
#include "gpu/lists/merging.h"
#include "gpu/lists/patterns.h"

enum { MOST_MERGERS_IN_HAND = 6 };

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

// Strides that follow the mesh are left to the binding, so that they are no part of the source.
static void DeclareVector(Draft *draft, int id, const Binding *binding) {
  static const char *const kinds[] = {"Strides", "Offsets", "Points"};
  static const char *const orientations[] = {"None", "Signs", "Bands", "AbsoluteBands"};
  const Restriction *view = binding->restriction;
  const bool is_node_fixed = view->node_stride == 1 || view->node_stride == view->num_comp;
  const bool is_dense = view->kind == RESTRICTION_STRIDED && view->elem_stride == view->elem_size;
  const int step = binding->has_patterns ? draft->schedule.slots : is_dense ? view->elem_size : 0;
  const bool is_staged = binding->use == USE_ORDERED;
  TextAppend(&draft->types, "using Vector%d = %s%sAccess<Indexing::%s, Orientation::%s, %d, %d, %td, %d, %d, %d, %d>%s", id,
             binding->num_mergers ? "Merged<" : "", is_staged ? "Staged<" : "",
             binding->has_patterns ? "Patterns" : kinds[view->kind], orientations[view->orientation],
             view->kind == RESTRICTION_POINTS ? 0 : view->elem_size, view->num_comp,
             is_node_fixed ? view->node_stride : 0, view->num_comp == 1 || view->comp_stride == 1,
             step, IsSummed(binding), view->elements != NULL, is_staged ? ">" : "");
  if (binding->num_mergers) {
    const CeedSize depth = Min(DivideUp((CeedSize)binding->num_mergers * view->num_comp * 21 / 20, draft->schedule.threads), MOST_MERGERS_IN_HAND);
    TextAppend(&draft->types, ", %td>",
               DraftReserve(draft, (CeedSize)draft->schedule.slots * view->elem_size * view->num_comp));
    TextAppend(&draft->sections[SECTION_LOOK_UP], "  Mergers<Batch, Vector%d, %td> mergers%d(p.bindings[%d]);\n", id, depth, id, id);
    TextAppend(&draft->sections[SECTION_MERGE], "  mergers%d.Write();\n", id);
  }
  TextAppend(&draft->types, ";\n");
  draft->has_detours |= is_staged || binding->num_mergers;
}

static void ChooseLists(const Draft *draft, Binding *binding) {
  const Schedule *schedule = &draft->schedule;
  if (draft->plan->goal != GOAL_APPLY || schedule->is_in_global_memory || schedule->is_reordered) return;
  binding->has_patterns = HasPatterns(draft->device, binding->restriction, schedule->slots);
  if (IsSummed(binding)) binding->num_mergers = ExpectMergers(draft->device, binding->restriction, schedule->slots, binding->has_patterns);
}

int DraftBind(Draft *draft, Binding binding) {
  if (!draft->status) draft->status = RESIZE(draft->num_bindings + 1, &draft->bindings);
  if (draft->status) return 0;
  if (binding.restriction) {
    ChooseLists(draft, &binding);
    DeclareVector(draft, draft->num_bindings, &binding);
  }
  draft->bindings[draft->num_bindings] = binding;
  return draft->num_bindings++;
}

Use DraftScatterUse(const Draft *draft, const Restriction *restriction, int num_writers) {
  bool is_onto;
  if (num_writers == 1 && restriction->kind == RESTRICTION_STRIDED && StridesAreDistinct(restriction, &is_onto))
    return USE_STORE;
  return draft->device->is_deterministic ? USE_ORDERED : USE_ATOMIC;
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
