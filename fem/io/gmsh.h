// Reads Gmsh's formats 2.2 and 4.1, as text or binary. Any fault ends in Fail, with its place and cause.
#pragma once

#include "mesh/mesh.h"

Mesh *GmshRead(const char *path);
// The same for a file's contents, which must be followed by a zero byte. `path` is for messages.
Mesh *GmshParse(const char *path, const char *bytes, size_t size);
