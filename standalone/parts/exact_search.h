// Rules that make an exact cover. A count goes to the faster of two searches, which take turns.
#ifndef PZ_PARTS_EXACT_SEARCH_H
#define PZ_PARTS_EXACT_SEARCH_H

#include "engines/cover/tables.h"
#include "standalone/parts/formula_search.h"

enum { TURN = 1 << 19, LARGEST_TABLES = 1 << 28 };

static inline void start_cover(Runner *runner, const Lit *given, int count) {
  cover_start(runner->engine, given, count);
}

static inline Outcome run_cover(Runner *runner, uint64_t work) {
  return cover_run(runner->engine, work);
}

static inline double share_of_cover(const Runner *runner) { return cover_share(runner->engine); }

static inline void open_cover(Runner *runner, Search *search, CoverSearch *cover,
                              const CoverTables *tables) {
  open_runner(runner, search);
  runner->engine = cover;
  runner->start = start_cover;
  runner->run = run_cover;
  runner->share = share_of_cover;
  if (!cover_open(cover, tables, &runner->traversal) || (MOST_ANSWERS && !cover_learn(cover)))
    heed_budget(search->env);
}

#if USES(COUNTS_IN_BULK)
static inline void start_sweep(Runner *runner, const Lit *given, int count) {
  sweep_start(runner->engine, given, count);
}

static inline Outcome run_sweep(Runner *runner, uint64_t work) {
  return sweep_run(runner->engine, work);
}

static inline double share_of_sweep(const Runner *runner) { return sweep_share(runner->engine); }

static inline double work_left(const Runner *runner) {
  const Cases *cases = &runner->search->cases;
  double share = runner->is_in_case ? runner->share(runner) : 1;
  double done = (runner->cases_begun - 1 + share) / (cases->count + cases->has_rest);
  return (double)runner->traversal.work * (1 - done) / (done + 1e-30);
}

// The one that seems to have less left gets most of the work. Returns the first to end.
static inline Runner *race(Runner *a, Runner *b) {
  for (;;) {
    Runner *leader = work_left(a) <= work_left(b) ? a : b, *other = leader == a ? b : a;
    Runner *next =
        other->traversal.work < TURN || 32 * other->traversal.work < leader->traversal.work
            ? other
            : leader;
    if (take_turn(next, TURN))
      return next;
  }
}
#endif

// NULL unless the rules are all of an exact cover, whose tables are not too large.
static inline const ExactCover *find_exact_cover(Env *env, const int *order) {
  const ExactCover *exact = exact_find(formula_of(env), order);
  return exact && !exact->leftovers.count && cover_tables_bytes(exact) <= LARGEST_TABLES ? exact
                                                                                         : NULL;
}

static inline void search_exact_cover(Env *env, Search *search, const ExactCover *exact) {
  Arena *arena = &solver_of(env)->arena;
  Runner first = {.facts = exact->given}, *winner = &first;
  CoverSearch cover;
  open_cover(&first, search, &cover, cover_tables_build(arena, exact));
  bool has_ended = take_turn(&first, TURN);
#if USES(COUNTS_IN_BULK)
  Sweep sweep;
  Runner second = {.engine = &sweep,
                   .facts = exact->given,
                   .start = start_sweep,
                   .run = run_sweep,
                   .share = share_of_sweep};
  open_runner(&second, search);
  if (!has_ended && search->is_plain && sweep_tables_bytes(exact) <= LARGEST_TABLES) {
    if (!sweep_open(&sweep, sweep_tables_build(arena, exact), &second.traversal))
      heed_budget(env);
    winner = take_turn(&second, TURN) ? &second : race(&first, &second);
    has_ended = true;
  }
#endif
  while (!has_ended)
    has_ended = take_turn(&first, TURN);
  end_search(env, winner);
}

#endif
