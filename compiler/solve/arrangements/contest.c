// Shares the work out among the entrants.
#include "compiler/solve/arrangements/contest.h"

#include <inttypes.h>

#include "compiler/split/split.h"

enum {
  SHORTEST_TURN = 50000,
  LONGEST_TURN = 20000000, // between two looks at the budget, which CaDiCaL takes for itself
  TRIAL = 1000000,         // that an entrant gets before it is judged
  LONG_CONTEST = 500000000,
  EVIDENCE = 20, // answers
  HOPELESS = 1000
};

typedef struct {
  double found, pace; // the greatest of each
  double left;        // the least
} Standings;

static double searched(const Entrant *entrant) {
  return (double)(entrant->hunt.work - entrant->setup);
}

static double pace_of(const Entrant *entrant) { return entrant->found / (searched(entrant) + 1); }

static double work_left(const Entrant *entrant) {
  double done = entrant_share_done(entrant);
  return done > 0 ? searched(entrant) * (1 - done) / done : 1e30;
}

// An exact cover tests the other constraints only at its leaves.
static bool is_blinkered(const Contest *contest, const Entrant *entrant) {
  return (entrant->engine == ENGINE_COVER || entrant->engine == ENGINE_SWEEP) &&
         contest->exact->leftovers.count;
}

static Standings standings_of(const Contest *contest) {
  Standings best = {.left = 1e30};
  for (const Entrant *entrant = contest->entrants;
       entrant < contest->entrants + contest->entrant_count; entrant++)
    if (!entrant->is_out && entrant->is_open) {
      best.found = entrant->found > best.found ? entrant->found : best.found;
      best.pace = pace_of(entrant) > best.pace ? pace_of(entrant) : best.pace;
      double left = is_blinkered(contest, entrant) ? 1e30 : work_left(entrant);
      best.left = left < best.left ? left : best.left;
    }
  return best;
}

// SAT is the favourite until there prove to be many answers.
static double share_by_hopes(const Contest *contest, const Entrant *entrant, Standings best) {
  bool wants_all =
      contest->goal == GOAL_COUNT || contest->problem->search->question->want == WANT_LIST;
  if (entrant->engine == ENGINE_SAT)
    return wants_all ? 0.25 : 1;
  if (is_blinkered(contest, entrant))
    return 1.0 / 16;
  if (searched(entrant) < TRIAL)
    return entrant->engine == ENGINE_MEMO ? 0.25 : 1;
  double left = work_left(entrant);
  if (entrant->engine == ENGINE_MEMO)
    return 1.0 / 16;
  bool is_hopeless = !wants_all && left > HOPELESS * (double)contest->work;
  return (is_hopeless ? 0.25 : 1) * (left > 2 * best.left ? 0.25 : 1);
}

static double share_of(const Contest *contest, const Entrant *entrant, Standings best) {
  // Many answers may have one `answer E`, and SAT can pass over them all at once.
  bool leaps = entrant->engine == ENGINE_SAT && contest->problem->search->question->answer;
  if (contest->goal == GOAL_IMPROVE || best.found < EVIDENCE || leaps)
    return share_by_hopes(contest, entrant, best);
  double least = contest->work < LONG_CONTEST ? 1.0 / 32 : 1.0 / 128,
         ratio = pace_of(entrant) / best.pace;
  if (searched(entrant) < TRIAL && entrant->engine != ENGINE_SAT)
    least = 0.125;
  least /= entrant->engine == ENGINE_SAT ? 4 : 1;
  ratio *= ratio;
  return ratio * ratio > least ? ratio * ratio : least;
}

// The one that is furthest behind its share.
static Entrant *next_entrant(Contest *contest, double *share) {
  Standings best = contest->entrant_count > 1 ? standings_of(contest) : (Standings){0};
  Entrant *next = NULL;
  double least = 0;
  for (Entrant *entrant = contest->entrants; entrant < contest->entrants + contest->entrant_count;
       entrant++) {
    double its = entrant->is_out ? 1 : share_of(contest, entrant, best),
           due = (double)entrant->hunt.work / its;
    if (!entrant->is_out && (!next || due < least)) {
      next = entrant;
      least = due;
      *share = its;
    }
  }
  return next;
}

static uint64_t turn_of(const Contest *contest, const Entrant *entrant, double share) {
  uint64_t turn = SHORTEST_TURN + (uint64_t)((double)contest->work * share / 16);
  if (entrant->engine == ENGINE_SAT)
    return turn + (entrant->hunt.work - entrant->setup) / 2;
  return turn < LONGEST_TURN ? turn : LONGEST_TURN;
}

static void explain(const Contest *contest, const Entrant *winner) {
  Search *search = contest->problem->search;
  search_explain(search, "engine %s: %s", engine_name(winner->engine),
                 engine_purpose(winner->engine));
  for (const Entrant *entrant = contest->entrants;
       entrant < contest->entrants + contest->entrant_count; entrant++)
    if (entrant->hunt.work > entrant->setup)
      search_explain(search, "%s had %.0f%% of the work: %" PRIu64 " %s",
                     engine_name(entrant->engine),
                     100.0 * (double)entrant->hunt.work / (double)contest->work,
                     entrant->hunt.nodes, entrant->engine == ENGINE_SAT ? "conflicts" : "nodes");
}

static Outcome take_turn(Contest *contest, Entrant *entrant, uint64_t turn) {
  Search *search = contest->problem->search;
  uint64_t before = entrant->is_open ? entrant->hunt.work : 0;
  search->result.engine = entrant->engine;
  Outcome outcome = entrant_run(entrant, turn);
  uint64_t spent = entrant->hunt.work - before;
  contest->work += spent;
  if (contest->work_left) {
    *contest->work_left -= spent < *contest->work_left ? spent : *contest->work_left;
    contest->is_given_up |= outcome == HUNT_PAUSED && *contest->work_left == 0;
  }
  if (turn >= LONGEST_TURN / 2)
    search_progress(search, (Progress){"searching", engine_name(entrant->engine),
                                       entrant->hunt.nodes, entrant_share_done(entrant)});
  return outcome;
}

// Whether an engine that can be split is so far ahead, with so much left, that the others may go.
// The longer the search, the longer they are given to show otherwise.
static bool is_worth_splitting(const Contest *contest, const Entrant *leader) {
  enum { PILOT = 20000000, WORTH = 100000000, LONGER_PILOT = 40, LEAD = 2, WITHIN_REACH = 100 };
  const Search *search = contest->problem->search;
  if (!contest->may_split || leader->engine == ENGINE_MEMO || leader->engine == ENGINE_SAT)
    return false;
  // A shard too must see which engine leads, or it could be left with one that never finishes.
  if (split_is_eager(search) && (!split_is_shard(search) || contest->entrant_count == 1))
    return true;
  if (contest->work < PILOT || (work_left(leader) < WORTH && !split_is_shard(search)))
    return false;
  if (contest->work < LONG_CONTEST && work_left(leader) > LONGER_PILOT * (double)contest->work)
    return false;
  Standings best = standings_of(contest);
  if (best.found < EVIDENCE)
    return contest->work > LONG_CONTEST && work_left(leader) <= best.left &&
           (contest->entrant_count == 1 || split_is_shard(search) ||
            best.left < WITHIN_REACH * (double)contest->work);
  for (const Entrant *other = contest->entrants; other < contest->entrants + contest->entrant_count;
       other++)
    if (other != leader &&
        pace_of(other) * (other->engine == ENGINE_MEMO ? LEAD : 1) > pace_of(leader))
      return false;
  return true;
}

ContestResult contest_run(Contest *contest, mpz_t count) {
  Budget *budget = contest->problem->search->budget;
  entrants_enter(contest);
  if (contest->entrant_count == 0)
    return CONTEST_REFUSED;
  Entrant *entrant = contest->entrants;
  bool splits = false;
  for (Outcome outcome = HUNT_PAUSED;
       outcome == HUNT_PAUSED && !splits && !contest->is_given_up && !budget_spent(budget);) {
    double share = 1;
    entrant = next_entrant(contest, &share);
    outcome = take_turn(contest, entrant, turn_of(contest, entrant, share));
    splits = outcome != HUNT_STOPPED && is_worth_splitting(contest, entrant);
  }
  explain(contest, entrant);
  if (splits)
    contest_share_out(contest, entrant, count);
  else if (contest->goal == GOAL_COUNT && !contest->is_given_up && !budget->stop_reason)
    entrant_count(entrant, count);
  bool finished = !contest->is_given_up && !budget->stop_reason;
  for (int i = 0; i < contest->entrant_count; i++)
    entrant_close(&contest->entrants[i]);
  return finished ? CONTEST_FINISHED : CONTEST_GIVEN_UP;
}
