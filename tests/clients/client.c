// A program that is both C99 and C++11, and uses every public header and macro. Any warning fails its build.
#include <ceed.h>
#include <ceed/backend.h>
#include <ceed/jit-tools.h>
#include <sheaf.h>
#include <string.h>

#if !CEED_VERSION_GE(0, 13, 0) || !CEED_VERSION_GE(1, 1, 2) || CEED_VERSION_GE(1, 2, 0)
#error "Applications must take their branch for 1.1"
#endif

CEED_QFUNCTION_HELPER CeedScalar Twice(CeedScalar x) { return 2 * x; }

CEED_QFUNCTION(Double)(CEED_UNUSED void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  CeedPragmaSIMD
  for (CeedInt i = 0; i < Q; i++) out[0][i] = Twice(in[0][i]);
  return 0;
}

// clang-format off
CeedPragmaOptimizeOff
static int Relay(int status) {
  CeedCallBackend(status);
  return 0;
}
CeedPragmaOptimizeOn

static int UseMemory(Ceed ceed) {
  // clang-format on
  CeedScalar *aligned, *zeroed;
  CeedCall(CeedMalloc(3, &aligned));
  CeedCall(CeedCalloc(2, &zeroed));
  aligned[0] = 5;
  CeedScalarSwap(aligned[0], zeroed[1]);
  CeedCallBackend(CeedRealloc(1000, &zeroed));
  CeedPragmaAtomic zeroed[1] += 1;
  CeedPragmaCritical(client) zeroed[0] += 2;
  CeedCheck((uintptr_t)aligned % CEED_ALIGN == 0 && aligned[0] == 0 && zeroed[0] == 2 && zeroed[1] == 6, ceed,
            CEED_ERROR_MAJOR, "Wrong memory");
  CeedCall(CeedFree(&aligned));
  CeedCall(CeedFree(&zeroed));
  CeedCheck(!zeroed, ceed, CEED_ERROR_MAJOR, "The pointer was kept");
  return 0;
}

static int UseQFunction(Ceed ceed) {
  CeedQFunction qfunction;
  CeedVector u, v;
  CeedScalar norm;
  CeedCall(CeedQFunctionCreateInterior(ceed, 1, Double, Double_loc, &qfunction));
  CeedCall(CeedQFunctionAddInput(qfunction, "u", 1, CEED_EVAL_NONE));
  CeedCall(CeedQFunctionAddOutput(qfunction, "v", 1, CEED_EVAL_NONE));
  CeedCall(CeedVectorCreate(ceed, 5, &u));
  CeedCall(CeedVectorCreate(ceed, 5, &v));
  CeedCall(CeedVectorSetValue(u, 3));
  CeedCall(CeedQFunctionApply(qfunction, 5, &u, &v));
  CeedCall(CeedVectorNorm(v, CEED_NORM_1, &norm));
  CeedCheck(norm == 30, ceed, CEED_ERROR_MAJOR, "The norm is %g", (double)norm);
  CeedCall(CeedVectorDestroy(&u));
  CeedCall(CeedVectorDestroy(&v));
  return CeedQFunctionDestroy(&qfunction);
}

int main(void) {
  Ceed ceed;
  CeedCall(CeedInit("/cpu/self", &ceed));
  CeedDebugEnv("Sheaf %s", SheafGetVersion());
  size_t count;
  char **old_names, *const *new_names;
  CeedCall(CeedRegistryGetList(&count, &old_names, NULL) || CeedRegistryGetList(&count, &new_names, NULL));
  CeedCheck(!strcmp(old_names[0], new_names[0]), ceed, CEED_ERROR_MAJOR, "The lists differ");
  CeedCall(CeedFree(&old_names) || CeedFree(&new_names));
  CeedCall(UseMemory(ceed));
  CeedCall(UseQFunction(ceed));
  CeedCall(CeedSetErrorHandler(ceed, CeedErrorReturn));
  const bool is_right = Relay(CEED_ERROR_MINOR) == CEED_ERROR_BACKEND && strchr(SheafGetVersion(), '.') &&
                        SheafSetStream(ceed, NULL) == CEED_ERROR_UNSUPPORTED &&
                        CeedSetBackendFunction(ceed, "Ceed", ceed, "Destroy", Relay) == CEED_ERROR_UNSUPPORTED;
  if (!is_right) CeedWarn("A call gave the wrong result");
  CeedCall(CeedDestroy(&ceed));
  return !is_right;
}
