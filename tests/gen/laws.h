// One QFunction with many laws, which its context chooses among, so that one compilation serves them all. Its fields
// are two passive values, of which the first is a material's number, two active ones, and two outputs. Every law but
// the first few looks linear to someone who only tries small numbers, or numbers of one sign.
#include <assert.h>
#include <ceed/types.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

typedef enum {
  LAW_ORDINARY,
  LAW_BY_MATERIAL,
  LAW_PLASTIC,
  LAW_UPWIND,
  LAW_CLIP,
  LAW_PHASE_CHANGE,
  LAW_TINY_CUBE,
  LAW_QUOTIENT,
  LAW_AFFINE,
  LAW_CONSTANT_OUTPUT,
  LAW_CAST,
  LAW_INDEX,
  LAW_UNION,
  LAW_POINTER,
  LAW_SIGN_BIT,
  LAW_EXPONENT_BITS,
  LAW_WORD,
  LAW_COPIED_BITS,
  LAW_NEWTON,
  LAW_ASSERTS,
  LAW_WRITES_CONTEXT,
  NUM_LAWS
} Law;

// The search for punning ignores conditions, and would stop at the word of the other precision if that were spelled
// out.
#define UNSIGNED(bits) uint##bits##_t
#ifdef CEED_SCALAR_IS_FP32
typedef float Raw;
typedef int RawBits;
typedef UNSIGNED(32) Word;
#else
typedef double Raw;
typedef long long RawBits;
typedef UNSIGNED(64) Word;
#endif

typedef struct {
  CeedInt law, num_calls;
  union {
    Word count;
    CeedScalar value;
  } table[3];
  Raw factor;
} LawContext;

static const CeedScalar thirds[] = {1.0 / 3, 2.0 / 3};

// Neither the search for punning nor the tracer's class sees through this.
typedef struct __attribute__((may_alias)) {
  RawBits bits;
} Disguise;

CEED_QFUNCTION_HELPER RawBits BitsOf(CeedScalar x) { return ((const Disguise *)&x)->bits; }

CEED_QFUNCTION_HELPER RawBits CopiedBits(CeedScalar x) {
  RawBits bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

CEED_QFUNCTION_HELPER CeedScalar Ordinary(const LawContext *context, CeedScalar w, const CeedScalar u[2]) {
  const Raw scale = context->factor * sqrt(fabs(w)) / 2;
  CeedScalar sum = 0, copies[2];
  memcpy(copies, u, sizeof copies);
  for (Word i = 0; i < 2; i++) sum += thirds[i] * copies[i];
  sum *= w > DBL_EPSILON ? pow(w, 2) : 1.0;
  return fma(scale, -sum, u[1] / fmax(w, 1)) - 0.5 * u[0];
}

CEED_QFUNCTION_HELPER CeedScalar Root(CeedScalar u) {
  CeedScalar x = u;
  for (;;) {
    const CeedScalar step = (x + 1e-30 * x * x * x - u) / (1 + 3e-30 * x * x);
    if (fabs(step) <= 1e-5 * fabs(u)) return x;
    x -= step;
  }
}

CEED_QFUNCTION_HELPER CeedScalar Flux(LawContext *context, CeedScalar material, CeedScalar w, const CeedScalar u[2]) {
  const union {
    CeedScalar scalar;
    Raw raw;
    Word word;
  } both = {u[0]};
  switch (context->law) {
    case LAW_ORDINARY:
      return Ordinary(context, w, u);
    case LAW_BY_MATERIAL:
      return context->table[(CeedInt)material % (CeedInt)context->table[0].count + 1].value * u[0];
    case LAW_PLASTIC:
      return fabs(u[0]) < 1e6 ? u[0] : copysign(1e6, u[0]);
    case LAW_UPWIND:
      return u[0] > 0 ? u[0] : 2 * u[0];
    case LAW_CLIP:
      return fmin(u[0], 1e9);
    case LAW_PHASE_CHANGE:
      return u[0] + (1 + tanh(u[0] - 273));
    case LAW_TINY_CUBE:
      return u[0] + 1e-30 * u[0] * u[0] * u[0];
    case LAW_QUOTIENT:
      return u[0] + 1e-30 / u[1];
    case LAW_AFFINE:
      return u[0] + 1e-30;
    case LAW_CONSTANT_OUTPUT:
      return 1e-30;
    case LAW_CAST:
      return (Raw)u[0] > 273 && (Raw)u[0] < 274 ? 2 * u[0] : u[0];
    case LAW_INDEX:
      return (CeedInt)u[0] == 273 ? 2 * u[0] : u[0];
    case LAW_UNION:
      return both.raw > 273 && both.raw < 274 ? 2 * u[0] : u[0];
    case LAW_POINTER:
      return *(const Raw *)u > 273 && *(const Raw *)u < 274 ? 2 * u[0] : u[0];
    case LAW_SIGN_BIT:
      return BitsOf(u[0]) < 0 ? 2 * u[0] : u[0];
    case LAW_EXPONENT_BITS:
      return BitsOf(u[0]) > BitsOf(1e4) ? 2 * u[0] : u[0];
    case LAW_WORD:
      return both.word > (Word)BitsOf(273) && both.word < (Word)BitsOf(274) ? 2 * u[0] : u[0];
    case LAW_COPIED_BITS:
      return CopiedBits(u[0]) > BitsOf(273) && CopiedBits(u[0]) < BitsOf(274) ? 2 * u[0] : u[0];
    case LAW_NEWTON:
      return Root(u[0]);
    case LAW_ASSERTS:
      assert(u[1] > 0);
      return u[0];
    default:
      return context->num_calls = 1, u[0];
  }
}

CEED_QFUNCTION(Laws)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar(*data)[CEED_Q_VLA] = (const CeedScalar(*)[CEED_Q_VLA])in[0];
  for (CeedInt q = 0; q < Q; q++) {
    const CeedScalar u[2] = {in[1][q], in[1][Q + q]};
    out[0][q] = data[1][q] * Flux((LawContext *)ctx, data[0][q], data[1][q], u);
    out[0][Q + q] = data[1][q] * u[1];
  }
  return 0;
}

// The context's factor times a 2 x 2 matrix at each point, which is given by rows.
CEED_QFUNCTION(Coupled)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar factor = ((const LawContext *)ctx)->factor, *d = in[0], *u = in[1];
  for (CeedInt q = 0; q < Q; q++)
    for (CeedInt i = 0; i < 2; i++)
      out[0][i * Q + q] = factor * (d[2 * i * Q + q] * u[q] + d[(2 * i + 1) * Q + q] * u[Q + q]);
  return 0;
}
