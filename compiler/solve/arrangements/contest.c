// Shares the work out among the entrants.
#include "compiler/solve/arrangements/contest.h"

#include <inttypes.h>
#include <math.h>

#include "compiler/split/split.h"

enum {
  SHORTEST_TURN = 50000,
  LONGEST_TURN = 20000000, // between two looks at the budget, which CaDiCaL takes for itself
  TRIAL = 1000000,         // that an entrant gets before it is judged
  LONG_CONTEST = 500000000,
  WORTH_SPLITTING = 100000000,
  WITHIN_REACH = 100, // times the work so far
  EVIDENCE = 20,      // answers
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

// The more that `memo` remembers, the faster it counts. This is the pace that it would have after
// as much work as the whole contest has had, if that trend held.
static double promise_of(const Contest *contest, const Entrant *entrant) {
  double gain = entrant->trend.power - 1;
  return entrant->engine == ENGINE_MEMO && gain > 0
             ? pace_of(entrant) * pow((double)contest->work / searched(entrant), gain)
             : pace_of(entrant);
}

static void note_trend(Entrant *entrant) {
  Trend *last = &entrant->trend;
  if (entrant->found < EVIDENCE || searched(entrant) <= 2 * last->work)
    return;
  double power =
      last->work ? log(entrant->found / last->found) / log(searched(entrant) / last->work) : 1;
  *last = (Trend){searched(entrant), entrant->found, power};
}

static double work_left(const Entrant *entrant) {
  double done = entrant_share_done(entrant);
  return done > 0 ? searched(entrant) * (1 - done) / done : 1e30;
}

// Some engines test the rules that do not suit them only at their leaves.
static bool is_blinkered(const Contest *contest, const Entrant *entrant) {
  return entrant_is_cover(entrant)
             ? contest->exact->leftovers.count > 0
             : entrant->engine == ENGINE_FORWARD && contest->claims->leftovers.count;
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
  if (entrant->engine == ENGINE_MEMO && contest->goal == GOAL_IMPROVE)
    return searched(entrant) < LONG_CONTEST / 2.0 ? 0.25 : 1.0 / 32;
  if (searched(entrant) < TRIAL)
    return entrant->engine == ENGINE_MEMO ? 0.25 : 1;
  double left = work_left(entrant);
  if (entrant->engine == ENGINE_MEMO)
    return 1.0 / 16;
  bool is_hopeless = !wants_all && left > HOPELESS * (double)contest->work;
  return (is_hopeless ? 0.25 : 1) * (left > 2 * best.left ? 0.25 : 1);
}

static bool is_favoured(const Entrant *entrant) {
  return entrant->is_favourite && searched(entrant) < 10.0 * LONG_CONTEST;
}

static double share_of(const Contest *contest, const Entrant *entrant, Standings best) {
  if (is_favoured(entrant))
    return 1;
  // Many answers may have one `answer E`, and SAT can pass over them all at once.
  bool leaps = entrant->engine == ENGINE_SAT && contest->problem->search->question->answer;
  if ((contest->goal == GOAL_IMPROVE && !contest->cube) || best.found < EVIDENCE || leaps)
    return share_by_hopes(contest, entrant, best);
  double least = contest->work < LONG_CONTEST ? 1.0 / 32 : 1.0 / 128,
         ratio = pace_of(entrant) / best.pace;
  if ((searched(entrant) < TRIAL && entrant->engine != ENGINE_SAT) ||
      promise_of(contest, entrant) > best.pace)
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
  note_trend(entrant);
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
static bool has_clear_leader(const Contest *contest, const Entrant *leader) {
  enum { PILOT = 20000000, LONGER_PILOT = 40, LEAD = 2 };
  const Search *search = contest->problem->search;
  if (contest->work < PILOT || (work_left(leader) < WORTH_SPLITTING && !split_is_shard(search)))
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
        (is_favoured(other) ||
         promise_of(contest, other) * (other->engine == ENGINE_MEMO ? LEAD : 1) > pace_of(leader)))
      return false;
  return true;
}

// Cubes add work, most of all where the best so far is poor, so they wait until it has stood a
// while. Unless shards or a checkpoint need them, they wait too until a search has its end in
// sight.
static bool is_worth_cubes(const Contest *contest, const Entrant *entrant) {
  enum { PATIENCE = 4 };
  const Search *search = contest->problem->search;
  double left = work_left(entrant), reach = PATIENCE * (double)contest->work;
  if (contest->work < LONG_CONTEST || (contest->work < PATIENCE * contest->improved_at &&
                                       contest->work < WITHIN_REACH * (uint64_t)LONG_CONTEST))
    return false;
  return split_is_shard(search) || split_has_checkpoint(search) ||
         (!is_blinkered(contest, entrant) && left > LONG_CONTEST &&
          left < reach * split_all_workers(search));
}

// A shard too must see which engine leads, or it could be left with one that never finishes.
static bool splits_at_once(const Contest *contest) {
  const Search *search = contest->problem->search;
  return split_is_eager(search) && (!split_is_shard(search) || contest->entrant_count == 1);
}

static bool is_worth_splitting(const Contest *contest, const Entrant *entrant, Outcome outcome) {
  if (!contest->split_name || contest->cube || outcome == HUNT_STOPPED)
    return false;
  if (contest->goal == GOAL_IMPROVE)
    return outcome == HUNT_PAUSED && is_worth_cubes(contest, entrant);
  if (entrant->engine == ENGINE_MEMO || entrant->engine == ENGINE_SAT)
    return false;
  // Most of the work of a list is to check and print its answers.
  if (contest->precedes_list && outcome == HUNT_DONE)
    return true;
  return splits_at_once(contest) || has_clear_leader(contest, entrant);
}

Entrant *contest_take_turns(Contest *contest) {
  Budget *budget = contest->problem->search->budget;
  Entrant *entrant = contest->entrants;
  for (Outcome outcome = HUNT_PAUSED;
       outcome == HUNT_PAUSED && !contest->is_given_up && !budget_spent(budget);) {
    double share = 1;
    entrant = next_entrant(contest, &share);
    outcome = take_turn(contest, entrant, turn_of(contest, entrant, share));
    if (is_worth_splitting(contest, entrant, outcome)) {
      contest->is_split = true;
      break;
    }
  }
  return entrant;
}

ContestResult contest_run(Contest *contest, Count *count) {
  Search *search = contest->problem->search;
  Budget *budget = search->budget;
  entrants_enter(contest);
  if (contest->entrant_count == 0)
    return CONTEST_REFUSED;
  contest->is_split =
      contest->goal == GOAL_IMPROVE && contest->split_name && splits_at_once(contest);
  Entrant *entrant = contest->is_split ? contest->entrants : contest_take_turns(contest);
  if (!contest->is_split || contest->work)
    explain(contest, entrant);
  if (contest->is_split && contest->goal == GOAL_IMPROVE)
    contest_share_best(contest);
  else if (contest->is_split)
    contest_share_count(contest, entrant, count);
  else if (contest->goal == GOAL_COUNT && !contest->is_given_up && !budget->stop_reason)
    entrant_count(entrant, count->amount);
  bool finished = !contest->is_given_up && !budget->stop_reason;
  for (int i = 0; i < contest->entrant_count; i++)
    entrant_close(&contest->entrants[i]);
  return finished ? CONTEST_FINISHED : CONTEST_GIVEN_UP;
}
