// Counts the classes of a large group by Burnside's lemma: their number is the mean number of
// answers that a map leaves as they are.
//
// Conjugate maps leave as many, so one of each conjugacy class is enough. Its answers are those of
// a problem with a few more rules, which any engine can count, and under its own symmetries.
#include "solve/arrangements/planner.h"
#include "solve/split/split.h"

// Each class is grounded afresh, which a short list of maps does not need.
enum { FEWEST_MAPS_IN_A_CLASS = 4 };

typedef struct {
  Planner *planner;
  const Problem *plain; // without any map's rules
  const char *name;
  int motion, counted, explained;
  mpz_t total, fixed;
  EngineId engine; // that counted for the identity
  Step step;
} Burnside;

// Shards can split only a count over a list of maps.
bool burnside_suits(const Search *search) {
  const Classes *classes = &search->classes;
  const Permuted *permuted = classes->permuted;
  if (!permuted || !search_uses(search, OPTIMISE_BURNSIDE))
    return false;
  double count = permuted->motions.count * permuted->class_count;
  return !classes->is_listed ||
         (!split_is_shard(search) && FEWEST_MAPS_IN_A_CLASS * count <= classes->group.count);
}

static Step count_fixed(Burnside *burnside, Planner *planner, const Symmetry *map) {
  Search *search = planner->search;
  Problem *problem = problem_stage(&planner->arrangement, planner->focus);
  if (problem && !symmetries_require_fixed(search, burnside->plain, map, problem))
    return PLAN_UNFIT;
  if (!planner_ground_staged(planner, problem))
    return PLAN_TOO_LARGE;
  FormulaTask task = {.task.goal = GOAL_COUNT, .problem = problem};
  if (burnside->name)
    task.task.name = text_format(search->arena, "%s of map %d", burnside->name, burnside->counted);
  task.generators = symmetries_find(search, problem);
  return planner_run(planner, &task, burnside->fixed);
}

static bool count_class(void *context, Permutation element, mpz_srcptr size) {
  Burnside *burnside = context;
  Search *search = burnside->planner->search;
  Subplanner part;
  subplanner_open(&part, burnside->planner);
  Symmetry map = permuted_map(&part.arena, search->classes.permuted, burnside->motion, element);
  burnside->step = count_fixed(burnside, &part.planner, &map);
  subplanner_close(&part);
  mpz_addmul(burnside->total, burnside->fixed, size);
  if (burnside->counted++ == 0) {
    burnside->explained = search->explanation.count;
    burnside->engine = collector_result(search)->engine;
  }
  collector_name_engine(search, burnside->engine);
  search->explanation.count = burnside->explained;
  return burnside->step == PLAN_DONE && !budget_spent(search->budget);
}

Step burnside_count(Planner *planner, const FormulaTask *task, mpz_t count) {
  Search *search = planner->search;
  const Permuted *permuted = search->classes.permuted;
  if (!symmetries_keep_classes(search, task->problem))
    return PLAN_UNFIT;
  Burnside burnside = {.planner = planner,
                       .plain = task->problem,
                       .name = split_is_shard(search) ? NULL : task->task.name};
  mpz_inits(burnside.total, burnside.fixed, NULL);
  while (burnside.motion < permuted->motions.count &&
         conjugacy_each(search->arena, permuted->conjugacy, count_class, &burnside))
    burnside.motion++;
  permuted_order(permuted, burnside.fixed);
  mpz_tdiv_qr(count, burnside.total, burnside.total, burnside.fixed);
  Step step = search->budget->stop ? PLAN_GIVEN_UP : burnside.step;
  if (step == PLAN_DONE && mpz_sgn(burnside.total))
    search_fault(search, "a count by symmetry is not a whole number");
  if (step == PLAN_DONE)
    search_explain(
        search,
        "Burnside's lemma took a count for each of %d conjugacy classes, the first as above",
        burnside.counted);
  mpz_clears(burnside.total, burnside.fixed, NULL);
  return step;
}
