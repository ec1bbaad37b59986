// Elements of every shape and order: as read, as numbered and as refined.
#include <math.h>

#include "support.h"

// Every element must put each of its nodes where the others do.
static void CheckNumbering(const Mesh *mesh, int degree) {
  Numbering numbering = NumberingCreate(mesh, degree);
  double *positions = PlacedPositions(&numbering, LagrangeNodes);
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!mesh->elements[s].count) continue;
    Tabulation table = TabulateAtNodes(&shapes[s], mesh->order, LagrangeNodes, degree, LagrangeNodes);
    for (int i = 0; i < mesh->elements[s].count * table.num_points; i++) {
      double x[3];
      MeshCombine(mesh, s, i / table.num_points, &table.values[i % table.num_points * table.num_nodes], x);
      CHECK(Distance(x, &positions[3 * numbering.nodes[s][i]]) < 1e-12);
    }
    TabulationClear(&table);
  }
  Release(positions);
  NumberingClear(&numbering);
}

// A node out of order would bend its element.
INNER_TEST(GmshNodesOfEveryOrderFallInPlace) {
  const char *paths[] = {SAMPLE("shapes1"), SAMPLE("shapes2"), SAMPLE("shapes3"), SAMPLE("shapes4"),
                         SAMPLE("shapes2_incomplete")};
  Mesh *straight = Read(paths[0]);
  for (int i = 0; i < 5; i++) {
    NoteOnFailure("%s", paths[i]);
    Mesh *mesh = Read(paths[i]);
    CHECK_EQUAL(mesh->order, i < 4 ? i + 1 : 2);
    for (int s = TETRAHEDRON; s < NUM_SHAPES; s++) {
      Tabulation linear = TabulateAtNodes(&shapes[s], 1, LagrangeNodes, mesh->order, LagrangeNodes);
      double vertices[MAX_VERTICES][3], bulge[3];
      ElementBulge(mesh, s, 0, &linear, vertices, bulge);
      CHECK_NEAR(bulge[0] + bulge[1] + bulge[2], 0, 1e-12);
      TabulationClear(&linear);
    }
    mesh = Refined(mesh);
    CHECK_NEAR(MeshVolume(mesh), MeshVolume(straight), 1e-12);
    MeshRelease(mesh);
  }
  MeshRelease(straight);
}

INNER_TEST(CurvedMeshesKeepTheirRegionAndConformWhenRefined) {
  const char *paths[] = {MESH("joint"), MESH("elbow"), MESH("disc")};
  for (int i = 0; i < 3; i++) {
    NoteOnFailure("%s", paths[i]);
    Mesh *mesh = Read(paths[i]);
    const double volume = MeshVolume(mesh);
    for (int degree = 1; degree <= 6; degree++) CheckNumbering(mesh, degree);
    Group boundary = BoundaryGroup(mesh);
    const int num_facets = GroupSize(&boundary);
    GroupClear(&boundary);
    mesh = Refined(mesh);
    CHECK_NEAR(MeshVolume(mesh), volume, 1e-12);
    CheckNumbering(mesh, 4);
    boundary = BoundaryGroup(mesh);
    CHECK_EQUAL(GroupSize(&boundary), num_facets << (mesh->dim - 1));
    GroupClear(&boundary);
    MeshRelease(mesh);
  }
}

INNER_TEST(APyramidBecomesSixAndFourTetrahedra) {
  const double points[] = {0, 0, 0, 1, 0, 0, 1, 1, 0.3, 0, 1, 0, 0.5, 0.5, 0.2};
  SheafMesh mesh, refined;
  ACCEPTED(SheafMeshCreate(5, 3, points, 1, &(SheafElementBlock){SHEAF_PYRAMID, 1, 5, (CeedInt[]){0, 3, 2, 1, 4}}, 0,
                           NULL, &mesh));
  ACCEPTED(SheafMeshRefine(mesh, 2, &refined));
  CHECK(refined->elements[PYRAMID].count == 36 && refined->elements[TETRAHEDRON].count == 56);
  CHECK_EQUAL(refined->num_points, 55);
  CHECK_NEAR(MeshVolume(refined), (0.2 - 0.3 / 4) / 3, 1e-14);
  MeshRelease(refined);
  REJECTED(SheafMeshRefine(mesh, 12, &refined), "there would be 135262171136 elements");
  REJECTED(SheafMeshRefine(mesh, -1, &refined), "0 to 12 times");
  MeshRelease(mesh);
}

// A cubic square under x -> (x - 0.31)^3 / 3 + least x, whose Jacobian is lowest, at `least`, on no regular sample.
static int CreateSqueezed(double least) {
  static const char order[] = "00 30 33 03 10 20 31 32 23 13 02 01 11 21 22 12";
  double points[16][2];
  CeedInt nodes[16];
  for (int n = 0; n < 16; n++) {
    const double x = (order[3 * n] - '0') / 3.0;
    points[n][0] = pow(x - 0.31, 3) / 3 + least * x;
    points[n][1] = order[3 * n + 1] - '0';
    nodes[n] = n;
  }
  SheafMesh mesh = NULL;
  const int status =
      SheafMeshCreate(16, 2, *points, 1, &(SheafElementBlock){SHEAF_QUADRILATERAL, 1, 16, nodes}, 0, NULL, &mesh);
  MeshRelease(mesh);
  return status;
}

TEST(ANarrowFoldIsFound) {
  ACCEPTED(CreateSqueezed(1e-4));
  REJECTED(CreateSqueezed(-1e-4), "element 0 is tangled");
}

// Its Jacobian is positive at the corners and at the middle of every edge and face.
TEST(AHexahedronMayBeTangledWithin) {
  const double points[] = {1, 1, 0, -1, 1, 0, -1, -1, 0, 1, -1, 0, -2, -4, 1, 2, -4, 1, 2, 4, 1, -2, 4, 1};
  SheafMesh mesh;
  const SheafElementBlock block = {SHEAF_HEXAHEDRON, 1, 8, (CeedInt[]){0, 1, 2, 3, 4, 5, 6, 7}};
  REJECTED(SheafMeshCreate(8, 3, points, 1, &block, 0, NULL, &mesh), "is tangled");
}

INNER_TEST(NeighboursLieNearInMemory) {
  Mesh *mesh = Read(MESH("cooler"));
  const Elements *cells = &mesh->elements[TETRAHEDRON];
  double path = 0;
  for (CeedInt e = 1; e < cells->count; e++)
    path += Distance(mesh->points[*ElementPoints(cells, e)], mesh->points[*ElementPoints(cells, e - 1)]);
  CHECK(path / cells->count < 6);  // the mesh size; in Gmsh's order it is over twice that
  MeshRelease(mesh);
}
