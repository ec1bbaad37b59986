// Linear elastic and neo-Hookean solids, and a pressure that follows their surface.

typedef struct {
  CeedScalar lambda, mu;
} Lame;

CEED_QFUNCTION_HELPER Lame InputLame(Point p) {
  const CeedScalar young = Input(p, IN_VALUES, 0), poisson = Input(p, IN_VALUES, 1), mu = young / (2 + 2 * poisson);
  const Lame lame = {2 * mu * poisson / (1 - 2 * poisson), mu};
  return lame;
}

// The stress divided by mu, where `ratio` is lambda / mu.
CEED_QFUNCTION_HELPER Tensor Hooke(int dim, CeedScalar ratio, Tensor H) {
  return Shifted(Sum(H, Transposed(H)), ratio * Trace(dim, H));
}

// The inverse map enters twice, so it takes the root of the other factors.
CEED_QFUNCTION_HELPER void ElasticFactors(Point p, int dim) {
  const Frame frame = CellFrame(p, dim);
  const Lame lame = InputLame(p);
  OutputTensor(p, 0, 0, dim, dim, Scaled(sqrt((double)lame.mu * frame.volume), frame.inverse));
  Output(p, 0, dim * dim, lame.lambda / lame.mu);
}
KERNELS(StoreElastic, ElasticFactors, dim)

CEED_QFUNCTION_HELPER void ElasticTangent(Point p, int dim) {
  const Tensor G = InputTensor(p, IN_STORED, 0, dim, dim);
  const Tensor H = Product(dim, InputTensor(p, IN_DIRECTION, 0, dim, dim), G);
  OutputTensor(p, 0, 0, dim, dim, Product(dim, Hooke(dim, Input(p, IN_STORED, dim * dim), H), Transposed(G)));
}
KERNELS(ApplyElastic, ElasticTangent, dim)

CEED_QFUNCTION_HELPER void ElasticStress(Point p, int dim) {
  const Lame lame = InputLame(p);
  const Tensor H = InputGradient(p, IN_GRADIENT, dim, dim, CellFrame(p, dim)), zero = {{{0}}};
  OutputStress(p, dim, Scaled(lame.mu, Hooke(dim, lame.lambda / lame.mu, H)), zero);
}
KERNELS(ElasticFlux, ElasticStress, dim)

// log det(I + H), without cancellation at small strain. It is NaN where the material has turned inside out.
CEED_QFUNCTION_HELPER CeedScalar LogVolume(Tensor H) {
  return log1p((double)(Trace(3, H) + Trace(3, Cofactors(H)) + Determinant3(H)));
}

// P = mu F + (lambda log J - mu) F^-T, as (mu (F F^T - I) + lambda log J) F^-T for the same reason.
CEED_QFUNCTION_HELPER void NeoHookeanStress(Point p, int dim, int is_flux) {
  const Frame frame = CellFrame(p, dim);
  const Lame lame = InputLame(p);
  const Tensor H = InputGradient(p, IN_GRADIENT, dim, dim, frame);
  const Tensor strain = Sum(Sum(H, Transposed(H)), Product(3, H, Transposed(H)));
  const Tensor kirchhoff = Shifted(Scaled(lame.mu, strain), lame.lambda * LogVolume(H));
  const Tensor P = Product(3, kirchhoff, Transposed(Inverted(Shifted(H, 1))));
  if (is_flux) {
    OutputStress(p, dim, P, H);
  } else {
    TestGradient(p, dim, dim, frame, P);
  }
}
KERNELS(NeoHookeanResidual, NeoHookeanStress, dim, 0)
KERNELS(NeoHookeanFlux, NeoHookeanStress, dim, 1)

// dP = mu dF + lambda (F^-T : dF) F^-T + (mu - lambda log J) F^-T dF^T F^-T. This stores the metric of the first
// term, the inverse map from the deformed cell, and the factors of the other two.
CEED_QFUNCTION_HELPER void NeoHookeanFactors(Point p, int dim) {
  const int first = Packed(dim, 0);
  const Frame frame = CellFrame(p, dim);
  const Lame lame = InputLame(p);
  const Tensor H = InputGradient(p, IN_GRADIENT, dim, dim, frame);
  OutputMetric(p, dim, frame, lame.mu);
  OutputTensor(p, 0, first, dim, dim, Product(dim, frame.inverse, Inverted(Shifted(H, 1))));
  Output(p, 0, first + dim * dim, frame.volume * lame.lambda);
  Output(p, 0, first + dim * dim + 1, frame.volume * (lame.mu - lame.lambda * LogVolume(H)));
}
KERNELS(StoreNeoHookean, NeoHookeanFactors, dim)

CEED_QFUNCTION_HELPER void NeoHookeanTangent(Point p, int dim) {
  const int first = Packed(dim, 0);
  const Tensor G = InputTensor(p, IN_STORED, first, dim, dim), du = InputTensor(p, IN_DIRECTION, 0, dim, dim);
  const Tensor H = Product(dim, du, G);
  const Tensor stress = Shifted(Scaled(Input(p, IN_STORED, first + dim * dim + 1), Transposed(H)),
                                Input(p, IN_STORED, first + dim * dim) * Trace(dim, H));
  Tensor dv = Product(dim, stress, Transposed(G));
  EACH(i, dim) EACH(a, dim) EACH(b, dim) dv.at[i][a] += du.at[i][b] * Input(p, IN_STORED, Packed(a, b));
  OutputTensor(p, 0, 0, dim, dim, dv);
}
KERNELS(ApplyNeoHookean, NeoHookeanTangent, dim)

CEED_QFUNCTION_HELPER void Follower(Point p, int dim, int is_derivative) {
  const CeedScalar pressure = p.context->load_factor * Input(p, IN_WEIGHT, 0) * Input(p, IN_VALUES, 0);
  const Tensor T = Sum(InputTensor(p, IN_TANGENTS, 0, dim, dim - 1), InputTensor(p, IN_GRADIENT, 0, dim, dim - 1));
  const Tensor D = is_derivative ? InputTensor(p, IN_GRADIENT + 1, 0, dim, dim - 1) : T;
  EACH(i, dim)
  Output(p, 0, i, pressure * (Normal(dim, D, T, i) + (is_derivative && dim == 3 ? Normal(dim, T, D, i) : 0)));
}
KERNELS(FollowerResidual, Follower, dim, 0)
KERNELS(FollowerDerivative, Follower, dim, 1)
