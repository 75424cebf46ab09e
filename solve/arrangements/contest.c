// Runs the turns, and decides when a contest is to be split among workers.
#include "solve/arrangements/contest.h"

#include <inttypes.h>
#include <math.h>

#include "solve/arrangements/standings.h"
#include "solve/split/split.h"

enum { WORTH_SPLITTING = 100000000, WITHIN_REACH = 100 /* times the work so far */ };

static void explain(const Contest *contest, const Entrant *winner) {
  Search *search = contest->problem->search;
  collector_name_engine(search, winner->engine);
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
  collector_name_engine(search, entrant->engine);
  Outcome outcome = entrant_run(entrant, turn);
  uint64_t spent = entrant->hunt.work - before;
  contest->work += spent;
  entrant_note_trend(entrant);
  if (contest->work_left) {
    *contest->work_left -= spent < *contest->work_left ? spent : *contest->work_left;
    contest->is_given_up |= outcome == OUTCOME_PAUSED && *contest->work_left == 0;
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
  if (contest->work < PILOT ||
      (entrant_work_left(leader) < WORTH_SPLITTING && !split_is_shard(search)))
    return false;
  if (contest->work < LONG_CONTEST &&
      entrant_work_left(leader) > LONGER_PILOT * (double)contest->work)
    return false;
  Standings best = standings_of(contest);
  best.left = fmin(best.left, best.loops_left);
  if (best.found < EVIDENCE)
    return contest->work > LONG_CONTEST && entrant_work_left(leader) <= best.left &&
           (contest->entrant_count == 1 || split_is_shard(search) ||
            best.left < WITHIN_REACH * (double)contest->work);
  for (const Entrant *other = contest->entrants; other < contest->entrants + contest->entrant_count;
       other++)
    if (other != leader &&
        (entrant_is_favoured(other) ||
         entrant_promise(other) * (other->engine == ENGINE_MEMO ? LEAD : 1) > entrant_pace(leader)))
      return false;
  return true;
}

// Cubes add work, most of all where the best so far is poor, so they wait until it has stood a
// while. Unless shards or a checkpoint need them, they wait too until a search has its end in
// sight. Those of `loops` are only its own subtrees, so they need less patience.
static bool is_worth_cubes(const Contest *contest, const Entrant *entrant) {
  enum { PATIENCE = 4 };
  const Search *search = contest->problem->search;
  if (contest->work < LONG_CONTEST)
    return false;
  bool are_needed = split_is_shard(search) || split_has_checkpoint(search);
  double left = entrant_work_left(entrant),
         reach = PATIENCE * (double)contest->work * split_all_workers(search);
  if (standings_of(contest).loops == LOOPS_FAR_AHEAD && loops_have_prefixes(contest->problem))
    return entrant->engine == ENGINE_LOOPS &&
           (are_needed || (left > LONG_CONTEST && left < WITHIN_REACH * reach));
  if (contest->work < PATIENCE * contest->improved_at &&
      contest->work < WITHIN_REACH * (uint64_t)LONG_CONTEST)
    return false;
  return are_needed || (!entrant_is_blinkered(entrant) && left > LONG_CONTEST && left < reach);
}

// A shard too must see which engine leads, or it could be left with one that never finishes.
static bool splits_at_once(const Contest *contest) {
  const Search *search = contest->problem->search;
  return split_is_eager(search) && (!split_is_shard(search) || contest->entrant_count == 1);
}

static bool is_worth_splitting(const Contest *contest, const Entrant *entrant, Outcome outcome) {
  if (!contest->split_name || contest->cube || outcome == OUTCOME_STOPPED)
    return false;
  if (entrant->engine == ENGINE_LOOPS && !loops_have_prefixes(contest->problem))
    return false;
  if (contest->goal == GOAL_IMPROVE)
    return outcome == OUTCOME_PAUSED && is_worth_cubes(contest, entrant);
  if (entrant->engine == ENGINE_MEMO || entrant->engine == ENGINE_SAT)
    return false;
  // Most of the work of a list is to check and print its answers.
  if (contest->precedes_list && outcome == OUTCOME_DONE)
    return true;
  return splits_at_once(contest) || has_clear_leader(contest, entrant);
}

Entrant *contest_take_turns(Contest *contest) {
  Budget *budget = contest->problem->search->budget;
  Entrant *entrant = contest->entrants;
  for (Outcome outcome = OUTCOME_PAUSED;
       outcome == OUTCOME_PAUSED && !contest->is_given_up && !budget_spent(budget);) {
    uint64_t turn = 0;
    entrant = contest_next_entrant(contest, &turn);
    outcome = take_turn(contest, entrant, turn);
    if (is_worth_splitting(contest, entrant, outcome)) {
      contest->is_split = true;
      break;
    }
  }
  return entrant;
}

static bool is_left_to_loops(const Contest *contest, const Entrant *last) {
  return last->engine == ENGINE_LOOPS && loops_have_prefixes(contest->problem) &&
         (contest->entrant_count == 1 || standings_of(contest).loops == LOOPS_FAR_AHEAD);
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
    contest_share_best(contest, is_left_to_loops(contest, entrant) ? entrant : NULL);
  else if (contest->is_split)
    contest_share_count(contest, entrant, count);
  else if (contest->goal == GOAL_COUNT && !contest->is_given_up && !budget->stop)
    entrant_count(entrant, count->amount);
  else if (contest->goal == GOAL_TABULATE && !budget->stop)
    contest->forecast = entrant_work_left(entrant);
  bool finished = !contest->is_given_up && !budget->stop;
  for (int i = 0; i < contest->entrant_count; i++)
    entrant_close(&contest->entrants[i]);
  return finished ? CONTEST_FINISHED : CONTEST_GIVEN_UP;
}
