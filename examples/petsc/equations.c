// Joins the QFunctions of physics.h to the mesh, as operators.
#include "elasticity.h"
#include "physics.h"

static const Physics physics = {.mu = 1, .lambda = 4, .peak = {0.15, -0.1, 0.05}};

typedef struct {
  const char *name;
  CeedInt size;
  CeedEvalMode mode;
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedVector vector;
} Field;

// The last field is the output, and the rest are inputs.
static CeedOperator CreateOperator(Ceed ceed, CeedQFunctionUser function, const char *source, int num_fields,
                                   const Field *fields) {
  CeedQFunctionContext context;
  CeedQFunctionContextCreate(ceed, &context);
  CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof physics, (void *)&physics);

  CeedQFunction qfunction;
  CeedQFunctionCreateInterior(ceed, 1, function, source, &qfunction);
  CeedQFunctionSetContext(qfunction, context);
  CeedQFunctionSetContextWritable(qfunction, false);
  const Field *output = &fields[num_fields - 1];
  for (const Field *f = fields; f < output; f++) CeedQFunctionAddInput(qfunction, f->name, f->size, f->mode);
  CeedQFunctionAddOutput(qfunction, output->name, output->size, output->mode);

  CeedOperator op;
  CeedOperatorCreate(ceed, qfunction, NULL, NULL, &op);
  for (const Field *f = fields; f <= output; f++)
    CeedOperatorSetField(op, f->name, f->restriction, f->basis, f->vector);
  CeedQFunctionDestroy(&qfunction);
  CeedQFunctionContextDestroy(&context);
  return op;
}

// Values kept at the quadrature points, in whatever layout the library likes best.
static Field CreateStoredField(Ceed ceed, const Space *space, const char *name, CeedInt size) {
  Field field = {name, size, CEED_EVAL_NONE, .basis = CEED_BASIS_NONE};
  CeedInt cells, points;
  CeedElemRestrictionGetNumElements(space->restriction, &cells);
  CeedBasisGetNumQuadraturePoints(space->basis, &points);
  CeedElemRestrictionCreateStrided(ceed, cells, points, size, (CeedSize)cells * points * size, CEED_STRIDES_BACKEND,
                                   &field.restriction);
  CeedElemRestrictionCreateVector(field.restriction, &field.vector, NULL);
  return field;
}

// The position, which is trilinear in each cell.
static PetscErrorCode CreatePositionField(Ceed ceed, const Space *space, Field *field) {
  DM dm;
  Vec coordinates;
  const PetscScalar *array;
  CeedInt points_1d;
  *field = (Field){"X", 3, .mode = CEED_EVAL_INTERP};
  PetscCall(DMGetCoordinateDM(space->dm, &dm));
  PetscCall(CreateRestriction(ceed, dm, 1, &field->restriction));
  CeedBasisGetNumQuadraturePoints1D(space->basis, &points_1d);
  CeedBasisCreateTensorH1Lagrange(ceed, 3, 3, 2, points_1d, CEED_GAUSS, &field->basis);
  CeedElemRestrictionCreateVector(field->restriction, &field->vector, NULL);
  PetscCall(DMGetCoordinatesLocal(space->dm, &coordinates));
  PetscCall(VecGetArrayRead(coordinates, &array));
  CeedVectorSetArray(field->vector, CEED_MEM_HOST, CEED_COPY_VALUES, (CeedScalar *)array);
  PetscCall(VecRestoreArrayRead(coordinates, &array));
  return 0;
}

// The same field, with its vector given at each apply.
static Field Active(Field field) {
  field.vector = CEED_VECTOR_ACTIVE;
  return field;
}

static void ComputeGeometry(Ceed ceed, Field X, Field geometry) {
  const Field dX = {"dX", 9, CEED_EVAL_GRAD, X.restriction, X.basis, CEED_VECTOR_ACTIVE};
  const Field weight = {"weight", 1, CEED_EVAL_WEIGHT, CEED_ELEMRESTRICTION_NONE, X.basis, CEED_VECTOR_NONE};
  CeedOperator op = CreateOperator(ceed, Geometry, Geometry_loc, 3, (Field[]){dX, weight, Active(geometry)});
  CeedOperatorApply(op, X.vector, geometry.vector, CEED_REQUEST_IMMEDIATE);
  CeedOperatorDestroy(&op);
}

static PetscErrorCode ComputeLoad(Ceed ceed, const Space *space, Field X, Field geometry, Field v, Vec *load) {
  CeedOperator op = CreateOperator(ceed, Forcing, Forcing_loc, 3, (Field[]){Active(X), geometry, v});
  PetscCall(DMCreateGlobalVector(space->dm, load));
  PetscCall(Lend(space->output, space->ceed_output));
  CeedOperatorApply(op, X.vector, space->ceed_output, CEED_REQUEST_IMMEDIATE);
  PetscCall(TakeBack(space->output, space->ceed_output));
  PetscCall(DMLocalToGlobal(space->dm, space->output, ADD_VALUES, *load));
  CeedOperatorDestroy(&op);
  return 0;
}

PetscErrorCode CreateEquations(Ceed ceed, Space *space, Equations *equations) {
  const Field u = {"u", 3, CEED_EVAL_INTERP, space->restriction, space->basis, CEED_VECTOR_ACTIVE};
  const Field v = {"v", 3, CEED_EVAL_INTERP, space->restriction, space->basis, CEED_VECTOR_ACTIVE};
  const Field du = {"du", 9, CEED_EVAL_GRAD, space->restriction, space->basis, CEED_VECTOR_ACTIVE};
  const Field dv = {"dv", 9, CEED_EVAL_GRAD, space->restriction, space->basis, CEED_VECTOR_ACTIVE};
  Field X, geometry = CreateStoredField(ceed, space, "geometry", GEOMETRY_SIZE);
  Field state = CreateStoredField(ceed, space, "state", STATE_SIZE);
  PetscCall(CreatePositionField(ceed, space, &X));
  ComputeGeometry(ceed, X, geometry);

  *equations = (Equations){
      .space = space,
      .state = state.vector,
      .residual = CreateOperator(ceed, Residual, Residual_loc, 3, (Field[]){du, geometry, dv}),
      .linearize = CreateOperator(ceed, Linearize, Linearize_loc, 3, (Field[]){du, geometry, Active(state)}),
      .jacobian = CreateOperator(ceed, Jacobian, Jacobian_loc, 4, (Field[]){du, geometry, state, dv}),
      .squared_error = CreateOperator(ceed, SquaredError, SquaredError_loc, 4, (Field[]){u, geometry, X, v}),
  };
  PetscCall(ComputeLoad(ceed, space, X, geometry, v, &equations->load));

  // The operators keep what they need.
  CeedElemRestrictionDestroy(&state.restriction);
  CeedElemRestrictionDestroy(&geometry.restriction);
  CeedVectorDestroy(&geometry.vector);
  CeedElemRestrictionDestroy(&X.restriction);
  CeedBasisDestroy(&X.basis);
  CeedVectorDestroy(&X.vector);
  return 0;
}

PetscErrorCode FormResidual(SNES snes, Vec u, Vec residual, void *context) {
  const Equations *equations = context;
  (void)snes;
  PetscCall(Apply(equations->residual, equations->space, u, equations->space, residual));
  PetscCall(VecAXPY(residual, -1, equations->load));
  return 0;
}

// The L2 norm of the error. The test functions sum to one, so the sum over every local node is the integral.
PetscErrorCode MeasureError(const Equations *equations, Vec u, PetscReal *error) {
  const Space *space = equations->space;
  PetscScalar sum;
  PetscCall(Lend(space->output, space->ceed_output));
  PetscCall(ApplyToLocal(equations->squared_error, space, u, space->ceed_output));
  PetscCall(TakeBack(space->output, space->ceed_output));
  PetscCall(VecSum(space->output, &sum));
  PetscCallMPI(MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPIU_SCALAR, MPIU_SUM, PETSC_COMM_WORLD));
  *error = PetscSqrtReal(sum);
  return 0;
}

PetscErrorCode DestroyEquations(Equations *equations) {
  CeedOperatorDestroy(&equations->residual);
  CeedOperatorDestroy(&equations->linearize);
  CeedOperatorDestroy(&equations->jacobian);
  CeedOperatorDestroy(&equations->squared_error);
  CeedVectorDestroy(&equations->state);
  PetscCall(VecDestroy(&equations->load));
  return 0;
}
