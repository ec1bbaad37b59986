// Assembles one block of element matrices, a pair of components at a time: the function is probed at every point,
// and a Product contracts the answers with the bases of the rows and the columns.
#pragma once

#include <sheaf/direct.h>

namespace sheaf {

template <int N>
SHEAF_INLINE void SetUnit(Scalar (&field)[N], int one) {
  SHEAF_UNROLL
  for (int i = 0; i < N; i++) field[i] = i == one;
}

// All are read first, or the compiler would index them, in local memory.
template <int N>
SHEAF_INLINE Scalar Pick(const Scalar *values, int which) {
  Scalar picked = values[0];
  SHEAF_UNROLL
  for (int i = 1; i < N; i++) {
    Scalar value = values[i];
#ifdef __CUDA_ARCH__
    if constexpr (sizeof value == sizeof(double)) asm("" : "+d"(value));
#endif
    picked = i == which ? value : picked;
  }
  return picked;
}

// Answers probes from an assembled QFunction.
template <class Vector, int NumAnswers>
SHEAF_INLINE auto StoredAnswers(const Binding &binding, const Point &point) {
  const Vector vector{binding};
  return [vector, at = vector.Locate(point.elem, point.index)](int probed, Scalar *answers) SHEAF_LAMBDA {
    SHEAF_UNROLL
    for (int o = 0; o < NumAnswers; o++) answers[o] = vector.Read(at, probed * NumAnswers + o);
  };
}

// Assembles the QFunction. `pointwise(point, use)` calls `use(probe)`, where `probe(i, answers)` gives the outputs for
// unit input i.
template <int NumProbes, int NumAnswers, class Batch, class Channel, class Pointwise>
SHEAF_INLINE void StoreAnswers(const Batch &batch, const Channel &channel, Pointwise pointwise) {
  const auto work = [&](const Point &point) SHEAF_LAMBDA {
    pointwise(point, [&](auto probe) SHEAF_LAMBDA {
      SHEAF_UNROLL_UP_TO(NumProbes, 4)
      for (int probed = 0; probed < NumProbes; probed++) {
        Scalar answers[NumAnswers];
        probe(probed, answers);
        channel.template Put<NumAnswers>(point, answers, nullptr, probed * NumAnswers);
      }
    });
  };
  batch.ForPoints(0, 0, work, [](const auto &) {});
}

// Where diagonals and point blocks go: through a tile, to be scattered once they are complete.
template <class Nodes, int Comps, bool HasPairs>
struct Diagonals {
  static constexpr bool is_full = false, has_pairs = HasPairs;
  Nodes nodes;

  template <class Batch>
  SHEAF_INLINE Diagonals(const Batch &batch, const Binding &binding) : nodes(batch, binding) {}

  SHEAF_INLINE Scalar &Entry(int slot, int co, int ci, int row, int) const {
    return nodes.Entries()(slot, HasPairs ? co * Comps + ci : co, row);
  }
  SHEAF_INLINE void Store() { nodes.Store(); }
};

// Where whole matrices go: straight into the vector.
template <int RowComps, int ColumnComps, int Rows, int Columns>
struct Matrices {
  static constexpr bool is_full = true, has_pairs = true;
  Scalar *first;

  template <class Batch>
  SHEAF_INLINE Matrices(const Batch &batch, const Binding &binding)
      : first(binding.data + binding.first_entry + Index(batch.first) * RowComps * ColumnComps * Rows * Columns) {}

  SHEAF_INLINE Scalar &Entry(int slot, int co, int ci, int row, int column) const {
    return first[(Index((slot * ColumnComps + ci) * RowComps + co) * Rows + row) * Columns + column];
  }
  SHEAF_INLINE void Store() {}
};

// The same as the components of a vector with strides; with IsTriangle, only the entries on and below the diagonal.
template <class Batch, class Vector, int RowComps, int Rows, int Columns, bool IsTriangle>
struct StridedMatrices {
  static constexpr bool is_full = true, has_pairs = true;
  const Batch &batch;
  Vector vector;

  struct Reference {
    Scalar *entry;  // null if it is not kept
    SHEAF_INLINE void operator=(Scalar value) const {
      if (!IsTriangle || entry) *entry = value;
    }
    SHEAF_INLINE operator Scalar() const { return !IsTriangle || entry ? *entry : 0; }
  };

  SHEAF_INLINE StridedMatrices(const Batch &owner, const Binding &binding) : batch(owner), vector{binding} {}

  SHEAF_INLINE Reference Entry(int slot, int co, int ci, int row, int column) const {
    if (IsTriangle && column > row) return {nullptr};
    const int number =
        IsTriangle ? row * (row + 1) / 2 + column : ((ci * RowComps + co) * Rows + row) * Columns + column;
    return {vector.Address(vector.Locate(batch.first + slot, 0), number)};
  }
  SHEAF_INLINE void Store() {}
};

// `Together` pairs are probed in one visit to a point, and share whatever the function computes from its passive
// inputs.
template <class Rows, class Columns, int NumAnswers, int Together, class Batch, class Product, class Target,
          class Pointwise>
SHEAF_INLINE void AssembleBlock(const Batch &batch, Product product, Target target, Pointwise pointwise) {
  constexpr int num_pairs = Rows::comps * (Target::has_pairs ? Columns::comps : 1);
  SHEAF_PRAGMA(unroll 1)
  for (int first = 0; first < num_pairs; first += Together) {
    const auto row_comp = [](int pair) SHEAF_LAMBDA { return pair % Rows::comps; };
    const auto column_comp = [](int pair) SHEAF_LAMBDA { return Target::has_pairs ? pair / Rows::comps : pair; };
    const auto work = [&](const Point &point) SHEAF_LAMBDA {
      product.Visit(point);
      pointwise(point, [&](auto probe) SHEAF_LAMBDA {
        SHEAF_UNROLL
        for (int turn = 0; turn < Together; turn++) {
          if constexpr (Together > 1) product.turn = turn;
          SHEAF_UNROLL_UP_TO(Columns::Firsts::count, 6)
          for (int u = 0; u < Columns::Firsts::count; u++) {
            Scalar answers[NumAnswers];
            probe(Columns::Firsts::At(u) + column_comp(first + turn), answers);
            SHEAF_UNROLL
            for (int v = 0; v < Rows::Firsts::count; v++)
              product.Put(point, v, u, Pick<Rows::comps>(answers + Rows::Firsts::At(v), row_comp(first + turn)));
          }
        }
      });
    };
    batch.ForPoints(0, 0, work, [&](const auto &run) SHEAF_LAMBDA {
      __syncthreads();
      SHEAF_PRAGMA(unroll 1)
      for (int turn = 0; turn < Together; turn++) {
        if constexpr (Together > 1) product.turn = turn;
        product.Contract(run, target, row_comp(first + turn), column_comp(first + turn));
      }
      __syncthreads();
    });
  }
  target.Store();
  __syncthreads();  // the next block uses the same scratch
}

}  // namespace sheaf
