// Reads whole files.
#pragma once

#include <stddef.h>

// The caller frees `data`, which has a terminator after its `size` bytes.
typedef struct {
  char *data;
  size_t size;
} Bytes;

// Fails only for lack of memory: `data` is left NULL if the file is not a regular one of at most 64 MiB that can be
// read.
int ReadWholeFile(int descriptor, Bytes *contents);
