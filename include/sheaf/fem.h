/// @file
/// Finite elements on a mesh: spaces, heat and solid problems, their solution and their results. Link with
/// `-lsheaf_fem -lceed`. docs/fem.md is the guide.
///
/// A function returns 0, or else an error, with its objects as they were; SheafFemGetErrorMessage() says why. None
/// prints or ends the program, whatever the Ceed's error handler is. An object is for one thread at a time, as its
/// Ceed is, and keeps alive what it was made from.
///
/// Positions and vectors have as many numbers as the mesh has dimensions. A group is given by its name, or its number
/// as text. NULL stands for all cells, or for the whole boundary.
#ifndef SHEAF_FEM_H
#define SHEAF_FEM_H

#include <sheaf.h>
#include <sheaf/mesh.h>

// Spaces

/// Continuous Lagrange elements. Component c of node i is entry `i * num_components + c` of a vector. Spaces of one
/// degree on one mesh number their nodes alike.
typedef struct SheafSpace_private *SheafSpace;

/// The degree is from 1 to 16, and at most 10 with tetrahedra, pyramids or prisms.
SHEAF_FEM_EXTERN int SheafSpaceCreate(Ceed ceed, SheafMesh mesh, CeedInt degree, CeedInt num_components,
                                      SheafSpace *space);
/// Fails as that would for being too large, were the mesh first refined so many times, from 0 to 12. `memory` is
/// where the Ceed would compute.
SHEAF_FEM_EXTERN int SheafSpaceCheckSize(SheafMesh mesh, CeedInt refinements, CeedInt degree, CeedMemType memory);
/// Sets `*space`, which may be NULL, to NULL.
SHEAF_FEM_EXTERN int SheafSpaceDestroy(SheafSpace *space);
SHEAF_FEM_EXTERN int SheafSpaceGetNumNodes(SheafSpace space, CeedInt *num_nodes);
/// Fills `positions`, [node][coordinate].
SHEAF_FEM_EXTERN int SheafSpaceGetPositions(SheafSpace space, double *positions);

/// What an operator of your own needs on the cells of one shape. The caller destroys each.
typedef struct {
  CeedElemRestriction restriction, coordinate_restriction;
  CeedBasis basis, coordinate_basis;
  CeedVector coordinates;
} SheafCells;

/// The bases have a quadrature rule that is exact for polynomials of degree `exactness`, from 0 to 40.
SHEAF_FEM_EXTERN int SheafSpaceGetCells(SheafSpace space, SheafShape shape, CeedInt exactness, SheafCells *cells);
/// Makes the interpolation from one space to another on the same mesh, and its transpose.
SHEAF_FEM_EXTERN int SheafSpaceCreateTransfers(SheafSpace coarse, SheafSpace fine, CeedOperator *prolongation,
                                               CeedOperator *restriction);

// Problems

typedef struct SheafProblem_private *SheafProblem;

typedef enum {
  SHEAF_HEAT,          ///< steady conduction, for the temperature
  SHEAF_ELASTICITY,    ///< small strain, for the displacement; plane strain in 2D
  SHEAF_NEO_HOOKEAN,   ///< the same at finite strain
  SHEAF_KNOWN_POISSON  ///< the test problem of docs/solve.md, which is complete and takes no conditions
} SheafPhysics;

/// Sets `values`, [point][component], at `positions`, [point][coordinate]. Anything but 0 makes the call in hand fail.
typedef int (*SheafFunction)(void *data, CeedSize num_points, const double *positions, double *values);

/// A number or a vector: `constant`, unless there is a `function`. That is kept, and runs on the host during later
/// calls.
typedef struct {
  double constant[3];
  SheafFunction function;
  void *data;
} SheafValue;

/// Such as SHEAF_CONSTANT(0.2) or SHEAF_CONSTANT(0, 0, 20), in C.
#define SHEAF_CONSTANT(...) ((SheafValue){.constant = {__VA_ARGS__}})

SHEAF_FEM_EXTERN int SheafProblemCreate(Ceed ceed, SheafMesh mesh, SheafPhysics physics, CeedInt degree,
                                        SheafProblem *problem);
/// Sets `*problem`, which may be NULL, to NULL.
SHEAF_FEM_EXTERN int SheafProblemDestroy(SheafProblem *problem);
/// The space of the solution, borrowed.
SHEAF_FEM_EXTERN int SheafProblemGetSpace(SheafProblem problem, SheafSpace *space);

// Materials, on groups of cells. Every cell needs one. Where groups overlap, the later counts.

SHEAF_FEM_EXTERN int SheafProblemSetConductivity(SheafProblem problem, const char *group, SheafValue conductivity);
/// Young's modulus, and Poisson's ratio, which is above -1 and below 0.5.
SHEAF_FEM_EXTERN int SheafProblemSetModuli(SheafProblem problem, const char *group, SheafValue young,
                                           SheafValue poisson);
/// A law of your own, as C++ statements on `u`, `grad_u`, `x` and up to 16 named parameters. For heat it sets `flux`
/// and perhaps `source`; for a solid, `stress` and perhaps `force`. Its Jacobian is derived. A CPU needs a compiler.
///
///     flux = -k * (1 + u * u) * grad_u;
SHEAF_FEM_EXTERN int SheafProblemSetLaw(SheafProblem problem, const char *group, const char *text,
                                        CeedInt num_parameters, const char *const *names, const SheafValue *values);

// Conditions. A second of one kind on one group replaces the first. Loads on different groups add where those overlap.

/// Bits for SheafProblemFix(), by coordinate.
typedef enum { SHEAF_X = 1, SHEAF_Y = 2, SHEAF_Z = 4, SHEAF_ALL = 7 } SheafComponents;

/// Fixes those components of the solution to the same of `value`, on a group of sides, edges or points. Where groups
/// meet, the later counts.
SHEAF_FEM_EXTERN int SheafProblemFix(SheafProblem problem, const char *group, int components, SheafValue value);
/// Heat made, or force, per volume of a group of cells.
SHEAF_FEM_EXTERN int SheafProblemSetSource(SheafProblem problem, const char *group, SheafValue source);
SHEAF_FEM_EXTERN int SheafProblemSetBodyForce(SheafProblem problem, const char *group, SheafValue force);
/// Heat that flows in, per area.
SHEAF_FEM_EXTERN int SheafProblemSetFlux(SheafProblem problem, const char *group, SheafValue flux);
/// coefficient * (u - ambient) flows out, per area.
SHEAF_FEM_EXTERN int SheafProblemSetConvection(SheafProblem problem, const char *group, SheafValue coefficient,
                                               SheafValue ambient);
/// Force per undeformed area, of fixed direction.
SHEAF_FEM_EXTERN int SheafProblemSetTraction(SheafProblem problem, const char *group, SheafValue traction);
/// Pushes inwards. At finite strain it follows the deformed surface.
SHEAF_FEM_EXTERN int SheafProblemSetPressure(SheafProblem problem, const char *group, SheafValue pressure);

// Solving

typedef enum {
  SHEAF_AUTOMATIC,  ///< starts with the one that promises to be fastest, and changes if it is not
  SHEAF_MULTIGRID,
  SHEAF_JACOBI,
  SHEAF_UNPRECONDITIONED,
  SHEAF_DIRECT  ///< a sparse factor on the host, for small problems
} SheafPreconditioner;

/// Zeros give the defaults.
typedef struct {
  SheafPreconditioner preconditioner;
  double tolerance;    ///< by which the preconditioned residual must fall: 1e-10, or 1e-6 in single precision
  CeedInt load_steps;  ///< the least number for Newton's method, up to 10,000; it takes more where it must
  CeedVector start;    ///< for Newton's method; by default the last solution, if there is one
  /// Gets a line of text at every stage and iteration. Anything but 0 stops the solve, as an error.
  int (*progress)(void *data, const char *line);
  void *progress_data;
} SheafSolveOptions;

typedef struct {
  SheafPreconditioner preconditioner;  ///< the last that was used
  CeedInt unknowns;                    ///< entries of the solution that are not fixed
  CeedInt iterations;                  ///< of all linear solves
  CeedInt gmres_iterations;            ///< those of them that were not of conjugate gradients
  CeedInt newton_steps, load_steps;    ///< both 0 for a linear problem
  CeedInt num_residuals;
  double residuals[32];                 ///< of Newton's method in the last load step, relative to the first
  double setup_seconds, solve_seconds;  ///< wall time outside the iterations, and in them
} SheafSolveReport;

/// `options` and `report` may be NULL.
SHEAF_FEM_EXTERN int SheafProblemSolve(SheafProblem problem, const SheafSolveOptions *options,
                                       SheafSolveReport *report);

/// Solves op x = b for any symmetric positive definite operator, by conjugate gradients with Jacobi's preconditioner.
SHEAF_FEM_EXTERN int SheafOperatorSolve(CeedOperator op, CeedVector b, CeedVector x, double tolerance);

// Results. These need a solution, and no change to the problem since.

/// Copies the solution to or from a vector of the space. One that is set counts as solved.
SHEAF_FEM_EXTERN int SheafProblemGetSolution(SheafProblem problem, CeedVector solution);
SHEAF_FEM_EXTERN int SheafProblemSetSolution(SheafProblem problem, CeedVector solution);
/// Sets `values`, [point][component], at `positions`, [point][coordinate]. A point outside the mesh is an error.
SHEAF_FEM_EXTERN int SheafProblemEvaluate(SheafProblem problem, CeedSize num_points, const double *positions,
                                          double *values);
/// The mean of the solution over a group of sides, with a number for each component.
SHEAF_FEM_EXTERN int SheafProblemGetMean(SheafProblem problem, const char *group, double *mean);
/// The heat that enters the body through a group of sides, or the force that acts on it there: the loads, and the
/// reaction where it is fixed.
SHEAF_FEM_EXTERN int SheafProblemGetTotal(SheafProblem problem, const char *group, double *total);
/// The L2 norm of the solution less `exact`, which for SHEAF_KNOWN_POISSON is ignored.
SHEAF_FEM_EXTERN int SheafProblemMeasureError(SheafProblem problem, SheafValue exact, double *error);
/// Writes a `.vtu` file for ParaView, with the temperature and heat flux, or the displacement and von Mises stress.
SHEAF_FEM_EXTERN int SheafProblemWrite(SheafProblem problem, const char *path);
/// Fails as SheafProblemWrite() would for this path, but writes nothing: to be called before a long solve.
SHEAF_FEM_EXTERN int SheafCheckOutputPath(const char *path);

// The equations, for other solvers. They are internal(u) = load where u is free. The caller destroys what these give,
// which outlives the problem and does not follow later changes to it.

SHEAF_FEM_EXTERN int SheafProblemCreateEquations(SheafProblem problem, CeedOperator *internal, CeedVector *load);
/// On any space with the problem's mesh and components: `free` is 0 where fixed and otherwise 1, and `values` has the
/// fixed values and otherwise 0.
SHEAF_FEM_EXTERN int SheafProblemCreateConstraints(SheafProblem problem, SheafSpace space, CeedVector *free,
                                                   CeedVector *values);
/// The derivative of `internal` at the present values of `u`, which is on the problem's space, as an operator on any
/// such space. It knows nothing of fixed values.
SHEAF_FEM_EXTERN int SheafProblemCreateJacobian(SheafProblem problem, CeedVector u, SheafSpace space,
                                                CeedOperator *jacobian);

#endif
