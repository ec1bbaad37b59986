// The diagonal of a factored basis: answers are summed into the values of an output channel, whose stages do the rest.
#pragma once

#include <sheaf/block.h>
#include <sheaf/families.h>

namespace sheaf {

// `Values` has the value, or -1, for each row mode and each of U column modes.
template <class Batch, class Channel, class Values, int U, int NumValues>
struct FamilyProduct {
  Channel channel;
  Scalar sums[NumValues];

  SHEAF_INLINE FamilyProduct(const Batch &batch, const Binding &rows, const Binding &) : channel(batch, rows) {}

  SHEAF_INLINE void Visit(const Point &) {
    SHEAF_UNROLL
    for (int i = 0; i < NumValues; i++) sums[i] = -0.0;
  }

  SHEAF_INLINE void Put(const Point &point, int v, int u, Scalar answer) {
    if (Values::At(v * U + u) >= 0) sums[Values::At(v * U + u)] += answer;
    if (v * U + u + 1 == Values::count) channel.Put(point, sums, nullptr);
  }

  template <class Run, class Target>
  SHEAF_INLINE void Contract(const Run &, const Target &target, int co, int ci) const {
    constexpr int size = decltype(channel.vector)::size;
    channel.Sweep();
    Batch::template ForJobs<Batch::slots * size>([&](unsigned job) SHEAF_LAMBDA {
      target.Entry(job / size, co, ci, job % size, 0) = channel.Nodes()(job / size, 0, job % size);
    });
  }
};

}  // namespace sheaf
