// Writes the assembly of one block of element matrices into a kernel.
#include "gpu/program/draft.h"
#include "plan/diagonal.h"

static bool HaveSameModes(const Group *rows, const Group *columns) {
  bool is_alike = rows->num_modes == columns->num_modes;
  for (int m = 0; is_alike && m < rows->num_modes; m++)
    is_alike = rows->modes[m].is_derivative == columns->modes[m].is_derivative &&
               rows->modes[m].direction == columns->modes[m].direction;
  return is_alike;
}

static CeedSize SpotsOf(const Draft *draft) {
  const Schedule *schedule = &draft->schedule;
  return schedule->kind == BATCH_RAGGED ? schedule->spots : (CeedSize)schedule->slots * draft->plan->num_points;
}

static void DeclareSide(Draft *draft, const Group *group) {
  const Basis *basis = group->basis;
  if (group->basis && draft->plan->is_at_points) {
    const Matrix *series = &basis->chebyshev;
    TextAppend(&draft->types, "  using Side = SeriesSide<Batch, Kinds, %d, %d, %d, %td>;\n", basis->dim,
               series->columns, series->rows,
               DraftReserve(draft, (SpotsOf(draft) | 1) * 2 * basis->dim * series->columns));
  } else if (basis) {
    TextAppend(&draft->types, "  using Side = TableSide<Batch, %d>;\n", basis->num_nodes);
  } else {
    TextAppend(&draft->types, "  using Side = IdentitySide<Batch>;\n");
  }
}

// Declares the type Group<number>, and returns its binding's number.
static int DeclareGroup(Draft *draft, const Group *group, Summation summation) {
  const bool has_axes = summation == SUM_BY_AXES, has_side = summation != SUM_BY_FAMILIES;
  const TableKind table = has_axes                                    ? TABLE_LINES
                          : group->basis && draft->plan->is_at_points ? TABLE_SERIES
                          : group->basis && has_side                  ? TABLE_MODES
                                                                      : TABLE_NONE;
  const int id =
      DraftBind(draft, (Binding){.restriction = &group->restriction, .table = {.kind = table, .group = group}});
  Text *types = &draft->types;
  TextAppend(types, "struct Group%d {\n  using Vector = Vector%d;\n  using Firsts = List<", id, id);
  for (int m = 0; m < group->num_modes; m++) TextAppend(types, "%s%d", m ? ", " : "", group->modes[m].first);
  TextAppend(types, ">;\n  using Kinds = List<");
  for (int m = 0; m < group->num_modes; m++) {
    const Mode *mode = &group->modes[m];
    const int axis = has_axes && mode->direction == group->basis->dim - 1 ? AXIS_Z : mode->direction;
    TextAppend(types, "%s%d", m ? ", " : "", mode->is_derivative ? axis : -1);
  }
  TextAppend(types, ">;\n  static constexpr int comps = %d;\n", group->restriction.num_comp);
  if (has_axes) {
    const int interp = DraftCoefficients(draft, &group->basis->interp);
    TextAppend(types, "  static constexpr int nodes = %d, interp = %d, slope = %d;\n", group->basis->interp.columns,
               interp, DraftCoefficients(draft, &group->basis->derivative));
  } else if (has_side) {
    DeclareSide(draft, group);
  }
  TextAppend(types, "};\n");
  return id;
}

// Declares the type Target<number>, and returns its binding's number.
static int DeclareTarget(Draft *draft, const Block *block) {
  const Plan *plan = draft->plan;
  const Restriction *rows = &block->rows->restriction, *columns = &block->columns->restriction;
  if (plan->goal == GOAL_MATRICES && block->destination.num_comp) {
    const int id = DraftBind(draft, (Binding){.use = USE_MATRICES, .restriction = &block->destination});
    TextAppend(&draft->types, "using Target%d = StridedMatrices<Batch, Vector%d, %d, %d, %d, %d>;\n", id, id,
               rows->num_comp, rows->elem_size, columns->elem_size, block->is_triangle);
    return id;
  }
  if (plan->goal == GOAL_MATRICES) {
    const int id = DraftBind(draft, (Binding){.use = USE_MATRICES, .first_entry = block->first_entry});
    TextAppend(&draft->types, "using Target%d = Matrices<%d, %d, %d, %d>;\n", id, rows->num_comp, columns->num_comp,
               rows->elem_size, columns->elem_size);
    return id;
  }
  const Restriction *destination = &block->destination;
  Binding binding = {.restriction = destination};
  DraftScatterUse(draft, plan->num_blocks, &binding);
  const int id = DraftBind(draft, binding);
  TextAppend(&draft->types, "using Target%d = Diagonals<", id);
  DraftBuffered(draft, id, DraftReserve(draft, RowsLayout(draft, destination->elem_size, destination->num_comp).size));
  TextAppend(&draft->types, ", %d, %d>;\n", rows->num_comp, plan->goal == GOAL_POINT_BLOCKS);
  return id;
}

static void DeclareTensorProduct(Draft *draft, const Block *block, bool is_full, int together) {
  const Matrix *rows = &block->rows->basis->interp, *columns = &block->columns->basis->interp;
  const bool is_folded = block->is_folded && HaveSameModes(block->rows, block->columns);
  const CeedSize modes = block->rows->num_modes,
                 terms = is_folded ? modes * (modes + 1) / 2 : modes * block->columns->num_modes;
  const int Q = rows->rows, pairs = rows->columns * (is_full ? columns->columns : 1);
  const CeedSize size = together * terms * SpotsOf(draft) / Q * ((Q > pairs ? Q : pairs) | 1);
  TextAppend(&draft->types, "%d, %d, %td, %d, %d>;\n", block->rows->basis->dim, Q, DraftReserve(draft, size), is_full,
             is_folded);
}

static void DeclareFamilyProduct(Draft *draft, const Block *block, int rows, int target) {
  Diagonal diagonal;
  const int status = DiagonalCreate(block, &gpu_repertoire, &diagonal);
  if (!draft->status) draft->status = status;
  DraftFamilies(draft, rows,
                &(FamilyRoute){&diagonal.contraction, 1, diagonal.num_values, diagonal.num_values, true, -1});
  const int U = block->columns->num_modes;
  TextAppend(&draft->types, "using Product%d = FamilyProduct<Batch, Families%d, List<", target, rows);
  for (int i = 0; i < block->rows->num_modes * U; i++)
    TextAppend(&draft->types, "%s%d", i ? ", " : "",
               DiagonalValue(&diagonal, block->rows->basis, &block->rows->modes[i / U], &block->columns->modes[i % U]));
  TextAppend(&draft->types, ">, %d, %d>;\n", U, diagonal.num_values);
  DiagonalClear(&diagonal);
}

// The components of a diagonal, if their terms take little room.
static int PairsTogether(const Plan *plan, const Block *block) {
  const int comps = block->rows->restriction.num_comp;
  const bool is_small = comps <= 3 && plan->num_points <= 7 * 7 * 7 && block->rows->num_modes <= 4;
  return plan->goal == GOAL_DIAGONAL && plan->has_function && block->summation == SUM_BY_AXES && is_small ? comps : 1;
}

void DraftBlock(Draft *draft, const Block *block) {
  const CeedSize top = draft->scratch_top;
  const bool is_full = draft->plan->goal == GOAL_MATRICES;
  const int together = PairsTogether(draft->plan, block);
  draft->has_joint_probes |= together > 1;
  const int rows = DeclareGroup(draft, block->rows, block->summation);
  const int columns = DeclareGroup(draft, block->columns, block->summation);
  const int target = DeclareTarget(draft, block);
  if (block->summation == SUM_BY_FAMILIES) {
    DeclareFamilyProduct(draft, block, rows, target);
  } else if (block->summation == SUM_BY_AXES) {
    TextAppend(&draft->types, "using Product%d = TensorProduct<Batch, Group%d, Group%d, ", target, rows, columns);
    DeclareTensorProduct(draft, block, is_full, together);
  } else {
    TextAppend(&draft->types, "using Product%d = GeneralProduct<Batch, Group%d, Group%d, %td, %d>;\n", target, rows,
               columns, DraftReserve(draft, SpotsOf(draft) * block->rows->num_modes * block->columns->num_modes),
               is_full);
  }
  TextAppend(&draft->sections[SECTION_STORE],
             "  AssembleBlock<Group%d, Group%d, %d, %d>(batch, Product%d{batch, p.bindings[%d], p.bindings[%d]},\n"
             "      Target%d(batch, p.bindings[%d]), pointwise);\n",
             rows, columns, draft->plan->num_probed_out, together, target, rows, columns, target, target);
  draft->scratch_top = top;
}
