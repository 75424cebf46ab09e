// The ceiling on the objective, which each better answer lowers.
#include "runtime/machine/words.h"
#include "solve/arrangements/contest.h"

void contest_lower_ceiling(Contest *contest, Value score) {
  int64_t value = items_get(score, contest->aim_number).number;
  value = contest->problem->search->question->objective->kind == STMT_MAXIMIZE ? -value : value;
  contest->ceiling = value <= contest->ceiling ? value - 1 : contest->ceiling;
}

int64_t contest_least_aim(const Contest *contest) {
  int64_t span = contest->problem->formula->sums.items[contest->aim.sum].most * contest->aim.scale;
  return contest->aim.offset + (span < 0 ? span : 0);
}

void entrant_heed_ceiling(Entrant *entrant) {
  const Contest *contest = entrant->contest;
  if (contest->ceiling == INT64_MAX)
    return;
  Total aim = contest->aim;
  int64_t most = contest->problem->formula->sums.items[aim.sum].most,
          steps = (int64_t)floor_divide((uint64_t)(contest->ceiling - aim.offset),
                                        (uint64_t)(aim.scale > 0 ? aim.scale : -aim.scale));
  entrant->hunt.too_dear =
      steps < 0 ? 1 : (uint64_t)(steps < LARGEST_COST ? steps + 1 : LARGEST_COST + 1) << COST_SHIFT;
  if (entrant->engine == ENGINE_FORWARD)
    entrant->forward.ceiling = contest->ceiling;
  if (entrant->engine == ENGINE_LOOPS)
    loops_set_ceiling(&entrant->loops, contest->ceiling);
  if (entrant->engine != ENGINE_BACKTRACK)
    return;
  Propagator *propagator = &entrant->backtrack.propagator;
  propagator->limited = aim.sum;
  propagator->least = aim.scale > 0 ? 0 : -steps;
  propagator->most = aim.scale > 0 ? steps : most;
}
