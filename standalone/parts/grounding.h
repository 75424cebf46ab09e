// Putting rules into the formula. What reads only a few unknowns is tried for each of their values.
#ifndef PZ_PARTS_GROUNDING_H
#define PZ_PARTS_GROUNDING_H

#include "runtime/looped/routes.h"
#include "standalone/parts/unknowns.h"

enum { MOST_TRIES = 1 << 16 };

// Whether the unknown has a value. The first that has none is noted.
static inline bool may_read(Env *env, Word unknown) {
  Grounder *grounder = grounder_of(env);
  if (!grounder || !grounder->is_partial || grounder->picks[unknown] >= 0)
    return true;
  grounder->pending = grounder->pending < 0 ? unknown : grounder->pending;
  return undefined(env);
}

// The rules read unknowns through these five.
static inline Word read_value(Env *env, Map array) {
  return may_read(env, items_in(array)->first) ? item(array, 0) : 0;
}

static inline Word read_item(Env *env, Map array, Word key) {
  Word place = place_of_key(env, keys_of(array), key);
  return place >= 0 && may_read(env, items_in(array)->first + place) ? item(array, place)
                                                                     : undefined(env);
}

static inline Map read_array(Env *env, Map array) {
  for (Word i = 0; i < size(array); i++)
    may_read(env, items_in(array)->first + i);
  return array;
}

static inline Kind read_kind(Env *env, Word cell) {
  if (!grounder_of(env)->is_partial || !env->kinds.count || !on_board(env, cell))
    return kind_at(env, cell);
  Word number = cell_number(env, cell), unknown = env->variables.count + number;
  return may_read(env, unknown)
             ? bag_item(env, cell_cases(env, number), grounder_of(env)->picks[unknown])
             : EMPTY;
}

static inline List read_track(Env *env, Route route) {
  return env->trails.count ? track_of(env, route) : undefined(env);
}

// For what has no bag.
static inline Bag no_bag(Env *env) { return new_bag(env, undefined(env)); }

static inline Bag cases_at(Env *env, Map array, Word place) {
  return place < 0 ? no_bag(env) : grounder_of(env)->cases[items_in(array)->first + place];
}

static inline Bag cases_of_item(Env *env, Map array, Word key) {
  return cases_at(env, array, place_of_key(env, keys_of(array), key));
}

static inline Bag array_bag(Env *env, Map array) {
  Bag bag = new_bag(env, items_in(array)->is_nested);
  for (Word i = 0; i < size(array); i++)
    add_entries(env, bag, cases_at(env, array, i), LIT_TRUE);
  return bag;
}

static inline Addition array_sum(Env *env, Map array) {
  Addition sum = sure_number(env, 0);
  for (Word i = 0; i < size(array); i++)
    push(env, sum, cases_at(env, array, i));
  return sum;
}

static inline Bag cases_of_unknown(Env *env, Word unknown) {
  Word variables = env->variables.count;
  return unknown < variables ? grounder_of(env)->cases[unknown]
                             : cell_cases(env, unknown - variables);
}

static inline void pick(Env *env, Word unknown, Word choice) {
  grounder_of(env)->picks[unknown] = choice;
  if (choice >= 0 && unknown < env->variables.count)
    choose(env, unknown, choice);
}

static inline void begin_cases(Env *env, bool is_nested) {
  Grounder *grounder = grounder_of(env);
  grounder->found = new_bag(env, is_nested);
  grounder->is_partial = true;
  grounder->pending = -1;
  grounder->was_undefined = !holds(env, true);
  grounder->mark = is_nested ? -1 : env->current.used;
  env->stamp++;
}

static inline List picked_lits(Env *env) {
  const Grounder *grounder = grounder_of(env);
  List lits = new_list(env, false);
  for (const Word *at = grounder->picked.item; at < grounder->picked.item + grounder->picked.count;
       at++)
    push(env, lits, bag_lit(env, cases_of_unknown(env, *at), grounder->picks[*at]));
  return lits;
}

// Gives the pending unknown its first value, or goes on to the next values. Returns true after the
// last, or if there would be too many.
static inline bool was_last_case(Env *env) {
  Grounder *grounder = grounder_of(env);
  Words *picked = &grounder->picked;
  if (grounder->mark >= 0)
    release_to(env, &env->current, grounder->mark);
  env->stamp++;
  env->is_undefined = false;
  double tries = 1;
  if (grounder->pending >= 0)
    APPEND(env, *picked, grounder->pending);
  for (Word i = 0; grounder->pending >= 0 && i < picked->count; i++)
    tries *= (double)bag_size(env, cases_of_unknown(env, picked->item[i]));
  grounder->pending = -1;
  while (picked->count && tries <= MOST_TRIES) {
    Word unknown = picked->item[picked->count - 1], next = grounder->picks[unknown] + 1;
    pick(env, unknown, next < bag_size(env, cases_of_unknown(env, unknown)) ? next : -1);
    if (grounder->picks[unknown] >= 0)
      return false;
    picked->count--;
  }
  return true;
}

// Undefined if the tabulation was cut short.
static inline Bag end_cases(Env *env) {
  Grounder *grounder = grounder_of(env);
  env->is_undefined = grounder->was_undefined || grounder->picked.count;
  while (grounder->picked.count)
    pick(env, grounder->picked.item[--grounder->picked.count], -1);
  grounder->is_partial = false;
  entries_of(grounder->found)->is_whole = true;
  return merged(env, env->is_undefined ? new_bag(env, false) : grounder->found);
}

// Takes the value for the picks in hand, and returns whether that was the last.
static inline bool add_case(Env *env, Word value) {
  Grounder *grounder = grounder_of(env);
  if (grounder->pending < 0 && env->is_undefined)
    grounder->was_undefined = true;
  else if (grounder->pending < 0)
    add_entry(env, grounder->found, value, all_hold(env, picked_lits(env)));
  return was_last_case(env);
}

// In a batch, a rule of the instance that speaks of one input is a clue.
static inline void forbid(Env *env, List conditions) {
  Grounder *grounder = grounder_of(env);
  Lits clause = {take_zeros(env, size(conditions) + 1, sizeof(Lit)), 0, 0};
  for (Word i = 0; i < size(conditions); i++)
    if (item(conditions, i) == LIT_FALSE)
      return;
    else if (item(conditions, i) != LIT_TRUE)
      clause.items[clause.count++] = lit_not((Lit)item(conditions, i));
  if (!grounder->takes_clues)
    formula_require(formula_of(env), clause);
  else if (clause.count == 1 && formula_is_input(formula_of(env), clause.items[0]))
    APPEND(env, grounder->clues, clause.items[0]);
  else
    grounder->is_doubted = true;
}

// Rules out the picks for which it fails, wherever the guards hold.
static inline bool demand_case(Env *env, bool truth) {
  Grounder *grounder = grounder_of(env);
  if (grounder->pending < 0 && !holds(env, truth) && !grounder->was_undefined)
    forbid(env, joined(env, grounder->guards, picked_lits(env)));
  return was_last_case(env);
}

static inline void set_guards(Env *env, List guards) { grounder_of(env)->guards = guards; }

static inline void begin_rule(Env *env, Word number) {
  grounder_of(env)->rule = lesser(number, 63);
}

static inline bool is_open(Env *env, Word rule) {
  return grounder_of(env)->open >> lesser(rule, 63) & 1;
}

// Whether all since the last call has been put as literals. If not, the rule is left open.
static inline bool is_grounded(Env *env) {
  bool is_so = holds(env, true);
  grounder_of(env)->open |= (uint64_t)!is_so << grounder_of(env)->rule;
  heed_budget(env);
  return is_so;
}

static inline bool end_demand(Env *env) { return end_cases(env), is_grounded(env); }

static inline Word grounded_lit(Env *env, Word lit) { return is_grounded(env) ? lit : LIT_FALSE; }

static inline Bag grounded_bag(Env *env, Bag bag) {
  return is_grounded(env) ? bag : new_bag(env, false);
}

// The literal holds wherever all the guards do.
static inline void demand(Env *env, List guards, Word lit) {
  if (is_grounded(env) && lit != LIT_TRUE)
    forbid(env, joined(env, guards, list_of(env, 1, (Word[]){negation(env, lit)})));
}

static inline void doubt_answers(Env *env) { grounder_of(env)->is_doubted = true; }

// For a test of half an answer: what reads an unknown with no value may still hold.
static inline bool may_hold(Env *env, bool truth) {
  Grounder *grounder = grounder_of(env);
  bool is_pending = grounder->pending >= 0;
  grounder->pending = -1;
  env->stamp += is_pending;
  return holds(env, truth) || is_pending;
}

#endif
