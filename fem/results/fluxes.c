// Runs the flux kernels at the nodes of cells.
#include "results/fluxes.h"

static Term SelectCells(Pool *pool, const Term *term, const bool *is_wanted) {
  const CeedInt count = term->patch.members.count;
  Term part = {term->law,
               {term->patch.shape, {.items = Keep(pool, Allocate(count, sizeof(Member)))}},
               Keep(pool, Allocate(count, sizeof *term->conditions)),
               term->is_shared};
  for (CeedInt i = 0; i < count; i++) {
    if (!is_wanted[PatchMember(&term->patch, i).element]) continue;
    part.conditions[part.patch.members.count] = term->conditions[i];
    part.patch.members.items[part.patch.members.count++] = PatchMember(&term->patch, i);
  }
  return part;
}

static void FindTermFluxes(Pool *pool, const Model *model, const Term *term, CeedVector solution,
                           const CeedScalar **cells) {
  const Space *space = model->space;
  const int n = space->num_components, size = n * MeshOf(space)->dim + (n > 1);
  const int num_inputs = IsUserLaw(term->law) ? NUM_POINT_INPUTS : IN_GRADIENT + 1;
  Pool *scratch = PoolCreate();
  const Site site = CreateSite(scratch, model, term, AtNodes(space->numbering.degree));
  const CeedInt count = site.num_points;
  Field fields[NUM_POINT_INPUTS + 1];
  ListInputs(&site, num_inputs, solution, fields);
  fields[num_inputs] = CreateStrided(pool, space->ceed, &term->patch, count, size, (CeedInt[]){1, count, count * size});
  ApplyOnce(CreateKernel(scratch, model->geometry, &term->law->flux, 1), num_inputs, 1, fields, CEED_VECTOR_NONE);
  Release(scratch);
  const CeedScalar *values = ReadVector(pool, fields[num_inputs].vector);
  for (CeedSize i = 0; i < term->patch.members.count; i++)
    cells[PatchMember(&term->patch, i).element] = &values[i * count * size];
}

Fluxes FindFluxes(Pool *pool, const Model *model, Terms terms, CeedVector solution, bool *const *is_wanted) {
  Fluxes fluxes;
  for (int s = 0; s < NUM_SHAPES; s++)
    fluxes.cells[s] = Keep(pool, Allocate(MeshOf(model->space)->elements[s].count, sizeof *fluxes.cells[s]));
  for (const Term *term = terms.items; term < terms.items + terms.count && term->law->flux.name; term++) {
    const Term part = is_wanted ? SelectCells(pool, term, is_wanted[term->patch.shape]) : *term;
    if (part.patch.members.count) FindTermFluxes(pool, model, &part, solution, fluxes.cells[part.patch.shape]);
  }
  return fluxes;
}
