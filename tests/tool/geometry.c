// One mesh gives one answer, however its elements are written down.
#include <math.h>
#include <string.h>

#include "command.h"

typedef struct {
  int type, size;  // Gmsh's type
  int nodes[27];
} Element;

// Writes format 2.2, with the nodes in random order and large gaps between their tags.
static const char *WriteMesh(int num_nodes, double (*nodes)[3], int num_elements, const Element *elements) {
  int *order = SCRATCH(int, num_nodes);
  for (int i = 0; i < num_nodes; i++) {
    const int j = RandomInt(0, i);
    order[i] = order[j];
    order[j] = i;
  }
  FILE *file = CreateFile("mesh.msh");
  fprintf(file, "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n%d\n", num_nodes);
  for (const int *n = order; n < order + num_nodes; n++)
    fprintf(file, "%d0000000007 %.17g %.17g %.17g\n", *n + 1, nodes[*n][0], nodes[*n][1], nodes[*n][2]);
  fprintf(file, "$EndNodes\n$Elements\n%d", num_elements);
  for (int e = 0; e < num_elements; e++) {
    fprintf(file, "\n%d %d 0", 10000 - 7 * e, elements[e].type);
    for (int i = 0; i < elements[e].size; i++) fprintf(file, " %d0000000007", elements[e].nodes[i] + 1);
  }
  fputs("\n$EndElements\n", file);
  fclose(file);
  return "mesh.msh";
}

static bool HasEdge(const char *edges, int a, int b) {
  return strstr(edges, (char[]){'0' + a, '0' + b, 0}) || strstr(edges, (char[]){'0' + b, '0' + a, 0});
}

// Renumbers an element by the symmetry, rotation or reflection, that comes after `skip` others. Those are the
// permutations that keep its edges, which are the neighbouring digits of `edges`.
static bool Turn(Element *element, const char *edges, int *skip, int done, int *image) {
  if (done == element->size) {
    if ((*skip)-- > 0) return false;
    const Element original = *element;
    for (int v = 0; v < done; v++) element->nodes[v] = original.nodes[image[v]];
    return true;
  }
  for (image[done] = 0; image[done] < element->size; image[done]++) {
    bool fits = true;
    for (int v = 0; v < done; v++)
      fits &= image[v] != image[done] && HasEdge(edges, v, done) == HasEdge(edges, image[v], image[done]);
    if (fits && Turn(element, edges, skip, done + 1, image)) return true;
  }
  return false;
}

static Element Turned(Element element, const char *edges, int symmetry) {
  CHECK(Turn(&element, edges, &symmetry, 0, (int[8]){0}));
  return element;
}

// Quadrature on a simplex is not symmetric, so a turn changes the error a little; a wrong node multiplies it.
static const double turning_tolerance = 2e-2;

TEST(PlaneElementsMeetInEveryOrientation) {
  double nodes[][3] = {{0, 0, 5},   {1, 0.1, 5}, {2, 0, 5},   {0, 1, 5},
                       {1.1, 1, 5}, {2, 1.2, 5}, {3, 0.4, 5}, {3, 1.5, 5}};
  Solved first = {0};
  for (int k = 0; k < 8; k++) {
    const Element elements[] = {{3, 4, {0, 1, 4, 3}},
                                Turned((Element){3, 4, {1, 2, 5, 4}}, "01230", k),
                                Turned((Element){2, 3, {2, 6, 5}}, "0120", k % 6),
                                {2, 3, {5, 6, 7}}};
    const Solved solved = Solve(WriteMesh(8, nodes, 4, elements), 4, 0);
    if (k == 0) first = solved;
    CheckSame(solved, first, turning_tolerance);
  }
  CHECK_EQUAL(first.unknowns, 2 * 9 + 2 * 3 + 3 * 3);
  CHECK(first.error < 2e-3);
}

// A chain of two hexahedra, two prisms and two tetrahedra.
TEST(SolidElementsMeetInEveryOrientation) {
  double nodes[][3] = {{0, 0, 0},   {1, 0.1, 0}, {2, 0, 0},   {0, 1, 0},     {1.1, 1, 0},    {2, 1.1, 0}, {0, 0, 1},
                       {1, 0, 1.1}, {2, 0, 1},   {0, 1, 0.9}, {1, 1, 1},     {2.1, 1, 1},    {3, 0.4, 0}, {3, 0.5, 1},
                       {2, 0, 2},   {3, 0.5, 2}, {2, 1, 2},   {2.3, 0.5, 3}, {1.2, 0.5, 2.5}};
  Solved first = {0};
  for (int k = 0; k < 48; k++) {
    const Element elements[] = {{5, 8, {0, 1, 4, 3, 6, 7, 10, 9}},
                                Turned((Element){5, 8, {1, 2, 5, 4, 7, 8, 11, 10}}, "01230 45674 04 15 26 37", k),
                                Turned((Element){6, 6, {2, 12, 5, 8, 13, 11}}, "0120 3453 03 14 25", k % 12),
                                {6, 6, {8, 13, 11, 14, 15, 16}},
                                Turned((Element){4, 4, {14, 15, 16, 17}}, "0120 03 13 23", k % 24),
                                {4, 4, {14, 16, 17, 18}}};
    const Solved solved = Solve(WriteMesh(19, nodes, 6, elements), 4, 0);
    if (k == 0) first = solved;
    CheckSame(solved, first, turning_tolerance);
  }
  CHECK_EQUAL(first.unknowns, 2 * 27 + 2 * 9 + 2 * 1 + 2 * 9 + 3 * 3);
  CHECK(first.error < 2e-3);
}

// Gmsh's second-order nodes in its order, each as its z, y and x on a grid of three.
static const char quadrilateral[] = "000 002 022 020 001 012 021 010 011";
static const char prism[] = "000 002 020 200 202 220 001 010 100 011 102 120 201 210 211 101 110 111";
static const char hexahedron[] =
    "000 002 022 020 200 202 222 220 001 010 100 012 102 021 122 120 201 210 212 221 011 101 110 112 121 211 111";

// Solves on a box under a quadratic map, which every second-order element holds exactly, cut `cuts` times (0 or 1).
static Solved SolveCurved(int dim, const char *places, int type, int size, int cuts, int refine) {
  double nodes[125][3];
  for (int n = 0; n < 125; n++) {
    const int index[3] = {n % 5, n / 5 % 5, n / 25};
    const double x = index[0] / 4.0, y = index[1] / 4.0, z = index[2] / 4.0;
    nodes[n][0] = x + 0.2 * y * y + 0.1 * x * z;
    nodes[n][1] = y + 0.15 * x * x + 0.1 * z * z;
    nodes[n][2] = dim == 3 ? z + 0.2 * x * y + 0.1 * y * y : 0;
  }
  Element elements[8];
  const int count = cuts ? 1 << dim : 1;
  for (int e = 0; e < count; e++) {
    elements[e] = (Element){type, size, {0}};
    for (int i = 0; i < size; i++)
      for (int a = 2; a >= 0; a--)
        elements[e].nodes[i] = 5 * elements[e].nodes[i] + (places[4 * i + 2 - a] - '0') * (2 - cuts) + 2 * (e >> a & 1);
  }
  return Solve(WriteMesh(125, nodes, count, elements), 3, refine);
}

TEST(SerendipityElementsEqualCompleteOnes) {
  CheckSame(SolveCurved(2, quadrilateral, 16, 8, 0, 1), SolveCurved(2, quadrilateral, 10, 9, 0, 1), 2e-6);
  CheckSame(SolveCurved(3, prism, 18, 15, 0, 1), SolveCurved(3, prism, 13, 18, 0, 1), 2e-6);
  CheckSame(SolveCurved(3, hexahedron, 17, 20, 0, 1), SolveCurved(3, hexahedron, 12, 27, 0, 1), 2e-6);
}

TEST(RefinementFollowsCurves) {
  CheckSame(SolveCurved(2, quadrilateral, 10, 9, 0, 1), SolveCurved(2, quadrilateral, 10, 9, 1, 0), 2e-6);
  CheckSame(SolveCurved(3, hexahedron, 12, 27, 0, 1), SolveCurved(3, hexahedron, 12, 27, 1, 0), 2e-6);
}

// The centre's many edges share its buckets in the table of sides. Degree 2 has an unknown on each.
TEST(AVertexMayHaveManyElements) {
  enum { COUNT = 500 };
  double nodes[COUNT + 1][3] = {{0}};
  Element *elements = SCRATCH(Element, COUNT);
  for (int i = 0; i < COUNT; i++) {
    nodes[i + 1][0] = cos(2 * acos(-1) * i / COUNT);
    nodes[i + 1][1] = sin(2 * acos(-1) * i / COUNT);
    elements[i] = (Element){2, 3, {0, i + 1, (i + 1) % COUNT + 1}};
  }
  CHECK_EQUAL(Solve(WriteMesh(COUNT + 1, nodes, COUNT, elements), 2, 0).unknowns, 1 + COUNT);
}

static const char *WriteSquare(double origin, double size) {
  double nodes[][3] = {
      {origin, origin}, {origin + size, origin}, {origin + size, origin + size}, {origin, origin + size}};
  return WriteMesh(4, nodes, 1, &(Element){3, 4, {0, 1, 2, 3}});
}

TEST(UnitsAndOriginOnlyScaleTheError) {
  const Solved unit = Solve(WriteSquare(0, 1), 2, 2);
  Solved moved = Solve(WriteSquare(4e6, 1000), 2, 2), tiny = Solve(WriteSquare(0, 1e-9), 2, 2);
  moved.error /= 1000;
  tiny.error /= 1e-9;
  CheckSame(moved, unit, 2e-6);
  CheckSame(tiny, unit, 2e-6);
}

// With no unknowns the solution is the bilinear interpolant, whose error was integrated separately.
TEST(TheErrorIsTheL2Norm) {
  const Solved solved = Solve(WriteSquare(0, 1), 1, 0);
  CHECK(solved.unknowns == 0 && solved.iterations == 0);
  CHECK_NEAR(solved.error, 0.4918, 2e-3);
}
