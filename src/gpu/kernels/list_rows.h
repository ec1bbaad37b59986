// Inverts a restriction for kernels/ordered_sum.h: sorts its items by their rows, a bit at a time, and lists them.
#pragma once

#include <sheaf/list_marks.h>

namespace sheaf {
struct Keyed {
  unsigned row, item;
};
}  // namespace sheaf

// Padding gets the row `none`, which is beyond all others. The flags are the rows' lowest bits.
SHEAF_LIST_KERNEL SheafKeyItems(SheafItems items, unsigned none, sheaf::Keyed *keyed, bool *flags) {
  sheaf::ForItems(items.count, [&](unsigned item) SHEAF_LAMBDA {
    const CeedSize entry = sheaf::EntryOf(items, item);
    keyed[item] = {entry < 0 ? none : unsigned(entry), item};
    flags[item] = keyed[item].row & 1;
  });
}

// Moves the marked items behind the others, each kind in its order, and flags them by the bit after `bit`.
SHEAF_LIST_KERNEL SheafSplitItems(CeedSize count, const SheafMarks *marks, int bit, const sheaf::Keyed *from,
                                  sheaf::Keyed *to, bool *flags) {
  sheaf::ForItems(count, [&](CeedSize i) SHEAF_LAMBDA {
    const sheaf::Mark mark = sheaf::MarkOf(marks, i);
    const CeedSize place = mark.is_set ? count - sheaf::MarkOf(marks, count).rank + mark.rank : i - mark.rank;
    to[place] = from[i];
    flags[place] = from[i].row >> bit & 2;
  });
}

// The items of a row after its first `direct` are staged. Three lists of flags say which they are in the sorted order,
// which they are in their own, and which is the first of its row.
SHEAF_LIST_KERNEL SheafFlagStaged(CeedSize count, const sheaf::Keyed *sorted, unsigned none, int direct, bool *flags) {
  sheaf::ForItems(count, [&](CeedSize i) SHEAF_LAMBDA {
    const auto follows = [&](int gap) SHEAF_LAMBDA { return i >= gap && sorted[i - gap].row == sorted[i].row; };
    flags[i] = flags[count + sorted[i].item] = sorted[i].row != none && follows(direct);
    flags[2 * count + i] = flags[i] && !follows(direct + 1);
  });
}

// Takes the marks of those flags. With no `staged`, each item is staged under its own number.
SHEAF_LIST_KERNEL SheafFillRows(CeedSize count, const sheaf::Keyed *sorted, const SheafMarks *listed,
                                const SheafMarks *staged, const SheafMarks *firsts, unsigned *rows, unsigned *starts,
                                unsigned *sources) {
  sheaf::ForItems(count + 1, [&](CeedSize i) SHEAF_LAMBDA {
    const sheaf::Mark source = sheaf::MarkOf(listed, i), row = sheaf::MarkOf(firsts, i);
    if (source.is_set) sources[source.rank] = staged ? sheaf::MarkOf(staged, sorted[i].item).rank : sorted[i].item;
    if (row.is_set) rows[row.rank] = sorted[i].row;
    if (row.is_set || i == count) starts[row.rank] = source.rank;
  });
}
