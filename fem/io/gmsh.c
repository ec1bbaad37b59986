// The sections of a Gmsh file. Memory grows with what has been read, never with what a header promises.
#include "io/gmsh.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/runtime.h"
#include "io/builder.h"
#include "io/scanner.h"
#include "io/tags.h"
#include "mesh/check.h"

// With these, every count of points or entities fits a CeedInt, and every volume a double.
enum { MAX_NODES = 200000000, MAX_ELEMENTS = 50000000 };
static const double max_coordinate = 1e50;

typedef struct {
  Scanner scanner;
  bool is_version_2;
  int width;  // bytes of a binary tag or count
  TagTable node_tags;
  Builder builder;
  int64_t num_elements;
  const ElementType *last_type;
  CeedInt last_points[MAX_ELEMENT_NODES];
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
  int64_t dim, kind, count;
} Block;

static Block ReadBlock(Reader *reader, int64_t remaining, const char *kind) {
  Scanner *scanner = &reader->scanner;
  Block block;
  ScanBeginRecord(scanner);
  block.dim = ScanBounded(scanner, 4, 3, "the dimension of a block");
  ScanInteger(scanner, 4, "an entity tag");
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
    if (!(fabs(point[a]) <= max_coordinate))
      ScanFail(&reader->scanner, "a coordinate is %g, but must be a number of size at most %g", point[a],
               max_coordinate);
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
  int64_t remaining = ReadCounts(reader, MAX_NODES - reader->builder.num_points, "the number of nodes", &num_blocks);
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
  if (number == 7 || number == 14 || number == 19)
    ScanFail(scanner, "pyramids (element type %" PRId64 ") are not supported", number);
  if (!type) ScanFail(scanner, "element type %" PRId64 " is not supported: it is unknown, or of order above 2", number);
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
  return reader->is_version_2 && type == reader->last_type && IsSubset(type->num_nodes, points, reader->last_points) &&
         IsSubset(type->num_nodes, reader->last_points, points);
}

// With no `type`, the element gives its own, and its number of labels, as in text of format 2.2.
static void ReadElement(Reader *reader, const ElementType *type, int64_t num_labels) {
  Scanner *scanner = &reader->scanner;
  ScanBeginRecord(scanner);
  const int64_t tag = ScanBounded(scanner, reader->width, INT64_MAX, "an element tag");
  if (!type) {
    type = RequireType(scanner, ScanInteger(scanner, 4, "an element type"));
    num_labels = ScanBounded(scanner, 4, INT32_MAX, "the number of tags");
  }
  while (num_labels--) ScanInteger(scanner, 4, "a group tag");
  CeedInt points[MAX_ELEMENT_NODES] = {0};
  for (int i = 0; i < type->num_nodes; i++) {
    const int64_t node = ScanInteger(scanner, reader->width, "a node of the element");
    points[i] = TagFind(&reader->node_tags, node);
    if (points[i] < 0) ScanFail(scanner, "element %" PRId64 " uses node %" PRId64 ", which is not defined", tag, node);
  }
  ScanEndRecord(scanner);
  if (!RepeatsLast(reader, type, points)) BuilderAddElement(&reader->builder, type, tag, points);
  reader->last_type = type;
  memcpy(reader->last_points, points, sizeof points);
}

static void ReadElements(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  int64_t num_blocks = 0;
  int64_t remaining = ReadCounts(reader, MAX_ELEMENTS - reader->num_elements, "the number of elements", &num_blocks);
  reader->num_elements += remaining;
  while (reader->is_version_2 ? remaining : num_blocks--) {
    const ElementType *type = NULL;
    int64_t count = remaining, num_labels = 0;
    if (!reader->is_version_2) {
      const Block block = ReadBlock(reader, remaining, "an element type");
      type = RequireType(scanner, block.kind);
      count = block.count;
    } else if (scanner->is_binary) {
      type = RequireType(scanner, ScanInteger(scanner, 4, "an element type"));
      count = ScanBounded(scanner, 4, remaining, "the size of a block");
      num_labels = ScanBounded(scanner, 4, INT32_MAX, "the number of tags");
    }
    for (remaining -= count; count; count--) ReadElement(reader, type, num_labels);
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

// Skips a byte-order mark, and fails unless a section comes next.
static Scanner StartScanner(const char *path, const char *bytes, size_t size) {
  const char *start = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? bytes + 3 : bytes;
  const Scanner scanner = {.path = path, .begin = bytes, .end = bytes + size, .next = start, .item = start};
  if (strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0)
    ScanFail(&scanner, "the file is in UTF-16; save it as UTF-8");
  Scanner ahead = scanner;
  const Word word = ScanWord(&ahead);
  if (word.length && word.text[0] != '$') ScanFailExpected(&ahead, "$MeshFormat, which starts a Gmsh mesh");
  return scanner;
}

Mesh *GmshParse(const char *path, const char *bytes, size_t size) {
  Reader reader = {.scanner = StartScanner(path, bytes, size)};
  Scanner *scanner = &reader.scanner;
  Word name = ScanWord(scanner);
  if (!name.length) Fail("%s: the file is empty", path);
  for (; WordIs(name, "$Comments"); name = ScanWord(scanner)) SkipSection(scanner, name);
  if (!WordIs(name, "$MeshFormat")) ScanFailExpected(scanner, "$MeshFormat, which starts formats 2.2 and 4.1");
  ReadFormat(&reader);
  while ((name = ScanWord(scanner)).length) {
    if (WordIs(name, "$Nodes") || WordIs(name, "$ParametricNodes")) {
      ReadNodes(&reader, !WordIs(name, "$Nodes"));
    } else if (WordIs(name, "$Elements")) {
      ReadElements(&reader);
    } else {
      SkipSection(scanner, name);
    }
  }
  TagTableClear(&reader.node_tags);
  const Mesh built = BuilderFinish(&reader.builder, path);
  Mesh *mesh = Duplicate(&built, 1, sizeof built);
  mesh->topology = TopologyCreate(mesh);
  MeshCheck(&mesh->topology, path);
  return mesh;
}

Mesh *GmshRead(const char *path) {
  enum { CHUNK = 1 << 16 };
  FILE *file = fopen(path, "rb");
  if (!file) Fail("cannot read %s: %s", path, strerror(errno));
  char *bytes = NULL;
  size_t size = 0, capacity = 0;
  do {
    bytes = Reserve(bytes, &capacity, size + CHUNK + 1, 1);
    size += fread(bytes + size, 1, CHUNK, file);
    if (ferror(file)) Fail("cannot read %s: %s", path, strerror(errno));
    bytes[size] = 0;
    if (size == CHUNK) StartScanner(path, bytes, size);  // a large file of another kind is not read to its end
  } while (!feof(file));
  fclose(file);
  Mesh *mesh = GmshParse(path, bytes, size);
  Release(bytes);
  return mesh;
}
