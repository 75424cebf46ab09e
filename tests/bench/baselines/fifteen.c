// The fewest moves of each 15-puzzle on standard input, given as 16 numbers with 0 for the gap.
// IDA* with additive pattern databases of 6, 6 and 3 tiles, looked up for the position and for its
// mirror image in the diagonal (Korf and Felner, 2002).
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS = 16, GROUPS = 3 };

static const int GROUP_SIZE[GROUPS] = {6, 6, 3};
static const int GROUP_TILES[GROUPS][6] = {{4, 5, 8, 9, 12, 13}, {6, 7, 10, 11, 14, 15}, {1, 2, 3}};

// A pattern has four bits for each tile of a group: its cell.
static uint8_t *database[GROUPS];
static int group_of[CELLS], shift_of[CELLS];
static int degree[CELLS], neighbours[CELLS][4];
static int tile_on[CELLS], patterns[GROUPS], mirror_patterns[GROUPS];

static inline int mirror(int cell) { return cell % 4 * 4 + cell / 4; }

static unsigned flood(unsigned region, unsigned open) {
  for (unsigned before = 0; before != region;) {
    before = region;
    region |= region << 4 | region >> 4 | (region & 0x7777) << 1 | (region & 0xeeee) >> 1;
    region &= open;
  }
  return region;
}

static unsigned open_cells(uint32_t pattern, int size) {
  unsigned open = 0xffff;
  for (int i = 0; i < size; i++)
    open ^= 1 << (pattern >> 4 * i & 15);
  return open;
}

// Breadth-first search from the goal. An entry of the queue is a pattern and a cell of the gap,
// which moves for free; `seen` has the cells that the gap has reached, by pattern.
static void fill_database(int group, uint32_t goal, uint16_t *seen, uint32_t *queue) {
  int size = GROUP_SIZE[group];
  size_t head = 0, tail = 0;
  seen[goal] = flood(1, open_cells(goal, size));
  database[group][goal] = 0;
  queue[tail++] = goal << 4;
  for (int depth = 1; head < tail; depth++)
    for (size_t end = tail; head < end; head++) {
      uint32_t pattern = queue[head] >> 4;
      unsigned open = open_cells(pattern, size), region = flood(1 << (queue[head] & 15), open);
      for (int i = 0; i < size; i++)
        for (int from = pattern >> 4 * i & 15, k = 0; k < degree[from]; k++) {
          uint32_t to = neighbours[from][k], next = pattern ^ (from ^ to) << 4 * i;
          if (!(region >> to & 1) || seen[next] >> from & 1)
            continue;
          if (!seen[next])
            database[group][next] = depth;
          seen[next] |= flood(1 << from, open ^ 1 << from ^ 1 << to);
          queue[tail++] = next << 4 | from;
        }
    }
}

static void build_database(int group) {
  size_t entries = (size_t)1 << 4 * GROUP_SIZE[group];
  uint16_t *seen = calloc(entries, sizeof *seen);
  uint32_t *queue = malloc(2 * entries * sizeof *queue), goal = 0;
  database[group] = malloc(entries);
  if (!seen || !queue || !database[group])
    abort();
  memset(database[group], UINT8_MAX, entries);
  for (int i = 0; i < GROUP_SIZE[group]; i++) {
    int tile = GROUP_TILES[group][i];
    group_of[tile] = group;
    shift_of[tile] = 4 * i;
    goal |= tile << 4 * i;
  }
  fill_database(group, goal, seen, queue);
  free(seen);
  free(queue);
}

static bool search(int gap, int previous, int bound, int mirror_bound, int moves_left) {
  for (int i = 0; i < degree[gap]; i++) {
    int cell = neighbours[gap][i];
    if (cell == previous)
      continue;
    int tile = tile_on[cell], group = group_of[tile];
    int before = patterns[group], after = before ^ (cell ^ gap) << shift_of[tile];
    int next_bound = bound - database[group][before] + database[group][after];
    if (next_bound >= moves_left)
      continue;
    int twin = mirror(tile), twin_group = group_of[twin];
    int twin_before = mirror_patterns[twin_group];
    int twin_after = twin_before ^ mirror(cell ^ gap) << shift_of[twin];
    int next_mirror_bound =
        mirror_bound - database[twin_group][twin_before] + database[twin_group][twin_after];
    if (next_mirror_bound >= moves_left)
      continue;
    tile_on[gap] = tile;
    patterns[group] = after;
    mirror_patterns[twin_group] = twin_after;
    if (!next_bound || search(cell, gap, next_bound, next_mirror_bound, moves_left - 1))
      return true;
    tile_on[cell] = tile;
    patterns[group] = before;
    mirror_patterns[twin_group] = twin_before;
  }
  return false;
}

static int fewest_moves(void) {
  int gap = 0, bound = 0, mirror_bound = 0;
  memset(patterns, 0, sizeof patterns);
  memset(mirror_patterns, 0, sizeof mirror_patterns);
  for (int cell = 0; cell < CELLS; cell++) {
    int tile = tile_on[cell];
    if (tile) {
      patterns[group_of[tile]] |= cell << shift_of[tile];
      mirror_patterns[group_of[mirror(tile)]] |= mirror(cell) << shift_of[mirror(tile)];
    } else {
      gap = cell;
    }
  }
  for (int group = 0; group < GROUPS; group++) {
    bound += database[group][patterns[group]];
    mirror_bound += database[group][mirror_patterns[group]];
  }
  int moves = bound > mirror_bound ? bound : mirror_bound;
  while (moves && !search(gap, -1, bound, mirror_bound, moves))
    moves += 2;
  return moves;
}

static bool read_position(void) {
  for (int cell = 0; cell < CELLS; cell++)
    if (scanf("%d", &tile_on[cell]) != 1)
      return false;
  return true;
}

int main(void) {
  for (int a = 0; a < CELLS; a++)
    for (int b = 0; b < CELLS; b++)
      if (abs(a / 4 - b / 4) + abs(a % 4 - b % 4) == 1)
        neighbours[a][degree[a]++] = b;
  for (int group = 0; group < GROUPS; group++)
    build_database(group);
  while (read_position())
    printf("%d\n", fewest_moves());
}
