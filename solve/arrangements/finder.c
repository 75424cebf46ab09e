#include "solve/arrangements/finder.h"

#include "compiler/forms/symmetry/automorphism.h"
#include "compiler/middle/model/layout.h"

int finder_input(const Finder *finder, int slot, int64_t value) {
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

Finder finder_new(Arena *arena, const Problem *problem) {
  Finder finder = {problem, problem->model->puzzle, arena, .spots.arena = arena};
  Spots spots = problem->model->layout.spots;
  for (int i = 0; i < spots.count; i++)
    keys_add(&finder.spots, spot_key(&finder, spots.items[i], spots.items[i]->kind, NULL));
  return finder;
}

void finder_begin_map(Finder *finder) {
  int inputs = finder->problem->formula->inputs;
  if (!finder->images)
    finder->images = NEW_ARRAY(finder->arena, int, inputs + 1);
  for (int input = 0; input <= inputs; input++)
    finder->images[input] = input;
  finder->work += 8 * (int64_t)inputs;
}

bool finder_map_spot(Finder *finder, const Spot *spot, const Kind *kind, const int *cells) {
  int image = keys_find(&finder->spots, spot_key(finder, spot, kind, cells));
  if (image >= 0)
    finder->images[finder_input(finder, spot->slot, 1)] =
        finder_input(finder, finder->problem->model->layout.spots.items[image]->slot, 1);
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
      finder->flips[finder_input(finder, slot_of[from], 1)] = image != value;
    if (is_one_hot)
      finder->images[finder_input(finder, slot_of[from], value)] =
          finder_input(finder, slot_of[to], image);
  }
  return true;
}

// NULL if the family has no such member.
static const Kind *map_kind(Finder *finder, const Symmetry *map, const Kind *kind) {
  Value image =
      classes_image(finder->classes, map, value_piece(kind), &(Sense){.kind = SENSE_PIECE});
  return image.kind == VALUE_PIECE ? image.piece : NULL;
}

bool finder_map_board(Finder *finder, const Classes *classes, const Symmetry *map) {
  const Puzzle *puzzle = finder->puzzle;
  const Model *model = finder->problem->model;
  const Layout *layout = &model->layout;
  finder->classes = classes;
  finder_begin_map(finder);
  int *cells = NEW_ARRAY(finder->arena, int, layout->spots.count ? layout->cell_count : 0);
  for (int i = 0; layout->spots.count && i < layout->cell_count; i++)
    cells[i] = layout_cell_number(model, i / layout->board_cells,
                                  symmetry_apply(map, puzzle->board, layout_cell(model, i)));
  bool maps = true;
  for (int i = 0; maps && i < layout->spots.count; i++) {
    const Kind *kind = map_kind(finder, map, layout->spots.items[i]->kind);
    maps = kind && finder_map_spot(finder, layout->spots.items[i], kind, cells);
  }
  for (int i = 0, first = finder->problem->book.vacancies; first && i < layout->cell_count; i++)
    finder->images[finder_input(finder, first + i, 1)] = finder_input(finder, first + cells[i], 1);
  for (int i = 0; maps && i < puzzle->unknowns.count; i++) {
    const Unknown *unknown = &puzzle->unknowns.items[i];
    const Binding *array = &puzzle->eval->bindings[unknown->symbol->id];
    const Sense *keys = puzzle->senses[unknown->symbol->id]->key;
    int64_t place = keys ? find_image(finder, array->value, map, unknown->key, keys) : 0;
    maps = place >= 0 && map_unknown(finder, i, array->first + (int)place, map);
  }
  return maps;
}

void finder_keep(Finder *finder) {
  PUSH(finder->arena, finder->found, finder->images);
  finder->images = NULL;
}

bool finder_proves(Finder *finder) {
  bool proved = formula_is_automorphism(finder->problem->formula, finder->images);
  finder->work += proved ? finder->problem->formula->size : finder->problem->formula->size / 16;
  return proved && !budget_spent(finder->puzzle->budget);
}

// A filter may tell apart what the formula does not, and a window is not the board.
bool finder_may_look(const Search *search, const Problem *problem) {
  return problem->filters.count == 0 && !formula_has_structures(problem->formula) &&
         !problem->arrangement->view && !problem->arrangement->is_window &&
         search_uses(search, OPTIMISE_SYMMETRY);
}
