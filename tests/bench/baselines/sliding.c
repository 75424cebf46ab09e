// Counts the positions of a sliding puzzle of at most 12 cells, by breadth-first search with one
// bit for each position that can be reached. Compile with -DROWS and -DCOLUMNS for another board.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef ROWS
#define ROWS 3
#define COLUMNS 4
#endif

enum { CELLS = ROWS * COLUMNS, TILES = CELLS - 1, GAP_SHIFT = 60, BLOCK = 128 };

// Four bits for each tile in reading order, and the gap's cell in the top four.
typedef uint64_t Position;

// Parity fixes the last two tiles.
static uint64_t even_orders(void) {
  uint64_t count = 1;
  for (int i = 3; i <= TILES; i++)
    count *= i;
  return count;
}

static inline uint64_t rank(Position position, uint64_t orders) {
  uint64_t order = 0;
  unsigned used = 0;
  for (int i = 0; i < TILES - 2; i++) {
    unsigned tile = position >> 4 * i & 15;
    order = order * (TILES - i) + tile - __builtin_popcount(used & ((1u << tile) - 1));
    used |= 1u << tile;
  }
  return (position >> GAP_SHIFT) * orders + order;
}

// Moving the gap up or down rotates one row's worth of tiles, from `first` on.
static inline Position move_vertically(Position position, int first, int is_down) {
  uint64_t mask = (1ULL << 4 * COLUMNS) - 1, old = position >> 4 * first & mask;
  uint64_t rotated = is_down ? (old << 4 | old >> 4 * (COLUMNS - 1)) & mask
                             : old >> 4 | (old & 15) << 4 * (COLUMNS - 1);
  return (position ^ (old ^ rotated) << 4 * first) +
         ((uint64_t)(is_down ? COLUMNS : -COLUMNS) << GAP_SHIFT);
}

static inline int add_successors(Position position, Position *block, int count) {
  int gap = (int)(position >> GAP_SHIFT);
  if (gap % COLUMNS)
    block[count++] = position - (1ULL << GAP_SHIFT);
  if (gap % COLUMNS < COLUMNS - 1)
    block[count++] = position + (1ULL << GAP_SHIFT);
  if (gap >= COLUMNS)
    block[count++] = move_vertically(position, gap - COLUMNS, 0);
  if (gap < CELLS - COLUMNS)
    block[count++] = move_vertically(position, gap, 1);
  return count;
}

// Works a block at a time, so that the bits can be prefetched. Returns the next layer's size.
static size_t expand(const Position *layer, size_t size, Position *next, uint64_t *seen) {
  uint64_t orders = even_orders();
  size_t found = 0;
  for (size_t i = 0; i < size;) {
    Position block[BLOCK + 4];
    uint64_t ranks[BLOCK + 4];
    int count = 0;
    while (i < size && count < BLOCK)
      count = add_successors(layer[i++], block, count);
    for (int j = 0; j < count; j++) {
      ranks[j] = rank(block[j], orders);
      __builtin_prefetch(seen + ranks[j] / 64);
    }
    for (int j = 0; j < count; j++) {
      next[found] = block[j];
      found += !(seen[ranks[j] / 64] >> ranks[j] % 64 & 1);
      seen[ranks[j] / 64] |= 1ULL << ranks[j] % 64;
    }
  }
  return found;
}

int main(void) {
  size_t positions = CELLS * even_orders(), room = positions / 4 + 64, total = 0;
  uint64_t *seen = calloc(positions / 64 + 1, sizeof *seen);
  Position *layers = calloc(2 * room, sizeof *layers);
  if (seen && layers) {
    for (int i = 0; i < TILES; i++)
      layers[0] |= (uint64_t)i << 4 * i;
    seen[0] = 1;
    for (size_t size = 1, side = 0; size; side ^= 1) {
      total += size;
      size = expand(layers + side * room, size, layers + (side ^ 1) * room, seen);
    }
    printf("%zu\n", total);
  }
  free(seen);
  free(layers);
}
