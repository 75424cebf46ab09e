// Merges several staged values into the one that an index picks.
#include "compiler/middle/stage/staged.h"

enum { MOST_MERGED = 1 << 14 };

typedef struct {
  Stager *stager;
  Term *index;
  const Staged **options; // none is NULL
  int count;
} Pick;

static Term *pick_terms(const Pick *pick, Term **terms) {
  return term_pick(pick->stager->terms, pick->index, (TermList){terms, pick->count, 0});
}

static Term *pick_part(const Pick *pick, int axis) {
  Term **parts = NEW_ARRAY(pick->stager->arena, Term *, pick->count);
  for (int i = 0; i < pick->count; i++)
    parts[i] = staged_coordinate(pick->stager, pick->options[i], axis);
  return pick_terms(pick, parts);
}

// The values that the options can have; undefined unless all are constants or choices.
static Value all_values(const Pick *pick) {
  Values values = {0};
  for (int i = 0; i < pick->count; i++) {
    const Staged *option = pick->options[i];
    if (option->kind > STAGED_CHOICE || values.count > MOST_MERGED * 16)
      return UNDEFINED;
    if (staged_is_const(option))
      PUSH(pick->stager->arena, values, option->value);
    else if (i == 0 || option->value.items != pick->options[i - 1]->value.items ||
             option->terms[0]->low != pick->options[i - 1]->terms[0]->low ||
             option->terms[0]->high != pick->options[i - 1]->terms[0]->high)
      for (int64_t j = option->terms[0]->low; j <= option->terms[0]->high; j++)
        PUSH(pick->stager->arena, values, items_get(option->value, j));
  }
  return set_from(pick->stager->arena, values);
}

static const Staged *pick_among_values(const Pick *pick, Value values) {
  Term **places = NEW_ARRAY(pick->stager->arena, Term *, pick->count), *found;
  for (int i = 0; i < pick->count; i++)
    places[i] = staged_find(pick->stager, values, pick->options[i], &found);
  return staged_choice(pick->stager, pick_terms(pick, places), values);
}

static const Staged *pick_set(const Pick *pick) {
  Stager *stager = pick->stager;
  Entries all = {0};
  for (int i = 0; i < pick->count; i++) {
    Entries entries = staged_open(stager, pick->options[i])->entries;
    Term *picked = term_is(stager->terms, pick->index, i);
    for (int j = 0; j < entries.count && stager_spend(stager, 1); j++)
      PUSH(stager->arena, all,
           (Entry){term_and(stager->terms, picked, entries.items[j].guard), entries.items[j].item});
  }
  return staged_collection(stager, (Staged){.kind = STAGED_SET, .entries = all});
}

// Lists are merged place by place.
static const Staged *pick_list(const Pick *pick) {
  Stager *stager = pick->stager;
  const Staged **lists = NEW_ARRAY(stager->arena, const Staged *, pick->count);
  Staged merged = {.kind = STAGED_LIST, .prefix = true};
  int longest = 0;
  for (int i = 0; i < pick->count; i++) {
    lists[i] = staged_open(stager, pick->options[i]);
    merged.prefix &= lists[i]->prefix;
    longest = lists[i]->entries.count > longest ? lists[i]->entries.count : longest;
    if (!value_equal(lists[i]->value, lists[0]->value))
      return stager_stuck(stager, "it chooses between maps with different keys");
  }
  merged.value = lists[0]->value;
  for (int place = 0; place < longest && stager_spend(stager, pick->count); place++) {
    const Staged **items = NEW_ARRAY(stager->arena, const Staged *, pick->count);
    Term **guards = NEW_ARRAY(stager->arena, Term *, pick->count);
    for (int i = 0; i < pick->count; i++) {
      bool there = place < lists[i]->entries.count;
      items[i] = there ? lists[i]->entries.items[place].item : NULL;
      guards[i] = there ? lists[i]->entries.items[place].guard : stager->terms->zero;
    }
    Entry entry = {pick_terms(pick, guards), staged_pick(stager, pick->index, items, pick->count)};
    if (entry.item)
      PUSH(stager->arena, merged.entries, entry);
  }
  return staged_collection(stager, merged);
}

static const Staged *pick_by_type(const Pick *pick) {
  Stager *stager = pick->stager;
  ValueKind type = VALUE_UNDEFINED;
  bool constant = true;
  for (int i = 0; i < pick->count; i++) {
    type = staged_type(pick->options[i]) > type ? staged_type(pick->options[i]) : type;
    constant &= staged_is_const(pick->options[i]);
  }
  Values values = {0};
  for (int i = 0; constant && i < pick->count; i++)
    PUSH(stager->arena, values, pick->options[i]->value);
  if (constant)
    return staged_choice(stager, pick->index, list_from(stager->arena, values));
  if (type == VALUE_BOOL || type == VALUE_INT)
    return (type == VALUE_BOOL ? staged_bool : staged_int)(stager, pick_part(pick, 0));
  if (type == VALUE_LIST || type == VALUE_SET)
    return type == VALUE_SET ? pick_set(pick) : pick_list(pick);
  Value all = all_values(pick);
  if (value_defined(all) && items_count(all) <= MOST_MERGED)
    return pick_among_values(pick, all);
  if (type == VALUE_POINT)
    return staged_point(stager, pick_part(pick, 0), pick_part(pick, 1), pick_part(pick, 2));
  return stager_stuck(stager, "it computes with reals");
}

const Staged *staged_pick(Stager *stager, Term *index, const Staged *const *options, int count) {
  if (count == 0 || !stager_spend(stager, count / 4))
    return NULL;
  index = term_clamp(stager->terms, index, 0, count - 1);
  const Staged *sample = NULL;
  bool same = true;
  for (int64_t i = index->low; i <= index->high && i < count; i++) {
    sample = sample ? sample : options[i];
    same &= !options[i] || options[i] == sample;
  }
  if (same)
    return sample;
  Pick pick = {stager, index, NEW_ARRAY(stager->arena, const Staged *, index->high + 1),
               (int)index->high + 1};
  for (int i = 0; i < pick.count && i < count; i++)
    pick.options[i] = options[i] && i >= index->low ? options[i] : sample;
  return pick_by_type(&pick);
}

const Staged *staged_select(Stager *stager, Term *condition, const Staged *yes, const Staged *no) {
  return staged_pick(stager, condition, (const Staged *[]){no, yes}, 2);
}
