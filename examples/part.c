// A cooler from Gmsh: how hot the chip under it gets, and how far it bends when the chip pushes on it.
// usage: part [RESOURCE [MESH]]   The mesh is meshes/cooler.msh, in millimetres; the other units are W, N and degrees
// C.
#include <math.h>
#include <sheaf/fem.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEGREE = 2 };

static void Check(int status) {
  if (!status) return;
  fprintf(stderr, "%s\n", SheafFemGetErrorMessage());
  exit(1);
}

// Returns whether all the heat that enters also leaves.
static bool SolveHeat(Ceed ceed, SheafMesh mesh, double area) {
  SheafProblem heat;
  double temperature, bolts, air;
  Check(SheafProblemCreate(ceed, mesh, SHEAF_HEAT, DEGREE, &heat));
  Check(SheafProblemSetConductivity(heat, "aluminium", SHEAF_CONSTANT(0.2)));
  Check(SheafProblemSetConductivity(heat, "copper", SHEAF_CONSTANT(0.4)));
  Check(SheafProblemSetFlux(heat, "chip", SHEAF_CONSTANT(0.25)));
  Check(SheafProblemFix(heat, "bolts", SHEAF_ALL, SHEAF_CONSTANT(40)));
  Check(SheafProblemSetConvection(heat, "air", SHEAF_CONSTANT(1e-4), SHEAF_CONSTANT(25)));
  Check(SheafProblemSolve(heat, NULL, NULL));
  Check(SheafProblemGetMean(heat, "chip", &temperature));
  Check(SheafProblemGetTotal(heat, "bolts", &bolts));
  Check(SheafProblemGetTotal(heat, "air", &air));
  Check(SheafProblemWrite(heat, "temperature.vtu"));
  SheafProblemDestroy(&heat);
  printf("The chip is at %.2f C; %.2f W leave by the bolts, and %.2f W by the air.\n", temperature, -bolts, -air);
  return fabs((bolts + air) / (0.25 * area) + 1) < 1e-2;
}

// Returns whether the bolts hold all the load.
static bool SolveStress(Ceed ceed, SheafMesh mesh, double area) {
  SheafProblem solid;
  double displacement[3], reaction[3];
  Check(SheafProblemCreate(ceed, mesh, SHEAF_ELASTICITY, DEGREE, &solid));
  Check(SheafProblemSetModuli(solid, "aluminium", SHEAF_CONSTANT(7e4), SHEAF_CONSTANT(0.33)));
  Check(SheafProblemSetModuli(solid, "copper", SHEAF_CONSTANT(1.17e5), SHEAF_CONSTANT(0.34)));
  Check(SheafProblemFix(solid, "bolts", SHEAF_ALL, SHEAF_CONSTANT(0, 0, 0)));
  Check(SheafProblemSetPressure(solid, "chip", SHEAF_CONSTANT(2)));
  Check(SheafProblemSolve(solid, NULL, NULL));
  Check(SheafProblemGetMean(solid, "chip", displacement));
  Check(SheafProblemGetTotal(solid, "bolts", reaction));
  Check(SheafProblemWrite(solid, "stress.vtu"));
  SheafProblemDestroy(&solid);
  printf("The chip rises by %.5f mm, and the bolts hold %.1f N.\n", displacement[2], -reaction[2]);
  return fabs(reaction[2] / (2 * area) + 1) < 1e-2;
}

int main(int argc, char **argv) {
  const double chip_area = acos(-1) * 7 * 7;
  Ceed ceed;
  SheafMesh mesh;
  CeedInit(argc > 1 ? argv[1] : "/cpu/self", &ceed);
  Check(SheafMeshRead(argc > 2 ? argv[2] : "../meshes/cooler.msh", &mesh));
  const bool is_balanced = SolveHeat(ceed, mesh, chip_area), is_held = SolveStress(ceed, mesh, chip_area);
  SheafMeshDestroy(&mesh);
  CeedDestroy(&ceed);
  return is_balanced && is_held ? 0 : 1;
}
