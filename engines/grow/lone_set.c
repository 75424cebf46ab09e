#include "engines/grow/lone_set.h"

const Lit *members_of_lone_set(const Formula *formula) {
  if (formula->networks.count != 1)
    return NULL;
  const Network *network = formula->networks.items;
  Lit *member_of = NEW_ARRAY(formula->arena, Lit, formula->inputs + 1);
  int members = 0;
  for (int v = 0; v < network->neighbours.count; v++) {
    int variable = lit_variable(network->members[v]);
    if (variable > formula->inputs || (variable && member_of[variable]))
      return NULL;
    member_of[variable] = network->members[v];
    members += variable > 0;
  }
  for (int arc = 0; arc < network->neighbours.starts[network->neighbours.count]; arc++)
    if (network->open[arc] != LIT_TRUE)
      return NULL;
  return members == formula->inputs ? member_of : NULL;
}

static bool logic_is_settled(const Propagator *propagator) {
  const Circuit *circuit = propagator->circuit;
  const int8_t *values = propagator->values;
  for (int clause = 0; clause < circuit->clauses.count; clause++)
    if (propagator->clauses[clause].satisfier == LIT_TRUE)
      return false;
  for (Lit lit = 0; lit < 2 * circuit->variables; lit++)
    for (const Lit *next = row_begin(circuit->implied, lit);
         !values[lit] && next < row_end(circuit->implied, lit); next++)
      if (values[*next] <= 0)
        return false;
  for (int single = 0; single < circuit->singles.count; single++) {
    int open = 0;
    for (const Lit *lit = row_begin(circuit->singles, single);
         lit < row_end(circuit->singles, single); lit++)
      open += !values[*lit];
    if (open > 1)
      return false;
  }
  return true;
}

// A sum as `base` and `sign` times the number of open members that are taken.
typedef struct {
  int64_t base;
  int sign, open;
} Tally;

// Returns false unless each open choice is one member, which adds 1 or takes 1 away.
static bool read_sum(const Propagator *propagator, const Sum *sum, const Lit *member_of,
                     Tally *tally) {
  for (int choice = 0; choice < sum->choices.count; choice++) {
    const Lit *lits = row_begin(sum->choices, choice);
    const int64_t *weights = sum->weights + sum->choices.starts[choice];
    int length = row_length(sum->choices, choice), chosen = 0;
    while (chosen < length && propagator->values[lits[chosen]] <= 0)
      chosen++;
    if (chosen < length) {
      tally->base += weights[chosen];
      continue;
    }
    if (length != 2 || lits[0] != lit_not(lits[1]) || weights[1] != 1 ||
        lit_variable(lits[0]) > propagator->circuit->inputs)
      return false;
    int sign = member_of[lit_variable(lits[1])] == lits[1] ? 1 : -1;
    if (tally->open++ && sign != tally->sign)
      return false;
    tally->sign = sign;
    tally->base += sign < 0;
  }
  return true;
}

// Narrows how many of the open members may be taken.
static bool heed_sum(const Propagator *propagator, const BoundedSum *bounded, const Lit *member_of,
                     int open, Sizes *taken) {
  Tally tally = {0};
  if (!read_sum(propagator, &bounded->sum, member_of, &tally) || (tally.open && tally.open != open))
    return false;
  for (int i = 0; tally.open && i < bounded->threshold_count; i++) {
    Threshold threshold = bounded->thresholds[i];
    int value = (int)propagator->values[threshold.lit];
    int64_t edge = tally.sign * (threshold.bound - (value < 0) - tally.base);
    if (!value)
      return false;
    if (value == tally.sign && edge > taken->least)
      taken->least = (int)edge;
    if (value != tally.sign && edge < taken->most)
      taken->most = (int)edge;
  }
  return true;
}

bool only_sizes_are_left(const Propagator *propagator, const Lit *member_of, Sizes *sizes) {
  const Circuit *circuit = propagator->circuit;
  const Network *network = circuit->networks;
  int open = 0, held = 0;
  for (int v = 0; v < network->neighbours.count; v++) {
    open += propagator->values[network->members[v]] == 0;
    held += propagator->values[network->members[v]] > 0;
  }
  Sizes taken = {0, open};
  bool is_so = propagator->values[network->connected] > 0 && logic_is_settled(propagator);
  for (int s = 0; is_so && s < circuit->sum_count; s++)
    is_so = heed_sum(propagator, &circuit->sums[s], member_of, open, &taken);
  *sizes = (Sizes){held + taken.least, held + taken.most};
  return is_so;
}
