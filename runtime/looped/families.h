// Families of sets, and items that are taken apart.
#ifndef PZ_LOOPED_FAMILIES_H
#define PZ_LOOPED_FAMILIES_H

#include "runtime/looped/movement.h"

static inline Point with_axes(Env *env, Point p, Word axes) {
  return axes == 2 && z_of(p) ? undefined(env) : p;
}
static inline List with_size(Env *env, List list, Word count) {
  return size(list) == count ? list : undefined(env);
}
// A tuple holds each of its keys in a list of one.
static inline Word tuple_part(List tuple, Word place) { return item(item(tuple, place), 0); }

// The key of a value in the first of these maps that has it.
static inline Word key_among(Env *env, List maps, Word value) {
  for (Word i = 0; i < size(maps); i++)
    if (place_of(item(maps, i), value) >= 0)
      return item(items_in(item(maps, i))->keys, place_of(item(maps, i), value));
  return undefined(env);
}

static inline Set in_only_one(Env *env, List a, List b) {
  return united(env, difference(env, a, b), difference(env, b, a));
}

static inline Set all_subsets(Env *env, List list) {
  List all = new_list(env, true);
  for (Word count = 0; count <= size(list); count++)
    push_all(env, all, subsets(env, list, count));
  return make_set(all);
}

static inline void add_orders(Env *env, List all, Items *order, Word fixed) {
  if (fixed == order->count)
    push(env, all, word_for(copy_of(env, word_for(order))));
  for (Word i = fixed; i < order->count; i++) {
    Word first = order->item[fixed], other = order->item[i];
    order->item[fixed] = other;
    order->item[i] = first;
    add_orders(env, all, order, fixed + 1);
    order->item[i] = other;
    order->item[fixed] = first;
  }
}

static inline Set permutations(Env *env, List list) {
  Items *order = copy_of(env, as_set(env, list));
  if (order->count > 9)
    give_up(env, "a list or set is too large");
  List all = new_list(env, true);
  add_orders(env, all, order, 0);
  return make_set(all);
}

static inline Set part_with(Env *env, List parts, Word wanted) {
  Word holders = 0, found = 0;
  for (Word i = 0; i < size(parts); i++)
    if (has(env, item(parts, i), wanted)) {
      holders++;
      found = item(parts, i);
    }
  return holders == 1 ? found : undefined(env);
}

// Whether no part holds both of a pair.
static inline bool keeps_apart(Env *env, List parts, List pairs) {
  for (Word i = 0; i < size(pairs); i++)
    if (has(env, part_with(env, parts, item(item(pairs, i), 0)), item(item(pairs, i), 1)))
      return false;
  return true;
}

// Undefined unless the movement goes both ways among the cells.
static inline Set components(Env *env, List cells, Movement movement) {
  Set set = with_bits(env, as_set(env, cells));
  for (Word i = 0; i < size(set); i++) {
    Set next = listed(env, intersection(env, targets(env, movement, item(set, i)), set));
    for (Word j = 0; j < size(next); j++)
      if (!has(env, targets(env, movement, item(next, j)), item(set, i)))
        return undefined(env);
  }
  List all = new_list(env, true);
  for (Set rest = set; size(rest); rest = difference(env, rest, item(all, size(all) - 1)))
    push(env, all, component(env, set, item_at(env, rest, 0), movement));
  return make_set(all);
}

#endif
