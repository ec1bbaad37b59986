// Reads and writes a vector through a restriction.
#pragma once

#include <sheaf/common.h>

namespace sheaf {

enum class Indexing { Strides, Offsets, Points, Patterns };
enum class Orientation { None, Signs, Bands, AbsoluteBands };

// A stride of 0 here means that the binding has it. Atomic writes are for entries that other threads may reach.
// Step is the stride of an element, or with patterns the elements of a batch.
// With IsListed, elements are found by way of a list.
template <Indexing Kind, Orientation Orient, int Size, int Comps, int NodeStride, int CompStride, int Step,
          bool IsAtomic, bool IsListed>
struct Access {
  static constexpr Indexing indexing = Kind;
  static constexpr Orientation orientation = Orient;
  static constexpr int size = Size, comps = Comps, reach = Orient >= Orientation::Bands;
  const Binding &binding;

  SHEAF_INLINE SheafPattern Pattern() const {
    if constexpr (Kind != Indexing::Patterns) return {0, int(blockIdx.x)};
    const int2 pattern = __ldg(reinterpret_cast<const int2 *>(binding.patterns) + blockIdx.x);
    return {pattern.x, pattern.y};
  }
  // A node's place in a list that goes with the offsets.
  SHEAF_INLINE Index ListedAt(int elem, int node) const {
    if constexpr (Kind != Indexing::Patterns) return Index(elem) * Size + node;
    return (elem + (Pattern().row - blockIdx.x) * Step) * Size + node;
  }

  // Where a node is: an int if that is enough, which saves registers and address arithmetic.
  SHEAF_INLINE auto AtOffset(int offset) const {
    if constexpr (NodeStride == 1) return offset;
    if constexpr (NodeStride != 1) return offset * (NodeStride ? NodeStride : binding.node_stride);
  }
  SHEAF_INLINE auto Locate(int elem, int node, int beyond = 0) const {
    if constexpr (IsListed && Kind != Indexing::Patterns) elem = __ldg(binding.elements + elem);
    const Index stride = NodeStride ? NodeStride : binding.node_stride;
    if constexpr (Kind == Indexing::Strides) {
      return elem * (Step ? Step : binding.elem_stride) + node * stride + beyond * stride;
    } else if constexpr (Kind == Indexing::Offsets) {
      return AtOffset(__ldg(binding.offsets + ListedAt(elem, node) + beyond));
    } else if constexpr (Kind == Indexing::Patterns) {
      return AtOffset(Pattern().base + __ldg(binding.offsets + ListedAt(elem, node) + beyond));
    } else {
      const int listed = __ldg(binding.offsets + elem) + node + beyond;
      return (binding.is_consecutive ? listed - __ldg(binding.offsets) : __ldg(binding.offsets + listed)) * stride;
    }
  }

  template <class At>
  SHEAF_INLINE At Divert(Index, At at) const {  // see Staged
    return at;
  }

  SHEAF_INLINE Scalar *Address(Index at, int comp) const {
    return (binding.data + comp * (CompStride ? CompStride : binding.comp_stride)) + at;
  }
  SHEAF_INLINE Scalar Read(Index at, int comp) const { return __ldg(Address(at, comp)); }
  // For what is read only once, so that the cache keeps other things.
  SHEAF_INLINE Scalar Stream(Index at, int comp) const {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(Scalar) == sizeof(double)) {
      double value;
      asm volatile("ld.global.cs.nc.f64 %0, [%1];" : "=d"(value) : "l"(Address(at, comp)));
      return value;
    }
#endif
    return Read(at, comp);
  }
  SHEAF_INLINE void Write(Index at, int comp, Scalar value) const {
    Scalar *target = Address(at, comp);
    if constexpr (IsAtomic) {
#ifdef SHEAF_HIP
      if (binding.has_fast_atomics) return void(unsafeAtomicAdd(target, value));
#endif
      atomicAdd(target, value);
    } else {
      *target = binding.is_overwritten ? value : *target + value;
    }
  }

  // Entry (row, row + band) of the element's orientation matrix.
  SHEAF_INLINE auto Factor(int elem, int row, int band) const {
    if constexpr (IsListed && Orient != Orientation::None) elem = __ldg(binding.elements + elem);
    const Index node = Index(elem) * Size + row;
    if constexpr (Orient == Orientation::None) {
      return Scalar(1);
    } else if constexpr (Orient == Orientation::Signs) {
      return __ldg(binding.orientations + node) ? Scalar(-1) : Scalar(1);
    } else {
      const int entry = __ldg(binding.orientations + 3 * node + 1 + band);
      return Orient == Orientation::AbsoluteBands && entry < 0 ? -entry : entry;  // an int, for PackRow
    }
  }

  // The three entries of a row, a byte each, from the lowest.
  SHEAF_INLINE int PackRow(int elem, int row) const {
    return (Factor(elem, row, -1) & 255) | (Factor(elem, row, 0) & 255) << 8 | (Factor(elem, row, 1) & 255) << 16;
  }

  // The sum of factor(band) times value(node + band). With no branch, the loads of all the terms go out together.
  template <class Factors, class Value>
  static SHEAF_INLINE Scalar Mix(int node, Factors factor, Value value) {
    Scalar sum = value(node);
    if constexpr (Orient != Orientation::None) sum *= factor(0);
    if constexpr (reach) {
      const Scalar lower = factor(-1) * value(Max(node - 1, 0)), upper = factor(1) * value(Min(node + 1, Size - 1));
      sum += (node > 0 ? lower : 0) + (node + 1 < Size ? upper : 0);
    }
    return sum;
  }

  // One entry of the orientation matrix, or its transpose, times the values that `value(node)` gives.
  template <bool IsTransposed, class Value>
  SHEAF_INLINE Scalar Oriented(int elem, int node, Value value) const {
    const auto factor = [&](int band) SHEAF_LAMBDA -> Scalar {
      return IsTransposed ? Factor(elem,
                                   band < 0   ? Max(node - 1, 0)
                                   : band > 0 ? Min(node + 1, Size - 1)
                                              : node,
                                   -band)
                          : Factor(elem, node, band);
    };
    return Mix(node, factor, value);
  }
};

}  // namespace sheaf
