// Gram-Schmidt with pivoting, on one vector for each point, picks the anchors. What results stands only if it rebuilds
// every entry, and its sums do not cancel much.
#include "plan/skeleton.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

// The search takes a pass over the table for each anchor, so MOST_POINTS keeps its time in proportion. A second product
// costs as much to start as LEAST_SAVED multiplications.
enum { MOST_POINTS = 256, MOST_GROWTH = 64, LEAST_SAVED = 160 };
// Applications get a simplex's tables from a linear solve in double precision, which rounds more than a product does.
#define TOLERANCE fmax(ROUNDING, 256 * DBL_EPSILON)

typedef struct {
  const Basis *basis;
  bool is_derivative;
  CeedSize num_points, num_modes, num_nodes, length;
  // [point][mode][node], with each node, mode and point scaled to a peak of 1, so that nothing small is taken for zeros
  double *scaled, *point_scales;
  double *rests;  // likewise: what the anchors so far do not span
  double *parts;  // [point][anchor]
  double *line;
  CeedInt rank, *points;
} Search;

// Scales the entries whose index, divided by `step`, leaves the same remainder by `count`. Leaves their old peaks.
static void Equilibrate(Search *s, CeedSize step, CeedSize count, double *peaks) {
  memset(peaks, 0, count * sizeof *peaks);
  for (int is_scaling = 0; is_scaling < 2; is_scaling++)
    for (double *entry = s->scaled; entry < s->scaled + s->num_points * s->length;)
      for (CeedSize i = 0; i < count; i++)
        for (const double *end = entry + step; entry < end; entry++) {
          if (!is_scaling && fabs(*entry) > peaks[i]) peaks[i] = fabs(*entry);
          if (is_scaling && peaks[i]) *entry /= peaks[i];
        }
}

static int ReadPoints(Search *s) {
  TRY(NEW(s->num_points * s->length, &s->scaled));
  TRY(NEW(s->num_points * s->length, &s->rests));
  TRY(NEW(s->num_points * s->num_points, &s->parts));
  TRY(NEW(s->num_points, &s->point_scales));
  TRY(NEW(s->num_points, &s->points));
  TRY(NEW(s->length, &s->line));
  double *next = s->scaled;
  for (CeedInt point = 0; point < s->num_points; point++) {
    s->points[point] = point;
    for (CeedInt mode = 0; mode < s->num_modes; mode++)
      for (CeedInt node = 0; node < s->num_nodes; node++)
        *next++ = BasisEntry(s->basis, s->is_derivative, mode, point, node);
  }
  Equilibrate(s, 1, s->num_nodes, s->line);
  Equilibrate(s, s->num_nodes, s->num_modes, s->line);
  Equilibrate(s, s->length, s->num_points, s->point_scales);
  memcpy(s->rests, s->scaled, s->num_points * s->length * sizeof *s->rests);
  return 0;
}

// Makes an anchor of the point with the most left over, unless that is rounding.
static bool AddAnchor(Search *s) {
  CeedInt best = s->rank;
  double most = 0;
  for (CeedInt i = s->rank; i < s->num_points; i++) {
    const double *rest = s->rests + s->points[i] * s->length, square = InnerProduct(rest, rest, s->length);
    if (square > most) most = square, best = i;
  }
  if (most <= TOLERANCE * TOLERANCE * (double)s->length) return false;
  const CeedInt anchor = s->points[best];
  s->points[best] = s->points[s->rank], s->points[s->rank] = anchor;
  for (CeedSize k = 0; k < s->length; k++) s->line[k] = s->rests[anchor * s->length + k] / sqrt(most);
  for (CeedInt i = s->rank; i < s->num_points; i++) {
    const CeedSize point = s->points[i];
    s->parts[point * s->num_points + s->rank] = RemovePart(s->line, s->length, s->rests + point * s->length);
  }
  s->rank++;
  return true;
}

// Turns a point's parts into its factors for the anchors, and says whether those are sound.
static bool Spread(Search *s, CeedSize point, CeedScalar *factors) {
  double *parts = s->parts + point * s->num_points, growth = 0;
  memcpy(s->line, s->scaled + point * s->length, s->length * sizeof *s->line);
  for (CeedSize a = s->rank - 1; a >= 0; a--) {
    const CeedSize anchor = s->points[a];
    const double *own = s->parts + anchor * s->num_points, factor = parts[a] / own[a];
    for (CeedSize b = 0; b < a; b++) parts[b] -= factor * own[b];
    const double ratio = s->point_scales[point] / s->point_scales[anchor];
    factors[a] = (CeedScalar)(factor * ratio);
    const double kept = ratio ? factors[a] / ratio : 0;
    for (CeedSize k = 0; k < s->length; k++) s->line[k] -= kept * s->scaled[anchor * s->length + k];
    growth += fabs(factor);
  }
  bool is_sound = growth <= MOST_GROWTH;
  for (CeedSize k = 0; k < s->length; k++) is_sound &= fabs(s->line[k]) <= TOLERANCE;
  return is_sound;
}

static bool Gains(const Search *s, CeedSize rank, double gain) {
  const CeedSize whole = s->num_nodes * s->num_points, saved = (s->num_nodes - rank) * (s->num_points - rank);
  return s->num_modes * saved >= LEAST_SAVED && gain * (double)(whole - saved) < (double)whole;
}

// Leaves the skeleton without points if there is none.
static int Build(Search *s, double gain, Skeleton *skeleton) {
  TRY(ReadPoints(s));
  while (AddAnchor(s))
    if (!Gains(s, s->rank, gain)) return 0;
  if (!s->rank) return 0;
  TRY(MatrixCreate((CeedInt)s->num_points - s->rank, s->rank, NULL, &skeleton->spread));
  for (CeedSize i = s->rank; i < s->num_points; i++)
    if (!Spread(s, s->points[i], skeleton->spread.entries + (i - s->rank) * s->rank)) return 0;
  TRY(MatrixCreate((CeedInt)s->num_modes * s->rank, (CeedInt)s->num_nodes, NULL, &skeleton->anchored));
  CeedScalar *next = skeleton->anchored.entries;
  for (CeedInt row = 0; row < skeleton->anchored.rows; row++)
    for (CeedInt node = 0; node < s->num_nodes; node++)
      *next++ = BasisEntry(s->basis, s->is_derivative, row / s->rank, s->points[row % s->rank], node);
  skeleton->points = s->points, s->points = NULL;
  return 0;
}

int FindSkeleton(const Basis *basis, bool is_derivative, CeedInt num_live_points, double gain,
                 const Skeleton **skeleton) {
  Skeleton *kept = &basis->factors->skeletons[is_derivative];
  const Matrix *table = is_derivative ? &basis->derivative : &basis->interp;
  if (!kept->was_sought && num_live_points <= MOST_POINTS && MatrixIsFinite(table)) {
    const CeedSize num_modes = table->rows / basis->num_points;
    Search s = {basis, is_derivative, num_live_points, num_modes, table->columns, .length = num_modes * table->columns};
    const int status = Build(&s, gain, kept);
    FREE_ALL(s.scaled, s.point_scales, s.rests, s.parts, s.line, s.points);
    if (!kept->points) SkeletonClear(kept);
    TRY(status);
  }
  kept->was_sought = true;
  *skeleton = kept->points ? kept : NULL;
  return 0;
}
