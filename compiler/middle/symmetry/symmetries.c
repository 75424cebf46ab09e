#include "compiler/middle/symmetry/symmetries.h"

#include <string.h>

#include "base/group/group.h"
#include "compiler/meaning/board/symmetry.h"
#include "compiler/middle/analyse/domain.h"
#include "compiler/middle/model/layout.h"

enum { MOST_CANDIDATES = 4 * MOST_MAPS, MOST_CELLS = WIDEST_DOMAIN - 1 };

typedef struct {
  Model *model;
  const Symmetry *symmetry;
  int *map; // until it is finished, the point of a value holds the value that it becomes
  bool has_failed;
} Mapper;

int symmetries_degree(const Model *model) {
  int degree = model->slots.count;
  for (int i = 0; i < model->slots.count; i++)
    degree += model->slots.items[i].first_point ? (int)model->slots.items[i].size : 0;
  return degree;
}

int symmetries_number_points(Model *model) {
  int degree = model->slots.count;
  for (Slot *slot = model->slots.items; slot < model->slots.items + model->slots.count; slot++) {
    slot->first_point =
        model->layout.kind == LAYOUT_CELLS && slot->size <= WIDEST_DOMAIN ? degree : 0;
    degree += slot->first_point ? (int)slot->size : 0;
  }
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
  int degree = symmetries_number_points(model);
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

Permutation symmetries_compose(const Model *model, Permutation first, Permutation second) {
  int degree = symmetries_degree(model), *both = NEW_ARRAY(model->arena, int, degree);
  for (int i = 0; i < degree; i++)
    both[i] = second[first[i]];
  return both;
}

Permutations symmetries_as_group(const Model *model, Permutations maps, bool takes_subgroup) {
  if (maps.count < 2)
    return maps;
  Arena scratch = {.budget = model->arena->budget};
  int64_t work = INT64_MAX;
  Group *group = group_new(&scratch, symmetries_degree(model), maps, -1, &work);
  if (group_order(group) != (uint64_t)maps.count) {
    for (maps.count = takes_subgroup ? maps.count : 1;
         group_order(group = group_new(&scratch, group->degree, maps, -1, &work)) > MOST_MAPS;)
      maps.count--;
    maps = group_elements(model->arena, group);
  }
  arena_free(&scratch);
  return maps;
}

Permutations symmetries_list_group(const Model *model, Permutations generators) {
  Arena scratch = {.budget = model->arena->budget};
  int64_t work = INT64_MAX;
  const Group *group = group_new(&scratch, symmetries_degree(model), generators, -1, &work);
  Permutations maps =
      group_order(group) <= MOST_MAPS ? group_elements(model->arena, group) : (Permutations){0};
  arena_free(&scratch);
  return maps;
}
