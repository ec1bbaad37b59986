/// @file
/// What Sheaf adds to the interface of ceed.h.
#ifndef SHEAF_H
#define SHEAF_H

#include <ceed.h>

/// Sheaf's own version, as "major.minor.patch". CeedGetVersion() gives that of the interface.
CEED_EXTERN const char *SheafGetVersion(void);

/// Orders all later work of a CUDA or HIP Ceed on `stream`, a `cudaStream_t` or `hipStream_t` that stays the caller's.
/// NULL selects the default stream, as at first.
CEED_EXTERN int SheafSetStream(Ceed ceed, void *stream);

/// Prints the steps that an apply of `op` runs, for each sub-operator in turn. The text is for people, and may change.
CEED_EXTERN int SheafOperatorViewPlan(CeedOperator op, FILE *stream);

/// Prints, for each sub-operator in turn, the schedule of its apply and the source that a GPU generates for it. This
/// compiles the kernels, if no apply has yet. A CPU generates no source, and says so.
CEED_EXTERN int SheafOperatorViewSource(CeedOperator op, FILE *stream);

/// Prints what `sheaf info` does: the hardware, the resources, the reason for each that is missing, and the cache of
/// GPU kernels. It starts the GPU drivers that it finds. The text is for people, and may change.
CEED_EXTERN int SheafViewInfo(FILE *stream);

#endif
