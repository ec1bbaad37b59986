// Named, typed fields within the data of a context.
#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "base/memory.h"

static const struct {
  size_t size;
  const char *name;
} types[] = {
#define DESCRIBE(N, T, type, text) [type] = {sizeof(T), text},
    CEED_CONTEXT_FIELD_TYPE_LIST(DESCRIBE)};

const char *FieldTypeName(CeedContextFieldType type) {
  return type > 0 && type < sizeof types / sizeof *types ? types[type].name : "an unknown type";
}

void LabelFree(CeedContextFieldLabel label) {
  if (!label) return;
  free(label->name);
  free(label->description);
  free(label);
}

int LabelCopy(const struct CeedContextFieldLabel_private *label, const void *owner, CeedContextFieldLabel *copy) {
  CeedContextFieldLabel created;
  TRY(NEW(1, &created));
  *created = *label;
  created->owner = owner;
  created->name = created->description = NULL;
  int status = CopyString(label->name, &created->name);
  if (!status) status = CopyString(label->description, &created->description);
  if (status)
    LabelFree(created);
  else
    *copy = created;
  return status;
}

CeedContextFieldLabel ContextFindLabel(CeedQFunctionContext context, const char *name) {
  for (CeedInt i = 0; context && i < context->num_labels; i++)
    if (!strcmp(context->labels[i]->name, name)) return context->labels[i];
  return NULL;
}

static int RegisterField(CeedQFunctionContext context, CeedContextFieldType type, const char *name, size_t offset,
                         size_t num_values, const char *description) {
  REQUIRE_HANDLE(context);
  REQUIRE(name, CEED_ERROR_MINOR, "The field's name is NULL");
  REQUIRE(!ContextFindLabel(context, name), CEED_ERROR_UNSUPPORTED, "The context already has a field named \"%s\"",
          name);
  REQUIRE(num_values <= (SIZE_MAX - offset) / types[type].size, CEED_ERROR_DIMENSION,
          "Field \"%s\", of %zu values at offset %zu, ends beyond the address space", name, num_values, offset);
  const struct CeedContextFieldLabel_private label = {.name = (char *)name,
                                                      .description = (char *)(description ? description : ""),
                                                      .type = type,
                                                      .offset = offset,
                                                      .num_values = num_values};
  TRY(RESIZE(context->num_labels + 1, &context->labels));
  TRY(LabelCopy(&label, context, &context->labels[context->num_labels]));
  context->num_labels++;
  return 0;
}

int CeedQFunctionContextGetAllFieldLabels(CeedQFunctionContext context, const CeedContextFieldLabel **labels,
                                          CeedInt *num_fields) {
  REQUIRE_ARGUMENTS(context, labels, num_fields);
  *labels = context->labels;
  *num_fields = context->num_labels;
  return 0;
}

int CeedQFunctionContextGetFieldLabel(CeedQFunctionContext context, const char *name, CeedContextFieldLabel *label) {
  REQUIRE_ARGUMENTS(context, label);
  REQUIRE(name, CEED_ERROR_MINOR, "The field's name is NULL");
  *label = ContextFindLabel(context, name);
  return 0;
}

int CeedContextFieldLabelGetDescription(CeedContextFieldLabel label, const char **name, size_t *offset,
                                        size_t *num_values, const char **description, CeedContextFieldType *type) {
  REQUIRE(label, CEED_ERROR_UNSUPPORTED, "The field label is NULL");
  if (name) *name = label->name;
  if (offset) *offset = label->offset;
  if (num_values) *num_values = label->num_values;
  if (description) *description = label->description;
  if (type) *type = label->type;
  return 0;
}

static int CheckLabel(CeedContextFieldLabel label, CeedContextFieldType type) {
  if (!label) return FAIL(CEED_ERROR_UNSUPPORTED, "The field label is NULL");
  if (label->type == type) return 0;
  return FAIL(CEED_ERROR_UNSUPPORTED, "Field \"%s\" is registered as %s, not as %s", label->name,
              FieldTypeName(label->type), FieldTypeName(type));
}

static int CheckReadable(CeedQFunctionContext context, CeedContextFieldLabel label, CeedContextFieldType type) {
  TRY(CheckLabel(label, type));
  TRY(GuardedCheck(&context->contents, ACCESS_READ));
  const size_t end = label->offset + label->num_values * types[type].size;
  if (end <= context->size) return 0;
  return FAIL(CEED_ERROR_DIMENSION, "Field \"%s\" ends at byte %zu, but the context has only %zu", label->name, end,
              context->size);
}

int CeedQFunctionContextSetGeneric(CeedQFunctionContext context, CeedContextFieldLabel label, CeedContextFieldType type,
                                   void *values) {
  REQUIRE_HANDLE(context);
  TRY(CheckReadable(context, label, type));
  REQUIRE(values, CEED_ERROR_MINOR, "The values for field \"%s\" are NULL", label->name);
  const size_t bytes = label->num_values * types[type].size;
  char *data;
  TRY(StorageAccess(&context->contents.storage, CEED_MEM_HOST, ACCESS_READ, &data));
  if (!memcmp(data + label->offset, values, bytes)) return 0;  // a copy on the device stays current
  TRY(GuardedLend(&context->contents, CEED_MEM_HOST, ACCESS_UPDATE, &data));
  memmove(data + label->offset, values, bytes);
  return GuardedReturn(&context->contents, ACCESS_UPDATE, &data);
}

int CeedQFunctionContextGetGenericRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                       CeedContextFieldType type, size_t *num_values, void *values) {
  REQUIRE_ARGUMENTS(context, values);
  const char *data;
  TRY(CheckReadable(context, label, type));
  TRY(GuardedLend(&context->contents, CEED_MEM_HOST, ACCESS_READ, &data));
  data += label->offset;
  memcpy(values, &data, sizeof data);
  if (num_values) *num_values = label->num_values;
  return 0;
}

int CeedQFunctionContextRestoreGenericRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                           CeedContextFieldType type, void *values) {
  REQUIRE_HANDLE(context);
  TRY(CheckLabel(label, type));
  return GuardedReturn(&context->contents, ACCESS_READ, values);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define DEFINE_FUNCTIONS(N, T, type, text)                                                                            \
  int CeedQFunctionContextRegister##N(CeedQFunctionContext context, const char *name, size_t offset,                  \
                                      size_t num_values, const char *description) {                                   \
    return RegisterField(context, type, name, offset, num_values, description);                                       \
  }                                                                                                                   \
  int CeedQFunctionContextSet##N(CeedQFunctionContext context, CeedContextFieldLabel label, T *values) {              \
    return CeedQFunctionContextSetGeneric(context, label, type, values);                                              \
  }                                                                                                                   \
  int CeedQFunctionContextGet##N##Read(CeedQFunctionContext context, CeedContextFieldLabel label, size_t *num_values, \
                                       const T **values) {                                                            \
    return CeedQFunctionContextGetGenericRead(context, label, type, num_values, values);                              \
  }                                                                                                                   \
  int CeedQFunctionContextRestore##N##Read(CeedQFunctionContext context, CeedContextFieldLabel label,                 \
                                           const T **values) {                                                        \
    return CeedQFunctionContextRestoreGenericRead(context, label, type, values);                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)
CEED_CONTEXT_FIELD_NAME_LIST(DEFINE_FUNCTIONS)
