// The distance of an (r, s) leaper between opposite corners of an n x n board, by breadth-first
// search on an array with a margin.
// usage: leaper N R S, where R <= S
#include <stdio.h>
#include <stdlib.h>

static int distance(int n, int r, int s, char *unseen, int *queue) {
  int width = n + 2 * s, start = s * width + s, goal = start + (n - 1) * (width + 1);
  int leaps[8] = {r * width + s, r * width - s, -r * width + s, -r * width - s,
                  s * width + r, s * width - r, -s * width + r, -s * width - r};
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++)
      unseen[start + y * width + x] = 1;
  int head = 0, tail = 0;
  queue[tail++] = start;
  unseen[start] = 0;
  for (int depth = 0; head < tail; depth++)
    for (int end = tail; head < end; head++) {
      int cell = queue[head];
      if (cell == goal)
        return depth;
      for (int k = 0; k < 8; k++)
        if (unseen[cell + leaps[k]]) {
          queue[tail++] = cell + leaps[k];
          unseen[cell + leaps[k]] = 0;
        }
    }
  return -1;
}

int main(int argc, char **argv) {
  if (argc != 4)
    return 2;
  int n = atoi(argv[1]), r = atoi(argv[2]), s = atoi(argv[3]);
  char *unseen = calloc(n + 2 * s, n + 2 * s);
  int *queue = malloc(sizeof *queue * n * n);
  if (unseen && queue)
    printf("%d\n", distance(n, r, s, unseen, queue));
  free(unseen);
  free(queue);
}
