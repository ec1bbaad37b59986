// Errors: a function returns a CEED_ERROR_ code and leaves its message with the calling thread. The entry point that
// the application called passes both to the handler.
#pragma once

#include <ceed/types.h>

typedef struct {
  const char *file;
  int line;
  int exact_code;      // if not 0, what the handler is told in place of the code that is returned
  void *object;        // if not NULL, the live object whose handler is to run
  char message[4096];  // long enough for the first few diagnostics of a compiler
} Failure;

Failure *LastFailure(void);
const char *FailureMessage(void);
void RecordFailureAt(const char *file, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));
#define RecordFailure(...) RecordFailureAt(__FILE__, __LINE__, __VA_ARGS__)

// Records a printf-style message and evaluates to `code`.
#define FAIL(code, ...) (RecordFailure(__VA_ARGS__), (code))

// Evaluates to the status of `call`. If that failed, its message gains a printf-style note of what it was about.
#define ABOUT(call, format, ...)                                                       \
  __extension__({                                                                      \
    const int about_status = (call);                                                   \
    if (about_status) RecordFailure("%s (" format ")", FailureMessage(), __VA_ARGS__); \
    about_status;                                                                      \
  })

// For work that goes on after a failure: the status whose message was recorded last.
static inline int LaterFailure(int status, int earlier) { return status ? status : earlier; }

#define TRY(call)                      \
  do {                                 \
    const int try_status = (call);     \
    if (try_status) return try_status; \
  } while (0)
