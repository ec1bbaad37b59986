// Builds the library's own small operators from recipes.
#include "api/operator/builtin.h"

static int FollowRecipe(CeedQFunction qf, const Recipe *recipe, CeedOperator *op) {
  Ceed ceed = qf->object.ceed;
  TRY(CeedQFunctionContextCreate(ceed, &qf->context));
  TRY(CeedQFunctionContextSetData(qf->context, CEED_MEM_HOST, CEED_COPY_VALUES, recipe->context_bytes,
                                  (void *)recipe->context));
  for (int i = 0; i < 3; i++) {
    const FieldRecipe *field = &recipe->fields[i];
    const CeedInt size = field->mode == CEED_EVAL_WEIGHT ? 1 : field->restriction->view.num_comp;
    TRY((i < 2 ? CeedQFunctionAddInput : CeedQFunctionAddOutput)(qf, field->name, size, field->mode));
  }
  TRY(CeedOperatorCreate(ceed, qf, NULL, NULL, op));
  for (const FieldRecipe *field = recipe->fields; field < recipe->fields + 3; field++)
    TRY(CeedOperatorSetField(*op, field->name, field->restriction, field->basis, field->vector));
  return 0;
}

// Takes over the reference to `qf`.
static int CreateBuiltin(CeedQFunction qf, const Recipe *recipe, CeedOperator *op) {
  *op = NULL;
  const int status = FollowRecipe(qf, recipe, op);
  if (status) CeedOperatorDestroy(op);
  CeedQFunctionDestroy(&qf);
  return status;
}

int ApplyBuiltin(Ceed ceed, const GalleryEntry *function, const Recipe *recipe, CeedVector out) {
  CeedQFunction qf;
  CeedOperator op;
  TRY(CeedQFunctionCreateInterior(ceed, 1, function->call, function->locator, &qf));
  qf->gallery = function;
  TRY(CreateBuiltin(qf, recipe, &op));
  const int status = CeedOperatorApply(op, CEED_VECTOR_NONE, out, CEED_REQUEST_IMMEDIATE);
  CeedOperatorDestroy(&op);
  return status;
}

static FieldRecipe ActiveField(const char *name, Space space) {
  return (FieldRecipe){name, BasisOf(space.basis) ? CEED_EVAL_INTERP : CEED_EVAL_NONE, space.restriction, space.basis,
                       CEED_VECTOR_ACTIVE};
}

int CreateScaling(Ceed ceed, Space input, CeedElemRestriction scale_restriction, CeedVector scale, Space output,
                  CeedOperator *op) {
  const CeedInt num_comp = scale_restriction->view.num_comp;
  const Recipe recipe = {&num_comp,
                         sizeof num_comp,
                         {ActiveField("input", input),
                          {"scale", CEED_EVAL_NONE, scale_restriction, CEED_BASIS_NONE, scale},
                          ActiveField("output", output)}};
  CeedQFunction qf;
  TRY(CeedQFunctionCreateInteriorByName(ceed, "Scale", &qf));
  qf->flops = num_comp;
  return CreateBuiltin(qf, &recipe, op);
}
