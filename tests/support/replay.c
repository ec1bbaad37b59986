// Runs a script on /cpu/self/ref, then again on another resource with the same random numbers.
#include "replay.h"

#include <string.h>

enum { MAX_OBSERVATIONS = 1024 };

static const CeedScalar *observations[MAX_OBSERVATIONS];
static int num_observed;
static bool is_recording;

void RequireSimd(void) {
  const char *resource = TestResource();
  if (!strstr(resource, "/cpu") || strstr(resource, "/ref") || strstr(resource, "/memcheck"))
    SkipTest("needs the SIMD engine");
}

Ceed OpenCeed(const char *resource) {
  Ceed ceed;
  OK(CeedInit(resource, &ceed));
  OK(CeedSetErrorHandler(ceed, PrintError));
  return ceed;
}

void ReplayOn(const char *resource, void (*script)(Ceed)) {
  for (int pass = 0; pass < 2; pass++) {
    is_recording = pass == 0;
    num_observed = 0;
    SeedRandom(1);
    Ceed ceed = OpenCeed(is_recording ? "/cpu/self/ref" : resource);
    script(ceed);
    DestroyHeld();
    OK(CeedDestroy(&ceed));
    CHECK(num_observed > 0);
  }
}

void ReplayOnSimd(void (*script)(Ceed)) {
  RequireSimd();
  ReplayOn(TestResource(), script);
}

void Observe(CeedVector vector) {
  CHECK(num_observed < MAX_OBSERVATIONS);
  NoteOnFailure("observation %d", num_observed);
  if (is_recording) {
    observations[num_observed++] = VectorValues(vector);
  } else {
    CHECK_VECTOR(vector, observations[num_observed++], TIGHT);
  }
}

void ObserveApplies(CeedOperator op, CeedVector in, int count) {
  CeedVector out = CreateApplied(op, in, is_recording ? 1 : count);
  Observe(out);
  OK(CeedVectorDestroy(&out));
}
