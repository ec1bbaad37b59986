// Runs a grid, a block at a time. Each thread is a fiber that goes on until it must wait, so that a missing barrier
// shows as a wrong result in one order of the threads or the other (SHEAF_EMULATOR_REVERSE=1).
#define _GNU_SOURCE
#include <fenv.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "driver.h"

enum { MAX_THREADS = 1024, MAX_LANES = 64, STACK_BYTES = 1 << 20 };
typedef unsigned long long Bits;
typedef enum { READY, AT_WARP_BARRIER, AT_BLOCK_BARRIER, FINISHED } State;

// For __builtin_setjmp, which unlike swapcontext makes no system call.
typedef void *Place[5];

typedef struct {
  Place place;
  bool is_started;
  State state;
  int line;          // of a block barrier
  Bits mask, value;  // of a warp barrier
  Bits received[MAX_LANES];
} Fiber;

static Fiber fibers[MAX_THREADS], *running;
static Place scheduler;
static const Launch *launch;
static bool is_reversed;

static void Fail(const char *what, const char *file, int line) {
  fprintf(stderr, "\nemulator: %s in %s, block %u, thread %u", what, launch->function->name, launch->machine->block.x,
          launch->machine->thread.x);
  if (line) fprintf(stderr, " (%s:%d)", file, line);
  fprintf(stderr, "\n");
  abort();
}

// NOLINTNEXTLINE(bugprone-signal-handler): the process is about to end
static void ReportFault(int signal) { (void)signal, Fail("illegal address", NULL, 0); }

__attribute__((noinline, noreturn)) static void Jump(Place place) { __builtin_longjmp(place, 1); }

__attribute__((noinline)) static void Yield(State state) {
  running->state = state;
  if (!__builtin_setjmp(running->place)) Jump(scheduler);
}

static void RunThreads(void) {
  for (;;) {
    launch->function->entry->call(launch->parameters);
    Yield(FINISHED);
  }
}

static void Start(Fiber *fiber) {
  static ucontext_t context;
  char *stack = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (stack == MAP_FAILED || mprotect(stack, getpagesize(), PROT_NONE) || getcontext(&context))
    Fail("no stack", NULL, 0);
  context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
  makecontext(&context, RunThreads, 0);
  fiber->is_started = true;
  setcontext(&context);
}

__attribute__((noinline)) static void Resume(Fiber *fiber) {
  running = fiber;
  launch->machine->thread.x = (unsigned)(fiber - fibers);
  if (__builtin_setjmp(scheduler)) return;
  if (!running->is_started) Start(running);
  Jump(running->place);
}

static void SyncBlock(int line) {
  running->line = line;
  Yield(AT_BLOCK_BARRIER);
}

static const Bits *Exchange(Bits mask, Bits value) {
  if (!(mask >> launch->machine->thread.x % launch->machine->warp_size & 1))
    Fail("a lane is not in its own mask", NULL, 0);
  running->mask = mask, running->value = value;
  Yield(AT_WARP_BARRIER);
  return running->received;
}

static unsigned InOrder(unsigned i, unsigned count) { return is_reversed ? count - 1 - i : i; }

// Lets the lanes of `mask` go on if all have arrived or finished. The value of any other lane is poison.
static bool ReleaseLanes(Fiber *lanes, unsigned num_lanes, Bits mask) {
  Bits values[MAX_LANES];
  memset(values, POISON, sizeof values);
  for (unsigned l = 0; l < num_lanes; l++) {
    if (!(mask >> l & 1) || lanes[l].state == FINISHED) continue;
    if (lanes[l].state != AT_WARP_BARRIER || lanes[l].mask != mask) return false;
    values[l] = lanes[l].value;
  }
  for (unsigned l = 0; l < num_lanes; l++) {
    if (!(mask >> l & 1) || lanes[l].state == FINISHED) continue;
    memcpy(lanes[l].received, values, sizeof values);
    lanes[l].state = READY;
  }
  return true;
}

static void RunWarp(Fiber *lanes, unsigned num_lanes) {
  for (bool is_moving = true; is_moving;) {
    for (unsigned l = 0; l < num_lanes; l++)
      if (lanes[InOrder(l, num_lanes)].state == READY) Resume(&lanes[InOrder(l, num_lanes)]);
    is_moving = false;
    for (unsigned l = 0; l < num_lanes; l++)
      if (lanes[l].state == AT_WARP_BARRIER) is_moving |= ReleaseLanes(lanes, num_lanes, lanes[l].mask);
  }
}

// False once every thread has finished.
static bool ReleaseBlock(void) {
  const Fiber *first = NULL;
  for (unsigned t = 0; t < launch->num_threads; t++) {
    if (fibers[t].state == FINISHED) continue;
    launch->machine->thread.x = t;
    if (fibers[t].state == AT_WARP_BARRIER) Fail("some lanes never reach a warp's barrier or shuffle", NULL, 0);
    if (first && first->line != fibers[t].line) Fail("threads wait at different barriers", "line", fibers[t].line);
    first = &fibers[t];
    fibers[t].state = READY;
  }
  return first;
}

static void RunBlock(void) {
  unsigned char *shared = launch->machine->shared, *after = shared + EMULATED_GUARD_BYTES + launch->shared_bytes;
  memset(shared, POISON, 2 * EMULATED_GUARD_BYTES + launch->shared_bytes);
  if (launch->static_shared) memset(launch->static_shared, POISON, launch->function->static_shared_bytes);
  for (unsigned t = 0; t < launch->num_threads; t++) fibers[t].state = READY;

  const unsigned width = launch->machine->warp_size, num_warps = (launch->num_threads + width - 1) / width;
  do {
    for (unsigned w = 0; w < num_warps; w++) {
      const unsigned first = InOrder(w, num_warps) * width, rest = launch->num_threads - first;
      RunWarp(fibers + first, rest < width ? rest : width);
    }
  } while (ReleaseBlock());

  const bool is_intact = *shared == POISON && !memcmp(shared, shared + 1, EMULATED_GUARD_BYTES - 1) &&
                         !memcmp(shared, after, EMULATED_GUARD_BYTES);
  if (!is_intact) Fail("a write outside dynamic shared memory by some thread", NULL, 0);
}

void RunGrid(const Launch *new_launch) {
  launch = new_launch;
  is_reversed = getenv("SHEAF_EMULATOR_REVERSE");
  Machine *machine = launch->machine;
  machine->block_size = (Index3){launch->num_threads, 1, 1};
  machine->grid_size = (Index3){launch->num_blocks, 1, 1};
  machine->warp_size = EmulatedCard()->warp_size;
  machine->sync_block = SyncBlock, machine->exchange = Exchange, machine->fail = Fail;

  // A device neither traps on floating-point exceptions nor raises the host's flags.
  fenv_t environment;
  struct sigaction previous;
  feholdexcept(&environment);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = ReportFault}, &previous);
  for (unsigned b = 0; b < launch->num_blocks; b++) {
    machine->block.x = InOrder(b, launch->num_blocks);
    RunBlock();
  }
  sigaction(SIGSEGV, &previous, NULL);
  fesetenv(&environment);
}
