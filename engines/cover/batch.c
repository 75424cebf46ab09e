// One set of tables for all the instances of a batch that differ only in their clues.
//
// The rules that read no param of the instance are grounded once. If they are an exact cover, and
// an instance's other rules each speak of one unknown, then those only say which options are
// given, and the instance costs no more than its search.
#include <stdlib.h>

#include "compiler/forms/formula/derive.h"
#include "compiler/meaning/eval/constants.h"
#include "engines/cover/batch.h"
#include "solve/arrangements/planner.h"

// No budget covers what a batch keeps. An instance that needs more work gets a portfolio of its
// own.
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
  Judge judge;
  Traversal traversal;
} Case;

static void release_shared(void *kept) {
  arena_free(&((Shared *)kept)->arena);
  heap_free(kept);
}

static void build_tables(Search *search, Shared *shared) {
  Arrangement arrangement = planner_arrangement(search, NULL);
  Problem problem = {.arrangement = &arrangement};
  if (!rulebook_open(&problem.book, search->puzzle, NULL))
    return;
  problem.model = problem.book.model;
  problem.book.stager->omits_implied = arrangement.omits_implied;
  Stmts rules = search->question->of[STMT_REQUIRE];
  for (int i = 0; i < rules.count; i++)
    if (constants_are_shared(search->eval, rules.items[i]->depends))
      stage_instances(problem.book.stager, rules.items[i], &problem.book.rules);
  if (!problem_ground(&problem) || problem.filters.count)
    return;
  if (search_uses(search, OPTIMISE_CLIQUES)) {
    derive_shorter_clauses(problem.formula);
    derive_cliques(problem.formula);
  }
  const ExactCover *exact = exact_find(problem.formula, problem.order);
  if (!exact || exact->leftovers.count || exact->quotas.guards ||
      cover_tables_bytes(exact) > LARGEST_TABLES || search->budget->stop)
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

static const Shared *find_shared(Search *search) {
  Batch *batch = search->options->batch;
  Shared *shared = batch_find(batch, release_shared);
  if (shared && shared->given == search->eval->given)
    return shared;
  shared = batch->remaining ? heap_alloc(search->budget->heap, sizeof *shared) : NULL;
  if (shared) {
    shared->arena.heap = search->budget->heap;
    shared->given = search->eval->given;
    build_tables(search, shared);
    batch_keep(batch, release_shared, shared);
  }
  return shared;
}

static bool count_answer(void *context, const int *inputs, int count) {
  (void)inputs;
  (void)count;
  return tally_add_one(((Case *)context)->judge.search, NULL, 0);
}

// An unknown with no input that holds has its first value.
static World world_of(const Puzzle *puzzle, const Meaning *meanings, const int *inputs, int count) {
  World world = {.values = NEW_ARRAY(puzzle->eval->arena, Value, puzzle->unknowns.count)};
  for (int i = 0; i < count; i++) {
    Meaning meaning = meanings[inputs[i]];
    world.values[meaning.slot] =
        items_get(puzzle->unknowns.items[meaning.slot].domain, meaning.weight);
  }
  for (int i = 0; i < puzzle->unknowns.count; i++)
    if (!value_defined(world.values[i]))
      world.values[i] = items_get(puzzle->unknowns.items[i].domain, 0);
  return world;
}

static bool judge_answer(void *context, const int *inputs, int count) {
  enum { WORK_OF_AN_ANSWER = 10000 };
  Case *instance = context;
  Search *search = instance->judge.search;
  EvalMark mark = eval_mark(search->eval);
  World world = world_of(search->puzzle, instance->shared->meanings, inputs, count);
  bool more = judge_world(&instance->judge, &world);
  eval_release(search->eval, mark);
  instance->traversal.work += WORK_OF_AN_ANSWER;
  return more && !search->budget->stop;
}

static bool may_share(const Search *search) {
  const Question *question = search->question;
  Stmts finds = question->of[STMT_FIND];
  bool may = !question->objective && question->want != WANT_LIST &&
             !question->of[STMT_PLACE].count && finds.count;
  for (int i = 0; may && i < finds.count; i++)
    may = constants_are_shared(search->eval, finds.items[i]->depends);
  return may && search_uses(search, OPTIMISE_SHARED_TABLES);
}

bool cover_answer_from_batch(Search *search) {
  const Shared *shared = may_share(search) ? find_shared(search) : NULL;
  if (!shared || !shared->tables)
    return false;
  Case instance = {
      .shared = shared,
      .judge.search = search,
      .traversal = {.budget = search->budget,
                    .on_answer = judge_is_plain_count(search) ? count_answer : judge_answer,
                    .context = &instance}};
  Lits given = {0};
  for (int i = 0; i < shared->facts.count; i++)
    PUSH(search->arena, given, shared->facts.items[i]);
  if (!clues_read(search->puzzle, shared->first_inputs, &given))
    return false;
  backend_note_no_kernel(search);
  CoverSearch cover;
  bool finished = cover_open(&cover, shared->tables, &instance.traversal) && cover_learn(&cover);
  if (finished)
    cover_start(&cover, given.items, given.count);
  finished = finished && cover_run(&cover, MOST_WORK) != OUTCOME_PAUSED;
  cover_close(&cover);
  if (finished)
    search_explain(search, "the tables are those of the batch: only the clues were staged");
  else
    collector_restart(search);
  return finished;
}
