#include "engines/race/race.h"

#include "solve/portfolio/evidence.h"

enum { WORK_BEFORE_GREED = 2000000000, MOST_TO_SETTLE = 8 };

// Of the work, for a search beside the others that takes any play.
static const double GREEDY_SHARE = 1.0 / 16, REFUTING_SHARE = 1.0 / 8;

static const Estimator NO_ESTIMATOR = {0};

static Search *search_of(const Race *race) { return race->task.task.search; }

// Adds the engines that offer to find any play to a target, as the task `any`.
static void add_greedy(Portfolio *portfolio, const TargetSearch *target, PlayTask *any,
                       double share) {
  *any = target->task;
  any->task.name = NULL;
  any->takes_any = any->task.is_for_any_engine = true;
  Portfolio offered = {.task = &any->task, .arena = portfolio->arena};
  portfolio_fill(&offered);
  for (int i = 0; i < offered.engines.count; i++) {
    Engine *engine = offered.engines.items[i];
    engine->portfolio = portfolio;
    engine->standing.share = share;
    PUSH(portfolio->arena, portfolio->engines, engine);
  }
}

// An engine that was asked for and cannot tell that there is no play has one beside it that can.
static void begin_target(Race *race, TargetSearch *target) {
  Search *search = search_of(race);
  PlayTask *task = &target->task;
  *task = race->task;
  task->job = PLAY_TARGET;
  task->starts = &target->starts;
  task->goals = NULL;
  task->number = (int)(target - race->targets.items);
  task->task.name = text_format(search->arena, "%s/goal %d", task->task.name, task->number);
  task->is_guided = target->target;
  task->task.is_short_of_memory = false;
  target->portfolio =
      (Portfolio){.task = &task->task, .arena = search->arena, .owner = race->guided};
  if (task->is_guided)
    tables_begin(race->guidance, target);
  task->estimator = task->is_guided ? &target->guide->estimator : &NO_ESTIMATOR;
  portfolio_fill(&target->portfolio);
  EngineId forced = survey_forced_engine(search);
  if (forced != ENGINE_ANY && play_traits(forced).cannot_refute)
    add_greedy(&target->portfolio, target, NEW(search->arena, PlayTask), REFUTING_SHARE);
}

static void keep_play(Race *race, const Engine *engine) {
  PlayTask *task = play_task_of(engine);
  if ((!race->trail.count || task->cost < race->cost) &&
      (task->cost <= race->ceiling || task->takes_any)) {
    States old = race->trail;
    race->trail = task->trail;
    task->trail = old;
    race->cost = task->cost;
    race->winner = engine->id;
    race->was_won_by_bound = task->job == PLAY_TARGET;
  }
}

static void retire(Engine *engine) {
  portfolio_retire(engine);
  budget_release(engine->task->search->budget, &play_task_of(engine)->trail.data);
  play_task_of(engine)->trail.count = 0;
}

static void retire_all(Portfolio *portfolio) {
  for (int i = 0; i < portfolio->engines.count; i++)
    retire(portfolio->engines.items[i]);
}

static void take_turn(Race *race, TargetSearch *target, Engine *engine) {
  bool is_done = engine->outcome == OUTCOME_DONE, has_play = play_task_of(engine)->trail.count;
  if (is_done && has_play && engine->task != &target->task.task) {
    retire(engine);
    return;
  }
  int64_t bound = is_done && !has_play ? NO_PLAY : engine->standing.bound;
  if (bound > target->bound) {
    target->bound = bound;
    target->work_to_bound = target->portfolio.work;
  }
  if (has_play)
    keep_play(race, engine);
  if ((target->is_over = is_done))
    retire_all(&target->portfolio);
}

// Offers are asked for each time, since an engine may wait until others have done some work. Beside
// a plain search, the targets answer for their tables, and for the time that they wait for entries.
static void run_target(Race *race, TargetSearch *target) {
  Guidance *guidance = race->guidance;
  Portfolio *portfolio = &target->portfolio;
  guidance->rules.work = race->portfolio.work;
  if (!portfolio->task)
    begin_target(race, target);
  else
    portfolio_fill(portfolio);
  const Engine *next = portfolio_choose(portfolio, &(uint64_t){0});
  if (target->guide && !guidance->search->budget->stop)
    race->guided->standing.work += tables_consider(
        guidance, target, portfolio_splits_turn(next) ? evidence_work_to_next_bound(next) : 0);
  uint64_t before = portfolio->work;
  Engine *engine = portfolio_step(portfolio);
  guidance->credit += portfolio->work - before;
  race->guided->standing.work += (portfolio->work - before) * 3 / 2;
  race->guided->standing.workers = engine->standing.workers;
  if (!guidance->search->budget->stop)
    take_turn(race, target, engine);
}

// A bound that was hard to prove is near the optimum, so targets with the same bound share the work
// as they have so far.
static double growth_of(const TargetSearch *target) {
  return (double)target->portfolio.work / (double)(target->work_to_bound + 1);
}

// The one with the least bound; NULL if all are over.
static TargetSearch *next_target(const Race *race) {
  TargetSearch *next = NULL, *end = race->targets.items + race->targets.count;
  for (TargetSearch *target = race->targets.items; target < end; target++)
    if (!target->is_over && (!next || target->bound < next->bound ||
                             (target->bound == next->bound && growth_of(target) < growth_of(next))))
      next = target;
  return next;
}

// Its turn is one of a target's. Where any play will do, it has no bound to be compared by.
static Outcome run_targets(Engine *engine, uint64_t work) {
  Race *race = (Race *)engine->task;
  (void)work;
  run_target(race, next_target(race));
  const TargetSearch *next = next_target(race);
  int64_t bound = next ? next->bound : race->trail.count ? race->cost : NO_PLAY;
  if (bound > 0 && (!race->task.takes_any || !next))
    engine->standing.bound = bound;
  engine->standing.nodes = search_of(race)->space.expanded;
  return OUTCOME_PAUSED;
}

static const EngineType all_targets = {.name = "race",
                                       .form = FORM_SPACE,
                                       .bytes = sizeof(Engine),
                                       .delegates = true,
                                       .run = run_targets};

// An engine that had the question first goes on here, if it has offered for this task too.
static void adopt_paused(Race *race, Engine **offered) {
  const Portfolio *outer = race->owner->portfolio;
  for (int i = 0; i < outer->engines.count; i++) {
    Engine *paused = outer->engines.items[i];
    if (paused->id != (*offered)->id || paused->is_out ||
        play_task_of(paused)->starts->count != race->task.starts->count)
      continue;
    paused->task = &race->task.task;
    paused->portfolio = &race->portfolio;
    paused->offer = (*offered)->offer;
    *offered = paused;
  }
}

// The others are needed again only if no best play turns out to be an answer, which is too rare to
// be worth much memory.
static void release_paused(const Race *race) {
  enum { PART_OF_MEMORY = 16 };
  const Portfolio *outer = race->owner->portfolio;
  for (int i = 0; i < outer->engines.count; i++) {
    Engine *paused = outer->engines.items[i];
    if (paused != race->owner && paused->portfolio == outer &&
        (!race->wants_targets ||
         paused->standing.bytes > search_of(race)->budget->max_bytes / PART_OF_MEMORY))
      engine_close(paused);
  }
}

static void begin_race(Race *race) {
  Search *search = search_of(race);
  Portfolio *portfolio = &race->portfolio;
  race->task.task.is_for_any_engine = survey_forced_engine(search) == ENGINE_ANY;
  race->task.rules = &race->guidance->rules;
  race->task.takes_any = race->guidance->takes_any;
  *portfolio = (Portfolio){.task = &race->task.task, .arena = search->arena};
  race->guided = portfolio_add_unlisted(portfolio, &all_targets, (Offer){0});
  race->guided->standing.speeds_up = true;
  portfolio_fill(portfolio);
  for (int i = 1; i < portfolio->engines.count; i++)
    adopt_paused(race, &portfolio->engines.items[i]);
  release_paused(race);
}

static void consider_greed(Race *race) {
  if (race->greedy.task.search || race->guided->standing.work <= WORK_BEFORE_GREED ||
      race->task.takes_any || race->wants_targets || race->task.rules->has_greedy_search ||
      value_defined(collector_result(search_of(race))->best))
    return;
  const TargetSearch *target = next_target(race);
  if (target->guide)
    add_greedy(&race->portfolio, target, &race->greedy, GREEDY_SHARE);
}

static void take_done(Race *race, Engine *engine) {
  const PlayTask *task = play_task_of(engine);
  if (task == &race->task) {
    race->bound = task->trail.count ? task->cost : NO_PLAY;
    if (task->trail.count)
      keep_play(race, engine);
  } else if (task->trail.count) {
    plays_offer_interim(search_of(race), &task->trail);
  }
  retire(engine);
}

static bool is_decided(Race *race) {
  for (int i = 0; i < race->portfolio.engines.count; i++) {
    int64_t bound = race->portfolio.engines.items[i]->standing.bound;
    race->bound = bound > race->bound ? bound : race->bound;
  }
  if (race->trail.count && race->cost < race->bound)
    race->bound = race->cost;
  return race->bound == NO_PLAY || race->bound > race->ceiling ||
         (race->trail.count && (race->task.takes_any || race->cost <= race->bound));
}

// Counting the best plays is slower for each target that may have one.
static void settle_targets(Race *race) {
  int open = 0;
  for (int i = 0; i < race->targets.count; i++)
    open += race->targets.items[i].bound <= race->cost;
  for (TargetSearch *target; open > MOST_TO_SETTLE && (target = next_target(race)) &&
                             target->bound <= race->cost && !search_of(race)->budget->stop;) {
    uint64_t before = target->portfolio.work;
    run_target(race, target);
    engine_spend(race->owner, target->portfolio.work - before);
  }
}

void race_run(Race *race) {
  Search *search = search_of(race);
  begin_race(race);
  while (!is_decided(race) && !search->budget->stop) {
    plays_progress(search, "searching", "at least %lld", (long long)race->bound);
    consider_greed(race);
    race->task.ceiling =
        race->trail.count && race->cost <= race->ceiling ? race->cost - 1 : race->ceiling;
    uint64_t before = race->portfolio.work;
    Engine *engine = portfolio_step(&race->portfolio);
    if (engine->outcome == OUTCOME_DONE)
      take_done(race, engine);
    race->owner->standing.nodes = search->space.expanded;
    engine_spend(race->owner, race->portfolio.work - before);
  }
  retire_all(&race->portfolio);
  if (race->wants_targets && race->was_won_by_bound)
    settle_targets(race);
  portfolio_credit_bound(&race->portfolio, race->bound);
  for (int i = 0; race->guided->standing.bound >= race->bound && i < race->targets.count; i++)
    portfolio_credit_bound(&race->targets.items[i].portfolio, race->bound);
}

void race_free(Race *race) {
  Budget *budget = search_of(race)->budget;
  for (int i = 0; i < race->targets.count; i++) {
    retire_all(&race->targets.items[i].portfolio);
    budget_release(budget, &race->targets.items[i].starts.data);
  }
  budget_release(budget, &race->trail.data);
}
