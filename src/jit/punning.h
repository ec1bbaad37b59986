// Finds where a source could read a scalar's bytes as a built-in integer, which no class of the tracer can stand in
// for.
#pragma once

// Gives the first such place in the texts, or NULL. It reads words and not meanings, so a place may be harmless, or in
// code that is never compiled.
const char *FindPunning(const char *const *texts, int num_texts);
