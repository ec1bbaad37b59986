// The command has one job, so any failure ends it.
#pragma once

// Prints "sheaf: " and the message to stderr, and exits with status 1.
_Noreturn void Fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
// The same for a wrong command line, with status 2.
_Noreturn void FailUsage(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Takes the result of a function of libsheaf_fem.
void Require(int status);
