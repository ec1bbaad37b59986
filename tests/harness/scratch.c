// Memory that lasts as long as a test. With SHEAF_TEST_GUARD_PAGES set, each block ends where readable memory does,
// and so is aligned no better than its size makes it.
#define _DEFAULT_SOURCE 1  // MAP_ANONYMOUS
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness.h"

typedef struct {
  char *start;
  size_t mapped_bytes;  // 0 if it came from calloc
} Block;

static Block *blocks;
static size_t num_blocks;

static void *MapGuarded(size_t bytes, Block *block) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = (bytes + page - 1) / page * page;
  char *start = mmap(NULL, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(start != MAP_FAILED && !mprotect(start + usable, page, PROT_NONE));
  *block = (Block){start, usable + page};
  return start + usable - bytes;
}

void *Scratch(size_t count, size_t size) {
  Block *grown = realloc(blocks, (num_blocks + 1) * sizeof *blocks);
  CHECK(grown);
  blocks = grown;
  Block *block = &blocks[num_blocks++];
  *block = (Block){0};
  if (getenv("SHEAF_TEST_GUARD_PAGES")) return MapGuarded(count * size, block);
  CHECK(block->start = calloc(count ? count : 1, size));
  return block->start;
}

size_t MarkScratch(void) { return num_blocks; }

void ReleaseScratch(size_t mark) {
  while (num_blocks > mark) {
    const Block block = blocks[--num_blocks];
    if (block.mapped_bytes)
      munmap(block.start, block.mapped_bytes);
    else
      free(block.start);
  }
}
