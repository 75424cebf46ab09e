// A map is shown to be a symmetry by rewriting the rules with it. Terms are hash-consed, so the
// rules are the same if the results are the same pointers.
#include "compiler/middle/analyse/symmetries.h"

#include "compiler/meaning/board/symmetry.h"
#include "compiler/middle/analyse/domain.h"
#include "compiler/middle/analyse/valuation.h"
#include "compiler/middle/model/layout.h"
#include "compiler/middle/term/rewrite.h"

enum { MOST_MAPS = 48, MOST_CELLS = WIDEST_DOMAIN - 1, MOST_ACTIONS_TO_MAP = 200000 };

typedef struct {
  Model *model;
  const Symmetry *symmetry;
  SlotMap map;
} Mapper;

static Value image_of(const Mapper *mapper, Value cell) {
  return symmetry_apply(mapper->symmetry, mapper->model->puzzle->board, cell);
}

static const Spot *image_of_spot(const Mapper *mapper, const Spot *spot) {
  const Model *model = mapper->model;
  Values cells = items_array(model->arena, spot->cells);
  for (int i = 0; i < cells.count; i++)
    cells.items[i] = image_of(mapper, cells.items[i]);
  Value covered = set_from(model->arena, cells);
  Spots there = model->layout.covering[items_find(model->puzzle->board->cells, cells.items[0])];
  for (int i = 0; i < there.count; i++)
    if (there.items[i]->kind == spot->kind && value_equal(there.items[i]->cells, covered))
      return there.items[i];
  return NULL;
}

static int64_t *values_of(Mapper *mapper, int slot) {
  int64_t size = mapper->model->slots.items[slot].size;
  if (!mapper->map.values[slot]) {
    mapper->map.values[slot] = NEW_ARRAY(mapper->model->arena, int64_t, size);
    for (int64_t value = 0; value < size; value++)
      mapper->map.values[slot][value] = value;
  }
  return mapper->map.values[slot];
}

// All the pieces of a slot must go to one slot.
static bool map_pieces(Mapper *mapper) {
  Spots spots = mapper->model->layout.spots;
  for (int i = 0; i < spots.count; i++) {
    const Spot *spot = spots.items[i], *image = image_of_spot(mapper, spot);
    if (!image || (i > 0 && spots.items[i - 1]->slot == spot->slot &&
                   mapper->map.slots[spot->slot] != image->slot))
      return false;
    mapper->map.slots[spot->slot] = image->slot;
    if (image->code != spot->code)
      values_of(mapper, spot->slot)[spot->code] = image->code;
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
      mapper->map.slots[slot] = model->unknown_slots[i];
  for (int64_t i = 0, size = items_count(unknown->domain); size <= WIDEST_DOMAIN && i < size; i++) {
    Value value = items_get(unknown->domain, i);
    if (is_cell(model, value))
      values_of(mapper, slot)[i] = items_find(unknown->domain, image_of(mapper, value));
  }
}

static bool permutes_values(const Model *model, const SlotMap *map, int slot) {
  Domain seen = {0};
  for (int64_t i = 0; map->values[slot] && i < model->slots.items[slot].size; i++) {
    if (map->values[slot][i] < 0 || domain_has(&seen, map->values[slot][i]))
      return false;
    domain_add(&seen, map->values[slot][i]);
  }
  return true;
}

// A slot that never changes must go to one that has the image of its value.
static bool is_one_to_one(const Model *model, const SlotMap *map) {
  bool *taken = NEW_ARRAY(model->arena, bool, model->slots.count);
  for (int i = 0; i < model->slots.count; i++) {
    const Slot *slot = &model->slots.items[i], *image = &model->slots.items[map->slots[i]];
    if (taken[map->slots[i]] || slot->size != image->size || slot->bits != image->bits ||
        (slot->size > WIDEST_DOMAIN && (map->slots[i] != i || map->values[i])) ||
        !permutes_values(model, map, i) ||
        (!slot->bits && slot_map_value(map, i, slot->term->value) != image->term->value))
      return false;
    taken[map->slots[i]] = true;
  }
  return true;
}

static SlotMap identity(const Model *model) {
  SlotMap map = {NEW_ARRAY(model->arena, int, model->slots.count),
                 NEW_ARRAY(model->arena, int64_t *, model->slots.count)};
  for (int i = 0; i < model->slots.count; i++)
    map.slots[i] = i;
  return map;
}

static bool map_slots(Mapper *mapper) {
  const Model *model = mapper->model;
  for (int i = 0; i < model->puzzle->unknowns.count; i++)
    if (model->puzzle->unknowns.items[i].symbol->kind != SYMBOL_FIND)
      map_variable(mapper, i);
  for (int cell = 0; model->last_slot >= 0 && cell < model->layout.cell_count; cell++)
    values_of(mapper, model->last_slot)[cell + 1] =
        layout_cell_code(model, image_of(mapper, items_get(model->puzzle->board->cells, cell)));
  return map_pieces(mapper) && is_one_to_one(model, &mapper->map);
}

// Whether `first` and then `second` do what `whole` does.
static bool compose_to(const Model *model, const SlotMap *first, const SlotMap *second,
                       const SlotMap *whole) {
  for (int slot = 0; slot < model->slots.count; slot++) {
    int between = first->slots[slot];
    if (second->slots[between] != whole->slots[slot])
      return false;
    bool has_values = first->values[slot] || second->values[between] || whole->values[slot];
    for (int64_t i = 0; has_values && i < model->slots.items[slot].size; i++)
      if (slot_map_value(second, between, slot_map_value(first, slot, i)) !=
          slot_map_value(whole, slot, i))
        return false;
  }
  return true;
}

static bool has_product(const Model *model, SlotMaps maps, const SlotMap *a, const SlotMap *b) {
  for (int i = 0; i < maps.count; i++)
    if (compose_to(model, a, b, &maps.items[i]))
      return true;
  return false;
}

SlotMaps symmetries_of_board(Model *model) {
  const Board *board = model->puzzle->board;
  SlotMaps maps = {0};
  PUSH(model->arena, maps, identity(model));
  if (!board || model->layout.kind != LAYOUT_CELLS || model->layout.cell_count > MOST_CELLS ||
      model->layout.cell_count == 0)
    return maps;
  Symmetries group = symmetry_group(model->arena, board, (Motions){true, true, board_wraps(board)});
  if (group.count > 4 * MOST_MAPS && board_wraps(board))
    group = symmetry_group(model->arena, board, (Motions){true, true, false});
  for (int i = 1; i < group.count && group.count <= 4 * MOST_MAPS && maps.count < MOST_MAPS; i++) {
    Mapper mapper = {model, &group.items[i], identity(model)};
    if (map_slots(&mapper) && !has_product(model, maps, &mapper.map, &maps.items[0]))
      PUSH(model->arena, maps, mapper.map);
  }
  return maps;
}

SlotMaps symmetries_if_closed(const Model *model, SlotMaps maps) {
  for (int i = 1; i < maps.count; i++)
    for (int j = 1; j < maps.count; j++)
      if (!has_product(model, maps, &maps.items[i], &maps.items[j]))
        maps.count = 1;
  return maps;
}

typedef struct {
  Model *model;
  const SlotMap *map;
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
    values[slot_map_value(imaging->map, slot, i)] =
        valuation_with(imaging->valuation, term, slot, i);
  return term_table(rewrite->terms, model_slot(imaging->model, imaging->map->slots[slot]), values,
                    (int)size);
}

// A term that stands for a list of terms, and is never evaluated.
static Term *bundle(Terms *terms, TermList parts) {
  return term_intern(
      terms,
      (TermParts){.op = TERM_WHICH, .low = -1, .operands = parts.items, .count = parts.count});
}

static Term *image_of_action(Rewrite *rewrite, const Action *action) {
  const Imaging *imaging = rewrite->context;
  Terms *terms = rewrite->terms;
  TermList parts = {0};
  for (int i = 0; i < action->updates.count; i++) {
    Update update = action->updates.items[i];
    Term *value = rewrite_term(rewrite, update.value);
    if (imaging->map->values[update.slot])
      value = term_table(terms, value, imaging->map->values[update.slot],
                         (int)imaging->model->slots.items[update.slot].size);
    Term *pair[] = {term_const(terms, imaging->map->slots[update.slot]), value};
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
SlotMaps symmetries_of_rules(Model *model, SlotMaps candidates) {
  SlotMaps kept = {0};
  PUSH(model->arena, kept, candidates.items[0]);
  if (candidates.count == 1 || model->reactions.count || model->sites.count ||
      model->moves.count > MOST_ACTIONS_TO_MAP / candidates.count)
    return kept;
  Valuation valuation = valuation_new(model);
  Term *rules = image_of_rules((Imaging){model, &candidates.items[0], &valuation});
  for (int i = 1; i < candidates.count && !budget_spent(model->puzzle->budget); i++)
    if (image_of_rules((Imaging){model, &candidates.items[i], &valuation}) == rules)
      PUSH(model->arena, kept, candidates.items[i]);
  return kept;
}
