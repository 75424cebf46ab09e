// Values that depend on the unknowns, as literals of a formula.
//
// What cannot be put so counts as undefined, and its rule is then tested on each answer.
#ifndef PZ_PARTS_BAGS_H
#define PZ_PARTS_BAGS_H

#include "compiler/forms/formula/formula.h"
#include "runtime/looped/movement.h"
#include "standalone/parts/memory.h"

// A bag is values, each of which is there if its literal holds: the items of a collection, or the
// cases of one value.
typedef struct {
  List values, lits;
  bool is_whole; // just one of the literals holds
} Entries;

typedef Word Bag;

// A constant, and then bags of cases that are added to it.
typedef List Addition;

static inline Formula *formula_of(Env *env) { return solver_of(env)->formula; }

static inline Entries *entries_of(Bag bag) { return address_in(bag); }

static inline Bag new_bag(Env *env, bool is_nested) {
  Entries *entries = take(env, sizeof(Entries));
  *entries = (Entries){.values = new_list(env, is_nested), .lits = new_list(env, false)};
  return word_for(entries);
}

static inline Word bag_size(Env *env, Bag bag) { return (void)env, size(entries_of(bag)->values); }

static inline Word bag_item(Env *env, Bag bag, Word i) {
  return (void)env, item(entries_of(bag)->values, i);
}

static inline List bag_values(Env *env, Bag bag) { return (void)env, entries_of(bag)->values; }

static inline Word bag_lit(Env *env, Bag bag, Word i) {
  return (void)env, item(entries_of(bag)->lits, i);
}

static inline void add_entry(Env *env, Bag bag, Word value, Word lit) {
  if (lit != LIT_FALSE) {
    push(env, entries_of(bag)->values, value);
    push(env, entries_of(bag)->lits, lit);
  }
}

static inline Word sure(Env *env, bool truth) { return (void)env, truth ? LIT_TRUE : LIT_FALSE; }

static inline Word negation(Env *env, Word lit) { return (void)env, lit_not((Lit)lit); }

static inline bool may_be_true(Env *env, Word lit) { return (void)env, lit != LIT_FALSE; }

// Returns whether it surely holds.
static inline bool add_lit(Env *env, List lits, Word lit) {
  push(env, lits, lit);
  return lit == LIT_TRUE;
}

static inline Lits lits_in(Env *env, List list) {
  Lits lits = {take_zeros(env, size(list) + 1, sizeof(Lit)), (int)size(list), 0};
  for (int i = 0; i < lits.count; i++)
    lits.items[i] = (Lit)item(list, i);
  return lits;
}

static inline Word all_hold(Env *env, List lits) {
  return formula_all(formula_of(env), lits_in(env, lits));
}

static inline Word any_holds(Env *env, List lits) {
  return formula_any(formula_of(env), lits_in(env, lits));
}

static inline Word both(Env *env, Word a, Word b) {
  return a == LIT_TRUE ? b : formula_and(formula_of(env), (Lit)a, (Lit)b);
}

static inline Word implied(Env *env, Word a, Word b) {
  return formula_or(formula_of(env), lit_not((Lit)a), (Lit)b);
}

static inline Word alike(Env *env, Word a, Word b) {
  return both(env, implied(env, a, b), implied(env, b, a));
}

static inline Bag sure_items(Env *env, List items) {
  items = listed(env, items);
  Bag bag = new_bag(env, items_in(items)->is_nested);
  for (Word i = 0; i < size(items); i++)
    add_entry(env, bag, item(items, i), LIT_TRUE);
  return bag;
}

static inline void add_entries(Env *env, Bag bag, Bag more, Word condition) {
  for (Word i = 0; i < bag_size(env, more); i++)
    add_entry(env, bag, bag_item(env, more, i), both(env, condition, bag_lit(env, more, i)));
}

// Of a collection, from its cases.
static inline Bag items_of_cases(Env *env, Bag cases, bool is_nested) {
  Bag bag = new_bag(env, is_nested);
  for (Word i = 0; i < bag_size(env, cases); i++)
    add_entries(env, bag, sure_items(env, bag_item(env, cases, i)), bag_lit(env, cases, i));
  return bag;
}

// From each distinct value to the list of its literals.
static inline Map grouped(Env *env, Bag bag) {
  Set values = as_set(env, entries_of(bag)->values);
  List groups = new_list(env, false);
  for (Word i = 0; i < size(values); i++)
    push(env, groups, new_list(env, false));
  for (Word i = 0; i < bag_size(env, bag); i++)
    push(env, item(groups, place_of(values, bag_item(env, bag, i))), bag_lit(env, bag, i));
  return make_map(env, groups, values);
}

// Each value once, in ascending order.
static inline Bag merged(Env *env, Bag bag) {
  if (items_in(entries_of(bag)->values)->is_set)
    return bag;
  Map groups = grouped(env, bag);
  Entries *set = entries_of(new_bag(env, false));
  set->values = items_in(groups)->keys;
  set->is_whole = entries_of(bag)->is_whole;
  for (Word i = 0; i < size(groups); i++)
    push(env, set->lits, any_holds(env, item(groups, i)));
  return word_for(set);
}

static inline Word bag_has(Env *env, Bag bag, Word value) {
  bag = merged(env, bag);
  Set values = entries_of(bag)->values;
  Word place = size(values) ? place_of_key(env, values, value) : -1;
  return place < 0 ? LIT_FALSE : bag_lit(env, bag, place);
}

// The values of the first that are, or are not, in the second.
static inline Bag bag_filter(Env *env, Bag bag, Bag other, bool keeps_shared) {
  bag = merged(env, bag);
  other = merged(env, other);
  Bag left = new_bag(env, items_in(entries_of(bag)->values)->is_nested);
  for (Word i = 0; i < bag_size(env, bag); i++)
    add_entry(env, left, bag_item(env, bag, i),
              both(env, bag_lit(env, bag, i),
                   bag_has(env, other, bag_item(env, bag, i)) ^ !keeps_shared));
  make_set(entries_of(left)->values);
  return left;
}

static inline Bag bag_join(Env *env, Bag a, Bag b) {
  Bag all = new_bag(env, items_in(entries_of(a)->values)->is_nested ||
                             items_in(entries_of(b)->values)->is_nested);
  add_entries(env, all, a, LIT_TRUE);
  add_entries(env, all, b, LIT_TRUE);
  return all;
}

static inline Word is_subset(Env *env, Bag a, Bag b) {
  return negation(env, any_holds(env, entries_of(bag_filter(env, a, b, false))->lits));
}

static inline Word are_same_sets(Env *env, Bag a, Bag b) {
  return both(env, is_subset(env, a, b), is_subset(env, b, a));
}

static inline Word is_member(Env *env, Bag cases, Bag collection) {
  return any_holds(env, entries_of(bag_filter(env, cases, collection, true))->lits);
}

static inline Addition sure_number(Env *env, Word constant) {
  Addition sum = new_list(env, false);
  push(env, sum, constant);
  return sum;
}

static inline Addition number_of_cases(Env *env, Bag cases) {
  Addition sum = sure_number(env, 0);
  push(env, sum, cases);
  return sum;
}

// Adds `factor` times another, where the condition holds.
static inline Addition add_multiple(Env *env, Addition sum, Addition more, Word factor,
                                    Word condition) {
  for (Word i = 0; i < size(more); i++) {
    Bag cases = new_bag(env, false), old = item(more, i);
    for (Word j = 0; i && j < bag_size(env, old); j++)
      add_entry(env, cases, multiply(env, bag_item(env, old, j), factor),
                both(env, condition, bag_lit(env, old, j)));
    if (!i && item(more, 0))
      add_entry(env, cases, multiply(env, item(more, 0), factor), condition);
    entries_of(cases)->is_whole = i && condition == LIT_TRUE && entries_of(old)->is_whole;
    push(env, sum, cases);
  }
  return sum;
}

static inline Addition times(Env *env, Addition sum, Word factor) {
  return add_multiple(env, sure_number(env, 0), sum, factor, LIT_TRUE);
}

static inline Addition combined(Env *env, Addition a, Addition b, Word sign) {
  return add_multiple(env, times(env, a, 1), b, sign, LIT_TRUE);
}

static inline Addition chosen_number(Env *env, Word condition, Addition a, Addition b) {
  return add_multiple(env, add_multiple(env, sure_number(env, 0), a, 1, condition), b, 1,
                      negation(env, condition));
}

static inline Addition sum_of_items(Env *env, Bag bag) {
  Addition sum = sure_number(env, 0);
  for (Word i = 0; i < bag_size(env, bag); i++)
    add_multiple(env, sum, sure_number(env, bag_item(env, bag, i)), 1, bag_lit(env, bag, i));
  return sum;
}

static inline Addition number_holding(Env *env, List lits) {
  Addition sum = sure_number(env, 0);
  for (Word i = 0; i < size(lits); i++) {
    push(env, sum, new_bag(env, false));
    add_entry(env, item(sum, i + 1), 1, item(lits, i));
  }
  return sum;
}

static inline Addition number_of_items(Env *env, Bag bag) {
  return number_holding(env, entries_of(bag)->lits);
}

// Undefined if it could be too large for a formula.
static inline Total total_of(Env *env, Addition sum) {
  Linear form = {.constant = item(sum, 0)};
  double extent = (double)form.constant * (form.constant < 0 ? -1 : 1);
  for (Word i = 1; i < size(sum); i++) {
    Entries cases = *entries_of(item(sum, i));
    int count = (int)size(cases.lits), first = !cases.is_whole;
    Lit *lits = take_zeros(env, count + 1, sizeof(Lit));
    Word *values = take_zeros(env, count + 1, sizeof(Word));
    lits[0] = first ? lit_not((Lit)any_holds(env, cases.lits)) : LIT_FALSE;
    for (int j = 0; j < count; j++) {
      lits[first + j] = (Lit)item(cases.lits, j);
      values[first + j] = item(cases.values, j);
      extent += (double)values[first + j] * (values[first + j] < 0 ? -1 : 1);
    }
    if (count)
      PUSH(&solver_of(env)->arena, form.choices, (Choice){first + count, lits, values});
  }
  return formula_total(formula_of(env),
                       extent < 0x1p60 ? form : (Linear){.constant = undefined(env)});
}

static inline Word total_within(Env *env, Total total, Word least, Word most) {
  Lit is_above =
      most < INT64_MAX ? formula_total_at_least(formula_of(env), total, most + 1) : LIT_FALSE;
  return both(env, formula_total_at_least(formula_of(env), total, least), lit_not(is_above));
}

// Whether a less b lies from `least` to `most`.
static inline Word differ_by(Env *env, Addition a, Addition b, Word least, Word most) {
  return total_within(env, total_of(env, combined(env, a, b, -1)), least, most);
}

static inline Word is_among(Env *env, Addition sum, List numbers) {
  Total total = total_of(env, sum);
  List ways = new_list(env, false);
  Set set = as_set(env, numbers);
  for (Word first = 0, last; first < size(set); first = last + 1) {
    for (last = items_in(set)->item ? first : size(set) - 1;
         last + 1 < size(set) && item(set, last + 1) - 1 == item(set, last);)
      last++;
    push(env, ways, total_within(env, total, item(set, first), item(set, last)));
  }
  return any_holds(env, ways);
}

static inline Word are_distinct(Env *env, Bag bag) {
  Map groups = grouped(env, bag);
  List needs = new_list(env, false);
  for (Word i = 0; i < size(groups); i++)
    push(env, needs, total_within(env, total_of(env, number_holding(env, item(groups, i))), 0, 1));
  return all_hold(env, needs);
}

// `opens` are beside the heads of the arcs.
static inline Word add_network(Env *env, List members, RowBuilder *heads, RowBuilder *opens) {
  Formula *formula = formula_of(env);
  int count = (int)size(members);
  if (count < 2)
    return LIT_TRUE;
  Network network = {.neighbours = rows_finish(formula->arena, heads, count),
                     .open = rows_finish(formula->arena, opens, count).items,
                     .root = -1};
  network.members =
      arena_copy(formula->arena, lits_in(env, members).items, sizeof(Lit) * (size_t)count);
  network.connected =
      formula_variable(formula, (LogicGate){.kind = GATE_CONNECTED, .of = formula->networks.count});
  PUSH(formula->arena, formula->networks, network);
  return network.connected;
}

// Undefined unless each step can be made backwards.
static inline Word is_connected(Env *env, Bag bag, Movement movement) {
  Entries set = *entries_of(merged(env, bag));
  RowBuilder heads = {.arena = &solver_of(env)->arena}, opens = heads;
  for (Word i = 0; i < size(set.values); i++) {
    Set next =
        listed(env, intersection(env, targets(env, movement, item(set.values, i)), set.values));
    for (Word j = 0; j < size(next); j++) {
      if (!has(env, targets(env, movement, item(next, j)), item(set.values, i)))
        return undefined(env);
      rows_add(&heads, (int)i, (int)place_of(set.values, item(next, j)));
      rows_add(&opens, (int)i, LIT_TRUE);
    }
  }
  return add_network(env, set.lits, &heads, &opens);
}

#endif
