// Conduction, convection, loads and errors, and the products with stored tangents that any law can use.

// The kernels that apply a stored tangent take the direction, then what was stored.
enum { IN_DIRECTION, IN_STORED };

CEED_QFUNCTION_HELPER void ApplySymmetric(Point p, int size) {
  CeedScalar x[9], y[9];
  EACH(i, size) x[i] = Input(p, IN_DIRECTION, i);
  EACH(i, size) {
    y[i] = Input(p, IN_STORED, Packed(i, 0)) * x[0];
    EACH(j, size - 1) y[i] += Input(p, IN_STORED, Packed(i, j + 1)) * x[j + 1];
  }
  EACH(i, size) Output(p, 0, i, y[i]);
}
KERNELS(ApplyScalarTangent, ApplySymmetric, dim)
KERNELS(ApplyVectorTangent, ApplySymmetric, dim *dim)

CEED_QFUNCTION_HELPER void ApplyDiagonal(Point p, int size) {
  EACH(i, size) Output(p, 0, i, Input(p, IN_STORED, i) * Input(p, IN_DIRECTION, i));
}
KERNELS(ApplyScalarMass, ApplyDiagonal, 1)
KERNELS(ApplyVectorMass, ApplyDiagonal, dim)

// Stores the matrix that takes reference gradients to what tests them, for a flux of `factor` times the gradient.
CEED_QFUNCTION_HELPER void OutputMetric(Point p, int dim, Frame frame, CeedScalar factor) {
  const Tensor metric = Product(dim, Scaled(factor * frame.volume, frame.inverse), Transposed(frame.inverse));
  EACH(a, dim) EACH(b, a + 1) Output(p, 0, Packed(a, b), metric.at[a][b]);
}

CEED_QFUNCTION_HELPER void Conduction(Point p, int dim) {
  OutputMetric(p, dim, CellFrame(p, dim), Input(p, IN_VALUES, 0));
}
KERNELS(StoreConduction, Conduction, dim)

CEED_QFUNCTION_HELPER void ConductedFlux(Point p, int dim) {
  const Tensor gradient = InputGradient(p, IN_GRADIENT, dim, 1, CellFrame(p, dim));
  OutputTensor(p, 0, 0, 1, dim, Scaled(Input(p, IN_VALUES, 0), gradient));
}
KERNELS(ConductionFlux, ConductedFlux, dim)

// Component i of the outward normal of a side, times its area, from its first tangent in A and its second in B.
CEED_QFUNCTION_HELPER CeedScalar Normal(int dim, Tensor A, Tensor B, int i) {
  const int j = (i + 1) % 3, k = (i + 2) % 3;
  return dim == 3 ? A.at[j][0] * B.at[k][1] - A.at[k][0] * B.at[j][1] : i ? -A.at[0][0] : A.at[1][0];
}

CEED_QFUNCTION_HELPER void Convection(Point p, int dim) {
  const Tensor T = InputTensor(p, IN_TANGENTS, 0, dim, dim - 1);
  double squared = 0;
  EACH(i, dim) squared += (double)Normal(dim, T, T, i) * Normal(dim, T, T, i);
  Output(p, 0, 0, Input(p, IN_WEIGHT, 0) * Input(p, IN_VALUES, 0) * sqrt(squared));
}
KERNELS(StoreConvection, Convection, dim)

CEED_QFUNCTION_HELPER void Load(Point p, int dim, int n) {
  EACH(i, n) Output(p, 0, i, CellFrame(p, dim).volume * Input(p, IN_VALUES, i));
}
KERNELS(ScalarLoad, Load, dim, 1)
KERNELS(VectorLoad, Load, dim, dim)

// The solution comes after the values, which are the exact ones.
CEED_QFUNCTION_HELPER void SquaredError(Point p, int dim, int n) {
  EACH(i, n) {
    const CeedScalar error = Input(p, IN_VALUES + 1, i) - Input(p, IN_VALUES, i);
    Output(p, 0, i, CellFrame(p, dim).volume * error * error);
  }
}
KERNELS(ScalarError, SquaredError, dim, 1)
KERNELS(VectorError, SquaredError, dim, dim)

// The solution of the known problem, for coordinates in the unit box.
CEED_QFUNCTION_HELPER double KnownSolution(int dim, const double x[3]) {
  return sin(4 * x[0] + 0.5) * cos(3 * x[1] - 1) * (dim == 3 ? sin(2 * x[2] + 1) : 1);
}

// Its load and its error take the position in place of values, which a host would be slow to supply to a GPU.
CEED_QFUNCTION_HELPER void Known(Point p, int dim, int is_error) {
  const double size = p.context->size, volume = CellFrame(p, dim).volume;
  double x[3] = {0, 0, 0};
  EACH(c, dim) x[c] = Input(p, IN_VALUES, c) / size;
  const double u = KnownSolution(dim, x), error = is_error ? Input(p, IN_VALUES + 1, 0) - u : 0;
  Output(p, 0, 0, volume * (is_error ? error * error : (4 * 4 + 3 * 3 + (dim == 3 ? 2 * 2 : 0)) * u / (size * size)));
}
KERNELS(KnownLoad, Known, dim, 0)
KERNELS(KnownError, Known, dim, 1)
