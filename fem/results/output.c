// The fields of a VTU file.
#include "io/vtu.h"
#include "results/fluxes.h"
#include "results/results.h"

// The heat flux or the von Mises stress, as a mean over the cells at each node.
static NodeField AverageFluxes(Pool *pool, const Model *model, CeedVector solution) {
  const Numbering *numbering = &model->space->numbering;
  const bool is_heat = model->physics == SHEAF_HEAT;
  const int dim = numbering->mesh->dim, size = is_heat ? dim : 1, first = is_heat ? 0 : dim * dim;
  double *values = Keep(pool, Allocate(numbering->count, size * sizeof *values));
  Pool *scratch = PoolCreate();
  CeedInt *counts = Keep(scratch, Allocate(numbering->count, sizeof *counts));
  const Fluxes fluxes = FindFluxes(scratch, model, ListTerms(scratch, model), solution, NULL);
  for (int s = 0; s < NUM_SHAPES; s++) {
    const CeedSize num_nodes = LatticeCount(&shapes[s], numbering->degree);
    for (CeedSize i = 0; i < numbering->mesh->elements[s].count * num_nodes; i++) {
      const CeedSize node = numbering->nodes[s][i];
      const CeedScalar *flux = &fluxes.cells[s][i / num_nodes][first * num_nodes + i % num_nodes];
      counts[node]++;
      for (int c = 0; c < size; c++)
        values[node * size + c] += ((is_heat ? -1 : 1) * flux[c * num_nodes] - values[node * size + c]) / counts[node];
    }
  }
  Release(scratch);
  return (NodeField){is_heat ? "heat_flux" : "von_mises", size, values};
}

static NodeField FindErrors(Pool *pool, const Model *model, const double *solution) {
  const Numbering *numbering = &model->space->numbering;
  double *errors = Keep(pool, Allocate(numbering->count, sizeof *errors));
  double *positions = PlacedPositions(numbering, LagrangeNodes);
  for (CeedSize i = 0; i < numbering->count; i++)
    errors[i] = solution[i] - KnownValue(model->geometry, &positions[3 * i]);
  Release(positions);
  return (NodeField){"error", 1, errors};
}

void WriteSolution(const Model *model, CeedVector solution, const char *path) {
  const Space *space = model->space;
  const bool is_known = model->physics == SHEAF_KNOWN_POISSON;
  VtuCheckPath(path);
  Pool *pool = PoolCreate();
  const CeedScalar *scalars = ReadVector(pool, solution);
  double *values = Keep(pool, Allocate(space->length, sizeof *values));
  for (CeedSize i = 0; i < space->length; i++) values[i] = scalars[i];
  const NodeField fields[] = {{is_known                       ? "u"
                               : model->physics == SHEAF_HEAT ? "temperature"
                                                              : "displacement",
                               space->num_components, values},
                              is_known ? FindErrors(pool, model, values) : AverageFluxes(pool, model, solution)};
  VtuWrite(path, &space->numbering, 2, fields);
  Release(pool);
}
