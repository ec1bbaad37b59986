// Symmetric rules on simplices where there is one, and otherwise products of Gauss rules, collapsed onto the shape.
#include "mesh/quadrature.h"

#include <string.h>

#include "base/jacobi.h"
#include "base/runtime.h"

// The points whose barycentric coordinates are these in any order. Those of a rule follow each other.
typedef struct {
  int dim, degree;
  double weight, coordinates[4];
} Orbit;

static const Orbit orbits[] = {
#include "mesh/simplex_rules.inc"
};

static Quadrature QuadratureAllocate(int count) {
  return (Quadrature){count, Allocate(count, sizeof(double[3])), Allocate(count, sizeof(double))};
}

// Adds a point for each distinct order of the coordinates from `done` on.
static void AddOrbit(Quadrature *rule, Orbit orbit, int done) {
  if (done == orbit.dim) {
    memcpy(&rule->points[3 * rule->count], orbit.coordinates, orbit.dim * sizeof(double));
    rule->weights[rule->count++] = orbit.weight;
    return;
  }
  for (int i = done; i <= orbit.dim; i++) {
    int first = done;
    while (orbit.coordinates[first] != orbit.coordinates[i]) first++;
    if (first < i) continue;
    Orbit swapped = orbit;
    swapped.coordinates[done] = orbit.coordinates[i], swapped.coordinates[i] = orbit.coordinates[done];
    AddOrbit(rule, swapped, done + 1);
  }
}

// Multiplies a rule, which is cleared, by Gauss's for the weight (1 - x)^alpha along a further axis.
static Quadrature Extrude(Quadrature base, int axis, int degree, int alpha) {
  Quadrature line = QuadratureAllocate(degree / 2 + 1), rule = QuadratureAllocate(base.count * line.count);
  GaussJacobi(line.count, alpha, line.points, line.weights);
  for (int q = 0; q < rule.count; q++) {
    memcpy(&rule.points[3 * q], &base.points[3 * (q % base.count)], sizeof(double[3]));
    rule.points[3 * q + axis] = line.points[q / base.count];
    rule.weights[q] = base.weights[q % base.count] * line.weights[q / base.count];
  }
  QuadratureClear(&line);
  QuadratureClear(&base);
  return rule;
}

Quadrature QuadratureCreate(const Shape *shape, int degree) {
  if (shape == &shapes[PRISM]) return Extrude(QuadratureCreate(&shapes[TRIANGLE], degree), 2, degree, 0);
  const Orbit *first = orbits, *end = orbits + sizeof orbits / sizeof *orbits;
  while (first < end && (first->dim != shape->dim || first->degree < degree)) first++;
  if (IsSimplex(shape) && first < end) {
    const Orbit *last = first;
    while (last < end && last->dim == first->dim && last->degree == first->degree) last++;
    Quadrature rule = QuadratureAllocate(24 * (int)(last - first));
    for (rule.count = 0; first < last; first++) AddOrbit(&rule, *first, 0);
    return rule;
  }
  Quadrature rule = QuadratureAllocate(1);
  rule.weights[0] = 1;
  for (int a = 0; a < shape->dim; a++)
    rule = Extrude(rule, a, degree, IsSimplex(shape) || (shape == &shapes[PYRAMID] && a == 2) ? a : 0);
  for (int q = 0; q < rule.count; q++) Collapse(shape, &rule.points[3 * q]);
  return rule;
}

void QuadratureClear(Quadrature *quadrature) {
  Release(quadrature->points);
  Release(quadrature->weights);
}
