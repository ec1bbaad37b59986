// Watches the library's allocations, on the host and on the emulated device, and makes one of them fail.
// Every file of this program starts with this header, so that OK() repeats a call that was made to fail. Its
// arguments are then evaluated again.
#pragma once

#include "harness.h"

typedef struct {
  long num_requests, num_device_requests;  // so far; the first includes the second
  long num_live;
  size_t num_bytes;  // in all the requests
} Allocations;

// Starts counting from 0. The request with the number `doomed` fails; none does if that is negative.
void WatchAllocations(long doomed);
Allocations StopWatching(void);

// An error handler that stores the message and lets MustRepeat check how often it ran.
int CountError(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
               va_list *args);
// While watching, restarts the random numbers, so that a repeated call has the same arguments.
void BeginAttempt(int line);
// True if the doomed request made the call fail, and it said so properly. Any other failure ends the test.
bool MustRepeat(const char *file, int line, const char *call, int status);

#undef OK
#define OK(call)                                           \
  __extension__({                                          \
    do BeginAttempt(__LINE__);                             \
    while (MustRepeat(__FILE__, __LINE__, #call, (call))); \
  })
