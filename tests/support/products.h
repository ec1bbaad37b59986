// Dense tables whose functions are products of one-dimensional ones, as applications hand them over.
#pragma once

#include "operators/fixture.h"

typedef struct {
  CeedFESpace space;
  CeedInt dim, degree;
  CeedInt points[3];  // along each axis
  CeedQuadMode rule;
  bool is_modal;       // Legendre polynomials in place of Lagrange's
  bool is_scaled;      // the functions have scales as well as signs; they always come in a random order
  bool has_any_order;  // of the points; otherwise z is the fastest axis
  double error;        // added to one entry, relative to its column
  int erring_table;    // 0 for that of values, 1 for that of derivatives
} ProductBasis;

// A chain of such elements, in which neighbours share some nodes.
Space ProductSpace(Ceed ceed, const ProductBasis *description, CeedRestrictionType type, CeedInt num_elem,
                   CeedInt num_comp);

// The matrix from one hexahedral space's unknowns to another's, as a basis with zeros for all else. The spaces are
// equal for a prolongation; otherwise it is the discrete gradient or curl.
Space InterpolatorSpace(Ceed ceed, CeedFESpace from, CeedInt from_degree, CeedFESpace to, CeedInt to_degree,
                        CeedInt num_elem);
