// The types that a user's law is written in. Each number carries its derivative in one direction.

struct Real {
  CeedScalar value, slope;
  Real(CeedScalar value = 0, CeedScalar slope = 0) : value(value), slope(slope) {}
};

CEED_QFUNCTION_HELPER Real operator+(Real a, Real b) { return Real(a.value + b.value, a.slope + b.slope); }
CEED_QFUNCTION_HELPER Real operator-(Real a, Real b) { return Real(a.value - b.value, a.slope - b.slope); }
CEED_QFUNCTION_HELPER Real operator*(Real a, Real b) {
  return Real(a.value * b.value, a.slope * b.value + a.value * b.slope);
}
CEED_QFUNCTION_HELPER Real operator/(Real a, Real b) {
  return Real(a.value / b.value, (a.slope - a.value / b.value * b.slope) / b.value);
}

#define COMPARISON(sign) \
  CEED_QFUNCTION_HELPER bool operator sign(Real a, Real b) { return a.value sign b.value; }
COMPARISON(<)
COMPARISON(<=)
COMPARISON(>)
COMPARISON(>=)
COMPARISON(==)
COMPARISON(!=)

// Nothing changes if the argument does not, even where the derivative is infinite, as for the norm of a zero gradient.
CEED_QFUNCTION_HELPER CeedScalar Chain(double derivative, CeedScalar slope) {
  return slope == 0 ? 0 : derivative * slope;
}

#define FUNCTION(name, derivative)              \
  CEED_QFUNCTION_HELPER Real name(Real a) {     \
    const double x = a.value, y = name(x);      \
    return Real(y, Chain(derivative, a.slope)); \
  }
FUNCTION(sqrt, 0.5 / y)
FUNCTION(cbrt, y / (3 * x))
FUNCTION(exp, y)
FUNCTION(expm1, y + 1)
FUNCTION(log, 1 / x)
FUNCTION(log1p, 1 / (1 + x))
FUNCTION(sin, cos(x))
FUNCTION(cos, -sin(x))
FUNCTION(tan, 1 + y * y)
FUNCTION(asin, 1 / sqrt(1 - x * x))
FUNCTION(acos, -1 / sqrt(1 - x * x))
FUNCTION(atan, 1 / (1 + x * x))
FUNCTION(sinh, cosh(x))
FUNCTION(cosh, sinh(x))
FUNCTION(tanh, 1 - y * y)
FUNCTION(fabs, x < 0 ? -1 : 1)

CEED_QFUNCTION_HELPER Real pow(Real a, Real b) {
  const double x = a.value, n = b.value, y = pow(x, n);
  return Real(y, Chain(n == 0 ? 0 : n * pow(x, n - 1), a.slope) + Chain(y == 0 ? 0 : y * log(x), b.slope));
}
CEED_QFUNCTION_HELPER Real abs(Real a) { return fabs(a); }
CEED_QFUNCTION_HELPER Real min(Real a, Real b) { return b < a ? b : a; }
CEED_QFUNCTION_HELPER Real max(Real a, Real b) { return b > a ? b : a; }

template <class Entry>
struct Triple {
  Entry at[3];
  Triple() {}
  Triple(Entry a, Entry b, Entry c = Entry()) : at{a, b, c} {}
  Entry &operator[](int i) { return at[i]; }
  const Entry &operator[](int i) const { return at[i]; }
};
typedef Triple<Real> Vector;
typedef Triple<Vector> Matrix;  // by rows

#define ENTRYWISE(Type, signature, entry) \
  CEED_QFUNCTION_HELPER Type signature {  \
    Type result;                          \
    EACH(i, 3) result[i] = entry;         \
    return result;                        \
  }
#define LINEAR_SPACE(Type)                                              \
  ENTRYWISE(Type, operator+(const Type &a, const Type &b), a[i] + b[i]) \
  ENTRYWISE(Type, operator-(const Type &a, const Type &b), a[i] - b[i]) \
  ENTRYWISE(Type, operator*(Real a, const Type &b), a *b[i])            \
  ENTRYWISE(Type, operator*(const Type &a, Real b), a[i] * b)           \
  ENTRYWISE(Type, operator/(const Type &a, Real b), a[i] / b)
LINEAR_SPACE(Vector)
LINEAR_SPACE(Matrix)

CEED_QFUNCTION_HELPER Real dot(const Vector &a, const Vector &b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
CEED_QFUNCTION_HELPER Real dot(const Matrix &A, const Matrix &B) {
  return dot(A[0], B[0]) + dot(A[1], B[1]) + dot(A[2], B[2]);
}
ENTRYWISE(Vector, cross(const Vector &a, const Vector &b),
          a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
ENTRYWISE(Matrix, outer(const Vector &a, const Vector &b), a[i] * b)
ENTRYWISE(Matrix, transpose(const Matrix &A), Vector(A[0][i], A[1][i], A[2][i]))
ENTRYWISE(Vector, operator*(const Matrix &A, const Vector &b), dot(A[i], b))
ENTRYWISE(Matrix, operator*(const Matrix &A, const Matrix &B), transpose(B) * A[i])
ENTRYWISE(Matrix, cofactor(const Matrix &A), cross(A[(i + 1) % 3], A[(i + 2) % 3]))
CEED_QFUNCTION_HELPER Real trace(const Matrix &A) { return A[0][0] + A[1][1] + A[2][2]; }
CEED_QFUNCTION_HELPER Real det(const Matrix &A) { return dot(A[0], cross(A[1], A[2])); }
CEED_QFUNCTION_HELPER Matrix inverse(const Matrix &A) { return transpose(cofactor(A)) * (1 / det(A)); }
CEED_QFUNCTION_HELPER Matrix sym(const Matrix &A) { return 0.5 * (A + transpose(A)); }
CEED_QFUNCTION_HELPER Real norm(const Vector &a) { return sqrt(dot(a, a)); }
CEED_QFUNCTION_HELPER Real norm(const Matrix &A) { return sqrt(dot(A, A)); }

#define ASSIGNMENTS(Type)                                                      \
  CEED_QFUNCTION_HELPER Type operator-(const Type &a) { return Type() - a; }   \
  CEED_QFUNCTION_HELPER Type operator+(const Type &a) { return a; }            \
  CEED_QFUNCTION_HELPER void operator+=(Type &a, const Type &b) { a = a + b; } \
  CEED_QFUNCTION_HELPER void operator-=(Type &a, const Type &b) { a = a - b; } \
  CEED_QFUNCTION_HELPER void operator*=(Type &a, Real b) { a = a * b; }        \
  CEED_QFUNCTION_HELPER void operator/=(Type &a, Real b) { a = a / b; }
ASSIGNMENTS(Real)
ASSIGNMENTS(Vector)
ASSIGNMENTS(Matrix)

// A law's argument or its result, with a row for each component of the solution: the solution and its gradient, or
// what multiplies a test function and its gradient.
struct Jet {
  Vector value;
  Matrix gradient;
};
