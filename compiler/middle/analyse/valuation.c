#include "compiler/middle/analyse/valuation.h"

#include <assert.h>

#include "runtime/machine/words.h"

Valuation valuation_new(const Model *model) {
  return (Valuation){.arena = model->arena,
                     .slots = NEW_ARRAY(model->arena, int64_t, model->slots.count)};
}

static uint64_t value_of(Valuation *valuation, const Term *term);

static uint64_t clamped(uint64_t index, int count) {
  return signed_min(signed_max(index, 0), (uint64_t)count - 1);
}

static uint64_t of_many(Valuation *valuation, const Term *term) {
  uint64_t sum = 0;
  for (int i = 0; i < term->count; i++) {
    uint64_t part = value_of(valuation, term->operands[i]);
    if (term->op == TERM_AND && !part)
      return 0;
    if (term->op == TERM_WHICH && part)
      return (uint64_t)i;
    sum += part;
  }
  return term->op == TERM_ADD ? sum : term->op == TERM_AND ? 1 : (uint64_t)term->low;
}

static uint64_t compute(Valuation *valuation, const Term *term) {
  if (term->op == TERM_AND || term->op == TERM_ADD || term->op == TERM_WHICH)
    return of_many(valuation, term);
  uint64_t a = value_of(valuation, term->operands[0]);
  if (term->op == TERM_PICK)
    return value_of(valuation, term->operands[1 + clamped(a, term->count - 1)]);
  uint64_t b = term->count > 1 ? value_of(valuation, term->operands[1]) : 0;
  switch (term->op) {
  case TERM_NOT: return !a;
  case TERM_EQUAL: return a == b;
  case TERM_LESS: return (int64_t)a < (int64_t)b;
  case TERM_MULTIPLY: return a * b;
  case TERM_DIVIDE: return floor_divide(a, b);
  case TERM_MODULO: return floor_modulo(a, b);
  case TERM_MIN: return signed_min(a, b);
  case TERM_MAX: return signed_max(a, b);
  case TERM_TABLE: return (uint64_t)term->table->values[clamped(a, term->table->count)];
  case TERM_FIELD: return a >> (b & 63) & (uint64_t)term->operands[2]->value;
  case TERM_BIT_AND: return a & b;
  case TERM_BIT_OR: return a | b;
  case TERM_BIT_XOR: return a ^ b;
  case TERM_SHIFT_LEFT: return a << (b & 63);
  case TERM_POPCOUNT: return (uint64_t)__builtin_popcountll(a);
  default: assert(term->op == TERM_FLOOD); return flood(a, b, term->table->values);
  }
}

static uint64_t value_of(Valuation *valuation, const Term *term) {
  if (term->count == 0)
    return (uint64_t)(term->op == TERM_SLOT ? valuation->slots[term->value] : term->value);
  if (term->depth == 1)
    return compute(valuation, term);
  if (valuation->memory.items[term->id].round != valuation->round) {
    int64_t value = (int64_t)compute(valuation, term);
    valuation->memory.items[term->id] = (Remembered){value, valuation->round};
  }
  return (uint64_t)valuation->memory.items[term->id].value;
}

static void begin_round(Valuation *valuation, const Term *term) {
  while (valuation->memory.count <= term->id)
    PUSH(valuation->arena, valuation->memory, (Remembered){0});
  valuation->round++;
}

int64_t valuation_given(Valuation *valuation, const Term *term, const Term *part, int64_t value) {
  assert(part->depth > 1);
  begin_round(valuation, term);
  valuation->memory.items[part->id] = (Remembered){value, valuation->round};
  return (int64_t)value_of(valuation, term);
}

int64_t valuation_of(Valuation *valuation, const Term *term) {
  begin_round(valuation, term);
  return (int64_t)value_of(valuation, term);
}
