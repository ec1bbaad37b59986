// Channels with no basis, and quadrature weights.
#pragma once

#include <sheaf/routes.h>

namespace sheaf {

// Each point reads or writes the vector itself. A thread reads `Early` of its points before it needs them: in a
// ColumnBatch before the other channels start, and in an EvenBatch several rounds at a time.
template <class Batch, class Vector, int Early, bool IsStreamed>
struct Direct : Steps {
  static constexpr int C = Vector::comps;
  const Batch &batch;
  Vector vector;
  Scalar early[Max(Early, 1)][C];

  SHEAF_INLINE Direct(const Batch &owner, const Binding &binding) : batch(owner), vector{binding} {}

  SHEAF_INLINE void Read(const Point &point, Scalar *values) const {
    const int beyond = point.level * Batch::level_step;
    const Index at = vector.Locate(point.elem, point.index - beyond, beyond);
    SHEAF_UNROLL_UP_TO(C, 256)
    for (int c = 0; c < C; c++) values[c] = IsStreamed ? vector.Stream(at, c) : vector.Read(at, c);
  }

  SHEAF_INLINE void Load() {
    if constexpr (Early > 0 && Batch::levels > 1)
      batch.template ForLevels<Early>([&](const Point &point) SHEAF_LAMBDA { Fetch(point); });
  }
  SHEAF_INLINE void Fetch(const Point &point) { Read(point, early[point.level]); }

  SHEAF_INLINE void Get(const Point &point, Scalar *values, Scalar *) const {
    if (point.level >= Early) return Read(point, values);
    SHEAF_UNROLL_UP_TO(C, 256)
    for (int c = 0; c < C; c++) values[c] = early[point.level][c];
  }

  // Writes components `first` to `first + Count - 1`.
  template <int Count = C>
  SHEAF_INLINE void Put(const Point &point, const Scalar *values, const Scalar *, int first = 0) const {
    if (!point.is_real) return;
    const Index at = vector.Locate(point.elem, point.index);
    SHEAF_UNROLL_UP_TO(Count, 256)
    for (int c = 0; c < Count; c++) vector.Write(at, first + c, values[c]);
  }
};

// The factors of a linear map, which are the same at all points of an element. With IsHeld, a thread keeps to one
// element, and reads them once. Otherwise each is read where it is used, since they may be too many for registers.
template <class Batch, class Vector, bool IsHeld>
struct Constants : Steps {
  const Batch &batch;
  Vector vector;
  Scalar held[IsHeld ? Vector::comps : 1];

  SHEAF_INLINE Constants(const Batch &owner, const Binding &binding) : batch(owner), vector{binding} {}

  SHEAF_INLINE void Load() {
    if constexpr (IsHeld) {
      const Index at = vector.Locate(batch.Element(batch.Slot()), 0);
      SHEAF_UNROLL
      for (int k = 0; k < Vector::comps; k++) held[k] = vector.Read(at, k);
    }
  }

  SHEAF_INLINE auto At(const Point &point) const {
    return [this, at = IsHeld ? 0 : vector.Locate(point.elem, 0)](int k)
               SHEAF_LAMBDA { return IsHeld ? held[k] : vector.Read(at, k); };
  }
};

// The values pass through a tile, so that an orientation can mix them and threads can move them in any order.
template <class Batch, class Vector, class Nodes, class Axes>
struct Buffered : Steps {
  const Batch &batch;
  Vector vector;

  SHEAF_INLINE Buffered(const Batch &owner, const Binding &binding) : batch(owner), vector{binding} {}

  SHEAF_INLINE auto Entries() const {
    return [tile = Nodes{batch.scratch}](int slot, int comp, int node) SHEAF_LAMBDA -> Scalar & {
      return tile[Place{{node, 0, 0, slot, comp}}];
    };
  }

  SHEAF_INLINE void Load() {
    VectorNodes<Axes, Batch, Vector>(batch, vector).Gather(Entries());
    __syncthreads();
  }
  SHEAF_INLINE void Get(const Point &point, Scalar *values, Scalar *) const {
    SHEAF_UNROLL
    for (int c = 0; c < Vector::comps; c++) values[c] = Entries()(point.slot, c, point.index);
  }
  SHEAF_INLINE void Put(const Point &point, const Scalar *values, const Scalar *) const {
    SHEAF_UNROLL
    for (int c = 0; c < Vector::comps; c++) Entries()(point.slot, c, point.index) = values[c];
  }
  SHEAF_INLINE void Store() {
    const VectorNodes<Axes, Batch, Vector> targets(batch, vector);
    __syncthreads();
    targets.Scatter(Entries());
  }
};

SHEAF_INLINE Scalar Weight(const Binding &binding, const Point &point) { return __ldg(binding.table + point.index); }

}  // namespace sheaf
