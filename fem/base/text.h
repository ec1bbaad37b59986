// Text from users.
#pragma once

#include <stddef.h>

// The bytes, which are in `encoding`, as a new string of UTF-8, or NULL if they are not. `*size` becomes its length.
char *Decode(const char *encoding, const char *bytes, size_t *size);
// A name as a new string of valid UTF-8. One that is not so already is taken to come from Windows.
char *DecodeName(const char *bytes, size_t size);
