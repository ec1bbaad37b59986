// Failure and memory. The command has one job, so any failure ends it, and callers check nothing.
#pragma once

#include <stddef.h>

enum { EXIT_USAGE = 2 };

// Prints "sheaf: " and the message to stderr, and exits with EXIT_FAILURE.
_Noreturn void Fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
// The same for a wrong command line, with EXIT_USAGE.
_Noreturn void FailUsage(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Zeroed, and never NULL.
void *Allocate(size_t count, size_t size) __attribute__((returns_nonnull));
// Makes room for `count` items in an array that may be NULL, at least doubling `*capacity` if it must grow.
void *Reserve(void *array, size_t *capacity, size_t count, size_t size) __attribute__((returns_nonnull));
void Release(void *array);
