// Arithmetic and norms on vectors, one function for each VectorOperation. The host names one as SHEAF_OPERATION.
#pragma once

#include <sheaf/vector_launch.h>

namespace sheaf {

// Gives each of this thread's entries i to `use`, with `load(i)`. All loads of a tile come before its first use,
// which the compiler could not arrange for arrays that may coincide.
template <class Load, class Use>
__device__ __forceinline__ void ForEachEntry(const VectorParameters &p, Load load, Use use) {
  const CeedSize jump = (CeedSize)gridDim.x * VECTOR_TILE, gap = VECTOR_THREADS * p.step;
  CeedSize n = (CeedSize)blockIdx.x * VECTOR_TILE + threadIdx.x;
  for (; n + (VECTOR_DEPTH - 1) * VECTOR_THREADS < p.count; n += jump) {
    CeedScalar values[VECTOR_DEPTH];
#pragma unroll
    for (int k = 0; k < VECTOR_DEPTH; k++) values[k] = load(n * p.step + k * gap);
#pragma unroll
    for (int k = 0; k < VECTOR_DEPTH; k++) use(n * p.step + k * gap, values[k]);
  }
#pragma unroll 1
  for (; n < p.count; n += VECTOR_THREADS) use(n * p.step, load(n * p.step));
}

template <class Value>
__device__ __forceinline__ void Assign(const VectorParameters &p, Value value) {
  ForEachEntry(p, value, [&](CeedSize i, CeedScalar v) { p.w[i] = v; });
}

// The order of `combine` depends on the length alone, so that the result is repeatable.
template <class Measure, class Combine>
__device__ __forceinline__ void Reduce(const VectorParameters &p, Measure measure, Combine combine) {
  __shared__ double partial[VECTOR_THREADS];
  double own = 0;
  ForEachEntry(
      p, [&](CeedSize i) { return p.x[i]; }, [&](CeedSize, double v) { own = combine(own, measure(v)); });
  partial[threadIdx.x] = own;
  for (unsigned half = VECTOR_THREADS / 2; half; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] = own = combine(own, partial[threadIdx.x + half]);
  }
  if (threadIdx.x == 0) p.partial_norms[blockIdx.x] = own;
}

__device__ __forceinline__ void Fill(const VectorParameters &p) {
  Assign(p, [&](CeedSize) { return p.alpha; });
}

__device__ __forceinline__ void Copy(const VectorParameters &p) {
  Assign(p, [&](CeedSize i) { return p.x[i]; });
}

__device__ __forceinline__ void Scale(const VectorParameters &p) {
  Assign(p, [&](CeedSize i) { return p.alpha * p.w[i]; });
}

__device__ __forceinline__ void Axpby(const VectorParameters &p) {
  Assign(p, [&](CeedSize i) { return p.alpha * p.x[i] + p.beta * p.w[i]; });
}

__device__ __forceinline__ void Multiply(const VectorParameters &p) {
  Assign(p, [&](CeedSize i) { return p.x[i] * p.y[i]; });
}

__device__ __forceinline__ void Reciprocal(const VectorParameters &p) {
  ForEachEntry(
      p, [&](CeedSize i) { return p.w[i]; },
      [&](CeedSize i, CeedScalar v) { p.w[i] = fabs(v) > CEED_EPSILON ? 1 / v : v; });
}

__device__ __forceinline__ void Filter(const VectorParameters &p) {
  Assign(p, [&](CeedSize i) { return fabs(p.w[i]) <= p.alpha ? 0 : p.w[i]; });
}

__device__ __forceinline__ void Norm1(const VectorParameters &p) {
  Reduce(
      p, [](double v) { return fabs(v); }, [](double a, double b) { return a + b; });
}

__device__ __forceinline__ void Norm2(const VectorParameters &p) {
  Reduce(
      p, [](double v) { return v * v; }, [](double a, double b) { return a + b; });
}

// Unlike fmax, this keeps a NaN.
__device__ __forceinline__ void NormMax(const VectorParameters &p) {
  Reduce(
      p, [](double v) { return fabs(v); }, [](double a, double b) { return b > a || b != b ? b : a; });
}

extern "C" __global__ void __launch_bounds__(VECTOR_THREADS) SheafVector(const VectorParameters p) {
  SHEAF_OPERATION(p);
}

}  // namespace sheaf
