// SHA-256, which names and checks cached kernels.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  unsigned char bytes[32];
} Digest;

typedef struct {
  uint32_t state[8];
  uint64_t length;
  unsigned char block[64];
} Hash;

Hash HashStart(void);
void HashBytes(Hash *hash, const void *data, size_t size);
// Includes the terminator, so that no two lists of strings hash alike.
void HashString(Hash *hash, const char *text);
Digest HashFinish(Hash hash);
