// An unstructured mesh.
#include "mesh/mesh.h"

#include <math.h>

#include "base/runtime.h"
#include "mesh/topology.h"

void MeshRelease(Mesh *mesh) {
  for (int s = 0; s < NUM_SHAPES; s++) {
    Release(mesh->elements[s].points);
    Release(mesh->elements[s].tags);
  }
  Release(mesh->points);
  TopologyClear(&mesh->topology);
  Release(mesh);
}

Box MeshBox(const Mesh *mesh) {
  Box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, 0};
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Elements *elements = &mesh->elements[s];
    for (size_t i = 0; i < (size_t)elements->count * elements->size; i++) {
      for (int a = 0; a < 3; a++) {
        box.lower[a] = fmin(box.lower[a], mesh->points[elements->points[i]][a]);
        box.upper[a] = fmax(box.upper[a], mesh->points[elements->points[i]][a]);
      }
    }
  }
  for (int a = 0; a < 3; a++) box.size = fmax(box.size, box.upper[a] - box.lower[a]);
  return box;
}

double Distance(const double a[3], const double b[3]) {
  const double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
  return sqrt(x * x + y * y + z * z);
}
