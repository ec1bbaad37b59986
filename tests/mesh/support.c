// What the tests of meshes share.
#include "support.h"

#include <math.h>
#include <string.h>

#include "base/dense.h"
#include "mesh/quadrature.h"

static int Guarded(void (*body)(void)) {
  BEGIN_CALL();
  body();
  return EndCall();
}

void RunInner(void (*body)(void)) { ACCEPTED(Guarded(body)); }

void CheckRejected(const char *file, int line, int status, const char *phrase) {
  if (!status) FailTest(file, line, "accepted, but expected \"%s\"", phrase);
  if (!strstr(SheafFemGetErrorMessage(), phrase))
    FailTest(file, line, "\"%s\" lacks \"%s\"", SheafFemGetErrorMessage(), phrase);
}

Mesh *Read(const char *path) {
  Mesh *mesh = NULL;
  ACCEPTED(SheafMeshRead(path, &mesh));
  return mesh;
}

Mesh *ReadText(const char *text) { return Read(WriteFile("m.msh", text, strlen(text))); }

Mesh *Refined(Mesh *mesh) {
  Mesh *refined = NULL;
  ACCEPTED(SheafMeshRefine(mesh, 1, &refined));
  MeshRelease(mesh);
  return refined;
}

static void AddPoint(const Mesh *mesh, int dim, double weight, const double x[3], double t[3][3], Measure *measure) {
  if (dim == mesh->dim) {
    CHECK(Determinant(dim, t) > 0);
    measure->size += weight * Determinant(dim, t);
  } else if (dim == mesh->dim - 1) {
    double normal[3];
    if (dim == 1) t[1][2] = 1;
    for (int a = 0; a < 3; a++) {
      normal[a] = t[0][(a + 1) % 3] * t[1][(a + 2) % 3] - t[0][(a + 2) % 3] * t[1][(a + 1) % 3];
      measure->normal[a] += weight * normal[a];
      if (a < mesh->dim) measure->flux += weight * normal[a] * x[a];
    }
    measure->size += weight * Distance(normal, (double[3]){0});
  } else {
    measure->size += dim ? weight * Distance(t[0], (double[3]){0}) : weight;
  }
}

Measure MeasureGroup(const Mesh *mesh, const Group *group) {
  Measure measure = {0};
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!group->members[s].count) continue;
    Quadrature rule = QuadratureCreate(&shapes[s], 3 * mesh->order - (shapes[s].dim == 3));
    Tabulation table = Tabulate(&shapes[s], mesh->order, rule.count, rule.points);
    Mesh part = {.points = mesh->points};
    part.elements[s] = (Elements){.size = table.num_nodes, .points = MemberPoints(mesh, group, s)};
    for (CeedInt m = 0; m < group->members[s].count; m++) {
      for (int q = 0; q < rule.count; q++) {
        double x[3], tangents[3][3] = {{0}};
        MeshCombine(&part, s, m, &table.values[q * table.num_nodes], x);
        for (int a = 0; a < group->dim; a++)
          MeshCombine(&part, s, m, &table.gradients[(a * rule.count + q) * table.num_nodes], tangents[a]);
        AddPoint(mesh, group->dim, rule.weights[q], x, tangents, &measure);
      }
    }
    Release(part.elements[s].points);
    TabulationClear(&table);
    QuadratureClear(&rule);
  }
  return measure;
}

Measure MeasureNamed(const Mesh *mesh, int dim, const char *name) {
  return MeasureGroup(mesh, MeshFindGroup(mesh, 1u << dim, name));
}

double MeshVolume(const Mesh *mesh) {
  Group cells = {.dim = mesh->dim}, boundary = BoundaryGroup(mesh);
  for (int s = 0; s < NUM_SHAPES; s++)
    for (CeedInt e = 0; e < mesh->elements[s].count; e++) GroupAdd(&cells, s, e, CellEntity(&shapes[s]));
  const double volume = MeasureGroup(mesh, &cells).size;
  CHECK_NEAR(MeasureGroup(mesh, &boundary).flux / mesh->dim, volume, 1e-11 * volume);
  GroupClear(&cells);
  GroupClear(&boundary);
  return volume;
}

void RandomReference(const Shape *shape, bool may_touch, double point[3]) {
  for (int a = 0; a < 3; a++)
    point[a] = a >= shape->dim ? 0 : may_touch && !RandomInt(0, 2) ? RandomInt(0, 1) : RandomInt(1, 999) / 1000.0;
  Collapse(shape, point);
}
