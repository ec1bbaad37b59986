// Reads the words and numbers of a Gmsh file held in memory. `what` names the expected item for the failure message.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const char *path;
  const char *begin, *end;  // *end is a zero byte
  const char *next, *item;  // `item` is where the last thing read began
  bool is_binary_file, is_swapped;
  bool is_binary;  // how numbers are read at present
} Scanner;

typedef struct {
  const char *text;
  size_t length;
} Word;

// Fails with the place of the last item: its line, or in a binary file its byte.
_Noreturn void ScanFail(const Scanner *scanner, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void ScanFailExpected(const Scanner *scanner, const char *what);

// The next word on any line; empty at the end of the file.
Word ScanWord(Scanner *scanner);
// Without the blanks around it.
Word ScanRestOfLine(Scanner *scanner);
bool WordIs(Word word, const char *text);
// Fails unless the next word is `text`.
void ScanKeyword(Scanner *scanner, const char *text);

// A record is a line of text, or nothing in binary. The numbers of a record must be on its line.
void ScanBeginRecord(Scanner *scanner);
void ScanEndRecord(Scanner *scanner);
// Moves past the end of a line of text, after which numbers are binary if the file is.
void ScanBeginData(Scanner *scanner);

// An integer that takes `width` bytes, 4 or 8, in binary.
int64_t ScanInteger(Scanner *scanner, int width, const char *what);
// An integer from 0 to `most`.
int64_t ScanBounded(Scanner *scanner, int width, int64_t most, const char *what);
double ScanReal(Scanner *scanner, const char *what);
