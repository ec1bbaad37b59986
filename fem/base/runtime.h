// Failure and memory. A failure jumps back to the public function in progress, which frees whatever the call has
// allocated and returns an error, so inner code checks nothing:
//
//     int SheafMeshRead(const char *path, SheafMesh *mesh) {
//       BEGIN_CALL();
//       *mesh = GmshRead(path);
//       return EndCall();
//     }
//
// Store new memory in an older object only after the last step that can fail, or build it in a call of its own.
// Never fail inside a function that other code, such as the Ceed library, has called: the jump would skip its frames.
#pragma once

#include <setjmp.h>
#include <stddef.h>

#ifndef __clang__
#pragma GCC diagnostic ignored "-Wclobbered"  // no local variable is read after the jump
#endif

typedef struct Allocation {
  _Alignas(max_align_t) struct Allocation *previous;
  struct Allocation *next;  // the ring of the call that allocated it; NULL once that has ended
  void (*clear)(void *);
} Allocation;

typedef struct Call {
  jmp_buf escape;
  Allocation allocations;
  struct Call *outer;
} Call;

// Calls may nest. What an inner one has allocated outlives a failure of the outer.
#define BEGIN_CALL() \
  Call call;         \
  EnterCall(&call);  \
  if (setjmp(call.escape)) return AbandonCall()
// Returns success.
int EndCall(void);
void EnterCall(Call *call);
int AbandonCall(void);

// The arguments may include SheafFemGetErrorMessage().
_Noreturn void Fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define REQUIRE_ARGUMENT(pointer) ((pointer) ? (void)0 : Fail("%s: %s is NULL", __func__, #pointer))
// Fails with the same message if an inner call has.
void Require(int status);

// Zeroed, and never NULL. Only Release can free it.
void *Allocate(size_t count, size_t size) __attribute__((returns_nonnull));
// A zeroed object that holds what is not memory, such as files or Ceed objects. `clear` runs once, at Release or when
// the call fails, and before any of the call's memory is freed. It must not fail, but may Release.
void *AllocateOwner(size_t size, void (*clear)(void *)) __attribute__((returns_nonnull));
void *Duplicate(const void *array, size_t count, size_t size) __attribute__((returns_nonnull));
// Makes room for `count` items in an array that may be NULL, at least doubling `*capacity` if it must grow.
void *Reserve(void *array, size_t *capacity, size_t count, size_t size) __attribute__((returns_nonnull));
// Takes NULL too, and needs no call in progress.
void Release(void *array);
