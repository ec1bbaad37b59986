// Words and numbers, as text or binary.
#include "io/scanner.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/runtime.h"

static bool IsBlank(char c) { return c == ' ' || c == '\t'; }
static bool IsLineEnd(char c) { return c == '\n' || c == '\r'; }

void ScanFail(const Scanner *scanner, const char *format, ...) {
  char cause[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  if (scanner->is_binary_file) Fail("%s: byte %td: %s", scanner->path, scanner->item - scanner->begin, cause);
  size_t line = 1;
  for (const char *c = scanner->begin; c < scanner->item; c++) line += *c == '\n' || (*c == '\r' && c[1] != '\n');
  Fail("%s:%zu: %s", scanner->path, line, cause);
}

void ScanFailExpected(const Scanner *scanner, const char *what) {
  if (scanner->item == scanner->end) ScanFail(scanner, "expected %s, but the file ends", what);
  if (scanner->item == scanner->next) ScanFail(scanner, "expected %s, but the line ends", what);
  char found[40] = {0};
  for (size_t i = 0; i + 1 < sizeof found && scanner->item + i < scanner->next; i++)
    found[i] = scanner->item[i] >= ' ' && scanner->item[i] <= '~' ? scanner->item[i] : '?';
  ScanFail(scanner, "expected %s, but found '%s'", what, found);
}

static void SkipSpace(Scanner *scanner) {
  while (IsBlank(*scanner->next) || IsLineEnd(*scanner->next)) scanner->next++;
}

// Empty at the end of the line.
static Word WordOnLine(Scanner *scanner) {
  while (IsBlank(*scanner->next)) scanner->next++;
  scanner->item = scanner->next;
  while (scanner->next < scanner->end && !IsBlank(*scanner->next) && !IsLineEnd(*scanner->next)) scanner->next++;
  return (Word){scanner->item, scanner->next - scanner->item};
}

Word ScanWord(Scanner *scanner) {
  SkipSpace(scanner);
  return WordOnLine(scanner);
}

Word ScanRestOfLine(Scanner *scanner) {
  Word rest = WordOnLine(scanner);
  for (Word word; (word = WordOnLine(scanner)).length;) rest.length = word.text + word.length - rest.text;
  return rest;
}

bool WordIs(Word word, const char *text) {
  return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

void ScanKeyword(Scanner *scanner, const char *text) {
  scanner->is_binary = false;
  if (!WordIs(ScanWord(scanner), text)) ScanFailExpected(scanner, text);
}

void ScanBeginRecord(Scanner *scanner) {
  if (!scanner->is_binary) SkipSpace(scanner);
}

void ScanEndRecord(Scanner *scanner) {
  if (!scanner->is_binary && WordOnLine(scanner).length) ScanFailExpected(scanner, "the end of the line");
}

void ScanBeginData(Scanner *scanner) {
  ScanEndRecord(scanner);
  scanner->next += *scanner->next == '\r';
  scanner->next += *scanner->next == '\n';
  scanner->is_binary = scanner->is_binary_file;
}

static void ScanBytes(Scanner *scanner, int width, void *value, const char *what) {
  scanner->item = scanner->end - scanner->next < width ? scanner->end : scanner->next;
  if (scanner->item == scanner->end) ScanFailExpected(scanner, what);
  for (int i = 0; i < width; i++) ((char *)value)[scanner->is_swapped ? width - 1 - i : i] = *scanner->next++;
}

int64_t ScanInteger(Scanner *scanner, int width, const char *what) {
  int32_t narrow = 0;
  int64_t value = 0;
  if (scanner->is_binary) {
    ScanBytes(scanner, width, width == 4 ? (void *)&narrow : (void *)&value, what);
    return width == 4 ? narrow : value;
  }
  const Word word = WordOnLine(scanner);
  char *stop = NULL;
  errno = 0;
  if (word.length) value = strtoll(word.text, &stop, 10);
  if (stop != scanner->next || errno) ScanFailExpected(scanner, what);
  return value;
}

int64_t ScanBounded(Scanner *scanner, int width, int64_t most, const char *what) {
  const int64_t value = ScanInteger(scanner, width, what);
  if (value < 0) ScanFail(scanner, "%s is %" PRId64 ", but cannot be negative", what, value);
  if (value > most) ScanFail(scanner, "%s is %" PRId64 ", but can be at most %" PRId64, what, value, most);
  return value;
}

double ScanReal(Scanner *scanner, const char *what) {
  double value = 0;
  if (scanner->is_binary) {
    ScanBytes(scanner, sizeof value, &value, what);
    return value;
  }
  const Word word = WordOnLine(scanner);
  char *stop = NULL;
  if (word.length) value = strtod(word.text, &stop);
  if (stop != scanner->next) ScanFailExpected(scanner, what);
  return value;
}
