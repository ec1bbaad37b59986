// The sections of a Gmsh file. Memory grows with what has been read, never with what a header promises.
#include "io/gmsh.h"

#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/runtime.h"
#include "base/text.h"
#include "io/entities.h"

typedef struct {
  Scanner scanner;
  bool is_version_2;
  int width;  // bytes of a binary tag or count
  TagTable node_tags;
  ModelEntities entities;
  Builder builder;
  int64_t num_elements;
  struct {
    const ElementType *type;
    CeedInt place, points[MAX_ELEMENT_POINTS];
  } last;  // element that was added
} Reader;

static void ReadFormat(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  ScanBeginRecord(scanner);
  const double version = ScanReal(scanner, "the format version");
  reader->is_version_2 = version >= 2 && version <= 2.2;
  if (!reader->is_version_2 && version != 4.1)
    ScanFail(scanner, "format %g is not supported; save the mesh as 4.1 or 2.2 (gmsh -format msh41)", version);
  const bool is_binary = ScanBounded(scanner, 4, 1, "the file type");
  const int64_t data_size = ScanInteger(scanner, 4, "the data size");
  if (is_binary && data_size != 8 && (data_size != 4 || reader->is_version_2))
    ScanFail(scanner, "a data size of %" PRId64 " is not supported", data_size);
  reader->width = reader->is_version_2 || data_size == 4 ? 4 : 8;
  scanner->is_binary_file = is_binary;
  ScanBeginData(scanner);
  const int64_t one = is_binary ? ScanInteger(scanner, 4, "the byte-order check") : 1;
  scanner->is_swapped = one == 1 << 24;
  if (one != 1 && !scanner->is_swapped) ScanFail(scanner, "the header says binary, but no binary 1 follows it");
  ScanKeyword(scanner, "$EndMeshFormat");
}

// Reads the counts that open $Nodes or $Elements, and returns the number of items.
static int64_t ReadCounts(Reader *reader, int64_t most, const char *what, int64_t *num_blocks) {
  Scanner *scanner = &reader->scanner;
  if (!reader->is_version_2) ScanBeginData(scanner);
  ScanBeginRecord(scanner);
  if (!reader->is_version_2) *num_blocks = ScanBounded(scanner, reader->width, INT32_MAX, "the number of blocks");
  const int64_t count = ScanBounded(scanner, reader->width, most, what);
  if (count > (scanner->end - scanner->next) / 4)
    ScanFail(scanner, "%s is %" PRId64 ", more than the rest of the file can hold: it is cut short or damaged", what,
             count);
  if (reader->is_version_2) {
    ScanBeginData(scanner);
  } else {
    ScanInteger(scanner, reader->width, "the lowest tag");
    ScanInteger(scanner, reader->width, "the highest tag");
    ScanEndRecord(scanner);
  }
  return count;
}

// What opens a block in format 4.1.
typedef struct {
  int64_t dim, entity, kind, count;
} Block;

static Block ReadBlock(Reader *reader, int64_t remaining, const char *kind) {
  Scanner *scanner = &reader->scanner;
  Block block;
  ScanBeginRecord(scanner);
  block.dim = ScanBounded(scanner, 4, 3, "the dimension of a block");
  block.entity = ScanInteger(scanner, 4, "an entity tag");
  block.kind = ScanInteger(scanner, 4, kind);
  block.count = ScanBounded(scanner, reader->width, remaining, "the size of a block");
  ScanEndRecord(scanner);
  return block;
}

static void EndSection(Reader *reader, int64_t remaining, const char *keyword) {
  ScanKeyword(&reader->scanner, keyword);
  if (remaining) ScanFail(&reader->scanner, "the blocks hold %" PRId64 " fewer than the section declares", remaining);
}

static void ReadNodeTag(Reader *reader) {
  ScanBeginRecord(&reader->scanner);
  const int64_t tag = ScanBounded(&reader->scanner, reader->width, INT64_MAX, "a node tag");
  const size_t count = reader->node_tags.count;
  if ((size_t)TagAdd(&reader->node_tags, tag) != count)
    ScanFail(&reader->scanner, "node %" PRId64 " is defined twice", tag);
}

static void ReadPoint(Reader *reader) {
  double point[3];
  for (int a = 0; a < 3; a++) {
    point[a] = ScanReal(&reader->scanner, "a coordinate");
    if (!(fabs(point[a]) <= MAX_COORDINATE))
      ScanFail(&reader->scanner, "a coordinate is %g, but must be a number of size at most %g", point[a],
               MAX_COORDINATE);
  }
  BuilderAddPoint(&reader->builder, point);
}

static void SkipParameters(Scanner *scanner, int64_t count) {
  while (count-- > 0) ScanReal(scanner, "a parametric coordinate");
  ScanEndRecord(scanner);
}

static void ReadNodes(Reader *reader, bool is_parametric) {
  Scanner *scanner = &reader->scanner;
  if (reader->num_elements) ScanFail(scanner, "nodes must come before elements");
  int64_t num_blocks = 0;
  int64_t remaining =
      ReadCounts(reader, MAX_INPUT_POINTS - reader->builder.num_points, "the number of nodes", &num_blocks);
  for (; reader->is_version_2 && remaining; remaining--) {
    ReadNodeTag(reader);
    ReadPoint(reader);
    const int64_t dim = is_parametric ? ScanBounded(scanner, 4, 3, "the dimension of an entity") : 0;
    if (is_parametric) ScanInteger(scanner, 4, "an entity tag");
    SkipParameters(scanner, dim % 3);
  }
  while (num_blocks--) {
    const Block block = ReadBlock(reader, remaining, "the parametric flag");
    remaining -= block.count;
    for (int64_t i = 0; i < block.count; i++) ReadNodeTag(reader);
    for (int64_t i = 0; i < block.count; i++) {
      ScanBeginRecord(scanner);
      ReadPoint(reader);
      SkipParameters(scanner, block.kind ? block.dim : 0);
    }
  }
  EndSection(reader, remaining, is_parametric ? "$EndParametricNodes" : "$EndNodes");
}

static const ElementType *RequireType(const Scanner *scanner, int64_t number) {
  const ElementType *type = FindElementType(number);
  if (!type)
    ScanFail(scanner,
             "element type %" PRId64
             " is not supported: it is unknown, of order above 4, or incomplete above order 2 (set "
             "Mesh.SecondOrderIncomplete = 0)",
             number);
  return type;
}

static bool IsSubset(int count, const CeedInt *a, const CeedInt *b) {
  for (int i = 0; i < count; i++) {
    bool is_found = false;
    for (int j = 0; j < count; j++) is_found |= a[i] == b[j];
    if (!is_found) return false;
  }
  return true;
}

// Format 2.2 repeats an element for each physical group that has it, reversed if the group says so.
static bool RepeatsLast(const Reader *reader, const ElementType *type, const CeedInt *points) {
  return reader->is_version_2 && type == reader->last.type && IsSubset(type->size, points, reader->last.points) &&
         IsSubset(type->size, reader->last.points, points);
}

// With no `type`, the element gives its own, and its number of labels, as in text of format 2.2.
static void ReadElement(Reader *reader, const ElementType *type, int64_t num_labels, bool is_ghost) {
  Scanner *scanner = &reader->scanner;
  ScanBeginRecord(scanner);
  const int64_t tag = ScanBounded(scanner, reader->width, INT64_MAX, "an element tag");
  if (!type) {
    type = RequireType(scanner, ScanInteger(scanner, 4, "an element type"));
    num_labels = ScanBounded(scanner, 4, INT32_MAX, "the number of tags");
  }
  int64_t group = num_labels ? ScanInteger(scanner, 4, "the number of a group") : 0;
  while (--num_labels > 0) ScanInteger(scanner, 4, "an entity or partition tag");
  CeedInt points[MAX_ELEMENT_POINTS];
  for (int i = 0; i < type->size; i++) {
    const int64_t node = ScanInteger(scanner, reader->width, "a node of the element");
    points[i] = TagFind(&reader->node_tags, node);
    if (points[i] < 0 && !is_ghost)
      ScanFail(scanner, "element %" PRId64 " uses node %" PRId64 ", which is not defined", tag, node);
  }
  ScanEndRecord(scanner);
  if (is_ghost) return;
  if (!RepeatsLast(reader, type, points)) {
    reader->last.type = type;
    reader->last.place = BuilderAddElement(&reader->builder, type, tag, points);
    memcpy(reader->last.points, points, type->size * sizeof *points);
  }
  if (group > 0 && memcmp(points, reader->last.points, type->size * sizeof *points) != 0) group = -group;
  BuilderAddMembers(&reader->builder, group, type, reader->last.place, 1);
}

static void ReadElements(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  int64_t num_blocks = 0;
  int64_t remaining =
      ReadCounts(reader, MAX_INPUT_ELEMENTS - reader->num_elements, "the number of elements", &num_blocks);
  reader->num_elements += remaining;
  while (num_blocks--) {
    const Block block = ReadBlock(reader, remaining, "an element type");
    const ElementType *type = RequireType(scanner, block.kind);
    const bool is_ghost = IsGhost(&reader->entities, block.dim, block.entity);
    remaining -= block.count;
    for (int64_t i = 0; i < block.count; i++) ReadElement(reader, type, 0, is_ghost);
    JoinEntityGroups(&reader->entities, block.dim, block.entity, &reader->builder, type,
                     reader->last.place + 1 - (CeedInt)block.count, (CeedInt)block.count);
  }
  while (reader->is_version_2 && remaining) {
    const ElementType *type = NULL;
    int64_t count = remaining, num_labels = 0;
    if (scanner->is_binary) {
      type = RequireType(scanner, ScanInteger(scanner, 4, "an element type"));
      count = ScanBounded(scanner, 4, remaining, "the size of a block");
      num_labels = ScanBounded(scanner, 4, INT32_MAX, "the number of tags");
    }
    for (remaining -= count; count; count--) ReadElement(reader, type, num_labels, false);
  }
  EndSection(reader, remaining, "$EndElements");
}

static void SkipSection(Scanner *scanner, Word name) {
  char keyword[80];
  if (name.text[0] != '$' || name.length > 64 || strncmp(name.text, "$End", 4) == 0 ||
      strspn(name.text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-") != name.length - 1)
    ScanFailExpected(scanner, "a section, such as $Nodes");
  const int length = snprintf(keyword, sizeof keyword, "$End%.*s", (int)name.length - 1, name.text + 1);
  while (strncmp(scanner->next, keyword, length) != 0) {
    if (scanner->next == scanner->end) ScanFail(scanner, "the section that starts here has no %s", keyword);
    scanner->next++;
  }
  scanner->next += length;
}

static bool IsUtf16(const char *bytes) {
  return strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0;
}

// Skips a byte-order mark, and fails unless a section comes next.
static Scanner StartScanner(const char *path, const char *bytes, size_t size) {
  const char *start = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? bytes + 3 : bytes;
  const Scanner scanner = {.path = path, .begin = bytes, .end = bytes + size, .next = start, .item = start};
  Scanner ahead = scanner;
  const Word word = ScanWord(&ahead);
  if (word.length && word.text[0] != '$') ScanFailExpected(&ahead, "$MeshFormat, which starts a Gmsh mesh");
  return scanner;
}

static void ReadSections(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  Word name = ScanWord(scanner);
  if (!name.length) Fail("%s: the file is empty", scanner->path);
  for (; WordIs(name, "$Comments"); name = ScanWord(scanner)) SkipSection(scanner, name);
  if (!WordIs(name, "$MeshFormat")) ScanFailExpected(scanner, "$MeshFormat, which starts formats 2.2 and 4.1");
  ReadFormat(reader);
  while ((name = ScanWord(scanner)).length) {
    if (WordIs(name, "$Nodes") || WordIs(name, "$ParametricNodes")) {
      ReadNodes(reader, !WordIs(name, "$Nodes"));
    } else if (WordIs(name, "$Elements")) {
      ReadElements(reader);
    } else if (WordIs(name, "$PhysicalNames")) {
      ReadPhysicalNames(scanner, &reader->builder);
    } else if (!reader->is_version_2 && (WordIs(name, "$Entities") || WordIs(name, "$PartitionedEntities"))) {
      if (reader->num_elements) ScanFail(scanner, "entities must come before elements");
      ReadEntities(scanner, reader->width, !WordIs(name, "$Entities"), &reader->entities);
    } else {
      SkipSection(scanner, name);
    }
  }
}

static void RestoreLocale(void *previous) { freelocale(uselocale(*(locale_t *)previous)); }

Mesh *GmshParse(const char *path, const char *bytes, size_t size) {
  char *decoded = NULL;
  if (IsUtf16(bytes) && !(bytes = decoded = Decode("UTF-16", bytes, &size)))
    Fail("%s: the file is damaged UTF-16", path);
  // The program's locale may have a decimal comma.
  locale_t *previous = AllocateOwner(sizeof(locale_t), RestoreLocale);
  *previous = uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
  Reader reader = {.scanner = StartScanner(path, bytes, size), .builder.source = path};
  ReadSections(&reader);
  Release(previous);
  Release(decoded);
  TagTableClear(&reader.node_tags);
  ModelEntitiesClear(&reader.entities);
  return BuilderFinish(&reader.builder);
}

static void CloseFile(void *file) {
  if (*(FILE **)file) fclose(*(FILE **)file);
}

Mesh *GmshRead(const char *path) {
  enum { CHUNK = 1 << 16 };
  FILE **file = AllocateOwner(sizeof(FILE *), CloseFile);
  if (!(*file = fopen(path, "rbe"))) Fail("cannot read %s: %s", path, strerror(errno));
  char *bytes = NULL;
  size_t size = 0, capacity = 0;
  do {
    bytes = Reserve(bytes, &capacity, size + CHUNK + 1, 1);
    size += fread(bytes + size, 1, CHUNK, *file);
    if (ferror(*file)) Fail("cannot read %s: %s", path, strerror(errno));
    bytes[size] = 0;
    if (size == CHUNK && !IsUtf16(bytes)) StartScanner(path, bytes, size);  // a large file of another kind stops here
  } while (!feof(*file));
  Release(file);
  Mesh *mesh = GmshParse(path, bytes, size);
  Release(bytes);
  return mesh;
}

int SheafMeshRead(const char *path, SheafMesh *mesh) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(path);
  REQUIRE_ARGUMENT(mesh);
  *mesh = GmshRead(path);
  return EndCall();
}
