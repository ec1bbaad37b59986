// What the kernels of all laws share. These files are compiled into the library, and are also embedded in it as text,
// for GPUs and for users' laws.
//
// A law's kernels take the first few of these inputs, then any direction to differentiate in: its gradient, and its
// value. Tensors have three axes whatever the dimension, with zeros beyond it.
#ifndef SHEAF_KERNELS_POINT_H
#define SHEAF_KERNELS_POINT_H

enum { IN_WEIGHT, IN_TANGENTS, IN_VALUES, IN_GRADIENT, IN_STATE, IN_POSITION, NUM_POINT_INPUTS };

typedef struct {
  double origin[3], size;  // of the box around the mesh; coordinates are measured from there
  double load_factor;
} KernelContext;

#ifndef KERNEL_HEADING
#define KERNEL_HEADING(name) CEED_QFUNCTION(name)
#endif

// Defines name2D and name3D, which call helper(dim, arguments..., context, Q, q, in, out) at every point.
#define KERNELS(name, helper, ...)            \
  KERNEL_IN(2, name##2D, helper, __VA_ARGS__) \
  KERNEL_IN(3, name##3D, helper, __VA_ARGS__)
#define KERNEL_IN(dimension, name, helper, ...)                                                               \
  KERNEL_HEADING(name)(void *context, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) { \
    enum { dim = dimension };                                                                                 \
    CeedPragmaSIMD                                                                                            \
    for (CeedInt q = 0; q < Q; q++) {                                                                         \
      const Point point = {(const KernelContext *)context, in, out, Q, q};                                    \
      helper(point, __VA_ARGS__);                                                                             \
    }                                                                                                         \
    return 0;                                                                                                 \
  }

typedef struct {
  const KernelContext *context;
  const CeedScalar *const *in;
  CeedScalar *const *out;
  CeedSize Q, q;
} Point;

CEED_QFUNCTION_HELPER CeedScalar Input(Point p, int field, int k) { return p.in[field][k * p.Q + p.q]; }
CEED_QFUNCTION_HELPER void Output(Point p, int field, int k, CeedScalar value) { p.out[field][k * p.Q + p.q] = value; }

typedef struct {
  CeedScalar at[3][3];
} Tensor;

// So that the loop over points is the innermost, and can be vectorised.
#if defined(__clang__) || defined(CEED_RUNNING_JIT_PASS)
#define UNROLLED _Pragma("unroll")
#else
#define UNROLLED _Pragma("GCC unroll 12")
#endif
#define EACH(i, count) UNROLLED for (int i = 0; i < (count); i++)  // NOLINT(bugprone-macro-parentheses): a name

// A field of n components along `axes` reference axes, as [component][axis].
CEED_QFUNCTION_HELPER Tensor InputTensor(Point p, int field, int first, int n, int axes) {
  Tensor A = {{{0}}};
  EACH(a, axes) EACH(i, n) A.at[i][a] = Input(p, field, first + a * n + i);
  return A;
}

CEED_QFUNCTION_HELPER void OutputTensor(Point p, int field, int first, int n, int axes, Tensor A) {
  EACH(a, axes) EACH(i, n) Output(p, field, first + a * n + i, A.at[i][a]);
}

CEED_QFUNCTION_HELPER Tensor Transposed(Tensor A) {
  Tensor B;
  EACH(i, 3) EACH(j, 3) B.at[i][j] = A.at[j][i];
  return B;
}

// The sum runs over the first `dim` axes.
CEED_QFUNCTION_HELPER Tensor Product(int dim, Tensor A, Tensor B) {
  Tensor C;
  EACH(i, 3) EACH(j, 3) {
    C.at[i][j] = A.at[i][0] * B.at[0][j];
    EACH(k, dim - 1) C.at[i][j] += A.at[i][k + 1] * B.at[k + 1][j];
  }
  return C;
}

CEED_QFUNCTION_HELPER Tensor Scaled(CeedScalar a, Tensor A) {
  EACH(i, 3) EACH(j, 3) A.at[i][j] *= a;
  return A;
}

CEED_QFUNCTION_HELPER Tensor Sum(Tensor A, Tensor B) {
  EACH(i, 3) EACH(j, 3) A.at[i][j] += B.at[i][j];
  return A;
}

// A + a I
CEED_QFUNCTION_HELPER Tensor Shifted(Tensor A, CeedScalar a) {
  EACH(i, 3) A.at[i][i] += a;
  return A;
}

CEED_QFUNCTION_HELPER CeedScalar Trace(int dim, Tensor A) {
  return A.at[0][0] + A.at[1][1] + (dim == 3 ? A.at[2][2] : 0);
}

CEED_QFUNCTION_HELPER Tensor Cofactors(Tensor A) {
  Tensor C;
  EACH(i, 3) EACH(j, 3) {
    const int k = (i + 1) % 3, l = (i + 2) % 3;
    C.at[i][j] = A.at[k][(j + 1) % 3] * A.at[l][(j + 2) % 3] - A.at[k][(j + 2) % 3] * A.at[l][(j + 1) % 3];
  }
  return C;
}

CEED_QFUNCTION_HELPER CeedScalar Determinant3(Tensor A) { return Product(3, A, Transposed(Cofactors(A))).at[0][0]; }
CEED_QFUNCTION_HELPER Tensor Inverted(Tensor A) { return Scaled(1 / Determinant3(A), Transposed(Cofactors(A))); }

// The map from the reference cell.
typedef struct {
  Tensor inverse;     // [reference axis][coordinate]
  CeedScalar volume;  // that the point stands for
} Frame;

CEED_QFUNCTION_HELPER Frame CellFrame(Point p, int dim) {
  Tensor J = InputTensor(p, IN_TANGENTS, 0, dim, dim);
  if (dim == 2) J.at[2][2] = 1;
  const Frame frame = {Inverted(J), Input(p, IN_WEIGHT, 0) * Determinant3(J)};
  return frame;
}

// [component][coordinate]
CEED_QFUNCTION_HELPER Tensor InputGradient(Point p, int field, int dim, int n, Frame frame) {
  return Product(dim, InputTensor(p, field, 0, n, dim), frame.inverse);
}

// Gives what multiplies the gradients of the test functions.
CEED_QFUNCTION_HELPER void TestGradient(Point p, int dim, int n, Frame frame, Tensor flux) {
  OutputTensor(p, 0, 0, n, dim, Product(dim, flux, Transposed(Scaled(frame.volume, frame.inverse))));
}

// Where entry (i, j) of a symmetric matrix is stored.
CEED_QFUNCTION_HELPER int Packed(int i, int j) { return i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j; }

// The output of a solid's flux kernel: the stress per undeformed area, then the von Mises stress. H is the gradient of
// the displacement, or zero at small strain.
CEED_QFUNCTION_HELPER void OutputStress(Point p, int dim, Tensor stress, Tensor H) {
  const Tensor F = Shifted(H, 1), cauchy = Scaled(1 / Determinant3(F), Product(3, stress, Transposed(F)));
  const Tensor deviator = Shifted(cauchy, -Trace(3, cauchy) / 3);
  OutputTensor(p, 0, 0, dim, dim, stress);
  Output(p, 0, dim * dim, sqrt(1.5 * Trace(3, Product(3, deviator, Transposed(deviator)))));
}

#endif
