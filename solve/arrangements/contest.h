// Runs the engines that suit a problem by turns, until one has finished.
//
// Which engine is best can differ a thousandfold and is hard to foresee, so each gets a share of
// the work and keeps what it has done. The shares follow the evidence: how fast each finds
// answers or, while none has, how much of its tree seems to be left. An engine is not even set up
// until its share would pay for that. Work is counted, never timed, so a contest always goes the
// same.
#ifndef PZ_CONTEST_H
#define PZ_CONTEST_H

#include "compiler/forms/clauses/sat.h"
#include "runtime/formula/backtrack.h"
#include "runtime/formula/memo.h"
#include "solve/arrangements/claims.h"
#include "solve/arrangements/judge.h"
#include "solve/arrangements/loops.h"
#include "solve/arrangements/symmetries.h"
#include "solve/arrangements/tables.h"

typedef enum {
  GOAL_VISIT,    // gives each answer to the judge, once
  GOAL_COUNT,    // counts the answers or their classes, and makes no world
  GOAL_IMPROVE,  // gives the judge answers with less and less of `aim`
  GOAL_TABULATE, // counts the answers by the value of `count by`, into the tally; only `loops` can
} Goal;

typedef struct Contest Contest;

typedef struct {
  mpz_t amount;
  uint64_t divisor; // 0 if the amount is the whole; else it is so many times one shard's share
} Count;

// A part of the answers that any engine can search: those of one case in which some literals hold.
typedef struct {
  int case_number;
  Lits lits;
} Cube;

// The answers found by the last doubling of the work, and the power of the work that they grew as.
typedef struct {
  double work, found, power;
} Trend;

typedef struct {
  Contest *contest;
  EngineId engine;
  Hunt hunt;
  uint64_t setup; // work
  bool is_open, is_out;
  bool is_favourite; // it keeps a whole share for long, however slowly it begins
  int cases_begun;
  bool is_in_case;
  double found; // answers, with those that they stand for
  Trend trend;
  uint64_t *weights; // by k: the answers that have k inputs of their case's orbit, weighted
  uint64_t *state;   // for the filters
  mpz_t total;
  int64_t ceiling; // that SAT has been told of
  union {
    Sweep sweep;
    CoverSearch cover;
    Backtrack backtrack;
    Forward forward;
    Loops loops;
    Memo memo;
    Sat sat;
  };
} Entrant;

enum { MOST_ENTRANTS = 7 };

// Of making an answer for the evaluator.
enum { WORK_OF_A_WORLD = 3000, WORK_OF_AN_INPUT = 200 };

// The caller fills in the first part.
struct Contest {
  Problem *problem;
  Judge *judge;
  uint64_t *work_left;     // NULL for no limit
  uint64_t most_taken;     // by the judge, before the contest is given up; 0 for no limit
  Permutations generators; // of symmetries to cut the search by
  Permutations group;      // whose classes are counted; none to count answers
  Term *aim_term;
  Total aim;       // the same, grounded
  int64_t ceiling; // the most that the aim may be
  int aim_number;
  bool judge_takes_all; // of the formula's answers
  Goal goal;
  const char
      *split_name; // tells it from the question's other contests; NULL if it may not be split
  bool
      precedes_list; // the count only finds the leader, which then lists the answers if it is split

  bool is_settled; // on one entrant
  bool is_given_up;
  bool is_split, is_listing;
  const Cube *cube;  // the only part that is being searched; NULL for the whole
  bool was_accepted; // the last answer, by the judge
  int entrant_count;
  Entrant entrants[MOST_ENTRANTS];
  uint64_t work, improved_at;
  double forecast; // of the work that GOAL_TABULATE had left at the end
  const ExactCover *exact;
  const Claims *claims;
  const Circuit *circuit;
  Cases cases;
  Keys seen;           // the answers that have been given to the judge
  bool *values;        // by variable, for any short use
  Lits given;          // likewise
  bool *holds;         // by input; all false between uses
  const Staged *shown; // `answer E`, once it is staged
  bool has_staged_shown;
};

typedef enum {
  CONTEST_FINISHED, // or the judge wanted no more
  CONTEST_GIVEN_UP, // at a limit of its own, or the budget's
  CONTEST_REFUSED,  // the engine that was asked for does not suit
} ContestResult;

// `count` is set for GOAL_COUNT.
ContestResult contest_run(Contest *contest, Count *count);

// Runs the entrants by turns until one has finished, or the contest is to be split or given up.
// Returns the one that ran last.
Entrant *contest_take_turns(Contest *contest);

// entrants.c. Adds those that suit the contest.
void entrants_enter(Contest *contest);
Entrant entrant_new(Contest *contest, EngineId engine, uint64_t setup);
void entrant_rewind(Entrant *entrant);
Outcome entrant_run(Entrant *entrant, uint64_t work);
void entrant_close(Entrant *entrant);

static inline bool entrant_is_cover(const Entrant *entrant) {
  return entrant->engine == ENGINE_COVER || entrant->engine == ENGINE_SWEEP;
}

// An estimate, from 0 to 1; 0 if it has none.
double entrant_share_done(const Entrant *entrant);

// loops_entrant.c
bool entrant_open_loops(Entrant *entrant);
Outcome entrant_run_loops(Entrant *entrant, uint64_t work);

// finish.c: what an entrant does with an answer.
bool entrant_take(void *entrant, const int *inputs, int count);

// The literal of `answer E` having the value that it has for these inputs; NO_LIT if there is none.
Lit contest_shown_literal(Contest *contest, const int *inputs, int count);

// weights.c. The second returns whether to go on.
void entrant_weigh(Entrant *entrant, const int *inputs, int count);
bool entrant_list(Entrant *entrant, const int *inputs, int count);
void entrant_count(Entrant *entrant, mpz_t count);

// Moves the entrant's weights to an array, which may be NULL.
void entrant_collect(Entrant *entrant, Tallies *weights);

// The count that these weights make, times some number.
void contest_count(const Contest *contest, const Tallies *weights, uint64_t times, mpz_t count);

static inline int contest_group_size(const Contest *contest) {
  return contest->group.count ? contest->group.count : 1;
}

// ceiling.c. The judge has an answer whose aim has this value, so only less will do.
void contest_lower_ceiling(Contest *contest, Value score);
void entrant_heed_ceiling(Entrant *entrant);

// What no answer can beat, before any search.
int64_t contest_least_aim(const Contest *contest);

// sharing.c: these begin again, with every worker, and in a shard do only its share.
void contest_share_count(Contest *contest, Entrant *leader, Count *count);

// If `loops` is not NULL, that entrant goes on alone.
void contest_share_best(Contest *contest, Entrant *loops);

#endif
