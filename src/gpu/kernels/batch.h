// How a block's threads share out jobs and points.
#pragma once

#include <sheaf/common.h>

namespace sheaf {

template <int Slots, int Threads>
struct BatchBase {
  static constexpr int slots = Slots, threads = Threads, runs = 1;
  static constexpr int level_step = 0;  // from one of a thread's points to the next, if they are in one element
  int first, count;
  Scalar *scratch;
  const CeedInt *elements;

  SHEAF_INLINE BatchBase(Index number, const SheafLaunch &launch, Scalar *memory)
      : first(number * Slots), count(Min(Slots, launch.num_elem - first)), scratch(memory), elements(launch.elements) {}

  // The element in a slot that has one.
  SHEAF_INLINE int Filled(int slot) const { return SHEAF_IS_REORDERED ? __ldg(elements + first + slot) : first + slot; }
  // Slots past the end of the mesh repeat its last element.
  SHEAF_INLINE int Element(int slot) const { return Filled(Slots > 1 ? Min(slot, count - 1) : 0); }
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

// Every element has `Points` points, and the block has a run of `Span` of each in hand at once.
template <int Slots, int Threads, int Points, int Span, int Depth>
struct EvenBatch : BatchBase<Slots, Threads> {
  using BatchBase<Slots, Threads>::BatchBase;
  static constexpr int points = Points, span = Span, runs = DivideUp(Points, Span), spots = Slots * Span, levels = 1;

  struct Run {
    static constexpr bool is_first = true;  // assembly has one run
    int number;
    SHEAF_INLINE int Begin(int slot) const { return slot * Points; }
    SHEAF_INLINE int End(int slot) const { return (slot + 1) * Points; }
    SHEAF_INLINE int IndexAt(int slot, int spot) const { return spot - slot * Points; }
  };

  static constexpr int rounds = DivideUp(spots, Threads);

  SHEAF_INLINE int Slot() const { return Quotient<Span, Threads>(threadIdx.x); }  // of the first round

  // Calls work(point) for this thread's points in `Count` rounds from `first_round` on.
  template <int Count, class Work>
  SHEAF_INLINE void ForRounds(int number, int first_round, Work work) const {
    SHEAF_UNROLL
    for (int level = 0; level < Count; level++) {
      const unsigned spot = threadIdx.x + (first_round + level) * Threads;
      const int slot = Quotient<Span, (rounds + Count) * Threads>(spot),
                index = number * Span + int(spot) - slot * Span;
      if (slot < this->count && (Points % Span == 0 || index < Points))
        work(Point{slot, this->Filled(slot), index, level, int(spot), true, {}});
    }
  }

  // The point data of `Depth` rounds is fetched at once, so that a thread waits for it that much less often.
  template <class Open, class Fetch, class Work, class Close>
  SHEAF_INLINE void ForPoints(Open open, Fetch fetch, Work work, Close close) const {
    constexpr int depth = Max(Depth, 1);
    SHEAF_PRAGMA(unroll 1)
    for (int number = 0; number < runs; number++) {
      if constexpr (runs > 1) {
        open(Run{number});
        __syncthreads();
      }
      SHEAF_PRAGMA(unroll 1)
      for (int round = 0; round < rounds; round += depth) {
        if constexpr (Depth > 0) ForRounds<depth>(number, round, fetch);
        ForRounds<depth>(number, round, work);
      }
      close(Run{number});
      if (number + 1 < runs) __syncthreads();
    }
  }
};

// Each thread owns one column of `Levels` points along the last axis, so channels can keep them in registers.
template <int Slots, int Threads, int Points, int Levels>
struct ColumnBatch : BatchBase<Slots, Threads> {
  using BatchBase<Slots, Threads>::BatchBase;
  static constexpr int points = Points, spots = Slots * Points, levels = Levels, columns = Points / Levels;
  static constexpr int level_step = columns;

  SHEAF_INLINE int Slot() const { return Quotient<columns, Threads>(threadIdx.x); }
  SHEAF_INLINE bool HasColumn() const { return Slot() < this->count; }
  SHEAF_INLINE Point At(int level) const {
    const int slot = Slot(), index = int(threadIdx.x) - slot * columns + level * columns;
    return {slot, this->Filled(slot), index, level, slot * Points + index, true, {}};
  }

  template <int Count, class Work>
  SHEAF_INLINE void ForLevels(Work work) const {
    if (!HasColumn()) return;
    SHEAF_UNROLL
    for (int level = 0; level < Count; level++) work(At(level));
  }

  template <class Open, class Fetch, class Work, class Close>
  SHEAF_INLINE void ForPoints(Open, Fetch, Work work, Close) const {
    ForLevels<Levels>(work);
  }
};

// Elements have their own numbers of points. The batch's points are taken in runs of at most `Spots`.
template <int Slots, int Threads, int Spots, class Places>
struct RaggedBatch : BatchBase<Slots, Threads> {
  static constexpr int spots = Spots, levels = 1;
  Places places;

  SHEAF_INLINE RaggedBatch(Index number, const SheafLaunch &launch, Scalar *memory, const Binding &binding)
      : BatchBase<Slots, Threads>(number, launch, memory), places{binding} {}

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

  template <class Open, class Fetch, class Work, class Close>
  SHEAF_INLINE void ForPoints(Open, Fetch, Work work, Close close) const {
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
