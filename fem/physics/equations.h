// A model's equations as Ceed objects: internal(u) = load.
#pragma once

#include "physics/model.h"

// The terms, ready to act on one space. Their state is on the model's.
typedef struct {
  const Model *model;
  Terms terms;
  const Space *space;
  Site *sites;
  Field *unknowns;  // of each term: the space's restriction and basis
} Equations;

typedef struct {
  CeedOperator exact;
  CeedOperator symmetric;  // what preconditioners can take of it
  bool is_symmetric;
} Jacobian;

// A space of lower degree than the model's gets fewer quadrature points.
Equations CreateEquations(Pool *pool, const Model *model, Terms terms, const Space *space);
// On the model's own space. `load_factor` scales the pressures that follow the surface, here and below.
CeedOperator CreateInternal(Pool *pool, const Equations *equations, double load_factor);
// `state` must keep its values while `exact` is in use.
Jacobian CreateJacobian(Pool *pool, const Equations *equations, CeedVector state, double load_factor);
CeedVector CreateLoad(Pool *pool, const Model *model);
