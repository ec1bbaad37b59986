// Files for tests, which are named relative to a scratch folder that lasts for the process.
#pragma once

#include "harness.h"

#define MESH(name) SOURCE_DIR "/meshes/" name ".msh"
#define SAMPLE(name) SOURCE_DIR "/tests/tool/samples/" name ".msh"

// Makes the folder, if no file has been created yet.
void EnterFolder(void);
// Scratch memory, with a zero byte after the contents. `size` may be NULL.
char *ReadFile(const char *path, size_t *size);
FILE *CreateFile(const char *path);
// Returns `path`.
const char *WriteFile(const char *path, const char *bytes, size_t size);
// A scratch copy with every `from`, of which there must be some, turned into `to`.
char *Replace(const char *text, const char *from, const char *to);
