// What a search has relied on, and how much work it has done.
//
// It is kept only where the options have a place for it. It errs towards too much: an optimisation
// counts once any engine has asked for it, whether or not that one came to settle anything.
#ifndef PZ_USAGE_H
#define PZ_USAGE_H

#include "solve/search/engine.h"

// Of staging, and of grounding.
enum { WORK_OF_A_TERM = 50, WORK_TO_GROUND_A_LITERAL = 200 };

// Start it as all zeros but for the first.
typedef struct Usage {
  uint64_t most_work; // past which the search stops as at a time limit; 0 for no limit

  uint64_t engines;       // that have settled a task, or proved the bound that did
  uint64_t entrants;      // that have had a turn
  uint64_t optimisations; // a bit for each
  unsigned backends;      // likewise
  bool has_formula;
  bool has_symmetries; // it has found some, and has cut its search by them

  uint64_t nodes;       // of the engines that have settled something
  uint64_t work, steps; // of the engines and of setting up; of the evaluator and the looped form
  uint64_t setup;       // the part of `work` that was staging and grounding
  double done, found;   // as in the standing of the engine that had the last turn
} Usage;

static inline uint64_t usage_bit(EngineId engine) { return (uint64_t)1 << (engine - 1); }

// With the steps.
uint64_t usage_work(const Usage *usage);

// Adds work that is no engine's, which may be 0, and the steps that have been made.
void usage_spend(Search *search, uint64_t work);

// This meets no limit, so an engine is always reached, if only to refuse the task.
void usage_add_setup(const Search *search, uint64_t work);

// Runs a turn, which is cut to the work that is left.
typedef Outcome Turn(Engine *engine, uint64_t work);
Outcome usage_of_turn(Turn *turn, Engine *engine, uint64_t work);

// The result will rest on this engine's word.
void usage_credit(const Engine *engine);
void usage_note_backend(const Search *search, Backend backend);
void usage_note_symmetries(const Search *search, bool has_some);
void usage_note_formula(const Search *search, int64_t literals);

#endif
