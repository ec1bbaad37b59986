// Reads and writes a vector through a restriction.
#pragma once

#include <sheaf/tile.h>

namespace sheaf {

enum class Indexing { Strides, Offsets, Points, Patterns };
enum class Orientation { None, Signs, Bands, AbsoluteBands };

// A stride of 0 here means that the binding has it. Atomic writes are for entries that other threads may reach.
// Step is the stride of an element, or with patterns the elements of a batch.
// With IsListed, elements are found by way of a list.
template <Indexing Kind, Orientation Orient, int Size, int Comps, int NodeStride, int CompStride, int Step, bool IsAtomic,
          bool IsListed>
struct Access {
  static constexpr Indexing indexing = Kind;
  static constexpr Orientation orientation = Orient;
  static constexpr int size = Size, comps = Comps, reach = Orient >= Orientation::Bands;
  // Each load of a warp spreads over all its points' values, so two to a load cost half as much.
  static constexpr bool has_pairs = Kind == Indexing::Points && CompStride == 1 && NodeStride == Comps && Comps % 2 == 0;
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

// Lines of N nodes, `Step` apart, of an unoriented vector: one from each place of `Starts`, in an element of Nx by Ny
// by any number of nodes. A thread's offsets are all loaded at construction, and its values all before the first is
// used, so that it waits for memory twice however many lines it has.
template <class Batch, class Vector, class Starts, int Nx, int Ny, int N, int Step>
struct VectorLines {
  static constexpr int rounds = DivideUp(Starts::count, Batch::threads);
  const Batch &batch;
  const Vector &vector;
  decltype(vector.Locate(0, 0)) at[rounds][N];

  static SHEAF_INLINE bool Has(int round) {
    return (round + 1) * Batch::threads <= Starts::count || threadIdx.x + round * Batch::threads < Starts::count;
  }
  static SHEAF_INLINE Place Start(int round) { return Starts::At(threadIdx.x + round * Batch::threads); }

  SHEAF_INLINE VectorLines(const Batch &owner, const Vector &target) : batch(owner), vector(target) {
    SHEAF_UNROLL
    for (int round = 0; round < rounds; round++) {
      // Threads with no job repeat the last, since a branch would make one load wait for another.
      const Place place = (round + 1) * Batch::threads <= Starts::count ? Start(round) : Starts::At(min(threadIdx.x + round * Batch::threads, Starts::count - 1u));
      SHEAF_UNROLL
      for (int i = 0; i < N; i++)
        at[round][i] = vector.Locate(batch.Element(place[SLOT]), place[X] + Nx * (place[Y] + Ny * place[Z]), i * Step);
    }
  }

  template <class Use>
  SHEAF_INLINE void Read(Use use) const {
    Scalar lines[rounds][N];
    SHEAF_UNROLL
    for (int i = 0; i < rounds * N; i++)
      lines[i / N][i % N] = Has(i / N) ? vector.Read(at[i / N][i % N], Start(i / N)[COMP]) : 0;
    SHEAF_UNROLL
    for (int round = 0; round < rounds; round++)
      if (Has(round)) use(Start(round), lines[round]);
  }

  template <class Make>
  SHEAF_INLINE void Write(Make make) const {
    SHEAF_UNROLL
    for (int round = 0; round < rounds; round++) {
      const Place place = Start(round);
      if (!Has(round) || !batch.Has(place[SLOT])) continue;
      Scalar line[N];
      make(place, line);
      SHEAF_UNROLL
      for (int i = 0; i < N; i++) vector.Write(at[round][i], place[COMP], line[i]);
    }
  }
};

// An entry of a tile as it is stored. Those that scale their values have a function of this name too.
SHEAF_INLINE Scalar &Unscaled(Scalar &entry) { return entry; }

// Moves every node of the batch between the vector and `entry(slot, comp, node)`, a job a value, in the given order.
template <class Axes, class Batch, class Vector>
struct VectorNodes {
  using Nodes = Jobs<Axes, Vector::size, 1, 1, Batch::slots, Vector::comps>;
  static constexpr bool is_short = Nodes::count <= (Vector::reach ? 8 : 32) * Batch::threads;
  using Nothing = Jobs<Axes, 1, 1, 1, 1, 1>;
  VectorLines<Batch, Vector, Either<is_short, Nodes, Nothing>, 1, 1, 1, 1> lines;

  SHEAF_INLINE VectorNodes(const Batch &batch, const Vector &vector) : lines(batch, vector) {}

  // Calls use(place, fetch(place)) for each node, a few fetches at a time.
  template <class Fetch, class Use>
  static SHEAF_INLINE void InTurns(Fetch fetch, Use use) {
    constexpr int rounds = DivideUp(Nodes::count, Batch::threads), depth = DivideUp(rounds, DivideUp(rounds, 3));
    SHEAF_PRAGMA(unroll 1)
    for (unsigned job = threadIdx.x; job < Nodes::count; job += depth * Batch::threads) {
      decltype(fetch(Place())) fetched[depth];
      SHEAF_UNROLL
      for (int i = 0; i < depth; i++) fetched[i] = fetch(Nodes::At(Min(job + i * Batch::threads, Nodes::count - 1)));
      SHEAF_UNROLL
      for (int i = 0; i < depth; i++)
        if (job + i * Batch::threads < Nodes::count) use(Nodes::At(job + i * Batch::threads), fetched[i]);
    }
  }

  // Bands mix the values once they are in the tile, so that each is fetched only once.
  template <class Entry>
  SHEAF_INLINE void GatherAndMix(Entry entry) const {
    using Lines = decltype(lines);
    const auto raw = [&](const Place &place, int node)
                         SHEAF_LAMBDA -> Scalar & { return Unscaled(entry(place[SLOT], place[COMP], node)); };
    const auto place_of = [](int round) SHEAF_LAMBDA {
      return Nodes::At(Min(threadIdx.x + round * Batch::threads, Nodes::count - 1));
    };
    int bands[Lines::rounds];
    SHEAF_UNROLL
    for (int round = 0; round < Lines::rounds; round++)
      bands[round] = lines.vector.PackRow(lines.batch.Element(place_of(round)[SLOT]), place_of(round)[X]);
    lines.Read([&](const Place &place, const Scalar(&value)[1]) SHEAF_LAMBDA { raw(place, place[X]) = value[0]; });
    __syncthreads();
    Scalar mixed[Lines::rounds];
    SHEAF_UNROLL
    for (int round = 0; round < Lines::rounds; round++) {
      const Place place = place_of(round);
      mixed[round] = Vector::Mix(
          place[X], [&](int band) SHEAF_LAMBDA { return Scalar(CeedInt8(bands[round] >> 8 * (band + 1))); },
          [&](int node) SHEAF_LAMBDA { return raw(place, node); });
    }
    __syncthreads();
    SHEAF_UNROLL
    for (int round = 0; round < Lines::rounds; round++)
      if (Lines::Has(round)) entry(place_of(round)[SLOT], place_of(round)[COMP], place_of(round)[X]) = mixed[round];
  }

  template <class Entry>
  SHEAF_INLINE void Gather(Entry entry) const {
    if constexpr (is_short && Vector::reach) {
      GatherAndMix(entry);
    } else if constexpr (is_short) {
      lines.Read([&](const Place &place, const Scalar(&value)[1]) SHEAF_LAMBDA {
        entry(place[SLOT], place[COMP], place[X]) =
            lines.vector.Factor(lines.batch.Element(place[SLOT]), place[X], 0) * value[0];
      });
    } else {
      const auto fetch = [&](const Place &place) SHEAF_LAMBDA {
        const int elem = lines.batch.Element(place[SLOT]);
        return lines.vector.template Oriented<false>(elem, place[X], [&](int node) SHEAF_LAMBDA {
          return lines.vector.Read(lines.vector.Locate(elem, node), place[COMP]);
        });
      };
      InTurns(fetch, [&](const Place &place, Scalar value)
                         SHEAF_LAMBDA { entry(place[SLOT], place[COMP], place[X]) = value; });
    }
  }

  template <class Entry>
  SHEAF_INLINE void Scatter(Entry entry) const {
    const auto oriented = [&](const Place &place) SHEAF_LAMBDA {
      return lines.vector.template Oriented<true>(lines.batch.Element(place[SLOT]), place[X],
                                                  [&](int node)
                                                      SHEAF_LAMBDA { return entry(place[SLOT], place[COMP], node); });
    };
    if constexpr (is_short) {
      lines.Write([&](const Place &place, Scalar(&value)[1]) SHEAF_LAMBDA { value[0] = oriented(place); });
    } else {
      struct Delivery {
        Index at;
        Scalar value;
      };
      const auto fetch = [&](const Place &place) SHEAF_LAMBDA {
        return Delivery{lines.vector.Locate(lines.batch.Element(place[SLOT]), place[X]), oriented(place)};
      };
      InTurns(fetch, [&](const Place &place, Delivery delivery) SHEAF_LAMBDA {
        if (lines.batch.Has(place[SLOT])) lines.vector.Write(delivery.at, place[COMP], delivery.value);
      });
    }
  }
};

}  // namespace sheaf
