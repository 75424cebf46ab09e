// Counts the directed open knight's tours of an n x n board, for n up to 8. Depth-first search on
// bitboards, pruned by the exits that each cell has left, from one start of each symmetry class.
// usage: tours N
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint64_t Cells;

static Cells leaps[64];

// `end` is the cell that is already known to be the last, if there is one.
static uint64_t count_tours(int cell, Cells left, Cells end) {
  Cells next = leaps[cell] & left;
  if (!(left & (left - 1)))
    return next != 0;
  next &= ~end;
  Cells weak = 0; // with one other exit, so it is entered now or ends the tour
  for (Cells rest = next; rest; rest &= rest - 1) {
    Cells exits = leaps[__builtin_ctzll(rest)] & left;
    if (!exits)
      return 0;
    if (!(exits & (exits - 1)))
      weak |= rest & -rest;
  }
  if (end && !(leaps[__builtin_ctzll(end)] & left))
    return 0;
  int weak_count = __builtin_popcountll(weak), most_weak = end ? 1 : 2;
  if (weak_count > most_weak)
    return 0;
  uint64_t total = 0;
  for (Cells rest = weak_count == most_weak ? weak : next; rest; rest &= rest - 1) {
    Cells chosen = rest & -rest;
    total += count_tours(__builtin_ctzll(rest), left ^ chosen, end | (weak & ~chosen));
  }
  return total;
}

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 0;
  if (n < 2 || n > 8)
    return 2;
  for (int a = 0; a < n * n; a++)
    for (int b = 0; b < n * n; b++)
      if (abs((a / n - b / n) * (a % n - b % n)) == 2)
        leaps[a] |= 1ULL << b;
  Cells all = ~0ULL >> (64 - n * n);
  unsigned long long total = 0;
  for (int row = 0; 2 * row < n; row++)
    for (int column = row; 2 * column < n; column++) {
      int start = row * n + column;
      int images = 2 * row + 1 == n ? 1 : row == column || 2 * column + 1 == n ? 4 : 8;
      total += images * count_tours(start, all ^ 1ULL << start, 0);
    }
  printf("%llu\n", total);
}
