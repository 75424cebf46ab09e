// Sets up a race: which targets some starts can hope to reach, and which states are alike.
#include "compiler/middle/symmetry/quotient.h"
#include "engines/race/race.h"

// Up to this many starts are searched apart, so that their `find` values are constants.
enum { MOST_APART = 64, MOST_TARGETS = 8192 };

EngineId survey_forced_engine(const Search *search) {
  EngineId forced = search->options->engine;
  return forced != ENGINE_ANY && engine_type(forced)->delegates ? ENGINE_ANY : forced;
}

bool survey_may_merge(const Search *search) {
  EngineId forced = survey_forced_engine(search);
  return forced == ENGINE_ANY || play_traits(forced).merges_states;
}

static void merge_states(Search *search, Quotient *quotient, const Aim *weights) {
  Model *model = search->model;
  int walker = search_uses(search, OPTIMISE_REGIONS) ? quotient_add_walker(model, quotient) : -1;
  if (walker >= 0)
    search_explain(search,
                   "'%s' moves to and fro at no cost, so all that it can reach is one position",
                   model->slots.items[walker].name);
  else if (weights->weights[MEASURE_PLAYS] && search_uses(search, OPTIMISE_STOPS) &&
           quotient_add_stops(model, quotient))
    search_explain(search, "the piece last moved is forgotten as soon as its play is over");
}

// Each image of a goal would be a target of its own, and no search for one could merge positions.
static bool has_many_images(Search *search) {
  return !aims_goal_is_plain(search->model) && survey_may_merge(search) &&
         interchanges_order(plays_interchanges(search)) > MOST_MAPS;
}

Survey survey_new(Search *search) {
  Survey survey = {.search = search, .weights = aims_guiding_weights(search->model)};
  survey.quotient = NEW(search->arena, Quotient);
  quotient_begin(search->model, &survey.weights, survey.quotient);
  if (survey_may_merge(search))
    merge_states(search, survey.quotient, &survey.weights);
  if (search_uses(search, OPTIMISE_PATTERNS) || search_uses(search, OPTIMISE_INVARIANTS))
    survey.outline = outline_derive(search->model, &search->space.starts, &survey.weights);
  if (survey.outline)
    survey.goals = has_many_images(search) ? targets_without_relations(survey.outline)
                                           : targets_of_goal(survey.outline);
  return survey;
}

typedef enum { ENDING_BAD, ENDING_GOOD, ENDING_UNKNOWN } Ending;

// Leaves in `state` what a play from the start to the target would end in, if that is known.
static Ending try_ending(const Survey *survey, const uint64_t *start, Target target,
                         uint64_t *state) {
  Space *space = &survey->search->space;
  state_copy(state, start, space->words);
  if (!target_state(survey->search->model, target, state))
    return ENDING_UNKNOWN;
  return space_allows(space, state) && space_judge(space, state) == JUDGED_SOLVED ? ENDING_GOOD
                                                                                  : ENDING_BAD;
}

// The starts whose `find` values suit some target.
static States hopeful_starts(const Survey *survey, const States *starts, uint64_t *state) {
  Search *search = survey->search;
  Targets targets = survey->goals.targets;
  size_t words = search->space.words;
  States hopeful = {0};
  for (size_t i = 0; i < starts->count && !budget_spent(search->budget); i++) {
    bool has_hope = !survey->outline;
    for (int t = 0; !has_hope && t < targets.count; t++)
      has_hope =
          try_ending(survey, states_at(starts, i, words), targets.items[t], state) != ENDING_BAD;
    if (has_hope)
      states_add(search->budget, &hopeful, states_at(starts, i, words), 1, words);
  }
  return hopeful;
}

static void add_target(Race *race, const States *starts, const Outline *outline, Target target) {
  Search *search = race->task.task.search;
  TargetSearch added = {.outline = outline,
                        .target = search_uses(search, OPTIMISE_PATTERNS) ? target : NULL};
  states_add(search->budget, &added.starts, starts->data.data, starts->count, search->space.words);
  PUSH(search->arena, race->targets, added);
}

static bool is_refuted(Survey *survey, const Outline *outline, const States *starts,
                       Target target) {
  const char *reason = starts->count == 1 && search_uses(survey->search, OPTIMISE_INVARIANTS)
                           ? invariants_refute(outline, starts->data.data, target)
                           : NULL;
  survey->refuted += reason != NULL;
  survey->reason = survey->reason ? survey->reason : reason;
  return reason;
}

// Without bounds, one search serves for all the targets. Returns whether their states are known.
static bool add_for_starts(Survey *survey, Race *race, const States *starts, States *goals,
                           uint64_t *state) {
  Search *search = survey->search;
  const Outline *outline = search->space.starts.count == 1 || !survey->outline
                               ? survey->outline
                               : outline_derive(search->model, starts, &survey->weights);
  if (!outline) {
    add_target(race, starts, NULL, NULL);
    return false;
  }
  bool are_known = starts->count == 1, is_wanted = true;
  for (int t = 0; t < survey->goals.targets.count && !budget_spent(search->budget); t++) {
    Target target = target_tighten(outline, survey->goals.targets.items[t]);
    Ending ending = !target             ? ENDING_BAD
                    : starts->count > 1 ? ENDING_UNKNOWN
                                        : try_ending(survey, starts->data.data, target, state);
    if (ending == ENDING_BAD || is_refuted(survey, outline, starts, target))
      continue;
    are_known &=
        ending == ENDING_GOOD && states_add(search->budget, goals, state, 1, search->space.words);
    if (is_wanted)
      add_target(race, starts, outline, target);
    is_wanted = search_uses(search, OPTIMISE_PATTERNS);
  }
  return are_known;
}

bool survey_add_targets(Survey *survey, Race *race, States *goals) {
  Search *search = survey->search;
  size_t words = search->space.words;
  uint64_t *state = NEW_ARRAY(search->arena, uint64_t, words);
  States hopeful = hopeful_starts(survey, race->task.starts, state);
  bool are_apart = hopeful.count <= MOST_APART &&
                   hopeful.count * (size_t)survey->goals.targets.count <= MOST_TARGETS,
       are_known = true;
  for (size_t i = 0; i < (are_apart ? hopeful.count : 1); i++) {
    States some = {{.data = states_at(&hopeful, i, words)}, are_apart ? 1 : hopeful.count};
    are_known &= add_for_starts(survey, race, &some, goals, state);
  }
  budget_release(search->budget, &hopeful.data);
  return are_known;
}
