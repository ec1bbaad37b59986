// Meshes of a box, and checks of the finite element library's results.
#pragma once

#include <math.h>
#include <sheaf/fem.h>
#include <string.h>

#include "command.h"

#define DONE(call) ((call) ? FailTest(__FILE__, __LINE__, "%s: %s", #call, SheafFemGetErrorMessage()) : (void)0)
#define FAILS(call, phrase) \
  (CHECK((call) != 0), NoteOnFailure("%s", SheafFemGetErrorMessage()), CHECK(strstr(SheafFemGetErrorMessage(), phrase)))
#define ACCURACY (IS_DOUBLE ? 1e-8 : 2e-4)

// Hexahedra, `counts` along each axis, with the groups of sides x0, x1, y0 and so on, and "first" for the first cell.
// It is a unit cube, unless `heights` has the z of each plane.
SheafMesh CreateBox(const int counts[3], const double *heights);
