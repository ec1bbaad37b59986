// What a program keeps on the device for one binding of its kernel.
#pragma once

#include "gpu/lists/ordered.h"
#include "gpu/lists/patterns.h"
#include "gpu/program/draft.h"

typedef struct {
  Binding binding;
  void *table;
  Patterns patterns;  // empty where an earlier binding has the same
  Merging merging;
  OrderedSum sum;
} Bound;

// Starts to compile whatever will make its lists.
void BoundForesee(Device *device, const Binding *binding);
// These two fill in what stays the same from run to run. The first takes what holds for any schedule, and uploads the
// restriction. The second makes the table and the lists of binding `id`, once all before it have theirs.
int BindRestriction(const Binding *binding, SheafBinding *array);
int BoundCreate(Device *device, const Draft *draft, int id, Bound *all, SheafBinding *array);
void BoundClear(Device *device, Bound *bound);
