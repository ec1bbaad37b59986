// How a block's threads share out jobs and points.
#pragma once

#include <sheaf/common.h>

namespace sheaf {

template <int Slots, int Threads>
struct BatchBase {
  static constexpr int slots = Slots, threads = Threads;
  int first, count;
  Scalar *scratch;

  SHEAF_INLINE BatchBase(Index number, Index num_elem, Scalar *memory)
      : first(number * Slots), count(Min(Slots, num_elem - first)), scratch(memory) {}

  // Slots past the end of the mesh repeat its last element.
  SHEAF_INLINE int Element(int slot) const { return first + (Slots > 1 ? Min(slot, count - 1) : 0); }
  SHEAF_INLINE bool Has(int slot) const { return Slots == 1 || slot < count; }

  template <int Count, int UnrollLimit = 4, class Work>
  static SHEAF_INLINE void ForJobs(Work work) {
    constexpr int rounds = DivideUp(Count, Threads);
    SHEAF_UNROLL_UP_TO(rounds, UnrollLimit)
    for (int round = 0; round < rounds; round++) {
      const unsigned job = threadIdx.x + round * Threads;
      if ((round + 1) * Threads <= Count || job < Count) work(job);
    }
  }
};

// Every element has `Points` points, and the block has them all in hand at once.
template <int Slots, int Threads, int Points>
struct EvenBatch : BatchBase<Slots, Threads> {
  using BatchBase<Slots, Threads>::BatchBase;
  static constexpr int points = Points, spots = Slots * Points, levels = 1;

  struct Run {
    static constexpr bool is_first = true;
    SHEAF_INLINE int Begin(int slot) const { return slot * Points; }
    SHEAF_INLINE int End(int slot) const { return (slot + 1) * Points; }
    SHEAF_INLINE int IndexAt(int slot, int spot) const { return spot - slot * Points; }
  };

  template <class Open, class Work, class Close>
  SHEAF_INLINE void ForPoints(Open, Work work, Close close) const {
    this->template ForJobs<spots, 1>([&](unsigned spot) SHEAF_LAMBDA {
      const int slot = Slots > 1 ? spot / Points : 0;
      if (this->Has(slot)) work(Point{slot, this->first + slot, int(spot) - slot * Points, 0, int(spot), true, {}});
    });
    close(Run());
  }
};

// Each thread owns one column of `Levels` points along the last axis, so channels can keep them in registers.
template <int Slots, int Threads, int Points, int Levels>
struct ColumnBatch : BatchBase<Slots, Threads> {
  using BatchBase<Slots, Threads>::BatchBase;
  static constexpr int points = Points, spots = Slots * Points, levels = Levels, columns = Points / Levels;

  SHEAF_INLINE bool HasColumn() const { return int(threadIdx.x / columns) < this->count; }
  SHEAF_INLINE Point At(int level) const {
    const int slot = threadIdx.x / columns, index = int(threadIdx.x % columns) + level * columns;
    return {slot, this->first + slot, index, level, slot * Points + index, true, {}};
  }

  template <class Open, class Work, class Close>
  SHEAF_INLINE void ForPoints(Open, Work work, Close) const {
    if (!HasColumn()) return;
    SHEAF_UNROLL
    for (int level = 0; level < Levels; level++) work(At(level));
  }
};

// Elements have their own numbers of points. The batch's points are taken in runs of at most `Spots`.
template <int Slots, int Threads, int Spots, class Places>
struct RaggedBatch : BatchBase<Slots, Threads> {
  static constexpr int spots = Spots, levels = 1;
  Places places;

  SHEAF_INLINE RaggedBatch(Index number, Index num_elem, Scalar *memory, const Binding &binding)
      : BatchBase<Slots, Threads>(number, num_elem, memory), places{binding} {}

  struct Run {
    const CeedInt *starts;  // of the batch's elements, in the list of points
    int count, base;
    bool is_first;
    SHEAF_INLINE int Start(int slot) const { return __ldg(starts + Min(slot, count)) - base; }
    SHEAF_INLINE int Begin(int slot) const { return Max(Start(slot), 0); }
    SHEAF_INLINE int End(int slot) const { return Min(Start(slot + 1), Spots); }
    SHEAF_INLINE int IndexAt(int slot, int spot) const { return spot - Start(slot); }
  };

  SHEAF_INLINE Point At(const Run &run, int spot) const {
    int slot = 0;
    SHEAF_UNROLL
    for (int step = 512; step > 0; step /= 2)
      if (step < Slots && run.Start(slot + step) <= spot) slot += step;
    Point point{slot, this->first + slot, run.IndexAt(slot, spot), 0, spot, true, {}};
    const Index at = places.Locate(point.elem, point.index);
    SHEAF_UNROLL
    for (int axis = 0; axis < Min(Places::comps, 3); axis++) point.place[axis] = places.Read(at, axis);
    return point;
  }

  template <class Open, class Work, class Close>
  SHEAF_INLINE void ForPoints(Open, Work work, Close close) const {
    const CeedInt *starts = places.binding.offsets + this->first;
    for (Run run{starts, this->count, __ldg(starts), true};; run.base += Spots, run.is_first = false) {
      const int left = run.Start(Slots);
      for (int spot = threadIdx.x; spot < Min(left, Spots); spot += Threads) work(At(run, spot));
      close(run);
      if (left <= Spots) break;
    }
  }
};

}  // namespace sheaf
