// What a user has said of a group: its material, a load on it, or its fixed values.
#pragma once

#include "physics/law.h"

enum { MAX_PARAMETERS = 16 };

typedef enum { MATERIAL, FIXED, CELL_LOAD, SIDE_LOAD, CONVECTION, PRESSURE } ConditionKind;
typedef enum { ANY_NUMBER, POSITIVE, NOT_NEGATIVE, POISSON_RATIO } Range;

typedef struct {
  const char *name;  // for messages
  Range range;
  SheafValue value;
} Quantity;

typedef struct Condition {
  ConditionKind kind;
  const Group *group;        // NULL for all cells
  const Law *law;            // of a material
  unsigned components;       // that are fixed
  int num_quantities, size;  // each is a number or a vector of this size
  Quantity quantities[MAX_PARAMETERS];
  Pool *pool;  // owns it
  struct Condition *next;
} Condition;

// Such as "'chip'", for messages. It lasts until the thread's next call.
const char *DescribeGroup(const Group *group);
const char *DescribePosition(int dim, const double *position);

// The cells or sides of a shape that it is on.
Patch ConditionPatch(const Mesh *mesh, const Condition *condition, int shape);
// Fails if a constant is out of its range.
void CheckConstants(const Condition *condition);
bool IsConstant(const Condition *condition);
// Its quantities at some positions, as [point][quantity][component], in a new array. Fails if one is out of its range.
double *SampleCondition(const Condition *condition, int dim, CeedSize num_points, const double *positions);

// A field with the quantities at the points of a rule in each member. `conditions` has one for each member, or with
// `is_shared` one for all.
Field CreateValues(Pool *pool, const Geometry *geometry, const Patch *patch, int rule, int num_points,
                   const Condition *const *conditions, bool is_shared);
