#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/term/rewrite.h"

// What a slot adds to the sum that is tried.
typedef enum { BY_PRESENCE, BY_PLACE, BY_VALUE, POTENTIALS } Potential;

static Term *share(Terms *terms, Potential potential, int slot, Term *value) {
  if (potential == BY_VALUE)
    return value;
  return term_times(terms, term_not(terms, term_is(terms, value, 0)),
                    potential == BY_PLACE ? slot + 1 : 1);
}

static Term *change(Model *model, Potential potential, const Action *action) {
  Terms *terms = model->terms;
  TermList parts = {0};
  for (int i = 0; i < action->updates.count; i++) {
    Update update = action->updates.items[i];
    Term *old = model_slot(model, update.slot), *value = update.value;
    if (potential == BY_VALUE && value->op == TERM_ADD && value->count == 2 &&
        value->operands[0] == old)
      PUSH(model->arena, parts, value->operands[1]);
    else
      PUSH(model->arena, parts,
           term_subtract(terms, share(terms, potential, update.slot, value),
                         share(terms, potential, update.slot, old)));
  }
  Term *guard = action->guard, *sum = term_sum(terms, parts);
  Rewrite given = rewrite_assuming(terms, &guard, terms->one);
  return rewrite_term(&given, sum);
}

// Whether each action moves the sum by at least `least` in that direction.
static bool all_move(Model *model, Actions actions, Potential potential, int direction, int least) {
  for (int i = 0; i < actions.count; i++) {
    const Term *step = change(model, potential, &actions.items[i]);
    if (direction > 0 ? step->low < least : step->high > -least)
      return false;
  }
  return true;
}

void analyse_acyclic(Model *model) {
  Counter moves = model->counters[MEASURE_MOVES];
  model->is_acyclic = moves.slot >= 0 && moves.beyond != BEYOND_SAME;
  for (int choice = 0; choice < 2 * POTENTIALS && !model->is_acyclic && !model->why_boxed;
       choice++) {
    int direction = choice % 2 ? 1 : -1;
    model->is_acyclic = all_move(model, model->moves, (Potential)(choice / 2), direction, 1) &&
                        all_move(model, model->reactions, (Potential)(choice / 2), direction, 0);
  }
}
