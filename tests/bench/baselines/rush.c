// The fewest moves of each 6 x 6 Rush Hour board on standard input, or -1, by breadth-first search.
// A board is a line of 36 characters, where A is the red car and B to R are the others.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 6, MOST_CARS = 18, TABLE_BITS = 16, MOST_POSITIONS = 0xff00, RED_AT_EXIT = 4 };

// Three bits for each car: how far along its lane it is.
typedef uint64_t Position;

static uint64_t covered[MOST_CARS][SIDE];
static int last_place[MOST_CARS], cars;
static Position queue[MOST_POSITIONS], table[1 << TABLE_BITS];
static int tail;

static void add(Position position) {
  unsigned slot = position * 0x9e3779b97f4a7c15 >> (64 - TABLE_BITS);
  for (; table[slot]; slot = (slot + 1) % (1 << TABLE_BITS))
    if (table[slot] == position + 1)
      return;
  if (tail < MOST_POSITIONS) {
    table[slot] = position + 1;
    queue[tail++] = position;
  }
}

static Position read_board(const char *board) {
  Position start = 0;
  cars = 0;
  for (int name = 'A'; name < 'A' + MOST_CARS; name++) {
    uint64_t cells = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
      cells |= (uint64_t)(board[i] == name) << i;
    if (!cells)
      continue;
    int first = __builtin_ctzll(cells), step = cells >> first & 2 ? 1 : SIDE;
    int place = step == 1 ? first % SIDE : first / SIDE;
    last_place[cars] = SIDE - __builtin_popcountll(cells);
    for (int p = 0; p <= last_place[cars]; p++)
      covered[cars][p] = cells >> place * step << p * step;
    start |= (uint64_t)place << 3 * cars++;
  }
  return start;
}

static inline void add_successors(Position position) {
  uint64_t occupied = 0;
  for (int car = 0; car < cars; car++)
    occupied |= covered[car][position >> 3 * car & 7];
  for (int car = 0; car < cars; car++) {
    int place = position >> 3 * car & 7;
    uint64_t others = occupied ^ covered[car][place];
    for (int way = -1; way < 2; way += 2)
      for (int p = place + way; p >= 0 && p <= last_place[car] && !(covered[car][p] & others);
           p += way)
        add(position ^ (uint64_t)(place ^ p) << 3 * car);
  }
}

static int fewest_moves(Position start) {
  memset(table, 0, sizeof table);
  tail = 0;
  add(start);
  for (int depth = 0, head = 0; head < tail; depth++)
    for (int end = tail; head < end; head++) {
      if ((queue[head] & 7) == RED_AT_EXIT)
        return depth;
      add_successors(queue[head]);
    }
  return -1;
}

int main(void) {
  for (char line[64] = ""; fgets(line, sizeof line, stdin);)
    printf("%d\n", fewest_moves(read_board(line)));
}
