#include "engines/steps/subsets.h"

#include <string.h>

// A small set is counted again sooner than it is fetched.
enum { FEWEST_REMEMBERED = 12, MOST_CACHE_BITS = 22, CELL_BITS = 6 };

typedef struct {
  uint64_t left;
  uint64_t count_and_cell;
} Memory;

struct Subsets {
  RouteJob *job;
  uint64_t neighbours[64];
  uint64_t allowed[65]; // by the number of cells left: those that may be next
  uint64_t ends;        // for which the cache holds
  uint64_t nodes;
  Memory *cache;
  int cache_bits;
};

static uint64_t as_word(const bool *cells, int count) {
  uint64_t word = 0;
  for (int cell = 0; cell < count; cell++)
    word |= (uint64_t)(!cells || cells[cell]) << cell;
  return word;
}

static uint64_t neighbours_of(const Subsets *subsets, uint64_t cells) {
  uint64_t reached = 0;
  for (; cells; cells &= cells - 1)
    reached |= subsets->neighbours[__builtin_ctzll(cells)];
  return reached;
}

// A waypoint rules out its cell everywhere else, and the cells too far from it before.
static void spread_waypoints(Subsets *subsets, const Demands *demands) {
  int cells = demands->graph->cell_count;
  uint64_t *allowed = subsets->allowed;
  for (int place = 0; place < cells; place++)
    allowed[cells - place] =
        as_word(place < demands->track.count ? demands->track.cells[place] : NULL, cells);
  for (int left = 1; left < cells; left++)
    for (int other = 1; __builtin_popcountll(allowed[left]) == 1 && other < cells; other++)
      allowed[other] &= other == left ? UINT64_MAX : ~allowed[left];
  allowed[1] &= demands->closed ? UINT64_MAX : as_word(demands->may_end, cells);
  for (int left = 2; left < cells; left++)
    allowed[left] &= neighbours_of(subsets, allowed[left - 1]);
}

static bool suits(const RouteJob *job) {
  const Demands *demands = job->trace->demands;
  const RouteGraph *graph = demands->graph;
  int steps = graph->cell_count - 1 + demands->closed;
  return job->census && job->remembers && !job->trace->filter && graph->cell_count <= 64 &&
         graph->cell_count > 3 && graph->is_two_way && demands_a_tour(demands) &&
         demands_are_local(demands) && demands_ignore_turns(demands) &&
         !(job->needs_moves && graph_rides(graph)) && !demands->must_use &&
         demands->region_count == 0 && demands->track.count <= graph->cell_count &&
         range_has(demands->steps, steps) && range_has(demands->moves, steps) &&
         range_has(demands->repeats, 0);
}

Subsets *subsets_new(Pool *pool, RouteJob *job) {
  Subsets *subsets = suits(job) ? POOL_ARRAY(pool, Subsets, 1) : NULL;
  if (!subsets)
    return NULL;
  const RouteGraph *graph = job->trace->graph;
  int bits = graph->cell_count / 2 < MOST_CACHE_BITS ? graph->cell_count / 2 : MOST_CACHE_BITS;
  while (bits > 2 && !budget_affords(job->budget, 2 * sizeof(Memory) << bits))
    bits--;
  *subsets = (Subsets){
      .job = job, .cache = POOL_ARRAY(pool, Memory, (size_t)1 << bits), .cache_bits = bits};
  for (int arc = 0; arc < graph->arc_count; arc++)
    subsets->neighbours[graph->arcs[arc].tail] |= (uint64_t)1 << graph->arcs[arc].head;
  spread_waypoints(subsets, job->trace->demands);
  return subsets->cache ? subsets : NULL;
}

static uint64_t count_remembered(Subsets *subsets, int at, uint64_t left, uint64_t ends, int size);

// `left` has `size` cells, and the tour is known to finish on one of `ends`. A step that is forced
// is taken in the loop, and not by a call.
static uint64_t count_on(Subsets *subsets, int at, uint64_t left, uint64_t ends, int size) {
  const uint64_t *neighbours = subsets->neighbours;
  for (uint64_t count = 0;; size--) {
    uint64_t next = neighbours[at] & left, weak = 0;
    subsets->nodes++;
    if (size == 1)
      return count + ((next & ends & subsets->allowed[1]) != 0);
    for (uint64_t rest = next; rest; rest &= rest - 1) {
      uint64_t exits = neighbours[__builtin_ctzll(rest)] & left;
      if (!exits)
        return count;
      weak |= exits & (exits - 1) ? 0 : rest & -rest;
    }
    uint64_t urgent = weak & ~ends, others = weak & (weak - 1);
    if ((urgent & (urgent - 1)) || (others & (others - 1)))
      return count;
    next = (urgent ? urgent : others ? weak : next) & subsets->allowed[size];
    next &= ends & (ends - 1) ? UINT64_MAX : ~ends;
    if (!next)
      return count;
    for (;; next &= next - 1) {
      uint64_t step = next & -next, stranded = weak & ~step;
      uint64_t then = stranded ? stranded : ends & ~step;
      at = __builtin_ctzll(step);
      if (step == next && size <= FEWEST_REMEMBERED) {
        left ^= step;
        ends = then;
        break;
      }
      count += (size > FEWEST_REMEMBERED ? count_remembered : count_on)(subsets, at, left ^ step,
                                                                        then, size - 1);
      if (step == next)
        return count;
    }
  }
}

// Work is spent here, so it cannot go uncounted for long. A count has 58 bits, of which a sum of
// up to 64 cannot overflow a word.
static uint64_t count_remembered(Subsets *subsets, int at, uint64_t left, uint64_t ends, int size) {
  uint64_t hash = (left ^ left >> 29 ^ (uint64_t)at << 40) * 0x9e3779b97f4a7c15;
  Memory *memory = &subsets->cache[hash >> (64 - subsets->cache_bits)];
  if (memory->left == left && (memory->count_and_cell & 63) == (uint64_t)at)
    return memory->count_and_cell >> CELL_BITS;
  bool goes_on = job_spend(subsets->job, subsets->nodes + 1);
  subsets->nodes = 0;
  uint64_t count = goes_on ? count_on(subsets, at, left, ends, size) : 0;
  if (count >> (64 - CELL_BITS))
    budget_stop(subsets->job->budget, STOP_TOO_LARGE,
                "there are too many tours to count by search");
  *memory = (Memory){left, count << CELL_BITS | (uint64_t)at};
  return count;
}

void subsets_count(Subsets *subsets, uint64_t weight) {
  const Trace *trace = subsets->job->trace;
  const Demands *demands = trace->demands;
  int cells = trace->graph->cell_count, home = trace->marks[0].cell;
  uint64_t ends = demands->closed ? subsets->neighbours[home] : as_word(demands->may_end, cells);
  uint64_t left = 0;
  for (int cell = 0; cell < cells; cell++) {
    if (trace->barred[cell] && !trace->visits[cell])
      return;
    left |= (uint64_t)!trace->visits[cell] << cell;
  }
  if (subsets->ends && subsets->ends != ends)
    memset(subsets->cache, 0, sizeof(Memory) << subsets->cache_bits);
  subsets->ends = ends;
  uint64_t count = demands->closed && !demands->may_end[home]
                       ? 0
                       : count_on(subsets, trace_end(trace)->cell, left, ends & left,
                                  __builtin_popcountll(left));
  job_count(subsets->job, cells - 1 + demands->closed, &count, 1, weight);
}
