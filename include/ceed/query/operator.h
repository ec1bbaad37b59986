#ifndef CEED_QUERY_OPERATOR_H
#define CEED_QUERY_OPERATOR_H

#include <ceed/interface/operator.h>

CEED_EXTERN int CeedOperatorCreateActivePointBlockRestriction(CeedElemRestriction, CeedElemRestriction *);
CEED_EXTERN int CeedOperatorGetOperatorAssemblyData(CeedOperator, CeedOperatorAssemblyData *);
CEED_EXTERN int CeedOperatorAssemblyDataGetEvalModes(CeedOperatorAssemblyData, CeedInt *num_active_bases_in,
                                                     CeedInt **num_eval_modes_in, const CeedEvalMode ***eval_modes_in,
                                                     CeedSize ***eval_mode_offsets_in, CeedInt *num_active_bases_out,
                                                     CeedInt **num_eval_modes_out, const CeedEvalMode ***eval_modes_out,
                                                     CeedSize ***eval_mode_offsets_out,
                                                     CeedSize *num_output_components);
CEED_EXTERN int CeedOperatorAssemblyDataGetBases(CeedOperatorAssemblyData, CeedInt *num_active_bases_in,
                                                 CeedBasis **active_bases_in, const CeedScalar ***assembled_bases_in,
                                                 CeedInt *num_active_bases_out, CeedBasis **active_bases_out,
                                                 const CeedScalar ***assembled_bases_out);
CEED_EXTERN int CeedOperatorAssemblyDataGetElemRestrictions(CeedOperatorAssemblyData, CeedInt *num_active_elem_rstrs_in,
                                                            CeedElemRestriction **active_elem_rstrs_in,
                                                            CeedInt *num_active_elem_rstrs_out,
                                                            CeedElemRestriction **active_elem_rstrs_out);
CEED_EXTERN int CeedOperatorGetActiveBasis(CeedOperator, CeedBasis *);
CEED_EXTERN int CeedOperatorGetActiveBases(CeedOperator, CeedBasis *active_input_basis, CeedBasis *active_output_basis);
CEED_EXTERN int CeedOperatorGetActiveElemRestriction(CeedOperator, CeedElemRestriction *);
CEED_EXTERN int CeedOperatorGetActiveElemRestrictions(CeedOperator, CeedElemRestriction *active_input_rstr,
                                                      CeedElemRestriction *active_output_rstr);
CEED_EXTERN int CeedOperatorGetNumArgs(CeedOperator, CeedInt *num_args);
CEED_EXTERN int CeedOperatorHasTensorBases(CeedOperator, bool *has_tensor_bases);
CEED_EXTERN int CeedOperatorIsImmutable(CeedOperator, bool *is_immutable);
CEED_EXTERN int CeedOperatorGetQFunction(CeedOperator, CeedQFunction *);
CEED_EXTERN int CeedOperatorIsComposite(CeedOperator, bool *is_composite);
CEED_EXTERN int CeedOperatorReference(CeedOperator);

#endif
