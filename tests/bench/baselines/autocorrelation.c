// The least energy of a sequence of n signs. It tries every sequence that begins with two plus
// signs, since negating all signs, or every other one, keeps the energy. A shift's overlap is one
// population count, and a sequence is dropped as soon as it is no better than the best.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static int energy_below(uint64_t signs, int n, int best) {
  int energy = 0;
  for (int k = 1; k < n && energy < best; k++) {
    uint64_t differences = (signs ^ signs >> k) & (((uint64_t)1 << (n - k)) - 1);
    int overlap = n - k - 2 * __builtin_popcountll(differences);
    energy += overlap * overlap;
  }
  return energy < best ? energy : best;
}

int main(int argc, char **argv) {
  int n = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
  if (n < 2 || n > 60)
    return 2;
  int best = n * n * n;
  for (uint64_t signs = 0; signs < (uint64_t)1 << (n - 2); signs++)
    best = energy_below(signs, n, best);
  printf("%d\n", best);
  return 0;
}
