// Prepares the blocks of an assembly: numbers their terms and fills their tables.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cpu/assembler.h"

enum { ROW_SLOPE = 1, COLUMN_SLOPE = 2, NUM_AXIS_KINDS = 4, ABSENT = -2 };

static bool IsFull(const Program *program) { return program->plan->goal == GOAL_MATRICES; }

static bool ModesAgree(Mode a, Mode b) { return a.is_derivative == b.is_derivative && a.direction == b.direction; }

// Pairs of modes count through the columns' first. Gives the first pair that is weighted like this one.
static int FirstAlike(const Assembler *assembler, int pair) {
  const Block *block = assembler->block;
  const int count = block->columns->num_modes;
  const Mode v = block->rows->modes[pair / count], u = block->columns->modes[pair % count];
  for (int other = 0; assembler->is_swept && other < pair; other++) {
    const Mode row = block->rows->modes[other / count], column = block->columns->modes[other % count];
    if ((ModesAgree(row, v) && ModesAgree(column, u)) ||
        (block->is_folded && ModesAgree(row, u) && ModesAgree(column, v)))
      return other;
  }
  return pair;
}

// The axis along which a family is differentiated for a mode: -1 for its values, or ABSENT if it has no part in it.
static int AxisOf(const Family *family, Mode mode) {
  if (!mode.is_derivative) return mode.direction == family->value ? -1 : ABSENT;
  for (int axis = 0; axis < family->dim; axis++)
    if (family->derivative[axis] && family->directions[axis] == mode.direction) return axis;
  return ABSENT;
}

// -1 if the pair adds nothing.
static CeedInt CodeOf(const Assembler *assembler, const Family sides[2], int pair) {
  const Block *block = assembler->block;
  if (block->summation < SUM_BY_AXES) return pair;
  const int row = AxisOf(&sides[0], block->rows->modes[pair / block->columns->num_modes]);
  const int column = AxisOf(&sides[1], block->columns->modes[pair % block->columns->num_modes]);
  CeedInt code = 0;
  for (CeedInt axis = 0; axis < assembler->dim; axis++) {
    const CeedInt kind = (row == axis ? ROW_SLOPE : 0) + (column == axis ? COLUMN_SLOPE : 0);
    code = code * NUM_AXIS_KINDS + (block->is_folded && kind == COLUMN_SLOPE ? ROW_SLOPE : kind);
  }
  return row == ABSENT || column == ABSENT ? -1 : code;
}

// The families of one block share its terms.
static int NumberTerms(Program *program, const Family sides[2], Assembler *assembler) {
  const Plan *plan = program->plan;
  const Group *rows = assembler->block->rows, *columns = assembler->block->columns;
  const CeedInt row_comps = rows->restriction.num_comp, column_comps = columns->restriction.num_comp;
  const int num_mode_pairs = rows->num_modes * columns->num_modes;
  const CeedSize num_codes = Power(assembler->num_kinds, assembler->dim);
  assembler->num_pairs = plan->goal == GOAL_DIAGONAL ? row_comps : row_comps * column_comps;
  TRY(NEW(num_codes + num_mode_pairs, &assembler->term_of_code));
  memset(assembler->term_of_code, -1, num_codes * sizeof *assembler->term_of_code);
  CeedInt *term_of_modes = assembler->term_of_code + num_codes;
  for (int m = 0; m < num_mode_pairs; m++) {
    const int first = FirstAlike(assembler, m), code = CodeOf(assembler, sides, m);
    term_of_modes[m] = first < m ? term_of_modes[first] : assembler->terms_per_pair++;
    if (first == m && code >= 0) assembler->term_of_code[code] = term_of_modes[m];
  }
  const bool is_shared = assembler > program->assemblers && assembler[-1].block == assembler->block;
  assembler->first_term = is_shared ? assembler[-1].first_term : (CeedInt)program->num_terms;
  for (CeedInt pair = 0; !is_shared && pair < assembler->num_pairs;
       pair++, program->num_terms += assembler->terms_per_pair) {
    const CeedSize co = plan->goal == GOAL_POINT_BLOCKS ? pair / column_comps : pair % row_comps;
    const CeedSize ci = IsFull(program) ? pair / row_comps : pair % column_comps;
    for (int m = 0; m < num_mode_pairs; m++) {
      const Mode v = rows->modes[m / columns->num_modes], u = columns->modes[m % columns->num_modes];
      program->term_of_entry[(u.first + ci) * plan->num_probed_out + v.first + co] =
          (CeedInt)program->num_terms + term_of_modes[m];
    }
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

// The product of a row's polynomial and a column's, as a series.
static void MultiplySeries(const Block *block, CeedInt kind, CeedSize r, CeedSize s, CeedScalar *product) {
  const Matrix *rows = &block->rows->basis->chebyshev, *columns = &block->columns->basis->chebyshev;
  for (CeedInt i = 0; i < rows->rows; i++)
    for (CeedInt j = 0; j < columns->rows; j++) {
      const CeedScalar half =
          (CeedScalar)(Coefficient(rows, r, kind & ROW_SLOPE, i) * Coefficient(columns, s, kind & COLUMN_SLOPE, j) / 2);
      product[i + j] += half;  // 2 T_i T_j = T_(i + j) + T_|i - j|
      product[abs(i - j)] += half;
    }
}

static CeedScalar ModeEntry(const Group *group, int mode, CeedSize point, CeedSize node) {
  return BasisEntry(group->basis, group->modes[mode].is_derivative, group->modes[mode].direction, (CeedInt)point,
                    (CeedInt)node);
}

// One kind of product of a row's function and a column's, at the points of one axis.
static void FillProduct(const Assembler *assembler, const Family sides[2], int axis, CeedInt kind, CeedSize r,
                        CeedSize s, CeedScalar *product) {
  const Group *rows = assembler->block->rows, *columns = assembler->block->columns;
  const bool has_axes = assembler->block->summation >= SUM_BY_AXES;
  const Matrix *left = (kind & ROW_SLOPE ? sides[0].derivative : sides[0].interp)[axis];
  const Matrix *right = (kind & COLUMN_SLOPE ? sides[1].derivative : sides[1].interp)[axis];
  for (CeedSize q = 0; q < assembler->sweeps[axis].depth; q++) {
    if (left && right)
      product[q] = MatrixEntry(left, CEED_NOTRANSPOSE, q, r) * MatrixEntry(right, CEED_NOTRANSPOSE, q, s);
    if (!has_axes)
      product[q] =
          ModeEntry(rows, kind / columns->num_modes, q, r) * ModeEntry(columns, kind % columns->num_modes, q, s);
  }
}

static int FillTable(const Program *program, const Family sides[2], int axis, Assembler *assembler) {
  const Block *block = assembler->block;
  const bool has_axes = block->summation >= SUM_BY_AXES;
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a family has a matrix along each axis
  const CeedSize rows = has_axes ? sides[0].interp[axis]->columns : assembler->num_rows;
  const CeedSize columns = IsFull(program) ? sides[1].interp[axis]->columns : 1, num_kinds = assembler->num_kinds;
  CeedSize depth = has_axes ? sides[0].interp[axis]->rows : program->plan->num_points;
  if (program->plan->is_at_points)
    depth = block->rows->basis->chebyshev.rows + block->columns->basis->chebyshev.rows - 1;
  TRY(NEW(num_kinds * rows * columns * depth, &assembler->tables[axis]));
  assembler->rows_1d = rows, assembler->columns_1d = columns;
  assembler->sweeps[axis] =
      (Product){assembler->tables[axis], rows * columns, depth, .matrix_strides = {num_kinds * depth, 1}};
  for (CeedSize line = 0; line < num_kinds * rows * columns; line++) {
    const CeedInt kind = (CeedInt)(line % num_kinds);
    const CeedSize r = line / num_kinds / columns, s = IsFull(program) ? line / num_kinds % columns : r;
    CeedScalar *product = assembler->tables[axis] + line * depth;
    if (program->plan->is_at_points) {
      MultiplySeries(block, kind, r, s, product);
    } else {
      FillProduct(assembler, sides, axis, kind, r, s, product);
    }
  }
  return 0;
}

static int SquareScales(const Sparse *list, CeedScalar **squares) {
  if (!list->entries) return 0;
  TRY(NEW(list->rows, squares));
  for (CeedInt i = 0; i < list->rows; i++) (*squares)[i] = list->entries[i] * list->entries[i];
  return 0;
}

// Each sweep contracts the slowest axis and makes it the fastest, so z goes first. It alone is cut into pieces.
static int PrepareSweeps(Program *program, const Family sides[2], Assembler *assembler) {
  CeedSize count = program->num_bundles;
  for (int axis = 0; axis < assembler->dim; axis++) {
    TRY(FillTable(program, sides, axis, assembler));
    count *= assembler->sweeps[axis].depth;
  }
  if (program->plan->is_at_points || sides->points.entries)
    assembler->moments = Reserve(program, assembler->terms_per_pair * count);
  if (program->plan->is_at_points) program->work_size = Max(program->work_size, 6 * assembler->sweeps->depth);
  if (IsFull(program) && assembler->dim > 1 && !assembler->block->destination.num_comp)
    assembler->num_pieces = assembler->rows_1d;
  for (int axis = assembler->dim - 1; axis >= 0; axis--) {
    Product *sweep = &assembler->sweeps[axis];
    if (axis == assembler->dim - 1) sweep->rows /= assembler->num_pieces;
    if (axis < assembler->dim - 1) assembler->stages[axis] = Reserve(program, assembler->num_kinds * count);
    sweep->columns = sweep->from_strides[0] = count / sweep->depth;
    sweep->from_strides[1] = sweep->to_strides[0] = 1, sweep->to_strides[1] = sweep->rows;
    count = sweep->rows * sweep->columns;
  }
  if (assembler->family) assembler->result = Reserve(program, count);
  TRY(SquareScales(&sides->nodes, &assembler->squares[0]));
  return SquareScales(&sides->points, &assembler->squares[1]);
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
  if (!assembler->is_swept) return (CeedInt)entry;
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
  assembler->result = Reserve(program, size * program->num_bundles);
  TRY(BandsCreate(program, &assembler->block->rows->restriction, CEED_TRANSPOSE, &assembler->bands[0]));
  TRY(BandsCreate(program, &assembler->block->columns->restriction, CEED_TRANSPOSE, &assembler->bands[1]));
  CeedInt *slots;
  TRY(NEW(size, &slots));
  const Block *block = assembler->block;
  CeedInt count = 0;
  for (CeedSize entry = 0; entry < size; entry++)
    if (!block->is_triangle || entry % assembler->num_columns <= entry / assembler->num_columns)
      slots[count++] = SlotOfEntry(assembler, entry);
  const CeedSize stride =
      block->destination.num_comp ? block->destination.elem_stride : assembler->num_pairs * matrix_size;
  const Restriction pieces = RestrictionStrided(program->plan->num_elem, count, 1, 1, 0, stride);
  const int status = RouteCreate(&pieces, slots, size, &assembler->route);
  free(slots);
  return status;
}

static int AddAssembler(Program *program, const Block *block, const Family *family) {
  Family sides[2] = {{0}, {0}};
  if (family) sides[0] = sides[1] = *family;
  if (block->summation == SUM_BY_AXES)
    sides[0] = TensorFamily(block->rows->basis), sides[1] = TensorFamily(block->columns->basis);
  const bool has_axes = block->summation >= SUM_BY_AXES, has_tables = block->summation == SUM_BY_TABLES;
  Assembler *assembler = &program->assemblers[program->num_assemblers++];
  *assembler = (Assembler){.block = block,
                           .family = family,
                           .is_swept = has_axes || (has_tables && !IsFull(program)),
                           .num_rows = block->rows->restriction.elem_size,
                           .num_columns = IsFull(program) ? block->columns->restriction.elem_size : 1,
                           .dim = has_axes ? sides->dim : 1,
                           .num_kinds = has_axes ? NUM_AXIS_KINDS : block->rows->num_modes * block->columns->num_modes,
                           .num_pieces = 1};
  TRY(NumberTerms(program, sides, assembler));
  if (assembler->is_swept) TRY(PrepareSweeps(program, sides, assembler));
  if (has_tables && IsFull(program)) TRY(PrepareTwoProducts(program, assembler));
  return IsFull(program) ? PrepareStore(program, assembler) : 0;
}

int AssemblersCreate(Program *program) {
  const Plan *plan = program->plan;
  if (plan->goal == GOAL_APPLY || plan->goal == GOAL_JACOBIAN) return 0;
  const CeedSize num_entries = (CeedSize)plan->num_probed_in * plan->num_probed_out;
  TRY(NEW(num_entries, &program->term_of_entry));
  memset(program->term_of_entry, -1, num_entries * sizeof *program->term_of_entry);
  TRY(NEW(MAX_FAMILIES * plan->num_blocks, &program->assemblers));
  for (const Block *block = plan->blocks; block < plan->blocks + plan->num_blocks; block++) {
    const Factors *factors = block->summation == SUM_BY_FAMILIES ? block->rows->basis->factors : NULL;
    for (int f = 0; f < (factors ? factors->num_families : 1); f++)
      TRY(AddAssembler(program, block, factors ? &factors->families[f] : NULL));
  }
  program->terms = Reserve(program, program->num_terms * TermSize(program));
  return 0;
}

void AssemblersClear(Program *program) {
  for (int i = 0; i < program->num_assemblers; i++) {
    Assembler *a = &program->assemblers[i];
    RouteClear(&a->route);
    FREE_ALL(a->term_of_code, a->tables[0], a->tables[1], a->tables[2], a->squares[0], a->squares[1]);
    BandsClear(&a->bands[0]), BandsClear(&a->bands[1]);
  }
  FREE_ALL(program->assemblers, program->term_of_entry);
}
