/// @file
/// Operators: a QFunction joined to restrictions, bases and vectors, or a sum of such operators.
#ifndef CEED_INTERFACE_OPERATOR_H
#define CEED_INTERFACE_OPERATOR_H

#include <ceed/interface/handles.h>

// Building

/// Creates an operator around `qf`. `dqf` and `dqfT` are kept but never evaluated, and may be NULL.
CEED_EXTERN int CeedOperatorCreate(Ceed ceed, CeedQFunction qf, CeedQFunction dqf, CeedQFunction dqfT,
                                   CeedOperator *op);
/// The same, for elements that each have their own points in place of a quadrature rule.
CEED_EXTERN int CeedOperatorCreateAtPoints(Ceed ceed, CeedQFunction qf, CeedQFunction dqf, CeedQFunction dqfT,
                                           CeedOperator *op);
/// Creates an empty sum of operators.
CEED_EXTERN int CeedOperatorCreateComposite(Ceed ceed, CeedOperator *op);
/// Adds a reference to `op`, destroys `*op_copy`, and stores `op` there.
CEED_EXTERN int CeedOperatorReferenceCopy(CeedOperator op, CeedOperator *op_copy);
/// Drops a reference and sets `*op` to NULL.
CEED_EXTERN int CeedOperatorDestroy(CeedOperator *op);
/// Says where a field of the QFunction comes from or goes to, replacing any earlier choice. With `CEED_VECTOR_ACTIVE`
/// the field uses the argument of each apply. Changing only the vector is cheap.
CEED_EXTERN int CeedOperatorSetField(CeedOperator op, const char *field_name, CeedElemRestriction rstr, CeedBasis basis,
                                     CeedVector vec);
/// Gives an at-points operator its points: coordinate d of point p, in [-1, 1], is entry `p * dim + d`.
CEED_EXTERN int CeedOperatorAtPointsSetPoints(CeedOperator op, CeedElemRestriction rstr_points,
                                              CeedVector point_coords);
/// Gives new references to the points. Either output may be NULL.
CEED_EXTERN int CeedOperatorAtPointsGetPoints(CeedOperator op, CeedElemRestriction *rstr_points,
                                              CeedVector *point_coords);
/// Fails unless every field is set, and closes the QFunction to new fields. Every use of an operator implies it.
CEED_EXTERN int CeedOperatorCheckReady(CeedOperator op);

// Applying. A vector that is only added to must hold data. `in` and `out` must differ, and each may be
// `CEED_VECTOR_NONE` if no field on its side is active.

/// Overwrites the whole of `out` and of every passive output.
CEED_EXTERN int CeedOperatorApply(CeedOperator op, CeedVector in, CeedVector out, CeedRequest *request);
/// Adds to `out` and to every passive output.
CEED_EXTERN int CeedOperatorApplyAdd(CeedOperator op, CeedVector in, CeedVector out, CeedRequest *request);
/// Adds to `out`, and overwrites every passive output.
CEED_EXTERN int CeedOperatorApplyAddActive(CeedOperator op, CeedVector in, CeedVector out, CeedRequest *request);

// Composites

/// Adds a term to the sum. All terms must agree in their active lengths.
CEED_EXTERN int CeedOperatorCompositeAddSub(CeedOperator composite_op, CeedOperator sub_op);
/// The number of terms, and a borrowed array of them in the order added.
CEED_EXTERN int CeedOperatorCompositeGetNumSub(CeedOperator op, CeedInt *num_suboperators);
CEED_EXTERN int CeedOperatorCompositeGetSubList(CeedOperator op, CeedOperator **sub_operators);
/// The first term that was given this name, borrowed, or NULL.
CEED_EXTERN int CeedOperatorCompositeGetSubByName(CeedOperator op, const char *op_name, CeedOperator *sub_op);
/// Whether each term must finish before the next starts. Sheaf runs them in order either way.
CEED_EXTERN int CeedOperatorCompositeSetSequential(CeedOperator op, bool is_sequential);
CEED_EXTERN int CeedOperatorCompositeIsSequential(CeedOperator op, bool *is_sequential);
/// Counts, for each entry of the active input, the terms that reach it, leaving out the terms in `skip_indices`.
CEED_EXTERN int CeedOperatorCompositeGetMultiplicity(CeedOperator op, CeedInt num_skip_indices, CeedInt *skip_indices,
                                                     CeedVector mult);

// Assembly. The QFunction must be linear in its active inputs. Passive outputs are not written.

/// Evaluates the QFunction's matrix at every point into a new vector, with a new restriction that describes it.
/// Component `i * num_outputs + o` is the response of active output value o to active input value i.
CEED_EXTERN int CeedOperatorLinearAssembleQFunction(CeedOperator op, CeedVector *assembled, CeedElemRestriction *rstr,
                                                    CeedRequest *request);
/// The same, but gives references to a pair that the operator keeps and refreshes in place. If `*assembled` is not
/// NULL, both old handles are destroyed.
CEED_EXTERN int CeedOperatorLinearAssembleQFunctionBuildOrUpdate(CeedOperator op, CeedVector *assembled,
                                                                 CeedElemRestriction *rstr, CeedRequest *request);
/// With reuse on, assembly works from the kept matrix of the QFunction until that is marked as needing an update.
CEED_EXTERN int CeedOperatorSetQFunctionAssemblyReuse(CeedOperator op, bool reuse_assembly_data);
CEED_EXTERN int CeedOperatorSetQFunctionAssemblyDataUpdateNeeded(CeedOperator op, bool needs_data_update);
/// Frees all that assembly has kept, and turns reuse off.
CEED_EXTERN int CeedOperatorAssemblyDataStrip(CeedOperator op);
/// Overwrites `assembled` with the diagonal of a square operator, or adds the diagonal to it.
CEED_EXTERN int CeedOperatorLinearAssembleDiagonal(CeedOperator op, CeedVector assembled, CeedRequest *request);
CEED_EXTERN int CeedOperatorLinearAssembleAddDiagonal(CeedOperator op, CeedVector assembled, CeedRequest *request);
/// The same for the row-major blocks that couple the components of each node.
CEED_EXTERN int CeedOperatorLinearAssemblePointBlockDiagonal(CeedOperator op, CeedVector assembled,
                                                             CeedRequest *request);
CEED_EXTERN int CeedOperatorLinearAssembleAddPointBlockDiagonal(CeedOperator op, CeedVector assembled,
                                                                CeedRequest *request);
/// The row and column of each entry of those blocks, in arrays that the caller releases with `free`.
CEED_EXTERN int CeedOperatorLinearAssemblePointBlockDiagonalSymbolic(CeedOperator op, CeedSize *num_entries,
                                                                     CeedInt **rows, CeedInt **cols);
/// The row and column of each entry of every element matrix, in arrays that the caller releases with `free`. Entries
/// in the same place are meant to be summed.
CEED_EXTERN int CeedOperatorLinearAssembleSymbolic(CeedOperator op, CeedSize *num_entries, CeedInt **rows,
                                                   CeedInt **cols);
/// The number of those entries.
CEED_EXTERN int CeedOperatorLinearAssembleGetNumEntries(CeedOperator op, CeedSize *num_entries);
/// Overwrites `values` with those entries, in the same order.
CEED_EXTERN int CeedOperatorLinearAssemble(CeedOperator op, CeedVector values);

// Preconditioning

/// Creates the same operator on a coarser basis, and the transfers between the two levels, either of which may be NULL.
/// `p_mult_fine` counts how often each fine entry is shared outside this operator: all ones in a serial run.
CEED_EXTERN int CeedOperatorMultigridLevelCreate(CeedOperator op_fine, CeedVector p_mult_fine,
                                                 CeedElemRestriction rstr_coarse, CeedBasis basis_coarse,
                                                 CeedOperator *op_coarse, CeedOperator *op_prolong,
                                                 CeedOperator *op_restrict);
/// The same, with the one-dimensional interpolation given as a row-major matrix, [fine nodes][coarse nodes].
CEED_EXTERN int CeedOperatorMultigridLevelCreateTensorH1(CeedOperator op_fine, CeedVector p_mult_fine,
                                                         CeedElemRestriction rstr_coarse, CeedBasis basis_coarse,
                                                         const CeedScalar *interp_c_to_f, CeedOperator *op_coarse,
                                                         CeedOperator *op_prolong, CeedOperator *op_restrict);
/// The same, with the interpolation of a whole element given.
CEED_EXTERN int CeedOperatorMultigridLevelCreateH1(CeedOperator op_fine, CeedVector p_mult_fine,
                                                   CeedElemRestriction rstr_coarse, CeedBasis basis_coarse,
                                                   const CeedScalar *interp_c_to_f, CeedOperator *op_coarse,
                                                   CeedOperator *op_prolong, CeedOperator *op_restrict);
/// Creates an approximate inverse of each element of a tensor-product operator, by fast diagonalisation.
CEED_EXTERN int CeedOperatorCreateFDMElementInverse(CeedOperator op, CeedOperator *fdm_inv, CeedRequest *request);

// Contexts

/// A new reference to the QFunction's context, or NULL.
CEED_EXTERN int CeedOperatorGetContext(CeedOperator op, CeedQFunctionContext *ctx);
/// A borrowed label for a registered field of the context, or NULL. A composite's label stands for that field in every
/// term that has it; ask for it again after adding a term. The functions that take one are in context_fields.h.
CEED_EXTERN int CeedOperatorGetContextFieldLabel(CeedOperator op, const char *field_name,
                                                 CeedContextFieldLabel *field_label);

// Queries

/// The operator's Ceed: a new reference, or borrowed.
CEED_EXTERN int CeedOperatorGetCeed(CeedOperator op, Ceed *ceed);
CEED_EXTERN Ceed CeedOperatorReturnCeed(CeedOperator op);
/// Whether the operator was made by `CeedOperatorCreateAtPoints`.
CEED_EXTERN int CeedOperatorIsAtPoints(CeedOperator op, bool *is_at_points);
/// The lengths of the active vectors, or -1 for a side with no active field. Either output may be NULL.
CEED_EXTERN int CeedOperatorGetActiveVectorLengths(CeedOperator op, CeedSize *input_size, CeedSize *output_size);
/// The number of elements, and of quadrature points in each (0 at points). Both are 0 until a field fixes them.
CEED_EXTERN int CeedOperatorGetNumElements(CeedOperator op, CeedInt *num_elem);
CEED_EXTERN int CeedOperatorGetNumQuadraturePoints(CeedOperator op, CeedInt *num_qpts);
/// A conventional count of the operations in one apply, for comparing rates. The QFunction needs an estimate.
CEED_EXTERN int CeedOperatorGetFlopsEstimate(CeedOperator op, CeedSize *flops);
/// The same for assembling the element matrices, the diagonal or the point blocks. The QFunction needs an estimate
/// unless its kept matrix can be reused.
CEED_EXTERN int CeedOperatorLinearAssembleGetFlopsEstimate(CeedOperator op, CeedSize *flops);
CEED_EXTERN int CeedOperatorLinearAssembleDiagonalGetFlopsEstimate(CeedOperator op, CeedSize *flops);
CEED_EXTERN int CeedOperatorLinearAssemblePointBlockDiagonalGetFlopsEstimate(CeedOperator op, CeedSize *flops);
/// Does nothing: Sheaf records no CUDA graphs of its own.
CEED_EXTERN int CeedOperatorSetEnableCudaGraph(CeedOperator op, bool enable_graph);
/// Borrowed arrays of the fields, in the QFunction's order. Any output may be NULL.
CEED_EXTERN int CeedOperatorGetFields(CeedOperator op, CeedInt *num_input_fields, CeedOperatorField **input_fields,
                                      CeedInt *num_output_fields, CeedOperatorField **output_fields);
/// The field of this name, borrowed, or NULL.
CEED_EXTERN int CeedOperatorGetFieldByName(CeedOperator op, const char *field_name, CeedOperatorField *op_field);
/// The parts of a field. The name is borrowed; the objects are new references.
CEED_EXTERN int CeedOperatorFieldGetName(CeedOperatorField op_field, const char **field_name);
CEED_EXTERN int CeedOperatorFieldGetElemRestriction(CeedOperatorField op_field, CeedElemRestriction *rstr);
CEED_EXTERN int CeedOperatorFieldGetBasis(CeedOperatorField op_field, CeedBasis *basis);
CEED_EXTERN int CeedOperatorFieldGetVector(CeedOperatorField op_field, CeedVector *vec);
/// All of them at once. Any output may be NULL.
CEED_EXTERN int CeedOperatorFieldGetData(CeedOperatorField op_field, const char **field_name, CeedElemRestriction *rstr,
                                         CeedBasis *basis, CeedVector *vec);

// Names and views

/// Copies a name; NULL or "" removes it.
CEED_EXTERN int CeedOperatorSetName(CeedOperator op, const char *name);
/// The name, or else the QFunction's, borrowed. An unnamed composite leaves `*name` alone.
CEED_EXTERN int CeedOperatorGetName(CeedOperator op, const char **name);
/// The indentation of views, in steps of two spaces.
CEED_EXTERN int CeedOperatorSetNumViewTabs(CeedOperator op, CeedInt num_tabs);
CEED_EXTERN int CeedOperatorGetNumViewTabs(CeedOperator op, CeedInt *num_tabs);
/// Prints the operator with all its fields, which must be set.
CEED_EXTERN int CeedOperatorView(CeedOperator op, FILE *stream);
/// Prints only the names of the operator and its terms.
CEED_EXTERN int CeedOperatorViewTerse(CeedOperator op, FILE *stream);

#endif
