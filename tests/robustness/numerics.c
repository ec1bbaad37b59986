// Values that are not finite stay in their element, and the library makes none of its own.
#include <fenv.h>
#include <math.h>

#include "binary.h"
#include "workflows.h"

enum { TRAPPED = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW };

// The result of an apply and the diagonal, one after the other.
static CeedScalar *Results(Ceed ceed, CeedOperator op, const Space *space, const CeedScalar *input) {
  CeedVector diagonal = EmptyVector(ceed, space->length);
  OK(CeedOperatorLinearAssembleDiagonal(op, diagonal, NOW));
  const CeedScalar *parts[] = {Applied(op, HoldVector(VectorFrom(ceed, space->length, input))), VectorValues(diagonal)};
  CeedScalar *both = SCRATCH(CeedScalar, 2 * space->length);
  for (CeedSize i = 0; i < 2 * space->length; i++) both[i] = parts[i / space->length][i % space->length];
  return both;
}

static void CheckContained(const Space *space, CeedInt elem, const CeedScalar *clean, const CeedScalar *spoilt) {
  bool *is_reached = SCRATCH(bool, space->length), is_seen = false;
  for (CeedInt n = 0; n < space->num_nodes; n++) is_reached[space->offsets[elem * space->num_nodes + n]] = true;
  for (CeedSize i = 0; i < 2 * space->length; i++) {
    if (!is_reached[i % space->length]) CHECK_NEAR(spoilt[i], clean[i], TIGHT * (10 + fabs(clean[i])));
    is_seen |= !isfinite(spoilt[i]);
  }
  CHECK(is_seen);
}

// Spoils the coefficient at a point, then the input at a node that no other element has. `counts` is as in a Coupling.
static void CheckContainment(Ceed ceed, const Space *space, CeedInt inner_node, const CeedInt *counts) {
  CeedOperator op = CoupledOperator(
      ceed, &(Coupling){.inputs = {Values(space), Gradient(space)}, .outputs = {Values(space)}, .counts = counts});
  CeedVector coefficient = FieldVector(op, "coefficient");
  CeedSize length;
  OK(CeedVectorGetLength(coefficient, &length));
  CeedScalar *input = RandomArray(space->length);
  const CeedScalar *clean = Results(ceed, op, space, input), *original = VectorValues(coefficient);
  // Padding repeats the last element; and the first point is where a careless padding would look.
  for (int is_last = 0; is_last < 2; is_last++) {
    const CeedInt elem = is_last ? space->num_elem - 1 : 0;
    const CeedSize point = is_last == !counts ? length - 1 : 0;  // scattered values are numbered backwards
    const CeedScalar poison = is_last ? NAN : INFINITY;
    OK(CeedVectorSetValueStrided(coefficient, point, point + 1, 1, poison));
    CheckContained(space, elem, clean, Results(ceed, op, space, input));
    OK(CeedVectorSetValueStrided(coefficient, point, point + 1, 1, original[point]));
    CeedScalar *node = &input[space->offsets[elem * space->num_nodes + inner_node]], kept = *node;
    *node = poison;
    CheckContained(space, elem, clean, Results(ceed, op, space, input));
    *node = kept;
  }
}

TEST(NonFiniteValuesStayInTheirElement) {
  const Space square = GridSpace(ceed, 2, 3, 3, 4, 1), cube = GridSpace(ceed, 3, 3, 3, 4, 1);
  const Space chain = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 21, 6, 7, 1);
  const Space long_chain = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 21, 19, 11, 1);
  CheckContainment(ceed, &cube, 13, NULL);
  CheckContainment(ceed, &chain, 2, NULL);
  CheckContainment(ceed, &long_chain, 9, NULL);
  CheckContainment(ceed, &square, 4, (CeedInt[]){3, 0, 9, 1, 0, 2, 17, 4, 1});
  DestroyHeld();
}

// A flag is raised wherever an enabled trap would fire.
TEST(WorkflowsRaiseNoException) {
  const Workflow workflows[] = {OpenAndUseVectors,     ApplyPartsAlone,          ApplyAndAssembleTensor,
                                ApplyAndAssembleDense, ApplyAndAssembleAtPoints, ApplyAndAssembleComposite,
                                Precondition};
  for (size_t w = 0; w < sizeof workflows / sizeof *workflows; w++) {
    NoteOnFailure("workflow %zu", w);
    feclearexcept(TRAPPED);
    workflows[w](ceed);
    CHECK_EQUAL(fetestexcept(TRAPPED), 0);
  }
}

static void CheckPadding(Ceed ceed, const Space *space, const Space *values, const Space *places) {
  CeedOperator op =
      BinaryOperator(ceed, Divide, Divide_loc, space, values, FilledVector(ceed, values->length, 3), places);
  CeedVector x = FilledVector(ceed, space->length, 2);
  feclearexcept(TRAPPED);
  for (int round = 0; round < 4; round++) CHECK(isfinite(Applied(op, x)[0]));
  CHECK_EQUAL(fetestexcept(TRAPPED), 0);
}

TEST(PaddingHoldsValuesOfTheMesh) {
  const CeedInt counts[] = {0, 0, 9, 1, 0, 2, 37, 4, 0};
  const Space square = GridSpace(ceed, 2, 3, 3, 5, 1), cube = GridSpace(ceed, 3, 1, 6, 7, 1);
  const Space in_square = PointValues(ceed, 9, 25, 1), in_cube = PointValues(ceed, 1, 343, 1);
  const Space scattered = ScatteredValues(ceed, 9, counts, 1), places = ScatteredValues(ceed, 9, counts, 2);
  CheckPadding(ceed, &square, &in_square, NULL);
  CheckPadding(ceed, &cube, &in_cube, NULL);
  CheckPadding(ceed, &in_square, &in_square, NULL);
  CheckPadding(ceed, &square, &scattered, &places);
  CheckPadding(ceed, &scattered, &scattered, &places);
  DestroyHeld();
}

TEST(VectorCallsRaiseNoException) {
  const CeedScalar values[] = {0, 2, 0, -4, 0, 0, 1, 0, 0, 8, 0},
                   inverses[] = {0, 0.5, 0, -0.25, 0, 0, 1, 0, 0, 0.125, 0};
  CeedVector vector = HoldVector(VectorFrom(ceed, 11, values)), zeros = FilledVector(ceed, 11, 0);
  feclearexcept(TRAPPED);
  OK(CeedVectorReciprocal(vector));
  for (CeedNormType type = CEED_NORM_1; type <= CEED_NORM_MAX; type++)
    OK(CeedVectorNorm(zeros, type, &(CeedScalar){0}));
  CHECK_EQUAL(fetestexcept(TRAPPED), 0);
  CHECK_VECTOR(vector, inverses, 0);
  DestroyHeld();
}
