// Lists and maps, and what they share with sets, texts and pictures.
#ifndef PZ_LOOPED_ITEMS_H
#define PZ_LOOPED_ITEMS_H

#include "runtime/looped/numbers.h"

enum { MOST_ITEMS = 1 << 24 };

typedef struct {
  Word count;
  Word room;
  Word *item;     // NULL in a range, and in a set that is only bits
  Word first;     // of a range; of an array of variables, the number of the first
  uint64_t *bits; // by cell, if it is a set of cells of a small board
  Set keys;       // of a map
  Word width;     // of a picture
  bool is_hex;    // likewise
  bool is_set;    // it is ascending, with no repeats
  bool is_nested; // its items are collections or texts, and none is only bits
} Items;

// The word 0 is an empty collection of any kind.
static inline const Items *items_in(List list) {
  static const Items NONE = {0};
  // Or a compiler may warn of a small int that it sees come here, on a path that is never taken.
  __asm__("" : "+r"(list));
  return list ? address_in(list) : &NONE;
}

static inline Word size(List list) { return items_in(list)->count; }

static inline Word item(List list, Word i) {
  const Items *items = items_in(list);
  return items->item ? items->item[i] : items->first + i;
}

// Its items are still to be written.
static inline Items *new_items(Env *env, Word count, bool is_nested) {
  if (count > MOST_ITEMS)
    give_up(env, "a list or set is too large");
  Items *items = take(env, sizeof(Items) + sizeof(Word) * (size_t)count);
  *items = (Items){.count = count, .room = count, .item = (Word *)(items + 1)};
  items->is_nested = is_nested;
  return items;
}

// The same collection, with items that item() can read.
static inline List listed(Env *env, List list) {
  const Items *set = items_in(list);
  if (!set->bits || set->item)
    return list;
  Items *both = new_items(env, set->count, set->is_nested);
  for (Word i = 0, w = 0; i < set->count; w++)
    for (uint64_t bits = set->bits[w]; bits; bits &= bits - 1)
      both->item[i++] = env->board.cell_at[64 * w + __builtin_ctzll(bits)];
  both->bits = set->bits;
  both->is_set = true;
  return word_for(both);
}

static inline List new_list(Env *env, bool is_nested) {
  Items *items = new_items(env, 8, is_nested);
  items->count = 0;
  return word_for(items);
}

static inline void push(Env *env, List list, Word value) {
  Items *items = address_in(list);
  if (items->count == items->room) {
    items->room = 2 * items->count + 1;
    items->item = memcpy(new_items(env, items->room, false)->item, items->item,
                         sizeof(Word) * (size_t)items->count);
  }
  items->item[items->count++] = items->is_nested ? listed(env, value) : value;
}

static inline void push_all(Env *env, List list, List more) {
  more = listed(env, more);
  for (Word i = 0; i < size(more); i++)
    push(env, list, item(more, i));
}

static inline List list_of(Env *env, Word count, const Word *values) {
  Items *items = new_items(env, count, false);
  for (Word i = 0; i < count; i++)
    items->item[i] = values[i];
  return word_for(items);
}

static inline List nested_list_of(Env *env, Word count, const Word *values) {
  Items *items = new_items(env, count, true);
  for (Word i = 0; i < count; i++)
    items->item[i] = listed(env, values[i]);
  return word_for(items);
}

static inline List range(Env *env, Word first, Word last) {
  Items *items = take(env, sizeof(Items));
  *items = (Items){.count = last < first ? 0 : add(env, subtract(env, last, first), 1)};
  items->first = first;
  return word_for(items);
}

// A list of the same items, that may be changed.
static inline Items *copy_of(Env *env, List list) {
  list = listed(env, list);
  Items *copy = new_items(env, size(list), items_in(list)->is_nested);
  for (Word i = 0; i < copy->count; i++)
    copy->item[i] = item(list, i);
  return copy;
}

// Below, at or above 0. Collections go item by item, and neither is only bits.
static inline int compare(Word a, Word b, bool are_collections) {
  if (!are_collections || a == b)
    return (a > b) - (a < b);
  const Items *x = items_in(a), *y = items_in(b);
  bool goes_by_size = x->width || (!x->item && !y->item && x->first == y->first);
  int order = compare(x->width, y->width, false);
  order = order || !goes_by_size ? order : compare(x->count, y->count, false);
  for (Word i = 0;
       !order && (x->item || y->item || !goes_by_size) && i < lesser(x->count, y->count); i++)
    order = compare(item(a, i), item(b, i), x->is_nested);
  return order ? order : compare(x->count, y->count, false);
}

// The first place of an item; -1 if there is none. Neither is only bits.
static inline Word place_of(List list, Word wanted) {
  const Items *items = items_in(list);
  if (!items->item)
    return wanted >= items->first &&
                   (uint64_t)wanted - (uint64_t)items->first < (uint64_t)items->count
               ? wanted - items->first
               : -1;
  for (Word low = 0, high = items->count; low < high;) {
    Word middle = items->is_set ? (low + high) / 2 : low;
    int order = compare(items->item[middle], wanted, items->is_nested);
    if (order == 0)
      return middle;
    if (order < 0 || !items->is_set)
      low = middle + 1;
    else
      high = middle;
  }
  return -1;
}

static inline int compare_words(const void *a, const void *b) {
  return compare(*(const Word *)a, *(const Word *)b, false);
}

static inline int compare_collections(const void *a, const void *b) {
  return compare(*(const Word *)a, *(const Word *)b, true);
}

static inline void sort_items(Items *items) {
  if (items->count > 16) {
    qsort(items->item, (size_t)items->count, sizeof(Word),
          items->is_nested ? compare_collections : compare_words);
    return;
  }
  for (Word i = 1, j; i < items->count; i++) {
    Word held = items->item[i];
    for (j = i; j > 0 && compare(items->item[j - 1], held, items->is_nested) > 0; j--)
      items->item[j] = items->item[j - 1];
    items->item[j] = held;
  }
}

// Turns a list that has just been made into a set.
static inline Set make_set(List list) {
  Items *items = address_in(list);
  sort_items(items);
  Word count = items->count > 0;
  for (Word i = 1; i < items->count; i++)
    if (compare(items->item[count - 1], items->item[i], items->is_nested))
      items->item[count++] = items->item[i];
  items->count = count;
  items->is_set = true;
  return list;
}

static inline Set as_set(Env *env, List list) {
  if (items_in(list)->is_set || items_in(list)->item)
    return items_in(list)->is_set ? list : make_set(word_for(copy_of(env, list)));
  Items *same = take(env, sizeof(Items));
  *same = *items_in(list);
  same->is_set = true;
  return word_for(same);
}

static inline Word item_at(Env *env, List list, Word i) {
  return i >= 0 && i < size(list) ? item(listed(env, list), i) : undefined(env);
}

static inline Word item_from_end(Env *env, List list, Word i) {
  return item_at(env, list, i < 0 ? i + size(list) : i);
}

static inline List slice(Env *env, List list, List places) {
  List part = new_list(env, items_in(list)->is_nested);
  for (Word i = 0; i < size(places) && !env->is_undefined; i++)
    push(env, part, item_at(env, list, item(places, i)));
  return part;
}

static inline List joined(Env *env, List a, List b) {
  List both = new_list(env, items_in(a)->is_nested || items_in(b)->is_nested);
  push_all(env, both, a);
  push_all(env, both, b);
  return both;
}

static inline List sorted(Env *env, List list) {
  Items *copy = copy_of(env, list);
  sort_items(copy);
  return word_for(copy);
}

static inline List reversed(Env *env, List list) {
  list = listed(env, list);
  Items *copy = copy_of(env, list);
  for (Word i = 0; i < copy->count; i++)
    copy->item[i] = item(list, copy->count - 1 - i);
  return word_for(copy);
}

static inline Word index_in(Env *env, List list, Word wanted) {
  Word place =
      place_of(listed(env, list), items_in(list)->is_nested ? listed(env, wanted) : wanted);
  return place >= 0 ? place : undefined(env);
}

static inline Word only(Env *env, List list) {
  return size(list) == 1 ? item_at(env, list, 0) : undefined(env);
}

static inline Word extreme(Env *env, List list, int sign) {
  const Items *items = copy_of(env, list);
  Word best = items->count ? items->item[0] : undefined(env);
  for (Word i = 1; i < items->count; i++)
    best = sign * compare(items->item[i], best, items->is_nested) > 0 ? items->item[i] : best;
  return best;
}

static inline Word smallest(Env *env, List list) { return extreme(env, list, -1); }

static inline Word largest(Env *env, List list) { return extreme(env, list, 1); }

static inline bool distinct(Env *env, List list) { return size(as_set(env, list)) == size(list); }

static inline void add_subsets(Env *env, List all, Set set, Items *chosen, Word next, Word wanted) {
  if (chosen->count == wanted)
    push(env, all, make_set(word_for(copy_of(env, word_for(chosen)))));
  for (Word i = next; chosen->count < wanted && size(set) - i >= wanted - chosen->count; i++) {
    chosen->item[chosen->count++] = item(set, i);
    add_subsets(env, all, set, chosen, i + 1, wanted);
    chosen->count--;
  }
}

static inline Set subsets(Env *env, List list, Word wanted) {
  Set set = listed(env, as_set(env, list));
  List all = new_list(env, true);
  if (wanted > 1024 && wanted <= size(set))
    give_up(env, "a list or set is too large");
  if (wanted >= 0 && wanted <= size(set)) {
    Items *chosen = new_items(env, wanted, items_in(set)->is_nested);
    chosen->count = 0;
    add_subsets(env, all, set, chosen, 0, wanted);
  }
  return make_set(all);
}

// Gives keys to a list that has just been made.
static inline Map make_map(Env *env, List values, Set keys) {
  ((Items *)address_in(values))->keys = listed(env, keys);
  return values;
}

// The choices of a rule's parameter: none where they are undefined.
static inline Set choices(Env *env, List list) {
  return holds(env, true) ? listed(env, as_set(env, list)) : 0;
}

#endif
