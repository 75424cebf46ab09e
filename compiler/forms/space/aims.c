#include "compiler/forms/space/aims.h"

#include "compiler/middle/analyse/targets.h"

int64_t aims_weight(const Model *model, const Aim *aim, const World *before, const World *after) {
  int64_t weight = 0, part;
  for (Measure measure = 0; measure < MEASURES; measure++)
    if (__builtin_mul_overflow(aim->weights[measure],
                               after->measures[measure] - before->measures[measure], &part) ||
        __builtin_add_overflow(weight, part, &weight))
      budget_stop(model->puzzle->budget, STOP_OVERFLOW, "the objective overflows 64-bit integers");
  return weight;
}

int64_t aims_step_weight(const Model *model, const Aim *aim) {
  int64_t weight = aim->weights[MEASURE_MOVES];
  for (Measure measure = MEASURE_COST; measure < MEASURES; measure++) {
    if (aim->weights[measure] == 0)
      continue;
    const Term *gain = model->moves.count ? model->moves.items[0].gains[measure] : NULL;
    for (int i = 0; gain && i < model->moves.count; i++)
      gain = model->moves.items[i].gains[measure] == gain && term_is_const(gain) ? gain : NULL;
    if (!gain || gain->value >= INT32_MAX)
      return -1;
    weight += aim->weights[measure] * gain->value;
  }
  return weight;
}

bool aims_want_fewest(const Model *model) {
  bool any_weight = false;
  for (int i = 0; i < model->aims.count; i++) {
    const Aim *aim = &model->aims.items[i];
    if (!aim->is_linear || aim->may_fail || !term_is_const(aim->rest) ||
        aims_step_weight(model, aim) < 0)
      return false;
    any_weight |= aims_step_weight(model, aim) > 0;
  }
  return any_weight;
}

int aims_guiding(const Model *model) {
  for (int i = 0; i < model->aims.count; i++)
    for (Measure measure = 0; measure < MEASURES; measure++)
      if (model->aims.items[i].weights[measure])
        return i;
  return model->aims.count;
}

bool aims_want_one_play(const Model *model) {
  return model->puzzle->question->want == WANT_ONE && !model->puzzle->question->answer;
}

bool aims_want_deep_play(const Model *model) {
  return model->is_acyclic && aims_want_one_play(model) && !model->puzzle->question->objective;
}

// Where any play will do, the user's costs still say which moves matter.
Aim aims_guiding_weights(const Model *model) {
  int aim = aims_guiding(model);
  if (aim < model->aims.count)
    return model->aims.items[aim];
  for (int i = 0; i < model->moves.count; i++)
    if (model->moves.items[i].gains[MEASURE_COST]->high > 1)
      return (Aim){.weights = {[MEASURE_MOVES] = 1}};
  return (Aim){.weights = {[MEASURE_COST] = 1}};
}

bool aims_goal_is_plain(const Model *model) {
  TermList conjuncts = term_conjuncts(model->terms, model->goal);
  for (int i = 0; i < conjuncts.count; i++)
    if (term_only_slot(conjuncts.items[i]) < 0)
      return false;
  return true;
}

static bool is_fixed_by_start(const Aim *aim) {
  return aim->is_linear && !aim->may_fail && aim->rest && !aim->rest->calls &&
         (aim->from_start || term_is_const(aim->rest)) && aim->rest->low > -TERM_LIMIT / 2 &&
         aim->rest->high < TERM_LIMIT / 2;
}

bool aims_weigh_at_least(Model *model, int64_t least) {
  Aim weights = aims_guiding_weights(model);
  for (int i = 0; i < model->moves.count; i++) {
    const Term *weight = model_weight(model, &weights, &model->moves.items[i]);
    if (weight->low < least || weight->high > HEAVIEST_MOVE)
      return false;
  }
  return true;
}

bool aims_may_be_bounded(Model *model) {
  Want want = model->puzzle->question->want;
  int aim = aims_guiding(model);
  if (want == WANT_EXPLORE || want == WANT_HARDEST || model->why_boxed || model->horizons.count ||
      model->moves.count >= NO_MOVE || (aim == model->aims.count && !aims_want_one_play(model)))
    return false;
  for (int i = 0; i <= aim && i < model->aims.count; i++)
    if (!is_fixed_by_start(&model->aims.items[i]))
      return false;
  return aims_weigh_at_least(model, 0);
}

static bool goal_settles_most(const Model *model) {
  int changing = 0;
  for (int i = 0; i < model->slots.count; i++)
    changing += model->slots.items[i].bits > 0;
  return 2 * term_conjuncts(model->terms, model->goal).count >= changing;
}

bool aims_goal_is_easily_tested(const Model *model, const States *starts) {
  enum { MOST_MOVES = 4000 };
  return starts->count == 1 && model->moves.count <= MOST_MOVES &&
         model->layout.kind == LAYOUT_CELLS && aims_goal_is_plain(model) &&
         goal_settles_most(model);
}

const char *aims_refute_goal(Model *model, const States *starts) {
  const Outline *outline = outline_derive(model, starts, NULL);
  if (!outline)
    return NULL;
  Target target = target_tighten(outline, targets_of_goal(outline).targets.items[0]);
  return target ? invariants_refute(outline, starts->data.data, target)
                : "the goal asks for pieces or values where none can get to";
}
