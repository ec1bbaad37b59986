// The SIMD engine permutes point data in place. Whatever the caller does with such a vector, that must not show.
#include <string.h>

#include "replay.h"

enum { PATIENCE = 66 };  // more applies than the engine ever waits before it packs a vector

// Planes of a cube, several groups of squares, and dense elements, with some left over after the last full batch.
static Space SpaceOfShape(Ceed ceed, int shape) {
  if (shape == 0) return GridSpace(ceed, 3, 3, 2, 4, 1);
  if (shape == 1) return GridSpace(ceed, 2, 9, 2, 3, 1);
  return ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 101, 3, 7, 1);
}

static CeedOperator ReaderOf(Ceed ceed, const Space *space, const Space *layout, CeedVector data) {
  return CoupledOperator(ceed,
                         &(Coupling){.inputs = {Values(space), Passive(layout, data)}, .outputs = {Values(space)}});
}

static CeedOperator WriterOf(Ceed ceed, const Space *space, const Space *layout) {
  return CoupledOperator(ceed, &(Coupling){.inputs = {Gradient(space)}, .outputs = {Values(layout)}});
}

static void Change(Ceed ceed, CeedVector data, CeedSize length, int how) {
  CeedScalar *values;
  if (how == 0) OK(CeedVectorScale(data, 0.5));
  if (how == 1) OK(CeedVectorAXPY(data, 2, NoisyVector(ceed, length)));
  if (how == 2) OK(CeedVectorSetArray(data, CEED_MEM_HOST, CEED_COPY_VALUES, RandomArray(length)));
  if (how == 3) OK(CeedVectorSetValueStrided(data, 1, -1, 5, 3));
  if (how == 4) OK(CeedVectorCopy(NoisyVector(ceed, length), data));
  if (how == 5) {
    OK(CeedVectorGetArray(data, CEED_MEM_HOST, &values));
    values[7] = 9;
    OK(CeedVectorRestoreArray(data, &values));
  }
  if (how == 6) OK(CeedVectorSetValue(data, 2));
  if (how == 7) OK(CeedVectorSetArray(data, CEED_MEM_HOST, CEED_USE_POINTER, RandomArray(length)));
}

static void ChangeBetweenApplies(Ceed ceed) {
  for (int shape = 0; shape < 3; shape++) {
    const Space space = SpaceOfShape(ceed, shape), layout = PointValues(ceed, space.num_elem, space.num_points, 3);
    for (int how = 0; how < 8; how++) {
      CeedVector data = NoisyVector(ceed, layout.length), x = NoisyVector(ceed, space.length);
      CeedOperator op = ReaderOf(ceed, &space, &layout, data);
      ObserveApplies(op, x, PATIENCE);
      Change(ceed, data, layout.length, how);
      ObserveApplies(op, x, 1);
      Observe(data);
    }
  }
}

TEST(ChangesToPackedDataTakeEffect) { ReplayOnSimd(ChangeBetweenApplies); }

static void WriteThenRead(Ceed ceed) {
  for (int shape = 0; shape < 3; shape++) {
    const Space space = SpaceOfShape(ceed, shape), layout = PointValues(ceed, space.num_elem, space.num_points, 2);
    CeedVector data = EmptyVector(ceed, layout.length + 5), x = NoisyVector(ceed, space.length);
    CeedOperator writer = WriterOf(ceed, &space, &layout), reader = ReaderOf(ceed, &space, &layout, data);
    for (int round = 0; round < 4; round++) {
      OK((round == 3 ? CeedOperatorApplyAdd : CeedOperatorApply)(writer, NoisyVector(ceed, space.length), data, NOW));
      ObserveApplies(reader, x, PATIENCE);
      if (round) Observe(data);
    }
  }
}

TEST(DataWrittenPackedReadsAsIfPlain) { ReplayOnSimd(WriteThenRead); }

// One vector serves elements of 64 points with 3 values, and of 16 points with 12.
static void ShareBetweenShapes(Ceed ceed) {
  const Space cubes = GridSpace(ceed, 3, 4, 2, 4, 1), squares = GridSpace(ceed, 2, 8, 2, 4, 1);
  const Space few = PointValues(ceed, 64, 64, 3), many = PointValues(ceed, 64, 16, 12),
              thin = PointValues(ceed, 64, 64, 1);
  CeedVector data = NoisyVector(ceed, few.length);
  CeedOperator ops[] = {
      ReaderOf(ceed, &cubes, &few, data), ReaderOf(ceed, &squares, &many, data),
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&cubes), Passive(&few, data), Passive(&thin, data)},
                                        .outputs = {Values(&cubes)}})};
  CeedVector x = NoisyVector(ceed, cubes.length);
  for (int round = 0; round < 12; round++) ObserveApplies(ops[round % 3], x, round < 6 ? PATIENCE : 1);
  Observe(data);
}

TEST(OperatorsOfDifferentShapesShareData) { ReplayOnSimd(ShareBetweenShapes); }

// The state is read and added to in one apply, after another operator has packed it.
static void UpdateInPlace(Ceed ceed) {
  const Space space = SpaceOfShape(ceed, 0), layout = PointValues(ceed, space.num_elem, space.num_points, 2);
  CeedVector state = NoisyVector(ceed, layout.length), x = NoisyVector(ceed, space.length);
  ObserveApplies(ReaderOf(ceed, &space, &layout, state), x, PATIENCE);
  CeedOperator update = CoupledOperator(
      ceed, &(Coupling){.inputs = {Values(&space), Passive(&layout, state)}, .outputs = {Passive(&layout, state)}});
  for (int i = 0; i < 5; i++) OK(CeedOperatorApplyAdd(update, x, CEED_VECTOR_NONE, NOW));
  Observe(state);
}

TEST(PackedStateIsUpdatedInPlace) { ReplayOnSimd(UpdateInPlace); }

TEST(LockedAndBorrowedArraysStayAsTheyAre) {
  RequireSimd();
  const Space space = SpaceOfShape(ceed, 0), layout = PointValues(ceed, space.num_elem, space.num_points, 3);
  const size_t bytes = layout.length * sizeof(CeedScalar);
  CeedVector data = NoisyVector(ceed, layout.length), x = NoisyVector(ceed, space.length);
  CeedOperator op = ReaderOf(ceed, &space, &layout, data);
  CeedScalar *plain = VectorValues(data), *lent = VectorValues(data), *expected = Applied(op, x);
  CeedVector y = EmptyVector(ceed, space.length);
  for (int i = 0; i < PATIENCE; i++) OK(CeedOperatorApply(op, x, y, NOW));

  const CeedScalar *locked;
  OK(CeedVectorGetArrayRead(data, CEED_MEM_HOST, &locked));
  for (int i = 0; i < PATIENCE; i++) OK(CeedOperatorApply(op, x, y, NOW));
  CHECK(!memcmp((const char *)locked, (const char *)plain, bytes));
  OK(CeedVectorRestoreArrayRead(data, &locked));
  CHECK_VECTOR(y, expected, 0);

  OK(CeedVectorSetArray(data, CEED_MEM_HOST, CEED_USE_POINTER, lent));
  for (int i = 0; i < PATIENCE; i++) OK(CeedOperatorApply(op, x, y, NOW));
  CHECK(!memcmp((const char *)lent, (const char *)plain, bytes));
  CHECK_VECTOR(y, expected, 0);
  DestroyHeld();
}

TEST(MemoryThatHasBeenLentIsNeverPermuted) {
  const Space space = SpaceOfShape(ceed, 0), layout = PointValues(ceed, space.num_elem, space.num_points, 3);
  if (IsGpu(ceed)) SkipTest("only the cpu engine permutes");
  for (int is_packed_first = 0; is_packed_first < 2; is_packed_first++) {
    CeedVector data = NoisyVector(ceed, layout.length), view = EmptyVector(ceed, layout.length),
               x = NoisyVector(ceed, space.length);
    CeedOperator ops[2] = {ReaderOf(ceed, &space, &layout, data), NULL};
    CeedScalar *array, *expected = Applied(ops[0], x);
    if (is_packed_first) HoldVector(CreateApplied(ops[0], x, PATIENCE));
    OK(CeedVectorGetArray(data, CEED_MEM_HOST, &array));
    OK(CeedVectorSetArray(view, CEED_MEM_HOST, CEED_USE_POINTER, array));
    OK(CeedVectorRestoreArray(data, &array));
    ops[1] = ReaderOf(ceed, &space, &layout, view);
    OK(CeedVectorCopy(FieldVector(ops[0], "coefficient"), FieldVector(ops[1], "coefficient")));
    for (int i = 0; i < 4; i++) CHECK_VECTOR(HoldVector(CreateApplied(ops[i % 2], x, PATIENCE)), expected, 0);
  }
  DestroyHeld();
}
