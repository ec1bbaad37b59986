// Mesh files: all forms of a good one give the same answer, and a bad one gets its place and cause named.
#include <string.h>

#include "command.h"

static const char square22[] =
    "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n"
    "$Nodes\n6\n1 0 0 0\n2 1 0 0\n3 2 0 0\n4 0 1 0\n5 1 1 0\n6 2 1 0\n$EndNodes\n"        // lines 4 to 12
    "$Elements\n3\n7 1 2 0 0 1 2\n8 3 2 0 0 1 2 5 4\n9 3 2 0 0 2 3 6 5\n$EndElements\n";  // 13 to 18
static const char square41[] =
    "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n"
    "$Nodes\n1 6 1 60\n2 1 0 6\n10\n2\n3\n4\n5\n60\n0 0 0\n1 0 0\n2 0 0\n0 1 0\n1 1 0\n2 1 0\n$EndNodes\n"  // 4 to 19
    "$Elements\n1 2 8 9\n2 1 3 2\n8 10 2 5 4\n9 2 3 60 5\n$EndElements\n";                                  // 20 to 25

static const char *WriteText(const char *text) { return WriteFile("m.msh", text, strlen(text)); }

TEST(AllThatGmshWritesReadsAlike) {
  const char *samples[] = {SAMPLE("binary41"),     SAMPLE("text22"),        SAMPLE("binary22"), SAMPLE("parametric41"),
                           SAMPLE("parametric22"), SAMPLE("partitioned41"), SAMPLE("complete"), SAMPLE("serendipity")};
  const Solved expected = Solve(SAMPLE("text41"), 2, 0);
  for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) CheckSame(Solve(samples[i], 2, 0), expected, 1e-4);
}

static void PutBigEndian(FILE *file, int width, int count, const uint64_t *values) {
  for (int i = 0; i < count * width; i++) fputc((int)(values[i / width] >> 8 * (width - 1 - i % width) & 255), file);
}

TEST(BigEndianFilesOfEitherWidthRead) {
  const double points[] = {0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 1, 0, 1, 1, 0, 2, 1, 0};
  uint64_t bits[18];
  memcpy(bits, points, sizeof bits);
  for (int width = 4; width <= 8; width += 4) {
    FILE *file = CreateFile("big.msh");
    fprintf(file, "$MeshFormat\n4.1 1 %d\n", width);
    PutBigEndian(file, 4, 1, (uint64_t[]){1});
    fputs("\n$EndMeshFormat\n$Nodes\n", file);
    PutBigEndian(file, width, 4, (uint64_t[]){1, 6, 1, 6});
    PutBigEndian(file, 4, 3, (uint64_t[]){2, 1, 0});
    PutBigEndian(file, width, 7, (uint64_t[]){6, 1, 2, 3, 4, 5, 6});
    PutBigEndian(file, 8, 18, bits);
    fputs("\n$EndNodes\n$Elements\n", file);
    PutBigEndian(file, width, 4, (uint64_t[]){1, 2, 1, 2});
    PutBigEndian(file, 4, 3, (uint64_t[]){2, 1, 3});
    PutBigEndian(file, width, 11, (uint64_t[]){2, 1, 1, 2, 5, 4, 2, 2, 3, 6, 5});
    fputs("\n$EndElements\n", file);
    fclose(file);
    CheckSame(Solve("big.msh", 2, 0), Solve(WriteText(square22), 2, 0), 0);
  }
}

TEST(TextReadsAsEditorsSaveIt) {
  const char *changes[][2] = {{"\n", "\r\n"},
                              {"\n", "\r"},
                              {"\n", " \t\n\n  "},
                              {" ", "\t "},
                              {"$MeshFormat", "\xef\xbb\xbf$MeshFormat"},
                              {"$MeshFormat", "\n$Comments\nby hand\n$EndComments\n$MeshFormat"},
                              {"$Elements", "$Notes\n$Nodes\n$EndNotes\n$Elements"},
                              {"$EndElements\n", "$EndElements"}};
  const Solved expected = Solve(WriteText(square22), 2, 0);
  for (size_t i = 0; i < 2 * sizeof changes / sizeof *changes; i++) {
    const char *text = Replace(i % 2 ? square22 : square41, changes[i / 2][0], changes[i / 2][1]);
    CheckSame(Solve(WriteFile("my \"m\xc3\xa9sh\" %s.msh", text, strlen(text)), 2, 0), expected, 0);
  }
}

typedef struct {
  const char *from, *to, *place, *cause;
} Damage;

static void CheckDamage(const char *text, size_t count, const Damage *damage) {
  for (; count--; damage++)
    CheckRefused(SHEAF("solve", WriteText(Replace(text, damage->from, damage->to))), 1, damage->place, damage->cause);
}

TEST(DamageInFormat22IsPlaced) {
  const Damage damage[] = {{square22, " \n", "m.msh: ", "the file is empty"},
                           {square22, "solid cube\n", "m.msh:1: ", "expected $MeshFormat"},
                           {square22, "\xff\xfe$", "m.msh: ", "damaged UTF-16"},
                           {"2.2 0", "4 0", "m.msh:2: ", "format 4 is not supported"},
                           {"2.2 0", "2.2 1", "m.msh: byte 20: ", "no binary 1"},
                           {"\n6\n", "\n99999999999\n", "m.msh:5: ", "can be at most 200000000"},
                           {"\n6\n", "\n99999999\n", "m.msh:5: ", "more than the rest of the file can hold"},
                           {"\n6\n", "\n-6\n", "m.msh:5: ", "cannot be negative"},
                           {"\n6\n", "\n7\n", "m.msh:12: ", "expected a node tag, but found '$EndNodes'"},
                           {"\n6\n", "\n5\n", "m.msh:11: ", "expected $EndNodes, but found '6'"},
                           {"3 2 0 0\n", "3 2,5 0 0\n", "m.msh:8: ", "expected a coordinate, but found '2,5'"},
                           {"3 2 0 0\n", "3 2 0\r\n", "m.msh:8: ", "expected a coordinate, but the line ends"},
                           {"3 2 0 0\n", "3 nan 0 0\n", "m.msh:8: ", "a coordinate is nan"},
                           {"3 2 0 0\n", "2 2 0 0\n", "m.msh:8: ", "node 2 is defined twice"},
                           {"3 6 5", "3 66 5", "m.msh:17: ", "element 9 uses node 66, which is not defined"},
                           {"3 6 5", "3 6 5 1", "m.msh:17: ", "expected the end of the line"},

                           {"9 3 2", "9 38 2", "m.msh:17: ", "element type 38 is not supported"},
                           {" 6 5\n$EndElements\n", "", "m.msh:17: ", "but the file ends"},
                           {"$Elements", "$Extra\n$Elements", "m.msh:13: ", "has no $EndExtra"},
                           {"$Elements", "Elements", "m.msh:13: ", "expected a section"},
                           {"Elements", "Other", "m.msh: ", "no surface or volume elements"}};
  CheckDamage(square22, sizeof damage / sizeof *damage, damage);
}

TEST(DamageInFormat41IsPlaced) {
  const Damage damage[] = {{"1 6 1 60", "1 7 1 60", "m.msh:19: ", "1 fewer than the section declares"},
                           {"2 1 3 2", "2 1 3 3", "m.msh:22: ", "the size of a block is 3, but can be at most 2"},
                           {"1 2 8 9", "1 18446744073709551615 8 9", "m.msh:21: ", "the number of elements"},
                           {"$EndElements\n", "$EndElements\n$Nodes\n", "m.msh:26: ", "nodes must come before"}};
  CheckDamage(square41, sizeof damage / sizeof *damage, damage);
  size_t size;
  const char *bytes = ReadFile(SAMPLE("binary41"), &size);
  CheckRefused(SHEAF("solve", WriteFile("cut.msh", bytes, size - 30)), 1, "cut.msh: byte ", "but the file ends");
}

TEST(BadGeometryIsNamed) {
  const Damage damage[] = {{"2 3 6 5", "2 3 5 6", "element 9 ", "tangled"},
                           {"6 2 1 0", "6 1.2 0.2 0", "element 9 ", "tangled"},
                           {"2 3 6 5", "2 3 3 5", "element 9 ", "degenerate"},
                           {"2 3 6 5", "1 2 2 5", "element 9 ", "degenerate"},
                           {"6 2 1 0", "6 2 1 0.01", "element 9 ", "off the plane"},
                           {"9 3 2 0 0 2 3 6 5", "9 2 0 2 5 4", "elements 8 and 9 ", "overlap"},
                           {"9 3 2 0 0 2 3 6 5", "9 9 0 2 3 6 1 4 5", "element 9 has order 2", "cannot be mixed"}};
  CheckDamage(square22, sizeof damage / sizeof *damage, damage);
}

static Result SolveElements(const char *nodes, const char *elements) {
  FILE *file = CreateFile("m.msh");
  fprintf(file, "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n%s\n$EndNodes\n$Elements\n%s\n$EndElements\n", nodes,
          elements);
  fclose(file);
  return SHEAF("solve", "m.msh", "--resource", TestResource());
}

TEST(MeshesThatDoNotConformAreRefused) {
  const char *plane = "6\n1 0 0 0\n2 0 2 0\n3 -1 1 0\n4 1 1 0\n5 0 1 0\n6 0 2 0";
  CheckRefused(SolveElements(plane, "3\n1 2 0 1 2 3\n2 2 0 1 4 5\n3 2 0 5 4 2"), 1, "elements 1 and 2", "hanging node");
  CHECK_EQUAL(Printed(SolveElements(plane, "2\n1 2 0 1 2 3\n2 2 0 1 4 6"), "unknowns"), 2);  // a slit is a boundary
  CheckRefused(SolveElements("9\n1 0 0 0\n2 1 0 0\n3 1 1 0\n4 0 1 0\n5 0 0 1\n6 1 0 1\n7 1 1 1\n8 0 1 1\n9 .5 .5 2",
                             "3\n1 5 0 1 2 3 4 5 6 7 8\n2 4 0 5 6 7 9\n3 4 0 5 7 8 9"),
               1, "elements 1 and ", "a quadrilateral face meets triangles");
  const char *curved =
      "10\n1 0 0 0\n2 2 0 0\n3 0 2 0\n4 2 2 0\n5 1 0 0\n6 1 1 0\n7 0 1 0\n8 2 1 0\n9 1 2 0\n10 .9 .9 0";
  CheckRefused(SolveElements(curved, "2\n1 9 0 1 2 3 5 6 7\n2 9 0 2 4 3 8 9 10"), 1, "elements 1 and 2",
               "curve a shared side differently");
  CheckRefused(SolveElements(curved, "1\n1 9 0 1 2 3 10 6 7"), 1, "element 1 ", "tangled");
}

// The second triangle is so small that its vertices coincide once the mesh is moved into the unit box.
TEST(ANanIsAFailure) {
  const char *nodes = "6\n1 -2 -2 0\n2 -1 -2 0\n3 -2 -1 0\n4 0 0 0\n5 1e-30 0 0\n6 0 1e-30 0";
  CheckRefused(SolveElements(nodes, "2\n1 2 0 1 2 3\n2 2 0 4 5 6"), 1, "conjugate gradients", "broke down");
}
