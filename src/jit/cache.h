// Compiled kernels on disk. The cache only saves time: whatever goes wrong with it, a kernel is compiled again.
#pragma once

#include "jit/file.h"
#include "jit/sha256.h"

// Leaves `code->data` NULL unless an intact entry exists. Fails only for lack of memory.
int CacheLoad(Digest key, Bytes *code);
void CacheStore(Digest key, Bytes code);
