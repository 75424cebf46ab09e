#include "engines/transfer/partition.h"

#include <string.h>

#include "compiler/middle/term/structure.h"

typedef struct {
  int first, last; // steps
  int place;
  Function is_member;
} Vertex;

static int step_or_start(const Diagrams *diagrams, Function function) {
  return function.node ? diagram_step(diagrams, function) : 0;
}

static int later(int a, int b) { return a > b ? a : b; }

// The events name vertices at first. One that is always a member enters with its first link.
static void list_joins(Partition *partition, Steps *steps, int number, Vertex *vertices) {
  const Term *network = steps->survey->networks.items[number];
  const Diagrams *diagrams = partition->diagrams;
  for (int i = 0; i < network_link_count(network); i++) {
    Link link = network_link(network, i);
    Function open = steps_operand(steps, number, network_size(network) + i);
    Vertex *ends[] = {&vertices[link.a], &vertices[link.b]};
    if (diagram_is_false(open) || diagram_is_false(ends[0]->is_member) ||
        diagram_is_false(ends[1]->is_member))
      continue;
    int step =
        later(step_or_start(diagrams, open), later(step_or_start(diagrams, ends[0]->is_member),
                                                   step_or_start(diagrams, ends[1]->is_member)));
    for (int end = 0; end < 2; end++) {
      ends[end]->first = step < ends[end]->first ? step : ends[end]->first;
      ends[end]->last = later(ends[end]->last, step);
    }
    PUSH(diagrams->arena, partition->events[step],
         (NetworkEvent){EVENT_JOIN, link.a, link.b, open});
  }
}

static void give_places(Partition *partition, Vertex *vertices, Rows entering, Rows leaving) {
  Arena *arena = partition->diagrams->arena;
  Ints vacant = {0};
  for (int step = 0; step < entering.count; step++) {
    NetworkEvents joins = partition->events[step], events = {0};
    for (const int *v = row_begin(entering, step); v < row_end(entering, step); v++) {
      vertices[*v].place = vacant.count ? vacant.items[--vacant.count] : partition->places++;
      PUSH(arena, events,
           (NetworkEvent){EVENT_ENTER, vertices[*v].place, 0, vertices[*v].is_member});
    }
    for (int i = 0; i < joins.count; i++)
      PUSH(arena, events,
           (NetworkEvent){EVENT_JOIN, vertices[joins.items[i].place].place,
                          vertices[joins.items[i].other].place, joins.items[i].when});
    for (const int *v = row_begin(leaving, step); v < row_end(leaving, step); v++) {
      PUSH(arena, events, (NetworkEvent){EVENT_LEAVE, vertices[*v].place, 0, diagram_constant(1)});
      PUSH(arena, vacant, vertices[*v].place);
    }
    partition->events[step] = events;
  }
}

Partition partition_new(Steps *steps, int network) {
  const Diagrams *diagrams = &steps->diagrams;
  Arena *arena = diagrams->arena;
  int size = network_size(steps->survey->networks.items[network]);
  Partition partition = {diagrams, .events = NEW_ARRAY(arena, NetworkEvents, diagrams->steps),
                         .is_tree = steps->survey->is_tree[network]};
  Vertex *vertices = NEW_ARRAY(arena, Vertex, size);
  for (int v = 0; v < size; v++) {
    Function member = steps_operand(steps, network, v);
    vertices[v] =
        (Vertex){diagram_step(diagrams, member), step_or_start(diagrams, member), 0, member};
  }
  list_joins(&partition, steps, network, vertices);
  RowBuilder entering = {.arena = arena}, leaving = {.arena = arena};
  for (int v = 0; v < size; v++)
    if (!diagram_is_false(vertices[v].is_member)) {
      rows_add(&entering, vertices[v].first < diagrams->steps ? vertices[v].first : 0, v);
      rows_add(&leaving, vertices[v].last, v);
    }
  give_places(&partition, vertices, rows_finish(arena, &entering, diagrams->steps),
              rows_finish(arena, &leaving, diagrams->steps));
  partition.fields = NEW_ARRAY(arena, BitField, partition.places);
  partition.labels = NEW_ARRAY(arena, int, partition.places);
  partition.numbers = NEW_ARRAY(arena, int, 2 * partition.places + 1);
  return partition;
}

static bool join(const Partition *partition, int a, int b) {
  int *labels = partition->labels;
  for (int i = 0; a && b && a != b && i < partition->places; i++)
    labels[i] = labels[i] == a ? b : labels[i];
  return a != b || !partition->is_tree;
}

// Returns false if it closes a component beside another.
static bool leave(const Partition *partition, int place, uint64_t *state) {
  int *labels = partition->labels, label = labels[place], others = 0;
  labels[place] = 0;
  for (int i = 0; label && i < partition->places; i++) {
    if (labels[i] == label)
      return true;
    others |= labels[i];
  }
  if (label)
    field_set(partition->closed, state, 1);
  return !others;
}

static void store(const Partition *partition, uint64_t *state) {
  int *numbers = partition->numbers, count = 0;
  memset(numbers, 0, sizeof(int) * (size_t)(2 * partition->places + 1));
  for (int i = 0; i < partition->places; i++) {
    int label = partition->labels[i];
    bool is_new = label && !numbers[label];
    count += is_new;
    numbers[label] = is_new ? count : numbers[label];
    field_set(partition->fields[i], state, (uint64_t)numbers[label]);
  }
}

static bool heed_event(const Partition *partition, const NetworkEvent *event, uint64_t *state) {
  int *labels = partition->labels;
  switch (event->kind) {
  case EVENT_JOIN: return join(partition, labels[event->place], labels[event->other]);
  case EVENT_LEAVE: return leave(partition, event->place, state);
  default:
    labels[event->place] = partition->places + 1 + event->place;
    return !field_get(partition->closed, state);
  }
}

bool partition_advance(const Partition *partition, int step, int way, uint64_t *state) {
  NetworkEvents events = partition->events[step];
  if (!events.count)
    return true;
  for (int i = 0; i < partition->places; i++)
    partition->labels[i] = (int)field_get(partition->fields[i], state);
  for (const NetworkEvent *event = events.items; event < events.items + events.count; event++)
    if (diagram_after(partition->diagrams, event->when, step, way).offset &&
        !heed_event(partition, event, state))
      return false;
  store(partition, state);
  return true;
}
