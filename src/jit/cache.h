// Compiled code on disk. The cache only saves time: whatever goes wrong with it, the code is compiled again.
#pragma once

#include "base/text.h"
#include "jit/file.h"
#include "jit/sha256.h"

// The place of one key's code, between CacheOpen and CacheClose.
typedef struct {
  Digest key;
  int folder, lock;  // descriptors, or -1
} CacheSlot;

// Leaves `code->data` NULL unless an intact entry exists. The caller is then expected to make the code, and others who
// open the same key wait until it closes the slot. With a NULL `base` there is no cache. Fails only for lack of memory;
// close the slot even then.
int CacheOpen(const char *base, Digest key, CacheSlot *slot, Bytes *code);
void CacheStore(const CacheSlot *slot, Bytes code);
void CacheClose(CacheSlot *slot);

// Appends one line for people, with no newline.
void CacheSurvey(const char *base, Text *text);
