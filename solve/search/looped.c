#include "solve/search/looped.h"

#include <string.h>

#include "base/activity.h"
#include "compiler/back/looped/lower.h"
#include "compiler/forms/space/aims.h"
#include "compiler/meaning/puzzle/moves.h"
#include "solve/search/import.h"
#include "solve/search/usage.h"

// Compiling costs about as much as it saves on so many calls and rounds of loops.
enum { STEPS_BEFORE_COMPILING = 6000000 };

// The routines of one model, and what they run on.
struct LoopedRules {
  Search *search;
  const Model *model;
  int site_count;
  Lowerer *lowerer;
  const Routine **sites, *requirements, *moves, *reactions, *always;
  int64_t **arguments; // by site
  int64_t *arrays;     // by symbol id
  LibraryHost host;
  Env *env; // NULL once it has given up
  Native native;
  bool has_tried_native;
  uint64_t calls;

  // The call in hand.
  const Routine *routine;
  const int64_t *words;
  const uint64_t *state;
  const World *world;
  States *successors;
  bool holds;
};

typedef struct LoopedRules LoopedRules;

static void *obtain(void *context, size_t bytes) {
  return budget_alloc(((LoopedRules *)context)->search->budget, bytes);
}

static void discard(void *context, void *block, size_t bytes) {
  budget_free(((LoopedRules *)context)->search->budget, block, bytes);
}

static bool may_go_on(void *context) {
  return !budget_spent(((LoopedRules *)context)->search->budget);
}

static int64_t fetch(void *context, int number) {
  LoopedRules *rules = context;
  Eval *eval = rules->search->eval;
  KeptSlot slot = rules->lowerer->looped.slots.items[number];
  if (slot.symbol && (slot.symbol->kind == SYMBOL_VAR || slot.symbol->kind == SYMBOL_FIND))
    return rules->arrays[slot.symbol->id];
  Value value = slot.symbol ? eval_symbol(eval, slot.symbol) : eval_node(eval, slot.node);
  if (!value_defined(value) && eval->fault.kind != FAULT_UNDEFINED)
    library_give_up(rules->env, "a constant passes a limit");
  if (!value_defined(value))
    return LIBRARY(rules->env, undefined, 0);
  int64_t word = import_value(rules->env, rules->search->puzzle, value);
  return slot.is_of_cells ? LIBRARY(rules->env, with_bits, word) : word;
}

static bool run(LoopedRules *rules, const Routine *routine, const int64_t *words) {
  NativeRoutine *const *native = (NativeRoutine *const *)rules->native.functions;
  rules->calls++;
  return native ? native[routine->number](rules->env, words, library_thunks())
                : looped_interpret(routine, rules->env, words);
}

static bool make_moves(void *context, bool automatic) {
  LoopedRules *rules = context;
  return run(rules, automatic ? rules->reactions : rules->moves, NULL);
}

static bool allows(void *context) { return run(context, ((LoopedRules *)context)->always, NULL); }

static const Routine *lower_site(Lowerer *lowerer, const Site *site) {
  Symbols parameters = {0};
  for (int i = 0; i < site->locals.count; i++)
    PUSH(lowerer->arena, parameters, (Symbol *)site->locals.items[i].symbol);
  return lower_condition(lowerer, site->stmt, parameters);
}

static bool is_same_condition(const Site *a, const Site *b) {
  return !a->stops && a->stmt->value == b->stmt->value && a->stmt->clauses == b->stmt->clauses;
}

// The sites of one statement stand together, and it has few parts.
static void lower_all(LoopedRules *rules) {
  Lowerer *lowerer = rules->lowerer;
  const Site *sites = rules->site_count ? rules->model->sites.items : NULL;
  for (int i = 0; i < rules->site_count; i++) {
    for (int j = i - 1; !sites[i].stops && j >= 0 && j >= i - 16 && !rules->sites[i]; j--)
      rules->sites[i] = is_same_condition(&sites[j], &sites[i]) ? rules->sites[j] : NULL;
    if (!sites[i].stops && !rules->sites[i])
      rules->sites[i] = lower_site(lowerer, &sites[i]);
  }
  if (rules->search->puzzle->routes.count)
    rules->requirements = lower_conditions(lowerer, "is_answer", STMT_REQUIRE);
  if (!rules->model || !rules->model->why_boxed)
    return;
  rules->moves = lower_rules(lowerer, "make_moves", STMT_MOVE);
  rules->reactions = lower_rules(lowerer, "react", STMT_AUTO);
  rules->always = lower_conditions(lowerer, "is_allowed", STMT_ALWAYS);
}

static void set_up(void *context) {
  LoopedRules *rules = context;
  Search *search = rules->search;
  library_start(rules->env, rules->lowerer->looped.slots.count);
  import_puzzle(rules->env, search->puzzle, rules->arrays);
  for (int i = 0; i < rules->site_count; i++) {
    const Site *site = &rules->model->sites.items[i];
    rules->arguments[i] = NEW_ARRAY(search->puzzle->arena, int64_t, site->locals.count);
    for (int j = 0; j < site->locals.count && !rules->sites[i]->refusal; j++)
      rules->arguments[i][j] =
          import_value(rules->env, search->puzzle, site->locals.items[j].value);
  }
}

// Returns false if the evaluator is to do it.
static bool attempt(LoopedRules *rules, void (*body)(void *context)) {
  Search *search = rules->search;
  if (!rules->env)
    return false;
  EvalMark mark = eval_mark(search->eval);
  const char *problem = library_try(rules->env, body);
  eval_release(search->eval, mark);
  if (problem && !search->budget->stop)
    search_explain(search, "slow: the evaluator takes over, because %s", problem);
  if (problem) {
    rules->calls += library_steps(rules->env);
    library_close(rules->env);
    rules->env = NULL;
  }
  return !problem;
}

static LoopedRules *open_rules(Search *search, int site_count) {
  Arena *arena = search->puzzle->arena;
  LoopedRules *rules = NEW(arena, LoopedRules);
  *rules = (LoopedRules){.search = search,
                         .model = search->model,
                         .site_count = site_count,
                         .lowerer = lowerer_new(arena, search->question, false),
                         .sites = NEW_ARRAY(arena, const Routine *, site_count),
                         .arguments = NEW_ARRAY(arena, int64_t *, site_count),
                         .arrays = NEW_ARRAY(arena, int64_t, search->question->symbol_count),
                         .host = {rules, obtain, discard, fetch, may_go_on, make_moves, allows}};
  if (!search_uses(search, OPTIMISE_LOOPED_FORM))
    return rules;
  lower_all(rules);
  rules->env = library_open(&rules->host);
  attempt(rules, set_up);
  return rules;
}

uint64_t looped_steps(const Search *search) {
  const LoopedRules *rules = search->looped;
  return search->eval->steps +
         (rules ? rules->calls + (rules->env ? library_steps(rules->env) : 0) : 0);
}

static void go_native(LoopedRules *rules) {
  Search *search = rules->search;
  Arena *arena = search->puzzle->arena;
  const Looped *looped = &rules->lowerer->looped;
  rules->has_tried_native = true;
  if (search->options->backend == BACKEND_LLVM)
    backend_compile_text(search, &rules->native, NULL, looped_emit_llvm(arena, looped));
  else if (search->budget->host->load_code)
    backend_compile_text(search, &rules->native, looped_emit_c(arena, looped), NULL);
}

static LoopedRules *rules_of(Search *search) {
  enum { WORK_OF_A_CALL = 50 };
  int site_count = search->model ? search->model->sites.count : 0;
  LoopedRules *rules = search->looped;
  if (!rules || rules->model != search->model || rules->site_count != site_count) {
    looped_stop(search);
    rules = search->looped = open_rules(search, site_count);
  }
  Backend backend = search->options->backend;
  if (rules->env && !rules->has_tried_native &&
      (backend == BACKEND_C || backend == BACKEND_LLVM ||
       (backend == BACKEND_AUTO && search->budget->host->load_code &&
        rules->calls + library_steps(rules->env) > STEPS_BEFORE_COMPILING)))
    go_native(rules);
  usage_spend(search, WORK_OF_A_CALL);
  return rules;
}

void looped_stop(Search *search) {
  LoopedRules *rules = search->looped;
  if (!rules)
    return;
  search->eval->steps = looped_steps(search);
  if (rules->env)
    library_close(rules->env);
  native_unload(&rules->native);
  search->looped = NULL;
}

static void test(void *context) {
  LoopedRules *rules = context;
  if (rules->world)
    import_world(rules->env, rules->search->puzzle, rules->world);
  else
    import_state(rules->env, rules->model, rules->state);
  rules->holds = LIBRARY(rules->env, holds, run(rules, rules->routine, rules->words));
}

static bool evaluate_site(Search *search, const Site *site, const uint64_t *state) {
  EvalMark mark = eval_mark(search->eval);
  World world = codec_decode(search->model, state);
  eval_set_world(search->eval, &world);
  for (int i = 0; i < site->locals.count; i++)
    eval_bind(search->eval, site->locals.items[i].symbol, site->locals.items[i].value);
  Flow flow = condition_test(search->puzzle, site->stmt);
  if (flow == FLOW_FAULT)
    eval_heed_fault(search->eval);
  eval_release(search->eval, mark);
  return flow == FLOW_ON;
}

bool looped_test_site(Search *search, int site, const uint64_t *state) {
  LoopedRules *rules = rules_of(search);
  const Site *called = &search->model->sites.items[site];
  rules->routine = rules->sites[site];
  rules->words = rules->arguments[site];
  rules->state = state;
  rules->world = NULL;
  Activity before = activity_begin(search->budget, SEARCHING, called->stmt->span);
  bool is_done = rules->env && !rules->routine->refusal && attempt(rules, test);
  bool holds =
      is_done ? rules->holds : !search->budget->stop && evaluate_site(search, called, state);
  search->budget->activity = before;
  return holds;
}

bool looped_test_world(void *context, const World *world) {
  Search *search = context;
  if (!search->question->of[STMT_REQUIRE].count)
    return true;
  LoopedRules *rules = rules_of(search);
  rules->routine = rules->requirements;
  rules->world = world;
  if (rules->env && !rules->requirements->refusal && attempt(rules, test))
    return rules->holds;
  return conditions_hold(search->puzzle, STMT_REQUIRE, world, NULL);
}

static void add_successor(Search *search, States *successors, uint64_t *record, const World *before,
                          const World *after) {
  size_t words = search->space.words, weights = search->space.weights;
  for (size_t j = 0; j < weights; j++)
    record[words + j] =
        (uint64_t)aims_weight(search->model, &search->model->aims.items[j], before, after);
  states_add(search->budget, successors, record, 1, words + weights);
}

static uint64_t *new_record(Search *search) {
  return NEW_ARRAY(search->eval->arena, uint64_t, search->space.words + search->space.weights);
}

static void take_successor(void *context, const Successor *successor) {
  LoopedRules *rules = context;
  Search *search = rules->search;
  Model *model = search->model;
  const int64_t *choices = successor->snapshot + 1, *end = successor->snapshot + successor->words;
  uint64_t *record = new_record(search);
  int count = search->puzzle->unknowns.count, last = 0;
  for (int i = 0; i < count; i++)
    model_set(model, record, model->unknown_slots[i], choices[i]);
  Placings placings = {NEW_ARRAY(search->eval->arena, Placing, (end - choices - count) / 2), 0, 0};
  for (const int64_t *piece = choices + count; piece < end; piece += 2) {
    placings.items[placings.count++] =
        import_placing(rules->env, search->puzzle, piece[0], piece[1]);
    if (model->last_slot >= 0 &&
        LIBRARY(rules->env, mark_of, piece[0], piece[1]) == successor->snapshot[0])
      last = placings.count;
  }
  model_set(model, record, model->layout.box_slot, codec_box(model, placings));
  if (model->last_slot >= 0)
    model_set(model, record, model->last_slot, last);
  World gains = {.measures = {1, successor->cost, !successor->continues}};
  for (Measure measure = 0; measure < MEASURES; measure++) {
    Counter counter = model->counters[measure];
    int64_t before = counter.slot < 0 ? 0 : model_get(model, rules->state, counter.slot);
    if (counter.slot >= 0)
      model_set(model, record, counter.slot,
                gains.measures[measure] > counter.limit - before
                    ? counter.limit + 1
                    : before + gains.measures[measure]);
  }
  add_successor(search, rules->successors, record, &(World){0}, &gains);
}

static void expand(void *context) {
  LoopedRules *rules = context;
  const Model *model = rules->model;
  const Question *question = rules->search->question;
  import_state(rules->env, model, rules->state);
  int64_t place = model->last_slot < 0 ? 0 : model_get(model, rules->state, model->last_slot);
  Placing moved = place ? codec_unbox(model, rules->state).items[place - 1] : (Placing){0};
  int64_t last = place ? LIBRARY(rules->env, mark_of, import_code(rules->env, model->puzzle, moved),
                                 moved.kind + 1)
                       : INT64_MIN;
  library_expand(rules->env, last, question->of[STMT_AUTO].count || question->of[STMT_ALWAYS].count,
                 take_successor);
}

static void evaluate_moves(Search *search, const uint64_t *state, States *successors) {
  EvalMark mark = eval_mark(search->eval);
  World world = codec_decode(search->model, state);
  uint64_t *record = new_record(search);
  Moves moves = moves_legal(search->puzzle, &world);
  for (int i = 0; i < moves.count; i++) {
    codec_encode(search->model, &moves.items[i].after, record);
    add_successor(search, successors, record, &world, &moves.items[i].after);
  }
  eval_release(search->eval, mark);
}

static const Routine *first_refused(const Routine *moves, const Routine *reactions,
                                    const Routine *always) {
  return moves->refusal ? moves : reactions->refusal ? reactions : always->refusal ? always : NULL;
}

void looped_expand(Search *search, const uint64_t *state, States *successors) {
  LoopedRules *rules = rules_of(search);
  size_t count = successors->count;
  rules->state = state;
  rules->successors = successors;
  if (rules->env && !first_refused(rules->moves, rules->reactions, rules->always) &&
      attempt(rules, expand)) {
    search->backend = !rules->native.functions     ? "interp"
                      : rules->native.is_from_llvm ? "llvm"
                                                   : "c";
    return;
  }
  successors->count = count;
  evaluate_moves(search, state, successors);
}

// NULL if it has a looped form.
static const char *refusal_of(Search *search, const Site *site) {
  if (search->options->skipped >> OPTIMISE_LOOPED_FORM & 1)
    return "that was asked for";
  Arena scratch = {.budget = search->budget};
  Lowerer *lowerer = lowerer_new(&scratch, search->question, false);
  const Routine *routine = site ? lower_site(lowerer, site)
                                : first_refused(lower_rules(lowerer, "moves", STMT_MOVE),
                                                lower_rules(lowerer, "react", STMT_AUTO),
                                                lower_conditions(lowerer, "always", STMT_ALWAYS));
  const char *refusal =
      routine && routine->refusal ? text_format(search->arena, "%s", routine->refusal) : NULL;
  arena_free(&scratch);
  return refusal;
}

static void explain(Search *search, const Site *site, const char *why) {
  const char *refusal = refusal_of(search, site);
  const char *work = site ? text_format(search->arena, "tests line %d", span_line(site->stmt->span))
                          : "makes every move";
  if (refusal)
    search_explain(search, "slow: the evaluator %s, because %s", work, refusal);
  else
    search_explain(search, "the looped form %s, %s", work, why);
}

void looped_explain(Search *search, const Stmt *stmt, const char *why) {
  explain(search, stmt ? &(Site){.stmt = stmt} : NULL, why);
}

void looped_explain_sites(Search *search, const Model *model) {
  for (int i = 0, line = 0; i < model->sites.count; i++) {
    const Site *site = &model->sites.items[i];
    if (site->stops || span_line(site->stmt->span) == line)
      continue;
    line = span_line(site->stmt->span);
    explain(search, site, text_format(search->arena, "because %s", site->why));
  }
}
