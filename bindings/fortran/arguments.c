// Converts strings, requests and arrays between Fortran and C.
#include <string.h>

#include "binding.h"

int ReadString(void *owner, const char *string, size_t length, char text[MAX_STRING + 1]) {
  if (length > MAX_STRING)
    return RAISE(owner, CEED_ERROR_MINOR, "A string of length %zu is longer than the limit of %d", length, MAX_STRING);
  length = strnlen(string, length);
  memcpy(text, string, length);
  text[length] = '\0';
  return 0;
}

int Finish(int status, int *request) {
  if (!status && *request != FORTRAN_REQUEST_IMMEDIATE && *request != FORTRAN_REQUEST_ORDERED) *request = 0;
  return status;
}

int View(void *object) {
  const int status = CeedObjectView(object, stdout);
  fflush(stdout);  // Fortran has its own buffer
  return status;
}

void *PointerAt(const CeedScalar *base, int64_t offset) {
  return (void *)((uintptr_t)base + (uintptr_t)offset * sizeof *base);  // NOLINT(performance-no-int-to-ptr)
}

int64_t OffsetOf(const CeedScalar *array, const CeedScalar *base) {
  return array ? (intptr_t)((uintptr_t)array - (uintptr_t)base) / (intptr_t)sizeof *base : 0;
}
