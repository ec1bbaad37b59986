// What is asked of a solution. Each result has a number for each component.
#pragma once

#include "mesh/locate.h"
#include "physics/model.h"

void EvaluateAtPoints(const Space *space, const Locator *locator, CeedVector solution, CeedSize num_points,
                      const double *positions, double *values);
void FindMean(const Model *model, CeedVector solution, const Group *sides, double *mean);
double MeasureError(const Model *model, CeedVector solution, SheafValue exact);
void WriteSolution(const Model *model, CeedVector solution, const char *path);

// What enters the body through each side, as [entity][component], in a new array.
double *FindInflows(const Model *model, CeedVector solution);

static inline CeedInt MemberEntity(const Mesh *mesh, Member member) {
  return ElementEntities(mesh, member.shape, member.element)[member.entity];
}
