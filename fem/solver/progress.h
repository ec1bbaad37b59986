// The clock, and signs of life during long jobs.
#pragma once

#include <sheaf/fem.h>

double Seconds(void);
// Passes a line to the options' function, if there is one, and fails if that asks to stop.
void Progress(const SheafSolveOptions *options, const char *format, ...) __attribute__((format(printf, 2, 3)));
