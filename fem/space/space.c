// Restrictions and bases for a mesh.
#include "space/space.h"

#include <limits.h>
#include <math.h>
#include <unistd.h>

#include "mesh/quadrature.h"
#include "mesh/refine.h"

enum { MAX_DENSE_DEGREE = 10, MAX_ELEMENT_NODES = 1 << 30 };

void CheckSize(const Mesh *mesh, int refinements, int degree, bool is_on_device) {
  if (degree < 1 || degree > MAX_DEGREE) Fail("the degree is %d, but must be from 1 to %d", degree, MAX_DEGREE);
  double counts[NUM_SHAPES];
  RefinedCounts(mesh, refinements, counts);
  double elements = 0, bytes = 0;  // of the indices and the metric terms alone: the rest at least doubles that
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!counts[s]) continue;
    if (degree > MAX_DENSE_DEGREE && shapes[s].dim == 3 && s != HEXAHEDRON)
      Fail("the degree is %d, but can be at most %d with %s", degree, MAX_DENSE_DEGREE, shapes[s].plural);
    const size_t terms = is_on_device ? 0 : 3 * (mesh->dim - 1) * sizeof(CeedScalar);
    elements += counts[s];
    bytes += counts[s] * LatticeCount(&shapes[s], degree) * (double)(2 * sizeof(CeedInt) + terms);
  }
  const double most = floor(MAX_ELEMENT_NODES / pow(1 + fmax(degree, mesh->order), mesh->dim));
  if (elements > most) Fail("there would be %.0f elements, but the limit at degree %d is %.0f", elements, degree, most);
  const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  if (memory > 0 && bytes > memory)
    Fail("%.0f elements of degree %d need over %.1f GB of memory, but there is %.1f GB", elements, degree, 1e-9 * bytes,
         1e-9 * memory);
}

static void ReleaseMesh(void *mesh) { MeshRelease(*(Mesh **)mesh); }
static void ClearNumbering(void *space) { NumberingClear(&((Space *)space)->numbering); }

static void Retain(Pool *pool, Ceed ceed, const Mesh *mesh) {
  Check(CeedReferenceCopy(ceed, NewHandle(pool)));
  Mesh **held = Keep(pool, AllocateOwner(sizeof *held, ReleaseMesh));
  *held = MeshRetain(mesh);
}

// Operators may outlive a space, so the restriction has a copy.
static CeedElemRestriction CreateRestriction(Pool *pool, const Space *space, const Patch *patch, const CeedInt *nodes) {
  const int size = LatticeCount(&shapes[patch->shape], space->numbering.degree), n = space->num_components;
  const size_t count = (size_t)patch->members.count * size;
  CeedInt *scaled = n > 1 ? Allocate(count, sizeof *scaled) : NULL;
  for (size_t i = 0; scaled && i < count; i++) scaled[i] = nodes[i] * n;
  CeedElemRestriction *restriction = NewHandle(pool);
  Check(CeedElemRestrictionCreate(space->ceed, patch->members.count, size, n, 1, space->length, CEED_MEM_HOST,
                                  CEED_COPY_VALUES, scaled ? scaled : nodes, restriction));
  Release(scaled);
  return *restriction;
}

static void CompleteSpace(Pool *pool, Space *space, Ceed ceed, int num_components) {
  space->ceed = ceed;
  space->num_components = num_components;
  space->length = (CeedSize)space->numbering.count * num_components;
  if (space->length > INT_MAX)
    Fail("there are %" CeedSize_FMT " unknowns, but the limit is %d", space->length, INT_MAX);
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Patch cells = AllCells(MeshOf(space), s);
    if (cells.members.count) space->restrictions[s] = CreateRestriction(pool, space, &cells, space->numbering.nodes[s]);
  }
}

const Space *CreateSpace(Pool *pool, Ceed ceed, const Mesh *mesh, int degree, int num_components) {
  CheckSize(mesh, 0, degree, IsOnDevice(ceed));
  if (num_components < 1) Fail("a space needs a component, but has %d", num_components);
  Retain(pool, ceed, mesh);
  Space *space = Keep(pool, AllocateOwner(sizeof *space, ClearNumbering));
  space->numbering = NumberingCreate(mesh, degree);
  CompleteSpace(pool, space, ceed, num_components);
  return space;
}

const Geometry *CreateGeometry(Pool *pool, Ceed ceed, const Mesh *mesh, Box box) {
  Retain(pool, ceed, mesh);
  Geometry *geometry = Keep(pool, Allocate(1, sizeof *geometry));
  geometry->box = box;
  geometry->space.numbering = (Numbering){.mesh = mesh, .degree = mesh->order, .count = mesh->num_points};
  for (int s = 0; s < NUM_SHAPES; s++) geometry->space.numbering.nodes[s] = mesh->elements[s].points;
  CompleteSpace(pool, &geometry->space, ceed, mesh->dim);
  geometry->coordinates = CreateVector(pool, ceed, geometry->space.length);
  Pool *lock = PoolCreate();
  CeedScalar *values = WriteVector(lock, geometry->coordinates);
  for (CeedInt i = 0; i < mesh->num_points; i++)
    for (int c = 0; c < mesh->dim; c++) *values++ = mesh->points[i][c] - box.lower[c];
  Release(lock);
  return geometry;
}

static CeedInt *NodesOf(const Numbering *numbering, const Patch *patch) {
  if (!patch->members.items)
    return Duplicate(numbering->nodes[patch->shape], patch->members.count,
                     LatticeCount(&shapes[patch->shape], numbering->degree) * sizeof(CeedInt));
  Group group = {.dim = shapes[patch->shape].dim};
  group.members[patch->shape] = patch->members;
  return MemberNodes(numbering, &group, patch->shape);
}

CeedInt *PatchNodes(const Space *space, const Patch *patch) { return NodesOf(&space->numbering, patch); }

CeedElemRestriction PatchRestriction(Pool *pool, const Space *space, const Patch *patch) {
  if (!patch->members.items) return space->restrictions[patch->shape];
  CeedInt *nodes = PatchNodes(space, patch);
  CeedElemRestriction restriction = CreateRestriction(pool, space, patch, nodes);
  Release(nodes);
  return restriction;
}

static CeedScalar *ToScalars(Pool *pool, size_t count, const double *values) {
  CeedScalar *scalars = Keep(pool, Allocate(count, sizeof *scalars));
  for (size_t i = 0; i < count; i++) scalars[i] = values[i];
  return scalars;
}

static Quadrature NodesAsRule(const Shape *shape, int degree) {
  Lattice lattice = LatticeCreate(shape, degree);
  const Quadrature rule = {lattice.count, LagrangeNodes(&lattice), Allocate(lattice.count, sizeof(double))};
  LatticeClear(&lattice);
  return rule;
}

CeedBasis CreateBasis(Pool *pool, const Space *space, int shape, int rule) {
  const Shape *cell = &shapes[shape];
  const int degree = space->numbering.degree;
  CeedBasis *basis = NewHandle(pool);
  if (IsTensor(cell)) {
    Check(CeedBasisCreateTensorH1Lagrange(space->ceed, cell->dim, space->num_components, degree + 1,
                                          (rule < 0 ? -rule : rule / 2) + 1, rule < 0 ? CEED_GAUSS_LOBATTO : CEED_GAUSS,
                                          basis));
    return *basis;
  }
  Quadrature quadrature = rule < 0 ? NodesAsRule(cell, -rule) : QuadratureCreate(cell, rule);
  const int count = quadrature.count;
  Tabulation table = Tabulate(cell, degree, count, quadrature.points);
  const size_t size = (size_t)table.num_nodes * count;
  for (size_t i = 0; rule < 0 && i < size; i++)  // so that a node on a side takes nothing from those off it
    if (fabs(table.values[i]) < 1e4 * CEED_EPSILON && fabs(table.values[i]) < 1e-5) table.values[i] = 0;
  Pool *scratch = PoolCreate();
  CeedScalar *places = Keep(scratch, Allocate(3 * count, sizeof *places));
  for (int i = 0; i < 3 * count; i++) places[i] = quadrature.points[i % count * 3 + i / count];
  Check(CeedBasisCreateH1(space->ceed, cell->topology, space->num_components, table.num_nodes, count,
                          ToScalars(scratch, size, table.values), ToScalars(scratch, cell->dim * size, table.gradients),
                          places, ToScalars(scratch, count, quadrature.weights), basis));
  Release(scratch);
  TabulationClear(&table);
  QuadratureClear(&quadrature);
  return *basis;
}

void PatchPositions(const Mesh *mesh, const Patch *patch, const Tabulation *map, double *positions) {
  Numbering numbering = {.mesh = mesh, .degree = mesh->order};
  for (int s = 0; s < NUM_SHAPES; s++) numbering.nodes[s] = mesh->elements[s].points;
  CeedInt *points = NodesOf(&numbering, patch);
  for (CeedSize i = 0; i < patch->members.count; i++) {
    for (int q = 0; q < map->num_points; q++, positions += mesh->dim) {
      double sum[3] = {0};
      for (int n = 0; n < map->num_nodes; n++)
        for (int c = 0; c < 3; c++)
          sum[c] += map->values[q * map->num_nodes + n] * mesh->points[points[i * map->num_nodes + n]][c];
      for (int c = 0; c < mesh->dim; c++) positions[c] = sum[c];
    }
  }
  Release(points);
}
