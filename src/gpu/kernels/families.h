// A channel with any list of picks, sweeps and places. Each sweeping stage works in place on a tile of its own. What
// several stages start from is copied to each of their tiles, and a value at a point is a sum of tiles; for an output,
// the copies and the sums change places.
#pragma once

#include <sheaf/line.h>
#include <sheaf/routes.h>

namespace sheaf {

// All tiles are laid out like the first, `Pitch` apart.
template <class Batch, class First, int Pitch, int Comps>
struct Tiles {
  Scalar *scratch;

  SHEAF_INLINE First operator[](int number) const { return {scratch + number * Pitch}; }

  // Multiplies the lines of a box. Its jobs begin at thread `Start`, so that the sweeps between two barriers spread out
  // over the warps.
  template <int Along, class Matrix, int Nx, int Ny, int Nz, int Start, class From, class To>
  SHEAF_INLINE void Sweep() const {
    using Starts = Jobs<XFirst, Nx, Ny, Nz, Batch::slots, Comps>;
    const unsigned thread = threadIdx.x >= Start ? threadIdx.x - Start : threadIdx.x + (Batch::threads - Start);
    SHEAF_PRAGMA(unroll 1)
    for (int round = 0; round < DivideUp(Starts::count, Batch::threads); round++) {
      const unsigned job = thread + round * Batch::threads;
      if (job >= Starts::count) break;
      const Place place = Starts::At(job);
      Scalar x[Matrix::columns], y[Matrix::rows];
      SHEAF_UNROLL
      for (int t = 0; t < From::count; t++) {
        Scalar line[Matrix::columns];
        (*this)[From::At(t)].template Read<Along>(place, line);
        SHEAF_UNROLL
        for (int i = 0; i < Matrix::columns; i++) x[i] = t ? x[i] + line[i] : line[i];
      }
      Matrix::Apply(x, y);
      SHEAF_UNROLL
      for (int t = 0; t < To::count; t++) (*this)[To::At(t)].template Write<Along>(place, y);
    }
  }
};

// A node or a point in a tile, which is scaled on its way in or out.
struct Scaled {
  Scalar *kept, scale;
  SHEAF_INLINE void operator=(Scalar value) const { *kept = scale * value; }
  SHEAF_INLINE operator Scalar() const { return scale * *kept; }
};

SHEAF_INLINE Scalar &Unscaled(const Scaled &entry) { return *entry.kept; }

// The binding's table has a position in the tiles and a scale for each node, and then lists of the same for each point,
// where a position of -1 is none. Stages has the Tiles, and for each of them the value that it is a part of (Modes) and
// its list of points (Lists), or -1. Points with no list fill a box of Stages::qx by qy by any number.
template <class Batch, class Vector, class Stages, class Axes>
struct Families : Steps {
  static constexpr int C = Stages::comps;
  const Batch &batch;
  Vector vector;

  SHEAF_INLINE Families(const Batch &owner, const Binding &binding) : batch(owner), vector{binding} {}

  SHEAF_INLINE typename Stages::Tiles Tiles() const { return {batch.scratch}; }

  struct Listed {
    Scalar position, scale;
  };
  SHEAF_INLINE Listed Look(int entry) const {
    const Pair pair = __ldg(reinterpret_cast<const Pair *>(vector.binding.table) + entry);
    return {pair.x, pair.y};
  }

  SHEAF_INLINE auto Nodes() const {
    return [this](int slot, int comp, int node) SHEAF_LAMBDA {
      const Listed listed = Look(node);
      return Scaled{&Tiles()[0][Place{{int(listed.position), 0, 0, slot, comp}}], listed.scale};
    };
  }

  // Ends with a barrier, if there is anything to do.
  SHEAF_INLINE void Sweep() const { Stages::Sweep(Tiles()); }

  SHEAF_INLINE void Load() {
    VectorNodes<Axes, Batch, Vector>(batch, vector).Gather(Nodes());
    __syncthreads();
    Sweep();
  }

  SHEAF_INLINE void Store() {
    const VectorNodes<Axes, Batch, Vector> targets(batch, vector);  // its offsets arrive during the sweeps
    __syncthreads();
    Sweep();
    targets.Scatter(Nodes());
  }

  // Calls move(a tile's entry, the value in the function's arguments that it is a part of).
  template <class Value, class Move>
  SHEAF_INLINE void ForParts(const Point &point, Value *values, Value *slopes, Move move) const {
    constexpr unsigned qx = Stages::qx, qy = Stages::qy;
    const unsigned index = point.index;
    SHEAF_UNROLL
    for (int t = 0; t < Stages::Modes::count; t++) {
      const int mode = Stages::Modes::At(t), list = Stages::Lists::At(t);
      if (mode < 0) continue;
      const Listed listed = list < 0 ? Listed{0, 1} : Look(Vector::size + list * Batch::points + index);
      if (listed.position < 0) continue;
      Place place{{int(index % qx), int(index / qx % qy), int(index / (qx * qy)), point.slot, 0}};
      if (list >= 0) place = {{int(listed.position), 0, 0, point.slot, 0}};
      SHEAF_UNROLL
      for (int c = 0; c < C; c++) {
        place.at[COMP] = c;
        move(Scaled{&Tiles()[t][place], listed.scale},
             mode < Stages::num_values ? values[mode * C + c] : slopes[(mode - Stages::num_values) * C + c]);
      }
    }
  }

  SHEAF_INLINE void Get(const Point &point, Scalar *values, Scalar *slopes) const {
    SHEAF_UNROLL
    for (int i = 0; i < Stages::num_modes * C; i++)
      (i < Stages::num_values * C ? values[i] : slopes[i - Stages::num_values * C]) = -0.0;  // which adds nothing
    ForParts(point, values, slopes, [](const Scaled &part, Scalar &value) SHEAF_LAMBDA { value += part; });
  }

  SHEAF_INLINE void Put(const Point &point, const Scalar *values, const Scalar *slopes) const {
    ForParts(point, values, slopes, [](const Scaled &part, Scalar value) SHEAF_LAMBDA { part = value; });
  }
};

}  // namespace sheaf
