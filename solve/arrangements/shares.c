// Shares the work out among the entrants.
#include <math.h>

#include "solve/arrangements/standings.h"

enum {
  SHORTEST_TURN = 50000,
  TRIAL = 1000000, // that an entrant gets before it is judged
  HOPELESS = 1000  // times the work so far
};

// SAT is the favourite until there prove to be many answers.
static double share_by_hopes(const Contest *contest, const Entrant *entrant, Standings best) {
  bool wants_all =
      contest->goal == GOAL_COUNT || contest->problem->search->question->want == WANT_LIST;
  if (entrant->engine == ENGINE_SAT)
    return wants_all ? 0.25 : 1;
  if (entrant_is_blinkered(entrant))
    return 1.0 / 16;
  if (entrant->engine == ENGINE_MEMO && contest->goal == GOAL_IMPROVE)
    return entrant_searched(entrant) < LONG_CONTEST / 2.0 ? 0.25 : 1.0 / 32;
  if (entrant_searched(entrant) < TRIAL)
    return entrant->engine == ENGINE_MEMO ? 0.25 : 1;
  double left = entrant_work_left(entrant);
  if (entrant->engine == ENGINE_MEMO)
    return 1.0 / 16;
  bool is_hopeless = !wants_all && left > HOPELESS * (double)contest->work;
  return (is_hopeless ? 0.25 : 1) * (left > 2 * best.left ? 0.25 : 1);
}

// The work that `loops` has left is well known, so its share grows as that comes within reach.
static double share_by_reach(const Contest *contest, const Entrant *loops, Standings best) {
  static const double LEAST[] = {
      [LOOPS_BEHIND] = 1.0 / 128, [LOOPS_AHEAD] = 1, [LOOPS_FAR_AHEAD] = 16};
  if (best.loops == LOOPS_ON_TRIAL)
    return loops->is_open && loops_are_leaner(&loops->loops) ? 1 : 0.25;
  return fmax(LEAST[best.loops], fmin(8, 2 * (double)contest->work / (best.loops_left + 1)));
}

static double share_by_pace(const Contest *contest, const Entrant *entrant, Standings best) {
  double least = contest->work < LONG_CONTEST ? 1.0 / 32 : 1.0 / 128,
         ratio = entrant_pace(entrant) / best.pace;
  if (entrant->engine == ENGINE_LOOPS && !contest->cube)
    least = share_by_reach(contest, entrant, best);
  else if ((entrant_searched(entrant) < TRIAL && entrant->engine != ENGINE_SAT) ||
           entrant_promise(entrant) > best.pace)
    least = 0.125;
  least /= entrant->engine == ENGINE_SAT ? 4 : 1;
  ratio *= ratio;
  return ratio * ratio > least ? ratio * ratio : least;
}

static double share_of(const Contest *contest, const Entrant *entrant, Standings best) {
  if (entrant_is_favoured(entrant))
    return 1;
  // Many answers may have one `answer E`, and SAT can pass over them all at once.
  bool leaps = entrant->engine == ENGINE_SAT && contest->problem->search->question->answer;
  if ((contest->goal == GOAL_IMPROVE && !contest->cube) || best.found < EVIDENCE || leaps)
    return entrant->engine == ENGINE_LOOPS && !contest->cube
               ? share_by_reach(contest, entrant, best)
               : share_by_hopes(contest, entrant, best);
  return share_by_pace(contest, entrant, best);
}

// CaDiCaL cannot be paused while it takes in a bound on the objective, nor in its first conflicts
// after that. That may be more than `loops` has left, so it must earn it first.
static double work_ahead(const Contest *contest, const Entrant *entrant, Standings best) {
  enum { WITH_ITS_CONFLICTS = 16 };
  if (entrant->engine != ENGINE_SAT || entrant->is_open || best.loops == LOOPS_BEHIND)
    return 0;
  return (double)sat_objective_work(contest->problem->formula) *
         (best.loops == LOOPS_FAR_AHEAD ? WITH_ITS_CONFLICTS : 1);
}

static uint64_t turn_of(const Contest *contest, const Entrant *entrant, double share) {
  uint64_t turn = SHORTEST_TURN + (uint64_t)((double)contest->work * share / 16);
  if (entrant->engine == ENGINE_SAT)
    return turn + (entrant->hunt.work - entrant->setup) / 2;
  return turn < LONGEST_TURN ? turn : LONGEST_TURN;
}

Entrant *contest_next_entrant(Contest *contest, uint64_t *turn) {
  Standings best = contest->entrant_count > 1 ? standings_of(contest) : (Standings){0};
  Entrant *next = NULL;
  double least = 0;
  for (Entrant *entrant = contest->entrants; entrant < contest->entrants + contest->entrant_count;
       entrant++) {
    double its = entrant->is_out ? 1 : share_of(contest, entrant, best),
           due = ((double)entrant->hunt.work + work_ahead(contest, entrant, best)) / its;
    if (!entrant->is_out && (!next || due < least)) {
      next = entrant;
      least = due;
      *turn = turn_of(contest, entrant, its);
    }
  }
  return next;
}
