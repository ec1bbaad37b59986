#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>

#include "base/memory.h"

void TextAppend(Text *text, const char *format, ...) {
  while (!text->status) {
    const size_t room = text->capacity - text->length;
    va_list args;
    va_start(args, format);
    const size_t length = (size_t)vsnprintf(room ? text->data + text->length : NULL, room, format, args);
    va_end(args);
    if (length < room) {
      text->length += length;
      return;
    }
    const size_t capacity = 2 * (text->length + length) + 256;
    text->status = RESIZE(capacity, &text->data);
    if (!text->status) text->capacity = capacity;
  }
}

int TextFlush(Text *text, FILE *stream) {
  const int status = text->status;
  if (text->data && !status) fputs(text->data, stream);
  free(text->data);
  *text = (Text){0};
  return status;
}
