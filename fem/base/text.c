// Text from users.
#include "base/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/runtime.h"

char *Decode(const char *encoding, const char *bytes, size_t *size) {
  char *text = Allocate(*size + 1, 3), *in = (char *)bytes, *out = text;
  size_t in_left = *size, out_left = 3 * *size;
  iconv_t converter = iconv_open("UTF-8", encoding);
  if ((intptr_t)converter == -1) Fail("cannot convert text from %s: %s", encoding, strerror(errno));
  const bool is_valid = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
  iconv_close(converter);
  if (!is_valid) {
    Release(text);
    return NULL;
  }
  *size = out - text;
  return text;
}

char *DecodeName(const char *bytes, size_t size) {
  char *name = Decode("UTF-8", bytes, &size);
  if (!name) name = Decode("CP1252", bytes, &size);
  return name ? name : Decode("ISO-8859-1", bytes, &size);  // in which every byte is a character
}
