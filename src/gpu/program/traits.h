// Which kernel each channel of a plan gets, and the sizes from which a schedule follows.
#pragma once

#include "plan/plan.h"

extern const Repertoire gpu_repertoire;

// The form whose kernel runs a channel's stages. That for tensors takes derivatives at the points, or none.
Form KernelForm(const Channel *channel);
// Whether the channel brings the constants of a linear map.
bool HasConstants(const Plan *plan, const Channel *channel);
// Whether its one point is made from all its nodes by a single thread.
bool IsWholeElement(const Plan *plan, const Channel *channel);

// Channels of those two kinds are not counted.
typedef struct {
  int num_with[FORM_SERIES + 1], num_bases;  // channels, by the form of their kernel, and all that have a basis
  const Stage *tensor;                       // the first stage of a tensor basis
  bool has_one_grid;                         // every tensor basis has the same points
  bool has_whole_elements, has_oriented_points, has_slopes;
  int most_nodes, most_comps;  // of a channel or group with a basis
  int point_data;              // values read at a point with no basis
  int held[2];                 // columns that the inputs, and the outputs, would keep in registers
  CeedSize family_lines;       // the most in one sweep of a family, for all components
  // Of dense bases: what a thread would keep, and the most entries, modes and work for an element of any.
  CeedSize warp_values, largest_table, most_modes, most_work;
  CeedSize output_nodes;  // those of all dense outputs, padded as for panels
} Traits;

Traits TraitsOf(const Plan *plan);
