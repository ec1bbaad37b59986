// Prints a basis.
#include <math.h>

#include "api/basis.h"

static void PrintValues(FILE *stream, CeedSize count, const CeedScalar *values) {
  for (CeedSize i = 0; i < count; i++) fprintf(stream, "\t% 12.8f", fabs(values[i]) <= 1e-14 ? 0.0 : values[i]);
  fputc('\n', stream);
}

static void PrintArray(CeedBasis basis, FILE *stream, const char *label, CeedSize rows, CeedSize columns,
                       const CeedScalar *values) {
  const int indent = 2 * basis->object.num_tabs;
  if (rows == 1) {
    fprintf(stream, "%*s  %-10s", indent, "", label);
    PrintValues(stream, columns, values);
    return;
  }
  ObjectPrintLine(basis, stream, "  %s", label);
  for (CeedSize row = 0; row < rows; row++) {
    fprintf(stream, "%*s    [%td]", indent, "", row);
    PrintValues(stream, columns, values + row * columns);
  }
}

int CeedBasisView(CeedBasis basis, FILE *stream) {
  REQUIRE_ARGUMENTS(basis, stream);
  const CeedSize nodes = basis->is_tensor ? basis->nodes_1d : basis->num_nodes;
  const CeedSize points = basis->is_tensor ? basis->points_1d : basis->num_points;
  ObjectPrintLine(basis, stream, "CeedBasis in a %s on a %s element", CeedFESpaces[basis->space],
                  CeedElemTopologies[basis->topology]);
  ObjectPrintLine(basis, stream, "  P: %td", nodes);
  ObjectPrintLine(basis, stream, "  Q: %td", points);
  ObjectPrintLine(basis, stream, "  dimension: %d", basis->dim);
  ObjectPrintLine(basis, stream, "  field components: %d", basis->num_comp);
  if (basis->is_tensor) {
    PrintArray(basis, stream, "qref1d:", 1, points, basis->places);
    PrintArray(basis, stream, "qweight1d:", 1, points, basis->weights);
    PrintArray(basis, stream, "interp1d:", points, nodes, basis->interp);
    PrintArray(basis, stream, "grad1d:", points, nodes, basis->derivative);
    return 0;
  }
  const CeedEvalMode mode = DerivativeMode(basis);
  const char *label = mode == CEED_EVAL_GRAD ? "grad:" : mode == CEED_EVAL_DIV ? "div:" : "curl:";
  PrintArray(basis, stream, "qref:", 1, basis->dim * points, basis->places);
  PrintArray(basis, stream, "qweight:", 1, points, basis->weights);
  PrintArray(basis, stream, "interp:", BasisNumValues(basis, CEED_EVAL_INTERP) * points, nodes, basis->interp);
  PrintArray(basis, stream, label, BasisNumValues(basis, mode) * points, nodes, basis->derivative);
  return 0;
}
