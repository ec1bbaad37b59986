// The clock, and signs of life during long jobs.
#pragma once

// Seconds since the first call.
double Seconds(void);
// Prints a line to stderr, unless the job is young or the last such line is recent.
void Progress(const char *format, ...) __attribute__((format(printf, 1, 2)));
