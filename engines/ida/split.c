#include "engines/ida/split.h"

#include <inttypes.h>

#include "solve/plays/plays.h"
#include "solve/split/plan.h"
#include "solve/split/split.h"

enum { ENOUGH_PREFIXES = 8192, ENOUGH_FOR_A_TEST = 8, MOST_PREFIXES = 1 << 20, DEEPEST = 64 };

// A count in a row from ROW_BEYOND on says that some total so far above the limit was turned away,
// and one from ROW_FOUND on that there is a play below that prefix.
enum { ROW_WORK, ROW_EXPANDED, ROW_BEYOND, ROW_FOUND = ROW_BEYOND + HEAVIEST_MOVE };

typedef struct {
  Prefixes prefixes;
  Deepening *whole, part;
  size_t depth;
  uint64_t met, total;
  Prefixes *granter; // NULL to go below `chosen` alone
  uint64_t chosen;
  bool has_found;
  uint64_t work_before, expanded_before, found;
} Round;

static bool claims(Prefixes *prefixes) {
  Round *round = (Round *)prefixes;
  uint64_t number = round->met++;
  return round->granter ? prefixes_claim(round->granter) : number == round->chosen;
}

static void search_part(Round *round, Prefixes *granter, uint64_t chosen) {
  const Deepening *whole = round->whole;
  if (round->part.space)
    deepening_free(&round->part);
  round->part = deepening_begin(whole->space, whole->estimator, whole->starts, whole->pairs);
  round->part.status.bound = whole->status.bound;
  round->part.takes_any = whole->takes_any;
  round->part.remembers = whole->remembers;
  round->part.prefixes = &round->prefixes;
  round->part.prefix_depth = round->depth;
  round->granter = granter;
  round->chosen = chosen;
  round->met = round->work_before = 0;
  round->expanded_before = whole->space->expanded;
  deepening_run(&round->part, UINT64_MAX);
}

// One that has found a play passes over the other prefixes, until it is its turn to report.
static void run(void *context, Prefixes *prefixes) {
  Round *round = context;
  search_part(round, prefixes, 0);
  round->has_found = round->part.status.trail.count;
  round->found = round->met - 1;
  while (round->has_found && round->met < round->total)
    claims(&round->prefixes);
}

static void collect(void *context, Tallies *rows) {
  Round *round = context;
  const Deepening *part = &round->part;
  tallies_add_word(rows, ROW_WORK, part->status.work - round->work_before);
  tallies_add_word(rows, ROW_EXPANDED, part->space->expanded - round->expanded_before);
  round->work_before = part->status.work;
  round->expanded_before = part->space->expanded;
  uint64_t beyond = (uint64_t)(part->next_limit - round->whole->status.bound - 1);
  if (part->next_limit != NO_PLAY)
    tallies_add_one(rows, beyond < HEAVIEST_MOVE ? ROW_BEYOND + beyond : ROW_FOUND - 1);
  if (round->has_found)
    tallies_add_one(rows, ROW_FOUND + round->found);
}

// UINT64_MAX if there is none.
static uint64_t first_with_play(const Tallies *rows) {
  for (size_t row = ROW_FOUND; row < rows->count; row++)
    if (tallies_word(rows, row))
      return row - ROW_FOUND;
  return UINT64_MAX;
}

// The workers wait for the earlier prefixes, so that every run shows the same play.
static bool has_first_play(const Tallies *rows, uint64_t first_open) {
  return first_with_play(rows) < first_open;
}

// Returns false if the round is over without any going below a prefix. No bound is looked up above
// them, so they are the same whatever tables a saved round had.
static bool choose_depth(Round *round, uint64_t enough, size_t saved) {
  round->depth = saved ? saved - 1 : 0;
  for (uint64_t fewer = 1;; fewer = round->total) {
    round->depth++;
    search_part(round, NULL, UINT64_MAX);
    round->total = round->met;
    if (!round->total || round->part.status.trail.count)
      return false;
    if (saved || round->total >= enough || round->total / fewer * round->total > MOST_PREFIXES ||
        round->depth == DEEPEST || round->part.space->budget->stop)
      return true;
  }
}

// Version 2 skipped automorphisms without a bit to say so, unless it skipped all. What has
// come since makes no difference to a round that the same model numbers.
static uint64_t skips_in_name(const Model *model, uint64_t skipped) {
  uint64_t later = (split_unknown_to_version_2() & ~((uint64_t)1 << OPTIMISE_AUTOMORPHISMS)) |
                   (uint64_t)1 << OPTIMISE_TRANSPOSITIONS;
  return skipped >> OPTIMISATIONS
             ? skipped | FORMS_OF_RULES
             : ((skipped & ~later) | (uint64_t)model->has_cases << OPTIMISE_RULE_CASES) ^
                   (uint64_t)1 << OPTIMISE_AUTOMORPHISMS;
}

// Its settings lack the depth, at their end.
static SplitName name_round(const Engine *engine, int64_t limit) {
  const PlayTask *task = play_task_of(engine);
  const Search *search = task->task.search;
  return (SplitName){engine,
                     text_format(search->arena,
                                 "IDA* %" PRIx64 " from %" PRIx64 " to goal %d within %" PRId64
                                 ", depth ",
                                 skips_in_name(search->model, search->options->skipped),
                                 plays_hash_states(search, task->starts), task->number, limit),
                     .stage = text_format(search->arena, "within %" PRId64, limit)};
}

bool deepening_round_is_saved(const Engine *engine, int64_t limit) {
  return split_is_saved(engine, NULL) && split_is_saved(engine, name_round(engine, limit).stage);
}

void deepening_recognise(const Engine *engine) {
  enum { USUAL_LIMIT = 256 };
  for (int limit = 1; play_task_of(engine)->job == PLAY_TARGET && limit <= USUAL_LIMIT; limit++)
    split_recognise(name_round(engine, limit), DEEPEST);
}

// Only the number of a play's prefix comes back, so the play is found again below it.
static void take_rows(Search *search, Round *round, const Tallies *rows) {
  Deepening *part = &round->part;
  round->whole->status.work += tallies_word(rows, ROW_WORK);
  search->space.expanded += tallies_word(rows, ROW_EXPANDED);
  if (first_with_play(rows) != UINT64_MAX) {
    search_part(round, NULL, first_with_play(rows));
    if (!part->status.trail.count)
      search_fault(search, "the play that a worker found cannot be found again");
    return;
  }
  part->next_limit = NO_PLAY;
  for (size_t row = rows->count; row-- > ROW_BEYOND;)
    if (tallies_word(rows, row))
      part->next_limit = round->whole->status.bound + 1 + (int64_t)(row - ROW_BEYOND);
}

void deepening_split_round(const Engine *engine, Deepening *whole) {
  Search *search = engine->task->search;
  Round round = {{claims}, .whole = whole};
  Tallies rows = {.budget = search->budget};
  SplitName name = name_round(engine, whole->status.bound);
  if (choose_depth(&round, split_is_eager(search) ? ENOUGH_FOR_A_TEST : ENOUGH_PREFIXES,
                   (size_t)split_saved_number(engine->task, name.stage, ", depth ", 0))) {
    name.settings = text_format(search->arena, "%s%zu", name.settings, round.depth);
    PrefixSearch job = {name, &round, run, collect};
    if (split_prefixes_until(search, job, has_first_play, &rows))
      take_rows(search, &round, &rows);
  }
  whole->status.work += round.part.status.work;
  if (!search->budget->stop)
    deepening_take_over(whole, &round.part);
  deepening_free(&round.part);
  tallies_free(&rows);
}
