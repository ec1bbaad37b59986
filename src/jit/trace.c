#include "jit/trace.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const char *VerdictReason(double largest_sum) {
  static const char *const reasons[] = {
      [VERDICT_LINEAR] = "is linear",
      [VERDICT_NONLINEAR] = "multiplies active values, divides by one, or passes one to a math function",
      [VERDICT_COMPARED] = "compares an active value",
      [VERDICT_CONVERTED] = "takes an active value as another type than CeedScalar",
      [VERDICT_AFFINE] = "has a term with no active value in it",
      [VERDICT_NOT_A_NUMBER] = "meets a NaN, or leaves an output unset",
      [VERDICT_HAS_EFFECT] = "prints, writes an input, or fails",
      [VERDICT_NOT_HOMOGENEOUS] = "does not scale with its active inputs"};
  int verdict = largest_sum != 0;
  for (double sum = largest_sum; sum >= VERDICT_BASE && verdict < VERDICT_NOT_HOMOGENEOUS; sum /= VERDICT_BASE)
    verdict++;
  return reasons[verdict];
}

bool MayHoldAddress(const void *bytes, size_t size) {
  const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
  for (size_t at = 0; at + sizeof(uintptr_t) <= size; at += sizeof(uintptr_t)) {
    uintptr_t word;
    memcpy(&word, (const char *)bytes + at, sizeof word);
    if (word < page || (uint64_t)word >> 57) continue;  // as every double is, but the tiniest
    // This does nothing, but fails where nothing is mapped.
    if (!msync((void *)(word - word % page), 1, MS_ASYNC) || errno != ENOMEM)  // NOLINT(performance-no-int-to-ptr)
      return true;
  }
  return false;
}
