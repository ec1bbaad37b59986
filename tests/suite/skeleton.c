// On a CPU, dense tables with few independent points run by way of those, and give what the tables do.
#include <sheaf.h>
#include <string.h>

#include "printed.h"
#include "replay.h"

enum { ELEMENTS = 29, DIM = 3 };

#define TINY ((CeedScalar)1e-12)

// What is not a sum of the anchors: one entry by a little, or a whole point, node or derivative that is tiny.
typedef enum { EXACT, ONE_ENTRY, TINY_POINT, TINY_NODE, TINY_DERIVATIVE } Flaw;

typedef struct {
  CeedInt nodes, points, rank, num_comp;
  const char *stage;  // that the plan must have
  Flaw flaw;
  CeedInt dead_points;  // the last, whose rows are zeros
} Trial;

static Trial trial;

static CeedScalar *LowRankTable(CeedInt num_modes) {
  const CeedInt nodes = trial.nodes, points = trial.points, rank = trial.rank;
  const CeedScalar *spread = RandomArray(points * rank), *anchored = RandomArray(num_modes * rank * nodes);
  const CeedScalar *noise = RandomArray(num_modes * points * nodes);
  CeedScalar *table = SCRATCH(CeedScalar, num_modes * points * nodes);
  for (CeedInt i = 0; i < num_modes * points * nodes; i++) {
    const CeedInt mode = i / nodes / points, point = i / nodes % points, node = i % nodes;
    if (point >= points - trial.dead_points) continue;
    double sum = 0;
    for (CeedInt r = 0; r < rank; r++)
      sum += (double)spread[point * rank + r] * anchored[(mode * rank + r) * nodes + node] / rank;
    const bool is_tiny = (trial.flaw == TINY_POINT && point == 2) || (trial.flaw == TINY_NODE && node == 1) ||
                         (trial.flaw == TINY_DERIVATIVE && mode == 1);
    table[i] = is_tiny ? TINY * noise[i] : (CeedScalar)sum;
  }
  if (trial.flaw == ONE_ENTRY) table[3 * nodes + 5] += 5000 * CEED_EPSILON;
  return table;
}

static void UseEveryWay(Ceed ceed) {
  Space space = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, ELEMENTS, trial.nodes, trial.points,
                           trial.num_comp);
  const CeedScalar *interp = LowRankTable(1), *grad = LowRankTable(DIM), *weights = RandomArray(trial.points);
  OK(CeedBasisCreateH1(ceed, CEED_TOPOLOGY_TET, trial.num_comp, trial.nodes, trial.points, interp, grad,
                       SCRATCH(CeedScalar, DIM * trial.points), weights, &space.basis));
  HoldBasis(space.basis);
  const Use values = Values(&space), gradient = Gradient(&space);
  CeedOperator both = CoupledOperator(ceed, &(Coupling){.inputs = {values, gradient}, .outputs = {gradient, values}});
  CeedVector x = NoisyVector(ceed, space.length), diagonal = EmptyVector(ceed, space.length);
  ObserveApplies(both, x, 3);
  OK(CeedOperatorLinearAssembleDiagonal(both, diagonal, NOW));
  Observe(diagonal);
  ObserveApplies(CoupledOperator(ceed, &(Coupling){.inputs = {gradient}, .outputs = {values}}), x, 1);
  ObserveApplies(ValueOperator(ceed, &space, &space), x, 1);

  CeedVector nodes = NoisyVector(ceed, ELEMENTS * trial.num_comp * trial.nodes);
  CeedVector points = EmptyVector(ceed, ELEMENTS * trial.num_comp * DIM * trial.points);
  OK(CeedBasisApply(space.basis, ELEMENTS, CEED_NOTRANSPOSE, CEED_EVAL_GRAD, nodes, points));
  OK(CeedBasisApplyAdd(space.basis, ELEMENTS, CEED_TRANSPOSE, CEED_EVAL_GRAD, points, nodes));
  Observe(points);
  Observe(nodes);

  const char *resource;
  OK(CeedGetResource(ceed, &resource));
  if (strstr(resource, "/ref")) return;
  FILE *stream = OpenCapture();
  OK(SheafOperatorViewPlan(both, stream));
  CHECK(strstr(ReadCapture(stream), trial.stage));
}

static void Try(Trial next) {
  trial = next;
  ReplayOnSimd(UseEveryWay);
}

TEST(FewIndependentPointsAreFound) {
  Try((Trial){10, 14, 4, 1, .stage = "derivative 0: skeleton 10 to 42, by way of 4 points"});
  Try((Trial){20, 24, 10, 3, .stage = "derivative 0: skeleton 20 to 72, by way of 10 points"});
  Try((Trial){30, 9, 1, 2, .stage = "value 0: skeleton 30 to 9, by way of 1 points"});
  Try((Trial){56, 61, 35, 1, .stage = "by way of 35 points"});
  Try((Trial){20, 30, 7, 2, .stage = "by way of 7 points", .dead_points = 6});
}

TEST(NothingSmallIsTakenForZero) {
  Try((Trial){20, 24, 6, 1, "derivative 0: skeleton 20 to 72, by way of 7 points", .flaw = ONE_ENTRY});
  Try((Trial){20, 24, 6, 1, "derivative 0: skeleton 20 to 72, by way of 7 points", .flaw = TINY_POINT});
  Try((Trial){20, 24, 6, 1, "derivative 0: skeleton 20 to 72, by way of 9 points", .flaw = TINY_NODE});
  Try((Trial){20, 24, 6, 1, "derivative 0: dense", .flaw = TINY_DERIVATIVE});
}

TEST(TablesThatWouldGainLittleStayDense) {
  Try((Trial){56, 61, 46, 1, .stage = "derivative 0: dense"});
  Try((Trial){10, 12, 6, 1, .stage = "derivative 0: dense"});
}
