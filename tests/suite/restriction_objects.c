// Restrictions as objects: layouts, references, views, limits and misuse.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "spaces.h"

static const CeedInt CHAIN[] = {0, 1, 1, 2, 2, 3};

// Three elements of two nodes, with two components.
static int CreateChain(Ceed ceed, CeedInt comp_stride, CeedSize l_size, const CeedInt *offsets,
                       CeedElemRestriction *restriction) {
  return CeedElemRestrictionCreate(ceed, 3, 2, 2, comp_stride, l_size, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                                   restriction);
}

static void CheckTriple(const CeedInt actual[3], CeedInt first, CeedInt second, CeedInt third) {
  CHECK_EQUAL(actual[0], first);
  CHECK_EQUAL(actual[1], second);
  CHECK_EQUAL(actual[2], third);
}

TEST(BackendStridesAreTheELayout) {
  CeedElemRestriction restriction;
  CeedInt layout[3];
  OK(CeedElemRestrictionCreateStrided(ceed, 19, 5, 2, 190, (const CeedInt[3]){0}, &restriction));
  CHECK_GETS(CeedElemRestrictionHasBackendStrides, restriction, bool, true);
  OK(CeedElemRestrictionGetStrides(restriction, layout));
  CHECK(!memcmp(layout, CEED_STRIDES_BACKEND, sizeof layout));
  for (int is_l = 0; is_l < 2; is_l++) {
    OK(is_l ? CeedElemRestrictionGetLLayout(restriction, layout) : CeedElemRestrictionGetELayout(restriction, layout));
    CheckTriple(layout, 1, IsGpu(ceed) ? 95 : 5, IsGpu(ceed) ? 5 : 10);
  }

  CeedVector x, y;
  OK(CeedElemRestrictionCreateVector(restriction, &x, &y));
  CHECK_GETS(CeedVectorHasValidArray, y, bool, false);
  CeedScalar *values = RandomArray(190);
  OK(CeedVectorSetArray(x, CEED_MEM_HOST, CEED_COPY_VALUES, values));
  CeedRequest request = (CeedRequest)&request;
  OK(CeedElemRestrictionApply(restriction, CEED_NOTRANSPOSE, x, y, &request));
  CHECK(!request);
  CHECK_VECTOR(y, values, 0);
  DestroyVectorPair(&x, &y);
  OK(CeedElemRestrictionDestroy(&restriction));
}

TEST(GivenStridesAreTheLLayout) {
  CeedElemRestriction restriction;
  CeedInt layout[3];
  OK(CeedElemRestrictionCreateStrided(ceed, 3, 2, 2, 12, (const CeedInt[]){2, 1, 4}, &restriction));
  CHECK_GETS(CeedElemRestrictionHasBackendStrides, restriction, bool, false);
  OK(CeedElemRestrictionGetLLayout(restriction, layout));
  CheckTriple(layout, 2, 1, 4);
  CHECK_PRINTS(CeedElemRestrictionView(restriction, stream),
               "CeedElemRestriction from (12, 2) to 3 elements with 2 nodes each and strides [2, 1, 4]\n");
  OK(CeedElemRestrictionDestroy(&restriction));
}

// Only the pages that the three elements touch are ever in memory.
TEST(StridesReachPastTwoToThe31) {
  if (IsGpu(ceed) && !getenv("SHEAF_TEST_LARGE")) SkipTest("needs 17 GB on the device; set SHEAF_TEST_LARGE");
  if (strstr(TestResource(), "memcheck")) SkipTest("memcheck reads every entry");
  const CeedInt stride = (1 << 30) + 8;
  const CeedSize length = 2 * (CeedSize)stride + 2;
  const size_t bytes = length * sizeof(CeedScalar), page = sysconf(_SC_PAGESIZE);
  const int zeros = open("/dev/zero", O_RDONLY);
  CeedScalar *array = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, zeros, 0);
  close(zeros);
  if (array == MAP_FAILED) SkipTest("no address space");
  const CeedScalar values[] = {1, 2, 3, 4, 5, 6};
  for (CeedSize elem = 0; elem < 3; elem++) {
    CHECK(!mprotect((char *)array + elem * stride * sizeof *array / page * page, page, PROT_READ | PROT_WRITE));
    memcpy(array + elem * stride, values + 2 * elem, 2 * sizeof *values);
  }

  CeedElemRestriction restriction;
  CeedVector x, y;
  OK(CeedElemRestrictionCreateStrided(ceed, 3, 2, 1, length, (const CeedInt[]){1, 2, stride}, &restriction));
  OK(CeedElemRestrictionCreateVector(restriction, &x, &y));
  // A GPU works on a copy, since a sync would write back every page.
  OK(CeedVectorSetArray(x, CEED_MEM_HOST, IsGpu(ceed) ? CEED_COPY_VALUES : CEED_USE_POINTER, array));
  OK(CeedElemRestrictionApply(restriction, CEED_NOTRANSPOSE, x, y, CEED_REQUEST_IMMEDIATE));
  CHECK_VECTOR(y, values, 0);
  OK(CeedElemRestrictionApply(restriction, CEED_TRANSPOSE, y, x, CEED_REQUEST_IMMEDIATE));
  const CeedScalar *sums;
  OK(CeedVectorGetArrayRead(x, CEED_MEM_HOST, &sums));
  for (CeedSize i = 0; i < 6; i++) CHECK_EQUAL(sums[i / 2 * stride + i % 2], 2 * values[i]);
  OK(CeedVectorRestoreArrayRead(x, &sums));
  DestroyVectorPair(&x, &y);
  OK(CeedElemRestrictionDestroy(&restriction));
  munmap(array, bytes);
}

TEST(RestrictionReferences) {
  CeedElemRestriction first, second, none = CEED_ELEMRESTRICTION_NONE;
  OK(CreateChain(ceed, 4, 8, CHAIN, &first));
  OK(CreateChain(ceed, 5, 9, CHAIN, &second));
  OK(CeedElemRestrictionReferenceCopy(first, &second));
  OK(CeedElemRestrictionReferenceCopy(second, &second));
  OK(CeedElemRestrictionDestroy(&first));
  CHECK(!first);
  first = second;
  OK(CeedElemRestrictionReference(first));
  OK(CeedObjectDestroy((CeedObject *)&first));
  CHECK_GETS(CeedElemRestrictionGetCompStride, second, CeedInt, 4);

  Ceed owner;
  OK(CeedElemRestrictionGetCeed(second, &owner));
  CHECK(owner == ceed && CeedElemRestrictionReturnCeed(second) == ceed);
  OK(CeedDestroy(&owner));
  OK(CeedElemRestrictionReferenceCopy(none, &second));
  CHECK(second == CEED_ELEMRESTRICTION_NONE);
  OK(CeedElemRestrictionDestroy(&none));
  CHECK(!none);
}

TEST(RestrictionViews) {
  CeedElemRestriction restriction;
  OK(CreateChain(ceed, 4, 8, CHAIN, &restriction));
  OK(CeedElemRestrictionSetNumViewTabs(restriction, 2));
  REFUSED(CeedElemRestrictionSetNumViewTabs(restriction, -1), CEED_ERROR_MINOR, "");
  CHECK_GETS(CeedElemRestrictionGetNumViewTabs, restriction, CeedInt, 2);
  CHECK_PRINTS(CeedObjectView((CeedObject)restriction, stream),
               "    CeedElemRestriction from (8, 2) to 3 elements with 2 nodes each and component stride 4\n");
  OK(CeedElemRestrictionDestroy(&restriction));
  if (IsGpu(ceed)) return;
  OK(CeedElemRestrictionCreateBlockedStrided(ceed, 3, 2, 2, 1, 6, CEED_STRIDES_BACKEND, &restriction));
  CHECK_PRINTS(CeedElemRestrictionView(restriction, stream),
               "Blocked CeedElemRestriction from (6, 1) to 3 elements with 2 nodes each and strides [0, 0, 0]\n");
  OK(CeedElemRestrictionDestroy(&restriction));
}

TEST(ALentArrayBlocksTheLastDestroy) {
  CeedElemRestriction restriction, other = NULL;
  const CeedInt *offsets;
  OK(CreateChain(ceed, 4, 8, CHAIN, &restriction));
  OK(CeedElemRestrictionReferenceCopy(restriction, &other));
  OK(CeedElemRestrictionGetOffsets(restriction, CEED_MEM_HOST, &offsets));
  OK(CeedElemRestrictionDestroy(&other));
  REFUSED(CeedElemRestrictionDestroy(&restriction), CEED_ERROR_ACCESS,
          "Cannot destroy CeedElemRestriction, a process has read access to the offset data");
  OK(CeedElemRestrictionRestoreOffsets(restriction, &offsets));
  REFUSED(CeedElemRestrictionRestoreOffsets(restriction, &offsets), CEED_ERROR_ACCESS, "not granted");
  OK(CeedElemRestrictionDestroy(&restriction));
}

TEST(BadSizesMakeNoRestriction) {
  CeedElemRestriction r = NULL;
  const CeedInt *backend = CEED_STRIDES_BACKEND;
  REFUSED(CeedElemRestrictionCreateStrided(ceed, -1, 2, 1, 6, backend, &r), CEED_ERROR_DIMENSION, "elements is -1");
  REFUSED(CeedElemRestrictionCreateStrided(ceed, 3, 0, 1, 6, backend, &r), CEED_ERROR_DIMENSION, "size is 0");
  REFUSED(CeedElemRestrictionCreateStrided(ceed, 3, 2, 0, 6, backend, &r), CEED_ERROR_DIMENSION, "components is 0");
  REFUSED(CeedElemRestrictionCreateStrided(ceed, 3, 2, 1, 5, backend, &r), CEED_ERROR_DIMENSION, "at least 6");
  REFUSED(CeedElemRestrictionCreateStrided(ceed, INT32_MAX, INT32_MAX, INT32_MAX, 6, backend, &r), CEED_ERROR_DIMENSION,
          "too large");
  REFUSED(CreateChain(ceed, 0, 8, CHAIN, &r), CEED_ERROR_DIMENSION, "component stride is 0");
  REFUSED(CreateChain(ceed, 4, -1, CHAIN, &r), CEED_ERROR_DIMENSION, "size is -1");
  CHECK(!r);
}

TEST(BadArraysMakeNoRestriction) {
  CeedElemRestriction r = NULL;
  REFUSED(CreateChain(ceed, 4, 7, CHAIN, &r), CEED_ERROR_BACKEND, "offset 5 (3)");
  REFUSED(CreateChain(ceed, 4, 8, (const CeedInt[]){0, 1, -1, 2, 2, 3}, &r), CEED_ERROR_BACKEND, "offset 2 (-1)");
  REFUSED(CreateChain(ceed, 4, 8, NULL, &r), CEED_ERROR_BACKEND, "offsets are NULL");
  REFUSED(CeedElemRestrictionCreateOriented(ceed, 3, 2, 1, 1, 4, CEED_MEM_HOST, CEED_COPY_VALUES, CHAIN, NULL, &r),
          CEED_ERROR_BACKEND, "orientations are NULL");
  REFUSED(CeedElemRestrictionCreateStrided(ceed, 3, 2, 1, 6, (const CeedInt[]){1, 2, 3}, &r), CEED_ERROR_BACKEND,
          "[1, 2, 3]");
  REFUSED(CeedElemRestrictionCreateStrided(ceed, 3, 2, 1, 6, (const CeedInt[]){-1, 2, 2}, &r), CEED_ERROR_BACKEND,
          "outside");
  CHECK(!r);
}

TEST(RestrictionFeaturesOfOtherResources) {
  CeedElemRestriction r, refused;
  OK(CreateChain(ceed, 4, 8, CHAIN, &r));
  CeedVector x = RandomVector(ceed, 8), y = RandomVector(ceed, 3);
  const int block_status = CeedElemRestrictionApplyBlock(r, 3, CEED_NOTRANSPOSE, x, y, CEED_REQUEST_IMMEDIATE);
  if (IsGpu(ceed)) {
    REFUSED(block_status, CEED_ERROR_UNSUPPORTED, "Backend does not implement");
    REFUSED(CeedElemRestrictionCreateBlockedStrided(ceed, 3, 2, 2, 1, 6, CEED_STRIDES_BACKEND, &refused),
            CEED_ERROR_UNSUPPORTED, "Backend does not implement");
  } else {
    const CeedInt *offsets;
    REFUSED(block_status, CEED_ERROR_DIMENSION, "Block 3");
    REFUSED(CeedElemRestrictionApplyBlock(r, 2, CEED_NOTRANSPOSE, x, y, CEED_REQUEST_IMMEDIATE), CEED_ERROR_DIMENSION,
            "8 entries to 4");
    REFUSED(CeedElemRestrictionCreateBlockedStrided(ceed, 3, 2, 0, 1, 6, CEED_STRIDES_BACKEND, &refused),
            CEED_ERROR_DIMENSION, "block size is 0");
    REFUSED(CeedElemRestrictionGetOffsets(r, CEED_MEM_DEVICE, &offsets), CEED_ERROR_BACKEND,
            "Can only provide HOST memory for this backend");
    REFUSED(CeedElemRestrictionCreate(ceed, 3, 2, 1, 1, 4, CEED_MEM_DEVICE, CEED_USE_POINTER, CHAIN, &refused),
            CEED_ERROR_BACKEND, "Can only set HOST memory for this backend");
  }
  DestroyVectorPair(&x, &y);
  OK(CeedElemRestrictionDestroy(&r));
}

TEST(MisusedRestrictionChangesNothing) {
  CeedElemRestriction r;
  CeedInt triple[3];
  OK(CreateChain(ceed, 4, 8, CHAIN, &r));
  REFUSED(CeedElemRestrictionGetStrides(r, triple), CEED_ERROR_MINOR, "not strided");
  REFUSED(CeedElemRestrictionGetLLayout(r, triple), CEED_ERROR_MINOR, "not strided");
  REFUSED(CeedElemRestrictionGetNumPoints(r, triple), CEED_ERROR_INCOMPATIBLE, "at points");
  REFUSED(CeedElemRestrictionAtPointsAreCompatible(r, r, &(bool){0}), CEED_ERROR_UNSUPPORTED, "at points");

  CeedScalar *values = RandomArray(12);
  CeedVector y = VectorFrom(ceed, 12, values), blank = BlankVector(ceed, 12), small = VectorFrom(ceed, 7, values);
  CeedRequest *now = CEED_REQUEST_IMMEDIATE;
  REFUSED(CeedElemRestrictionApply(r, CEED_NOTRANSPOSE, small, y, now), CEED_ERROR_DIMENSION, "length 7");
  REFUSED(CeedElemRestrictionApply(r, CEED_TRANSPOSE, y, small, now), CEED_ERROR_DIMENSION, "output 7");
  REFUSED(CeedElemRestrictionGetMultiplicity(r, small), CEED_ERROR_DIMENSION, "output 7");
  REFUSED(CeedElemRestrictionApply(r, CEED_NOTRANSPOSE, blank, y, now), CEED_ERROR_BACKEND, "");
  REFUSED(CeedElemRestrictionApply(r, CEED_TRANSPOSE, y, blank, now), CEED_ERROR_BACKEND, "");
  REFUSED(CeedElemRestrictionApply(r, CEED_NOTRANSPOSE, y, y, now), CEED_ERROR_ACCESS, "");
  REFUSED(CeedElemRestrictionApply(r, CEED_NOTRANSPOSE, CEED_VECTOR_NONE, y, now), CEED_ERROR_MINOR, "input");
  CHECK_VECTOR(y, values, 0);
  CHECK_VECTOR(small, values, 0);
  OK(CeedVectorDestroy(&y));
  DestroyVectorPair(&blank, &small);
  OK(CeedElemRestrictionDestroy(&r));
}
