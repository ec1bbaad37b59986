// Meshes from arrays.
#include <math.h>

#include "support.h"

typedef struct {
  CeedInt num_axes;
  double points[21];
  CeedInt quadrilateral[4], triangles[6], edges[4];
  SheafElementBlock blocks[3];
  SheafGroupEntry entries[4];
} Input;

// A 2 x 1 rectangle, and a point that no element uses.
static Input *Rectangle(void) {
  static const CeedInt second[] = {1};
  Input *input = SCRATCH(Input, 1);
  *input =
      (Input){2,
              {0, 0, 1, 0, 2, 0, 0, 1, 1, 1, 2, 1, 1e40, 7},
              {0, 3, 4, 1},
              {1, 2, 5, 1, 5, 4},
              {0, 3, 5, 2},
              {{SHEAF_QUADRILATERAL, 1, 4, input->quadrilateral},
               {SHEAF_TRIANGLE, 2, 3, input->triangles},
               {SHEAF_SEGMENT, 2, 2, input->edges}},
              {{"most", 0, 0, 0, NULL}, {"end", 0, 2, 1, second}, {"most", 0, 1, 1, second}, {NULL, 4, 2, 0, NULL}}};
  return input;
}

static int Create(const Input *input, SheafMesh *mesh) {
  return SheafMeshCreate(7, input->num_axes, input->points, 3, input->blocks, 4, input->entries, mesh);
}

INNER_TEST(EntriesMakeGroups) {
  SheafMesh mesh;
  SheafMeshInfo info;
  ACCEPTED(Create(Rectangle(), &mesh));
  ACCEPTED(SheafMeshGetInfo(mesh, &info));
  CHECK(info.dim == 2 && info.order == 1 && info.num_points == 6 && info.num_groups == 3 && info.upper[0] == 2);
  CHECK(info.num_cells[SHEAF_TRIANGLE] == 2 && info.num_cells[SHEAF_QUADRILATERAL] == 1 &&
        !info.num_cells[SHEAF_SEGMENT]);
  CHECK_NEAR(MeasureNamed(mesh, 2, "most").size, 1.5, 1e-14);
  CHECK_NEAR(MeasureNamed(mesh, 1, "end").normal[0], 1, 1e-14);
  CHECK_NEAR(MeasureNamed(mesh, 1, "4").size, 2, 1e-14);
  REJECTED(SheafMeshGetGroup(mesh, 3, &(SheafGroupInfo){0}), "no group with index 3");
  ACCEPTED(SheafMeshDestroy(&mesh));
  CHECK(!mesh);
  ACCEPTED(SheafMeshDestroy(&mesh));
}

INNER_TEST(AFlatMeshMayLieInAnyCoordinatePlane) {
  for (int normal = 0; normal < 3; normal++) {
    Input *input = Rectangle();
    const double *flat = Rectangle()->points;
    input->num_axes = 3;
    for (int i = 0; i < 21; i++) input->points[i] = i % 3 == normal ? -5 : *flat++;
    SheafMesh mesh;
    SheafMeshInfo info;
    ACCEPTED(Create(input, &mesh));
    mesh = Refined(mesh);
    ACCEPTED(SheafMeshGetInfo(mesh, &info));
    CHECK(info.axes[0] < info.axes[1] && info.axes[2] == normal && info.upper[0] == 2 && info.upper[2] == -5);
    CHECK_NEAR(MeshVolume(mesh), 2, 1e-14);
    CHECK_NEAR(MeasureNamed(mesh, 1, "end").normal[0], 1, 1e-14);
    MeshRelease(mesh);
  }
}

#define CHECK_SPOILT(change, phrase)        \
  do {                                      \
    Input *input = Rectangle();             \
    SheafMesh mesh = NULL;                  \
    (change);                               \
    REJECTED(Create(input, &mesh), phrase); \
    CHECK(!mesh);                           \
  } while (0)

TEST(BadArraysAreExplained) {
  CHECK_SPOILT(input->num_axes = 1, "2 or 3 coordinates, not 1");
  CHECK_SPOILT(input->points[5] = NAN, "point 2 has the coordinate nan");
  CHECK_SPOILT(input->triangles[4] = 7, "element 2 uses point 7, but there are 7");
  CHECK_SPOILT(input->triangles[4] = -1, "element 2 uses point -1");
  CHECK_SPOILT(input->triangles[4] = 4, "element 2 is degenerate");
  CHECK_SPOILT(input->triangles[4] = 2, "elements 1 and 2 overlap");
  CHECK_SPOILT(input->blocks[1].element_size = 4,
               "triangles of 4 points, but those of orders 1 to 4 have 3, 6, 10 and 15");
  CHECK_SPOILT(input->blocks[0].shape = SHEAF_TETRAHEDRON, "but the points have 2 coordinates");
  CHECK_SPOILT(input->blocks[0].shape = SHEAF_NUM_SHAPES, "no SheafShape");
  CHECK_SPOILT(input->blocks[0].num_elements = -1, "there are -1 elements");
  CHECK_SPOILT(input->blocks[0].points = NULL, "is NULL");
  CHECK_SPOILT(input->entries[1].block = 3, "group entry 1 is for block 3");
  CHECK_SPOILT(input->entries[1].block = 0, "has element 1 of block 0, which has 1");
  CHECK_SPOILT(input->entries[1].name = NULL, "needs a name or a positive number");
  CHECK_SPOILT((input->entries[1].number = 4, input->entries[3].name = "ends"), "group 4 is called both");
  REJECTED(Create(Rectangle(), NULL), "SheafMeshCreate: mesh is NULL");
}
