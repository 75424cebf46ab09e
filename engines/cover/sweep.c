#include "engines/cover/sweep.h"

#include <string.h>

#include "base/bits.h"

#define SPECIALISED static inline __attribute__((always_inline))

enum { WORK_OF_A_NODE = 4, WORK_OF_A_PROBE = 1 };

enum { HEAD_WORDS = sizeof(SweepNode) / sizeof(uint64_t) };

// Each option of an item can leave a node for each group of a later one.
static size_t most_waiting(const SweepTables *tables) {
  size_t widest = 1;
  for (int item = 0; item < tables->primary; item++) {
    size_t groups = (size_t)(tables->first_group[item + 1] - tables->first_group[item]);
    widest = groups > widest ? groups : widest;
  }
  return 64 * widest * ((size_t)tables->primary + 1) + 2;
}

bool sweep_open(Sweep *sweep, const SweepTables *tables, Traversal *traversal) {
  size_t levels = (size_t)tables->primary + 2, node = HEAD_WORDS + (size_t)tables->words,
         stack = node * most_waiting(tables);
  *sweep = (Sweep){.tables = tables, .traversal = traversal};
  if (!budget_grow(traversal->budget, &sweep->memory,
                   (stack + node + (size_t)tables->groups) * sizeof(uint64_t) +
                       3 * levels * sizeof(int)))
    return false;
  sweep->stack = sweep->memory.data;
  sweep->parent = sweep->stack + stack;
  sweep->allowed = sweep->parent + node;
  sweep->path = (int *)(sweep->allowed + tables->groups);
  sweep->broods = sweep->path + levels;
  sweep->chosen = sweep->broods + levels;
  return true;
}

void sweep_close(Sweep *sweep) { budget_release(sweep->traversal->budget, &sweep->memory); }

SPECIALISED uint64_t ruled_out(const SweepTables *tables, int probes, int group,
                               const uint64_t *covered) {
  size_t first = (size_t)group * (size_t)probes;
  const uint64_t *blocked = tables->blocked + 256 * first;
  const int *bytes = tables->probe_bytes + first;
  uint64_t options = 0;
#pragma GCC unroll 8
  for (int probe = 0; probe < probes; probe++)
    options |= blocked[256 * probe + ((const uint8_t *)covered)[bytes[probe]]];
  return options;
}

SPECIALISED int first_open(const uint64_t *covered, int words) {
  if (words == 2)
    return ~covered[0] ? __builtin_ctzll(~covered[0]) : 64 + __builtin_ctzll(~covered[1]);
  int word = 0;
  while (word + 1 < words && covered[word] == UINT64_MAX)
    word++;
  return 64 * word + __builtin_ctzll(~covered[word]);
}

// Returns false if the option does not fit.
static bool take_given(Sweep *sweep, int input, uint64_t *covered, uint64_t *load) {
  const SweepTables *tables = sweep->tables;
  int place = tables->places[input];
  for (int i = 0; i < sweep->given; i++)
    if (sweep->chosen[i] == input)
      return true;
  bool fits = bits_have(sweep->allowed, place);
  for (int w = 0; w < tables->words; w++) {
    uint64_t items = tables->coverage[place * tables->words + w];
    fits &= !(covered[w] & items);
    covered[w] |= items;
  }
  *load += tables->quotas.steps[place];
  sweep->chosen[sweep->given++] = input;
  return fits && !quotas_are_broken(&tables->quotas, sweep->traversal, *load);
}

// The first node has one option, of an extra group, that covers nothing.
void sweep_start(Sweep *sweep, const Lit *given, int count) {
  const SweepTables *tables = sweep->tables;
  uint64_t *covered = sweep->stack + HEAD_WORDS, load = tables->quotas.start;
  memcpy(sweep->allowed, tables->members, sizeof(uint64_t) * (size_t)tables->groups);
  memset(covered, 0, sizeof(uint64_t) * (size_t)tables->words);
  for (int i = 0; i < count; i++) {
    int place = tables->places[lit_variable(given[i])];
    sweep->allowed[place / 64] &= ~((uint64_t)lit_is_negative(given[i]) << place % 64);
  }
  bool fits = true;
  sweep->given = sweep->depth = 0;
  for (int i = 0; i < count && fits; i++)
    fits = lit_is_negative(given[i]) || take_given(sweep, lit_variable(given[i]), covered, &load);
  *(SweepNode *)sweep->stack = (SweepNode){.fitting = 1, .load = load, .group = tables->groups};
  sweep->top = fits ? covered + tables->words : sweep->stack;
}

// The path begins with the first node and its option, which are none of the puzzle's.
static bool report(Sweep *sweep, int depth, int place, uint64_t load) {
  if (!quotas_are_met(&sweep->tables->quotas, load) ||
      (depth < sweep->traversal->prefix_depth && !traversal_enters(sweep->traversal, depth, true)))
    return true;
  sweep->path[depth + 1] = place;
  for (int level = 0; level < depth; level++)
    sweep->chosen[sweep->given + level] = sweep->tables->inputs[sweep->path[level + 2]];
  return sweep->traversal->on_answer(sweep->traversal->context, sweep->chosen,
                                     sweep->given + depth);
}

// Leaves the node's children at `top`. Returns the new top, or NULL if the visitor has had enough.
SPECIALISED uint64_t *expand(Sweep *sweep, const SweepTables *tables, SweepNode node,
                             const uint64_t *covered, uint64_t *top, int words, int probes) {
  const uint64_t *allowed = sweep->allowed;
  bool has_loads = tables->quotas.guards || tables->quotas.has_cost;
  for (uint64_t left = node.fitting; left; left &= left - 1) {
    int place = 64 * node.group + __builtin_ctzll(left);
    uint64_t load = has_loads ? node.load + tables->quotas.steps[place] : 0;
    if (has_loads && quotas_are_broken(&tables->quotas, sweep->traversal, load))
      continue;
    uint64_t *next = top + HEAD_WORDS;
    for (int w = 0; w < words; w++)
      next[w] = covered[w] | tables->coverage[place * words + w];
    int item = first_open(next, words);
    if (item == tables->primary) {
      if (!report(sweep, node.depth, place, load))
        return NULL;
      continue;
    }
    for (int group = tables->first_group[item], end = tables->first_group[item + 1];;) {
      uint64_t fitting = allowed[group] & ~ruled_out(tables, probes, group, next);
      *(SweepNode *)top = (SweepNode){fitting, load, group, place, node.depth + 1};
      top += fitting ? HEAD_WORDS + words : 0;
      if (++group == end)
        break;
      memmove(top + HEAD_WORDS, next, sizeof(uint64_t) * (size_t)words);
      next = top + HEAD_WORDS;
    }
  }
  return top;
}

// The nodes are charged afterwards, but the visitor's work as it is done.
typedef struct {
  uint64_t nodes, work;
} Allowance;

SPECIALISED Outcome run(Sweep *sweep, Allowance most, int words, int probes) {
  const SweepTables tables = *sweep->tables; // a copy, which no store can be taken to change
  uint64_t *top = sweep->top, nodes = 0, few[2], *covered = words <= 2 ? few : sweep->parent;
  while (top && top > sweep->stack && nodes < most.nodes && sweep->traversal->work < most.work) {
    top -= HEAD_WORDS + words;
    SweepNode node = *(SweepNode *)top;
    for (int w = 0; w < words; w++)
      covered[w] = top[HEAD_WORDS + w];
    sweep->path[sweep->depth = node.depth] = node.place;
    if (!traversal_enters(sweep->traversal, node.depth, false))
      continue;
    nodes += (uint64_t)__builtin_popcountll(node.fitting);
    uint64_t *brood = top;
    top = expand(sweep, &tables, node, covered, top, words, probes);
    sweep->broods[node.depth + 1] = top ? (int)(top - brood) : 0;
  }
  sweep->top = top ? top : sweep->stack;
  sweep->traversal->nodes += nodes;
  return !top ? OUTCOME_STOPPED : top == sweep->stack ? OUTCOME_DONE : OUTCOME_PAUSED;
}

SPECIALISED Outcome run_by_probes(Sweep *sweep, Allowance most, int words) {
  switch (sweep->tables->probes) {
  case 4: return run(sweep, most, words, 4);
  case 6: return run(sweep, most, words, 6);
  case 8: return run(sweep, most, words, 8);
  default: return run(sweep, most, words, sweep->tables->probes);
  }
}

Outcome sweep_run(Sweep *sweep, uint64_t work) {
  int words = sweep->tables->words;
  uint64_t cost = WORK_OF_A_NODE + WORK_OF_A_PROBE * (uint64_t)(sweep->tables->probes + words),
           before = sweep->traversal->nodes;
  Allowance most = {work / cost + 1, sweep->traversal->work + work};
  Outcome outcome = words == 1   ? run_by_probes(sweep, most, 1)
                    : words == 2 ? run_by_probes(sweep, most, 2)
                                 : run(sweep, most, words, sweep->tables->probes);
  sweep->traversal->work += (sweep->traversal->nodes - before + 1) * cost;
  return outcome;
}

// The nodes that wait lie on the stack by depth. Broods are measured in words.
double sweep_share(const Sweep *sweep) {
  int size = HEAD_WORDS + sweep->tables->words;
  const uint64_t *node = sweep->stack;
  double share = 0, scale = 1;
  for (int depth = 1; depth <= sweep->depth; depth++) {
    int done = sweep->broods[depth] / size - 1;
    scale /= done + 1;
    for (; node < sweep->top && ((const SweepNode *)node)->depth == depth; node += size)
      done--;
    share += scale * done;
  }
  return share;
}
