// Five-dimensional arrays in a block's scratch memory, and the orders in which threads walk them.
#pragma once

#include <sheaf/common.h>

namespace sheaf {

// A basis of two dimensions has no Y, and one of one dimension has only Z.
enum Axis { X, Y, Z, SLOT, COMP, NUM_AXES };

struct Place {
  int at[NUM_AXES];
  SHEAF_INLINE int operator[](int axis) const { return at[axis]; }
};

// Numbers the places of a box. The decimal digits of `Order` name the axes, from 1, fastest first.
template <int Order, int Nx, int Ny, int Nz, int Slots, int Comps>
struct Jobs {
  static constexpr int count = Nx * Ny * Nz * Slots * Comps;

  template <int Divisor = 10000, int Left = count>
  static SHEAF_INLINE void Decode(unsigned job, Place &place) {
    constexpr int axis = Order / Divisor % 10 - 1;
    constexpr unsigned extent = axis == X ? Nx : axis == Y ? Ny : axis == Z ? Nz : axis == SLOT ? Slots : Comps;
    place.at[axis] = extent == 1 ? 0 : extent == Left ? job : job % extent;
    if constexpr (Divisor > 1) Decode<Divisor / 10, Left / extent>(job / extent, place);
  }

  static SHEAF_INLINE Place At(unsigned job) {
    Place place;
    Decode(job, place);
    return place;
  }
};

// The host chooses the pitches, to keep a warp's accesses in different banks.
template <int Offset, int PitchY, int PitchZ, int PitchSlot, int PitchComp>
struct Tile {
  Scalar *scratch;

  SHEAF_INLINE Scalar &operator[](const Place &place) const {
    return scratch[Offset + place[X] + place[Y] * PitchY + place[Z] * PitchZ + place[SLOT] * PitchSlot +
                   place[COMP] * PitchComp];
  }

  template <int Along, int N>
  SHEAF_INLINE void Read(const Place &place, Scalar (&line)[N]) const {
    const Scalar *start = &(*this)[place];
    SHEAF_UNROLL
    for (int i = 0; i < N; i++) line[i] = start[i * (Along == X ? 1 : Along == Y ? PitchY : PitchZ)];
  }

  template <int Along, int N>
  SHEAF_INLINE void Write(const Place &place, const Scalar (&line)[N]) const {
    Scalar *start = &(*this)[place];
    SHEAF_UNROLL
    for (int i = 0; i < N; i++) start[i * (Along == X ? 1 : Along == Y ? PitchY : PitchZ)] = line[i];
  }
};

}  // namespace sheaf
