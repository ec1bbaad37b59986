// Reads whole files.
#include "jit/file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

int ReadWholeFile(int descriptor, Bytes *contents) {
  *contents = (Bytes){0};
  struct stat file;
  if (fstat(descriptor, &file) || !S_ISREG(file.st_mode) || file.st_size > MAX_FILE_BYTES) return 0;
  const size_t size = (size_t)file.st_size;
  char *data;
  TRY(NEW(size + 1, &data));
  for (size_t done = 0; done < size;) {
    const ssize_t count = read(descriptor, data + done, size - done);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return free(data), 0;
    done += (size_t)count;
  }
  *contents = (Bytes){data, size};
  return 0;
}
