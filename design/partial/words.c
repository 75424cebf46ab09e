// Blanks and facts in the words of a partial answer.
#include "compiler/front/value/print.h"
#include "design/partial/blanks.h"

static Arena *scratch(const Blanks *blanks) { return blanks->puzzle->eval->arena; }

const char *blanks_spell(const Blanks *blanks, Value item) {
  return print_string(scratch(blanks), item, board_style(blanks->puzzle->board) | PRINT_SOURCE);
}

static const char *blank_spell_value(const Blanks *blanks, int blank, Value value) {
  return print_string_as(scratch(blanks), value, puzzle_value_sense(blanks->puzzle, blank),
                         board_style(blanks->puzzle->board) | PRINT_SOURCE);
}

const char *blanks_spell_route(const Blanks *blanks, const RouteSpec *spec) {
  return value_defined(spec->key)
             ? text_format(scratch(blanks), "%s[%s]", stmt_name(spec->stmt)->text,
                           blanks_spell(blanks, spec->key))
             : spec->name;
}

static const char *spell_items(const Blanks *blanks, Value items, const char *separator) {
  Text text = {.arena = scratch(blanks)};
  for (int64_t i = 0; i < items_count(items); i++)
    text_add(&text, "%s%s", i ? separator : "", blanks_spell(blanks, items_get(items, i)));
  return text_string(&text);
}

static const char *value_name(const Blanks *blanks, int blank) {
  const Holder *holder = blank_holder(blanks, blank);
  return holder->symbol->stmt->composite
             ? text_format(scratch(blanks), "%s[%d]", holder->name, blank - holder->first)
             : puzzle_unknown_name(blanks->puzzle, blank);
}

static const char *member_name(const Blanks *blanks, const Blank *blank) {
  return blank->kind == BLANK_EDGE ? spell_items(blanks, blank->item, "-")
                                   : blanks_spell(blanks, blank->item);
}

static const char *statement(const Blanks *blanks, int number, bool is_so) {
  const Blank *blank = &blanks->list.items[number];
  const char *holder = blank_holder(blanks, number)->name;
  if (blank->kind == BLANK_PIECE)
    return text_format(scratch(blanks), "%s%s on %s", is_so ? "" : "no ", holder,
                       spell_items(blanks, blank->item, " "));
  if (blank->kind == BLANK_JOIN)
    return text_format(scratch(blanks), "%s in %s",
                       spell_items(blanks, blank->item, is_so ? " with " : " not with "), holder);
  return text_format(scratch(blanks), "%s %sin %s", member_name(blanks, blank), is_so ? "" : "not ",
                     holder);
}

const char *blank_name(const Blanks *blanks, int blank) {
  return blanks->list.items[blank].kind <= BLANK_VALUE ? value_name(blanks, blank)
                                                       : statement(blanks, blank, true);
}

const char *fact_text(const Blanks *blanks, Fact fact) {
  bool is_value = blanks->list.items[fact.blank].kind == BLANK_VALUE;
  if (!value_defined(fact.value))
    return text_format(scratch(blanks), "%s%s?", blank_name(blanks, fact.blank),
                       is_value ? " = " : "");
  return is_value ? text_format(
                        scratch(blanks), "%s %s %s", value_name(blanks, fact.blank),
                        fact.holds ? "=" : "!=", blank_spell_value(blanks, fact.blank, fact.value))
                  : statement(blanks, fact.blank, fact.value.number);
}

static bool is_listed_by_item(const Blank *blank) {
  return blank->kind == BLANK_MEMBER || blank->kind >= BLANK_EDGE ||
         (blank->kind == BLANK_PIECE && items_count(blank->item) == 1);
}

static bool share_a_line(const Blanks *blanks, Fact a, Fact b) {
  const Blank *first = &blanks->list.items[a.blank], *second = &blanks->list.items[b.blank];
  return is_listed_by_item(first)
             ? first->holder == second->holder && first->kind == second->kind &&
                   a.value.number == b.value.number
             : a.blank == b.blank && !a.holds && !b.holds;
}

static const char *joined_line(const Blanks *blanks, Facts facts, int first, bool *is_told) {
  Fact head = facts.items[first];
  const Blank *kind = &blanks->list.items[head.blank];
  Text items = {.arena = scratch(blanks)};
  bool may_join = !head.holds || is_listed_by_item(kind);
  for (int i = first; may_join && i < facts.count; i++) {
    const Blank *blank = &blanks->list.items[facts.items[i].blank];
    if (is_told[i] || !share_a_line(blanks, head, facts.items[i]))
      continue;
    is_told[i] = true;
    text_add(&items, "%s%s",
             i == first   ? ""
             : head.holds ? " "
                          : ", ",
             !head.holds ? blank_spell_value(blanks, head.blank, facts.items[i].value)
             : blank->kind == BLANK_PIECE ? spell_items(blanks, blank->item, "")
                                          : member_name(blanks, blank));
  }
  const char *holder = blank_holder(blanks, head.blank)->name;
  if (!may_join)
    return fact_text(blanks, head);
  if (!head.holds)
    return text_format(items.arena, "%s != %s", value_name(blanks, head.blank), items.chars);
  return kind->kind == BLANK_PIECE
             ? text_format(items.arena, "%s%s on %s", head.value.number ? "" : "no ", holder,
                           items.chars)
             : text_format(items.arena, "%s %sin %s", items.chars, head.value.number ? "" : "not ",
                           holder);
}

Strings facts_texts(const Blanks *blanks, Facts facts) {
  Strings lines = {0};
  bool *is_told = NEW_ARRAY(scratch(blanks), bool, facts.count);
  for (int i = 0; i < facts.count; i++)
    if (!is_told[i]) {
      const char *line = joined_line(blanks, facts, i, is_told);
      PUSH(scratch(blanks), lines, line);
    }
  return lines;
}

static const char *membership(const Blanks *blanks, const Blank *blank, const char *holder) {
  Arena *arena = scratch(blanks);
  const char *item = blanks_spell(blanks, blank->item);
  switch (blank->kind) {
  case BLANK_MEMBER: return text_format(arena, "%s in %s", item, holder);
  case BLANK_PIECE: return text_format(arena, "%s <= %s.cells", item, holder);
  case BLANK_EDGE: return text_format(arena, "%s in %s.edges", item, holder);
  case BLANK_VISIT: return text_format(arena, "%s in %s.cells", item, holder);
  default:
    return text_format(arena, "%s in part(%s, %s)", blanks_spell(blanks, items_get(blank->item, 0)),
                       holder, blanks_spell(blanks, items_get(blank->item, 1)));
  }
}

const char *fact_condition(const Blanks *blanks, Fact fact) {
  const Blank *blank = &blanks->list.items[fact.blank];
  if (blank->kind == BLANK_VALUE)
    return text_format(scratch(blanks), "%s %s %s", value_name(blanks, fact.blank),
                       fact.holds ? "==" : "!=", blank_spell_value(blanks, fact.blank, fact.value));
  if (blank->kind == BLANK_PIECE && !fact.value.number && items_count(blank->item) > 1)
    return "true";
  const Holder *holder = blank_holder(blanks, fact.blank);
  return text_format(
      scratch(blanks), fact.value.number ? "%s" : "not (%s)",
      membership(blanks, blank,
                 holder->route ? blanks_spell_route(blanks, holder->route) : holder->name));
}
