// Contexts and their field labels as the rest of the interface layer sees them.
#pragma once

#include "api/guarded.h"
#include "api/object.h"

// A context owns the labels of its fields. An operator owns the labels that it hands out, which are copies of these.
struct CeedContextFieldLabel_private {
  char *name, *description;
  CeedContextFieldType type;
  size_t offset, num_values;
  const void *owner;  // the context or operator
};

struct CeedQFunctionContext_private {
  struct CeedObject_private object;
  Guarded contents;  // at least one byte long, since empty storage would count as having data
  size_t size;
  CeedQFunctionContextDataDestroyUser destroy_data;
  CeedMemType destroy_side;
  CeedInt num_labels;
  CeedContextFieldLabel *labels;
};

// Use this and not CeedContextFieldTypes, of which an executable may hold a shorter copy.
const char *FieldTypeName(CeedContextFieldType type);

// NULL if the context is NULL or has no such field.
CeedContextFieldLabel ContextFindLabel(CeedQFunctionContext context, const char *name);

// A copy with its own strings, for another owner.
int LabelCopy(const struct CeedContextFieldLabel_private *label, const void *owner, CeedContextFieldLabel *copy);
// Takes NULL too.
void LabelFree(CeedContextFieldLabel label);
