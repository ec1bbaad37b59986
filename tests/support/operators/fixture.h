// Small meshes and operators for the tests of operators. Everything that these functions make is held until
// DestroyHeld, which each test ends with.
#pragma once

#include "harness.h"
#include "operators/couple.h"

#define NOW CEED_REQUEST_IMMEDIATE
#define TIGHT ROUNDING(2000)

CeedVector HoldVector(CeedVector vector);
CeedElemRestriction HoldRestriction(CeedElemRestriction restriction);
CeedBasis HoldBasis(CeedBasis basis);
CeedQFunction HoldQFunction(CeedQFunction qfunction);
CeedOperator HoldOperator(CeedOperator op);
void DestroyHeld(void);

CeedVector EmptyVector(Ceed ceed, CeedSize length);
CeedVector FilledVector(Ceed ceed, CeedSize length, CeedScalar value);
CeedVector NoisyVector(Ceed ceed, CeedSize length);

typedef struct {
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedInt num_elem, num_comp, num_nodes, num_points;
  CeedSize length;
  const CeedInt *offsets;
} Space;

// Lagrange elements on the unit cube, `across` of them along each axis, with the components one after another.
Space GridSpace(Ceed ceed, CeedInt dim, CeedInt across, CeedInt nodes_1d, CeedInt points_1d, CeedInt num_comp);
// The coordinates of the nodes of such a space, which has `dim` components.
CeedVector GridCoordinates(Ceed ceed, CeedInt dim, CeedInt across, CeedInt nodes_1d);
// A chain of triangles with random matrices, in which neighbours share a node. Components are interlaced.
Space ChainSpace(Ceed ceed, CeedFESpace kind, CeedRestrictionType type, CeedInt num_elem, CeedInt num_nodes,
                 CeedInt num_points, CeedInt num_comp);
// Values at the quadrature points, with no basis.
Space PointValues(Ceed ceed, CeedInt num_elem, CeedInt num_points, CeedInt num_comp);
// Values at points of the elements' own, `counts[e]` in element e, numbered backwards.
Space ScatteredValues(Ceed ceed, CeedInt num_elem, const CeedInt *counts, CeedInt num_comp);

typedef struct {
  const Space *space;  // NULL ends a list
  CeedEvalMode mode;
  CeedVector vector;  // NULL for an active field
} Use;

// Fields are named "u0", "u1", ..., "coefficient", and "v0", "v1", ... The context has the field "factor", set to 1.
typedef struct {
  Use inputs[MAX_COUPLED], outputs[MAX_COUPLED];
  const CeedInt *counts;  // for an at-points operator, the points of each element
  int failure;            // what the QFunction returns
} Coupling;

CeedOperator CoupledOperator(Ceed ceed, const Coupling *coupling);
// The simplest: the values of one space to those of another.
CeedOperator ValueOperator(Ceed ceed, const Space *from, const Space *to);
// A gallery function "MassApply" or "Poisson2DApply", say, on a grid space, with its data made by `build`.
CeedOperator GridOperator(Ceed ceed, const char *build, const char *apply, const Space *space);
// An operator with no field set, around a gallery function.
CeedOperator BareOperator(Ceed ceed, const char *name);
// The list ends with NULL.
CeedOperator SumOf(Ceed ceed, const CeedOperator *terms);

// These are borrowed from the operator.
CeedQFunction QFunctionOf(CeedOperator op);
CeedQFunctionContext ContextOf(CeedOperator op);
CeedVector FieldVector(CeedOperator op, const char *name);

// A new vector, for the caller to destroy, into which the operator has been applied `count` times.
CeedVector CreateApplied(CeedOperator op, CeedVector in, int count);
// The result of an apply, in scratch memory.
CeedScalar *Applied(CeedOperator op, CeedVector in);

typedef struct {
  CeedSize rows, columns;
  CeedScalar *entries;  // row-major
} DenseMatrix;

DenseMatrix MatrixByApplying(CeedOperator op);
// Checks that the entries of a full assembly sum to that matrix.
void CheckFullAssembly(CeedOperator op, const DenseMatrix *expected);

// The fields of a Coupling.
static inline Use Values(const Space *space) {
  return (Use){.space = space, .mode = space->basis == CEED_BASIS_NONE ? CEED_EVAL_NONE : CEED_EVAL_INTERP};
}
static inline Use Gradient(const Space *space) { return (Use){.space = space, .mode = CEED_EVAL_GRAD}; }
static inline Use Passive(const Space *space, CeedVector vector) { return (Use){space, Values(space).mode, vector}; }

// The commonest space: 2 x 2 quadrilaterals of degree 2 with 4 x 4 points and one component.
static inline Space Square(Ceed ceed) { return GridSpace(ceed, 2, 2, 3, 4, 1); }

// a x + b y, in scratch memory.
static inline CeedScalar *Combined(CeedSize length, double a, const CeedScalar *x, double b, const CeedScalar *y) {
  CeedScalar *sum = SCRATCH(CeedScalar, length);
  for (CeedSize i = 0; i < length; i++) sum[i] = a * x[i] + b * y[i];
  return sum;
}
