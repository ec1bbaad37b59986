// What is fixed when the library is built: versions, and the names of enumeration values.
#include <sheaf.h>

#include "api/object.h"

int CeedGetVersion(int *major, int *minor, int *patch, bool *release) {
  if (major) *major = CEED_VERSION_MAJOR;
  if (minor) *minor = CEED_VERSION_MINOR;
  if (patch) *patch = CEED_VERSION_PATCH;
  if (release) *release = CEED_VERSION_RELEASE;
  return 0;
}

const char *SheafGetVersion(void) { return SHEAF_VERSION; }

int CeedGetGitVersion(const char **git_version) {
  REQUIRE_POINTERS(git_version);
  *git_version = "sheaf-" SHEAF_VERSION;
  return 0;
}

int CeedGetBuildConfiguration(const char **build_config) {
  REQUIRE_POINTERS(build_config);
#ifdef CEED_SCALAR_IS_FP64
  *build_config = "Sheaf " SHEAF_VERSION ", double precision, compiler " __VERSION__;
#else
  *build_config = "Sheaf " SHEAF_VERSION ", single precision, compiler " __VERSION__;
#endif
  return 0;
}

int CeedGetScalarType(CeedScalarType *scalar_type) {
  REQUIRE_POINTERS(scalar_type);
  *scalar_type = CEED_SCALAR_TYPE;
  return 0;
}

// In order of code, from CEED_ERROR_UNSUPPORTED up.
static const char *const error_types[] = {
    "operation unsupported by backend",
    "internal backend error",
    "generic major error",
    "success",
    "generic minor error",
    "dimension mismatch",
    "object setup incomplete",
    "incompatible arguments",
    "access lock in use",
};
const char *const *CeedErrorTypes = &error_types[-CEED_ERROR_UNSUPPORTED];

// The lengths of these tables are part of the binary interface, since an executable may hold a copy of one.
const char *const CeedMemTypes[] = {[CEED_MEM_HOST] = "host", [CEED_MEM_DEVICE] = "device"};

const char *const CeedCopyModes[] = {
    [CEED_COPY_VALUES] = "copy values", [CEED_USE_POINTER] = "use pointer", [CEED_OWN_POINTER] = "own pointer"};

const char *const CeedTransposeModes[] = {[CEED_NOTRANSPOSE] = "no transpose", [CEED_TRANSPOSE] = "transpose"};

const char *const CeedEvalModes[] = {
    [CEED_EVAL_NONE] = "none",     [CEED_EVAL_INTERP] = "interpolation",
    [CEED_EVAL_GRAD] = "gradient", [CEED_EVAL_DIV] = "divergence",
    [CEED_EVAL_CURL] = "curl",     [CEED_EVAL_WEIGHT] = "quadrature weights",
};

const char *const CeedQuadModes[] = {[CEED_GAUSS] = "Gauss", [CEED_GAUSS_LOBATTO] = "Gauss Lobatto"};

const char *const CeedElemTopologies[] = {
    [CEED_TOPOLOGY_LINE] = "line",       [CEED_TOPOLOGY_TRIANGLE] = "triangle", [CEED_TOPOLOGY_QUAD] = "quadrilateral",
    [CEED_TOPOLOGY_TET] = "tetrahedron", [CEED_TOPOLOGY_PYRAMID] = "pyramid",   [CEED_TOPOLOGY_PRISM] = "prism",
    [CEED_TOPOLOGY_HEX] = "hexahedron",
};

#define NAME_TYPE(N, T, type, text) [type] = (text),
const char *const CeedContextFieldTypes[] = {CEED_CONTEXT_FIELD_TYPE_LIST(NAME_TYPE)};

const char *const CeedRestrictionTypes[] = {[CEED_RESTRICTION_STANDARD] = "standard",
                                            [CEED_RESTRICTION_ORIENTED] = "oriented",
                                            [CEED_RESTRICTION_CURL_ORIENTED] = "curl oriented",
                                            [CEED_RESTRICTION_STRIDED] = "strided",
                                            [CEED_RESTRICTION_POINTS] = "points"};
