// The public functions of spaces, and for operators of the user's own.
#include "api/handles.h"
#include "physics/solve.h"
#include "solver/krylov.h"

enum { MAX_EXACTNESS = 40, MAX_REFINEMENTS = 12 };

int SheafSpaceCreate(Ceed ceed, SheafMesh mesh, CeedInt degree, CeedInt num_components, SheafSpace *space) {
  BEGIN_CEED_CALL(ceed);
  REQUIRE_ARGUMENT(mesh), REQUIRE_ARGUMENT(space);
  Pool *pool = PoolCreate();
  SheafSpace created = Keep(pool, Allocate(1, sizeof *created));
  *created = (struct SheafSpace_private){pool, CreateSpace(pool, ceed, mesh, degree, num_components)};
  *space = created;
  return END_CEED_CALL();
}

int SheafSpaceCheckSize(SheafMesh mesh, CeedInt refinements, CeedInt degree, CeedMemType memory) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(mesh);
  if (refinements < 0 || refinements > MAX_REFINEMENTS)
    Fail("a mesh can be refined from 0 to %d times, not %d", MAX_REFINEMENTS, refinements);
  CheckSize(mesh, refinements, degree, memory == CEED_MEM_DEVICE);
  return EndCall();
}

int SheafSpaceDestroy(SheafSpace *space) {
  if (space && *space) Release((*space)->pool);
  if (space) *space = NULL;
  return CEED_ERROR_SUCCESS;
}

int SheafSpaceGetNumNodes(SheafSpace space, CeedInt *num_nodes) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(space), REQUIRE_ARGUMENT(num_nodes);
  *num_nodes = space->space->numbering.count;
  return EndCall();
}

int SheafSpaceGetPositions(SheafSpace space, double *positions) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(space), REQUIRE_ARGUMENT(positions);
  const Numbering *numbering = &space->space->numbering;
  double *all = PlacedPositions(numbering, LagrangeNodes);
  for (CeedSize i = 0; i < numbering->count; i++)
    for (int c = 0; c < numbering->mesh->dim; c++) *positions++ = all[3 * i + c];
  Release(all);
  return EndCall();
}

int SheafSpaceGetCells(SheafSpace space, SheafShape shape, CeedInt exactness, SheafCells *cells) {
  BEGIN_CEED_CALL(CeedOfSpace(space));
  REQUIRE_ARGUMENT(cells);
  const Space *own = space->space;
  const int s = shape;
  if (s < 0 || s >= NUM_SHAPES) Fail("there is no shape %d", shape);
  if (!own->restrictions[s]) Fail("the mesh has no cells that are %s", shapes[s].plural);
  if (exactness < 0 || exactness > MAX_EXACTNESS)
    Fail("the exactness is %d, but must be from 0 to %d", exactness, MAX_EXACTNESS);
  const Geometry *geometry = CreateGeometry(scratch, own->ceed, MeshOf(own), (Box){0});
  CeedBasis basis = CreateBasis(scratch, own, s, exactness), map = CreateBasis(scratch, &geometry->space, s, exactness);
  *cells = (SheafCells){0};
  CeedElemRestrictionReferenceCopy(own->restrictions[s], &cells->restriction);
  CeedElemRestrictionReferenceCopy(geometry->space.restrictions[s], &cells->coordinate_restriction);
  CeedBasisReferenceCopy(basis, &cells->basis);
  CeedBasisReferenceCopy(map, &cells->coordinate_basis);
  CeedVectorReferenceCopy(geometry->coordinates, &cells->coordinates);
  return END_CEED_CALL();
}

int SheafSpaceCreateTransfers(SheafSpace coarse, SheafSpace fine, CeedOperator *prolongation,
                              CeedOperator *restriction) {
  BEGIN_CEED_CALL(CeedOfSpace(fine));
  REQUIRE_ARGUMENT(coarse), REQUIRE_ARGUMENT(prolongation), REQUIRE_ARGUMENT(restriction);
  CheckAlike(coarse->space, fine->space);
  CeedOperator up, down;
  CreateTransfers(scratch, coarse->space, fine->space, &up, &down);
  *prolongation = *restriction = NULL;
  CeedOperatorReferenceCopy(up, prolongation);
  CeedOperatorReferenceCopy(down, restriction);
  return END_CEED_CALL();
}

int SheafOperatorSolve(CeedOperator op, CeedVector b, CeedVector x, double tolerance) {
  BEGIN_CEED_CALL(op ? CeedOperatorReturnCeed(op) : NULL);
  REQUIRE_ARGUMENT(b), REQUIRE_ARGUMENT(x);
  Ceed ceed = CeedOperatorReturnCeed(op);
  CeedVector solution = CreateConstant(scratch, ceed, VectorLength(b), 0);
  const Diagonal diagonal = CreateDiagonal(scratch, op, CreateConstant(scratch, ceed, VectorLength(b), 1));
  Krylov krylov = {.matrix.op = op,
                   .preconditioner.diagonal = diagonal.inverse,
                   .tolerance = ChooseTolerance(tolerance),
                   .most_iterations = MOST_ITERATIONS};
  const Outcome outcome = diagonal.is_positive ? SolveByCg(&krylov, CreateCopy(scratch, b), solution) : INDEFINITE;
  if (outcome != CONVERGED)
    Fail("conjugate gradients broke down after %d iterations: %s", krylov.iterations, DescribeOutcome(outcome));
  Check(CeedVectorCopy(solution, x));
  return END_CEED_CALL();
}
