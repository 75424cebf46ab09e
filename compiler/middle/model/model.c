#include "compiler/middle/model/model.h"

#include <inttypes.h>

#include "runtime/machine/words.h"

Model *model_new(Puzzle *puzzle) {
  Model *model = NEW(puzzle->arena, Model);
  model->puzzle = puzzle;
  model->arena = puzzle->arena;
  model->terms = terms_new(puzzle->arena);
  model->unknown_slots = NEW_ARRAY(puzzle->arena, int, puzzle->unknowns.count);
  model->last_slot = -1;
  for (Measure measure = 0; measure < MEASURES; measure++)
    model->counters[measure].slot = -1;
  return model;
}

int model_add_slot(Model *model, const char *name, int64_t size, unsigned reads) {
  int slot = model->slots.count;
  PUSH(model->arena, model->slots,
       (Slot){.name = name,
              .size = size,
              .term = term_slot(model->terms, slot, 0, size > 0 ? size - 1 : 0),
              .reads = reads});
  return slot;
}

// No slot straddles two words, so reading one is a shift and a mask.
void model_pack(Model *model) {
  int word = 0, shift = 0;
  for (int i = 0; i < model->slots.count; i++) {
    Slot *slot = &model->slots.items[i];
    slot->bits = term_is_const(slot->term) ? 0 : 64 - __builtin_clzll((uint64_t)slot->size - 1);
    if (shift + slot->bits > 64) {
      word++;
      shift = 0;
    }
    slot->word = word;
    slot->shift = slot->bits ? shift : 0;
    shift += slot->bits;
  }
  model->words = word + 1;
  model->bits = 64 * word + shift;
}

int64_t model_get(const Model *model, const uint64_t *state, int slot) {
  const Slot *field = &model->slots.items[slot];
  return field->bits ? (int64_t)(state[field->word] >> field->shift & low_bits(field->bits))
                     : field->term->value;
}

void model_set(const Model *model, uint64_t *state, int slot, int64_t value) {
  const Slot *field = &model->slots.items[slot];
  uint64_t mask = low_bits(field->bits) << field->shift;
  state[field->word] = (state[field->word] & ~mask) | ((uint64_t)value << field->shift & mask);
}

Term *model_weight(Model *model, const Aim *aim, const Action *action) {
  Terms *terms = model->terms;
  Term *weight = terms->zero;
  for (Measure measure = 0; measure < MEASURES; measure++)
    weight =
        term_add(terms, weight, term_times(terms, action->gains[measure], aim->weights[measure]));
  return weight;
}

int64_t model_value_before(const Model *model, const Action *action, int slot) {
  TermList facts = term_conjuncts(model->terms, action->guard);
  for (int i = 0; i < facts.count; i++) {
    Term *subject;
    int64_t value;
    term_as_fact(facts.items[i], &subject, &value);
    if (subject->op == TERM_SLOT && subject->value == slot)
      return value;
  }
  return -1;
}

bool model_may_fail(const Model *model) {
  bool counts = false;
  for (Measure measure = 0; measure < MEASURES; measure++)
    counts |= model->counters[measure].slot >= 0;
  return counts || !term_is_true(model->accept);
}

static void print_line(Text *text, const char *head, const Term *term, const char *const *names) {
  if (!term)
    return;
  text_add(text, "%s ", head);
  term_print(text, term, names);
  text_add(text, "\n");
}

static void print_actions(Text *text, const char *word, Actions actions, const char *const *names) {
  for (int i = 0; i < actions.count; i++) {
    const Action *action = &actions.items[i];
    text_add(text, "%s %s\n", word, action->name);
    print_line(text, "  when", action->guard, names);
    for (int j = 0; j < action->updates.count; j++)
      print_line(text, text_format(text->arena, "  %s :=", names[action->updates.items[j].slot]),
                 action->updates.items[j].value, names);
    const Term *cost = action->gains[MEASURE_COST];
    print_line(text, "  cost", cost && cost->low == 1 && cost->high == 1 ? NULL : cost, names);
  }
}

void model_print(Text *text, const Model *model) {
  const char **names = NEW_ARRAY(text->arena, const char *, model->slots.count);
  for (int i = 0; i < model->slots.count; i++) {
    const Slot *slot = &model->slots.items[i];
    names[i] = slot->name;
    if (slot->bits)
      text_add(text, "slot %s: %" PRId64 " values, word %d, bits %d..%d\n", slot->name, slot->size,
               slot->word, slot->shift, slot->shift + slot->bits - 1);
  }
  for (int i = 0; i < model->sites.count; i++)
    text_add(text, "call%d: line %d, %s\n", i, span_line(model->sites.items[i].stmt->span),
             model->sites.items[i].why);
  print_actions(text, "move", model->moves, names);
  print_actions(text, "auto", model->reactions, names);
  print_actions(text, "reverse", model->reverses, names);
  print_line(text, "always", model->always, names);
  print_line(text, "goal", model->goal, names);
  print_line(text, "accept", model->accept, names);
  print_line(text, "rank", model->rank, names);
  for (int i = 0; i < model->rules.count; i++)
    print_line(text, "rule", model->rules.items[i], names);
}
