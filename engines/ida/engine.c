// IDA* towards one target.
#include "engines/ida/pairs.h"
#include "engines/ida/split.h"
#include "solve/plays/task.h"
#include "solve/portfolio/evidence.h"
#include "solve/split/split.h"

// It calls in other workers once it has done this much. A checkpoint counts as so many more.
enum { WORK_BEFORE_SHARING = 100000000, WORKERS_FOR_A_CHECKPOINT = 3 };

typedef struct {
  Engine engine;
  Deepening search;
} IdaEngine;

extern const EngineType ida_engine;

// A symmetry would hide which move came before. Regions it cannot do without.
static const Quotient *quotient_of(const PlayTask *task) {
  const Quotient *quotient = task->rules->quotient;
  return quotient && quotient->walker.field.mask ? quotient : NULL;
}

static bool lacks_pairs(const PlayTask *task) {
  return !task->rules->analysis && !quotient_of(task) &&
         search_uses(task->task.search, OPTIMISE_PAIRS);
}

// It joins in once the others have done as much work as finding the pairs takes, unless it won the
// last instance, or memory is short.
static bool is_worthwhile(const PlayTask *task) {
  EngineId winner = task->rules->last_winner;
  return task->is_guided && !task->takes_any &&
         (task->task.is_short_of_memory || (winner && engine_type(winner) == &ida_engine) ||
          !lacks_pairs(task) || task->rules->work >= pairs_effort(task->task.search->model));
}

static Offer offer(Task *task, bool is_forced) {
  const PlayTask *play = (PlayTask *)task;
  bool suits =
      play->job == PLAY_TARGET && play->rules->are_positive && (is_forced || is_worthwhile(play));
  return (Offer){.role = suits ? ROLE_CONTENDER : ROLE_UNSUITED};
}

static bool open_engine(Engine *engine) {
  const PlayTask *task = play_task_of(engine);
  Search *search = task->task.search;
  if (lacks_pairs(task)) {
    Aim weights = aims_guiding_weights(search->model);
    Redundancy found = pairs_find(search->model, &weights);
    task->rules->analysis = arena_copy(search->arena, &found, sizeof found);
  }
  const Redundancy *found = task->rules->analysis;
  ((IdaEngine *)engine)->search = deepening_begin(&search->space, task->estimator, task->starts,
                                                  found ? found->pairs : (Pairs){0});
  ((IdaEngine *)engine)->search.takes_any = task->takes_any;
  ((IdaEngine *)engine)->search.remembers =
      !task->takes_any && search_uses(search, OPTIMISE_TRANSPOSITIONS);
  return !search->budget->stop;
}

static void explain_pairs(Search *search, const Redundancy *found) {
  if (found && found->undoing + found->merging + found->commuting)
    search_explain(
        search,
        "pairs of moves are left out: %d that undo, %d that merge into one, %d that commute",
        found->undoing, found->merging, found->commuting);
}

// Each worker has a cache of its own, so where that prunes much they repeat each other's work.
static bool gains_by_workers(const Deepening *deepening) {
  return !transpositions_abound(&deepening->transpositions);
}

static Outcome end_turn(Engine *engine, const Deepening *deepening) {
  const PlayTask *task = play_task_of(engine);
  Search *search = task->task.search;
  Outcome outcome = play_task_report(engine, &deepening->status);
  space_set_quotient(&search->space, NULL);
  if (engine->portfolio->work >= WORK_BEFORE_SHARING)
    engine->standing.workers = (gains_by_workers(deepening) ? split_all_workers(search) : 1) +
                               WORKERS_FOR_A_CHECKPOINT * split_has_checkpoint(search);
  if (task->trail.count)
    explain_pairs(search, task->rules->analysis);
  return outcome;
}

static Outcome run(Engine *engine, uint64_t work) {
  Deepening *deepening = &((IdaEngine *)engine)->search;
  space_set_quotient(deepening->space, quotient_of(play_task_of(engine)));
  deepening_run(deepening, deepening->status.work + work);
  return end_turn(engine, deepening);
}

// A round that is shared out cannot be broken off, but ends soon enough for any lead to justify it.
static bool is_due(const Portfolio *portfolio, const Engine *engine) {
  const Search *search = portfolio->task->search;
  const Deepening *deepening = &((const IdaEngine *)engine)->search;
  bool pays = gains_by_workers(deepening) || split_has_checkpoint(search);
  return split_is_wanted(search) && !split_is_shard(search) &&
         (split_is_eager(search) || deepening_round_is_saved(engine, deepening->status.bound) ||
          (pays && engine->standing.work > WORK_BEFORE_SHARING &&
           evidence_leads_by_bounds(engine, 1)));
}

static Outcome split_round(Portfolio *portfolio, Engine *engine) {
  Deepening *deepening = &((IdaEngine *)engine)->search;
  const PlayTask *task = (PlayTask *)portfolio->task;
  if (!engine_open(engine))
    return OUTCOME_STOPPED;
  space_set_quotient(deepening->space, quotient_of(task));
  deepening_split_round(engine, deepening);
  return end_turn(engine, deepening);
}

// Better tables may have taken it past a round that was saved.
static void close_engine(Engine *engine) {
  if (!engine->task->search->budget->stop)
    split_pass_saved(engine->task);
  deepening_free(&((IdaEngine *)engine)->search);
}

const EngineType ida_engine = {
    .name = "ida",
    .purpose = "IDA* over lower bounds that are derived from the rules",
    .form = FORM_SPACE,
    .bytes = sizeof(IdaEngine),
    .offer = offer,
    .open = open_engine,
    .close = close_engine,
    .run = run,
    .splitter = &(const Splitter){.is_due = is_due,
                                  .run = split_round,
                                  .replaces_turn = true,
                                  .recognise = deepening_recognise},
    .methods = &(const PlayTraits){.cannot_refute = true},
};
