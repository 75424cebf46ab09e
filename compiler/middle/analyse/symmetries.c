// A map is shown to be a symmetry by rewriting the rules with it. Terms are hash-consed, so the
// rules are the same if the results are the same pointers.
#include "compiler/middle/analyse/symmetries.h"

#include <string.h>

#include "base/group/group.h"
#include "compiler/meaning/board/symmetry.h"
#include "compiler/middle/analyse/domain.h"
#include "compiler/middle/analyse/valuation.h"
#include "compiler/middle/model/layout.h"
#include "compiler/middle/term/rewrite.h"

enum { MOST_MAPS = 48, MOST_CANDIDATES = 4 * MOST_MAPS };
enum { MOST_CELLS = WIDEST_DOMAIN - 1, MOST_ACTIONS_TO_MAP = 200000 };

typedef struct {
  Model *model;
  const Symmetry *symmetry;
  int *map; // until it is finished, the point of a value holds the value that it becomes
  bool has_failed;
} Mapper;

static int degree_of(const Model *model) {
  int degree = model->slots.count;
  for (int i = 0; i < model->slots.count; i++)
    degree += model->slots.items[i].first_point ? (int)model->slots.items[i].size : 0;
  return degree;
}

static Value image_of(const Mapper *mapper, Value cell) {
  return symmetry_apply(mapper->symmetry, mapper->model->puzzle->board, cell);
}

static const Spot *image_of_spot(const Mapper *mapper, const Spot *spot) {
  const Model *model = mapper->model;
  Values cells = items_array(model->arena, spot->cells);
  for (int i = 0; i < cells.count; i++)
    cells.items[i] = image_of(mapper, cells.items[i]);
  Value covered = set_from(model->arena, cells);
  Spots there =
      model->layout.covering[layout_cell_number(model, spot->kind->layer, cells.items[0])];
  for (int i = 0; i < there.count; i++)
    if (there.items[i]->kind == spot->kind && value_equal(there.items[i]->cells, covered))
      return there.items[i];
  return NULL;
}

static void map_value(Mapper *mapper, int slot, int64_t value, int64_t image) {
  int first = mapper->model->slots.items[slot].first_point;
  if (first)
    mapper->map[first + value] = (int)image;
  mapper->has_failed |= !first;
}

// All the pieces of a slot must go to one slot.
static bool map_pieces(Mapper *mapper) {
  Spots spots = mapper->model->layout.spots;
  for (int i = 0; i < spots.count; i++) {
    const Spot *spot = spots.items[i], *image = image_of_spot(mapper, spot);
    if (!image ||
        (i > 0 && spots.items[i - 1]->slot == spot->slot && mapper->map[spot->slot] != image->slot))
      return false;
    mapper->map[spot->slot] = image->slot;
    if (image->code != spot->code)
      map_value(mapper, spot->slot, spot->code, image->code);
  }
  return true;
}

static bool is_cell(const Model *model, Value value) {
  return value_defined(value) && value.kind == items_get(model->puzzle->board->cells, 0).kind &&
         board_has(model->puzzle->board, value);
}

// A guess, since a number need not be a point of a graph: the rules will show whether it was right.
static void map_variable(Mapper *mapper, int index) {
  const Model *model = mapper->model;
  const Puzzle *puzzle = model->puzzle;
  const Unknown *unknown = &puzzle->unknowns.items[index];
  int slot = model->unknown_slots[index];
  Value key = is_cell(model, unknown->key) ? image_of(mapper, unknown->key) : UNDEFINED;
  for (int i = 0; value_defined(key) && i < puzzle->unknowns.count; i++)
    if (puzzle->unknowns.items[i].symbol == unknown->symbol &&
        value_equal(puzzle->unknowns.items[i].key, key))
      mapper->map[slot] = model->unknown_slots[i];
  for (int64_t i = 0, size = items_count(unknown->domain); size <= WIDEST_DOMAIN && i < size; i++) {
    Value value = items_get(unknown->domain, i);
    if (is_cell(model, value))
      map_value(mapper, slot, i, items_find(unknown->domain, image_of(mapper, value)));
  }
}

// Returns whether the map is one to one. A slot that never changes must go to one that has the
// image of its value.
static bool finish_map(const Model *model, int *map, bool *taken) {
  for (int i = 0; i < model->slots.count; i++) {
    const Slot *slot = &model->slots.items[i], *image = &model->slots.items[map[i]];
    if (taken[map[i]] || slot->size != image->size || slot->bits != image->bits ||
        (!slot->first_point && map[i] != i))
      return false;
    taken[map[i]] = true;
    for (int value = 0; slot->first_point && value < slot->size; value++) {
      int *point = &map[slot->first_point + value];
      if (*point < 0 || taken[image->first_point + *point])
        return false;
      *point += image->first_point;
      taken[*point] = true;
    }
    if (!slot->bits && symmetry_value(model, map, i, slot->term->value) != image->term->value)
      return false;
  }
  return true;
}

// NULL if the states have no such map.
static Permutation map_states(Model *model, const Symmetry *symmetry, int degree) {
  Mapper mapper = {model, symmetry, permutation_identity(model->arena, degree), false};
  for (int i = 0; i < model->slots.count; i++)
    for (int value = 0; model->slots.items[i].first_point && value < model->slots.items[i].size;
         value++)
      map_value(&mapper, i, value, value);
  for (int i = 0; i < model->puzzle->unknowns.count; i++)
    if (model->puzzle->unknowns.items[i].symbol->kind != SYMBOL_FIND)
      map_variable(&mapper, i);
  for (int cell = 0; model->last_slot >= 0 && cell < model->layout.cell_count; cell++)
    map_value(&mapper, model->last_slot, cell + 1,
              layout_cell_code(model, cell / model->layout.board_cells,
                               image_of(&mapper, layout_cell(model, cell))));
  return map_pieces(&mapper) && !mapper.has_failed &&
                 finish_map(model, mapper.map, NEW_ARRAY(model->arena, bool, degree))
             ? mapper.map
             : NULL;
}

static Symmetries candidates_of(Arena *arena, const Board *board, bool takes_subgroup) {
  if (board->kind == BOARD_GRAPH)
    return symmetry_of_graph(arena, board, MOST_CANDIDATES, takes_subgroup);
  Symmetries group = symmetry_group(arena, board, (Motions){true, true, board_wraps(board)});
  return group.count > MOST_CANDIDATES ? symmetry_group(arena, board, (Motions){true, true, false})
                                       : group;
}

Permutations symmetries_of_board(Model *model, bool takes_subgroup) {
  const Board *board = model->puzzle->board;
  bool has_maps = board && model->layout.kind == LAYOUT_CELLS &&
                  model->layout.board_cells <= MOST_CELLS && model->layout.cell_count > 0;
  int degree = model->slots.count;
  for (Slot *slot = model->slots.items; slot < model->slots.items + model->slots.count; slot++) {
    slot->first_point = has_maps && slot->size <= WIDEST_DOMAIN ? degree : 0;
    degree += slot->first_point ? (int)slot->size : 0;
  }
  Permutations maps = {0};
  PUSH(model->arena, maps, permutation_identity(model->arena, degree));
  Symmetries group =
      has_maps ? candidates_of(model->arena, board, takes_subgroup) : (Symmetries){0};
  for (int i = 1; i < group.count && maps.count < MOST_MAPS; i++) {
    Permutation map = map_states(model, &group.items[i], degree);
    for (int j = 0; map && j < maps.count; j++)
      map = memcmp(map, maps.items[j], sizeof(int) * (size_t)degree) ? map : NULL;
    if (map)
      PUSH(model->arena, maps, map);
  }
  return maps;
}

Permutations symmetries_as_group(const Model *model, Permutations maps, bool takes_subgroup) {
  if (maps.count < 2)
    return maps;
  Arena scratch = {.budget = model->arena->budget};
  int64_t work = INT64_MAX;
  Group *group = group_new(&scratch, degree_of(model), maps, -1, &work);
  if (group_order(group) != (uint64_t)maps.count) {
    for (maps.count = takes_subgroup ? maps.count : 1;
         group_order(group = group_new(&scratch, group->degree, maps, -1, &work)) > MOST_MAPS;)
      maps.count--;
    maps = group_elements(model->arena, group);
  }
  arena_free(&scratch);
  return maps;
}

typedef struct {
  Model *model;
  Permutation map;
  Valuation *valuation;
} Imaging;

// What reads one slot becomes a table of it, so that all its spellings come out alike.
static Term *image_of_term(Rewrite *rewrite, Term *term) {
  const Imaging *imaging = rewrite->context;
  int slot = term_only_slot(term);
  if (slot < 0 || imaging->model->slots.items[slot].size > WIDEST_DOMAIN)
    return NULL;
  int64_t values[WIDEST_DOMAIN] = {0}, size = imaging->model->slots.items[slot].size;
  for (int64_t i = 0; i < size; i++)
    values[symmetry_value(imaging->model, imaging->map, slot, i)] =
        valuation_with(imaging->valuation, term, slot, i);
  return term_table(rewrite->terms, model_slot(imaging->model, imaging->map[slot]), values,
                    (int)size);
}

// A term that stands for a list of terms, and is never evaluated.
static Term *bundle(Terms *terms, TermList parts) {
  return term_intern(
      terms,
      (TermParts){.op = TERM_WHICH, .low = -1, .operands = parts.items, .count = parts.count});
}

static Term *image_of_value(const Imaging *imaging, int slot, Term *value) {
  const Model *model = imaging->model;
  int64_t images[WIDEST_DOMAIN], size = model->slots.items[slot].size;
  bool changes = false;
  for (int64_t i = 0; size <= WIDEST_DOMAIN && i < size; i++) {
    images[i] = symmetry_value(model, imaging->map, slot, i);
    changes |= images[i] != i;
  }
  return changes ? term_table(model->terms, value, images, (int)size) : value;
}

static Term *image_of_action(Rewrite *rewrite, const Action *action) {
  const Imaging *imaging = rewrite->context;
  Terms *terms = rewrite->terms;
  TermList parts = {0};
  for (int i = 0; i < action->updates.count; i++) {
    Update update = action->updates.items[i];
    Term *value = image_of_value(imaging, update.slot, rewrite_term(rewrite, update.value));
    Term *pair[] = {term_const(terms, imaging->map[update.slot]), value};
    PUSH(terms->arena, parts, bundle(terms, (TermList){pair, 2, 2}));
  }
  term_sort(parts);
  PUSH(terms->arena, parts, rewrite_term(rewrite, action->guard));
  for (Measure measure = 0; measure < MEASURES; measure++)
    if (measure != MEASURE_PLAYS || imaging->model->last_slot >= 0)
      PUSH(terms->arena, parts, rewrite_term(rewrite, action->gains[measure]));
  return bundle(terms, parts);
}

static Term *image_of_rules(Imaging imaging) {
  Model *model = imaging.model;
  Rewrite rewrite = rewrite_begin(model->terms);
  rewrite.hook = image_of_term;
  rewrite.context = &imaging;
  TermList parts = {0};
  for (int i = 0; i < model->moves.count; i++)
    PUSH(model->arena, parts, image_of_action(&rewrite, &model->moves.items[i]));
  term_sort(parts);
  Term *conditions[] = {model->always, model->goal, model->accept};
  for (int i = 0; i < COUNT_OF(conditions); i++)
    PUSH(model->arena, parts, rewrite_term(&rewrite, conditions[i]));
  return bundle(model->terms, parts);
}

// `auto` moves are tried in an order that no symmetry keeps.
Permutations symmetries_of_rules(Model *model, Permutations candidates) {
  Permutations kept = {0};
  PUSH(model->arena, kept, candidates.items[0]);
  if (candidates.count == 1 || model->reactions.count || model->sites.count ||
      model->moves.count > MOST_ACTIONS_TO_MAP / candidates.count)
    return kept;
  Valuation valuation = valuation_new(model);
  Term *rules = image_of_rules((Imaging){model, candidates.items[0], &valuation});
  for (int i = 1; i < candidates.count && !budget_spent(model->puzzle->budget); i++)
    if (image_of_rules((Imaging){model, candidates.items[i], &valuation}) == rules)
      PUSH(model->arena, kept, candidates.items[i]);
  return kept;
}
