// The rows and columns of element matrices and point blocks.
#include <stdlib.h>
#include <string.h>

#include "api/operator/operator.h"
#include "base/memory.h"
#include "plan/pattern.h"

// Adds the member's entries to `*count`, and lists them from there on unless the arrays are NULL.
static int ListMember(CeedOperator op, CeedSize *count, CeedInt *rows, CeedInt *columns) {
  if (!op->num_elem) return 0;
  TRY(RefuseActivePoints(op, CEED_ERROR_UNSUPPORTED));
  Plan plan;
  TRY(LowerStructure(op, &plan));
  if (rows) ListMatrixEntries(&plan, rows + *count, columns + *count);
  *count = SaturatingSum(*count, AssembledLength(&plan));
  PlanClear(&plan);
  return 0;
}

int CeedOperatorLinearAssembleGetNumEntries(CeedOperator op, CeedSize *num_entries) {
  REQUIRE_ARGUMENTS(op, num_entries);
  TRY(CeedOperatorCheckReady(op));
  CeedSize count = 0;
  for (CeedInt m = 0; m < op->num_members; m++) TRY(ListMember(op->members[m], &count, NULL, NULL));
  REQUIRE(count < PTRDIFF_MAX, CEED_ERROR_DIMENSION, "Operator '%s' has too many entries to count", OperatorName(op));
  *num_entries = count;
  return 0;
}

static int AllocateIndices(CeedOperator op, CeedSize count, CeedInt **rows, CeedInt **columns) {
  for (Role role = INPUT; role <= OUTPUT; role++)
    REQUIRE(ActiveLength(op, role) - 1 <= INT32_MAX, CEED_ERROR_DIMENSION,
            "The active %s of operator '%s' has length %td, too long for 32-bit indices", RoleName(role),
            OperatorName(op), ActiveLength(op, role));
  TRY(NEW_ALIGNED(count, rows));
  const int status = NEW_ALIGNED(count, columns);
  if (status) free(*rows), *rows = NULL;
  return status;
}

int CeedOperatorLinearAssembleSymbolic(CeedOperator op, CeedSize *num_entries, CeedInt **rows, CeedInt **cols) {
  REQUIRE_ARGUMENTS(op, num_entries, rows, cols);
  TRY(CeedOperatorLinearAssembleGetNumEntries(op, num_entries));
  TRY(AllocateIndices(op, *num_entries, rows, cols));
  CeedSize count = 0;
  int status = 0;
  for (CeedInt m = 0; !status && m < op->num_members; m++) status = ListMember(op->members[m], &count, *rows, *cols);
  if (status) {
    free(*rows);
    free(*cols);
    *rows = *cols = NULL;
  }
  return status;
}

static int CheckBlocksFit(CeedElemRestriction restriction) {
  const Restriction *view = &restriction->view;
  REQUIRE(view->kind == RESTRICTION_OFFSETS, CEED_ERROR_UNSUPPORTED,
          "Point blocks need a restriction with offsets, not a strided or a points restriction");
  REQUIRE((CeedSize)view->num_comp * view->num_comp <= INT32_MAX && view->l_size <= PTRDIFF_MAX / view->num_comp,
          CEED_ERROR_DIMENSION, "Point blocks of %d components are too large", view->num_comp);
  const Restriction blocks = PointBlockRestriction(*view);
  REQUIRE(LastIndex(&blocks) < blocks.l_size, CEED_ERROR_DIMENSION,
          "Point blocks reach entry %td of %td: components must be interlaced, or nodes numbered from 0",
          LastIndex(&blocks), blocks.l_size);
  return 0;
}

// `first` is the restriction of the first member.
static int CheckPointBlocks(CeedOperator op, CeedElemRestriction *first) {
  CeedOperatorField field;
  TRY(CheckDiagonal(op, GOAL_POINT_BLOCKS));
  TRY(FindActiveField(op, INPUT, SHARED_RESTRICTION, &field));
  CeedElemRestriction own = field->restriction;
  if (!*first) *first = own;
  REQUIRE(own->given_comp_stride == (*first)->given_comp_stride, CEED_ERROR_DIMENSION,
          "Point blocks need one component stride, but sub-operators have %d and %d", (*first)->given_comp_stride,
          own->given_comp_stride);
  REQUIRE(own->view.num_comp == (*first)->view.num_comp, CEED_ERROR_INCOMPATIBLE,
          "Point blocks need one number of components, but sub-operators have %d and %d", (*first)->view.num_comp,
          own->view.num_comp);
  return CheckBlocksFit(own);
}

int CeedOperatorLinearAssemblePointBlockDiagonalSymbolic(CeedOperator op, CeedSize *num_entries, CeedInt **rows,
                                                         CeedInt **cols) {
  REQUIRE_ARGUMENTS(op, num_entries, rows, cols);
  TRY(CeedOperatorCheckReady(op));
  CeedElemRestriction first = NULL;
  for (CeedInt m = 0; m < op->num_members; m++) TRY(CheckPointBlocks(op->members[m], &first));
  *num_entries = first ? first->view.num_comp * first->view.l_size : 0;
  TRY(AllocateIndices(op, *num_entries, rows, cols));
  memset(*rows, 0, *num_entries * sizeof **rows);  // for the nodes that no element has
  memset(*cols, 0, *num_entries * sizeof **cols);
  for (CeedInt m = 0; m < op->num_members; m++)
    ListPointBlockEntries(&FirstActiveField(op->members[m], INPUT)->restriction->view, *rows, *cols);
  return 0;
}

int CeedOperatorCreateActivePointBlockRestriction(CeedElemRestriction rstr, CeedElemRestriction *point_block_rstr) {
  REQUIRE_ARGUMENTS(rstr, point_block_rstr);
  Ceed ceed = rstr->object.ceed;
  TRY(CheckBlocksFit(rstr));
  const Restriction blocks = PointBlockRestriction(rstr->view);
  REQUIRE(LastIndex(&blocks) <= INT32_MAX, CEED_ERROR_DIMENSION,
          "Point blocks reach entry %td, too far for 32-bit offsets", LastIndex(&blocks));
  CeedInt *offsets;
  const CeedSize count = (CeedSize)blocks.num_elem * blocks.elem_size;
  TRY(NEW(count, &offsets));
  for (CeedSize i = 0; i < count; i++) offsets[i] = RestrictionOffsets(&blocks)[i] * blocks.node_stride;
  const int status =
      CeedElemRestrictionCreate(ceed, blocks.num_elem, blocks.elem_size, blocks.num_comp, 1, blocks.l_size,
                                CEED_MEM_HOST, CEED_COPY_VALUES, offsets, point_block_rstr);
  free(offsets);
  return status;
}
