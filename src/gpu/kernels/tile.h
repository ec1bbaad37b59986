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

// The axes of a box as adjacent threads take them, fastest first.
template <Axis... Axes>
struct Order {
  template <class Box, int Left, Axis First, Axis... Rest>
  static SHEAF_INLINE void Take(unsigned job, Place &place) {
    constexpr unsigned extent = Box::Extent(First);
    const unsigned rest = extent == Left ? 0 : Quotient<extent, Left>(job);
    place.at[First] = extent == 1 ? 0 : job - rest * extent;
    if constexpr (sizeof...(Rest) > 0) Take<Box, Left / extent, Rest...>(rest, place);
  }

  template <class Box>
  static SHEAF_INLINE Place At(unsigned job) {
    Place place;
    Take<Box, Box::count, Axes...>(job, place);
    return place;
  }
};
using XFirst = Order<X, Y, Z, SLOT, COMP>;

// Numbers the places of a box.
template <class Axes, int Nx, int Ny, int Nz, int Slots, int Comps>
struct Jobs {
  static constexpr int count = Nx * Ny * Nz * Slots * Comps;
  static SHEAF_INLINE constexpr int Extent(Axis axis) {
    return axis == X ? Nx : axis == Y ? Ny : axis == Z ? Nz : axis == SLOT ? Slots : Comps;
  }
  static SHEAF_INLINE Place At(unsigned job) { return Axes::template At<Jobs>(job); }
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
