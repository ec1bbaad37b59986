/// @file
/// Named, typed fields within the data of a context. Each row of the table below, with the name N and the C type T, has
/// these functions. No type stands in for another, even if T is the same.
///
/// - `CeedQFunctionContextRegisterN(context, name, offset, num_values, description)` names `num_values` consecutive
///   values at a byte offset.
/// - `CeedQFunctionContextSetN(context, label, T *values)` writes them all, on the host side. Writing the values that
///   the field has changes nothing.
/// - `CeedQFunctionContextGetNRead(context, label, size_t *num_values, const T **values)` points at them on the host
///   side, under a read lock.
/// - `CeedQFunctionContextRestoreNRead(context, label, const T **values)` releases that lock and sets `*values` to
/// NULL.
/// - `CeedOperatorSetContextN`, `CeedOperatorGetContextNRead` and `CeedOperatorRestoreContextNRead` do the same through
///   an operator, with a label from CeedOperatorGetContextFieldLabel(). Setting marks the kept matrix of the QFunction
///   as needing an update.
#ifndef CEED_INTERFACE_CONTEXT_FIELDS_H
#define CEED_INTERFACE_CONTEXT_FIELDS_H

#include <ceed/interface/handles.h>

/// N, T, the CeedContextFieldType, and its entry in CeedContextFieldTypes.
#define CEED_CONTEXT_FIELD_TYPE_LIST(ROW)                              \
  ROW(Double, double, CEED_CONTEXT_FIELD_DOUBLE, "double")             \
  ROW(Int32, int32_t, CEED_CONTEXT_FIELD_INT32, "int32")               \
  ROW(Boolean, bool, CEED_CONTEXT_FIELD_BOOL, "bool")                  \
  ROW(Byte, char, CEED_CONTEXT_FIELD_BYTE, "byte")                     \
  ROW(CeedInt8, CeedInt8, CEED_CONTEXT_FIELD_INT8, "CeedInt8")         \
  ROW(CeedInt, CeedInt, CEED_CONTEXT_FIELD_INT, "CeedInt")             \
  ROW(Int64, int64_t, CEED_CONTEXT_FIELD_INT64, "int64")               \
  ROW(CeedSize, CeedSize, CEED_CONTEXT_FIELD_SIZE, "CeedSize")         \
  ROW(CeedScalar, CeedScalar, CEED_CONTEXT_FIELD_SCALAR, "CeedScalar") \
  ROW(Float, float, CEED_CONTEXT_FIELD_FLOAT, "float")
/// The same, and a second N for two of them.
#define CEED_CONTEXT_FIELD_NAME_LIST(ROW)              \
  CEED_CONTEXT_FIELD_TYPE_LIST(ROW)                    \
  ROW(CeedByte, char, CEED_CONTEXT_FIELD_BYTE, "byte") \
  ROW(CeedFloat, float, CEED_CONTEXT_FIELD_FLOAT, "float")

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define CEED_DECLARE_CONTEXT_FIELD(N, T, type, text)                                                                \
  CEED_EXTERN int CeedQFunctionContextRegister##N(CeedQFunctionContext context, const char *name, size_t offset,    \
                                                  size_t num_values, const char *description);                      \
  CEED_EXTERN int CeedQFunctionContextSet##N(CeedQFunctionContext context, CeedContextFieldLabel label, T *values); \
  CEED_EXTERN int CeedQFunctionContextGet##N##Read(CeedQFunctionContext context, CeedContextFieldLabel label,       \
                                                   size_t *num_values, const T **values);                           \
  CEED_EXTERN int CeedQFunctionContextRestore##N##Read(CeedQFunctionContext context, CeedContextFieldLabel label,   \
                                                       const T **values);                                           \
  CEED_EXTERN int CeedOperatorSetContext##N(CeedOperator op, CeedContextFieldLabel label, T *values);               \
  CEED_EXTERN int CeedOperatorGetContext##N##Read(CeedOperator op, CeedContextFieldLabel label, size_t *num_values, \
                                                  const T **values);                                                \
  CEED_EXTERN int CeedOperatorRestoreContext##N##Read(CeedOperator op, CeedContextFieldLabel label, const T **values);
// NOLINTEND(bugprone-macro-parentheses)
CEED_CONTEXT_FIELD_NAME_LIST(CEED_DECLARE_CONTEXT_FIELD)
#undef CEED_DECLARE_CONTEXT_FIELD

#endif
