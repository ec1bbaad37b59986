// Reads whole files.
#pragma once

#include <stddef.h>

enum { MAX_FILE_BYTES = 64 << 20 };

// The caller frees `data`, which has a terminator after its `size` bytes.
typedef struct {
  char *data;
  size_t size;
} Bytes;

// Fails only for lack of memory: `data` is left NULL if the file is not regular, is too large, or cannot be read.
int ReadWholeFile(int descriptor, Bytes *contents);
