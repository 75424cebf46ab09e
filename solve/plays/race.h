// Finds the best play from some starts by letting several searches take turns.
//
// Nobody can tell in advance whether a puzzle's bounds are strong or its positions
// have many ways in, so the searches are measured as they go. Each target has a
// quest, with its own bound and its own searches; plain breadth-first search runs
// against them all. The tables grow as the quests do work.
#ifndef PZ_RACE_H
#define PZ_RACE_H

#include "compiler/forms/bounds/guide.h"
#include "engines/astar/best_first.h"
#include "engines/breadth/breadth.h"
#include "engines/ida/deepening.h"
#include "solve/plays/plays.h"
#include "solve/plays/tracks.h"

// One search, of any kind.
typedef struct {
  EngineId engine; // ENGINE_ANY if it takes no part
  bool has_begun;
  bool is_greedy;    // an A* that takes any play
  bool only_refutes; // it stands by a search that was asked for and cannot tell that there is no
                     // play
  union {
    BestFirst best_first;
    Deepening deepening;
    Breadth breadth;
  };
  Track track;
  size_t bytes;
} Runner;

typedef struct {
  States starts;
  const Outline *outline; // NULL, with the target, if there is to be no bound
  Target target;

  Guide *guide;
  Runner wide, deep; // one that remembers its states, and IDA*
  bool awaits_deep;
  int64_t bound;
  uint64_t work, work_to_bound;
  bool is_over;
} Quest;

// What the instances of a batch have learnt about their tables.
typedef struct {
  int level;
  bool adds;
  uint64_t work; // of the instances that have ended at that level
  int instances;
  EngineId winner; // of the last instance
} Lore;

typedef struct {
  Search *search;
  Lore *lore;
  Store *store;
  Permutations mirrors;
  const Quotient *quotient; // NULL for none
  bool has_pairs;
  Pairs pairs;
  const char *about_pairs;
  bool may_deepen, are_moves_alike; // every advance has a positive weight; every move weighs 1
  bool takes_any;                   // play, however dear
  uint64_t credit;                  // work that has not yet been spent on tables
  const Guide *finest;              // of the guides so far
} Course;

typedef struct {
  Course *course;
  const States *starts, *goals; // `goals` is NULL unless a search can start from them
  LIST(Quest) quests;
  int64_t ceiling;    // no dearer play is wanted
  bool wants_targets; // every quest is to show whether it has a best play

  Runner plain;
  Runner scout;   // looks for some play, to show if a limit ends the race
  Quest *scouted; // NULL until it sets out
  Track guided;
  int64_t bound;
  States trail; // of the best play so far
  int64_t cost;
  EngineId winner;
} Race;

// Fill in the members up to `wants_targets` first.
void race_run(Race *race);

// Releases the searches. The guides stay valid.
void race_free(Race *race);

// course.c: the work of finding the redundant pairs of moves, which IDA* needs; 0 once it is done.
uint64_t course_price_of_pairs(const Course *course);
void course_find_pairs(Course *course);

// runner.c
typedef struct {
  const States *starts, *goals;
  const Estimator *estimator; // NULL for the plain search
  bool is_shared;             // IDA* is to take a whole round, on all the workers
  int quest;                  // its place in the race, for that
} Errand;

// Runs one slice, and returns the work that it took.
uint64_t runner_run(Course *course, Runner *runner, Errand errand);
const Standing *runner_standing(const Runner *runner);

// The states of the play that it has found. The caller releases them.
States runner_trail(Course *course, const Runner *runner, const States *starts);
void runner_retire(Runner *runner);

// share_round.c: does the round of IDA* that is in hand, from its beginning.
void share_round(Search *search, Deepening *whole, int quest);

#endif
