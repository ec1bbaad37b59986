#include "plan/tour.h"

#include <stdlib.h>

#include "base/memory.h"
#include "plan/analysis.h"

// A note for each piece that the channels reach: in a plain array if those lie close together, and otherwise hashed.
typedef struct {
  const Tour *tour;
  const Channel *channels, *end;
  int shift;
  CeedSize first_piece, num_notes;
  CeedInt *notes;    // 0 until they are written
  uint32_t *keys;    // one more than the piece that each note is for; NULL for the plain array
  uint32_t *pieces;  // of the batch at hand
  CeedSize most_pieces;
} Ledger;

static int LedgerCreate(const Tour *tour, const Channel *channels, int count, int shift, Ledger *ledger) {
  *ledger = (Ledger){tour, channels, channels + count, shift, .first_piece = PTRDIFF_MAX};
  CeedSize last_piece = 0;
  for (const Channel *channel = channels; channel < ledger->end; channel++) {
    if (channel->operand != channels->operand) continue;
    Analysis analysis;
    TRY(RestrictionAnalyse(&channel->restriction, &analysis));
    ledger->first_piece = Min(ledger->first_piece, analysis.first >> shift);
    last_piece = Max(last_piece, Max(analysis.last, analysis.first) >> shift);
    ledger->most_pieces += (CeedSize)channel->restriction.elem_size * channel->restriction.num_comp * tour->width;
  }
  if (last_piece >= UINT32_MAX) return FAIL(CEED_ERROR_UNSUPPORTED, "A vector is too long to share among threads");
  CeedSize num_hashed = 1;
  while (num_hashed <= 2 * ledger->most_pieces * tour->num_batches) num_hashed *= 2;
  ledger->num_notes = Min(last_piece - ledger->first_piece + 1, num_hashed);
  if (ledger->num_notes == num_hashed) TRY(NEW(num_hashed, &ledger->keys));
  TRY(NEW(ledger->num_notes, &ledger->notes));
  return NEW_ALIGNED(ledger->most_pieces, &ledger->pieces);
}

static void LedgerClear(Ledger *ledger) {
  free(ledger->notes);
  free(ledger->keys);
  free(ledger->pieces);
}

static inline CeedInt *NoteOf(const Ledger *ledger, uint32_t piece) {
  if (!ledger->keys) return &ledger->notes[piece - ledger->first_piece];
  size_t slot = (size_t)(piece * 0x9e3779b97f4a7c15U >> 24);
  for (;; slot++) {
    slot &= (size_t)ledger->num_notes - 1;
    if (!ledger->keys[slot]) ledger->keys[slot] = piece + 1;
    if (ledger->keys[slot] == piece + 1) return &ledger->notes[slot];
  }
}

// Lists the pieces of a batch, some more than once, and gives their number.
static CeedSize ListPieces(const Ledger *ledger, CeedSize batch) {
  const Tour *tour = ledger->tour;
  uint32_t *next = ledger->pieces, previous = UINT32_MAX;
  for (const Channel *channel = ledger->channels; channel < ledger->end; channel++) {
    if (channel->operand != ledger->channels->operand) continue;
    const Restriction view = channel->restriction;
    for (CeedSize at = batch * tour->width; at < Min((batch + 1) * tour->width, tour->num_elem); at++) {
      const CeedInt elem = TourElement(tour, at), size = RestrictionElemSize(&view, elem);
      for (CeedInt node = 0; node < size; node++) {
        const CeedSize index = RestrictionIndex(&view, elem, node);
        for (CeedInt comp = 0; comp < view.num_comp; comp++) {
          const uint32_t piece = (uint32_t)((index + comp * view.comp_stride) >> ledger->shift);
          *next = piece, next += piece != previous, previous = piece;
        }
      }
    }
  }
  return next - ledger->pieces;
}

// Each note is the last step, counting batches from 1 in the order that they run, to reach its piece.
static int ListFootprint(const Ledger *ledger, Footprint *footprint) {
  const Tour *tour = ledger->tour;
  TRY(NEW(tour->num_batches + 1, &footprint->spans));
  CeedSize end = 0, capacity = 0, num_reached = 0;
  for (CeedInt turn = 0, step = 1; turn < TourTurns(tour); turn++)
    for (CeedSize batch = TurnBound(tour, turn, false); batch < TurnBound(tour, turn, true); batch++, step++) {
      const CeedSize count = ListPieces(ledger, batch), start = end;
      if (end + count >= capacity) TRY(RESIZE(capacity = 2 * (end + count) + 1, &footprint->pieces));
      uint32_t *pieces = footprint->pieces;
      CeedSize end_of_new = start;
      for (CeedSize i = 0; i < count; i++) {
        CeedInt *last_step = NoteOf(ledger, ledger->pieces[i]);
        if (!*last_step || step - *last_step > footprint->num_recent) pieces[end++] = ledger->pieces[i];
        if (!*last_step) pieces[end - 1] = pieces[end_of_new], pieces[end_of_new++] = ledger->pieces[i];
        *last_step = step;
      }
      num_reached += end_of_new - start;
      footprint->spans[batch].start = start, footprint->spans[batch].end_of_new = end_of_new;
      footprint->spans[batch].end = end;
    }
  CeedSize num_pieces = DivideUp(footprint->length, (CeedSize)1 << ledger->shift);
  if (ledger->keys || num_pieces > 2 * num_reached || num_pieces >= UINT32_MAX) num_pieces = footprint->length = 0;
  TRY(RESIZE(end + Max(num_pieces - num_reached, 0), &footprint->pieces));
  footprint->spans[tour->num_batches].start = end;
  for (CeedSize piece = 0, note = -ledger->first_piece; piece < num_pieces; piece++, note++)
    if (note < 0 || note >= ledger->num_notes || !ledger->notes[note]) footprint->pieces[end++] = (uint32_t)piece;
  footprint->spans[tour->num_batches].end_of_new = footprint->spans[tour->num_batches].end = end;
  return 0;
}

int FootprintCreate(const Tour *tour, const Channel *channels, int count, Footprint *footprint) {
  Ledger ledger;
  int status = LedgerCreate(tour, channels, count, footprint->shift, &ledger);
  if (!status) status = ListFootprint(&ledger, footprint);
  if (status) FootprintClear(footprint);
  LedgerClear(&ledger);
  return status;
}

void FootprintClear(Footprint *footprint) {
  free(footprint->pieces);
  free(footprint->spans);
  *footprint = (Footprint){0};
}

// Each note is one more than the last turn to own its piece.
int FindTrespassers(const Tour *tour, const Channel *channels, int count, int shift, bool *trespasses) {
  Ledger ledger;
  const int status = LedgerCreate(tour, channels, count, shift, &ledger);
  for (int turn = 0; !status && turn < TourTurns(tour); turn++)
    for (CeedSize batch = TurnBound(tour, turn, false); batch < TurnBound(tour, turn, true); batch++)
      for (CeedSize i = 0, num_pieces = ListPieces(&ledger, batch); i < num_pieces; i++) {
        CeedInt *owner = NoteOf(&ledger, ledger.pieces[i]);
        if (*owner <= turn - turn % tour->num_workers) *owner = turn + 1;
        trespasses[batch] |= *owner != turn + 1;
      }
  LedgerClear(&ledger);
  return status;
}
