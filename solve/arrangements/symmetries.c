// Proposes the likely permutations of the inputs, and keeps those that the formula proves.
//
// That costs far less than nauty does, so it is all that a short search or a huge formula gets.
// The cases of a checkpoint of version 2 were made from just these maps, in this order.
#include "solve/arrangements/symmetries.h"

#include "solve/arrangements/finder.h"

enum { MOST_WORK = 40 << 20 };

static void try_map(Finder *finder) {
  enum { FEW = 16 }; // more than generators help to break symmetry
  int inputs = finder->problem->formula->inputs;
  bool is_news = finder->found.count < FEW;
  for (int input = 1; !is_news && input <= inputs; input++)
    is_news = finder->orbits.of[input] != finder->orbits.of[finder->images[input]];
  if (finder->work >= MOST_WORK || !is_news || !finder_proves(finder))
    return;
  finder_keep(finder);
  if (finder->found.count >= FEW)
    finder->orbits =
        orbits_find(finder->arena, inputs + 1, finder->found, finder->problem->order, inputs);
}

// A graph may have too many maps to list, and a question does not need them.
static void try_board_maps(Finder *finder) {
  enum { MOST_CELLS_TO_SHIFT = 1 << 10 };
  const Board *board = finder->puzzle->board;
  Question question = *finder->puzzle->question;
  Budget budget = *finder->puzzle->budget;
  Puzzle puzzle = *finder->puzzle;
  bool shifts = board_wraps(board) && items_count(board->cells) <= MOST_CELLS_TO_SHIFT;
  question.up_to = UP_TO_ROTATION | UP_TO_REFLECTION | (shifts ? UP_TO_TRANSLATION : 0);
  puzzle.question = &question;
  puzzle.budget = &budget;
  Classes classes = classes_new(&puzzle);
  for (int i = 1; i < classes.group.count && finder->work < MOST_WORK; i++)
    if (finder_map_board(finder, &classes, &classes.group.items[i]))
      try_map(finder);
  finder->classes = NULL;
}

static int64_t size_of(const Finder *finder, int unknown) {
  int64_t size = items_count(finder->puzzle->unknowns.items[unknown].domain);
  return size > 2 && size <= MOST_VALUES ? size : 0;
}

// An array as a table with a row for each key and a column for each value. The bits of `turn`
// reverse the rows, reverse the columns, and exchange the two.
static bool turn_array(Finder *finder, int first, int count, int turn) {
  const int *slots = finder->problem->model->unknown_slots + first;
  int size = (int)size_of(finder, first);
  for (int key = 0; key < count; key++)
    if (size_of(finder, first + key) != size || !size || (turn & 4 && size != count))
      return false;
  for (int key = 0; key < count; key++)
    for (int value = 0; value < size; value++) {
      int row = turn & 1 ? count - 1 - key : key, column = turn & 2 ? size - 1 - value : value;
      finder->images[finder_input(finder, slots[key], value)] =
          turn & 4 ? finder_input(finder, slots[column], row)
                   : finder_input(finder, slots[row], column);
    }
  return true;
}

static void try_turns(Finder *finder) {
  const Puzzle *puzzle = finder->puzzle;
  for (int turn = 1; turn < 8; turn *= 2) {
    bool maps = puzzle->unknowns.count > 0;
    finder_begin_map(finder);
    for (int first = 0, end = 0; maps && first < puzzle->unknowns.count; first = end) {
      while (end < puzzle->unknowns.count &&
             puzzle->unknowns.items[end].symbol == puzzle->unknowns.items[first].symbol)
        end++;
      maps = turn_array(finder, first, end - first, turn);
    }
    if (maps)
      try_map(finder);
  }
}

// Colours, or the symbols of a Latin square.
static void try_exchanging_values(Finder *finder) {
  enum { MOST_TRIED = 32 };
  const int *slots = finder->problem->model->unknown_slots;
  int64_t size = finder->puzzle->unknowns.count ? size_of(finder, 0) : 0;
  for (int value = 1; value < size && value < MOST_TRIED && finder->work < MOST_WORK; value++) {
    finder_begin_map(finder);
    for (int i = 0; i < finder->puzzle->unknowns.count; i++)
      for (int side = 0; side < 2 && size_of(finder, i) == size; side++)
        finder->images[finder_input(finder, slots[i], value - side)] =
            finder_input(finder, slots[i], value - !side);
    try_map(finder);
  }
}

static void try_exchanging_kinds(Finder *finder) {
  const Layout *layout = &finder->problem->model->layout;
  for (int k = 1; k < finder->puzzle->kinds.count && finder->work < MOST_WORK; k++) {
    bool maps = layout->spots.count && layout->of_kind[k].count &&
                layout->of_kind[k].count == layout->of_kind[k - 1].count;
    if (maps)
      finder_begin_map(finder);
    for (int side = 0; maps && side < 2; side++)
      for (int i = 0; maps && i < layout->of_kind[k].count; i++)
        maps = finder_map_spot(finder, layout->of_kind[k - side].items[i],
                               finder->puzzle->kinds.items[k - !side], NULL);
    if (maps)
      try_map(finder);
  }
}

void symmetries_allow_search(const Search *search, const Problem *problem) {
  if (finder_may_look(search, problem) && search_uses(search, OPTIMISE_AUTOMORPHISMS))
    cases_allow_improving(problem->formula);
}

Permutations symmetries_find(const Search *search, const Problem *problem) {
  const Board *board = problem->model->puzzle->board;
  if (!finder_may_look(search, problem))
    return (Permutations){0};
  Finder finder = finder_new(problem->model->arena, problem);
  if (board && board->kind != BOARD_GRAPH && problem->model->layout.kind == LAYOUT_CELLS)
    try_board_maps(&finder);
  try_turns(&finder);
  try_exchanging_values(&finder);
  try_exchanging_kinds(&finder);
  symmetries_allow_search(search, problem);
  return finder.found;
}
