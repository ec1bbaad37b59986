// Reaching the fields of contexts through an operator. A composite's label finds them by name in each member.
#include <string.h>

#include "api/context.h"
#include "api/operator/operator.h"
#include "base/memory.h"

static CeedQFunctionContext MemberContext(CeedOperator op, CeedInt m) { return op->members[m]->qfunction->context; }

int CeedOperatorGetContext(CeedOperator op, CeedQFunctionContext *ctx) {
  REQUIRE_ARGUMENTS(op, ctx);
  REQUIRE_PLAIN(op, CEED_ERROR_INCOMPATIBLE);
  ObjectRetain(*ctx = op->qfunction->context);
  return 0;
}

// Each field of this name must be like `*last`, if that is not NULL, and then takes its place.
static int MatchLabels(CeedOperator op, const char *name, CeedContextFieldLabel *last) {
  for (CeedInt m = 0; m < op->num_members; m++) {
    CeedContextFieldLabel label = ContextFindLabel(MemberContext(op, m), name);
    if (!label) continue;
    REQUIRE(!*last || (label->type == (*last)->type && label->num_values == (*last)->num_values),
            CEED_ERROR_INCOMPATIBLE,
            "Context field '%s' is %zu of type %s in one sub-operator and %zu of type %s in another", name,
            (*last)->num_values, FieldTypeName((*last)->type), label->num_values, FieldTypeName(label->type));
    *last = label;
  }
  return 0;
}

static CeedContextFieldLabel FindCurrentLabel(CeedOperator op, const char *name) {
  for (const CompositeLabel *entry = op->labels; entry && entry < op->labels + op->num_labels; entry++)
    if (entry->num_members == op->num_members && !strcmp(entry->label->name, name)) return entry->label;
  return NULL;
}

int CeedOperatorGetContextFieldLabel(CeedOperator op, const char *field_name, CeedContextFieldLabel *field_label) {
  REQUIRE_ARGUMENTS(op, field_label);
  REQUIRE(field_name, CEED_ERROR_MINOR, "The name of a context field cannot be NULL");
  TRY(ListMembers(op));
  CeedContextFieldLabel match = NULL;
  TRY(MatchLabels(op, field_name, &match));
  *field_label = op->is_composite ? FindCurrentLabel(op, field_name) : match;
  if (*field_label || !match) return 0;
  TRY(RESIZE(op->num_labels + 1, &op->labels));
  TRY(LabelCopy(match, op, field_label));
  (*field_label)->offset = 0;
  op->labels[op->num_labels++] = (CompositeLabel){*field_label, op->num_members};
  return 0;
}

// Gives the first member's context that has the labelled field.
static int CheckLabel(CeedOperator op, CeedContextFieldLabel label, CeedContextFieldType type,
                      CeedQFunctionContext *first) {
  REQUIRE_HANDLE(op);
  REQUIRE(label, CEED_ERROR_UNSUPPORTED, "The label of a context field cannot be NULL");
  REQUIRE(label->type == type, CEED_ERROR_UNSUPPORTED, "Context field '%s' has type %s, not %s", label->name,
          FieldTypeName(label->type), FieldTypeName(type));
  TRY(ListMembers(op));
  *first = NULL;
  for (CeedInt m = 0; !*first && m < op->num_members; m++)
    if (ContextFindLabel(MemberContext(op, m), label->name)) *first = MemberContext(op, m);
  REQUIRE(*first && label->owner == (op->is_composite ? (const void *)op : *first), CEED_ERROR_UNSUPPORTED,
          "The label of context field '%s' does not belong to operator '%s'", label->name, OperatorName(op));
  REQUIRE(!op->is_composite || label == FindCurrentLabel(op, label->name), CEED_ERROR_UNSUPPORTED,
          "The label of context field '%s' is older than the last sub-operator: ask for it again", label->name);
  return MatchLabels(op, label->name, &(CeedContextFieldLabel){label});
}

static int SetValues(CeedOperator op, CeedContextFieldLabel label, CeedContextFieldType type, void *values) {
  TRY(CheckLabel(op, label, type, &(CeedQFunctionContext){NULL}));
  for (CeedInt m = 0; op->is_composite && m < op->num_members; m++)  // so that all are set or none
    if (ContextFindLabel(MemberContext(op, m), label->name))
      TRY(GuardedCheck(&MemberContext(op, m)->contents, ACCESS_UPDATE));
  for (CeedInt m = 0; m < op->num_members; m++) {
    CeedContextFieldLabel own = ContextFindLabel(MemberContext(op, m), label->name);
    if (own) TRY(CeedQFunctionContextSetGeneric(MemberContext(op, m), own, type, values));
    MarkJacobianStale(op->members[m]);
  }
  return 0;
}

static int GetValues(CeedOperator op, CeedContextFieldLabel label, CeedContextFieldType type, size_t *num_values,
                     void *values) {
  CeedQFunctionContext context;
  TRY(CheckLabel(op, label, type, &context));
  return CeedQFunctionContextGetGenericRead(context, ContextFindLabel(context, label->name), type, num_values, values);
}

static int RestoreValues(CeedOperator op, CeedContextFieldLabel label, CeedContextFieldType type, void *values) {
  CeedQFunctionContext context;
  TRY(CheckLabel(op, label, type, &context));
  return CeedQFunctionContextRestoreGenericRead(context, ContextFindLabel(context, label->name), type, values);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE_FUNCTIONS(N, T, type, text)                                                                  \
  int CeedOperatorSetContext##N(CeedOperator op, CeedContextFieldLabel label, T *values) {                  \
    return SetValues(op, label, type, values);                                                              \
  }                                                                                                         \
  int CeedOperatorGetContext##N##Read(CeedOperator op, CeedContextFieldLabel label, size_t *num_values,     \
                                      const T **values) {                                                   \
    return GetValues(op, label, type, num_values, values);                                                  \
  }                                                                                                         \
  int CeedOperatorRestoreContext##N##Read(CeedOperator op, CeedContextFieldLabel label, const T **values) { \
    return RestoreValues(op, label, type, values);                                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)
CEED_CONTEXT_FIELD_NAME_LIST(DEFINE_FUNCTIONS)
