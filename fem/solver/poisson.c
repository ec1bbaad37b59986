// The operators and vectors of the Poisson problem.
#include "solver/poisson.h"

#include "base/runtime.h"
#include "solver/qfunctions.h"

// The metric terms at the quadrature points of one shape, in a new vector with a new restriction.
static CeedVector CreateMetric(const Geometry *geometry, int s, int rule, CeedElemRestriction *restriction) {
  const Mesh *mesh = geometry->mesh;
  const int dim = mesh->dim, size = dim * (dim + 1) / 2;
  CeedBasis basis = CreateBasis(geometry->ceed, &shapes[s], mesh->order, dim, rule);
  CeedInt num_points;
  CeedBasisGetNumQuadraturePoints(basis, &num_points);
  CeedElemRestrictionCreateStrided(geometry->ceed, mesh->elements[s].count, num_points, size,
                                   (CeedSize)mesh->elements[s].count * num_points * size, CEED_STRIDES_BACKEND,
                                   restriction);
  const OperatorField fields[] = {
      {"dx", dim * dim, CEED_EVAL_GRAD, geometry->restrictions[s], basis, CEED_VECTOR_ACTIVE},
      {"weight", 1, CEED_EVAL_WEIGHT, CEED_ELEMRESTRICTION_NONE, basis, CEED_VECTOR_NONE},
      {"metric", size, CEED_EVAL_NONE, *restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE}};
  CeedOperator op = dim == 2 ? CreateOperator(geometry->ceed, Metric2D, Metric2D_loc, 3, fields)
                             : CreateOperator(geometry->ceed, Metric3D, Metric3D_loc, 3, fields);
  CeedVector metric;
  CeedElemRestrictionCreateVector(*restriction, &metric, NULL);
  CeedOperatorApply(op, geometry->coordinates, metric, CEED_REQUEST_IMMEDIATE);
  CeedOperatorDestroy(&op);
  CeedBasisDestroy(&basis);
  return metric;
}

System CreateStiffness(const Space *space) {
  const Geometry *geometry = space->geometry;
  const int degree = space->numbering.degree;
  CeedOperator composite;
  CeedOperatorCreateComposite(geometry->ceed, &composite);
  CeedQFunction qfunction;
  CeedQFunctionCreateInteriorByName(geometry->ceed, geometry->mesh->dim == 2 ? "Poisson2DApply" : "Poisson3DApply",
                                    &qfunction);
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!space->restrictions[s]) continue;
    CeedElemRestriction at_points;
    CeedVector metric = CreateMetric(geometry, s, degree, &at_points);
    CeedBasis basis = CreateBasis(geometry->ceed, &shapes[s], degree, 1, degree);
    CeedOperator op;
    CeedOperatorCreate(geometry->ceed, qfunction, NULL, NULL, &op);
    CeedOperatorSetField(op, "du", space->restrictions[s], basis, CEED_VECTOR_ACTIVE);
    CeedOperatorSetField(op, "qdata", at_points, CEED_BASIS_NONE, metric);
    CeedOperatorSetField(op, "dv", space->restrictions[s], basis, CEED_VECTOR_ACTIVE);
    AddMember(composite, op);
    CeedBasisDestroy(&basis);
    CeedVectorDestroy(&metric);
    CeedElemRestrictionDestroy(&at_points);
  }
  CeedQFunctionDestroy(&qfunction);
  return (System){geometry->ceed, composite, space->numbering.num_interior, space->length};
}

// Tests the forcing with each basis function or, given a solution, its squared error.
static CeedVector Integrate(const Space *space, CeedVector solution) {
  const Geometry *geometry = space->geometry;
  Ceed ceed = geometry->ceed;
  const int dim = geometry->mesh->dim, degree = space->numbering.degree;
  CeedVector integrals = CreateZeros(ceed, space->length);
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!space->restrictions[s]) continue;
    // The error is unusually small at the points of low rules, and those of a simplex are the lower.
    const int rule = degree + (solution ? 2 : 1) + !IsTensor(&shapes[s]);
    CeedBasis map = CreateBasis(ceed, &shapes[s], geometry->mesh->order, dim, rule);
    CeedBasis basis = CreateBasis(ceed, &shapes[s], degree, 1, rule);
    OperatorField fields[5] = {{"dx", dim * dim, CEED_EVAL_GRAD, geometry->restrictions[s], map, CEED_VECTOR_ACTIVE},
                               {"weight", 1, CEED_EVAL_WEIGHT, CEED_ELEMRESTRICTION_NONE, map, CEED_VECTOR_NONE},
                               {"x", dim, CEED_EVAL_INTERP, geometry->restrictions[s], map, CEED_VECTOR_ACTIVE},
                               {"u", 1, CEED_EVAL_INTERP, space->restrictions[s], basis, solution}};
    fields[solution ? 4 : 3] =
        (OperatorField){"v", 1, CEED_EVAL_INTERP, space->restrictions[s], basis, CEED_VECTOR_ACTIVE};
    CeedOperator op;
    if (solution) {
      op = dim == 2 ? CreateOperator(ceed, SquaredError2D, SquaredError2D_loc, 5, fields)
                    : CreateOperator(ceed, SquaredError3D, SquaredError3D_loc, 5, fields);
    } else {
      op = dim == 2 ? CreateOperator(ceed, Load2D, Load2D_loc, 4, fields)
                    : CreateOperator(ceed, Load3D, Load3D_loc, 4, fields);
    }
    CeedOperatorApplyAdd(op, geometry->coordinates, integrals, CEED_REQUEST_IMMEDIATE);
    CeedOperatorDestroy(&op);
    CeedBasisDestroy(&basis);
    CeedBasisDestroy(&map);
  }
  return integrals;
}

CeedVector CreateLoad(const Space *space) { return Integrate(space, NULL); }

double ExactValue(const Geometry *geometry, const double position[3]) {
  double x[3];
  for (int a = 0; a < 3; a++) x[a] = ToUnitBox(&geometry->box, a, position[a]);
  return ExactSolution(geometry->mesh->dim, x);
}

CeedVector CreateBoundaryValues(const Space *space) {
  const Numbering *numbering = &space->numbering;
  double *positions = NodePositions(numbering, numbering->num_interior);
  CeedVector vector = CreateZeros(space->geometry->ceed, space->length);
  CeedScalar *values;
  CeedVectorGetArray(vector, CEED_MEM_HOST, &values);
  for (CeedSize i = 0; i < numbering->count - numbering->num_interior; i++)
    values[numbering->num_interior + i] = ExactValue(space->geometry, &positions[3 * i]);
  CeedVectorRestoreArray(vector, &values);
  Release(positions);
  return vector;
}

double L2Error(const Space *space, CeedVector solution) {
  const Geometry *geometry = space->geometry;
  // The basis functions sum to one, so the integrals against them sum to the plain integral.
  CeedVector integrals = Integrate(space, solution), ones = CreateZeros(geometry->ceed, space->length);
  CeedVectorSetValue(ones, 1);
  Dot sum = DotCreate(geometry->ceed, integrals, ones);
  const double error = sqrt(DotEvaluate(&sum) * pow(geometry->box.size, geometry->mesh->dim));
  DotClear(&sum);
  CeedVectorDestroy(&integrals);
  CeedVectorDestroy(&ones);
  return error;
}
