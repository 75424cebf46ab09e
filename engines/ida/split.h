// Shares one round of IDA* out among workers, by its prefixes.
#ifndef PZ_IDA_SPLIT_H
#define PZ_IDA_SPLIT_H

#include "engines/ida/deepening.h"
#include "solve/plays/task.h"

// Does the round that is in hand, from its beginning.
void deepening_split_round(const Engine *engine, Deepening *whole);

bool deepening_round_is_saved(const Engine *engine, int64_t limit);
void deepening_recognise(const Engine *engine);

#endif
