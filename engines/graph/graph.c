#include "engines/graph/graph.h"

enum { STATES_BETWEEN_POLLS = 256 };

// Offers the distance in graph->sum to a state.
static void relax(Graph *graph, const uint64_t *state, StateId parent) {
  Budget *budget = graph->space->budget;
  size_t known = graph->states.count, weights = graph->space->weights;
  StateId id = state_index_add(&graph->states, state);
  if (id == NO_STATE || !budget_grow(budget, &graph->vertices, (id + (size_t)1) * sizeof(Vertex)) ||
      !budget_grow(budget, &graph->distances, (id + (size_t)1) * weights * sizeof(int64_t)))
    return;
  if (id < known && queue_compare_keys(graph->sum.data, graph_distance(graph, id), weights) >= 0)
    return;
  graph_vertex(graph, id)->parent = parent;
  state_copy((uint64_t *)graph_distance(graph, id), graph->sum.data, weights);
  queue_push(&graph->queue, graph->sum.data, id);
}

static void expand(Graph *graph, StateId id, const int64_t *distance, Fence *fence) {
  Space *space = graph->space;
  size_t count = space_expand(space, state_index_get(&graph->states, id), 1),
         width = space->words + space->weights;
  if (fence)
    count = fence_keep(fence, space->successors.data.data, count, width, distance[fence->aim],
                       space->words + fence->aim);
  for (size_t i = 0; i < count; i++)
    state_index_prefetch(&graph->states, states_at(&space->successors, i, width));
  for (size_t i = 0; i < count && !space->budget->stop; i++) {
    const uint64_t *record = states_at(&space->successors, i, width);
    space_add_weights(space, distance, record + space->words, graph->sum.data);
    relax(graph, record, id);
  }
}

Graph graph_search(Space *space, GraphVisitor visitor) {
  Budget *budget = space->budget;
  Graph graph = {.space = space,
                 .states = {.budget = budget, .words = space->words},
                 .queue = {.budget = budget, .key_words = space->weights}};
  budget_grow(budget, &graph.sum, space->weights * sizeof(int64_t));
  for (size_t i = 0; i < space->starts.count && !budget->stop; i++) {
    if (visitor.start_distance)
      visitor.start_distance(visitor.context, states_at(&space->starts, i, space->words),
                             graph.sum.data);
    relax(&graph, states_at(&space->starts, i, space->words), NO_STATE);
  }
  const int64_t *distance;
  StateId id;
  for (size_t taken = 1; !budget->stop && (id = queue_pop(&graph.queue, &distance)) != NO_STATE;
       taken++) {
    Vertex *vertex = graph_vertex(&graph, id);
    if (vertex->settled)
      continue;
    if (!visitor.is_worthwhile(visitor.context, distance))
      break;
    vertex->settled = true;
    vertex->judgement = (uint8_t)space_judge(space, state_index_get(&graph.states, id));
    if (vertex->judgement == JUDGED_SOLVED)
      visitor.on_solved(visitor.context, id, state_index_get(&graph.states, id), distance);
    else if (vertex->judgement == JUDGED_OPEN)
      expand(&graph, id, distance, visitor.fence);
    if (taken % STATES_BETWEEN_POLLS == 0)
      budget_spent(budget);
  }
  queue_free(&graph.queue);
  return graph;
}

States graph_trail(const Graph *graph, StateId id) {
  States trail = {0};
  for (; id != NO_STATE; id = graph_vertex(graph, id)->parent)
    states_add(graph->space->budget, &trail, state_index_get(&graph->states, id), 1,
               graph->space->words);
  states_reverse(&trail, 0, graph->space->words);
  return trail;
}

void graph_free(Graph *graph) {
  Budget *budget = graph->space->budget;
  state_index_free(&graph->states);
  budget_release(budget, &graph->vertices);
  budget_release(budget, &graph->distances);
  budget_release(budget, &graph->sum);
}
