// Symbolic lists, sets and maps: each possible member, with the condition that it is there.
#include <stdlib.h>

#include "proof/clauses/encoder.h"

enum { MOST_MEMBERS = 1 << 20 };

static Sym *collection_of(Encoder *encoder, Sym model, SymMembers members) {
  bool is_full = true;
  model.form = SYM_ITEMS;
  for (int i = 0; i < members.count; i++)
    if (members.items[i].when != NO && !sym_is_void(members.items[i].item)) {
      PUSH(encoder->arena, model.members, members.items[i]);
      is_full &= members.items[i].when == YES;
    }
  model.is_packed |= is_full;
  return sym_new(encoder, model);
}

// The evaluator is handed whatever turns out to be known.
static Sym *simplest(Encoder *encoder, Sym *collection) {
  SymMembers members = collection->members;
  Values values = {0};
  for (int i = 0; i < members.count; i++) {
    if (members.items[i].when != YES || !sym_is_known(members.items[i].item))
      return collection;
    PUSH(encoder->arena, values, sym_value(members.items[i].item));
  }
  return collection->tells != TELLS_ORDER
             ? collection
             : sym_known(encoder, (collection->kind == VALUE_SET ? set_from : list_from)(
                                      encoder->arena, values));
}

Sym *sym_list(Encoder *encoder, SymMembers members, Telling tells) {
  return simplest(encoder,
                  collection_of(encoder, (Sym){.kind = VALUE_LIST, .tells = tells}, members));
}

static Sym *known_items(Encoder *encoder, Value value) {
  value = eval_as_items(encoder->eval, value);
  if (items_count(value) > MOST_MEMBERS)
    gates_give_up(encoder->gates, STOP_TOO_LARGE, "this goes through too many items");
  SymMembers members = {0};
  for (int i = 0; i < items_count(value); i++)
    PUSH(encoder->arena, members, (SymMember){YES, sym_known(encoder, items_get(value, i))});
  return collection_of(
      encoder,
      (Sym){.kind = value.kind, .is_table = value.kind == VALUE_SET, .keys = value.items->keys},
      members);
}

static Sym *items_by_cases(Encoder *encoder, SymCases cases) {
  if (cases.count == 1)
    return known_items(encoder, cases.items[0].value);
  SymMembers choices = {0};
  for (int i = 0; i < cases.count; i++)
    PUSH(encoder->arena, choices,
         (SymMember){cases.items[i].when, known_items(encoder, cases.items[i].value)});
  return sym_items(encoder, sym_choose_items(encoder, choices));
}

Sym *sym_items(Encoder *encoder, Sym *collection) {
  if (collection->form == SYM_CASES && !collection->as_items)
    collection->as_items = items_by_cases(encoder, collection->cases);
  return collection->form == SYM_CASES ? collection->as_items : collection;
}

static int compare_values(const void *a, const void *b) {
  return value_compare(((const SymCase *)a)->value, ((const SymCase *)b)->value);
}

// Sorts the cases, and gives each value once, with its conditions joined.
static SymMembers by_value(Encoder *encoder, SymCases cases, Bit (*join)(Gates *, Bits)) {
  if (cases.count > 1)
    qsort(cases.items, (size_t)cases.count, sizeof *cases.items, compare_values);
  SymMembers members = {0};
  Bits whens = {0};
  for (int i = 0; i < cases.count; i++) {
    PUSH(encoder->arena, whens, cases.items[i].when);
    if (i + 1 < cases.count && compare_values(&cases.items[i], &cases.items[i + 1]) == 0)
      continue;
    PUSH(encoder->arena, members,
         (SymMember){join(encoder->gates, whens), sym_known(encoder, cases.items[i].value)});
    whens.count = 0;
  }
  return members;
}

Sym *sym_table(Encoder *encoder, SymCases cases) {
  return simplest(encoder, collection_of(encoder, (Sym){.kind = VALUE_SET, .is_table = true},
                                         by_value(encoder, cases, gates_any)));
}

static bool has_few_cases(const Sym *item) {
  return item->form == SYM_CASES || item->form == SYM_UNARY;
}

// Each value that each member may have. Returns false unless they are few.
static bool spread(Encoder *encoder, SymMembers members, SymCases *all) {
  for (int i = 0; i < members.count; i++)
    if (!has_few_cases(members.items[i].item))
      return false;
  for (int i = 0; i < members.count; i++) {
    SymCases cases = sym_cases(encoder, members.items[i].item);
    for (int j = 0; j < cases.count; j++)
      PUSH(encoder->arena, *all,
           (SymCase){gates_and(encoder->gates, members.items[i].when, cases.items[j].when),
                     cases.items[j].value});
  }
  return true;
}

// Whether the member is there, and equals an earlier one that is.
static Bit repeats(Encoder *encoder, SymMembers members, int place) {
  Bits earlier = {0};
  for (int i = 0; i < place; i++)
    PUSH(encoder->arena, earlier,
         gates_and(encoder->gates, members.items[i].when,
                   sym_same(encoder, members.items[i].item, members.items[place].item)));
  return gates_and(encoder->gates, members.items[place].when, gates_any(encoder->gates, earlier));
}

static Sym *set_of_items(Encoder *encoder, Sym *list) {
  SymCases cases = {0};
  if (spread(encoder, list->members, &cases)) {
    Sym *table = sym_table(encoder, cases);
    table->source = list;
    return table;
  }
  SymMembers firsts = {0};
  for (int i = 0; i < list->members.count; i++) {
    SymMember member = list->members.items[i];
    member.when = gates_and(encoder->gates, member.when, -repeats(encoder, list->members, i));
    PUSH(encoder->arena, firsts, member);
  }
  return collection_of(encoder, (Sym){.kind = VALUE_SET, .tells = TELLS_COUNTS}, firsts);
}

Sym *sym_set(Encoder *encoder, Sym *collection) {
  if (collection->kind != VALUE_SET && !collection->as_set)
    collection->as_set = set_of_items(encoder, sym_items(encoder, collection));
  return collection->kind == VALUE_SET ? collection : collection->as_set;
}

// The list whose item at each place is one of those given for that place.
static Sym *list_by_places(Encoder *encoder, const SymMembers *places, int count) {
  SymMembers members = {0};
  for (int i = 0; i < count; i++) {
    Bits whens = {0};
    for (int j = 0; j < places[i].count; j++)
      PUSH(encoder->arena, whens, places[i].items[j].when);
    PUSH(encoder->arena, members,
         (SymMember){gates_any(encoder->gates, whens), sym_choose(encoder, places[i])});
  }
  return collection_of(encoder, (Sym){.kind = VALUE_LIST, .is_packed = true}, members);
}

Sym *sym_packed(Encoder *encoder, Sym *collection) {
  Sym *list = sym_items(encoder, collection);
  encoder_need(encoder, list->tells, TELLS_ORDER);
  if (list->is_packed || list->as_packed)
    return list->is_packed ? list : list->as_packed;
  int count = list->members.count;
  SymMembers *places = NEW_ARRAY(encoder->arena, SymMembers, count);
  Bit *comes_at = NEW_ARRAY(encoder->arena, Bit, count + 1); // of the next member
  for (int i = 0; i <= count; i++)
    comes_at[i] = i ? NO : YES;
  for (int i = 0; i < count; i++) {
    SymMember member = list->members.items[i];
    for (int place = i; place >= 0; place--) {
      Bit is_here = gates_and(encoder->gates, comes_at[place], member.when);
      PUSH(encoder->arena, places[place], (SymMember){is_here, member.item});
      comes_at[place + 1] = gates_or(encoder->gates, comes_at[place + 1], is_here);
      comes_at[place] = gates_and(encoder->gates, comes_at[place], -member.when);
    }
  }
  return list->as_packed = list_by_places(encoder, places, count);
}

// Only one choice's members are there, so they may simply follow each other. Packed lists stay so.
Sym *sym_choose_items(Encoder *encoder, SymMembers choices) {
  Sym model = {.kind = VALUE_LIST};
  SymMembers all = {0};
  LIST(SymMembers) places = {0};
  bool are_packed = true;
  for (int i = 0; i < choices.count; i++) {
    const Sym *list = sym_items(encoder, choices.items[i].item);
    are_packed &= list->is_packed && list->tells == TELLS_ORDER;
    model.kind = list->kind == VALUE_SET ? VALUE_SET : model.kind;
    model.tells = list->tells > model.tells ? list->tells : model.tells;
    for (int j = 0; j < list->members.count; j++) {
      SymMember member = list->members.items[j];
      member.when = gates_and(encoder->gates, member.when, choices.items[i].when);
      if (j == places.count)
        PUSH(encoder->arena, places, (SymMembers){0});
      PUSH(encoder->arena, places.items[j], member);
      PUSH(encoder->arena, all, member);
    }
  }
  SymCases cases = {0};
  if (model.kind == VALUE_SET && spread(encoder, all, &cases))
    return sym_table(encoder, cases);
  return model.kind == VALUE_LIST && are_packed
             ? list_by_places(encoder, places.items, places.count)
             : collection_of(encoder, model, all);
}

Sym *sym_size(Encoder *encoder, Sym *collection) {
  collection = sym_items(encoder, collection);
  if (collection->size)
    return collection->size;
  encoder_need(encoder, collection->tells, TELLS_COUNTS);
  Bits whens = {0};
  for (int i = 0; i < collection->members.count; i++)
    PUSH(encoder->arena, whens, collection->members.items[i].when);
  return collection->size = sym_count(encoder, whens);
}

static Bit table_has(const Sym *table, Value value) {
  for (int low = 0, high = table->members.count; low < high;) {
    int middle = low + (high - low) / 2,
        order = value_compare(sym_value(table->members.items[middle].item), value);
    if (order == 0)
      return table->members.items[middle].when;
    *(order < 0 ? &low : &high) = middle + (order < 0);
  }
  return NO;
}

// A list is compared with a set as a set.
Bit sym_has(Encoder *encoder, Sym *collection, Sym *item) {
  collection = sym_items(encoder, collection);
  SymMembers members = collection->members;
  bool is_by_value = has_few_cases(item);
  for (int i = 0;
       is_by_value && i < (collection->is_table ? 1 : members.count) && i < members.count; i++)
    is_by_value = has_few_cases(members.items[i].item) && members.items[i].item->kind == item->kind;
  Bits hits = {0};
  if (is_by_value) {
    const Sym *table = sym_items(encoder, sym_set(encoder, collection));
    SymCases cases = sym_cases(encoder, item);
    is_by_value = table->is_table;
    for (int i = 0; is_by_value && i < cases.count; i++)
      PUSH(encoder->arena, hits,
           gates_and(encoder->gates, cases.items[i].when, table_has(table, cases.items[i].value)));
  }
  for (int i = 0; !is_by_value && i < members.count; i++) {
    Sym *member = members.items[i].item;
    Bit is_same = member->kind == VALUE_SET || item->kind == VALUE_SET
                      ? sym_same(encoder, sym_set(encoder, member), sym_set(encoder, item))
                      : sym_same(encoder, member, item);
    PUSH(encoder->arena, hits, gates_and(encoder->gates, members.items[i].when, is_same));
  }
  return gates_any(encoder->gates, hits);
}

Bit sym_within(Encoder *encoder, Sym *part, Sym *whole) {
  SymMembers members = sym_items(encoder, part)->members;
  Bits tests = {0};
  for (int i = 0; i < members.count; i++)
    PUSH(encoder->arena, tests,
         gates_or(encoder->gates, -members.items[i].when,
                  sym_has(encoder, whole, members.items[i].item)));
  return gates_all(encoder->gates, tests);
}

Bit sym_same_items(Encoder *encoder, Sym *a, Sym *b) {
  Gates *gates = encoder->gates;
  if (a->kind == VALUE_SET && b->kind == VALUE_SET)
    return gates_and(gates, sym_within(encoder, a, b), sym_within(encoder, b, a));
  SymMembers these = sym_packed(encoder, a)->members, those = sym_packed(encoder, b)->members;
  Bits tests = {0};
  for (int i = 0; i < these.count || i < those.count; i++) {
    Bit here = i < these.count ? these.items[i].when : NO,
        there = i < those.count ? those.items[i].when : NO;
    PUSH(encoder->arena, tests, -gates_xor(gates, here, there));
    if (here != NO && there != NO)
      PUSH(encoder->arena, tests,
           gates_or(gates, -here, sym_same(encoder, these.items[i].item, those.items[i].item)));
  }
  return gates_all(gates, tests);
}

Bit sym_distinct(Encoder *encoder, Sym *collection) {
  collection = sym_items(encoder, collection);
  encoder_need(encoder, collection->tells, TELLS_COUNTS);
  SymCases cases = {0};
  bool is_spread = spread(encoder, collection->members, &cases);
  SymMembers parts = is_spread ? by_value(encoder, cases, gates_at_most_one) : collection->members;
  Bits tests = {0};
  for (int i = 0; i < parts.count; i++)
    PUSH(encoder->arena, tests, is_spread ? parts.items[i].when : -repeats(encoder, parts, i));
  return gates_all(encoder->gates, tests);
}
