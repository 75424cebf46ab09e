// Runs the engines that suit a task in turns, until one has settled it.
//
// Which engine is best can differ a thousandfold and is hard to foresee, so each gets a share of
// the work and keeps what it has done. The shares follow the evidence: see shares.c.
#ifndef PZ_PORTFOLIO_H
#define PZ_PORTFOLIO_H

#include "solve/search/engine.h"

enum {
  LONGEST_TURN = 20000000, // between two looks at the budget
  LONG_RUN = 500000000,    // of a portfolio
};

// Start it as all zeros but for the first four.
struct Portfolio {
  Task *task;
  Arena *arena;        // for the engines
  uint64_t *work_left; // NULL for no limit
  Engine *owner;       // if it does the work of one engine of another, in the same search

  LIST(Engine *) engines;
  uint64_t work;
  bool is_split;
  bool is_out_of_work;
};

// Adds the engines whose offers suit the task, or the one that was asked for. Returns how many
// there are. It may be called again, for engines that have come to suit.
int portfolio_fill(Portfolio *portfolio);

// An engine for any task. It takes part only if it is put on the list.
Engine *portfolio_new_engine(Portfolio *portfolio, EngineId id, Task *task, Offer offer);

// Adds an engine of a type that is not in the list, such as one whose search is a whole reduction.
Engine *portfolio_add_unlisted(Portfolio *portfolio, const EngineType *type, Offer offer);

// Gives one turn to the engine that is furthest behind its share, and returns it; NULL if all have
// retired. If the search is itself an engine's, that is charged, and may be paused here.
Engine *portfolio_step(Portfolio *portfolio);

// Whether the engine's next turn would be a split search.
bool portfolio_splits_turn(const Engine *engine);

// Whether the rest of its search should now be split, after the turn that it has just had.
bool portfolio_split_is_due(const Engine *engine);

// Gives turns until an engine is done or stopped, or `work_left` is spent. An engine is split when
// its splitter says so. Returns the one that ran last, or NULL if all have retired.
Engine *portfolio_run(Portfolio *portfolio);

// Closes an engine, and gives it no more turns.
void portfolio_retire(Engine *engine);
int portfolio_count_active(const Portfolio *portfolio);

// The result will rest on the engines that have proved this bound.
void portfolio_credit_bound(const Portfolio *portfolio, int64_t bound);

// Says how the work was shared.
void portfolio_explain(const Portfolio *portfolio);
void portfolio_close(Portfolio *portfolio);

// Whether some engine has answered the question from what it keeps in the batch.
bool portfolio_answer_from_batch(Search *search);

// shares.c: the next engine, or NULL, and the work of its turn.
Engine *portfolio_choose(const Portfolio *portfolio, uint64_t *turn);

#endif
