// The mesh reader within one process, for libFuzzer and for tests that try thousands of files.
#pragma once

#include <stddef.h>

// NULL if the bytes are a good mesh, or else the message that refuses them.
const char *TryMesh(const void *data, size_t size);
