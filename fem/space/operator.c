// Shorthand for making Ceed operators, and the transfers between spaces.
#include "space/operator.h"

#include <ceed/backend.h>
#include <math.h>
#include <stdio.h>

Field CreateStrided(Pool *pool, Ceed ceed, const Patch *patch, int num_points, int size, const CeedInt strides[3]) {
  const CeedSize count = patch->members.count;
  const CeedSize length = count * num_points * size;
  CeedElemRestriction *restriction = NewHandle(pool);
  Check(CeedElemRestrictionCreateStrided(ceed, count, num_points, size, length, strides, restriction));
  return (Field){CEED_EVAL_NONE, *restriction, CEED_BASIS_NONE, CreateVector(pool, ceed, length)};
}

Field CreateStored(Pool *pool, Ceed ceed, const Patch *patch, int num_points, int size) {
  return CreateStrided(pool, ceed, patch, num_points, size, CEED_STRIDES_BACKEND);
}

Field CreateUniform(Pool *pool, Ceed ceed, const Patch *patch, int num_points, int size) {
  const Shape *shape = &shapes[patch->shape];
  Field field = CreateStrided(pool, ceed, patch, 1, size, (CeedInt[]){size, 1, size});
  CeedScalar *ones = Allocate(num_points, 4 * sizeof *ones), *zeros = ones + num_points;
  for (int q = 0; q < num_points; q++) ones[q] = 1;
  CeedBasis *basis = NewHandle(pool);
  Check(IsTensor(shape)
            ? CeedBasisCreateTensorH1(ceed, shape->dim, size, 1, lround(pow(num_points, 1.0 / shape->dim)), ones, zeros,
                                      zeros, ones, basis)
            : CeedBasisCreateH1(ceed, shape->topology, size, 1, num_points, ones, zeros, zeros, ones, basis));
  Release(ones);
  field.mode = CEED_EVAL_INTERP;
  field.basis = *basis;
  return field;
}

static CeedInt FieldSize(Field field) {
  CeedInt num_components = 1, dim = 1;
  if (field.mode != CEED_EVAL_WEIGHT) Check(CeedElemRestrictionGetNumComponents(field.restriction, &num_components));
  if (field.mode == CEED_EVAL_GRAD) Check(CeedBasisGetDimension(field.basis, &dim));
  return num_components * dim;
}

CeedOperator CreateOperator(Pool *pool, CeedQFunction qfunction, int num_inputs, int num_outputs, const Field *fields) {
  char names[16][24];
  CeedInt num_known;
  Check(CeedQFunctionGetNumArgs(qfunction, &num_known, NULL));
  for (int i = 0; i < num_inputs + num_outputs; i++) {
    const bool is_input = i < num_inputs;
    snprintf(names[i], sizeof names[i], "%s %d", is_input ? "input" : "output", is_input ? i : i - num_inputs);
    if (num_known) continue;
    Check((is_input ? CeedQFunctionAddInput : CeedQFunctionAddOutput)(qfunction, names[i], FieldSize(fields[i]),
                                                                      fields[i].mode));
  }
  CeedOperator *op = NewHandle(pool);
  Check(CeedOperatorCreate(CeedQFunctionReturnCeed(qfunction), qfunction, NULL, NULL, op));
  for (int i = 0; i < num_inputs + num_outputs; i++)
    Check(CeedOperatorSetField(*op, names[i], fields[i].restriction, fields[i].basis, fields[i].vector));
  return *op;
}

CeedOperator CreateComposite(Pool *pool, Ceed ceed) {
  CeedOperator *op = NewHandle(pool);
  Check(CeedOperatorCreateComposite(ceed, op));
  return *op;
}

void ApplyOnce(CeedQFunction qfunction, int num_inputs, int num_outputs, const Field *fields, CeedVector out) {
  Pool *pool = PoolCreate();
  Check(CeedOperatorApplyAddActive(CreateOperator(pool, qfunction, num_inputs, num_outputs, fields), CEED_VECTOR_NONE,
                                   out, CEED_REQUEST_IMMEDIATE));
  Release(pool);
}

void SetConstants(CeedQFunction qfunction, size_t size, const void *constants) {
  Pool *pool = PoolCreate();
  CeedQFunctionContext *context = NewHandle(pool);
  Check(CeedQFunctionContextCreate(CeedQFunctionReturnCeed(qfunction), context));
  Check(CeedQFunctionContextSetData(*context, CEED_MEM_HOST, CEED_COPY_VALUES, size, (void *)constants));
  Check(CeedQFunctionSetContext(qfunction, *context));
  Check(CeedQFunctionSetContextWritable(qfunction, false));
  Release(pool);
}

static void AddProduct(Pool *pool, CeedOperator composite, CeedInt size, Field in, Field weights, Field out) {
  CeedQFunction *product = NewHandle(pool);
  Check(CeedQFunctionCreateInteriorByName(CeedOperatorReturnCeed(composite), "Scale", product));
  SetConstants(*product, sizeof size, &size);
  Check(CeedOperatorCompositeAddSub(composite, CreateOperator(pool, *product, 2, 1, (Field[]){in, weights, out})));
}

// Every cell gives its value at a fine node, and the weights make a mean of them.
void CreateTransfers(Pool *pool, const Space *coarse, const Space *fine, CeedOperator *prolongation,
                     CeedOperator *restriction) {
  Ceed ceed = fine->ceed;
  Pool *scratch = PoolCreate();
  CeedVector weights = CreateConstant(scratch, ceed, fine->length, 1);
  *prolongation = CreateComposite(pool, ceed);
  *restriction = CreateComposite(pool, ceed);
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!fine->restrictions[s]) continue;
    const Field low = {CEED_EVAL_INTERP, coarse->restrictions[s],
                       CreateBasis(scratch, coarse, s, AtNodes(fine->numbering.degree)), CEED_VECTOR_ACTIVE};
    const Field high = {CEED_EVAL_NONE, fine->restrictions[s], CEED_BASIS_NONE, CEED_VECTOR_ACTIVE};
    const Field shares = {CEED_EVAL_NONE, fine->restrictions[s], CEED_BASIS_NONE, weights};
    AddProduct(scratch, *prolongation, fine->num_components, low, shares, high);
    AddProduct(scratch, *restriction, fine->num_components, high, shares, low);
  }
  CeedVector counts = CreateVector(scratch, ceed, fine->length);
  Check(CeedOperatorApply(*prolongation, CreateConstant(scratch, ceed, coarse->length, 1), counts,
                          CEED_REQUEST_IMMEDIATE));
  Check(CeedVectorReciprocal(counts));
  Check(CeedVectorCopy(counts, weights));
  Release(scratch);
}
