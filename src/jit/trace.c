#include "jit/trace.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const char *VerdictReason(int verdict) {
  static const char *const reasons[] = {
      [VERDICT_LINEAR] = "is linear",
      [VERDICT_NONLINEAR] = "multiplies active values, divides by one, or passes one to a math function",
      [VERDICT_COMPARED] = "compares an active value",
      [VERDICT_CONVERTED] = "takes an active value as another type than CeedScalar",
      [VERDICT_AFFINE] = "has a term with no active value in it",
      [VERDICT_NOT_A_NUMBER] = "meets a NaN, or leaves an output unset",
      [VERDICT_HAS_EFFECT] = "prints, writes an input, or returns an error",
      [VERDICT_NOT_HOMOGENEOUS] = "does not scale with its active inputs"};
  return reasons[verdict >= 0 && verdict <= VERDICT_NOT_HOMOGENEOUS ? verdict : VERDICT_NOT_A_NUMBER];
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

void AppendTraceOpening(const Function *function, Text *text) {
  if (function->trace->converts_implicitly) TextAppend(text, "#define SHEAF_CONVERTS_IMPLICITLY\n");
  // The gallery bounds its loops by this, which must not be the verdict's size.
  TextAppend(text, "#undef SHEAF_OUTPUT_SIZE\n#define SHEAF_OUTPUT_SIZE %d\n#include <sheaf/tracer/begin.h>\n",
             function->trace->sizes[function->trace->num_inputs]);
}

void AppendTraceClosing(const Function *function, Text *text) {
  const Trace *trace = function->trace;
  TextAppend(text,
             "#include <sheaf/tracer/end.h>\n"
             "struct SheafTraced {\n"
             "  template <class... A> SHEAF_TRACED static int Call(A... sheaf_a) { return ::%s(sheaf_a...); }\n};\n"
             "SHEAF_TRACED int SheafProof(void *context, CeedInt count, const CeedScalar *const *in, "
             "CeedScalar *const *out) {\n  return sheaf_tracer::Prove<SheafTraced",
             function->name);
  for (int f = 0; f < trace->num_inputs + trace->num_outputs; f++) {
    const char *role = f >= trace->num_inputs ? "OUTPUT" : trace->is_active[f] ? "ACTIVE" : "PASSIVE";
    TextAppend(text, ",\n    sheaf_tracer::Field<sheaf_tracer::%s, %d>", role, trace->sizes[f]);
  }
  TextAppend(text, ">(context, count, in, out);\n}\n#undef %s\n#define %s SheafProof\n", function->name,
             function->name);
}
