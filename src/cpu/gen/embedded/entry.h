// Calls a QFunction with what only the engine knows: that its fields do not overlap, and how many points they have.
#pragma once

namespace sheaf_gen {

// Calls the function once, on the fields as they lie.
template <class Function, int num_inputs, int... sizes>
struct Whole {
  template <class... Field>
  static __forceinline__ int Run(void *context, CeedInt count, Field *...fields) {
    CeedScalar *const all[] = {fields..., nullptr};
    return Function::Call(context, count, all, all + num_inputs);
  }
};

// Calls it on copies of CEED_Q_VLA points at a time, for sources that compile only if that is a constant.
template <class Function, int num_inputs, int... sizes>
struct Pointwise {
  enum { POINTS = Function::POINTS };

  template <int size>
  struct Copy {
    CeedScalar values[size * POINTS];

    __forceinline__ void Exchange(bool loads, bool stores, CeedScalar *field, CeedSize count) {
#pragma GCC unroll 128
      for (int i = 0; i < size * POINTS; i++) {
        if (loads) values[i] = field[i / POINTS * count + i % POINTS];
        if (stores) field[i / POINTS * count + i % POINTS] = values[i];
      }
    }
  };

  template <class... Field>
  static __forceinline__ int RunOne(void *context, CeedInt count, Copy<sizes>... copies, Field *...fields) {
    int loaded = 0, stored = 0;
    (copies.Exchange(loaded++ < num_inputs, false, fields, count), ...);
    const int status = Whole<Function, num_inputs>::Run(context, POINTS, copies.values...);
    (copies.Exchange(false, stored++ >= num_inputs, fields, count), ...);
    return status;
  }

  template <class... Field>
  static __forceinline__ int Run(void *context, CeedInt count, Field *...fields) {
    int status = 0;
    for (CeedSize first = 0; first < count; first += POINTS) {
      const int own = RunOne(context, count, Copy<sizes>()..., fields + first...);
      status = status ? status : own;
    }
    return status;
  }
};

// Made for `usual` points or, if that is 0, for any number. Compilers honour restrict only on parameters.
template <class Caller, int usual, class... Field>
static __attribute__((noinline, flatten)) int Call(void *__restrict__ context, CeedInt count,
                                                   Field *__restrict__... fields) {
  return Caller::Run(context, usual ? usual : count, fields...);
}

template <class Caller, int usual, class... Field>
static int Enter(void *context, CeedInt count, const Field *...fields) {
  return usual && count == usual ? Call<Caller, usual>(context, count, const_cast<Field *>(fields)...)
                                 : Call<Caller, 0>(context, count, const_cast<Field *>(fields)...);
}

// Never run. The optimiser drops `mark` only if it proves that the call can change no byte but those of its outputs.
template <class Function, int num_outputs>
static __forceinline__ const char *MarkIfWrites(void *context, const CeedScalar *const *in, const char *any_byte,
                                                const char *mark) {
  CeedScalar values[1 << 16], *out[num_outputs + 1];
#pragma GCC unroll 64
  for (int f = 0; f < num_outputs; f++) out[f] = values;
  const char before = *any_byte;
  Function::Call(context, Function::POINTS, in, out);
  const char change = *any_byte ^ before;
  return __builtin_constant_p(change) ? nullptr : mark;
}

}  // namespace sheaf_gen
