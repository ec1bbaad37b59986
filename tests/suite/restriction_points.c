// Restrictions at points, whose elements differ in size.
#include "spaces.h"

// Elements of 2, 0, 4 and 1 points; two of them share point 5, and none has point 6.
enum { NUM_ELEM = 4, NUM_POINTS = 7, MOST = 4, NUM_COMP = 3, L_SIZE = NUM_POINTS * NUM_COMP };
static const CeedInt OFFSETS[] = {5, 7, 7, 11, 12, 5, 0, 3, 1, 5, 2, 4};

static int Create(Ceed ceed, const CeedInt *offsets, CeedElemRestriction *restriction) {
  return CeedElemRestrictionCreateAtPoints(ceed, NUM_ELEM, NUM_POINTS, NUM_COMP, L_SIZE, CEED_MEM_HOST,
                                           CEED_COPY_VALUES, offsets, restriction);
}

static CeedInt Count(CeedInt elem) { return OFFSETS[elem + 1] - OFFSETS[elem]; }
static CeedInt Start(Ceed ceed, CeedInt elem) {
  return IsGpu(ceed) ? elem * MOST : NUM_COMP * (OFFSETS[elem] - OFFSETS[0]);
}
static CeedInt ESize(Ceed ceed) { return NUM_COMP * (IsGpu(ceed) ? NUM_ELEM * MOST : NUM_POINTS + MOST - 1); }
static CeedInt LIndex(CeedInt point, CeedInt comp, CeedInt elem) {
  return OFFSETS[OFFSETS[elem] + point] * NUM_COMP + comp;
}

static CeedInt EIndex(Ceed ceed, CeedInt point, CeedInt comp, CeedInt elem) {
  return Start(ceed, elem) + comp * (IsGpu(ceed) ? NUM_ELEM * MOST : Count(elem)) + point;
}

TEST(PointsAreGatheredAndPadded) {
  CeedElemRestriction restriction;
  OK(Create(ceed, OFFSETS, &restriction));
  CeedVector x = RandomVector(ceed, L_SIZE), y = RandomVector(ceed, ESize(ceed) + 2);
  const CeedScalar *values = VectorValues(x), *before = VectorValues(y);
  OK(CeedElemRestrictionApply(restriction, CEED_NOTRANSPOSE, x, y, CEED_REQUEST_IMMEDIATE));
  const CeedScalar *gathered = VectorValues(y);
  for (CeedInt elem = 0; elem < NUM_ELEM; elem++)
    for (CeedInt comp = 0; Count(elem) && comp < NUM_COMP; comp++)
      for (CeedInt slot = 0; slot < (IsGpu(ceed) ? MOST : Count(elem)); slot++)
        CHECK_EQUAL(gathered[EIndex(ceed, slot, comp, elem)],
                    values[LIndex(CeedIntMin(slot, Count(elem) - 1), comp, elem)]);
  for (CeedInt i = IsGpu(ceed) ? ESize(ceed) : L_SIZE; i < ESize(ceed) + 2; i++) CHECK_EQUAL(gathered[i], before[i]);
  DestroyVectorPair(&x, &y);
  OK(CeedElemRestrictionDestroy(&restriction));
}

TEST(ScatteringPointsIgnoresPadding) {
  CeedElemRestriction restriction;
  OK(Create(ceed, OFFSETS, &restriction));
  CeedVector x = RandomVector(ceed, L_SIZE), y = RandomVector(ceed, ESize(ceed));
  CeedScalar *expected = VectorValues(x), *values = VectorValues(y), uses[L_SIZE] = {0};
  for (CeedInt elem = 0; elem < NUM_ELEM; elem++)
    for (CeedInt comp = 0; comp < NUM_COMP; comp++)
      for (CeedInt point = 0; point < Count(elem); point++) {
        expected[LIndex(point, comp, elem)] += values[EIndex(ceed, point, comp, elem)];
        uses[LIndex(point, comp, elem)]++;
      }
  OK(CeedElemRestrictionApply(restriction, CEED_TRANSPOSE, y, x, CEED_REQUEST_IMMEDIATE));
  CHECK_VECTOR(x, expected, ROUNDING(10));
  OK(CeedElemRestrictionGetMultiplicity(restriction, x));
  CHECK_VECTOR(x, uses, 0);
  DestroyVectorPair(&x, &y);
  OK(CeedElemRestrictionDestroy(&restriction));
}

static void CheckOneElement(Ceed ceed, CeedElemRestriction restriction, CeedInt elem, CeedVector x) {
  const CeedInt count = Count(elem);
  CeedVector y = BlankVector(ceed, NUM_COMP * count);
  CeedScalar *values = VectorValues(x), gathered[NUM_COMP * MOST];
  for (CeedInt i = 0; i < NUM_COMP * count; i++) {
    gathered[i] = values[LIndex(i % count, i / count, elem)];
    values[LIndex(i % count, i / count, elem)] *= 2;
  }
  OK(CeedElemRestrictionApplyAtPointsInElement(restriction, elem, CEED_NOTRANSPOSE, x, y, CEED_REQUEST_IMMEDIATE));
  CHECK_VECTOR(y, gathered, 0);
  OK(CeedElemRestrictionApplyAtPointsInElement(restriction, elem, CEED_TRANSPOSE, y, x, CEED_REQUEST_IMMEDIATE));
  CHECK_VECTOR(x, values, 0);
  OK(CeedVectorDestroy(&y));
}

TEST(PointsOfOneElement) {
  CeedElemRestriction r;
  OK(Create(ceed, OFFSETS, &r));
  CeedVector x = RandomVector(ceed, L_SIZE), small = RandomVector(ceed, NUM_COMP * MOST - 1);
  const int status =
      CeedElemRestrictionApplyAtPointsInElement(r, 2, CEED_NOTRANSPOSE, x, small, CEED_REQUEST_IMMEDIATE);
  if (IsGpu(ceed)) {
    REFUSED(status, CEED_ERROR_UNSUPPORTED, "Backend does not implement");
  } else {
    REFUSED(status, CEED_ERROR_DIMENSION, "output 11");
    REFUSED(CeedElemRestrictionApplyAtPointsInElement(r, NUM_ELEM, CEED_NOTRANSPOSE, x, small, CEED_REQUEST_IMMEDIATE),
            CEED_ERROR_DIMENSION, "Element 4");
    for (CeedInt elem = 0; elem < NUM_ELEM; elem++) CheckOneElement(ceed, r, elem, x);
  }
  DestroyVectorPair(&x, &small);
  OK(CeedElemRestrictionDestroy(&r));
}

TEST(PointQueries) {
  CeedElemRestriction r;
  OK(Create(ceed, OFFSETS, &r));
  CHECK_GETS(CeedElemRestrictionGetType, r, CeedRestrictionType, CEED_RESTRICTION_POINTS);
  CHECK_GETS(CeedElemRestrictionIsAtPoints, r, bool, true);
  CHECK_GETS(CeedElemRestrictionGetElementSize, r, CeedInt, 0);
  CHECK_GETS(CeedElemRestrictionGetCompStride, r, CeedInt, 1);
  CHECK_GETS(CeedElemRestrictionGetNumPoints, r, CeedInt, NUM_POINTS);
  CHECK_GETS(CeedElemRestrictionGetMinPointsInElement, r, CeedInt, 0);
  CHECK_GETS(CeedElemRestrictionGetMaxPointsInElement, r, CeedInt, MOST);
  CHECK_GETS(CeedElemRestrictionGetEVectorSize, r, CeedSize, ESize(ceed));
  CeedInt count, layout[3];
  CeedSize size;
  for (CeedInt elem = 0; elem < NUM_ELEM; elem++) {
    OK(CeedElemRestrictionGetNumPointsInElement(r, elem, &count));
    OK(CeedElemRestrictionGetAtPointsElementOffset(r, elem, &size));
    CHECK(count == Count(elem) && size == Start(ceed, elem));
  }
  REFUSED(CeedElemRestrictionGetNumPointsInElement(r, -1, &count), CEED_ERROR_DIMENSION, "Element -1");
  OK(CeedElemRestrictionGetELayout(r, layout));
  CHECK(layout[0] == 1 && layout[1] == IsGpu(ceed) * NUM_ELEM * MOST && layout[2] == IsGpu(ceed) * MOST);
  OK(CeedElemRestrictionGetFlopsEstimate(r, CEED_TRANSPOSE, &size));
  CHECK_EQUAL(size, 0);
  CHECK_PRINTS(CeedElemRestrictionView(r, stream),
               "CeedElemRestriction at points from (21, 3) to 4 elements with a maximum of 4 points on an element\n");
  OK(CeedElemRestrictionDestroy(&r));
}

TEST(CompatiblePointsAreTheSamePoints) {
  CeedElemRestriction r, scalar, moved;
  CeedInt offsets[COUNT_OF(OFFSETS)], least, most;
  memcpy(offsets, OFFSETS, sizeof offsets);
  offsets[2] = 8;
  OK(Create(ceed, OFFSETS, &r));
  OK(Create(ceed, offsets, &moved));
  OK(CeedElemRestrictionCreateAtPoints(ceed, NUM_ELEM, NUM_POINTS, 1, NUM_POINTS, CEED_MEM_HOST, CEED_USE_POINTER,
                                       OFFSETS, &scalar));
  bool are_compatible;
  OK(CeedElemRestrictionAtPointsAreCompatible(r, scalar, &are_compatible));
  CHECK(are_compatible);
  OK(CeedElemRestrictionAtPointsAreCompatible(r, moved, &are_compatible));
  CHECK(!are_compatible);
  OK(CeedElemRestrictionGetMinMaxPointsInElement(moved, &least, &most));
  CHECK(least == 1 && most == 3);
  OK(CeedElemRestrictionDestroy(&r));
  OK(CeedElemRestrictionDestroy(&scalar));
  OK(CeedElemRestrictionDestroy(&moved));
}

TEST(NoPointsAtAll) {
  for (CeedInt num_elem = 0; num_elem <= 2; num_elem += 2) {
    CeedElemRestriction r;
    const CeedInt offsets[] = {num_elem + 1, 3, 3};
    OK(CeedElemRestrictionCreateAtPoints(ceed, num_elem, 0, 2, 2, CEED_MEM_HOST, CEED_COPY_VALUES, offsets, &r));
    CHECK_GETS(CeedElemRestrictionGetEVectorSize, r, CeedSize, 0);
    CHECK_GETS(CeedElemRestrictionGetMaxPointsInElement, r, CeedInt, 0);
    CeedVector multiplicity = RandomVector(ceed, 2);
    OK(CeedElemRestrictionGetMultiplicity(r, multiplicity));
    CHECK_VECTOR(multiplicity, SCRATCH(CeedScalar, 2), 0);
    OK(CeedVectorDestroy(&multiplicity));
    OK(CeedElemRestrictionDestroy(&r));
  }
}

TEST(BadPointsMakeNoRestriction) {
  const struct {
    int position, value;
    const char *phrase;
  } faults[] = {{0, 0, "offset 0 is 0"},
                {2, 6, "offset 2 (6)"},
                {4, 13, "offset 4 (13)"},
                {6, 7, "offset 6 (7)"},
                {11, -1, "offset 11 (-1)"}};
  CeedElemRestriction r = NULL;
  for (int i = 0; i < COUNT_OF(faults); i++) {
    CeedInt offsets[COUNT_OF(OFFSETS)];
    memcpy(offsets, OFFSETS, sizeof offsets);
    offsets[faults[i].position] = faults[i].value;
    REFUSED(Create(ceed, offsets, &r), CEED_ERROR_BACKEND, faults[i].phrase);
  }
  REFUSED(CeedElemRestrictionCreateAtPoints(ceed, 4, 7, 3, 20, CEED_MEM_HOST, CEED_COPY_VALUES, OFFSETS, &r),
          CEED_ERROR_DIMENSION, "at least 21");
  REFUSED(CeedElemRestrictionCreateAtPoints(ceed, 4, -1, 3, 21, CEED_MEM_HOST, CEED_COPY_VALUES, OFFSETS, &r),
          CEED_ERROR_DIMENSION, "points is -1");
  CHECK(!r);
}
