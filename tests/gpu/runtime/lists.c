// Meshes that outgrow the cache get lists: patterns, mergers, staged items and a pace. Each is taken where it should
// be, and changes no result.
#include <math.h>
#include <sheaf.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "printed.h"
#include "replay.h"
#include "vendor.h"

typedef struct {
  CeedInt nodes_1d, num_comp;
  bool is_interleaved;
  bool is_irregular;  // the nodes are renumbered at random, within short ranges
  CeedInt gap;        // entries at the start of the vector that nothing reaches
} Mesh;

static Mesh mesh;
static Space (*make_space)(Ceed);
static char schedule[400];

static bool IsEmulated(void) { return getenv("SHEAF_EMULATOR_TARGET"); }

static bool HasResults(void) { return !getenv("SHEAF_TEST_COMPILE_ONLY"); }

static Space MeshSpace(Ceed ceed) {
  enum { RANGE = 64 };
  const double length = (IsEmulated() ? 2.5e4 : mesh.nodes_1d == 2 ? 6e5 : 7e6) / mesh.num_comp;
  const CeedInt across = (CeedInt)(cbrt(length) / (mesh.nodes_1d - 1));
  Space space = GridSpace(ceed, 3, across, mesh.nodes_1d, mesh.nodes_1d, mesh.num_comp);
  const CeedInt num_nodes = (CeedInt)(space.length / mesh.num_comp), count = space.num_elem * space.num_nodes;
  CeedInt *numbers = SCRATCH(CeedInt, num_nodes), *offsets = SCRATCH(CeedInt, count);
  for (CeedInt node = 0; node < num_nodes; node++) {
    const CeedInt other = mesh.is_irregular ? RandomInt(node - node % RANGE, node) : node;
    numbers[node] = numbers[other], numbers[other] = node;
  }
  for (CeedInt i = 0; i < count; i++)
    offsets[i] = mesh.gap + numbers[space.offsets[i]] * (mesh.is_interleaved ? mesh.num_comp : 1);
  space.length += mesh.gap;
  OK(CeedElemRestrictionCreate(ceed, space.num_elem, space.num_nodes, mesh.num_comp,
                               mesh.is_interleaved ? 1 : num_nodes, space.length, CEED_MEM_HOST, CEED_COPY_VALUES,
                               offsets, &space.restriction));
  HoldRestriction(space.restriction);
  return space;
}

// Overwrites stale values, adds, and overwrites again. A deterministic resource must then give the first bits.
static void Apply(Ceed ceed) {
  const Space space = make_space(ceed);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  CeedVector in = NoisyVector(ceed, space.length), out = FilledVector(ceed, space.length, NAN);
  OK(CeedOperatorApply(op, in, out, NOW));
  if (HasResults()) Observe(out);
  const CeedScalar *first = VectorValues(out);
  OK(CeedOperatorApplyAdd(op, in, out, NOW));
  if (HasResults()) Observe(out);
  if (!IsGpu(ceed)) return;
  bool is_deterministic;
  OK(CeedIsDeterministic(ceed, &is_deterministic));
  for (int round = 0; round < (IsEmulated() ? 1 : 4); round++) OK(CeedOperatorApply(op, in, out, NOW));
  if (HasResults()) CHECK_VECTOR(out, first, is_deterministic ? 0 : TIGHT);
  FILE *stream = OpenCapture();
  OK(SheafOperatorViewSource(op, stream));
  sscanf(strstr(ReadCapture(stream), "gpu sm_"), "%399[^\n]", schedule);
}

static void CheckSpace(Space (*make)(Ceed), const char *policy) {
  if (!IsCuda()) SkipTest("the size of the cache is known on CUDA alone");
  const char *resource = Format("/gpu/cuda:compress=0%s", policy);
  make_space = make;
  setenv("SHEAF_EMULATOR_CACHE", "10000", 1);
  if (HasResults()) {
    ReplayOn(resource, Apply);
  } else {
    Ceed ceed = OpenCeed(resource);
    Apply(ceed);
    DestroyHeld();
    OK(CeedDestroy(&ceed));
  }
  unsetenv("SHEAF_EMULATOR_CACHE");
  NoteOnFailure("%s", schedule);
}

static void Check(Mesh chosen, const char *policy) {
  mesh = chosen;
  CheckSpace(MeshSpace, policy);
}

static bool Has(const char *words) { return strstr(schedule, words); }

// Older cards and drivers cannot overlap kernels.
static void CheckPace(void) { CHECK(!HasResults() || !Has("zeroing") || Has("paced zeroing")); }

TEST(RegularMeshHasPatternsAndPace) {
  Check((Mesh){.nodes_1d = 4, .num_comp = 1, .gap = 700}, "");
  CHECK(Has("offsets by pattern") && Has("atomic sums"));
  CheckPace();
}

TEST(IrregularMeshHasPaceAlone) {
  Check((Mesh){.nodes_1d = 3, .num_comp = 2, .is_irregular = true}, "");
  CHECK(!Has("offsets by pattern"));
  CheckPace();
}

TEST(SmallElementsAreMerged) {
  for (CeedInt num_comp = 1; num_comp < 4; num_comp += 2) {
    Check((Mesh){.nodes_1d = 2, .num_comp = num_comp, .is_interleaved = true, .is_irregular = true}, ":deterministic");
    CHECK(Has("sums within the block") && (!HasResults() || Has("ordered sums of what is shared")));
  }
}

TEST(OnlySharedItemsAreStaged) {
  for (int interleaves = 0; interleaves < 2; interleaves++) {
    Check((Mesh){.nodes_1d = 5, .num_comp = 2, .is_interleaved = interleaves, .gap = 2}, ":deterministic");
    CHECK(!Has("sums within the block") && Has("ordered sums of what is shared"));
    CheckPace();
  }
}

static struct {
  CeedRestrictionType type;
  CeedInt num_nodes, num_comp;
} chain;

// The last batch is short.
static Space LongChain(Ceed ceed) {
  const CeedInt num_elem = (IsEmulated() ? 3000 : 4000000) / (chain.num_nodes - 1) / chain.num_comp + 3;
  return ChainSpace(ceed, CEED_FE_SPACE_H1, chain.type, num_elem, chain.num_nodes, 3, chain.num_comp);
}

TEST(OrientedChainsAreMerged) {
  const CeedRestrictionType types[] = {CEED_RESTRICTION_ORIENTED, CEED_RESTRICTION_CURL_ORIENTED};
  for (int t = 0; t < 2; t++) {
    chain.type = types[t], chain.num_nodes = 2 + t, chain.num_comp = 2 - t;
    CheckSpace(LongChain, t ? ":deterministic" : "");
    CHECK(Has("offsets by pattern") && (Has("sums within the block") || !Has("matrix cores")));
  }
}

TEST(LargeDenseElementsHavePatterns) {
  chain.type = CEED_RESTRICTION_CURL_ORIENTED, chain.num_nodes = 20, chain.num_comp = 1;
  CheckSpace(LongChain, ":deterministic");
  CHECK(Has("offsets by pattern") && Has("ordered sums of what is shared"));
}

// A graph must keep the pace from one replay to the next by itself.
TEST(PacedApplyIsCaptured) {
  enum { CAPTURE_GLOBAL = 0 };
  void (*unused)(void);
  if (!IsCuda() || !FindCall("cuStreamBeginCapture_v2", &unused)) SkipTest("needs a real card");
  void *stream = NewStream(), *graph, *executable;
  Ceed own = OpenCeed("/gpu/cuda:compress=0:deterministic");
  OK(SheafSetStream(own, stream));
  mesh = (Mesh){.nodes_1d = 5, .num_comp = 1};
  const Space space = MeshSpace(own);
  CeedOperator op = ValueOperator(own, &space, &space);
  CeedVector in = NoisyVector(own, space.length), out = EmptyVector(own, space.length);
  OK(CeedOperatorApply(op, in, out, NOW));
  const CeedScalar *expected = VectorValues(out);
  VENDOR("cuStreamBeginCapture_v2", (void *, int), stream, CAPTURE_GLOBAL);
  OK(CeedOperatorApply(op, in, out, NOW));
  VENDOR("cuStreamEndCapture", (void *, void **), stream, &graph);
  VENDOR("cuGraphInstantiateWithFlags", (void **, void *, unsigned long long), &executable, graph, 0);
  OK(CeedVectorSetValue(out, NAN));
  for (int replay = 0; replay < 20; replay++) VENDOR("cuGraphLaunch", (void *, void *), executable, stream);
  CHECK_VECTOR(out, expected, 0);
  VENDOR("cuGraphExecDestroy", (void *), executable);
  VENDOR("cuGraphDestroy", (void *), graph);
  DestroyHeld();
  OK(CeedDestroy(&own));
  VENDOR("cuStreamDestroy_v2", (void *), stream);
}

// Kernels that overlap must still see what the apply before has written, and not what a cache has kept.
static void ApplyInTurns(Ceed ceed) {
  const Space space = GridSpace(ceed, 2, 12, 3, 3, 1);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  CeedVector vectors[] = {NoisyVector(ceed, space.length), NoisyVector(ceed, space.length)};
  for (int turn = 0; turn < 8; turn++) OK(CeedOperatorApply(op, vectors[turn % 2], vectors[1 - turn % 2], NOW));
  Observe(vectors[0]);
}

TEST(AppliesFeedOneAnother) {
  if (!HasResults()) SkipTest("needs results");
  ReplayOn(TestResource(), ApplyInTurns);
}
