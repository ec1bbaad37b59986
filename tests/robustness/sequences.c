// Random sequences of calls on vectors and a context, against a model of their rules. Operators read and write the
// vectors in between, so any packed or cached copy that went stale would show.
#include <stdlib.h>
#include <string.h>

#include "binary.h"

enum { LENGTH = 210, NUM_VECTORS = 3, CONTEXT = NUM_VECTORS, NUM_OPERATORS = 3, STEPS = 80 };
#define BYTES (LENGTH * sizeof(CeedScalar))

// A vector or the context, and what the rules say of it.
typedef struct {
  CeedVector vector;
  CeedQFunctionContext context;
  CeedScalar values[LENGTH];
  bool has_data, is_written;
  int num_readers;
  CeedScalar *borrowed[2];  // by side
  CeedScalar *lent;         // under the write lock, if that is on the host
} Subject;

typedef struct {
  Ceed ceed;
  bool is_gpu;
  Subject subjects[NUM_VECTORS + 1];
  CeedOperator operators[NUM_OPERATORS];  // neighbours have elements of different sizes
  CeedElemRestriction restrictions[NUM_OPERATORS];
  int passives[NUM_OPERATORS];  // the vector that each operator reads
  CeedVector signs;
  const CeedScalar *sign_values;
} World;

// Calls the vector's or the context's form of a function.
#define EITHER(s, for_vector, for_context, ...)                   \
  ((s)->vector ? CeedVector##for_vector((s)->vector, __VA_ARGS__) \
               : CeedQFunctionContext##for_context((s)->context, __VA_ARGS__))

static bool IsLocked(const Subject *s) { return s->is_written || s->num_readers; }
static bool IsReadable(const Subject *s) { return s->has_data && !s->is_written; }
// A context's data may be replaced under read locks.
static bool IsReplaceable(const Subject *s) { return s->vector ? !IsLocked(s) : !s->is_written; }
static CeedMemType AnySide(const World *world) {
  return world->is_gpu && RandomInt(0, 1) ? CEED_MEM_DEVICE : CEED_MEM_HOST;
}

static bool Expect(bool is_allowed, int status) {
  if (is_allowed) OK(status);
  CHECK(is_allowed || status);
  return is_allowed;
}

static CeedScalar *SmallIntegers(void) {
  CeedScalar *values = SCRATCH(CeedScalar, LENGTH);
  for (int i = 0; i < LENGTH; i++) values[i] = (CeedScalar)RandomInt(-9, 9);
  return values;
}

// Device memory comes from a vector that lives until the sequence ends.
static CeedScalar *OnDevice(const World *world, const CeedScalar *values) {
  CeedVector donor = HoldVector(VectorFrom(world->ceed, LENGTH, values));
  CeedScalar *array;
  OK(CeedVectorGetArray(donor, CEED_MEM_DEVICE, &array));
  CeedScalar *kept = array;
  OK(CeedVectorRestoreArray(donor, &array));
  return kept;
}

static void CheckArray(const World *world, const Subject *s, CeedMemType side, const CeedScalar *array) {
  CHECK(!s->borrowed[side] || array == s->borrowed[side]);
  CeedVector view = EmptyVector(world->ceed, LENGTH);
  OK(CeedVectorSetArray(view, side, CEED_USE_POINTER, (CeedScalar *)array));
  CHECK_VECTOR(view, s->values, 0);
}

static void Set(World *world, Subject *s) {
  const CeedMemType side = AnySide(world);
  const CeedCopyMode mode = RandomInt(0, 1)         ? CEED_COPY_VALUES
                            : side == CEED_MEM_HOST ? RandomInt(1, 2)
                                                    : CEED_USE_POINTER;
  CeedScalar *values = SmallIntegers(), *array = side == CEED_MEM_HOST ? values : OnDevice(world, values);
  if (mode == CEED_OWN_POINTER && IsReplaceable(s)) {
    CHECK(array = malloc(BYTES));
    memcpy(array, values, BYTES);
  }
  const int status = s->vector ? CeedVectorSetArray(s->vector, side, mode, array)
                               : CeedQFunctionContextSetData(s->context, side, mode, BYTES, array);
  if (!Expect(IsReplaceable(s), status)) return;
  memcpy(s->values, values, BYTES);
  s->has_data = true;
  if (mode != CEED_COPY_VALUES) s->borrowed[side] = mode == CEED_USE_POINTER ? array : NULL;
  if (mode == CEED_COPY_VALUES && s->context) s->borrowed[0] = s->borrowed[1] = NULL;
}

static void Take(World *world, Subject *s) {
  const CeedMemType side = AnySide(world);
  CeedScalar *array;
  if (!Expect(IsReplaceable(s) && s->has_data && s->borrowed[side], EITHER(s, TakeArray, TakeData, side, &array)))
    return;
  CheckArray(world, s, side, array);
  s->borrowed[side] = NULL;
  // Which sides of a GPU are current is the engine's choice, but whatever is left must be right.
  OK(EITHER(s, HasValidArray, HasValidData, &s->has_data));
  CHECK(world->is_gpu || !s->has_data);
  if (side == CEED_MEM_HOST) memset(array, 0x7f, BYTES);
}

static void Unlock(World *world, Subject *s) {
  CeedScalar *array = NULL;
  const CeedScalar *fixed = NULL;
  if (s->lent) memcpy(s->lent, memcpy(s->values, SmallIntegers(), BYTES), BYTES);
  Expect(s->is_written, EITHER(s, RestoreArray, RestoreData, &array));
  s->num_readers -= Expect(s->num_readers, EITHER(s, RestoreArrayRead, RestoreDataRead, &fixed));
  s->is_written = false;
  s->lent = NULL;
}

static void Read(World *world, Subject *s) {
  const CeedMemType side = AnySide(world);
  const CeedScalar *array;
  if (!Expect(IsReadable(s), EITHER(s, GetArrayRead, GetDataRead, side, &array))) return;
  CheckArray(world, s, side, array);
  s->num_readers++;
  if (RandomInt(0, 3)) Unlock(world, s);
}

static void Write(World *world, Subject *s) {
  const bool is_overwritten = s->vector && RandomInt(0, 1);
  const CeedMemType side = is_overwritten ? CEED_MEM_HOST : AnySide(world);
  CeedScalar *array;
  const int status =
      is_overwritten ? CeedVectorGetArrayWrite(s->vector, side, &array) : EITHER(s, GetArray, GetData, side, &array);
  if (!Expect(!IsLocked(s) && (s->has_data || is_overwritten), status)) return;
  if (!is_overwritten) CheckArray(world, s, side, array);
  s->has_data = s->is_written = true;
  s->lent = side == CEED_MEM_HOST ? array : NULL;
  if (RandomInt(0, 3)) Unlock(world, s);
}

// On a CPU a borrowed array is the vector, so its owner may change it without a word.
static void WriteBehind(World *world, Subject *s) {
  if (world->is_gpu || !s->borrowed[CEED_MEM_HOST] || IsLocked(s)) return;
  CheckArray(world, s, CEED_MEM_HOST, s->borrowed[CEED_MEM_HOST]);
  memcpy(s->borrowed[CEED_MEM_HOST], memcpy(s->values, SmallIntegers(), BYTES), BYTES);
}

static void Compute(World *world, Subject *s) {
  const Subject *x = &world->subjects[RandomInt(0, NUM_VECTORS - 1)];
  const int choice = s->vector ? RandomInt(0, 3) : -1;
  if (choice == 0 && Expect(!IsLocked(s), CeedVectorSetValue(s->vector, 5))) {
    for (int i = 0; i < LENGTH; i++) s->values[i] = 5;
    s->has_data = true;
  }
  if (choice == 1 && Expect(x != s && IsReadable(x) && !IsLocked(s), CeedVectorCopy(x->vector, s->vector))) {
    memcpy(s->values, x->values, BYTES);
    s->has_data = true;
  }
  const bool is_updatable = s->has_data && !IsLocked(s);
  if (choice == 2 && Expect(x != s && IsReadable(x) && is_updatable, CeedVectorAXPY(s->vector, -1, x->vector)))
    for (int i = 0; i < LENGTH; i++) s->values[i] -= x->values[i];
  if (choice == 3 && Expect(is_updatable, CeedVectorSetValueStrided(s->vector, 3, -1, 4, 7)))
    for (int i = 3; i < LENGTH; i += 4) s->values[i] = 7;
}

static void Apply(World *world, Subject *out) {
  const int k = RandomInt(0, NUM_OPERATORS - 1);
  const Subject *passive = &world->subjects[world->passives[k]], *context = &world->subjects[CONTEXT];
  for (int round = out->vector ? RandomInt(1, 5) : 0; round; round--) {
    const bool is_added = !RandomInt(0, 3);
    const bool is_allowed =
        passive != out && IsReadable(passive) && IsReadable(context) && !IsLocked(out) && (out->has_data || !is_added);
    if (!Expect(is_allowed, (is_added ? CeedOperatorApplyAdd : CeedOperatorApply)(world->operators[k], world->signs,
                                                                                  out->vector, NOW)))
      return;
    const CeedScalar sign = context->values[0] > 0 ? 1 : -1;
    for (int i = 0; i < LENGTH; i++)
      out->values[i] = (is_added ? out->values[i] : 0) + sign * world->sign_values[i] * passive->values[i];
    out->has_data = true;
  }
}

// Makes the vector the passive input of an operator, whatever its locks and data.
static void Rebind(World *world, Subject *s) {
  const int k = RandomInt(0, NUM_OPERATORS - 1), index = (int)(s - world->subjects);
  if (index >= NUM_VECTORS - 1) return;
  OK(CeedOperatorSetField(world->operators[k], "passive", world->restrictions[k], CEED_BASIS_NONE, s->vector));
  world->passives[k] = index;
}

// No operator holds the last vector.
static void Replace(World *world, Subject *s) {
  if (s != &world->subjects[NUM_VECTORS - 1] || !Expect(!IsLocked(s), CeedVectorDestroy(&s->vector))) return;
  *s = (Subject){0};
  OK(CeedVectorCreate(world->ceed, LENGTH, &s->vector));
}

static void CheckQueries(const Subject *s) {
  uint64_t state;
  bool has_data, is_borrowed;
  OK(EITHER(s, GetState, GetState, &state));
  OK(EITHER(s, HasValidArray, HasValidData, &has_data));
  OK(EITHER(s, HasBorrowedArrayOfType, HasBorrowedDataOfType, CEED_MEM_HOST, &is_borrowed));
  CHECK(state % 2 == s->is_written && has_data == s->has_data && is_borrowed == !!s->borrowed[CEED_MEM_HOST]);
}

static void CreateWorld(Ceed ceed, World *world) {
  CeedScalar *signs = SCRATCH(CeedScalar, LENGTH);
  for (int i = 0; i < LENGTH; i++) signs[i] = RandomInt(0, 1) ? 1 : -1;
  *world = (World){ceed, IsGpu(ceed), .signs = HoldVector(VectorFrom(ceed, LENGTH, signs)), .sign_values = signs};
  for (int v = 0; v < NUM_VECTORS; v++) OK(CeedVectorCreate(ceed, LENGTH, &world->subjects[v].vector));
  OK(CeedQFunctionContextCreate(ceed, &world->subjects[CONTEXT].context));
  for (int k = 0; k < NUM_OPERATORS; k++) {
    const CeedInt num_points = k % 2 ? 5 : 3;
    const Space space = PointValues(ceed, LENGTH / num_points, num_points, 1);
    CeedOperator op =
        BinaryOperator(ceed, SignedProduct, SignedProduct_loc, &space, &space, world->subjects[k / 2].vector, NULL);
    OK(CeedQFunctionSetContext(QFunctionOf(op), world->subjects[CONTEXT].context));
    OK(CeedQFunctionSetContextWritable(QFunctionOf(op), false));
    world->operators[k] = op;
    world->restrictions[k] = space.restriction;
    world->passives[k] = k / 2;
  }
}

// The subjects go before or after the operators that use them.
static void DestroyWorld(World *world) {
  for (Subject *s = world->subjects; s <= &world->subjects[CONTEXT]; s++) {
    while (IsLocked(s)) Unlock(world, s);
    if (s->vector && s->has_data) CHECK_VECTOR(s->vector, s->values, 0);
  }
  const int turn = RandomInt(0, CONTEXT + 1);
  for (int i = 0; i <= CONTEXT; i++) {
    if (i == turn) DestroyHeld();
    OK(CeedVectorDestroy(&world->subjects[i].vector));
    OK(CeedQFunctionContextDestroy(&world->subjects[i].context));
  }
  DestroyHeld();
}

TEST(RandomCallsAgreeWithTheModel) {
  static void (*const actions[])(World *, Subject *) = {Set,   Set,   Take,  Read,        Write,   Unlock, Compute,
                                                        Apply, Apply, Apply, WriteBehind, Replace, Rebind};
  const int last_action = sizeof actions / sizeof *actions - 1;
  for (int seed = 1; seed <= (IsGpu(ceed) ? 25 : 400); seed++) {
    const size_t mark = MarkScratch();
    World *world = SCRATCH(World, 1);
    SeedRandom(seed);
    CreateWorld(ceed, world);
    for (int step = 0; step < STEPS; step++) {
      const int action = RandomInt(0, last_action), subject = RandomInt(0, CONTEXT);
      NoteOnFailure("seed %d, step %d: action %d on subject %d", seed, step, action, subject);
      actions[action](world, &world->subjects[subject]);
      for (int i = 0; i <= CONTEXT; i++) CheckQueries(&world->subjects[i]);
    }
    DestroyWorld(world);
    ReleaseScratch(mark);
  }
}
