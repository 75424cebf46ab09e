// The rules' diagrams as one automaton over packed states.
//
// What is left of the rules after some steps is a set of nodes, all of which must hold. A state has
// a bit for each node that can be left at that time, so a remainder that several rules share is
// kept once. One that reads a single step is split into the ways that it forbids. A rule with many
// nodes at a time has a field for their number instead, and a long sum one for its total so far.
// Bits and fields are used again once their nodes are past, so a state is only as long as the
// frontier is wide.
#ifndef PZ_TRANSFER_AUTOMATON_H
#define PZ_TRANSFER_AUTOMATON_H

#include "engines/transfer/partition.h"

// If a state has the one bit, the next has the other.
typedef struct {
  int from, to;
} Carry;

typedef struct {
  bool is_forbidden;
  uint64_t *forbids, *keeps, *sets; // masks of a state
  LIST(Carry) carries;
} Way;

// A field that has the number of a diagram's node, or 0 before its first step and after its last.
typedef struct {
  BitField field;
  const Function *edges; // by number and way, with such numbers for nodes
} Numbered;

typedef LIST(Numbered) Numbereds;

// What a step does to the total of a long sum. Those from `floor` to `safe` cannot fail any more.
typedef struct {
  BitField field;
  Numbereds addends;
  int least, most, floor, safe;
} Subtotal;

// A node that may be left of the rules from step `since` until its own.
typedef struct {
  int node, since;
  int bit; // or one of these
} Remainder;

enum { IS_WHOLE_RULE = -1, IS_IN_FIELD = -2 };

typedef struct {
  int way_count;
  Way *ways;
  Numbereds rules;
  LIST(Subtotal) sums;
  uint64_t work; // of going one way
} Transition;

typedef struct {
  int steps, words;
  Transition *transitions;
  LIST(Partition) partitions;
  LIST(Remainder) remainders;
} Automaton;

// The steps' rules have been made. Returns false if the tables would take more than `most_bytes`.
bool automaton_build(Automaton *automaton, Steps *steps, size_t most_bytes);

ALWAYS_INLINE uint64_t state_bit(const uint64_t *state, int bit) {
  return state[bit >> 6] >> (bit & 63) & 1;
}

// A quick test, which automaton_advance() does not repeat.
ALWAYS_INLINE bool way_is_open(const Way *way, const uint64_t *state, size_t words) {
  uint64_t clashes = way->is_forbidden;
  for (size_t i = 0; i < words; i++)
    clashes |= state[i] & way->forbids[i];
  return !clashes;
}

// Changes the field of the state, and returns the edge that it has followed.
ALWAYS_INLINE Function follow_edge(const Numbered *diagram, int ways, int way, uint64_t *state) {
  Function edge = diagram->edges[(int)field_get(diagram->field, state) * ways + way];
  field_set(diagram->field, state, (uint64_t)edge.node);
  return edge;
}

ALWAYS_INLINE bool add_to_sum(const Subtotal *sum, int ways, int way, uint64_t *state) {
  int total = (int)field_get(sum->field, state);
  for (int i = 0; i < sum->addends.count; i++)
    total += follow_edge(&sum->addends.items[i], ways, way, state).offset;
  if (total < sum->least || total > sum->most)
    return false;
  field_set(sum->field, state,
            (uint64_t)(total > sum->floor && total <= sum->safe ? sum->floor : total));
  return true;
}

// Returns false if a rule is broken. The states do not overlap.
ALWAYS_INLINE bool automaton_advance(const Automaton *automaton, int step, int number,
                                     const uint64_t *restrict from, uint64_t *restrict to,
                                     size_t words) {
  const Transition *transition = &automaton->transitions[step];
  const Way *way = &transition->ways[number];
  for (size_t i = 0; i < words; i++)
    to[i] = (from[i] & way->keeps[i]) | way->sets[i];
  for (int i = 0; i < way->carries.count; i++) {
    Carry carry = way->carries.items[i];
    to[words == 1 ? 0 : carry.to >> 6] |= state_bit(from, carry.from) << (carry.to & 63);
  }
  for (int i = 0; i < transition->rules.count; i++)
    if (diagram_is_false(
            follow_edge(&transition->rules.items[i], transition->way_count, number, to)))
      return false;
  for (int i = 0; i < transition->sums.count; i++)
    if (!add_to_sum(&transition->sums.items[i], transition->way_count, number, to))
      return false;
  for (int i = 0; i < automaton->partitions.count; i++)
    if (!partition_advance(&automaton->partitions.items[i], step, number, to))
      return false;
  return true;
}

#endif
