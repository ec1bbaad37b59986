// A .vtu file with its arrays inline in base 64, which is both exact and valid XML.
#include "io/vtu.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/runtime.h"
#include "base/text.h"
#include "io/replacement.h"
#include "mesh/group.h"

// VTK's cell types. Its vertices are in our order. Versions 9.5 and 9.7 disagree on which way round those of a prism
// go, and give the other's a negative volume, so a prism is written as three tetrahedra.
static const uint8_t vtk_types[NUM_SHAPES] = {
    [TRIANGLE] = 5, [QUADRILATERAL] = 9, [TETRAHEDRON] = 10, [PYRAMID] = 14, [HEXAHEDRON] = 12};

enum { BUFFER_TRIPLES = 4096 };

typedef struct {
  const Numbering *numbering;
  Replacement *output;
  Piece *pieces[NUM_SHAPES];
  int num_pieces[NUM_SHAPES];
  int32_t *groups[NUM_SHAPES];  // the number of each element's
  unsigned char pending[3 * BUFFER_TRIPLES];
  size_t num_pending;
} Writer;

static bool IsVtuName(const char *path) {
  const size_t length = strlen(path);
  return length >= 4 && strcasecmp(path + length - 4, ".vtu") == 0;
}

// Insisting on the ending keeps a slip of the hand from replacing the mesh.
static Replacement *StartFile(const char *path) {
  if (!IsVtuName(path)) Fail("cannot write %s: the name must end in .vtu", path);
  Replacement *output = ReplacementStart(path);
  if (!IsVtuName(output->target))
    Fail("cannot write %s: it is a link to %s, which is no .vtu file", path, output->target);
  return output;
}

void VtuCheckPath(const char *path) { Release(StartFile(path)); }

static void Flush(Writer *writer) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  char text[4 * BUFFER_TRIPLES];
  const size_t padding = (3 - writer->num_pending % 3) % 3;
  memset(&writer->pending[writer->num_pending], 0, padding);
  size_t length = 0;
  for (const unsigned char *byte = writer->pending; byte < writer->pending + writer->num_pending; byte += 3) {
    const uint32_t bits = byte[0] << 16 | byte[1] << 8 | byte[2];
    for (int shift = 18; shift >= 0; shift -= 6) text[length++] = digits[bits >> shift & 63];
  }
  memset(&text[length - padding], '=', padding);
  if (fwrite(text, 1, length, writer->output->file) != length) FailWrite(writer->output);
  writer->num_pending = 0;
}

static void Put(Writer *writer, const void *data, size_t size) {
  for (const char *next = data; size;) {
    const size_t room = sizeof writer->pending - writer->num_pending, part = size < room ? size : room;
    memcpy(&writer->pending[writer->num_pending], next, part);
    writer->num_pending += part, next += part, size -= part;
    if (part == room) Flush(writer);
  }
}

// Writes ` attribute="text"`. What XML cannot hold at all becomes the replacement character.
static void WriteAttribute(FILE *file, const char *attribute, const char *text) {
  char *valid = DecodeName(text, strlen(text));
  fprintf(file, " %s=\"", attribute);
  for (const char *c = valid; *c; c++) {
    const bool is_noncharacter = strncmp(c, "\xef\xbf\xbe", 3) == 0 || strncmp(c, "\xef\xbf\xbf", 3) == 0;
    if (strchr("&<>\"\t\n\r", *c)) {
      fprintf(file, "&#%d;", *c);
    } else if ((unsigned char)*c < ' ' || is_noncharacter) {
      fputs("&#xfffd;", file);
      c += 2 * is_noncharacter;
    } else {
      fputc(*c, file);
    }
  }
  fputc('"', file);
  Release(valid);
}

static void BeginArray(Writer *writer, const char *type, const char *name, int num_components, int64_t count,
                       size_t size) {
  FILE *file = writer->output->file;
  fprintf(file, "<DataArray type=\"%s\"", type);
  WriteAttribute(file, "Name", name);
  if (num_components > 1) fprintf(file, " NumberOfComponents=\"%d\"", num_components);
  fprintf(file, " NumberOfTuples=\"%" PRId64 "\" format=\"binary\">\n", count);
  Put(writer, &(uint64_t){count * num_components * size}, sizeof(uint64_t));
}

static void EndArray(Writer *writer) {
  Flush(writer);
  fputs("\n</DataArray>\n", writer->output->file);
}

// With `is_vector`, the components follow the mesh's axes, and are written along x, y and z.
static void WriteField(Writer *writer, NodeField field, bool is_vector) {
  const Numbering *numbering = writer->numbering;
  BeginArray(writer, "Float64", field.name, is_vector ? 3 : field.num_components, numbering->count, sizeof(double));
  if (!is_vector) Put(writer, field.values, (size_t)numbering->count * field.num_components * sizeof(double));
  for (CeedInt i = 0; is_vector && i < numbering->count; i++) {
    double vector[3] = {0};
    for (int a = 0; a < field.num_components; a++) vector[numbering->mesh->axes[a]] = *field.values++;
    Put(writer, vector, sizeof vector);
  }
  EndArray(writer);
}

// Cuts each quadrilateral side from its lowest-numbered node, so that neighbours agree.
static void PutPrism(Writer *writer, const CeedInt *nodes) {
  static const char *const from_lowest[] = {"012345", "120453", "201534", "354021", "435102", "543210"};
  int lowest = 0;
  for (int v = 1; v < 6; v++) lowest = nodes[v] < nodes[lowest] ? v : lowest;
  CeedInt n[6];
  for (int v = 0; v < 6; v++) n[v] = nodes[from_lowest[lowest][v] - '0'];
  const bool is_rising = (n[1] < n[5] ? n[1] : n[5]) < (n[2] < n[4] ? n[2] : n[4]);
  for (const char *v = is_rising ? "012501540453" : "012404250453"; *v; v++) Put(writer, &n[*v - '0'], sizeof *n);
}

static int CellShape(const Piece *piece) { return piece->shape == PRISM ? TETRAHEDRON : piece->shape; }
static int CellCount(const Piece *piece) { return piece->shape == PRISM ? 3 : 1; }

typedef enum { CONNECTIVITY, OFFSETS, TYPES, GROUPS } CellArray;

static void PutCells(Writer *writer, CellArray array) {
  const Numbering *numbering = writer->numbering;
  int64_t end = 0;
  for (int s = 0; s < NUM_SHAPES; s++) {
    const size_t size = LatticeCount(&shapes[s], numbering->degree);
    for (CeedInt e = 0; e < numbering->mesh->elements[s].count; e++) {
      for (const Piece *piece = writer->pieces[s]; piece < writer->pieces[s] + writer->num_pieces[s]; piece++) {
        if (array == CONNECTIVITY) {
          CeedInt nodes[MAX_VERTICES] = {0};
          const int count = shapes[piece->shape].num_vertices;
          for (int v = 0; v < count; v++) nodes[v] = numbering->nodes[s][e * size + piece->vertices[v]];
          piece->shape == PRISM ? PutPrism(writer, nodes) : Put(writer, nodes, count * sizeof *nodes);
        }
        for (int c = 0; c < CellCount(piece); c++) {
          end += shapes[CellShape(piece)].num_vertices;
          if (array == OFFSETS) Put(writer, &end, sizeof end);
          if (array == TYPES) Put(writer, &vtk_types[CellShape(piece)], 1);
          if (array == GROUPS) Put(writer, &writer->groups[s][e], sizeof(int32_t));
        }
      }
    }
  }
  EndArray(writer);
}

// Gives each element the number of its smallest group, and lists the groups' numbers by name.
static void WriteGroupNames(Writer *writer) {
  const Mesh *mesh = writer->numbering->mesh;
  fputs("<FieldData>\n", writer->output->file);
  CeedInt *sizes = Allocate(mesh->num_entities, sizeof *sizes);
  for (int s = 0; s < NUM_SHAPES; s++) writer->groups[s] = Allocate(mesh->elements[s].count, sizeof(int32_t));
  for (const Group *group = mesh->groups; group < mesh->groups + mesh->num_groups && group->dim == mesh->dim; group++) {
    const CeedInt size = GroupSize(group);
    for (int s = 0; s < NUM_SHAPES; s++) {
      for (CeedInt m = 0; m < group->members[s].count; m++) {
        const Member cell = group->members[s].items[m];
        CeedInt *smallest = &sizes[ElementEntities(mesh, s, cell.element)[cell.entity]];
        if (!*smallest || size < *smallest) *smallest = size, writer->groups[s][cell.element] = group->number;
      }
    }
    BeginArray(writer, "Int32", group->name, 1, 1, sizeof(int32_t));
    Put(writer, &(int32_t){group->number}, sizeof(int32_t));
    EndArray(writer);
  }
  Release(sizes);
  fputs("</FieldData>\n", writer->output->file);
}

static void WritePointData(Writer *writer, int num_fields, const NodeField *fields) {
  FILE *file = writer->output->file;
  const int dim = writer->numbering->mesh->dim;
  fputs("<PointData", file);
  if (num_fields && fields->num_components == 1) WriteAttribute(file, "Scalars", fields->name);
  if (num_fields && fields->num_components == dim) WriteAttribute(file, "Vectors", fields->name);
  fputs(">\n", file);
  for (int i = 0; i < num_fields; i++) WriteField(writer, fields[i], fields[i].num_components == dim);
  fputs("</PointData>\n", file);
}

void VtuWrite(const char *path, const Numbering *numbering, int num_fields, const NodeField *fields) {
  const Mesh *mesh = numbering->mesh;
  Writer writer = {.numbering = numbering, .output = StartFile(path)};
  FILE *file = writer.output->file;
  int64_t num_cells = 0, num_vertices = 0;
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!mesh->elements[s].count) continue;
    Lattice lattice = LatticeCreate(&shapes[s], numbering->degree);
    writer.pieces[s] = LatticePieces(&lattice, &writer.num_pieces[s]);
    LatticeClear(&lattice);
    for (const Piece *piece = writer.pieces[s]; piece < writer.pieces[s] + writer.num_pieces[s]; piece++) {
      num_cells += (int64_t)mesh->elements[s].count * CellCount(piece);
      num_vertices += (int64_t)mesh->elements[s].count * CellCount(piece) * shapes[CellShape(piece)].num_vertices;
    }
  }
  fprintf(file,
          "<?xml version=\"1.0\"?>\n"
          "<VTKFile type=\"UnstructuredGrid\" version=\"1.0\" byte_order=\"%s\" header_type=\"UInt64\">\n"
          "<UnstructuredGrid>\n",
          __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "LittleEndian" : "BigEndian");
  const bool has_groups = mesh->num_groups && mesh->groups->dim == mesh->dim;
  if (has_groups) WriteGroupNames(&writer);
  fprintf(file, "<Piece NumberOfPoints=\"%" CeedInt_FMT "\" NumberOfCells=\"%" PRId64 "\">\n<Points>\n",
          numbering->count, num_cells);
  double *positions = PlacedPositions(numbering, LagrangeNodes);
  WriteField(&writer, (NodeField){"positions", 3, positions}, true);
  Release(positions);
  fputs("</Points>\n<Cells>\n", file);
  BeginArray(&writer, "Int32", "connectivity", 1, num_vertices, sizeof(CeedInt));
  PutCells(&writer, CONNECTIVITY);
  BeginArray(&writer, "Int64", "offsets", 1, num_cells, sizeof(int64_t));
  PutCells(&writer, OFFSETS);
  BeginArray(&writer, "UInt8", "types", 1, num_cells, 1);
  PutCells(&writer, TYPES);
  fputs("</Cells>\n", file);
  if (has_groups) {
    fputs("<CellData>\n", file);
    BeginArray(&writer, "Int32", "group", 1, num_cells, sizeof(int32_t));
    PutCells(&writer, GROUPS);
    fputs("</CellData>\n", file);
  }
  WritePointData(&writer, num_fields, fields);
  fputs("</Piece>\n</UnstructuredGrid>\n</VTKFile>\n", file);
  for (int s = 0; s < NUM_SHAPES; s++) {
    Release(writer.pieces[s]);
    Release(writer.groups[s]);
  }
  ReplacementFinish(writer.output);
}

int SheafMeshWrite(SheafMesh mesh, const char *path) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(mesh);
  REQUIRE_ARGUMENT(path);
  Numbering numbering = NumberingCreate(mesh, mesh->order);
  VtuWrite(path, &numbering, 0, NULL);
  NumberingClear(&numbering);
  return EndCall();
}
