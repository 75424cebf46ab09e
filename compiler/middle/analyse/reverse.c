// Derives the moves that lead into a state, so that a search can start from the goal too.
//
// The old value of a changed slot is read from where the move copied it, or from
// the guard, or else is tried in every way. Each guess is then put through the
// move itself, so a wrong one costs time and never soundness.
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/term/rewrite.h"

enum { MOST_GUESSES = 16 };

typedef struct {
  Model *model;
  const Action *move;
  Term **old; // by update, in terms of the state after the move; NULL until known
} Reverser;

static void learn_old(Reverser *reverser, const Term *slot, Term *value) {
  for (int i = 0; slot->op == TERM_SLOT && i < reverser->move->updates.count; i++)
    if (reverser->move->updates.items[i].slot == slot->value && !reverser->old[i])
      reverser->old[i] = value;
}

static void recover(Reverser *reverser) {
  Terms *terms = reverser->model->terms;
  TermList facts = term_conjuncts(terms, reverser->move->guard);
  for (int i = 0; i < facts.count; i++) {
    Term *subject;
    int64_t value;
    term_as_fact(facts.items[i], &subject, &value);
    learn_old(reverser, subject, term_const(terms, value));
  }
  for (int i = 0; i < reverser->move->updates.count; i++) {
    Term *value = reverser->move->updates.items[i].value,
         *now = model_slot(reverser->model, reverser->move->updates.items[i].slot);
    if (value->op == TERM_ADD && value->count == 2 && term_is_const(value->operands[1]))
      learn_old(reverser, value->operands[0], term_plus(terms, now, -value->operands[1]->value));
    else if (value->op == TERM_NOT)
      learn_old(reverser, value->operands[0], term_is(terms, now, 0));
    else
      learn_old(reverser, value, now);
  }
}

static void add_reverse(const Reverser *reverser) {
  Model *model = reverser->model;
  Terms *terms = model->terms;
  const Action *move = reverser->move;
  Action reverse = {.rule = move->rule, .name = move->name};
  Rewrite before = rewrite_begin(terms);
  TermList needs = {0};
  for (int i = 0; i < move->updates.count; i++) {
    int slot = move->updates.items[i].slot;
    rewrite_set(&before, model_slot(model, slot), reverser->old[i]);
    PUSH(model->arena, reverse.updates, (Update){slot, reverser->old[i]});
    PUSH(model->arena, needs,
         term_between(terms, reverser->old[i], 0, model->slots.items[slot].size - 1));
  }
  PUSH(model->arena, needs, rewrite_term(&before, move->guard));
  for (int i = 0; i < move->updates.count; i++)
    PUSH(model->arena, needs,
         term_equal(terms, model_slot(model, move->updates.items[i].slot),
                    rewrite_term(&before, move->updates.items[i].value)));
  reverse.guard = term_all(terms, needs);
  rewrite_assuming(terms, &reverse.guard, terms->one);
  if (!term_is_false(reverse.guard))
    PUSH(model->arena, model->reverses, reverse);
}

// Returns false if there would be too many guesses.
static bool guess_from(Reverser *reverser, int first, int64_t guesses) {
  while (first < reverser->move->updates.count && reverser->old[first])
    first++;
  if (first == reverser->move->updates.count) {
    add_reverse(reverser);
    return true;
  }
  int64_t size = reverser->model->slots.items[reverser->move->updates.items[first].slot].size;
  bool few = size <= MOST_GUESSES / guesses;
  for (int64_t value = 0; few && value < size; value++) {
    reverser->old[first] = term_const(reverser->model->terms, value);
    few = guess_from(reverser, first + 1, guesses * size);
  }
  reverser->old[first] = NULL;
  return few;
}

void analyse_reverse(Model *model) {
  model->has_reverses = model->reactions.count == 0 && !model->why_boxed;
  for (int i = 0; model->has_reverses && i < model->moves.count; i++) {
    Reverser reverser = {model, &model->moves.items[i],
                         NEW_ARRAY(model->arena, Term *, model->moves.items[i].updates.count)};
    recover(&reverser);
    model->has_reverses = guess_from(&reverser, 0, 1) && !model->puzzle->budget->stop;
  }
  if (!model->has_reverses)
    model->reverses.count = 0;
}
