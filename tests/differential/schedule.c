// Which runs are made of a puzzle: every engine, and then a sample of the other checks.
#include "engines/list.h"
#include "solve/split/plan.h"
#include "tests/differential/bench.h"
#include "tests/differential/effort.h"

// A sampled run may take this many times as long as the planner's choice did, and at least this
// part of the time limit.
enum { SLOWDOWN = 3, PARTS_OF_THE_LIMIT = 16 };

typedef void Relation(const Bench *bench, Writer *dice);
typedef void Hardship(const Bench *bench, Writer *dice, EngineId engine);

typedef struct {
  SolveOptions run;
  int workers;
  Relation *relation; // in place of the run
  Hardship *hardship; // likewise, but with its engine
} Check;

typedef LIST(Check) Checks;

#define OPTIMISATION_BIT(id, name, purpose) | (uint64_t)1 << OPTIMISE_##id

static bool has_routes(const Question *question) {
  for (int i = 0; i < question->globals.count; i++)
    if (question->globals.items[i]->kind == SYMBOL_ROUTE)
      return true;
  return false;
}

static bool may_suit(EngineId engine, const Question *question) {
  Form form = engine_type(engine)->form;
  return question->is_play ? form == FORM_SPACE
                           : form != FORM_SPACE && (form != FORM_ROUTE || has_routes(question));
}

static uint64_t optimisations_for(const Question *question) {
  uint64_t all = 0 PZ_OPTIMISATIONS(OPTIMISATION_BIT),
           of_plays = 1ULL << OPTIMISE_INTERCHANGES |
                      1ULL << OPTIMISE_GROUPS PZ_PLAY_OPTIMISATIONS(OPTIMISATION_BIT),
           of_routes = 0 PZ_ROUTE_OPTIMISATIONS(OPTIMISATION_BIT)
               PZ_FRONTIER_OPTIMISATIONS(OPTIMISATION_BIT),
           of_arrangements = 0 PZ_ARRANGEMENT_OPTIMISATIONS(OPTIMISATION_BIT)
               PZ_LOOP_OPTIMISATIONS(OPTIMISATION_BIT) PZ_COUNTING_OPTIMISATIONS(OPTIMISATION_BIT)
                   PZ_BOUND_OPTIMISATIONS(OPTIMISATION_BIT);
  return all & ~FORMS_OF_RULES &
         ~(question->is_play      ? of_routes | of_arrangements
           : has_routes(question) ? of_plays
                                  : of_plays | of_routes);
}

static SolveOptions interpreted(EngineId engine, uint64_t skipped) {
  return (SolveOptions){.backend = BACKEND_INTERP, .engine = engine, .skipped = skipped};
}

static void add_runs_of_engine(const Bench *bench, Checks *checks, EngineId engine) {
  uint64_t choice = bench->options->choice, all = optimisations_for(bench->question);
  PUSH(bench->arena, *checks, (Check){.run = interpreted(engine, all)});
  if (choice & all && ~choice & all)
    PUSH(bench->arena, *checks, (Check){.run = interpreted(engine, all & choice)});
  PUSH(bench->arena, *checks,
       (Check){.run = interpreted(engine, 0), .workers = 2 + (int)(choice >> 63)});
  Hardship *const hardships[] = {check_shards, check_starved, check_improving, check_givens};
  for (int i = 0; !*bench->label && i < COUNT_OF(hardships); i++)
    PUSH(bench->arena, *checks, (Check){.run.engine = engine, .hardship = hardships[i]});
}

static void add_runs_of_planner(const Bench *bench, Checks *checks) {
  add_runs_of_engine(bench, checks, ENGINE_ANY);
  for (int i = 0; i < OPTIMISATIONS; i++)
    if (optimisations_for(bench->question) >> i & 1)
      PUSH(bench->arena, *checks, (Check){.run = interpreted(ENGINE_ANY, (uint64_t)1 << i)});
  if (bench->question->is_play)
    PUSH(bench->arena, *checks, (Check){.run = interpreted(ENGINE_ANY, FORMS_OF_RULES)});
  PUSH(bench->arena, *checks,
       (Check){.run = interpreted(ENGINE_ANY, (uint64_t)1 << OPTIMISE_LOOPED_FORM)});
}

static void add_relations(const Bench *bench, Checks *checks) {
  Relation *const relations[] = {check_renamed, check_rotated,     check_drawn,    check_batch,
                                 check_classes, check_play_proofs, check_confirmed};
  for (int i = 0; bench->expected.is_known && i < COUNT_OF(relations); i++)
    PUSH(bench->arena, *checks, (Check){.relation = relations[i]});
  if (bench->question->is_play)
    PUSH(bench->arena, *checks, (Check){.relation = check_scramble});
}

// A check has dice of its own, so that it is the same whatever else is sampled.
static void make_check(Bench *bench, Check check) {
  Writer dice = writer_new(bench->arena, bench->options->choice + check.run.engine);
  SplitPlan split = {.is_eager = true, .workers = check.workers};
  check.run.split = check.workers ? &split : NULL;
  if (check.relation)
    check.relation(bench, &dice);
  else if (check.hardship)
    check.hardship(bench, &dice, check.run.engine);
  else
    bench_run(bench, check.run);
}

static void make_sample(Bench *bench, Checks checks) {
  Writer dice = writer_new(bench->arena, ~bench->options->choice);
  while (checks.count && (bench->options->is_thorough || effort_seconds() < bench->sample_ends)) {
    Check *chosen = &checks.items[roll(&dice, 0, checks.count - 1)];
    make_check(bench, *chosen);
    *chosen = checks.items[--checks.count];
  }
}

void schedule_sample(Bench *bench) {
  if (bench_run(bench, interpreted(ENGINE_ANY, 0)) > STATUS_UNSOLVABLE)
    return;
  Checks engines = {0}, others = {0};
  add_runs_of_planner(bench, &others);
  for (EngineId engine = ENGINE_ANY + 1; engine < ENGINES; engine++)
    if (may_suit(engine, bench->question)) {
      PUSH(bench->arena, engines, (Check){.run = interpreted(engine, 0)});
      add_runs_of_engine(bench, &others, engine);
    }
  make_sample(bench, engines);
  make_sample(bench, others);
}

void schedule_brief(Bench *bench) {
  Status status = bench_run(bench, (SolveOptions){.backend = BACKEND_JIT});
  if (status > STATUS_UNSOLVABLE && !bench->expected.is_known)
    return;
  LIST(EngineId) engines = {0};
  for (EngineId engine = ENGINE_ANY + 1; engine < ENGINES; engine++)
    if (may_suit(engine, bench->question))
      PUSH(bench->arena, engines, engine);
  Writer dice = writer_new(bench->arena, bench->options->choice);
  uint64_t skipped =
      chance(&dice, 50) ? 0 : bench->options->choice & optimisations_for(bench->question);
  for (status = STATUS_REFUSED; engines.count && status == STATUS_REFUSED;) {
    EngineId *chosen = &engines.items[roll(&dice, 0, engines.count - 1)];
    status = bench_run(bench, interpreted(*chosen, skipped));
    *chosen = engines.items[--engines.count];
  }
}

// Only a run that has been seen to use its kernel is worth repeating. A play
// goes without its switchboard, which would make the moves in place of the generated code.
static void repeat_natively(Bench *bench, Backend backend) {
  SolveOptionsList runs = bench->kernel_runs;
  Writer dice = writer_new(bench->arena, bench->options->choice);
  int chosen = runs.count ? roll(&dice, 0, runs.count - 1) : -1;
  for (int i = 0; i < runs.count; i++) {
    runs.items[i].backend = backend;
    runs.items[i].skipped |= (uint64_t)bench->question->is_play << OPTIMISE_SWITCHBOARD;
    if (i == chosen || bench->options->is_thorough)
      bench_run(bench, runs.items[i]);
  }
  if (runs.count && bench->question->is_play && backend != BACKEND_JIT)
    bench_run(bench, (SolveOptions){.backend = backend, .skipped = 1ULL << OPTIMISE_UNROLLING});
}

static void begin_sample(Bench *bench, double usual_seconds) {
  const TrialOptions *options = bench->options;
  double least = options->seconds / PARTS_OF_THE_LIMIT, fair = SLOWDOWN * usual_seconds;
  if (!options->is_thorough && fair < options->seconds)
    bench->seconds = fair > least ? fair : least;
  bench->sample_ends = effort_seconds() + options->sample_seconds;
}

void schedule_all(Bench *bench) {
  Checks checks = {0};
  double began = effort_seconds();
  Status status = bench_run(bench, interpreted(ENGINE_ANY, 0));
  double usual_seconds = effort_seconds() - began;
  if (status <= STATUS_UNSOLVABLE)
    add_runs_of_planner(bench, &checks);
  for (EngineId engine = ENGINE_ANY + 1; engine < ENGINES; engine++) {
    bool is_worth_it =
        status <= STATUS_UNSOLVABLE || (status == STATUS_UNKNOWN && bench->expected.is_known);
    if (is_worth_it && may_suit(engine, bench->question) &&
        bench_run(bench, interpreted(engine, 0)) <= STATUS_UNSOLVABLE)
      add_runs_of_engine(bench, &checks, engine);
  }
  if (status <= STATUS_UNSOLVABLE && bench->question->is_play)
    bench_run(bench, interpreted(ENGINE_ANY, (uint64_t)1 << OPTIMISE_UNROLLING));
  add_relations(bench, &checks);
  begin_sample(bench, usual_seconds);
  make_sample(bench, checks);
  repeat_natively(bench, BACKEND_JIT);
  if (bench->options->native > BACKEND_JIT)
    repeat_natively(bench, bench->options->native);
  check_certified(bench);
  if (bench->options->writes)
    check_written(bench);
}
