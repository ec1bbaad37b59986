// QFunctions that are given as text, on any resource.
#include <string.h>

#include "evaluate.h"

static CeedScalar y;

TEST(TextAsEditorsSaveIt) {
  Expect(ceed, "\xEF\xBB\xBF// CEED_QFUNCTION(Old) für\r\n#include <math.h>\r\n" ANSWER("sqrt(x)") "// no newline",
         NULL, 9, 3);
}

TEST(NameIsFoundOrChosen) {
  const char *hidden = "static const char quote = '\"', *open = \"/* CEED_QFUNCTION(G)\";\n";
  const char *two = Format("%sCEED_QFUNCTION(Other%s", ANSWER("x + 1"), strchr(ANSWER("x + 2"), ')'));
  Expect(ceed, Format("%s%s/* end */", hidden, ANSWER("x")), NULL, 2, 2);
  Expect(ceed, two, "Other", 1, 3);
  REFUSED(Evaluate(ceed, hidden, NULL, 0, &y), CEED_ERROR_INCOMPLETE, "has no CEED_QFUNCTION");
  REFUSED(Evaluate(ceed, "CEED_QFUNCTION(A) CEED_QFUNCTION ( AB )", NULL, 0, &y), CEED_ERROR_INCOMPLETE, "A and AB");
  REFUSED(Evaluate(ceed, two, "A; int b", 0, &y), CEED_ERROR_BACKEND, "name of a function");
  REFUSED(Evaluate(ceed, two, "A:b", 0, &y), CEED_ERROR_BACKEND, "name of a function");
}

TEST(ErrorsQuoteTheCompiler) {
  const char *message;
  CHECK_EQUAL(Evaluate(ceed, "\n" ANSWER("unheard_of(x)"), NULL, 0, &y), CEED_ERROR_BACKEND);
  OK(CeedGetErrorMessage(ceed, &message));
  CHECK(strstr(message, "unheard_of") && (strstr(message, "<qfunction>:3") || strstr(message, "<qfunction>(3)")));
}

TEST(TextThatSaysItIsCxxGetsThoseErrors) {
  REFUSED(Evaluate(ceed, "// -*- C++ -*-\nnamespace own {}\n" ANSWER("own::absent"), NULL, 0, &y), CEED_ERROR_BACKEND,
          "absent");
}

TEST(TemplatesRootsAndDefines) {
  const char *folder = NewFolder();
  WriteFile(folder, "my \"$(root)\"/twice.h", "template <class T> T Twice(T x) { return 2 * x; }\n");
  OK(CeedAddJitSourceRoot(ceed, Format("%s/my \"$(root)\"", folder)));
  OK(CeedAddJitDefine(ceed, "WORD=\"; -O0 `x`\""));
  Expect(ceed, "#include <twice.h>\n" ANSWER("Twice(x) + sizeof WORD"), NULL, 1, 12);
}
