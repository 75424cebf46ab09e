// What can be reached along links that may or may not be there.
//
// The vertices are taken out one by one, and each way through one becomes a link between those that
// are left, as in Gaussian elimination. Any order is right; the fewest neighbours first keeps the
// gates few. See Rankooh and Rintanen, "Propositional encodings of acyclicity and reachability by
// using vertex elimination".
#include "proof/clauses/encoder.h"

enum { MOST_VERTICES = 4096 };

struct Reachability {
  int count;
  SymLinks out, in; // between each vertex and those left after it, in the order of their going
  Value movement;   // if it is a set's, and that is known
};

typedef struct {
  Encoder *encoder;
  int count;
  Bit *links;   // by `from` and `to`; 0 unless there may be one either way
  int *degrees; // -1 for those that are out
} Graph;

static void add_link(Graph *graph, SymLink link) {
  Bit *there = &graph->links[link.from * graph->count + link.to];
  if (link.from == link.to || link.when == NO)
    return;
  if (!*there) {
    *there = graph->links[link.to * graph->count + link.from] = NO;
    graph->degrees[link.from]++;
    graph->degrees[link.to]++;
  }
  *there = gates_or(graph->encoder->gates, *there, link.when);
}

static void take_out(Graph *graph, int vertex, Reachability *steps) {
  Encoder *encoder = graph->encoder;
  int first = steps->out.count;
  graph->degrees[vertex] = -1;
  for (int other = 0; other < graph->count; other++) {
    Bit out = graph->links[vertex * graph->count + other];
    if (!out || graph->degrees[other] < 0)
      continue;
    graph->degrees[other]--;
    PUSH(encoder->arena, steps->out, (SymLink){vertex, other, out});
    PUSH(encoder->arena, steps->in,
         (SymLink){other, vertex, graph->links[other * graph->count + vertex]});
  }
  for (int i = first; i < steps->in.count; i++)
    for (int j = first; j < steps->out.count; j++) {
      SymLink in = steps->in.items[i], out = steps->out.items[j];
      add_link(graph, (SymLink){in.from, out.to, gates_and(encoder->gates, in.when, out.when)});
    }
}

Reachability *reachability_new(Encoder *encoder, int count, SymLinks links) {
  if (count > MOST_VERTICES)
    gates_give_up(encoder->gates, STOP_TOO_LARGE, "at most %d cells can be connected",
                  MOST_VERTICES);
  Graph graph = {encoder, count, NEW_ARRAY(encoder->arena, Bit, count * count),
                 NEW_ARRAY(encoder->arena, int, count)};
  for (int i = 0; i < links.count; i++)
    add_link(&graph, links.items[i]);
  Reachability *steps = NEW(encoder->arena, Reachability);
  for (; steps->count < count; steps->count++) {
    int next = 0;
    for (int i = 0; i < count; i++)
      if (graph.degrees[next] < 0 ||
          (graph.degrees[i] >= 0 && graph.degrees[i] < graph.degrees[next]))
        next = i;
    take_out(&graph, next, steps);
  }
  return steps;
}

// Every way has a shortcut that leads on to vertices that went later, and then back to earlier
// ones.
Bit *reachability_from(Encoder *encoder, const Reachability *steps, const Bit *seeds) {
  Bit *reached = arena_copy(encoder->arena, seeds, sizeof *seeds * (size_t)steps->count);
  for (int i = 0, count = steps->out.count; i < 2 * count; i++) {
    SymLink link = i < count ? steps->out.items[i] : steps->in.items[2 * count - 1 - i];
    reached[link.to] = gates_or(encoder->gates, reached[link.to],
                                gates_and(encoder->gates, reached[link.from], link.when));
  }
  return reached;
}

Bit reachability_joins(Encoder *encoder, const Reachability *steps, const Bit *members) {
  Bit *seeds = NEW_ARRAY(encoder->arena, Bit, steps->count), has_begun = NO;
  for (int i = 0; i < steps->count; i++) {
    seeds[i] = gates_and(encoder->gates, members[i], -has_begun);
    has_begun = gates_or(encoder->gates, has_begun, members[i]);
  }
  Bit *tests = reachability_from(encoder, steps, seeds);
  for (int i = 0; i < steps->count; i++)
    tests[i] = gates_or(encoder->gates, -members[i], tests[i]);
  return gates_all(encoder->gates, (Bits){tests, steps->count, 0});
}

typedef struct {
  Encoder *encoder;
  Value cells; // that may be in it
  Bit *members;
  SymLinks links;
} Region;

static void add_steps(Region *region, Bit when, Value movement) {
  Encoder *encoder = region->encoder;
  const Movement *way = movement.movement;
  bool is_one_link = way->links.count == 1 && !way->strides.count && !way->stroke;
  int first = is_one_link ? (int)items_find(region->cells, items_get(way->links.items[0], 0)) : 0;
  for (int from = first; from >= 0 && from < (is_one_link ? first + 1 : items_count(region->cells));
       from++) {
    Value operands[] = {movement, items_get(region->cells, from)};
    Sym *targets = encoder_take(encoder, eval_apply(encoder->eval, OP_TARGETS, operands, 2));
    for (int64_t i = 0; sym_is_known(targets) && i < items_count(sym_value(targets)); i++) {
      int to = (int)items_find(region->cells, items_get(sym_value(targets), i));
      Bit are_in =
          to < 0 ? NO : gates_and(encoder->gates, region->members[from], region->members[to]);
      if (are_in != NO)
        PUSH(encoder->arena, region->links,
             (SymLink){from, to, gates_and(encoder->gates, when, are_in)});
    }
  }
}

static void add_movement(Region *region, Bit when, Sym *movement) {
  for (int i = 0; i < movement->members.count; i++)
    add_movement(region, movement->members.items[i].when, movement->members.items[i].item);
  for (int i = 0; i < movement->cases.count; i++)
    add_steps(region, gates_and(region->encoder->gates, when, movement->cases.items[i].when),
              movement->cases.items[i].value);
}

static Sym *cells_where(const Region *region, const Bit *bits, int first) {
  SymCases cases = {0};
  for (int i = first; i < items_count(region->cells); i++)
    PUSH(region->encoder->arena, cases, (SymCase){bits[i], items_get(region->cells, i)});
  return sym_table(region->encoder, cases);
}

static Bit *reached_from(const Region *region, const Reachability *steps, Sym *cell) {
  Encoder *encoder = region->encoder;
  Bit *seeds = NEW_ARRAY(encoder->arena, Bit, steps->count);
  for (int i = 0; i < steps->count; i++)
    seeds[i] = gates_and(encoder->gates, region->members[i],
                         sym_same(encoder, cell, sym_known(encoder, items_get(region->cells, i))));
  return reachability_from(encoder, steps, seeds);
}

static void fail_unless_both_ways(const Region *region, int count) {
  Encoder *encoder = region->encoder;
  Graph graph = {encoder, count, NEW_ARRAY(encoder->arena, Bit, count * count),
                 NEW_ARRAY(encoder->arena, int, count)};
  for (int i = 0; i < region->links.count; i++)
    add_link(&graph, region->links.items[i]);
  for (int i = 0; i < count * count; i++)
    if (graph.links[i])
      encoder_fail(encoder, gates_and(encoder->gates, graph.links[i],
                                      -graph.links[i % count * count + i / count]));
}

// Each is listed under its first cell.
static Sym *components(const Region *region, const Reachability *steps) {
  Encoder *encoder = region->encoder;
  Sym parts = {SYM_ITEMS, .kind = VALUE_SET};
  fail_unless_both_ways(region, steps->count);
  for (int i = 0; i < steps->count; i++) {
    Bit *reached = reached_from(region, steps, sym_known(encoder, items_get(region->cells, i)));
    Bit is_first = gates_and(encoder->gates, region->members[i],
                             -gates_any(encoder->gates, (Bits){reached, i, 0}));
    PUSH(encoder->arena, parts.parts,
         (SymPart){items_get(region->cells, i), cells_where(region, reached, 0),
                   -region->members[i]});
    PUSH(encoder->arena, parts.members, (SymMember){is_first, cells_where(region, reached, i)});
  }
  return sym_new(encoder, parts);
}

Sym *sym_connect(Encoder *encoder, Op op, Sym **operands, int count) {
  Sym *set = sym_items(encoder, sym_set(encoder, operands[0])), *movement = operands[count - 1];
  if (!set->is_table && set->members.count)
    gates_give_up(encoder->gates, STOP_TOO_LARGE, "these cells have too many cases");
  if (movement->kind != VALUE_MOVEMENT)
    movement = sym_known(encoder, value_movement(&MOVEMENT_WAZIR));
  Region region = {encoder, .members = NEW_ARRAY(encoder->arena, Bit, set->members.count)};
  Values cells = {0};
  for (int i = 0; i < set->members.count; i++) {
    PUSH(encoder->arena, cells, sym_value(set->members.items[i].item));
    region.members[i] = set->members.items[i].when;
  }
  region.cells = set_from(encoder->arena, cells);
  if (op == OP_COMPONENTS || !set->steps || !sym_is_known(movement) ||
      !value_equal(set->steps->movement, sym_value(movement))) {
    add_movement(&region, YES, movement);
    set->steps = reachability_new(encoder, cells.count, region.links);
    set->steps->movement = sym_is_known(movement) ? sym_value(movement) : UNDEFINED;
  }
  if (op == OP_CONNECTED)
    return sym_bool(encoder, reachability_joins(encoder, set->steps, region.members));
  return op == OP_COMPONENTS
             ? components(&region, set->steps)
             : cells_where(&region, reached_from(&region, set->steps, operands[1]), 0);
}
