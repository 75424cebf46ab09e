// How a search's turn has ended.
#ifndef PZ_OUTCOME_H
#define PZ_OUTCOME_H

typedef enum {
  OUTCOME_PAUSED,  // it has done the work that it was given, and can go on
  OUTCOME_DONE,    // it has settled its task
  OUTCOME_STOPPED, // by the budget, or because no more answers are wanted
  OUTCOME_RETIRED, // it cannot settle its task, though another search may
} Outcome;

#endif
