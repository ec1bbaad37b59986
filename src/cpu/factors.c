// Prepares the blocks of an assembly: chooses their way, numbers their terms and fills their tables.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cpu/blocks.h"

enum { ROW_SLOPE = 1, COLUMN_SLOPE = 2, NUM_AXIS_KINDS = 4 };

static bool IsFull(const Program *program) { return program->plan->goal == GOAL_MATRICES; }

static bool HasAxes(const Program *program, const Block *block) {
  const Basis *rows = block->rows->basis, *columns = block->columns->basis;
  const bool is_oriented = block->rows->restriction.orientation || block->columns->restriction.orientation;
  return rows && columns && rows->is_tensor && columns->is_tensor && rows->dim == columns->dim &&
         !(IsFull(program) && is_oriented);
}

static bool ModesAgree(Mode a, Mode b) { return a.is_derivative == b.is_derivative && a.direction == b.direction; }

static CeedInt CodeOf(const Program *program, const Assembler *assembler, int v, int u) {
  const Group *rows = assembler->block->rows, *columns = assembler->block->columns;
  // On the diagonal of one basis, it does not matter which of two functions is the row's.
  const bool commutes = !IsFull(program) && assembler->way == WAY_FACTORED && rows->basis == columns->basis;
  const Mode row = rows->modes[v], column = columns->modes[u];
  if (!HasAxes(program, assembler->block)) {
    const bool is_mirrored = commutes && u < v && v < columns->num_modes && ModesAgree(rows->modes[u], column) &&
                             ModesAgree(columns->modes[v], row);
    return is_mirrored ? u * columns->num_modes + v : v * columns->num_modes + u;
  }
  CeedInt code = 0;
  for (CeedInt axis = 0; axis < assembler->dim; axis++) {
    const CeedInt kind = (row.is_derivative && row.direction == axis ? ROW_SLOPE : 0) +
                         (column.is_derivative && column.direction == axis ? COLUMN_SLOPE : 0);
    code = code * NUM_AXIS_KINDS + (commutes && kind == COLUMN_SLOPE ? ROW_SLOPE : kind);
  }
  return code;
}

static int NumberTerms(Program *program, Assembler *assembler) {
  const Plan *plan = program->plan;
  const Group *rows = assembler->block->rows, *columns = assembler->block->columns;
  const CeedInt row_comps = rows->restriction.num_comp, column_comps = columns->restriction.num_comp;
  const CeedSize num_codes = Power(assembler->num_kinds, assembler->dim);
  assembler->num_pairs = plan->goal == GOAL_DIAGONAL ? row_comps : row_comps * column_comps;
  assembler->first_term = (CeedInt)program->num_terms;
  TRY(NEW(num_codes, &assembler->term_of_code));
  memset(assembler->term_of_code, -1, num_codes * sizeof *assembler->term_of_code);
  for (int m = 0; m < rows->num_modes * columns->num_modes; m++) {
    CeedInt *term =
        &assembler->term_of_code[CodeOf(program, assembler, m / columns->num_modes, m % columns->num_modes)];
    if (*term < 0) *term = assembler->terms_per_pair++;
  }
  for (CeedInt pair = 0; pair < assembler->num_pairs; pair++, program->num_terms += assembler->terms_per_pair) {
    const CeedSize co = plan->goal == GOAL_POINT_BLOCKS ? pair / column_comps : pair % row_comps;
    const CeedSize ci = IsFull(program) ? pair / row_comps : pair % column_comps;
    for (int v = 0; v < rows->num_modes; v++)
      for (int u = 0; u < columns->num_modes; u++)
        program->term_of_entry[(columns->modes[u].first + ci) * plan->num_probed_out + rows->modes[v].first + co] =
            (CeedInt)program->num_terms + assembler->term_of_code[CodeOf(program, assembler, v, u)];
  }
  return 0;
}

// Coefficient k of a node's polynomial, or of its derivative.
static double Coefficient(const Matrix *series, CeedSize node, bool is_derivative, CeedSize k) {
  if (!is_derivative) return series->entries[k * series->columns + node];
  double sum = 0;
  for (CeedSize j = k + 1; j < series->rows; j += 2) sum += (double)j * series->entries[j * series->columns + node];
  return k ? 2 * sum : sum;
}

// The product of a row's function and a column's along one axis: at the points, or as a series.
static void FillProduct(bool is_series, const Assembler *assembler, CeedInt kind, CeedSize r, CeedSize s,
                        CeedScalar *product) {
  const Basis *rows = assembler->block->rows->basis, *columns = assembler->block->columns->basis;
  if (!is_series) {
    const Matrix *left = kind & ROW_SLOPE ? &rows->derivative : &rows->interp;
    const Matrix *right = kind & COLUMN_SLOPE ? &columns->derivative : &columns->interp;
    for (CeedSize q = 0; q < assembler->depth; q++)
      product[q] = left->entries[q * left->columns + r] * right->entries[q * right->columns + s];
    return;
  }
  for (CeedInt i = 0; i < rows->chebyshev.rows; i++)
    for (CeedInt j = 0; j < columns->chebyshev.rows; j++) {
      const CeedScalar half = (CeedScalar)(Coefficient(&rows->chebyshev, r, kind & ROW_SLOPE, i) *
                                           Coefficient(&columns->chebyshev, s, kind & COLUMN_SLOPE, j) / 2);
      product[i + j] += half;  // 2 T_i T_j = T_(i + j) + T_|i - j|
      product[abs(i - j)] += half;
    }
}

static CeedScalar ModeEntry(const Group *group, int mode, CeedSize point, CeedSize node) {
  return BasisEntry(group->basis, group->modes[mode].is_derivative, group->modes[mode].direction, (CeedInt)point,
                    (CeedInt)node);
}

// Each sweep contracts the slowest axis and makes it the fastest, so z goes first. It alone is cut into pieces.
static void PlanSweeps(Program *program, Assembler *assembler) {
  const CeedSize size = assembler->rows_1d * assembler->columns_1d, depth = assembler->depth;
  if (IsFull(program) && assembler->dim > 1) assembler->num_pieces = assembler->rows_1d;
  CeedSize count = program->num_groups * Power(depth, assembler->dim);
  for (CeedInt axis = assembler->dim - 1; axis >= 0; axis--) {
    const bool is_first = axis == assembler->dim - 1;
    const CeedSize rows = is_first ? size / assembler->num_pieces : size, columns = count / depth;
    if (!is_first) assembler->stages[axis] = Reserve(program, assembler->num_kinds * count);
    assembler->sweeps[axis] = (Product){.matrix = assembler->tables[0],
                                        .rows = rows,
                                        .depth = depth,
                                        .columns = columns,
                                        .matrix_strides = {assembler->num_kinds * depth, 1},
                                        .from_strides = {columns, 1},
                                        .to_strides = {1, rows}};
    count = rows * columns;
  }
}

static int PrepareFactored(Program *program, Assembler *assembler) {
  const Group *rows = assembler->block->rows, *columns = assembler->block->columns;
  const bool has_axes = HasAxes(program, assembler->block);
  assembler->rows_1d = rows->basis->interp.columns;
  assembler->columns_1d = IsFull(program) ? columns->basis->interp.columns : 1;
  assembler->depth = rows->basis->interp.rows;
  if (!has_axes) assembler->rows_1d = assembler->num_rows, assembler->depth = program->plan->num_points;
  if (program->plan->is_at_points) {
    assembler->depth = rows->basis->chebyshev.rows + columns->basis->chebyshev.rows - 1;
    assembler->moments = Reserve(program, assembler->terms_per_pair * Power(assembler->depth, assembler->dim));
    program->work_size = Max(program->work_size, 6 * assembler->depth);
  }
  const CeedSize size = assembler->rows_1d * assembler->columns_1d, depth = assembler->depth;
  TRY(NEW(assembler->num_kinds * size * depth, &assembler->tables[0]));
  for (CeedSize line = 0; line < assembler->num_kinds * size; line++) {
    const CeedInt kind = (CeedInt)(line % assembler->num_kinds);
    const CeedSize entry = line / assembler->num_kinds;
    const CeedSize r = entry / assembler->columns_1d, s = IsFull(program) ? entry % assembler->columns_1d : r;
    CeedScalar *product = assembler->tables[0] + line * depth;
    if (has_axes) FillProduct(program->plan->is_at_points, assembler, kind, r, s, product);
    for (CeedSize q = 0; !has_axes && q < depth; q++)
      product[q] =
          ModeEntry(rows, kind / columns->num_modes, q, r) * ModeEntry(columns, kind % columns->num_modes, q, s);
  }
  PlanSweeps(program, assembler);
  return 0;
}

static int PrepareTwoProducts(Program *program, Assembler *assembler) {
  const CeedSize num_points = program->plan->num_points;
  for (int side = 0; side < 2; side++) {
    const Group *group = side ? assembler->block->columns : assembler->block->rows;
    const CeedSize size = num_points * group->num_modes;
    TRY(NEW(group->restriction.elem_size * size, &assembler->tables[side]));
    for (CeedSize i = 0; i < group->restriction.elem_size * size; i++)
      assembler->tables[side][i] = ModeEntry(group, (int)(i % group->num_modes), i % size / group->num_modes, i / size);
  }
  assembler->stages[0] = Reserve(program, COLUMNS_AT_ONCE * num_points * assembler->block->rows->num_modes);
  return 0;
}

// Sweeps leave an entry at [row z][column z][row y][column y][row x][column x].
static CeedInt SlotOfEntry(const Assembler *assembler, CeedSize entry) {
  if (assembler->way != WAY_FACTORED) return (CeedInt)entry;
  CeedSize r = entry / assembler->num_columns, s = entry % assembler->num_columns, slot = 0, stride = 1;
  for (CeedInt axis = 0; axis < assembler->dim; axis++, r /= assembler->rows_1d, s /= assembler->columns_1d) {
    slot += (r % assembler->rows_1d * assembler->columns_1d + s % assembler->columns_1d) * stride;
    stride *= assembler->rows_1d * assembler->columns_1d;
  }
  return (CeedInt)slot;
}

static int PrepareStore(Program *program, Assembler *assembler) {
  const CeedSize matrix_size = assembler->num_rows * assembler->num_columns, size = matrix_size / assembler->num_pieces;
  if (size > INT32_MAX)
    return FAIL(CEED_ERROR_UNSUPPORTED, "An element matrix of %td by %td is too large", assembler->num_rows,
                assembler->num_columns);
  assembler->result = Reserve(program, size * program->num_groups);
  TRY(BandsCreate(program, &assembler->block->rows->restriction, CEED_TRANSPOSE, &assembler->bands[0]));
  TRY(BandsCreate(program, &assembler->block->columns->restriction, CEED_TRANSPOSE, &assembler->bands[1]));
  CeedInt *slots;
  TRY(NEW(size, &slots));
  for (CeedSize entry = 0; entry < size; entry++) slots[entry] = SlotOfEntry(assembler, entry);
  const Restriction pieces =
      RestrictionStrided(program->plan->num_elem, (CeedInt)size, 1, 1, 0, assembler->num_pairs * matrix_size);
  const int status = RouteCreate(&pieces, slots, size, &assembler->route);
  free(slots);
  return status;
}

static int PrepareBlock(Program *program, const Block *block, Assembler *assembler) {
  const bool has_axes = HasAxes(program, block);
  *assembler = (Assembler){.block = block,
                           .way = has_axes || !IsFull(program) ? WAY_FACTORED : WAY_TWO_PRODUCTS,
                           .num_rows = block->rows->restriction.elem_size,
                           .num_columns = IsFull(program) ? block->columns->restriction.elem_size : 1,
                           .dim = has_axes ? block->rows->basis->dim : 1,
                           .num_kinds = has_axes ? NUM_AXIS_KINDS : block->rows->num_modes * block->columns->num_modes,
                           .num_pieces = 1};
  if (!has_axes && (!block->rows->basis || !block->columns->basis || program->plan->is_at_points))
    assembler->way = WAY_ENTRIES;
  TRY(NumberTerms(program, assembler));
  if (assembler->way == WAY_FACTORED) TRY(PrepareFactored(program, assembler));
  if (assembler->way == WAY_TWO_PRODUCTS) TRY(PrepareTwoProducts(program, assembler));
  return IsFull(program) ? PrepareStore(program, assembler) : 0;
}

int PrepareBlocks(Program *program) {
  const Plan *plan = program->plan;
  if (plan->goal == GOAL_APPLY || plan->goal == GOAL_JACOBIAN) return 0;
  const CeedSize num_entries = (CeedSize)plan->num_probed_in * plan->num_probed_out;
  TRY(NEW(num_entries, &program->term_of_entry));
  memset(program->term_of_entry, -1, num_entries * sizeof *program->term_of_entry);
  TRY(NEW(plan->num_blocks, &program->assemblers));
  for (int b = 0; b < plan->num_blocks; b++) TRY(PrepareBlock(program, &plan->blocks[b], &program->assemblers[b]));
  program->terms = Reserve(program, program->num_terms * TermSize(program));
  return 0;
}

void ReleaseBlocks(Program *program) {
  for (int b = 0; program->assemblers && b < program->plan->num_blocks; b++) {
    Assembler *a = &program->assemblers[b];
    RouteClear(&a->route);
    void *blocks[] = {a->term_of_code, a->tables[0], a->tables[1], a->bands[0], a->bands[1]};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
  }
  free(program->assemblers);
  free(program->term_of_entry);
}
