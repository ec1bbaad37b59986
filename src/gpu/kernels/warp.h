// Small dense bases on matrix cores, with no shared memory and no barrier. Elements are the rows of each product, and
// four adjacent threads share one. A thread's part of one product's result is its part of the next product's operand,
// so values go from the gather through the pointwise function to the scatter in registers.
#pragma once

#include <sheaf/access.h>
#include <sheaf/batch.h>
#include <sheaf/matrix_cores.h>

namespace sheaf {

// A warp has 8 elements. A run is 8 points, of which a thread has numbers `quarter` and `quarter + 4`.
template <int Threads, int Points>
struct WarpBatch : BatchBase<Threads / 4, Threads> {
  using BatchBase<Threads / 4, Threads>::BatchBase;
  static constexpr int points = Points, levels = 1;

  struct Run {
    int number, halves;
  };

  SHEAF_INLINE int Slot() const { return threadIdx.x / 4; }

  template <class Open, class Work, class Close>
  SHEAF_INLINE void ForRun(Run run, Open open, Work work, Close close) const {
    open(run);
    SHEAF_UNROLL
    for (int half = 0; half < 2; half++) {
      const int slot = Slot(), index = 8 * run.number + 4 * half + Quarter();
      if (half < run.halves)
        work(Point{slot, this->Element(slot), Min(index, Points - 1), half, 0, this->Has(slot) && index < Points, {}});
    }
    close(run);
  }

  template <class Open, class Fetch, class Work, class Close>
  SHEAF_INLINE void ForPoints(Open open, Fetch, Work work, Close close) const {
    constexpr int halves = DivideUp(Points, 4);
    SHEAF_PRAGMA(unroll 2)
    for (int number = 0; number < halves / 2; number++) ForRun({number, 2}, open, work, close);
    if constexpr (halves % 2) ForRun({halves / 2, 1}, open, work, close);
  }
};

// A thread has nodes `quarter`, `quarter + 4`, ... of its element. The binding's table lists the basis's fragments in
// the order that they are used, with zeros for nodes past the last.
template <class Batch, class Vector, int NumValues, int NumSlopes, bool IsOutput>
struct WarpDense : Steps {
  static constexpr int P = Vector::size, C = Vector::comps, K = NumValues + NumSlopes;
  static constexpr int steps = DivideUp(P, 4), pairs = DivideUp(P, 8);
  const Batch &batch;
  Vector vector;
  Scalar nodes[pairs][C][2] = {}, points[K][C][2];

  SHEAF_INLINE WarpDense(const Batch &owner, const Binding &binding) : batch(owner), vector{binding} {}

  SHEAF_INLINE Scalar &Node(int comp, int step) { return nodes[step / 2][comp][step % 2]; }

  // Multiplies one component's nodes by the orientation matrix, or for an output by its transpose.
  SHEAF_INLINE void Orient(int comp, int elem) {
    Scalar old[steps + 2] = {};
    SHEAF_UNROLL
    for (int step = 0; step < steps; step++) old[step + 1] = Node(comp, step);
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
      Node(comp, step) = 4 * step + Quarter() < P ? sum : 0;
    }
  }

  SHEAF_INLINE void Load() {
    SHEAF_UNROLL
    for (int comp = 0; comp < C; comp++) {
      const int elem = batch.Element(batch.Slot());
      SHEAF_UNROLL
      for (int step = 0; step < steps; step++) {
        const int node = 4 * step + Quarter();
        const Scalar value = vector.Read(vector.Locate(elem, Min(node, P - 1)), comp);
        Node(comp, step) = node < P ? value : 0;
      }
      if constexpr (Vector::orientation != Orientation::None) Orient(comp, elem);
    }
  }

  SHEAF_INLINE void Open(typename Batch::Run run) {
    const Scalar *table = vector.binding.table + run.number * (steps * K * 32) + Lane();
    SHEAF_UNROLL
    for (int i = 0; i < K * C * 2; i++) points[i / (2 * C)][i / 2 % C][i % 2] = 0;
    SHEAF_UNROLL
    for (int i = 0; i < steps * K; i++)
      MultiplyAddRows(
          points[i % K], [&](int comp) SHEAF_LAMBDA { return Node(comp, i / K); }, __ldg(table + i * 32));
  }

  SHEAF_INLINE Scalar &AtPoint(const Point &point, int value) { return points[value / C][value % C][point.level]; }

  SHEAF_INLINE void Get(const Point &point, Scalar *values, Scalar *slopes) {
    SHEAF_UNROLL
    for (int i = 0; i < K * C; i++) (i < NumValues * C ? values[i] : slopes[i - NumValues * C]) = AtPoint(point, i);
  }

  // The table has zeros for padding points, which hold copies of a real one.
  SHEAF_INLINE void Put(const Point &point, const Scalar *values, const Scalar *slopes) {
    SHEAF_UNROLL
    for (int i = 0; i < K * C; i++) AtPoint(point, i) = i < NumValues * C ? values[i] : slopes[i - NumValues * C];
  }

  SHEAF_INLINE void Close(typename Batch::Run run) {
    const Scalar *table = vector.binding.table + run.number * (2 * K * pairs * 32) + Lane();
    SHEAF_UNROLL
    for (int i = 0; i < 2 * K * pairs; i++) {
      const int half = i / (K * pairs), k = i / pairs % K;
      if (half < run.halves)
        MultiplyAddRows(
            nodes[i % pairs], [&](int comp) SHEAF_LAMBDA { return points[k][comp][half]; }, __ldg(table + i * 32));
    }
  }

  SHEAF_INLINE void Store() {
    SHEAF_UNROLL
    for (int comp = 0; comp < C; comp++) {
      const int slot = batch.Slot(), elem = batch.Element(slot);
      if constexpr (Vector::orientation != Orientation::None) Orient(comp, elem);
      decltype(vector.Locate(0, 0)) at[steps];
      SHEAF_UNROLL
      for (int step = 0; step < steps; step++) at[step] = vector.Locate(elem, Min(4 * step + Quarter(), P - 1));
      SHEAF_UNROLL
      for (int step = 0; step < steps; step++)
        if (batch.Has(slot) && 4 * step + Quarter() < P) vector.Write(at[step], comp, Node(comp, step));
    }
  }
};

}  // namespace sheaf
