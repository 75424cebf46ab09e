#include "engines/features/hauls.h"

#include <string.h>

enum { WORK_TO_FLOOD = 8, WORK_TO_SURVEY = 14, WORK_TO_HAUL = 45 };

Hauler *hauler_new(Arena *arena, const Transport *transport) {
  Hauler *hauler = NEW(arena, Hauler);
  hauler->transport = transport;
  hauler->hauls = NEW_ARRAY(arena, Haul, 2 * transport->shift_count + MOST_PLACES);
  for (int place = 0; place < MOST_PLACES; place++) {
    hauler->latest[place] = -1;
    if (domain_has(&transport->stands, place))
      PUSH(arena, hauler->stands, (uint16_t)place);
  }
  return hauler;
}

int hauler_flood(Hauler *hauler, const uint8_t *holds, int stand, bool region[MOST_PLACES]) {
  const int *firsts = hauler->transport->steps.firsts;
  const uint16_t *ends = hauler->transport->steps.ends;
  uint16_t queue[MOST_PLACES];
  int count = 1, least = stand;
  memset(region, 0, (size_t)hauler->transport->places);
  region[queue[0] = (uint16_t)stand] = true;
  for (int head = 0; head < count; head++) {
    int from = queue[head];
    least = from < least ? from : least;
    for (int i = firsts[from], end = firsts[from + 1]; i < end; i++) {
      int to = ends[i];
      if (!(holds[to] | region[to]))
        region[queue[count++] = (uint16_t)to] = true;
    }
  }
  hauler->work += (uint64_t)count * WORK_TO_FLOOD;
  return least;
}

// Returns the least order that its subtree has a step to.
static int visit(Hauler *hauler, int place, int parent, int root) {
  const StepTable *steps = &hauler->transport->steps;
  Vertex *vertex = &hauler->vertices[place];
  int order = ++hauler->visited, low = order;
  *vertex = (Vertex){.order = (uint16_t)order, .root = (uint16_t)root, .parent = (uint16_t)parent};
  for (int i = steps->firsts[place], end = steps->firsts[place + 1]; i < end; i++) {
    int next = steps->ends[i];
    if (hauler->holds[next])
      continue;
    Vertex *child = &hauler->vertices[next];
    int reached = child->order;
    if (!reached && (reached = visit(hauler, next, place, root)) >= order) {
      child->is_cut_off = true;
      vertex->cuts++;
      vertex->cut_size += child->size;
    }
    low = reached < low ? reached : low;
  }
  vertex->size = (uint16_t)(hauler->visited - order + 1);
  return low;
}

void hauler_clear(Hauler *hauler) {
  while (hauler->count)
    hauler->latest[hauler->hauls[--hauler->count].place] = -1;
}

void hauler_survey(Hauler *hauler, const uint8_t *holds) {
  hauler_clear(hauler);
  hauler->holds = holds;
  hauler->visited = hauler->regions = 0;
  memset(hauler->vertices, 0, (size_t)hauler->transport->places * sizeof(Vertex));
  for (int i = 0; i < hauler->stands.count; i++) {
    int place = hauler->stands.items[i];
    if (!holds[place] && !hauler->vertices[place].order) {
      visit(hauler, place, place, place);
      hauler->regions++;
    }
  }
  hauler->work += (uint64_t)hauler->stands.count * WORK_TO_SURVEY;
}

// A side is named by the subtree that is cut off, or else by the root.
int hauler_side(const Hauler *hauler, int place, int stand) {
  const StepTable *steps = &hauler->transport->steps;
  const Vertex *vertices = hauler->vertices;
  for (int i = steps->firsts[place]; vertices[place].cuts && i < steps->firsts[place + 1]; i++) {
    const Vertex *child = &vertices[steps->ends[i]];
    if (child->is_cut_off && child->parent == place &&
        (unsigned)(vertices[stand].order - child->order) < child->size)
      return steps->ends[i];
  }
  return vertices[stand].root;
}

int hauler_regions(const Hauler *hauler, const Haul *haul) {
  const Vertex *vertex = &hauler->vertices[haul->place];
  return hauler->regions + vertex->cuts - (vertex->order && vertex->root == haul->place);
}

int hauler_room(const Hauler *hauler, const Haul *haul) {
  const Vertex *vertex = &hauler->vertices[haul->place];
  bool is_the_rest = vertex->order && vertex->root == haul->side;
  return hauler->vertices[haul->side].size - (is_the_rest ? 1 + vertex->cut_size : 0);
}

static void add_haul(Hauler *hauler, int place, int stand, int before, const Shift *last) {
  if (place == stand)
    return;
  int side = hauler_side(hauler, place, stand);
  for (int i = hauler->latest[place]; i >= 0; i = hauler->hauls[i].rival)
    if (hauler->hauls[i].side == side)
      return;
  hauler->hauls[hauler->count] = (Haul){.place = (uint16_t)place,
                                        .stand = (uint16_t)stand,
                                        .side = (uint16_t)side,
                                        .length = last ? hauler->hauls[before].length + 1 : 0,
                                        .before = before,
                                        .rival = hauler->latest[place],
                                        .last = last};
  hauler->latest[place] = hauler->count++;
}

static void hauler_seed(Hauler *hauler, int place, int stand) {
  add_haul(hauler, place, stand, -1, NULL);
}

void hauler_seed_sides(Hauler *hauler, const ShiftTable *table, Load load) {
  for (const Shift *shift = shifts_begin(table, load); shift < shifts_end(table, load); shift++)
    if (!hauler->holds[load_place(load)] && !hauler->holds[shift->stand])
      hauler_seed(hauler, load_place(load), shift->stand);
}

void hauler_spread(Hauler *hauler, const Passage *passage, int kind) {
  for (int i = 0; i < hauler->count; i++) {
    int place = hauler->hauls[i].place, side = hauler->hauls[i].side;
    Load load = load_of(kind, place);
    for (const Shift *shift = shifts_begin(passage->table, load),
                     *end = shifts_end(passage->table, load);
         shift < end; shift++)
      if (shift_is_open(shift, passage, hauler->holds) && shift->stand != place &&
          hauler_side(hauler, place, shift->stand) == side)
        add_haul(hauler, load_place(shift->to), shift->stand_after, i, shift);
  }
  hauler->work += (uint64_t)hauler->count * WORK_TO_HAUL;
}

void hauler_lift(Hauler *hauler, const Passage *passage, Position *position, Load load) {
  position->holds[load_place(load)] = 0;
  hauler_survey(hauler, position->holds);
  hauler_seed(hauler, load_place(load), position->stand);
  hauler_spread(hauler, passage, load_kind(load));
}
