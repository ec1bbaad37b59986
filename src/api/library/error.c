// Error handlers and debugging output.
#include <stdlib.h>
#include <string.h>

#include "api/library.h"

CeedErrorHandler HandlerFromEnvironment(void) {
  const char *name;
  CeedGetEnvErrorHandler(&name, NULL);
  if (!strcmp(name, "exit")) return CeedErrorExit;
  if (!strcmp(name, "store")) return CeedErrorStore;
  if (!strcmp(name, "return")) return CeedErrorReturn;
  return CeedErrorAbort;
}

int CeedErrorImpl(Ceed ceed, const char *file, int line, const char *function, int code, const char *format, ...) {
  const CeedErrorHandler handler = ceed ? ceed->handler : HandlerFromEnvironment();
  va_list args;
  va_start(args, format);
  const int result = handler(ceed, file, line, function, code, format, &args);
  va_end(args);
  return result;
}

void RunHandler(void *object, const char *function, int status) {
  const Failure *failure = LastFailure();
  // Where the library was built is no concern of the user's.
  const char *file = failure->file ? failure->file : "", *slash = strrchr(file, '/');
  CeedErrorImpl(CeedObjectReturnCeed(failure->object ? failure->object : object), slash ? slash + 1 : file,
                failure->line, function, failure->exact_code ? failure->exact_code : status, "%s", failure->message);
}

int ReportTo(void *object, int status) {
  if (status) LastFailure()->object = object;
  return status;
}

int CheckPointers(const char *names, size_t count, const void *const *pointers) {
  for (size_t i = 0; i < count; i++) {
    const size_t length = strcspn(names, ",");
    if (!pointers[i]) return FAIL(CEED_ERROR_MINOR, "Argument '%.*s' is NULL", (int)length, names);
    names += length + strspn(names + length, ", ");
  }
  return 0;
}

int CeedErrorReturn(CEED_UNUSED Ceed ceed, CEED_UNUSED const char *file, CEED_UNUSED int line,
                    CEED_UNUSED const char *function, int code, CEED_UNUSED const char *format,
                    CEED_UNUSED va_list *args) {
  return code;
}

// NOLINTBEGIN(clang-analyzer-valist.Uninitialized): the caller has started the list
static char *StoreMessage(char *message, const char *prefix, const char *format, va_list *args) {
  char text[CEED_MAX_RESOURCE_LEN];  // the arguments may quote the stored message
  const size_t used = (size_t)snprintf(text, sizeof text, "%s", prefix);
  vsnprintf(text + used, sizeof text - used, format, *args);
  return memcpy(message, text, strlen(text) + 1);
}

int CeedErrorStore(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
                   va_list *args) {
  char prefix[sizeof ceed->message];
  snprintf(prefix, sizeof prefix, "%s:%d in %s(): ", file, line, function);
  if (ceed) StoreMessage(ceed->message, prefix, format, args);
  return code;
}

const char *CeedErrorFormat(Ceed ceed, const char *format, va_list *args) {
  static _Thread_local char without_ceed[sizeof ceed->message];
  return StoreMessage(ceed ? ceed->message : without_ceed, "", format, args);
}

static void PrintError(const char *file, int line, const char *function, const char *format, va_list *args) {
  fprintf(stderr, "%s:%d in %s(): ", file, line, function);
  vfprintf(stderr, format, *args);
  fputc('\n', stderr);
  fflush(stderr);
}
// NOLINTEND(clang-analyzer-valist.Uninitialized)

int CeedErrorAbort(CEED_UNUSED Ceed ceed, const char *file, int line, const char *function, CEED_UNUSED int code,
                   const char *format, va_list *args) {
  PrintError(file, line, function, format, args);
  abort();
}

int CeedErrorExit(CEED_UNUSED Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
                  va_list *args) {
  PrintError(file, line, function, format, args);
  exit(code);
}

int CeedSetErrorHandler(Ceed ceed, CeedErrorHandler handler) {
  REQUIRE_HANDLE(ceed);
  REQUIRE(handler, CEED_ERROR_MINOR, "The error handler is NULL");
  ceed->handler = handler;
  return 0;
}

int SheafGetErrorHandler(Ceed ceed, CeedErrorHandler *handler) {
  REQUIRE_ARGUMENTS(ceed, handler);
  *handler = ceed->handler;
  return 0;
}

int CeedGetErrorMessage(Ceed ceed, const char **message) {
  REQUIRE_ARGUMENTS(ceed, message);
  *message = ceed->message[0] ? ceed->message : "No error message stored";
  return 0;
}

int CeedResetErrorMessage(Ceed ceed, const char **message) {
  REQUIRE_HANDLE(ceed);
  ceed->message[0] = '\0';
  if (message) *message = NULL;
  return 0;
}

void CeedDebugImpl256(const unsigned char color, const char *format, ...) {
  const bool is_colored = color != CEED_DEBUG_COLOR_NONE;
  if (is_colored) printf("\033[38;5;%dm", color);
  va_list args;
  va_start(args, format);
  vprintf(format, args);
  va_end(args);
  puts(is_colored ? "\033[m" : "");
  fflush(stdout);
}
