// Runs the pointer and the compiled code on copies of a few points and of the context, and compares all that they
// write.
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/memory.h"
#include "cpu/gen/function.h"
#include "jit/trace.h"

typedef enum { BY_POINTER, BY_FAST_CODE, BY_PLAIN_CODE, NUM_WAYS } Way;

// Each output value may differ by TOLERANCE of its largest in the sample. Where terms cancel, it may also differ by
// NOISE_FACTOR times the most by which the two compilations of the same source do.
static const double TOLERANCE = 256 * (sizeof(CeedScalar) == sizeof(float) ? FLT_EPSILON : DBL_EPSILON);
static const double NOISE_FACTOR = 16;

static CeedScalar **Outputs(const Compiled *compiled, Way way) {
  return compiled->fields + compiled->plan->in.num_fields + (int)way * compiled->plan->out.num_fields;
}

static char *Context(const Compiled *compiled, Way way) { return compiled->contexts + way * compiled->context_bytes; }

// The inputs are followed by the outputs of each way.
static const Field *FieldOfSample(const Plan *plan, int f) {
  return f < plan->in.num_fields ? &plan->in.fields[f]
                                 : &plan->out.fields[(f - plan->in.num_fields) % plan->out.num_fields];
}

int CreateSample(Compiled *compiled) {
  const Plan *plan = compiled->plan;
  const CeedInt length = plan->function.vector_length;
  const int num_fields = plan->in.num_fields + NUM_WAYS * plan->out.num_fields;
  compiled->num_sampled = (CeedInt)DivideUp(SAMPLE_POINTS, length) * length;
  CeedSize size = 0;
  for (int f = 0; f < num_fields; f++) size += (CeedSize)FieldOfSample(plan, f)->size * compiled->num_sampled;
  TRY(NEW_ALIGNED(size, &compiled->values));
  TRY(NEW(num_fields, &compiled->fields));
  CeedScalar *next = compiled->values;
  for (int f = 0; f < num_fields; next += (CeedSize)FieldOfSample(plan, f++)->size * compiled->num_sampled)
    compiled->fields[f] = next;
  return 0;
}

// Probed inputs take unit vectors, as in the assembly itself, and a different one at each point.
static void CopyInputs(const Compiled *compiled, CeedScalar *const *inputs, CeedSize count, CeedSize first) {
  const Plan *plan = compiled->plan;
  CeedScalar *to = compiled->values;
  CeedSize probed = 0;
  for (int f = 0; f < plan->in.num_fields; f++) {
    const bool is_probed = plan->in.fields[f].kind == FIELD_PROBED;
    for (CeedSize value = 0; value < plan->in.fields[f].size; value++, probed += is_probed)
      for (CeedSize i = 0, point = first; i < compiled->num_sampled; i++, point = point + 1 < count ? point + 1 : 0)
        *to++ = is_probed ? (first + i) % plan->num_probed_in == probed : inputs[f][value * count + point];
  }
}

static int Run(const Compiled *compiled, const Arguments *arguments, Way way) {
  const Plan *plan = compiled->plan;
  const PointFunction functions[] = {plan->function.call, compiled->call, compiled->plain};
  void *context = arguments->context;
  if (context && arguments->is_context_writable)
    context = memcpy(Context(compiled, way), context, arguments->context_bytes);
  for (int f = 0; f < plan->out.num_fields; f++)
    memset(Outputs(compiled, way)[f], 0, sizeof(CeedScalar) * plan->out.fields[f].size * compiled->num_sampled);
  return functions[way](context, compiled->num_sampled, (const CeedScalar *const *)compiled->fields,
                        Outputs(compiled, way));
}

// Raises no floating-point exception, which the application may trap.
static double Distance(CeedScalar a, CeedScalar b) {
  if (isfinite(a) && isfinite(b)) return fabs((double)a - b);
  return a == b || (isnan(a) && isnan(b)) ? 0 : INFINITY;
}

static bool Agree(const CeedScalar *truth, const CeedScalar *fast, const CeedScalar *plain, CeedSize count) {
  double largest = 0, error = 0, noise = 0;
  for (CeedSize i = 0; i < count; i++) {
    const double size = isfinite(truth[i]) ? fabs((double)truth[i]) : 0, own_error = Distance(truth[i], fast[i]);
    const double own_noise = plain && isfinite(plain[i]) && isfinite(fast[i]) ? Distance(plain[i], fast[i]) : 0;
    largest = size > largest ? size : largest;
    error = own_error > error ? own_error : error;
    noise = own_noise > noise ? own_noise : noise;
  }
  return error <= TOLERANCE * largest + NOISE_FACTOR * noise;
}

static int CompareOutputs(const Compiled *compiled, bool has_plain) {
  const Plan *plan = compiled->plan;
  const CeedSize count = compiled->num_sampled;
  for (int f = 0; f < plan->out.num_fields; f++)
    for (CeedSize at = 0; at < plan->out.fields[f].size * count; at += count) {
      const CeedScalar *truth = Outputs(compiled, BY_POINTER)[f] + at, *fast = Outputs(compiled, BY_FAST_CODE)[f] + at;
      if (memcmp(truth, fast, count * sizeof *fast) != 0 &&
          !Agree(truth, fast, has_plain ? Outputs(compiled, BY_PLAIN_CODE)[f] + at : NULL, count))
        return FAIL(CEED_ERROR_BACKEND, "its source and its pointer differ in value %td of output %d", at / count, f);
    }
  return 0;
}

// Whatever differs is taken for scalars. As such, integers are tiny, and far apart for their size.
static int CompareContexts(const Compiled *compiled, size_t bytes, bool has_plain) {
  if (!memcmp(Context(compiled, BY_POINTER), Context(compiled, BY_FAST_CODE), bytes)) return 0;
  for (size_t at = 0; at < bytes; at += sizeof(CeedScalar)) {
    CeedScalar words[NUM_WAYS] = {0};
    for (Way way = 0; way < NUM_WAYS; way++)
      memcpy(&words[way], Context(compiled, way) + at, Min(sizeof *words, (CeedSize)(bytes - at)));
    if (!Agree(&words[BY_POINTER], &words[BY_FAST_CODE], has_plain ? &words[BY_PLAIN_CODE] : NULL, 1))
      return FAIL(CEED_ERROR_BACKEND, "its source and its pointer write the context differently");
  }
  return 0;
}

// A copy would not keep the samples from what the context points to.
static int ReserveContexts(Compiled *compiled, const void *context, size_t bytes) {
  if (bytes > compiled->context_bytes) {
    free(compiled->contexts);
    compiled->context_bytes = 0;
    const size_t room = DivideUp((CeedSize)bytes, 64) * 64;
    TRY(NEW_ALIGNED((NUM_WAYS + 1) * room, &compiled->contexts));
    memset(compiled->contexts, 0, (NUM_WAYS + 1) * room);
    compiled->context_bytes = room;
  }
  if (!compiled->may_write_elsewhere || !memcmp(Context(compiled, NUM_WAYS), context, bytes)) return 0;
  memcpy(Context(compiled, NUM_WAYS), context, bytes);
  if (!MayHoldAddress(context, bytes)) return 0;
  return FAIL(CEED_ERROR_BACKEND, "it may write through an address in its context");
}

static int Compare(Compiled *compiled, const Arguments *arguments) {
  const size_t bytes = arguments->context && arguments->is_context_writable ? arguments->context_bytes : 0;
  if (bytes) TRY(ReserveContexts(compiled, arguments->context, bytes));
  const int truth = Run(compiled, arguments, BY_POINTER), fast = Run(compiled, arguments, BY_FAST_CODE);
  if (truth != fast) return FAIL(CEED_ERROR_BACKEND, "its source returns %d where its pointer returns %d", fast, truth);
  if (truth || (!CompareOutputs(compiled, false) && !(bytes && CompareContexts(compiled, bytes, false)))) return 0;
  Run(compiled, arguments, BY_PLAIN_CODE);
  TRY(CompareOutputs(compiled, true));
  return bytes ? CompareContexts(compiled, bytes, true) : 0;
}

void CompiledSample(Compiled *compiled, const Arguments *arguments, CeedScalar *const *inputs, CeedSize count,
                    CeedSize first) {
  CopyInputs(compiled, inputs, count, first);
  if (Compare(compiled, arguments)) Decline(compiled);
}
