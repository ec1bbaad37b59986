// Lends a restriction's offsets and orientations.
#include <string.h>

#include "api/restriction.h"

// Item k of element b * B + j goes to (b * K + k) * B + j, and padding repeats the last element.
static int Interleave(CeedElemRestriction restriction, const Storage *plain, size_t item_bytes, Storage *blocked) {
  const size_t num_elem = restriction->view.num_elem, block_size = restriction->block_size;
  const size_t num_padded = NumBlocks(restriction) * block_size, num_items = plain->bytes / item_bytes / num_elem;
  const char *from = plain->sides[CEED_MEM_HOST].data;
  char *to;
  *blocked = StorageMake(plain->engine, num_padded * num_items * item_bytes);
  TRY(StorageAccess(blocked, CEED_MEM_HOST, ACCESS_OVERWRITE, &to));
  for (size_t slot = 0; slot < num_padded; slot++) {
    const size_t elem = slot < num_elem ? slot : num_elem - 1, block = slot / block_size, lane = slot % block_size;
    for (size_t k = 0; k < num_items; k++)
      memcpy(to + ((block * num_items + k) * block_size + lane) * item_bytes,
             from + (elem * num_items + k) * item_bytes, item_bytes);
  }
  return 0;
}

// `type` is the kind whose orientations are wanted, or CEED_RESTRICTION_STANDARD for the offsets.
static int Lend(CeedElemRestriction restriction, CeedRestrictionType type, CeedMemType side, size_t item_bytes,
                void *array) {
  REQUIRE_ARGUMENTS(restriction, array);
  Ceed ceed = restriction->object.ceed;
  REQUIRE(side == CEED_MEM_HOST || side == EngineOf(ceed)->side, CEED_ERROR_BACKEND,
          "Can only provide HOST memory for this backend");
  CeedElemRestriction owner = restriction->source ? restriction->source : restriction;
  const bool wants_offsets = type == CEED_RESTRICTION_STANDARD;
  Storage nothing = StorageMake(EngineOf(ceed), 0);
  Storage *storage = wants_offsets ? &owner->offsets : owner->type == type ? &owner->orientations : &nothing;
  if (owner->block_size > 1 && storage->bytes) {
    Storage *blocked = wants_offsets ? &owner->blocked_offsets : &owner->blocked_orientations;
    if (!blocked->sides[CEED_MEM_HOST].data) TRY(Interleave(owner, storage, item_bytes, blocked));
    storage = blocked;
  }
  TRY(StorageAccess(storage, side, ACCESS_READ, array));
  restriction->num_readers++;
  return 0;
}

static int TakeBack(CeedElemRestriction restriction, const void *array) {
  REQUIRE_ARGUMENTS(restriction, array);
  REQUIRE(restriction->num_readers, CEED_ERROR_ACCESS,
          "Cannot restore CeedElemRestriction array access, access was not granted");
  restriction->num_readers--;
  return 0;
}

int CeedElemRestrictionGetOffsets(CeedElemRestriction restriction, CeedMemType mem_type, const CeedInt **offsets) {
  return Lend(restriction, CEED_RESTRICTION_STANDARD, mem_type, sizeof **offsets, offsets);
}

int CeedElemRestrictionRestoreOffsets(CeedElemRestriction restriction, const CeedInt **offsets) {
  TRY(TakeBack(restriction, offsets));
  *offsets = NULL;
  return 0;
}

int CeedElemRestrictionGetOrientations(CeedElemRestriction restriction, CeedMemType mem_type, const bool **orients) {
  return Lend(restriction, CEED_RESTRICTION_ORIENTED, mem_type, sizeof **orients, orients);
}

int CeedElemRestrictionRestoreOrientations(CeedElemRestriction restriction, const bool **orients) {
  TRY(TakeBack(restriction, orients));
  *orients = NULL;
  return 0;
}

int CeedElemRestrictionGetCurlOrientations(CeedElemRestriction restriction, CeedMemType mem_type,
                                           const CeedInt8 **curl_orients) {
  return Lend(restriction, CEED_RESTRICTION_CURL_ORIENTED, mem_type, sizeof **curl_orients, curl_orients);
}

int CeedElemRestrictionRestoreCurlOrientations(CeedElemRestriction restriction, const CeedInt8 **curl_orients) {
  TRY(TakeBack(restriction, curl_orients));
  *curl_orients = NULL;
  return 0;
}
