// Builds the levels of a V-cycle and runs it.
#include "solver/multigrid.h"

#include "base/progress.h"
#include "base/runtime.h"
#include "solver/aggregation.h"
#include "solver/eigenvalue.h"
#include "solver/poisson.h"
#include "solver/sparse_operator.h"

enum { MAX_DIRECT_SIZE = 200, SPARSE_SMOOTHER_STEPS = 4 };

struct Level {
  System system;
  CeedVector x, excess;  // the correction so far, and A x - b

  CeedOperator inverse;  // on a level that is solved directly, which has nothing below

  int num_steps;  // of the smoother
  double largest_eigenvalue;
  CeedVector inverse_diagonal, step, scaled;

  Level *coarser;      // NULL if the smoother suffices
  Space coarse_space;  // all zeros if the next level is found from the matrix
  CeedOperator prolongation, restriction;
};

// Takes over the system's operator.
static Level *CreateLevel(System system) {
  Level *level = Allocate(1, sizeof *level);
  level->system = system;
  level->x = CreateZeros(system.ceed, system.length);
  level->excess = CreateZeros(system.ceed, system.length);
  return level;
}

// Takes over the inverse diagonal.
static void AddSmoother(Level *level, CeedVector inverse_diagonal, int num_steps) {
  level->num_steps = num_steps;
  level->inverse_diagonal = inverse_diagonal;
  level->largest_eigenvalue = EstimateLargestEigenvalue(level->system, Jacobi(inverse_diagonal));
  level->step = CreateZeros(level->system.ceed, level->system.length);
  level->scaled = CreateZeros(level->system.ceed, level->system.length);
}

static CeedVector CreateSparseInverseDiagonal(System system, const Sparse *matrix) {
  CeedVector vector = CreateZeros(system.ceed, system.length);
  CeedScalar *values;
  CeedVectorGetArray(vector, CEED_MEM_HOST, &values);
  for (CeedInt i = 0; i < system.size; i++) values[i] = 1 / SparseDiagonal(matrix, i);
  CeedVectorRestoreArray(vector, &values);
  return vector;
}

// Completes a level whose matrix is known, and makes those below it.
static void CoarsenMatrix(Level *level, const Sparse *matrix) {
  const System system = level->system;
  Progress("setting up multigrid: %" CeedInt_FMT " unknowns, assembled", system.size);
  if (system.size <= MAX_DIRECT_SIZE) {
    Sparse inverse = SparseInvert(matrix);
    level->inverse = CreateSparseOperator(system.ceed, &inverse, system.length, system.length);
    SparseClear(&inverse);
    return;
  }
  AddSmoother(level, CreateSparseInverseDiagonal(system, matrix), SPARSE_SMOOTHER_STEPS);
  Sparse up = SmoothedAggregation(matrix, level->largest_eigenvalue);
  if (up.num_columns) {
    Sparse down = SparseTranspose(&up), half = SparseMultiply(matrix, &up), coarse = SparseMultiply(&down, &half);
    const CeedInt length = PaddedLength(coarse.num_rows);
    level->prolongation = CreateSparseOperator(system.ceed, &up, length, system.length);
    level->restriction = CreateSparseOperator(system.ceed, &down, system.length, length);
    level->coarser = CreateLevel(
        (System){system.ceed, CreateSparseOperator(system.ceed, &coarse, length, length), coarse.num_rows, length});
    SparseClear(&down);
    SparseClear(&half);
    CoarsenMatrix(level->coarser, &coarse);
    SparseClear(&coarse);
  }
  SparseClear(&up);
}

static void AddTransfers(Level *level, const Space *fine, const Space *coarse) {
  Ceed ceed = level->system.ceed;
  CeedOperator *members;
  CeedInt num_members;
  CeedOperatorCompositeGetNumSub(level->system.op, &num_members);
  CeedOperatorCompositeGetSubList(level->system.op, &members);
  CeedVector multiplicity = CreateZeros(ceed, fine->length);
  if (num_members == 1) {  // spares the host a pass over every node
    CeedVectorSetValue(multiplicity, 1);
  } else {
    CeedOperatorCompositeGetMultiplicity(level->system.op, 0, NULL, multiplicity);
  }
  CeedOperatorCreateComposite(ceed, &level->prolongation);
  CeedOperatorCreateComposite(ceed, &level->restriction);
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!fine->restrictions[s]) continue;
    CeedBasis basis = CreateBasis(ceed, &shapes[s], coarse->numbering.degree, 1, fine->numbering.degree);
    CeedOperator galerkin, prolongation, restriction;
    if (IsTensor(&shapes[s])) {
      CeedOperatorMultigridLevelCreate(*members++, multiplicity, coarse->restrictions[s], basis, &galerkin,
                                       &prolongation, &restriction);
    } else {  // a simplex has too few quadrature points for the library to find the interpolation from them
      CeedScalar *interpolation = CreateInterpolation(&shapes[s], coarse->numbering.degree, fine->numbering.degree);
      CeedOperatorMultigridLevelCreateH1(*members++, multiplicity, coarse->restrictions[s], basis, interpolation,
                                         &galerkin, &prolongation, &restriction);
      Release(interpolation);
    }
    AddMember(level->prolongation, prolongation);
    AddMember(level->restriction, restriction);
    // This one keeps the fine quadrature, and so would cost several times as much as the coarse space's own.
    CeedOperatorDestroy(&galerkin);
    CeedBasisDestroy(&basis);
  }
  CeedVectorDestroy(&multiplicity);
}

// Jacobi grows weaker with the degree, and faster on the nodes of tetrahedra and prisms; more steps make up for that.
static int SmootherSteps(const Space *space) {
  const int degree = space->numbering.degree;
  const bool is_weak = degree > 3 && (space->restrictions[TETRAHEDRON] || space->restrictions[PRISM]);
  return 1 + (is_weak ? degree * degree / 3 : degree);
}

// Element matrices come in the order of the members and their elements, so the numbering places them, and there is no
// need for the far longer lists of CeedOperatorLinearAssembleSymbolic.
static Sparse Assemble(System system, const Numbering *numbering) {
  CeedSize count;
  CeedVector entries;
  const CeedScalar *values;
  CeedOperatorLinearAssembleGetNumEntries(system.op, &count);
  CeedVectorCreate(system.ceed, count, &entries);
  CeedOperatorLinearAssemble(system.op, entries);
  CeedOperatorAssemblyDataStrip(system.op);
  CeedVectorGetArrayRead(entries, CEED_MEM_HOST, &values);
  const Sparse matrix = SparseFromElements(numbering, values);
  CeedVectorRestoreArrayRead(entries, &values);
  CeedVectorDestroy(&entries);
  return matrix;
}

// Completes the level of a space, and makes those below it.
static void CoarsenSpace(Level *level, const Space *space) {
  const int degree = space->numbering.degree;
  Progress("setting up multigrid: %" CeedInt_FMT " unknowns, degree %d", level->system.size, degree);
  if (degree == 1) {
    Sparse matrix = Assemble(level->system, &space->numbering);
    CoarsenMatrix(level, &matrix);
    SparseClear(&matrix);
    return;
  }
  AddSmoother(level, CreateInverseDiagonal(level->system), SmootherSteps(space));
  level->coarse_space = SpaceCreate(space->geometry, (degree + 1) / 2);
  const Space *coarse = &level->coarse_space;
  if (!coarse->numbering.num_interior) return;
  AddTransfers(level, space, coarse);
  level->coarser = CreateLevel(CreateStiffness(coarse));
  CoarsenSpace(level->coarser, coarse);
}

Level *MultigridCreate(const Space *space, System system) {
  CeedOperator op = system.op;
  system.op = NULL;
  CeedOperatorReferenceCopy(op, &system.op);
  Level *finest = CreateLevel(system);
  CoarsenSpace(finest, space);
  return finest;
}

void MultigridDestroy(Level *finest) {
  if (!finest) return;
  MultigridDestroy(finest->coarser);
  CeedOperatorDestroy(&finest->system.op);
  CeedOperatorDestroy(&finest->inverse);
  CeedOperatorDestroy(&finest->prolongation);
  CeedOperatorDestroy(&finest->restriction);
  CeedVectorDestroy(&finest->x);
  CeedVectorDestroy(&finest->excess);
  CeedVectorDestroy(&finest->inverse_diagonal);
  CeedVectorDestroy(&finest->step);
  CeedVectorDestroy(&finest->scaled);
  SpaceClear(&finest->coarse_space);
  Release(finest);
}

// Brings the excess up to date after `step` was added to x. Its boundary entries are left to the zeros of the inverse
// diagonal to cancel.
static void FollowStep(Level *level) {
  CeedOperatorApplyAdd(level->system.op, level->step, level->excess, CEED_REQUEST_IMMEDIATE);
}

// Chebyshev iteration of the fourth kind, which needs no lower end for the spectrum. The last step is not followed.
static void Smooth(Level *level, CeedVector x, bool is_x_zero) {
  const double bound = 1.1 * level->largest_eigenvalue;
  for (int i = 0; i < level->num_steps; i++) {
    if (i) FollowStep(level);
    CeedVectorPointwiseMult(level->scaled, level->inverse_diagonal, level->excess);
    CeedVectorAXPBY(level->step, -(8.0 * i + 4) / (2 * i + 3) / bound, i ? (2.0 * i - 1) / (2 * i + 3) : 0,
                    level->scaled);
    if (i == 0 && is_x_zero) {
      CeedVectorCopy(level->step, x);
    } else {
      CeedVectorAXPY(x, 1, level->step);
    }
  }
}

// Overwrites x with an approximate solution for the b whose negative is in `excess`.
static void Cycle(Level *level, CeedVector x) {
  if (level->inverse) {
    CeedOperatorApply(level->inverse, level->excess, x, CEED_REQUEST_IMMEDIATE);
    CeedVectorScale(x, -1);
    return;
  }
  Smooth(level, x, true);
  FollowStep(level);
  if (level->coarser) {
    ZeroTail(level->excess, level->system.size);
    CeedOperatorApply(level->restriction, level->excess, level->coarser->excess, CEED_REQUEST_IMMEDIATE);
    Cycle(level->coarser, level->coarser->x);
    CeedOperatorApply(level->prolongation, level->coarser->x, level->step, CEED_REQUEST_IMMEDIATE);
    ZeroTail(level->step, level->system.size);
    CeedVectorAXPY(x, 1, level->step);
    FollowStep(level);
  }
  Smooth(level, x, false);
}

static void ApplyCycle(void *finest, CeedVector r, CeedVector z) {
  CeedVectorAXPBY(((Level *)finest)->excess, -1, 0, r);
  Cycle(finest, z);
}

Preconditioner MultigridCycle(Level *finest) { return (Preconditioner){ApplyCycle, finest}; }
