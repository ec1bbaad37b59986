#ifndef CEED_INTERFACE_OPERATOR_H
#define CEED_INTERFACE_OPERATOR_H

#include <ceed/interface/handles.h>

CEED_EXTERN int CeedOperatorCreate(Ceed, CeedQFunction qf, CeedQFunction dqf, CeedQFunction dqfT, CeedOperator *);
CEED_EXTERN int CeedOperatorCreateAtPoints(Ceed, CeedQFunction qf, CeedQFunction dqf, CeedQFunction dqfT,
                                           CeedOperator *);
CEED_EXTERN int CeedOperatorCreateComposite(Ceed, CeedOperator *);
CEED_EXTERN int CeedOperatorReferenceCopy(CeedOperator, CeedOperator *);
CEED_EXTERN int CeedOperatorSetField(CeedOperator, const char *field_name, CeedElemRestriction, CeedBasis,
                                     CeedVector vec);
CEED_EXTERN int CeedOperatorGetFields(CeedOperator, CeedInt *num_input_fields, CeedOperatorField **input_fields,
                                      CeedInt *num_output_fields, CeedOperatorField **output_fields);
CEED_EXTERN int CeedOperatorAtPointsSetPoints(CeedOperator, CeedElemRestriction, CeedVector point_coords);
CEED_EXTERN int CeedOperatorAtPointsGetPoints(CeedOperator, CeedElemRestriction *, CeedVector *point_coords);
CEED_EXTERN int CeedOperatorIsAtPoints(CeedOperator, bool *is_at_points);
CEED_EXTERN int CeedOperatorCompositeAddSub(CeedOperator composite_op, CeedOperator sub_op);
CEED_EXTERN int CeedOperatorCompositeGetNumSub(CeedOperator, CeedInt *num_suboperators);
CEED_EXTERN int CeedOperatorCompositeGetSubList(CeedOperator, CeedOperator **sub_operators);
CEED_EXTERN int CeedOperatorCompositeGetSubByName(CeedOperator, const char *op_name, CeedOperator *);
CEED_EXTERN int CeedOperatorCompositeSetSequential(CeedOperator, bool is_sequential);
CEED_EXTERN int CeedOperatorCompositeIsSequential(CeedOperator, bool *is_sequential);
CEED_EXTERN int CeedOperatorCheckReady(CeedOperator);
CEED_EXTERN int CeedOperatorGetActiveVectorLengths(CeedOperator, CeedSize *input_size, CeedSize *output_size);
CEED_EXTERN int CeedOperatorSetQFunctionAssemblyReuse(CeedOperator, bool reuse_assembly_data);
CEED_EXTERN int CeedOperatorSetQFunctionAssemblyDataUpdateNeeded(CeedOperator, bool needs_data_update);
CEED_EXTERN int CeedOperatorLinearAssembleQFunction(CeedOperator, CeedVector *assembled, CeedElemRestriction *,
                                                    CeedRequest *);
CEED_EXTERN int CeedOperatorLinearAssembleQFunctionBuildOrUpdate(CeedOperator, CeedVector *assembled,
                                                                 CeedElemRestriction *, CeedRequest *);
CEED_EXTERN int CeedOperatorLinearAssembleDiagonal(CeedOperator, CeedVector assembled, CeedRequest *);
CEED_EXTERN int CeedOperatorLinearAssembleAddDiagonal(CeedOperator, CeedVector assembled, CeedRequest *);
CEED_EXTERN int CeedOperatorLinearAssemblePointBlockDiagonal(CeedOperator, CeedVector assembled, CeedRequest *);
CEED_EXTERN int CeedOperatorLinearAssembleAddPointBlockDiagonal(CeedOperator, CeedVector assembled, CeedRequest *);
CEED_EXTERN int CeedOperatorLinearAssemblePointBlockDiagonalSymbolic(CeedOperator, CeedSize *num_entries,
                                                                     CeedInt **rows, CeedInt **cols);
CEED_EXTERN int CeedOperatorLinearAssembleSymbolic(CeedOperator, CeedSize *num_entries, CeedInt **rows, CeedInt **cols);
CEED_EXTERN int CeedOperatorLinearAssembleGetNumEntries(CeedOperator, CeedSize *num_entries);
CEED_EXTERN int CeedOperatorLinearAssemble(CeedOperator, CeedVector values);
CEED_EXTERN int CeedOperatorCompositeGetMultiplicity(CeedOperator, CeedInt num_skip_indices, CeedInt *skip_indices,
                                                     CeedVector mult);
CEED_EXTERN int CeedOperatorMultigridLevelCreate(CeedOperator, CeedVector p_mult_fine, CeedElemRestriction, CeedBasis,
                                                 CeedOperator *op_coarse, CeedOperator *op_prolong,
                                                 CeedOperator *op_restrict);
CEED_EXTERN int CeedOperatorMultigridLevelCreateTensorH1(CeedOperator, CeedVector p_mult_fine, CeedElemRestriction,
                                                         CeedBasis, const CeedScalar *interp_c_to_f,
                                                         CeedOperator *op_coarse, CeedOperator *op_prolong,
                                                         CeedOperator *op_restrict);
CEED_EXTERN int CeedOperatorMultigridLevelCreateH1(CeedOperator, CeedVector p_mult_fine, CeedElemRestriction, CeedBasis,
                                                   const CeedScalar *interp_c_to_f, CeedOperator *op_coarse,
                                                   CeedOperator *op_prolong, CeedOperator *op_restrict);
CEED_EXTERN int CeedOperatorCreateFDMElementInverse(CeedOperator, CeedOperator *, CeedRequest *);
CEED_EXTERN int CeedOperatorSetName(CeedOperator, const char *name);
CEED_EXTERN int CeedOperatorGetName(CeedOperator, const char **name);
CEED_EXTERN int CeedOperatorSetNumViewTabs(CeedOperator, CeedInt num_tabs);
CEED_EXTERN int CeedOperatorGetNumViewTabs(CeedOperator, CeedInt *num_tabs);
CEED_EXTERN int CeedOperatorView(CeedOperator, FILE *);
CEED_EXTERN int CeedOperatorViewTerse(CeedOperator, FILE *);
CEED_EXTERN int CeedOperatorGetCeed(CeedOperator, Ceed *);
CEED_EXTERN Ceed CeedOperatorReturnCeed(CeedOperator);
CEED_EXTERN int CeedOperatorGetNumElements(CeedOperator, CeedInt *num_elem);
CEED_EXTERN int CeedOperatorGetNumQuadraturePoints(CeedOperator, CeedInt *num_qpts);
CEED_EXTERN int CeedOperatorGetFlopsEstimate(CeedOperator, CeedSize *flops);
CEED_EXTERN int CeedOperatorGetContext(CeedOperator, CeedQFunctionContext *);
CEED_EXTERN int CeedOperatorGetContextFieldLabel(CeedOperator, const char *field_name, CeedContextFieldLabel *);
CEED_EXTERN int CeedOperatorSetContextDouble(CeedOperator, CeedContextFieldLabel, double *values);
CEED_EXTERN int CeedOperatorGetContextDoubleRead(CeedOperator, CeedContextFieldLabel, size_t *num_values,
                                                 const double **values);
CEED_EXTERN int CeedOperatorRestoreContextDoubleRead(CeedOperator, CeedContextFieldLabel, const double **values);
CEED_EXTERN int CeedOperatorSetContextInt32(CeedOperator, CeedContextFieldLabel, int32_t *values);
CEED_EXTERN int CeedOperatorGetContextInt32Read(CeedOperator, CeedContextFieldLabel, size_t *num_values,
                                                const int32_t **values);
CEED_EXTERN int CeedOperatorRestoreContextInt32Read(CeedOperator, CeedContextFieldLabel, const int32_t **values);
CEED_EXTERN int CeedOperatorSetContextBoolean(CeedOperator, CeedContextFieldLabel, bool *values);
CEED_EXTERN int CeedOperatorGetContextBooleanRead(CeedOperator, CeedContextFieldLabel, size_t *num_values,
                                                  const bool **values);
CEED_EXTERN int CeedOperatorRestoreContextBooleanRead(CeedOperator, CeedContextFieldLabel, const bool **values);
CEED_EXTERN int CeedOperatorApply(CeedOperator, CeedVector in, CeedVector out, CeedRequest *);
CEED_EXTERN int CeedOperatorApplyAdd(CeedOperator, CeedVector in, CeedVector out, CeedRequest *);
CEED_EXTERN int CeedOperatorApplyAddActive(CeedOperator, CeedVector in, CeedVector out, CeedRequest *);
CEED_EXTERN int CeedOperatorAssemblyDataStrip(CeedOperator);
CEED_EXTERN int CeedOperatorDestroy(CeedOperator *);
CEED_EXTERN int CeedOperatorGetFieldByName(CeedOperator, const char *field_name, CeedOperatorField *);
CEED_EXTERN int CeedOperatorFieldGetName(CeedOperatorField, const char **field_name);
CEED_EXTERN int CeedOperatorFieldGetElemRestriction(CeedOperatorField, CeedElemRestriction *);
CEED_EXTERN int CeedOperatorFieldGetBasis(CeedOperatorField, CeedBasis *);
CEED_EXTERN int CeedOperatorFieldGetVector(CeedOperatorField, CeedVector *vec);
CEED_EXTERN int CeedOperatorFieldGetData(CeedOperatorField, const char **field_name, CeedElemRestriction *, CeedBasis *,
                                         CeedVector *vec);

#endif
