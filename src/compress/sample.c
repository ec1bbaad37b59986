// A sample only says whether to look further, and which entries of D to keep. Nothing that it finds goes unchecked.
// An operator whose raw data promises nothing costs no compilation. Any other is proven linear on the sample before it
// is probed, since a function that is not may not survive unit inputs.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/memory.h"
#include "compress/study.h"

enum { MOST_RUNS = 12, LONGEST_RUN = 4, MOST_POINTS = 4096, SPAN_FACTOR = 256 };

typedef struct {
  Engine *engine;
  CeedInt num_runs, run_length;  // of consecutive elements, which a device sends together
  Storage inputs[MAX_TERMS], context, answers;
  CeedScalar *span;
  Job job;
  double *constants;  // [element][entry], of those that have any
  CeedInt num_constant;
} Sample;

// Runs lie irregularly, so as not to keep step with the rows of a mesh.
static CeedInt StartOfRun(const Study *study, const Sample *sample, CeedInt run) {
  const double place = (run + fmod((run + 1) * 0.618034, 1)) / sample->num_runs;
  return (CeedInt)(place * (study->problem.num_elem - sample->run_length));
}

// Copies one component of a run of elements, as [element][point].
static int FetchRun(const Study *study, Sample *sample, const Restriction *view, Storage *storage, CeedSize first,
                    CeedScalar *to) {
  Engine *engine = study->engine;
  const CeedSize length = RestrictionIndex(view, sample->run_length - 1, view->elem_size - 1) + 1;
  const CeedScalar *data = storage->sides[CEED_MEM_HOST].data;
  const Arrangement *arrangement = engine->side == CEED_MEM_HOST ? storage->arrangement : NULL;
  if (!arrangement || !storage->sides[CEED_MEM_HOST].is_current)
    TRY(StorageAccess(storage, engine->side, ACCESS_READ, &data));
  if (engine->side == CEED_MEM_DEVICE) {
    if (length > SPAN_FACTOR * (CeedSize)sample->run_length * view->elem_size)
      return FAIL(CEED_ERROR_UNSUPPORTED, "the points of an element lie too far apart to sample");
    TRY(RESIZE(length, &sample->span));
    TRY(engine->methods->copy(engine, CEED_MEM_HOST, sample->span, CEED_MEM_DEVICE, data + first,
                              length * sizeof *data));
    data = sample->span, first = 0;
  }
  for (CeedInt elem = 0; elem < sample->run_length; elem++)
    for (CeedInt point = 0; point < view->elem_size; point++) {
      const CeedSize index = first + RestrictionIndex(view, elem, point);
      *to++ = data[arrangement ? arrangement->locate(storage, index) : index];
    }
  return 0;
}

// Turns a term into one that reads the sample's own copy, as operand number `t`.
static int FetchTerm(const Study *study, Sample *sample, Storage *storage, int t, Term *term) {
  const Restriction view = term->restriction;
  const CeedInt num_elem = sample->num_runs * sample->run_length;
  term->operand = t;
  term->restriction = RestrictionStrided(num_elem, view.elem_size, view.num_comp, 1,
                                         (CeedSize)num_elem * view.elem_size, view.elem_size);
  sample->inputs[t] = StorageMake(study->engine, term->restriction.l_size * sizeof(CeedScalar));
  CeedScalar *to;
  TRY(StorageAccess(&sample->inputs[t], CEED_MEM_HOST, ACCESS_OVERWRITE, &to));
  for (CeedInt comp = 0; comp < view.num_comp; comp++)
    for (CeedInt run = 0; run < sample->num_runs; run++, to += (CeedSize)sample->run_length * view.elem_size)
      TRY(FetchRun(study, sample, &view, storage,
                   RestrictionIndex(&view, StartOfRun(study, sample, run), 0) + comp * view.comp_stride, to));
  return 0;
}

// Whether some value is the same all over some element, as it is or over the weights. It is a promise and no more.
static bool HasConstantValue(const Study *study, const Storage *sampled) {
  const CeedInt count = study->problem.num_points;
  const CeedScalar *weights = study->sum.weights, *values = sampled->sides[CEED_MEM_HOST].data;
  for (const CeedScalar *end = values + sampled->bytes / sizeof *values; values < end; values += count) {
    bool is_level = true, is_weighted = true;
    for (CeedInt q = 1; q < count; q++) {
      const double slack = 1e3 * CONSTANT_TOLERANCE * fabs(values[q]);
      is_level &= fabs(values[q] - values[0]) <= slack;
      is_weighted &= fabs(values[q] - values[0] / weights[0] * weights[q]) <= slack;
    }
    if (is_level || is_weighted) return true;
  }
  return false;
}

// Leaves D as [element][point][entry].
static int ProbeSample(const Study *study, Sample *sample, Storage *const *given, const void *context,
                       size_t context_bytes) {
  Term terms[MAX_TERMS];
  Storage *inputs[MAX_TERMS];
  bool is_promising = study->may_store_matrices;
  Problem problem = study->problem;
  problem.num_elem = sample->num_runs * sample->run_length, problem.inputs = terms;
  for (int t = 0; t < problem.num_inputs; t++) {
    terms[t] = study->terms[t], inputs[t] = &sample->inputs[t];
    if (!IsPointData(&terms[t])) continue;
    TRY(FetchTerm(study, sample, given[terms[t].operand], t, &terms[t]));
    is_promising |= HasConstantValue(study, inputs[t]);
  }
  if (!is_promising) return FAIL(CEED_ERROR_UNSUPPORTED, "no sampled element has point data that is constant");
  const CeedInt size = study->probe.num_in * study->probe.num_out;
  const Restriction layout =
      RestrictionStrided(problem.num_elem, problem.num_points, size, size, 1, (CeedSize)size * problem.num_points);
  sample->answers = StorageMake(sample->engine, layout.l_size * sizeof(CeedScalar));
  sample->context = StorageMake(study->engine, context_bytes);
  Arguments arguments = {inputs, &(Output){&sample->answers, true}, .context_bytes = context_bytes};
  TRY(StorageSet(&sample->context, CEED_MEM_HOST, CEED_COPY_VALUES, (void *)context));
  TRY(ProveLinear(study, &problem, inputs, &sample->context));
  TRY(StorageAccess(&sample->context, sample->engine->side, ACCESS_READ, &arguments.context));
  TRY(LowerAssembly(&problem, GOAL_JACOBIAN, &layout, &sample->job.plan));
  return JobRun(&sample->job, sample->engine, &arguments);
}

// What an entry's error is measured against: see CONSTANT_TOLERANCE.
static void FindScales(const Probe *probe, const double *entries, double *scales) {
  const CeedInt width = probe->num_out;
  for (CeedInt e = 0; e < probe->num_in * width; e++) scales[e] = fabs(entries[e]);
  for (CeedInt i = 0; i < probe->num_in; i++)
    for (CeedInt j = 0; probe->mates[i] >= 0 && j < probe->num_in; j++) {
      if (probe->mates[j] < 0) continue;
      double *scale = &scales[i * width + probe->mates[j]];
      *scale = fmax(
          *scale, sqrt(fabs(entries[i * width + probe->mates[i]])) * sqrt(fabs(entries[j * width + probe->mates[j]])));
    }
}

static bool IsSymmetric(const Probe *probe, const double *entries, const double *scales) {
  const CeedInt width = probe->num_out;
  for (CeedInt i = 0; i < probe->num_in; i++)
    for (CeedInt j = 0; j <= i; j++) {
      if (probe->mates[i] < 0 || width != probe->num_in) return false;
      const CeedInt entry = i * width + probe->mates[j];
      if (fabs(entries[entry] - entries[j * width + probe->mates[i]]) > CONSTANT_TOLERANCE * scales[entry])
        return false;
    }
  return true;
}

// `constants` has room for three sets of entries. The first and second get those of point 0, and their scales.
static Grade GradeElement(Study *study, const CeedScalar *answers, double *constants) {
  Probe *probe = &study->probe;
  const CeedInt size = probe->num_in * probe->num_out;
  double *scales = constants + size, *entries = scales + size;
  bool is_zero = true, is_constant = study->has_weights;
  for (CeedSize i = 0; i < (CeedSize)size * study->problem.num_points; i++) {
    if (!isfinite(answers[i])) return GRADE_OTHER;
    is_zero &= answers[i] == 0;
  }
  if (is_zero) return GRADE_ZERO;
  for (CeedInt q = 0; is_constant && q < study->problem.num_points; q++, answers += size) {
    for (CeedInt e = 0; e < size; e++) entries[e] = (double)answers[e] / study->sum.weights[q];
    if (!q) FindScales(probe, memcpy(constants, entries, size * sizeof *entries), scales);
    for (CeedInt e = 0; e < size; e++) is_constant &= fabs(entries[e] - constants[e]) <= CONSTANT_TOLERANCE * scales[e];
  }
  if (!study->has_weights) {
    for (CeedInt e = 0; e < size; e++) constants[e] = answers[e];
    FindScales(probe, constants, scales);
  }
  probe->asks_symmetry &= IsSymmetric(probe, constants, scales);
  return is_constant ? GRADE_CONSTANT : GRADE_SYMMETRIC;
}

// Whether two entries are equal, well within the tolerance, in every constant element. Entry -1 is zero.
static bool AreAlike(const Study *study, const Sample *sample, CeedInt a, CeedInt b) {
  const CeedSize size = (CeedSize)study->probe.num_in * study->probe.num_out;
  for (const double *own = sample->constants; own < sample->constants + 2 * size * sample->num_constant;
       own += 2 * size)
    if (fabs(own[a] - (b < 0 ? 0 : own[b])) > CONSTANT_TOLERANCE / 4 * own[size + a]) return false;
  return true;
}

static int ReadSample(Study *study, Sample *sample) {
  Probe *probe = &study->probe;
  const CeedInt num_elem = sample->num_runs * sample->run_length, size = probe->num_in * probe->num_out;
  const CeedScalar *answers;
  TRY(StorageAccess(&sample->answers, CEED_MEM_HOST, ACCESS_READ, &answers));
  TRY(NEW((2 * (size_t)num_elem + 1) * size, &sample->constants));
  probe->asks_symmetry = true;
  for (CeedInt elem = 0; elem < num_elem; elem++, answers += (CeedSize)size * study->problem.num_points) {
    const Grade grade = GradeElement(study, answers, sample->constants + 2 * (CeedSize)size * sample->num_constant);
    study->shares[grade] += 1.0 / num_elem;
    sample->num_constant += grade == GRADE_CONSTANT;
  }
  for (CeedInt entry = 0; entry < size; entry++) {
    CeedInt other = -1;
    while (other < entry && ((other >= 0 && study->constant_of[other] < 0) || !AreAlike(study, sample, entry, other)))
      other++;
    study->constant_of[entry] = other < 0 ? -1 : other < entry ? study->constant_of[other] : probe->num_constants++;
  }
  return 0;
}

int SampleElements(Study *study, Storage *const *inputs, const void *context, size_t context_bytes) {
  const Problem *problem = &study->problem;
  // The sample's D must not take much of the memory that the point data does.
  const double answer_bytes =
      (double)study->probe.num_in * study->probe.num_out * problem->num_points * sizeof(CeedScalar);
  const double room = 0.25 * problem->num_elem * PointDataBytes(problem) / (answer_bytes + PointDataBytes(problem));
  const CeedSize most = Max(Min((CeedSize)room, Max(MOST_POINTS / problem->num_points, MOST_RUNS)), 1);
  Sample sample = {study->engine, .num_runs = (CeedInt)Min(most, MOST_RUNS)};
  sample.run_length = (CeedInt)Min(most / sample.num_runs, LONGEST_RUN);
  if (study->function.call) TRY(ReferenceEngineCreate(&(EngineOptions){0}, &sample.engine));
  int status = ProbeSample(study, &sample, inputs, context, context_bytes);
  if (!status) status = ReadSample(study, &sample);
  JobClear(&sample.job);
  for (int t = 0; t < MAX_TERMS; t++) StorageClear(&sample.inputs[t]);
  StorageClear(&sample.context);
  StorageClear(&sample.answers);
  FREE_ALL(sample.span, sample.constants);
  if (sample.engine != study->engine) sample.engine->methods->destroy(sample.engine);
  return status;
}
