// A linear QFunction of any shape, in which every input value reaches every output value with a weight of its own.
#ifndef COUPLE_H
#define COUPLE_H

#include <ceed.h>

enum { MAX_COUPLED = 20 };

typedef struct {
  double factor;
  int num_inputs, num_outputs, failure;
  int input_sizes[MAX_COUPLED], output_sizes[MAX_COUPLED];
} CoupleContext;

CEED_QFUNCTION_HELPER CeedScalar CouplingWeight(int input, int output) {
  return (CeedScalar)((3 * input + 7 * output + input * output) % 11 - 4.5) / 8;
}

// The last input, which follows the `num_inputs` coupled ones, is a coefficient.
CEED_QFUNCTION(Couple)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CoupleContext *context = (const CoupleContext *)ctx;
  for (CeedInt q = 0; q < Q; q++)
    for (int g = 0, o = 0; g < context->num_outputs; g++)
      for (int t = 0; t < context->output_sizes[g]; t++, o++) {
        CeedScalar sum = 0;
        for (int f = 0, i = 0; f < context->num_inputs; f++)
          for (int s = 0; s < context->input_sizes[f]; s++, i++) sum += CouplingWeight(i, o) * in[f][s * Q + q];
        out[g][t * Q + q] = context->factor * in[context->num_inputs][q] * sum;
      }
  return context->failure;
}

#endif
