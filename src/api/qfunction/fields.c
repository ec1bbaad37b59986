// The inputs and outputs of a QFunction.
#include <stdlib.h>
#include <string.h>

#include "api/qfunction.h"
#include "base/memory.h"

static bool HasField(const FieldList *list, const char *name) {
  for (CeedInt i = 0; i < list->count; i++)
    if (!strcmp(list->fields[i]->name, name)) return true;
  return false;
}

static int CheckField(CeedQFunction qfunction, bool is_output, const char *name, CeedInt size, CeedEvalMode mode) {
  if (!name) return FAIL(CEED_ERROR_MINOR, "The field's name is NULL");
  if (qfunction->is_immutable)
    return FAIL(CEED_ERROR_MAJOR, "Cannot add field \"%s\": the QFunction is immutable once it has been used", name);
  if ((unsigned)mode > CEED_EVAL_WEIGHT || !CeedEvalModes[mode])
    return FAIL(CEED_ERROR_MINOR, "Field \"%s\": %d is not a CeedEvalMode", name, (int)mode);
  if (mode == CEED_EVAL_WEIGHT && is_output)
    return FAIL(CEED_ERROR_DIMENSION, "Field \"%s\": CEED_EVAL_WEIGHT cannot be an output", name);
  if (mode == CEED_EVAL_WEIGHT && size != 1)
    return FAIL(CEED_ERROR_DIMENSION, "Field \"%s\": CEED_EVAL_WEIGHT has size 1, not %d", name, size);
  if (size < 1) return FAIL(CEED_ERROR_DIMENSION, "Field \"%s\" needs a size of at least 1, not %d", name, size);
  if (HasField(&qfunction->inputs, name) || HasField(&qfunction->outputs, name))
    return FAIL(CEED_ERROR_MINOR, "The QFunction already has a field named \"%s\"", name);
  return 0;
}

static int AddField(CeedQFunction qfunction, bool is_output, const char *name, CeedInt size, CeedEvalMode mode) {
  FieldList *list = is_output ? &qfunction->outputs : &qfunction->inputs;
  CeedQFunctionField field;
  TRY(CheckField(qfunction, is_output, name, size, mode));
  TRY(RESIZE(list->count + 1, &list->fields));
  TRY(NEW(1, &field));
  *field = (struct CeedQFunctionField_private){.size = size, .mode = mode};
  const int status = CopyString(name, &field->name);
  if (status)
    free(field);
  else
    list->fields[list->count++] = field;
  return status;
}

int CeedQFunctionAddInput(CeedQFunction qfunction, const char *name, CeedInt size, CeedEvalMode eval_mode) {
  REQUIRE_HANDLE(qfunction);
  return AddField(qfunction, false, name, size, eval_mode);
}

int CeedQFunctionAddOutput(CeedQFunction qfunction, const char *name, CeedInt size, CeedEvalMode eval_mode) {
  REQUIRE_HANDLE(qfunction);
  return AddField(qfunction, true, name, size, eval_mode);
}

int CeedQFunctionSetImmutable(CeedQFunction qfunction) {
  REQUIRE_HANDLE(qfunction);
  qfunction->is_immutable = true;
  return 0;
}

int CeedQFunctionIsImmutable(CeedQFunction qfunction, bool *is_immutable) {
  REQUIRE_ARGUMENTS(qfunction, is_immutable);
  *is_immutable = qfunction->is_immutable;
  return 0;
}

int CeedQFunctionGetNumArgs(CeedQFunction qfunction, CeedInt *num_inputs, CeedInt *num_outputs) {
  REQUIRE_HANDLE(qfunction);
  if (num_inputs) *num_inputs = qfunction->inputs.count;
  if (num_outputs) *num_outputs = qfunction->outputs.count;
  return 0;
}

int CeedQFunctionGetFields(CeedQFunction qfunction, CeedInt *num_inputs, CeedQFunctionField **inputs,
                           CeedInt *num_outputs, CeedQFunctionField **outputs) {
  REQUIRE_HANDLE(qfunction);
  qfunction->is_immutable = true;
  if (inputs) *inputs = qfunction->inputs.fields;
  if (outputs) *outputs = qfunction->outputs.fields;
  return CeedQFunctionGetNumArgs(qfunction, num_inputs, num_outputs);
}

int CeedQFunctionFieldGetData(CeedQFunctionField field, const char **name, CeedInt *size, CeedEvalMode *eval_mode) {
  REQUIRE(field, CEED_ERROR_MINOR, "The QFunction field is NULL");
  if (name) *name = field->name;
  if (size) *size = field->size;
  if (eval_mode) *eval_mode = field->mode;
  return 0;
}

int CeedQFunctionFieldGetName(CeedQFunctionField field, const char **name) {
  return CeedQFunctionFieldGetData(field, name, NULL, NULL);
}

int CeedQFunctionFieldGetSize(CeedQFunctionField field, CeedInt *size) {
  return CeedQFunctionFieldGetData(field, NULL, size, NULL);
}

int CeedQFunctionFieldGetEvalMode(CeedQFunctionField field, CeedEvalMode *eval_mode) {
  return CeedQFunctionFieldGetData(field, NULL, NULL, eval_mode);
}
