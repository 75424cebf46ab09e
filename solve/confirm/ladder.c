#include "solve/confirm/ladder.h"

#include <math.h>

enum { FIRST_ALLOWANCE = 2000000 };

static const unsigned RUNGS[] = {SHARES_SYMMETRY, SHARES_REDUCTIONS, SHARES_BACKEND, SHARES_RULES};

// Takes the next rung that gets rid of something in `shared`. Returns false if there is none.
static bool climb(Ladder *ladder, const Usage *first, unsigned shared) {
  SolveOptions *options = &ladder->options;
  shared &= ~sharing_least(first, options->engine);
  while (ladder->rung < COUNT_OF(RUNGS) && !(shared & RUNGS[ladder->rung]))
    ladder->rung++;
  if (ladder->rung == COUNT_OF(RUNGS))
    return false;
  switch (RUNGS[ladder->rung++]) {
  case SHARES_SYMMETRY: options->skipped |= SYMMETRY; break;
  case SHARES_REDUCTIONS: options->skipped |= first->optimisations & SKIP_ALL; break;
  case SHARES_RULES: options->skipped |= first->optimisations; break;
  default: options->backend = first->backends >> BACKEND_INTERP & 1 ? BACKEND_JIT : BACKEND_INTERP;
  }
  options->skipped &= ladder->needs_symmetry ? ~SYMMETRY : UINT64_MAX;
  return true;
}

// Those that made it too slow are tried again, with more work. Returns false if none is left.
static bool drop_next(Ladder *ladder) {
  if (!ladder->untried) {
    ladder->untried = ladder->deferred;
    ladder->deferred = 0;
    ladder->allowance *= LADDER_GROWTH;
  }
  ladder->on_trial = ladder->untried ? (uint64_t)1 << (63 - __builtin_clzll(ladder->untried)) : 0;
  ladder->untried &= ~ladder->on_trial;
  ladder->options.skipped |= ladder->on_trial;
  return ladder->on_trial;
}

static bool may_suit(const Puzzle *puzzle, const EngineType *type) {
  return !type->delegates && puzzle->question->is_play == (type->form == FORM_SPACE) &&
         type->form != (puzzle->routes.count ? FORM_SLOTS : FORM_ROUTE);
}

// An engine that the first search had no use for is the least likely to finish. One that did it all
// is the most likely, but can confirm nothing with the same optimisations.
Ladders ladders_new(const Puzzle *puzzle, const SolveOptions *options) {
  const Usage *first = options->usage;
  Ladders ladders = {0};
  for (EngineId engine = 1; engine <= engine_count(); engine++) {
    if (!may_suit(puzzle, engine_type(engine)))
      continue;
    Ladder ladder = {{options->backend <= BACKEND_JIT ? options->backend : BACKEND_AUTO, engine,
                      .wants_no_layers = options->wants_no_layers},
                     FIRST_ALLOWANCE,
                     .share = first->engines == usage_bit(engine)   ? LADDER_GROWTH
                              : first->entrants & usage_bit(engine) ? 1
                                                                    : 0.5},
           singly = ladder;
    if (sharing_least(first, engine) & SHARES_ENGINE)
      climb(&ladder, first, first->has_symmetries ? SHARES_SYMMETRY : SHARES_REDUCTIONS);
    PUSH(puzzle->arena, ladders, ladder);
    singly.drops_singly = true;
    singly.untried = first->optimisations & SKIP_ALL & ~SYMMETRY;
    singly.allowance += 2 * LADDER_GROWTH * (double)usage_work(first);
    if (first->engines == usage_bit(engine) && singly.untried)
      PUSH(puzzle->arena, ladders, singly);
  }
  return ladders;
}

static bool differ(uint64_t count, uint64_t usual) {
  return fabs((double)count - (double)usual) > (double)usual / 10;
}

// An optimisation may do nothing to this search, which is then about the same without it.
bool ladder_take_agreement(Ladder *ladder, const Usage *first, const Usage *second,
                           bool has_finished) {
  ladder->is_far = false;
  if (ladder->drops_singly) {
    ladder->whole = ladder->on_trial ? ladder->whole : *second;
    ladder->is_over = !has_finished || !drop_next(ladder);
    return has_finished && (differ(second->nodes, ladder->whole.nodes) ||
                            differ(usage_work(second), usage_work(&ladder->whole)));
  }
  ladder->allowance = FIRST_ALLOWANCE + LADDER_GROWTH * (double)usage_work(second);
  ladder->share = LADDER_GROWTH;
  ladder->is_over = !climb(ladder, first, sharing_between(first, second));
  return sharing_allows_confirmation(first, second);
}

// An engine may suit only with a symmetry, such as the one that gives a cycle its direction. It can
// still do without the other optimisations.
void ladder_take_failure(Ladder *ladder, const Usage *first, const Usage *second, Stop stop) {
  SolveOptions *options = &ladder->options;
  if (ladder->on_trial) {
    options->skipped &= ~ladder->on_trial;
    ladder->deferred |= stop == STOP_TIME ? ladder->on_trial : 0;
    ladder->is_over = !drop_next(ladder);
  } else if (!stop && options->skipped & SYMMETRY) {
    ladder->needs_symmetry = true;
    options->skipped = (options->skipped | (first->optimisations & SKIP_ALL)) & ~SYMMETRY;
  } else {
    ladder->is_over = stop != STOP_TIME;
    ladder->allowance = LADDER_GROWTH * fmax(ladder->allowance, (double)usage_work(second));
  }
}
