// Chooses the stages of each contraction, and the way to sum each block. All the mathematics that an engine could use
// is decided here.
#include "base/integers.h"
#include "base/memory.h"
#include "plan/factor.h"
#include "plan/plan.h"
#include "plan/skeleton.h"

enum { MAX_STAGES = 7 * MAX_FAMILIES, FEWEST_FACTORED_NODES = 8 };

static Stage *AddStage(Contraction *contraction, Stage stage) {
  contraction->stages[contraction->num_stages] = stage;
  return &contraction->stages[contraction->num_stages++];
}

static Array AddWorkArray(Contraction *contraction, CeedInt size) {
  contraction->work_sizes[contraction->num_work_arrays] = size;
  return (Array){ARRAY_WORK, contraction->num_work_arrays++};
}

// Sweeps by the family's `interp`, but for `matrix` along `axis`. With `is_at_points`, by that matrix alone.
static void AddSweeps(Contraction *contraction, const Family *family, Array from, Array to, int axis,
                      const Matrix *matrix, bool is_at_points) {
  Stage *stage = AddStage(contraction, (Stage){STAGE_SWEEPS, from, to, .dim = family->dim, .shape = {1, 1, 1}});
  for (int a = 0; a < family->dim; a++) {
    const Matrix *along = a == axis ? matrix : is_at_points ? NULL : family->interp[a];
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a family has a matrix along each axis
    stage->shape[a] = along ? along->columns : family->interp[a]->rows;
    stage->along[a] = along && along->is_identity ? NULL : along;
  }
}

static bool CanCollocate(const Family *families, int num_families) {
  for (const Family *family = families; family < families + num_families; family++)
    for (int axis = 0; axis < family->dim; axis++)
      if (family->derivative[axis] && !family->collocated[axis]) return false;
  return true;
}

static void AddFamilies(Channel *channel, const Family *families, int num_families) {
  Contraction *contraction = &channel->contraction;
  const bool is_collocated = channel->has_derivatives && CanCollocate(families, num_families);
  const bool is_placed = families->points.entries;
  Array derivatives[3];
  for (int k = 0; channel->has_derivatives && k < channel->basis->num_derivatives; k++)
    derivatives[k] = is_placed ? AddWorkArray(contraction, channel->basis->num_points) : (Array){ARRAY_DERIVATIVES, k};

  for (const Family *family = families; family < families + num_families; family++) {
    Array nodes = {ARRAY_NODES, 0}, values = {ARRAY_VALUES, family->value};
    if (family->nodes.entries) {
      nodes = AddWorkArray(contraction, family->nodes.rows);
      AddStage(contraction, (Stage){STAGE_PICK, {ARRAY_NODES, 0}, nodes, .sparse = &family->nodes});
    }
    if (is_placed) values = AddWorkArray(contraction, family->points.rows);
    if (channel->has_values || is_collocated) AddSweeps(contraction, family, nodes, values, -1, NULL, false);
    for (int axis = 0; channel->has_derivatives && axis < family->dim; axis++)
      if (family->derivative[axis])
        AddSweeps(contraction, family, is_collocated ? values : nodes, derivatives[family->directions[axis]], axis,
                  is_collocated ? family->collocated[axis] : family->derivative[axis], is_collocated);
    if (is_placed && channel->has_values)
      AddStage(contraction, (Stage){STAGE_PLACE, values, {ARRAY_VALUES, family->value}, .sparse = &family->points});
  }
  for (int k = 0; is_placed && channel->has_derivatives && k < channel->basis->num_derivatives; k++)
    AddStage(contraction, (Stage){STAGE_PLACE, derivatives[k], {ARRAY_DERIVATIVES, k}, .sparse = &families->points});
}

static void AddSeries(Channel *channel) {
  Contraction *contraction = &channel->contraction;
  const Matrix *series = &channel->basis->chebyshev;
  const Family family = {.dim = channel->basis->dim, .interp = {series, series, series}};
  const Array terms = AddWorkArray(contraction, (CeedInt)Power(series->rows, family.dim));
  AddSweeps(contraction, &family, (Array){ARRAY_NODES, 0}, terms, -1, NULL, false);
  Stage *sum = AddStage(contraction, (Stage){STAGE_SERIES, terms, {ARRAY_VALUES, 0}, .dim = family.dim});
  for (int axis = 0; axis < 3; axis++) sum->shape[axis] = axis < family.dim ? series->rows : 1;
}

static CeedInt CountLivePoints(const Matrix *matrix, CeedInt num_points) {
  for (CeedInt count = num_points; count > 1; count--)
    for (CeedSize row = count - 1; row < matrix->rows; row += num_points)
      for (CeedSize node = 0; node < matrix->columns; node++)
        if (matrix->entries[row * matrix->columns + node] != 0) return count;
  return 1;
}

static void AddTables(Channel *channel, StageKind kind) {
  const Basis *basis = channel->basis;
  for (int is_derivative = !channel->has_values; is_derivative <= channel->has_derivatives; is_derivative++) {
    Stage *stage =
        AddStage(&channel->contraction,
                 (Stage){kind, {ARRAY_NODES, 0}, .to = {is_derivative ? ARRAY_DERIVATIVES : ARRAY_VALUES, 0}});
    stage->matrix = is_derivative ? &basis->derivative : &basis->interp;
    stage->num_live_points = CountLivePoints(stage->matrix, basis->num_points);
    if (kind == STAGE_SPARSE) stage->sparse = basis->factors->sparse[is_derivative];
  }
}

CeedSize CountMultiplications(const Channel *channel) {
  const Contraction *contraction = &channel->contraction;
  CeedSize count = 0;
  for (const Stage *stage = contraction->stages; stage && stage < contraction->stages + contraction->num_stages;
       stage++) {
    if (stage->kind == STAGE_DENSE)
      count += MatrixSize(stage->matrix) / channel->basis->num_points * stage->num_live_points;
    if (stage->skeleton)
      count += MatrixSize(&stage->skeleton->anchored) +
               MatrixSize(&stage->skeleton->spread) * (stage->matrix->rows / channel->basis->num_points);
    if (stage->sparse)
      count += stage->sparse->starts ? stage->sparse->starts[stage->sparse->rows] : stage->sparse->rows;
    CeedSize size = (CeedSize)stage->shape[0] * stage->shape[1] * stage->shape[2];
    for (int axis = 0; axis < stage->dim; axis++) {
      if (stage->along[axis]) count += size * stage->along[axis]->rows;
      size = size / stage->shape[axis] * SweptSize(stage, axis);
    }
  }
  return count;
}

static void TakeForm(Channel *channel, Form form) {
  const Basis *basis = channel->basis;
  channel->contraction = (Contraction){.form = form, .stages = channel->contraction.stages};
  if (form == FORM_SERIES) AddSeries(channel);
  if (form == FORM_DENSE || form == FORM_SPARSE) AddTables(channel, form == FORM_DENSE ? STAGE_DENSE : STAGE_SPARSE);
  if (form == FORM_FACTORS) AddFamilies(channel, basis->factors->families, basis->factors->num_families);
  if (form == FORM_TENSOR) {
    const Family family = TensorFamily(basis);
    AddFamilies(channel, &family, 1);
  }
}

static int TakeSkeletons(Channel *channel, double gain) {
  Contraction *contraction = &channel->contraction;
  for (Stage *stage = contraction->stages; stage < contraction->stages + contraction->num_stages; stage++) {
    TRY(FindSkeleton(channel->basis, stage->to.kind == ARRAY_DERIVATIVES, stage->num_live_points, gain,
                     &stage->skeleton));
    if (stage->skeleton) stage->kind = STAGE_SKELETON;
  }
  return 0;
}

// Finds the cheapest form of a basis that came as dense tables.
static int ChooseForTables(Channel *channel, const Repertoire *repertoire) {
  TakeForm(channel, FORM_DENSE);
  if (channel->basis->is_tensor || channel->basis->num_nodes < FEWEST_FACTORED_NODES || !repertoire->factor_gain)
    return 0;
  TRY(FactorBasis(channel->basis));
  const Factors *factors = channel->basis->factors;
  const bool is_found[] = {factors->num_families && (factors->has_derivatives || !channel->has_derivatives),
                           repertoire->sparse_gain && (factors->sparse[0]->entries || !channel->has_values) &&
                               (factors->sparse[1]->entries || !channel->has_derivatives)};
  Form best = FORM_DENSE;
  double least = (double)CountMultiplications(channel);
  for (int i = 0; i < 2; i++) {
    if (!is_found[i]) continue;
    TakeForm(channel, i ? FORM_SPARSE : FORM_FACTORS);
    const double gain = i ? repertoire->sparse_gain : repertoire->factor_gain;
    const double cost = gain * (double)CountMultiplications(channel);
    if (cost < least) best = channel->contraction.form, least = cost;
  }
  TakeForm(channel, best);
  return best == FORM_DENSE && repertoire->skeleton_gain ? TakeSkeletons(channel, repertoire->skeleton_gain) : 0;
}

static bool AreSame(Array a, Array b) { return a.kind == b.kind && a.number == b.number; }

// Picks and places share their arrays without summing, since each has scalars of its own.
static void MarkSums(Channel *channel) {
  Contraction *contraction = &channel->contraction;
  Stage *const first = contraction->stages, *const end = first + contraction->num_stages;
  for (Stage *stage = first; stage < end; stage++) {
    contraction->writes_values |= stage->to.kind == ARRAY_VALUES && stage->kind != STAGE_SERIES;
    stage->adds[CEED_TRANSPOSE] = stage->from.kind == ARRAY_VALUES && channel->has_values;
    for (const Stage *other = first; other < end; other++) {
      stage->adds[CEED_NOTRANSPOSE] |= other < stage && stage->kind != STAGE_PLACE && AreSame(other->to, stage->to);
      stage->adds[CEED_TRANSPOSE] |= other > stage && stage->kind != STAGE_PICK && AreSame(other->from, stage->from);
    }
  }
  contraction->writes_values |= channel->has_values;
}

static bool HasSidesWithin(const Matrix *matrix, CeedInt shortest, CeedInt longest) {
  return Min(matrix->rows, matrix->columns) >= shortest && Max(matrix->rows, matrix->columns) <= longest;
}

static void MarkHalves(Contraction *contraction, const Repertoire *repertoire) {
  for (Stage *stage = contraction->stages; stage < contraction->stages + contraction->num_stages; stage++)
    for (int axis = 0; axis < stage->dim; axis++)
      stage->is_halved[axis] =
          stage->along[axis] && stage->along[axis]->symmetry &&
          HasSidesWithin(stage->along[axis], repertoire->shortest_halved, repertoire->longest_halved);
}

static int ChooseStages(const Plan *plan, const Repertoire *repertoire, Channel *channel) {
  const Basis *basis = channel->basis;
  if (!basis) return 0;
  if (!channel->contraction.stages) TRY(NEW(MAX_STAGES, &channel->contraction.stages));
  if (plan->is_at_points) {
    TakeForm(channel, FORM_SERIES);
  } else if (basis->is_tensor && (basis->dim > 1 || HasSidesWithin(&basis->interp, 1, repertoire->longest_1d_sweep))) {
    TakeForm(channel, FORM_TENSOR);
  } else {
    TRY(ChooseForTables(channel, repertoire));
  }
  MarkSums(channel);
  if (!basis->is_even_odd_off) MarkHalves(&channel->contraction, repertoire);
  return 0;
}

static bool HasAxes(const Plan *plan, const Repertoire *repertoire, const Group *group) {
  const Basis *basis = group->basis;
  if (!basis->is_tensor || (plan->goal == GOAL_MATRICES && group->restriction.orientation)) return false;
  if (plan->is_at_points) return repertoire->sums_series;
  return basis->dim > 1 && HasSidesWithin(&basis->interp, 1, repertoire->longest_summed_line);
}

// Sweeps cost a diagonal about as much for each pair of modes as they cost an apply for each mode.
static int FindSummedFamilies(const Repertoire *repertoire, Block *block) {
  Channel channel = {.basis = block->rows->basis, .has_values = true, .contraction.stages = (Stage[MAX_STAGES]){{0}}};
  for (const Group *group = block->rows; group; group = group == block->rows ? block->columns : NULL)
    for (int m = 0; m < group->num_modes; m++) channel.has_derivatives |= group->modes[m].is_derivative;
  Repertoire factoring = *repertoire;
  factoring.sparse_gain = factoring.skeleton_gain = 0;
  TRY(ChooseForTables(&channel, &factoring));
  if (channel.contraction.form == FORM_FACTORS) block->summation = SUM_BY_FAMILIES;
  return 0;
}

static int ChooseSummation(const Plan *plan, const Repertoire *repertoire, Block *block) {
  const Basis *rows = block->rows->basis, *columns = block->columns->basis;
  block->summation = SUM_BY_ENTRIES;
  if (!rows || !columns) return 0;
  block->is_folded = plan->goal != GOAL_MATRICES && BasisEquals(rows, columns);
  if (HasAxes(plan, repertoire, block->rows) && HasAxes(plan, repertoire, block->columns) &&
      rows->dim == columns->dim) {
    block->summation = SUM_BY_AXES;
  } else if (plan->is_at_points) {
    block->is_folded = false;
  } else {
    block->summation = SUM_BY_TABLES;
    if (block->is_folded && repertoire->assembles_factors) TRY(FindSummedFamilies(repertoire, block));
  }
  return 0;
}

int PlanStages(Plan *plan, const Repertoire *repertoire) {
  if (!repertoire) return 0;
  for (int c = 0; c < plan->in.num_channels; c++) TRY(ChooseStages(plan, repertoire, &plan->in.channels[c]));
  for (int c = 0; c < plan->out.num_channels; c++) TRY(ChooseStages(plan, repertoire, &plan->out.channels[c]));
  for (int b = 0; b < plan->num_blocks; b++) TRY(ChooseSummation(plan, repertoire, &plan->blocks[b]));
  return 0;
}
