// Runs a linear operator in the cheapest exact form that each element has, for as long as its data stays the same.
#pragma once

#include "plan/job.h"
#include "plan/lower.h"

typedef struct Compression Compression;

// Runs an apply, a diagonal or point blocks: by `job`, which is prepared, or by compressed portions in its place. An
// operator keeps one Compression, at first NULL, while its plans stand. On a device, `context` is the storage behind
// the arguments', if any, and had `context_version` before this run took it.
int CompressionRun(Compression **compression, const Problem *problem, Job *job, const Arguments *arguments,
                   Storage *context, uint64_t context_version);
// Appends lines for people on how the last run went, each after a newline; nothing if there was never a prospect.
void CompressionDescribe(const Compression *compression, Goal goal, Text *text);
// Prints the plans of the portions, and returns whether there are any.
bool CompressionPrint(const Compression *compression, Text *text);
void CompressionDestroy(Compression **compression);
