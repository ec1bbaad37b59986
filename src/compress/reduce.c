// With D the weights W times a constant, an element needs only the products B_v^T W B_u of its bases' tables. If the
// orthonormal columns of U span all those of sqrt(W) B, then U^T sqrt(W) B gives the same products in fewer rows.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "compress/study.h"

// What is left out of a column counts only by its square.
#define NEGLIGIBLE (sqrt(CEED_EPSILON) / 8)

typedef struct {
  bool is_tensor;  // then all this is along one axis
  CeedInt length;  // points
  double *roots;   // of the weights
  CeedInt rank;
  double *vectors;  // the columns of U, one after another
  double *columns;
} Span;

static CeedInt NumModes(const Span *span, const Basis *basis, bool is_derivative) {
  return span->is_tensor ? 1 : is_derivative ? basis->num_derivatives : basis->num_values;
}

static CeedInt NumNodes(const Span *span, const Basis *basis) {
  return span->is_tensor ? basis->interp.columns : basis->num_nodes;
}

// Gives the weighted columns as [node][mode][point].
static int ReadColumns(Span *span, const Basis *basis, bool is_derivative) {
  const CeedInt num_modes = NumModes(span, basis, is_derivative);
  TRY(RESIZE((CeedSize)NumNodes(span, basis) * num_modes * span->length, &span->columns));
  double *next = span->columns;
  for (CeedInt node = 0; node < NumNodes(span, basis); node++)
    for (CeedInt mode = 0; mode < num_modes; mode++)
      for (CeedInt q = 0; q < span->length; q++)
        *next++ = span->roots[q] * (span->is_tensor ? MatrixEntry(is_derivative ? &basis->derivative : &basis->interp,
                                                                  CEED_NOTRANSPOSE, q, node)
                                                    : BasisEntry(basis, is_derivative, mode, q, node));
  return 0;
}

// Adds what a table's columns have beyond the span so far, the greatest first. With a `parity` of 1 or -1, it takes
// their even or their odd parts.
static int Extend(Span *span, const Basis *basis, bool is_derivative, int parity) {
  TRY(ReadColumns(span, basis, is_derivative));
  const CeedInt length = span->length;
  double *const end = span->columns + (CeedSize)NumNodes(span, basis) * NumModes(span, basis, is_derivative) * length;
  const CeedInt node_length = NumModes(span, basis, is_derivative) * length;
  double noise = 0;
  for (double *column = span->columns; column < end; column += length) {
    // A component that is only the rounding of its function's others has no direction of its own.
    if ((column - span->columns) % node_length == 0) noise = ROUNDING * sqrt(InnerProduct(column, column, node_length));
    const double norm = sqrt(InnerProduct(column, column, length));
    for (CeedInt i = 0, j = length - 1; parity && i <= j; i++, j--)
      column[i] = (column[i] + parity * column[j]) / 2, column[j] = parity * column[i];
    for (CeedInt i = 0; i < length; i++) column[i] = norm > noise ? column[i] / norm : 0;
    for (CeedInt k = 0; k < span->rank; k++) RemovePart(span->vectors + (CeedSize)k * length, length, column);
  }
  for (; span->rank < length; span->rank++) {
    double *unit = span->vectors + (CeedSize)span->rank * length, greatest = 0;
    for (const double *column = span->columns; column < end; column += length)
      if (InnerProduct(column, column, length) > greatest)
        greatest = InnerProduct(memcpy(unit, column, length * sizeof *unit), unit, length);
    if (greatest < NEGLIGIBLE * NEGLIGIBLE) break;
    for (CeedInt k = 0; k < span->rank; k++) RemovePart(span->vectors + (CeedSize)k * length, length, unit);
    const double norm = sqrt(InnerProduct(unit, unit, length));
    for (CeedInt i = 0; i < length; i++) unit[i] /= norm;
    for (double *column = span->columns; column < end; column += length) RemovePart(unit, length, column);
  }
  return 0;
}

// Derivatives go first. They usually span less, and so have zeros in the last rows.
static int ExtendByAll(const Study *study, Span *span, int parity) {
  for (int is_derivative = 1; is_derivative >= 0; is_derivative--)
    for (int t = 0; t < NumTerms(study); t++) {
      const Term *term = &study->terms[t];
      if (term->is_active && (span->is_tensor || (term->mode != CEED_EVAL_INTERP) == is_derivative))
        TRY(Extend(span, term->basis, is_derivative, parity));
    }
  return 0;
}

// Even vectors paired with odd ones give mirror images, so that symmetric bases stay so. Sets *is_done if they pair up.
static int FindMirroredSpan(const Study *study, Span *span, bool *is_done) {
  TRY(ExtendByAll(study, span, 1));
  const CeedSize num_even = span->rank, length = span->length;
  TRY(ExtendByAll(study, span, -1));
  *is_done = num_even == (span->rank + 1) / 2;
  for (CeedSize k = 0; *is_done && k < span->rank / 2; k++) {
    double *even = span->vectors + k * length, *odd = span->vectors + (span->rank - 1 - k) * length;
    for (CeedSize i = 0; i < length; i++) {
      const double sum = even[i] + odd[i], difference = even[i] - odd[i];
      even[i] = sum * sqrt(0.5), odd[i] = difference * sqrt(0.5);
    }
  }
  return 0;
}

// Leaves the rank at the length if the points are to stay as they are: mixing them would hide a product.
static int FindSpan(const Study *study, Span *span) {
  bool may_mix = true;
  for (const Term *term = study->terms; !span->is_tensor && term < study->terms + NumTerms(study); term++)
    may_mix &=
        !term->is_active || (!term->basis->is_tensor && !(term->basis->factors && term->basis->factors->num_families));
  if (may_mix) TRY(NEW((CeedSize)span->length * span->length, &span->vectors));
  if (may_mix) TRY(span->is_tensor ? FindMirroredSpan(study, span, &may_mix) : ExtendByAll(study, span, 0));
  if (!may_mix || !span->rank) span->rank = span->length;
  return 0;
}

// Some rules have a negative weight. With S the signs, this makes U^T S U the identity, and puts S U in the place of U.
static int AbsorbSigns(const CeedScalar *weights, Span *span) {
  const CeedSize length = span->length;
  CeedSize first_negative = 0;
  while (first_negative < length && weights[first_negative] > 0) first_negative++;
  if (first_negative == length) return 0;
  if (span->rank == length) return FAIL(CEED_ERROR_UNSUPPORTED, "a weight is negative, and no point is to spare");
  for (double *own = span->vectors; own < span->vectors + span->rank * length; own += length) {
    for (const double *done = span->vectors; done < own; done += length) {
      const double part = InnerProduct(done, own, span->length);
      for (CeedSize i = 0; i < length; i++) own[i] -= part * copysign(1, weights[i]) * done[i];
    }
    double square = 0;
    for (CeedSize i = 0; i < length; i++) square += copysign(own[i] * own[i], weights[i]);
    if (square < 0.01) return FAIL(CEED_ERROR_UNSUPPORTED, "a negative weight outweighs the others");
    for (CeedSize i = 0; i < length; i++) own[i] /= copysign(sqrt(square), weights[i]);
  }
  return 0;
}

// Writes U^T sqrt(W) B as a basis takes it. What is only rounding becomes 0.
static int ProjectTable(Span *span, const Basis *basis, bool is_derivative, CeedScalar **table) {
  const CeedSize nodes = NumNodes(span, basis), modes = NumModes(span, basis, is_derivative), rank = span->rank;
  TRY(ReadColumns(span, basis, is_derivative));
  TRY(NEW(nodes * modes * rank, table));
  for (CeedSize c = 0; c < nodes * modes; c++) {
    const double *column = span->columns + c * span->length,
                 noise = ROUNDING * sqrt(InnerProduct(column, column, span->length));
    for (CeedSize k = 0; k < rank; k++) {
      const double entry =
          rank < span->length ? InnerProduct(span->vectors + k * span->length, column, span->length) : column[k];
      (*table)[(c % modes * rank + k) * nodes + c / modes] =
          (CeedScalar)(!span->is_tensor && rank < span->length && fabs(entry) <= noise ? 0 : entry);
    }
  }
  return 0;
}

static int ProjectBasis(Span *span, const Basis *basis, Basis *reduced) {
  CeedScalar *tables[2] = {NULL, NULL};
  int status = ProjectTable(span, basis, false, &tables[0]);
  if (!status) status = ProjectTable(span, basis, true, &tables[1]);
  if (!status)
    status = span->is_tensor ? BasisCreateTensor(basis->dim, basis->interp.columns, span->rank, tables[0], tables[1],
                                                 NULL, NULL, reduced)
                             : BasisCreateDense(basis->dim, basis->num_nodes, span->rank, basis->num_values,
                                                basis->num_derivatives, tables[0], tables[1], NULL, reduced);
  reduced->is_even_odd_off = basis->is_even_odd_off;
  FREE_ALL(tables[0], tables[1]);
  return status;
}

static int Reduce(Study *study, Span *span) {
  const Basis *first = study->problem.outputs->basis;
  for (const Term *term = study->terms; term < study->terms + NumTerms(study); term++) {
    if (!term->is_active) continue;
    span->is_tensor &= term->basis->is_tensor && term->basis->dim == first->dim;
    if (!MatrixIsFinite(&term->basis->interp) || !MatrixIsFinite(&term->basis->derivative))
      return FAIL(CEED_ERROR_UNSUPPORTED, "a basis is not finite");
  }
  span->length = span->is_tensor ? first->interp.rows : first->num_points;
  TRY(NEW(span->length, &span->roots));
  const CeedScalar *weights = span->is_tensor ? first->weights : study->sum.weights;
  for (CeedInt q = 0; q < span->length; q++) span->roots[q] = sqrt(fabs(weights[q]));
  TRY(FindSpan(study, span));
  TRY(AbsorbSigns(weights, span));
  for (int t = 0; t < NumTerms(study); t++)
    if (study->terms[t].is_active && FirstWithBasis(study, t) == t)
      TRY(ProjectBasis(span, study->terms[t].basis, &study->reduced[t]));
  return 0;
}

int ReduceBases(Study *study) {
  Span span = {.is_tensor = true};
  const int status = Reduce(study, &span);
  FREE_ALL(span.roots, span.vectors, span.columns);
  return status;
}
