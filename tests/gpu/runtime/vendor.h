// The calls that an application would make to its GPU's own libraries, found in those that Sheaf has loaded.
#pragma once

#include "harness.h"

bool IsCuda(void);
// Writes the address of a function to the pointer at `slot`; false if the library lacks it.
bool FindCall(const char *name, void *slot);

// Calls a function that returns 0 for success, with these types of parameters.
#define VENDOR(name, parameters, ...)   \
  do {                                  \
    int(*call) parameters; /* NOLINT */ \
    CHECK(FindCall(name, &call));       \
    CHECK_EQUAL(call(__VA_ARGS__), 0);  \
  } while (0)

// Makes the first device current, as the CUDA runtime would.
void SelectFirstDevice(void);
// It does not wait for the default stream, nor that for it. Skips the test except on CUDA.
void *NewStream(void);
void *NewDeviceArray(const void *host, size_t bytes);
void FreeDeviceArray(void *data);
CeedScalar *DeviceValues(const CeedScalar *data, CeedSize length);  // a scratch copy, by the default stream
