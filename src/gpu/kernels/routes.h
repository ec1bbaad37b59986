// How a block's threads share the moving of a batch's nodes to or from a vector.
#pragma once

#include <sheaf/access.h>
#include <sheaf/tile.h>

namespace sheaf {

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
      const unsigned job = threadIdx.x + round * Batch::threads;
      // Threads with no job repeat the last, since a branch would make one load wait for another.
      const Place place =
          Starts::At((round + 1) * Batch::threads <= Starts::count ? job : min(job, Starts::count - 1u));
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
