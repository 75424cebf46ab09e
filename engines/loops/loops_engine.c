// Nested loops as an engine: its work, and what becomes of its answers.
//
// The evaluator takes a hundred times as long over an answer as the kernel does. So where answers
// differ only by `answer E` or `count by E`, it sees one answer for each fingerprint of E.
#include <string.h>

#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/middle/model/codec.h"
#include "engines/loops/loops.h"
#include "solve/arrangements/task.h"

enum { MOST_KNOWN = 1 << 22, WORK_OF_A_LOOKUP = 10, WORK_OF_A_CLASS = 300, WORK_OF_A_SLOT = 3 };

typedef struct {
  FormulaEngine base;
  Loops loops;
} LoopsEngine;

// What is known of fingerprints only saves time, so it must leave room for all else.
static bool is_full(const Loops *loops) {
  size_t bytes = loops->known.states.bytes + loops->known.capacity * sizeof(StateId) +
                 loops->examples.bytes + loops->counts.limbs.bytes;
  return loops->known.count >= MOST_KNOWN || !budget_affords(loops->known.budget, 4 * bytes);
}

static void forget_fingerprints(Loops *loops) {
  StateIndex empty = {.budget = loops->known.budget, .words = loops->known.words};
  state_index_free(&loops->known);
  tallies_free(&loops->counts);
  budget_release(empty.budget, &loops->examples);
  loops->known = empty;
  loops->counts = (Tallies){.budget = empty.budget};
}

// An answer whose value is undefined is no answer.
static void report_table(Loops *loops) {
  Search *search = loops->owner;
  const uint64_t *example = loops->examples.data;
  for (size_t i = 0; i < loops->known.count && !budget_spent(search->budget); i++) {
    EvalMark mark = eval_mark(search->eval);
    World world = codec_decode(search->model, example + i * (size_t)search->model->words);
    Value value = conditions_value(search->puzzle, search->question->count_by, &world);
    mpz_t view;
    if (value_defined(value))
      tally_add_distinct(search, value, tallies_view(&loops->counts, i, view));
    eval_release(search->eval, mark);
  }
  forget_fingerprints(loops);
}

static bool tabulate(Loops *loops, const uint64_t *state, const uint64_t *fingerprint) {
  size_t known = loops->known.count, bytes = sizeof *state * (size_t)loops->search.words;
  StateId id = state_index_add(&loops->known, fingerprint);
  if (id == NO_STATE || !tallies_add_one(&loops->counts, id))
    return false;
  if (id < known)
    return true;
  if (!budget_grow(loops->known.budget, &loops->examples, (known + 1) * bytes))
    return false;
  memcpy((char *)loops->examples.data + known * bytes, state, bytes);
  loops->search.traversal->work += WORK_OF_A_WORLD;
  if (is_full(loops))
    report_table(loops);
  return true;
}

static bool take_state(LoopsEngine *own, const uint64_t *state) {
  Loops *loops = &own->loops;
  own->base.traversal.work += WORK_OF_A_SLOT * (uint64_t)loops->search.level_count;
  return formula_engine_take(own, loops->inputs, loops_read_inputs(loops, state));
}

// The judge may refuse one answer with some `answer E`, for its score, and take another.
static bool take_if_new(LoopsEngine *own, const uint64_t *state, const uint64_t *fingerprint) {
  Loops *loops = &own->loops;
  Search *search = loops->owner;
  if (state_index_find(&loops->known, fingerprint) != NO_STATE) {
    own->base.engine.standing.found++;
    return true;
  }
  bool is_only_counted = loops->fingerprint_is_int && search->question->want == WANT_COUNT &&
                         !search->question->objective &&
                         search->puzzle->answer_sense->kind == SENSE_PLAIN;
  if (is_only_counted && fingerprint[1])
    tally_add_shown_int(search, (int64_t)fingerprint[0]);
  else if (!is_only_counted && !take_state(own, state))
    return false;
  own->base.engine.standing.found += is_only_counted;
  own->base.traversal.work += WORK_OF_A_CLASS;
  if (is_full(loops))
    forget_fingerprints(loops);
  if (is_only_counted || own->base.task->was_accepted)
    state_index_add(&loops->known, fingerprint);
  return true;
}

static bool take_by_fingerprint(LoopsEngine *own, const uint64_t *states, size_t count) {
  Loops *loops = &own->loops;
  machine_run(loops->search.machine, FUNCTION_FINGERPRINT, states, count, loops->fingerprints);
  own->base.traversal.work += WORK_OF_A_LOOKUP * count;
  bool more = true;
  for (size_t i = 0; i < count && more; i++) {
    const uint64_t *state = states + i * (size_t)(loops->search.words + 1),
                   *fingerprint = loops->fingerprints + i * loops->known.words;
    more = own->base.task->task.goal == GOAL_TABULATE ? tabulate(loops, state, fingerprint)
                                                      : take_if_new(own, state, fingerprint);
  }
  return more;
}

// The ceiling may have come down since its block was tested.
static bool is_outdone(Loops *loops, const uint64_t *state) {
  return loops->aim && loops->aim->last_slot >= 0 &&
         !enumeration_still_admits(&loops->search, state, loops->aim->last_slot);
}

static bool take_states(void *context, const uint64_t *states, size_t count) {
  LoopsEngine *own = context;
  const FormulaTask *task = own->base.task;
  if (own->loops.known.words)
    return take_by_fingerprint(own, states, count);
  if (task->task.goal == GOAL_COUNT && !task->is_listing && !task->cases.count &&
      task->group.count <= 1) {
    own->base.weights[1] += (uint64_t)count << own->loops.reflections;
    own->base.engine.standing.found += (double)((uint64_t)count << own->loops.reflections);
    return true;
  }
  bool more = true;
  for (size_t i = 0; i < count && more; i++) {
    const uint64_t *state = states + i * (size_t)(own->loops.search.words + 1);
    more = is_outdone(&own->loops, state) || take_state(own, state);
  }
  return more;
}

// A class is counted under each value of `count by` that it has, so then none may be passed over.
static const Node *marked_expression(const FormulaTask *task) {
  const Question *question = task->task.search->question;
  if (task->task.goal == GOAL_TABULATE)
    return question->count_by->value;
  bool merges = task->task.goal == GOAL_VISIT && question->answer && !question->count_by &&
                !task->judge->seeks_best;
  return merges ? question->answer->value : NULL;
}

// Each value of `count by` would have a kernel of its own, so they are tabulated together instead.
static Offer offer(Task *base, bool is_forced) {
  const FormulaTask *task = (FormulaTask *)base;
  Problem *problem = task->problem;
  bool is_promising = !value_defined(problem->focus.value) && loops_are_few(problem);
  if (!(is_forced || is_promising) || !loops_suit(problem, task->aim.term) ||
      (base->goal == GOAL_TABULATE && !loops_can_tabulate(problem)))
    return (Offer){.role = ROLE_UNSUITED};
  return (Offer){
      .role = ROLE_CONTENDER, .setup = loops_setup_work(problem), .forecast = FORECAST_TRIAL};
}

// Two ways to cut a search by symmetry could together lose answers, and the cases come first.
static bool may_reflect(const FormulaTask *task, const Loops *loops) {
  const Search *search = task->task.search;
  bool is_blind = task->task.goal == GOAL_BEST ? task->aim.is_whole && loops->aim
                                               : task->task.goal == GOAL_COUNT &&
                                                     !task->precedes_list && task->group.count <= 1;
  return is_blind && !task->has_givens && !task->cases.count && !task->cases.starts[0] &&
         search_uses(search, OPTIMISE_SYMMETRY) && search_uses(search, OPTIMISE_REFLECTIONS);
}

static bool open_engine(Engine *engine) {
  Loops *loops = &((LoopsEngine *)engine)->loops;
  const FormulaTask *task = (FormulaTask *)engine->task;
  formula_engine_open(engine, NULL);
  if (!loops_open(loops, task->task.search, task->problem, &((FormulaEngine *)engine)->traversal,
                  task->aim.term, marked_expression(task)))
    return false;
  if (may_reflect(task, loops))
    loops_reflect(loops, task->task.goal == GOAL_COUNT);
  if (loops->reflections)
    search_explain(task->task.search, "reflections of values cut the loops about %d-fold",
                   1 << loops->reflections);
  ((FormulaEngine *)engine)->cuts =
      text_format(task->portfolio.arena, "%s%s", loops->reflections ? " with reflections" : "",
                  loops->bounds_squares ? " with squares" : "");
  loops->search.on_answers = take_states;
  loops->search.context = engine;
  engine->standing.is_lean = loops_are_leaner(loops);
  return true;
}

static void close_engine(Engine *engine) { loops_close(&((LoopsEngine *)engine)->loops); }

static void start(FormulaEngine *engine, Lits assumed) {
  loops_start(&((LoopsEngine *)engine)->loops, assumed);
}

static Outcome run_case(FormulaEngine *engine, uint64_t work) {
  Loops *loops = &((LoopsEngine *)engine)->loops;
  Outcome outcome = enumeration_run(&loops->search, work);
  if (outcome == OUTCOME_DONE && engine->task->task.goal == GOAL_TABULATE)
    report_table(loops);
  return outcome;
}

// Its subtrees are much alike, so it can tell what it has left, unless it has only a cube.
static Outcome run(Engine *engine, uint64_t work) {
  Loops *loops = &((LoopsEngine *)engine)->loops;
  Standing *standing = &engine->standing;
  Outcome outcome = formula_engine_run(engine, work);
  double searched = engine_searched(engine);
  if (searched > 2 * loops->milestones[1].work) {
    loops->milestones[0] = loops->milestones[1];
    loops->milestones[1] = (Milestone){searched, standing->done};
  }
  standing->forecast = FORECAST_FAIR;
  if (!((FormulaTask *)engine->task)->cube) {
    standing->forecast = loops_are_on_trial(loops, searched) ? FORECAST_TRIAL : FORECAST_FIRM;
    standing->left = loops_work_left(loops, searched, standing->done);
  }
  return outcome;
}

static void tighten(FormulaEngine *engine) {
  loops_set_ceiling(&((LoopsEngine *)engine)->loops, engine->task->aim.ceiling);
}

static void forget(FormulaEngine *engine) { forget_fingerprints(&((LoopsEngine *)engine)->loops); }

static double share(const FormulaEngine *engine) {
  return enumeration_share(&((const LoopsEngine *)engine)->loops.search);
}

static Lits prefix(const FormulaEngine *engine) {
  return loops_prefix(&((const LoopsEngine *)engine)->loops);
}

const EngineType loops_engine = {
    "loops",
    "nested loops over the unknowns, with the rules compiled as they stand",
    FORM_FORMULA,
    sizeof(LoopsEngine),
    offer,
    open_engine,
    close_engine,
    run,
    .splitter = &FORMULA_SPLITTER,
    .methods = &(const FormulaMethods){start, run_case, tighten, forget, share, loops_have_prefixes,
                                       .prefix = prefix},
    .core = "enumeration",
};
