// The fast CPU engine.
#include "plan/engine.h"

int CpuEngineCreate(const EngineOptions *options, Engine **engine) { return ReferenceEngineCreate(options, engine); }
