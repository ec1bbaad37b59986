// The sections of a Gmsh file that say what is in which physical group.
#pragma once

#include "io/builder.h"
#include "io/scanner.h"
#include "io/tags.h"

// The pieces of the model, in which format 4.1 keeps its elements. All zeros is an empty table.
typedef struct {
  TagTable keys, ghosts;
  struct {
    size_t first, count;
  } * ranges;  // of `groups`, by key
  int64_t *groups;
  size_t num_groups, ranges_capacity, groups_capacity;
} ModelEntities;

// Each starts after the section's name.
void ReadPhysicalNames(Scanner *scanner, Builder *builder);
void ReadEntities(Scanner *scanner, int width, bool is_partitioned, ModelEntities *entities);
void ModelEntitiesClear(ModelEntities *entities);

// Whether an entity holds the copies that a partition has of its neighbours' elements.
bool IsGhost(const ModelEntities *entities, int64_t dim, int64_t tag);
// Puts consecutive elements in the groups of an entity.
void JoinEntityGroups(const ModelEntities *entities, int64_t dim, int64_t tag, Builder *builder,
                      const ElementType *type, CeedInt first, CeedInt count);
