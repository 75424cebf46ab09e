#include "base/ints.h"

#include <stdlib.h>

Ints ints_copy(Arena *arena, Ints ints) {
  return (Ints){arena_copy(arena, ints.items, sizeof(int) * (size_t)ints.count), ints.count, 0};
}

static int compare_ints(const void *a, const void *b) {
  return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

void ints_sort(Ints ints) {
  enum { FEW = 24 };
  int sorted = 1;
  while (sorted < ints.count && ints.items[sorted - 1] <= ints.items[sorted])
    sorted++;
  if (sorted < ints.count && ints.count > FEW) {
    qsort(ints.items, (size_t)ints.count, sizeof(int), compare_ints);
    return;
  }
  for (int i = sorted; i < ints.count; i++) {
    int item = ints.items[i], j = i;
    for (; j > 0 && ints.items[j - 1] > item; j--)
      ints.items[j] = ints.items[j - 1];
    ints.items[j] = item;
  }
}

void ints_drop_repeats(Ints *ints) {
  ints_sort(*ints);
  int kept = 0;
  for (int i = 0; i < ints->count; i++)
    if (kept == 0 || ints->items[i] != ints->items[kept - 1])
      ints->items[kept++] = ints->items[i];
  ints->count = kept;
}

Ints ints_sorted_image(Arena *arena, const int *items, int count, const int *map) {
  Ints image = {NEW_ARRAY(arena, int, count), count, 0};
  for (int i = 0; i < count; i++)
    image.items[i] = map[items[i]];
  ints_sort(image);
  return image;
}
