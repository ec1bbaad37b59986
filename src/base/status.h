// Errors below the interface: a function returns a CEED_ERROR_ code and leaves its message with the calling thread.
// The interface layer passes both to the user's handler, once.
#pragma once

#include <ceed/types.h>

void RecordFailure(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *FailureMessage(void);

// Records a printf-style message and evaluates to `code`.
#define FAIL(code, ...) (RecordFailure(__VA_ARGS__), (code))

#define TRY(call)                      \
  do {                                 \
    const int try_status = (call);     \
    if (try_status) return try_status; \
  } while (0)
