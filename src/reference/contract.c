// From nodes to points and back.
#include <string.h>

#include "reference/reference.h"

static CeedScalar EntryAtPoint(const Element *element, const Basis *basis, Mode mode, CeedInt point, CeedInt node) {
  return BasisEntryAt(basis, mode.is_derivative, mode.direction, element->places + point, element->num_points, node);
}

void FillModeMatrix(const Element *element, const Basis *basis, Mode mode, CeedScalar *matrix) {
  const CeedInt num_nodes = basis ? basis->num_nodes : element->num_points;
  for (CeedInt point = 0; point < element->num_points; point++)
    for (CeedInt node = 0; node < num_nodes; node++)
      *matrix++ = !basis                        ? (CeedScalar)(point == node)
                  : element->plan->is_at_points ? EntryAtPoint(element, basis, mode, point, node)
                                                : BasisEntry(basis, mode.is_derivative, mode.direction, point, node);
}

// to[outer][i][inner] = sum over j of A(i, j) from[outer][j][inner], with A the matrix or its transpose.
static void Multiply(const Matrix *matrix, bool is_transposed, CeedSize num_outer, CeedSize num_inner,
                     const CeedScalar *from, CeedScalar *to) {
  const CeedSize rows = is_transposed ? matrix->columns : matrix->rows;
  const CeedSize columns = is_transposed ? matrix->rows : matrix->columns;
  for (CeedSize outer = 0; outer < num_outer; outer++)
    for (CeedSize i = 0; i < rows; i++)
      for (CeedSize inner = 0; inner < num_inner; inner++) {
        CeedScalar sum = 0;
        for (CeedSize j = 0; j < columns; j++)
          sum += matrix->entries[is_transposed ? j * rows + i : i * columns + j] *
                 from[(outer * columns + j) * num_inner + inner];
        *to++ = sum;
      }
}

// Applies one mode of a tensor basis, an axis at a time, and returns where the result is.
static const CeedScalar *Sweep(const Element *element, const Basis *basis, Mode mode, bool is_transposed,
                               const CeedScalar *from) {
  CeedSize num_outer = is_transposed ? basis->num_points : basis->num_nodes, num_inner = 1;
  for (CeedInt axis = 0; axis < basis->dim; axis++) {
    const Matrix *matrix = mode.is_derivative && axis == mode.direction ? &basis->derivative : &basis->interp;
    num_outer /= is_transposed ? matrix->rows : matrix->columns;
    Multiply(matrix, is_transposed, num_outer, num_inner, from, element->work[axis % 2]);
    num_inner *= is_transposed ? matrix->columns : matrix->rows;
    from = element->work[axis % 2];
  }
  return from;
}

// Applies one mode of any other basis, and returns where the result is.
static const CeedScalar *MultiplyFull(const Element *element, const Channel *channel, Mode mode, bool is_transposed,
                                      const CeedScalar *from) {
  const Basis *basis = channel->basis;
  Matrix full = {.rows = element->num_points, .columns = basis->num_nodes, .entries = element->row_basis};
  if (!element->plan->is_at_points) {
    const Matrix *modes = mode.is_derivative ? &basis->derivative : &basis->interp;
    full.entries = modes->entries + (CeedSize)mode.direction * full.rows * full.columns;
  } else {
    FillModeMatrix(element, basis, mode, full.entries);
  }
  Multiply(&full, is_transposed, 1, 1, from, element->work[0]);
  return element->work[0];
}

void Contract(const Element *element, const Channel *channel, const Field *field, CeedTransposeMode direction,
              CeedScalar *values) {
  const bool is_transposed = direction == CEED_TRANSPOSE;
  const CeedSize num_comp = channel->restriction.num_comp;
  const CeedInt num_nodes = RestrictionElemSize(&channel->restriction, element->index);
  if (is_transposed) memset(element->nodes, 0, num_comp * num_nodes * sizeof *element->nodes);
  for (CeedInt value = 0; value < field->size; value++) {
    const Mode mode = {.is_derivative = field->kind == FIELD_DERIVATIVES, .direction = (CeedInt)(value / num_comp)};
    CeedScalar *nodes = element->nodes + value % num_comp * num_nodes;
    CeedScalar *points = values + (CeedSize)value * element->stride;
    const CeedScalar *result = is_transposed ? points : nodes;
    if (channel->basis && channel->basis->is_tensor && !element->plan->is_at_points) {
      result = Sweep(element, channel->basis, mode, is_transposed, result);
    } else if (channel->basis) {
      result = MultiplyFull(element, channel, mode, is_transposed, result);
    }
    if (!is_transposed) memcpy(points, result, element->num_points * sizeof *points);
    for (CeedInt node = 0; is_transposed && node < num_nodes; node++) nodes[node] += result[node];
  }
}
