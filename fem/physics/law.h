// Laws: what the terms of the equations do at a point, as kernels.
#pragma once

#include <math.h>
#include <sheaf/fem.h>

#include "physics/kernels/point.h"
#include "space/operator.h"

// A built-in function for each dimension, or a QFunction that has been made from a user's text.
typedef struct {
  const char *name;  // without its dimension; NULL for no kernel
  CeedQFunctionUser functions[2];
  CeedQFunction made;
} Kernel;

typedef struct {
  int num_inputs;  // how many of those in kernels/point.h the residual and the derivative take
  // The tangent, or its symmetric part, is stored at the points and applied from there.
  Kernel store, apply;
  int stored_sizes[2];  // in 2D and 3D
  CeedEvalMode mode;    // of the test functions
  Kernel residual;      // none if the law is linear
  Kernel derivative;    // none if what is stored is the whole tangent
  Kernel flux;
  bool may_hold;  // a body by itself, through a source or a force that depends on the solution
} Law;

extern const Law conduction_law, elastic_law, neo_hookean_law, convection_law, follower_law;
// For a scalar and for a vector; the last of each is for the known problem.
extern const Kernel tangent_kernels[2], mass_kernels[2], load_kernels[3], error_kernels[3];

// Such a law also has terms in the solution itself, which it tests with values as well as gradients.
static inline bool IsUserLaw(const Law *law) { return law->num_inputs == NUM_POINT_INPUTS; }

CeedQFunction CreateKernel(Pool *pool, const Geometry *geometry, const Kernel *kernel, double load_factor);
CeedQFunction CreateKernelFromText(Pool *pool, const Geometry *geometry, const char *text, const char *name);
const Law *CreateUserLaw(Pool *pool, const Geometry *geometry, SheafPhysics physics, const char *text,
                         int num_parameters, const char *const *names);

// At a position of the mesh.
double KnownValue(const Geometry *geometry, const double *position);
