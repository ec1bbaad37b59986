// Code that is obtained on threads of its own, before it is asked for.
#pragma once

#include "gpu/runtime.h"
#include "jit/file.h"

// Hands over the code with this key, once it is ready, and says where it came from. False if there is none: whoever
// compiles it again learns why.
bool TakeEarlyCode(Runtime *runtime, Digest key, Bytes *code, const char **origin);
void ClearEarlyCode(Runtime *runtime);
