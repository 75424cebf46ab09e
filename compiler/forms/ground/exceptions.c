// A rule on a few small slots that fails for only a few of their values becomes a clause for each.
//
// "These three are not all of one colour" is such a rule. Written as a chain of equalities it would
// be gates that treat the three unlike, which hides symmetries and propagates less.
#include "compiler/forms/ground/grounder.h"

enum { MOST_SLOTS = 10, MOST_TUPLES = 1024, MOST_TERMS = 256, MOST_STEPS = 16 << 20 };

typedef struct {
  const Choice *choices[MOST_SLOTS];
  int slots[MOST_SLOTS];
  int count, tuples, largest, terms;
} Scope;

// Returns false if the term reads too much.
static bool gather_slots(const Grounder *grounder, const Term *term, Scope *scope) {
  if (++scope->terms > MOST_TERMS)
    return false;
  for (int i = 0; i < term->count; i++)
    if (!gather_slots(grounder, term->operands[i], scope))
      return false;
  bool is_new = term->op == TERM_SLOT;
  for (int i = 0; is_new && i < scope->count; i++)
    is_new = scope->slots[i] != term->value;
  if (!is_new)
    return true;
  const Linear *form = &grounder->slots[term->value];
  const Choice *choice = form->choices.items;
  if (form->choices.count != 1 || (scope->tuples *= choice->count) > MOST_TUPLES)
    return false;
  scope->largest = choice->count > scope->largest ? choice->count : scope->largest;
  scope->choices[scope->count] = choice;
  scope->slots[scope->count++] = (int)term->value;
  return true;
}

static bool holds_for(Grounder *grounder, Term *rule, const Scope *scope, int tuple) {
  for (int i = 0; i < scope->count; tuple /= scope->choices[i++]->count)
    grounder->values[scope->slots[i]] = scope->choices[i]->values[tuple % scope->choices[i]->count];
  return ground_all_hold(grounder, (TermList){&rule, 1, 1}, grounder->values);
}

static void forbid(Grounder *grounder, const Scope *scope, int tuple) {
  Lit clause[MOST_SLOTS];
  for (int i = 0; i < scope->count; tuple /= scope->choices[i++]->count)
    clause[i] = lit_not(scope->choices[i]->lits[tuple % scope->choices[i]->count]);
  formula_some(grounder->formula, (Lits){clause, scope->count, 0});
}

bool ground_require_exceptions(Grounder *grounder, Term *rule) {
  Scope scope = {.tuples = 1};
  if (!grounder->lists_exceptions || grounder->steps > MOST_STEPS ||
      !gather_slots(grounder, rule, &scope) || scope.count < 3 || !ground_is_plain(grounder, rule))
    return false;
  if (!grounder->values)
    grounder->values = NEW_ARRAY(grounder->arena, int64_t, grounder->model->slots.count);
  int exceptions[MOST_TUPLES], count = 0;
  for (int tuple = 0; tuple < scope.tuples && count <= scope.largest; tuple++)
    if (!holds_for(grounder, rule, &scope, tuple))
      exceptions[count++] = tuple;
  for (int i = 0; count <= scope.largest && i < count; i++)
    forbid(grounder, &scope, exceptions[i]);
  return count <= scope.largest;
}
