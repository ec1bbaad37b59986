#include "plan/sharing.h"

#include <stdlib.h>

#include "base/memory.h"

enum { MOST_LINKS = 15 };

typedef struct {
  CeedInt count, elements[MOST_LINKS];
} Neighbours;

static const CeedInt *OffsetsOf(const Restriction *restriction, CeedInt elem) {
  if (restriction->elements) elem = RestrictionElements(restriction)[elem];
  return RestrictionOffsets(restriction) + (CeedSize)elem * restriction->elem_size;
}

// A grid in its natural order misses under a third of what could be shared, and a shuffled one nearly all.
int IsPoorlyOrdered(const Restriction *restriction, CeedInt window, bool *is_poor) {
  const CeedSize count = (CeedSize)window * restriction->elem_size;
  unsigned char *is_seen;
  TRY(NEW(restriction->l_size / 8 + 1, &is_seen));
  CeedSize num_distinct = 0;
  for (CeedInt elem = (restriction->num_elem - window) / 2, last = elem + window; elem < last; elem++)
    for (const CeedInt *at = OffsetsOf(restriction, elem), *end = at + restriction->elem_size; at < end; at++) {
      num_distinct += !(is_seen[*at / 8] >> *at % 8 & 1);
      is_seen[*at / 8] |= 1 << *at % 8;
    }
  free(is_seen);
  const double fewest = (double)restriction->l_size / restriction->num_comp * window / restriction->num_elem;
  *is_poor = fewest < 0.9 * (double)count && (double)num_distinct - fewest > ((double)count - fewest) / 3;
  return 0;
}

static void Link(Neighbours *neighbours, CeedInt elem, CeedInt other) {
  Neighbours *own = &neighbours[elem];
  for (CeedInt i = 0; i < own->count; i++)
    if (own->elements[i] == other) return;
  if (own->count < MOST_LINKS) own->elements[own->count++] = other;
}

// Links each element to those that reached its entries last before it.
static int FindNeighbours(const Restriction *restriction, Neighbours *neighbours) {
  CeedInt *last;  // counted from 1
  TRY(NEW(restriction->l_size, &last));
  for (CeedInt elem = 0; elem < restriction->num_elem; elem++) {
    const CeedInt *offsets = OffsetsOf(restriction, elem);
    for (CeedInt node = 0, linked = 0; node < restriction->elem_size; node++, offsets++) {
      const CeedInt other = last[*offsets];
      last[*offsets] = elem + 1;
      if (!other || other == linked) continue;
      Link(neighbours, elem, other - 1);
      Link(neighbours, other - 1, elem);
      linked = other;
    }
  }
  free(last);
  return 0;
}

// Each cluster grows breadth first, and what it has no room for seeds the later ones.
static void GrowClusters(const Neighbours *neighbours, CeedInt num_elem, CeedInt window, CeedInt *seeds,
                         unsigned char *states, CeedInt *order) {
  enum { UNSEEN, SEEDED, LISTED };
  for (CeedInt count = 0, next_seed = 0, num_seeds = 0, next_unseen = 0; count < num_elem;) {
    const CeedInt seed = next_seed < num_seeds ? seeds[next_seed++] : next_unseen++, first = count;
    if (states[seed] == LISTED) continue;
    states[order[count++] = seed] = LISTED;
    for (CeedInt grown = first; grown < count; grown++)
      for (CeedInt i = 0; i < neighbours[order[grown]].count; i++) {
        const CeedInt other = neighbours[order[grown]].elements[i];
        if (states[other] != LISTED && count - first < window) states[order[count++] = other] = LISTED;
        if (states[other] == UNSEEN) states[seeds[num_seeds++] = other] = SEEDED;
      }
  }
}

int OrderElements(const Restriction *restriction, CeedInt window, CeedInt *order) {
  const CeedInt num_elem = restriction->num_elem;
  Neighbours *neighbours = NULL;
  CeedInt *seeds = NULL;
  unsigned char *states = NULL;
  int status = NEW(num_elem, &neighbours);
  if (!status) status = NEW(num_elem, &seeds);
  if (!status) status = NEW(num_elem, &states);
  if (!status) status = FindNeighbours(restriction, neighbours);
  if (!status) GrowClusters(neighbours, num_elem, window, seeds, states, order);
  free(neighbours);
  free(seeds);
  free(states);
  return status;
}
