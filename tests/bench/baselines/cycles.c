// Counts the Hamiltonian cycles of an n x n grid, modulo 2^128, by dynamic programming over the
// frontier between the cells that are done and the rest.
// usage: cycles N
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 Count;

// Two bits for each edge that it cuts. The ends of the paths nest like brackets.
typedef uint64_t Frontier;
enum { UNUSED, OPENS, CLOSES };

enum { MOST_BITS = 22 };

// A hash table whose entries are numbered from 1.
typedef struct {
  Frontier frontiers[1 << MOST_BITS];
  Count counts[1 << MOST_BITS];
  uint32_t slots[1 << MOST_BITS];
  uint32_t used;
} Layer;

static Layer layers[2];
static int bits = 8;

static void add(Layer *layer, Frontier frontier, Count count) {
  uint32_t slot = frontier * 0x9e3779b97f4a7c15 >> (64 - bits);
  for (; layer->slots[slot]; slot = (slot + 1) & ((1u << bits) - 1))
    if (layer->frontiers[layer->slots[slot]] == frontier) {
      layer->counts[layer->slots[slot]] += count;
      return;
    }
  layer->slots[slot] = ++layer->used;
  layer->frontiers[layer->used] = frontier;
  layer->counts[layer->used] = count;
}

// The bits that turn round the bracket that matches the one at `place`.
static Frontier flip_partner(Frontier frontier, int place, int step) {
  for (int depth = 0;; place += step) {
    // NOLINTNEXTLINE(clang-analyzer-core.*): brackets balance, so `place` stays in range
    int end = frontier >> 2 * place & 3;
    depth += (end == OPENS) - (end == CLOSES);
    if (!depth)
      return 3ULL << 2 * place; // NOLINT(clang-analyzer-core.*): likewise
  }
}

// Takes in the cell in column x. Returns the number of cycles that it completes.
static Count add_cell(const Layer *from, Layer *to, int x, bool has_down, bool has_right) {
  Count cycles = 0;
  for (uint32_t i = 1; i <= from->used; i++) {
    Frontier frontier = from->frontiers[i] << (x ? 0 : 2), rest = frontier & ~(15ULL << 2 * x);
    Frontier left = frontier >> 2 * x & 3, up = frontier >> (2 * x + 2) & 3;
    Count count = from->counts[i];
    if (!left && !up) {
      if (has_down && has_right)
        add(to, rest | (Frontier)(OPENS | CLOSES << 2) << 2 * x, count);
    } else if (!left || !up) {
      if (has_down)
        add(to, rest | (left | up) << 2 * x, count);
      if (has_right)
        add(to, rest | (left | up) << (2 * x + 2), count);
    } else if (left == OPENS && up == OPENS) {
      add(to, rest ^ flip_partner(frontier, x + 1, 1), count);
    } else if (left == CLOSES && up == CLOSES) {
      add(to, rest ^ flip_partner(frontier, x, -1), count);
    } else if (left == CLOSES) {
      add(to, rest, count);
    } else if (!has_down && !has_right) {
      cycles += count;
    }
  }
  return cycles;
}

static void print_count(Count count) {
  if (count >= 10)
    print_count(count / 10);
  putchar('0' + (int)(count % 10));
}

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 0;
  if (n < 2 || n > 16)
    return 2;
  Count total = 0;
  add(&layers[0], UNUSED, 1);
  for (int cell = 0; cell < n * n; cell++) {
    Layer *from = &layers[cell % 2], *to = &layers[1 - cell % 2];
    while (bits < MOST_BITS && (1u << bits) < 4 * from->used)
      bits++;
    memset(to->slots, 0, sizeof *to->slots << bits);
    to->used = 0;
    total += add_cell(from, to, cell % n, cell / n < n - 1, cell % n < n - 1);
  }
  print_count(total);
  putchar('\n');
}
