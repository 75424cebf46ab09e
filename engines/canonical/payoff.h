// Tells where in a search it pays to look a remainder up.
//
// A canonical form costs as much as hundreds of nodes. It pays where the search below is long and
// remainders often repeat, as at the end of a row, so a record is kept for each place in the order.
#ifndef PZ_PAYOFF_H
#define PZ_PAYOFF_H

#include <stdbool.h>

// Start it as all zeros.
typedef struct {
  double lookups, hits, lookup_work;
  double searches, search_work; // below the nodes that were not found
} Payoff;

// `guess` is the work of a lookup, for want of any so far.
bool payoff_favours_lookup(const Payoff *payoff, double guess);

#endif
