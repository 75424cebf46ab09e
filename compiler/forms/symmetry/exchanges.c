#include "compiler/forms/symmetry/exchanges.h"

#include <stdlib.h>

#include "base/rows.h"

enum { MOST_CONJUGATES = 1024, MOST_LINES = 128 };

typedef struct {
  Arena *arena;
  int degree;
  Ints moves;  // the last that were made
  int *images; // the identity between uses
} Workspace;

static Ints moves_of(Workspace *space, Permutation images) {
  space->moves.count = 0;
  for (int point = 0; point < space->degree; point++)
    if (images[point] != point) {
      PUSH(space->arena, space->moves, point);
      PUSH(space->arena, space->moves, images[point]);
    }
  return space->moves;
}

static Ints conjugate(Workspace *space, Ints moves, Permutation by) {
  for (int i = 0; i < moves.count; i += 2)
    space->images[by[moves.items[i]]] = by[moves.items[i + 1]];
  moves_of(space, space->images);
  for (int i = 0; i < moves.count; i += 2)
    space->images[by[moves.items[i]]] = by[moves.items[i]];
  return space->moves;
}

static bool is_involution(Permutation images, int degree) {
  for (int point = 0; point < degree; point++)
    if (images[images[point]] != point)
      return false;
  return true;
}

// Returns whether they are all there.
static bool add_conjugates(Workspace *space, Keys *met, Permutations generators, int64_t *work) {
  int first = met->keys.count - 1, next = first;
  for (; next < met->keys.count && next - first<MOST_CONJUGATES && * work> 0; next++)
    for (int g = 0; g < generators.count; g++, *work -= space->degree)
      keys_add(met, conjugate(space, met->keys.items[next], generators.items[g]));
  return next == met->keys.count;
}

static int count_moved(Permutation images, int degree) {
  int moved = 0;
  for (int point = 0; point < degree; point++)
    moved += images[point] != point;
  return moved;
}

// Those that move the fewest points have the first claim on the work.
GroupExchanges group_exchanges_find(Arena *arena, int degree, Permutations generators,
                                    int64_t work) {
  Workspace space = {arena, degree, .images = permutation_identity(arena, degree)};
  GroupExchanges exchanges = {.moves.arena = arena};
  RowBuilder sizes = {.arena = arena};
  for (int g = 0; g < generators.count; g++)
    rows_add(&sizes, count_moved(generators.items[g], degree), g);
  Rows by_size = rows_finish(arena, &sizes, degree + 1);
  for (const int *g = row_end(by_size, 0); g < row_end(by_size, degree); g++) {
    Keys *met = &exchanges.moves;
    int first = met->keys.count;
    if (keys_add(met, moves_of(&space, generators.items[*g])) < first)
      continue;
    bool is_whole = is_involution(generators.items[*g], degree) &&
                    add_conjugates(&space, met, generators, &work);
    PUSH(arena, exchanges.classes, (ExchangeClass){first, is_whole ? met->keys.count : first + 1});
  }
  return exchanges;
}

// By member of a class: the number of its conjugate by one of them.
static const int *conjugates_by(Workspace *space, const Keys *met, ExchangeClass class,
                                int member) {
  Ints moves = met->keys.items[member];
  int *by = permutation_identity(space->arena, space->degree),
      *numbers = NEW_ARRAY(space->arena, int, class.end);
  for (int i = 0; i < moves.count; i += 2)
    by[moves.items[i]] = moves.items[i + 1];
  for (int i = class.first; i < class.end; i++)
    numbers[i] = keys_find(met, conjugate(space, met->keys.items[i], by));
  return numbers;
}

// Two exchanges that do not commute share a line. So do those that commute with neither, but for
// the one of the two other lines. All of them move each point of it.
static Ints guess_line(Workspace *space, const Keys *met, ExchangeClass class) {
  enum { FEWEST_PARTNERS = 4 };
  const int *by_first = conjugates_by(space, met, class, class.first);
  int second = class.first, partners = 0;
  while (second < class.end && by_first[second] == second)
    second++;
  Ints line = {0};
  if (second == class.end)
    return line;
  const int *by_second = conjugates_by(space, met, class, second);
  int *times_moved = NEW_ARRAY(space->arena, int, space->degree);
  for (int i = class.first; i < class.end; i++) {
    bool shares = i == class.first || i == second ||
                  (by_first[i] != i && by_second[i] != i && i != by_first[second]);
    partners += shares;
    for (int j = 0; shares && j < met->keys.items[i].count; j += 2)
      times_moved[met->keys.items[i].items[j]]++;
  }
  for (int point = 0; partners >= FEWEST_PARTNERS && point < space->degree; point++)
    if (times_moved[point] == partners)
      PUSH(space->arena, line, point);
  return line;
}

static int compare_lines(const void *first, const void *second) {
  const Ints *a = first, *b = second;
  for (int i = 0; i < a->count && i < b->count; i++)
    if (a->items[i] != b->items[i])
      return a->items[i] - b->items[i];
  return a->count - b->count;
}

// Takes each in turn that meets none taken before: the rows, if the columns are there too.
static Keys take_disjoint(Keys lines, int degree) {
  Keys taken = {.arena = lines.arena};
  bool *is_covered = NEW_ARRAY(lines.arena, bool, degree);
  qsort(lines.keys.items, (size_t)lines.keys.count, sizeof(Ints), compare_lines);
  for (const Ints *line = lines.keys.items; line < lines.keys.items + lines.keys.count; line++) {
    bool meets = false;
    for (int i = 0; i < line->count; i++)
      meets |= is_covered[line->items[i]];
    for (int i = 0; !meets && i < line->count; i++)
      is_covered[line->items[i]] = true;
    if (!meets)
      keys_add(&taken, *line);
  }
  return taken;
}

Keys group_exchanges_lines(const GroupExchanges *exchanges, int degree, Permutations generators) {
  Arena *arena = exchanges->moves.arena;
  Workspace space = {arena, degree, .images = permutation_identity(arena, degree)};
  Keys lines = {.arena = arena};
  for (int c = 0; c < exchanges->classes.count; c++) {
    Ints line = guess_line(&space, &exchanges->moves, exchanges->classes.items[c]);
    if (line.count > 1)
      keys_add(&lines, line);
  }
  for (int i = 0; i < lines.keys.count && i < MOST_LINES; i++)
    for (int g = 0; g < generators.count; g++)
      keys_add(&lines, ints_sorted_image(arena, lines.keys.items[i].items,
                                         lines.keys.items[i].count, generators.items[g]));
  return lines.keys.count ? take_disjoint(lines, degree) : lines;
}
