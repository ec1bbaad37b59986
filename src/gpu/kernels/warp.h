// Dense bases on matrix cores, with no shared memory and no barrier. Elements are the rows of each product, and four
// adjacent threads share one. A thread's part of one product's result is its part of the next product's operand, so
// values go from the gather through the pointwise function to the scatter in registers.
#pragma once

#include <sheaf/access.h>
#include <sheaf/batch.h>

namespace sheaf {

constexpr unsigned WHOLE_WARP = 0xffffffffu;
SHEAF_INLINE int Lane() { return threadIdx.x % 32; }
SHEAF_INLINE int Quarter() { return threadIdx.x % 4; }

// c += a b for 8 x 4 by 4 x 8 matrices: a thread has entry (lane / 4, quarter) of a, (quarter, lane / 4) of b, and
// entries (lane / 4, 2 quarter) and the next of c.
SHEAF_INLINE void MultiplyAdd(Scalar (&c)[2], Scalar a, Scalar b) {
#ifdef __CUDA_ARCH__
  asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+d"(c[0]), "+d"(c[1])
               : "d"(a), "d"(b));
#else
  for (int k = 0; k < 4; k++) {
    const Scalar left = __shfl_sync(WHOLE_WARP, a, Lane() / 4 * 4 + k);
    for (int i = 0; i < 2; i++) c[i] += left * __shfl_sync(WHOLE_WARP, b, (2 * Quarter() + i) * 4 + k);
  }
#endif
}

// The same for several sets of rows, two at a time where the device is faster so.
template <int Rows, class Left>
SHEAF_INLINE void MultiplyAddRows(Scalar (&c)[Rows][2], Left a, Scalar b) {
  int row = 0;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  SHEAF_UNROLL
  for (; row + 1 < Rows; row += 2)
    asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                 : "+d"(c[row][0]), "+d"(c[row][1]), "+d"(c[row + 1][0]), "+d"(c[row + 1][1])
                 : "d"(a(row)), "d"(a(row + 1)), "d"(b));
#endif
  SHEAF_UNROLL
  for (; row < Rows; row++) MultiplyAdd(c[row], a(row), b);
}

// A warp has `Groups` sets of 8 elements. A run is 8 points, of which a thread has numbers `quarter` and `quarter + 4`.
template <int Groups, int Threads, int Points>
struct WarpBatch : Batch<Groups * Threads / 4, Threads> {
  using Batch<Groups * Threads / 4, Threads>::Batch;
  static constexpr int groups = Groups, points = Points;

  struct Run {
    int number, halves;
  };

  SHEAF_INLINE int Slot(int group) const { return (threadIdx.x / 32 * Groups + group) * 8 + Lane() / 4; }

  template <class Open, class Work, class Close>
  SHEAF_INLINE void ForRun(Run run, Open open, Work work, Close close) const {
    open(run);
    SHEAF_UNROLL
    for (int level = 0; level < 2 * Groups; level++) {
      const int slot = Slot(level / 2), index = 8 * run.number + 4 * (level % 2) + Quarter();
      if (level % 2 < run.halves)
        work(Point{slot, this->Element(slot), Min(index, Points - 1), level, 0, this->Has(slot) && index < Points, {}});
    }
    close(run);
  }

  template <class Open, class Work, class Close>
  SHEAF_INLINE void ForPoints(Open open, Work work, Close close) const {
    constexpr int halves = DivideUp(Points, 4);
    SHEAF_PRAGMA(unroll 2)
    for (int number = 0; number < halves / 2; number++) ForRun({number, 2}, open, work, close);
    if constexpr (halves % 2) ForRun({halves / 2, 1}, open, work, close);
  }
};

// A thread has nodes `quarter`, `quarter + 4`, ... of its elements. The port's table lists the basis's fragments in the
// order that they are used, with zeros for nodes past the last.
template <class Batch, class Vector, int NumValues, int NumSlopes, bool IsOutput>
struct WarpDense : Steps {
  static constexpr int P = Vector::size, C = Vector::comps, K = NumValues + NumSlopes, R = Batch::groups * C;
  static constexpr int steps = DivideUp(P, 4), pairs = DivideUp(P, 8);
  const Batch &batch;
  Vector vector;
  Scalar nodes[pairs][R][2], points[K][R][2];

  SHEAF_INLINE WarpDense(const Batch &owner, const Port &port) : batch(owner), vector{port} {}

  SHEAF_INLINE Scalar &Node(int row, int step) { return nodes[step / 2][row][step % 2]; }

  // Multiplies one row's nodes by the orientation matrix, or for an output by its transpose.
  SHEAF_INLINE void Orient(int row, int elem) {
    Scalar old[steps + 2] = {};
    SHEAF_UNROLL
    for (int step = 0; step < steps; step++) old[step + 1] = Node(row, step);
    SHEAF_UNROLL
    for (int step = 0; step < steps; step++) {
      const int node = Min(4 * step + Quarter(), P - 1), quad = Lane() - Quarter();
      Scalar before = 0, after = 0;
      if constexpr (Vector::reach) {
        before = __shfl_sync(WHOLE_WARP, Quarter() == 3 ? old[step] : old[step + 1], quad + (Quarter() + 3) % 4);
        after = __shfl_sync(WHOLE_WARP, Quarter() == 0 ? old[step + 2] : old[step + 1], quad + (Quarter() + 1) % 4);
      }
      const Scalar sum = vector.template Oriented<IsOutput>(elem, node, [&](int other) SHEAF_LAMBDA {
        return other < node ? before : other > node ? after : old[step + 1];
      });
      Node(row, step) = 4 * step + Quarter() < P ? sum : 0;
    }
  }

  SHEAF_INLINE void Load() {
    SHEAF_UNROLL
    for (int row = 0; row < R; row++) {
      const int elem = batch.Element(batch.Slot(row / C));
      SHEAF_UNROLL
      for (int step = 0; step < steps; step++) {
        const int node = 4 * step + Quarter();
        const Scalar value = vector.Read(vector.Locate(elem, Min(node, P - 1)), row % C);
        Node(row, step) = node < P ? value : 0;
      }
      if constexpr (Vector::orientation != Orientation::None) Orient(row, elem);
    }
  }

  SHEAF_INLINE void Open(typename Batch::Run run) {
    const Scalar *table = vector.port.table + run.number * (steps * K * 32) + Lane();
    SHEAF_UNROLL
    for (int i = 0; i < K * R * 2; i++) points[i / (2 * R)][i / 2 % R][i % 2] = 0;
    SHEAF_UNROLL
    for (int i = 0; i < steps * K; i++)
      MultiplyAddRows(
          points[i % K], [&](int row) SHEAF_LAMBDA { return Node(row, i / K); }, __ldg(table + i * 32));
  }

  SHEAF_INLINE Scalar &AtPoint(const Point &point, int value) {
    return points[value / C][point.level / 2 * C + value % C][point.level % 2];
  }

  SHEAF_INLINE void Get(const Point &point, Scalar *values, Scalar *slopes) {
    SHEAF_UNROLL
    for (int i = 0; i < K * C; i++) (i < NumValues * C ? values[i] : slopes[i - NumValues * C]) = AtPoint(point, i);
  }

  SHEAF_INLINE void Start() {
    SHEAF_UNROLL
    for (int i = 0; i < pairs * R * 2; i++) nodes[i / (2 * R)][i / 2 % R][i % 2] = 0;
  }

  // The table has zeros for padding points, which hold copies of a real one.
  SHEAF_INLINE void Put(const Point &point, const Scalar *values, const Scalar *slopes) {
    SHEAF_UNROLL
    for (int i = 0; i < K * C; i++) AtPoint(point, i) = i < NumValues * C ? values[i] : slopes[i - NumValues * C];
  }

  SHEAF_INLINE void Close(typename Batch::Run run) {
    const Scalar *table = vector.port.table + run.number * (2 * K * pairs * 32) + Lane();
    SHEAF_UNROLL
    for (int i = 0; i < 2 * K * pairs; i++) {
      const int half = i / (K * pairs), k = i / pairs % K;
      if (half < run.halves)
        MultiplyAddRows(
            nodes[i % pairs], [&](int row) SHEAF_LAMBDA { return points[k][row][half]; }, __ldg(table + i * 32));
    }
  }

  SHEAF_INLINE void Store() {
    SHEAF_UNROLL
    for (int row = 0; row < R; row++) {
      const int slot = batch.Slot(row / C), elem = batch.Element(slot);
      if constexpr (Vector::orientation != Orientation::None) Orient(row, elem);
      decltype(vector.Locate(0, 0)) at[steps];
      SHEAF_UNROLL
      for (int step = 0; step < steps; step++) at[step] = vector.Locate(elem, Min(4 * step + Quarter(), P - 1));
      SHEAF_UNROLL
      for (int step = 0; step < steps; step++)
        if (batch.Has(slot) && 4 * step + Quarter() < P) vector.Write(at[step], row % C, Node(row, step));
    }
  }
};

}  // namespace sheaf
