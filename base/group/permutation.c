#include "base/group/permutation.h"

#include <string.h>

int *permutation_identity(Arena *arena, int degree) {
  int *images = NEW_ARRAY(arena, int, degree);
  for (int point = 0; point < degree; point++)
    images[point] = point;
  return images;
}

int permutation_first_moved(Permutation permutation, int degree) {
  for (int point = 0; point < degree; point++)
    if (permutation[point] != point)
      return point;
  return -1;
}

Orbits orbits_find(Arena *arena, int degree, Permutations generators, const int *seeds, int count) {
  Orbits orbits = {0, NEW_ARRAY(arena, int, count + 1), NEW_ARRAY(arena, int, degree),
                   memset(NEW_ARRAY(arena, int, degree), -1, sizeof(int) * (size_t)degree)};
  for (int seed = 0, head = 0, tail = 0; seed < count; seed++) {
    if (orbits.of[seeds[seed]] >= 0)
      continue;
    orbits.of[seeds[seed]] = orbits.count;
    for (orbits.points[tail++] = seeds[seed]; head < tail; head++)
      for (int i = 0; i < generators.count; i++) {
        int image = generators.items[i][orbits.points[head]];
        if (orbits.of[image] < 0)
          orbits.points[tail++] = image;
        orbits.of[image] = orbits.count;
      }
    orbits.starts[++orbits.count] = tail;
  }
  return orbits;
}
