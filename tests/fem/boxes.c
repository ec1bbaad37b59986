#include "boxes.h"

SheafMesh CreateBox(const int counts[3], const double *heights) {
  static const char *const names[] = {"x0", "x1", "y0", "y1", "z0", "z1"};
  static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  const int strides[3] = {1, counts[0] + 1, (counts[0] + 1) * (counts[1] + 1)};
  const int num_points = strides[2] * (counts[2] + 1);
  double *coordinates = SCRATCH(double, 3 * num_points);
  SheafElementBlock blocks[7] = {{SHEAF_HEXAHEDRON, 0, 8, NULL}};
  SheafGroupEntry entries[7] = {{"first", 0, 0, 1, (const CeedInt[]){0}}};
  CeedInt *points[7];
  for (int b = 0; b < 7; b++) {
    if (b) blocks[b] = (SheafElementBlock){SHEAF_QUADRILATERAL, 0, 4, NULL};
    if (b) entries[b] = (SheafGroupEntry){names[b - 1], 0, b, 0, NULL};
    blocks[b].points = points[b] = SCRATCH(CeedInt, 8 * num_points);
  }
  for (int p = 0; p < num_points; p++) {
    int index[3];
    for (int a = 0; a < 3; a++) index[a] = p / strides[a] % (counts[a] + 1);
    for (int a = 0; a < 3; a++)
      coordinates[3 * p + a] = a == 2 && heights ? heights[index[a]] : (double)index[a] / counts[a];
    for (int b = 0; b < 7; b++) {
      const int across = b ? (b - 1) / 2 : 2, u = (across + 1) % 3, v = (across + 2) % 3;
      if (index[u] == counts[u] || index[v] == counts[v]) continue;
      if (b ? index[across] != (b - 1) % 2 * counts[across] : index[2] == counts[2]) continue;
      for (int k = 0; k < blocks[b].element_size; k++)
        *points[b]++ = p + corners[k % 4][0] * strides[u] + corners[k % 4][1] * strides[v] + k / 4 * strides[2];
      blocks[b].num_elements++;
    }
  }
  SheafMesh mesh;
  DONE(SheafMeshCreate(num_points, 3, coordinates, 7, blocks, 7, entries, &mesh));
  return mesh;
}
