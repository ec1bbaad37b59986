// Assembly to compressed sparse rows: the element matrices, and then the transpose of a restriction that sends each of
// their entries to its nonzero.
#include <sheaf.h>
#include <stdlib.h>

#include "api/operator/operator.h"
#include "base/integers.h"
#include "base/memory.h"
#include "math/sparse.h"

// The entries in one element of that restriction. Zeros fill the last, and are added to the first nonzero.
enum { ENTRIES_PER_ELEMENT = 32 };

// What decides where the entries of a field lie. Both are NULL for a field that is not active.
typedef struct {
  CeedElemRestriction restriction;
  CeedBasis basis;
} FieldShape;

struct SheafCsr_private {
  struct CeedObject_private object;
  CeedOperator op;
  CeedSize num_rows, num_columns, num_nonzeros;
  Storage row_offsets, columns;
  CeedVector entries;
  CeedElemRestriction slots;
  // The operator as it was: a shape for each field of each member. Members can be added, but never removed.
  CeedInt num_members, num_shapes;
  FieldShape *shapes;
};

static int DestroyObject(CeedObject *object) { return SheafCsrDestroy((SheafCsr *)object); }
static const ObjectClass csr_class = {.destroy = DestroyObject};

static FieldShape ShapeOf(CeedOperatorField field) {
  return IsActive(field) ? (FieldShape){field->restriction, field->basis} : (FieldShape){0};
}

// Holds references, so that no later object can have the same address.
static int RecordShapes(SheafCsr csr) {
  for (; csr->num_members < csr->op->num_members; csr->num_members++) {
    CeedOperator member = csr->op->members[csr->num_members];
    if (member->num_elem) TRY(CheckLinear(member, GOAL_MATRICES));
    TRY(RESIZE(csr->num_shapes + NumFields(member), &csr->shapes));
    for (CeedInt i = 0; i < NumFields(member); i++) {
      const FieldShape shape = csr->shapes[csr->num_shapes++] = ShapeOf(FieldAt(member, i));
      ObjectRetain(shape.restriction);
      ObjectRetain(shape.basis);
    }
  }
  return 0;
}

static int CheckShapes(SheafCsr csr) {
  CeedOperator op = csr->op;
  REQUIRE(op->num_members == csr->num_members, CEED_ERROR_INCOMPATIBLE,
          "Operator '%s' has changed shape since its CSR pattern was built: it has %d terms, and had %d",
          OperatorName(op), op->num_members, csr->num_members);
  const FieldShape *old = csr->shapes;
  for (CeedInt m = 0; m < op->num_members; m++)
    for (CeedInt i = 0; i < NumFields(op->members[m]); i++, old++) {
      CeedOperatorField field = FieldAt(op->members[m], i);
      const FieldShape now = ShapeOf(field);
      REQUIRE(now.restriction == old->restriction && now.basis == old->basis, CEED_ERROR_INCOMPATIBLE,
              "Operator '%s' has changed shape since its CSR pattern was built: field '%s' has another restriction or "
              "basis, or has started or stopped being active",
              OperatorName(op->members[m]), field->declared->name);
    }
  return 0;
}

static int StorePattern(SheafCsr csr, const EntryList *list, CeedInt *slots) {
  Engine *engine = EngineOf(csr->object.ceed);
  int64_t *row_offsets;
  CeedInt *columns;
  csr->row_offsets = StorageMake(engine, (list->num_rows + 1) * sizeof *row_offsets);
  TRY(StorageAccess(&csr->row_offsets, CEED_MEM_HOST, ACCESS_OVERWRITE, &row_offsets));
  TRY(CompressRows(list, row_offsets, &columns, slots));
  csr->num_nonzeros = row_offsets[list->num_rows];
  csr->columns = StorageMake(engine, csr->num_nonzeros * sizeof *columns);
  if (csr->num_nonzeros) return StorageSet(&csr->columns, CEED_MEM_HOST, CEED_OWN_POINTER, columns);
  free(columns);
  return 0;
}

static int FindSlots(SheafCsr csr, CeedInt *slots) {
  EntryList list = {.num_rows = csr->num_rows, .num_columns = csr->num_columns};
  CeedInt *rows, *columns;
  TRY(CeedOperatorLinearAssembleSymbolic(csr->op, &list.count, &rows, &columns));
  list.rows = rows;
  list.columns = columns;
  const int status = StorePattern(csr, &list, slots);
  free(rows);
  free(columns);
  return status;
}

static int Build(SheafCsr csr) {
  Ceed ceed = csr->object.ceed;
  TRY(RecordShapes(csr));
  TRY(CeedOperatorGetActiveVectorLengths(csr->op, &csr->num_columns, &csr->num_rows));
  csr->num_rows = Max(csr->num_rows, 0);
  csr->num_columns = Max(csr->num_columns, 0);
  CeedSize count;
  TRY(CeedOperatorLinearAssembleGetNumEntries(csr->op, &count));
  const CeedSize num_elem = count / ENTRIES_PER_ELEMENT + (count % ENTRIES_PER_ELEMENT != 0);
  REQUIRE(num_elem <= INT32_MAX, CEED_ERROR_DIMENSION,
          "The element matrices of operator '%s' have %td entries, too many to sum into CSR", OperatorName(csr->op),
          count);
  TRY(CeedVectorCreate(ceed, num_elem * ENTRIES_PER_ELEMENT, &csr->entries));
  CeedInt *slots;
  TRY(NEW(csr->entries->length, &slots));
  int status = FindSlots(csr, slots);
  if (!status && count)
    status = CeedElemRestrictionCreate(ceed, (CeedInt)num_elem, ENTRIES_PER_ELEMENT, 1, 1, csr->num_nonzeros,
                                       CEED_MEM_HOST, CEED_OWN_POINTER, slots, &csr->slots);
  if (status || !count) free(slots);
  return status;
}

int SheafCsrCreate(CeedOperator op, SheafCsr *csr) {
  REQUIRE_ARGUMENTS(op, csr);
  TRY(CeedOperatorCheckReady(op));
  Ceed ceed = op->object.ceed;
  SheafCsr created;
  TRY(NEW(1, &created));
  ObjectInit(&created->object, ceed, &csr_class);
  ObjectRetain(created->op = op);
  const int status = Build(created);
  if (status) SheafCsrDestroy(&created);
  *csr = created;
  return status;
}

int SheafCsrDestroy(SheafCsr *csr) {
  SheafCsr doomed = csr ? *csr : NULL;
  if (!doomed) return 0;
  *csr = NULL;
  for (CeedInt i = 0; i < doomed->num_shapes; i++) {
    CeedElemRestrictionDestroy(&doomed->shapes[i].restriction);
    CeedBasisDestroy(&doomed->shapes[i].basis);
  }
  StorageClear(&doomed->row_offsets);
  StorageClear(&doomed->columns);
  CeedVectorDestroy(&doomed->entries);
  CeedElemRestrictionDestroy(&doomed->slots);
  const int status = CeedOperatorDestroy(&doomed->op);
  CeedDestroy(&doomed->object.ceed);
  free(doomed->shapes);
  free(doomed);
  return status;
}

int SheafCsrGetSize(SheafCsr csr, CeedSize *num_rows, CeedSize *num_columns, CeedSize *num_nonzeros) {
  REQUIRE_HANDLE(csr);
  if (num_rows) *num_rows = csr->num_rows;
  if (num_columns) *num_columns = csr->num_columns;
  if (num_nonzeros) *num_nonzeros = csr->num_nonzeros;
  return 0;
}

int SheafCsrGetPattern(SheafCsr csr, CeedMemType mem_type, const int64_t **row_offsets, const CeedInt **columns) {
  REQUIRE_HANDLE(csr);
  if (row_offsets) TRY(StorageAccess(&csr->row_offsets, mem_type, ACCESS_READ, row_offsets));
  if (columns) TRY(StorageAccess(&csr->columns, mem_type, ACCESS_READ, columns));
  return 0;
}

int SheafCsrAssemble(SheafCsr csr, CeedVector values) {
  REQUIRE_HANDLE(csr);
  TRY(CeedOperatorCheckReady(csr->op));
  TRY(CheckShapes(csr));
  Storage *storage;
  TRY(UseVector(csr->op, "Argument", "values", values, csr->num_nonzeros, ACCESS_OVERWRITE, &storage));
  TRY(CeedOperatorLinearAssemble(csr->op, csr->entries));
  TRY(EngineZero(EngineOf(csr->object.ceed), storage));
  if (!csr->slots) return 0;
  return CeedElemRestrictionApply(csr->slots, CEED_TRANSPOSE, csr->entries, values, CEED_REQUEST_IMMEDIATE);
}
