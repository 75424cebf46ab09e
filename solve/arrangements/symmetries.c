// Proposes the likely permutations of the inputs, and keeps those that the formula proves.
//
// That costs far less than nauty does, so it is all that a short search or a huge formula gets.
// The cases of a checkpoint of version 2 were made from just these maps, in this order.
#include "solve/arrangements/symmetries.h"

#include "base/group/group.h"
#include "compiler/forms/symmetry/automorphism.h"
#include "compiler/forms/symmetry/breakers.h"
#include "compiler/meaning/puzzle/relabelling.h"
#include "compiler/middle/model/layout.h"

// In literals looked at.
enum { MOST_WORK = 40 << 20, MOST_WORK_FOR_CLASSES = 200 << 20 };

typedef struct {
  const Problem *problem;
  const Puzzle *puzzle;
  Arena *arena;
  const Classes *classes; // whose maps are being tried
  Keys spots;             // by kind and cells
  Ints key;
  int *images; // of the map in hand
  bool *flips; // by input: whether its image is negated; NULL if none may be
  int64_t work;
  Permutations found;
  Orbits orbits; // of those, once there are many
} Finder;

static int input_of(const Finder *finder, int slot, int64_t value) {
  return lit_variable(grounder_value_literal(finder->problem->grounder, slot, value));
}

static Ints spot_key(Finder *finder, const Spot *spot, const Kind *kind, const int *cells) {
  Ints *key = &finder->key;
  key->count = 0;
  PUSH(finder->arena, *key, -1 - kind->id);
  for (int i = 0; i < spot->cell_count; i++)
    PUSH(finder->arena, *key, cells ? cells[spot->covered[i]] : spot->covered[i]);
  ints_sort(*key);
  return *key;
}

static Finder new_finder(Arena *arena, const Problem *problem) {
  Finder finder = {problem, problem->model->puzzle, arena, .spots.arena = arena};
  Spots spots = problem->model->layout.spots;
  for (int i = 0; i < spots.count; i++)
    keys_add(&finder.spots, spot_key(&finder, spots.items[i], spots.items[i]->kind, NULL));
  return finder;
}

static void begin_map(Finder *finder) {
  int inputs = finder->problem->formula->inputs;
  if (!finder->images)
    finder->images = NEW_ARRAY(finder->arena, int, inputs + 1);
  for (int input = 0; input <= inputs; input++)
    finder->images[input] = input;
  finder->work += 8 * (int64_t)inputs;
}

static bool map_spot(Finder *finder, const Spot *spot, const Kind *kind, const int *cells) {
  int image = keys_find(&finder->spots, spot_key(finder, spot, kind, cells));
  if (image >= 0)
    finder->images[input_of(finder, spot->slot, 1)] =
        input_of(finder, finder->problem->model->layout.spots.items[image]->slot, 1);
  return image >= 0;
}

// The place in a set of a value's image, or -1.
static int64_t find_image(Finder *finder, Value set, const Symmetry *map, Value value,
                          const Sense *sense) {
  Arena *scratch = finder->puzzle->eval->arena;
  ArenaMark mark = arena_mark(scratch);
  int64_t place = items_find(set, classes_image(finder->classes, map, value, sense));
  arena_release(scratch, mark);
  return place;
}

// Takes one unknown to another, and its values to their images.
static bool map_unknown(Finder *finder, int from, int to, const Symmetry *map) {
  enum { VALUES_BETWEEN_POLLS = 1 << 12 };
  const Sense *sense = puzzle_value_sense(finder->puzzle, from);
  const Linear *slots = finder->problem->grounder->slots;
  const int *slot_of = finder->problem->model->unknown_slots;
  Value domain = finder->puzzle->unknowns.items[from].domain,
        other = finder->puzzle->unknowns.items[to].domain;
  bool moves = sense->kind != SENSE_PLAIN || (map->labels && domain.items->form == ITEMS_STORED);
  const Linear *source = &slots[slot_of[from]], *target = &slots[slot_of[to]];
  if (items_count(domain) != items_count(other) || (!moves && !value_equal(domain, other)))
    return false;
  bool is_one_hot = source->choices.count == 1 && source->choices.items[0].count > 2;
  for (int c = 0; c < source->choices.count && !is_one_hot; c++)
    finder->images[lit_variable(source->choices.items[c].lits[1])] =
        lit_variable(target->choices.items[c].lits[1]);
  for (int64_t value = 0; value < items_count(domain) && (moves || is_one_hot); value++) {
    if (value % VALUES_BETWEEN_POLLS == VALUES_BETWEEN_POLLS - 1 &&
        budget_spent(finder->puzzle->budget))
      return false;
    int64_t image = find_image(finder, other, map, items_get(domain, value), sense);
    bool may_flip = finder->flips && items_count(domain) == 2;
    if (image < 0 || (!is_one_hot && !may_flip && image != value))
      return false;
    if (may_flip && source->choices.count)
      finder->flips[input_of(finder, slot_of[from], 1)] = image != value;
    if (is_one_hot)
      finder->images[input_of(finder, slot_of[from], value)] = input_of(finder, slot_of[to], image);
  }
  return true;
}

// NULL if the family has no such member.
static const Kind *map_kind(Finder *finder, const Symmetry *map, const Kind *kind) {
  Value image =
      classes_image(finder->classes, map, value_piece(kind), &(Sense){.kind = SENSE_PIECE});
  return image.kind == VALUE_PIECE ? image.piece : NULL;
}

// As classes.c would map an answer. Returns false if some input has no image.
static bool map_board(Finder *finder, const Classes *classes, const Symmetry *map) {
  const Puzzle *puzzle = finder->puzzle;
  const Model *model = finder->problem->model;
  const Layout *layout = &model->layout;
  finder->classes = classes;
  begin_map(finder);
  int *cells = NEW_ARRAY(finder->arena, int, layout->spots.count ? layout->cell_count : 0);
  for (int i = 0; layout->spots.count && i < layout->cell_count; i++)
    cells[i] = layout_cell_number(model, i / layout->board_cells,
                                  symmetry_apply(map, puzzle->board, layout_cell(model, i)));
  bool maps = true;
  for (int i = 0; maps && i < layout->spots.count; i++) {
    const Kind *kind = map_kind(finder, map, layout->spots.items[i]->kind);
    maps = kind && map_spot(finder, layout->spots.items[i], kind, cells);
  }
  for (int i = 0, first = finder->problem->book.vacancies; first && i < layout->cell_count; i++)
    finder->images[input_of(finder, first + i, 1)] = input_of(finder, first + cells[i], 1);
  for (int i = 0; maps && i < puzzle->unknowns.count; i++) {
    const Unknown *unknown = &puzzle->unknowns.items[i];
    const Binding *array = &puzzle->eval->bindings[unknown->symbol->id];
    const Sense *keys = puzzle->senses[unknown->symbol->id]->key;
    int64_t place = keys ? find_image(finder, array->value, map, unknown->key, keys) : 0;
    maps = place >= 0 && map_unknown(finder, i, array->first + (int)place, map);
  }
  return maps;
}

static void keep_map(Finder *finder) {
  PUSH(finder->arena, finder->found, finder->images);
  finder->images = NULL;
}

static bool is_proved(Finder *finder) {
  bool proved = formula_is_automorphism(finder->problem->formula, finder->images);
  finder->work += proved ? finder->problem->formula->size : finder->problem->formula->size / 16;
  return proved && !budget_spent(finder->puzzle->budget);
}

static void try_map(Finder *finder) {
  enum { FEW = 16 }; // more than generators help to break symmetry
  int inputs = finder->problem->formula->inputs;
  bool is_news = finder->found.count < FEW;
  for (int input = 1; !is_news && input <= inputs; input++)
    is_news = finder->orbits.of[input] != finder->orbits.of[finder->images[input]];
  if (finder->work >= MOST_WORK || !is_news || !is_proved(finder))
    return;
  keep_map(finder);
  if (finder->found.count >= FEW)
    finder->orbits =
        orbits_find(finder->arena, inputs + 1, finder->found, finder->problem->order, inputs);
}

// A filter may tell apart what the formula does not, and a window is not the board.
static bool may_look(const Search *search, const Problem *problem) {
  return problem->filters.count == 0 && !formula_has_structures(problem->formula) &&
         !problem->arrangement->view && !problem->arrangement->is_window &&
         search_uses(search, OPTIMISE_SYMMETRY);
}

Permutations symmetries_of_classes(const Search *search, const Problem *problem) {
  const Classes *classes = &search->classes;
  if (!may_look(search, problem) || classes->group.count < 2)
    return (Permutations){0};
  Finder finder = new_finder(problem->model->arena, problem);
  int64_t work = MOST_WORK_FOR_CLASSES;
  Group *proved = group_new(finder.arena, problem->formula->inputs + 1, finder.found, -1, &work);
  for (int i = 0; i < classes->group.count && finder.work < MOST_WORK_FOR_CLASSES; i++) {
    if (!map_board(&finder, classes, &classes->group.items[i]))
      continue;
    if (!group_has(proved, finder.images)) {
      if (!is_proved(&finder))
        continue;
      group_add(proved, finder.images, &work);
    }
    keep_map(&finder);
  }
  return finder.found;
}

// By variable, the literal that a map makes of it; NULL if some input has no image.
static const Lit *map_literals(Finder *finder, const Classes *classes, const Symmetry *map) {
  int inputs = finder->problem->formula->inputs;
  finder->flips = NEW_ARRAY(finder->arena, bool, inputs + 1);
  if (!map_board(finder, classes, map))
    return NULL;
  Lit *lits = NEW_ARRAY(finder->arena, Lit, inputs + 1);
  for (int input = 0; input <= inputs; input++)
    lits[input] = lit_of(finder->images[input]) | finder->flips[input];
  return lits;
}

bool symmetries_keep_classes(const Search *search, const Problem *problem) {
  Symmetries generators = search->classes.permuted->generators;
  Arena scratch = {.budget = search->budget};
  Finder finder = new_finder(&scratch, problem);
  bool keeps = may_look(search, problem);
  for (int i = 1; keeps && i < generators.count; i++) {
    const Lit *images = map_literals(&finder, &search->classes, &generators.items[i]);
    keeps = images && formula_is_kept_by(problem->formula, images) && !budget_spent(search->budget);
  }
  arena_free(&scratch);
  return keeps;
}

static bool try_exchange(Finder *finder, const Classes *classes, Value labels, int a, int b) {
  Value *images = NEW_ARRAY(finder->arena, Value, classes->puzzle->question->label_sets.count);
  Values list = items_array(finder->arena, labels);
  list.items[a] = items_get(labels, b);
  list.items[b] = items_get(labels, a);
  images[list.items[a].piece->family] = list_from(finder->arena, list);
  Symmetry map = classes->group.items[0];
  map.labels = images;
  bool keeps =
      finder->work < MOST_WORK_FOR_CLASSES && map_board(finder, classes, &map) && is_proved(finder);
  if (keeps)
    keep_map(finder);
  return keeps;
}

// The rules may tell some labels apart. Each is exchanged with the last one that is like it.
static void find_exchanges(Finder *finder, const Classes *classes, Value labels) {
  Ints lasts = {0};
  for (int b = 0; b < items_count(labels) && finder->work < MOST_WORK_FOR_CLASSES; b++) {
    int i = 0;
    while (i < lasts.count && !try_exchange(finder, classes, labels, lasts.items[i], b))
      i++;
    if (i == lasts.count)
      PUSH(finder->arena, lasts, b);
    lasts.items[i] = b;
  }
}

bool symmetries_break_classes(const Search *search, Problem *problem) {
  const Classes *classes = &search->classes;
  if (!may_look(search, problem) || !classes->group.count)
    return false;
  Symmetries maps = classes->permuted ? classes->permuted->board_generators : classes->group;
  Finder finder = new_finder(problem->model->arena, problem);
  Values sets = relabelling_sets(search->puzzle);
  for (int i = 0; i < sets.count; i++)
    find_exchanges(&finder, classes, sets.items[i]);
  for (int i = 1; i < maps.count && finder.work < MOST_WORK_FOR_CLASSES; i++)
    if (map_board(&finder, classes, &maps.items[i]) && is_proved(&finder))
      keep_map(&finder);
  Lits breakers = breakers_make(problem->formula, problem->order, finder.found, true);
  for (int i = 0; i < breakers.count; i++)
    formula_require(problem->formula, LITS(breakers.items[i]));
  return breakers.count > 0;
}

// That the slot to which a map takes this one has the image of its value.
static Term *slot_is_fixed(const Problem *grounded, const Lit *images, int slot, Model *model) {
  const Linear *form = &grounded->grounder->slots[slot];
  const Choice *choice = form->choices.items;
  Term *image = model_slot(model, slot);
  if (form->choices.count == 1) {
    int64_t *values = NEW_ARRAY(model->arena, int64_t, choice->count);
    for (int i = 0; i < choice->count; i++) {
      Lit lit = images[lit_variable(choice->lits[i])] ^ lit_is_negative(choice->lits[i]);
      values[i] = lit_is_negative(lit) ? 0 : grounded->meanings[lit_variable(lit)].weight;
    }
    image = term_table(model->terms, image, values, choice->count);
  }
  int target = grounded->meanings[lit_variable(images[lit_variable(choice->lits[1])])].slot;
  return term_equal(model->terms, model_slot(model, target), image);
}

bool symmetries_require_fixed(const Search *search, const Problem *grounded, const Symmetry *map,
                              Problem *staged) {
  Finder finder = new_finder(staged->model->arena, grounded);
  const Lit *images = map_literals(&finder, &search->classes, map);
  for (int slot = 0; images && slot < grounded->model->slots.count; slot++)
    if (grounded->grounder->slots[slot].choices.count)
      rulebook_add(&staged->book, slot_is_fixed(grounded, images, slot, staged->model));
  return images;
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
    if (map_board(finder, &classes, &classes.group.items[i]))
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
      finder->images[input_of(finder, slots[key], value)] =
          turn & 4 ? input_of(finder, slots[column], row) : input_of(finder, slots[row], column);
    }
  return true;
}

static void try_turns(Finder *finder) {
  const Puzzle *puzzle = finder->puzzle;
  for (int turn = 1; turn < 8; turn *= 2) {
    bool maps = puzzle->unknowns.count > 0;
    begin_map(finder);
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
    begin_map(finder);
    for (int i = 0; i < finder->puzzle->unknowns.count; i++)
      for (int side = 0; side < 2 && size_of(finder, i) == size; side++)
        finder->images[input_of(finder, slots[i], value - side)] =
            input_of(finder, slots[i], value - !side);
    try_map(finder);
  }
}

static void try_exchanging_kinds(Finder *finder) {
  const Layout *layout = &finder->problem->model->layout;
  for (int k = 1; k < finder->puzzle->kinds.count && finder->work < MOST_WORK; k++) {
    bool maps = layout->spots.count && layout->of_kind[k].count &&
                layout->of_kind[k].count == layout->of_kind[k - 1].count;
    if (maps)
      begin_map(finder);
    for (int side = 0; maps && side < 2; side++)
      for (int i = 0; maps && i < layout->of_kind[k].count; i++)
        maps = map_spot(finder, layout->of_kind[k - side].items[i],
                        finder->puzzle->kinds.items[k - !side], NULL);
    if (maps)
      try_map(finder);
  }
}

void symmetries_allow_search(const Search *search, const Problem *problem) {
  if (may_look(search, problem) && search_uses(search, OPTIMISE_AUTOMORPHISMS))
    cases_allow_improving(problem->formula);
}

Permutations symmetries_find(const Search *search, const Problem *problem) {
  const Board *board = problem->model->puzzle->board;
  if (!may_look(search, problem))
    return (Permutations){0};
  Finder finder = new_finder(problem->model->arena, problem);
  if (board && board->kind != BOARD_GRAPH && problem->model->layout.kind == LAYOUT_CELLS)
    try_board_maps(&finder);
  try_turns(&finder);
  try_exchanging_values(&finder);
  try_exchanging_kinds(&finder);
  symmetries_allow_search(search, problem);
  return finder.found;
}
