// Sets, and looking things up. Sets of cells of a small board are worked on as words of bits.
#ifndef PZ_LOOPED_SETS_H
#define PZ_LOOPED_SETS_H

#include "runtime/looped/board.h"

static inline bool has_bit(const uint64_t *bits, Word number) {
  return number >= 0 && bits[number / 64] >> number % 64 & 1;
}

static inline void set_bit(uint64_t *bits, Word number) {
  bits[number >> 6] |= (uint64_t)1 << (number & 63);
}

static inline uint64_t *no_bits(Env *env) {
  return take_zeros(env, env->board.set_words, sizeof(uint64_t));
}

static inline Set set_of_bits(Env *env, uint64_t *bits) {
  Items *set = take(env, sizeof(Items));
  *set = (Items){.is_set = true, .is_nested = cells_are_texts(env)};
  set->bits = bits;
  for (Word w = 0; w < env->board.set_words; w++)
    set->count += __builtin_popcountll(bits[w]);
  return word_for(set);
}

// The same set, listed, and also as bits if it is of cells and the board allows.
static inline Set with_bits(Env *env, Set set) {
  const Items *items = items_in(set);
  if (!env->board.set_words || items->bits || !items->is_set ||
      items->is_nested != cells_are_texts(env))
    return listed(env, set);
  uint64_t *bits = no_bits(env);
  for (Word i = 0; i < size(set); i++) {
    if (!on_board(env, item(set, i)))
      return set;
    set_bit(bits, cell_number(env, item(set, i)));
  }
  return listed(env, set_of_bits(env, bits));
}

static inline Set all_cells(Env *env) {
  if (env->board.cells)
    return env->board.cells;
  if (env->board.is_plane)
    give_up(env, "the plane has too many cells to list");
  Memory *outer = use_memory(env, &env->lasting);
  List cells = new_list(env, cells_are_texts(env));
  for (Word number = 0; number < env->board.area; number++)
    if (on_board(env, numbered_cell(env, number)))
      push(env, cells, numbered_cell(env, number));
  env->board.cells = with_bits(env, make_set(cells));
  env->memory = outer;
  return env->board.cells;
}

static inline List faces(Env *env) {
  List all = env->board.is_cube ? new_list(env, true) : undefined(env);
  for (int face = 0; all && face < 6; face++) {
    List cells = new_list(env, false);
    for (Word i = 0; i < size(all_cells(env)); i++) {
      Point p = item(all_cells(env), i);
      if ((Word[]){x_of(p), y_of(p), z_of(p)}[face / 2] == (face % 2 ? env->board.width - 2 : -1))
        push(env, cells, p);
    }
    push(env, all, make_set(cells));
  }
  return all;
}

// As place_of(), for any key.
static inline Word place_of_key(Env *env, Set keys, Word key) {
  const Items *items = items_in(keys);
  if (items->bits && items->count == env->board.area)
    return cell_number(env, key);
  return place_of(keys, items->is_nested ? listed(env, key) : key);
}

static inline Word look_up(Env *env, Map map, Word key) {
  Word place = place_of_key(env, items_in(map)->keys, key);
  return place >= 0 ? item(map, place) : undefined(env);
}

// Where one of the two is a set, the other stands for its set.
static inline bool same(Env *env, List a, List b) {
  const Items *x = items_in(a), *y = items_in(b);
  if (x->bits && y->bits)
    return !memcmp(x->bits, y->bits, sizeof(uint64_t) * (size_t)env->board.set_words);
  if (x->is_set != y->is_set)
    return same(env, as_set(env, a), as_set(env, b));
  return x->count == y->count && !compare(listed(env, a), listed(env, b), true);
}

static inline bool has(Env *env, List list, Word wanted) {
  const Items *items = items_in(list);
  if (items->bits)
    return has_bit(items->bits, cell_number(env, wanted));
  if (!items->is_nested || !items->count)
    return place_of(list, wanted) >= 0;
  if (items_in(items->item[0])->is_set)
    return place_of(list, listed(env, as_set(env, wanted))) >= 0;
  for (Word i = 0; items_in(wanted)->is_set && i < items->count; i++)
    if (same(env, items->item[i], wanted))
      return true;
  return !items_in(wanted)->is_set && place_of(list, wanted) >= 0;
}

// The items of `set` that are, or are not, in `other`.
static inline Set filtered(Env *env, Set set, Set other, bool keeps_shared) {
  const Items *x = items_in(set), *y = items_in(other);
  if (x->bits && y->bits) {
    uint64_t *bits = no_bits(env);
    for (Word w = 0; w < env->board.set_words; w++)
      bits[w] = x->bits[w] & (keeps_shared ? y->bits[w] : ~y->bits[w]);
    return set_of_bits(env, bits);
  }
  Items *left = copy_of(env, set);
  Word count = 0;
  for (Word i = 0; i < left->count; i++)
    if ((y->bits ? has(env, other, left->item[i]) : place_of(other, left->item[i]) >= 0) ==
        keeps_shared)
      left->item[count++] = left->item[i];
  left->count = count;
  left->is_set = true;
  return word_for(left);
}

static inline Set intersection(Env *env, List a, List b) {
  return size(a) < size(b) ? filtered(env, as_set(env, a), as_set(env, b), true)
                           : filtered(env, as_set(env, b), as_set(env, a), true);
}

static inline Set difference(Env *env, List a, List b) {
  return filtered(env, as_set(env, a), as_set(env, b), false);
}

static inline Set united(Env *env, List a, List b) {
  const Items *x = items_in(a), *y = items_in(b);
  if (!x->bits || !y->bits)
    return make_set(joined(env, a, b));
  uint64_t *bits = no_bits(env);
  for (Word w = 0; w < env->board.set_words; w++)
    bits[w] = x->bits[w] | y->bits[w];
  return set_of_bits(env, bits);
}

// For sets it asks for a subset.
static inline bool precedes(Env *env, List a, List b, bool may_equal) {
  if (!items_in(a)->is_set && !items_in(b)->is_set)
    return compare(a, b, true) < may_equal;
  a = as_set(env, a);
  b = as_set(env, b);
  return size(a) < size(b) + may_equal && !size(filtered(env, a, b, false));
}

#endif
