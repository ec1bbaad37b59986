// Times finite element operators through the public ceed.h interface alone, so that one source
// measures any library that offers it. README.md describes the options and the columns.
#define _POSIX_C_SOURCE 200809L
#include "problem.h"

#include "physics.h"

typedef enum { HEX_GAUSS, HEX_LOBATTO, HEX_POINTS, TET_H1, TET_HCURL } Space;

typedef struct {
  const char *name;
  Space space;
  int extra_points;  // hexahedra: quadrature points per direction, less the degree
  int components, data_size;
  CeedEvalMode modes[2];  // CEED_EVAL_NONE marks an unused slot
  Physics setup, apply;
} Problem;

static const Problem problems[] = {
    {"bp1", HEX_GAUSS, 2, 1, 1, {CEED_EVAL_INTERP}, PHYSICS(MassData), PHYSICS(Mass1)},
    {"bp2", HEX_GAUSS, 2, 3, 1, {CEED_EVAL_INTERP}, PHYSICS(MassData), PHYSICS(Mass3)},
    {"bp3", HEX_GAUSS, 2, 1, 6, {CEED_EVAL_GRAD}, PHYSICS(DiffusionData), PHYSICS(Diffusion1)},
    {"bp4", HEX_GAUSS, 2, 3, 6, {CEED_EVAL_GRAD}, PHYSICS(DiffusionData), PHYSICS(Diffusion3)},
    {"bp5", HEX_LOBATTO, 1, 1, 6, {CEED_EVAL_GRAD}, PHYSICS(DiffusionData), PHYSICS(Diffusion1)},
    {"bp6", HEX_LOBATTO, 1, 3, 6, {CEED_EVAL_GRAD}, PHYSICS(DiffusionData), PHYSICS(Diffusion3)},
    {"solid", HEX_GAUSS, 1, 3, 19, {CEED_EVAL_GRAD}, PHYSICS(SolidData), PHYSICS(SolidTangent)},
    {"points", HEX_POINTS, 1, 3, 6, {CEED_EVAL_GRAD}, {NULL, NULL}, PHYSICS(Diffusion3)},
    {"tet", TET_H1, 0, 1, 6, {CEED_EVAL_GRAD}, PHYSICS(DiffusionData), PHYSICS(Diffusion1)},
    {"maxwell", TET_HCURL, 0, 1, 12, {CEED_EVAL_INTERP, CEED_EVAL_CURL}, PHYSICS(MaxwellData), PHYSICS(Maxwell)},
};

static CeedBasis MakeBasis(Ceed ceed, const Problem *problem, int degree, int is_geometry) {
  const int p = is_geometry ? 1 : degree, components = is_geometry ? 3 : problem->components;
  CeedBasis basis;
  if (problem->space >= TET_H1) {
    CHECK(degree > 6);
    return TetBasis(ceed, p, components, tet_points[degree], problem->space == TET_HCURL && !is_geometry, 0);
  }
  CHECK(CeedBasisCreateTensorH1Lagrange(ceed, 3, components, p + 1, degree + problem->extra_points,
                                        problem->space == HEX_LOBATTO ? CEED_GAUSS_LOBATTO : CEED_GAUSS, &basis));
  return basis;
}

// ---- Operators

// Fills `data` from a mesh whose vertices are moved at random, so that no two elements are alike.
static void ComputeGeometry(Ceed ceed, const Problem *problem, const Mesh *mesh, int degree, CeedElemRestriction layout,
                            CeedVector data) {
  Numbering vertices = NumberLagrange(mesh, 1);
  CeedVector x;
  CeedScalar *xs;
  CHECK(CeedVectorCreate(ceed, 3 * (CeedSize)vertices.count, &x));
  CHECK(CeedVectorGetArrayWrite(x, CEED_MEM_HOST, &xs));
  for (CeedInt v = 0; v < vertices.count; v++)
    for (int64_t d = 0, site = vertices.site[v]; d < 3; d++, site /= mesh->n + 1)
      xs[3 * v + d] = (site % (mesh->n + 1) + 0.2 * Noise(6, 3 * vertices.site[v] + d)) / mesh->n;
  CHECK(CeedVectorRestoreArray(x, &xs));

  CeedElemRestriction restriction = Restrict(ceed, mesh, vertices, 3, 0);
  CeedBasis basis = MakeBasis(ceed, problem, degree, 1);
  CeedQFunction qf;
  CeedOperator op;
  CHECK(CeedQFunctionCreateInterior(ceed, 1, problem->setup.f, problem->setup.source, &qf));
  CHECK(CeedQFunctionAddInput(qf, "dx", 9, CEED_EVAL_GRAD));
  CHECK(CeedQFunctionAddInput(qf, "weight", 1, CEED_EVAL_WEIGHT));
  CHECK(CeedQFunctionAddOutput(qf, "data", problem->data_size, CEED_EVAL_NONE));
  CHECK(CeedOperatorCreate(ceed, qf, CEED_QFUNCTION_NONE, CEED_QFUNCTION_NONE, &op));
  CHECK(CeedOperatorSetField(op, "dx", restriction, basis, CEED_VECTOR_ACTIVE));
  CHECK(CeedOperatorSetField(op, "weight", CEED_ELEMRESTRICTION_NONE, basis, CEED_VECTOR_NONE));
  CHECK(CeedOperatorSetField(op, "data", layout, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  CHECK(CeedOperatorApply(op, x, data, CEED_REQUEST_IMMEDIATE));
  CeedOperatorDestroy(&op), CeedQFunctionDestroy(&qf), CeedBasisDestroy(&basis),
      CeedElemRestrictionDestroy(&restriction), CeedVectorDestroy(&x);
}

// Each element holds between half and one and a half times `mean` material points.
static CeedElemRestriction RestrictPoints(Ceed ceed, int elements, int mean, int components, CeedInt *points) {
  CeedInt *offsets = Allocate((size_t)elements * (2 * mean + 1) + 1, sizeof *offsets);
  CeedElemRestriction restriction;
  offsets[0] = elements + 1;
  for (int e = 0; e < elements; e++) offsets[e + 1] = offsets[e] + (CeedInt)(mean * (0.5 + Noise(7, e)));
  *points = offsets[elements] - offsets[0];
  for (CeedInt i = 0; i < *points; i++) offsets[elements + 1 + i] = i;
  CHECK(CeedElemRestrictionCreateAtPoints(ceed, elements, *points, components, (CeedSize)*points * components,
                                          CEED_MEM_HOST, CEED_COPY_VALUES, offsets, &restriction));
  free(offsets);
  return restriction;
}

static CeedQFunction MakeQFunction(Ceed ceed, const Problem *problem) {
  CeedQFunction qf;
  CeedQFunctionContext context;
  Lame lame = {1.5, 0.8};
  CHECK(CeedQFunctionCreateInterior(ceed, 1, problem->apply.f, problem->apply.source, &qf));
  CHECK(CeedQFunctionAddInput(qf, "data", problem->data_size, CEED_EVAL_NONE));
  for (int m = 0; m < 2 && problem->modes[m]; m++) {
    const int size =
        problem->components * (problem->modes[m] == CEED_EVAL_INTERP && problem->space != TET_HCURL ? 1 : 3);
    CHECK(CeedQFunctionAddInput(qf, m ? "u1" : "u0", size, problem->modes[m]));
    CHECK(CeedQFunctionAddOutput(qf, m ? "v1" : "v0", size, problem->modes[m]));
  }
  if (problem->apply.f != SolidTangent) return qf;
  CHECK(CeedQFunctionContextCreate(ceed, &context));
  CHECK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof lame, &lame));
  CHECK(CeedQFunctionSetContext(qf, context));
  CHECK(CeedQFunctionSetContextWritable(qf, false));
  CeedQFunctionContextDestroy(&context);
  return qf;
}

// Also reports the bytes that one application must move: input, output, point data and offsets, once each.
static CeedOperator MakeOperator(Ceed ceed, const Problem *problem, int p, const Options *options, CeedSize *dofs,
                                 double *bytes) {
  const int is_curl = problem->space == TET_HCURL;
  const int n =
      fmax(1, round(cbrt(options->dofs / (is_curl ? p * (3.0 * p * p + 3 * p + 1) : problem->components * p * p * p))));
  Mesh mesh = {n, problem->space >= TET_H1, n * n * n * (problem->space >= TET_H1 ? 6 : 1),
               CubeOrder(n, options->shuffle)};
  const Numbering nodes = is_curl ? NumberNedelec(&mesh, p) : NumberLagrange(&mesh, p);
  CeedElemRestriction restriction = Restrict(ceed, &mesh, nodes, problem->components, is_curl), layout;
  CeedBasis basis = MakeBasis(ceed, problem, p, 0);
  CeedQFunction qf = MakeQFunction(ceed, problem);
  CeedOperator op;
  CeedVector data;
  CeedInt Q, points;
  CHECK(CeedBasisGetNumQuadraturePoints(basis, &Q));
  *dofs = (CeedSize)nodes.count * problem->components;
  *bytes = 16.0 * *dofs + (is_curl ? 7.0 : 4.0) * mesh.elements * nodes.size;
  if (problem->space == HEX_POINTS) {
    CeedElemRestriction places = RestrictPoints(ceed, mesh.elements, Q, 3, &points);
    CeedVector where = NoiseVector(ceed, 3 * (CeedSize)points, 9, -1, 1);
    layout = RestrictPoints(ceed, mesh.elements, Q, problem->data_size, &points);
    data = NoiseVector(ceed, (CeedSize)points * problem->data_size, 10, 0, 1);
    CHECK(CeedOperatorCreateAtPoints(ceed, qf, CEED_QFUNCTION_NONE, CEED_QFUNCTION_NONE, &op));
    CHECK(CeedOperatorAtPointsSetPoints(op, places, where));
    CeedElemRestrictionDestroy(&places), CeedVectorDestroy(&where);
    *bytes += 8.0 * points * (3 + problem->data_size);
  } else {
    const CeedSize length = (CeedSize)mesh.elements * Q * problem->data_size;
    CHECK(CeedElemRestrictionCreateStrided(ceed, mesh.elements, Q, problem->data_size, length, CEED_STRIDES_BACKEND,
                                           &layout));
    CHECK(CeedElemRestrictionCreateVector(layout, &data, NULL));
    ComputeGeometry(ceed, problem, &mesh, p, layout, data);
    CHECK(CeedOperatorCreate(ceed, qf, CEED_QFUNCTION_NONE, CEED_QFUNCTION_NONE, &op));
    *bytes += 8.0 * length;
  }
  CHECK(CeedOperatorSetField(op, "data", layout, CEED_BASIS_NONE, data));
  for (int m = 0; m < 2 && problem->modes[m]; m++) {
    CHECK(CeedOperatorSetField(op, m ? "u1" : "u0", restriction, basis, CEED_VECTOR_ACTIVE));
    CHECK(CeedOperatorSetField(op, m ? "v1" : "v0", restriction, basis, CEED_VECTOR_ACTIVE));
  }
  CeedQFunctionDestroy(&qf), CeedBasisDestroy(&basis), CeedVectorDestroy(&data);
  CeedElemRestrictionDestroy(&layout), CeedElemRestrictionDestroy(&restriction), free(mesh.cube_order);
  return op;
}

#include "driver.h"
