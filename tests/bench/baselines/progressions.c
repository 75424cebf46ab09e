// The most numbers from 1 to n with no three in progression, by Russian-doll search: the optimum
// for each shorter range bounds the next. usage: progressions N
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

__extension__ typedef unsigned __int128 Numbers;

enum { LARGEST = 127 };

static int most[LARGEST + 1], chosen[LARGEST], last;

// A set that beats the range before has both 1 and `last`, which is not counted.
static bool extends(int count, Numbers barred) {
  if (count == most[last - 1])
    return true;
  for (int next = chosen[count - 1] + 1;
       next < last && count + most[last - next + 1] > most[last - 1]; next++) {
    if (barred >> next & 1)
      continue;
    Numbers more = barred;
    for (int i = 0; i < count; i++)
      more |= 2 * next - chosen[i] <= last ? (Numbers)1 << (2 * next - chosen[i]) : 0;
    chosen[count] = next;
    if (!(more >> last & 1) && extends(count + 1, more))
      return true;
  }
  return false;
}

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 0;
  if (n < 1 || n > LARGEST)
    return 2;
  most[1] = chosen[0] = 1;
  for (last = 2; last <= n; last++)
    most[last] = most[last - 1] + extends(1, 0);
  printf("%d\n", most[n]);
}
