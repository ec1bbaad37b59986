// Writes a file whole or not at all: beside its place, to which it then moves.
#pragma once

#include <stdio.h>

typedef struct {
  FILE *file;
  const char *path;
  char *target, *temporary;  // `target` is where `path` leads
} Replacement;

// Fails unless `path`, which is borrowed, can be replaced. Release, or a failure, leaves no trace.
Replacement *ReplacementStart(const char *path);
// Fails with the cause in errno.
_Noreturn void FailWrite(const Replacement *replacement);
// Puts the new file in place, with the permissions of the old, and releases the replacement.
void ReplacementFinish(Replacement *replacement);
