// Which ops reach which engine and optimisation.
//
// An engine sees only terms, so these are the ops of terms. One reaches an engine if it is in a
// term that is lowered, grounded or made a route's demand, in a run that asks for that engine and
// is settled. It reaches each optimisation that such a run, or the planner's, comes to use. The
// calls that show this are wrapped at link time.
#ifndef PZ_REACH_H
#define PZ_REACH_H

#include <stdatomic.h>

#include "compiler/middle/term/term.h"
#include "engines/list.h"

enum { TERM_OPS = TERM_JOINED + 1, TECHNIQUES = ENGINES + OPTIMISATIONS };

// By technique, the engines first: a bit for each op.
typedef struct {
  uint32_t ops[TECHNIQUES];
} Reach;

// How many puzzles have reached each pair. The jobs share it.
typedef struct {
  atomic_int puzzles[TECHNIQUES][TERM_OPS];
} ReachTable;

void reach_begin_run(void);
void reach_end_run(Reach *reach, EngineId forced, EngineId finisher);

void reach_add(ReachTable *table, const Reach *reach);

// Returns how many pairs are empty though they can be reached.
int reach_print(const ReachTable *table);

#endif
