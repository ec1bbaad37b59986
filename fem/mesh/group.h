// Finding groups, and the points and nodes of their members.
#pragma once

#include "mesh/numbering.h"

// Dimensions, as bits for MeshFindGroup.
static inline unsigned CellGroups(const Mesh *mesh) { return 1u << mesh->dim; }
static inline unsigned FacetGroups(const Mesh *mesh) { return 1u << (mesh->dim - 1); }
static inline unsigned LowerGroups(const Mesh *mesh) { return CellGroups(mesh) - 1; }

// The group with this name or else this number, among those with bit `dim` set in `dims`; the highest dimension wins.
// Fails if there is none (listing those present), if two have the name, or if it has strays.
const Group *MeshFindGroup(const Mesh *mesh, unsigned dims, const char *name);
CeedInt GroupSize(const Group *group);

// A group with no name, of all the facets that only one element has.
Group BoundaryGroup(const Mesh *mesh);
void GroupAdd(Group *group, int shape, CeedInt element, int entity);
void GroupClear(Group *group);

// New arrays, [member][node of the lattice of `shape`], for a group's members of one shape. See EntityNodes.
CeedInt *MemberPoints(const Mesh *mesh, const Group *group, int shape);
CeedInt *MemberNodes(const Numbering *numbering, const Group *group, int shape);
