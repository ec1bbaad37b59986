// Entries of the kernel cache. The input is tried as an entry's file, and then as code whose entry gets damaged.
#include "jit/cache.h"

#include <string.h>

#include "fuzz.h"

static const char entry[] = "kernels/0000000000000000000000000000000000000000000000000000000000000000";
static const Digest key;

// Gives what the slot held, and then stores `next`, if that is given.
static Bytes Exchange(const Bytes *next) {
  CacheSlot slot;
  Bytes code;
  ENSURE(!CacheOpen(PrivateFolder(), key, &slot, &code));
  if (next) CacheStore(&slot, *next);
  CacheClose(&slot);
  return code;
}

static Bytes Load(void) { return Exchange(NULL); }

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  free(Exchange(&(Bytes){(char *)data, size}).data);
  const Bytes stored = Load();
  ENSURE(!size || (stored.data && stored.size == size && !memcmp(stored.data, data, size) && !stored.data[size]));
  free(stored.data);

  char path[4096];
  snprintf(path, sizeof path, "%s/%s", PrivateFolder(), entry);
  FILE *file = fopen(path, "r+b");
  const long place = size ? (long)((data[0] + 256 * data[size - 1]) % (size + sizeof key)) : 0;
  ENSURE(file && !fseek(file, place, SEEK_SET));
  const int byte = fgetc(file);
  ENSURE(!fseek(file, place, SEEK_SET) && fputc(byte ^ 1 << size % 8, file) != EOF && !fclose(file));
  ENSURE(!Load().data);

  WritePrivateFile(entry, data, size);
  const Bytes found = Load();
  ENSURE(!found.data || found.size + sizeof key == size);
  free(found.data);
  return 0;
}
