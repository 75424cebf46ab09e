#include "runtime/route/colours.h"

// Returns false if some step keeps its colour, or the steps out of cell 0 do not lead everywhere.
static bool paint(const RouteGraph *graph, int *queue, signed char *colours) {
  int count = 1;
  colours[0] = 1;
  for (int done = 0; done < count; done++)
    for (int arc = graph->firsts[queue[done]]; arc < graph->firsts[queue[done] + 1]; arc++) {
      int next = graph->arcs[arc].head;
      if (colours[next] == colours[queue[done]])
        return false;
      if (!colours[next])
        queue[count++] = next;
      colours[next] = (signed char)-colours[queue[done]];
    }
  return count == graph->cell_count;
}

static bool may_have(const Demands *demands, const Colours *colours, int first, int steps) {
  if (!range_has(demands->steps, steps) || !colours->may_start[first] ||
      !colours->may_end[first ^ steps % 2] || (demands->closed && steps % 2))
    return false;
  int track = steps + !demands->closed, entered[2], repeats = 0;
  entered[first] = (track + 1) / 2;
  entered[!first] = track / 2;
  for (int colour = 0; colour < 2; colour++)
    repeats +=
        entered[colour] > colours->cells[colour] ? entered[colour] - colours->cells[colour] : 0;
  return entered[0] >= colours->wanted[0] && entered[1] >= colours->wanted[1] &&
         repeats <= demands->repeats.high;
}

bool colours_rule_out(Pool *pool, const Demands *demands, Colours *colours) {
  int count = demands->graph->cell_count, *queue = POOL_ARRAY(pool, int, count);
  signed char *painted = POOL_ARRAY(pool, signed char, count + 1);
  if (!pool_is_whole(pool) || count < 2 || demands->steps.low > demands->steps.high ||
      !paint(demands->graph, queue, painted))
    return false;
  *colours = (Colours){0};
  for (int cell = 0; cell < count; cell++) {
    int colour = painted[cell] < 0;
    colours->cells[colour]++;
    colours->wanted[colour] += demands->must_visit[cell];
    colours->may_start[colour] |= demands->may_start[cell];
    colours->may_end[colour] |= demands->may_end[cell];
  }
  for (int steps = demands->steps.low; steps <= demands->steps.high; steps++)
    if (may_have(demands, colours, 0, steps) || may_have(demands, colours, 1, steps))
      return false;
  return true;
}
