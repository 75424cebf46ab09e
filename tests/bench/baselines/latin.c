// Counts the Latin squares of order n: those whose first row and column are in order, times
// n! (n - 1)!. The last row is forced. usage: latin N
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST = 7 };

static int n;
static unsigned rows[LARGEST], columns[LARGEST]; // the symbols that each has

static long count_reduced(int row, int column) {
  if (row >= n - 1)
    return 1;
  if (column == n)
    return count_reduced(row + 1, 1);
  long total = 0;
  for (unsigned left = ((1u << n) - 1) & ~(rows[row] | columns[column]); left; left &= left - 1) {
    unsigned symbol = left & -left;
    rows[row] ^= symbol;
    columns[column] ^= symbol;
    total += count_reduced(row, column + 1);
    rows[row] ^= symbol;
    columns[column] ^= symbol;
  }
  return total;
}

int main(int argc, char **argv) {
  n = argc > 1 ? atoi(argv[1]) : 0;
  if (n < 1 || n > LARGEST)
    return 2;
  for (int i = 0; i < n; i++)
    rows[i] = columns[i] = 1u << i;
  long total = n * count_reduced(1, 1);
  for (long i = 2; i < n; i++)
    total *= i * i;
  printf("%ld\n", total);
}
