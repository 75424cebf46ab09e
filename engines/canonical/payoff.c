#include "engines/canonical/payoff.h"

// Hits come only once the table has filled a little, so some are taken on trust, and a lookup that
// costs little beside the search is always made.
bool payoff_favours_lookup(const Payoff *payoff, double guess) {
  enum { TRUSTED_HITS = 8, NEGLIGIBLE = 8 };
  if (!payoff->searches)
    return false;
  double cost = payoff->lookups ? payoff->lookup_work / payoff->lookups : guess,
         search = payoff->search_work / payoff->searches,
         chance = (payoff->hits + TRUSTED_HITS) / (payoff->lookups + TRUSTED_HITS);
  return search * chance > cost || search > NEGLIGIBLE * cost;
}
