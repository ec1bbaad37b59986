// Two detours that an output may take on its way to the atomics of an Access. Each stands in for that.
#pragma once

#include <sheaf/access.h>

namespace sheaf {

// For repeatable sums: the items that are marked go to the staging array, for kernels/ordered_sum.h to add.
template <class Vector>
struct Staged : Vector {
  using Vector::binding;

  // The complement of a staged item's place there, or else `at`.
  template <class At>
  SHEAF_INLINE At Divert(Index item, At at) const {
    const Mark mark = binding.staged ? MarkOf(binding.staged, item) : Mark{unsigned(item), true};
    return mark.is_set ? ~At(mark.rank) : at;
  }

  SHEAF_INLINE auto Locate(int elem, int node, int beyond = 0) const {
    const Index first = Vector::indexing == Indexing::Points ? __ldg(binding.offsets + elem) - __ldg(binding.offsets)
                                                             : Index(elem) * Vector::size;
    return Divert(first + node + beyond, Vector::Locate(elem, node, beyond));
  }

  SHEAF_INLINE void Write(Index at, int comp, Scalar value) const {
    if (at >= 0) return Vector::Write(at, comp, value);
    binding.staging[~at * Vector::comps + comp] = value;
  }
};

// Values wait in the scratch, from `Offset` on and sorted by their offsets, so that the block writes each entry once.
template <class Vector, int Offset>
struct Merged : Vector {
  using Vector::binding;
  using Whole = Vector;

  SHEAF_INLINE int Locate(int elem, int node, int beyond = 0) const {
    return __ldg(binding.places + Vector::ListedAt(elem, node) + beyond);
  }
  static SHEAF_INLINE Scalar &Waiting(int place, int comp) {
    return sheaf_shared[Offset + place * Vector::comps + comp];
  }
  SHEAF_INLINE void Write(int place, int comp, Scalar value) const { Waiting(place, comp) = value; }
};

// Sums and writes what waits. A thread looks up `Depth` jobs at a time, and the first at construction.
template <class Batch, class Vector, int Depth>
struct Mergers {
  static constexpr unsigned C = Vector::comps;
  const typename Vector::Whole whole;
  decltype(whole.AtOffset(0)) at[Depth];
  unsigned spans[Depth];

  SHEAF_INLINE explicit Mergers(const Binding &binding) : whole{binding} { LookUp(threadIdx.x); }

  SHEAF_INLINE void LookUp(unsigned job) {
    const unsigned count = whole.binding.num_mergers;
    const SheafPattern pattern = whole.Pattern();
    SHEAF_UNROLL
    for (int i = 0; i < Depth; i++, job += Batch::threads) {
      const unsigned number = min(job / C, count - 1);
      const int2 merger = __ldg(reinterpret_cast<const int2 *>(whole.binding.mergers) + (pattern.row * count + number));
      at[i] = whole.Divert(blockIdx.x * count + number, whole.AtOffset(pattern.base + merger.x));
      spans[i] = job / C < count ? merger.y : 0;
    }
  }

  SHEAF_INLINE void Write() {
    __syncthreads();
    for (unsigned job = threadIdx.x;; LookUp(job)) {
      SHEAF_UNROLL
      for (int i = 0; i < Depth; i++, job += Batch::threads) {
        if (!spans[i]) continue;
        Scalar sum = Vector::Waiting(spans[i] % 65536, job % C);
        SHEAF_PRAGMA(unroll 1)
        for (unsigned place = spans[i] % 65536 + 1; place < spans[i] / 65536; place++)
          sum += Vector::Waiting(place, job % C);
        whole.Write(at[i], job % C, sum);
      }
      if (job / C >= whole.binding.num_mergers) break;
    }
  }
};

}  // namespace sheaf
