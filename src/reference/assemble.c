// Diagonals and element matrices, straight from their definition.
#include <string.h>

#include "reference/reference.h"

// Adds what a pair of modes gives to the matrix of components (co, ci), or to its diagonal alone.
static void AddModePair(const Element *element, const Block *block, const CeedScalar *factors, CeedScalar *target) {
  const CeedSize num_rows = block->rows->restriction.elem_size, num_columns = block->columns->restriction.elem_size;
  for (CeedSize point = 0; point < element->num_points; point++) {
    const CeedScalar *column_basis = element->column_basis + point * num_columns;
    for (CeedSize r = 0; r < num_rows; r++) {
      const CeedScalar factor = element->row_basis[point * num_rows + r] * factors[point];
      if (element->plan->goal != GOAL_MATRICES) {
        target[r] += factor * column_basis[r];
      } else {
        for (CeedSize s = 0; s < num_columns; s++) target[r * num_columns + s] += factor * column_basis[s];
      }
    }
  }
}

// Stores the rows' orientation transposed, times the matrix, times the columns' orientation.
static void StoreOriented(const Element *element, const Block *block, const CeedScalar *matrix, CeedScalar *entries) {
  const Restriction *rows = &block->rows->restriction, *columns = &block->columns->restriction;
  const CeedInt row_reach = rows->orientation >= ORIENTATION_BANDS, reach = columns->orientation >= ORIENTATION_BANDS;
  for (CeedInt r = 0; r < rows->elem_size; r++)
    for (CeedInt s = 0; s < columns->elem_size; s++) {
      CeedScalar sum = 0;
      for (CeedInt i = r - row_reach; i <= r + row_reach; i++)
        for (CeedInt j = s - reach; j <= s + reach; j++)
          if (i >= 0 && i < rows->elem_size && j >= 0 && j < columns->elem_size)
            sum += RestrictionOrientation(rows, element->index, i, r) * matrix[(CeedSize)i * columns->elem_size + j] *
                   RestrictionOrientation(columns, element->index, j, s);
      *entries++ = sum;
    }
}

void AssembleBlock(const Element *element, const Block *block, CeedScalar *vector) {
  const Plan *plan = element->plan;
  const Group *rows = block->rows, *columns = block->columns;
  const CeedSize row_comps = rows->restriction.num_comp, column_comps = columns->restriction.num_comp;
  const bool is_full = plan->goal == GOAL_MATRICES;
  const CeedSize size = (CeedSize)rows->restriction.elem_size * (is_full ? columns->restriction.elem_size : 1);
  const CeedSize num_pairs = plan->goal == GOAL_DIAGONAL ? row_comps : row_comps * column_comps;
  CeedScalar *sums = is_full ? element->matrix : element->nodes;
  memset(sums, 0, num_pairs * size * sizeof *sums);

  for (const Mode *v = rows->modes; v < rows->modes + rows->num_modes; v++) {
    FillModeMatrix(element, rows->basis, *v, element->row_basis);
    for (const Mode *u = columns->modes; u < columns->modes + columns->num_modes; u++) {
      FillModeMatrix(element, columns->basis, *u, element->column_basis);
      for (CeedSize pair = 0; pair < num_pairs; pair++) {
        const CeedSize co = plan->goal == GOAL_POINT_BLOCKS ? pair / column_comps : pair % row_comps;
        const CeedSize ci = is_full ? pair / row_comps : pair % column_comps;
        const CeedSize value = (u->first + ci) * plan->num_probed_out + v->first + co;
        AddModePair(element, block, element->jacobian + value * element->stride, sums + pair * size);
      }
    }
  }

  if (!is_full) Scatter(element, &block->destination, vector);
  for (CeedSize pair = 0; is_full && pair < num_pairs; pair++)
    StoreOriented(element, block, sums + pair * size,
                  vector + block->first_entry + (element->index * num_pairs + pair) * size);
}
