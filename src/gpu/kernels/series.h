// A channel at arbitrary points: sweeps turn the nodes into a Chebyshev series, which each point then evaluates.
#pragma once

#include <sheaf/chebyshev.h>
#include <sheaf/sweeps.h>

namespace sheaf {

// For an output, the scratch from `Offset` on holds each point's coordinates and results, as [value][spot].
template <class Batch, class Coefficients, bool HasValues, bool HasSlopes, int Offset>
struct Series : Steps {
  static constexpr int dim = Coefficients::dim, C = Coefficients::C;
  static constexpr int Nx = Coefficients::Qx, Ny = Coefficients::Qy, Nz = Coefficients::Q;
  static constexpr int pitch = Batch::spots | 1;
  // A job sums a whole plane of coefficients over its element's points, or a row where that would take too many
  // registers.
  static constexpr int job_rows = Nx * Ny <= 36 ? Ny : 1;
  Coefficients sweeps;

  SHEAF_INLINE Series(const Batch &owner, const Binding &binding) : sweeps(owner, binding) {}

  SHEAF_INLINE void Load() { sweeps.Load(); }
  SHEAF_INLINE void Store() { sweeps.Store(); }

  SHEAF_INLINE void Get(const Point &point, Scalar *values, Scalar *slopes) const {
    const Polynomials<Nx> along_x(point.place[0]);
    const Polynomials<Ny> along_y(point.place[1]);
    SHEAF_UNROLL
    for (int c = 0; c < C; c++) {
      Scalar value = 0, dx = 0, dy = 0, dz = 0;
      Recurrence along_z(point.place[dim - 1]);
      SHEAF_UNROLL_UP_TO(Nz, 4)
      for (int k = 0; k < Nz; k++, along_z.Next()) {
        Scalar rows[Ny], row_slopes[Ny];
        SHEAF_UNROLL
        for (int j = 0; j < Ny; j++) {
          Scalar line[Nx];
          sweeps.Values().template Read<X>(Place{{0, j, k, point.slot, c}}, line);
          rows[j] = along_x.Value(line), row_slopes[j] = along_x.Slope(line);
        }
        const Scalar plane = along_y.Value(rows), plane_dx = along_y.Value(row_slopes), plane_dy = along_y.Slope(rows);
        value = k ? value + plane * along_z.value : plane;
        dx = k ? dx + plane_dx * along_z.value : plane_dx;
        dy = k ? dy + plane_dy * along_z.value : plane_dy;
        dz = k > 1 ? dz + plane * along_z.slope : k ? plane : 0;
      }
      if constexpr (HasValues) values[c] = value;
      if constexpr (HasSlopes && dim > 1) slopes[c] = dx;
      if constexpr (HasSlopes && dim > 2) slopes[C + c] = dy;
      if constexpr (HasSlopes) slopes[(dim - 1) * C + c] = dz;
    }
  }

  SHEAF_INLINE Scalar &Coordinate(int axis, int spot) const {
    return sweeps.batch.scratch[Offset + axis * pitch + spot];
  }
  SHEAF_INLINE Scalar &Value(int c, int spot) const { return Coordinate(dim + c, spot); }
  SHEAF_INLINE Scalar &Slope(int axis, int c, int spot) const { return Value((HasValues + axis) * C + c, spot); }

  SHEAF_INLINE void Put(const Point &point, const Scalar *values, const Scalar *slopes) const {
    SHEAF_UNROLL
    for (int axis = 0; axis < dim; axis++) Coordinate(axis, point.spot) = point.place[axis];
    SHEAF_UNROLL
    for (int i = 0; i < (HasValues + HasSlopes * dim) * C; i++)
      Value(i, point.spot) = i < HasValues * C ? values[i] : slopes[i - HasValues * C];
  }

  static SHEAF_INLINE Recurrence Term(int degree, Scalar x) {
    Recurrence term(x), chosen(x);
    SHEAF_UNROLL
    for (int k = 1; k < Nz; k++) {
      term.Next();
      if (k == degree) chosen = term;
    }
    return chosen;
  }

  SHEAF_INLINE void AddPoint(const Place &job, int spot, Scalar (&sums)[job_rows][Nx]) const {
    const int c = job[COMP];
    const Recurrence along_z = Term(job[Z], Coordinate(dim - 1, spot));
    Scalar value = 0, dx = 0, dy = 0;
    if constexpr (HasSlopes) value = Slope(dim - 1, c, spot) * along_z.slope;
    if constexpr (HasValues) value += Value(c, spot) * along_z.value;
    if constexpr (HasSlopes && dim > 1) dx = Slope(0, c, spot) * along_z.value;
    if constexpr (HasSlopes && dim > 2) dy = Slope(1, c, spot) * along_z.value;
    const Scalar y = Coordinate(Min(1, dim - 1), spot);
    if constexpr (job_rows < Ny) {
      const Recurrence along_y = Term(job[Y], y);
      value = value * along_y.value + dy * along_y.slope;
      dx *= along_y.value;
    }
    const Polynomials<Nx> along_x(Coordinate(0, spot));
    const Polynomials<job_rows> along_y(y);
    SHEAF_UNROLL
    for (int j = 0; j < job_rows; j++) {
      const Scalar row = j ? along_y.template AddTerm<HasSlopes>(Scalar(-0.0), j, value, dy) : value;
      const Scalar row_slope = j ? dx * along_y.values[j] : dx;
      SHEAF_UNROLL
      for (int i = 0; i < Nx; i++) sums[j][i] = along_x.template AddTerm<HasSlopes>(sums[j][i], i, row, row_slope);
    }
  }

  SHEAF_INLINE void Close(const typename Batch::Run &run) const {
    using Planes = Jobs<Order<Z, Y, COMP, X, SLOT>, 1, Ny / job_rows, Nz, Batch::slots, C>;
    // Where planes are fewer than threads, several lanes share an element's points.
    constexpr unsigned spare = Batch::threads / Planes::count, shares = spare >= 4 ? 4 : spare >= 2 ? 2 : 1;
    constexpr unsigned width = 32 / shares;
    const unsigned share = threadIdx.x % 32 / width;
    __syncthreads();
    SHEAF_PRAGMA(unroll 1)
    for (unsigned first = 0; first < Planes::count; first += Batch::threads / shares) {
      const unsigned number = first + threadIdx.x / 32 * width + threadIdx.x % width;
      const Place job = Planes::At(min(number, Planes::count - 1u));
      Scalar sums[job_rows][Nx] = {};
      if (number < Planes::count)
        for (int spot = run.Begin(job[SLOT]) + share, end = run.End(job[SLOT]); spot < end; spot += shares)
          AddPoint(job, spot, sums);
      SHEAF_UNROLL
      for (int i = 0; i < job_rows * Nx; i++) {
        Scalar sum = sums[i / Nx][i % Nx];
        SHEAF_UNROLL
        for (unsigned gap = width; gap < 32; gap *= 2) sum += FromLane(sum, gap);
        if (share || number >= Planes::count) continue;
        Scalar &total = sweeps.Values()[Place{{i % Nx, job[Y] + i / Nx, job[Z], job[SLOT], job[COMP]}}];
        total = run.is_first ? sum : total + sum;
      }
    }
    __syncthreads();
  }
};

}  // namespace sheaf
