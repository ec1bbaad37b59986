// What a basis tells of its space and sizes.
#include "api/basis.h"

const char *const CeedFESpaces[] = {
    [CEED_FE_SPACE_H1] = "H^1 space", [CEED_FE_SPACE_HDIV] = "H(div) space", [CEED_FE_SPACE_HCURL] = "H(curl) space"};

bool BasisHasMode(CeedBasis basis, CeedEvalMode mode) {
  return mode == CEED_EVAL_INTERP || mode == CEED_EVAL_WEIGHT || mode == DerivativeMode(basis);
}

CeedInt BasisNumValues(CeedBasis basis, CeedEvalMode mode) {
  switch (mode) {
    case CEED_EVAL_INTERP:
      return basis->space == CEED_FE_SPACE_H1 ? 1 : basis->dim;
    case CEED_EVAL_GRAD:
      return basis->dim;
    case CEED_EVAL_CURL:
      return basis->dim < 3 ? 1 : basis->dim;
    default:
      return 1;
  }
}

int CeedBasisReference(CeedBasis basis) {
  ObjectRetain(basis);
  return 0;
}

int CeedBasisReferenceCopy(CeedBasis basis, CeedBasis *copy) { return ObjectReferenceCopy(basis, copy); }

int CeedBasisGetCeed(CeedBasis basis, Ceed *ceed) { return CeedObjectGetCeed((CeedObject)basis, ceed); }

Ceed CeedBasisReturnCeed(CeedBasis basis) { return CeedObjectReturnCeed((CeedObject)basis); }

int CeedBasisSetNumViewTabs(CeedBasis basis, CeedInt num_tabs) {
  return CeedObjectSetNumViewTabs((CeedObject)basis, num_tabs);
}

int CeedBasisGetNumViewTabs(CeedBasis basis, CeedInt *num_tabs) {
  return CeedObjectGetNumViewTabs((CeedObject)basis, num_tabs);
}

int CeedBasisSetUseEvenOdd(CeedBasis basis, bool uses_even_odd) {
  REQUIRE_HANDLE(basis);
  JobCacheClear(&basis->jobs);
  basis->lowered.is_even_odd_off = !uses_even_odd;
  return 0;
}

int CeedBasisGetDimension(CeedBasis basis, CeedInt *dim) {
  REQUIRE_ARGUMENTS(basis, dim);
  *dim = basis->dim;
  return 0;
}

int CeedBasisGetTopology(CeedBasis basis, CeedElemTopology *topology) {
  REQUIRE_ARGUMENTS(basis, topology);
  *topology = basis->topology;
  return 0;
}

int CeedBasisGetFESpace(CeedBasis basis, CeedFESpace *space) {
  REQUIRE_ARGUMENTS(basis, space);
  *space = basis->space;
  return 0;
}

int CeedBasisIsTensor(CeedBasis basis, bool *is_tensor) {
  REQUIRE_ARGUMENTS(basis, is_tensor);
  *is_tensor = basis->is_tensor;
  return 0;
}

int CeedBasisGetNumComponents(CeedBasis basis, CeedInt *num_comp) {
  REQUIRE_ARGUMENTS(basis, num_comp);
  *num_comp = basis->num_comp;
  return 0;
}

int CeedBasisGetNumNodes(CeedBasis basis, CeedInt *num_nodes) {
  REQUIRE_ARGUMENTS(basis, num_nodes);
  *num_nodes = basis->num_nodes;
  return 0;
}

int CeedBasisGetNumQuadraturePoints(CeedBasis basis, CeedInt *num_points) {
  REQUIRE_ARGUMENTS(basis, num_points);
  *num_points = basis->num_points;
  return 0;
}

int CeedBasisGetTensorContract(CeedBasis basis, CeedTensorContract *contract) {
  REQUIRE_ARGUMENTS(basis, contract);
  *contract = basis->contract;
  return 0;
}

int CeedBasisGetNumNodes1D(CeedBasis basis, CeedInt *nodes_1d) {
  REQUIRE_ARGUMENTS(basis, nodes_1d);
  TRY(RequireTensorBasis(basis));
  *nodes_1d = basis->nodes_1d;
  return 0;
}

int CeedBasisGetNumQuadraturePoints1D(CeedBasis basis, CeedInt *points_1d) {
  REQUIRE_ARGUMENTS(basis, points_1d);
  TRY(RequireTensorBasis(basis));
  *points_1d = basis->points_1d;
  return 0;
}

int CeedBasisGetNumQuadratureComponents(CeedBasis basis, CeedEvalMode eval_mode, CeedInt *num_values) {
  REQUIRE_ARGUMENTS(basis, num_values);
  *num_values = BasisNumValues(basis, eval_mode);
  return 0;
}

int CeedBasisGetTopologyDimension(CeedElemTopology topology, CeedInt *dim) {
  REQUIRE_POINTERS(dim);
  *dim = (CeedInt)topology >> 16;
  return 0;
}

int RequireTensorBasis(CeedBasis basis) {
  REQUIRE_HANDLE(basis);
  REQUIRE(basis->is_tensor, CEED_ERROR_MINOR,
          "This call needs a tensor CeedBasis, but the one given, of %d nodes and %d points, is not one",
          basis->num_nodes, basis->num_points);
  return 0;
}
