// Applies the mass matrix M of an interval without forming it. The entries of M u sum to the integral of u.
// usage: first_operator [RESOURCE]
#include <ceed.h>
#include <math.h>
#include <stdio.h>

#include "mass.h"

enum { ELEMENTS = 10, P = 3, Q = 4, NODES = ELEMENTS * (P - 1) + 1 };  // P nodes and Q points in each element

int main(int argc, char **argv) {
  Ceed ceed;  // by default, any call that fails prints why and aborts
  CeedInit(argc > 1 ? argv[1] : "/cpu/self", &ceed);

  // A restriction lists the nodes of each element, and a basis takes values from there to the quadrature points.
  CeedInt offsets[ELEMENTS * P];
  for (int i = 0; i < ELEMENTS * P; i++) offsets[i] = i / P * (P - 1) + i % P;
  CeedElemRestriction restriction;
  CeedElemRestrictionCreate(ceed, ELEMENTS, P, 1, 1, NODES, CEED_MEM_HOST, CEED_COPY_VALUES, offsets, &restriction);
  CeedBasis basis;
  CeedBasisCreateTensorH1Lagrange(ceed, 1, 1, P, Q, CEED_GAUSS, &basis);

  // The nodes' coordinates in [0, 3], and u = x^2.
  CeedScalar x_values[NODES], u_values[NODES];
  for (int i = 0; i < NODES; i++) x_values[i] = 3.0 * i / (NODES - 1), u_values[i] = x_values[i] * x_values[i];
  CeedVector x, u, v;
  CeedVectorCreate(ceed, NODES, &x);
  CeedVectorCreate(ceed, NODES, &u);
  CeedVectorCreate(ceed, NODES, &v);
  CeedVectorSetArray(x, CEED_MEM_HOST, CEED_COPY_VALUES, x_values);
  CeedVectorSetArray(u, CEED_MEM_HOST, CEED_COPY_VALUES, u_values);

  // A QFunction says what happens at each point. Its fields reach it in the order added.
  CeedQFunction qfunction;
  CeedQFunctionCreateInterior(ceed, 1, Mass, Mass_loc, &qfunction);
  CeedQFunctionAddInput(qfunction, "weight", 1, CEED_EVAL_WEIGHT);
  CeedQFunctionAddInput(qfunction, "dx", 1, CEED_EVAL_GRAD);
  CeedQFunctionAddInput(qfunction, "u", 1, CEED_EVAL_INTERP);
  CeedQFunctionAddOutput(qfunction, "v", 1, CEED_EVAL_INTERP);

  // An operator says where each field comes from. The active ones are the arguments of each apply.
  CeedOperator mass;
  CeedOperatorCreate(ceed, qfunction, NULL, NULL, &mass);
  CeedOperatorSetField(mass, "weight", CEED_ELEMRESTRICTION_NONE, basis, CEED_VECTOR_NONE);
  CeedOperatorSetField(mass, "dx", restriction, basis, x);
  CeedOperatorSetField(mass, "u", restriction, basis, CEED_VECTOR_ACTIVE);
  CeedOperatorSetField(mass, "v", restriction, basis, CEED_VECTOR_ACTIVE);
  CeedOperatorApply(mass, u, v, CEED_REQUEST_IMMEDIATE);

  const CeedScalar *v_values;
  double integral = 0;
  CeedVectorGetArrayRead(v, CEED_MEM_HOST, &v_values);
  for (int i = 0; i < NODES; i++) integral += v_values[i];
  CeedVectorRestoreArrayRead(v, &v_values);
  printf("The integral of x^2 from 0 to 3 is %.6f\n", integral);

  CeedOperatorDestroy(&mass);
  CeedQFunctionDestroy(&qfunction);
  CeedVectorDestroy(&x);
  CeedVectorDestroy(&u);
  CeedVectorDestroy(&v);
  CeedBasisDestroy(&basis);
  CeedElemRestrictionDestroy(&restriction);
  CeedDestroy(&ceed);
  return fabs(integral - 9) < 1000 * CEED_EPSILON ? 0 : 1;
}
