// Finds the batches whose offsets are those of another, but for a constant. A batch has `length` items.
#pragma once

#include <sheaf/list_marks.h>

namespace sheaf {

SHEAF_INLINE CeedInt Relative(const SheafItems &items, unsigned length, unsigned batch, unsigned place) {
  return EntryOf(items, batch * length + place) - EntryOf(items, batch * length);
}

}  // namespace sheaf

SHEAF_LIST_KERNEL SheafHashBatches(SheafItems items, unsigned length, unsigned *hashes) {
  sheaf::ForItems(items.count, [&](unsigned item) SHEAF_LAMBDA {
    const unsigned batch = item / length, place = item % length;
    const unsigned mixed = (sheaf::Relative(items, length, batch, place) + place * 0x9e3779b9u) * 0x85ebca6bu;
    atomicAdd(hashes + batch, (mixed ^ mixed >> 15) * 0xc2b2ae35u >> 3);
  });
}

// Any one of the batches with a hash becomes their model, most likely one of the commonest kind. Which it is changes no
// result. The last batch, which may be short, stands alone.
SHEAF_LIST_KERNEL SheafChooseModels(unsigned num_batches, const unsigned *hashes, unsigned *models) {
  sheaf::ForItems(num_batches - 1, [&](unsigned batch) SHEAF_LAMBDA { models[hashes[batch] % num_batches] = batch; });
}

SHEAF_LIST_KERNEL SheafFlagPatterns(SheafItems items, unsigned length, unsigned num_batches, const unsigned *hashes,
                                    const unsigned *models, bool *has_row) {
  sheaf::ForItems(items.count, [&](unsigned item) SHEAF_LAMBDA {
    const unsigned batch = item / length, place = item % length, model = models[hashes[batch] % num_batches];
    if (model == batch || batch + 1 == num_batches ||
        sheaf::Relative(items, length, batch, place) != sheaf::Relative(items, length, model, place))
      has_row[batch] = true;
  });
}

SHEAF_LIST_KERNEL SheafFillPatterns(SheafItems items, unsigned length, unsigned num_batches, const unsigned *hashes,
                                    const unsigned *models, const SheafMarks *marks, SheafPattern *patterns,
                                    CeedInt *table) {
  sheaf::ForItems(items.count, [&](unsigned item) SHEAF_LAMBDA {
    const unsigned batch = item / length, place = item % length;
    const bool has_row = sheaf::MarkOf(marks, batch).is_set;
    const unsigned row = sheaf::MarkOf(marks, has_row ? batch : models[hashes[batch] % num_batches]).rank;
    if (!place) patterns[batch] = {CeedInt(sheaf::EntryOf(items, item)), CeedInt(row)};
    if (has_row) table[row * length + place] = sheaf::Relative(items, length, batch, place);
  });
}
