// Named, typed fields within the data of a context.
#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "base/memory.h"

static size_t ValueSize(CeedContextFieldType type) {
  if (type == CEED_CONTEXT_FIELD_DOUBLE) return sizeof(double);
  return type == CEED_CONTEXT_FIELD_INT32 ? sizeof(int32_t) : sizeof(bool);
}

const char *FieldTypeName(CeedContextFieldType type) {
  if (type == CEED_CONTEXT_FIELD_DOUBLE) return "double";
  if (type == CEED_CONTEXT_FIELD_INT32) return "int32";
  return type == CEED_CONTEXT_FIELD_BOOL ? "bool" : "an unknown type";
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
  Ceed ceed = context->object.ceed;
  REQUIRE(name, ceed, CEED_ERROR_MINOR, "The field's name is NULL");
  REQUIRE(!ContextFindLabel(context, name), ceed, CEED_ERROR_UNSUPPORTED,
          "The context already has a field named \"%s\"", name);
  REQUIRE(num_values <= (SIZE_MAX - offset) / ValueSize(type), ceed, CEED_ERROR_DIMENSION,
          "Field \"%s\", of %zu values at offset %zu, ends beyond the address space", name, num_values, offset);
  const struct CeedContextFieldLabel_private label = {.name = (char *)name,
                                                      .description = (char *)(description ? description : ""),
                                                      .type = type,
                                                      .offset = offset,
                                                      .num_values = num_values};
  CALL(ceed, RESIZE(context->num_labels + 1, &context->labels));
  CALL(ceed, LabelCopy(&label, context, &context->labels[context->num_labels]));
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
  REQUIRE(name, context->object.ceed, CEED_ERROR_MINOR, "The field's name is NULL");
  *label = ContextFindLabel(context, name);
  return 0;
}

int CeedContextFieldLabelGetDescription(CeedContextFieldLabel label, const char **name, size_t *offset,
                                        size_t *num_values, const char **description, CeedContextFieldType *type) {
  REQUIRE(label, NULL, CEED_ERROR_UNSUPPORTED, "The field label is NULL");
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
  TRY(GuardedCheck(&context->block, ACCESS_READ));
  const size_t end = label->offset + label->num_values * ValueSize(type);
  if (end <= context->size) return 0;
  return FAIL(CEED_ERROR_DIMENSION, "Field \"%s\" ends at byte %zu, but the context has only %zu", label->name, end,
              context->size);
}

int CeedQFunctionContextSetGeneric(CeedQFunctionContext context, CeedContextFieldLabel label, CeedContextFieldType type,
                                   void *values) {
  REQUIRE_HANDLE(context);
  Ceed ceed = context->object.ceed;
  CALL(ceed, CheckReadable(context, label, type));
  REQUIRE(values, ceed, CEED_ERROR_MINOR, "The values for field \"%s\" are NULL", label->name);
  const size_t bytes = label->num_values * ValueSize(type);
  char *data;
  CALL(ceed, StorageAccess(&context->block.storage, CEED_MEM_HOST, ACCESS_READ, &data));
  if (!memcmp(data + label->offset, values, bytes)) return 0;  // a copy on the device stays current
  CALL(ceed, GuardedLend(&context->block, CEED_MEM_HOST, ACCESS_UPDATE, &data));
  memmove(data + label->offset, values, bytes);
  return REPORT(ceed, GuardedReturn(&context->block, ACCESS_UPDATE, &data));
}

int CeedQFunctionContextGetGenericRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                       CeedContextFieldType type, size_t *num_values, void *values) {
  REQUIRE_ARGUMENTS(context, values);
  const char *data;
  CALL(context->object.ceed, CheckReadable(context, label, type));
  CALL(context->object.ceed, GuardedLend(&context->block, CEED_MEM_HOST, ACCESS_READ, &data));
  data += label->offset;
  memcpy(values, &data, sizeof data);
  if (num_values) *num_values = label->num_values;
  return 0;
}

int CeedQFunctionContextRestoreGenericRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                           CeedContextFieldType type, void *values) {
  REQUIRE_HANDLE(context);
  CALL(context->object.ceed, CheckLabel(label, type));
  return REPORT(context->object.ceed, GuardedReturn(&context->block, ACCESS_READ, values));
}

int CeedQFunctionContextRegisterDouble(CeedQFunctionContext context, const char *name, size_t offset, size_t num_values,
                                       const char *description) {
  return RegisterField(context, CEED_CONTEXT_FIELD_DOUBLE, name, offset, num_values, description);
}

int CeedQFunctionContextSetDouble(CeedQFunctionContext context, CeedContextFieldLabel label, double *values) {
  return CeedQFunctionContextSetGeneric(context, label, CEED_CONTEXT_FIELD_DOUBLE, values);
}

int CeedQFunctionContextGetDoubleRead(CeedQFunctionContext context, CeedContextFieldLabel label, size_t *num_values,
                                      const double **values) {
  return CeedQFunctionContextGetGenericRead(context, label, CEED_CONTEXT_FIELD_DOUBLE, num_values, values);
}

int CeedQFunctionContextRestoreDoubleRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                          const double **values) {
  return CeedQFunctionContextRestoreGenericRead(context, label, CEED_CONTEXT_FIELD_DOUBLE, values);
}

int CeedQFunctionContextRegisterInt32(CeedQFunctionContext context, const char *name, size_t offset, size_t num_values,
                                      const char *description) {
  return RegisterField(context, CEED_CONTEXT_FIELD_INT32, name, offset, num_values, description);
}

int CeedQFunctionContextSetInt32(CeedQFunctionContext context, CeedContextFieldLabel label, int32_t *values) {
  return CeedQFunctionContextSetGeneric(context, label, CEED_CONTEXT_FIELD_INT32, values);
}

int CeedQFunctionContextGetInt32Read(CeedQFunctionContext context, CeedContextFieldLabel label, size_t *num_values,
                                     const int32_t **values) {
  return CeedQFunctionContextGetGenericRead(context, label, CEED_CONTEXT_FIELD_INT32, num_values, values);
}

int CeedQFunctionContextRestoreInt32Read(CeedQFunctionContext context, CeedContextFieldLabel label,
                                         const int32_t **values) {
  return CeedQFunctionContextRestoreGenericRead(context, label, CEED_CONTEXT_FIELD_INT32, values);
}

int CeedQFunctionContextRegisterBoolean(CeedQFunctionContext context, const char *name, size_t offset,
                                        size_t num_values, const char *description) {
  return RegisterField(context, CEED_CONTEXT_FIELD_BOOL, name, offset, num_values, description);
}

int CeedQFunctionContextSetBoolean(CeedQFunctionContext context, CeedContextFieldLabel label, bool *values) {
  return CeedQFunctionContextSetGeneric(context, label, CEED_CONTEXT_FIELD_BOOL, values);
}

int CeedQFunctionContextGetBooleanRead(CeedQFunctionContext context, CeedContextFieldLabel label, size_t *num_values,
                                       const bool **values) {
  return CeedQFunctionContextGetGenericRead(context, label, CEED_CONTEXT_FIELD_BOOL, num_values, values);
}

int CeedQFunctionContextRestoreBooleanRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                           const bool **values) {
  return CeedQFunctionContextRestoreGenericRead(context, label, CEED_CONTEXT_FIELD_BOOL, values);
}
