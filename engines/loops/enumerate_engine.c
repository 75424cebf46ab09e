// Plain enumeration as an engine, which serves every arrangement.
#include "compiler/middle/model/codec.h"
#include "engines/loops/loops.h"
#include "solve/arrangements/slots.h"

typedef struct {
  Engine engine;
  Traversal traversal;
  Enumeration search;
} EnumerateEngine;

static bool count_states(void *search, const uint64_t *states, size_t count) {
  (void)states;
  mpz_t view;
  return tally_add(search, NULL, 0, mpz_roinit_n(view, &(mp_limb_t){count}, 1));
}

static bool judge_states(void *judge, const uint64_t *states, size_t count) {
  Search *search = ((Judge *)judge)->search;
  bool more = true;
  for (size_t i = 0; i < count && more; i++) {
    EvalMark mark = eval_mark(search->eval);
    World world = codec_decode(search->model, states + i * (size_t)(search->model->words + 1));
    more = judge_world(judge, &world) && !budget_spent(search->budget);
    eval_release(search->eval, mark);
  }
  return more;
}

static Offer offer(Task *task, bool is_forced) {
  (void)task, (void)is_forced;
  return (Offer){.role = ROLE_FALLBACK};
}

// The slots may be very many, so each keeps only the children of one parent.
static bool open_engine(Engine *engine) {
  EnumerateEngine *own = (EnumerateEngine *)engine;
  Search *search = engine->task->search;
  bool counts = engine->task->goal == GOAL_COUNT;
  own->traversal.budget = search->budget;
  own->search = enumeration_of_model(search, &own->traversal);
  own->search.on_answers = counts ? count_states : judge_states;
  own->search.context = counts ? (void *)search : ((SlotsTask *)engine->task)->judge;
  if (!enumeration_open(&own->search))
    return false;
  enumeration_start(&own->search);
  return true;
}

static void close_engine(Engine *engine) {
  enumeration_close(&((EnumerateEngine *)engine)->search);
}

static Outcome run(Engine *engine, uint64_t work) {
  EnumerateEngine *own = (EnumerateEngine *)engine;
  Outcome outcome = enumeration_run(&own->search, work);
  engine->standing.work = own->traversal.work;
  engine->standing.nodes = own->traversal.nodes;
  engine->standing.done = enumeration_share(&own->search);
  return outcome;
}

const EngineType enumerate_engine = {
    "enumerate",
    "filling in the unknowns in order, backing up at a broken rule",
    FORM_SLOTS,
    sizeof(EnumerateEngine),
    offer,
    open_engine,
    close_engine,
    .run = run,
    .core = "enumeration",
};
