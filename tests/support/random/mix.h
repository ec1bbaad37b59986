// The QFunction of every random operator. A signature has one letter for each field, 'a' for size 1, 'b' for size 2 and
// so on, in upper case if the field is active. The host reads it from the context; a device has it as a macro, so
// that the loops unroll.
#pragma once

#include <ceed/types.h>

#ifdef CEED_RUNNING_JIT_PASS
#define MIX_UNROLL _Pragma("unroll")
#else
#define MIX_UNROLL
#endif

enum { MAX_FIELDS = 20, MAX_ACTIVE_VALUES = 15 * MAX_FIELDS };

typedef struct {
  CeedScalar coupling;  // 0 leaves structural zeros
  CeedScalar skew;      // 0 makes the coupling symmetric
  CeedScalar source;    // 0 makes the function linear in its active inputs
  int vec_length;
  char inputs[MAX_FIELDS + 1], outputs[MAX_FIELDS + 1];
} MixContext;

CEED_QFUNCTION_HELPER int MixSize(char letter) { return letter & 31; }
CEED_QFUNCTION_HELPER CeedScalar MixWeight(int index) { return (CeedScalar)((index * 37 + 11) % 64 - 24.5) / 64; }

// `active` has room for the active input values of one point.
CEED_QFUNCTION_HELPER void MixPoint(const MixContext *mix, const char *inputs, int num_inputs, const char *outputs,
                                    int num_outputs, CeedScalar *active, CeedInt Q, CeedInt q,
                                    const CeedScalar *const *in, CeedScalar *const *out) {
  CeedScalar active_sum = 0, passive_sum = 0;
  int num_active = 0, num_passive = 0, o = 0;
  MIX_UNROLL
  for (int f = 0; f < num_inputs; f++) {
    MIX_UNROLL
    for (int s = 0; s < MixSize(inputs[f]); s++) {
      const CeedScalar value = in[f][s * Q + q];
      if (inputs[f] < 'a') {
        active_sum += MixWeight(num_active) * value;
        active[num_active++] = value;
      } else {
        passive_sum += MixWeight(num_passive++) * value;
      }
    }
  }
  const CeedScalar source = mix->source * (passive_sum + active_sum * active_sum / (1 + active_sum * active_sum));
  MIX_UNROLL
  for (int f = 0; f < num_outputs; f++) {
    MIX_UNROLL
    for (int s = 0; s < MixSize(outputs[f]); s++, o++) {
      const CeedScalar own = num_active ? active[o % num_active] : 0;
      out[f][s * Q + q] = (MixWeight(o + 1) + passive_sum) * own + MixWeight(o + 2) * source +
                          mix->coupling * (MixWeight(o) + mix->skew * passive_sum) * active_sum;
    }
  }
}

#ifdef CEED_RUNNING_JIT_PASS
// Signatures arrive as identifiers behind one underscore: MIX_INPUTS_0=_Cab.
#define MIX_QUOTE(signature) #signature + 1, sizeof #signature - 2
#define MIX_SIGNATURE(signature) MIX_QUOTE(signature)
#define MIX_BODY(member)                                                                                               \
  CeedScalar active[MAX_ACTIVE_VALUES];                                                                                \
  for (CeedInt q = 0; q < Q; q++)                                                                                      \
    MixPoint((const MixContext *)ctx, MIX_SIGNATURE(MIX_INPUTS_##member), MIX_SIGNATURE(MIX_OUTPUTS_##member), active, \
             Q, q, in, out);                                                                                           \
  return 0
#else
#include <string.h>

static inline int MixOnHost(const MixContext *mix, CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const int num_inputs = (int)strlen(mix->inputs), num_outputs = (int)strlen(mix->outputs);
  CeedScalar active[MAX_ACTIVE_VALUES];
  for (CeedInt q = 0; q < Q; q++)
    MixPoint(mix, mix->inputs, num_inputs, mix->outputs, num_outputs, active, Q, q, in, out);
  return 0;
}
#define MIX_BODY(member) \
  return Q % ((const MixContext *)ctx)->vec_length ? 1 : MixOnHost((const MixContext *)ctx, Q, in, out)
#endif

// One for each member of a composite.
CEED_QFUNCTION(Mix0)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) { MIX_BODY(0); }
CEED_QFUNCTION(Mix1)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) { MIX_BODY(1); }
CEED_QFUNCTION(Mix2)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) { MIX_BODY(2); }
