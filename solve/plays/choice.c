// Which engines can answer a question about plays, and which of them to begin with.
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/analyse/valuation.h"
#include "solve/plays/plays.h"

int64_t choice_step_weight(const Model *model, const Aim *aim) {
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

bool choice_wants_fewest(const Model *model) {
  bool any_weight = false;
  for (int i = 0; i < model->aims.count; i++) {
    const Aim *aim = &model->aims.items[i];
    if (!aim->is_linear || aim->may_fail || !term_is_const(aim->rest) ||
        choice_step_weight(model, aim) < 0)
      return false;
    any_weight |= choice_step_weight(model, aim) > 0;
  }
  return any_weight;
}

int choice_guiding_aim(const Model *model) {
  for (int i = 0; i < model->aims.count; i++)
    for (Measure measure = 0; measure < MEASURES; measure++)
      if (model->aims.items[i].weights[measure])
        return i;
  return model->aims.count;
}

static bool weighs_between(Model *model, const Aim *aim, int64_t least, int64_t most) {
  for (int i = 0; i < model->moves.count; i++) {
    const Term *weight = model_weight(model, aim, &model->moves.items[i]);
    if (weight->low < least || weight->high > most)
      return false;
  }
  return true;
}

// Where any play will do, the user's costs still say which moves matter.
Aim choice_guiding_weights(const Model *model) {
  int aim = choice_guiding_aim(model);
  if (aim < model->aims.count)
    return model->aims.items[aim];
  for (int i = 0; i < model->moves.count; i++)
    if (model->moves.items[i].gains[MEASURE_COST]->high > 1)
      return (Aim){.weights = {[MEASURE_MOVES] = 1}};
  return (Aim){.weights = {[MEASURE_COST] = 1}};
}

bool choice_goal_is_plain(const Model *model) {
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

bool choice_may_guide(const Search *search) {
  const Question *question = search->question;
  Model *model = search->model;
  int aim = choice_guiding_aim(model);
  if (question->want == WANT_EXPLORE || question->want == WANT_HARDEST || model->why_boxed ||
      model->horizons.count || model->moves.count >= NO_MOVE ||
      (aim == model->aims.count && (question->want != WANT_ONE || question->answer)))
    return false;
  for (int i = 0; i <= aim && i < model->aims.count; i++)
    if (!is_fixed_by_start(&model->aims.items[i]))
      return false;
  Aim weights = choice_guiding_weights(model);
  return weighs_between(model, &weights, 0, HEAVIEST_MOVE);
}

// A position where the goal holds ends a play, so every one of them must be a good ending.
static bool may_meet(Search *search) {
  Model *model = search->model;
  uint64_t *states;
  size_t count;
  if (!term_is_true(model->accept) || model->horizons.count ||
      !analyse_goals(model, &states, &count))
    return false;
  analyse_reverse(model);
  search->goals.count = 0;
  return model->has_reverses &&
         states_add(search->budget, &search->goals, states, count, (size_t)model->words);
}

static bool suits_guided(Search *search, EngineId engine) {
  if (!choice_may_guide(search))
    return false;
  Aim weights = choice_guiding_weights(search->model);
  return engine == ENGINE_RACE || engine == ENGINE_ASTAR ||
         weighs_between(search->model, &weights, 1, engine == ENGINE_IDA ? HEAVIEST_MOVE : 1);
}

// The engines `cosets` and `linear` can only tell once they have the start.
static bool suits(Search *search, EngineId engine) {
  const Question *question = search->question;
  const Model *model = search->model;
  if (question->want == WANT_EXPLORE)
    return engine == ENGINE_BREADTH || engine == ENGINE_COSETS;
  bool any_play = question->want == WANT_ONE && !question->answer,
       fewest = choice_wants_fewest(model);
  switch (engine) {
  case ENGINE_BREADTH: return any_play && (fewest || !question->objective);
  case ENGINE_TWO_WAY: return suits(search, ENGINE_BREADTH) && may_meet(search);
  case ENGINE_LINEAR: return question->want != WANT_HARDEST;
  case ENGINE_DEPTH: return any_play && !question->objective;
  case ENGINE_LAYERS:
    return question->want == WANT_COUNT && (question->answer || !search->classes.merges) &&
           (fewest || (!question->objective && model->is_acyclic));
  default: return engine_is_guided(engine) ? suits_guided(search, engine) : engine == ENGINE_GRAPH;
  }
}

// Where no position comes back, the middle layers are wide and the goal is deep, so depth wins.
EngineId choice_first_engine(Search *search) {
  static const EngineId preferred[] = {ENGINE_TWO_WAY, ENGINE_BREADTH, ENGINE_LAYERS, ENGINE_GRAPH};
  EngineId forced = search->options->engine;
  if (forced != ENGINE_ANY && !suits(search, forced))
    return ENGINE_ANY;
  if (forced != ENGINE_ANY && !engine_is_guided(forced))
    return forced;
  if (forced == ENGINE_ANY && search->model->is_acyclic && suits(search, ENGINE_DEPTH))
    return ENGINE_DEPTH;
  int i = 0;
  while (!suits(search, preferred[i]))
    i++;
  return preferred[i];
}
