// What the board's symmetries do to the inputs, and the order in which those are decided.
#ifndef PZ_PARTS_INPUT_MAPS_H
#define PZ_PARTS_INPUT_MAPS_H

#include "base/group/permutation.h"
#include "standalone/parts/maps.h"
#include "standalone/parts/rules.h"
#include "standalone/parts/unknowns.h"

// Whether the array's keys (1) or its values (2) are cells.
static inline bool has_cells(Env *env, Map array, int which) {
  const Word *noted = grounder_of(env)->arrays.item;
  while (*noted != array)
    noted += 3;
  return noted[which];
}

// The place of an item's image in its set; -1 if it has none there.
static inline Word mapped_place(Env *env, Map map, Set cells, Word place) {
  Word cell = item(cells, place);
  return on_board(env, cell) ? place_of_key(env, cells, look_up(env, map, cell)) : -1;
}

static inline int mapped_variable(Env *env, Map map, Meaning meaning) {
  Map array = meaning.array;
  Word value = item(variable_in(env, array, meaning.place)->domain, meaning.choice);
  Word place = has_cells(env, array, 1) ? mapped_place(env, map, keys_of(array), meaning.place)
                                        : meaning.place;
  bool is_alike = place >= 0 && (has_cells(env, array, 2) ||
                                 same(env, variable_in(env, array, place)->domain,
                                      variable_in(env, array, meaning.place)->domain));
  if (MOTIONS && (!is_alike || (has_cells(env, array, 2) && !on_board(env, value))))
    give_up(env, "the maps of 'up to' do not keep the keys and the domains of an array");
  if (!is_alike || (has_cells(env, array, 2) && !on_board(env, value)))
    return -1;
  Word lit = bag_has(env, grounder_of(env)->cases[items_in(array)->first + place],
                     has_cells(env, array, 2) ? look_up(env, map, value) : value);
  return lit_is_negative((Lit)lit) ? -1 : lit_variable((Lit)lit);
}

static inline int mapped_piece(Env *env, Map map, const Spot *spot) {
  List images = new_list(env, false);
  for (Word i = 0; i < spot->size; i++)
    push(env, images, look_up(env, map, item(spot->cells, i)));
  List others = grounder_of(env)->covering[cell_number(env, item(make_set(images), 0))];
  for (Word i = 0; i < size(others); i++) {
    const Spot *other = spot_of(env, item(others, i));
    if (other->kind == spot->kind && other->anchor == item(images, 0) &&
        same(env, other->cells, images))
      return lit_variable((Lit)item(others, i));
  }
  return -1;
}

// The image of each input, or -1 where it has none. `is_whole` is cleared if one has none.
static inline Permutation mapped_inputs(Env *env, Map map, bool *is_whole) {
  const Grounder *grounder = grounder_of(env);
  int *images = NEW_ARRAY(&solver_of(env)->arena, int, grounder->meanings.count);
  Memory *outer = use_memory(env, &env->scratch);
  for (Word input = 1, mark = scratch_mark(env); input < grounder->meanings.count; input++) {
    Meaning meaning = grounder->meanings.item[input];
    images[input] =
        meaning.spot ? mapped_piece(env, map, meaning.spot) : mapped_variable(env, map, meaning);
    *is_whole &= images[input] > 0;
    release(env, mark);
  }
  env->memory = outer;
  return images;
}

// Cells are taken along the board's longest side.
static inline Word rank_of_cell(Env *env, Point cell) {
  const Board *board = &env->board;
  Word number = cell_number(env, cell), x = number % board->width, row = number / board->width;
  Word along[3][2] = {
      {row / board->height, board->depth}, {row % board->height, board->height}, {x, board->width}};
  Word rank = 0;
  for (int taken = 0; taken < 3; taken++) {
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
      longest = along[axis][1] > along[longest][1] ? axis : longest;
    rank = rank * along[longest][1] + along[longest][0];
    along[longest][1] = 0;
  }
  return rank;
}

// An input that has no cell comes before all that have.
static inline Word rank_of_input(Env *env, Meaning meaning) {
  if (meaning.array && has_cells(env, meaning.array, 1)) {
    Word key = item(keys_of(meaning.array), meaning.place);
    return on_board(env, key) ? 1 + rank_of_cell(env, key) : 0;
  }
  Word least = meaning.spot ? env->board.area : -1;
  for (Word i = 0; meaning.spot && i < meaning.spot->size; i++)
    least = lesser(least, rank_of_cell(env, item(meaning.spot->cells, i)));
  return 1 + least;
}

static inline const int *order_inputs(Env *env) {
  const Grounder *grounder = grounder_of(env);
  bool has_box = env->board.width > 0 && env->board.area <= SMALL_BOARD;
  RowBuilder ranks = {.arena = &solver_of(env)->arena};
  for (int input = 1; input < grounder->meanings.count; input++)
    rows_add(&ranks, has_box ? (int)rank_of_input(env, grounder->meanings.item[input]) : 0, input);
  return rows_finish(ranks.arena, &ranks, has_box ? (int)env->board.area + 1 : 1).items;
}

#endif
