// Lists the goal states where the goal's conditions on single slots leave only a few.
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/model/codec.h"
#include "compiler/middle/term/rewrite.h"

enum { MOST_STATES = 2048 };

typedef LIST(int64_t) Numbers;

// Returns false if the slot has too many values to try.
static bool values_allowed(Model *model, int slot, Term *condition, Numbers *values) {
  Terms *terms = model->terms;
  int64_t low = 0,
          high = term_is_const(model_slot(model, slot)) ? 0 : model->slots.items[slot].size - 1;
  TermList facts = term_conjuncts(terms, condition);
  for (int i = 0; i < facts.count; i++) {
    Term *subject;
    int64_t value;
    term_as_fact(facts.items[i], &subject, &value);
    if (subject->op == TERM_SLOT)
      low = high = value;
  }
  for (int64_t value = low; value <= high && high - low < MOST_STATES; value++)
    if (!term_is_false(
            rewrite_one(terms, condition, model_slot(model, slot), term_const(terms, value))))
      PUSH(model->arena, *values, value);
  return high - low < MOST_STATES;
}

// Ranks and the moves' guards take it for granted that the pieces are those of the start.
static bool has_the_right_pieces(Model *model, const uint64_t *state) {
  if (!model->layout.conserves)
    return true;
  Eval *eval = model->puzzle->eval;
  EvalMark mark = eval_mark(eval);
  World world = codec_decode(model, state);
  int *counts = NEW_ARRAY(eval->arena, int, model->puzzle->kinds.count);
  bool right = world.pieces.count == model->puzzle->sample.pieces.count;
  for (int i = 0; i < world.pieces.count; i++)
    right &= ++counts[world.pieces.items[i].kind->id] <=
             model->layout.counts[world.pieces.items[i].kind->id];
  eval_release(eval, mark);
  return right;
}

bool analyse_goals(Model *model, uint64_t **states, size_t *count) {
  Term **conditions = NEW_ARRAY(model->arena, Term *, model->slots.count);
  TermList conjuncts = term_conjuncts(model->terms, model->goal);
  for (int i = 0; i < conjuncts.count; i++) {
    Term *conjunct = conjuncts.items[i];
    int slot = conjunct->last_slot;
    if (conjunct->first_slot == slot && !conjunct->calls)
      conditions[slot] =
          conditions[slot] ? term_and(model->terms, conditions[slot], conjunct) : conjunct;
  }
  Numbers *values = NEW_ARRAY(model->arena, Numbers, model->slots.count);
  int64_t combinations = 1;
  for (int slot = 0; slot < model->slots.count; slot++)
    if (!values_allowed(model, slot, conditions[slot] ? conditions[slot] : model->terms->one,
                        &values[slot]) ||
        (combinations *= values[slot].count) > MOST_STATES)
      return false;
  *states = NEW_ARRAY(model->arena, uint64_t, combinations * model->words);
  *count = 0;
  for (int64_t combination = 0; combination < combinations; combination++) {
    uint64_t *state = *states + *count * (size_t)model->words;
    for (int64_t slot = 0, rest = combination; slot < model->slots.count;
         rest /= values[slot++].count)
      model_set(model, state, (int)slot, values[slot].items[rest % values[slot].count]);
    *count += has_the_right_pieces(model, state);
  }
  return true;
}
