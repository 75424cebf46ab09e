#include "runtime/arrangements/sweep.h"

#include <string.h>

#define SPECIALISED static inline __attribute__((always_inline))

enum { WORK_OF_A_NODE = 4, WORK_OF_A_PROBE = 1 };

bool sweep_open(Sweep *sweep, const SweepTables *tables, Hunt *hunt) {
  size_t levels = (size_t)tables->primary + 2, words = levels * (size_t)tables->words;
  *sweep = (Sweep){.tables = tables, .hunt = hunt};
  if (!budget_grow(hunt->budget, &sweep->memory,
                   levels * (sizeof(SweepFrame) + sizeof(int)) +
                       (words + (size_t)tables->groups) * sizeof(uint64_t)))
    return false;
  sweep->frames = sweep->memory.data;
  sweep->covered = (uint64_t *)(sweep->frames + levels);
  sweep->allowed = sweep->covered + words;
  sweep->chosen = (int *)(sweep->allowed + tables->groups);
  return true;
}

void sweep_close(Sweep *sweep) { budget_release(sweep->hunt->budget, &sweep->memory); }

SPECIALISED uint64_t fitting(const Sweep *sweep, int group, const uint64_t *covered) {
  const SweepTables *tables = sweep->tables;
  size_t first = (size_t)group * (size_t)tables->probes;
  const uint64_t *blocked = tables->blocked + 256 * first;
  uint64_t ruled_out = 0;
  for (int probe = 0; probe < tables->probes; probe++, blocked += 256)
    ruled_out |= blocked[((const uint8_t *)covered)[tables->probe_bytes[first + probe]]];
  return sweep->allowed[group] & ~ruled_out;
}

SPECIALISED int first_open(const uint64_t *covered, int words) {
  int word = 0;
  while (word + 1 < words && covered[word] == UINT64_MAX)
    word++;
  return 64 * word + __builtin_ctzll(~covered[word]);
}

// Returns false if the option does not fit.
static bool take_given(Sweep *sweep, int input, uint64_t *load) {
  const SweepTables *tables = sweep->tables;
  int place = tables->places[input];
  for (int i = 0; i < sweep->given; i++)
    if (sweep->chosen[i] == input)
      return true;
  bool fits = sweep->allowed[place / 64] >> place % 64 & 1;
  for (int w = 0; w < tables->words; w++) {
    uint64_t items = tables->coverage[place * tables->words + w];
    fits &= !(sweep->covered[w] & items);
    sweep->covered[w] |= items;
  }
  *load += tables->quotas.steps[place];
  sweep->chosen[sweep->given++] = input;
  return fits && !(*load & tables->quotas.guards);
}

// The first frame tries one option, of an extra group, that covers nothing.
void sweep_start(Sweep *sweep, const Lit *given, int count) {
  const SweepTables *tables = sweep->tables;
  memcpy(sweep->allowed, tables->members, sizeof(uint64_t) * (size_t)tables->groups);
  memset(sweep->covered, 0, sizeof(uint64_t) * (size_t)tables->words);
  for (int i = 0; i < count; i++) {
    int place = tables->places[lit_variable(given[i])];
    sweep->allowed[place / 64] &= ~((uint64_t)lit_is_negative(given[i]) << place % 64);
  }
  uint64_t load = tables->quotas.start;
  bool fits = true;
  sweep->given = sweep->depth = 0;
  for (int i = 0; i < count && fits; i++)
    fits = lit_is_negative(given[i]) || take_given(sweep, lit_variable(given[i]), &load);
  sweep->frames[0] =
      (SweepFrame){.left = fits, .load = load, .group = tables->groups, .end = tables->groups + 1};
}

static bool report(Sweep *sweep, int depth) {
  for (int level = 1; level <= depth; level++)
    sweep->chosen[sweep->given + level - 1] = sweep->tables->inputs[sweep->frames[level].place];
  return sweep->hunt->on_answer(sweep->hunt->context, sweep->chosen, sweep->given + depth);
}

SPECIALISED Outcome run(Sweep *sweep, uint64_t *nodes_left, int words) {
  const SweepTables *tables = sweep->tables;
  SweepFrame *frame = sweep->frames + sweep->depth;
  uint64_t *covered = sweep->covered + sweep->depth * words, nodes = *nodes_left;
  Outcome outcome = HUNT_PAUSED;
  while (nodes && outcome == HUNT_PAUSED) {
    if (!frame->left) {
      if (frame->group + 1 < frame->end) {
        frame->left = fitting(sweep, ++frame->group, covered);
      } else if (frame == sweep->frames) {
        outcome = HUNT_DONE;
      } else {
        frame--;
        covered -= words;
      }
      continue;
    }
    nodes--;
    int place = frame->place = 64 * frame->group + __builtin_ctzll(frame->left);
    frame->left &= frame->left - 1;
    uint64_t load = frame->load + tables->quotas.steps[place], *next = covered + words;
    for (int w = 0; w < words; w++)
      next[w] = covered[w] | tables->coverage[place * words + w];
    int item = first_open(next, words), depth = (int)(frame - sweep->frames);
    if (load & tables->quotas.guards || !hunt_enters(sweep->hunt, depth, item == tables->primary))
      continue;
    if (item == tables->primary) {
      if (quotas_are_met(&tables->quotas, load) && !report(sweep, depth))
        outcome = HUNT_STOPPED;
      continue;
    }
    int group = tables->first_group[item], end = tables->first_group[item + 1];
    frame[1] = (SweepFrame){fitting(sweep, group, next), load, group, end, -1, item};
    bool descends = frame[1].left || group + 1 < end;
    frame += descends;
    covered += descends ? words : 0;
  }
  sweep->depth = (int)(frame - sweep->frames);
  *nodes_left = nodes;
  return outcome;
}

Outcome sweep_run(Sweep *sweep, uint64_t work) {
  int words = sweep->tables->words;
  uint64_t cost = WORK_OF_A_NODE + WORK_OF_A_PROBE * (uint64_t)(sweep->tables->probes + words),
           nodes = work / cost + 1, left = nodes;
  Outcome outcome = words == 1   ? run(sweep, &left, 1)
                    : words == 2 ? run(sweep, &left, 2)
                                 : run(sweep, &left, words);
  sweep->hunt->nodes += nodes - left;
  sweep->hunt->work += (nodes - left) * cost;
  return outcome;
}

double sweep_share(const Sweep *sweep) {
  const SweepTables *tables = sweep->tables;
  double share = 0, scale = 1;
  for (int level = 1; level <= sweep->depth; level++) {
    const SweepFrame *frame = &sweep->frames[level];
    int all = 0, tried = 0;
    for (int group = tables->first_group[frame->item]; group < frame->end; group++)
      for (uint64_t fit = fitting(sweep, group, sweep->covered + level * tables->words); fit;
           fit &= fit - 1, all++)
        tried += 64 * group + __builtin_ctzll(fit) < frame->place;
    scale /= all ? all : 1;
    share += scale * tried;
  }
  return share;
}
