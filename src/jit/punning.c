#define _POSIX_C_SOURCE 200809L  // strnlen
#include "jit/punning.h"

#include <ceed/types.h>
#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { MOST_NAMES = 256, LONGEST_PHRASE = 1024 };

// The tracer itself watches the fixed-width integers that are as wide as a scalar.
#ifdef CEED_SCALAR_IS_FP32
#define UNWATCHED_PAIR "int64_t uint64_t"
#define HALVES ""
#else
#define UNWATCHED_PAIR "int32_t uint32_t"
// Alone in a union, as in Palace's contexts, these show neither the sign nor the size of a double.
#define HALVES "int CeedInt " UNWATCHED_PAIR
#endif
static const char integers[] =
    "char short int long signed unsigned byte size_t ssize_t ptrdiff_t intptr_t uintptr_t intmax_t uintmax_t int8_t "
    "uint8_t int16_t uint16_t CeedInt CeedInt8 CeedSize " UNWATCHED_PAIR;
static const char byte_readers[] =
    "memmove memcmp bit_cast __builtin_bit_cast __builtin_memcpy __builtin_memmove __builtin_memcmp asm __asm__";

// A word, or one other character. It is empty at the end of the text.
typedef struct {
  const char *at;
  size_t length;
} Token;

typedef struct {
  int count;
  Token names[MOST_NAMES];
} Names;

typedef struct {
  Names aliases;   // of the integers
  Names contexts;  // the first parameters of the QFunctions, which hold no active value
} Scan;

static bool IsWord(Token token) { return isalnum((unsigned char)*token.at) || *token.at == '_'; }

// Gives the end of the comment or literal that starts at `c`, or else `c`.
static const char *SkipProse(const char *c) {
  if (c[0] == '/' && c[1] == '/') return c + strcspn(c, "\n");
  if (c[0] == '/' && c[1] == '*') return strstr(c + 2, "*/") ? strstr(c + 2, "*/") + 2 : c + strlen(c);
  if (*c != '"' && *c != '\'') return c;
  const char quote = *c++;
  while (*c && *c != quote && *c != '\n') c += *c == '\\' && c[1] ? 2 : 1;
  return c + (*c == quote);
}

static Token After(Token token) {
  Token next = {token.at + token.length, 0};
  while (isspace((unsigned char)*next.at) || SkipProse(next.at) != next.at)
    next.at = isspace((unsigned char)*next.at) ? next.at + 1 : SkipProse(next.at);
  while (IsWord((Token){next.at + next.length, 0}) ||
         (isdigit((unsigned char)*next.at) && next.at[next.length] == '\''))
    next.length++;
  if (!next.length) next.length = *next.at != '\0';
  return next;
}

static const char *PhraseLimit(Token first) { return first.at + strnlen(first.at, LONGEST_PHRASE); }

// Blanks separate the words of the list.
static bool IsOneOf(Token token, const char *list) {
  for (size_t length; (length = strcspn(list, " ")); list += length + (list[length] == ' '))
    if (length == token.length && !strncmp(list, token.at, length)) return true;
  return false;
}

static bool Has(const Names *names, Token token) {
  for (const Token *name = names->names; name < names->names + names->count; name++)
    if (name->length == token.length && !strncmp(name->at, token.at, token.length)) return true;
  return false;
}

static void Add(Names *names, Token token) {
  if (names->count < MOST_NAMES && IsWord(token) && !Has(names, token)) names->names[names->count++] = token;
}

static bool IsInteger(const Scan *scan, Token token) { return IsOneOf(token, integers) || Has(&scan->aliases, token); }

// Moves past the words of a type, but not beyond `limit`, and says whether one names an integer. Sets *last.
static bool PassType(const Scan *scan, Token *token, const char *limit, Token *last) {
  bool has_integer = false;
  for (; token->at < limit && (IsWord(*token) || *token->at == ':'); *token = After(*token))
    has_integer |= IsInteger(scan, *last = *token);
  return has_integer;
}

static void LearnName(Scan *scan, Token token) {
  Token next = After(token), name = next, last = next;
  const char *limit = PhraseLimit(token);
  if (IsOneOf(token, "CEED_QFUNCTION")) {
    for (; next.at < limit && *next.at != ','; next = After(next)) last = next;
    Add(&scan->contexts, last);
  } else if (IsOneOf(token, "typedef")) {
    if (PassType(scan, &next, limit, &last) && *next.at == ';') Add(&scan->aliases, last);
  } else {
    const bool is_macro = IsOneOf(token, "define");
    next = is_macro ? After(name) : After(After(name));
    const char *line_end = memchr(token.at, '\n', (size_t)(limit - token.at));
    if (PassType(scan, &next, is_macro && line_end ? line_end : limit, &last)) Add(&scan->aliases, name);
  }
}

// `opening` is the bracket before what may be the type of a cast to a pointer or a reference.
static bool IsPunningCast(const Scan *scan, Token opening) {
  const char *limit = PhraseLimit(opening);
  Token token = After(opening), last;
  if (!PassType(scan, &token, limit, &last)) return false;
  if (*token.at == '(' && !IsOneOf(After(token), "* &")) return false;
  if (*token.at != '(' && !IsOneOf(token, "* &")) return false;
  for (int depth = 0; token.at < limit && (depth || !IsOneOf(token, ") >")); token = After(token)) {
    if (!depth && (*token.at == ',' || (IsWord(token) && !IsOneOf(token, "const volatile restrict __restrict__"))))
      return false;  // a parameter
    depth += IsOneOf(token, "( [") - IsOneOf(token, ") ]");
  }
  token = After(token);
  if (!IsWord(token) && !IsOneOf(token, "( &")) return false;
  while (token.at < limit && (IsOneOf(token, "( ) & * const") || IsInteger(scan, token))) token = After(token);
  return !Has(&scan->contexts, token);
}

static bool IsPunningUnion(const Scan *scan, Token keyword) {
  Token token = After(keyword);
  if (IsWord(token)) token = After(token);
  if (*token.at != '{') return false;
  bool has_half = false, has_parts = false;
  for (int depth = 1; depth && (token = After(token)).length;) {
    if (token.at - keyword.at > LONGEST_PHRASE || (IsInteger(scan, token) && !IsOneOf(token, HALVES))) return true;
    has_half |= IsInteger(scan, token), has_parts |= IsOneOf(token, "[ {");
    depth += (*token.at == '{') - (*token.at == '}');
  }
  return has_half && has_parts;
}

const char *FindPunning(const char *const *texts, int num_texts) {
  Scan scan = {0};
  // A file may use an alias that a later one defines.
  for (int known = -1; known < scan.aliases.count;) {
    known = scan.aliases.count;
    for (int t = 0; t < num_texts; t++)
      for (Token token = After((Token){texts[t], 0}); token.length; token = After(token))
        if (IsOneOf(token, "CEED_QFUNCTION typedef using define")) LearnName(&scan, token);
  }
  if (scan.aliases.count == MOST_NAMES) return scan.aliases.names[MOST_NAMES - 1].at;
  for (int t = 0; t < num_texts; t++)
    for (Token token = After((Token){texts[t], 0}), before = token; token.length;
         before = token, token = After(token)) {
      const bool may_open_cast =
          *token.at == '(' || (*token.at == '<' && IsOneOf(before, "reinterpret_cast static_cast"));
      if (may_open_cast             ? IsPunningCast(&scan, token)
          : IsOneOf(token, "union") ? IsPunningUnion(&scan, token)
                                    : IsOneOf(token, byte_readers))
        return token.at;
    }
  return NULL;
}
