// What the fuzz targets share. A target aborts if a promise is broken; sanitizers see the rest.
#pragma once

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size);

#define ENSURE(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

// A folder of this process's own, which is removed at exit with the files in it.
const char *PrivateFolder(void);
// Writes a file there, and gives its path until the next call.
const char *WritePrivateFile(const char *name, const void *data, size_t size);
