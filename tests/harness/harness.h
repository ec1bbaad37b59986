// The test suite's runner. Each test gets a fresh Ceed on the resource named on the command line, with errors stored.
// A failed check ends the test at once, from any depth.
#pragma once

#include <ceed.h>
#include <ceed/backend.h>
#include <stdbool.h>
#include <stdint.h>

void RegisterTest(const char *file, const char *name, void (*body)(Ceed));
_Noreturn void FailTest(const char *file, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));
_Noreturn void SkipTest(const char *reason);
// Sets text to print if the test fails from here on, such as which of many cases it had reached.
void NoteOnFailure(const char *format, ...) __attribute__((format(printf, 1, 2)));
// An error handler for any other Ceed that a test creates.
int PrintError(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
               va_list *args);

#define TEST(name)                                                                                       \
  static void name(Ceed ceed);                                                                           \
  __attribute__((constructor)) static void Register##name(void) { RegisterTest(__FILE__, #name, name); } \
  static void name(__attribute__((unused)) Ceed ceed)

void CheckSuccess(const char *file, int line, const char *call, int status);
void CheckFailure(const char *file, int line, const char *call, int status, int code, const char *phrase);
void CheckNear(const char *file, int line, const char *what, double actual, double expected, double tolerance);

#define CHECK(condition) ((condition) ? (void)0 : FailTest(__FILE__, __LINE__, "%s", #condition))
#define OK(call) CheckSuccess(__FILE__, __LINE__, #call, (call))
// The call must return `code` and store a message that contains `phrase`.
#define REFUSED(call, code, phrase) CheckFailure(__FILE__, __LINE__, #call, (call), (code), (phrase))
#define CHECK_NEAR(actual, expected, tolerance) \
  CheckNear(__FILE__, __LINE__, #actual, (actual), (expected), (tolerance))
#define CHECK_EQUAL(actual, expected) CHECK_NEAR(actual, expected, 0)

// A tolerance that follows the precision: ROUNDING(100) is 1e-14 in a double build.
#define ROUNDING(units) ((units)*CEED_EPSILON)

const char *TestResource(void);
bool IsGpu(Ceed ceed);

// Zero-filled memory that is freed when the test ends.
void *Scratch(size_t count, size_t size);
#define SCRATCH(type, count) ((type *)Scratch((count), sizeof(type)))
size_t MarkScratch(void);
void ReleaseScratch(size_t mark);  // frees what was taken since the mark

// A sequence that restarts with each test.
void SeedRandom(uint64_t seed);
int RandomInt(int low, int high);          // both included
CeedScalar RandomScalar(void);             // in [-1, 1)
CeedScalar *RandomArray(CeedSize length);  // scratch

double Dot(CeedSize length, const CeedScalar *x, const CeedScalar *y);

CeedVector VectorFrom(Ceed ceed, CeedSize length, const CeedScalar *values);
CeedVector RandomVector(Ceed ceed, CeedSize length);
CeedScalar *VectorValues(CeedVector vector);  // a scratch copy
// Every entry must agree to `tolerance` times the largest expected entry, or times 1 if that is more.
void CheckVector(const char *file, int line, CeedVector actual, const CeedScalar *expected, double tolerance);
#define CHECK_VECTOR(actual, expected, tolerance) CheckVector(__FILE__, __LINE__, (actual), (expected), (tolerance))
