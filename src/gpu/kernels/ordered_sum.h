// The second half of a repeatable scatter: each entry adds up its elements' contributions in a fixed order.
#pragma once

// Row r has the contributions sources[starts[r]] to sources[starts[r + 1] - 1], and goes to rows[r], or to r if there
// is no such list. All these count in runs of SHEAF_WIDTH adjacent scalars.
extern "C" __global__ void SheafOrderedSum(CeedSize num_rows, const CeedSize *rows, const unsigned *starts,
                                           const unsigned *sources, const CeedScalar *partial, CeedScalar *result,
                                           int is_overwritten) {
  const CeedSize job = CeedSize(blockIdx.x) * blockDim.x + threadIdx.x, row = job / SHEAF_WIDTH;
  const int comp = job % SHEAF_WIDTH;
  if (row >= num_rows) return;
  unsigned next = __ldg(starts + row);
  const unsigned end = __ldg(starts + row + 1);
  CeedScalar *target = result + (rows ? rows[row] : row) * SHEAF_WIDTH + comp;
  CeedScalar sum = is_overwritten ? 0 : *target;
  // Four at a time, so that their loads are in flight together.
  for (; next < end; next += 4) {
    CeedScalar terms[4];
#pragma unroll
    for (unsigned i = 0; i < 4; i++)
      terms[i] = next + i < end ? __ldg(partial + CeedSize(__ldg(sources + next + i)) * SHEAF_WIDTH + comp) : 0;
    sum += (terms[0] + terms[1]) + (terms[2] + terms[3]);
  }
  *target = sum;
}
