// Lists of ints.
#ifndef PZ_INTS_H
#define PZ_INTS_H

#include "base/arena.h"

typedef LIST(int) Ints;

Ints ints_copy(Arena *arena, Ints ints);
void ints_sort(Ints ints);

// Sorts them, and keeps one of each.
void ints_drop_repeats(Ints *ints);

// What each becomes under a map, in ascending order.
Ints ints_sorted_image(Arena *arena, const int *items, int count, const int *map);

static inline bool ints_have(const int *items, int count, int item) {
  for (int i = 0; i < count; i++)
    if (items[i] == item)
      return true;
  return false;
}

#endif
