// usage: PROGRAM FILE...   Stands in for libFuzzer, and gives each file to the target once.
#include "fuzz.h"

int main(int argc, char **argv) {
  ENSURE(argc > 1);
  for (int i = 1; i < argc; i++) {
    puts(argv[i]);
    FILE *file = fopen(argv[i], "rb");
    ENSURE(file && !fflush(stdout) && !fseek(file, 0, SEEK_END));
    const size_t size = (size_t)ftell(file);
    unsigned char *data = malloc(size ? size : 1);
    rewind(file);
    ENSURE(data && fread(data, 1, size, file) == size && !fclose(file));
    LLVMFuzzerTestOneInput(data, size);
    free(data);
  }
  return 0;
}
