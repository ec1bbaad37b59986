// A channel with a tensor basis: interpolates along Y, X and then Z, and differentiates at the points.
#pragma once

#include <sheaf/line.h>
#include <sheaf/routes.h>

namespace sheaf {

// Shape holds the sizes, matrices (transposed for an output), tiles and job orders that the host chose.
// In a ColumnBatch, values and slopes along Z stay in registers between this channel and the pointwise function.
template <class Batch, class Vector, class Shape>
struct Sweeps : Steps {
  static constexpr int dim = Shape::dim, P = Shape::nodes, Q = Shape::points, C = Vector::comps, E = Batch::slots;
  static constexpr int Px = dim > 1 ? P : 1, Py = dim > 2 ? P : 1, Qx = dim > 1 ? Q : 1, Qy = dim > 2 ? Q : 1;
  static constexpr bool has_values = Shape::has_values, has_slopes = Shape::has_slopes;
  static constexpr bool is_held = Batch::levels > 1;
  static constexpr bool has_planes = Shape::has_planes;  // something to interpolate before Z
  static constexpr bool is_fused = Shape::is_fused;      // the first sweep reads the vector itself

  using NodeRows = Jobs<typename Shape::VectorOrder, Px, 1, P, E, C>;
  using HalfRows = Jobs<typename Shape::HalfOrder, 1, Qy, P, E, C>;
  using LinesX = Jobs<typename Shape::SlopeOrder, 1, Qy, Q, E, C>;
  using LinesY = Jobs<XFirst, Qx, 1, Q, E, C>;
  using Columns = Jobs<XFirst, Qx, Qy, 1, E, C>;
  using Route = Either<!is_fused, VectorNodes<typename Shape::VectorOrder, Batch, Vector>,
                       Either<has_planes, VectorLines<Batch, Vector, NodeRows, Px, Py, P, Px>,
                              VectorLines<Batch, Vector, Columns, Px, Py, P, Px * Py>>>;

  const Batch &batch;
  Vector vector;
  Scalar held_values[is_held ? C : 1][Q], held_slopes[is_held ? C : 1][Q];

  SHEAF_INLINE Sweeps(const Batch &owner, const Binding &binding) : batch(owner), vector{binding} {}

  SHEAF_INLINE auto Nodes() const { return typename Shape::Nodes{batch.scratch}; }
  SHEAF_INLINE auto Half() const { return typename Shape::Half{batch.scratch}; }  // interpolated along Y only
  SHEAF_INLINE auto TileX() const { return typename Shape::TileX{batch.scratch}; }
  SHEAF_INLINE auto TileY() const { return typename Shape::TileY{batch.scratch}; }
  SHEAF_INLINE auto TileZ() const { return typename Shape::TileZ{batch.scratch}; }
  SHEAF_INLINE auto Values() const { return typename Shape::Values{batch.scratch}; }

  SHEAF_INLINE auto NodeEntries() const {
    return [tile = Nodes()](int slot, int comp, unsigned node) SHEAF_LAMBDA -> Scalar & {
      Place place = Jobs<XFirst, Px, Py, P, 1, 1>::At(node);
      place.at[SLOT] = slot, place.at[COMP] = comp;
      return tile[place];
    };
  }

  // Calls work(place, the column's values, its slopes).
  template <class Work>
  SHEAF_INLINE void ForColumns(Work work) {
    if constexpr (is_held) {
      if (!batch.HasColumn()) return;
      Place place = Jobs<XFirst, Qx, Qy, 1, E, 1>::At(threadIdx.x);
      SHEAF_UNROLL
      for (int c = 0; c < C; c++) {
        place.at[COMP] = c;
        work(place, held_values[c], held_slopes[c]);
      }
    } else {
      Batch::template ForJobs<Columns::count, 2>(
          [&](unsigned job) SHEAF_LAMBDA { work(Columns::At(job), held_values[0], held_slopes[0]); });
    }
  }

  SHEAF_INLINE void DifferentiatePlanes() const {
    if constexpr (has_slopes && dim > 1) {
      __syncthreads();
      Sweep<X, Batch, LinesX, typename Shape::Slope>(TileX(), TileX());
      if constexpr (dim > 2) Sweep<Y, Batch, LinesY, typename Shape::Slope>(TileY(), TileY());
    }
    if constexpr ((has_slopes && dim > 1) || !is_held) __syncthreads();
  }

  SHEAF_INLINE void LoadColumn(const Place &place, const Scalar (&nodes)[P], Scalar (&values)[Q], Scalar (&slopes)[Q]) {
    Shape::AlongZ::Apply(nodes, values);
    if constexpr (has_values && !is_held) Values().template Write<Z>(place, values);
    if constexpr (has_slopes) {
      Shape::Slope::Apply(values, slopes);
      if constexpr (dim > 1 && (is_fused || has_planes)) TileX().template Write<Z>(place, values);
      if constexpr (dim > 2) TileY().template Write<Z>(place, values);
      if constexpr (!is_held) TileZ().template Write<Z>(place, slopes);
    }
  }

  SHEAF_INLINE void StoreColumn(const Place &place, Scalar (&nodes)[P], Scalar (&values)[Q], Scalar (&slopes)[Q]) {
    if constexpr (has_values && !is_held) Values().template Read<Z>(place, values);
    if constexpr (has_slopes) {
      Scalar along_z[Q], along_x[Q], along_y[Q];
      if constexpr (!is_held) TileZ().template Read<Z>(place, slopes);
      if constexpr (dim > 1) TileX().template Read<Z>(place, along_x);
      if constexpr (dim > 2) TileY().template Read<Z>(place, along_y);
      Shape::Slope::Apply(slopes, along_z);
      SHEAF_UNROLL
      for (int i = 0; i < Q; i++) {
        values[i] = has_values ? values[i] + along_z[i] : along_z[i];
        if constexpr (dim > 1) values[i] += along_x[i];
        if constexpr (dim > 2) values[i] += along_y[i];
      }
    }
    Shape::AlongZ::Apply(values, nodes);
  }

  SHEAF_INLINE void Load() {
    const Route route(batch, vector);
    if constexpr (!is_fused) {
      route.Gather(NodeEntries());
      if constexpr (has_planes && dim > 2) {
        __syncthreads();
        Sweep<Y, Batch, NodeRows, typename Shape::AlongY>(Nodes(), Half());
      }
    } else {
      route.Read([&](const Place &place, const Scalar(&nodes)[P]) SHEAF_LAMBDA {
        if constexpr (!has_planes) return LoadColumn(place, nodes, held_values[0], held_slopes[0]);
        Scalar line[Q];
        Shape::AlongY::Apply(nodes, line);
        Half().template Write<Y>(place, line);
      });
    }
    if constexpr (has_planes) {
      __syncthreads();
      Sweep<X, Batch, HalfRows, typename Shape::AlongX>(Half(), TileX());
    }
    if constexpr (has_planes || !is_fused) {
      __syncthreads();
      ForColumns([&](const Place &place, Scalar(&values)[Q], Scalar(&slopes)[Q]) SHEAF_LAMBDA {
        Scalar nodes[P];
        TileX().template Read<Z>(place, nodes);
        LoadColumn(place, nodes, values, slopes);
      });
    }
    DifferentiatePlanes();
  }

  SHEAF_INLINE void Store() {
    const Route route(batch, vector);  // its offsets arrive during the sweeps
    DifferentiatePlanes();
    if constexpr (has_planes || !is_fused) {
      ForColumns([&](const Place &place, Scalar(&values)[Q], Scalar(&slopes)[Q]) SHEAF_LAMBDA {
        Scalar nodes[P];
        StoreColumn(place, nodes, values, slopes);
        TileX().template Write<Z>(place, nodes);
      });
      __syncthreads();
    }
    if constexpr (has_planes) {
      Sweep<X, Batch, HalfRows, typename Shape::AlongX>(TileX(), Half());
      __syncthreads();
    }
    if constexpr (!is_fused) {
      if constexpr (has_planes && dim > 2) {
        Sweep<Y, Batch, NodeRows, typename Shape::AlongY>(Half(), Nodes());
        __syncthreads();
      }
      route.Scatter(NodeEntries());
    } else {
      route.Write([&](const Place &place, Scalar(&nodes)[P]) SHEAF_LAMBDA {
        if constexpr (!has_planes) return StoreColumn(place, nodes, held_values[0], held_slopes[0]);
        Scalar line[Q];
        Half().template Read<Y>(place, line);
        Shape::AlongY::Apply(line, nodes);
      });
    }
  }

  // Calls move(where the channel keeps a value, the same value in the function's argument).
  template <class Move>
  SHEAF_INLINE void ForValues(const Point &point, Scalar *values, Scalar *slopes, Move move) {
    Place place =
        is_held ? Jobs<XFirst, Qx, Qy, 1, E, 1>::At(threadIdx.x) : Jobs<XFirst, Qx, Qy, Q, 1, 1>::At(point.index);
    place.at[SLOT] = point.slot;
    if constexpr (is_held) place.at[Z] = point.level;
    SHEAF_UNROLL
    for (int c = 0; c < C; c++) {
      place.at[COMP] = c;
      if constexpr (has_values && is_held) move(held_values[c][point.level], values[c]);
      if constexpr (has_values && !is_held) move(Values()[place], values[c]);
      if constexpr (has_slopes && dim > 1) move(TileX()[place], slopes[c]);
      if constexpr (has_slopes && dim > 2) move(TileY()[place], slopes[C + c]);
      if constexpr (has_slopes && is_held) move(held_slopes[c][point.level], slopes[(dim - 1) * C + c]);
      if constexpr (has_slopes && !is_held) move(TileZ()[place], slopes[(dim - 1) * C + c]);
    }
  }

  SHEAF_INLINE void Get(const Point &point, Scalar *values, Scalar *slopes) {
    ForValues(point, values, slopes, [](Scalar &kept, Scalar &argument) SHEAF_LAMBDA { argument = kept; });
  }
  SHEAF_INLINE void Put(const Point &point, Scalar *values, Scalar *slopes) {
    ForValues(point, values, slopes, [](Scalar &kept, Scalar &argument) SHEAF_LAMBDA { kept = argument; });
  }
};

}  // namespace sheaf
