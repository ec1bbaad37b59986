// The reference elements.
#include "mesh/shape.h"

#include <math.h>
#include <string.h>

// clang-format off
const Shape shapes[NUM_SHAPES] = {
  [POINT] = {.plural = "points", .num_vertices = 1, .num_entities = 1, .entities = {"0"}},
  [SEGMENT] = {
    .plural = "segments", .topology = CEED_TOPOLOGY_LINE,
    .dim = 1, .simplex_dim = 1, .num_vertices = 2, .num_entities = 3, .first_entity = {0, 2},
    .vertices = {{0}, {1}}, .axis_ends = {1},
    .entities = {"0", "1", "01"}},
  [TRIANGLE] = {
    .plural = "triangles", .topology = CEED_TOPOLOGY_TRIANGLE,
    .dim = 2, .simplex_dim = 2, .num_vertices = 3, .num_entities = 7, .first_entity = {0, 3, 6},
    .vertices = {{0, 0}, {1, 0}, {0, 1}}, .axis_ends = {1, 2},
    .entities = {"0", "1", "2", "01", "12", "20", "012"}},
  [QUADRILATERAL] = {
    .plural = "quadrilaterals", .topology = CEED_TOPOLOGY_QUAD,
    .dim = 2, .simplex_dim = 1, .num_vertices = 4, .num_entities = 9, .first_entity = {0, 4, 8},
    .vertices = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}, .axis_ends = {1, 3},
    .entities = {"0", "1", "2", "3", "01", "12", "23", "30", "0123"}},
  [TETRAHEDRON] = {
    .plural = "tetrahedra", .topology = CEED_TOPOLOGY_TET,
    .dim = 3, .simplex_dim = 3, .num_vertices = 4, .num_entities = 15, .first_entity = {0, 4, 10, 14},
    .vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .axis_ends = {1, 2, 3},
    .entities = {"0", "1", "2", "3", "01", "12", "20", "30", "32", "31", "021", "013", "032", "123", "0123"}},
  [PYRAMID] = {
    .plural = "pyramids", .topology = CEED_TOPOLOGY_PYRAMID,
    .dim = 3, .simplex_dim = 3, .num_vertices = 5, .num_entities = 19, .first_entity = {0, 5, 13, 18},
    .vertices = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}}, .axis_ends = {1, 3, 4},
    .entities = {"0", "1", "2", "3", "4", "01", "03", "04", "12", "14", "23", "24", "34",
                 "0321", "014", "124", "234", "304", "01234"}},
  [PRISM] = {
    .plural = "prisms", .topology = CEED_TOPOLOGY_PRISM,
    .dim = 3, .simplex_dim = 2, .num_vertices = 6, .num_entities = 21, .first_entity = {0, 6, 15, 20},
    .vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}}, .axis_ends = {1, 2, 3},
    .entities = {"0", "1", "2", "3", "4", "5", "01", "02", "03", "12", "14", "25", "34", "35", "45",
                 "0143", "0352", "1254", "021", "345", "012345"}},
  [HEXAHEDRON] = {
    .plural = "hexahedra", .topology = CEED_TOPOLOGY_HEX,
    .dim = 3, .simplex_dim = 1, .num_vertices = 8, .num_entities = 27, .first_entity = {0, 8, 20, 26},
    .vertices = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}},
    .axis_ends = {1, 3, 4},
    .entities = {"0", "1", "2", "3", "4", "5", "6", "7",
                 "01", "03", "04", "12", "15", "23", "26", "37", "45", "47", "56", "67",
                 "0321", "0154", "0473", "1265", "2376", "4567", "01234567"}},
};
// clang-format on

int EntityShape(const Shape *shape, int entity) {
  return entity == CellEntity(shape) ? (int)(shape - shapes) : POINT + (int)strlen(shape->entities[entity]) - 1;
}

unsigned EntityMask(const Shape *shape, int entity) {
  unsigned mask = 0;
  for (const char *digit = shape->entities[entity]; *digit; digit++) mask |= 1u << (*digit - '0');
  return mask;
}

// Whether moving along an axis leaves less room for the axes before it.
static bool Narrows(const Shape *shape, int axis) {
  return shape == &shapes[PYRAMID] ? axis == 2 : axis < shape->simplex_dim;
}

void Collapse(const Shape *shape, double point[3]) {
  double room = 1;
  for (int a = shape->dim - 1; a >= 0; a--) {
    point[a] *= room;
    if (Narrows(shape, a)) room -= point[a];
  }
}

double DistanceOutside(const Shape *shape, const double point[3]) {
  double room = 1, distance = -INFINITY;
  for (int a = shape->dim - 1; a >= 0; a--) {
    if (-point[a] > distance) distance = -point[a];
    if (point[a] - room > distance) distance = point[a] - room;
    if (Narrows(shape, a)) room -= point[a];
  }
  return distance;
}
