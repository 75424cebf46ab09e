// Counts arrangements without making them, where the question allows it.
#include <inttypes.h>

#include "compiler/front/value/print.h"
#include "compiler/middle/stage/routes/edges.h"
#include "solve/arrangements/planner.h"
#include "solve/search/usage.h"
#include "solve/split/split.h"

typedef struct {
  mpz_t amount;
  uint64_t divisor; // 0 if the amount is the whole; else it is so many times one shard's share
} Count;

bool planner_may_count_blindly(const Planner *planner) {
  const Question *question = planner->search->question;
  const Arrangement *arrangement = &planner->arrangement;
  bool classes_are_known =
      !arrangement->is_window ||
      (value_defined(arrangement->origin) ? planner->search->classes.group.count == 1
                                          : !question->up_to);
  bool routes_are_known =
      !arrangement->view || (question->want == WANT_COUNT && !question->count_by &&
                             !question->up_to && edges_link_given_ends(arrangement->puzzle));
  return !question->answer &&
         (planner->search->classes.is_listed || burnside_suits(planner->search)) &&
         routes_are_known && classes_are_known && planner_has_fixed_score(planner);
}

// Counts with no help from the evaluator. Leaves the problem as it was if it is unfit for that.
static Step count_blindly(Planner *planner, FormulaTask *task, mpz_t count) {
  Search *search = planner->search;
  Value value = planner->focus.value;
  task->task.goal = GOAL_COUNT;
  if (split_is_wanted(search) && !planner->work_left && !search->owner)
    task->task.name = value_defined(value) ? print_key(search->arena, value) : "answers";
  if (burnside_suits(search) && !task->precedes_list)
    return burnside_count(planner, task, count);
  if (!search->classes.is_listed)
    return PLAN_UNFIT;
  if (search->classes.group.count > 1) {
    task->generators = task->group = symmetries_of_classes(search, task->problem);
    if (task->group.count < search->classes.group.count)
      return PLAN_UNFIT;
  } else if (!task->precedes_list) {
    task->generators = symmetries_find(search, task->problem);
  }
  return planner_run(planner, task, count);
}

// A list cannot be begun again, so a count that shows nothing finds the engine to split it by.
static Step count_all(Planner *planner) {
  bool lists = planner->search->question->want == WANT_LIST;
  FormulaTask task = {.problem = planner_ground(planner), .precedes_list = lists};
  mpz_t count;
  mpz_init(count);
  Step step = task.problem ? count_blindly(planner, &task, count) : PLAN_TOO_LARGE;
  bool is_unlisted =
      lists && (step == PLAN_DONE || step == PLAN_REFUSED) && !task.portfolio.is_split;
  if (step == PLAN_DONE && !is_unlisted)
    tally_add_distinct(planner->search, UNDEFINED, count);
  mpz_clear(count);
  if (is_unlisted)
    return planner_visit(planner, NULL, 0);
  return step == PLAN_UNFIT ? planner_visit(planner, task.problem, 0) : step;
}

// On the plane no symmetry of the formula stands for a turn, so few engines can count the classes.
static Step count_shapes(Planner *planner) {
  Search *search = planner->search;
  int explained = search->explanation.count;
  FormulaTask task = {{.goal = GOAL_COUNT, .name = split_is_wanted(search) ? "shapes" : NULL},
                      .problem = planner_ground(planner),
                      .shapes = search->classes.group};
  mpz_t count;
  mpz_init(count);
  Step step = task.problem ? planner_run(planner, &task, count) : PLAN_TOO_LARGE;
  if (step == PLAN_DONE)
    tally_add_distinct(search, UNDEFINED, count);
  mpz_clear(count);
  if (step != PLAN_REFUSED)
    return step;
  search->explanation.count = explained;
  planner->has_explained = false;
  return planner_visit(planner, NULL, 0);
}

// The values that `count by` may have; undefined if they are many, or it has no normal form.
static Value values_counted_by(Planner *planner, Problem *problem) {
  enum { MOST = 512 };
  Term *defined;
  const Staged *value =
      rulebook_stage(&problem->book, planner->search->question->count_by->value, &defined);
  const Staged *choice =
      value && !defined->calls ? staged_as_choice(problem->book.stager, value) : NULL;
  Total total;
  if (!choice || staged_is_const(choice) || items_count(choice->value) > MOST ||
      !grounder_total(problem->grounder, choice->terms[0], &total) ||
      !grounder_total(problem->grounder, defined, &total))
    return UNDEFINED;
  Values values = {0};
  for (int64_t i = choice->terms[0]->low; i <= choice->terms[0]->high; i++)
    PUSH(planner->search->arena, values, items_get(choice->value, i));
  return set_from(planner->search->arena, values);
}

static Step count_one_value(const Planner *whole, Value value, Count *count) {
  Subplanner part;
  subplanner_open(&part, whole);
  Planner *planner = &part.planner;
  planner->focus.value = value;
  FormulaTask task = {.problem = planner_ground(planner)};
  Step step = task.problem ? count_blindly(planner, &task, count->amount) : PLAN_UNFIT;
  count->divisor = task.divisor;
  if (task.problem && planner->work_left) {
    uint64_t work = WORK_TO_GROUND_A_LITERAL * (uint64_t)task.problem->formula->size;
    *planner->work_left -= work < *planner->work_left ? work : *planner->work_left;
  }
  subplanner_close(&part);
  return step;
}

// Once any value is shared among shards, the first shard alone keeps those that each counted whole.
static void tally_value(Search *search, Value value, Count *count) {
  uint64_t divisor = tally_divisor(search);
  if (divisor)
    mpz_mul_ui(count->amount, count->amount,
               count->divisor ? divisor / count->divisor : divisor * split_is_first_shard(search));
  EvalMark mark = eval_mark(search->eval);
  tally_add_distinct(search, value, count->amount);
  eval_release(search->eval, mark);
}

static Step count_each_value(Planner *planner, Value values) {
  Search *search = planner->search;
  int explained = search->explanation.count, begun = 0;
  Step step = PLAN_DONE;
  Count *counts = NEW_ARRAY(search->arena, Count, items_count(values));
  for (; begun < items_count(values) && step == PLAN_DONE; begun++) {
    mpz_init(counts[begun].amount);
    step = count_one_value(planner, items_get(values, begun), &counts[begun]);
    if (begun == 0)
      explained = search->explanation.count;
    search->explanation.count = explained;
  }
  for (int i = 0; i < begun; i++) {
    tally_value(search, items_get(values, i), &counts[i]);
    mpz_clear(counts[i].amount);
  }
  search_explain(search, "each of %" PRId64 " values was counted apart, the first as above",
                 items_count(values));
  return step;
}

// Value by value if there are `values`, which makes no world. Else every answer is visited.
static Step count_by_formula(Planner *planner, Value values) {
  Search *search = planner->search;
  Step step = value_defined(values) ? count_each_value(planner, values) : PLAN_UNFIT;
  if (step != PLAN_UNFIT)
    return step;
  // The shards' results will be added up, so only one may find the answers again.
  bool is_spare = tally_divisor(search) && !split_is_first_shard(search);
  collector_restart(search);
  tally_set_divisor(search, is_spare);
  return is_spare ? PLAN_DONE : planner_visit(planner, NULL, 0);
}

// One pass counts for all the values. It is not shared out.
static Step tabulate(Planner *planner, double *forecast) {
  FormulaTask task = {.problem = planner_ground(planner), .task.goal = GOAL_TABULATE};
  Step step = task.problem ? planner_run(planner, &task, NULL) : PLAN_TOO_LARGE;
  *forecast = task.work_to_finish;
  return step;
}

static bool may_tabulate(Search *search, Problem *problem) {
  FormulaTask task = {{search, FORM_FORMULA, .goal = GOAL_TABULATE}, .problem = problem};
  return (search->options->engine || (!split_is_shard(search) && !split_has_checkpoint(search))) &&
         !search->classes.merges &&
         portfolio_fill(&(Portfolio){.task = &task.task, .arena = search->arena});
}

// Returns whether the step was given up for want of work, and then forgets what it did.
static bool is_cut_short(Search *search, Step step, int explained) {
  if (step != PLAN_GIVEN_UP || search->budget->stop)
    return false;
  search->explanation.count = explained;
  collector_restart(search);
  return true;
}

// A trial of tabulating foretells its work, and the formula gets half as much before it goes on.
static Step count_by_cheaper(Planner *planner, Value values) {
  static const double WITHIN_REACH = 1e11;
  Search *search = planner->search;
  int explained = search->explanation.count;
  uint64_t work = 10000000;
  double forecast;
  Planner limited = *planner;
  limited.work_left = &work;
  Step step = tabulate(&limited, &forecast);
  if (!is_cut_short(search, step, explained))
    return step;
  if (forecast > WITHIN_REACH)
    return count_by_formula(planner, values);
  work = (uint64_t)forecast / 2 + 1;
  step = count_by_formula(&limited, values);
  return is_cut_short(search, step, explained) ? tabulate(planner, &forecast) : step;
}

// Few answers are best visited.
static Step count_by_value(Planner *planner) {
  enum { FEW_ANSWERS = 2000 };
  Search *search = planner->search;
  Problem *problem = planner_ground(planner);
  Value values = problem ? values_counted_by(planner, problem) : UNDEFINED;
  bool tabulates = problem && may_tabulate(search, problem);
  if (tabulates && search->options->engine)
    return tabulate(planner, &(double){0});
  if (!value_defined(values) && !tabulates)
    return planner_visit(planner, problem, 0);
  Step step = planner_visit(planner, problem, FEW_ANSWERS);
  if (step != PLAN_REFUSED && (step != PLAN_GIVEN_UP || search->budget->stop))
    return step;
  collector_restart(search);
  return tabulates ? count_by_cheaper(planner, values) : count_by_formula(planner, values);
}

Step planner_take_answers(Planner *planner) {
  Search *search = planner->search;
  const Question *question = search->question;
  if (question->want == WANT_COUNT && !question->answer && !question->count_by &&
      !question->objective && value_defined(planner->arrangement.origin) &&
      search->classes.group.count > 1 && !search->classes.relabels)
    return count_shapes(planner);
  bool shares_list = question->want == WANT_LIST && !question->count_by && split_is_eager(search);
  if ((question->want != WANT_COUNT && !shares_list) || !planner_may_count_blindly(planner))
    return planner_visit(planner, NULL, 0);
  if (!question->count_by)
    return count_all(planner);
  return search_uses(search, OPTIMISE_COUNT_BY_VALUE) ? count_by_value(planner)
                                                      : planner_visit(planner, NULL, 0);
}
