// The heat or force that enters through each side. A loaded side gets what its loads give. A fixed one gets its share
// of the residual at its nodes, so that the totals balance to the solver's tolerance: first what the flux in its cell
// says, which tells two fixed sides apart where they meet, and then the rest by area.
#include "physics/equations.h"
#include "physics/surface.h"
#include "results/fluxes.h"
#include "results/results.h"

enum { IS_LOADED = 8, IS_LISTED = 16 };  // beside the bits of the fixed components

typedef struct {
  const Model *model;
  const Mesh *mesh;
  uint8_t *marks;  // by entity
  // Fixed sides, and inner ones with no condition, through which the flux is all that there is to report.
  Patch patches[NUM_SHAPES];
  bool *is_wanted[NUM_SHAPES];  // their cells
  double *inflows;              // [entity][component]
  double *reactions, *areas;    // [node][component]: what is yet to be shared out, and among how much
} Ledger;

static void MarkSides(Ledger *ledger, const Group *group, unsigned marks, bool is_inner_only) {
  for (int s = 0; s < NUM_SHAPES && group->dim == ledger->mesh->dim - 1; s++) {
    for (CeedInt i = 0; i < group->members[s].count; i++) {
      const Member member = group->members[s].items[i];
      const CeedInt entity = MemberEntity(ledger->mesh, member);
      if (is_inner_only && (ledger->marks[entity] || ledger->mesh->is_boundary[entity])) continue;
      Members *list = &ledger->patches[s].members;
      if (marks & ~ledger->marks[entity] & IS_LISTED) {
        list->items = Reserve(list->items, &list->capacity, list->count + 1, sizeof member);
        list->items[list->count++] = member;
        ledger->is_wanted[member.shape][member.element] = true;
      }
      ledger->marks[entity] |= marks;
    }
  }
}

// Adds a load's part of the inflows.
static void AddSupply(const Ledger *ledger, const Condition *condition, int shape, const CeedScalar *u) {
  const int n = ledger->model->space->num_components;
  Pool *pool = PoolCreate();
  const Surface *surface = CreateSurface(pool, ledger->model, ConditionPatch(ledger->mesh, condition, shape));
  const double *supply = Keep(pool, SampleSupply(surface, condition, u));
  for (CeedSize i = 0; i < surface->count; i++) {
    const CeedSize entity = MemberEntity(ledger->mesh, surface->patch.members.items[i / surface->table.num_points]);
    for (int c = 0; c < n; c++) ledger->inflows[entity * n + c] += supply[i * n + c];
  }
  Release(pool);
}

// The flux in its cell, out of each point of a surface: [point][component].
static double *SampleFluxes(Pool *pool, const Surface *surface, Fluxes fluxes) {
  const Space *space = surface->model->space;
  const int n = space->num_components, degree = space->numbering.degree, size = surface->table.num_nodes;
  double *samples = Keep(pool, Allocate(surface->count, n * sizeof *samples));
  int *embeddings[NUM_SHAPES][MAX_ENTITIES] = {{0}};
  for (CeedSize i = 0; i < surface->count; i++) {
    const Member member = surface->patch.members.items[i / surface->table.num_points];
    int **nodes = &embeddings[member.shape][member.entity];
    if (!*nodes) *nodes = Keep(pool, EntityNodes(&shapes[member.shape], degree, member.entity));
    const CeedScalar *flux = fluxes.cells[member.shape][member.element];
    const double *row = &surface->table.values[i % surface->table.num_points * size];
    const int stride = LatticeCount(&shapes[member.shape], degree);
    double normal[3];
    SurfaceNormal(surface, i, NULL, normal);
    for (int j = 0; j < n * MeshOf(space)->dim; j++)
      for (int k = 0; k < size; k++) samples[i * n + j % n] += row[k] * flux[j * stride + (*nodes)[k]] * normal[j / n];
  }
  return samples;
}

// Adds to a fixed side, and takes from its nodes, what the flux says. Sets the area of each side.
static void EstimateReactions(const Ledger *ledger, const Surface *surface, Fluxes fluxes, double *areas) {
  const int n = ledger->model->space->num_components, size = surface->table.num_nodes;
  const int num_points = surface->table.num_points;
  Pool *pool = PoolCreate();
  double *samples = SampleFluxes(pool, surface, fluxes), *shares = Keep(pool, Allocate(surface->count, sizeof *shares));
  for (CeedSize i = 0; i < surface->count; i++)
    areas[i / num_points] += shares[i] = SurfaceNormal(surface, i, NULL, (double[3]){0});
  for (CeedSize i = 0; i < surface->count; i++) {
    const CeedSize entity = MemberEntity(ledger->mesh, surface->patch.members.items[i / num_points]);
    // The loads on the side are part of that flux. The flux on one face of an inner side says nothing of a reaction.
    const bool is_hidden = ledger->marks[entity] & SHEAF_ALL && !ledger->mesh->is_boundary[entity];
    for (int c = 0; c < n; c++)
      samples[i * n + c] =
          is_hidden ? 0 : samples[i * n + c] - ledger->inflows[entity * n + c] * shares[i] / areas[i / num_points];
  }
  const double *moments = IntegrateAtNodes(pool, surface, samples);
  for (CeedSize f = 0; f < surface->patch.members.count; f++) {
    const CeedSize entity = MemberEntity(ledger->mesh, surface->patch.members.items[f]);
    const unsigned fixed = ledger->marks[entity] & SHEAF_ALL;
    for (int c = 0; c < n; c++) {
      for (int k = 0; k < size && (!fixed || fixed >> c & 1); k++) {
        const double moment = moments[(f * n + c) * size + k];
        ledger->inflows[entity * n + c] += moment;
        if (!fixed) continue;
        ledger->reactions[surface->nodes[f * size + k] * n + c] -= moment;
        ledger->areas[surface->nodes[f * size + k] * n + c] += areas[f];
      }
    }
  }
  Release(pool);
}

static void ShareReactions(const Ledger *ledger, const Surface *surface, const double *areas) {
  const int n = ledger->model->space->num_components, size = surface->table.num_nodes;
  for (CeedSize i = 0; i < (CeedSize)surface->patch.members.count * size; i++) {
    const CeedSize entity = MemberEntity(ledger->mesh, surface->patch.members.items[i / size]);
    for (CeedSize c = 0, unknown = surface->nodes[i] * n; c < n; c++, unknown++)
      if (ledger->marks[entity] >> c & 1)
        ledger->inflows[entity * n + c] += ledger->reactions[unknown] * areas[i / size] / ledger->areas[unknown];
  }
}

static void FindReactions(const Model *model, Terms terms, CeedVector solution, double *reactions) {
  Pool *pool = PoolCreate();
  const Equations equations = CreateEquations(pool, model, terms, model->space);
  CeedVector residual = CreateLoad(pool, model);
  Check(CeedVectorScale(residual, -1));
  Check(CeedOperatorApplyAdd(CreateInternal(pool, &equations, 1), solution, residual, CEED_REQUEST_IMMEDIATE));
  const CeedScalar *values = ReadVector(pool, residual);
  for (CeedSize i = 0; i < model->space->length; i++) reactions[i] = values[i];
  Release(pool);
}

double *FindInflows(const Model *model, CeedVector solution) {
  const Mesh *mesh = MeshOf(model->space);
  Pool *pool = PoolCreate();
  Ledger ledger = {.model = model,
                   .mesh = mesh,
                   .marks = Keep(pool, Allocate(mesh->num_entities, 1)),
                   .inflows = Allocate(mesh->num_entities, sizeof(double) * model->space->num_components),
                   .reactions = Keep(pool, Allocate(model->space->length, sizeof(double))),
                   .areas = Keep(pool, Allocate(model->space->length, sizeof(double)))};
  for (int s = 0; s < NUM_SHAPES; s++) {
    ledger.patches[s].shape = s;
    ledger.is_wanted[s] = Keep(pool, Allocate(mesh->elements[s].count, sizeof(bool)));
  }
  const Terms terms = ListTerms(pool, model);
  FindReactions(model, terms, solution, ledger.reactions);
  const CeedScalar *u = ReadVector(pool, solution);
  for (const Condition *condition = model->conditions; condition; condition = condition->next) {
    if (condition->kind == FIXED) MarkSides(&ledger, condition->group, condition->components | IS_LISTED, false);
    if (!IsSupply(condition)) continue;
    MarkSides(&ledger, condition->group, IS_LOADED, false);
    for (int s = 0; s < NUM_SHAPES; s++)
      if (condition->group->members[s].count) AddSupply(&ledger, condition, s, u);
  }
  for (int g = 0; g < mesh->num_groups; g++) MarkSides(&ledger, &mesh->groups[g], IS_LISTED, true);

  const Fluxes fluxes = FindFluxes(pool, model, terms, solution, ledger.is_wanted);
  const Surface *surfaces[NUM_SHAPES] = {0};
  double *areas[NUM_SHAPES];
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!Keep(pool, ledger.patches[s].members.items)) continue;
    surfaces[s] = CreateSurface(pool, model, ledger.patches[s]);
    areas[s] = Keep(pool, Allocate(ledger.patches[s].members.count, sizeof(double)));
    EstimateReactions(&ledger, surfaces[s], fluxes, areas[s]);
  }
  for (int s = 0; s < NUM_SHAPES; s++)
    if (surfaces[s]) ShareReactions(&ledger, surfaces[s], areas[s]);
  Release(pool);
  return ledger.inflows;
}
