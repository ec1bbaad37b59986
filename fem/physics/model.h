// A problem as the user has stated it, and the terms of its equations.
#pragma once

#include "physics/condition.h"

typedef struct {
  SheafPhysics physics;
  const Geometry *geometry;
  const Space *space;
  Condition *conditions;  // the latest first
} Model;

// One law on some cells or sides.
typedef struct {
  const Law *law;
  Patch patch;
  const Condition **conditions;  // of each member, or with `is_shared` of all
  bool is_shared;
} Term;

typedef struct {
  int count;
  Term *items;
  bool is_linear;
} Terms;

// Those of cells come first. Fails if a cell has no material.
Terms ListTerms(Pool *pool, const Model *model);
// Such as "'al'": the smallest group that has a cell, for messages.
const char *DescribeCell(const Mesh *mesh, int shape, CeedInt element);

// The fields that a term's kernels take at the points of a rule. Those of the state lack a vector.
typedef struct {
  int num_points;
  Field inputs[NUM_POINT_INPUTS];
} Site;

Site CreateSite(Pool *pool, const Model *model, const Term *term, int rule);
// Copies the first `count` inputs, with this state.
void ListInputs(const Site *site, int count, CeedVector state, Field *fields);

// The degree of the quadrature rule for loads, and for any term in the solution itself.
int MassRule(const Mesh *mesh, int degree);
// Adds to `out` the integrals of one of the load or error kernels against the test functions. The kernel takes the
// condition's values, or for the known problem the position, and then `state`, if that is not NULL.
void IntegrateCells(const Model *model, const Kernel kernels[3], const Condition *condition, int rule, CeedVector state,
                    CeedVector out);
