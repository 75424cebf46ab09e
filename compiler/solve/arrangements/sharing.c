// Shares a long count out among workers, by the prefixes of the engine that leads the contest.
#include "compiler/solve/arrangements/contest.h"
#include "compiler/split/split.h"

enum { ENOUGH_PREFIXES = 4000, DEEPEST = 256, TURN = 20000000 };

typedef struct {
  Prefixes prefixes;
  uint64_t count;
} Census;

static void run_from_start(void *context, Prefixes *prefixes) {
  Entrant *entrant = context;
  entrant->hunt.prefixes = prefixes;
  entrant->cases_begun = 0;
  entrant->is_in_case = false;
  while (entrant_run(entrant, TURN) == HUNT_PAUSED && !budget_spent(entrant->hunt.budget))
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

static void choose_depth(Entrant *entrant) {
  Census census = {{only_counts}, 0};
  for (int depth = 1; depth <= DEEPEST && census.count < ENOUGH_PREFIXES; depth++) {
    census.count = 0;
    entrant->hunt.prefix_depth = depth;
    run_from_start(entrant, &census.prefixes);
  }
}

// A number that makes any share of the count whole; 0 if it is too large.
static uint64_t common_divisor(const Contest *contest) {
  mpz_t multiple;
  mpz_init_set_ui(multiple, 1);
  for (int met = 2; met <= contest->cases.largest && mpz_fits_slong_p(multiple); met++)
    mpz_lcm_ui(multiple, multiple, (unsigned long)met);
  mpz_mul_ui(multiple, multiple, (unsigned long)contest_group_size(contest));
  uint64_t divisor = mpz_fits_slong_p(multiple) ? mpz_get_ui(multiple) : 0;
  mpz_clear(multiple);
  return divisor;
}

void contest_share_out(Contest *contest, Entrant *leader, mpz_t count) {
  Search *search = contest->problem->search;
  entrant_collect(leader, NULL);
  bool is_shard = split_is_shard(search);
  if (is_shard && !common_divisor(contest))
    contest->cases = cases_split(contest->problem, (Permutations){0});
  choose_depth(leader);
  Tallies rows = {.budget = search->budget};
  const char *name =
      text_format(search->arena, "%s, %d cases, depth %d", engine_name(leader->engine),
                  contest->cases.count, leader->hunt.prefix_depth);
  if (!search->budget->stop_reason &&
      split_prefixes(search, (PrefixSearch){name, leader, run_from_start, collect}, &rows)) {
    search->tally.divisor = is_shard ? common_divisor(contest) : 0;
    contest_count(contest, &rows, is_shard ? search->tally.divisor : 1, count);
  }
  tallies_free(&rows);
}
