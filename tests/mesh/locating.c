// Finding the elements that hold points.
#include <math.h>

#include "mesh/locate.h"
#include "support.h"

static void Position(const Mesh *mesh, const Lagrange *maps, Location at, double x[3]) {
  double values[MAX_ELEMENT_POINTS], gradients[3 * MAX_ELEMENT_POINTS];
  LagrangeEvaluate(&maps[at.shape], at.reference, values, gradients, MAX_ELEMENT_POINTS);
  MeshCombine(mesh, at.shape, at.element, values, x);
}

INNER_TEST(PointsOfEveryElementAreFoundAgain) {
  const char *paths[] = {MESH("joint"), MESH("elbow"), MESH("disc"), MESH("cooler"), MESH("demo"), SAMPLE("shapes4")};
  for (int i = 0; i < 6; i++) {
    Mesh *mesh = Read(paths[i]);
    Locator *locator = LocatorCreate(mesh, NULL);
    Lagrange maps[NUM_SHAPES];
    for (int s = 0; s < NUM_SHAPES; s++) maps[s] = LagrangeCreate(&shapes[s], mesh->order, LagrangeNodes);
    for (int s = 0; s < NUM_SHAPES; s++) {
      for (int trial = 0; mesh->elements[s].count && trial < 500 + 2 * mesh->elements[s].count; trial++) {
        const bool may_touch = RandomInt(0, 1);
        Location wanted = {s, trial % mesh->elements[s].count, {0}};
        RandomReference(&shapes[s], may_touch, wanted.reference);
        NoteOnFailure("%s, %s, (%g, %g, %g)", paths[i], shapes[s].plural, wanted.reference[0], wanted.reference[1],
                      wanted.reference[2]);
        double x[3], y[3];
        Position(mesh, maps, wanted, x);
        const Location found = Locate(locator, x);
        CHECK(may_touch ? found.element >= 0 : found.element == wanted.element && found.shape == s);
        CHECK(DistanceOutside(&shapes[found.shape], found.reference) < 1e-7);
        Position(mesh, maps, found, y);
        CHECK(Distance(x, y) < 1e-8 * mesh->box.size);
      }
    }
    for (int s = 0; s < NUM_SHAPES; s++) LagrangeClear(&maps[s]);
    LocatorDestroy(locator);
    MeshRelease(mesh);
  }
}

TEST(ContainmentFollowsCurvesAndGroups) {
  enum { COUNT = 2000 };
  Mesh *mesh = Refined(Read(MESH("joint")));
  double(*points)[3] = Scratch(COUNT, sizeof *points);
  for (int i = 0; i < COUNT; i++) {
    const double radius = (double[]){0.99, 1, 1.5, 2, 2.01}[i % 5], angle = RandomInt(0, 157) / 100.0;
    points[i][0] = radius * cos(angle), points[i][1] = radius * sin(angle),
    points[i][2] = RandomInt(-7, 9) / 10.0 + 0.05;
  }
  points[0][1] = NAN, points[5][2] = INFINITY;
  bool *inside = SCRATCH(bool, COUNT), *below = SCRATCH(bool, COUNT);
  ACCEPTED(SheafMeshContains(mesh, -1, COUNT, *points, inside));
  ACCEPTED(SheafMeshContains(mesh, 0, COUNT, *points, below));
  SheafLocation *locations = SCRATCH(SheafLocation, COUNT);
  ACCEPTED(SheafMeshLocate(mesh, COUNT, *points, locations));
  for (int i = 0; i < COUNT; i++) {
    CHECK((locations[i].cell >= 0) == inside[i] &&
          (!inside[i] || (locations[i].shape == SHEAF_HEXAHEDRON) == below[i]));
    NoteOnFailure("(%g, %g, %g)", points[i][0], points[i][1], points[i][2]);
    CHECK(inside[i] == (i % 5 % 4 != 0));
    CHECK(below[i] == (inside[i] && points[i][2] < 0));
  }
  REJECTED(SheafMeshContains(mesh, 2, 1, *points, inside), "group 'joint' is not one of cells");
  MeshRelease(mesh);
}
