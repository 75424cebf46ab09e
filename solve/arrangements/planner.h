// What the parts of the planner for arrangements share.
#ifndef PZ_ARRANGEMENT_PLANNER_H
#define PZ_ARRANGEMENT_PLANNER_H

#include "solve/arrangements/contest.h"

typedef struct {
  Venue venue;
  Search *search;
  Focus focus;
  Judge judge;
  uint64_t *work_left;
  bool has_explained;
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

// Whether this run has done only one shard's share of some search.
static inline bool search_is_a_share(const Search *search) { return tally_divisor(search) != 0; }

// planner.c. NULL if the rules are too large, or the budget is spent.
Problem *planner_ground(Planner *planner);

// Symmetries must have been looked for by now. `count` is set for GOAL_COUNT.
Step planner_run(Planner *planner, Contest *contest, Count *count);

// Gives the answers to the judge, and gives up once it has taken `most`; 0 is no limit. With no
// `problem` it grounds one.
Step planner_visit(Planner *planner, Problem *problem, uint64_t most);

// counts.c: finds, counts or lists the answers that have the focus's score.
Step planner_take_answers(Planner *planner);

#endif
