#include "engines/graph/ways.h"

enum { STEPS_BETWEEN_POLLS = 256 };

static Budget *budget_of(const Ways *ways) { return ways->graph->space->budget; }
static size_t first_move(const Ways *ways, size_t id) {
  return ((const size_t *)ways->firsts.data)[id];
}
static StateId target_of(const Ways *ways, size_t move) {
  return ((const StateId *)ways->targets.data)[move];
}

static bool goes_on(const Ways *ways, size_t step) {
  return !(step % STEPS_BETWEEN_POLLS == 0 ? budget_spent(budget_of(ways))
                                           : budget_of(ways)->stop != STOP_NONE);
}

static size_t add_moves_from(Ways *ways, StateId id, size_t moves) {
  Graph *graph = ways->graph;
  Space *space = graph->space;
  size_t count = space_expand(space, state_index_get(&graph->states, id), 1);
  if (!budget_grow(space->budget, &ways->targets, (moves + count) * sizeof(StateId)))
    return moves;
  for (size_t i = 0; i < count; i++) {
    const uint64_t *record = states_at(&space->successors, i, space->words + space->weights);
    StateId target = state_index_find(&graph->states, record);
    space_add_weights(space, graph_distance(graph, id), record + space->words, graph->sum.data);
    if (target == NO_STATE || !graph_vertex(graph, target)->settled ||
        queue_compare_keys(graph->sum.data, graph_distance(graph, target), space->weights) != 0)
      continue;
    ((StateId *)ways->targets.data)[moves++] = target;
    ((uint64_t *)ways->unseen.data)[target]++;
  }
  return moves;
}

// Kahn's algorithm. Its queue holds each state after all that lead to it, in rounds.
static void count_in_order(Ways *ways, StateId *queue) {
  uint64_t *unseen = ways->unseen.data;
  size_t tail = 0;
  for (StateId id = 0; id < ways->graph->space->starts.count; id++)
    if (tallies_add_one(&ways->plays, id) && unseen[id] == 0)
      queue[tail++] = id;
  for (size_t head = 0, round_end = tail; head < tail && goes_on(ways, head); head++) {
    if (head == round_end) {
      ways->longest++;
      round_end = tail;
    }
    for (size_t move = first_move(ways, queue[head]);
         move < first_move(ways, queue[head] + (size_t)1); move++) {
      mpz_t plays;
      StateId target = target_of(ways, move);
      if (tallies_add(&ways->plays, target, tallies_view(&ways->plays, queue[head], plays)) &&
          --unseen[target] == 0)
        queue[tail++] = target;
    }
  }
}

Ways ways_count(Graph *graph) {
  Budget *budget = graph->space->budget;
  Ways ways = {.graph = graph, .plays = {.budget = budget}};
  size_t count = graph->states.count, moves = 0;
  Growable queue = {0};
  if (budget_grow(budget, &ways.firsts, (count + 1) * sizeof(size_t)) &&
      budget_grow(budget, &ways.unseen, count * sizeof(uint64_t)) &&
      budget_grow(budget, &queue, count * sizeof(StateId)))
    for (StateId id = 0; id < count && goes_on(&ways, id); id++) {
      if (graph_vertex(graph, id)->settled && graph_vertex(graph, id)->judgement == JUDGED_OPEN)
        moves = add_moves_from(&ways, id, moves);
      ((size_t *)ways.firsts.data)[id + 1] = moves;
    }
  if (queue.data && !budget->stop)
    count_in_order(&ways, queue.data);
  budget_release(budget, &queue);
  return ways;
}

static bool repeats_earlier_move(const Ways *ways, StateId from, size_t move) {
  for (size_t earlier = first_move(ways, from); earlier < move; earlier++)
    if (target_of(ways, earlier) == target_of(ways, move))
      return true;
  return false;
}

static bool extend_trail(const Ways *ways, States *trail, StateId id) {
  return states_add(budget_of(ways), trail, state_index_get(&ways->graph->states, id), 1,
                    ways->graph->space->words);
}

typedef struct {
  uint64_t id, next_move;
  uint64_t found_before; // plays visited when it was entered
} Step;

typedef struct {
  Ways *ways;
  const bool *wanted;
  TrailVisitor *visit;
  void *context;
  States steps, trail;
  bool *barren; // by state: known to lead to no wanted one
  uint64_t found;
} Lister;

// Returns whether to go on.
static bool enter(Lister *lister, StateId id) {
  if (lister->barren[id] || ways_are_endless(lister->ways, id))
    return true;
  Step step = {id, first_move(lister->ways, id), lister->found};
  if (!states_add(budget_of(lister->ways), &lister->steps, &step.id, 1,
                  sizeof step / sizeof step.id) ||
      !extend_trail(lister->ways, &lister->trail, id))
    return false;
  lister->found += lister->wanted[id];
  return !lister->wanted[id] || lister->visit(lister->context, &lister->trail);
}

static bool list_from(Lister *lister, StateId start) {
  bool more = enter(lister, start);
  for (size_t turns = 0; more && lister->steps.count;
       more = more && goes_on(lister->ways, ++turns)) {
    Step *step = (Step *)lister->steps.data.data + lister->steps.count - 1;
    size_t move = step->next_move++;
    if (move == first_move(lister->ways, step->id + 1)) {
      lister->barren[step->id] = lister->found == step->found_before;
      lister->steps.count--;
      lister->trail.count--;
    } else if (!repeats_earlier_move(lister->ways, (StateId)step->id, move)) {
      more = enter(lister, target_of(lister->ways, move));
    }
  }
  return more;
}

void ways_list(Ways *ways, const bool *wanted, TrailVisitor *visit, void *context) {
  Growable barren = {0};
  bool more = budget_grow(budget_of(ways), &barren, ways->graph->states.count);
  Lister lister = {
      .ways = ways, .wanted = wanted, .visit = visit, .context = context, .barren = barren.data};
  for (StateId start = 0; more && start < ways->graph->space->starts.count; start++)
    more = list_from(&lister, start);
  budget_release(budget_of(ways), &barren);
  budget_release(budget_of(ways), &lister.steps.data);
  budget_release(budget_of(ways), &lister.trail.data);
}

// One way of reaching a state.
typedef struct {
  uint64_t id, previous;
} Arrival;

static const uint64_t NO_ARRIVAL = UINT64_MAX;

static bool visit_arrival(const Ways *ways, const States *arrivals, uint64_t last,
                          TrailVisitor *visit, void *context) {
  States trail = {0};
  for (const Arrival *all = arrivals->data.data; last != NO_ARRIVAL; last = all[last].previous)
    extend_trail(ways, &trail, (StateId)all[last].id);
  states_reverse(&trail, 0, ways->graph->space->words);
  bool more = !budget_of(ways)->stop && visit(context, &trail);
  budget_release(budget_of(ways), &trail.data);
  return more;
}

// A breadth-first search that lets each state be reached `most` times.
void ways_sample(Ways *ways, const bool *wanted, uint32_t most, TrailVisitor *visit,
                 void *context) {
  Budget *budget = budget_of(ways);
  Growable visits = {0};
  States arrivals = {0};
  budget_grow(budget, &visits, ways->graph->states.count * sizeof(uint32_t));
  for (uint64_t start = 0; start < ways->graph->space->starts.count; start++)
    states_add(budget, &arrivals, &(Arrival){start, NO_ARRIVAL}.id, 1, 2);
  for (uint64_t head = 0; head < arrivals.count && goes_on(ways, head); head++) {
    StateId id = (StateId)((const Arrival *)arrivals.data.data)[head].id;
    if (wanted[id] && !visit_arrival(ways, &arrivals, head, visit, context))
      break;
    for (size_t move = first_move(ways, id); move < first_move(ways, id + (size_t)1); move++) {
      uint32_t *count = (uint32_t *)visits.data + target_of(ways, move);
      if (*count < most && !repeats_earlier_move(ways, id, move))
        *count += states_add(budget, &arrivals, &(Arrival){target_of(ways, move), head}.id, 1, 2);
    }
  }
  budget_release(budget, &visits);
  budget_release(budget, &arrivals.data);
}

void ways_free(Ways *ways) {
  budget_release(budget_of(ways), &ways->firsts);
  budget_release(budget_of(ways), &ways->targets);
  budget_release(budget_of(ways), &ways->unseen);
  tallies_free(&ways->plays);
}
