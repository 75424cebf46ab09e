// Where every step changes colour, a route's track has as many cells of one colour as of the
// other, or one more. That alone rules out many tours.
#include "compiler/forms/route/domain.h"

// Of each colour.
typedef struct {
  int cells[2], wanted[2];
  bool may_start[2], may_end[2];
} Colours;

// Returns false if some step keeps its colour, or the steps out of cell 0 do not lead everywhere.
static bool paint(const RouteGraph *graph, Arena *arena, signed char *colours) {
  int *queue = NEW_ARRAY(arena, int, graph->cell_count), count = 1;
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

static const char *describe(const Demands *demands, const Colours *colours, Arena *arena) {
  Text text = {.arena = arena};
  text_add(&text, "each step changes the colour of its cell, ");
  if (demands->must_visit_count)
    text_add(&text, "it must visit %d cells of one colour and %d of the other, ",
             colours->wanted[0], colours->wanted[1]);
  bool has_ends =
      colours->may_start[0] != colours->may_start[1] && colours->may_end[0] != colours->may_end[1];
  if (demands->closed)
    text_add(&text, "and a closed route has as many of each, and an even number of steps");
  else if (has_ends)
    text_add(&text, "and its ends are of %s",
             colours->may_start[0] == colours->may_end[0] ? "one colour" : "different colours");
  else
    text_add(&text, "and that fits no number of steps that it may have");
  return text_string(&text);
}

const char *route_wrong_colours(const RouteDomain *domain, Arena *arena) {
  const Demands *demands = &domain->demands;
  int count = demands->graph->cell_count;
  signed char *painted = NEW_ARRAY(arena, signed char, count + 1);
  if (count < 2 || demands->steps.low > demands->steps.high ||
      !paint(demands->graph, arena, painted))
    return NULL;
  Colours colours = {0};
  for (int cell = 0; cell < count; cell++) {
    int colour = painted[cell] < 0;
    colours.cells[colour]++;
    colours.wanted[colour] += demands->must_visit[cell];
    colours.may_start[colour] |= demands->may_start[cell];
    colours.may_end[colour] |= demands->may_end[cell];
  }
  for (int steps = demands->steps.low; steps <= demands->steps.high; steps++)
    if (may_have(demands, &colours, 0, steps) || may_have(demands, &colours, 1, steps))
      return NULL;
  return describe(demands, &colours, arena);
}
