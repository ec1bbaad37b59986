// Physical groups: from each kind of file, through refinement, and by name or number.
#include <math.h>
#include <string.h>

#include "support.h"

static const char square22[] =
    "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n"
    "$PhysicalNames\n3\n2 5 \"left half\"\n1 5 \"cut\"\n1 9 \"unused\"\n$EndPhysicalNames\n"
    "$Nodes\n7\n1 0 0 0\n2 1 0 0\n3 3 0 0\n4 0 1 0\n5 1 1 0\n6 3 1 0\n7 9 9 0\n$EndNodes\n"
    "$Elements\n5\n1 1 2 5 1 2 5\n2 1 2 6 1 5 2\n"
    "3 3 2 5 1 1 2 5 4\n4 3 2 7 1 1 2 5 4\n5 3 2 7 2 2 5 6 3\n$EndElements\n";
static const char square41[] =
    "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n"
    "$PhysicalNames\n2\n2 5 \"left half\"\n1 5 \"cut\"\n$EndPhysicalNames\n"
    "$Entities\n0 1 2 0\n1 0 0 0 1 1 0 2 5 -6 0\n1 0 0 0 1 1 0 2 5 7 0\n2 0 0 0 1 1 0 1 7 1 -1\n$EndEntities\n"
    "$Nodes\n1 6 1 6\n2 1 0 6\n1\n2\n3\n4\n5\n6\n0 0 0\n1 0 0\n3 0 0\n0 1 0\n1 1 0\n3 1 0\n$EndNodes\n"
    "$Elements\n3 3 1 3\n1 1 1 1\n1 2 5\n2 1 3 1\n2 1 2 5 4\n2 2 3 1\n3 2 5 6 3\n$EndElements\n";

INNER_TEST(GroupsOverlapAndInnerFacetsKeepTheirDirection) {
  for (int i = 0; i < 4; i++) {
    Mesh *mesh = ReadText(i % 2 ? square41 : square22);
    if (i / 2) mesh = Refined(mesh);
    CHECK_EQUAL(mesh->num_groups, 4);
    CHECK_NEAR(MeasureNamed(mesh, 2, "left half").size, 1, 1e-14);
    CHECK_NEAR(MeasureNamed(mesh, 2, "5").size, 1, 1e-14);
    CHECK_NEAR(MeasureNamed(mesh, 2, "7").size, 3, 1e-14);
    CHECK_NEAR(MeasureNamed(mesh, 1, "cut").normal[0], 1, 1e-14);
    CHECK_NEAR(MeasureNamed(mesh, 1, "6").normal[0], -1, 1e-14);
    MeshRelease(mesh);
  }
}

INNER_TEST(GroupsOfEveryDimensionFollowCurvesThroughRefinement) {
  const double pi = acos(-1), ring = 3 * pi / 4;
  const struct {
    const char *name;
    int dim;
    double size;
  } groups[] = {{"below", 3, 0.7 * ring}, {"above", 3, ring}, {"joint", 2, ring}, {"bore", 2, 1.7 * pi / 2},
                {"top", 2, ring},         {"seam", 1, pi},    {"corner", 0, 1}};
  Mesh *mesh = Read(MESH("joint")), *refined = Refined(MeshRetain(mesh));
  CHECK_EQUAL(mesh->num_groups, 7);
  for (int g = 0; g < 7; g++) {
    NoteOnFailure("%s", groups[g].name);
    SheafGroupInfo info;
    ACCEPTED(SheafMeshGetGroup(refined, g, &info));
    CHECK(strcmp(info.name, groups[g].name) == 0 && info.dim == groups[g].dim);
    const double size = MeasureGroup(mesh, &mesh->groups[g]).size;
    CHECK_NEAR(size, groups[g].size, 1e-3 * size);
    CHECK_NEAR(MeasureGroup(refined, &refined->groups[g]).size, size, 1e-7);
  }
  CHECK_NEAR(MeasureNamed(refined, 2, "top").normal[2], ring, 2e-3);
  CHECK_NEAR(MeasureNamed(refined, 2, "bore").normal[0], -1.7, 1e-12);
  MeshRelease(mesh);
  MeshRelease(refined);
}

static double SizeIfPresent(const Mesh *mesh, const Group *wanted) {
  for (const Group *group = mesh->groups; group < mesh->groups + mesh->num_groups; group++)
    if (strcmp(group->name, wanted->name) == 0) return MeasureGroup(mesh, group).size;
  return 0;
}

// With their ghosts, the parts of a split mesh would overlap.
INNER_TEST(EveryFormatAndPartitionHasTheSameGroups) {
  const char *paths[][2] = {{SAMPLE("groups22")},
                            {SAMPLE("groups_partitioned")},
                            {SAMPLE("ghosts41_1"), SAMPLE("ghosts41_2")},
                            {SAMPLE("ghosts22_1"), SAMPLE("ghosts22_2")}};
  Mesh *whole = Read(SAMPLE("groups41"));
  CHECK_EQUAL(whole->num_groups, 7);
  for (int i = 0; i < 4; i++) {
    double sizes[7] = {0}, volume = 0;
    for (int part = 0; part < 2 && paths[i][part]; part++) {
      NoteOnFailure("%s", paths[i][part]);
      Mesh *mesh = Read(paths[i][part]);
      CHECK(paths[i][1] || mesh->num_groups == 7);
      for (int g = 0; g < 7; g++) sizes[g] += SizeIfPresent(mesh, &whole->groups[g]);
      volume += MeshVolume(mesh);
      MeshRelease(mesh);
    }
    CHECK_NEAR(volume, MeshVolume(whole), 1e-12);
    for (int g = 0; g < 7; g++) CHECK_NEAR(sizes[g], MeasureGroup(whole, &whole->groups[g]).size, 1e-12);
  }
  MeshRelease(whole);
}

static int Find(const char *text, int dim, const char *name) {
  Mesh *mesh = ReadText(text);
  const int status = SheafMeshFindGroup(mesh, dim, name, &(CeedInt){0});
  MeshRelease(mesh);
  return status;
}

TEST(AGroupThatCannotServeIsExplained) {
  REJECTED(Find(square22, 2, "cut"),
           "there is no surface group 'cut': the mesh has surface groups 'left half' (5), '7' (7); curve groups 'cut' "
           "(5), '6' (6)");
  REJECTED(Find(square22, 1, "unused"), "there is no curve group 'unused'");
  REJECTED(Find(square22, 1, ""), "there is no curve group ''");
  REJECTED(Find(Replace(square22, "1 9 \"unused\"", "1 6 \"cut\""), 1, "cut"), "groups 5 and 6 are both called 'cut'");
  REJECTED(Find(Replace(square22, "5 1 2 5\n", "5 1 2 7\n"), 1, "cut"),
           "'cut' has 1 elements that are part of no cell");
  REJECTED(Find(Replace(square22, "5 1 2 5\n", "5 1 2 4\n"), 1, "cut"), "part of no cell");
  REJECTED(Find(Replace(square41, "Entities", "Other"), 1, "cut"), "no groups at all");
}

TEST(NamesStayText) {
  const char *names[][2] = {{"\" a \"b\" $End \\ \"  ", " a \"b\" $End \\ "},
                            {"bare words", "bare words"},
                            {"\"k\xc3\xbchl \xe2\x82\xac\"", "k\xc3\xbchl \xe2\x82\xac"},
                            {"\"k\xfchl \x80\"", "k\xc3\xbchl \xe2\x82\xac"}};
  for (int i = 0; i < 4; i++) ACCEPTED(Find(Replace(square41, "\"cut\"", names[i][0]), 1, names[i][1]));
  ACCEPTED(Find(Replace(square22, "\n", "\r\n"), 2, "left half"));
}

INNER_TEST(AFacetListedTwiceCountsOnce) {
  Mesh *mesh = ReadText(Replace(square22, "2 1 2 6 1", "2 1 2 5 1"));
  CHECK_NEAR(MeasureNamed(mesh, 1, "cut").size, 1, 1e-14);
  MeshRelease(mesh);
}

INNER_TEST(Utf16Reads) {
  char *wide = SCRATCH(char, 2 * sizeof square41);
  wide[0] = '\xff', wide[1] = '\xfe';
  for (size_t i = 1; i < sizeof square41; i++) wide[2 * i] = square41[i - 1];
  Mesh *mesh = Read(WriteFile("wide.msh", wide, 2 * sizeof square41));
  CHECK_NEAR(MeasureNamed(mesh, 2, "left half").size, 1, 1e-14);
  MeshRelease(mesh);
}
