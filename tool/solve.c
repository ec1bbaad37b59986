// `sheaf solve` from end to end: read, check, refine, discretise, iterate, report and write.
#include "solve.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/runtime.h"
#include "io/gmsh.h"
#include "io/vtu.h"
#include "mesh/refine.h"
#include "solve_options.h"
#include "solver/multigrid.h"
#include "solver/poisson.h"

enum { MAX_DENSE_DEGREE = 10, MAX_POINTS = 1 << 30, MAX_ITERATIONS = 100000 };
static const double tolerance = sizeof(CeedScalar) == sizeof(double) ? 1e-12 : 1e-6;

typedef struct {
  int iterations;
  double setup_seconds, solve_seconds;
} Effort;

static void CheckOutput(const SolveOptions *options) {
  struct stat mesh, output;
  if (stat(options->mesh, &mesh) == 0 && stat(options->output, &output) == 0 && mesh.st_dev == output.st_dev &&
      mesh.st_ino == output.st_ino)
    Fail("the output %s would overwrite the mesh", options->output);
  VtuCheckPath(options->output);
}

// Refuses a job that is too large, from the counts alone.
static void CheckSize(Ceed ceed, const Mesh *mesh, const SolveOptions *options) {
  if (options->degree > MAX_DENSE_DEGREE && (mesh->elements[TETRAHEDRON].count || mesh->elements[PRISM].count))
    Fail("the degree is %d, but can be at most %d with tetrahedra or prisms", options->degree, MAX_DENSE_DEGREE);
  double elements = 0, bytes = 0;  // of the indices and the metric terms alone: the rest at least doubles that
  for (int s = 0; s < NUM_SHAPES; s++) {
    const double count = ldexp(mesh->elements[s].count, mesh->dim * options->refine);
    const int terms = IsOnDevice(ceed) ? 0 : 3 * (mesh->dim - 1) * QuadratureCount(&shapes[s], options->degree);
    elements += count;
    bytes +=
        count * (double)(2 * sizeof(CeedInt) * LatticeCount(&shapes[s], options->degree) + sizeof(CeedScalar) * terms);
  }
  const double most = floor(MAX_POINTS / pow(1 + fmax(options->degree, mesh->order), mesh->dim));
  if (elements > most)
    Fail("there would be %.0f elements, but the limit at degree %d is %.0f; lower --refine or --degree", elements,
         options->degree, most);
  const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  if (memory > 0 && bytes > memory)
    Fail("%.0f elements of degree %d need over %.1f GB of memory, but there is %.1f GB; lower --refine or --degree",
         elements, options->degree, 1e-9 * bytes, 1e-9 * memory);
}

// Returns the number of iterations that it took to reduce the preconditioned residual by the tolerance.
static int Iterate(Cg *cg, CeedVector solution) {
  CgStart(cg);
  const double initial = cg->energy;
  for (int iterations = 0; initial != 0; iterations++) {
    const double residual = sqrt(cg->energy / initial);
    if (!isfinite(residual) || initial < 0)
      Fail("conjugate gradients broke down after %d iterations (NaN, or an indefinite system); are elements very thin?",
           iterations);
    if (residual <= tolerance) return iterations;
    if (iterations == MAX_ITERATIONS)
      Fail("no convergence in %d iterations: the residual is %.1e of the first, and must reach %.0e", iterations,
           residual, tolerance);
    Progress("iteration %d: residual %.1e, to reach %.0e", iterations, residual, tolerance);
    CgStep(cg, solution);
  }
  return 0;
}

// Finds the unknowns of `solution`, which has the boundary values.
static Effort FindUnknowns(const Space *space, PreconditionerKind kind, CeedVector solution) {
  Progress("setting up the operator: %" CeedInt_FMT " unknowns", space->numbering.num_interior);
  System system = CreateStiffness(space);
  Level *multigrid = kind == PRECONDITIONER_MULTIGRID ? MultigridCreate(space, system) : NULL;
  CeedVector inverse_diagonal = kind == PRECONDITIONER_JACOBI ? CreateInverseDiagonal(system) : NULL;
  Cg cg = CgCreate(system, multigrid          ? MultigridCycle(multigrid)
                           : inverse_diagonal ? Jacobi(inverse_diagonal)
                                              : (Preconditioner){0});
  if (IsOnDevice(system.ceed)) {  // an idle pass compiles the kernels that set-up has not used
    CgStart(&cg);
    DotEvaluate(&cg.direction_dot);
  }
  CeedVector load = CreateLoad(space);
  CeedOperatorApply(system.op, solution, cg.residual, CEED_REQUEST_IMMEDIATE);
  CeedVectorAXPBY(cg.residual, 1, -1, load);
  CeedVectorDestroy(&load);
  if (IsOnDevice(system.ceed)) DotEvaluate(&cg.residual_dot);  // waits for set-up to end

  Effort effort = {.setup_seconds = Seconds()};
  effort.iterations = Iterate(&cg, solution);
  effort.solve_seconds = Seconds() - effort.setup_seconds;

  CgClear(&cg);
  CeedVectorDestroy(&inverse_diagonal);
  MultigridDestroy(multigrid);
  CeedOperatorDestroy(&system.op);
  return effort;
}

static void Report(const Space *space, const SolveOptions *options, Effort effort, double error) {
  const Mesh *mesh = space->geometry->mesh;
  const CeedInt unknowns = space->numbering.num_interior;
  const char *resource, *separator = "elements: ";
  CeedGetResource(space->geometry->ceed, &resource);
  printf("resource: %s\n", resource);
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!mesh->elements[s].count) continue;
    printf("%s%" CeedInt_FMT " %s", separator, mesh->elements[s].count, shapes[s].plural);
    separator = ", ";
  }
  printf("\ngeometry order: %d\n", mesh->order);
  printf("degree: %d\n", options->degree);
  printf("preconditioner: %s\n", preconditioner_names[options->preconditioner]);
  printf("unknowns: %" CeedInt_FMT "\n", unknowns);
  printf("iterations: %d\n", effort.iterations);
  printf("L2 error: %.6e\n", error);
  printf("setup seconds: %.4g\n", effort.setup_seconds);
  printf("solve seconds: %.4g\n", effort.solve_seconds);
  printf("unknowns per second: %.4g\n", effort.solve_seconds > 0 ? unknowns / effort.solve_seconds : 0);
  fflush(stdout);
}

static void WriteSolution(const char *path, const Space *space, CeedVector solution) {
  const Numbering *numbering = &space->numbering;
  Progress("writing %s", path);
  double *positions = NodePositions(numbering, 0);
  double *values = Allocate(numbering->count, 2 * sizeof *values), *errors = values + numbering->count;
  const CeedScalar *computed;
  CeedVectorGetArrayRead(solution, CEED_MEM_HOST, &computed);
  for (CeedSize i = 0; i < numbering->count; i++) {
    values[i] = computed[i];
    errors[i] = values[i] - ExactValue(space->geometry, &positions[3 * i]);
  }
  CeedVectorRestoreArrayRead(solution, &computed);
  VtuWrite(path, numbering, 2, (NodeField[]){{"u", 1, values}, {"error", 1, errors}});
  Release(positions);
  Release(values);
}

static void SolveOn(const Geometry *geometry, const SolveOptions *options) {
  Progress("numbering nodes");
  Space space = SpaceCreate(geometry, options->degree);
  CeedVector solution = CreateBoundaryValues(&space);
  Effort effort = {.setup_seconds = Seconds()};
  if (space.numbering.num_interior) effort = FindUnknowns(&space, options->preconditioner, solution);
  Progress("measuring the error");
  const double error = L2Error(&space, solution);
  if (!isfinite(error)) Fail("the error is not a number: the solve broke down");
  Report(&space, options, effort, error);
  if (options->output) WriteSolution(options->output, &space, solution);
  CeedVectorDestroy(&solution);
  SpaceClear(&space);
}

void RunSolve(char **arguments) {
  const SolveOptions options = ParseSolveOptions(arguments);
  Seconds();
  if (options.output) CheckOutput(&options);
  Ceed ceed = OpenCeed(options.resource);
  Mesh *mesh = GmshRead(options.mesh);
  CheckSize(ceed, mesh, &options);
  const Box box = MeshBox(mesh);  // taken first, so that refinement does not change the problem
  for (int i = 0; i < options.refine; i++) {
    Progress("refining: %d of %d", i + 1, options.refine);
    Mesh *fine = MeshRefine(mesh);
    MeshRelease(mesh);
    mesh = fine;
  }
  Geometry geometry = GeometryCreate(ceed, mesh, box);
  SolveOn(&geometry, &options);
  GeometryClear(&geometry);
  MeshRelease(mesh);
  CeedDestroy(&ceed);
}
