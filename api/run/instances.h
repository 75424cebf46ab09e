// The instances of DATA that a run takes, and the puzzle that each makes.
#ifndef PZ_INSTANCES_H
#define PZ_INSTANCES_H

#include "api/run/run.h"

typedef struct {
  const DataInstance *data; // NULL without DATA
  int number;               // then 0
} ChosenInstance;

typedef LIST(ChosenInstance) ChosenInstances;

// None after an error.
ChosenInstances instances_choose(const Run *run, const Question *question);

// An expression, or a value for a param that was to be swept, makes a question of its own. NULL
// after an error.
const Question *instance_question(const Run *run, const Question *question,
                                  const DataInstance *data);

void instance_bind(const DataInstance *data, Puzzle *puzzle);

// On a board of its default's size that does not follow the picture, a picture of another size
// would silently cover the wrong cells. Returns false after an error.
bool instance_fits_board(const Puzzle *puzzle, ChosenInstance instance);

// The last instance of a text of DATA, not yet elaborated. NULL unless the text has `count`, and
// that one is sound.
Puzzle *instance_read(const Run *run, const Question *question, Budget *budget, const char *text,
                      int count);

#endif
