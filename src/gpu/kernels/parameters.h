// What the host passes to a plan's kernel: a Launch, then one Binding for each array. Valid C and device C++.
#pragma once

typedef struct {
  void *context;
  CeedScalar *scratch;  // only when a batch does not fit in shared memory
  CeedSize num_elem;
  const CeedInt *elements;  // only when the kernel takes them in an order of its own
} SheafLaunch;

typedef struct {
  CeedScalar *data;
  const CeedInt *offsets, *elements;
  const CeedInt8 *orientations;
  const CeedScalar *table;  // a basis, arranged for the step that reads it
  CeedSize node_stride, comp_stride, elem_stride;
  CeedSize first_entry;
  bool is_overwritten, has_fast_atomics;
  bool is_consecutive;  // points are numbered as they are listed, so their numbers need not be read
} SheafBinding;

enum { SHEAF_ZEROING_THREADS = 256 };

// A piece of those, small enough for any kernel to take.
enum { SHEAF_PARCEL_WORDS = 256 };
typedef struct {
  CeedSize words[SHEAF_PARCEL_WORDS];
} SheafParcel;
