// usage: client RESOURCE LOCATOR   Applies a QFunction at one point and prints its answer, for the tests of the cache.
#define _GNU_SOURCE
#include <ceed.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

// With SHEAF_TEST_DISK_FULL set, the cache's disk takes half of a long write and none of a short one.
ssize_t write(int file, const void *data, size_t size) {
  char link[64], path[PATH_MAX] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (getenv("SHEAF_TEST_DISK_FULL") && readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/cache/kernels/")) {
    if (size < 100) return errno = ENOSPC, -1;
    size /= 2;
  }
  return syscall(SYS_write, file, data, size);
}

int main(int argc, char **argv) {
  Ceed ceed;
  CeedQFunction qfunction;
  CeedVector in, out;
  CeedScalar x = 0;
  const CeedScalar *y;
  if (argc != 3 || CeedInit(argv[1], &ceed)) return EXIT_FAILURE;
  CeedSetErrorHandler(ceed, CeedErrorExit);
  CeedQFunctionCreateInterior(ceed, 1, NULL, argv[2], &qfunction);
  CeedQFunctionAddInput(qfunction, "x", 1, CEED_EVAL_NONE);
  CeedQFunctionAddOutput(qfunction, "y", 1, CEED_EVAL_NONE);
  CeedVectorCreate(ceed, 1, &in);
  CeedVectorCreate(ceed, 1, &out);
  CeedVectorSetArray(in, CEED_MEM_HOST, CEED_COPY_VALUES, &x);
  CeedQFunctionApply(qfunction, 1, &in, &out);
  CeedVectorGetArrayRead(out, CEED_MEM_HOST, &y);
  printf("answer %g\n", *y);
  CeedVectorRestoreArrayRead(out, &y);
  CeedVectorDestroy(&in);
  CeedVectorDestroy(&out);
  CeedQFunctionDestroy(&qfunction);
  return CeedDestroy(&ceed);
}
