// Turns the options about a part into calls of the library.
#pragma once

#include "solve_options.h"

// A vector or a position in the mesh's coordinates. A flat mesh takes those two, or x, y and z.
void ToCoordinates(const SheafMeshInfo *info, const Statement *statement, double coordinates[3]);
void ApplyStatement(SheafProblem problem, SheafMesh mesh, SheafPhysics physics, const Statement *statement);
