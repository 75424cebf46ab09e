// Counts the ways to make a / bc + d / ef + g / hij a half with each digit once. It keeps the
// unused digits as a mask, and tests each whole permutation.
#include <stdbool.h>
#include <stdio.h>

enum { DIGITS = 10 };

static bool is_a_half(const long *digit) {
  long x = 10 * digit[1] + digit[2], y = 10 * digit[4] + digit[5],
       z = 100 * digit[7] + 10 * digit[8] + digit[9];
  return 2 * (digit[0] * y * z + digit[3] * x * z + digit[6] * x * y) == x * y * z;
}

static long count_ways(long *digit, int place, unsigned unused) {
  if (!unused)
    return is_a_half(digit);
  long total = 0;
  for (unsigned left = unused; left; left &= left - 1) {
    digit[place] = __builtin_ctz(left);
    total += count_ways(digit, place + 1, unused ^ (left & -left));
  }
  return total;
}

int main(void) {
  long digit[DIGITS] = {0};
  printf("%ld\n", count_ways(digit, 0, (1u << DIGITS) - 1));
}
