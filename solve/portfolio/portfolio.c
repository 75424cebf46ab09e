#include "solve/portfolio/portfolio.h"

#include <assert.h>
#include <inttypes.h>

#include "solve/portfolio/evidence.h"
#include "solve/search/usage.h"
#include "solve/split/split.h"

enum { MOST_ENGINES = 64, SPARE_BYTES = 8 << 20 };

static Engine *new_engine(Portfolio *portfolio, EngineId id, const EngineType *type, Task *task,
                          Offer offer) {
  assert(type->form == task->form && type->bytes >= sizeof(Engine));
  Engine *engine = arena_alloc(portfolio->arena, type->bytes);
  *engine = (Engine){.id = id, .type = type, .task = task, .portfolio = portfolio, .offer = offer};
  engine->standing = (Standing){.work = offer.setup,
                                .setup = offer.setup,
                                .share = offer.share > 0 ? offer.share : 1,
                                .left = NO_END_IN_SIGHT,
                                .forecast = offer.forecast,
                                .bound = INT64_MIN};
  return engine;
}

Engine *portfolio_new_engine(Portfolio *portfolio, EngineId id, Task *task, Offer offer) {
  return new_engine(portfolio, id, engine_type(id), task, offer);
}

Engine *portfolio_add_unlisted(Portfolio *portfolio, const EngineType *type, Offer offer) {
  Engine *engine = new_engine(portfolio, ENGINE_ANY, type, portfolio->task, offer);
  PUSH(portfolio->arena, portfolio->engines, engine);
  return engine;
}

static bool is_allowed(const Search *search, EngineId id) {
  return search->options->engine == ENGINE_ANY || search->options->engine == id;
}

static const Engine *find_engine(const Portfolio *portfolio, EngineId id) {
  for (int i = 0; i < portfolio->engines.count; i++)
    if (portfolio->engines.items[i]->id == id &&
        portfolio->engines.items[i]->task == portfolio->task)
      return portfolio->engines.items[i];
  return NULL;
}

static Offer ask_for_offer(const Portfolio *portfolio, EngineId id) {
  Task *task = portfolio->task;
  const EngineType *type = engine_type(id);
  const Engine *listed = find_engine(portfolio, id);
  if (listed)
    return listed->offer;
  if (type->form != task->form || (task->has_structures && !type->has_propagators) ||
      !(task->is_for_any_engine || type->delegates || is_allowed(task->search, id)))
    return (Offer){.role = ROLE_UNSUITED};
  return type->offer(task, !task->is_for_any_engine && task->search->options->engine == id);
}

static void recognise_saved_work(Task *task) {
  for (EngineId id = 1; task->name && id <= engine_count() && split_has_unnamed_work(task->search);
       id++) {
    const EngineType *type = engine_type(id);
    if (type->form == task->form && type->splitter && type->splitter->recognise &&
        (task->is_for_any_engine || is_allowed(task->search, id)))
      type->splitter->recognise(&(Engine){.id = id, .type = type, .task = task});
  }
}

// It takes part if it can at all, as if it had been asked for.
static void add_engine_of_saved_work(Portfolio *portfolio) {
  Task *task = portfolio->task;
  EngineId id = split_saved_lead(task).engine;
  if (!id || find_engine(portfolio, id) || engine_type(id)->form != task->form)
    return;
  Offer offer = engine_type(id)->offer(task, true);
  if (offer.role != ROLE_UNSUITED)
    PUSH(portfolio->arena, portfolio->engines, portfolio_new_engine(portfolio, id, task, offer));
}

int portfolio_fill(Portfolio *portfolio) {
  Task *task = portfolio->task;
  Offer offers[MOST_ENGINES + 1] = {0};
  assert(engine_count() <= MOST_ENGINES);
  if (!portfolio->work)
    recognise_saved_work(task);
  Role highest = ROLE_UNSUITED;
  for (EngineId id = 1; id <= engine_count() && highest != ROLE_SOLE; id++) {
    offers[id] = ask_for_offer(portfolio, id);
    highest = offers[id].role > highest ? offers[id].role : highest;
  }
  Role least = highest == ROLE_SOLE         ? ROLE_SOLE
               : highest == ROLE_SPECIALIST ? ROLE_CONTENDER
                                            : ROLE_FALLBACK;
  for (EngineId id = 1; id <= engine_count(); id++)
    if (offers[id].role >= least && !find_engine(portfolio, id))
      PUSH(portfolio->arena, portfolio->engines,
           portfolio_new_engine(portfolio, id, task, offers[id]));
  add_engine_of_saved_work(portfolio);
  return portfolio->engines.count;
}

static void charge(Portfolio *portfolio, const Engine *engine, uint64_t work) {
  uint64_t *left = portfolio->work_left;
  portfolio->work += work;
  if (left) {
    *left -= work < *left ? work : *left;
    portfolio->is_out_of_work |= engine->outcome == OUTCOME_PAUSED && *left == 0;
  }
  if (portfolio->task->search->owner)
    engine_spend(portfolio->task->search->owner, work);
}

// A table that doubles needs twice its size beside itself.
static bool must_give_way(const Engine *engine) {
  return engine->offer.gives_way && engine->is_open &&
         !budget_affords(engine->task->search->budget, 2 * engine->standing.bytes + SPARE_BYTES);
}

// An engine beside the portfolio's owner that gives way too, and holds more than so much.
static Engine *find_rival_for_memory(const Portfolio *portfolio, size_t bytes) {
  const Portfolio *outer = portfolio->owner ? portfolio->owner->portfolio : NULL;
  for (int i = 0; outer && i < outer->engines.count; i++)
    if (outer->engines.items[i]->offer.gives_way && outer->engines.items[i]->standing.bytes > bytes)
      return outer->engines.items[i];
  return NULL;
}

// Engines that need less memory may join now. The last one left runs on, and may meet the limit.
static void make_room(Portfolio *portfolio, Engine *engine) {
  Engine *rival = find_rival_for_memory(portfolio, engine->standing.bytes / 2);
  if (rival) {
    portfolio_retire(rival);
    return;
  }
  portfolio->task->is_short_of_memory = true;
  portfolio_fill(portfolio);
  if (portfolio_count_active(portfolio) > 1)
    portfolio_retire(engine);
}

// A search that another is still to take over from is too short to be worth it.
bool portfolio_splits_turn(const Engine *engine) {
  const Portfolio *portfolio = engine->portfolio;
  const Splitter *splitter = engine->type->splitter;
  for (int i = 0; i < portfolio->engines.count; i++) {
    const Engine *other = portfolio->engines.items[i];
    if (other != engine && !other->is_out && other->offer.takes_over_at &&
        !split_is_saved(engine, NULL))
      return false;
  }
  return splitter && splitter->replaces_turn && engine->task->name &&
         splitter->is_due(portfolio, engine);
}

static Outcome give_turn(Engine *engine, uint64_t turn) {
  if (!portfolio_splits_turn(engine))
    return engine_run(engine, turn);
  Outcome outcome = engine->type->splitter->run(engine->portfolio, engine);
  return engine->outcome = engine->task->search->budget->stop ? OUTCOME_STOPPED : outcome;
}

Engine *portfolio_step(Portfolio *portfolio) {
  Search *search = portfolio->task->search;
  uint64_t turn = 0;
  Engine *engine = portfolio_choose(portfolio, &turn);
  if (engine && must_give_way(engine)) {
    make_room(portfolio, engine);
    engine = portfolio_choose(portfolio, &turn);
  }
  if (!engine)
    return NULL;
  Standing *standing = &engine->standing;
  uint64_t work = engine->is_open ? standing->work : 0;
  size_t bytes = search->budget->used_bytes;
  collector_name_engine(search, engine->id);
  Outcome outcome = usage_of_turn(give_turn, engine, turn);
  standing->bytes += search->budget->used_bytes - bytes;
  evidence_record(portfolio, engine);
  if (turn >= LONGEST_TURN / 2)
    search_progress(search,
                    (Progress){"searching", engine->type->name, standing->nodes, standing->done});
  if (outcome == OUTCOME_RETIRED)
    portfolio_retire(engine);
  charge(portfolio, engine, standing->work - work);
  return engine;
}

static bool goes_on(const Engine *engine) {
  return engine->outcome == OUTCOME_PAUSED || engine->outcome == OUTCOME_RETIRED;
}

bool portfolio_split_is_due(const Engine *engine) {
  const Splitter *splitter = engine->type->splitter;
  return splitter && !splitter->replaces_turn && engine->task->name && !engine->is_out &&
         engine->outcome != OUTCOME_STOPPED && splitter->is_due(engine->portfolio, engine);
}

static void split_if_due(Portfolio *portfolio, Engine *engine) {
  if (!portfolio_split_is_due(engine))
    return;
  portfolio->is_split = true;
  collector_name_engine(engine->task->search, engine->id);
  engine->outcome = engine->type->splitter->run(portfolio, engine);
  if (engine->outcome == OUTCOME_RETIRED)
    portfolio_retire(engine);
  else if (engine->outcome != OUTCOME_PAUSED)
    usage_credit(engine);
}

Engine *portfolio_run(Portfolio *portfolio) {
  recognise_saved_work(portfolio->task); // its form may not have been ready when it was filled
  Engine *engine = portfolio_choose(portfolio, &(uint64_t){0});
  if (engine && !engine->is_open)
    split_if_due(portfolio, engine);
  while (engine && goes_on(engine) && !portfolio->is_out_of_work &&
         !budget_spent(portfolio->task->search->budget))
    if ((engine = portfolio_step(portfolio)))
      split_if_due(portfolio, engine);
  return engine;
}

void portfolio_retire(Engine *engine) {
  engine->is_out = true;
  engine_close(engine);
}

int portfolio_count_active(const Portfolio *portfolio) {
  int count = 0;
  for (int i = 0; i < portfolio->engines.count; i++)
    count += !portfolio->engines.items[i]->is_out;
  return count;
}

void portfolio_credit_bound(const Portfolio *portfolio, int64_t bound) {
  for (int i = 0; i < portfolio->engines.count; i++)
    if (portfolio->engines.items[i]->standing.bound >= bound)
      usage_credit(portfolio->engines.items[i]);
}

void portfolio_explain(const Portfolio *portfolio) {
  for (int i = 0; portfolio->work && i < portfolio->engines.count; i++) {
    const Engine *engine = portfolio->engines.items[i];
    if (engine_searched(engine) > 0)
      search_explain(portfolio->task->search, "%s had %.0f%% of the work: %" PRIu64 " nodes",
                     engine->type->name,
                     100.0 * (double)engine->standing.work / (double)portfolio->work,
                     engine->standing.nodes);
  }
}

void portfolio_close(Portfolio *portfolio) {
  for (int i = 0; i < portfolio->engines.count; i++)
    engine_close(portfolio->engines.items[i]);
}

bool portfolio_answer_from_batch(Search *search) {
  for (EngineId id = 1; search->options->batch && id <= engine_count(); id++)
    if (engine_type(id)->answer_from_batch && is_allowed(search, id) &&
        engine_type(id)->answer_from_batch(search)) {
      collector_name_engine(search, id);
      return true;
    }
  return false;
}
