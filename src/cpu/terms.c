// Sums the terms of a batch into diagonals and element matrices.
#include <string.h>

#include "cpu/assembler.h"

static CeedScalar *Term(const Worker *worker, CeedSize term) {
  return Scratch(worker, worker->program->terms + term * TermSize(worker->program));
}

static void ZeroVectors(const Worker *worker, CeedScalar *vectors, CeedSize count) {
  memset(vectors, 0, count * worker->program->lanes * sizeof *vectors);
}

// Gives a term zeros up to a point, from where it ends.
static void Extend(const Worker *worker, CeedSize term, CeedInt end) {
  const CeedSize num_bundles = worker->batch.num_bundles, length = worker->term_lengths[term];
  if (length >= end) return;
  ZeroVectors(worker, Term(worker, term) + length * num_bundles * worker->program->lanes, (end - length) * num_bundles);
  worker->term_lengths[term] = end;
}

void CollectTerms(Worker *worker, CeedInt probed, const CeedScalar *answers) {
  const Program *program = worker->program;
  const CeedSize num_bundles = program->num_bundles, size = num_bundles * worker->num_points;
  const CeedInt *terms = program->term_of_entry + (CeedSize)probed * program->plan->num_probed_out;
  const CeedInt first = worker->first_point, end = first + worker->num_points;
  for (CeedInt o = 0; o < program->plan->num_probed_out; o++, answers += size * program->lanes) {
    if (terms[o] < 0 || (!worker->term_lengths[terms[o]] && program->kernels->is_zero(answers, size))) continue;
    Extend(worker, terms[o], first);
    program->kernels->accumulate(answers, Term(worker, terms[o]) + first * num_bundles * program->lanes, num_bundles,
                                 worker->num_points, worker->term_lengths[terms[o]] == end);
    worker->term_lengths[terms[o]] = end;
  }
}

// One piece of the result for one pair of components.
typedef struct {
  Worker *worker;
  const Assembler *assembler;
  CeedSize first_term, piece;
} Piece;

// At points, the sums of a term times each Chebyshev polynomial. They take the term's place for all pieces.
static void TakeMoments(Worker *worker, const Assembler *assembler, CeedSize term, CeedScalar *moments) {
  ZeroVectors(worker, moments, Power(assembler->sweeps->depth, assembler->dim));
  for (CeedInt slab = 0; SelectSlab(worker, slab); slab++) {
    Series series = SeriesAtSlab(worker, assembler->dim, (CeedInt)assembler->sweeps->depth, 1);
    series.coefficients = moments;
    series.values = Term(worker, term) + (CeedSize)worker->first_point * worker->program->lanes;
    worker->program->kernels->series(&series, CEED_TRANSPOSE);
  }
}

// Puts a term in the order of a family's points.
static CeedScalar *PickPoints(Worker *worker, const Assembler *assembler, CeedScalar *term) {
  const CeedSize count = worker->batch.num_bundles;
  const Sparse *points = &assembler->family->points;
  const Product pick = {assembler->squares[1],    points->rows,
                        .columns = count,         .from_strides = {count, 1},
                        .to_strides = {count, 1}, .indices = points->columns};
  worker->program->kernels->pick(&pick, term, Scratch(worker, assembler->moments), &worker->stream);
  return Scratch(worker, assembler->moments);
}

static inline CeedScalar *TermOfCode(const Piece *piece, CeedSize code) {
  const Assembler *assembler = piece->assembler;
  Worker *worker = piece->worker;
  const CeedSize local = assembler->term_of_code[code];
  if (local < 0 || !worker->term_lengths[piece->first_term + local]) return NULL;
  if (assembler->family && assembler->squares[1])
    return PickPoints(worker, assembler, Term(worker, piece->first_term + local));
  if (!worker->program->plan->is_at_points) return Term(worker, piece->first_term + local);
  CeedScalar *moments = Scratch(worker, assembler->moments + local * Power(assembler->sweeps->depth, assembler->dim));
  if (!piece->piece) TakeMoments(worker, assembler, piece->first_term + local, moments);
  return moments;
}

// Sweeps `count` kinds, from `kind` on, whose inputs lie side by side.
static void Sweep(const Piece *piece, CeedInt axis, CeedSize kind, CeedSize count, CeedScalar *from, CeedScalar *sum,
                  bool adds) {
  Product product = piece->assembler->sweeps[axis];
  if (axis == piece->assembler->dim - 1) product.matrix += piece->piece * product.rows * product.matrix_strides[0];
  product.matrix += kind * product.depth;
  product.depth *= count;
  product.adds = adds;
  piece->worker->program->kernels->multiply(&product, from, sum, &piece->worker->stream);
}

// Sums the terms whose codes start with `prefix`, swept along `axis` and those after it. Returns whether there were
// any.
static bool SweepTerms(const Piece *piece, CeedInt axis, CeedSize prefix, CeedScalar *sum) {
  const Assembler *assembler = piece->assembler;
  const CeedSize num_kinds = assembler->num_kinds, first_code = prefix * num_kinds;
  bool has_any = false;
  if (axis == assembler->dim - 1) {
    for (CeedSize kind = 0; kind < num_kinds; kind++) {
      CeedScalar *term = TermOfCode(piece, first_code + kind);
      if (term) Sweep(piece, axis, kind, 1, term, sum, has_any);
      has_any |= term != NULL;
    }
    return has_any;
  }
  CeedScalar *stage = Scratch(piece->worker, assembler->stages[axis]);
  const CeedSize size = assembler->sweeps[axis].depth * assembler->sweeps[axis].columns * piece->worker->program->lanes;
  for (CeedSize kind = 0, count; kind < num_kinds; kind += count + 1) {
    for (count = 0; kind + count < num_kinds; count++)
      if (!SweepTerms(piece, axis + 1, first_code + kind + count, stage + count * size)) break;
    if (count) Sweep(piece, axis, kind, count, stage, sum, has_any);
    has_any |= count > 0;
  }
  return has_any;
}

static void MultiplyTwice(const Piece *piece, CeedInt bundle, CeedScalar *matrix) {
  const Assembler *assembler = piece->assembler;
  Worker *worker = piece->worker;
  const Program *program = worker->program;
  const CeedSize row_modes = assembler->block->rows->num_modes, modes = assembler->block->columns->num_modes;
  const CeedSize points = program->plan->num_points, depth = points * row_modes, lanes = program->lanes;
  CeedScalar *terms = Term(worker, piece->first_term) + bundle * lanes;
  CeedScalar *weighted = Scratch(worker, assembler->stages[0]);  // [column][point][row mode]
  for (CeedSize first = 0; first < assembler->num_columns; first += COLUMNS_AT_ONCE) {
    const CeedSize count = Min(COLUMNS_AT_ONCE, assembler->num_columns - first), stride = TermSize(program);
    Product product = {.rows = count,
                       .depth = modes,
                       .columns = row_modes,
                       .matrix_strides = {points * modes, 1},
                       .from_strides = {stride, modes * stride},
                       .to_strides = {depth, 1}};
    for (CeedSize q = 0; q < points; q++) {
      product.matrix = assembler->tables[1] + (first * points + q) * modes;
      program->kernels->multiply(&product, terms + q * program->num_bundles * lanes, weighted + q * row_modes * lanes,
                                 &worker->stream);
    }
    product = (Product){.matrix = assembler->tables[0],
                        .rows = assembler->num_rows,
                        .depth = depth,
                        .columns = count,
                        .matrix_strides = {depth, 1},
                        .from_strides = {1, depth},
                        .to_strides = {assembler->num_columns, 1}};
    program->kernels->multiply(&product, weighted, matrix + first * lanes, &worker->stream);
  }
}

// One function of a side at one point of one lane's element.
static CeedScalar FunctionAt(Worker *worker, const Group *group, Mode mode, CeedInt node, CeedInt point, CeedInt lane) {
  const Basis *basis = group->basis;
  if (!basis) return 1;
  if (!worker->program->plan->is_at_points) return BasisEntry(basis, mode.is_derivative, mode.direction, point, node);
  const Program *program = worker->program;
  SelectSlab(worker, point / program->slab_points);
  const CeedSize lanes = program->lanes;
  const CeedScalar *places = CurrentSlab(worker, program->places->transform.values);
  return BasisEntryAt(basis, mode.is_derivative, mode.direction, places + (point - worker->first_point) * lanes + lane,
                      worker->num_points * lanes, node);
}

// Adds what one term gives to one entry of each element.
static void AddToEntry(const Piece *piece, CeedInt code, CeedInt r, CeedInt s, CeedScalar *entry) {
  Worker *worker = piece->worker;
  const Program *program = worker->program;
  const Group *rows = piece->assembler->block->rows, *columns = piece->assembler->block->columns;
  const Mode v = rows->modes[code / columns->num_modes], u = columns->modes[code % columns->num_modes];
  const CeedSize lanes = program->lanes, size = piece->assembler->num_rows * piece->assembler->num_columns;
  const CeedInt first = !rows->basis ? r : !columns->basis ? s : 0;
  const CeedSize end = Min(rows->basis && columns->basis ? INT32_MAX : first + 1, worker->batch.num_points);
  for (CeedInt q = first; q < end; q++) {
    const CeedScalar *term = Term(worker, piece->first_term + code) + (CeedSize)q * program->num_bundles * lanes;
    CeedScalar weight = 0;
    for (CeedInt lane = 0; lane < lanes; lane++) {
      if (program->plan->is_at_points && q >= worker->batch.counts[lane]) continue;
      if (program->plan->is_at_points || !lane)
        weight = FunctionAt(worker, rows, v, r, q, lane) * FunctionAt(worker, columns, u, s, q, lane);
      for (CeedSize bundle = 0; bundle < program->num_bundles; bundle++)
        entry[bundle * size * lanes + lane] += weight * term[bundle * lanes + lane];
    }
  }
}

static void SumEntries(const Piece *piece, CeedScalar *result) {
  const Assembler *assembler = piece->assembler;
  const Program *program = piece->worker->program;
  const bool is_diagonal =
      program->plan->goal != GOAL_MATRICES || (!assembler->block->rows->basis && !assembler->block->columns->basis);
  for (CeedInt code = 0; code < assembler->num_kinds; code++)
    for (CeedInt r = 0; piece->worker->term_lengths[piece->first_term + code] && r < assembler->num_rows; r++)
      for (CeedInt s = is_diagonal ? r : 0; s < (is_diagonal ? r + 1 : assembler->num_columns); s++)
        AddToEntry(piece, code, r, s,
                   result + (r * assembler->num_columns + s % assembler->num_columns) * program->lanes);
}

// Leaves the piece as [bundle][entry].
static void SumPiece(const Piece *piece, CeedScalar *result) {
  const Assembler *assembler = piece->assembler;
  Worker *worker = piece->worker;
  const CeedSize size = assembler->family ? assembler->family->nodes.rows
                                          : assembler->num_rows * assembler->num_columns / assembler->num_pieces;
  if (assembler->is_swept) {
    if (!SweepTerms(piece, 0, 0, result)) ZeroVectors(worker, result, size * worker->batch.num_bundles);
    return;
  }
  bool is_live = false;
  for (CeedInt term = 0; term < assembler->terms_per_pair; term++)
    is_live |= worker->term_lengths[piece->first_term + term] > 0;
  if (!is_live || assembler->block->summation == SUM_BY_ENTRIES)
    ZeroVectors(worker, result, size * worker->batch.num_bundles);
  if (!is_live) return;
  if (assembler->block->summation == SUM_BY_ENTRIES) {
    SumEntries(piece, result);
  } else {
    for (CeedInt term = 0; term < assembler->terms_per_pair; term++)
      Extend(worker, piece->first_term + term, worker->batch.num_points);
    for (CeedInt bundle = 0; bundle < worker->batch.num_bundles; bundle++)
      MultiplyTwice(piece, bundle, result + bundle * size * worker->program->lanes);
  }
}

static void StorePiece(const Piece *piece, CeedInt pair) {
  const Assembler *assembler = piece->assembler;
  const Block *block = assembler->block;
  Worker *worker = piece->worker;
  const CeedSize rows = assembler->num_rows, columns = assembler->num_columns, size = assembler->route.bundle_stride;
  for (CeedInt bundle = 0; bundle < worker->batch.num_bundles; bundle++) {
    CeedScalar *matrix = Scratch(worker, assembler->result + bundle * size);
    ApplyBands(worker, &block->rows->restriction, &assembler->bands[0], bundle, columns, columns, 1, matrix);
    ApplyBands(worker, &block->columns->restriction, &assembler->bands[1], bundle, 1, rows, columns, matrix);
  }
  CeedScalar *entries = worker->program->matrices + block->first_entry;
  ScatterRoute(worker, &assembler->route, MOVE_STORE, entries + (pair * assembler->num_pieces + piece->piece) * size,
               Scratch(worker, assembler->result));
}

// Leaves one pair's diagonal, or one family's part of it, among the nodes.
static void SumDiagonal(const Piece *piece, CeedInt pair) {
  const Assembler *assembler = piece->assembler;
  Worker *worker = piece->worker;
  const Program *program = worker->program;
  CeedScalar *nodes = Scratch(worker, program->nodes + pair * assembler->num_rows * program->num_bundles);
  SumPiece(piece, assembler->family ? Scratch(worker, assembler->result) : nodes);
  if (!assembler->family) return;
  const Sparse *list = &assembler->family->nodes;
  const Product place = {assembler->squares[0],
                         list->rows,
                         .columns = program->num_bundles,
                         .from_strides = {1, list->rows},
                         .to_strides = {1, assembler->num_rows},
                         .indices = list->columns};
  program->kernels->place(&place, Scratch(worker, assembler->result), nodes, &worker->stream);
}

void AssembleBatch(Worker *worker) {
  const Program *program = worker->program;
  const bool is_full = program->plan->goal == GOAL_MATRICES;
  const Assembler *end = program->assemblers + program->num_assemblers;
  for (const Assembler *assembler = program->assemblers; assembler < end; assembler++) {
    for (CeedInt pair = 0; pair < assembler->num_pairs; pair++) {
      Piece piece = {worker, assembler, assembler->first_term + (CeedSize)pair * assembler->terms_per_pair, 0};
      if (!is_full) SumDiagonal(&piece, pair);
      for (; is_full && piece.piece < assembler->num_pieces; piece.piece++) {
        SumPiece(&piece, Scratch(worker, assembler->result));
        StorePiece(&piece, pair);
      }
    }
    if (!is_full && (assembler + 1 == end || assembler[1].block != assembler->block))
      ScatterPort(worker, &program->outputs[assembler->block - program->plan->blocks]);
  }
}

void ZeroEmptyMatrices(const Program *program) {
  const Plan *plan = program->plan;
  if (plan->goal != GOAL_MATRICES || program->tour.num_elem == plan->num_elem) return;
  for (int b = 0; b < plan->num_blocks; b++) {
    const CeedSize size = program->assemblers[b].route.restriction.elem_stride;
    for (CeedInt elem = 0; elem < plan->num_elem; elem++)
      if (!RestrictionElemSize(&plan->places, elem))
        memset(program->matrices + plan->blocks[b].first_entry + elem * size, 0, size * sizeof(CeedScalar));
  }
}
