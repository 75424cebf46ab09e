// One question while it is being solved: what the planners of all three kinds share.
#ifndef PZ_SEARCH_H
#define PZ_SEARCH_H

#include "compiler/back/native/native.h"
#include "compiler/meaning/check/check.h"
#include "compiler/meaning/puzzle/classes.h"
#include "compiler/middle/stage/stage.h"
#include "runtime/space/space.h"
#include "runtime/tables/tallies.h"
#include "solve/search/options.h"

// The answers found so far.
typedef struct {
  Interner classes;
  Interner values; // of `count by`
  Values by;
  Tallies counts; // the total, then one for each value
  bool is_infinite;
  uint64_t divisor; // in a shard: the counts are this many times its share; 0 for 1
} Tally;

// The best that any engine has found or proved. The values are the objective's, or undefined.
typedef struct {
  Value best, bound;
  Answer answer; // that has the best values, if one was written out
} Incumbent;

typedef struct {
  Puzzle *puzzle;
  const Question *question;
  Eval *eval;
  Arena *arena;
  Budget *budget;
  const SolveOptions *options;
  Result result; // until the end, `best` is that of the engine in hand
  Incumbent incumbent;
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

Search search_new(Puzzle *puzzle, const SolveOptions *options);
void search_free(Search *search);

// Ask only once all else allows the optimisation: the differential test counts that as reaching it.
bool search_uses(const Search *search, Optimisation optimisation);

// What analyse_tests() may spend on partial bounds: `most`, or nothing if they are skipped.
static inline int64_t search_growth(const Search *search, int64_t most) {
  return search_uses(search, OPTIMISE_PARTIAL_BOUNDS) ? most : 0;
}

PRINTF_LIKE(2) void search_explain(Search *search, const char *format, ...);

// An engine and the checker disagree.
PRINTF_LIKE(2) void search_fault(Search *search, const char *format, ...);

// It may be called often: it is cheap, and the receiver decides what to show.
void search_progress(Search *search, Progress progress);

// incumbent.c. Each takes the objective's values, and the first two do nothing with worse ones.
void search_note_best(Search *search, Value values, Answer answer);
void search_note_bound(Search *search, Value values);

// The engine in hand has a new best, whose answer is the result's.
void search_improved(Search *search, Value values);
void search_set_optimum(Search *search, Value values);

// For a search that was cut short: puts the incumbent in the result, in place of any optimum.
void search_report_incumbent(Search *search);

// backend.c: readies the machine for the planned kernel, in place of any other.
bool backend_start(Search *search);
void backend_stop(Search *search);

// As backend_start(), for a kernel that only some searches come to, so a built solver may lack it.
bool backend_start_late(Search *search);

// In instructions interpreted.
uint64_t backend_work_to_compile(const Kernel *kernel);

// The engine that takes over needs no kernel, so the result names no back end.
void backend_note_no_kernel(Search *search);

// tally.c
// Counts `amount` answers that end in the last of `worlds`, or one if they make a class that is
// new. Returns false if they add nothing.
bool tally_add(Search *search, const World *worlds, int count, const mpz_t amount);
bool tally_add_one(Search *search, const World *worlds, int count);

// Counts answers that are known to be in different classes. `value` is that of `count by`.
void tally_add_distinct(Search *search, Value value, const mpz_t amount);

// Counts the class of the answers whose `answer E` is this int, if it is new.
void tally_add_shown_int(Search *search, int64_t shown);
void tally_reset(Search *search);
void tally_report(Search *search);

// Turns a score into the objective's values, or back.
Value tally_orient(Search *search, Value score);

// answers.c
// Whether the checker accepts an answer, with the value that the result claims for it.
bool answers_agree(const Search *search, const Verdict *verdict);

// These keep or list an answer, and return whether more are wanted. One that the checker refuses is
// a fault.
bool answers_deliver(Search *search, const char *text, const Verdict *verdict);
bool answers_offer_world(Search *search, const World *world);

#endif
