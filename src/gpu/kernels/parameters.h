// What the host passes to a plan's kernel: a Launch, then one Binding for each array. Valid C and device C++.
#pragma once

// Which of 32 items are marked, and how many of those before them are.
typedef struct {
  unsigned mask, before;
} SheafMarks;

// A batch's offsets are `base` plus those in row `row` of a table of patterns.
typedef struct {
  CeedInt base, row;
} SheafPattern;

// The values at places `begin` up to `end` of a batch go to one offset. Padding has none.
typedef struct {
  CeedInt offset;
  unsigned short begin, end;
} SheafMerger;

enum { SHEAF_ZEROING_THREADS = 256 };

// How a plan's kernel and the one that zeroes its output keep in step. An epoch is a range of batches, and a
// piece so many entries of the output.
enum { SHEAF_PACE_THREADS = 192, SHEAF_PACE_BLOCKS = 32, SHEAF_PACE_COPIES = 16, SHEAF_PIECE = 1024 };
typedef struct {
  // The first epoch for which each zeroing block has work left. Copies lie far apart, so that their many readers spread
  // over the cache.
  struct {
    unsigned short next[SHEAF_PACE_BLOCKS], padding[2048 + 64 - SHEAF_PACE_BLOCKS];
  } copies[SHEAF_PACE_COPIES];
  unsigned reached;  // by the plan
} SheafPace;

typedef struct {
  void *context;
  CeedScalar *scratch;  // only when a batch does not fit in shared memory
  CeedSize num_elem;
  const CeedInt *elements;  // only when the kernel takes them in an order of its own
  SheafPace *pace;          // only when the output is zeroed as the kernel goes
  int epoch_shift;          // from a batch's number to its epoch
} SheafLaunch;

typedef struct {
  CeedScalar *data;
  const CeedInt *offsets, *elements;
  const SheafPattern *patterns;  // with these, `offsets` is their table
  const CeedInt8 *orientations;
  const CeedScalar *table;  // a basis, arranged for the step that reads it
  CeedSize node_stride, comp_stride, elem_stride;
  CeedSize first_entry;
  // For kernels/scatter.h.
  CeedScalar *staging;
  const SheafMarks *staged;  // NULL if every item is
  const unsigned short *places;
  const SheafMerger *mergers;
  int num_mergers;  // of each batch
  bool is_overwritten, has_fast_atomics;
  bool is_consecutive;  // points are numbered as they are listed, so their numbers need not be read
} SheafBinding;

// A part of those, small enough for any kernel to take.
enum { SHEAF_PARCEL_WORDS = 256 };
typedef struct {
  CeedSize words[SHEAF_PARCEL_WORDS];
} SheafParcel;
