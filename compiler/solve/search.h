// What the parts of the solver share while they work on one question.
#ifndef PZ_SEARCH_H
#define PZ_SEARCH_H

#include "compiler/native/native.h"
#include "compiler/puzzle/classes.h"
#include "compiler/solve/solve.h"
#include "compiler/stage/stage.h"
#include "runtime/plays/space.h"
#include "runtime/tables/tallies.h"

// The answers found so far.
typedef struct {
  Interner classes;
  Interner values; // of `count by`
  Values by;
  Tallies counts; // the total, then one for each value
  bool is_infinite;
  uint64_t divisor; // in a shard: the counts are this many times its share; 0 for 1
} Tally;

typedef struct {
  Puzzle *puzzle;
  const Question *question;
  Eval *eval;
  Arena *arena;
  Budget *budget;
  const SolveOptions *options;
  Result result;
  Classes classes;
  Tally tally;

  // These are made anew when a search must look further.
  Model *model;
  const Kernel *kernel;
  States goals; // where they could be listed
  Machine machine;
  Native native;
  const char *c_text;
  Space space;

  struct PlayPlan *play_plan; // each kind of unknown keeps the rest to itself
  struct ArrangementPlan *arrangement_plan;
} Search;

static inline bool search_uses(const Search *search, Optimisation optimisation) {
  return !(search->options->skipped >> optimisation & 1);
}

PRINTF_LIKE(2) void search_explain(Search *search, const char *format, ...);

// An engine and the checker disagree.
PRINTF_LIKE(2) void search_fault(Search *search, const char *format, ...);

// Both may be called often: they are cheap, and the receiver decides what to show.
void search_progress(Search *search, Progress progress);

// Records the objective's values for result.answer, which is the best so far.
void search_improved(Search *search, Value score);

// plan.c: stages and analyses a model, chooses its engine, and lowers it. False if that failed.
bool plan_search(Search *search, StageOptions options);

int64_t plan_first_horizon(const Search *search);

// Whether a search past the horizons could find nothing as good as this score. A score is the
// objective's values, negated if they are to be maximised.
bool plan_is_settled(const Search *search, Value score);

// Whether looking further and further will settle the question if it has an answer.
bool plan_may_deepen(const Search *search);

// backend.c: readies the machine for the planned kernel, in place of any other.
bool backend_start(Search *search);
void backend_stop(Search *search);

// host.c: what the kernel and the engines leave to the evaluator.
uint64_t host_call(void *host, int site, const uint64_t *state);
void host_expand(void *host, const uint64_t *state, States *successors);

// Completes search->space, with its starts.
void host_open_space(Search *search);

// What a move between two worlds adds to an aim.
int64_t host_weight(Search *search, const Aim *aim, const World *before, const World *after);

// tally.c
// Counts `amount` answers that end in the last of `worlds`, or one if they make a class that is
// new. Returns false if they add nothing.
bool tally_add(Search *search, const World *worlds, int count, const mpz_t amount);
bool tally_add_one(Search *search, const World *worlds, int count);

// Counts answers that are known to be in different classes. `value` is that of `count by`.
void tally_add_distinct(Search *search, Value value, const mpz_t amount);
void tally_reset(Search *search);
void tally_report(Search *search);

// Turns a score into the objective's values, or back.
Value tally_orient(Search *search, Value score);

// answers.c
// Checks an answer, and keeps or lists it. Each returns whether more answers are wanted.
bool answers_offer_world(Search *search, const World *world);

// The same for every play through these states, or for only one.
bool answers_offer_trail(Search *search, const States *trail, bool every);

// The drivers of the engines: plays.c, best_plays.c and arrangements.c.
void plays_solve(Search *search);
void arrangements_solve(Search *search);

#endif
