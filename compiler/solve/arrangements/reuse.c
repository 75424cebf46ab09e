// One set of tables for all the instances of a batch that differ only in their clues.
//
// The rules that read no param of the instance are grounded once. If they are an exact cover, and
// an instance's other rules each speak of one unknown, then those only say which options are
// given, and the instance costs no more than its search.
#include <stdlib.h>

#include "compiler/eval/constants.h"
#include "compiler/ground/derive.h"
#include "compiler/solve/arrangements/judge.h"
#include "compiler/solve/arrangements/problem.h"
#include "compiler/solve/arrangements/tables.h"
#include "compiler/term/rewrite.h"

// No budget covers what a batch keeps. An instance that needs more work gets a contest of its own.
enum { LARGEST_TABLES = 16 << 20, MOST_WORK = 20000000 };

typedef struct {
  Arena arena;
  uint64_t given;            // the params that the instances set
  const CoverTables *tables; // NULL if the rules are no exact cover
  const Meaning *meanings;
  int *first_inputs; // by slot
  Lits facts;
} Shared;

typedef struct {
  const Shared *shared;
  Problem problem;
  Judge judge;
  Hunt hunt;
  Lits given;
} Case;

static void release_shared(void *kept) {
  arena_free(&((Shared *)kept)->arena);
  free(kept);
}

static void stage_statements(Rulebook *book, bool shared) {
  const Puzzle *puzzle = book->model->puzzle;
  Stmts all = puzzle->question->of[STMT_REQUIRE];
  for (int i = 0; i < all.count; i++)
    if (constants_are_shared(puzzle->eval, all.items[i]->depends) == shared)
      stage_instances(book->stager, all.items[i], &book->rules);
}

static void build_tables(const Venue *venue, Shared *shared) {
  Problem problem = {.search = venue->search, .venue = venue};
  if (!rulebook_open(&problem.book, venue->puzzle, NULL))
    return;
  problem.model = problem.book.model;
  stage_statements(&problem.book, true);
  if (!problem_ground(&problem, false) || problem.filters.count)
    return;
  derive_shorter_clauses(problem.formula);
  derive_cliques(problem.formula);
  const ExactCover *exact = exact_find(problem.formula, problem.order);
  if (!exact || exact->leftovers.count || exact->quotas.guards ||
      cover_tables_bytes(exact) > LARGEST_TABLES || venue->search->budget->stop_reason)
    return;
  Arena *arena = &shared->arena;
  shared->tables = cover_tables_build(arena, exact);
  shared->meanings =
      arena_copy(arena, problem.meanings, sizeof(Meaning) * (size_t)(exact->inputs + 1));
  shared->first_inputs = NEW_ARRAY(arena, int, problem.model->slots.count);
  for (int input = exact->inputs; input > 0; input--)
    shared->first_inputs[problem.meanings[input].slot] = input;
  for (int i = 0; i < exact->given.count; i++)
    PUSH(arena, shared->facts, exact->given.items[i]);
}

static const Shared *find_shared(const Venue *venue) {
  Batch *batch = venue->search->options->batch;
  Shared *shared = batch_find(batch, release_shared);
  if (shared && shared->given == venue->search->eval->given)
    return shared;
  shared = batch->remaining ? calloc(1, sizeof *shared) : NULL;
  if (shared) {
    shared->given = venue->search->eval->given;
    build_tables(venue, shared);
    batch_keep(batch, release_shared, shared);
  }
  return shared;
}

// In an exact cover no slot is kept as bits.
static Lit literal_of(const Case *instance, const Term *slot, int64_t value) {
  int first = instance->shared->first_inputs[slot->value];
  return slot->high == 1 ? lit_of(first) | !value : lit_of(first + (int)value);
}

// Returns false unless the rule speaks of one unknown.
static bool add_clue(Case *instance, Term *rule) {
  Model *model = instance->problem.model;
  if (rule->calls || rule->first_slot != rule->last_slot)
    return false;
  Term *slot = model_slot(model, rule->last_slot), *subject;
  int64_t value;
  term_as_fact(rule, &subject, &value);
  if (subject == slot)
    PUSH(model->arena, instance->given, literal_of(instance, slot, value));
  for (value = 0; subject != slot && value <= slot->high; value++) {
    Term *holds = rewrite_one(model->terms, rule, slot, term_const(model->terms, value));
    if (!term_is_const(holds))
      return false;
    if (term_is_false(holds))
      PUSH(model->arena, instance->given, lit_not(literal_of(instance, slot, value)));
  }
  return true;
}

static bool read_clues(Case *instance) {
  Problem *problem = &instance->problem;
  if (!rulebook_open(&problem->book, problem->venue->puzzle, NULL))
    return false;
  problem->model = problem->book.model;
  stage_statements(&problem->book, false);
  for (int i = 0; i < instance->shared->facts.count; i++)
    PUSH(problem->model->arena, instance->given, instance->shared->facts.items[i]);
  for (int i = 0; i < problem->book.rules.count; i++) {
    TermList parts = term_conjuncts(problem->model->terms, problem->book.rules.items[i].term);
    for (int j = 0; j < parts.count; j++)
      if (!add_clue(instance, parts.items[j]))
        return false;
  }
  problem_pack(problem);
  return true;
}

static bool count_answer(void *context, const int *inputs, int count) {
  (void)inputs;
  (void)count;
  return tally_add_one(((Case *)context)->problem.search, NULL, 0);
}

static bool judge_answer(void *context, const int *inputs, int count) {
  enum { WORK_OF_AN_ANSWER = 10000 };
  Case *instance = context;
  Search *search = instance->problem.search;
  EvalMark mark = eval_mark(search->eval);
  World world = problem_world(&instance->problem, inputs, count);
  bool more = judge_world(&instance->judge, &world);
  eval_release(search->eval, mark);
  instance->hunt.work += WORK_OF_AN_ANSWER;
  return more && !search->budget->stop_reason;
}

static bool may_share(const Search *search) {
  const Question *question = search->question;
  Stmts finds = question->of[STMT_FIND];
  bool may = search->options->batch && search_uses(search, OPTIMISE_SHARED_TABLES) &&
             (search->options->engine == ENGINE_ANY || search->options->engine == ENGINE_COVER) &&
             !question->objective && question->want != WANT_LIST &&
             !question->of[STMT_PLACE].count && finds.count;
  for (int i = 0; may && i < finds.count; i++)
    may = constants_are_shared(search->eval, finds.items[i]->depends);
  return may;
}

bool reuse_solve(const Venue *venue) {
  Search *search = venue->search;
  const Shared *shared = may_share(search) ? find_shared(venue) : NULL;
  if (!shared || !shared->tables)
    return false;
  Case instance = {.shared = shared,
                   .problem = {.search = search, .venue = venue, .meanings = shared->meanings},
                   .judge.search = search,
                   .hunt = {.budget = search->budget,
                            .on_answer = judge_is_plain_count(search) ? count_answer : judge_answer,
                            .context = &instance}};
  CoverSearch cover;
  if (!read_clues(&instance) || !cover_open(&cover, shared->tables, &instance.hunt))
    return false;
  search->result.engine = ENGINE_COVER;
  problem_start_filters(&instance.problem);
  cover_start(&cover, instance.given.items, instance.given.count);
  bool finished = cover_run(&cover, MOST_WORK) != HUNT_PAUSED;
  cover_close(&cover);
  if (finished)
    PUSH(search->arena, search->result.explanation,
         "engine cover, with the tables of the batch: only the clues were staged");
  else
    judge_restart(search);
  return finished;
}
