// The kernels of a user's law. Before this come the constants DIMENSION, COMPONENTS and IS_FINITE_STRAIN, and
// Jet UserLaw(Point, Jet, Vector position).

enum { NUM_GRADIENTS = DIMENSION * COMPONENTS, JET_SIZE = NUM_GRADIENTS + COMPONENTS };

// A jet on the reference cell: its gradient as a field has it, then its value.
struct Reference {
  CeedScalar at[JET_SIZE];
};

CEED_QFUNCTION_HELPER Reference InputReference(Point p, int field) {
  Reference jet;
  EACH(k, JET_SIZE) jet.at[k] = k < NUM_GRADIENTS ? Input(p, field, k) : Input(p, field + 1, k - NUM_GRADIENTS);
  return jet;
}

// The law at the state, with slopes in `direction`.
CEED_QFUNCTION_HELPER Jet Evaluate(Point p, Frame frame, Reference direction) {
  const Reference state = InputReference(p, IN_GRADIENT);
  Jet u;
  Vector x;
  EACH(c, DIMENSION) x[c] = p.context->origin[c] + Input(p, IN_POSITION, c);
  EACH(i, COMPONENTS) {
    u.value[i] = Real(state.at[NUM_GRADIENTS + i], direction.at[NUM_GRADIENTS + i]);
    EACH(a, DIMENSION) EACH(c, DIMENSION) {
      u.gradient[i][c].value += state.at[a * COMPONENTS + i] * frame.inverse.at[a][c];
      u.gradient[i][c].slope += direction.at[a * COMPONENTS + i] * frame.inverse.at[a][c];
    }
  }
  return UserLaw(p, u, x);
}

// What multiplies the reference test functions, or its slope.
CEED_QFUNCTION_HELPER Reference Test(Frame frame, Jet result, CeedScalar Real::*part) {
  Reference v = {{0}};
  EACH(i, COMPONENTS) {
    v.at[NUM_GRADIENTS + i] = frame.volume * (result.value[i].*part);
    EACH(a, DIMENSION) EACH(c, DIMENSION) {
      v.at[a * COMPONENTS + i] += frame.volume * frame.inverse.at[a][c] * (result.gradient[i][c].*part);
    }
  }
  return v;
}

CEED_QFUNCTION_HELPER void Weak(Point p, bool is_derivative) {
  const Frame frame = CellFrame(p, DIMENSION);
  const Jet result = Evaluate(p, frame, is_derivative ? InputReference(p, NUM_POINT_INPUTS) : Reference());
  const Reference v = Test(frame, result, is_derivative ? &Real::slope : &Real::value);
  EACH(k, NUM_GRADIENTS) Output(p, 0, k, v.at[k]);
  EACH(i, COMPONENTS) Output(p, 1, i, v.at[NUM_GRADIENTS + i]);
}

// Stores the parts of the tangent that multigrid can take: the symmetric part between gradients, and the positive
// diagonal between values. The third output is 1 where the whole tangent is not symmetric.
CEED_QFUNCTION_HELPER void Tangent(Point p, bool) {
  const Frame frame = CellFrame(p, DIMENSION);
  Reference columns[JET_SIZE];
  _Pragma("GCC unroll 1") for (int j = 0; j < JET_SIZE; j++) {
    Reference direction;
    EACH(k, JET_SIZE) direction.at[k] = k == j;
    columns[j] = Test(frame, Evaluate(p, frame, direction), &Real::slope);
  }
  CeedScalar size = 0, skew = 0;
  for (int j = 0; j < JET_SIZE; j++) {
    for (int k = 0; k <= j; k++) {
      const CeedScalar upper = columns[j].at[k], lower = columns[k].at[j];
      size += fabs((double)upper);
      skew += fabs((double)(upper - lower));
      if (j < NUM_GRADIENTS) Output(p, 0, Packed(j, k), (upper + lower) / 2);
      if (j >= NUM_GRADIENTS && j == k) Output(p, 1, j - NUM_GRADIENTS, upper > 0 ? upper : 0);
    }
  }
  Output(p, 2, 0, skew > 1000 * CEED_EPSILON * size);
}

CEED_QFUNCTION_HELPER void Flux(Point p, bool) {
  const Frame frame = CellFrame(p, DIMENSION);
  const Jet result = Evaluate(p, frame, Reference());
  Tensor flux;
  EACH(i, 3) EACH(c, 3) flux.at[i][c] = result.gradient[i][c].value;
  if (COMPONENTS == 1) {
    OutputTensor(p, 0, 0, 1, DIMENSION, flux);
  } else {
    OutputStress(p, DIMENSION, flux,
                 Scaled(IS_FINITE_STRAIN, InputGradient(p, IN_GRADIENT, DIMENSION, DIMENSION, frame)));
  }
}

KERNEL_IN(DIMENSION, UserResidual, Weak, false)
KERNEL_IN(DIMENSION, UserDerivative, Weak, true)
KERNEL_IN(DIMENSION, UserStore, Tangent, false)
KERNEL_IN(DIMENSION, UserFlux, Flux, false)
