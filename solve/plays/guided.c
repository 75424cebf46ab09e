// Answers a hard question with lower bounds: branch and bound over the starts, a race for each
// value that they give the objective, and then, if every best play is wanted, a plain engine that
// keeps only the positions that such a play can pass through.
#include <stdlib.h>

#include "runtime/tables/queue.h"
#include "solve/plays/quests.h"

enum {
  PATIENCE = 100000,
  PATIENCE_IN_HARD_BATCH = 500,
  MOST_MOVES_TO_TRY = 4000,
  MOST_FENCED = 16
};

// A start, with what it alone adds to each aim up to the guiding one.
typedef struct {
  const int64_t *key;
  size_t width, place;
} Entrant;

typedef struct {
  Search *search;
  Survey survey;
  Course course;
  bool is_open;   // the course
  int aim;        // the guiding one
  bool is_direct; // one play that is best by that aim is all that is wanted

  const int64_t *key; // of the best play so far; NULL until there is one
  int64_t total;      // of the guiding aim
  States trail;
  EngineId winner;
  States starts; // that may have a best play
  LIST(const Estimator *) estimators;
  bool lacks_estimator;
} Contest;

uint64_t guided_patience(const Search *search) {
  const Lore *lore = course_lore(search);
  return lore && engine_is_guided(lore->winner) ? PATIENCE_IN_HARD_BATCH : PATIENCE;
}

static bool goal_settles_most(const Model *model) {
  int changing = 0;
  for (int i = 0; i < model->slots.count; i++)
    changing += model->slots.items[i].bits > 0;
  return 2 * term_conjuncts(model->terms, model->goal).count >= changing;
}

bool guided_refutes(Search *search) {
  Model *model = search->model;
  const States *starts = &search->space.starts;
  if (starts->count != 1 || model->moves.count > MOST_MOVES_TO_TRY ||
      model->layout.kind != LAYOUT_CELLS || !choice_goal_is_plain(model) ||
      !goal_settles_most(model) || !search_uses(search, OPTIMISE_INVARIANTS))
    return false;
  const Outline *outline = outline_derive(model, starts, NULL);
  if (!outline)
    return false;
  Target target = target_tighten(outline, targets_of_goal(outline).targets.items[0]);
  const char *reason = target ? invariants_refute(outline, starts->data.data, target)
                              : "the goal asks for pieces or values where none can get to";
  if (reason)
    search_explain(search, "there is no play, because %s", reason);
  return reason;
}

static int compare_entrants(const void *left, const void *right) {
  const Entrant *a = left, *b = right;
  int order = queue_compare_keys(a->key, b->key, a->width);
  return order ? order : a->place < b->place ? -1 : 1;
}

static Entrant *rank_starts(const Contest *contest) {
  Search *search = contest->search;
  const Model *model = search->model;
  const States *starts = &search->space.starts;
  Valuation valuation = valuation_new(model);
  Entrant *entrants = NEW_ARRAY(search->arena, Entrant, starts->count);
  for (size_t i = 0; i < starts->count && !search->budget->stop; i++) {
    int64_t *key = NEW_ARRAY(search->arena, int64_t, contest->aim + 1);
    for (int slot = 0; slot < model->slots.count; slot++)
      valuation.slots[slot] = model_get(model, states_at(starts, i, search->space.words), slot);
    for (int a = 0; a <= contest->aim && a < model->aims.count; a++)
      key[a] = valuation_of(&valuation, model->aims.items[a].rest);
    entrants[i] = (Entrant){key, (size_t)contest->aim + 1, i};
  }
  if (!search->budget->stop)
    qsort(entrants, starts->count, sizeof *entrants, compare_entrants);
  return entrants;
}

// The objective's values, where the guiding aim comes to `total`.
static Value score_of(const Contest *contest, const int64_t *key, int64_t total, int64_t moves) {
  Search *search = contest->search;
  Values parts = {0};
  for (int i = 0; i < search->model->aims.count; i++) {
    const Aim *aim = &search->model->aims.items[i];
    PUSH(search->arena, parts,
         value_int(i < contest->aim ? key[i]
                   : i == contest->aim
                       ? total
                       : aim->rest->value + choice_step_weight(search->model, aim) * moves));
  }
  return tally_orient(search, list_from(search->arena, parts));
}

static void keep_winner(Contest *contest, Race *race, const int64_t *key) {
  Search *search = contest->search;
  int64_t total = key[contest->aim] + race->cost;
  if (!contest->key || total < contest->total) {
    States old = contest->trail;
    contest->trail = race->trail;
    race->trail = old;
    contest->key = key;
    contest->total = total;
    contest->winner = race->winner;
    contest->starts.count = 0;
    contest->estimators.count = 0;
  }
  states_add(search->budget, &contest->starts, race->starts->data.data, race->starts->count,
             search->space.words);
  for (int i = 0; i < race->quests.count; i++) {
    const Quest *quest = &race->quests.items[i];
    if (quest->bound <= race->cost && quest->guide)
      PUSH(search->arena, contest->estimators, &quest->guide->estimator);
    contest->lacks_estimator |= quest->bound <= race->cost && !quest->guide;
  }
}

static void run_race(Contest *contest, const States *starts, const int64_t *key) {
  Search *search = contest->search;
  const Model *model = search->model;
  States goals = {0};
  Race race = {.course = &contest->course,
               .starts = starts,
               .ceiling =
                   contest->key ? contest->total - key[contest->aim] - contest->is_direct : NO_PLAY,
               .wants_targets = !contest->is_direct};
  bool are_known = quests_add(&contest->survey, &race, &goals);
  if (race.quests.count && !contest->is_open) {
    contest->is_open = true;
    course_open(&contest->course, &contest->survey);
  }
  if (race.quests.count && !search->budget->stop) {
    if (model->has_reverses && !are_known)
      shortest_sift_goals(search, &search->goals);
    race.goals = !model->has_reverses  ? NULL
                 : are_known           ? &goals
                 : search->goals.count ? &search->goals
                                       : NULL;
    race_run(&race);
  }
  if (search->budget->stop && race.bound && race.bound != NO_PLAY && contest->is_direct &&
      !contest->course.takes_any && (size_t)starts->count == search->space.starts.count)
    collector_note_bound(search,
                         score_of(contest, key, key[contest->aim] + race.bound, race.bound));
  else if (race.trail.count)
    keep_winner(contest, &race, key);
  race_free(&race);
  budget_release(search->budget, &goals.data);
}

static bool cannot_win(const Contest *contest, const int64_t *key) {
  return contest->key && (contest->course.takes_any ||
                          queue_compare_keys(key, contest->key, (size_t)contest->aim) != 0 ||
                          key[contest->aim] > contest->total - contest->is_direct);
}

static void run_races(Contest *contest) {
  Search *search = contest->search;
  const Entrant *entrants = rank_starts(contest);
  size_t count = search->space.starts.count, words = search->space.words;
  States group = {0};
  for (size_t first = 0, end;
       first < count && !search->budget->stop && !cannot_win(contest, entrants[first].key);
       first = end) {
    group.count = 0;
    for (end = first; end < count && queue_compare_keys(entrants[end].key, entrants[first].key,
                                                        entrants[end].width) == 0;
         end++)
      states_add(search->budget, &group,
                 states_at(&search->space.starts, entrants[end].place, words), 1, words);
    run_race(contest, &group, entrants[first].key);
  }
  budget_release(search->budget, &group.data);
}

// Returns whether any play within the fence was an answer. One may not be, if `answer E` or a later
// aim is undefined for it.
static bool take_all_best(Contest *contest, EngineId engine) {
  static const Estimator none = {0};
  Search *search = contest->search;
  Model *model = search->model;
  const Aim *aim = &model->aims.items[contest->aim];
  if (contest->lacks_estimator || contest->estimators.count > MOST_FENCED) {
    contest->estimators.count = 0;
    PUSH(search->arena, contest->estimators, &none);
  }
  Fence fence = {contest->estimators.items, (size_t)contest->estimators.count, (size_t)contest->aim,
                 contest->total - (aim->from_start ? 0 : aim->rest->value), NO_PLAY};
  bool by_layers = engine == ENGINE_LAYERS && contest->course.are_moves_alike;
  model->has_advances = model->omits_moves = false;
  model->weighs = !by_layers;
  if (!plays_lower_again(search))
    return true;
  States all = search->space.starts;
  search->space.starts = contest->starts;
  (by_layers ? counting_solve : best_plays_solve)(search, (Leash){.fence = &fence});
  search->space.starts = all;
  search_explain(search, "once the optimum was known, the engine %s took the positions within it",
                 engine_name(by_layers ? ENGINE_LAYERS : ENGINE_GRAPH));
  return value_defined(collector_result(search)->optimum) || search->budget->stop;
}

static void explain_goals(const Survey *survey) {
  int count = survey->goals.targets.count;
  if (survey->goals.are_listed)
    search_explain(survey->search, "the goal was listed as %d position%s", count,
                   count == 1 ? "" : "s");
  if (survey->refuted)
    search_explain(survey->search, "%d goal%s cannot be reached, because %s", survey->refuted,
                   survey->refuted == 1 ? "" : "s", survey->reason);
}

// Returns false if the plain engine has to do it all after all.
static bool conclude(Contest *contest, EngineId plain) {
  Search *search = contest->search;
  if (search->budget->stop || !contest->key)
    return true;
  if (!contest->is_direct)
    return take_all_best(contest, plain);
  collector_set_optimum(
      search, score_of(contest, contest->key, contest->total, (int64_t)contest->trail.count - 1));
  plays_offer_trail(search, &contest->trail, false);
  return true;
}

bool guided_solve(Search *search) {
  Model *model = search->model;
  EngineId plain = collector_result(search)->engine, forced = choice_forced_runner(search);
  Contest contest = {.search = search,
                     .survey = quests_survey(search),
                     .course.search = search,
                     .aim = choice_guiding_aim(model),
                     .winner = forced == ENGINE_ANY ? ENGINE_ASTAR : forced};
  contest.is_direct = search->question->want == WANT_ONE && !search->question->answer &&
                      (contest.aim + 1 >= model->aims.count || choice_wants_fewest(model));
  tally_reset(search);
  run_races(&contest);
  explain_goals(&contest.survey);
  bool is_settled = conclude(&contest, plain);
  if (contest.is_open)
    course_close(&contest.course, contest.winner);
  budget_release(search->budget, &contest.trail.data);
  budget_release(search->budget, &contest.starts.data);
  if (is_settled) {
    collector_name_engine(search, contest.winner);
    return true;
  }
  model->weighs = plain == ENGINE_GRAPH;
  return !plays_lower_again(search);
}
