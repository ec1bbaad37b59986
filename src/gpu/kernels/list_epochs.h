// Finds the epoch in which each piece of a vector is first reached.
#pragma once

#include <sheaf/lists.h>

// `left` starts as zeros, and gets the number of epochs from that one on.
SHEAF_LIST_KERNEL SheafFindEpochs(SheafItems items, unsigned epoch_items, unsigned num_epochs, unsigned *left) {
  sheaf::ForItems(items.count, [&](unsigned item) SHEAF_LAMBDA {
    unsigned *own = left + sheaf::EntryOf(items, item) / SHEAF_PIECE;
    const unsigned count = num_epochs - item / epoch_items;
    if (*own < count) atomicMax(own, count);
  });
}
