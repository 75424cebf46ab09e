// The inputs of the formula: one for each value of a variable, and for each way that a piece can
// lie.
#ifndef PZ_PARTS_UNKNOWNS_H
#define PZ_PARTS_UNKNOWNS_H

#include "runtime/looped/pieces.h"
#include "runtime/looped/variables.h"
#include "standalone/parts/bags.h"

enum { MOST_INPUTS = 1 << 22 };

// What an input stands for. One of a route has none of these.
typedef struct {
  Spot *spot;
  Map array; // with the place and the value of one of its variables
  Word place, choice;
} Meaning;

// The rules read unknowns: the variables, and after them what lies on each cell.
typedef struct {
  VECTOR(Meaning) meanings; // by input, from 1
  Words arrays;             // each, and whether its keys and its values are cells
  Bag *cases;               // by unknown
  List *covering;           // by cell: the inputs that do
  Bag occupied;

  bool is_partial; // some unknowns have no value
  Word *picks;     // by unknown: its place among its cases; -1 for none
  Word pending;    // the first unknown that was read and had none; -1 for none
  Words picked;    // in the order in which they were
  Bag found;       // by the tabulation in hand
  Word mark;       // of the memory when that began
  bool was_undefined;
  List guards; // of the rule in hand

  Word rule;       // the number of the one in hand
  uint64_t open;   // a bit for each rule that is not all in the formula
  bool is_doubted; // so that answers must be tested, though no rule is open
  bool takes_clues;
  VECTOR(Lit) clues; // what the rules of this instance give, in a batch
} Grounder;

static inline Grounder *grounder_of(Env *env) { return solver_of(env)->grounder; }

static inline void open_grounder(Env *env) {
  Solver *solver = solver_of(env);
  solver->grounder = take_zeros(env, 1, sizeof(Grounder));
  solver->formula = formula_new(&solver->arena);
  APPEND(env, grounder_of(env)->meanings, (Meaning){0});
}

static inline Word new_input(Env *env, Meaning meaning) {
  if (formula_of(env)->inputs == MOST_INPUTS)
    give_up(env, "the unknowns have too many values");
  APPEND(env, grounder_of(env)->meanings, meaning);
  return formula_input(formula_of(env));
}

static inline void note_array(Env *env, Map array, bool has_cell_keys, bool has_cell_values) {
  APPEND(env, grounder_of(env)->arrays, array);
  APPEND(env, grounder_of(env)->arrays, has_cell_keys);
  APPEND(env, grounder_of(env)->arrays, has_cell_values);
}

// Two values that no map can exchange share one input.
static inline Bag variable_inputs(Env *env, Map array, Word place, bool has_cell_values) {
  Set domain = variable_in(env, array, place)->domain;
  Entries *cases = entries_of(new_bag(env, false));
  cases->values = domain;
  cases->is_whole = true;
  bool is_binary = size(domain) == 2 && !has_cell_values;
  for (Word choice = is_binary; choice < size(domain); choice++) {
    Word lit = new_input(env, (Meaning){.array = array, .place = place, .choice = choice});
    if (is_binary)
      push(env, cases->lits, lit_not((Lit)lit));
    push(env, cases->lits, lit);
  }
  if (!is_binary) {
    formula_some(formula_of(env), lits_in(env, cases->lits));
    formula_single(formula_of(env), lits_in(env, cases->lits));
  }
  return word_for(cases);
}

// Round a board that wraps, a piece may fit the same cells in several ways.
static inline bool lies_as_before(Env *env, const Spot *spot) {
  const Grounder *grounder = grounder_of(env);
  List others = grounder->covering[spot->numbers[0]];
  for (Word i = 0; env->board.wraps_x && i < size(others); i++) {
    const Spot *other = grounder->meanings.item[lit_variable((Lit)item(others, i))].spot;
    if (other->kind == spot->kind && same(env, other->cells, spot->cells))
      return true;
  }
  return false;
}

static inline void piece_inputs(Env *env, Kind kind) {
  for (Word number = 0; number < env->board.area; number++)
    for (Word shape = 0; shape < size(kind_info(env, kind)->shapes); shape++) {
      Spot *spot = numbered_spot(env, kind, shape, number);
      if (!spot->size || lies_as_before(env, spot))
        continue;
      Word lit = new_input(env, (Meaning){.spot = spot});
      for (Word i = 0; i < spot->size; i++)
        push(env, grounder_of(env)->covering[spot->numbers[i]], lit);
    }
}

static inline void make_inputs(Env *env) {
  Grounder *grounder = grounder_of(env);
  Word cells = env->kinds.count ? env->board.area : 0, count = env->variables.count + cells;
  if (cells && !env->board.cell_at)
    give_up(env, "the board is too large");
  grounder->cases = take_zeros(env, count, sizeof(Bag));
  grounder->picks = memset(take_zeros(env, count, sizeof(Word)), -1, sizeof(Word) * (size_t)count);
  grounder->covering = take_zeros(env, cells, sizeof(List));
  for (const Word *array = grounder->arrays.item;
       array < grounder->arrays.item + grounder->arrays.count; array += 3)
    for (Word i = 0; i < size(*array); i++)
      grounder->cases[items_in(*array)->first + i] = variable_inputs(env, *array, i, array[2]);
  for (Word i = 0; i < cells; i++)
    grounder->covering[i] = new_list(env, false);
  for (Kind kind = 1; kind <= env->kinds.count; kind++)
    if (kind_info(env, kind)->is_placed)
      piece_inputs(env, kind);
}

static inline const Spot *spot_of(Env *env, Word lit) {
  return grounder_of(env)->meanings.item[lit_variable((Lit)lit)].spot;
}

// The cases of `at`.
static inline Bag cell_cases(Env *env, Word number) {
  Grounder *grounder = grounder_of(env);
  Bag *known = &grounder->cases[env->variables.count + number];
  if (*known)
    return *known;
  Memory *outer = use_memory(env, &env->lasting);
  Bag cases = new_bag(env, false);
  List inputs = grounder->covering[number];
  add_entry(env, cases, EMPTY, negation(env, any_holds(env, inputs)));
  for (Word i = 0; i < size(inputs); i++)
    add_entry(env, cases, spot_of(env, item(inputs, i))->kind, item(inputs, i));
  entries_of(cases)->is_whole = true;
  *known = merged(env, cases);
  env->memory = outer;
  return *known;
}

static inline Bag occupied_bag(Env *env) {
  Grounder *grounder = grounder_of(env);
  if (!grounder->occupied) {
    Memory *outer = use_memory(env, &env->lasting);
    grounder->occupied = new_bag(env, cells_are_texts(env));
    for (Word i = 0; env->kinds.count && i < env->board.area; i++)
      add_entry(env, grounder->occupied, env->board.cell_at[i],
                any_holds(env, grounder->covering[i]));
    make_set(entries_of(grounder->occupied)->values);
    env->memory = outer;
  }
  return grounder->occupied;
}

static inline Bag cells_bag(Env *env, Kind kind) {
  if (kind == EMPTY)
    return bag_filter(env, sure_items(env, all_cells(env)), occupied_bag(env), false);
  Bag bag = new_bag(env, cells_are_texts(env));
  for (Word i = 0; env->kinds.count && i < env->board.area; i++)
    add_entry(env, bag, env->board.cell_at[i], bag_has(env, cell_cases(env, i), kind));
  make_set(entries_of(bag)->values);
  return bag;
}

// Of every kind if `kind` is -1. `whole` asks for each piece's cells in place of its anchor.
static inline Bag pieces_bag(Env *env, Kind kind, bool whole) {
  Bag bag = new_bag(env, whole || cells_are_texts(env));
  for (int input = 1; input <= formula_of(env)->inputs; input++) {
    const Spot *spot = spot_of(env, lit_of(input));
    if (spot && (kind < 0 || spot->kind == kind))
      add_entry(env, bag, whole ? spot->cells : spot->anchor, lit_of(input));
  }
  return bag;
}

// A cell is attacked if those before it on its ray are empty.
static inline Bag attacked_bag(Env *env, Word cell) {
  Bag bag = new_bag(env, cells_are_texts(env));
  Bag kinds =
      env->kinds.count && on_board(env, cell) ? cell_cases(env, cell_number(env, cell)) : bag;
  for (Word k = kinds == bag ? -1 : bag_size(env, kinds) - 1;
       k >= 0 && bag_item(env, kinds, k) != EMPTY; k--) {
    List rays = rays_from(env, kind_info(env, bag_item(env, kinds, k))->movement, cell);
    for (Word i = 0; i < size(rays); i++) {
      List needs = list_of(env, 1, (Word[]){bag_lit(env, kinds, k)});
      for (Word j = 0; j < size(item(rays, i)); j++) {
        Word target = item(item(rays, i), j);
        add_entry(env, bag, target, all_hold(env, needs));
        push(env, needs, negation(env, bag_has(env, occupied_bag(env), target)));
      }
    }
  }
  return bag;
}

static inline void require_lit(Env *env, Word lit) {
  formula_require(formula_of(env), LITS((Lit)lit));
}

// No two pieces overlap, and pieces that must cover all that they can reach leave nothing empty.
static inline void limit_pieces(Env *env) {
  Word spare = bag_size(env, occupied_bag(env));
  for (Kind kind = 1; kind <= env->kinds.count; kind++) {
    const KindInfo *info = kind_info(env, kind);
    if (!info->is_counted)
      continue;
    require_lit(env,
                is_among(env, number_of_items(env, pieces_bag(env, kind, false)), info->counts));
    Word fewest = size(info->counts) ? greater(item(info->counts, 0), 0) : 0;
    spare -= lesser(fewest, env->board.area + 1) * size(item(info->shapes, 0));
  }
  for (Word i = 0; env->kinds.count && i < env->board.area; i++) {
    List inputs = grounder_of(env)->covering[i];
    formula_single(formula_of(env), lits_in(env, inputs));
    if (spare <= 0 && size(inputs))
      formula_some(formula_of(env), spare ? (Lits){0} : lits_in(env, inputs));
  }
}

// Sets the variables and the pieces of an answer.
static inline void load_inputs(Env *env, const int *inputs, int count) {
  const Meaning *meanings = grounder_of(env)->meanings.item;
  clear_position(env);
  for (Word i = 0; i < env->variables.count; i++)
    choose(env, i, 0);
  for (const int *input = inputs; input < inputs + count; input++)
    if (meanings[*input].array)
      choose(env, items_in(meanings[*input].array)->first + meanings[*input].place,
             meanings[*input].choice);
  for (Word number = 0; env->kinds.count && number < env->board.area; number++)
    for (const int *input = inputs; input < inputs + count; input++)
      if (meanings[*input].spot && meanings[*input].spot->numbers[0] == number)
        add_spot(env, meanings[*input].spot);
}

#endif
