// Wrong command lines.
#pragma once

// Prints "sheaf: " and the message to stderr, and exits with status 2.
_Noreturn void FailUsage(const char *format, ...) __attribute__((format(printf, 1, 2)));
