// `sheaf solve` from end to end: read, refine, state the problem, solve, report and write.
#include "solve.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "failure.h"
#include "statements.h"

static const double quiet_seconds = 2;

// Since the first call.
static double Seconds(void) {
  static struct timespec start;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (!start.tv_sec) start = now;
  return (double)(now.tv_sec - start.tv_sec) + 1e-9 * (double)(now.tv_nsec - start.tv_nsec);
}

// Prints the line unless the job is young or the last is recent.
static int ShowProgress(void *data, const char *line) {
  static double last;
  (void)data;
  if (Seconds() - last >= quiet_seconds) fprintf(stderr, "[%.0f s] %s\n", last = Seconds(), line);
  return 0;
}

static void CheckOutput(const SolveOptions *options) {
  struct stat mesh, output;
  if (stat(options->mesh, &mesh) == 0 && stat(options->output, &output) == 0 && mesh.st_dev == output.st_dev &&
      mesh.st_ino == output.st_ino)
    Fail("the output %s would overwrite the mesh", options->output);
  Require(SheafCheckOutputPath(options->output));
}

typedef struct {
  const char *resource;
  Ceed ceed;
  char failure[4096];
} Opening;

static void *Open(void *data) {
  Opening *opening = data;
  const char *reason;
  if (SheafTryInit(opening->resource, &opening->ceed, &reason))
    snprintf(opening->failure, sizeof opening->failure, "%s", reason);
  return NULL;
}

static SheafMesh PrepareMesh(const SolveOptions *options) {
  SheafMesh read, refined;
  SheafMeshInfo info;
  Require(SheafMeshRead(options->mesh, &read));
  Require(SheafMeshGetInfo(read, &info));
  Require(SheafSpaceCheckSize(read, options->refine, options->degree,
                              strncmp(options->resource, "/gpu", 4) ? CEED_MEM_HOST : CEED_MEM_DEVICE));
  for (const Statement *probe = options->statements; probe < options->statements + options->num_statements; probe++) {
    if (probe->kind != PROBE) continue;
    double position[3];
    bool is_inside;
    ToCoordinates(&info, probe, position);
    Require(SheafMeshContains(read, -1, 1, position, &is_inside));
    if (!is_inside) Fail("the probe at %s is outside the mesh", probe->group);
  }
  ShowProgress(NULL, "refining the mesh");
  Require(SheafMeshRefine(read, options->refine, &refined));
  SheafMeshDestroy(&read);
  return refined;
}

static void PrintSummary(Ceed ceed, const SheafMeshInfo *info, const SolveOptions *options,
                         const SheafSolveReport *report) {
  static const char *const plurals[] = {[SHEAF_TRIANGLE] = "triangles",     [SHEAF_QUADRILATERAL] = "quadrilaterals",
                                        [SHEAF_TETRAHEDRON] = "tetrahedra", [SHEAF_PYRAMID] = "pyramids",
                                        [SHEAF_PRISM] = "prisms",           [SHEAF_HEXAHEDRON] = "hexahedra"};
  const char *resource, *separator = "elements: ";
  CeedGetResource(ceed, &resource);
  printf("resource: %s\n", resource);
  for (int s = 0; s < SHEAF_NUM_SHAPES; s++) {
    if (!info->num_cells[s]) continue;
    printf("%s%" CeedInt_FMT " %s", separator, info->num_cells[s], plurals[s]);
    separator = ", ";
  }
  printf("\ngeometry order: %d\n", info->order);
  printf("degree: %d\n", options->degree);
  printf("preconditioner: %s\n", preconditioner_names[report->preconditioner]);
  printf("unknowns: %" CeedInt_FMT "\n", report->unknowns);
  if (report->load_steps) printf("load steps: %d\nNewton steps: %d\n", report->load_steps, report->newton_steps);
  printf("iterations: %d\n", report->iterations);
}

// A vector is printed along x, y and z, even on a flat mesh.
static void PrintResult(const char *title, const char *place, const SheafMeshInfo *info, bool is_vector,
                        const double *values) {
  double xyz[3] = {0};
  for (int c = 0; is_vector && c < info->dim; c++) xyz[info->axes[c]] = values[c];
  printf(is_vector ? "%s %s: %.7g %.7g %.7g\n" : "%s %s: %.7g\n", title, place, is_vector ? xyz[0] : *values, xyz[1],
         xyz[2]);
}

static void PrintResults(SheafProblem problem, SheafMesh mesh, const SheafMeshInfo *info, const SolveOptions *options) {
  const bool is_known = options->physics == SHEAF_KNOWN_POISSON, is_solid = !is_known && options->physics != SHEAF_HEAT;
  double values[3], position[3];
  if (is_known) {
    Require(SheafProblemMeasureError(problem, SHEAF_CONSTANT(0), values));
    printf("L2 error: %.6e\n", *values);
  }
  for (int i = 0; i < info->num_groups && !is_known; i++) {
    SheafGroupInfo group;
    Require(SheafMeshGetGroup(mesh, i, &group));
    if (group.dim != info->dim - 1) continue;
    if (SheafProblemGetMean(problem, group.name, values)) {  // such as a surface that is on no cell
      fprintf(stderr, "sheaf: no results for '%s': %s\n", group.name, SheafFemGetErrorMessage());
      continue;
    }
    PrintResult("mean on", group.name, info, is_solid, values);
    Require(SheafProblemGetTotal(problem, group.name, values));
    PrintResult(is_solid ? "force on" : "heat into", group.name, info, is_solid, values);
  }
  for (const Statement *probe = options->statements; probe < options->statements + options->num_statements; probe++) {
    if (probe->kind != PROBE) continue;
    ToCoordinates(info, probe, position);
    Require(SheafProblemEvaluate(problem, 1, position, values));
    PrintResult("value at", probe->group, info, is_solid, values);
  }
}

void RunSolve(int argc, char **argv) {
  SolveOptions options = ParseSolveOptions(argc, argv);
  Seconds();
  if (options.output) CheckOutput(&options);
  // A GPU's driver takes about as long to start as a large mesh to refine.
  Opening opening = {.resource = options.resource};
  pthread_t opener;
  if (pthread_create(&opener, NULL, Open, &opening)) Fail("cannot start a thread");
  SheafMesh mesh = PrepareMesh(&options);
  pthread_join(opener, NULL);
  if (*opening.failure) Fail("%s", opening.failure);
  Ceed ceed = opening.ceed;
  SheafMeshInfo info;
  Require(SheafMeshGetInfo(mesh, &info));

  ShowProgress(NULL, "numbering nodes");
  SheafProblem problem;
  Require(SheafProblemCreate(ceed, mesh, options.physics, options.degree, &problem));
  for (int i = 0; i < options.num_statements; i++)
    if (options.statements[i].kind != PROBE) ApplyStatement(problem, mesh, options.physics, &options.statements[i]);
  SheafSolveReport report;
  options.solver.progress = ShowProgress;
  const double start = Seconds();
  Require(SheafProblemSolve(problem, &options.solver, &report));

  PrintSummary(ceed, &info, &options, &report);
  ShowProgress(NULL, "finding the results");
  PrintResults(problem, mesh, &info, &options);
  printf("setup seconds: %.4g\n", start + report.setup_seconds);
  printf("solve seconds: %.4g\n", report.solve_seconds);
  printf("unknowns per second: %.4g\n", report.solve_seconds > 0 ? report.unknowns / report.solve_seconds : 0);
  fflush(stdout);
  ShowProgress(NULL, "writing the results");
  if (options.output) Require(SheafProblemWrite(problem, options.output));
  SheafProblemDestroy(&problem);
  SheafMeshDestroy(&mesh);
  CeedDestroy(&ceed);
  free(options.statements);
}
