// The product of dense.h on matrix cores. Its loops stay rolled, so a large basis compiles as quickly as a small one.
#pragma once

#include <sheaf/matrix_cores.h>

namespace sheaf {

// The table is the left operand, in tiles of 16 rows, and the items are the columns, in groups of 8. Every load and
// store moves two adjacent entries, straight to or from an instruction's registers. Lines are padded to a multiple of 8
// entries, and start 32 bytes apart modulo 64. The table is [16 rows][8 columns][2][lane][2], with zeros for the
// padding; a thread has rows 2 (lane / 4) and the next, of columns 2 quarter and the next.
template <class Batch, int Items, int Rows, int Columns, bool IsKept>
struct PanelProduct {
  static constexpr int warps = Batch::threads / 32, tiles = DivideUp(Rows, 16), steps = DivideUp(Columns, 8);
  static constexpr Index table_size = Index(tiles) * steps * 128;

  // A warp's job is a band of `groups` groups by every `stride`th tile, of which it has `width`: one, unless its sums
  // are to be kept. Bands are as wide as they can be without leaving half the warps idle.
  static SHEAF_INLINE constexpr int ChooseGroups() {
    int count = 4;
    while (count > 1 && (Items % (8 * count) || 2 * tiles * (Items / (8 * count)) <= warps)) count /= 2;
    return count;
  }
  static constexpr int groups = ChooseGroups(), bands = Items / (8 * groups);
  static constexpr int stride = IsKept ? Min(Max(warps / bands, 1), tiles) : tiles, width = DivideUp(tiles, stride);
  static constexpr int jobs = bands * stride, rounds = DivideUp(jobs, warps);
  using Sums = Scalar[width][groups][2][2];

  // Must precede a barrier that precedes Add.
  template <class From>
  static SHEAF_INLINE void Pad(From from) {
    constexpr int padding = 8 * steps - Columns;
    if constexpr (padding > 0)
      Batch::template ForJobs<Items * padding, 1>(
          [&](unsigned job) SHEAF_LAMBDA { from(job / padding)[Columns + job % padding] = 0; });
  }

  static SHEAF_INLINE unsigned Job(int round) { return threadIdx.x / 32 + round * warps; }

  // The item in a column of a job's first group. This order keeps both loads and stores in different banks.
  static SHEAF_INLINE int Item(unsigned job, int column) {
    return job % bands * groups * 8 + (0x57463120 >> 4 * column & 7);
  }

  // A tile past the last repeats it, and no load is carried from one step to the next. With matrix instructions under a
  // condition and such loads, ptxas 13.0 has used an address before setting it.
  template <class From>
  static SHEAF_INLINE void Add(int round, const Scalar *table, From from, Sums &sums) {
    const unsigned job = Job(round);
    if (jobs % warps && job >= jobs) return;
    const double2 *entries[width];
    SHEAF_UNROLL
    for (int t = 0; t < width; t++)
      entries[t] =
          reinterpret_cast<const double2 *>(table) + (Min(job / bands + t * stride, tiles - 1) * steps * 64 + Lane());
    const double2 *line = reinterpret_cast<const double2 *>(from(Item(job, Lane() / 4))) + Quarter();
    const int group_pitch = (from(8) - from(0)) / 2;
    constexpr int unrolled = width > 1 ? 1 : groups < 4 ? 4 : 2;  // so that a few loads of the table are in flight
    SHEAF_PRAGMA(unroll unrolled)
    for (int step = 0; step < steps; step++, line += 4) {
      double2 values[groups];
      SHEAF_UNROLL
      for (int g = 0; g < groups; g++) values[g] = line[g * group_pitch];
      SHEAF_UNROLL
      for (int t = 0; t < width; t++) {
        const double2 tile[2] = {__ldg(entries[t]), __ldg(entries[t] + 32)};
        entries[t] += 64;
        SHEAF_UNROLL
        for (int g = 0; g < groups; g++) MultiplyAddTile(sums[t][g], tile, values[g]);
      }
    }
  }

  template <class To>
  static SHEAF_INLINE void Write(int round, const Sums &sums, To to) {
    const unsigned job = Job(round);
    if (jobs % warps && job >= jobs) return;
    SHEAF_UNROLL
    for (int i = 0; i < width * groups * 2; i++) {
      const int t = i / 2 / groups, g = i / 2 % groups, pair = 8 * (job / bands + t * stride) + Lane() / 4;
      if (16 * (t + 1) * stride <= Rows + 7 - (Rows + 7) % 8 || pair < 4 * DivideUp(Rows, 8))
        reinterpret_cast<double2 *>(to(Item(job, 2 * Quarter() + i % 2) + 8 * g))[pair] = {sums[t][g][0][i % 2],
                                                                                           sums[t][g][1][i % 2]};
    }
  }
};

}  // namespace sheaf
