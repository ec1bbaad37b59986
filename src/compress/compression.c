// Decides when an operator is studied, and notices when what was found has gone stale. A decision is made at the first
// run after a change and stands until the next, so that runs between two changes give the same bits.
#include "compress/compression.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/memory.h"
#include "compress/study.h"

enum {
  REPAYING_RUNS = 30,    // data that lasted fewer runs than this is taken to change as soon again
  FIRST_PATIENCE = 200,  // runs to wait after a study that came to nothing; twice as many each time
  MAX_CONTEXT_BYTES = 1 << 20
};

struct Compression {
  Study *study;  // NULL while the operator runs as it is
  char reason[320];
  bool is_hopeless, is_due, has_run_portions;
  CeedSize num_runs;  // since the last change
  CeedSize patience, runs_to_wait;

  // What the decision was made for.
  uint64_t versions[MAX_TERMS], context_version;
  size_t context_bytes;
  char *contexts[2];  // its bytes, and room to fetch a device's
};

static void Decline(Compression *c, const char *reason) {
  StudyDestroy(&c->study);
  snprintf(c->reason, sizeof c->reason, "%.*s", (int)strcspn(reason, "\n"), reason);
}

// Notes the versions of the point data, and says whether any is new, or could be without showing it.
static bool HasDataChanged(Compression *c, const Problem *problem, Storage *const *inputs, CeedMemType side,
                           bool *is_blind) {
  bool has_changed = false;
  for (int t = 0; t < problem->num_inputs; t++) {
    if (!IsPointData(&problem->inputs[t])) continue;
    Storage *storage = inputs[problem->inputs[t].operand];
    has_changed |= c->versions[t] != StorageVersion(storage);
    c->versions[t] = StorageVersion(storage);
    *is_blind |= !StorageShowsChanges(storage, side);
  }
  return has_changed;
}

// Gives the context's bytes on the host.
static int FetchContext(Compression *c, Engine *engine, const Arguments *arguments, const void **bytes) {
  *bytes = arguments->context;
  if (engine->side == CEED_MEM_HOST || !arguments->context_bytes) return 0;
  TRY(RESIZE(arguments->context_bytes, &c->contexts[1]));
  *bytes = c->contexts[1];
  return engine->methods->copy(engine, CEED_MEM_HOST, c->contexts[1], CEED_MEM_DEVICE, arguments->context,
                               arguments->context_bytes);
}

// On the host the bytes are compared, since they may be borrowed. A device's are fetched only if their version is new,
// and only to keep a compressed form.
static bool HasContextChanged(Compression *c, Engine *engine, const Arguments *arguments, uint64_t version) {
  if (engine->side == CEED_MEM_DEVICE && (version == c->context_version || !c->study))
    return version != c->context_version;
  const void *bytes;
  if (arguments->context_bytes != c->context_bytes || FetchContext(c, engine, arguments, &bytes)) return true;
  return c->context_bytes && memcmp(bytes, c->contexts[0], c->context_bytes) != 0;
}

static int KeepContext(Compression *c, Engine *engine, const Arguments *arguments) {
  const void *bytes;
  c->context_bytes = 0;
  if (arguments->context_bytes > MAX_CONTEXT_BYTES)
    return FAIL(CEED_ERROR_UNSUPPORTED, "the context is too large to watch");
  if (!arguments->context_bytes) return 0;
  TRY(FetchContext(c, engine, arguments, &bytes));
  TRY(RESIZE(arguments->context_bytes, &c->contexts[0]));
  memcpy(c->contexts[0], bytes, c->context_bytes = arguments->context_bytes);
  return 0;
}

static int StudyAnew(Compression *c, const Problem *problem, Engine *engine, const Arguments *arguments) {
  TRY(KeepContext(c, engine, arguments));
  if (c->context_bytes && MayHoldAddress(c->contexts[0], c->context_bytes))
    return FAIL(CEED_ERROR_UNSUPPORTED, "a word of the context could be an address");
  TRY(StudyCreate(problem, engine, &c->study));
  // Unit inputs meet infinite data as the application's never do, and must not set off its floating-point traps.
  fenv_t environment;
  feholdexcept(&environment);
  const int status = Settle(c->study, arguments->inputs, c->contexts[0], c->context_bytes);
  fesetenv(&environment);
  return status;
}

// Says whether this run is to go by the portions.
static bool Decide(Compression *c, const Problem *problem, Job *job, const Arguments *arguments, Storage *context,
                   uint64_t context_version) {
  Engine *engine = job->engine;
  const char *obstacle =
      c->study || c->is_due ? engine->methods->why_uncompressed(engine, job->program, arguments) : NULL;
  if (problem->function->cuda_kernel) obstacle = "the QFunction is a compiled kernel";
  if (obstacle) {
    c->is_hopeless = engine->side == CEED_MEM_HOST;  // a device's obstacles pass
    if (c->is_hopeless) StudyDestroy(&c->study);
    snprintf(c->reason, sizeof c->reason, "%s", obstacle);
    return false;
  }

  bool is_blind = context && !StorageShowsChanges(context, CEED_MEM_DEVICE);
  const bool has_data_changed = HasDataChanged(c, problem, arguments->inputs, engine->side, &is_blind);
  if (!c->is_due && (has_data_changed || HasContextChanged(c, engine, arguments, context_version))) {
    const bool was_asked = c->study;
    c->is_due = c->num_runs >= REPAYING_RUNS && c->runs_to_wait <= 0;
    if (c->study || c->num_runs < REPAYING_RUNS) Decline(c, "its data changes too often");
    if (engine->side == CEED_MEM_HOST) KeepContext(c, engine, arguments);
    c->num_runs = 0;
    if (c->is_due && !was_asked) return Decide(c, problem, job, arguments, context, context_version);
  }
  if (is_blind && (c->study || c->is_due)) {
    Decline(c, "the application could write its point data, or on a device its context, unseen");
  } else if (c->is_due) {
    const bool has_failed = StudyAnew(c, problem, engine, arguments);
    if (has_failed) Decline(c, FailureMessage());
    if (!has_failed) *c->reason = 0;
    c->runs_to_wait = c->patience = has_failed ? Max(2 * c->patience, FIRST_PATIENCE) : 0;
  }
  c->is_due = false;
  // Stored matrices do nothing for a diagonal.
  const Portion *portions = c->study ? c->study->portions : NULL;
  if (!portions || (job->plan.goal != GOAL_APPLY &&
                    portions[GRADE_SYMMETRIC].num_elem + portions[GRADE_OTHER].num_elem == problem->num_elem))
    return false;
  if (PreparePortions(c->study, job->plan.goal)) Decline(c, FailureMessage());
  return c->study;
}

int CompressionRun(Compression **compression, const Problem *problem, Job *job, const Arguments *arguments,
                   Storage *context, uint64_t context_version) {
  if (!*compression && !NEW(1, compression)) {
    const char *reason = WhyNeverCompressed(problem, job->engine->side);
    (*compression)->is_due = !reason, (*compression)->is_hopeless = reason;
    if (reason) Decline(*compression, reason);
  }
  Compression *c = *compression;
  if (!c || c->is_hopeless) return JobRun(job, job->engine, arguments);
  c->has_run_portions = Decide(c, problem, job, arguments, context, context_version);
  c->num_runs++, c->runs_to_wait--;
  if (!c->has_run_portions) {
    // A run that may write the context gives it a new version. That is no change by the application, but a compressed
    // form that was set aside for this run must look again.
    if (context && !c->study) c->context_version = StorageVersion(context);
    return JobRun(job, job->engine, arguments);
  }
  c->context_version = context_version;
  if (context) context->version = context_version;
  return RunPortions(c->study, job->plan.goal, arguments);
}

void CompressionDescribe(const Compression *c, Goal goal, Text *text) {
  static const char *const forms[] = {"are zero", "keep one D each", "keep their matrix", "run as they are"};
  if (c && !c->has_run_portions && *c->reason) TextAppend(text, "\n  not compressed: %s", c->reason);
  for (Grade grade = GRADE_ZERO; c && c->has_run_portions && grade <= GRADE_OTHER; grade++) {
    const Portion *portion = &c->study->portions[grade];
    if (!portion->num_elem) continue;
    TextAppend(text, "\n  compressed: %d elements %s", portion->num_elem,
               forms[grade == GRADE_SYMMETRIC && goal != GOAL_APPLY ? GRADE_OTHER : grade]);
    if (grade == GRADE_CONSTANT) TextAppend(text, ", on %d points", portion->jobs[goal].plan.num_points);
    if (grade == GRADE_ZERO) continue;
    TextAppend(text, "; ");
    JobDescribe(&portion->jobs[goal], DETAIL_SCHEDULE, text);
  }
}

bool CompressionPrint(const Compression *c, Text *text) {
  if (!c || !c->study || PreparePortions(c->study, GOAL_APPLY)) return false;
  for (const Portion *portion = c->study->portions; portion < c->study->portions + NUM_GRADES; portion++)
    if (portion->num_elem && portion > c->study->portions) PlanPrint(&portion->jobs[GOAL_APPLY].plan, text);
  if (c->study->portions->num_elem)
    TextAppend(text, "Left out: %d elements that are zero\n", c->study->portions->num_elem);
  return true;
}

void CompressionDestroy(Compression **compression) {
  Compression *c = *compression;
  *compression = NULL;
  if (!c) return;
  StudyDestroy(&c->study);
  FREE_ALL(c->contexts[0], c->contexts[1], c);
}
