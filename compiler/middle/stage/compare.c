// Equality, order and membership of staged values. Each gives 0 when it is stuck.
#include <stdlib.h>

#include "compiler/middle/stage/staged.h"

enum { LARGEST_LOOKUP = 1 << 20, FEW_HOLES = 16 };

static bool is_table(const Staged *staged) { return staged->kind <= STAGED_CHOICE; }

static bool is_collection(ValueKind type) { return type == VALUE_LIST || type == VALUE_SET; }

// Whether a table over one index can compare the two.
static bool share_index(const Staged *a, const Staged *b) {
  return is_table(a) && is_table(b) &&
         (staged_is_const(a) || staged_is_const(b) || a->terms[0] == b->terms[0]);
}

static Value option(const Staged *table, int64_t i) {
  return staged_is_const(table) ? table->value : items_get(table->value, i);
}

static Term *compare_by_table(Stager *stager, const Staged *a, const Staged *b, bool wants_equal) {
  Term *index = !staged_is_const(a)   ? a->terms[0]
                : !staged_is_const(b) ? b->terms[0]
                                      : stager->terms->zero;
  int64_t *results = NEW_ARRAY(stager->arena, int64_t, index->high + 1);
  for (int64_t i = index->low; i <= index->high; i++) {
    int order = value_compare(option(a, i), option(b, i));
    results[i] = wants_equal ? order == 0 : order < 0;
  }
  stager_spend(stager, index->high / 16);
  return term_table(stager->terms, index, results, (int)index->high + 1);
}

// Two choices are compared by their places among the values of both.
static void rank_choices(Stager *stager, const Staged *a, const Staged *b, Term *ranks[2]) {
  const Staged *both[] = {a, b};
  Values values = {0};
  for (int side = 0; side < 2; side++)
    for (int64_t i = both[side]->terms[0]->low; i <= both[side]->terms[0]->high; i++)
      PUSH(stager->arena, values, items_get(both[side]->value, i));
  stager_spend(stager, values.count / 4);
  Value all = set_from(stager->arena, values);
  Term *found;
  for (int side = 0; side < 2; side++)
    ranks[side] = staged_find(stager, all, both[side], &found);
}

static Term *compare_scalars(Stager *stager, const Staged *a, const Staged *b, bool wants_equal) {
  Term *sides[2];
  if (is_table(a) && is_table(b) && a->value.kind == VALUE_SET &&
      a->value.items == b->value.items) {
    sides[0] = a->terms[0];
    sides[1] = b->terms[0];
  } else if (is_table(a) && is_table(b)) {
    rank_choices(stager, a, b, sides);
  } else {
    sides[0] = staged_term(stager, a);
    sides[1] = staged_term(stager, b);
  }
  return (wants_equal ? term_equal : term_less)(stager->terms, sides[0], sides[1]);
}

static Term *subset(Stager *stager, const Staged *part, const Staged *whole) {
  Entries entries = staged_open(stager, part)->entries;
  enum { FEW = 4 };
  if (whole->kind == STAGED_SET && entries.count > FEW)
    whole = staged_as_set(stager, whole, false);
  TermList each = {0};
  for (int i = 0; i < entries.count && stager_spend(stager, 1); i++)
    PUSH(stager->arena, each,
         term_implies(stager->terms, entries.items[i].guard,
                      staged_member(stager, entries.items[i].item, whole)));
  return term_all(stager->terms, each);
}

static Term *same_set(Stager *stager, const Staged *a, const Staged *b) {
  Term *same = stage_same_part(stager, a, b);
  return same ? same : term_and(stager->terms, subset(stager, a, b), subset(stager, b, a));
}

// Reads a list whose items may be absent, and keeps a term for each number of the known items that
// it may have matched. That needs no count of the items before each. NULL if the lists are others.
static Term *match_known_list(Stager *stager, const Staged *list, const Staged *known) {
  enum { LONGEST = 500 }; // each term is over the one before
  Terms *terms = stager->terms;
  if (!stager->keeps_structure || list->kind != STAGED_LIST || list->prefix ||
      list->entries.count > LONGEST || !staged_is_const(known))
    return NULL;
  Entries entries = list->entries, wanted = staged_open(stager, known)->entries;
  Term **matched = NEW_ARRAY(stager->arena, Term *, wanted.count + 1);
  for (int j = 0; j <= wanted.count; j++)
    matched[j] = term_const(terms, j == 0);
  for (int i = 0; i < entries.count && stager_spend(stager, wanted.count); i++)
    for (int j = wanted.count; j >= 0; j--) {
      Entry entry = entries.items[i];
      Term *goes_on = j ? term_and(terms, matched[j - 1], entry.guard) : terms->zero;
      if (!term_is_false(goes_on))
        goes_on =
            term_and(terms, goes_on, staged_equal(stager, entry.item, wanted.items[j - 1].item));
      matched[j] =
          term_or(terms, goes_on, term_and(terms, matched[j], term_not(terms, entry.guard)));
    }
  return matched[wanted.count];
}

static Term *lists_equal_by_shape(Stager *stager, const Staged *a, const Staged *b) {
  Term *runs = a->runs_of ? stage_runs_are(stager, a, b) : NULL;
  return runs ? runs : match_known_list(stager, a, b);
}

// Item by item, from the last to the first.
static Term *compare_lists(Stager *stager, const Staged *a, const Staged *b, bool wants_equal) {
  Terms *terms = stager->terms;
  Entries x = staged_compact(stager, a), y = staged_compact(stager, b);
  Term *rest = wants_equal ? terms->one : terms->zero;
  for (int i = (x.count > y.count ? x.count : y.count) - 1; i >= 0 && stager_spend(stager, 1);
       i--) {
    Term *in_x = i < x.count ? x.items[i].guard : terms->zero,
         *in_y = i < y.count ? y.items[i].guard : terms->zero;
    bool both = i < x.count && i < y.count;
    Term *same = both ? staged_equal(stager, x.items[i].item, y.items[i].item) : terms->zero;
    if (wants_equal) {
      rest =
          term_and(terms, rest,
                   term_and(terms, term_equal(terms, in_x, in_y), term_implies(terms, in_x, same)));
    } else {
      Term *decided = term_implies(terms, in_x,
                                   both ? staged_before(stager, x.items[i].item, y.items[i].item)
                                        : terms->zero);
      rest = term_and(terms, in_y, term_or(terms, decided, term_and(terms, same, rest)));
    }
  }
  return rest;
}

Term *staged_equal(Stager *stager, const Staged *a, const Staged *b) {
  Terms *terms = stager->terms;
  if (a == b || (staged_is_const(a) && staged_is_const(b)))
    return a == b || value_equal(a->value, b->value) ? terms->one : terms->zero;
  ValueKind type = staged_type(a);
  if (type == VALUE_ROUTE)
    stager_stuck(stager, "it compares routes");
  if (share_index(a, b))
    return compare_by_table(stager, a, b, true);
  if (type == VALUE_SET || staged_type(b) == VALUE_SET)
    return same_set(stager, a, b);
  if (type == VALUE_LIST) {
    Term *equal = staged_is_const(a) ? lists_equal_by_shape(stager, b, a)
                                     : lists_equal_by_shape(stager, a, b);
    return equal ? equal : compare_lists(stager, a, b, true);
  }
  if (type != VALUE_POINT || (is_table(a) && is_table(b)))
    return compare_scalars(stager, a, b, true);
  Term *same = terms->one;
  for (int axis = 0; axis < 3; axis++)
    same = term_and(
        terms, same,
        term_equal(terms, staged_coordinate(stager, a, axis), staged_coordinate(stager, b, axis)));
  return same;
}

Term *staged_before(Stager *stager, const Staged *a, const Staged *b) {
  Terms *terms = stager->terms;
  ValueKind type = staged_type(a);
  if (share_index(a, b))
    return compare_by_table(stager, a, b, false);
  if (is_collection(type))
    return compare_lists(stager, a, b, false);
  if (type != VALUE_POINT || (is_table(a) && is_table(b)))
    return compare_scalars(stager, a, b, false);
  Term *before = terms->zero;
  for (int axis = 0; axis < 3; axis++) {
    Term *p = staged_coordinate(stager, a, axis), *q = staged_coordinate(stager, b, axis);
    before = term_or(terms, axis == 1 ? term_less(terms, q, p) : term_less(terms, p, q),
                     term_and(terms, term_equal(terms, p, q), before));
  }
  return before;
}

static Term *in_box(Stager *stager, const Items *box, const Staged *point, Term **place) {
  Terms *terms = stager->terms;
  Term *x = point->terms[0], *y = point->terms[1], *z = point->terms[2];
  Term *row =
      term_subtract(terms, term_plus(terms, term_times(terms, z, box->height), box->height - 1), y);
  *place = term_add(terms, term_times(terms, row, box->width), x);
  Term *inside = term_and(terms, term_between(terms, x, 0, box->width - 1),
                          term_and(terms, term_between(terms, y, 0, box->height - 1),
                                   term_between(terms, z, 0, box->depth - 1)));
  int64_t volume = box->count + box->holes.count;
  if (box->holes.count > FEW_HOLES && volume <= LARGEST_LOOKUP &&
      stager_spend(stager, volume / 64)) {
    int64_t *is_hole = NEW_ARRAY(stager->arena, int64_t, volume);
    for (int i = 0; i < box->holes.count; i++)
      is_hole[box->holes.items[i]] = 1;
    return term_and(terms, inside,
                    term_not(terms, term_table(terms, *place, is_hole, (int)volume)));
  }
  for (int i = 0; i < box->holes.count && stager_spend(stager, i); i++)
    inside = term_and(terms, inside, term_not(terms, term_is(terms, *place, box->holes.items[i])));
  return inside;
}

static Term *find_by_table(Stager *stager, Value set, const Staged *choice, Term **found) {
  Term *index = staged_is_const(choice) ? stager->terms->zero : choice->terms[0];
  int64_t *places = NEW_ARRAY(stager->arena, int64_t, index->high + 1),
          *there = NEW_ARRAY(stager->arena, int64_t, index->high + 1);
  for (int64_t i = index->low; i <= index->high; i++) {
    int64_t place = items_find(set, option(choice, i));
    there[i] = place >= 0;
    places[i] = there[i] ? place : 0;
  }
  stager_spend(stager, index->high / 8);
  *found = term_table(stager->terms, index, there, (int)index->high + 1);
  return term_table(stager->terms, index, places, (int)index->high + 1);
}

Term *staged_find(Stager *stager, Value set, const Staged *item, Term **found) {
  Terms *terms = stager->terms;
  const Items *items = set.items;
  Term *place = terms->zero;
  if (item->kind == STAGED_INT && items->form == ITEMS_RANGE && items->count < TERM_LIMIT / 2 &&
      llabs(items->first / 2) < TERM_LIMIT / 4) {
    *found = term_between(terms, item->terms[0], items->first, items->first + items->count - 1);
    return term_plus(terms, item->terms[0], -items->first);
  }
  if (item->kind == STAGED_POINT && items->form == ITEMS_BOX && items->holes.count == 0) {
    *found = in_box(stager, items, item, &place);
    return place;
  }
  const Staged *choice = staged_as_choice(stager, item);
  if (choice)
    return find_by_table(stager, set, choice, found);
  Entries entries = staged_open(stager, staged_const(stager, set))->entries;
  TermList cases = {0};
  for (int i = 0; i < entries.count && stager_spend(stager, 1); i++)
    PUSH(stager->arena, cases, staged_equal(stager, item, entries.items[i].item));
  *found = term_any(terms, cases);
  return cases.count ? term_which(terms, cases) : place;
}

// NULL unless the entries are ascending constants.
static Term *look_up(Stager *stager, const Staged *set, Value item) {
  for (int low = 0, high = set->entries.count; low < high;) {
    int middle = (low + high) / 2;
    Entry entry = set->entries.items[middle];
    if (!staged_is_const(entry.item))
      return NULL;
    int order = value_compare(entry.item->value, item);
    if (order == 0)
      return entry.guard;
    low = order < 0 ? middle + 1 : low;
    high = order < 0 ? high : middle;
  }
  return stager->terms->zero;
}

static bool has_constant_items(const Staged *set) {
  for (int i = 0; i < set->entries.count && !set->known; i++)
    if (!staged_is_const(set->entries.items[i].item))
      return false;
  return true;
}

static Term *member_of_constant(Stager *stager, const Staged *item, Value collection) {
  Term *found, *place;
  if (item->kind == STAGED_POINT && collection.items->form == ITEMS_BOX)
    return in_box(stager, collection.items, item, &place);
  staged_find(stager, set_of(stager->arena, collection), item, &found);
  return found;
}

// A choice is looked up option by option, so that knowing its index leaves one guard.
static Term *member_by_options(Stager *stager, const Staged *choice, const Staged *set) {
  Term *index = choice->terms[0];
  TermList guards = {0};
  for (int64_t i = 0; i <= index->high && stager_spend(stager, 1); i++)
    PUSH(stager->arena, guards,
         i < index->low ? stager->terms->zero : look_up(stager, set, items_get(choice->value, i)));
  return stager->stuck ? stager->terms->zero : term_pick(stager->terms, index, guards);
}

Term *staged_member(Stager *stager, const Staged *item, const Staged *collection) {
  bool is_scalar = !is_collection(staged_type(item));
  if (staged_is_const(collection) && is_scalar)
    return member_of_constant(stager, item, eval_as_items(stager->eval, collection->value));
  const Staged *open = staged_open(stager, collection);
  if (open->ascending && is_scalar && is_table(item) && has_constant_items(open))
    return staged_is_const(item) ? look_up(stager, open, item->value)
                                 : member_by_options(stager, item, open);
  TermList cases = {0};
  for (int i = 0; i < open->entries.count && stager_spend(stager, 1); i++)
    PUSH(stager->arena, cases,
         term_and(stager->terms, open->entries.items[i].guard,
                  is_scalar ? staged_equal(stager, item, open->entries.items[i].item)
                            : staged_compare(stager, OP_EQUAL, item, open->entries.items[i].item)));
  return term_any(stager->terms, cases);
}

Term *staged_compare(Stager *stager, Op op, const Staged *a, const Staged *b) {
  Terms *terms = stager->terms;
  bool of_sets = staged_type(a) == VALUE_SET || staged_type(b) == VALUE_SET;
  switch (op) {
  case OP_IN: return staged_member(stager, a, b);
  case OP_NOT_IN: return term_not(terms, staged_member(stager, a, b));
  case OP_UNEQUAL: return term_not(terms, staged_compare(stager, OP_EQUAL, a, b));
  case OP_GREATER: return staged_compare(stager, OP_LESS, b, a);
  case OP_AT_LEAST: return staged_compare(stager, OP_AT_MOST, b, a);
  case OP_AT_MOST:
    return of_sets ? subset(stager, a, b) : term_not(terms, staged_before(stager, b, a));
  case OP_LESS:
    return of_sets ? term_and(terms, subset(stager, a, b), term_not(terms, subset(stager, b, a)))
                   : staged_before(stager, a, b);
  default: return of_sets ? same_set(stager, a, b) : staged_equal(stager, a, b);
  }
}
