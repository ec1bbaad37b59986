// Dense tables that are tensor products run as sweeps, and give what the tables do. Those that only come close do not.
#include <sheaf.h>
#include <string.h>

#include "printed.h"
#include "products.h"
#include "replay.h"

enum { ELEMENTS = 11 };

#define H1 CEED_FE_SPACE_H1
#define HCURL CEED_FE_SPACE_HCURL
#define HDIV CEED_FE_SPACE_HDIV

static struct {
  ProductBasis basis;
  CeedRestrictionType type;
  CeedInt num_comp, degrees[2];
  CeedFESpace spaces[2];
  const char *stage;  // that the plan must have
} trial;

static void CheckStage(Ceed ceed, CeedOperator op) {
  const char *resource;
  OK(CeedGetResource(ceed, &resource));
  if (!IsGpu(ceed) && (strstr(resource, "/ref") || strstr(resource, "memcheck"))) return;
  FILE *stream = OpenCapture();
  OK(SheafOperatorViewPlan(op, stream));
  const char *plan = ReadCapture(stream);
  CHECK(strstr(plan, trial.stage));
}

static void ObserveBasis(Ceed ceed, const Space *space, CeedEvalMode mode) {
  CeedInt size;
  OK(CeedBasisGetNumQuadratureComponents(space->basis, mode, &size));
  CeedVector nodes = NoisyVector(ceed, space->num_nodes);
  CeedVector points = EmptyVector(ceed, size * space->num_points);
  OK(CeedBasisApply(space->basis, 1, CEED_NOTRANSPOSE, mode, nodes, points));
  Observe(points);
  OK(CeedBasisApplyAdd(space->basis, 1, CEED_TRANSPOSE, mode, points, nodes));
  Observe(nodes);
}

static void UseEveryWay(Ceed ceed) {
  const Space space = ProductSpace(ceed, &trial.basis, trial.type, ELEMENTS, trial.num_comp);
  const CeedEvalMode mode = trial.basis.space == H1     ? CEED_EVAL_GRAD
                            : trial.basis.space == HDIV ? CEED_EVAL_DIV
                                                        : CEED_EVAL_CURL;
  const Use derivative = {&space, mode, NULL};
  CeedOperator both = CoupledOperator(
      ceed, &(Coupling){.inputs = {Values(&space), derivative}, .outputs = {derivative, Values(&space)}});
  CheckStage(ceed, both);
  CeedVector x = NoisyVector(ceed, space.length), diagonal = EmptyVector(ceed, space.length);
  ObserveApplies(both, x, 1);
  OK(CeedOperatorLinearAssembleDiagonal(both, diagonal, NOW));
  Observe(diagonal);
  if (!strncmp(TestResource(), "/gpu", 4) && trial.basis.degree != 2) return;  // each use is a compilation
  ObserveApplies(CoupledOperator(ceed, &(Coupling){.inputs = {derivative}, .outputs = {Values(&space)}}), x, 1);
  ObserveApplies(CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {derivative}}), x, 1);
  if (trial.num_comp > 1) return;
  ObserveBasis(ceed, &space, CEED_EVAL_INTERP);
  ObserveBasis(ceed, &space, mode);
}

static void Try(ProductBasis basis, CeedRestrictionType type, CeedInt num_comp, const char *stage) {
  NoteOnFailure("%s in %dD of degree %d, %d points along x", CeedFESpaces[basis.space], basis.dim, basis.degree,
                basis.points[0]);
  trial.basis = basis, trial.type = type, trial.num_comp = num_comp, trial.stage = stage;
  ReplayOn(TestResource(), UseEveryWay);
}

TEST(HexahedraAreFactored) {
  Try((ProductBasis){HCURL, 3, 2, .points = {3, 3, 3}}, CEED_RESTRICTION_ORIENTED, 1, "collocated sweeps");
  Try((ProductBasis){HCURL, 3, 3, .points = {4, 4, 4}, .is_scaled = true}, CEED_RESTRICTION_CURL_ORIENTED, 1,
      "even-odd");
  Try((ProductBasis){HDIV, 3, 3, .points = {5, 5, 5}, .is_scaled = true}, CEED_RESTRICTION_ORIENTED, 1,
      "collocated sweeps");
  Try((ProductBasis){H1, 3, 3, .points = {5, 5, 5}}, CEED_RESTRICTION_STANDARD, 2, "z 4 to 5 even-odd");
}

TEST(QuadrilateralsAreFactored) {
  Try((ProductBasis){HCURL, 2, 4, .points = {5, 5}}, CEED_RESTRICTION_ORIENTED, 1, "pick");
  Try((ProductBasis){HDIV, 2, 5, .points = {7, 6}, .is_scaled = true}, CEED_RESTRICTION_CURL_ORIENTED, 2, "pick");
  Try((ProductBasis){H1, 2, 6, .points = {8, 8}}, CEED_RESTRICTION_STANDARD, 1, "pick");
}

TEST(AnyPointsAreFactored) {
  Try((ProductBasis){HCURL, 3, 2, .points = {3, 4, 5}, .is_scaled = true, .has_any_order = true},
      CEED_RESTRICTION_ORIENTED, 1, "place");
  Try((ProductBasis){H1, 3, 3, .points = {6, 4, 5}}, CEED_RESTRICTION_STANDARD, 1, "pick");
  Try((ProductBasis){HCURL, 3, 4, .points = {3, 3, 3}}, CEED_RESTRICTION_ORIENTED, 1, "pick");
  Try((ProductBasis){HDIV, 3, 3, .points = {4, 4, 4}, .rule = CEED_GAUSS_LOBATTO}, CEED_RESTRICTION_ORIENTED, 1,
      "pick");
  Try((ProductBasis){H1, 3, 3, .points = {4, 4, 4}, .is_modal = true, .has_any_order = true}, CEED_RESTRICTION_STANDARD,
      2, "place");
}

TEST(NearProductsStayDense) {
  for (int table = 0; table < 2; table++)
    for (int seed = 0; seed < (IsGpu(ceed) ? 1 : 6); seed++) {
      const ProductBasis basis = {seed % 2 ? H1 : HCURL,
                                  3,
                                  3,
                                  .points = {4, 4, 4},
                                  .is_scaled = true,
                                  .error = (table ? 5000 : 500) * CEED_EPSILON,
                                  .erring_table = table};
      Try(basis, CEED_RESTRICTION_STANDARD, 1, table ? "derivative 0: dense" : "value 0: dense");
    }
}

static void Interpolate(Ceed ceed) {
  const Space space =
      InterpolatorSpace(ceed, trial.spaces[0], trial.degrees[0], trial.spaces[1], trial.degrees[1], ELEMENTS);
  const Space range = PointValues(ceed, ELEMENTS, space.num_points, 1);
  CeedOperator forward = ValueOperator(ceed, &space, &range);
  CheckStage(ceed, forward);
  ObserveApplies(forward, NoisyVector(ceed, space.length), 1);
  ObserveApplies(ValueOperator(ceed, &range, &space), NoisyVector(ceed, range.length), 1);
}

TEST(InterpolatorsAreFactored) {
  static const struct {
    CeedFESpace spaces[2];
    CeedInt degrees[2];
    const char *stage;
  } cases[] = {{{H1, H1}, {3, 4}, "place"},
               {{HCURL, HCURL}, {3, 4}, "place"},
               {{HCURL, HCURL}, {2, 4}, "place"},
               {{H1, HCURL}, {3, 3}, "sparse"},
               {{HCURL, HDIV}, {3, 3}, "sparse"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    NoteOnFailure("case %zu", i);
    memcpy(trial.spaces, cases[i].spaces, sizeof trial.spaces);
    memcpy(trial.degrees, cases[i].degrees, sizeof trial.degrees);
    trial.stage = cases[i].stage;
    ReplayOn(TestResource(), Interpolate);
  }
}
