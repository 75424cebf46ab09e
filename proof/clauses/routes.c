// The variables of a path, and what reads them.
//
// At first there is one for each edge, and one for the way round of a closed route. Its lists then
// have their items as they lie on the board. Where a movement or a rule needs more, the encoding
// begins again with a variable for each step, and at last follows each route from its start.
#include "proof/clauses/encoder.h"

typedef struct SymRoute {
  const RouteSpec *spec;
  int count; // of the cells of its board
  SymLinks steps;
  SymLinks *in, *out;           // by cell, as are the next three
  Bit *starts, *visits, *stops; // a cycle has a start only if it is followed
  Sym *read[OP_SYMMETRIES - OP_CELLS_OF + 1];
} SymRoute;

void encoder_need_detail(Encoder *encoder, RouteDetail detail) {
  encoder->needed_detail = detail;
  if (encoder->detail < detail)
    gates_give_up(encoder->gates, STOP_NEEDLESS, "the routes need more variables");
}

bool track_turns_back(Values track) {
  int least = 0, length = track.count - 1;
  for (int i = 1; i < length; i++)
    least = value_compare(track.items[i], track.items[least]) < 0 ? i : least;
  return value_compare(track.items[least + 1], track.items[least ? least - 1 : length - 1]) > 0;
}

static Value cell_at(const SymRoute *route, int place) {
  return items_get(route->spec->board->cells, place);
}

static Bits whens_of(Encoder *encoder, SymLinks links) {
  Bits whens = {0};
  for (int i = 0; i < links.count; i++)
    PUSH(encoder->arena, whens, links.items[i].when);
  return whens;
}

static Bit step_between(const SymRoute *route, int from, int to) {
  for (int i = 0; i < route->out[from].count; i++)
    if (route->out[from].items[i].to == to)
      return route->out[from].items[i].when;
  return NO;
}

static void add_steps(Encoder *encoder, SymRoute *route, int from) {
  const RouteSpec *spec = route->spec;
  Rays rays =
      movement_ray_starts(encoder->arena, spec->board, spec->movement, cell_at(route, from));
  if (rays.endless)
    gates_give_up(encoder->gates, STOP_TOO_LARGE, "this route has too many steps to choose from");
  for (int i = 0; i < rays.list.count; i++) {
    Value next = rays.list.items[i].cells.items[0];
    SymLink step = {from, (int)items_find(spec->board->cells, next), NO};
    if (step_between(route, from, step.to) != NO)
      continue;
    Statement statement = {encoder->detail == BY_EDGES ? SAYS_EDGE : SAYS_STEP, 0, spec->id,
                           cell_at(route, from), next};
    step.when = encoder->detail == BY_EDGES ? step_between(route, step.to, from) : NO;
    step.when = step.when == NO ? encoder_input(encoder, statement) : step.when;
    PUSH(encoder->arena, route->steps, step);
    PUSH(encoder->arena, route->out[from], step);
    PUSH(encoder->arena, route->in[step.to], step);
  }
}

static bool goes_on(Encoder *encoder, const SymRoute *route, int a, int b, int c) {
  return movement_goes_on(encoder->arena, route->spec->board, route->spec->movement,
                          cell_at(route, a), cell_at(route, b), cell_at(route, c));
}

// Edges will do only if the movement is the same backwards.
static Bit goes_straight(Encoder *encoder, const SymRoute *route, int cell) {
  Bits ways = {0};
  for (int i = 0; i < route->in[cell].count; i++) {
    SymLink in = route->in[cell].items[i];
    if (step_between(route, cell, in.from) == NO)
      encoder_need_detail(encoder, BY_STEPS);
    for (int j = 0; j < route->out[cell].count; j++) {
      SymLink out = route->out[cell].items[j];
      if (!goes_on(encoder, route, in.from, cell, out.to))
        continue;
      if (!goes_on(encoder, route, out.to, cell, in.from))
        encoder_need_detail(encoder, BY_STEPS);
      PUSH(encoder->arena, ways, gates_and(encoder->gates, in.when, out.when));
    }
  }
  return gates_any(encoder->gates, ways);
}

static Bit at_least(Encoder *encoder, Bits bits, int count) {
  return sym_compare(encoder, OP_AT_LEAST, sym_count(encoder, bits),
                     sym_known(encoder, value_int(count)));
}

// A step in either direction. Each edge is given just once from each of its cells.
static SymLinks edges_at(Encoder *encoder, const SymRoute *route, int cell) {
  SymLinks edges = {0};
  for (int i = 0; i < route->out[cell].count; i++) {
    SymLink edge = route->out[cell].items[i];
    edge.when = gates_or(encoder->gates, edge.when, step_between(route, edge.to, cell));
    PUSH(encoder->arena, edges, edge);
  }
  for (int i = 0; i < route->in[cell].count; i++) {
    SymLink step = route->in[cell].items[i];
    if (step_between(route, cell, step.from) == NO)
      PUSH(encoder->arena, edges, (SymLink){cell, step.from, step.when});
  }
  return edges;
}

// Whether none of the edges is alone, and whether no three are there.
static Bit has_no_lone(Encoder *encoder, Bits edges) {
  Bits tests = {0};
  for (int i = 0; i < edges.count; i++) {
    edges.items[i] = -edges.items[i];
    PUSH(encoder->arena, tests, gates_any(encoder->gates, edges));
    edges.items[i] = -edges.items[i];
  }
  return gates_all(encoder->gates, tests);
}

static Bit has_no_three(Encoder *encoder, Bits edges) {
  enum { MOST_IN_THREES = 8 };
  Bits threes = {0};
  if (edges.count > MOST_IN_THREES)
    return -at_least(encoder, edges, 3);
  for (int i = 0; i < edges.count; i++)
    for (int j = 0; j < i; j++)
      for (int k = 0; k < j; k++)
        PUSH(encoder->arena, threes,
             gates_all(encoder->gates,
                       (Bits){(Bit[]){edges.items[i], edges.items[j], edges.items[k]}, 3, 3}));
  return -gates_any(encoder->gates, threes);
}

// Each end of an open route counts as an edge, so a cell has two or none. A free end has one.
static void demand_of_cell(Encoder *encoder, SymRoute *route, int cell, Bits *demands) {
  Gates *gates = encoder->gates;
  const RouteSpec *spec = route->spec;
  Bits edges = whens_of(encoder, edges_at(encoder, route, cell));
  Bit starts = route->starts[cell], straight = goes_straight(encoder, route, cell),
      visits = route->visits[cell] = gates_or(gates, starts, gates_any(gates, edges));
  route->stops[cell] = gates_and(gates, visits, gates_or(gates, starts, -straight));
  if (spec->closed)
    PUSH(encoder->arena, *demands, gates_or(gates, -starts, gates_any(gates, edges)));
  else
    PUSH(encoder->arena, edges, starts);
  bool has_end = !spec->closed && value_defined(spec->to);
  if (has_end)
    PUSH(encoder->arena, edges, value_equal(spec->to, cell_at(route, cell)) ? YES : NO);
  PUSH(encoder->arena, *demands, has_no_three(encoder, edges));
  PUSH(encoder->arena, *demands, spec->closed || has_end ? has_no_lone(encoder, edges) : YES);
  PUSH(encoder->arena, *demands, spec->covers_board ? visits : YES);
  PUSH(encoder->arena, *demands, spec->is_cycle ? -gates_and(gates, starts, straight) : YES);
}

// The steps all lead one way, away from the start of an open route.
static void demand_direction(Encoder *encoder, const SymRoute *route, int cell, Bits *demands) {
  Gates *gates = encoder->gates;
  Bits in = whens_of(encoder, route->in[cell]), out = whens_of(encoder, route->out[cell]);
  Bit begins = route->spec->closed ? NO : route->starts[cell];
  PUSH(encoder->arena, *demands, gates_at_most_one(gates, in));
  PUSH(encoder->arena, *demands, gates_at_most_one(gates, out));
  PUSH(encoder->arena, *demands,
       gates_xor(gates, -gates_any(gates, in), gates_and(gates, route->visits[cell], -begins)));
  for (int i = 0; i < out.count; i++)
    PUSH(encoder->arena, *demands,
         -gates_and(gates, out.items[i], step_between(route, route->out[cell].items[i].to, cell)));
}

// A closed route that stops but once would ride all the way round its board.
static void demand_of_route(Encoder *encoder, SymRoute *route, Bits *demands) {
  const RouteSpec *spec = route->spec;
  SymLinks edges = {0};
  for (int cell = 0; cell < route->count; cell++) {
    demand_of_cell(encoder, route, cell, demands);
    if (encoder->detail > BY_EDGES)
      demand_direction(encoder, route, cell, demands);
    SymLinks own = edges_at(encoder, route, cell);
    for (int i = 0; i < own.count; i++)
      PUSH(encoder->arena, edges, own.items[i]);
  }
  if (!spec->is_cycle || encoder->detail == IN_ORDER)
    PUSH(encoder->arena, *demands,
         gates_one(encoder->gates, (Bits){route->starts, route->count, 0}));
  if (spec->closed)
    PUSH(encoder->arena, *demands, at_least(encoder, (Bits){route->stops, route->count, 0}, 2));
  if (spec->closed && value_defined(spec->to) && !value_equal(spec->from, spec->to))
    PUSH(encoder->arena, *demands, NO);
  PUSH(encoder->arena, *demands,
       reachability_joins(encoder, reachability_new(encoder, route->count, edges), route->visits));
}

static void open_route(Encoder *encoder, SymRoute *route, const RouteSpec *spec) {
  enum { MOST_CELLS = 4096 };
  Arena *arena = encoder->arena;
  encoder->gates->place = spec->stmt->span;
  if (spec->repeats_cells || !board_is_finite(spec->board))
    gates_give_up(encoder->gates, STOP_UNDECIDED,
                  "a route must be a path or a tour, on a finite board");
  if (items_count(spec->board->cells) > MOST_CELLS)
    gates_give_up(encoder->gates, STOP_TOO_LARGE, "a route's board may have %d cells", MOST_CELLS);
  int count = (int)items_count(spec->board->cells);
  *route = (SymRoute){spec,
                      count,
                      .in = NEW_ARRAY(arena, SymLinks, count),
                      .out = NEW_ARRAY(arena, SymLinks, count),
                      .starts = NEW_ARRAY(arena, Bit, count),
                      .visits = NEW_ARRAY(arena, Bit, count),
                      .stops = NEW_ARRAY(arena, Bit, count)};
  bool is_free = !value_defined(spec->from) && (!spec->is_cycle || encoder->detail == IN_ORDER);
  for (int cell = 0; cell < count; cell++) {
    Statement start = {SAYS_START, .subject = spec->id, .value = cell_at(route, cell)};
    route->starts[cell] = is_free                                ? encoder_input(encoder, start)
                          : value_equal(spec->from, start.value) ? YES
                                                                 : NO;
    add_steps(encoder, route, cell);
  }
  if (spec->closed && encoder->detail == BY_EDGES)
    encoder_input(encoder, (Statement){SAYS_TURN, .subject = spec->id});
}

void encode_routes(Encoder *encoder, Bits *demands) {
  encoder->routes = NEW_ARRAY(encoder->arena, SymRoute, encoder->puzzle->routes.count);
  for (int i = 0; i < encoder->puzzle->routes.count; i++) {
    const RouteSpec *spec = encoder->puzzle->routes.items[i];
    open_route(encoder, &encoder->routes[spec->id], spec);
    demand_of_route(encoder, &encoder->routes[spec->id], demands);
  }
}

static Value value_of_step(Encoder *encoder, const SymRoute *route, Op op, SymLink step) {
  Value from = cell_at(route, step.from), to = cell_at(route, step.to);
  return op == OP_EDGES ? set_pair(encoder->arena, from, to)
                        : route_step(route->spec->board, from, to);
}

// A list's item for each cell, or each step, that may come next. `here` is by cell.
static SymCases next_items(Encoder *encoder, const SymRoute *route, Op op, const Bit *here) {
  SymCases cases = {0};
  bool is_by_cell = op == OP_STOPS || op == OP_TRACK;
  for (int i = 0; i < (is_by_cell ? route->count : route->steps.count); i++) {
    SymLink step = is_by_cell ? (SymLink){i, i, op == OP_STOPS ? route->stops[i] : YES}
                              : route->steps.items[i];
    Bit when = gates_and(encoder->gates, here[step.from], step.when);
    if (when != NO)
      PUSH(encoder->arena, cases,
           (SymCase){when,
                     is_by_cell ? cell_at(route, i) : value_of_step(encoder, route, op, step)});
  }
  return cases;
}

static Sym *followed(Encoder *encoder, const SymRoute *route, Op op) {
  Gates *gates = encoder->gates;
  bool is_by_cell = op == OP_STOPS || op == OP_TRACK,
       is_packed = op != OP_STOPS || !movement_rides(route->spec->movement);
  SymMembers members = {0};
  Bit *here = route->starts;
  for (int time = 0; time < route->count + route->spec->closed - !is_by_cell; time++) {
    Bit *leaves = NEW_ARRAY(encoder->arena, Bit, route->count),
        *next = NEW_ARRAY(encoder->arena, Bit, route->count);
    for (int i = 0; i < route->count; i++)
      leaves[i] = gates_and(gates, here[i], time ? -route->starts[i] : YES);
    SymCases cases = next_items(encoder, route, op, is_by_cell ? here : leaves);
    Bits whens = {0};
    for (int i = 0; i < cases.count; i++)
      PUSH(encoder->arena, whens, cases.items[i].when);
    Bit is_there = is_packed && route->spec->covers_board ? YES : gates_any(gates, whens);
    PUSH(encoder->arena, members, (SymMember){is_there, sym_from_cases(encoder, cases)});
    for (int i = 0; i < route->count; i++) {
      Bits ways = whens_of(encoder, route->in[i]);
      for (int j = 0; j < ways.count; j++)
        ways.items[j] = gates_and(gates, ways.items[j], leaves[route->in[i].items[j].from]);
      next[i] = gates_any(gates, ways);
    }
    here = next;
  }
  Sym *list = sym_list(encoder, members, TELLS_ORDER);
  list->is_packed |= is_packed;
  return list;
}

// A closed route has its first stop twice.
static Sym *read_list(Encoder *encoder, const SymRoute *route, Op op) {
  if (op == OP_VECTORS && movement_rides(route->spec->movement))
    gates_give_up(encoder->gates, STOP_UNDECIDED, "the vectors of a rider have no clauses");
  encoder_need_detail(encoder, op == OP_VECTORS ? BY_STEPS : BY_EDGES);
  bool is_by_cell = op == OP_STOPS || op == OP_TRACK, repeats = is_by_cell && route->spec->closed;
  Bit *anywhere = NEW_ARRAY(encoder->arena, Bit, route->count);
  for (int i = 0; i < route->count; i++)
    anywhere[i] = is_by_cell ? route->visits[i] : YES;
  SymCases cases = next_items(encoder, route, op, anywhere);
  SymMembers members = {0};
  for (int i = 0; i < cases.count; i++)
    PUSH(encoder->arena, members,
         (SymMember){cases.items[i].when, sym_known(encoder, cases.items[i].value)});
  Sym *all = sym_list(encoder, members, TELLS_COUNTS), *set = sym_set(encoder, all),
      *once = op == OP_VECTORS ? all : sym_items(encoder, set);
  Sym *list = encoder->detail == IN_ORDER
                  ? followed(encoder, route, op)
                  : sym_list(encoder, once->members, repeats ? TELLS_ITEMS : TELLS_COUNTS);
  list->as_set = set;
  list->size =
      sym_binary(encoder, OP_ADD, sym_size(encoder, once), sym_known(encoder, value_int(repeats)));
  return list;
}

static Sym *crossings(Encoder *encoder, const SymRoute *route) {
  Sym *edges = sym_set(encoder, sym_read_route(encoder, OP_EDGES, route->spec, NULL));
  SymMembers members = sym_items(encoder, edges)->members;
  Bits pairs = {0};
  for (int i = 0; i < members.count; i++)
    for (int j = 0; j < i; j++) {
      Value a = sym_value(members.items[i].item), b = sym_value(members.items[j].item);
      gates_step(encoder->gates);
      if (route_steps_cross(items_get(a, 0), items_get(a, 1), items_get(b, 0), items_get(b, 1)))
        PUSH(encoder->arena, pairs,
             gates_and(encoder->gates, members.items[i].when, members.items[j].when));
    }
  return sym_count(encoder, pairs);
}

// A closed route that never enters has one stay if it is inside.
static Sym *stays(Encoder *encoder, const SymRoute *route, Sym *cells) {
  Gates *gates = encoder->gates;
  Bit *inside = NEW_ARRAY(encoder->arena, Bit, route->count);
  Bits entries = {0}, begins = {0};
  encoder_need_detail(encoder, BY_STEPS);
  for (int i = 0; i < route->count; i++) {
    inside[i] = sym_compare(encoder, OP_IN, sym_known(encoder, cell_at(route, i)), cells);
    PUSH(encoder->arena, begins,
         gates_and(gates, inside[i], route->spec->closed ? route->visits[i] : route->starts[i]));
  }
  for (const SymLink *step = route->steps.items; step < route->steps.items + route->steps.count;
       step++)
    PUSH(encoder->arena, entries,
         gates_and(gates, step->when, gates_and(gates, -inside[step->from], inside[step->to])));
  Bit first = gates_and(gates, gates_any(gates, begins),
                        route->spec->closed ? -gates_any(gates, entries) : YES);
  PUSH(encoder->arena, entries, first);
  return sym_count(encoder, entries);
}

static Sym *read_route(Encoder *encoder, Op op, const SymRoute *route) {
  const Board *board = route->spec->board;
  if (op == OP_LENGTH || op == OP_SYMMETRIES ||
      ((op == OP_VECTORS || op == OP_CROSSINGS) && board->kind == BOARD_GRAPH) ||
      (op == OP_CROSSINGS && (board->solid || board_wraps(board))))
    gates_give_up(encoder->gates, STOP_UNDECIDED, "'.%s' has no clauses", op_info(op)->spelling);
  switch (op) {
  case OP_CELLS_OF: return sym_set(encoder, sym_read_route(encoder, OP_TRACK, route->spec, NULL));
  case OP_MOVES_OF:
    return sym_binary(encoder, OP_SUBTRACT,
                      sym_count(encoder, (Bits){route->stops, route->count, 0}),
                      sym_known(encoder, value_int(!route->spec->closed)));
  case OP_REPEATS: return sym_known(encoder, value_int(0));
  case OP_CROSSINGS: return crossings(encoder, route);
  default: return read_list(encoder, route, op);
  }
}

Sym *sym_read_route(Encoder *encoder, Op op, const RouteSpec *spec, Sym *cells) {
  SymRoute *route = &encoder->routes[spec->id];
  if (op == OP_ENTERS)
    return stays(encoder, route, cells);
  if (!route->read[op - OP_CELLS_OF])
    route->read[op - OP_CELLS_OF] = read_route(encoder, op, route);
  return route->read[op - OP_CELLS_OF];
}
