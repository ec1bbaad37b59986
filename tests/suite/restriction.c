// Restrictions of every kind but points, against their definition.
#include "spaces.h"

typedef enum { ORIGINAL, UNSIGNED_COPY, UNORIENTED_COPY } Variant;

typedef struct {
  CeedRestrictionType type;
  CeedInt num_elem, size, num_comp, block_size;  // a block size of 0 is not blocked
  Variant variant;
  CeedInt num_nodes, strides[3], *offsets;
  bool *signs;
  CeedInt8 *bands;
} Case;

static const CeedRestrictionType TYPES[] = {CEED_RESTRICTION_STANDARD, CEED_RESTRICTION_ORIENTED,
                                            CEED_RESTRICTION_CURL_ORIENTED, CEED_RESTRICTION_STRIDED};

// Offsets repeat, within elements too, and leave some nodes out.
static Case MakeCase(CeedRestrictionType type, CeedInt num_elem, CeedInt size, CeedInt num_comp, CeedInt block_size) {
  const CeedInt count = num_elem * size;
  Case c = {.type = type,
            .num_elem = num_elem,
            .size = size,
            .num_comp = num_comp,
            .block_size = block_size,
            .num_nodes = count + 2,
            .strides = {num_comp, 1, size * num_comp},
            .offsets = SCRATCH(CeedInt, count),
            .signs = SCRATCH(bool, count),
            .bands = SCRATCH(CeedInt8, 3 * count)};
  for (CeedInt i = 0; i < count; i++) {
    c.offsets[i] = RandomInt(0, count / 2);
    c.signs[i] = RandomInt(0, 1);
  }
  for (CeedInt i = 0; i < 3 * count; i++) c.bands[i] = (CeedInt8)RandomInt(-2, 2);
  return c;
}

static int CreateOriginal(Ceed ceed, const Case *c, CeedElemRestriction *r) {
  const CeedInt e = c->num_elem, s = c->size, b = c->block_size, k = c->num_comp, n = c->num_nodes, l = n * k;
  const CeedMemType host = CEED_MEM_HOST;
  const CeedCopyMode copy = CEED_COPY_VALUES;
  switch (c->type) {
    case CEED_RESTRICTION_STANDARD:
      return b ? CeedElemRestrictionCreateBlocked(ceed, e, s, b, k, n, l, host, copy, c->offsets, r)
               : CeedElemRestrictionCreate(ceed, e, s, k, n, l, host, copy, c->offsets, r);
    case CEED_RESTRICTION_ORIENTED:
      return b ? CeedElemRestrictionCreateBlockedOriented(ceed, e, s, b, k, n, l, host, copy, c->offsets, c->signs, r)
               : CeedElemRestrictionCreateOriented(ceed, e, s, k, n, l, host, copy, c->offsets, c->signs, r);
    case CEED_RESTRICTION_CURL_ORIENTED:
      return b ? CeedElemRestrictionCreateBlockedCurlOriented(ceed, e, s, b, k, n, l, host, copy, c->offsets, c->bands,
                                                              r)
               : CeedElemRestrictionCreateCurlOriented(ceed, e, s, k, n, l, host, copy, c->offsets, c->bands, r);
    default:
      return b ? CeedElemRestrictionCreateBlockedStrided(ceed, e, s, b, k, l, c->strides, r)
               : CeedElemRestrictionCreateStrided(ceed, e, s, k, l, c->strides, r);
  }
}

// A copy must outlive its source.
static CeedElemRestriction Create(Ceed ceed, const Case *c) {
  NoteOnFailure("type %d, variant %d, %d elements, block size %d", c->type, c->variant, c->num_elem, c->block_size);
  CeedElemRestriction original, copy = NULL;
  OK(CreateOriginal(ceed, c, &original));
  if (c->variant == ORIGINAL) return original;
  OK((c->variant == UNSIGNED_COPY ? CeedElemRestrictionCreateUnsignedCopy : CeedElemRestrictionCreateUnorientedCopy)(
      original, &copy));
  OK(CeedElemRestrictionDestroy(&original));
  return copy;
}

static CeedInt LIndex(const Case *c, CeedInt node, CeedInt comp, CeedInt elem) {
  if (c->type == CEED_RESTRICTION_STRIDED) return node * c->strides[0] + comp * c->strides[1] + elem * c->strides[2];
  return c->offsets[elem * c->size + node] + comp * c->num_nodes;
}

static int Factor(const Case *c, CeedInt elem, CeedInt row, CeedInt column) {
  const CeedInt node = elem * c->size + row;
  int factor = row == column;
  if (c->variant == UNORIENTED_COPY) return factor;
  if (c->type == CEED_RESTRICTION_ORIENTED && c->signs[node]) factor = -factor;
  if (c->type == CEED_RESTRICTION_CURL_ORIENTED && abs(row - column) <= 1)
    factor = (int)c->bands[3 * node + 1 + column - row];
  return c->variant == UNSIGNED_COPY ? abs(factor) : factor;
}

// Overwrites y with R x, or adds the transpose of R times y to x. The ordinary CPU layout is that of blocks of 1.
static void Model(Ceed ceed, const Case *c, CeedTransposeMode mode, CeedScalar *x, CeedScalar *y) {
  const CeedInt block = CeedIntMax(c->block_size, 1), padded = (c->num_elem + block - 1) / block * block;
  for (CeedInt slot = 0; slot < (mode == CEED_TRANSPOSE ? c->num_elem : padded); slot++) {
    const CeedInt elem = CeedIntMin(slot, c->num_elem - 1);
    for (CeedInt i = 0; i < c->num_comp * c->size; i++) {
      const CeedInt comp = i / c->size, row = i % c->size;
      CeedScalar *entry = y + (IsGpu(ceed) ? (comp * c->num_elem + elem) * c->size + row
                                           : (slot / block * c->num_comp * c->size + i) * block + slot % block);
      if (mode == CEED_NOTRANSPOSE) *entry = 0;
      for (CeedInt column = 0; column < c->size; column++) {
        CeedScalar *node = x + LIndex(c, column, comp, elem);
        if (mode == CEED_NOTRANSPOSE) *entry += Factor(c, elem, row, column) * *node;
        if (mode == CEED_TRANSPOSE) *node += Factor(c, elem, row, column) * *entry;
      }
    }
  }
}

// Both vectors are `excess` longer than they need be, and those entries must be kept.
static void CheckApply(Ceed ceed, const Case *c, CeedElemRestriction restriction, CeedSize excess) {
  CeedSize e_size;
  OK(CeedElemRestrictionGetEVectorSize(restriction, &e_size));
  CeedVector x = RandomVector(ceed, c->num_nodes * c->num_comp + excess), y = RandomVector(ceed, e_size + excess);
  CeedScalar *x_values = VectorValues(x), *y_values = VectorValues(y);
  OK(CeedElemRestrictionApply(restriction, CEED_NOTRANSPOSE, x, y, CEED_REQUEST_IMMEDIATE));
  Model(ceed, c, CEED_NOTRANSPOSE, x_values, y_values);
  CHECK_VECTOR(y, y_values, ROUNDING(10));

  y_values = RandomArray(e_size + excess);
  OK(CeedVectorSetArray(y, CEED_MEM_HOST, CEED_COPY_VALUES, y_values));
  OK(CeedElemRestrictionApply(restriction, CEED_TRANSPOSE, y, x, CEED_REQUEST_IMMEDIATE));
  Model(ceed, c, CEED_TRANSPOSE, x_values, y_values);
  CHECK_VECTOR(x, x_values, ROUNDING(20));
  DestroyVectorPair(&x, &y);
}

static void CheckCase(Ceed ceed, Case c) {
  CeedElemRestriction restriction = Create(ceed, &c);
  CHECK_GETS(CeedElemRestrictionGetType, restriction, CeedRestrictionType, c.type);
  CheckApply(ceed, &c, restriction, 0);
  CheckApply(ceed, &c, restriction, 3);
  OK(CeedElemRestrictionDestroy(&restriction));
}

static void CheckEveryKind(Ceed ceed, CeedInt num_elem, CeedInt block_size) {
  for (int t = 0; t < COUNT_OF(TYPES); t++) {
    Case c = MakeCase(TYPES[t], num_elem, 5, 2, block_size);
    for (c.variant = ORIGINAL; c.variant <= UNORIENTED_COPY; c.variant++) CheckCase(ceed, c);
  }
}

TEST(EveryKindAndCopy) {
  CheckEveryKind(ceed, 1, 0);
  CheckEveryKind(ceed, 19, 0);
}

TEST(NoElementsTouchNothing) { CheckEveryKind(ceed, 0, 0); }

TEST(ElementsOfOneNode) { CheckCase(ceed, MakeCase(CEED_RESTRICTION_CURL_ORIENTED, 11, 1, 1, 0)); }

TEST(StridesMayOverlap) {
  Case c = MakeCase(CEED_RESTRICTION_STRIDED, 21, 5, 2, 0);
  c.strides[2] = 3;
  CheckCase(ceed, c);
}

TEST(EveryKindBlocked) {
  if (IsGpu(ceed)) SkipTest("blocks are for the CPU");
  CheckEveryKind(ceed, 7, 3);
  CheckEveryKind(ceed, 8, 4);
  CheckEveryKind(ceed, 2, 5);
  CheckEveryKind(ceed, 3, 1);
}

TEST(BlocksOneAtATimeMakeTheWhole) {
  if (IsGpu(ceed)) SkipTest("blocks are for the CPU");
  for (int i = 0; i < 2 * COUNT_OF(TYPES); i++) {
    const Case c = MakeCase(TYPES[i / 2], 7, 4, 2, i % 2 * 3);
    const CeedInt block_values = CeedIntMax(c.block_size, 1) * 4 * 2, num_blocks = c.block_size ? 3 : 7;
    CeedElemRestriction restriction = Create(ceed, &c);
    CeedVector x = RandomVector(ceed, 2 * c.num_nodes), sum = RandomVector(ceed, 2 * c.num_nodes),
               y = BlankVector(ceed, block_values);
    CeedScalar *whole = SCRATCH(CeedScalar, num_blocks * block_values), *expected_sum = VectorValues(sum);
    Model(ceed, &c, CEED_NOTRANSPOSE, VectorValues(x), whole);
    Model(ceed, &c, CEED_TRANSPOSE, expected_sum, whole);
    for (CeedInt block = 0; block < num_blocks; block++) {
      OK(CeedElemRestrictionApplyBlock(restriction, block, CEED_NOTRANSPOSE, x, y, CEED_REQUEST_IMMEDIATE));
      CHECK_VECTOR(y, whole + block * block_values, ROUNDING(10));
      OK(CeedElemRestrictionApplyBlock(restriction, block, CEED_TRANSPOSE, y, sum, CEED_REQUEST_IMMEDIATE));
    }
    CHECK_VECTOR(sum, expected_sum, ROUNDING(20));
    OK(CeedVectorDestroy(&sum));
    DestroyVectorPair(&x, &y);
    OK(CeedElemRestrictionDestroy(&restriction));
  }
}

TEST(MultiplicityIsTheRoundTripOfOnes) {
  for (int t = 0; t < COUNT_OF(TYPES); t++) {
    const Case c = MakeCase(TYPES[t], 9, 5, 2, 0);
    CeedElemRestriction restriction = Create(ceed, &c);
    CeedScalar *ones = SCRATCH(CeedScalar, 2 * c.num_nodes), *expected = SCRATCH(CeedScalar, 2 * c.num_nodes),
               y[9 * 5 * 2];
    for (CeedInt i = 0; i < 2 * c.num_nodes; i++) ones[i] = 1;
    Model(ceed, &c, CEED_NOTRANSPOSE, ones, y);
    Model(ceed, &c, CEED_TRANSPOSE, expected, y);
    CeedVector multiplicity;
    OK(CeedElemRestrictionCreateVector(restriction, &multiplicity, NULL));
    OK(CeedElemRestrictionGetMultiplicity(restriction, multiplicity));
    CHECK_VECTOR(multiplicity, expected, 0);
    OK(CeedVectorDestroy(&multiplicity));
    OK(CeedElemRestrictionDestroy(&restriction));
  }
}

TEST(SizesAndFlopsOfEveryKind) {
  const int forward_flops[] = {0, 1, 5, 0};
  for (int i = 0; i < (IsGpu(ceed) ? 1 : 2) * COUNT_OF(TYPES); i++) {
    Case c = MakeCase(TYPES[i % 4], 7, 4, 2, i / 4 * 3);
    c.variant = i % 3;
    CeedElemRestriction restriction = Create(ceed, &c);
    const bool is_strided = c.type == CEED_RESTRICTION_STRIDED;
    const CeedSize e_size = (c.block_size ? 9 : 7) * 4 * 2;
    CHECK_GETS(CeedElemRestrictionGetNumElements, restriction, CeedInt, 7);
    CHECK_GETS(CeedElemRestrictionGetElementSize, restriction, CeedInt, 4);
    CHECK_GETS(CeedElemRestrictionGetNumComponents, restriction, CeedInt, 2);
    CHECK_GETS(CeedElemRestrictionGetCompStride, restriction, CeedInt, is_strided ? 0 : 30);
    CHECK_GETS(CeedElemRestrictionGetLVectorSize, restriction, CeedSize, 60);
    CHECK_GETS(CeedElemRestrictionGetEVectorSize, restriction, CeedSize, e_size);
    CHECK_GETS(CeedElemRestrictionGetBlockSize, restriction, CeedInt, c.block_size ? 3 : 1);
    CHECK_GETS(CeedElemRestrictionGetNumBlocks, restriction, CeedInt, c.block_size ? 3 : 7);
    CHECK_GETS(CeedElemRestrictionIsStrided, restriction, bool, is_strided);
    CHECK_GETS(CeedElemRestrictionIsAtPoints, restriction, bool, false);
    for (CeedTransposeMode mode = CEED_NOTRANSPOSE; mode <= CEED_TRANSPOSE; mode++) {
      CeedSize flops;
      OK(CeedElemRestrictionGetFlopsEstimate(restriction, mode, &flops));
      CHECK_EQUAL(flops, e_size * (forward_flops[i % 4] + mode));
    }
    OK(CeedElemRestrictionDestroy(&restriction));
  }
}

TEST(OnlySignsCountAsOriented) {
  for (int t = 0; t < COUNT_OF(TYPES); t++) {
    const Case c = MakeCase(TYPES[t], 2, 2, 1, 0);
    CeedElemRestriction restriction = Create(ceed, &c);
    OK(CeedElemRestrictionDestroy(&restriction));
  }
}

// Blocks pad and interleave the array: item k of element b * B + j is at (b * K + k) * B + j.
static void CheckLent(const Case *c, const void *lent, const void *given, size_t item_bytes, CeedInt num_items) {
  CHECK(!lent == !given);
  const CeedInt block = CeedIntMax(c->block_size, 1), padded = (c->num_elem + block - 1) / block * block;
  for (CeedInt i = 0; lent && given && i < padded * num_items; i++) {
    const CeedInt elem = CeedIntMin(i / (block * num_items) * block + i % block, c->num_elem - 1);
    const CeedInt source = elem * num_items + i / block % num_items;
    CHECK(!memcmp((const char *)lent + i * item_bytes, (const char *)given + source * item_bytes, item_bytes));
  }
}

TEST(ArraysAreLentAsGiven) {
  for (int i = 0; i < (IsGpu(ceed) ? 1 : 2) * COUNT_OF(TYPES); i++) {
    Case c = MakeCase(TYPES[i % 4], 7, 4, 2, i / 4 * 3);
    c.variant = i % 3;
    CeedElemRestriction restriction = Create(ceed, &c);
    const CeedInt *offsets;
    const bool *signs;
    const CeedInt8 *bands;
    OK(CeedElemRestrictionGetOffsets(restriction, CEED_MEM_HOST, &offsets));
    OK(CeedElemRestrictionGetOrientations(restriction, CEED_MEM_HOST, &signs));
    OK(CeedElemRestrictionGetCurlOrientations(restriction, CEED_MEM_HOST, &bands));
    CheckLent(&c, offsets, c.type == CEED_RESTRICTION_STRIDED ? NULL : c.offsets, sizeof *offsets, 4);
    CheckLent(&c, signs, c.type == CEED_RESTRICTION_ORIENTED ? c.signs : NULL, sizeof *signs, 4);
    CheckLent(&c, bands, c.type == CEED_RESTRICTION_CURL_ORIENTED ? c.bands : NULL, sizeof *bands, 12);
    OK(CeedElemRestrictionRestoreOffsets(restriction, &offsets));
    OK(CeedElemRestrictionRestoreOrientations(restriction, &signs));
    OK(CeedElemRestrictionRestoreCurlOrientations(restriction, &bands));
    CHECK(!offsets && !signs && !bands);
    OK(CeedElemRestrictionDestroy(&restriction));
  }
}

// One restriction's arrays, on the side that the resource prefers, serve to make others.
TEST(ArraysOnThePreferredSide) {
  CeedMemType side;
  OK(CeedGetPreferredMemType(ceed, &side));
  const Case c = MakeCase(CEED_RESTRICTION_ORIENTED, 19, 5, 2, 0);
  CeedElemRestriction lender = Create(ceed, &c), borrower;
  const CeedInt *offsets, *lent_on, n = c.num_nodes;
  const bool *signs;
  OK(CeedElemRestrictionGetOffsets(lender, side, &offsets));
  OK(CeedElemRestrictionGetOrientations(lender, side, &signs));
  for (CeedCopyMode mode = CEED_COPY_VALUES; mode <= CEED_USE_POINTER; mode++) {
    REFUSED(CeedElemRestrictionCreate(ceed, 19, 5, 1, 1, 2, side, mode, offsets, &borrower), CEED_ERROR_BACKEND,
            "out of range");
    OK(CeedElemRestrictionCreateOriented(ceed, 19, 5, 2, n, 2 * n, side, mode, offsets, signs, &borrower));
    CheckApply(ceed, &c, borrower, 0);
    OK(CeedElemRestrictionGetOffsets(borrower, side, &lent_on));
    CHECK((lent_on == offsets) == (mode == CEED_USE_POINTER));
    OK(CeedElemRestrictionRestoreOffsets(borrower, &lent_on));
    OK(CeedElemRestrictionDestroy(&borrower));
  }
  OK(CeedElemRestrictionRestoreOffsets(lender, &offsets));
  OK(CeedElemRestrictionRestoreOrientations(lender, &signs));
  OK(CeedElemRestrictionDestroy(&lender));
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): the restriction frees the arrays
TEST(AdoptedArraysStayWithTheCallerUntilSuccess) {
  const Case c = MakeCase(CEED_RESTRICTION_ORIENTED, 19, 5, 2, 0);
  CeedInt *offsets = malloc(sizeof(CeedInt[19 * 5]));
  bool *signs = malloc(sizeof(bool[19 * 5]));
  CHECK(offsets && signs);
  memcpy(offsets, c.offsets, sizeof(CeedInt[19 * 5]));
  memcpy(signs, c.signs, sizeof(bool[19 * 5]));
  CeedElemRestriction restriction;
  REFUSED(CeedElemRestrictionCreateOriented(ceed, 19, 5, 1, 1, 2, CEED_MEM_HOST, CEED_OWN_POINTER, offsets, signs,
                                            &restriction),
          CEED_ERROR_BACKEND, "out of range");
  OK(CeedElemRestrictionCreateOriented(ceed, 19, 5, 2, c.num_nodes, 2 * c.num_nodes, CEED_MEM_HOST, CEED_OWN_POINTER,
                                       offsets, signs, &restriction));
  CheckApply(ceed, &c, restriction, 0);
  OK(CeedElemRestrictionDestroy(&restriction));
}
// NOLINTEND(clang-analyzer-unix.Malloc)
