// The three kernels pass each field as [value][point], over all the points of the mesh.
#include "gpu/program/split.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"
#include "gpu/program/fused.h"

enum { MOST_FIELDS = 16, THREADS = 128 };  // the user's kernel has this many pointers for each side

// The fields of one side in scratch, and a plan's side that moves them.
typedef struct {
  Storage arrays[MOST_FIELDS];
  Channel channels[MOST_FIELDS];
  Field fields[MOST_FIELDS];
} Buffers;

struct Split {
  const Plan *plan;
  CeedInt num_points;
  Storage listing;  // at points: the plan's elements, with their points numbered in order
  Buffers in, out;
  Storage jacobian;
  Field gathered[MOST_FIELDS];  // the input fields that are not probed
  Plan before, after;
  Fused *first, *last;
};

static Restriction BufferLayout(Split *split, CeedInt size) {
  const Plan *plan = split->plan;
  Restriction layout =
      RestrictionStrided(plan->num_elem, plan->num_points, size, 1, split->num_points, plan->num_points);
  layout.l_size = (CeedSize)split->num_points * size;
  if (plan->is_at_points) {
    layout.kind = RESTRICTION_POINTS;
    layout.offsets = &split->listing;
  }
  return layout;
}

static void AddBuffer(Split *split, Buffers *buffers, PlanSide *side, CeedInt size) {
  const int number = side->num_fields;
  buffers->channels[number] =
      (Channel){.operand = number, .restriction = BufferLayout(split, size), .has_values = true};
  buffers->fields[number] = (Field){.kind = FIELD_VALUES, .size = size, .channel = number};
  *side = (PlanSide){number + 1, number + 1, number + 1, buffers->channels, buffers->fields};
}

static Storage MakeArray(Device *device, const Split *split, CeedSize size) {
  return StorageMake(&device->engine, size * split->num_points * sizeof(CeedScalar));
}

static int CountPoints(Device *device, Split *split) {
  const Plan *plan = split->plan;
  const CeedInt *offsets = plan->is_at_points ? RestrictionOffsets(&plan->places) : NULL;
  const CeedSize count = offsets ? offsets[plan->num_elem] - offsets[0] : (CeedSize)plan->num_elem * plan->num_points;
  if (count > INT_MAX)
    return FAIL(CEED_ERROR_UNSUPPORTED, "A compiled QFunction kernel cannot count %td points", count);
  split->num_points = (CeedInt)count;
  if (!offsets) return 0;
  CeedInt *listing;
  split->listing = StorageMake(&device->engine, offsets[plan->num_elem] * sizeof *listing);
  TRY(StorageAccess(&split->listing, CEED_MEM_HOST, ACCESS_OVERWRITE, &listing));
  for (CeedInt i = 0; i < offsets[plan->num_elem]; i++) listing[i] = i < offsets[0] ? offsets[i] : i - offsets[0];
  return 0;
}

static void PlanBefore(Device *device, Split *split) {
  const Plan *plan = split->plan;
  Plan *before = &split->before;
  *before = *plan;
  before->goal = GOAL_APPLY;
  before->has_function = false;
  before->num_groups = before->num_blocks = before->in.num_fields = 0;
  before->in.fields = split->gathered;
  before->out = (PlanSide){0};
  for (int f = 0; f < plan->in.num_fields; f++) {
    const Field *field = &plan->in.fields[f];
    split->in.arrays[f] = MakeArray(device, split, field->size);
    if (field->kind == FIELD_PROBED) continue;
    split->gathered[before->in.num_fields++] = *field;
    AddBuffer(split, &split->in, &before->out, field->size);
  }
}

// Assembly goes on from the stored answers; the assembled QFunction is a plain copy of them.
static void PlanAfter(Device *device, Split *split) {
  const Plan *plan = split->plan;
  Plan *after = &split->after;
  *after = *plan;
  after->has_function = false;
  after->in = (PlanSide){0};
  for (int f = 0; f < plan->out.num_fields; f++) {
    if (plan->out.fields[f].kind != FIELD_PROBED)
      split->out.arrays[f] = MakeArray(device, split, plan->out.fields[f].size);
    if (plan->goal == GOAL_APPLY) AddBuffer(split, &split->out, &after->in, plan->out.fields[f].size);
  }
  if (plan->goal != GOAL_APPLY) {
    split->jacobian = MakeArray(device, split, (CeedSize)plan->num_probed_in * plan->num_probed_out);
    AddBuffer(split, &split->out, &after->in, plan->num_probed_in * plan->num_probed_out);
    after->out.num_fields = 0;
  }
  after->places_operand = after->in.num_operands++;
}

int SplitCreate(Device *device, const Plan *plan, Split **created) {
  if (plan->in.num_fields > MOST_FIELDS || plan->out.num_fields > MOST_FIELDS)
    return FAIL(CEED_ERROR_UNSUPPORTED,
                "A compiled QFunction kernel takes at most %d inputs and %d outputs, not %d and %d", MOST_FIELDS,
                MOST_FIELDS, plan->in.num_fields, plan->out.num_fields);
  TRY(NEW(1, created));
  Split *split = *created;
  split->plan = plan;
  TRY(CountPoints(device, split));
  PlanBefore(device, split);
  PlanAfter(device, split);
  for (int f = 0; f < MOST_FIELDS; f++) {
    TRY(StorageReserve(&split->in.arrays[f], CEED_MEM_DEVICE));
    TRY(StorageReserve(&split->out.arrays[f], CEED_MEM_DEVICE));
  }
  TRY(StorageReserve(&split->jacobian, CEED_MEM_DEVICE));
  if (split->before.in.num_fields) TRY(FusedCreate(device, &split->before, &split->first));
  return FusedCreate(device, &split->after, &split->last);
}

static int RunBefore(Device *device, Split *split, const Arguments *arguments) {
  Output outputs[MOST_FIELDS];
  for (int f = 0, next = 0; f < split->plan->in.num_fields; f++)
    if (split->plan->in.fields[f].kind != FIELD_PROBED) outputs[next++] = (Output){&split->in.arrays[f], true};
  return FusedRun(device, split->first, &(Arguments){.inputs = arguments->inputs, .outputs = outputs});
}

static int SetUnitInput(Device *device, Split *split, CeedInt probed, CeedScalar *const *inputs) {
  const Plan *plan = split->plan;
  for (int f = 0; f < plan->in.num_fields; f++) {
    if (plan->in.fields[f].kind != FIELD_PROBED) continue;
    TRY(DeviceZero(device, inputs[f], split->in.arrays[f].bytes));
    if (probed >= 0 && probed < plan->in.fields[f].size) {
      const VectorTask ones = {VECTOR_FILL, split->num_points, 1, 1,
                               .w = inputs[f] + (CeedSize)probed * split->num_points};
      TRY(device->engine.methods->compute(&device->engine, &ones));
    }
    probed -= plan->in.fields[f].size;
  }
  return 0;
}

static int RunFunction(Device *device, Split *split, void *context) {
  const Plan *plan = split->plan;
  CeedScalar *pointers[2][MOST_FIELDS] = {{NULL}}, *answers;
  for (int f = 0; f < plan->in.num_fields; f++)
    TRY(StorageAccess(&split->in.arrays[f], CEED_MEM_DEVICE, ACCESS_OVERWRITE, &pointers[0][f]));
  for (int f = 0; f < plan->out.num_fields; f++)
    TRY(StorageAccess(&split->out.arrays[f], CEED_MEM_DEVICE, ACCESS_OVERWRITE, &pointers[1][f]));
  TRY(StorageAccess(&split->jacobian, CEED_MEM_DEVICE, ACCESS_OVERWRITE, &answers));
  const Kernel kernel = {.handle = plan->function.cuda_kernel};
  for (CeedInt probed = 0; probed < (plan->goal == GOAL_APPLY ? 1 : plan->num_probed_in); probed++) {
    TRY(SetUnitInput(device, split, probed, pointers[0]));
    for (int f = 0; f < plan->out.num_fields; f++)
      if (plan->out.fields[f].kind == FIELD_PROBED) {
        pointers[1][f] = answers;
        answers += (CeedSize)plan->out.fields[f].size * split->num_points;
      }
    TRY(DeviceLaunch(device, &kernel, (split->num_points - 1) / THREADS + 1, THREADS,
                     (void *[]){&context, &split->num_points, pointers}));
  }
  return 0;
}

int SplitRun(Device *device, Split *split, const Arguments *arguments) {
  const Plan *plan = split->plan;
  if (split->first) TRY(RunBefore(device, split, arguments));
  if (split->num_points) TRY(RunFunction(device, split, arguments->context));
  Storage *inputs[MOST_FIELDS + 1] = {&split->jacobian};
  for (int f = 0; plan->goal == GOAL_APPLY && f < plan->out.num_fields; f++) inputs[f] = &split->out.arrays[f];
  if (plan->is_at_points) inputs[split->after.places_operand] = arguments->inputs[plan->places_operand];
  return FusedRun(device, split->last, &(Arguments){.inputs = inputs, .outputs = arguments->outputs});
}

void SplitDescribe(const Split *split, Detail detail, Text *text) {
  if (detail == DETAIL_SCHEDULE) {
    TextAppend(text, "unfused (the QFunction is a compiled kernel)");
    return;
  }
  if (split->first) FusedDescribe(split->first, detail, text);
  FusedDescribe(split->last, detail, text);
}

void SplitDestroy(Device *device, Split *split) {
  if (!split) return;
  FusedDestroy(device, split->first);
  FusedDestroy(device, split->last);
  for (int f = 0; f < MOST_FIELDS; f++) {
    StorageClear(&split->in.arrays[f]);
    StorageClear(&split->out.arrays[f]);
  }
  StorageClear(&split->jacobian);
  StorageClear(&split->listing);
  free(split);
}
