// Creates and destroys bases.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "api/basis.h"
#include "base/memory.h"
#include "math/polynomial.h"
#include "math/quadrature.h"

// Set-up is cubic in the one-dimensional sizes, and above three dimensions a tensor basis is held as full matrices.
enum { MAX_SIZE_1D = 1024, MAX_DIM = 16, MAX_EXPANDED_ENTRIES = 1 << 27 };

static struct CeedBasis_private no_basis;
const CeedBasis CEED_BASIS_NONE = &no_basis;

// The caller's arrays, any of which may be NULL for zeros.
typedef struct {
  const CeedScalar *interp, *derivative, *places, *weights;
} Arrays;

static int ViewObject(CeedObject object, FILE *stream) { return CeedBasisView((CeedBasis)object, stream); }
static int DestroyObject(CeedObject *object) { return CeedBasisDestroy((CeedBasis *)object); }
static const ObjectClass basis_class = {ViewObject, DestroyObject};

static int CopyArray(size_t count, const CeedScalar *values, CeedScalar **copy) {
  TRY(NEW(count, copy));
  if (values) memcpy(*copy, values, count * sizeof *values);
  return 0;
}

static int SetDense(CeedBasis basis, Arrays given) {
  const CeedInt num_values = BasisNumValues(basis, CEED_EVAL_INTERP);
  const CeedInt num_derivatives = BasisNumValues(basis, DerivativeMode(basis));
  const size_t num_points = basis->num_points;
  TRY(CopyArray(num_values * num_points * basis->num_nodes, given.interp, &basis->interp));
  TRY(CopyArray(num_derivatives * num_points * basis->num_nodes, given.derivative, &basis->derivative));
  TRY(CopyArray(basis->dim * num_points, given.places, &basis->places));
  TRY(CopyArray(num_points, given.weights, &basis->weights));
  return BasisCreateDense(basis->dim, basis->num_nodes, basis->num_points, num_values, num_derivatives, given.interp,
                          given.derivative, given.weights, &basis->lowered);
}

static int LowerAsDense(CeedBasis basis) {
  TRY(BasisExpand(basis, false));
  TRY(BasisExpand(basis, true));
  TRY(BasisCreateDense(basis->dim, basis->num_nodes, basis->num_points, 1, basis->dim, basis->full_interp,
                       basis->full_derivative, NULL, &basis->lowered));
  const Basis factors = BasisFactors(basis);
  for (CeedInt point = 0; point < basis->num_points; point++)
    basis->lowered.weights[point] = BasisWeight(&factors, point);
  return 0;
}

static int SetTensor(CeedBasis basis, Arrays given) {
  const size_t num_entries = (size_t)basis->points_1d * basis->nodes_1d;
  TRY(CopyArray(num_entries, given.interp, &basis->interp));
  TRY(CopyArray(num_entries, given.derivative, &basis->derivative));
  TRY(CopyArray(basis->points_1d, given.places, &basis->places));
  TRY(CopyArray(basis->points_1d, given.weights, &basis->weights));
  if (basis->dim > 3) return LowerAsDense(basis);
  return BasisCreateTensor(basis->dim, basis->nodes_1d, basis->points_1d, given.interp, given.derivative, given.places,
                           given.weights, &basis->lowered);
}

// `shape` has its space, topology and sizes set.
static int Create(Ceed ceed, const struct CeedBasis_private *shape, Arrays given, CeedBasis *basis) {
  REQUIRE_POINTERS(basis);
  CeedBasis created;
  TRY(NEW(1, &created));
  *created = *shape;
  ObjectInit(&created->object, ceed, &basis_class);
  int status = created->is_tensor ? SetTensor(created, given) : SetDense(created, given);
  bool uses_even_odd = true;
  if (!status) status = CeedGetContractUseEvenOdd(ceed, &uses_even_odd);
  created->lowered.is_even_odd_off = !uses_even_odd;
  if (!status) status = CeedTensorContractCreate(ceed, &created->contract);
  if (status)
    CeedBasisDestroy(&created);
  else
    *basis = created;
  return status;
}

int CeedBasisDestroy(CeedBasis *basis) {
  REQUIRE_POINTERS(basis);
  CeedBasis doomed = *basis;
  *basis = NULL;
  if (!doomed || !doomed->object.ceed || !ObjectIsLastReference(doomed)) return 0;
  Ceed ceed = doomed->object.ceed;
  JobCacheClear(&doomed->jobs);
  BasisClear(&doomed->lowered);
  CeedTensorContractDestroy(&doomed->contract);
  free(doomed->interp);
  free(doomed->derivative);
  free(doomed->places);
  free(doomed->weights);
  free(doomed->full_interp);
  free(doomed->full_derivative);
  free(doomed->collocated);
  free(doomed);
  return CeedDestroy(&ceed);
}

// The sizes are for each of `num_axes` axes. The values of one element must be countable in a CeedInt.
static int CheckSizes(Ceed ceed, CeedInt dim, CeedInt num_axes, CeedInt num_comp, CeedInt nodes, CeedInt points) {
  REQUIRE_HANDLE(ceed);
  REQUIRE(dim >= 1 && num_comp >= 1 && nodes >= 1 && points >= 1, CEED_ERROR_DIMENSION,
          "CeedBasis sizes must be at least 1, but it has dimension %d, %d components, %d nodes and %d points", dim,
          num_comp, nodes, points);
  CeedSize num_values = (CeedSize)dim * num_comp;
  for (CeedInt axis = 0; dim <= MAX_DIM && axis < num_axes && num_values <= INT32_MAX; axis++)
    num_values *= CeedIntMax(nodes, points);
  REQUIRE(dim <= MAX_DIM && num_values <= INT32_MAX, CEED_ERROR_DIMENSION,
          "CeedBasis is too large: dimension %d, %d components, %d nodes and %d points", dim, num_comp, nodes, points);
  return 0;
}

static int CheckTensorSizes(Ceed ceed, CeedInt dim, CeedInt num_comp, CeedInt nodes_1d, CeedInt points_1d) {
  TRY(CheckSizes(ceed, dim, dim, num_comp, nodes_1d, points_1d));
  REQUIRE(nodes_1d <= MAX_SIZE_1D && points_1d <= MAX_SIZE_1D, CEED_ERROR_DIMENSION,
          "CeedBasis is too large: %d nodes and %d points in one dimension, where the limit is %d", nodes_1d, points_1d,
          MAX_SIZE_1D);
  const CeedSize num_entries = (CeedSize)dim * CeedIntPow(nodes_1d, dim) * CeedIntPow(points_1d, dim);
  REQUIRE(dim <= 3 || num_entries <= MAX_EXPANDED_ENTRIES, CEED_ERROR_DIMENSION,
          "CeedBasis is too large: in %d dimensions its gradient has %td entries, where the limit is %d", dim,
          num_entries, MAX_EXPANDED_ENTRIES);
  return 0;
}

int CeedBasisCreateTensorH1(Ceed ceed, CeedInt dim, CeedInt num_comp, CeedInt nodes_1d, CeedInt points_1d,
                            const CeedScalar *interp_1d, const CeedScalar *grad_1d, const CeedScalar *q_ref_1d,
                            const CeedScalar *q_weight_1d, CeedBasis *basis) {
  TRY(CheckTensorSizes(ceed, dim, num_comp, nodes_1d, points_1d));
  const struct CeedBasis_private shape = {.space = CEED_FE_SPACE_H1,
                                          .topology = dim == 1   ? CEED_TOPOLOGY_LINE
                                                      : dim == 2 ? CEED_TOPOLOGY_QUAD
                                                                 : CEED_TOPOLOGY_HEX,
                                          .is_tensor = true,
                                          .dim = dim,
                                          .num_comp = num_comp,
                                          .num_nodes = CeedIntPow(nodes_1d, dim),
                                          .num_points = CeedIntPow(points_1d, dim),
                                          .nodes_1d = nodes_1d,
                                          .points_1d = points_1d};
  return Create(ceed, &shape, (Arrays){interp_1d, grad_1d, q_ref_1d, q_weight_1d}, basis);
}

static int CheckRule(CeedQuadMode mode, CeedInt num_points) {
  REQUIRE(mode == CEED_GAUSS || mode == CEED_GAUSS_LOBATTO, CEED_ERROR_MINOR, "Unknown quadrature mode %d", mode);
  const CeedInt least = mode == CEED_GAUSS ? 1 : 2;
  REQUIRE(num_points >= least, CEED_ERROR_DIMENSION, "A %s rule has at least %d points, not %d",
          mode == CEED_GAUSS ? "Gauss" : "Lobatto", least, num_points);
  return 0;
}

int CeedGaussQuadrature(CeedInt num_points, CeedScalar *q_ref_1d, CeedScalar *q_weight_1d) {
  TRY(CheckRule(CEED_GAUSS, num_points));
  REQUIRE_POINTERS(q_ref_1d);
  QuadratureRule(CEED_GAUSS, num_points, q_ref_1d, q_weight_1d);
  return 0;
}

int CeedLobattoQuadrature(CeedInt num_points, CeedScalar *q_ref_1d, CeedScalar *q_weight_1d) {
  TRY(CheckRule(CEED_GAUSS_LOBATTO, num_points));
  REQUIRE_POINTERS(q_ref_1d);
  QuadratureRule(CEED_GAUSS_LOBATTO, num_points, q_ref_1d, q_weight_1d);
  return 0;
}

int CeedBasisCreateTensorH1Lagrange(Ceed ceed, CeedInt dim, CeedInt num_comp, CeedInt nodes_1d, CeedInt points_1d,
                                    CeedQuadMode quad_mode, CeedBasis *basis) {
  TRY(CheckTensorSizes(ceed, dim, num_comp, nodes_1d, points_1d));
  TRY(CheckRule(CEED_GAUSS_LOBATTO, nodes_1d));
  TRY(CheckRule(quad_mode, points_1d));
  const size_t num_entries = (size_t)points_1d * nodes_1d;
  CeedScalar *interp;
  TRY(NEW(2 * (num_entries + points_1d), &interp));
  CeedScalar *grad = interp + num_entries, *places = grad + num_entries, *weights = places + points_1d;
  QuadratureRule(quad_mode, points_1d, places, weights);
  int status = LagrangeMatrices(quad_mode, points_1d, nodes_1d, interp, grad);
  if (!status)
    status = CeedBasisCreateTensorH1(ceed, dim, num_comp, nodes_1d, points_1d, interp, grad, places, weights, basis);
  free(interp);
  return status;
}

static bool IsTopology(CeedElemTopology topology) {
  return topology == CEED_TOPOLOGY_LINE || topology == CEED_TOPOLOGY_TRIANGLE || topology == CEED_TOPOLOGY_QUAD ||
         (topology >= CEED_TOPOLOGY_TET && topology <= CEED_TOPOLOGY_HEX);
}

static int CreateDense(Ceed ceed, CeedFESpace space, CeedElemTopology topology, CeedInt num_comp, CeedInt num_nodes,
                       CeedInt num_points, Arrays given, CeedBasis *basis) {
  REQUIRE(IsTopology(topology), CEED_ERROR_DIMENSION, "Unknown element topology %d", topology);
  const struct CeedBasis_private shape = {.space = space,
                                          .topology = topology,
                                          .dim = (CeedInt)topology >> 16,
                                          .num_comp = num_comp,
                                          .num_nodes = num_nodes,
                                          .num_points = num_points};
  TRY(CheckSizes(ceed, shape.dim, 1, num_comp, num_nodes, num_points));
  return Create(ceed, &shape, given, basis);
}

int CeedBasisCreateH1(Ceed ceed, CeedElemTopology topology, CeedInt num_comp, CeedInt num_nodes, CeedInt num_points,
                      const CeedScalar *interp, const CeedScalar *grad, const CeedScalar *q_ref,
                      const CeedScalar *q_weights, CeedBasis *basis) {
  return CreateDense(ceed, CEED_FE_SPACE_H1, topology, num_comp, num_nodes, num_points,
                     (Arrays){interp, grad, q_ref, q_weights}, basis);
}

int CeedBasisCreateHdiv(Ceed ceed, CeedElemTopology topology, CeedInt num_comp, CeedInt num_nodes, CeedInt num_points,
                        const CeedScalar *interp, const CeedScalar *div, const CeedScalar *q_ref,
                        const CeedScalar *q_weights, CeedBasis *basis) {
  return CreateDense(ceed, CEED_FE_SPACE_HDIV, topology, num_comp, num_nodes, num_points,
                     (Arrays){interp, div, q_ref, q_weights}, basis);
}

int CeedBasisCreateHcurl(Ceed ceed, CeedElemTopology topology, CeedInt num_comp, CeedInt num_nodes, CeedInt num_points,
                         const CeedScalar *interp, const CeedScalar *curl, const CeedScalar *q_ref,
                         const CeedScalar *q_weights, CeedBasis *basis) {
  return CreateDense(ceed, CEED_FE_SPACE_HCURL, topology, num_comp, num_nodes, num_points,
                     (Arrays){interp, curl, q_ref, q_weights}, basis);
}
