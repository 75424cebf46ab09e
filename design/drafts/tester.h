// Finds out how many answers one draft after another has.
//
// It keeps the formula of the bare draft for as long as the unknowns stay the same, and switches
// the clues on. Any other draft is grounded for itself, and one with no formula is solved as usual.
#ifndef PZ_TESTER_H
#define PZ_TESTER_H

#include "design/answers/oracle.h"
#include "design/drafts/trial.h"
#include "solve/search/options.h"

typedef struct {
  Trial trial;
  Oracle oracle;
  int *draft;
  bool is_sound, has_formula;
  int uses;
} Grounding;

// Start it as zeros but for the first two members. It must not move until it is cleared.
typedef struct {
  Genre *genre;
  SolveOptions options;
  Grounding bare, own;
  Trial switched, unlike;
  int refusals; // to switch, less the switches that were made
  uint64_t groundings;
} Tester;

void tester_clear(Tester *tester);

// These last until the next draft is loaded.
typedef struct {
  Puzzle *puzzle; // NULL if the draft does not fit the rules
  Oracle *oracle; // NULL if it has no formula
} Loaded;

// With `is_open`, the rules that read the numbers of open clues are left out.
Loaded tester_load(Tester *tester, const int *draft, bool is_open);

enum { UNSETTLED = -1 };

typedef struct {
  int answers; // 0, 1, 2 for more, or UNSETTLED
  int doubts;  // slots in which answers differ
  Values where;
  Choices choices;            // of the first answer
  const char *answer, *other; // only if no doubts were counted
} Finding;

typedef struct {
  Choices near; // the first answer is sought from here
  int most;     // doubts worth counting; below 0, no second answer is sought
  uint64_t work;
} Probing;

Finding tester_examine(Tester *tester, Arena *arena, const int *draft, Probing probing);

// The same with no limit on the work. If it is unsettled all the same, the budget has stopped.
Finding tester_settle(Tester *tester, Arena *arena, const int *draft, Choices near, int most);

#endif
