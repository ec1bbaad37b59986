// The vertices, edges, faces and cells of a mesh (its entities), each numbered once however many elements share it.
#pragma once

#include "mesh/mesh.h"

// An entity's vertices in an order on which all its elements agree: the lowest-numbered, its neighbours in ascending
// order, then for a quadrilateral the opposite one. They are given as the element's own vertices.
typedef struct {
  int size, vertices[4];
} Frame;

// Borrows the mesh.
Topology TopologyCreate(const Mesh *mesh);
void TopologyClear(Topology *topology);

static inline const CeedInt *ElementEntities(const Topology *topology, int shape, CeedInt element) {
  return &topology->entities[shape][(size_t)element * shapes[shape].num_entities];
}

// For any entity but the cell.
Frame EntityFrame(const Topology *topology, int shape, CeedInt element, int entity);
