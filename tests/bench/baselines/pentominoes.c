// Counts the pentomino tilings of 6 x 10 up to symmetry. It puts the X in one quadrant, then always
// fills the first empty cell of a bitboard whose rows are the short side.
#include <stdint.h>
#include <stdio.h>

enum { WIDTH = 6, HEIGHT = 10, PIECES = 12, FORMS = 8 };

typedef uint64_t Cells;

// Five pairs of coordinates each. The X is first.
static const char *const SHAPES[PIECES] = {"0110111221", "0102101121", "0001020304", "0001020310",
                                           "0001111213", "0001101120", "0001021121", "0002101112",
                                           "0010202122", "0010112122", "0001020311", "0001112122"};

// By first cell and piece. Each list ends with 0.
static Cells placements[WIDTH * HEIGHT][PIECES][FORMS + 1];

// 0 if the piece leaves the board. The bits of `form` negate each axis and exchange the two.
static Cells lay(int piece, int form, int row, int column) {
  Cells cells = 0;
  for (int i = 0; i < 5; i++) {
    int a = SHAPES[piece][2 * i + (form >> 2)] - '0';
    int b = SHAPES[piece][2 * i + 1 - (form >> 2)] - '0';
    int y = row + (form & 1 ? -a : a), x = column + (form & 2 ? -b : b);
    if (y < 0 || y >= HEIGHT || x < 0 || x >= WIDTH)
      return 0;
    cells |= 1ULL << (y * WIDTH + x);
  }
  return cells;
}

static void add_placement(int piece, Cells cells) {
  if (!cells)
    return;
  Cells *entry = placements[__builtin_ctzll(cells)][piece];
  while (*entry && *entry != cells)
    entry++;
  *entry = cells;
}

static long count_tilings(Cells covered, unsigned pieces) {
  if (!pieces)
    return 1;
  long total = 0;
  int cell = __builtin_ctzll(~covered);
  for (unsigned rest = pieces; rest; rest &= rest - 1)
    for (const Cells *cells = placements[cell][__builtin_ctz(rest)]; *cells; cells++)
      if (!(*cells & covered))
        total += count_tilings(covered | *cells, pieces ^ (rest & -rest));
  return total;
}

int main(void) {
  for (int piece = 0; piece < PIECES; piece++)
    for (int form = 0; form < FORMS; form++)
      for (int cell = 0; cell < WIDTH * HEIGHT; cell++)
        add_placement(piece, lay(piece, form, cell / WIDTH, cell % WIDTH));
  long total = 0;
  for (int cell = 2; cell < 4 * WIDTH; cell++) // on cell 1, the X would wall in the corner
    if (cell % WIDTH < 3 && placements[cell][0][0])
      total += count_tilings(placements[cell][0][0], (1 << PIECES) - 2);
  printf("%ld\n", total);
}
