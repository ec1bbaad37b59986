// A .vtu file with its arrays inline in base 64, which is both exact and valid XML.
#include "io/vtu.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/dense.h"
#include "base/runtime.h"

// VTK's cell types, and for a cell and for its mirror image, our vertices in VTK's order.
static const struct {
  uint8_t type;
  int orders[2][MAX_VERTICES];
} vtk_cells[NUM_SHAPES] = {[TRIANGLE] = {5, {{0, 1, 2}, {0, 2, 1}}},
                           [QUADRILATERAL] = {9, {{0, 1, 2, 3}, {0, 3, 2, 1}}},
                           [TETRAHEDRON] = {10, {{0, 1, 2, 3}, {0, 2, 1, 3}}},
                           [PRISM] = {13, {{0, 1, 2, 3, 4, 5}, {0, 2, 1, 3, 5, 4}}},
                           [HEXAHEDRON] = {12, {{0, 1, 2, 3, 4, 5, 6, 7}, {0, 3, 2, 1, 4, 7, 6, 5}}}};

enum { BUFFER_TRIPLES = 1024 };

typedef struct {
  const char *path;
  FILE *file;
  unsigned char pending[3 * BUFFER_TRIPLES];
  size_t num_pending;
} Writer;

static _Noreturn void FailWrite(const char *path) { Fail("cannot write %s: %s", path, strerror(errno)); }

void VtuCheckPath(const char *path) {
  struct stat status;
  const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
  if (descriptor >= 0) {
    close(descriptor);
    unlink(path);
  } else if (errno != EEXIST) {
    FailWrite(path);
  } else if (stat(path, &status) == 0) {
    errno = EISDIR;
    if (S_ISDIR(status.st_mode) || access(path, W_OK) != 0) FailWrite(path);
  }
}

static void Flush(Writer *writer) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  char text[4 * BUFFER_TRIPLES];
  size_t length = 0;
  for (size_t i = 0; i < writer->num_pending; i += 3) {
    const size_t left = writer->num_pending - i;
    uint32_t bits = 0;
    for (size_t j = 0; j < 3; j++) bits = bits << 8 | (j < left ? writer->pending[i + j] : 0);
    for (size_t j = 0; j < 4; j++) text[length++] = j <= left ? digits[bits >> (18 - 6 * j) & 63] : '=';
  }
  if (fwrite(text, 1, length, writer->file) != length) FailWrite(writer->path);
  writer->num_pending = 0;
}

static void Put(Writer *writer, const void *data, size_t size) {
  for (size_t i = 0; i < size; i++) {
    writer->pending[writer->num_pending++] = ((const unsigned char *)data)[i];
    if (writer->num_pending == sizeof writer->pending) Flush(writer);
  }
}

static void BeginArray(Writer *writer, const char *type, const char *name, int num_components, uint64_t num_bytes) {
  fprintf(writer->file, "<DataArray type=\"%s\" Name=\"%s\" format=\"binary\"", type, name);
  if (num_components > 1) fprintf(writer->file, " NumberOfComponents=\"%d\"", num_components);
  fputs(">\n", writer->file);
  Put(writer, &num_bytes, sizeof num_bytes);
}

static void EndArray(Writer *writer) {
  Flush(writer);
  fputs("\n</DataArray>\n", writer->file);
}

static void WriteReals(Writer *writer, const char *name, int num_components, size_t count, const double *values) {
  BeginArray(writer, "Float64", name, num_components, count * num_components * sizeof *values);
  Put(writer, values, count * num_components * sizeof *values);
  EndArray(writer);
}

static int64_t CountCells(const Numbering *numbering, int s) {
  int64_t count = numbering->mesh->elements[s].count;
  for (int a = 0; a < shapes[s].dim; a++) count *= numbering->degree;
  return count;
}

static void PutConnectivity(Writer *writer, const Numbering *numbering, int s, const double *positions) {
  const Shape *shape = &shapes[s];
  Lattice lattice = LatticeCreate(shape, numbering->degree);
  int num_cells, *cells = LatticeCells(&lattice, &num_cells);
  for (CeedInt e = 0; e < numbering->mesh->elements[s].count; e++) {
    const CeedInt *nodes = &numbering->nodes[s][(size_t)e * lattice.count];
    for (int c = 0; c < num_cells; c++) {
      const int *cell = &cells[c * shape->num_vertices];
      const double *origin = &positions[3 * (size_t)nodes[cell[0]]];
      double axes[3][3] = {{0}};
      for (int i = 0; i < shape->dim; i++)
        for (int a = 0; a < 3; a++)
          axes[i][a] = positions[3 * (size_t)nodes[cell[shape->axis_ends[i]]] + a] - origin[a];
      const int *order = vtk_cells[s].orders[Determinant(shape->dim, axes) < 0];
      for (int v = 0; v < shape->num_vertices; v++) Put(writer, &nodes[cell[order[v]]], sizeof *nodes);
    }
  }
  Release(cells);
  LatticeClear(&lattice);
}

static void WriteCells(Writer *writer, const Numbering *numbering, int64_t num_cells, const double *positions) {
  int64_t num_vertices = 0, end = 0;
  for (int s = 0; s < NUM_SHAPES; s++) num_vertices += CountCells(numbering, s) * shapes[s].num_vertices;
  BeginArray(writer, "Int32", "connectivity", 1, num_vertices * sizeof(CeedInt));
  for (int s = 0; s < NUM_SHAPES; s++) PutConnectivity(writer, numbering, s, positions);
  EndArray(writer);
  BeginArray(writer, "Int64", "offsets", 1, num_cells * sizeof end);
  for (int s = 0; s < NUM_SHAPES; s++) {
    for (int64_t c = CountCells(numbering, s); c > 0; c--) {
      end += shapes[s].num_vertices;
      Put(writer, &end, sizeof end);
    }
  }
  EndArray(writer);
  BeginArray(writer, "UInt8", "types", 1, num_cells);
  for (int s = 0; s < NUM_SHAPES; s++)
    for (int64_t c = CountCells(numbering, s); c > 0; c--) Put(writer, &vtk_cells[s].type, 1);
  EndArray(writer);
}

void VtuWrite(const char *path, const Numbering *numbering, int num_fields, const NodeField *fields) {
  double *positions = NodePositions(numbering, 0);
  Writer writer = {.path = path, .file = fopen(path, "wb")};
  if (!writer.file) FailWrite(path);
  int64_t num_cells = 0;
  for (int s = 0; s < NUM_SHAPES; s++) num_cells += CountCells(numbering, s);
  fprintf(writer.file,
          "<?xml version=\"1.0\"?>\n"
          "<VTKFile type=\"UnstructuredGrid\" version=\"1.0\" byte_order=\"%s\" header_type=\"UInt64\">\n"
          "<UnstructuredGrid>\n<Piece NumberOfPoints=\"%" CeedInt_FMT "\" NumberOfCells=\"%" PRId64 "\">\n<Points>\n",
          __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "LittleEndian" : "BigEndian", numbering->count, num_cells);
  WriteReals(&writer, "positions", 3, numbering->count, positions);
  fputs("</Points>\n<Cells>\n", writer.file);
  WriteCells(&writer, numbering, num_cells, positions);
  fprintf(writer.file, "</Cells>\n<PointData Scalars=\"%s\">\n", fields[0].name);
  for (int i = 0; i < num_fields; i++) WriteReals(&writer, fields[i].name, 1, numbering->count, fields[i].values);
  fputs("</PointData>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>\n", writer.file);
  Release(positions);
  if (ferror(writer.file) || fclose(writer.file) != 0) FailWrite(path);
}
