#include "solve/search/usage.h"

#include "solve/search/looped.h"

enum { WORK_OF_A_STEP = 25 };

uint64_t usage_work(const Usage *usage) { return usage->work + WORK_OF_A_STEP * usage->steps; }

void usage_spend(Search *search, uint64_t work) {
  Usage *usage = search->options->usage;
  if (!usage)
    return;
  uint64_t steps = looped_steps(search);
  usage->work += work;
  usage->steps = steps > usage->steps ? steps : usage->steps;
  if (usage->most_work && usage_work(usage) > usage->most_work)
    budget_stop(search->budget, STOP_TIME, NULL);
}

void usage_add_setup(const Search *search, uint64_t work) {
  Usage *usage = search->options->usage;
  if (usage) {
    usage->work += work;
    usage->setup += work;
  }
}

// An engine that has others work for it counts their work too, so the larger figure stands. The
// limit is met only after a pause, lest a search that has just finished be thrown away.
Outcome usage_of_turn(Turn *turn, Engine *engine, uint64_t work) {
  Search *search = engine->task->search;
  Usage *usage = search->options->usage;
  if (!usage)
    return turn(engine, work);
  uint64_t before = usage->work, own = engine->is_open ? engine->standing.work : 0;
  Outcome outcome =
      turn(engine, usage->most_work && usage->most_work < work ? usage->most_work : work);
  uint64_t after = before + (engine->standing.work > own ? engine->standing.work - own : 0);
  usage->work = after > usage->work ? after : usage->work;
  usage->entrants |= engine->id && !engine->type->delegates ? usage_bit(engine->id) : 0;
  usage->done = engine->standing.done;
  usage->found = engine->standing.found;
  if (outcome == OUTCOME_DONE || outcome == OUTCOME_STOPPED)
    usage_credit(engine);
  else
    usage_spend(search, 0);
  return engine->outcome = search->budget->stop ? OUTCOME_STOPPED : outcome;
}

void usage_credit(const Engine *engine) {
  const Search *search = engine->task->search;
  Usage *usage = search->options->usage;
  if (!usage || !engine->id || engine->type->delegates || search->budget->stop)
    return;
  usage->engines |= usage_bit(engine->id);
  usage->nodes += engine->standing.nodes;
}

void usage_note_backend(const Search *search, Backend backend) {
  if (search->options->usage)
    search->options->usage->backends |= 1U << backend;
}

void usage_note_symmetries(const Search *search, bool has_some) {
  if (search->options->usage)
    search->options->usage->has_symmetries |= has_some;
}

void usage_note_formula(const Search *search, int64_t literals) {
  if (search->options->usage)
    search->options->usage->has_formula = true;
  usage_add_setup(search, WORK_TO_GROUND_A_LITERAL * (uint64_t)literals);
}
