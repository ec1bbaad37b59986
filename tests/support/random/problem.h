// A random operator as plain data, in scratch memory, and the two ways to evaluate it.
#pragma once

#include "mix.h"
#include "random.h"

enum { MAX_MEMBERS = 3, MAX_VECTORS = MAX_MEMBERS * (2 * MAX_FIELDS + 1) + 2, ACTIVE_IN = 0, ACTIVE_OUT = 1 };
enum { INPUT, OUTPUT };

typedef enum { LAGRANGE_GAUSS, LAGRANGE_LOBATTO, TENSOR_MATRICES, DENSE_H1, DENSE_HDIV, DENSE_HCURL } BasisKind;

typedef struct {
  BasisKind kind;
  int dim, num_comp, num_nodes, num_points;
  int nodes_1d, points_1d;                            // 0 unless tensor
  CeedScalar *interp, *derivative, *q_ref, *weights;  // one-dimensional if tensor
  CeedBasis handle;                                   // only while an instance is being built
} BasisSpec;

typedef enum { OFFSETS, ORIENTED, CURL_ORIENTED, USER_STRIDES, BACKEND_STRIDES, AT_POINTS } RestrictionKind;

typedef struct {
  RestrictionKind kind;
  int num_elem, elem_size, num_comp, comp_stride;
  int grid_dim;         // the element is a cube of nodes in this many dimensions
  const char *pattern;  // how it was numbered; NULL until then
  CeedSize l_size;
  CeedInt strides[3], *offsets;
  bool *orients;
  CeedInt8 *curl_orients;
  CeedElemRestriction handle;  // only while an instance is being built
} RestrictionSpec;

typedef struct {
  CeedEvalMode mode;
  int size, vector;
  bool is_active;
  BasisSpec *basis;              // NULL for CEED_EVAL_NONE
  RestrictionSpec *restriction;  // NULL for CEED_EVAL_WEIGHT
} FieldSpec;

typedef struct {
  Family family;
  int dim, points_1d, num_points, num_elem;  // at points, num_points is the most in an element
  int num_fields[2];
  FieldSpec fields[2][MAX_FIELDS];
  RestrictionSpec *points;  // NULL unless at points
  int coordinates;          // their vector
  MixContext mix;
} MemberSpec;

typedef struct {
  CeedSize length;
  CeedScalar *values;  // for an output, what it holds before it is added to
  bool is_output, is_read, is_borrowed;
} VectorSpec;

typedef enum {
  APPLY,
  APPLY_ADD,
  APPLY_ADD_ACTIVE,
  APPLY_THEN_ADD,
  ASSEMBLE_QFUNCTION,
  ASSEMBLE_DIAGONAL,
  ASSEMBLE_POINT_BLOCK,
  ASSEMBLE_MATRIX
} Action;

typedef struct {
  int num_members, num_vectors;
  MemberSpec members[MAX_MEMBERS];
  VectorSpec vectors[MAX_VECTORS];
  CeedSize active_length[2];
  bool is_composite, is_sequential, reuses_assembly;
  Action assembly;     // APPLY if there is none
  bool adds_assembly;  // for the diagonals: add to ones, rather than overwrite
  double model_cost;   // roughly, in multiplications
} Problem;

static inline bool OneIn(int chances) { return RandomInt(1, chances) == 1; }
static inline int Power(int base, int exponent) { return exponent ? base * Power(base, exponent - 1) : 1; }

// spaces.c
BasisSpec *RandomTensorBasis(int dim, int num_comp, int nodes_1d, int points_1d, bool is_lagrange);
BasisSpec *RandomDenseBasis(BasisKind kind, int dim, int num_comp, int num_nodes, int num_points);
CeedEvalMode DerivativeMode(const BasisSpec *basis);
int NumDirections(const BasisSpec *basis, CeedEvalMode mode);
// Polynomial `which` of the Lagrange basis on `nodes`, or its derivative.
double Lagrange(const CeedScalar *nodes, int count, int which, double x, bool is_derivative);

// numbering.c
void NumberRestriction(RestrictionSpec *restriction, const MemberSpec *member, bool has_device_layout);
RestrictionSpec *RandomPoints(const MemberSpec *member);
// Where a node, or at points a point, lies in the L-vector.
CeedSize EntryIndex(const RestrictionSpec *restriction, int elem, int node, int comp);
int PointsInElement(const MemberSpec *member, int elem);

// fields.c
void ChooseFields(MemberSpec *member, Family family);

// problem.c. Backend strides follow the resource under test; any other resource is given them as user strides.
Problem *RandomProblem(Family family, bool has_device_layout);
int NumActiveValues(const MemberSpec *member, int side);
int BlockSize(const Problem *problem);  // the components of the first active input
bool IsOverwritten(const Problem *problem, int vector, Action action);

// describe.c
const char *DescribeProblem(const Problem *problem);

// What an action leaves in each vector, and what it assembles. The assembled QFunction is in the host's layout.
typedef struct {
  CeedScalar *vectors[MAX_VECTORS], *assembled;
  CeedSize num_assembled;
  CeedInt *rows, *columns;
} Answer;

// model.c
Answer ModelAnswer(const Problem *problem, Action action);

// instance.c
typedef struct {
  const Problem *problem;
  Ceed ceed;
  CeedOperator op;
  CeedVector vectors[MAX_VECTORS];
} Instance;

Instance CreateInstance(const char *resource, const Problem *problem);
void ReloadInput(const Instance *instance, int vector);
Answer InstanceAnswer(const Instance *instance, Action action);
void DestroyInstance(Instance *instance);
