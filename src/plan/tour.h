// The order in which an engine works through the elements, and what follows from it for a vector: which batch reaches
// an entry first, and which batches would meet. Time and memory follow the size of the operator, not of the vector.
#pragma once

#include "base/integers.h"
#include "plan/plan.h"

typedef struct {
  CeedInt num_elem, *elements;  // the list is NULL if they come in their own order
  CeedInt width;                // elements in a batch
  CeedSize num_batches;
  int num_workers;
} Tour;

// The element at a position, or the last one if that is past the end.
static inline CeedInt TourElement(const Tour *tour, CeedSize position) {
  position = Min(position, tour->num_elem - 1);
  return tour->elements ? tour->elements[position] : (CeedInt)position;
}

// Workers take their batches in rounds, with a wait between. Neighbouring ranges fall in different rounds, so that in a
// well-ordered mesh no two workers reach the same node at once. Turns count through the workers of each round.
static inline int TourRounds(const Tour *tour) { return tour->num_workers > 1 ? 2 : 1; }
static inline int TourTurns(const Tour *tour) { return TourRounds(tour) * tour->num_workers; }
// A turn's first batch or, with `is_end`, the one after its last.
static inline CeedSize TurnBound(const Tour *tour, int turn, bool is_end) {
  const int range = turn % tour->num_workers * TourRounds(tour) + turn / tour->num_workers;
  return tour->num_batches * (range + is_end) / TourTurns(tour);
}

// The pieces of a vector, each of 1 << shift entries, that each batch reaches and that have not been reached lately.
typedef struct {
  int shift;
  CeedInt num_recent;  // batches for which a piece stays recent; 0 lists all of each batch's
  // If this is not 0, the pieces below it that nothing reaches are listed as one more batch's new ones. It is set to 0
  // if they are most of them.
  CeedSize length;
  uint32_t *pieces;
  struct {
    CeedSize start, end_of_new, end;  // in `pieces`, where those that no earlier batch has reached come first
  } * spans;
} Footprint;

// These look at those of `count` channels that have the operand of the first.
// Fills in a footprint whose first three members are set. A failure leaves it empty.
int FootprintCreate(const Tour *tour, const Channel *channels, int count, Footprint *footprint);
void FootprintClear(Footprint *footprint);
// In each round, a piece belongs to the first worker that reaches it. Marks the batches that reach another's.
int FindTrespassers(const Tour *tour, const Channel *channels, int count, int shift, bool *trespasses);
