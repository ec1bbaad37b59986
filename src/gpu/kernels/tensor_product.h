// The product of two tensor bases by sum factorisation: O(p^5) for a diagonal and O(p^7) for a matrix.
#pragma once

#include <sheaf/block.h>

namespace sheaf {

// Each side's Kinds give the axis that a mode differentiates along, or -1. Its `interp` and `slope` locate its
// matrices in `coefficients`, and its binding's table holds them as well, for reads that differ from thread to thread.
// With IsFolded the two sides are the same and only a diagonal is wanted, so terms (v, u) and (u, v) are summed first.
template <class Batch, class Rows, class Columns, int Dim, int Q, int Offset, bool IsFull, bool IsFolded>
struct TensorProduct {
  static constexpr int Pr = Rows::nodes, Pc = Columns::nodes, V = Rows::Kinds::count, U = Columns::Kinds::count;
  static constexpr int Qy = Dim > 2 ? Q : 1, Ry = Dim > 2 ? Pr : 1, Cy = Dim > 2 ? Pc : 1;
  static constexpr int terms = IsFolded ? V * (V + 1) / 2 : V * U;
  static constexpr int pitch = Max(Q, IsFull ? Pr *Pc : Pr) | 1;  // a line along X is contracted in place
  static constexpr int lines = Qy * Q, term_pitch = Batch::slots * lines * pitch;
  static constexpr int job_rows = !IsFull || Pr * Pc <= 36 ? Pr : 1;
  const Batch &batch;
  const Binding &row_binding, &column_binding;
  int turn = 0;  // each of the pairs that are probed together has its own terms

  SHEAF_INLINE Scalar *LineOf(int v, int u, int line) const {
    const int term = IsFolded ? Max(v, u) * (Max(v, u) + 1) / 2 + Min(v, u) : v * U + u;
    return batch.scratch + Offset + (turn * terms + term) * term_pitch + line * pitch;
  }

  template <class Side>
  static SHEAF_INLINE Scalar Constant(bool is_slope, int point, int node) {
    return coefficients[(is_slope ? Side::slope : Side::interp) + point * Side::nodes + node];
  }

  SHEAF_INLINE void Visit(const Point &) const {}

  SHEAF_INLINE void Put(const Point &point, int v, int u, Scalar value) const {
    Scalar &entry = LineOf(v, u, unsigned(point.spot) / Q)[unsigned(point.spot) % Q];
    entry = IsFolded && u > v ? entry + value : value;
  }

  static SHEAF_INLINE void ContractX(bool row_slope, bool column_slope, Scalar *entries) {
    Scalar values[Q];
    SHEAF_UNROLL
    for (int q = 0; q < Q; q++) values[q] = entries[q];
    SHEAF_UNROLL_UP_TO(Pr, IsFull ? 5 : 16)
    for (int r = 0; r < Pr; r++) {
      SHEAF_UNROLL
      for (int s = 0; s < (IsFull ? Pc : 1); s++) {
        Scalar sum = 0;
        SHEAF_UNROLL
        for (int q = 0; q < Q; q++)
          sum += values[q] * Constant<Rows>(row_slope, q, r) * Constant<Columns>(column_slope, q, IsFull ? s : r);
        entries[IsFull ? r * Pc + s : r] = sum;
      }
    }
  }

  // One pair of nodes along X and Y; the sums are over the pairs along Z.
  template <class Target>
  SHEAF_INLINE void ContractYZ(unsigned job, const Target &target, int co, int ci) const {
    const auto take = [&](unsigned extent) SHEAF_LAMBDA {
      const int digit = job % extent;
      job /= extent;
      return digit;
    };
    const int sx = take(Pc), sy = take(Cy), rx = IsFull ? take(Pr) : sx, ry = IsFull ? take(Ry) : sy;
    const int rz = take(Pr / job_rows), slot = job;
    Scalar along_y[2][2][Qy], sums[job_rows][IsFull ? Pc : 1] = {};
    SHEAF_UNROLL
    for (int i = 0; i < 4 * Qy; i++) {
      const int q = i % Qy, row_slope = i / Qy / 2, column_slope = i / Qy % 2;
      along_y[row_slope][column_slope][q] = Dim < 3
                                                ? 1
                                                : __ldg(row_binding.table + (row_slope * Q + q) * Pr + ry) *
                                                      __ldg(column_binding.table + (column_slope * Q + q) * Pc + sy);
    }
    SHEAF_UNROLL_UP_TO(Q, 4)
    for (int qz = 0; qz < Q; qz++) {
      Scalar plane[2][2] = {};
      SHEAF_UNROLL
      for (int term = 0; term < V * U; term++) {
        const int v = term / U, u = term % U, row_axis = Rows::Kinds::At(v), column_axis = Columns::Kinds::At(u);
        if (IsFolded && u > v) continue;
        const Scalar *entries = LineOf(v, u, slot * lines + qz * Qy) + (IsFull ? rx * Pc + sx : rx);
        SHEAF_UNROLL
        for (int q = 0; q < Qy; q++)
          plane[row_axis == Z][column_axis == Z] += along_y[row_axis == Y][column_axis == Y][q] * entries[q * pitch];
      }
      SHEAF_UNROLL
      for (int r = 0; r < job_rows; r++) {
        const Scalar value = Constant<Rows>(false, qz, rz + r), slope = Constant<Rows>(true, qz, rz + r);
        const Scalar by_value = plane[0][0] * value + plane[1][0] * slope;
        const Scalar by_slope = plane[0][1] * value + plane[1][1] * slope;
        SHEAF_UNROLL
        for (int s = 0; s < (IsFull ? Pc : 1); s++) {
          sums[r][s] += by_value * Constant<Columns>(false, qz, IsFull ? s : r);
          sums[r][s] += by_slope * Constant<Columns>(true, qz, IsFull ? s : r);
        }
      }
    }
    if (!batch.Has(slot)) return;
    SHEAF_UNROLL
    for (int r = 0; r < job_rows; r++) {
      SHEAF_UNROLL
      for (int s = 0; s < (IsFull ? Pc : 1); s++)
        target.Entry(slot, co, ci, rx + Pr * (ry + Ry * (rz + r)), sx + Pc * (sy + Cy * s)) = sums[r][s];
    }
  }

  template <class Run, class Target>
  SHEAF_INLINE void Contract(const Run &, const Target &target, int co, int ci) const {
    Batch::template ForJobs<terms * Batch::slots * lines, 1>([&](unsigned job) SHEAF_LAMBDA {
      const int line = job % (Batch::slots * lines), wanted = job / (Batch::slots * lines);
      int v = 0, u = wanted;
      while (u >= (IsFolded ? v + 1 : U)) u -= IsFolded ? v + 1 : U, v++;
      // One copy of the code for each pair of matrices keeps their entries constant operands.
      const bool row_slope = Rows::Kinds::At(v) == X, column_slope = Columns::Kinds::At(u) == X;
      SHEAF_UNROLL
      for (int pair = 0; pair < 4; pair++)
        if (pair == 2 * row_slope + column_slope) ContractX(pair / 2, pair % 2, LineOf(v, u, line));
    });
    __syncthreads();
    constexpr int jobs = Batch::slots * Pc * Cy * (IsFull ? Pr * Ry : 1) * (Pr / job_rows);
    Batch::template ForJobs<jobs, 1>([&](unsigned job) SHEAF_LAMBDA { ContractYZ(job, target, co, ci); });
  }
};

}  // namespace sheaf
