// Values, types and texts that are compiled into applications, and so can never change.
#include <limits.h>
#include <string.h>

#include "harness.h"

#define HAS_TYPE(name, type) _Generic((name *)NULL, __typeof__(type) * : true, default : false)
#define CHECK_TEXT(actual, expected) CHECK(!strcmp(actual, expected))

TEST(EnumerationsKeepTheirValues) {
  CHECK(CEED_SCALAR_FP32 == 0 && CEED_SCALAR_FP64 == 1);
  CHECK(CEED_ERROR_SUCCESS == 0 && CEED_ERROR_MINOR == 1 && CEED_ERROR_DIMENSION == 2);
  CHECK(CEED_ERROR_INCOMPLETE == 3 && CEED_ERROR_INCOMPATIBLE == 4 && CEED_ERROR_ACCESS == 5);
  CHECK(CEED_ERROR_MAJOR == -1 && CEED_ERROR_BACKEND == -2 && CEED_ERROR_UNSUPPORTED == -3);
  CHECK(CEED_MEM_HOST == 0 && CEED_MEM_DEVICE == 1);
  CHECK(CEED_COPY_VALUES == 0 && CEED_USE_POINTER == 1 && CEED_OWN_POINTER == 2);
  CHECK(CEED_NORM_1 == 0 && CEED_NORM_2 == 1 && CEED_NORM_MAX == 2);
  CHECK(CEED_NOTRANSPOSE == 0 && CEED_TRANSPOSE == 1);
  CHECK(CEED_EVAL_NONE == 0 && CEED_EVAL_INTERP == 1 && CEED_EVAL_GRAD == 2);
  CHECK(CEED_EVAL_DIV == 4 && CEED_EVAL_CURL == 8 && CEED_EVAL_WEIGHT == 16);
  CHECK(CEED_GAUSS == 0 && CEED_GAUSS_LOBATTO == 1);
  CHECK(CEED_TOPOLOGY_LINE == 65536 && CEED_TOPOLOGY_TRIANGLE == 131073 && CEED_TOPOLOGY_QUAD == 131074);
  CHECK(CEED_TOPOLOGY_TET == 196611 && CEED_TOPOLOGY_PYRAMID == 196612 && CEED_TOPOLOGY_PRISM == 196613);
  CHECK(CEED_TOPOLOGY_HEX == 196614);
  CHECK(CEED_CONTEXT_FIELD_DOUBLE == 1 && CEED_CONTEXT_FIELD_INT32 == 2 && CEED_CONTEXT_FIELD_BOOL == 3);
  CHECK(CEED_DEBUG_COLOR_SUCCESS == 108 && CEED_DEBUG_COLOR_WARNING == 208 && CEED_DEBUG_COLOR_ERROR == 196);
  CHECK(CEED_DEBUG_COLOR_NONE == 255);
  CHECK(CEED_RESTRICTION_STANDARD == 1 && CEED_RESTRICTION_ORIENTED == 2 && CEED_RESTRICTION_CURL_ORIENTED == 3);
  CHECK(CEED_RESTRICTION_STRIDED == 4 && CEED_RESTRICTION_POINTS == 5);
  CHECK(CEED_FE_SPACE_H1 == 1 && CEED_FE_SPACE_HDIV == 2 && CEED_FE_SPACE_HCURL == 3);
}

TEST(TypesKeepTheirDefinitions) {
  CHECK(HAS_TYPE(CeedInt, int32_t) && HAS_TYPE(CeedSize, ptrdiff_t) && HAS_TYPE(CeedInt8, signed char));
  CHECK(HAS_TYPE(Ceed, struct Ceed_private *));
  CHECK(HAS_TYPE(CeedRequest, struct CeedRequest_private *));
  CHECK(HAS_TYPE(CeedVector, struct CeedVector_private *));
  CHECK(HAS_TYPE(CeedElemRestriction, struct CeedElemRestriction_private *));
  CHECK(HAS_TYPE(CeedBasis, struct CeedBasis_private *));
  CHECK(HAS_TYPE(CeedQFunctionField, struct CeedQFunctionField_private *));
  CHECK(HAS_TYPE(CeedQFunction, struct CeedQFunction_private *));
  CHECK(HAS_TYPE(CeedOperatorField, struct CeedOperatorField_private *));
  CHECK(HAS_TYPE(CeedQFunctionContext, struct CeedQFunctionContext_private *));
  CHECK(HAS_TYPE(CeedContextFieldLabel, struct CeedContextFieldLabel_private *));
  CHECK(HAS_TYPE(CeedOperator, struct CeedOperator_private *));
  CHECK(HAS_TYPE(CeedObject, struct CeedObject_private *));
  CHECK(HAS_TYPE(CeedTensorContract, struct CeedTensorContract_private *));
  CHECK(HAS_TYPE(CeedQFunctionAssemblyData, struct CeedQFunctionAssemblyData_private *));
  CHECK(HAS_TYPE(CeedOperatorAssemblyData, struct CeedOperatorAssemblyData_private *));
  CHECK(HAS_TYPE(CeedErrorHandler, int (*)(Ceed, const char *, int, const char *, int, const char *, va_list *)));
  CHECK(HAS_TYPE(CeedQFunctionUser, int (*)(void *, const CeedInt, const CeedScalar *const *, CeedScalar *const *)));
  CHECK(HAS_TYPE(CeedQFunctionContextDataDestroyUser, int (*)(void *)));
}

TEST(MacrosKeepTheirValues) {
  const bool is_double = HAS_TYPE(CeedScalar, double);
  CHECK(is_double || HAS_TYPE(CeedScalar, float));
  CHECK_EQUAL(CEED_SCALAR_TYPE, is_double ? CEED_SCALAR_FP64 : CEED_SCALAR_FP32);
  CHECK_EQUAL(CEED_EPSILON, is_double ? 1e-16 : 6e-08);
  CHECK_TEXT(CeedInt_FMT " " CeedSize_FMT " " CeedInt8_FMT, "d td d");
  CHECK(CEED_MAX_RESOURCE_LEN == 1024 && CEED_MAX_BACKEND_PRIORITY == UINT_MAX && CEED_ALIGN == 64);
  CHECK_EQUAL(CEED_COMPOSITE_MAX, 16);
  CHECK_EQUAL(CEED_FIELD_MAX, 16);
  CHECK_EQUAL(CEED_TAB_WIDTH, 2);
  CHECK(CeedIntPow(3, 4) == 81 && CeedIntPow(5, 0) == 1 && CeedIntMin(2, -1) == -1 && CeedIntMax(2, -1) == 2);
}

TEST(SentinelsAreDistinct) {
  const void *sentinels[] = {NULL,
                             CEED_VECTOR_ACTIVE,
                             CEED_VECTOR_NONE,
                             CEED_BASIS_NONE,
                             CEED_ELEMRESTRICTION_NONE,
                             CEED_QFUNCTION_NONE,
                             CEED_REQUEST_IMMEDIATE,
                             CEED_REQUEST_ORDERED};
  for (size_t i = 0; i < sizeof sentinels / sizeof *sentinels; i++)
    for (size_t j = 0; j < i; j++) CHECK(sentinels[i] != sentinels[j]);
  for (int i = 0; i < 3; i++) CHECK_EQUAL(CEED_STRIDES_BACKEND[i], 0);
}

TEST(TablesNameEveryValue) {
  CHECK_TEXT(CeedErrorTypes[CEED_ERROR_SUCCESS], "success");
  CHECK_TEXT(CeedErrorTypes[CEED_ERROR_MINOR], "generic minor error");
  CHECK_TEXT(CeedErrorTypes[CEED_ERROR_DIMENSION], "dimension mismatch");
  CHECK_TEXT(CeedErrorTypes[CEED_ERROR_INCOMPLETE], "object setup incomplete");
  CHECK_TEXT(CeedErrorTypes[CEED_ERROR_INCOMPATIBLE], "incompatible arguments");
  CHECK_TEXT(CeedErrorTypes[CEED_ERROR_ACCESS], "access lock in use");
  CHECK_TEXT(CeedErrorTypes[CEED_ERROR_MAJOR], "generic major error");
  CHECK_TEXT(CeedErrorTypes[CEED_ERROR_BACKEND], "internal backend error");
  CHECK_TEXT(CeedErrorTypes[CEED_ERROR_UNSUPPORTED], "operation unsupported by backend");
  CHECK_TEXT(CeedMemTypes[CEED_MEM_HOST], "host");
  CHECK_TEXT(CeedMemTypes[CEED_MEM_DEVICE], "device");
  CHECK_TEXT(CeedCopyModes[CEED_COPY_VALUES], "copy values");
  CHECK_TEXT(CeedCopyModes[CEED_USE_POINTER], "use pointer");
  CHECK_TEXT(CeedCopyModes[CEED_OWN_POINTER], "own pointer");
  CHECK_TEXT(CeedTransposeModes[CEED_TRANSPOSE], "transpose");
  CHECK_TEXT(CeedTransposeModes[CEED_NOTRANSPOSE], "no transpose");
  CHECK_TEXT(CeedEvalModes[CEED_EVAL_NONE], "none");
  CHECK_TEXT(CeedEvalModes[CEED_EVAL_INTERP], "interpolation");
  CHECK_TEXT(CeedEvalModes[CEED_EVAL_GRAD], "gradient");
  CHECK_TEXT(CeedEvalModes[CEED_EVAL_DIV], "divergence");
  CHECK_TEXT(CeedEvalModes[CEED_EVAL_CURL], "curl");
  CHECK_TEXT(CeedEvalModes[CEED_EVAL_WEIGHT], "quadrature weights");
  CHECK_TEXT(CeedQuadModes[CEED_GAUSS], "Gauss");
  CHECK_TEXT(CeedQuadModes[CEED_GAUSS_LOBATTO], "Gauss Lobatto");
  CHECK_TEXT(CeedElemTopologies[CEED_TOPOLOGY_LINE], "line");
  CHECK_TEXT(CeedElemTopologies[CEED_TOPOLOGY_TRIANGLE], "triangle");
  CHECK_TEXT(CeedElemTopologies[CEED_TOPOLOGY_QUAD], "quadrilateral");
  CHECK_TEXT(CeedElemTopologies[CEED_TOPOLOGY_TET], "tetrahedron");
  CHECK_TEXT(CeedElemTopologies[CEED_TOPOLOGY_PYRAMID], "pyramid");
  CHECK_TEXT(CeedElemTopologies[CEED_TOPOLOGY_PRISM], "prism");
  CHECK_TEXT(CeedElemTopologies[CEED_TOPOLOGY_HEX], "hexahedron");
  CHECK_TEXT(CeedContextFieldTypes[CEED_CONTEXT_FIELD_DOUBLE], "double");
  CHECK_TEXT(CeedContextFieldTypes[CEED_CONTEXT_FIELD_INT32], "int32");
  CHECK_TEXT(CeedFESpaces[CEED_FE_SPACE_H1], "H^1 space");
  CHECK_TEXT(CeedFESpaces[CEED_FE_SPACE_HDIV], "H(div) space");
  CHECK_TEXT(CeedFESpaces[CEED_FE_SPACE_HCURL], "H(curl) space");
  CHECK_TEXT(CeedContextFieldTypes[CEED_CONTEXT_FIELD_BOOL], "bool");
  CHECK_TEXT(CeedContextFieldTypes[CEED_CONTEXT_FIELD_FLOAT], "float");
  CHECK_TEXT(CeedRestrictionTypes[CEED_RESTRICTION_STANDARD], "standard");
  CHECK_TEXT(CeedRestrictionTypes[CEED_RESTRICTION_POINTS], "points");
}
