// Shares one round of IDA* out among workers, by its prefixes.
#ifndef PZ_IDA_SPLIT_H
#define PZ_IDA_SPLIT_H

#include "engines/ida/deepening.h"
#include "solve/search/search.h"

// Does the round that is in hand, from its beginning.
void deepening_split_round(Search *search, Deepening *whole, int target);

#endif
