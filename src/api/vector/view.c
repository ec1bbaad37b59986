// Prints a vector.
#include "api/vector.h"

int CeedVectorSetNumViewTabs(CeedVector vector, CeedInt num_tabs) {
  return CeedObjectSetNumViewTabs((CeedObject)vector, num_tabs);
}

int CeedVectorGetNumViewTabs(CeedVector vector, CeedInt *num_tabs) {
  return CeedObjectGetNumViewTabs((CeedObject)vector, num_tabs);
}

// The first of start, start + step, ... that is not still on its way to the vector.
static CeedSize SkipApproach(CeedSize start, CeedSize step, CeedSize length) {
  if (step > 0 && start < 0) return (start % step + step) % step;
  if (step < 0 && start >= length) return length + (start - length) % step + step;
  return start;
}

int CeedVectorViewRange(CeedVector vector, CeedSize start, CeedSize stop, CeedInt step, const char *format,
                        FILE *stream) {
  REQUIRE_ARGUMENTS(vector, stream);
  REQUIRE(step, CEED_ERROR_MINOR, "The step of a view cannot be 0");
  const CeedSize length = vector->length, end = stop == -1 ? length : stop;
  const CeedScalar *values;
  TRY(GuardedLend(&vector->values, CEED_MEM_HOST, ACCESS_READ, &values));

  ObjectPrintLine(vector, stream, "CeedVector length %td", length);
  if (start != 0 || stop != length || step != 1) {
    ObjectPrintLine(vector, stream, "  start: %td", start);
    ObjectPrintLine(vector, stream, "  stop:  %td", stop);
    ObjectPrintLine(vector, stream, "  step:  %d", step);
  }
  for (CeedSize i = SkipApproach(start, step, length); i >= 0 && i < length && (step > 0 ? i < end : i > end);
       i += step) {
    for (CeedSize tab = 0; tab <= vector->object.num_tabs; tab++) fprintf(stream, "%*s", CEED_TAB_WIDTH, "");
    fprintf(stream, format ? format : "%g", (double)values[i]);
    fputc('\n', stream);
  }
  if (end < length) ObjectPrintLine(vector, stream, "  ...");
  return GuardedReturn(&vector->values, ACCESS_READ, &values);
}

int CeedVectorView(CeedVector vector, const char *format, FILE *stream) {
  REQUIRE_ARGUMENTS(vector, stream);
  return CeedVectorViewRange(vector, 0, vector->length, 1, format, stream);
}
