// Reads and writes a vector through a restriction.
#pragma once

#include <sheaf/tile.h>

namespace sheaf {

enum class Indexing { Strides, Offsets, Points };
enum class Orientation { None, Signs, Bands, AbsoluteBands };

// A stride of 0 here means that the port has it. Atomic writes are for entries that other threads may reach.
template <Indexing Kind, Orientation Orient, int Size, int Comps, int NodeStride, int CompStride, bool IsAtomic>
struct Access {
  static constexpr Indexing indexing = Kind;
  static constexpr Orientation orientation = Orient;
  static constexpr int size = Size, comps = Comps, reach = Orient >= Orientation::Bands;
  const Port &port;

  // Where a node is: an int if that is enough, which saves registers and address arithmetic.
  SHEAF_INLINE auto Locate(int elem, int node, int beyond = 0) const {
    const Index stride = NodeStride ? NodeStride : port.node_stride;
    if constexpr (Kind == Indexing::Strides) {
      return elem * port.elem_stride + node * stride + beyond * stride;
    } else if constexpr (Kind == Indexing::Offsets) {
      const int offset = __ldg(port.offsets + Index(elem) * Size + node + beyond);
      if constexpr (NodeStride == 1) return offset;
      if constexpr (NodeStride != 1) return offset * stride;
    } else {
      const int listed = __ldg(port.offsets + elem) + node + beyond;
      return (port.is_in_order ? listed - __ldg(port.offsets) : __ldg(port.offsets + listed)) * stride;
    }
  }

  SHEAF_INLINE Scalar *Address(Index at, int comp) const {
    return (port.data + comp * (CompStride ? CompStride : port.comp_stride)) + at;
  }
  SHEAF_INLINE Scalar Read(Index at, int comp) const { return __ldg(Address(at, comp)); }
  SHEAF_INLINE void Write(Index at, int comp, Scalar value) const {
    Scalar *target = Address(at, comp);
    if constexpr (IsAtomic) {
      atomicAdd(target, value);
    } else {
      *target = port.is_overwritten ? value : *target + value;
    }
  }

  // Entry (row, row + band) of the element's orientation matrix.
  SHEAF_INLINE Scalar Factor(int elem, int row, int band) const {
    const Index node = Index(elem) * Size + row;
    if constexpr (Orient == Orientation::None) {
      return 1;
    } else if constexpr (Orient == Orientation::Signs) {
      return __ldg(port.orientations + node) ? -1 : 1;
    } else {
      const int entry = __ldg(port.orientations + 3 * node + 1 + band);
      return Orient == Orientation::AbsoluteBands && entry < 0 ? -entry : entry;
    }
  }

  // One entry of the orientation matrix, or its transpose, times the values that `value(node)` gives.
  template <bool IsTransposed, class Value>
  SHEAF_INLINE Scalar Oriented(int elem, int node, Value value) const {
    Scalar sum = value(node);
    if constexpr (Orient != Orientation::None) sum *= Factor(elem, node, 0);
    if constexpr (reach) {
      if (node > 0) sum += (IsTransposed ? Factor(elem, node - 1, 1) : Factor(elem, node, -1)) * value(node - 1);
      if (node + 1 < Size) sum += (IsTransposed ? Factor(elem, node + 1, -1) : Factor(elem, node, 1)) * value(node + 1);
    }
    return sum;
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
      const Place place = Start(round);
      SHEAF_UNROLL
      for (int i = 0; i < N; i++)
        at[round][i] =
            Has(round) ? vector.Locate(batch.Element(place[SLOT]), place[X] + Nx * (place[Y] + Ny * place[Z]), i * Step)
                       : 0;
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

// Moves every node of the batch between the vector and `entry(slot, comp, node)`, a job a value, in the given order.
template <int Order, class Batch, class Vector>
struct VectorNodes {
  using Nodes = Jobs<Order, Vector::size, 1, 1, Batch::slots, Vector::comps>;
  static constexpr bool is_short = Vector::orientation == Orientation::None && Nodes::count <= 32 * Batch::threads;
  using Nothing = Jobs<Order, 1, 1, 1, 1, 1>;
  VectorLines<Batch, Vector, Either<is_short, Nodes, Nothing>, 1, 1, 1, 1> lines;

  SHEAF_INLINE VectorNodes(const Batch &batch, const Vector &vector) : lines(batch, vector) {}

  template <class Entry>
  SHEAF_INLINE void Gather(Entry entry) const {
    if constexpr (is_short) {
      lines.Read([&](const Place &place, const Scalar(&value)[1])
                     SHEAF_LAMBDA { entry(place[SLOT], place[COMP], place[X]) = value[0]; });
    } else {
      Batch::template ForJobs<Nodes::count, 8>([&](unsigned job) SHEAF_LAMBDA {
        const Place place = Nodes::At(job);
        const int elem = lines.batch.Element(place[SLOT]);
        entry(place[SLOT], place[COMP], place[X]) = lines.vector.template Oriented<false>(
            elem, place[X],
            [&](int node) SHEAF_LAMBDA { return lines.vector.Read(lines.vector.Locate(elem, node), place[COMP]); });
      });
    }
  }

  template <class Entry>
  SHEAF_INLINE void Scatter(Entry entry) const {
    if constexpr (is_short) {
      lines.Write([&](const Place &place, Scalar(&value)[1])
                      SHEAF_LAMBDA { value[0] = entry(place[SLOT], place[COMP], place[X]); });
    } else {
      Batch::template ForJobs<Nodes::count, 8>([&](unsigned job) SHEAF_LAMBDA {
        const Place place = Nodes::At(job);
        const int elem = lines.batch.Element(place[SLOT]);
        const Scalar value = lines.vector.template Oriented<true>(
            elem, place[X], [&](int node) SHEAF_LAMBDA { return entry(place[SLOT], place[COMP], node); });
        if (lines.batch.Has(place[SLOT])) lines.vector.Write(lines.vector.Locate(elem, place[X]), place[COMP], value);
      });
    }
  }
};

}  // namespace sheaf
