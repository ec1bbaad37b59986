// Restrictions with their bases.
#include "operators/fixture.h"

Space GridSpace(Ceed ceed, CeedInt dim, CeedInt across, CeedInt nodes_1d, CeedInt points_1d, CeedInt num_comp) {
  const CeedInt line = across * (nodes_1d - 1) + 1, total = CeedIntPow(line, dim);
  Space space = {.num_elem = CeedIntPow(across, dim),
                 .num_comp = num_comp,
                 .num_nodes = CeedIntPow(nodes_1d, dim),
                 .num_points = CeedIntPow(points_1d, dim),
                 .length = total * num_comp};
  CeedInt *offsets = SCRATCH(CeedInt, space.num_elem * space.num_nodes);
  for (CeedInt i = 0; i < space.num_elem * space.num_nodes; i++)
    for (CeedInt d = 0, elem = i / space.num_nodes, node = i % space.num_nodes; d < dim;
         d++, elem /= across, node /= nodes_1d)
      offsets[i] += (elem % across * (nodes_1d - 1) + node % nodes_1d) * CeedIntPow(line, d);
  space.offsets = offsets;
  OK(CeedElemRestrictionCreate(ceed, space.num_elem, space.num_nodes, num_comp, total, space.length, CEED_MEM_HOST,
                               CEED_COPY_VALUES, offsets, &space.restriction));
  OK(CeedBasisCreateTensorH1Lagrange(ceed, dim, num_comp, nodes_1d, points_1d, CEED_GAUSS, &space.basis));
  HoldRestriction(space.restriction);
  HoldBasis(space.basis);
  return space;
}

CeedVector GridCoordinates(Ceed ceed, CeedInt dim, CeedInt across, CeedInt nodes_1d) {
  const CeedInt degree = nodes_1d - 1, line = across * degree + 1, total = CeedIntPow(line, dim);
  CeedScalar *nodes = SCRATCH(CeedScalar, nodes_1d), *values = SCRATCH(CeedScalar, dim * total);
  OK(CeedLobattoQuadrature(nodes_1d, nodes, NULL));
  for (CeedInt i = 0; i < dim * total; i++) {
    const CeedInt along = i % total / CeedIntPow(line, i / total) % line, elem = along / degree;
    values[i] = (elem + (nodes[along % degree] + 1) / 2) / across;
  }
  return HoldVector(VectorFrom(ceed, dim * total, values));
}

static CeedElemRestriction ChainRestriction(Ceed ceed, CeedRestrictionType type, const Space *space) {
  const CeedInt count = space->num_elem * space->num_nodes;
  bool *signs = SCRATCH(bool, count);
  CeedInt8 *bands = SCRATCH(CeedInt8, 3 * count);
  for (CeedInt i = 0; i < count; i++) {
    signs[i] = RandomInt(0, 1);
    bands[3 * i] = i % space->num_nodes ? RandomInt(-1, 1) : 0;
    bands[3 * i + 1] = signs[i] ? -1 : 1;
    bands[3 * i + 2] = (i + 1) % space->num_nodes ? RandomInt(-1, 1) : 0;
  }
  CeedElemRestriction result;
  if (type == CEED_RESTRICTION_ORIENTED)
    OK(CeedElemRestrictionCreateOriented(ceed, space->num_elem, space->num_nodes, space->num_comp, 1, space->length,
                                         CEED_MEM_HOST, CEED_COPY_VALUES, space->offsets, signs, &result));
  else if (type == CEED_RESTRICTION_CURL_ORIENTED)
    OK(CeedElemRestrictionCreateCurlOriented(ceed, space->num_elem, space->num_nodes, space->num_comp, 1, space->length,
                                             CEED_MEM_HOST, CEED_COPY_VALUES, space->offsets, bands, &result));
  else
    OK(CeedElemRestrictionCreate(ceed, space->num_elem, space->num_nodes, space->num_comp, 1, space->length,
                                 CEED_MEM_HOST, CEED_COPY_VALUES, space->offsets, &result));
  return HoldRestriction(result);
}

Space ChainSpace(Ceed ceed, CeedFESpace kind, CeedRestrictionType type, CeedInt num_elem, CeedInt num_nodes,
                 CeedInt num_points, CeedInt num_comp) {
  CeedInt *offsets = SCRATCH(CeedInt, num_elem * num_nodes);
  for (CeedInt i = 0; i < num_elem * num_nodes; i++) offsets[i] = (i - i / num_nodes) * num_comp;
  Space space = {NULL,   NULL, num_elem, num_comp, num_nodes, num_points, (num_elem * (num_nodes - 1) + 1) * num_comp,
                 offsets};
  space.restriction = ChainRestriction(ceed, type, &space);
  const CeedInt size = 2 * num_nodes * num_points;
  const CeedScalar *numbers = RandomArray(2 * size + 3 * num_points), *places = numbers + 2 * size;
  OK((kind == CEED_FE_SPACE_H1     ? CeedBasisCreateH1
      : kind == CEED_FE_SPACE_HDIV ? CeedBasisCreateHdiv
                                   : CeedBasisCreateHcurl)(ceed, CEED_TOPOLOGY_TRIANGLE, num_comp, num_nodes,
                                                           num_points, numbers, numbers + size, places,
                                                           places + 2 * num_points, &space.basis));
  HoldBasis(space.basis);
  return space;
}

Space PointValues(Ceed ceed, CeedInt num_elem, CeedInt num_points, CeedInt num_comp) {
  Space space = {NULL, CEED_BASIS_NONE, num_elem, num_comp, num_points, num_points, num_elem * num_points * num_comp,
                 NULL};
  const CeedInt strides[3] = {1, num_points, num_points * num_comp};
  OK(CeedElemRestrictionCreateStrided(ceed, num_elem, num_points, num_comp, space.length, strides, &space.restriction));
  HoldRestriction(space.restriction);
  return space;
}

Space ScatteredValues(Ceed ceed, CeedInt num_elem, const CeedInt *counts, CeedInt num_comp) {
  CeedInt total = 0;
  for (CeedInt e = 0; e < num_elem; e++) total += counts[e];
  CeedInt *offsets = SCRATCH(CeedInt, num_elem + 1 + total);
  offsets[0] = num_elem + 1;
  for (CeedInt e = 0; e < num_elem; e++) offsets[e + 1] = offsets[e] + counts[e];
  for (CeedInt p = 0; p < total; p++) offsets[num_elem + 1 + p] = total - 1 - p;
  Space space = {.basis = CEED_BASIS_NONE, .num_elem = num_elem, .num_comp = num_comp, .length = total * num_comp};
  OK(CeedElemRestrictionCreateAtPoints(ceed, num_elem, total, num_comp, space.length, CEED_MEM_HOST, CEED_COPY_VALUES,
                                       offsets, &space.restriction));
  HoldRestriction(space.restriction);
  return space;
}
