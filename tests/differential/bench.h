// One puzzle under test, and the runs that are made of it.
#ifndef PZ_BENCH_H
#define PZ_BENCH_H

#include "compiler/meaning/eval/constants.h"
#include "solve/prepared.h"
#include "tests/differential/brute.h"
#include "tests/differential/trial.h"
#include "tests/differential/writer.h"

typedef LIST(SolveOptions) SolveOptionsList;

typedef struct {
  Arena *arena;
  Diagnostics *diags;
  const TrialOptions *options;
  TrialReport *report;
  const char *source;
  const Question *question;
  const char *label; // what the puzzle is to the one on trial: "", or "renamed: "
  Figures expected;
  const char *authority; // who said so
  Value setting;         // of the first param; undefined for its default
  SharedConstants *constants;
  Interner listed; // by the last run
  int64_t listings;
  double seconds, sample_ends;  // for each run; when to begin no more. Both go by effort.h.
  double cut_after;             // seconds, for a run that is stopped on purpose; else 0
  Value best, bound;            // that the last run which was not settled reported
  size_t memory;                // for one that is starved of it; else 0
  mpz_ptr share;                // in a shard, where its part of a count is added; else NULL
  uint64_t divisor;             // of the sum of those parts; 0 while there is none
  SolveOptionsList kernel_runs; // those on one worker that used a kernel, and were settled
} Bench;

// A bench for another source; its question is NULL after an error.
Bench bench_for(const Bench *bench, const char *label, const char *source, Overrides overrides);

// Elaborated in the bench's arena, with limits of its own; NULL after an error. End with
// puzzle_free().
Puzzle *bench_puzzle(Bench *bench);

// Names the check in hand. Returns false after a failure, or if only another is wanted.
bool bench_begin(Bench *bench, const char *name);
PRINTF_LIKE(2) void bench_fail(Bench *bench, const char *format, ...);

// Solves, and compares the result with what is expected. If nothing is yet, it becomes that.
Status bench_run(Bench *bench, SolveOptions options);

// The same for a puzzle that has been prepared, under the options' givens.
Status bench_run_prepared(Bench *bench, const Puzzle *puzzle, Prepared *prepared,
                          SolveOptions options);

// Runs every engine, then a sample of the other checks, then native code.
void schedule_all(Bench *bench);

// Runs the planner's choice by the jit, and one engine under a random set of optimisations.
void schedule_brief(Bench *bench);

// Within that sample: the planner's choice, and what other runs there is time for.
void schedule_sample(Bench *bench);

const char *bench_describe(const Bench *bench, const Figures *figures);

// The checks that need no oracle.
void check_renamed(const Bench *bench, Writer *dice);
void check_rotated(const Bench *bench, Writer *dice);
void check_drawn(const Bench *bench, Writer *dice);
void check_batch(const Bench *bench, Writer *dice);
void check_classes(const Bench *bench, Writer *dice);
void check_confirmed(const Bench *bench, Writer *dice);
void check_scramble(const Bench *bench, Writer *dice);

// Against the figures that are expected.
void check_written(Bench *bench);
void check_play_proofs(const Bench *bench, Writer *dice);
void check_certified(const Bench *bench);

void check_shards(const Bench *bench, Writer *dice, EngineId engine);
void check_givens(const Bench *bench, Writer *dice, EngineId engine);
void check_improving(const Bench *bench, Writer *dice, EngineId engine);
void check_starved(const Bench *bench, Writer *dice, EngineId engine);

#endif
