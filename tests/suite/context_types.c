// Every type of context field, through a context and through an operator.
#include <string.h>

#include "operators/fixture.h"

// The field lies at the very end of the data, so that a wrong size is refused or leaves a value unwritten.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define TEST_TYPE(N, T, expected_type, text)                                                                \
  TEST(FieldOf##N) {                                                                                        \
    CeedOperator op = BareOperator(ceed, "Scale");                                                          \
    CeedQFunctionContext context;                                                                           \
    CeedContextFieldLabel label;                                                                            \
    CeedContextFieldType type;                                                                              \
    T data[3] = {0};                                                                                        \
    const T *values;                                                                                        \
    size_t count;                                                                                           \
    OK(CeedQFunctionContextCreate(ceed, &context));                                                         \
    OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_USE_POINTER, sizeof data, data));           \
    OK(CeedQFunctionContextRegister##N(context, "pair", sizeof(T), 2, ""));                                 \
    OK(CeedQFunctionSetContext(QFunctionOf(op), context));                                                  \
    OK(CeedOperatorGetContextFieldLabel(op, "pair", &label));                                               \
    OK(CeedContextFieldLabelGetDescription(label, NULL, NULL, NULL, NULL, &type));                          \
    CHECK(type == expected_type && !strcmp(CeedContextFieldTypes[type], text));                             \
    OK(CeedQFunctionContextSet##N(context, label, (T[]){0, 1}));                                            \
    OK(CeedOperatorGetContext##N##Read(op, label, &count, &values));                                        \
    CHECK(count == 2 && values == data + 1 && !data[0] && !data[1] && data[2] == 1);                        \
    OK(CeedOperatorRestoreContext##N##Read(op, label, &values));                                            \
    OK(CeedOperatorSetContext##N(op, label, (T[]){1, 0}));                                                  \
    OK(CeedQFunctionContextGet##N##Read(context, label, &count, &values));                                  \
    CHECK(values[0] == 1 && !values[1]);                                                                    \
    OK(CeedQFunctionContextRestore##N##Read(context, label, &values));                                      \
    for (CeedContextFieldType other = 0; other <= CEED_CONTEXT_FIELD_FLOAT + 1; other++)                    \
      if (other != type)                                                                                    \
        REFUSED(CeedQFunctionContextSetGeneric(context, label, other, data), CEED_ERROR_UNSUPPORTED, text); \
    OK(CeedQFunctionContextDestroy(&context));                                                              \
    DestroyHeld();                                                                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)
CEED_CONTEXT_FIELD_NAME_LIST(TEST_TYPE)
