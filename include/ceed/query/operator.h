/// @file
/// What an operator is made of, for code that assembles or wraps it.
#ifndef CEED_QUERY_OPERATOR_H
#define CEED_QUERY_OPERATOR_H

#include <ceed/interface/operator.h>

/// Adds a reference.
CEED_EXTERN int CeedOperatorReference(CeedOperator op);
/// Whether the operator is a sum of others.
CEED_EXTERN int CeedOperatorIsComposite(CeedOperator op, bool *is_composite);
/// Always false: fields, points and terms can be changed at any time.
CEED_EXTERN int CeedOperatorIsImmutable(CeedOperator op, bool *is_immutable);
/// A new reference to the QFunction.
CEED_EXTERN int CeedOperatorGetQFunction(CeedOperator op, CeedQFunction *qf);
/// The number of fields set so far.
CEED_EXTERN int CeedOperatorGetNumArgs(CeedOperator op, CeedInt *num_args);
/// True unless some field has a basis that is not a tensor product.
CEED_EXTERN int CeedOperatorHasTensorBases(CeedOperator op, bool *has_tensor_bases);

/// New references to the one basis, or restriction, that the active inputs share and the one that the active outputs
/// share. A side whose pointer is NULL is not examined. A composite gives NULL.
CEED_EXTERN int CeedOperatorGetActiveBases(CeedOperator op, CeedBasis *active_input_basis,
                                           CeedBasis *active_output_basis);
CEED_EXTERN int CeedOperatorGetActiveElemRestrictions(CeedOperator op, CeedElemRestriction *active_input_rstr,
                                                      CeedElemRestriction *active_output_rstr);
/// The same for the inputs alone.
CEED_EXTERN int CeedOperatorGetActiveBasis(CeedOperator op, CeedBasis *active_basis);
CEED_EXTERN int CeedOperatorGetActiveElemRestriction(CeedOperator op, CeedElemRestriction *active_rstr);

/// Creates the restriction that takes a point-block diagonal to the elements of `rstr`.
CEED_EXTERN int CeedOperatorCreateActivePointBlockRestriction(CeedElemRestriction rstr,
                                                              CeedElemRestriction *point_block_rstr);

/// Describes the groups of active fields that share a restriction and a basis. The description, and all that comes from
/// it, is borrowed until `CeedOperatorAssemblyDataStrip`, or until an active field is given another restriction or
/// basis. Any output of the three calls below may be NULL.
CEED_EXTERN int CeedOperatorGetOperatorAssemblyData(CeedOperator op, CeedOperatorAssemblyData *data);
/// For each group: its modes, one for each direction of each field, and where component 0 of each lies among the
/// active values of its side.
CEED_EXTERN int CeedOperatorAssemblyDataGetEvalModes(CeedOperatorAssemblyData data, CeedInt *num_active_bases_in,
                                                     CeedInt **num_eval_modes_in, const CeedEvalMode ***eval_modes_in,
                                                     CeedSize ***eval_mode_offsets_in, CeedInt *num_active_bases_out,
                                                     CeedInt **num_eval_modes_out, const CeedEvalMode ***eval_modes_out,
                                                     CeedSize ***eval_mode_offsets_out,
                                                     CeedSize *num_output_components);
/// For each group: its basis, and the matrices of its modes as [point][mode][node].
CEED_EXTERN int CeedOperatorAssemblyDataGetBases(CeedOperatorAssemblyData data, CeedInt *num_active_bases_in,
                                                 CeedBasis **active_bases_in, const CeedScalar ***assembled_bases_in,
                                                 CeedInt *num_active_bases_out, CeedBasis **active_bases_out,
                                                 const CeedScalar ***assembled_bases_out);
/// For each group: its restriction.
CEED_EXTERN int CeedOperatorAssemblyDataGetElemRestrictions(CeedOperatorAssemblyData data,
                                                            CeedInt *num_active_elem_rstrs_in,
                                                            CeedElemRestriction **active_elem_rstrs_in,
                                                            CeedInt *num_active_elem_rstrs_out,
                                                            CeedElemRestriction **active_elem_rstrs_out);

#endif
