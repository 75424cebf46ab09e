// Shares a long contest out among workers.
//
// A count or a list goes by the prefixes of the engine that leads. In the search for an optimum
// each worker lowers the ceiling in its own way, and would then meet other prefixes than the rest.
// So they are listed first, as cubes, and all the entrants take turns on each.
#include <inttypes.h>

#include "solve/arrangements/contest.h"
#include "solve/split/split.h"

enum { ENOUGH_PREFIXES = 4000, ENOUGH_CUBES = 1000, DEEPEST = 256, TURN = 20000000 };

typedef struct {
  Prefixes prefixes;
  uint64_t count;
} Census;

static void run_from_start(void *context, Prefixes *prefixes) {
  Entrant *entrant = context;
  entrant->hunt.prefixes = prefixes;
  entrant_rewind(entrant);
  while (entrant_run(entrant, TURN) == OUTCOME_PAUSED && !budget_spent(entrant->hunt.budget))
    search_progress(entrant->contest->problem->search,
                    (Progress){"searching", engine_name(entrant->engine), entrant->hunt.nodes,
                               entrant_share_done(entrant)});
  entrant->hunt.prefixes = NULL;
}

static void collect(void *entrant, Tallies *rows) { entrant_collect(entrant, rows); }

static bool only_counts(Prefixes *prefixes) {
  ((Census *)prefixes)->count++;
  return false;
}

static void choose_depth(Entrant *entrant, uint64_t enough) {
  Census census = {{only_counts}, 0};
  for (int depth = 1; depth <= DEEPEST && census.count < enough; depth++) {
    census.count = 0;
    entrant->hunt.prefix_depth = depth;
    run_from_start(entrant, &census.prefixes);
  }
}

// A number that makes any share of the count whole, and of the question's counts before it; 0 if it
// is too large.
static uint64_t common_divisor(const Contest *contest) {
  uint64_t before = tally_divisor(contest->problem->search);
  mpz_t multiple;
  mpz_init_set_ui(multiple, 1);
  for (int met = 2; met <= contest->cases.largest && mpz_fits_slong_p(multiple); met++)
    mpz_lcm_ui(multiple, multiple, (unsigned long)met);
  mpz_mul_ui(multiple, multiple, (unsigned long)contest_group_size(contest));
  mpz_lcm_ui(multiple, multiple, before ? before : 1);
  uint64_t divisor = mpz_fits_slong_p(multiple) ? mpz_get_ui(multiple) : 0;
  mpz_clear(multiple);
  return divisor;
}

void contest_share_count(Contest *contest, Entrant *leader, Count *count) {
  Search *search = contest->problem->search;
  entrant_collect(leader, NULL);
  contest->is_listing = contest->precedes_list;
  if (split_is_shard(search)) {
    if (!contest->is_listing && !common_divisor(contest))
      contest->cases =
          cases_split(contest->problem->formula, contest->problem->order, (Permutations){0});
    count->divisor = contest->is_listing ? 1 : common_divisor(contest);
    tally_set_divisor(search, count->divisor);
  }
  choose_depth(leader, ENOUGH_PREFIXES);
  Tallies rows = {.budget = search->budget};
  const char *name =
      text_format(search->arena, "%s by %s, %d cases, depth %d", contest->split_name,
                  engine_name(leader->engine), contest->cases.count, leader->hunt.prefix_depth);
  if (!search->budget->stop &&
      split_prefixes(search, (PrefixSearch){name, leader, run_from_start, collect}, &rows))
    contest_count(contest, &rows, count->divisor ? count->divisor : 1, count->amount);
  tallies_free(&rows);
}

typedef struct {
  Prefixes lister;
  Contest *contest;
  Entrant *scout; // `backtrack` or `loops`
  LIST(Cube) cubes;
} Cubes;

static Lits decisions_of(Arena *arena, const Backtrack *backtrack) {
  Lits lits = {0};
  for (const Decision *decision = backtrack->decisions;
       decision < backtrack->decisions + backtrack->depth; decision++)
    PUSH(arena, lits, decision->is_second ? lit_not(decision->lit) : decision->lit);
  return lits;
}

static bool list_cube(Prefixes *lister) {
  Cubes *cubes = (Cubes *)lister;
  const Entrant *scout = cubes->scout;
  Arena *arena = cubes->contest->problem->model->arena;
  Cube cube = {scout->cases_begun - 1, scout->engine == ENGINE_LOOPS
                                           ? loops_prefix(&scout->loops)
                                           : decisions_of(arena, &scout->backtrack)};
  PUSH(arena, cubes->cubes, cube);
  return false;
}

static void collect_nothing(void *context, Tallies *rows) {
  (void)context;
  (void)rows;
}

// The best may have come from a checkpoint or from another worker. Returns whether any answer could
// still be better.
static bool heed_best(Contest *contest) {
  Value best = contest->judge->best = collector_result(contest->problem->search)->best;
  if (value_defined(best))
    contest_lower_ceiling(contest, best);
  return contest->ceiling >= contest_least_aim(contest);
}

// The work goes to the entrants that finish cubes fastest, as otherwise to those that find answers.
static void search_cubes(void *context, Prefixes *prefixes) {
  Cubes *cubes = context;
  Contest *contest = cubes->contest;
  for (int i = 0; i < cubes->cubes.count && !contest->problem->search->budget->stop; i++) {
    if (!prefixes_claim(prefixes) || !heed_best(contest))
      continue;
    contest->cube = &cubes->cubes.items[i];
    for (int j = 0; j < contest->entrant_count; j++)
      entrant_rewind(&contest->entrants[j]);
    contest_take_turns(contest)->found++;
  }
  contest->cube = NULL;
}

void contest_share_best(Contest *contest, Entrant *loops) {
  Search *search = contest->problem->search;
  Entrant backtrack = entrant_new(contest, ENGINE_BACKTRACK, 0);
  Cubes cubes = {.lister = {list_cube}, .contest = contest, .scout = loops ? loops : &backtrack};
  choose_depth(cubes.scout, ENOUGH_CUBES);
  run_from_start(cubes.scout, &cubes.lister);
  entrant_close(&backtrack);
  for (Entrant *entrant = contest->entrants; entrant < contest->entrants + contest->entrant_count;
       entrant++) {
    entrant->found = 0;
    entrant->is_out |= loops && entrant != loops;
    if (entrant->is_out || (entrant->engine == ENGINE_SAT && contest->generators.count))
      entrant_close(entrant);
  }
  const char *name = text_format(search->arena, "%s%s up to %" PRId64 ", %d cases, depth %d",
                                 contest->split_name, loops ? " by loops" : "", contest->ceiling,
                                 contest->cases.count, cubes.scout->hunt.prefix_depth);
  Tallies none = {.budget = search->budget};
  if (!search->budget->stop)
    split_prefixes(search, (PrefixSearch){name, &cubes, search_cubes, collect_nothing}, &none);
  tallies_free(&none);
  tally_set_divisor(search, split_is_shard(search));
  heed_best(contest);
}
