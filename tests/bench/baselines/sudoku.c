// Counts the solutions, up to 2, of each Sudoku on standard input, given as a line of 81
// characters. Each digit has a set of candidate cells. It fills in naked and hidden singles, then
// branches on a cell with two candidates if there is one.
#include <stdint.h>
#include <stdio.h>

enum { CELLS = 81, DIGITS = 9, UNITS = 27 };

__extension__ typedef unsigned __int128 Cells;

typedef struct {
  Cells candidates[DIGITS], open;
} Grid;

typedef enum { STUCK, CHANGED, BROKEN } Progress;

static Cells peers[CELLS], units[UNITS];

static int lowest(Cells cells) {
  return (uint64_t)cells ? __builtin_ctzll(cells) : 64 + __builtin_ctzll(cells >> 64);
}

static void place(Grid *grid, int cell, int digit) {
  Cells bit = (Cells)1 << cell;
  for (int d = 0; d < DIGITS; d++)
    grid->candidates[d] &= ~bit;
  grid->candidates[digit] = (grid->candidates[digit] & ~peers[cell]) | bit;
  grid->open &= ~bit;
}

// Leaves in `three` the cells that had at least three candidates.
static inline Progress fill_naked_singles(Grid *grid, Cells *three) {
  Cells one = 0, two = 0;
  *three = 0;
  for (int d = 0; d < DIGITS; d++) {
    *three |= two & grid->candidates[d];
    two |= one & grid->candidates[d];
    one |= grid->candidates[d];
  }
  if (grid->open & ~one)
    return BROKEN;
  Progress progress = STUCK;
  for (int d = 0; d < DIGITS; d++)
    for (Cells singles; (singles = grid->candidates[d] & grid->open & ~two); progress = CHANGED)
      place(grid, lowest(singles), d);
  return progress;
}

static inline Progress fill_hidden_singles(Grid *grid) {
  Progress progress = STUCK;
  for (int d = 0; d < DIGITS; d++)
    for (int unit = 0; unit < UNITS; unit++) {
      Cells places = grid->candidates[d] & units[unit];
      if (!places)
        return BROKEN;
      if (!(places & (places - 1)) && (places & grid->open)) {
        place(grid, lowest(places), d);
        progress = CHANGED;
      }
    }
  return progress;
}

static int count_solutions(Grid grid, int most) {
  Cells three = 0;
  for (Progress progress = CHANGED; progress != STUCK;) {
    if (!grid.open)
      return 1;
    progress = fill_naked_singles(&grid, &three);
    if (progress == STUCK)
      progress = fill_hidden_singles(&grid);
    if (progress == BROKEN)
      return 0;
  }
  int cell = lowest(grid.open & ~three ? grid.open & ~three : grid.open), found = 0;
  for (int d = 0; d < DIGITS && found < most; d++)
    if (grid.candidates[d] >> cell & 1) {
      Grid next = grid;
      place(&next, cell, d);
      found += count_solutions(next, most - found);
    }
  return found;
}

static Grid read_grid(const char *line) {
  Grid grid = {.open = ((Cells)1 << CELLS) - 1};
  for (int d = 0; d < DIGITS; d++)
    grid.candidates[d] = grid.open;
  for (int cell = 0; cell < CELLS; cell++)
    if (line[cell] >= '1' && line[cell] <= '9')
      place(&grid, cell, line[cell] - '1');
  return grid;
}

static int box_of(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

int main(void) {
  for (int cell = 0; cell < CELLS; cell++) {
    units[cell / 9] |= (Cells)1 << cell;
    units[9 + cell % 9] |= (Cells)1 << cell;
    units[18 + box_of(cell)] |= (Cells)1 << cell;
  }
  for (int cell = 0; cell < CELLS; cell++)
    peers[cell] = units[cell / 9] | units[9 + cell % 9] | units[18 + box_of(cell)];
  for (char line[128] = ""; fgets(line, sizeof line, stdin);)
    printf("%d\n", count_solutions(read_grid(line), 2));
}
