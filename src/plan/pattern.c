// The index loops of symbolic assembly.
#include "plan/pattern.h"

#include <string.h>

CeedSize LastIndex(const Restriction *restriction) {
  CeedSize last = -1;
  for (CeedInt elem = 0; elem < restriction->num_elem; elem++)
    for (CeedInt node = 0, size = RestrictionElemSize(restriction, elem); node < size; node++) {
      const CeedSize index = RestrictionIndex(restriction, elem, node);
      if (index > last) last = index;
    }
  return last < 0 ? last : last + (restriction->num_comp - 1) * restriction->comp_stride;
}

static CeedSize BlockLength(const Block *block) {
  const Restriction *rows = &block->rows->restriction, *columns = &block->columns->restriction;
  const CeedSize row_values = (CeedSize)rows->elem_size * rows->num_comp;
  const CeedSize column_values = (CeedSize)columns->elem_size * columns->num_comp;
  CeedSize length;
  if (__builtin_mul_overflow(row_values, rows->num_elem, &length)) return PTRDIFF_MAX;
  return __builtin_mul_overflow(length, column_values, &length) ? PTRDIFF_MAX : length;
}

CeedSize AssembledLength(const Plan *plan) {
  CeedSize length = 0;
  for (int b = 0; b < plan->num_blocks; b++) {
    const Block *block = &plan->blocks[b];
    if (plan->goal == GOAL_MATRICES) length = SaturatingSum(length, BlockLength(block));
    if (plan->goal != GOAL_MATRICES && block->destination.l_size > length) length = block->destination.l_size;
    // Nodes that do not start the vector can have their blocks beyond its nominal length.
    const CeedSize reach = plan->goal == GOAL_POINT_BLOCKS ? LastIndex(&block->destination) + 1 : 0;
    if (reach > length) length = reach;
  }
  return length;
}

// The entries of a block, as [element][column component][row component][row][column]. `width` is the number of nodes
// in its columns.
__attribute__((always_inline)) static inline void ListBlock(const Block *block, CeedSize width, CeedInt *restrict rows,
                                                            CeedInt *restrict columns) {
  const Restriction out = block->rows->restriction, in = block->columns->restriction;
  for (CeedInt elem = 0; elem < in.num_elem; elem++)
    for (CeedInt column_comp = 0; column_comp < in.num_comp; column_comp++) {
      const CeedInt *const first = columns;
      for (CeedInt s = 0; s < width; s++) columns[s] = RestrictionIndex(&in, elem, s) + column_comp * in.comp_stride;
      for (CeedInt row_comp = 0; row_comp < out.num_comp; row_comp++)
        for (CeedInt r = 0; r < out.elem_size; r++, rows += width, columns += width) {
          const CeedInt row = RestrictionIndex(&out, elem, r) + row_comp * out.comp_stride;
          for (CeedInt s = 0; s < width; s++) rows[s] = row;
          if (columns != first) memcpy(columns, first, width * sizeof *columns);
        }
    }
}

// Rows of linear elements are so short that they must be written by a few instructions, and so have constant widths.
void ListMatrixEntries(const Plan *plan, CeedInt *rows, CeedInt *columns) {
  for (const Block *block = plan->blocks; block < plan->blocks + plan->num_blocks; block++) {
    CeedInt *block_rows = rows + block->first_entry, *block_columns = columns + block->first_entry;
    switch (block->columns->restriction.elem_size) {
      case 2:
        ListBlock(block, 2, block_rows, block_columns);
        break;
      case 3:
        ListBlock(block, 3, block_rows, block_columns);
        break;
      case 4:
        ListBlock(block, 4, block_rows, block_columns);
        break;
      case 8:
        ListBlock(block, 8, block_rows, block_columns);
        break;
      default:
        ListBlock(block, block->columns->restriction.elem_size, block_rows, block_columns);
    }
  }
}

Restriction PointBlockRestriction(Restriction restriction) {
  const CeedInt num_comp = restriction.num_comp;
  restriction.node_stride *= restriction.comp_stride == 1 ? num_comp : num_comp * num_comp;
  restriction.comp_stride = 1;
  restriction.num_comp *= num_comp;
  restriction.l_size *= num_comp;
  return restriction;
}

void ListPointBlockEntries(const Restriction *restriction, CeedInt *rows, CeedInt *columns) {
  const Restriction view = *restriction, blocks = PointBlockRestriction(view);
  for (CeedInt elem = 0; elem < view.num_elem; elem++)
    for (CeedInt node = 0; node < view.elem_size; node++) {
      const CeedSize first = RestrictionIndex(&view, elem, node);
      CeedSize next = RestrictionIndex(&blocks, elem, node);
      for (CeedInt row = 0; row < view.num_comp; row++)
        for (CeedInt column = 0; column < view.num_comp; column++, next++) {
          rows[next] = first + row * view.comp_stride;
          columns[next] = first + column * view.comp_stride;
        }
    }
}
