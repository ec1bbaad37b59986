// What the SIMD engine does only at certain sizes, and what its lanes must never touch.
#define _DEFAULT_SOURCE  // for MAP_ANONYMOUS
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "replay.h"

static CeedOperator MassAndStiffness(Ceed ceed, const Space *space) {
  return CoupledOperator(
      ceed, &(Coupling){.inputs = {Values(space), Gradient(space)}, .outputs = {Values(space), Gradient(space)}});
}

static void EverySize(Ceed ceed) {
  for (CeedInt p = 2; p <= 14; p++)
    for (CeedInt q = p; q <= (p <= 3 ? 16 : p + 3); q++)
      for (CeedInt dim = 2; dim <= 3; dim++) {
        const Space space = GridSpace(ceed, dim, 4 - dim, p, q, 1);
        ObserveApplies(MassAndStiffness(ceed, &space), NoisyVector(ceed, space.length), 1);
        DestroyHeld();
      }
}

TEST(EverySweepKernel) { ReplayOnSimd(EverySize); }

// Enough elements for several of the wide batches that a basis on its own takes, and a part of one more.
static void ApplyPartsAlone(Ceed ceed) {
  const Space spaces[] = {GridSpace(ceed, 2, 17, 3, 4, 2), GridSpace(ceed, 3, 7, 4, 5, 1),
                          ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 301, 10, 7, 2)};
  for (const Space *space = spaces; space < spaces + 3; space++) {
    const CeedSize num_items = (CeedSize)space->num_elem * space->num_comp;
    CeedVector nodes = EmptyVector(ceed, num_items * space->num_nodes);
    OK(CeedElemRestrictionApply(space->restriction, CEED_NOTRANSPOSE, NoisyVector(ceed, space->length), nodes, NOW));
    Observe(nodes);
    for (CeedEvalMode mode = CEED_EVAL_INTERP; mode <= CEED_EVAL_GRAD; mode++) {
      CeedInt directions;
      OK(CeedBasisGetNumQuadratureComponents(space->basis, mode, &directions));
      CeedVector points = EmptyVector(ceed, num_items * space->num_points * directions);
      OK(CeedBasisApply(space->basis, space->num_elem, CEED_NOTRANSPOSE, mode, nodes, points));
      Observe(points);
      OK(CeedBasisApplyAdd(space->basis, space->num_elem, CEED_TRANSPOSE, mode, points, nodes));
      Observe(nodes);
      OK(CeedBasisApply(space->basis, space->num_elem, CEED_TRANSPOSE, mode, points, nodes));
      Observe(nodes);
    }
  }
}

TEST(PartsAloneOnManyElements) {
  ReplayOnSimd(ApplyPartsAlone);
  ReplayOn("/cpu/self:threads=2", ApplyPartsAlone);
}

// From its second apply on, the engine zeroes a large output a cache line at a time.
static void OverwriteLargeVectors(Ceed ceed) {
  enum { ELEMENTS = 300, SIZE = 4, LENGTH = 40003 };
  CeedInt *offsets = SCRATCH(CeedInt, ELEMENTS * SIZE);
  Space spaces[2];
  for (int s = 0; s < 2; s++) {
    for (int i = 0; i < ELEMENTS * SIZE; i++) offsets[i] = i ? RandomInt(0, LENGTH - 1) : LENGTH - 1;
    spaces[s] =
        (Space){.basis = CEED_BASIS_NONE, .num_elem = ELEMENTS, .num_comp = 1, .num_points = SIZE, .length = LENGTH};
    OK(CeedElemRestrictionCreate(ceed, ELEMENTS, SIZE, 1, 1, LENGTH, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                                 &spaces[s].restriction));
    HoldRestriction(spaces[s].restriction);
  }
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(spaces)}, .outputs = {Values(spaces), Values(spaces + 1)}});
  const int excess[] = {0, 21, 0, 50, 3};
  for (int round = 0; round < 5; round++) {
    CeedVector y = NoisyVector(ceed, LENGTH + excess[round]);
    OK((round == 4 ? CeedOperatorApplyAdd : CeedOperatorApply)(op, NoisyVector(ceed, LENGTH), y, NOW));
    Observe(y);
  }
}

TEST(LargeOutputsAreZeroedWhole) {
  ReplayOnSimd(OverwriteLargeVectors);
  ReplayOn("/cpu/self:threads=3:shared_context", OverwriteLargeVectors);
}

typedef struct {
  char *pages;
  size_t bytes;
} Fence;

// Lends the vector a copy of its values that ends, or else starts, at a page that may not be touched.
static Fence FenceIn(CeedVector vector, bool is_at_end) {
  CeedSize length;
  OK(CeedVectorGetLength(vector, &length));
  const size_t page = sysconf(_SC_PAGESIZE), used = length * sizeof(CeedScalar), room = (used / page + 1) * page;
  const Fence fence = {mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), room + 2 * page};
  CHECK(fence.pages != MAP_FAILED && !mprotect(fence.pages + page, room, PROT_READ | PROT_WRITE));
  void *array = fence.pages + page + (is_at_end ? room - used : 0);
  memcpy(array, VectorValues(vector), used);
  OK(CeedVectorSetArray(vector, CEED_MEM_HOST, CEED_USE_POINTER, array));
  return fence;
}

static void ApplyFenced(Ceed ceed, CeedOperator op, bool is_at_end) {
  CeedSize in_length, out_length;
  OK(CeedOperatorGetActiveVectorLengths(op, &in_length, &out_length));
  CeedVector x = NoisyVector(ceed, in_length), y = NoisyVector(ceed, out_length);
  const Fence fences[] = {FenceIn(x, is_at_end), FenceIn(y, is_at_end),
                          FenceIn(FieldVector(op, "coefficient"), is_at_end)};
  for (int i = 0; i < 2; i++) OK(CeedOperatorApply(op, x, y, NOW));
  OK(CeedVectorAXPBY(y, 2, 3, NoisyVector(ceed, out_length)));
  Observe(y);
  DestroyHeld();
  for (int f = 0; f < 3; f++) munmap(fences[f].pages, fences[f].bytes);
}

static void StayInsideArrays(Ceed ceed) {
  for (int is_at_end = 0; is_at_end < 2; is_at_end++) {
    const CeedInt counts[] = {3, 0, 17, 1, 5, 2, 2, 40, 7};
    Space space = GridSpace(ceed, 3, 3, 3, 5, 1);
    ApplyFenced(ceed, MassAndStiffness(ceed, &space), is_at_end);
    space = GridSpace(ceed, 2, 49, 4, 3, 1);
    ApplyFenced(ceed, ValueOperator(ceed, &space, &space), is_at_end);
    space = ChainSpace(ceed, CEED_FE_SPACE_HCURL, CEED_RESTRICTION_CURL_ORIENTED, 32, 5, 3, 3);
    ApplyFenced(ceed, ValueOperator(ceed, &space, &space), is_at_end);
    space = PointValues(ceed, 16, 3, 3);
    ApplyFenced(ceed, ValueOperator(ceed, &space, &space), is_at_end);
    space = ScatteredValues(ceed, 9, counts, 3);
    ApplyFenced(
        ceed,
        CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&space)}, .counts = counts}),
        is_at_end);
  }
}

TEST(BorrowedArraysMayTouchAPageBoundary) { ReplayOnSimd(StayInsideArrays); }

// The last element is the one that spare lanes repeat.
TEST(NanReachesOnlyItsElement) {
  RequireSimd();
  const Space space = GridSpace(ceed, 3, 3, 3, 4, 1);
  CeedOperator op = MassAndStiffness(ceed, &space);
  for (CeedInt elem = 0; elem < space.num_elem; elem += 13) {
    const CeedInt *offsets = space.offsets + elem * space.num_nodes;
    CeedScalar *values = RandomArray(space.length);
    values[offsets[space.num_nodes / 2]] = NAN;
    const CeedScalar *result = Applied(op, HoldVector(VectorFrom(ceed, space.length, values)));
    int num_nans = 0;
    for (CeedSize i = 0; i < space.length; i++) num_nans += isnan(result[i]) != 0;
    for (CeedInt node = 0; node < space.num_nodes; node++) CHECK(isnan(result[offsets[node]]));
    CHECK_EQUAL(num_nans, space.num_nodes);
  }
  DestroyHeld();
}

TEST(NormsNeitherOverflowNorVanish) {
  RequireSimd();
  const double huge = sizeof(CeedScalar) == sizeof(float) ? 1e30 : 1e200;
  for (int is_huge = 0; is_huge < 2; is_huge++) {
    CeedScalar norm;
    OK(CeedVectorNorm(FilledVector(ceed, 49, is_huge ? huge : 1 / huge), CEED_NORM_2, &norm));
    CHECK_NEAR(is_huge ? norm / huge : norm * huge, 7, ROUNDING(20));
  }
  DestroyHeld();
}

static void BasesOnFewElements(Ceed ceed) {
  static const CeedInt shapes[][5] = {
      {3, 8, 9, 1, 1}, {3, 12, 13, 2, 1}, {3, 9, 6, 1, 2}, {2, 7, 18, 3, 3}, {3, 5, 6, 2, 1}};
  for (size_t s = 0; s < sizeof shapes / sizeof *shapes; s++) {
    const CeedInt dim = shapes[s][0], P = shapes[s][1], Q = shapes[s][2], num_comp = shapes[s][3],
                  num_elem = shapes[s][4];
    CeedBasis basis;
    OK(CeedBasisCreateTensorH1Lagrange(ceed, dim, num_comp, P, Q, CEED_GAUSS, &basis));
    HoldBasis(basis);
    for (int is_gradient = 0; is_gradient < 2; is_gradient++) {
      const CeedEvalMode mode = is_gradient ? CEED_EVAL_GRAD : CEED_EVAL_INTERP;
      CeedVector nodes = NoisyVector(ceed, num_elem * num_comp * CeedIntPow(P, dim));
      CeedVector points = EmptyVector(ceed, num_elem * num_comp * CeedIntPow(Q, dim) * (is_gradient ? dim : 1));
      OK(CeedBasisApply(basis, num_elem, CEED_NOTRANSPOSE, mode, nodes, points));
      Observe(points);
      OK(CeedBasisApplyAdd(basis, num_elem, CEED_TRANSPOSE, mode, points, nodes));
      Observe(nodes);
      OK(CeedBasisApply(basis, num_elem, CEED_TRANSPOSE, mode, points, nodes));
      Observe(nodes);
    }
  }
}

// With its lanes along x an element is summed in another order than among others, which shows in the last bits.
TEST(ALargeElementAloneTakesItsOwnWay) {
  enum { P = 8, Q = 9, NODES = P * P * P, POINTS = Q * Q * Q, MANY = 16 };
  RequireSimd();
  CeedBasis basis;
  OK(CeedBasisCreateTensorH1Lagrange(ceed, 3, 1, P, Q, CEED_GAUSS, &basis));
  CeedScalar *all = RandomArray(MANY * NODES), *first = SCRATCH(CeedScalar, NODES);
  for (int node = 0; node < NODES; node++) first[node] = all[MANY * node];
  CeedVector alone = EmptyVector(ceed, POINTS), among = EmptyVector(ceed, MANY * POINTS);
  OK(CeedBasisApply(HoldBasis(basis), 1, CEED_NOTRANSPOSE, CEED_EVAL_INTERP, HoldVector(VectorFrom(ceed, NODES, first)),
                    alone));
  OK(CeedBasisApply(basis, MANY, CEED_NOTRANSPOSE, CEED_EVAL_INTERP, HoldVector(VectorFrom(ceed, MANY * NODES, all)),
                    among));
  const CeedScalar *a = VectorValues(alone), *b = VectorValues(among);
  int num_different = 0;
  for (int point = 0; point < POINTS; point++) num_different += a[point] != b[MANY * point];
  CHECK(num_different > 0);
  DestroyHeld();
}

TEST(LargeBasesOnFewElements) { ReplayOnSimd(BasesOnFewElements); }

// Deep enough to go in blocks, with rows left over after the last tall tile.
static void LargeDenseBases(Ceed ceed) {
  const Space edges = ChainSpace(ceed, CEED_FE_SPACE_HCURL, CEED_RESTRICTION_ORIENTED, 50, 321, 33, 1);
  const Space nodes = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 50, 42, 205, 2);
  const Use curl = {&edges, CEED_EVAL_CURL, NULL};
  ObserveApplies(
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&edges), curl}, .outputs = {Values(&edges), curl}}),
      NoisyVector(ceed, edges.length), 1);
  ObserveApplies(CoupledOperator(ceed, &(Coupling){.inputs = {Gradient(&nodes)}, .outputs = {Gradient(&nodes)}}),
                 NoisyVector(ceed, nodes.length), 1);
}

TEST(LargeDenseBasesGoInBlocks) { ReplayOnSimd(LargeDenseBases); }
