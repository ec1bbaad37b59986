// The reference elements.
#include "mesh/shape.h"

#include <string.h>

// clang-format off
const Shape shapes[NUM_SHAPES] = {
  [TRIANGLE] = {
    .plural = "triangles", .topology = CEED_TOPOLOGY_TRIANGLE,
    .dim = 2, .simplex_dim = 2, .num_vertices = 3, .num_entities = 7, .axis_ends = {1, 2},
    .vertices = {{0, 0}, {1, 0}, {0, 1}},
    .entities = {"0", "1", "2", "01", "12", "20", "012"}},
  [QUADRILATERAL] = {
    .plural = "quadrilaterals", .topology = CEED_TOPOLOGY_QUAD,
    .dim = 2, .simplex_dim = 1, .num_vertices = 4, .num_entities = 9, .axis_ends = {1, 3},
    .vertices = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
    .entities = {"0", "1", "2", "3", "01", "12", "23", "30", "0123"}},
  [TETRAHEDRON] = {
    .plural = "tetrahedra", .topology = CEED_TOPOLOGY_TET,
    .dim = 3, .simplex_dim = 3, .num_vertices = 4, .num_entities = 15, .axis_ends = {1, 2, 3},
    .vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    .entities = {"0", "1", "2", "3", "01", "12", "20", "30", "32", "31", "012", "013", "023", "123", "0123"}},
  [PRISM] = {
    .plural = "prisms", .topology = CEED_TOPOLOGY_PRISM,
    .dim = 3, .simplex_dim = 2, .num_vertices = 6, .num_entities = 21, .axis_ends = {1, 2, 3},
    .vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}},
    .entities = {"0", "1", "2", "3", "4", "5", "01", "02", "03", "12", "14", "25", "34", "35", "45",
                 "0143", "0253", "1254", "012", "345", "012345"}},
  [HEXAHEDRON] = {
    .plural = "hexahedra", .topology = CEED_TOPOLOGY_HEX,
    .dim = 3, .simplex_dim = 1, .num_vertices = 8, .num_entities = 27, .axis_ends = {1, 3, 4},
    .vertices = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}},
    .entities = {"0", "1", "2", "3", "4", "5", "6", "7",
                 "01", "03", "04", "12", "15", "23", "26", "37", "45", "47", "56", "67",
                 "0321", "0154", "0473", "1265", "2376", "4567", "01234567"}},
};
// clang-format on

bool IsFacet(const Shape *shape, int entity) {
  return entity < shape->num_entities - 1 && (int)strlen(shape->entities[entity]) >= shape->dim;
}

unsigned EntityMask(const Shape *shape, int entity) {
  unsigned mask = 0;
  for (const char *digit = shape->entities[entity]; *digit; digit++) mask |= 1u << (*digit - '0');
  return mask;
}
