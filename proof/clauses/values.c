// Symbolic values by their cases, and choices among values of any form.
#include <stdlib.h>

#include "proof/clauses/encoder.h"

enum { MOST_COLLECTIONS = 1 << 14 };

void encoder_fail(Encoder *encoder, Bit when) {
  for (int i = encoder->first_condition; i < encoder->conditions.count; i++)
    when = gates_and(encoder->gates, when, encoder->conditions.items[i]);
  if (when != NO)
    PUSH(encoder->arena, encoder->failures, when);
}

Sym *encoder_take(Encoder *encoder, Value value) {
  if (value_defined(value))
    return sym_known(encoder, value);
  const Fault *fault = &encoder->eval->fault;
  if (fault->kind != FAULT_UNDEFINED)
    gates_give_up(encoder->gates, fault->kind == FAULT_LIMIT ? STOP_TOO_LARGE : STOP_OVERFLOW, "%s",
                  fault->message);
  encoder_fail(encoder, YES);
  return sym_new(encoder, (Sym){SYM_CASES, .kind = VALUE_UNDEFINED});
}

void encoder_need(Encoder *encoder, Telling has, Telling needed) {
  if (has <= needed)
    return;
  if (encoder->puzzle->routes.count)
    encoder_need_detail(encoder, IN_ORDER);
  gates_give_up(encoder->gates, STOP_UNDECIDED,
                "this reads the order of a set whose items are unknown collections or vast ints");
}

Sym *sym_new(Encoder *encoder, Sym model) {
  gates_step(encoder->gates);
  return arena_copy(encoder->arena, &model, sizeof model);
}

Sym *sym_known(Encoder *encoder, Value value) {
  SymCase *only = arena_copy(encoder->arena, &(SymCase){YES, value}, sizeof *only);
  return sym_new(encoder, (Sym){SYM_CASES, value.kind, .cases = {only, 1, 1}});
}

Sym *sym_bool(Encoder *encoder, Bit truth) {
  if (truth == YES || truth == NO)
    return sym_known(encoder, value_bool(truth == YES));
  SymCase both[] = {{-truth, value_bool(false)}, {truth, value_bool(true)}};
  return sym_new(encoder, (Sym){SYM_CASES, VALUE_BOOL,
                                .cases = {arena_copy(encoder->arena, both, sizeof both), 2, 2}});
}

Bit sym_truth(Encoder *encoder, const Sym *truth) {
  Bit holds = NO;
  for (int i = 0; i < truth->cases.count; i++)
    if (truth->cases.items[i].value.number)
      holds = gates_or(encoder->gates, holds, truth->cases.items[i].when);
  return holds;
}

// Values that the language calls equal, as 1 and 1.0, may yet behave differently.
static int compare_exactly(Value a, Value b) {
  if (a.kind != b.kind)
    return a.kind < b.kind ? -1 : 1;
  if (a.kind == VALUE_REAL)
    return (a.real > b.real) - (a.real < b.real);
  if (!value_has_items(a) || a.items == b.items ||
      (a.items->form != ITEMS_STORED && b.items->form != ITEMS_STORED))
    return value_compare(a, b);
  int order = a.kind == VALUE_MAP ? compare_exactly(a.items->keys, b.items->keys) : 0;
  for (int64_t i = 0; !order && i < items_count(a) && i < items_count(b); i++)
    order = compare_exactly(items_get(a, i), items_get(b, i));
  return order ? order : (items_count(a) > items_count(b)) - (items_count(a) < items_count(b));
}

static int compare_cases(const void *a, const void *b) {
  return compare_exactly(((const SymCase *)a)->value, ((const SymCase *)b)->value);
}

// Ints among reals are of the kind of reals, and an empty list among sets of that of sets.
Sym *sym_from_cases(Encoder *encoder, SymCases cases) {
  Sym made = {SYM_CASES, .kind = VALUE_UNDEFINED};
  if (cases.count > 1)
    qsort(cases.items, (size_t)cases.count, sizeof *cases.items, compare_cases);
  Bits whens = {0};
  for (int i = 0; i < cases.count; i++) {
    PUSH(encoder->arena, whens, cases.items[i].when);
    if (i + 1 < cases.count && compare_cases(&cases.items[i], &cases.items[i + 1]) == 0)
      continue;
    SymCase merged = {gates_any(encoder->gates, whens), cases.items[i].value};
    whens.count = 0;
    made.kind = merged.when == NO ? made.kind : merged.value.kind;
    if (merged.when != NO)
      PUSH(encoder->arena, made.cases, merged);
  }
  return made.cases.count == 1     ? sym_known(encoder, made.cases.items[0].value)
         : made.kind == VALUE_BOOL ? sym_bool(encoder, sym_truth(encoder, &made))
                                   : sym_new(encoder, made);
}

static Sym *choose_by_cases(Encoder *encoder, SymMembers choices) {
  SymCases all = {0};
  for (int i = 0; i < choices.count; i++) {
    SymCases cases = sym_cases(encoder, choices.items[i].item);
    for (int j = 0; j < cases.count; j++)
      PUSH(encoder->arena, all,
           (SymCase){gates_and(encoder->gates, choices.items[i].when, cases.items[j].when),
                     cases.items[j].value});
  }
  return sym_from_cases(encoder, all);
}

Sym *sym_choose(Encoder *encoder, SymMembers choices) {
  SymMembers live = {0};
  bool are_cases = true, are_ints = true, are_collections = true;
  for (const SymMember *choice = choices.items; choice < choices.items + choices.count; choice++) {
    if (choice->when == NO || sym_is_void(choice->item))
      continue;
    PUSH(encoder->arena, live, *choice);
    are_cases &= choice->item->form == SYM_CASES;
    are_ints &= choice->item->kind == VALUE_INT;
    are_collections &= choice->item->kind == VALUE_LIST || choice->item->kind == VALUE_SET;
  }
  if (live.count == 1)
    return live.items[0].item;
  if (are_cases || !(are_ints || are_collections))
    return choose_by_cases(encoder, live);
  return (are_ints ? sym_choose_number : sym_choose_items)(encoder, live);
}

Sym *sym_if(Encoder *encoder, Bit test, Sym *then, Sym *other) {
  return sym_choose(encoder, (SymMembers){(SymMember[]){{test, then}, {-test, other}}, 2, 2});
}

// Each of the lists, without the member and with each value that it may have.
static SymCases extend(Encoder *encoder, SymCases lists, SymMember member) {
  Gates *gates = encoder->gates;
  SymCases items = sym_cases(encoder, member.item), longer = {0};
  for (const SymCase *list = lists.items; list < lists.items + lists.count; list++) {
    PUSH(encoder->arena, longer,
         (SymCase){gates_and(gates, list->when, -member.when), list->value});
    for (int i = 0; i < items.count; i++) {
      Values values = items_array(encoder->arena, list->value);
      PUSH(encoder->arena, values, items.items[i].value);
      Bit when = gates_and(gates, list->when, gates_and(gates, member.when, items.items[i].when));
      PUSH(encoder->arena, longer, (SymCase){when, list_from(encoder->arena, values)});
    }
    if (longer.count > 2 * MOST_COLLECTIONS)
      gates_give_up(gates, STOP_TOO_LARGE, "this needs each value of an unknown collection");
  }
  return sym_from_cases(encoder, longer)->cases;
}

static SymCases collection_cases(Encoder *encoder, const Sym *collection) {
  const Sym *from =
      collection->source && collection->source->members.count < collection->members.count
          ? collection->source
          : collection;
  encoder_need(encoder, from->tells, collection->kind == VALUE_SET ? TELLS_ITEMS : TELLS_ORDER);
  SymCases lists = sym_known(encoder, list_from(encoder->arena, (Values){0}))->cases;
  for (int i = 0; i < from->members.count; i++)
    lists = extend(encoder, lists, from->members.items[i]);
  for (SymCase *list = lists.items; list < lists.items + lists.count; list++)
    if (collection->kind == VALUE_SET)
      list->value = set_of(encoder->arena, list->value);
    else if (collection->kind == VALUE_MAP)
      list->value = map_from(encoder->arena, collection->keys, list->value.items->stored);
  return lists;
}

SymCases sym_cases(Encoder *encoder, Sym *value) {
  if (value->form == SYM_CASES)
    return value->cases;
  if (value->kind == VALUE_MOVEMENT)
    gates_give_up(encoder->gates, STOP_UNDECIDED, "unknown links can only connect cells");
  if (!value->as_cases)
    value->as_cases =
        sym_from_cases(encoder, value->form == SYM_ITEMS ? collection_cases(encoder, value)
                                                         : sym_number_cases(encoder, value));
  return value->as_cases->cases;
}

Bit sym_same(Encoder *encoder, Sym *a, Sym *b) {
  if (sym_is_void(a) || sym_is_void(b))
    return NO;
  if (a->kind >= VALUE_LIST && b->kind >= VALUE_LIST &&
      (a->form != SYM_CASES || b->form != SYM_CASES))
    return sym_same_items(encoder, a, b);
  Sym *are_equal = sym_arithmetic(encoder, OP_EQUAL, a, b);
  if (are_equal)
    return sym_truth(encoder, are_equal);
  SymCases these = sym_cases(encoder, a), those = sym_cases(encoder, b);
  bool are_in_step = a->kind == b->kind && a->kind != VALUE_REAL && a->kind < VALUE_ROUTE;
  Bits matches = {0};
  for (int i = 0, first = 0; i < these.count; i++)
    for (int j = first; j < those.count; j++) {
      int order = value_compare(these.items[i].value, those.items[j].value);
      gates_step(encoder->gates);
      if (order == 0)
        PUSH(encoder->arena, matches,
             gates_and(encoder->gates, these.items[i].when, those.items[j].when));
      if (are_in_step && order <= 0)
        break;
      first += are_in_step;
    }
  return gates_any(encoder->gates, matches);
}
