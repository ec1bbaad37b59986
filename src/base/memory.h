// Every host allocation of the library. Each can fail, and each result is released with free().
#pragma once

#include <stddef.h>

#include "base/status.h"

// Zero-filled; a count of 0 still gives a block.
void *AllocateZeroed(size_t count, size_t size);
// Not initialised, and aligned to a cache line.
void *AllocateAligned(size_t count, size_t size);
// `block` is the address of a pointer, which is left alone on failure.
int Reallocate(size_t count, size_t size, void *block);

// These take the address of a typed pointer and evaluate to a status.
#define NEW(count, out) ((*(out) = AllocateZeroed((count), sizeof **(out))) ? 0 : CEED_ERROR_MAJOR)
#define NEW_ALIGNED(count, out) ((*(out) = AllocateAligned((count), sizeof **(out))) ? 0 : CEED_ERROR_MAJOR)
#define RESIZE(count, block) Reallocate((count), sizeof **(block), (block))

void FreeAll(size_t count, void *const *blocks);
#define FREE_ALL(...) FreeAll(sizeof((void *[]){__VA_ARGS__}) / sizeof(void *), (void *[]){__VA_ARGS__})

int CopyString(const char *text, char **copy);
