// Dot products and fused updates.
#include <math.h>
#include <sheaf.h>

#include "harness.h"

enum { NUM_VECTORS = 4, NUM_STEPS = 19 };

static void DestroyAll(int count, CeedVector *vectors) {
  for (int i = 0; i < count; i++) OK(CeedVectorDestroy(&vectors[i]));
}

// Any vectors may coincide, and the steps outnumber what one pass takes.
TEST(RandomStepsMatchLoops) {
  for (CeedSize length = 0; length < 40000; length = 33 * length + 1) {
    CeedScalar *arrays[NUM_VECTORS];
    CeedVector vectors[NUM_VECTORS];
    for (int v = 0; v < NUM_VECTORS; v++) vectors[v] = VectorFrom(ceed, length, arrays[v] = RandomArray(length));
    SheafVectorStep steps[NUM_STEPS];
    double dots[NUM_STEPS], expected[NUM_STEPS];
    for (int s = 0; s < NUM_STEPS; s++) {
      const int w = RandomInt(0, NUM_VECTORS - 1), x = RandomInt(0, NUM_VECTORS - 1), y = RandomInt(0, NUM_VECTORS - 1);
      const CeedScalar alpha = 1 + RandomScalar() / 8, beta = s % 4 ? RandomScalar() / 4 : 0;
      if (s % 3 == 0) {
        steps[s] = (SheafVectorStep){.dot = &dots[s], .x = vectors[x], .y = vectors[y]};
        expected[s] = Dot(length, arrays[x], arrays[y]);
        continue;
      }
      steps[s] = (SheafVectorStep){vectors[w], alpha, beta, vectors[x], s % 3 == 1 ? vectors[y] : NULL, NULL};
      for (CeedSize i = 0; i < length; i++)
        arrays[w][i] = alpha * arrays[x][i] * (steps[s].y ? arrays[y][i] : 1) + beta * arrays[w][i];
    }
    OK(SheafVectorFuse(NUM_STEPS, steps));
    for (int s = 0; s < NUM_STEPS; s += 3)
      CHECK_NEAR(dots[s], expected[s], ROUNDING(100) * ((double)length + fabs(expected[s])));
    for (int v = 0; v < NUM_VECTORS; v++) CHECK_VECTOR(vectors[v], arrays[v], ROUNDING(100));
    DestroyAll(NUM_VECTORS, vectors);
  }
}

// A plain loop is out by 2e-12 of this sum.
TEST(LongDotsAreAccurateAndRepeatable) {
  const CeedSize length = 200001;
  const CeedScalar tenth = (CeedScalar)0.1;
  CeedVector v[2];
  for (int i = 0; i < 2; i++) {
    OK(CeedVectorCreate(ceed, length, &v[i]));
    OK(CeedVectorSetValue(v[i], i ? tenth : 1));
  }
  double dot, again;
  OK(SheafVectorDot(v[0], v[1], &dot));
  OK(SheafVectorDot(v[0], v[1], &again));
  CHECK_NEAR(dot, (double)length * tenth, 2e-14 * dot);
  CHECK_EQUAL(again, dot);
  DestroyAll(2, v);
}

TEST(OverwrittenVectorsAreNotRead) {
  CeedVector v[] = {VectorFrom(ceed, 2, (CeedScalar[]){1, 2}), VectorFrom(ceed, 2, (CeedScalar[]){NAN, INFINITY}),
                    NULL};
  OK(CeedVectorCreate(ceed, 2, &v[2]));
  double dot;
  OK(SheafVectorFuse(4, (SheafVectorStep[]){{.w = v[1], .alpha = 3, .x = v[0]},
                                            {.w = v[2], .alpha = 1, .x = v[0], .y = v[1]},
                                            {.w = v[2], .alpha = 1, .x = v[0], .beta = 2},
                                            {.dot = &dot, .x = v[2], .y = v[1]}}));
  CHECK_EQUAL(dot, 7 * 3 + 26 * 6);
  DestroyAll(3, v);
}

TEST(OneBadStepStopsThemAll) {
  CeedVector x = VectorFrom(ceed, 2, (CeedScalar[]){1, 2}), longer = RandomVector(ceed, 3), unset;
  OK(CeedVectorCreate(ceed, 2, &unset));
  double dot;
  SheafVectorStep steps[NUM_STEPS], *last = &steps[NUM_STEPS - 1];
  for (int s = 0; s < NUM_STEPS; s++) steps[s] = (SheafVectorStep){.w = x, .alpha = 2, .x = x};
  *last = (SheafVectorStep){.w = x, .x = longer};
  REFUSED(SheafVectorFuse(NUM_STEPS, steps), CEED_ERROR_DIMENSION, "2 and 3 (x of step 18)");
  *last = (SheafVectorStep){.w = unset, .x = x, .beta = 1};
  REFUSED(SheafVectorFuse(NUM_STEPS, steps), CEED_ERROR_BACKEND, "no valid data");
  *last = (SheafVectorStep){.w = x, .x = x, .y = x, .dot = &dot};
  REFUSED(SheafVectorFuse(NUM_STEPS, steps), CEED_ERROR_MINOR, "either w or dot");
  REFUSED(SheafVectorDot(x, NULL, &dot), CEED_ERROR_MINOR, "is needed");
  const CeedScalar *array;
  OK(CeedVectorGetArrayRead(x, CEED_MEM_HOST, &array));
  REFUSED(SheafVectorFuse(1, steps), CEED_ERROR_ACCESS, "w of step 0");
  OK(CeedVectorRestoreArrayRead(x, &array));
  CHECK_VECTOR(x, ((CeedScalar[]){1, 2}), 0);
  DestroyAll(3, (CeedVector[]){x, longer, unset});
}
