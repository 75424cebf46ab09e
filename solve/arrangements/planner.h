// What the parts of the planner for arrangements share.
#ifndef PZ_ARRANGEMENT_PLANNER_H
#define PZ_ARRANGEMENT_PLANNER_H

#include "solve/arrangements/task.h"

typedef struct {
  Arrangement arrangement;
  Search *search;
  Focus focus;
  Judge judge;
  uint64_t *work_left;
  bool has_explained;
  Problem *unused; // grounded for this focus, and not yet handed out
} Planner;

typedef enum {
  PLAN_DONE,
  PLAN_UNFIT, // the step cannot be done this way, and nothing has come of it
  PLAN_GIVEN_UP,
  PLAN_REFUSED,
  PLAN_TOO_LARGE, // to ground
} Step;

static inline bool planner_has_fixed_score(const Planner *planner) {
  const Stmt *objective = planner->search->question->objective;
  return planner->focus.fixed == (objective ? node_count(objective->value) : 0);
}

// A copy of a planner with memory of its own, for one of many problems. It must not move.
typedef struct {
  Planner planner;
  Arena arena;
  Puzzle puzzle;
  EvalMark mark;
} Subplanner;

// planner.c
void subplanner_open(Subplanner *part, const Planner *whole);
void subplanner_close(Subplanner *part);

Arrangement planner_arrangement(const Search *search, RouteView *view);
Planner planner_new(Search *search, RouteView *view);

// NULL if the rules are too large, or the budget is spent.
Problem *planner_ground(Planner *planner);
bool planner_ground_staged(Planner *planner, Problem *problem);

// The same for a search that has propagators.
Problem *planner_ground_with_structures(Planner *planner);

// Makes the task of making one objective least. Unless it returns PLAN_DONE there is none.
Step planner_aim(Planner *planner, int aim, FormulaTask *task);

// Symmetries must have been looked for by now. The task is to be closed whatever it returns.
Step planner_open(Planner *planner, FormulaTask *task);

// Opens, runs and closes it. `count` is set for GOAL_COUNT.
Step planner_run(Planner *planner, FormulaTask *task, mpz_t count);

// Gives the answers to the judge, and gives up once it has taken `most`; 0 is no limit. With no
// `problem` it grounds one.
Step planner_visit(Planner *planner, Problem *problem, uint64_t most);

// structures.c: answers a question with no objective by propagators. It is PLAN_UNFIT if no rule
// has one, or if all the answers are wanted and they are many.
Step planner_try_propagators(Planner *planner);

// counts.c: finds, counts or lists the answers that have the focus's score.
Step planner_take_answers(Planner *planner);

// Whether each assignment is one answer, but for the maps of `up to`.
bool planner_may_count_blindly(const Planner *planner);

// burnside.c: counts the classes of a task's problem, which it leaves as it was.
bool burnside_suits(const Search *search);
Step burnside_count(Planner *planner, const FormulaTask *task, mpz_t count);

// clash.c: for a question that has no answer, gives the collector a few rules that cannot all hold.
void clash_find(Search *search, const Arrangement *arrangement);

#endif
