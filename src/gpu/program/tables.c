// Each table is a box of indices, slowest first, and a function that gives the entry at one of them.
#include "gpu/program/tables.h"

#include <stdlib.h>

#include "base/integers.h"
#include "base/memory.h"

enum { RANK = 6, LANES = 32 };
typedef CeedScalar (*EntryAt)(const Table *table, const int *at);

CeedScalar ChannelEntry(const Channel *channel, int mode, int point, int node) {
  const int num_values = ChannelNumValues(channel);
  return BasisEntry(channel->basis, mode >= num_values, mode >= num_values ? mode - num_values : mode, point, node);
}

static CeedScalar WeightAt(const Table *table, const int *at) { return BasisWeight(table->basis, at[0]); }

// In a run's matrix, the row or column `value` goes by mode and then by point. Zero for any padding.
static CeedScalar RunEntry(const Table *table, int run, int row, int column) {
  const Basis *basis = table->channel->basis;
  const int node = table->is_output ? row : column, value = table->is_output ? column : row;
  const int num_values = ChannelNumValues(table->channel), beyond = value - num_values * table->span;
  const int mode = beyond < 0 ? value / table->span : num_values + beyond / table->live;
  const int point = run * table->span + (beyond < 0 ? value % table->span : beyond % table->live);
  if (node >= basis->num_nodes || point >= basis->num_points || mode >= ChannelNumModes(table->channel)) return 0;
  return ChannelEntry(table->channel, mode, point, node);
}

// [run][column][row]
static CeedScalar DenseAt(const Table *table, const int *at) { return RunEntry(table, at[0], at[2], at[1]); }

// [run][16 rows][8 columns][2][lane][2]
static CeedScalar PanelAt(const Table *table, const int *at) {
  return RunEntry(table, at[0], 16 * at[1] + at[4] / 4 * 2 + at[5], 8 * at[2] + at[4] % 4 * 2 + at[3]);
}

// Columns 2 t and 2 t + 1 of a product end up in quarter t, which is to have numbers t and t + 4.
static int ColumnNumber(int lane) { return lane / 8 + lane / 4 % 2 * 4; }

// [run][step][mode][lane]. Padding points repeat the last one.
static CeedScalar InputFragmentAt(const Table *table, const int *at) {
  const Basis *basis = table->channel->basis;
  const int point = 8 * at[0] + ColumnNumber(at[3]), node = 4 * at[1] + at[3] % 4;
  if (node >= basis->num_nodes) return 0;
  return ChannelEntry(table->channel, at[2], point < basis->num_points ? point : basis->num_points - 1, node);
}

// [run][half][mode][pair of steps][lane]
static CeedScalar OutputFragmentAt(const Table *table, const int *at) {
  const Basis *basis = table->channel->basis;
  const int point = 8 * at[0] + 4 * at[1] + at[4] % 4, node = 8 * at[3] + ColumnNumber(at[4]);
  return point < basis->num_points && node < basis->num_nodes ? ChannelEntry(table->channel, at[2], point, node) : 0;
}

static CeedScalar LineAt(const Table *table, const int *at) {
  const Basis *basis = table->group->basis;
  return (at[0] ? &basis->derivative : &basis->interp)->entries[at[1]];
}

static CeedScalar ModeAt(const Table *table, const int *at) {
  const Mode *mode = &table->group->modes[at[0]];
  return BasisEntry(table->group->basis, mode->is_derivative, mode->direction, at[1], at[2]);
}

static CeedScalar SeriesAt(const Table *table, const int *at) { return table->group->basis->chebyshev.entries[at[0]]; }

// Extents left at 0 count as 1.
static int Upload(Device *device, const Table *table, EntryAt entry_at, const int extents[RANK], void **data) {
  size_t count = 1;
  for (int i = 0; i < RANK && extents[i]; i++) count *= extents[i];
  CeedScalar *entries;
  TRY(NEW_ALIGNED(count, &entries));
  int at[RANK] = {0};
  for (size_t next = 0; next < count; next++) {
    entries[next] = entry_at(table, at);
    for (int i = RANK - 1; i >= 0 && ++at[i] >= extents[i]; i--) at[i] = 0;
  }
  const int status = DeviceUpload(device, entries, count * sizeof *entries, data);
  free(entries);
  return status;
}

static int UploadChannel(Device *device, const Table *table, void **data) {
  const int K = ChannelNumModes(table->channel), Q = table->channel->basis->num_points,
            P = table->channel->basis->num_nodes;
  const int runs = DivideUp(Q, table->span),
            values = K * table->live + ChannelNumValues(table->channel) * (table->span - table->live);
  const int rows = table->is_output ? P : values, columns = table->is_output ? values : P;
  if (table->kind == TABLE_DENSE) return Upload(device, table, DenseAt, (int[RANK]){runs, columns, rows}, data);
  if (table->kind == TABLE_PANELS)
    return Upload(device, table, PanelAt, (int[RANK]){runs, DivideUp(rows, 16), DivideUp(columns, 8), 2, LANES, 2},
                  data);
  if (table->is_output)
    return Upload(device, table, OutputFragmentAt, (int[RANK]){DivideUp(Q, 8), 2, K, DivideUp(P, 8), LANES}, data);
  return Upload(device, table, InputFragmentAt, (int[RANK]){DivideUp(Q, 8), DivideUp(P, 4), K, LANES}, data);
}

// Lists the nonzeros of each stage after those of the ones before, or with no `entries` only counts them in `lengths`.
static void ListNonzeros(const Table *table, CeedSize rows, CeedInt *lengths, CeedScalar *entries) {
  const Contraction *contraction = &table->channel->contraction;
  CeedInt first = 0;  // of the stage's values
  for (const Stage *stage = contraction->stages; stage < contraction->stages + contraction->num_stages; stage++) {
    const Sparse *sparse = &stage->sparse[table->is_output];
    for (CeedInt r = 0, row = table->is_output ? 0 : first; r < sparse->rows; r++, row++)
      for (CeedInt i = sparse->starts[r]; i < sparse->starts[r + 1]; i++, lengths[row]++) {
        if (!entries) continue;
        entries[2 * rows * lengths[row] + row] = (CeedScalar)(sparse->columns[i] + (table->is_output ? first : 0));
        entries[2 * rows * lengths[row] + rows + row] = sparse->entries[i];
      }
    first += stage->sparse->rows;
  }
}

static int UploadSparse(Device *device, const Table *table, void **data) {
  const Basis *basis = table->channel->basis;
  const CeedSize rows = table->is_output ? basis->num_nodes : ChannelNumModes(table->channel) * basis->num_points;
  CeedInt *lengths;
  TRY(NEW(2 * rows, &lengths));
  ListNonzeros(table, rows, lengths, NULL);
  CeedSize longest = 0;
  for (CeedSize row = 0; row < rows; row++) longest = Max(longest, lengths[row]);
  const CeedSize count = 1 + 2 * rows * longest;
  CeedScalar *entries;
  int status = NEW(count, &entries);
  if (!status) {
    for (CeedSize i = 0; i < count; i++) entries[i] = i ? -1 : (CeedScalar)longest;
    ListNonzeros(table, rows, lengths + rows, entries + 1);
    status = DeviceUpload(device, entries, count * sizeof *entries, data);
  }
  free(lengths);
  free(entries);
  return status;
}

static int UploadGroup(Device *device, const Table *table, void **data) {
  const Basis *basis = table->group->basis;
  if (table->kind == TABLE_LINES)
    return Upload(device, table, LineAt, (int[RANK]){2, basis->interp.rows * basis->interp.columns}, data);
  if (table->kind == TABLE_SERIES)
    return Upload(device, table, SeriesAt, (int[RANK]){basis->chebyshev.rows * basis->chebyshev.columns}, data);
  return Upload(device, table, ModeAt, (int[RANK]){table->group->num_modes, basis->num_points, basis->num_nodes}, data);
}

int TableUpload(Device *device, const Table *table, void **data) {
  if (table->kind == TABLE_NONE) return 0;
  if (table->kind == TABLE_LISTED)
    return DeviceUpload(device, table->listed, table->num_listed * sizeof(CeedScalar), data);
  if (table->kind == TABLE_SPARSE) return UploadSparse(device, table, data);
  if (table->kind == TABLE_WEIGHTS) return Upload(device, table, WeightAt, (int[RANK]){table->basis->num_points}, data);
  return table->channel ? UploadChannel(device, table, data) : UploadGroup(device, table, data);
}
