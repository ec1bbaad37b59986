// The product of dense.h on matrix cores. Its loops stay rolled, so a large basis compiles as quickly as a small one.
#pragma once

#include <sheaf/matrix_cores.h>

namespace sheaf {

// Lines are padded to a multiple of 8 entries, and start 64 bytes apart modulo 128. A thread takes two adjacent entries
// in each access. The table is [8 rows][8 columns][lane][2], with zeros for the padding.
template <class Batch, int Items, int Rows, int Columns>
struct PanelProduct {
  static constexpr int warps = Batch::threads / 32, tiles = DivideUp(Rows, 8), steps = DivideUp(Columns, 8);
  // A warp's job is `groups` sets of 8 items by `width` tiles of 8 rows.
  static constexpr int groups = Items % 32 == 0 && tiles * Items >= 32 * warps ? 4 : Items % 16 == 0 ? 2 : 1;
  static constexpr int bands = Items / (8 * groups);
  static constexpr int width = Min(DivideUp(tiles * bands, warps), 4 / groups), jobs = bands * DivideUp(tiles, width);

  // Must precede a barrier that precedes Multiply.
  template <class From>
  static SHEAF_INLINE void Pad(From from) {
    constexpr int padding = 8 * steps - Columns;
    if constexpr (padding > 0)
      Batch::template ForJobs<Items * padding, 1>(
          [&](unsigned job) SHEAF_LAMBDA { from(job / padding)[Columns + job % padding] = 0; });
  }

  template <class From, class To>
  static SHEAF_INLINE void Multiply(const Scalar *table, From from, To to) {
    SHEAF_PRAGMA(unroll 1)
    for (unsigned job = threadIdx.x / 32; job < jobs; job += warps) {
      const int item = job % bands * 8 * groups + Lane() / 4, first_tile = job / bands * width;
      const double2 *entries[width];
      Scalar sums[width][groups][2] = {};
      SHEAF_UNROLL
      for (int t = 0; t < width; t++)
        entries[t] = reinterpret_cast<const double2 *>(table) + Min(first_tile + t, tiles - 1) * steps * 32 + Lane();
      constexpr int unrolled = DivideUp(4, width);  // so that a few loads of the table are in flight
      SHEAF_PRAGMA(unroll unrolled)
      for (int step = 0; step < steps; step++) {
        double2 values[groups];
        SHEAF_UNROLL
        for (int g = 0; g < groups; g++)
          values[g] = reinterpret_cast<const double2 *>(from(item + 8 * g))[4 * step + Quarter()];
        SHEAF_UNROLL
        for (int t = 0; t < width; t++) {
          const double2 pair = __ldg(entries[t] + 32 * step);
          MultiplyAddRows(
              sums[t], [&](int g) SHEAF_LAMBDA { return values[g].x; }, pair.x);
          MultiplyAddRows(
              sums[t], [&](int g) SHEAF_LAMBDA { return values[g].y; }, pair.y);
        }
      }
      SHEAF_UNROLL
      for (int i = 0; i < width * groups; i++) {
        const int t = i / groups, g = i % groups;
        if (first_tile + t < tiles)
          reinterpret_cast<double2 *>(to(item + 8 * g))[4 * (first_tile + t) + Quarter()] = {sums[t][g][0],
                                                                                             sums[t][g][1]};
      }
    }
  }
};

}  // namespace sheaf
