// Finds the ways to reflect the values of some slots that no rule notices, such as negating all the
// signs of a sequence, or every other one.
//
// To reflect is to exchange the ends of a range. Each term has a parity, a set of slots: it is
// reflected in its own range when an odd number of those are, and else stays as it is. That holds
// under some linear equations modulo 2, such as that all operands of a sum go together. Their
// solutions are the reflections.
#include "compiler/middle/analyse/analyse.h"

enum { MOST_SLOTS = 128 }; // later ones are never reflected

__extension__ typedef unsigned __int128 Parity __attribute__((aligned(8))); // as an arena is
__extension__ typedef __int128 Wide;

typedef struct {
  Terms *terms;
  Parity *parities;             // by term id, under the terms' stamp
  Parity equations[MOST_SLOTS]; // by their last slot
} Reflector;

static Parity parity_of(Reflector *reflector, Term *term);

// Twice the middle of its range.
static Wide centre(const Term *term) { return (Wide)term->low + term->high; }

static void demand_even(Reflector *reflector, Parity parity) {
  for (int slot = MOST_SLOTS - 1; parity; slot--)
    if (parity >> slot & 1) {
      if (!reflector->equations[slot])
        reflector->equations[slot] = parity;
      parity ^= reflector->equations[slot];
    }
}

static Parity keep_operands(Reflector *reflector, const Term *term) {
  for (int i = 0; i < term->count; i++)
    demand_even(reflector, parity_of(reflector, term->operands[i]));
  return 0;
}

// Constants are their own reflections, and come last.
static Parity shared_parity(Reflector *reflector, const Term *term) {
  Parity first = parity_of(reflector, term->operands[0]);
  for (int i = 1; i < term->count && !term_is_const(term->operands[i]); i++)
    demand_even(reflector, first ^ parity_of(reflector, term->operands[i]));
  return first;
}

static Parity of_product(Reflector *reflector, const Term *term) {
  if (term_is_const(term->operands[1]))
    return parity_of(reflector, term->operands[0]);
  Parity product = 0;
  for (int i = 0; i < 2; i++)
    if (centre(term->operands[i]) == 0)
      product ^= parity_of(reflector, term->operands[i]);
    else
      demand_even(reflector, parity_of(reflector, term->operands[i]));
  return product;
}

static Parity of_equality(Reflector *reflector, const Term *term) {
  Term *a = term->operands[0], *b = term->operands[1];
  if (centre(a) != centre(b))
    return keep_operands(reflector, term);
  if (a->high == a->low + 1 && b->high == a->high)
    return parity_of(reflector, a) ^ parity_of(reflector, b);
  shared_parity(reflector, term);
  return 0;
}

static Parity of_table(Reflector *reflector, const Term *term) {
  Term *index = term->operands[0];
  bool is_even = index->low >= 0 && index->high < term->table->count, is_odd = is_even;
  for (int64_t i = index->low, j = index->high; i <= j && (is_even || is_odd); i++, j--) {
    is_even &= term->table->values[i] == term->table->values[j];
    is_odd &= (Wide)term->table->values[i] + term->table->values[j] == centre(term);
  }
  if (!is_even && !is_odd)
    return keep_operands(reflector, term);
  Parity parity = parity_of(reflector, index);
  return is_odd ? parity : 0;
}

static Parity parity_by_op(Reflector *reflector, const Term *term) {
  if (term->op == TERM_SLOT)
    return term->value < MOST_SLOTS ? (Parity)1 << term->value : 0;
  bool is_exact = term_is_exact(term);
  for (int i = 0; i < term->count; i++)
    is_exact &= term_is_exact(term->operands[i]);
  Term *a = term->operands[0], *b = term->operands[term->count - 1];
  switch (is_exact ? term->op : TERM_CONST) {
  case TERM_ADD: return shared_parity(reflector, term);
  case TERM_MULTIPLY: return of_product(reflector, term);
  case TERM_EQUAL: return of_equality(reflector, term);
  case TERM_TABLE: return of_table(reflector, term);
  case TERM_NOT: return term_is_bool(a) ? parity_of(reflector, a) : keep_operands(reflector, term);
  case TERM_LESS:
    return term_is_const(b) && centre(a) + 1 == centre(b) ? parity_of(reflector, a)
                                                          : keep_operands(reflector, term);
  default:
    if (!is_exact || !term_is_absolute(reflector->terms, term) || centre(a) != 0)
      return keep_operands(reflector, term);
    parity_of(reflector, a);
    return 0;
  }
}

static Parity parity_of(Reflector *reflector, Term *term) {
  if (term->last_slot < 0)
    return 0;
  if (term->stamp != reflector->terms->stamp) {
    reflector->parities[term->id] = parity_by_op(reflector, term);
    term->stamp = reflector->terms->stamp;
  }
  return reflector->parities[term->id];
}

// A slot that ends no equation may be reflected or not at will, and the later ones follow suit.
bool *analyse_reflections(Model *model, TermList rules) {
  bool *is_free = NEW_ARRAY(model->arena, bool, model->slots.count);
  Reflector reflector = {model->terms, NEW_ARRAY(model->arena, Parity, model->terms->count), {0}};
  model->terms->stamp++;
  for (int i = 0; i < rules.count; i++) {
    if (rules.items[i]->calls)
      return is_free;
    demand_even(&reflector, parity_of(&reflector, rules.items[i]));
  }
  for (int slot = 0; slot < model->slots.count && slot < MOST_SLOTS; slot++)
    is_free[slot] = !reflector.equations[slot] && !term_is_const(model_slot(model, slot));
  return is_free;
}
