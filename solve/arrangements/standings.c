#include "solve/arrangements/standings.h"

#include <math.h>

double entrant_searched(const Entrant *entrant) {
  return (double)(entrant->hunt.work - entrant->setup);
}

double entrant_pace(const Entrant *entrant) {
  return entrant->found / (entrant_searched(entrant) + 1);
}

double entrant_promise(const Entrant *entrant) {
  const Contest *contest = entrant->contest;
  double gain = entrant->trend.power - 1;
  return entrant->engine == ENGINE_MEMO && gain > 0
             ? entrant_pace(entrant) * pow((double)contest->work / entrant_searched(entrant), gain)
             : entrant_pace(entrant);
}

void entrant_note_trend(Entrant *entrant) {
  Trend *last = &entrant->trend;
  if (entrant->found < EVIDENCE || entrant_searched(entrant) <= 2 * last->work)
    return;
  double power =
      last->work ? log(entrant->found / last->found) / log(entrant_searched(entrant) / last->work)
                 : 1;
  *last = (Trend){entrant_searched(entrant), entrant->found, power};
}

double entrant_work_left(const Entrant *entrant) {
  double done = entrant_share_done(entrant);
  if (entrant->engine == ENGINE_LOOPS && entrant->is_open && !entrant->contest->cube)
    return loops_work_left(&entrant->loops, entrant_searched(entrant), done);
  return done > 0 ? entrant_searched(entrant) * (1 - done) / done : 1e30;
}

bool entrant_is_blinkered(const Entrant *entrant) {
  const Contest *contest = entrant->contest;
  return entrant_is_cover(entrant)
             ? contest->exact->leftovers.count > 0
             : entrant->engine == ENGINE_FORWARD && contest->claims->leftovers.count;
}

static bool is_on_trial(const Entrant *loops) {
  return !loops->is_open || loops_are_on_trial(&loops->loops, entrant_searched(loops));
}

static bool wants_few(const Contest *contest) {
  Want want = contest->problem->search->question->want;
  return contest->goal == GOAL_VISIT && !contest->judge->seeks_best &&
         (want == WANT_ONE || want == WANT_UNIQUE);
}

// `loops` is ahead if it can finish at all, and no search of the formula looks nearly as good.
static Prospect prospect_of(const Contest *contest, const Entrant *loops, Standings best) {
  static const double FEASIBLE = 3e12;
  if (is_on_trial(loops))
    return LOOPS_ON_TRIAL;
  bool is_outpaced =
      contest->goal != GOAL_IMPROVE && best.found >= EVIDENCE && entrant_pace(loops) < best.promise;
  if (is_outpaced || best.loops_left > FEASIBLE || 4 * best.loops_left > best.left)
    return LOOPS_BEHIND;
  return loops_are_leaner(&loops->loops) && !wants_few(contest) ? LOOPS_FAR_AHEAD : LOOPS_AHEAD;
}

Standings standings_of(const Contest *contest) {
  Standings best = {.left = 1e30, .loops_left = 1e30};
  const Entrant *loops = NULL;
  for (const Entrant *entrant = contest->entrants;
       entrant < contest->entrants + contest->entrant_count; entrant++) {
    if (entrant->engine == ENGINE_LOOPS && !entrant->is_out && !contest->cube)
      loops = entrant;
    if (entrant->is_out || !entrant->is_open)
      continue;
    best.found = fmax(entrant->found, best.found);
    best.pace = fmax(entrant_pace(entrant), best.pace);
    best.promise = fmax(entrant_promise(entrant), best.promise);
    if (entrant == loops)
      best.loops_left = entrant_work_left(entrant);
    else if (!entrant_is_blinkered(entrant))
      best.left = fmin(entrant_work_left(entrant), best.left);
  }
  best.loops = loops ? prospect_of(contest, loops, best) : LOOPS_BEHIND;
  return best;
}

bool entrant_is_favoured(const Entrant *entrant) {
  return entrant->is_favourite && entrant_searched(entrant) < 10.0 * LONG_CONTEST;
}
