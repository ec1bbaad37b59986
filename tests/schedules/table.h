// The operators whose schedules are pinned.
#pragma once

#include "harness.h"

typedef enum {
  QUADRILATERALS,
  HEXAHEDRA,
  LOBATTO_HEXAHEDRA,
  MATERIAL_POINTS,
  TETRAHEDRA,
  EDGE_TETRAHEDRA,
  EDGE_HEXAHEDRA
} Elements;
typedef enum { MASS, DIFFUSION, MAXWELL } Physics;
typedef enum { APPLY, DIAGONAL, MATRICES } Work;
typedef enum { CPU, SM_90, GFX942, NUM_COLUMNS } Column;

typedef struct {
  const char *name;
  Work work;
  Physics physics;
  Elements elements;
  int num_comp, nodes, points;  // along one axis, where the elements have axes
  // What SHEAF_REPORT says, less the engine and the counts of lanes, registers and host threads.
  const char *schedules[NUM_COLUMNS];
} Row;

extern const Row rows[];
extern const int num_rows;

// The operator has the row's name, and is held as the fixture's are.
CeedOperator RowOperator(Ceed ceed, const Row *row, CeedInt num_dense_elem, CeedSize *length);
// Builds the operator and does its work.
void RunRow(Ceed ceed, const Row *row);
