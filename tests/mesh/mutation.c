// No damage to a file makes the reader crash, or refuse without naming the file.
#include <string.h>

#include "folder.h"
#include "fuzz_target.h"

static const char *const samples[] = {SAMPLE("text41"),      SAMPLE("binary41"), SAMPLE("text22"),
                                      SAMPLE("serendipity"), SAMPLE("groups41"), SAMPLE("groups22"),
                                      SAMPLE("ghosts41_1"),  SAMPLE("shapes3")};

// Not of the last two, which may end before a section that is not needed.
TEST(EveryTruncationIsRefused) {
  for (size_t i = 0; i < 6; i++) {
    size_t size;
    const char *bytes = ReadFile(samples[i], &size);
    CHECK(!TryMesh(bytes, size));
    for (size_t length = 0; length + 1 < size; length += RandomInt(1, 9)) {
      NoteOnFailure("%s cut to %zu bytes", samples[i], length);
      CHECK(TryMesh(bytes, length));
    }
  }
}

TEST(ChangedBytesAreSurvived) {
  int num_refused = 0;
  for (int trial = 0; trial < 1200; trial++) {
    size_t size;
    char *bytes = ReadFile(samples[trial % 8], &size);
    for (int n = RandomInt(1, 3); n > 0; n--)
      bytes[RandomInt(0, (int)size - 1)] = (char)(trial % 3 ? RandomInt('0', '9') : RandomInt(0, 255));
    const char *message = TryMesh(bytes, size);
    CHECK(!message || strncmp(message, "input:", 6) == 0);
    num_refused += message != NULL;
  }
  CHECK(num_refused > 300);
}
