// A channel of a plan with one point, where a thread takes all the nodes of its element.
#pragma once

#include <sheaf/direct.h>
#include <sheaf/line.h>

namespace sheaf {

// `Matrix` takes a component's nodes to NumValues values and then derivatives, or for an output takes them back. A
// value's number goes up by ModeStep from one of those to the next, and by CompStep from one component to the next.
template <class Nodes, class Matrix, int NumValues, int ModeStep, int CompStep>
struct WholeElement : Nodes {
  using Nodes::Nodes;
  static constexpr int C = decltype(Nodes::vector)::comps;

  template <class Value>
  static SHEAF_INLINE Value &Argument(Value *values, Value *slopes, int mode, int comp) {
    return (mode < NumValues ? values
                             : slopes)[(mode < NumValues ? mode : mode - NumValues) * ModeStep + comp * CompStep];
  }

  SHEAF_INLINE void Get(const Point &point, Scalar *values, Scalar *slopes) const {
    SHEAF_UNROLL
    for (int c = 0; c < C; c++) {
      Scalar nodes[Matrix::columns], modes[Matrix::rows];
      SHEAF_UNROLL
      for (int n = 0; n < Matrix::columns; n++) nodes[n] = this->Entries()(point.slot, c, n);
      Matrix::Apply(nodes, modes);
      SHEAF_UNROLL
      for (int m = 0; m < Matrix::rows; m++) Argument(values, slopes, m, c) = modes[m];
    }
  }

  SHEAF_INLINE void Put(const Point &point, const Scalar *values, const Scalar *slopes) const {
    SHEAF_UNROLL
    for (int c = 0; c < C; c++) {
      Scalar modes[Matrix::columns], nodes[Matrix::rows];
      SHEAF_UNROLL
      for (int m = 0; m < Matrix::columns; m++) modes[m] = Argument(values, slopes, m, c);
      Matrix::Apply(modes, nodes);
      SHEAF_UNROLL
      for (int n = 0; n < Matrix::rows; n++) this->Entries()(point.slot, c, n) = nodes[n];
    }
  }
};

}  // namespace sheaf
