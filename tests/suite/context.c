// Contexts: their data, locks, clean-up callback and registered fields.
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "printed.h"

static CeedQFunctionContext ContextFrom(Ceed ceed, CeedCopyMode mode, size_t size, void *data) {
  CeedQFunctionContext context;
  OK(CeedQFunctionContextCreate(ceed, &context));
  if (data) OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, mode, size, data));
  return context;
}

static int FirstInteger(CeedQFunctionContext context) {
  const int *data;
  OK(CeedQFunctionContextGetDataRead(context, CEED_MEM_HOST, &data));
  const int value = *data;
  OK(CeedQFunctionContextRestoreDataRead(context, &data));
  return value;
}

static uint64_t StateOf(CeedQFunctionContext context) {
  uint64_t state;
  OK(CeedQFunctionContextGetState(context, &state));
  return state;
}

TEST(CopyForgetsABorrowedBlock) {
  int lent = 1, *data;
  bool has_data, is_borrowed;
  size_t size;
  CeedQFunctionContext context = ContextFrom(ceed, CEED_COPY_VALUES, 0, NULL);
  OK(CeedQFunctionContextHasValidData(context, &has_data));
  OK(CeedQFunctionContextGetContextSize(context, &size));
  CHECK(!has_data && !size);
  REFUSED(CeedQFunctionContextGetData(context, CEED_MEM_HOST, &data), CEED_ERROR_BACKEND, "no valid data");
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_USE_POINTER, sizeof lent, &lent));
  OK(CeedQFunctionContextHasBorrowedDataOfType(context, CEED_MEM_HOST, &is_borrowed));
  OK(CeedQFunctionContextTakeData(context, CEED_MEM_HOST, &data));
  CHECK(is_borrowed && data == &lent);
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_USE_POINTER, sizeof lent, &lent));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof lent, &(int){2}));
  CHECK(lent == 1 && FirstInteger(context) == 2);
  REFUSED(CeedQFunctionContextTakeData(context, CEED_MEM_HOST, &data), CEED_ERROR_BACKEND, "no borrowed");
  OK(CeedQFunctionContextDestroy(&context));
}

TEST(DeviceSideIsKeptInStep) {
  CeedQFunctionContext source = ContextFrom(ceed, CEED_COPY_VALUES, sizeof(int), &(int){5}),
                       copy = ContextFrom(ceed, CEED_COPY_VALUES, sizeof(int), &(int){6});
  void *device;
  if (IsGpu(ceed)) {
    OK(CeedQFunctionContextGetDataRead(source, CEED_MEM_DEVICE, &device));
    OK(CeedQFunctionContextSetData(copy, CEED_MEM_DEVICE, CEED_COPY_VALUES, sizeof(int), device));
    OK(CeedQFunctionContextRestoreDataRead(source, &device));
    CHECK_EQUAL(FirstInteger(copy), 5);
  } else {
    REFUSED(CeedQFunctionContextGetData(source, CEED_MEM_DEVICE, &device), CEED_ERROR_BACKEND,
            "Can only provide HOST memory for this backend");
  }
  OK(CeedQFunctionContextDestroy(&source));
  OK(CeedQFunctionContextDestroy(&copy));
}

TEST(LocksRefuseConflicts) {
  CeedQFunctionContext context = ContextFrom(ceed, CEED_COPY_VALUES, sizeof(int), &(int){1});
  int *data, *other;
  OK(CeedQFunctionContextGetDataRead(context, CEED_MEM_HOST, &data));
  REFUSED(CeedQFunctionContextGetData(context, CEED_MEM_HOST, &other), CEED_ERROR_MINOR,
          "CeedQFunctionContextGetData(): Cannot grant CeedQFunctionContext data access, a process has read access");
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof(int), &(int){2}));
  OK(CeedQFunctionContextRestoreDataRead(context, &data));
  OK(CeedQFunctionContextGetData(context, CEED_MEM_HOST, &data));
  CHECK(StateOf(context) % 2 && ++*data == 3);
  REFUSED(CeedQFunctionContextGetDataRead(context, CEED_MEM_HOST, &other), CEED_ERROR_MINOR, "lock");
  REFUSED(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, 1, "a"), CEED_ERROR_MINOR, "lock");
  REFUSED(CeedQFunctionContextTakeData(context, CEED_MEM_HOST, &other), CEED_ERROR_MINOR, "lock");
  REFUSED(CeedQFunctionContextDestroy(&context), CEED_ERROR_MINOR, "lock");
  OK(CeedQFunctionContextRestoreData(context, &data));
  REFUSED(CeedQFunctionContextRestoreData(context, &data), CEED_ERROR_MINOR, "not granted");
  CHECK(!data && FirstInteger(context) == 3);
  OK(CeedQFunctionContextDestroy(&context));
}

static int destroyed_sum, destroy_result;
static int AddToSum(void *data) {
  destroyed_sum += *(int *)data;
  return destroy_result;
}

TEST(CallbackSeesEachBlockGo) {
  CeedQFunctionContext context = ContextFrom(ceed, CEED_COPY_VALUES, 0, NULL), copy = NULL;
  CeedQFunctionContextDataDestroyUser callback;
  Ceed found;
  destroyed_sum = destroy_result = 0;
  REFUSED(CeedQFunctionContextSetDataDestroy(context, CEED_MEM_HOST, NULL), CEED_ERROR_MINOR, "NULL");
  OK(CeedQFunctionContextSetDataDestroy(context, CEED_MEM_HOST, AddToSum));
  OK(CeedQFunctionContextGetDataDestroy(context, NULL, &callback));
  int *owned = malloc(sizeof *owned);
  *owned = 1;
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_OWN_POINTER, sizeof(int), owned));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof(int), &(int){10}));
  OK(CeedQFunctionContextReferenceCopy(context, &copy));
  OK(CeedQFunctionContextReference(context));
  OK(CeedQFunctionContextDestroy(&(CeedQFunctionContext){context}));
  OK(CeedQFunctionContextDestroy(&context));
  OK(CeedQFunctionContextGetCeed(copy, &found));
  CHECK(destroyed_sum == 1 && callback == AddToSum && found == ceed && CeedQFunctionContextReturnCeed(copy) == ceed);
  destroy_result = 4;
  REFUSED(CeedQFunctionContextSetData(copy, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof(int), &(int){100}), 4, "callback");
  destroy_result = 0;
  OK(CeedQFunctionContextDestroy(&copy));
  CHECK_EQUAL(destroyed_sum, 21);
  OK(CeedDestroy(&found));
}

typedef struct {
  double times[2];
  int32_t step;
  bool is_on;
} Settings;

static CeedQFunctionContext Describe(Ceed ceed, Settings *settings, const CeedContextFieldLabel **labels) {
  CeedQFunctionContext context = ContextFrom(ceed, CEED_USE_POINTER, sizeof *settings, settings);
  CeedInt count;
  OK(CeedQFunctionContextRegisterDouble(context, "times", offsetof(Settings, times), 2, "start and end"));
  OK(CeedQFunctionContextRegisterInt32(context, "step", offsetof(Settings, step), 1, "which step"));
  OK(CeedQFunctionContextRegisterBoolean(context, "on", offsetof(Settings, is_on), 1, ""));
  OK(CeedQFunctionContextGetAllFieldLabels(context, labels, &count));
  CHECK_EQUAL(count, 3);
  return context;
}

TEST(FieldsAreSetAndRead) {
  Settings settings = {0};
  const CeedContextFieldLabel *labels;
  CeedQFunctionContext context = Describe(ceed, &settings, &labels);
  OK(CeedQFunctionContextSetDouble(context, labels[0], (double[]){1, 2}));
  OK(CeedQFunctionContextSetInt32(context, labels[1], &(int32_t){3}));
  OK(CeedQFunctionContextSetBoolean(context, labels[2], &(bool){true}));
  const uint64_t state = StateOf(context);
  OK(CeedQFunctionContextSetGeneric(context, labels[1], CEED_CONTEXT_FIELD_INT32, &(int32_t){3}));
  CHECK(settings.times[1] == 2 && settings.step == 3 && settings.is_on && StateOf(context) == state);

  const double *times;
  const int32_t *step, *generic;
  const bool *is_on;
  size_t counts[4];
  OK(CeedQFunctionContextGetDoubleRead(context, labels[0], &counts[0], &times));
  OK(CeedQFunctionContextGetInt32Read(context, labels[1], &counts[1], &step));
  OK(CeedQFunctionContextGetBooleanRead(context, labels[2], &counts[2], &is_on));
  OK(CeedQFunctionContextGetGenericRead(context, labels[1], CEED_CONTEXT_FIELD_INT32, &counts[3], &generic));
  CHECK(counts[0] == 2 && counts[1] == 1 && times[1] == 2 && *step == 3 && *is_on && generic == step);
  REFUSED(CeedQFunctionContextSetInt32(context, labels[1], &(int32_t){4}), CEED_ERROR_MINOR, "read access");
  OK(CeedQFunctionContextRestoreDoubleRead(context, labels[0], &times));
  OK(CeedQFunctionContextRestoreInt32Read(context, labels[1], &step));
  OK(CeedQFunctionContextRestoreBooleanRead(context, labels[2], &is_on));
  OK(CeedQFunctionContextRestoreGenericRead(context, labels[1], CEED_CONTEXT_FIELD_INT32, &generic));
  CHECK(!times && !step && !is_on && !generic);
  OK(CeedQFunctionContextDestroy(&context));
}

TEST(FieldsAreDescribedAndChecked) {
  Settings settings = {0};
  const CeedContextFieldLabel *labels;
  CeedQFunctionContext context = Describe(ceed, &settings, &labels);
  CeedContextFieldLabel label;
  const char *name, *description;
  size_t offset, count;
  CeedContextFieldType type;
  CeedInt tabs;
  OK(CeedQFunctionContextGetFieldLabel(context, "step", &label));
  OK(CeedContextFieldLabelGetDescription(label, &name, &offset, &count, &description, &type));
  CHECK(!strcmp(name, "step") && !strcmp(description, "which step"));
  CHECK(offset == offsetof(Settings, step) && count == 1 && type == CEED_CONTEXT_FIELD_INT32);
  REFUSED(CeedQFunctionContextSetDouble(context, label, settings.times), CEED_ERROR_UNSUPPORTED, "registered as int32");
  REFUSED(CeedQFunctionContextRegisterDouble(context, "step", 0, 1, ""), CEED_ERROR_UNSUPPORTED, "step");
  OK(CeedQFunctionContextGetFieldLabel(context, "absent", &label));
  REFUSED(CeedQFunctionContextSetDouble(context, label, settings.times), CEED_ERROR_UNSUPPORTED, "NULL");
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_USE_POINTER, 8, &settings));
  REFUSED(CeedQFunctionContextSetDouble(context, labels[0], settings.times), CEED_ERROR_DIMENSION, "byte 16");

  FILE *stream = OpenCapture();
  OK(CeedQFunctionContextSetNumViewTabs(context, 1));
  OK(CeedQFunctionContextGetNumViewTabs(context, &tabs));
  OK(CeedQFunctionContextView(context, stream));
  CHECK_CAPTURED(stream,
                 "  CeedQFunctionContext\n    Context Data Size: 8\n    Labeled double field: times\n"
                 "    Labeled int32 field: step\n    Labeled bool field: on\n");
  CHECK_EQUAL(tabs, 1);
  OK(CeedQFunctionContextDestroy(&context));
}
