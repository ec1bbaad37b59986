// Sums of operators.
#include <stdlib.h>
#include <string.h>

#include "api/operator/operator.h"
#include "base/integers.h"
#include "base/memory.h"

#define REQUIRE_COMPOSITE(op)                                                                            \
  do {                                                                                                   \
    REQUIRE_HANDLE(op);                                                                                  \
    REQUIRE((op)->is_composite, CEED_ERROR_MINOR, "Operator '%s' is not a composite", OperatorName(op)); \
  } while (0)

static bool Contains(CeedOperator op, CeedOperator part) {
  for (CeedInt i = 0; i < op->num_subs; i++)
    if (Contains(op->subs[i], part)) return true;
  return op == part;
}

int CeedOperatorCompositeAddSub(CeedOperator composite_op, CeedOperator sub_op) {
  REQUIRE_COMPOSITE(composite_op);
  REQUIRE(sub_op, CEED_ERROR_MINOR, "A sub-operator cannot be NULL");
  REQUIRE(!Contains(sub_op, composite_op), CEED_ERROR_MINOR, "A composite cannot be a part of itself");
  TRY(CheckLengths(composite_op, sub_op));
  // The list is lent out, so it seldom moves: never within libCEED's limit, and then only when it doubles.
  const CeedInt count = composite_op->num_subs;
  if (!count) TRY(RESIZE(16, &composite_op->subs));
  if (count >= 16 && !(count & (count - 1))) TRY(RESIZE(2 * count, &composite_op->subs));
  ObjectRetain(composite_op->subs[composite_op->num_subs++] = sub_op);
  return 0;
}

int CeedOperatorCompositeGetNumSub(CeedOperator op, CeedInt *num_suboperators) {
  REQUIRE_ARGUMENTS(op, num_suboperators);
  REQUIRE_COMPOSITE(op);
  *num_suboperators = op->num_subs;
  return 0;
}

int CeedOperatorCompositeGetSubList(CeedOperator op, CeedOperator **sub_operators) {
  REQUIRE_ARGUMENTS(op, sub_operators);
  REQUIRE_COMPOSITE(op);
  *sub_operators = op->subs;
  return 0;
}

int CeedOperatorCompositeGetSubByName(CeedOperator op, const char *op_name, CeedOperator *sub_op) {
  REQUIRE_ARGUMENTS(op, sub_op);
  REQUIRE_COMPOSITE(op);
  *sub_op = NULL;
  for (CeedInt i = 0; op_name && !*sub_op && i < op->num_subs; i++)
    if (op->subs[i]->name && !strcmp(op->subs[i]->name, op_name)) *sub_op = op->subs[i];
  return 0;
}

int CeedOperatorCompositeSetSequential(CeedOperator op, bool is_sequential) {
  REQUIRE_COMPOSITE(op);
  op->is_sequential = is_sequential;
  return 0;
}

int CeedOperatorCompositeIsSequential(CeedOperator op, bool *is_sequential) {
  REQUIRE_ARGUMENTS(op, is_sequential);
  REQUIRE_COMPOSITE(op);
  *is_sequential = op->is_sequential;
  return 0;
}

// Adds 1 to each count that a member of `term` reaches. `uses` is work space of the same length.
static int CountReach(CeedOperator term, CeedSize length, unsigned char *uses, CeedScalar *counts) {
  TRY(ListMembers(term));
  for (CeedInt i = 0; i < term->num_members; i++) {
    CeedElemRestriction restriction;
    TRY(CeedOperatorGetActiveElemRestriction(term->members[i], &restriction));
    memset(uses, 0, length);
    RestrictionCountUses(&restriction->view, uses);
    for (CeedSize l = 0; l < length; l++) counts[l] += uses[l] != 0;
    TRY(CeedElemRestrictionDestroy(&restriction));
  }
  return 0;
}

// The host always has the offsets, so they are counted there.
int CeedOperatorCompositeGetMultiplicity(CeedOperator op, CeedInt num_skip_indices, CeedInt *skip_indices,
                                         CeedVector mult) {
  REQUIRE_COMPOSITE(op);
  TRY(CeedOperatorCheckReady(op));
  REQUIRE(num_skip_indices <= 0 || skip_indices, CEED_ERROR_MINOR, "The %d indices to skip are NULL", num_skip_indices);
  const CeedSize length = Max(ActiveLength(op, INPUT), 0);
  TRY(UseVector(op, "Argument", "mult", mult, length, ACCESS_OVERWRITE, &(Storage *){NULL}));
  unsigned char *uses = NULL;
  CeedScalar *counts = NULL;
  int status = NEW(length, &uses);
  if (!status) status = NEW(mult->length, &counts);
  for (CeedInt i = 0; !status && i < op->num_subs; i++) {
    bool is_skipped = false;
    for (CeedInt k = 0; k < num_skip_indices; k++) is_skipped |= skip_indices[k] == i;
    if (!is_skipped) status = CountReach(op->subs[i], length, uses, counts);
  }
  if (!status) status = CeedVectorSetArray(mult, CEED_MEM_HOST, CEED_COPY_VALUES, counts);
  free(uses);
  free(counts);
  return status;
}
