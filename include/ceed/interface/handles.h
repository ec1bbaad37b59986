/// @file
/// Linkage macros and the opaque handles.
#ifndef CEED_INTERFACE_HANDLES_H
#define CEED_INTERFACE_HANDLES_H

#include <ceed/types.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#ifdef CEED_SKIP_VISIBILITY
#define CEED_VISIBILITY(mode)
#else
#define CEED_VISIBILITY(mode) __attribute__((visibility(#mode)))
#endif

#ifdef __cplusplus
#define CEED_EXTERN extern "C" CEED_VISIBILITY(default)
#else
#define CEED_EXTERN extern CEED_VISIBILITY(default)
#endif

typedef struct Ceed_private *Ceed;
typedef struct CeedRequest_private *CeedRequest;
typedef struct CeedVector_private *CeedVector;
typedef struct CeedElemRestriction_private *CeedElemRestriction;
typedef struct CeedBasis_private *CeedBasis;
typedef struct CeedQFunctionField_private *CeedQFunctionField;
typedef struct CeedQFunction_private *CeedQFunction;
typedef struct CeedOperatorField_private *CeedOperatorField;
typedef struct CeedQFunctionContext_private *CeedQFunctionContext;
typedef struct CeedContextFieldLabel_private *CeedContextFieldLabel;
typedef struct CeedOperator_private *CeedOperator;
typedef struct CeedObject_private *CeedObject;
typedef struct CeedTensorContract_private *CeedTensorContract;
typedef struct CeedQFunctionAssemblyData_private *CeedQFunctionAssemblyData;
typedef struct CeedOperatorAssemblyData_private *CeedOperatorAssemblyData;

#endif
