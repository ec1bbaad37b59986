// The text that makes a function's name stand for its proof or its probe.
#pragma once

#include "jit/probe.h"

// The fields of the source's own function if something stands in for it, and otherwise NULL.
static inline const Trace *OwnFields(const Function *function) {
  return function->probe ? &function->probe->fields : function->trace;
}

// For a function that has a stand-in: what goes before its source, and what goes after.
void AppendStandInOpening(const Function *function, Text *text);
void AppendStandInClosing(const Function *function, Text *text);
