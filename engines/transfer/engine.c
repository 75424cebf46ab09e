// The transfer-matrix method as an engine. Like the memo, it makes a pass for each map of the
// group.
//
// No measure of an order foretells its number of states well, so up to three orders are begun, and
// the next turn goes to the one that looks cheapest so far.
#include <inttypes.h>
#include <math.h>

#include "engines/transfer/order.h"
#include "engines/transfer/transfer.h"
#include "solve/arrangements/task.h"
#include "solve/portfolio/evidence.h"
#include "solve/split/split.h"

enum { MOST_ORDERS = 3, WORK_OF_A_TERM = 100 };

typedef struct {
  Transfer transfer;
  const char *name;
  bool is_out;
} Attempt;

typedef struct {
  FormulaEngine base;
  Propagator propagator;
  Arena arena; // of the pass
  Survey survey;
  Attempt *attempts;
  int attempt_count;
  double estimate; // of the answers
  mpz_t total;
} TransferEngine;

static Offer offer(Task *base, bool is_forced) {
  (void)is_forced;
  const FormulaTask *task = (FormulaTask *)base;
  if (base->goal != GOAL_COUNT || task->precedes_list || !survey_suits(task->problem))
    return (Offer){.role = ROLE_UNSUITED};
  return (Offer){.role = ROLE_CONTENDER,
                 .setup = formula_task_circuit_work(task) +
                          WORK_OF_A_TERM * (uint64_t)task->problem->model->terms->size,
                 .share = 0.25};
}

static bool open_engine(Engine *engine) {
  TransferEngine *own = (TransferEngine *)engine;
  FormulaTask *task = (FormulaTask *)engine->task;
  formula_engine_open(engine, formula_engine_take);
  own->base.passes = formula_task_group_size(task);
  own->base.total = own->total;
  own->arena = (Arena){.budget = task->task.search->budget};
  mpz_init(own->total);
  return propagator_open(&own->propagator, formula_task_circuit(task), &own->base.traversal);
}

static void end_pass(TransferEngine *own) {
  for (; own->attempt_count; own->attempt_count--)
    transfer_close(&own->attempts[own->attempt_count - 1].transfer);
  arena_free(&own->arena);
}

static void close_engine(Engine *engine) {
  TransferEngine *own = (TransferEngine *)engine;
  end_pass(own);
  propagator_close(&own->propagator);
  mpz_clear(own->total);
}

static void add_attempt(TransferEngine *own, const char *name, Ints order, bool by_value) {
  Attempt *attempt = &own->attempts[own->attempt_count];
  attempt->name = name;
  transfer_open(&attempt->transfer, &own->survey, order, by_value);
  if (!search_uses(own->base.task->task.search, OPTIMISE_LIKE_REMAINDERS))
    attempt->transfer.seeks_exchanges_at = UINT64_MAX;
  own->attempt_count++;
}

// There is no attempt if propagation shows that there is no answer.
static void start(FormulaEngine *engine, Lits assumed) {
  TransferEngine *own = (TransferEngine *)engine;
  Survey *survey = &own->survey;
  int pass = engine->cases_begun - 1;
  end_pass(own);
  if (pass == 0)
    mpz_set_ui(own->total, 0);
  own->propagator.twins = pass ? engine->task->group.items[pass] : NULL;
  if (!propagator_start(&own->propagator, assumed.items, assumed.count))
    return;
  *survey = survey_make(&own->arena, engine->task->problem, &own->propagator);
  own->attempts = NEW_ARRAY(&own->arena, Attempt, MOST_ORDERS);
  Ints narrow = order_by_scopes(survey);
  if ((narrow.count || survey->distinct.count) &&
      search_uses(engine->task->task.search, OPTIMISE_ORDERS)) {
    if (survey->distinct.count)
      add_attempt(own, "by value", survey->open, true);
    if (narrow.count)
      add_attempt(own, "in an order from the rules", narrow, false);
  }
  add_attempt(own, "in the order of the board or the declarations", survey->open, false);
  engine->traversal.work += survey->work;
}

static Attempt *find_leader(const TransferEngine *own) {
  Attempt *leader = NULL;
  for (Attempt *other = own->attempts; other < own->attempts + own->attempt_count; other++)
    if (!other->is_out &&
        (!leader || transfer_forecast(&other->transfer) < transfer_forecast(&leader->transfer)))
      leader = other;
  return leader;
}

// If the tables of the best order have no room, those of a worse one would only take longer to
// fill.
static Outcome run_attempt(TransferEngine *own, Attempt *attempt, uint64_t work) {
  Transfer *transfer = &attempt->transfer;
  uint64_t before = transfer->work, states = transfer->states;
  Outcome outcome = transfer_run(transfer, work);
  own->base.traversal.work += transfer->work - before;
  own->base.traversal.nodes += transfer->states - states;
  own->estimate = fmax(own->estimate, transfer->estimate);
  if (outcome != OUTCOME_RETIRED)
    return outcome;
  bool had_begun = transfer->layers;
  attempt->is_out = true;
  transfer_close(transfer);
  return had_begun || !find_leader(own) ? OUTCOME_RETIRED : OUTCOME_PAUSED;
}

static bool awaits_sample(const TransferEngine *own) {
  bool is_making = false;
  for (const Attempt *other = own->attempts; other < own->attempts + own->attempt_count; other++)
    is_making |= !other->is_out && !other->transfer.layers;
  return is_making && !own->estimate;
}

// About the work that the fastest engine which visits the answers would take. They are as many as
// the sample says, and no fewer than any engine has counted. Until there is a sample, their own
// forecasts are taken too, with caution.
static double work_to_visit(const TransferEngine *own) {
  const Portfolio *portfolio = own->base.engine.portfolio;
  double answers = own->estimate * (double)own->base.task->cases.factor / own->base.passes,
         found = 0, pace = 0, left = NO_END_IN_SIGHT;
  for (int i = 0; i < portfolio->engines.count; i++) {
    const Engine *other = portfolio->engines.items[i];
    answers = fmax(answers, other->standing.found);
    if (other->is_open && !other->standing.speeds_up && other != &own->base.engine) {
      found = fmax(found, other->standing.found);
      pace = fmax(pace, evidence_pace(other));
      left = fmin(left, other->standing.left);
    }
  }
  if (awaits_sample(own) && found >= ENOUGH_ANSWERS)
    return fmax(answers / pace, fmin(left / 4, 100.0 * LONG_RUN));
  return answers / (found < ENOUGH_ANSWERS ? ENOUGH_ANSWERS / ((double)portfolio->work + 1) : pace);
}

// It has nothing to show until the end. So it leads while it has had a small part of the work that
// visiting would take. If its states stand for many beginnings each, that part is larger, and it
// also leads when the end is near. Until it has a sample it keeps a little. While it leads the
// search is not split or saved, so if its states do not merge it leads for only a few seconds.
static void claim_share(TransferEngine *own) {
  enum { MANY_MERGED = 100, LONGEST_MAKING = LONG_RUN };
  Engine *engine = &own->base.engine;
  const Transfer *leader = &find_leader(own)->transfer;
  bool merges = leader->merged > MANY_MERGED;
  double searched = (double)(own->base.traversal.work - engine->standing.setup),
         left = transfer_forecast(leader) - (double)leader->work,
         allowed = work_to_visit(own) / split_all_workers(engine->task->search) / (merges ? 8 : 32);
  const Search *search = engine->task->search;
  if (!merges)
    allowed = fmin(allowed, (split_has_checkpoint(search) || split_is_shard(search) ? 4.0 : 20.0) *
                                LONG_RUN);
  bool leads = searched < allowed || (merges && left < (double)engine->portfolio->work);
  engine->standing.is_favoured =
      leads || merges || (awaits_sample(own) && searched < LONGEST_MAKING);
  engine->standing.share = !engine->standing.is_favoured ? 1.0 / 32
                           : !leads                      ? 0.125
                           : !leader->layers             ? 1
                           : searched < LONG_RUN         ? 4
                                                         : 8;
}

static Outcome finish_pass(TransferEngine *own, const Attempt *attempt) {
  transfer_add_total(&attempt->transfer, own->total);
  if (own->base.cases_begun == 1)
    search_explain(own->base.task->task.search, "transfer went %s, through %" PRIu64 " states",
                   attempt->name, attempt->transfer.states);
  end_pass(own);
  return OUTCOME_DONE;
}

static Outcome run(FormulaEngine *engine, uint64_t work) {
  enum { SHORTEST_TURN = 100000 };
  TransferEngine *own = (TransferEngine *)engine;
  if (!own->attempt_count)
    return OUTCOME_DONE;
  for (uint64_t limit = engine->traversal.work + work; engine->traversal.work < limit;) {
    Attempt *attempt = find_leader(own);
    uint64_t turn = SHORTEST_TURN + attempt->transfer.work / 8,
             left = limit - engine->traversal.work;
    Outcome outcome = run_attempt(own, attempt, turn < left ? turn : left);
    if (outcome == OUTCOME_RETIRED && portfolio_count_active(engine->engine.portfolio) == 1)
      budget_stop(engine->traversal.budget, STOP_MEMORY, NULL);
    if (outcome != OUTCOME_PAUSED)
      return outcome == OUTCOME_DONE ? finish_pass(own, attempt) : outcome;
  }
  claim_share(own);
  return OUTCOME_PAUSED;
}

const EngineType transfer_engine = {
    "transfer",
    "counting step by step, with a table of what is left of the rules",
    FORM_FORMULA,
    sizeof(TransferEngine),
    offer,
    open_engine,
    close_engine,
    formula_engine_run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &(const FormulaMethods){start, run, .knows_gates = true},
};
