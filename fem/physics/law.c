// The built-in laws. A CPU calls the functions compiled here, and a GPU compiles their embedded text.
#include "solver/vectorized.h"
#define KERNEL_HEADING(name) VECTORIZED static int name
#include "physics/law.h"

#include <stdio.h>

#include "builtin_kernels.text.h"
#include "physics/kernels/linear.h"
#include "physics/kernels/solids.h"

#define KERNEL(stem)                                   \
  {                                                    \
    .name = #stem, .functions = { stem##2D, stem##3D } \
  }

const Law conduction_law = {.num_inputs = IN_VALUES + 1,
                            .store = KERNEL(StoreConduction),
                            .apply = KERNEL(ApplyScalarTangent),
                            .stored_sizes = {3, 6},
                            .mode = CEED_EVAL_GRAD,
                            .flux = KERNEL(ConductionFlux)};

const Law elastic_law = {.num_inputs = IN_VALUES + 1,
                         .store = KERNEL(StoreElastic),
                         .apply = KERNEL(ApplyElastic),
                         .stored_sizes = {4 + 1, 9 + 1},
                         .mode = CEED_EVAL_GRAD,
                         .flux = KERNEL(ElasticFlux)};

const Law neo_hookean_law = {.num_inputs = IN_GRADIENT + 1,
                             .store = KERNEL(StoreNeoHookean),
                             .apply = KERNEL(ApplyNeoHookean),
                             .stored_sizes = {3 + 4 + 2, 6 + 9 + 2},
                             .mode = CEED_EVAL_GRAD,
                             .residual = KERNEL(NeoHookeanResidual),
                             .flux = KERNEL(NeoHookeanFlux)};

const Law convection_law = {.num_inputs = IN_VALUES + 1,
                            .store = KERNEL(StoreConvection),
                            .apply = KERNEL(ApplyScalarMass),
                            .stored_sizes = {1, 1},
                            .mode = CEED_EVAL_INTERP};

const Law follower_law = {.num_inputs = IN_GRADIENT + 1,
                          .mode = CEED_EVAL_INTERP,
                          .residual = KERNEL(FollowerResidual),
                          .derivative = KERNEL(FollowerDerivative)};

const Kernel tangent_kernels[2] = {KERNEL(ApplyScalarTangent), KERNEL(ApplyVectorTangent)};
const Kernel mass_kernels[2] = {KERNEL(ApplyScalarMass), KERNEL(ApplyVectorMass)};
const Kernel load_kernels[3] = {KERNEL(ScalarLoad), KERNEL(VectorLoad), KERNEL(KnownLoad)};
const Kernel error_kernels[3] = {KERNEL(ScalarError), KERNEL(VectorError), KERNEL(KnownError)};

static void SetKernelContext(CeedQFunction qfunction, Box box, double load_factor) {
  const KernelContext context = {{box.lower[0], box.lower[1], box.lower[2]}, box.size, load_factor};
  SetConstants(qfunction, sizeof context, &context);
}

CeedQFunction CreateKernelFromText(Pool *pool, const Geometry *geometry, const char *text, const char *name) {
  CeedQFunction *qfunction = NewHandle(pool);
  Check(SheafQFunctionCreateFromText(geometry->space.ceed, text, name, qfunction));
  SetKernelContext(*qfunction, geometry->box, 1);
  return *qfunction;
}

CeedQFunction CreateKernel(Pool *pool, const Geometry *geometry, const Kernel *kernel, double load_factor) {
  if (kernel->made) return kernel->made;
  Ceed ceed = geometry->space.ceed;
  const int dim = MeshOf(&geometry->space)->dim;
  char name[64];
  snprintf(name, sizeof name, "%s%dD", kernel->name, dim);
  CeedQFunction *qfunction = NewHandle(pool);
  Check(IsOnDevice(ceed) ? SheafQFunctionCreateFromText(ceed, builtin_kernels, name, qfunction)
                         : CeedQFunctionCreateInterior(ceed, 1, kernel->functions[dim - 2], "", qfunction));
  SetKernelContext(*qfunction, geometry->box, load_factor);
  return *qfunction;
}

double KnownValue(const Geometry *geometry, const double *position) {
  const int dim = MeshOf(&geometry->space)->dim;
  double x[3] = {0};
  for (int c = 0; c < dim; c++) x[c] = (position[c] - geometry->box.lower[c]) / geometry->box.size;
  return KnownSolution(dim, x);
}
