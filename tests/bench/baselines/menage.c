// Counts the permutations of n in which i goes neither to i nor to the next, round a circle. It
// keeps a count for each set of places that the first few can have taken.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int n = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
  uint64_t *counts = n > 1 && n <= 21 ? calloc((size_t)1 << n, sizeof *counts) : NULL;
  if (!counts)
    return 2;
  uint32_t all = (1U << n) - 1;
  counts[0] = 1;
  for (uint32_t taken = 0; taken < all; taken++) {
    int next = __builtin_popcount(taken);
    for (uint32_t open = all & ~(taken | 1U << next | 1U << (next + 1) % n); open; open &= open - 1)
      counts[taken | (open & -open)] += counts[taken];
  }
  printf("%" PRIu64 "\n", counts[all]);
  free(counts);
}
