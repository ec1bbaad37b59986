// An unstructured mesh.
#include "mesh/mesh.h"

#include <math.h>
#include <string.h>

#include "base/dense.h"
#include "base/runtime.h"
#include "mesh/group.h"

Mesh *MeshAllocate(int dim, int order) {
  Mesh *mesh = Allocate(1, sizeof *mesh);
  atomic_init(&mesh->references, 1);
  mesh->dim = dim;
  mesh->order = order;
  for (int a = 0; a < 3; a++) mesh->axes[a] = a;
  for (int s = 0; s < NUM_SHAPES; s++) mesh->elements[s].size = LatticeCount(&shapes[s], order);
  return mesh;
}

Mesh *MeshRetain(const Mesh *mesh) {
  atomic_fetch_add(&((Mesh *)mesh)->references, 1);
  return (Mesh *)mesh;
}

void MeshRelease(const Mesh *mesh) {
  if (!mesh || atomic_fetch_sub(&((Mesh *)mesh)->references, 1) > 1) return;
  for (int s = 0; s < NUM_SHAPES; s++) {
    Release(mesh->elements[s].points);
    Release(mesh->elements[s].entities);
    Release(mesh->elements[s].tags);
  }
  for (int g = 0; g < mesh->num_groups; g++) GroupClear(&mesh->groups[g]);
  Release(mesh->groups);
  Release(mesh->is_boundary);
  Release(mesh->points);
  MeshRelease(mesh->parent);
  Release((Mesh *)mesh);
}

Box PointsBox(const Mesh *mesh) {
  Box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, 0};
  for (CeedInt i = 0; i < mesh->num_points; i++) {
    for (int a = 0; a < 3; a++) {
      box.lower[a] = Lesser(box.lower[a], mesh->points[i][a]);
      box.upper[a] = Greater(box.upper[a], mesh->points[i][a]);
    }
  }
  for (int a = 0; a < 3; a++) box.size = Greater(box.size, box.upper[a] - box.lower[a]);
  return box;
}

void ElementBulge(const Mesh *mesh, int shape, CeedInt element, const Tabulation *linear, double (*vertices)[3],
                  double bulge[3]) {
  const CeedInt *points = ElementPoints(&mesh->elements[shape], element);
  const int n = linear->num_nodes;
  for (int i = 0, v = 0; v < n; i++)  // vertices come in the same order in every lattice
    if (linear->values[i * n + v] > 1 - 1e-9) memcpy(vertices[v++], mesh->points[points[i]], sizeof *vertices);
  bulge[0] = bulge[1] = bulge[2] = 0;
  for (int i = 0; i < linear->num_points && mesh->order > 1; i++) {
    for (int a = 0; a < 3; a++) {
      double gap = mesh->points[points[i]][a] - vertices[0][a];
      for (int v = 1; v < n; v++) gap -= linear->values[i * n + v] * (vertices[v][a] - vertices[0][a]);
      bulge[a] = Greater(bulge[a], fabs(gap));
    }
  }
}

double *PlacePoints(const Mesh *mesh, Placement *from, int degree, Placement *to, CeedInt count,
                    CeedInt *const nodes[NUM_SHAPES]) {
  double *positions = Allocate(count, sizeof(double[3]));
  bool *is_done = Allocate(count, sizeof *is_done);
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!mesh->elements[s].count) continue;
    Tabulation table = TabulateAtNodes(&shapes[s], mesh->order, from, degree, to);
    const CeedInt *next = nodes[s];
    for (CeedInt e = 0; e < mesh->elements[s].count; e++) {
      for (int n = 0; n < table.num_points; n++) {
        const size_t i = *next++;
        if (is_done[i]) continue;
        is_done[i] = true;
        MeshCombine(mesh, s, e, &table.values[n * table.num_nodes], &positions[3 * i]);
        if (mesh->dim == 2) positions[3 * i + 2] = mesh->points[0][2];  // free of rounding
      }
    }
    TabulationClear(&table);
  }
  Release(is_done);
  return positions;
}

void MeshRespace(Mesh *mesh) {
  if (mesh->order <= 2) return;
  CeedInt *nodes[NUM_SHAPES];
  for (int s = 0; s < NUM_SHAPES; s++) nodes[s] = mesh->elements[s].points;
  double *points = PlacePoints(mesh, LatticeEvenPoints, mesh->order, LagrangeNodes, mesh->num_points, nodes);
  Release(mesh->points);
  mesh->points = (double(*)[3])points;
}

double Distance(const double a[3], const double b[3]) {
  const double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
  return sqrt(x * x + y * y + z * z);
}
