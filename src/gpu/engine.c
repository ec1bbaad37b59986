// The GPU engine's methods.
#include "base/status.h"
#include "gpu/device.h"

int CudaEngineCheck(void) { return FAIL(CEED_ERROR_BACKEND, "CUDA is not available"); }
int HipEngineCheck(void) { return FAIL(CEED_ERROR_BACKEND, "HIP is not available"); }
int CudaEngineCreate(const EngineOptions *options, Engine **engine) { return (void)options, (void)engine, CudaEngineCheck(); }
int HipEngineCreate(const EngineOptions *options, Engine **engine) { return (void)options, (void)engine, HipEngineCheck(); }
