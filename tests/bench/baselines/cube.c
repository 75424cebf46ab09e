// Counts the positions of the 2 x 2 x 2 cube by breadth-first search. A position is two
// coordinates, the order of seven corners and their twists, and each has a table of quarter turns.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { CORNERS = 7, FACES = 3, ORDERS = 5040, TWISTS = 729 };

// For a turn of U, R or F: where each corner comes from, and the twist that it gains.
static const int SOURCE[FACES][CORNERS] = {
    {3, 0, 1, 2, 4, 5, 6}, {4, 1, 2, 0, 6, 5, 3}, {1, 5, 2, 3, 0, 4, 6}};
static const int GAIN[FACES][CORNERS] = {{0}, {2, 0, 0, 1, 1, 0, 2}, {1, 2, 0, 0, 2, 1, 0}};

static uint16_t next_order[ORDERS][FACES], next_twist[TWISTS][FACES];
static int8_t depth_of[ORDERS][TWISTS];

static int turn_order(int order, int face) {
  int corner[CORNERS], turned = 0;
  for (int i = CORNERS - 1; i >= 0; order /= CORNERS - i, i--) {
    corner[i] = order % (CORNERS - i);
    for (int j = i + 1; j < CORNERS; j++)
      corner[j] += corner[j] >= corner[i];
  }
  for (int i = 0; i < CORNERS; i++) {
    turned *= CORNERS - i;
    for (int j = i + 1; j < CORNERS; j++)
      turned += corner[SOURCE[face][j]] < corner[SOURCE[face][i]];
  }
  return turned;
}

// The twists add up to a multiple of 3, which fixes the last.
static int turn_twist(int twist, int face) {
  int corner[CORNERS], sum = 0, turned = 0;
  for (int i = CORNERS - 2; i >= 0; i--, twist /= 3)
    sum += corner[i] = twist % 3;
  corner[CORNERS - 1] = (12 - sum) % 3;
  for (int i = 0; i < CORNERS - 1; i++)
    turned = turned * 3 + (corner[SOURCE[face][i]] + GAIN[face][i]) % 3;
  return turned;
}

// Returns how many of the neighbours are new.
static inline int visit_neighbours(int order, int twist, int depth) {
  int found = 0;
#pragma GCC unroll 3
  for (int face = 0; face < FACES; face++)
#pragma GCC unroll 3
    for (int turns = 0, o = order, t = twist; turns < 3; turns++) {
      o = next_order[o][face];
      t = next_twist[t][face];
      int is_new = depth_of[o][t] < 0;
      depth_of[o][t] += is_new * (depth + 2); // from -1, without a branch
      found += is_new;
    }
  return found;
}

static int expand(int depth) {
  int found = 0;
  for (int order = 0; order < ORDERS; order++)
    for (int twist = 0; twist < TWISTS; twist++)
      if (depth_of[order][twist] == depth)
        found += visit_neighbours(order, twist, depth);
  return found;
}

int main(void) {
  for (int face = 0; face < FACES; face++) {
    for (int order = 0; order < ORDERS; order++)
      next_order[order][face] = turn_order(order, face);
    for (int twist = 0; twist < TWISTS; twist++)
      next_twist[twist][face] = turn_twist(twist, face);
  }
  memset(depth_of, -1, sizeof depth_of);
  depth_of[0][0] = 0;
  int total = 0;
  for (int depth = 0, size = 1; size; size = expand(depth++))
    total += size;
  printf("%d\n", total);
}
