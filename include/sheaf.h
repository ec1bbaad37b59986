/// @file
/// What Sheaf adds to the interface of ceed.h.
#ifndef SHEAF_H
#define SHEAF_H

#include <ceed.h>
#include <sheaf/source.h>

/// Sheaf's own version, as "major.minor.patch". CeedGetVersion() gives that of the interface.
CEED_EXTERN const char *SheafGetVersion(void);

/// As CeedInit(), but a failure runs no error handler, and so never ends the program. `*reason` then says why, until
/// the thread next calls the library. `reason` may be NULL.
CEED_EXTERN int SheafTryInit(const char *resource, Ceed *ceed, const char **reason);

/// The handler that CeedSetErrorHandler() was given last, or else the first.
CEED_EXTERN int SheafGetErrorHandler(Ceed ceed, CeedErrorHandler *handler);

/// The number of the GPU that a Ceed uses, or -1 on a CPU.
CEED_EXTERN int SheafGetDeviceId(Ceed ceed, int *device_id);

/// Returns once the Ceed's GPU has run all that is queued on any stream. On a CPU it does nothing.
CEED_EXTERN int SheafSynchronize(Ceed ceed);

/// Orders all later work of a CUDA or HIP Ceed on `stream`, a `cudaStream_t` or `hipStream_t` that stays the caller's.
/// NULL selects the default stream, as at first.
CEED_EXTERN int SheafSetStream(Ceed ceed, void *stream);

/// The sum of x[i] y[i], taken in double precision and by blocks, so that its rounding error hardly grows with the
/// length. On any one resource, the same call gives the same bits.
CEED_EXTERN int SheafVectorDot(CeedVector x, CeedVector y, double *dot);

/// One step of SheafVectorFuse(), which names either `w` or `dot`.
typedef struct {
  CeedVector w;  ///< becomes alpha x y + beta w, entry by entry. With beta = 0 its old values are not read.
  CeedScalar alpha, beta;
  CeedVector x, y;  ///< an update may leave y NULL, for ones
  double *dot;      ///< becomes the dot product of x and y, as by SheafVectorDot()
} SheafVectorStep;

/// Does the steps in order, in one pass over memory and one GPU launch for every 8 of them. The vectors have one Ceed
/// and one length, and any may coincide. Only a dot product waits for a GPU. The heart of conjugate gradients is:
///
///     SheafVectorFuse(4, (SheafVectorStep[]){{.w = u, .alpha = a, .x = p, .beta = 1},
///                                            {.w = r, .alpha = -a, .x = Ap, .beta = 1},
///                                            {.w = z, .alpha = 1, .x = inverse_diagonal, .y = r},
///                                            {.dot = &energy, .x = r, .y = z}});
CEED_EXTERN int SheafVectorFuse(CeedInt num_steps, const SheafVectorStep *steps);

/// A matrix of any shape in compressed sparse rows, for products where the resource computes.
typedef struct SheafSparse_private *SheafSparse;

/// Copies a pattern from the host, laid out as by SheafCsrGetPattern(), though a row's columns may come in any order
/// and repeat. It keeps a reference to `values`, which has an entry for each column index and may change at any time.
CEED_EXTERN int SheafSparseCreate(Ceed ceed, CeedInt num_rows, CeedInt num_columns, const int64_t *row_offsets,
                                  const CeedInt *columns, CeedVector values, SheafSparse *matrix);
/// Frees the pattern, drops its reference to the values, and sets `*matrix` to NULL.
CEED_EXTERN int SheafSparseDestroy(SheafSparse *matrix);
/// y = alpha A x + beta y, bitwise repeatably, for distinct vectors of exactly the matrix's lengths. With beta = 0 the
/// old values of y are not read.
CEED_EXTERN int SheafSparseApply(SheafSparse matrix, CeedScalar alpha, CeedVector x, CeedScalar beta, CeedVector y);

/// An operator's matrix in compressed sparse rows, with the entries that elements share summed. This holds the pattern,
/// which is found once; the values go in a vector of the caller's, as often as they change.
///
///     SheafCsrCreate(op, &csr);
///     SheafCsrGetSize(csr, &num_rows, &num_columns, &num_nonzeros);
///     SheafCsrGetPattern(csr, CEED_MEM_HOST, &row_offsets, &columns);
///     CeedVectorCreate(ceed, num_nonzeros, &values);
///     SheafCsrAssemble(csr, values);  // again at each Newton step
typedef struct SheafCsr_private *SheafCsr;

/// Finds the pattern of any operator that CeedOperatorLinearAssemble() takes, in time linear in the entries of its
/// element matrices. It keeps a scalar and an index for each of those. There may be at most 2^31 - 1 nonzeros.
CEED_EXTERN int SheafCsrCreate(CeedOperator op, SheafCsr *csr);
/// Frees the pattern, drops its reference to the operator, and sets `*csr` to NULL.
CEED_EXTERN int SheafCsrDestroy(SheafCsr *csr);
/// Rows follow the active output, and columns the active input. Any output may be NULL.
CEED_EXTERN int SheafCsrGetSize(SheafCsr csr, CeedSize *num_rows, CeedSize *num_columns, CeedSize *num_nonzeros);
/// Row r has positions row_offsets[r] up to row_offsets[r + 1] of `columns`, which ascend, and of the values. Both
/// arrays are borrowed until the pattern is destroyed. Either output may be NULL.
CEED_EXTERN int SheafCsrGetPattern(SheafCsr csr, CeedMemType mem_type, const int64_t **row_offsets,
                                   const CeedInt **columns);
/// Overwrites `values` with the operator's present values, on the side where the resource computes, and bitwise
/// repeatably if it is deterministic. Only the first call allocates. Passive vectors and contexts may change between
/// calls; a new term, or a new restriction or basis for an active field, is refused with CEED_ERROR_INCOMPATIBLE.
CEED_EXTERN int SheafCsrAssemble(SheafCsr csr, CeedVector values);

/// Prints the steps that an apply of `op` runs, for each sub-operator in turn. The text is for people, and may change.
CEED_EXTERN int SheafOperatorViewPlan(CeedOperator op, FILE *stream);

/// Prints, for each sub-operator in turn, the schedule of its apply and the source that a GPU generates for it. This
/// compiles the kernels, if no apply has yet. A CPU generates no source, and says so.
CEED_EXTERN int SheafOperatorViewSource(CeedOperator op, FILE *stream);

/// Prints what `sheaf info` does: the hardware, the resources, the reason for each that is missing, and the cache of
/// compiled code. It starts the GPU drivers that it finds. The text is for people, and may change.
CEED_EXTERN int SheafViewInfo(FILE *stream);

#endif
