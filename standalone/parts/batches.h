// Instances that differ only in their clues share the tables of an exact cover.
#ifndef PZ_PARTS_BATCHES_H
#define PZ_PARTS_BATCHES_H

#include "compiler/forms/formula/derive.h"
#include "standalone/parts/exact_search.h"

// What instances leave in the lasting memory is given back by starting afresh.
enum { MOST_BATCH_WORDS = 1 << 20 };

typedef struct {
  const ExactCover *exact;
  const CoverTables *tables;
  Kept *kept; // before any rule of an instance was read
} Batch;

// The shared rules are in the formula. NULL unless they make an exact cover.
static inline Batch *open_batch(Env *env) {
  derive_shorter_clauses(formula_of(env));
  derive_cliques(formula_of(env));
  Batch batch = {.exact = find_exact_cover(env, order_inputs(env))};
  if (!batch.exact || grounder_of(env)->open || grounder_of(env)->is_doubted)
    return NULL;
  batch.tables = cover_tables_build(&solver_of(env)->arena, batch.exact);
  batch.kept = arena_copy(&solver_of(env)->arena, env->kept, sizeof(Kept) * KEPT_VALUES);
  return arena_copy(&solver_of(env)->arena, &batch, sizeof batch);
}

// Returns false unless each rule of the instance is a clue.
static inline bool search_batch(Env *env, Batch *batch) {
  Grounder *grounder = grounder_of(env);
  grounder->takes_clues = true;
  grounder->clues.count = 0;
  for (int i = 0; i < batch->exact->given.count; i++)
    APPEND(env, grounder->clues, batch->exact->given.items[i]);
  clear_position(env);
  ground_clues(env);
  grounder->takes_clues = false;
  if (grounder->open || grounder->is_doubted)
    return false;
  Search search = {.env = env, .cases.has_rest = true};
  Runner runner = {.facts = {grounder->clues.item, (int)grounder->clues.count, 0}};
  CoverSearch cover;
  open_cover(&runner, &search, &cover, batch->tables);
  while (!take_turn(&runner, TURN))
    continue;
  cover_close(&cover);
  memcpy(env->kept, batch->kept, sizeof(Kept) * KEPT_VALUES);
  env->memory = &env->lasting;
  solver_of(env)->batch = env->lasting.used < MOST_BATCH_WORDS ? batch : NULL;
  return true;
}

#endif
