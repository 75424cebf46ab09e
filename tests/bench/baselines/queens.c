// Counts the ways to place n queens, a row at a time with bit masks. The mirror halves the first
// row. usage: queens N
#include <stdio.h>
#include <stdlib.h>

static unsigned all;

// The three masks are the cells of this row that are attacked, by direction.
static long count_ways(unsigned columns, unsigned rising, unsigned falling) {
  if (columns == all)
    return 1;
  long total = 0;
  for (unsigned safe = all & ~(columns | rising | falling), queen; safe; safe ^= queen) {
    queen = safe & -safe;
    total += count_ways(columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
  }
  return total;
}

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 0;
  if (n < 1 || n > 30)
    return 2;
  all = (1u << n) - 1;
  long total = 0;
  for (int i = 0; 2 * i < n; i++)
    total += (2 * i + 1 == n ? 1 : 2) * count_ways(1u << i, 2u << i, 1u << i >> 1);
  printf("%ld\n", total);
}
