// A growing string. Appending never fails on the spot: the first failure is kept in `status`.
#pragma once

#include <stdio.h>

typedef struct {
  char *data;  // NULL while empty; the owner frees it
  size_t length, capacity;
  int status;
} Text;

void TextAppend(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Prints the text if it is whole, frees it, and gives its status.
int TextFlush(Text *text, FILE *stream);
