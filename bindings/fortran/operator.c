// Fortran routines for operators.
#include "binding.h"

CEED_EXTERN void ceedoperatorcreate_(const int *ceed, const int *qfunction, const int *derivative, const int *adjoint,
                                     int *op, int *err) {
  CeedOperator created;
  *err = Publish(CeedOperatorCreate(CeedAt(*ceed), QFunctionAt(*qfunction), QFunctionAt(*derivative),
                                    QFunctionAt(*adjoint), &created),
                 &created, KIND_OPERATOR, op);
}

CEED_EXTERN void ceedoperatorcreatecomposite_(const int *ceed, int *op, int *err) {
  CeedOperator created;
  *err = Publish(CeedOperatorCreateComposite(CeedAt(*ceed), &created), &created, KIND_OPERATOR, op);
}

CEED_EXTERN void ceedoperatorsetfield_(const int *op, const char *name, const int *restriction, const int *basis,
                                       const int *vector, int *err, size_t name_length) {
  char text[MAX_STRING + 1];
  *err = ReadString(OperatorAt(*op), name, name_length, text);
  if (!*err)
    *err = CeedOperatorSetField(OperatorAt(*op), text, RestrictionAt(*restriction), BasisAt(*basis), VectorAt(*vector));
}

CEED_EXTERN void ceedoperatorcompositeaddsub_(const int *op, const int *sub_op, int *err) {
  *err = CeedOperatorCompositeAddSub(OperatorAt(*op), OperatorAt(*sub_op));
}

CEED_EXTERN void ceedoperatorsetname_(const int *op, const char *name, int *err, size_t name_length) {
  char text[MAX_STRING + 1];
  *err = ReadString(OperatorAt(*op), name, name_length, text);
  if (!*err) *err = CeedOperatorSetName(OperatorAt(*op), text);
}

CEED_EXTERN void ceedoperatorapply_(const int *op, const int *in, const int *out, int *request, int *err) {
  *err = Finish(CeedOperatorApply(OperatorAt(*op), VectorAt(*in), VectorAt(*out), CEED_REQUEST_IMMEDIATE), request);
}

CEED_EXTERN void ceedoperatorapplyadd_(const int *op, const int *in, const int *out, int *request, int *err) {
  *err = Finish(CeedOperatorApplyAdd(OperatorAt(*op), VectorAt(*in), VectorAt(*out), CEED_REQUEST_IMMEDIATE), request);
}

CEED_EXTERN void ceedoperatorlinearassembleqfunction_(const int *op, int *assembled, int *restriction, int *request,
                                                      int *err) {
  CeedVector values;
  CeedElemRestriction layout;
  *err = CeedOperatorLinearAssembleQFunction(OperatorAt(*op), &values, &layout, CEED_REQUEST_IMMEDIATE);
  if (*err) return;
  const Entry entries[] = {{values, KIND_VECTOR}, {layout, KIND_RESTRICTION}};
  *err = Finish(PublishAll(2, entries, (int *[]){assembled, restriction}), request);
}

CEED_EXTERN void ceedoperatorlinearassemblediagonal_(const int *op, const int *assembled, int *request, int *err) {
  *err = Finish(CeedOperatorLinearAssembleDiagonal(OperatorAt(*op), VectorAt(*assembled), CEED_REQUEST_IMMEDIATE),
                request);
}

static int PublishLevel(const CeedOperator level[3], int *coarse, int *prolong, int *coarsen) {
  const Entry entries[] = {{level[0], KIND_OPERATOR}, {level[1], KIND_OPERATOR}, {level[2], KIND_OPERATOR}};
  return PublishAll(3, entries, (int *[]){coarse, prolong, coarsen});
}

CEED_EXTERN void ceedoperatormultigridlevelcreate_(const int *fine, const int *multiplicity, const int *restriction,
                                                   const int *basis, int *coarse, int *prolong, int *coarsen,
                                                   int *err) {
  CeedOperator level[3];
  *err = CeedOperatorMultigridLevelCreate(OperatorAt(*fine), VectorAt(*multiplicity), RestrictionAt(*restriction),
                                          BasisAt(*basis), &level[0], &level[1], &level[2]);
  if (!*err) *err = PublishLevel(level, coarse, prolong, coarsen);
}

CEED_EXTERN void ceedoperatormultigridlevelcreatetensorh1_(const int *fine, const int *multiplicity,
                                                           const int *restriction, const int *basis,
                                                           const CeedScalar *interp, int *coarse, int *prolong,
                                                           int *coarsen, int *err) {
  CeedOperator level[3];
  *err =
      CeedOperatorMultigridLevelCreateTensorH1(OperatorAt(*fine), VectorAt(*multiplicity), RestrictionAt(*restriction),
                                               BasisAt(*basis), interp, &level[0], &level[1], &level[2]);
  if (!*err) *err = PublishLevel(level, coarse, prolong, coarsen);
}

CEED_EXTERN void ceedoperatormultigridlevelcreateh1_(const int *fine, const int *multiplicity, const int *restriction,
                                                     const int *basis, const CeedScalar *interp, int *coarse,
                                                     int *prolong, int *coarsen, int *err) {
  CeedOperator level[3];
  *err = CeedOperatorMultigridLevelCreateH1(OperatorAt(*fine), VectorAt(*multiplicity), RestrictionAt(*restriction),
                                            BasisAt(*basis), interp, &level[0], &level[1], &level[2]);
  if (!*err) *err = PublishLevel(level, coarse, prolong, coarsen);
}

CEED_EXTERN void ceedoperatorcreatefdmelementinverse_(const int *op, int *inverse, int *request, int *err) {
  CeedOperator created;
  *err = Finish(Publish(CeedOperatorCreateFDMElementInverse(OperatorAt(*op), &created, CEED_REQUEST_IMMEDIATE),
                        &created, KIND_OPERATOR, inverse),
                request);
}

CEED_EXTERN void ceedoperatorsetnumviewtabs_(const int *op, const int *num_tabs, int *err) {
  *err = CeedOperatorSetNumViewTabs(OperatorAt(*op), *num_tabs);
}

CEED_EXTERN void ceedoperatorview_(const int *op, int *err) { *err = View(OperatorAt(*op)); }

CEED_EXTERN void ceedoperatordestroy_(int *op, int *err) { *err = Destroy(op, KIND_OPERATOR); }
