// Arithmetic and norms on vectors, and sparse products. The host names one function as SHEAF_OPERATION.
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

struct Add {
  __device__ double operator()(double a, double b) const { return a + b; }
};

// Combines the threads' entries of shared memory in groups of `width`, for the first thread of each. The order is
// fixed, so that the result is repeatable.
template <class Combine>
__device__ __forceinline__ double CombineGroups(double *partial, unsigned width, Combine combine) {
  double own = partial[threadIdx.x];
  for (unsigned half = width / 2; half; half /= 2) {
    __syncthreads();
    if ((threadIdx.x & (width - 1)) < half) partial[threadIdx.x] = own = combine(own, partial[threadIdx.x + half]);
  }
  return own;
}

template <class Measure, class Combine>
__device__ __forceinline__ void Reduce(const VectorParameters &p, Measure measure, Combine combine) {
  __shared__ double partial[VECTOR_THREADS];
  double own = 0;
  ForEachEntry(
      p, [&](CeedSize i) { return p.x[i]; }, [&](CeedSize, double v) { own = combine(own, measure(v)); });
  partial[threadIdx.x] = own;
  own = CombineGroups(partial, VECTOR_THREADS, combine);
  if (threadIdx.x == 0) p.partial_results[blockIdx.x] = own;
}

// Does one term on this thread's entries of a tile, which start at n. Gives their part of a dot product.
__device__ __forceinline__ double DoTerm(const VectorTerm term, CeedSize n, CeedSize count) {
  CeedScalar x[VECTOR_DEPTH], y[VECTOR_DEPTH], w[VECTOR_DEPTH];
#pragma unroll
  for (int k = 0; k < VECTOR_DEPTH; k++) {
    const CeedSize i = n + k * VECTOR_THREADS;
    x[k] = i < count ? term.x[i] : 0;
    y[k] = i < count && term.y ? term.y[i] : 1;
    w[k] = i < count && term.beta != 0 ? term.w[i] : 0;
  }
  double sum = 0;
#pragma unroll
  for (int k = 0; k < VECTOR_DEPTH; k++) {
    const CeedSize i = n + k * VECTOR_THREADS;
    if (!term.w)
      sum += (double)x[k] * y[k];
    else if (i < count)
      term.w[i] = term.alpha * (x[k] * y[k]) + term.beta * w[k];
  }
  return sum;
}

// A thread has the same entries in every term, so it needs no barrier, and finds them in the cache.
__device__ __forceinline__ void Fuse(const VectorParameters &p) {
  __shared__ double sums[VECTOR_MAX_TERMS][VECTOR_THREADS];
  for (int t = 0; t < p.num_terms; t++) sums[t][threadIdx.x] = 0;
  const CeedSize jump = (CeedSize)gridDim.x * VECTOR_TILE;
  for (CeedSize n = (CeedSize)blockIdx.x * VECTOR_TILE + threadIdx.x; n < p.count; n += jump)
    for (int t = 0; t < p.num_terms; t++) sums[t][threadIdx.x] += DoTerm(p.terms[t], n, p.count);
  for (int t = 0; t < p.num_terms; t++) {
    if (p.terms[t].w) continue;
    const double sum = CombineGroups(sums[t], VECTOR_THREADS, Add());
    if (threadIdx.x == 0) p.partial_results[t * gridDim.x + blockIdx.x] = sum;
  }
}

__device__ __forceinline__ void Sparse(const VectorParameters &p) {
  __shared__ double partial[VECTOR_THREADS];
  const unsigned num_rows = VECTOR_THREADS / p.row_threads, place = threadIdx.x % p.row_threads;
  for (CeedSize first = (CeedSize)blockIdx.x * num_rows; first < p.count; first += (CeedSize)gridDim.x * num_rows) {
    const CeedSize row = first + threadIdx.x / p.row_threads;
    CeedScalar sum = 0;
    if (row < p.count)
      for (long long k = p.row_offsets[row] + place, end = p.row_offsets[row + 1]; k < end; k += p.row_threads)
        sum += p.values[k] * p.x[p.columns[k]];
    partial[threadIdx.x] = sum;
    sum = p.alpha * (CeedScalar)CombineGroups(partial, p.row_threads, Add());
    if (row < p.count && place == 0) p.w[row] = p.beta == 0 ? sum : sum + p.beta * p.w[row];
    __syncthreads();
  }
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
      p, [](double v) { return fabs(v); }, Add());
}

__device__ __forceinline__ void Norm2(const VectorParameters &p) {
  Reduce(
      p, [](double v) { return v * v; }, Add());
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
