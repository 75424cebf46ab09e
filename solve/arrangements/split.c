// Splits a long task over a formula among workers.
//
// A count or a list goes by the prefixes of the engine that leads. In the search for an optimum
// each worker lowers the ceiling in its own way, and would then meet other prefixes than the rest.
// So they are listed first, as cubes, and all the engines take turns on each.
#include "solve/split/split.h"

#include <inttypes.h>

#include "solve/arrangements/task.h"
#include "solve/portfolio/evidence.h"

enum { ENOUGH_PREFIXES = 4000, ENOUGH_CUBES = 1000, DEEPEST = 256 };

typedef struct {
  Prefixes prefixes;
  uint64_t count;
} PrefixCounter;

static void run_from_start(void *context, Prefixes *prefixes) {
  Engine *engine = context;
  Search *search = engine->task->search;
  ((FormulaEngine *)engine)->traversal.prefixes = prefixes;
  formula_engine_rewind(engine);
  while (engine_run(engine, LONGEST_TURN) == OUTCOME_PAUSED && !budget_spent(search->budget))
    search_progress(search, (Progress){"searching", engine->type->name, engine->standing.nodes,
                                       engine->standing.done});
  ((FormulaEngine *)engine)->traversal.prefixes = NULL;
}

static void collect(void *engine, Tallies *rows) { weights_collect(engine, rows); }

static bool only_counts(Prefixes *prefixes) {
  ((PrefixCounter *)prefixes)->count++;
  return false;
}

// Each depth that is tried costs a search down to it, and a narrow tree may never have enough.
static int choose_depth(Engine *engine, uint64_t enough) {
  enum { STRIDE = 4 };
  bool is_narrow = formula_methods(engine)->has_narrow_tree;
  PrefixCounter counter = {{only_counts}, 0};
  int *depth = &((FormulaEngine *)engine)->traversal.prefix_depth;
  *depth = (int)split_saved_number(engine->task, NULL, ", depth ", 0);
  for (bool is_saved = *depth > 0; !is_saved && *depth < DEEPEST && counter.count < enough;) {
    uint64_t before = counter.count;
    counter.count = 0;
    *depth += is_narrow ? STRIDE : 1;
    run_from_start(engine, &counter.prefixes);
    if (is_narrow && counter.count == before)
      break;
  }
  return *depth;
}

static const char *name_with_cuts(Arena *arena, const Engine *engine) {
  const char *cuts = engine->is_open ? ((const FormulaEngine *)engine)->cuts : NULL;
  return text_format(arena, "%s%s", engine->type->name, cuts ? cuts : "");
}

// The settings of a count and of a search for the best, but for the depth at their end.
static const char *count_settings(const FormulaTask *task, const Engine *leader) {
  return text_format(task->task.search->arena, "%s by %s, %d cases, depth ", task->task.name,
                     name_with_cuts(task->task.search->arena, leader), task->cases.count);
}

static const char *best_settings(Arena *arena, const FormulaTask *task, const Engine *alone,
                                 int64_t ceiling) {
  return text_format(arena, "%s%s%s up to %" PRId64 ", %d cases, depth ", task->task.name,
                     alone ? " by " : "", alone ? name_with_cuts(arena, alone) : "", ceiling,
                     task->cases.count);
}

// A number that makes any share of the count whole, and of the question's counts before it; 0 if it
// is too large.
static uint64_t common_divisor(const FormulaTask *task) {
  uint64_t before = tally_divisor(task->task.search);
  mpz_t multiple;
  mpz_init_set_ui(multiple, 1);
  for (int met = 2; met <= task->cases.largest && mpz_fits_slong_p(multiple); met++)
    mpz_lcm_ui(multiple, multiple, (unsigned long)met);
  mpz_mul_ui(multiple, multiple, (unsigned long)formula_task_group_size(task));
  mpz_lcm_ui(multiple, multiple, before ? before : 1);
  uint64_t divisor = mpz_fits_slong_p(multiple) ? mpz_get_ui(multiple) : 0;
  mpz_clear(multiple);
  return divisor;
}

static void split_count(FormulaTask *task, Engine *leader) {
  Search *search = task->task.search;
  if (!engine_open(leader))
    return;
  weights_collect((FormulaEngine *)leader, NULL);
  task->is_listing = task->precedes_list;
  if (split_is_shard(search)) {
    if (!task->is_listing && !common_divisor(task))
      cases_merge(&task->cases);
    task->divisor = task->is_listing ? 1 : common_divisor(task);
    tally_set_divisor(search, task->divisor);
  }
  int depth = choose_depth(leader, ENOUGH_PREFIXES);
  Tallies rows = {.budget = search->budget};
  SplitName name = {
      leader, .settings = text_format(search->arena, "%s%d", count_settings(task, leader), depth)};
  if (!search->budget->stop &&
      split_prefixes(search, (PrefixSearch){name, leader, run_from_start, collect}, &rows))
    weights_to_count(task, &rows);
  tallies_free(&rows);
}

typedef struct {
  Prefixes prefixes;
  FormulaTask *task;
  Engine *lister;
  LIST(Cube) cubes;
} Cubes;

static bool list_cube(Prefixes *prefixes) {
  Cubes *cubes = (Cubes *)prefixes;
  const FormulaEngine *lister = (FormulaEngine *)cubes->lister;
  Cube cube = {lister->cases_begun - 1, formula_methods(cubes->lister)->prefix(lister)};
  PUSH(cubes->task->portfolio.arena, cubes->cubes, cube);
  return false;
}

// The best may have come from a checkpoint or from another worker. Returns whether any answer could
// still be better.
static bool heed_best(FormulaTask *task) {
  Value best = task->judge->best = collector_result(task->task.search)->best;
  if (value_defined(best))
    formula_task_lower_ceiling(task, best);
  return formula_task_may_improve(task);
}

// The portfolio is to favour the engines that finish cubes fastest, so it sees them as answers.
static void search_cubes(void *context, Prefixes *prefixes) {
  Cubes *cubes = context;
  FormulaTask *task = cubes->task;
  Portfolio *portfolio = &task->portfolio;
  portfolio->task = &(Task){task->task.search, FORM_FORMULA, .goal = GOAL_VISIT};
  for (int i = 0; i < cubes->cubes.count && !task->task.search->budget->stop; i++) {
    if (!prefixes_claim(prefixes) || !heed_best(task))
      continue;
    task->cube = &cubes->cubes.items[i];
    for (int j = 0; j < portfolio->engines.count; j++)
      formula_engine_rewind(portfolio->engines.items[j]);
    portfolio_run(portfolio)->standing.found++;
  }
  task->cube = NULL;
  portfolio->task = &task->task;
}

static bool has_prefixes(const Engine *engine) {
  const FormulaMethods *methods = formula_methods(engine);
  return methods->share &&
         (!methods->has_prefixes || methods->has_prefixes(((FormulaTask *)engine->task)->problem));
}

// Its cubes are then its own subtrees, which add no work.
static bool goes_on_alone(const Portfolio *portfolio, const Engine *engine) {
  return forecast_is_firm(engine) && has_prefixes(engine) &&
         (portfolio->engines.count == 1 || evidence_of(portfolio).firm == FIRM_FAR_AHEAD);
}

static EngineId general_lister(void) {
  EngineId id = 1;
  while (engine_type(id)->form != FORM_FORMULA ||
         !((const FormulaMethods *)engine_type(id)->methods)->prefix)
    id++;
  return id;
}

// An engine that heeds no cases may have used the symmetries in its own way, and the two ways
// together could lose every best answer. So it is opened anew.
static void ready_for_cubes(FormulaTask *task, const Engine *alone) {
  for (int i = 0; i < task->portfolio.engines.count; i++) {
    Engine *engine = task->portfolio.engines.items[i];
    engine->standing.found = 0;
    if (alone && engine != alone)
      portfolio_retire(engine);
    else if (((FormulaEngine *)engine)->passes && task->generators.count)
      engine_close(engine);
  }
}

static void split_best(FormulaTask *task, Engine *last) {
  Search *search = task->task.search;
  bool is_saved = split_is_saved(last, NULL),
       is_alone = is_saved ? split_saved_setting(&task->task, NULL, " by ") != NULL
                           : goes_on_alone(&task->portfolio, last);
  Engine *alone = is_alone ? last : NULL;
  task->aim.ceiling = split_saved_number(&task->task, NULL, " up to ", task->aim.ceiling);
  Cubes cubes = {
      .prefixes = {list_cube},
      task,
      alone ? alone
            : portfolio_new_engine(&task->portfolio, general_lister(), &task->task, (Offer){0})};
  int depth = choose_depth(cubes.lister, ENOUGH_CUBES);
  run_from_start(cubes.lister, &cubes.prefixes);
  if (!alone)
    engine_close(cubes.lister);
  ready_for_cubes(task, alone);
  SplitName name = {last, .settings = text_format(
                              search->arena, "%s%d",
                              best_settings(search->arena, task, alone, task->aim.ceiling), depth)};
  Tallies none = {.budget = search->budget};
  if (!search->budget->stop)
    split_prefixes(search, (PrefixSearch){name, &cubes, search_cubes, NULL}, &none);
  tallies_free(&none);
  tally_set_divisor(search, split_is_shard(search));
  heed_best(task);
}

// An engine that takes several shares has the end of its own tree in sight, which cubes would lose.
static bool has_strong_claim(const Portfolio *portfolio) {
  for (int i = 0; i < portfolio->engines.count; i++)
    if (!portfolio->engines.items[i]->is_out && portfolio->engines.items[i]->standing.share > 2)
      return true;
  return false;
}

// Cubes add work, most of all where the best so far is poor, so they wait until it has stood a
// while. Unless shards or a checkpoint need them, they wait too until a search has its end in
// sight.
static bool are_cubes_due(const FormulaTask *task, const Engine *engine) {
  enum { PATIENCE = 4, WITHIN_REACH = 100 };
  const Search *search = task->task.search;
  uint64_t work = task->portfolio.work;
  if (work < LONG_RUN || engine->outcome != OUTCOME_PAUSED ||
      (work < WITHIN_REACH * (uint64_t)LONG_RUN && has_strong_claim(&task->portfolio)))
    return false;
  bool are_needed = split_is_shard(search) || split_has_checkpoint(search);
  double left = engine->standing.left, reach = PATIENCE * (double)work * split_all_workers(search);
  for (int i = 0; task->portfolio.engines.count > 1 && i < task->portfolio.engines.count; i++)
    if (goes_on_alone(&task->portfolio, task->portfolio.engines.items[i]))
      return engine == task->portfolio.engines.items[i] &&
             (are_needed || (left > LONG_RUN && left < WITHIN_REACH * reach));
  if (work < PATIENCE * task->improved_at && work < WITHIN_REACH * (uint64_t)LONG_RUN &&
      evidence_of(&task->portfolio).firm != FIRM_FAR_AHEAD)
    return false;
  return are_needed ||
         (engine->standing.forecast != FORECAST_ROUGH && left > LONG_RUN && left < reach);
}

// A shard too must see which engine leads, or it could be left with one that never finishes.
static bool is_due(const Portfolio *portfolio, const Engine *engine) {
  const FormulaTask *task = (const FormulaTask *)engine->task;
  const Search *search = task->task.search;
  bool at_once =
      split_is_eager(search) && (!split_is_shard(search) || portfolio->engines.count == 1);
  if (task->cube || split_is_saved(engine, NULL))
    return !task->cube;
  if (task->task.goal == GOAL_BEST)
    return engine->is_open
               ? (has_prefixes(engine) || !forecast_is_firm(engine)) && are_cubes_due(task, engine)
               : at_once;
  if (formula_methods(engine)->has_narrow_tree && !at_once && !split_has_checkpoint(search) &&
      engine_searched(engine) < 4.0 * LONG_RUN)
    return false;
  // Most of the work of a list is to check and print its answers.
  return engine->is_open && has_prefixes(engine) &&
         (at_once || (task->precedes_list && engine->outcome == OUTCOME_DONE) ||
          evidence_has_clear_leader(portfolio, engine));
}

static Outcome run(Portfolio *portfolio, Engine *engine) {
  portfolio_explain(portfolio);
  (engine->task->goal == GOAL_BEST ? split_best : split_count)((FormulaTask *)engine->task, engine);
  return OUTCOME_DONE;
}

static void try_ceiling(const Engine *engine, const Engine *alone, int64_t ceiling) {
  enum { USUAL_DEPTH = 64 };
  const FormulaTask *task = (const FormulaTask *)engine->task;
  Arena scratch = {.heap = arena_heap(task->task.search->arena)};
  if (!split_saved_lead(&task->task).engine)
    split_recognise((SplitName){engine, .settings = best_settings(&scratch, task, alone, ceiling)},
                    USUAL_DEPTH);
  arena_free(&scratch);
}

// Cubes on which all take turns are put down to the engine that was asked for, or that lists them.
static void recognise_best(const Engine *engine, int64_t ceiling) {
  const FormulaMethods *methods = formula_methods(engine);
  if (methods->prefix && methods->has_prefixes)
    try_ceiling(engine, engine, ceiling);
  if (engine->task->search->options->engine || engine->id == general_lister())
    try_ceiling(engine, NULL, ceiling);
}

// The ceiling was one less than some answer's value, or there was none yet.
static void recognise(const Engine *engine) {
  enum { MOST_CEILINGS = 512 };
  const FormulaTask *task = (const FormulaTask *)engine->task;
  if (task->task.goal != GOAL_BEST)
    split_recognise((SplitName){engine, .settings = count_settings(task, engine)}, DEEPEST);
  for (int i = -1; task->task.goal == GOAL_BEST && i < MOST_CEILINGS; i++)
    recognise_best(engine, i < 0 ? INT64_MAX : formula_task_least_aim(task) - 1 + i);
}

void formula_task_recognise_ceiling(const FormulaTask *task) {
  for (int i = 0; task->task.name && !task->cube && i < task->portfolio.engines.count &&
                  split_has_unnamed_work(task->task.search);
       i++)
    recognise_best(task->portfolio.engines.items[i], task->aim.ceiling);
}

const Splitter FORMULA_SPLITTER = {.is_due = is_due, .run = run, .recognise = recognise};
