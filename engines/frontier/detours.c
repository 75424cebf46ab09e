#include "engines/frontier/detours.h"

typedef struct {
  KeyField field;
  int busy_until; // a rank
} Counter;

typedef struct {
  Arena *arena;
  const RouteGraph *graph;
  const int *ranks;
  KeyField *next;
  SquareSteps *steps;
  LIST(Counter) counters;
} Plan;

static KeyField take_counter(Plan *plan, int from, int until) {
  int free = 0;
  while (free < plan->counters.count && plan->counters.items[free].busy_until >= from)
    free++;
  if (free == plan->counters.count)
    PUSH(plan->arena, plan->counters, (Counter){.field = key_add_field(plan->next, 2)});
  plan->counters.items[free].busy_until = until;
  return plan->counters.items[free].field;
}

// The cells go round it, and the first is the earliest. Each edge is decided by its earlier end.
static void add_square(Plan *plan, const int cells[4]) {
  int arcs[4], ranks[4], last = 0;
  for (int i = 0; i < 4; i++) {
    int a = cells[i], b = cells[(i + 1) % 4], is_onward = plan->ranks[a] < plan->ranks[b];
    arcs[i] = graph_arc_between(plan->graph, is_onward ? a : b, is_onward ? b : a);
    ranks[i] = plan->ranks[is_onward ? a : b];
    last = ranks[i] > last ? ranks[i] : last;
  }
  KeyField taken = take_counter(plan, ranks[0], last);
  for (int i = 0; i < 4; i++) {
    SquareStep step = {taken, {arcs[i], arcs[i]}, 0};
    bool is_first = true;
    for (int j = 0; j < 4; j++) {
      step.left += ranks[j] > ranks[i];
      step.arcs[1] = ranks[j] == ranks[i] ? arcs[j] : step.arcs[1];
      is_first &= j >= i || ranks[j] != ranks[i];
    }
    if (is_first)
      PUSH(plan->arena, plan->steps[ranks[i]], step);
  }
}

static void add_squares_between(Plan *plan, int cell, int left, int right) {
  const RouteGraph *graph = plan->graph;
  const int *ranks = plan->ranks;
  for (int arc = graph->firsts[left]; arc < graph->firsts[left + 1]; arc++) {
    int far = graph->arcs[arc].head;
    if (ranks[left] > ranks[cell] && ranks[right] > ranks[cell] && ranks[far] > ranks[cell] &&
        far != left && far != right && graph_arc_between(graph, far, right) != NO_ARC)
      add_square(plan, (int[]){cell, left, far, right});
  }
}

const SquareSteps *detours_plan(Arena *arena, const RouteGraph *graph, const CellOrder *order,
                                KeyField *next) {
  Plan plan = {arena, graph, order->ranks, next,
               .steps = NEW_ARRAY(arena, SquareSteps, graph->cell_count)};
  for (int rank = 0; rank < graph->cell_count && next->word < MOST_KEY_WORDS; rank++)
    for (int cell = order->cells[rank], a = graph->firsts[cell]; a < graph->firsts[cell + 1]; a++)
      for (int b = graph->firsts[cell]; b < a; b++)
        add_squares_between(&plan, cell, graph->arcs[a].head, graph->arcs[b].head);
  return plan.steps;
}

// A count that can no longer reach three is forgotten, so that more states are alike.
bool detours_count(SquareSteps steps, uint64_t *key, int first, int second) {
  for (int i = 0; i < steps.count; i++) {
    const SquareStep *step = &steps.items[i];
    int taken = (int)key_get(key, MOST_KEY_WORDS, &step->taken) +
                (first == step->arcs[0] || first == step->arcs[1]) +
                (second == step->arcs[0] || second == step->arcs[1]);
    if (taken >= 3)
      return false;
    key_set(key, MOST_KEY_WORDS, &step->taken, taken + step->left >= 3 ? (uint64_t)taken : 0);
  }
  return true;
}
