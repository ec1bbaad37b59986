/// @file
/// Unstructured meshes with named groups, from Gmsh files or from arrays. Link with `-lsheaf_fem -lceed`.
///
///     SheafMesh mesh;
///     if (SheafMeshRead("part.msh", &mesh)) fprintf(stderr, "%s\n", SheafFemGetErrorMessage());
///
/// A function returns 0, or else an error, with its objects as they were. None prints or ends the program.
/// A mesh never changes, so threads may share it.
#ifndef SHEAF_MESH_H
#define SHEAF_MESH_H

#include <ceed.h>

/// Marks what libsheaf_fem exports.
#define SHEAF_FEM_EXTERN CEED_EXTERN

/// Why this thread's last failed call of libsheaf_fem failed. The text lasts until the next one fails.
SHEAF_FEM_EXTERN const char *SheafFemGetErrorMessage(void);

typedef struct SheafMesh_private *SheafMesh;

typedef enum {
  SHEAF_POINT,
  SHEAF_SEGMENT,
  SHEAF_TRIANGLE,
  SHEAF_QUADRILATERAL,
  SHEAF_TETRAHEDRON,
  SHEAF_PYRAMID,
  SHEAF_PRISM,
  SHEAF_HEXAHEDRON,
  SHEAF_NUM_SHAPES
} SheafShape;

/// Reads and checks a Gmsh file of format 2.2 or 4.1, with its physical groups of every dimension.
SHEAF_FEM_EXTERN int SheafMeshRead(const char *path, SheafMesh *mesh);

/// Elements of one shape and order. Those of the highest dimension among a mesh's blocks are its cells. The rest
/// are faces, edges or vertices of cells, and serve only to make groups.
typedef struct {
  SheafShape shape;
  CeedInt num_elements;
  CeedInt element_size;   ///< points of each, which tells the order: 4, 10, 20 or 35 for a tetrahedron
  const CeedInt *points;  ///< [element][point], counted from 0, in Gmsh's order, which for corners is also VTK's
} SheafElementBlock;

/// Puts elements of one block in a group. Entries of one dimension with the same number, or with no number and the
/// same name, make one group.
typedef struct {
  const char *name;         ///< or NULL
  CeedInt number;           ///< or 0, to have an unused one
  CeedInt block;            ///< counted from 0
  CeedInt num_elements;     ///< ignored if `elements` is NULL
  const CeedInt *elements;  ///< counted from 0 within the block; NULL for all of it
} SheafGroupEntry;

/// Makes and checks a mesh, copying the arrays. `coordinates` is [point][axis], with 2 or 3 axes. Messages count
/// elements from 0 through all the blocks.
SHEAF_FEM_EXTERN int SheafMeshCreate(CeedInt num_points, CeedInt num_axes, const double *coordinates,
                                     CeedInt num_blocks, const SheafElementBlock *blocks, CeedInt num_entries,
                                     const SheafGroupEntry *entries, SheafMesh *mesh);

/// Makes a mesh of the same region and groups, with every edge halved `times` times, from 0 to 12.
SHEAF_FEM_EXTERN int SheafMeshRefine(SheafMesh mesh, CeedInt times, SheafMesh *refined);

/// Drops this reference and sets `*mesh`, which may be NULL, to NULL. What was made on the mesh keeps it alive.
SHEAF_FEM_EXTERN int SheafMeshDestroy(SheafMesh *mesh);

typedef struct {
  CeedInt dim;      ///< 2 or 3: the number of coordinates of a position or a vector
  CeedInt order;    ///< of the geometry, from 1 to 4
  CeedInt axes[3];  ///< which of x, y and z (0, 1, 2) each coordinate is: 0 and 2 for a flat mesh of constant y
  CeedInt num_points, num_groups;
  CeedInt num_cells[SHEAF_NUM_SHAPES];
  double lower[3], upper[3];  ///< the box around the points that were read or given
} SheafMeshInfo;

SHEAF_FEM_EXTERN int SheafMeshGetInfo(SheafMesh mesh, SheafMeshInfo *info);

typedef struct {
  const char *name;  ///< the number as text if it was given no name; borrowed from the mesh
  CeedInt number;
  CeedInt dim;  ///< the mesh's for cells, and less for faces, edges and vertices
  CeedInt num_elements;
} SheafGroupInfo;

/// Groups are indexed from 0: by descending dimension, then by ascending number.
SHEAF_FEM_EXTERN int SheafMeshGetGroup(SheafMesh mesh, CeedInt index, SheafGroupInfo *info);
/// The index of the group of dimension `dim` with this name or, if none has it, this number. The error for an unknown
/// group lists those present.
SHEAF_FEM_EXTERN int SheafMeshFindGroup(SheafMesh mesh, CeedInt dim, const char *name, CeedInt *index);

/// Sets `inside[i]` to whether point i of `positions`, [point][coordinate], is in the cell group with index `group`, or
/// with -1 in the mesh. Curved cells are followed, and may be missed by a thousandth of their size.
SHEAF_FEM_EXTERN int SheafMeshContains(SheafMesh mesh, CeedInt group, CeedSize num_points, const double *positions,
                                       bool *inside);

typedef struct {
  SheafShape shape;
  CeedInt cell;         ///< among those of its shape, in the order of the restrictions of a space; -1 outside the mesh
  double reference[3];  ///< each from 0 to 1; for the basis of a quadrilateral or hexahedron, double it and subtract 1
} SheafLocation;

/// Finds the cell of each point of `positions`, [point][coordinate], and its place there, as operators at points need.
SHEAF_FEM_EXTERN int SheafMeshLocate(SheafMesh mesh, CeedSize num_points, const double *positions,
                                     SheafLocation *locations);

/// Writes the cells and their groups to a `.vtu` file for ParaView. An older file is replaced whole or not at all.
SHEAF_FEM_EXTERN int SheafMeshWrite(SheafMesh mesh, const char *path);

#endif
