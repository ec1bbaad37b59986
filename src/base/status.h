// Errors below the interface: a function returns a CEED_ERROR_ code and leaves its message with the calling thread.
// The interface layer passes both to the user's handler, once.
#pragma once

#include <ceed/types.h>

void RecordFailure(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *FailureMessage(void);

// Records a printf-style message and evaluates to `code`.
#define FAIL(code, ...) (RecordFailure(__VA_ARGS__), (code))

// Evaluates to the status of `call`. If that failed, its message gains a printf-style note of what it was about.
#define ABOUT(call, format, ...)                                                       \
  __extension__({                                                                      \
    const int about_status = (call);                                                   \
    if (about_status) RecordFailure("%s (" format ")", FailureMessage(), __VA_ARGS__); \
    about_status;                                                                      \
  })

#define TRY(call)                      \
  do {                                 \
    const int try_status = (call);     \
    if (try_status) return try_status; \
  } while (0)
