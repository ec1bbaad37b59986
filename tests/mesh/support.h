// What the tests of meshes share.
#pragma once

#include "base/runtime.h"
#include "folder.h"
#include "mesh/group.h"

// A test that may call the library's inner functions, which need a call in progress.
#define INNER_TEST(name)               \
  static void name##Body(void);        \
  TEST(name) { RunInner(name##Body); } \
  static void name##Body(void)
void RunInner(void (*body)(void));

#define ACCEPTED(call) ((call) ? FailTest(__FILE__, __LINE__, "%s", SheafFemGetErrorMessage()) : (void)0)
#define REJECTED(call, phrase) CheckRejected(__FILE__, __LINE__, (call), (phrase))
void CheckRejected(const char *file, int line, int status, const char *phrase);

// Each must succeed. Refined drops the reference that it is given.
Mesh *Read(const char *path);
Mesh *ReadText(const char *text);
Mesh *Refined(Mesh *mesh);

// Integrals over a group: of 1, and over facets of the normal and of its product with the position.
typedef struct {
  double size, normal[3], flux;
} Measure;

Measure MeasureGroup(const Mesh *mesh, const Group *group);
Measure MeasureNamed(const Mesh *mesh, int dim, const char *name);
// Checks that every Jacobian is positive, and that the boundary encloses as much.
double MeshVolume(const Mesh *mesh);
// A point of a shape; with `may_touch`, often one of its boundary.
void RandomReference(const Shape *shape, bool may_touch, double point[3]);
