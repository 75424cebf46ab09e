#include "compiler/middle/term/rewrite.h"

#include <stdlib.h>

enum { FEW_OPERANDS = 8, MOST_ROUNDS = 3 };

Rewrite rewrite_begin(Terms *terms) { return (Rewrite){.terms = terms, .stamp = ++terms->stamp}; }

void rewrite_set(Rewrite *rewrite, Term *from, Term *to) {
  from->stamp = rewrite->stamp;
  from->memo = to;
}

Term *rewrite_rebuild(Terms *terms, const Term *term, Term **operands) {
  TermList list = {operands, term->count, 0};
  switch (term->op) {
  case TERM_CALL: return term_call(terms, (int)term->value, term->last_slot, operands[0]);
  case TERM_NOT: return term_not(terms, operands[0]);
  case TERM_AND: return term_all(terms, list);
  case TERM_EQUAL: return term_equal(terms, operands[0], operands[1]);
  case TERM_LESS: return term_less(terms, operands[0], operands[1]);
  case TERM_ADD: return term_sum(terms, list);
  case TERM_MULTIPLY: return term_multiply(terms, operands[0], operands[1]);
  case TERM_DIVIDE:
  case TERM_MODULO: return term_divide(terms, term->op, operands[0], operands[1]);
  case TERM_MIN:
  case TERM_MAX: return term_extreme(terms, term->op, operands[0], operands[1]);
  case TERM_PICK:
    return term_pick(terms, operands[0], (TermList){operands + 1, term->count - 1, 0});
  case TERM_WHICH: return term_which(terms, list);
  case TERM_TABLE: return term_table(terms, operands[0], term->table->values, term->table->count);
  case TERM_FIELD:
    return term_field(terms, operands[0], operands[1], operands[2]->value, term->high);
  case TERM_POPCOUNT: return term_popcount(terms, operands[0]);
  case TERM_FLOOD:
    return term_flood(terms, operands[0], operands[1], term->table->values, term->table->count);
  case TERM_RUNS:
  case TERM_NETWORK:
  case TERM_JOINED:
    return term_intern(
        terms, (TermParts){term->op, term->value, 0, 1, term->table, operands, term->count});
  default: return term_bits(terms, term->op, operands[0], operands[1]);
  }
}

static Term *rewrite_operands(Rewrite *rewrite, Term *term) {
  if (term->count == 0 || (term->op == TERM_BIT_OR && rewrite->keeps_bitboards))
    return term;
  Term *first = rewrite_term(rewrite, term->operands[0]);
  if (term->op == TERM_NOT)
    return term_not(rewrite->terms, first);
  if (term->op == TERM_EQUAL && term_is_const(first) && term_is_const(term->operands[1]))
    return first == term->operands[1] ? rewrite->terms->one : rewrite->terms->zero;
  if (term->op == TERM_PICK && term_is_const(first))
    return rewrite_term(
        rewrite, term->operands[1 + term_clamp(rewrite->terms, first, 0, term->count - 2)->value]);
  Term *few[FEW_OPERANDS] = {0};
  Term **operands =
      term->count <= FEW_OPERANDS ? few : NEW_ARRAY(rewrite->terms->arena, Term *, term->count);
  bool changed = false, is_known = true;
  for (int i = 0; i < term->count; i++) {
    operands[i] = rewrite_term(rewrite, term->operands[i]);
    changed |= operands[i] != term->operands[i];
    is_known &= term_is_const(operands[i]);
    if (term->op == TERM_AND && term_is_false(operands[i]))
      return operands[i];
  }
  return changed && (is_known || !rewrite->only_folds)
             ? rewrite_rebuild(rewrite->terms, term, operands)
             : term;
}

Term *rewrite_term(Rewrite *rewrite, Term *term) {
  if (term_is_const(term))
    return term;
  if (term->stamp != rewrite->stamp) {
    Term *result = rewrite->hook ? rewrite->hook(rewrite, term) : NULL;
    rewrite_set(rewrite, term, result ? result : rewrite_operands(rewrite, term));
  }
  return term->memo;
}

// Returns false if two facts disagree.
static bool learn(Rewrite *rewrite, TermList facts) {
  bool agree = true;
  for (int i = 0; i < facts.count; i++) {
    Term *subject;
    int64_t value;
    term_as_fact(facts.items[i], &subject, &value);
    agree &= subject->stamp != rewrite->stamp || subject->memo->value == value;
    agree &= facts.items[i]->stamp != rewrite->stamp || !term_is_false(facts.items[i]->memo);
    rewrite_set(rewrite, subject, term_const(rewrite->terms, value));
  }
  return agree;
}

static Term *simplify_each(Rewrite *rewrite, Term *guard, TermList conjuncts) {
  Term *few[2 * FEW_OPERANDS];
  TermList simpler = {few, 0, COUNT_OF(few)};
  bool changed = false;
  for (int i = 0; i < conjuncts.count; i++) {
    Term *subject;
    int64_t value;
    term_as_fact(conjuncts.items[i], &subject, &value);
    Term *rewritten = rewrite_operands(rewrite, subject);
    changed |= rewritten != subject;
    PUSH(rewrite->terms->arena, simpler,
         rewritten == subject ? conjuncts.items[i] : term_is(rewrite->terms, rewritten, value));
  }
  return changed ? term_all(rewrite->terms, simpler) : guard;
}

// A conjunct is simplified only by facts about its parts, so none is used to prove itself.
Rewrite rewrite_assuming(Terms *terms, Term **guard, Term *known) {
  for (int round = 1;; round++) {
    Rewrite rewrite = rewrite_begin(terms);
    rewrite.keeps_bitboards = true;
    TermList conjuncts = term_conjuncts(terms, *guard);
    if (term_is_false(*guard) || !learn(&rewrite, term_conjuncts(terms, known)) ||
        !learn(&rewrite, conjuncts)) {
      *guard = terms->zero;
      return rewrite;
    }
    Term *before = *guard;
    *guard = simplify_each(&rewrite, before, conjuncts);
    if (*guard == before || round == MOST_ROUNDS)
      return rewrite;
  }
}

bool rewrite_refutes(Terms *terms, Term *one, Term *other, Term *term) {
  Rewrite rewrite = rewrite_begin(terms);
  rewrite.keeps_bitboards = rewrite.only_folds = true;
  return !learn(&rewrite, term_conjuncts(terms, one)) ||
         !learn(&rewrite, term_conjuncts(terms, other)) ||
         term_is_false(rewrite_term(&rewrite, term));
}

Term *rewrite_one(Terms *terms, Term *term, Term *from, Term *to) {
  Rewrite rewrite = rewrite_begin(terms);
  rewrite_set(&rewrite, from, to);
  return rewrite_term(&rewrite, term);
}

static void collect_slots(Terms *terms, Term *term, TermList *slots) {
  if (term->stamp == terms->stamp || term->last_slot < 0)
    return;
  term->stamp = terms->stamp;
  if (term->op == TERM_SLOT)
    PUSH(terms->arena, *slots, term);
  for (int i = 0; i < term->count; i++)
    collect_slots(terms, term->operands[i], slots);
}

static int compare_slots(const void *a, const void *b) {
  return (*(Term *const *)a)->last_slot - (*(Term *const *)b)->last_slot;
}

TermList rewrite_slots_of(Terms *terms, Term *term) {
  TermList slots = {0};
  terms->stamp++;
  collect_slots(terms, term, &slots);
  if (slots.count > 1)
    qsort(slots.items, (size_t)slots.count, sizeof(Term *), compare_slots);
  return slots;
}
