// Printing an operator, its plan, and its generated source.
#include <sheaf.h>
#include <stdlib.h>
#include <string.h>

#include "api/operator/operator.h"

static const char *Plural(CeedInt count) { return count > 1 ? "s" : ""; }

// These print after the tabs of `root`, and then `margin`.
static void ViewSide(CeedOperator root, const char *margin, const OperatorSide *side, Role role, FILE *stream) {
  ObjectPrintLine(root, stream, "%s%d %s field%s:", margin, side->count, RoleName(role), Plural(side->count));
  for (CeedInt i = 0; i < side->count; i++) {
    CeedOperatorField field = side->fields[i];
    ObjectPrintLine(root, stream, "%s  %s field %d:", margin, role == INPUT ? "Input" : "Output", i);
    ObjectPrintLine(root, stream, "%s    Name: \"%s\"", margin, field->declared->name);
    ObjectPrintLine(root, stream, "%s    Size: %d", margin, field->declared->size);
    ObjectPrintLine(root, stream, "%s    EvalMode: %s", margin, CeedEvalModes[field->declared->mode]);
    if (!BasisOf(field->basis)) ObjectPrintLine(root, stream, "%s    No basis", margin);
    if (field->vector == CEED_VECTOR_ACTIVE) ObjectPrintLine(root, stream, "%s    Active vector", margin);
    if (field->vector == CEED_VECTOR_NONE) ObjectPrintLine(root, stream, "%s    No vector", margin);
  }
}

static void ViewBody(CeedOperator root, const char *margin, CeedOperator op, FILE *stream) {
  ObjectPrintLine(root, stream, "%s%d elements with %d %s points each", margin, op->num_elem,
                  op->is_at_points ? op->places->view.elem_size : op->num_points,
                  op->is_at_points ? "max" : "quadrature");
  ObjectPrintLine(root, stream, "%s%d field%s", margin, NumFields(op), Plural(NumFields(op)));
  for (Role role = INPUT; role <= OUTPUT; role++) ViewSide(root, margin, &op->sides[role], role, stream);
}

static int View(CeedOperator op, bool is_full, FILE *stream) {
  REQUIRE_HANDLE(op);
  REQUIRE(stream, CEED_ERROR_INCOMPATIBLE, "Cannot view an operator on a NULL stream");
  TRY(is_full ? CeedOperatorCheckReady(op) : ListMembers(op));
  for (CeedInt m = 0; is_full && m < op->num_members; m++) TRY(RequirePoints(op->members[m]));
  const char *name = OperatorName(op);
  ObjectPrintLine(op, stream, "%sCeedOperator%s%s%s", op->is_composite ? "Composite " : "",
                  op->is_at_points ? " AtPoints" : "", *name ? " - " : "", name);
  for (CeedInt m = 0; m < op->num_members; m++) {
    CeedOperator member = op->members[m];
    if (op->is_composite)
      ObjectPrintLine(op, stream, "  SubOperator%s %d%s%s%s", member->is_at_points ? " AtPoints" : "", m,
                      member->name ? " - " : "", member->name ? member->name : "", is_full ? ":" : "");
    if (is_full) ViewBody(op, op->is_composite ? "    " : "  ", member, stream);
  }
  return 0;
}

int CeedOperatorView(CeedOperator op, FILE *stream) { return View(op, true, stream); }

int CeedOperatorViewTerse(CeedOperator op, FILE *stream) { return View(op, false, stream); }

int OperatorView(CeedObject object, FILE *stream) { return View((CeedOperator)object, true, stream); }

static int PlanMembers(CeedOperator op, FILE *stream) {
  TRY(CeedOperatorCheckReady(op));
  REQUIRE(stream, CEED_ERROR_INCOMPATIBLE, "Cannot view an operator on a NULL stream");
  for (CeedInt m = 0; m < op->num_members; m++) {
    TRY(ChooseJob(op->members[m], GOAL_APPLY, NULL, NULL));
    Job *job = op->members[m]->job;
    if (!job->program) TRY(PlanStages(&job->plan, EngineOf(op->members[m]->object.ceed)->repertoire));
  }
  return 0;
}

int SheafOperatorViewPlan(CeedOperator op, FILE *stream) {
  TRY(PlanMembers(op, stream));
  Text text = {0};
  for (CeedInt m = 0; m < op->num_members; m++)
    if (!CompressionPrint(op->members[m]->compression, &text)) PlanPrint(&op->members[m]->job->plan, &text);
  return TextFlush(&text, stream);
}

static void AppendSource(CeedOperator op, Text *text) {
  if (!op->num_elem) {
    TextAppend(text, "// No elements, so nothing runs.\n");
    return;
  }
  TextAppend(text, "// ");
  JobDescribe(op->job, DETAIL_SCHEDULE, text);
  Text lines = {0};
  CompressionDescribe(op->compression, GOAL_APPLY, &lines);
  for (const char *line = lines.data; line && *line++; line += strcspn(line, "\n"))
    TextAppend(text, "\n//%.*s", (int)strcspn(line, "\n"), line);
  if (lines.status) text->status = lines.status;
  free(lines.data);
  TextAppend(text, "\n");
  const size_t length = text->length;
  JobDescribe(op->job, DETAIL_SOURCE, text);
  if (text->length == length) TextAppend(text, "// No source is generated: the kernels are part of the library.\n");
}

int SheafOperatorViewSource(CeedOperator op, FILE *stream) {
  TRY(PlanMembers(op, stream));
  for (CeedInt m = 0; m < op->num_members; m++)
    if (op->members[m]->num_elem) TRY(JobPrepare(op->members[m]->job, EngineOf(op->members[m]->object.ceed)));
  Text text = {0};
  for (CeedInt m = 0; m < op->num_members; m++) AppendSource(op->members[m], &text);
  return TextFlush(&text, stream);
}
