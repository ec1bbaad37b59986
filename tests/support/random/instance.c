// Builds a problem on a resource, with a Ceed of its own, and runs it.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "problem.h"

static void BuildBasis(Ceed ceed, BasisSpec *b) {
  const CeedElemTopology simplices[] = {CEED_TOPOLOGY_LINE, CEED_TOPOLOGY_TRIANGLE, CEED_TOPOLOGY_TET};
  if (b->kind >= DENSE_H1)
    OK((b->kind == DENSE_H1     ? CeedBasisCreateH1
        : b->kind == DENSE_HDIV ? CeedBasisCreateHdiv
                                : CeedBasisCreateHcurl)(ceed, simplices[b->dim - 1], b->num_comp, b->num_nodes,
                                                        b->num_points, b->interp, b->derivative, b->q_ref, b->weights,
                                                        &b->handle));
  else if (b->kind == TENSOR_MATRICES)
    OK(CeedBasisCreateTensorH1(ceed, b->dim, b->num_comp, b->nodes_1d, b->points_1d, b->interp, b->derivative, b->q_ref,
                               b->weights, &b->handle));
  else
    OK(CeedBasisCreateTensorH1Lagrange(ceed, b->dim, b->num_comp, b->nodes_1d, b->points_1d,
                                       b->kind == LAGRANGE_GAUSS ? CEED_GAUSS : CEED_GAUSS_LOBATTO, &b->handle));
}

static void BuildRestriction(Ceed ceed, RestrictionSpec *r) {
  const int E = r->num_elem, P = r->elem_size, C = r->num_comp;
  const CeedMemType host = CEED_MEM_HOST;
  const CeedCopyMode copy = E % 2 ? CEED_USE_POINTER : CEED_COPY_VALUES;
  const bool is_native = !strcmp(r->pattern, IsGpu(ceed) ? "device" : "host");
  if (r->kind == OFFSETS)
    OK(CeedElemRestrictionCreate(ceed, E, P, C, r->comp_stride, r->l_size, host, copy, r->offsets, &r->handle));
  else if (r->kind == ORIENTED)
    OK(CeedElemRestrictionCreateOriented(ceed, E, P, C, r->comp_stride, r->l_size, host, copy, r->offsets, r->orients,
                                         &r->handle));
  else if (r->kind == CURL_ORIENTED)
    OK(CeedElemRestrictionCreateCurlOriented(ceed, E, P, C, r->comp_stride, r->l_size, host, copy, r->offsets,
                                             r->curl_orients, &r->handle));
  else if (r->kind == AT_POINTS)
    OK(CeedElemRestrictionCreateAtPoints(ceed, E, r->offsets[E] - r->offsets[0], C, r->l_size, host, copy, r->offsets,
                                         &r->handle));
  else
    OK(CeedElemRestrictionCreateStrided(ceed, E, P, C, r->l_size, is_native ? CEED_STRIDES_BACKEND : r->strides,
                                        &r->handle));
}

static const char *FieldName(int side, int f) {
  char *name = SCRATCH(char, 16);
  snprintf(name, 16, "%s%d", side == INPUT ? "in" : "out", f);
  return name;
}

static CeedQFunction BuildQFunction(Ceed ceed, const MemberSpec *member, int index) {
  CeedQFunction qf;
  CeedQFunctionContext context;
  OK(CeedQFunctionCreateInterior(ceed, member->mix.vec_length, (CeedQFunctionUser[]){Mix0, Mix1, Mix2}[index],
                                 (const char *[]){Mix0_loc, Mix1_loc, Mix2_loc}[index], &qf));
  for (int side = INPUT; side <= OUTPUT; side++)
    for (int f = 0; f < member->num_fields[side]; f++) {
      const FieldSpec *field = &member->fields[side][f];
      OK((side == INPUT ? CeedQFunctionAddInput : CeedQFunctionAddOutput)(qf, FieldName(side, f), field->size,
                                                                          field->mode));
    }
  OK(CeedQFunctionContextCreate(ceed, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof member->mix, (void *)&member->mix));
  OK(CeedQFunctionSetContext(qf, context));
  OK(CeedQFunctionSetContextWritable(qf, member->num_elem % 4 == 3));
  OK(CeedQFunctionContextDestroy(&context));
  return qf;
}

static void SetField(const Instance *instance, CeedOperator op, const char *name, const FieldSpec *field) {
  if (field->basis && !field->basis->handle) BuildBasis(instance->ceed, field->basis);
  if (field->restriction && !field->restriction->handle) BuildRestriction(instance->ceed, field->restriction);
  CeedVector vector = field->is_active     ? CEED_VECTOR_ACTIVE
                      : field->restriction ? instance->vectors[field->vector]
                                           : CEED_VECTOR_NONE;
  OK(CeedOperatorSetField(op, name, field->restriction ? field->restriction->handle : CEED_ELEMRESTRICTION_NONE,
                          field->basis ? field->basis->handle : CEED_BASIS_NONE, vector));
}

static CeedOperator BuildMember(const Instance *instance, int index) {
  const MemberSpec *member = &instance->problem->members[index];
  CeedQFunction qf = BuildQFunction(instance->ceed, member, index);
  CeedOperator op;
  if (member->points) {
    BuildRestriction(instance->ceed, member->points);
    OK(CeedOperatorCreateAtPoints(instance->ceed, qf, NULL, NULL, &op));
    OK(CeedOperatorAtPointsSetPoints(op, member->points->handle, instance->vectors[member->coordinates]));
    OK(CeedElemRestrictionDestroy(&member->points->handle));
  } else {
    OK(CeedOperatorCreate(instance->ceed, qf, NULL, NULL, &op));
  }
  for (int side = INPUT; side <= OUTPUT; side++)
    for (int f = 0; f < member->num_fields[side]; f++)
      SetField(instance, op, FieldName(side, f), &member->fields[side][f]);
  for (int side = INPUT; side <= OUTPUT; side++)
    for (const FieldSpec *field = member->fields[side]; field < member->fields[side] + member->num_fields[side];
         field++) {
      if (field->basis) OK(CeedBasisDestroy(&field->basis->handle));
      if (field->restriction) OK(CeedElemRestrictionDestroy(&field->restriction->handle));
    }
  OK(CeedQFunctionDestroy(&qf));
  return op;
}

static void DefineSignatures(Ceed ceed, const Problem *problem) {
  for (int m = 0; m < MAX_MEMBERS; m++) {
    const MixContext *mix = &problem->members[m].mix;
    char define[64];
    snprintf(define, sizeof define, "MIX_INPUTS_%d=_%s", m, mix->inputs);
    OK(CeedAddJitDefine(ceed, define));
    snprintf(define, sizeof define, "MIX_OUTPUTS_%d=_%s", m, mix->outputs);
    OK(CeedAddJitDefine(ceed, define));
  }
}

static void Fill(CeedVector vector, const CeedScalar *values, CeedScalar otherwise) {
  CeedScalar *array;
  CeedSize length;
  OK(CeedVectorGetLength(vector, &length));
  OK(CeedVectorGetArrayWrite(vector, CEED_MEM_HOST, &array));
  for (CeedSize i = 0; i < length; i++) array[i] = values ? values[i] : otherwise;
  OK(CeedVectorRestoreArray(vector, &array));
}

Instance CreateInstance(const char *resource, const Problem *problem) {
  Instance instance = {.problem = problem};
  OK(CeedInit(resource, &instance.ceed));
  OK(CeedSetErrorHandler(instance.ceed, PrintError));
  if (IsGpu(instance.ceed)) DefineSignatures(instance.ceed, problem);
  for (int v = 0; v < problem->num_vectors; v++) {
    const VectorSpec *vector = &problem->vectors[v];
    OK(CeedVectorCreate(instance.ceed, vector->length, &instance.vectors[v]));
    // One entry in, so that the array has no more than its natural alignment.
    if (vector->is_borrowed)
      OK(CeedVectorSetArray(instance.vectors[v], CEED_MEM_HOST, CEED_USE_POINTER,
                            SCRATCH(CeedScalar, vector->length + 1) + 1));
    if (!vector->is_output) Fill(instance.vectors[v], vector->values, 0);
  }
  if (problem->is_composite) OK(CeedOperatorCreateComposite(instance.ceed, &instance.op));
  if (problem->is_sequential) OK(CeedOperatorCompositeSetSequential(instance.op, true));
  for (int m = 0; m < problem->num_members; m++) {
    CeedOperator member = BuildMember(&instance, m);
    OK(problem->is_composite ? CeedOperatorCompositeAddSub(instance.op, member)
                             : CeedOperatorReferenceCopy(member, &instance.op));
    OK(CeedOperatorDestroy(&member));
  }
  OK(CeedOperatorSetQFunctionAssemblyReuse(instance.op, problem->reuses_assembly));
  return instance;
}

void ReloadInput(const Instance *instance, int vector) {
  Fill(instance->vectors[vector], instance->problem->vectors[vector].values, 0);
  if (instance->problem->reuses_assembly) OK(CeedOperatorSetQFunctionAssemblyDataUpdateNeeded(instance->op, true));
}

void DestroyInstance(Instance *instance) {
  OK(CeedOperatorDestroy(&instance->op));
  for (int v = 0; v < instance->problem->num_vectors; v++) OK(CeedVectorDestroy(&instance->vectors[v]));
  OK(CeedDestroy(&instance->ceed));
}

static void AssembleQFunction(const Instance *instance, Answer *answer) {
  const MemberSpec *member = instance->problem->members;
  const int Q = member->num_points, N = NumActiveValues(member, INPUT) * NumActiveValues(member, OUTPUT);
  CeedVector vector = NULL;
  CeedElemRestriction restriction = NULL;
  OK((instance->problem->reuses_assembly
          ? CeedOperatorLinearAssembleQFunctionBuildOrUpdate
          : CeedOperatorLinearAssembleQFunction)(instance->op, &vector, &restriction, CEED_REQUEST_IMMEDIATE));
  OK(CeedVectorGetLength(vector, &answer->num_assembled));
  answer->assembled = VectorValues(vector);
  if (!member->points) {
    const CeedScalar *values = VectorValues(vector);
    CeedInt layout[3];
    OK(CeedElemRestrictionGetELayout(restriction, layout));
    CHECK_EQUAL(answer->num_assembled, member->num_elem * N * Q);
    for (int i = 0; i < member->num_elem * N * Q; i++)
      answer->assembled[i] = values[i % Q * layout[0] + i / Q % N * layout[1] + i / Q / N * layout[2]];
  }
  OK(CeedVectorDestroy(&vector));
  OK(CeedElemRestrictionDestroy(&restriction));
}

static CeedInt *IntoScratch(CeedInt *indices, CeedSize count) {
  CeedInt *copy = SCRATCH(CeedInt, count);
  if (count) memcpy(copy, indices, count * sizeof *copy);
  free(indices);
  return copy;
}

static void AssembleEntries(const Instance *instance, Action action, Answer *answer) {
  const Problem *problem = instance->problem;
  const bool adds = problem->adds_assembly && action != ASSEMBLE_MATRIX;
  answer->num_assembled = problem->active_length[INPUT] * (action == ASSEMBLE_POINT_BLOCK ? BlockSize(problem) : 1);
  if (action == ASSEMBLE_MATRIX) {
    OK(CeedOperatorLinearAssembleSymbolic(instance->op, &answer->num_assembled, &answer->rows, &answer->columns));
    answer->rows = IntoScratch(answer->rows, answer->num_assembled);
    answer->columns = IntoScratch(answer->columns, answer->num_assembled);
  }
  CeedVector vector;
  OK(CeedVectorCreate(instance->ceed, answer->num_assembled, &vector));
  Fill(vector, NULL, adds ? 1 : NAN);
  if (action == ASSEMBLE_MATRIX)
    OK(CeedOperatorLinearAssemble(instance->op, vector));
  else if (action == ASSEMBLE_DIAGONAL)
    OK((adds ? CeedOperatorLinearAssembleAddDiagonal : CeedOperatorLinearAssembleDiagonal)(instance->op, vector,
                                                                                           CEED_REQUEST_IMMEDIATE));
  else
    OK((adds ? CeedOperatorLinearAssembleAddPointBlockDiagonal : CeedOperatorLinearAssemblePointBlockDiagonal)(
        instance->op, vector, CEED_REQUEST_IMMEDIATE));
  answer->assembled = VectorValues(vector);
  OK(CeedVectorDestroy(&vector));
}

// Outputs that will be overwritten are poisoned first, except before APPLY_THEN_ADD, which meets them as they were
// left. Inputs are not looked at, so that they stay in whatever form the library keeps them.
Answer InstanceAnswer(const Instance *instance, Action action) {
  const Problem *problem = instance->problem;
  CeedVector in = instance->vectors[ACTIVE_IN], out = instance->vectors[ACTIVE_OUT];
  Answer answer = {0};
  for (int v = 0; action != APPLY_THEN_ADD && v < problem->num_vectors; v++)
    if (problem->vectors[v].is_output)
      Fill(instance->vectors[v], IsOverwritten(problem, v, action) ? NULL : problem->vectors[v].values, NAN);
  if (action == APPLY || action == APPLY_THEN_ADD) OK(CeedOperatorApply(instance->op, in, out, CEED_REQUEST_IMMEDIATE));
  if (action == APPLY_ADD || action == APPLY_THEN_ADD)
    OK(CeedOperatorApplyAdd(instance->op, in, out, CEED_REQUEST_IMMEDIATE));
  if (action == APPLY_ADD_ACTIVE) OK(CeedOperatorApplyAddActive(instance->op, in, out, CEED_REQUEST_IMMEDIATE));
  if (action == ASSEMBLE_QFUNCTION) AssembleQFunction(instance, &answer);
  if (action > ASSEMBLE_QFUNCTION) AssembleEntries(instance, action, &answer);
  for (int v = 0; v < problem->num_vectors; v++)
    if (problem->vectors[v].is_output) answer.vectors[v] = VectorValues(instance->vectors[v]);
  return answer;
}
