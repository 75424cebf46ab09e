// Only what an unsettled constraint reads is drawn, and only in the sign in which it is read.
//
// An edge between two literals of inputs says that not both hold. Edges have no direction, so a
// gate, and whatever belongs to it, has its depth in its colour.
#include "engines/canonical/remainder.h"

#include "base/forest.h"
#include "compiler/forms/formula/cliques.h"
#include "compiler/forms/symmetry/cases.h"

typedef enum {
  PART_INPUT,     // a literal of one, of either sign
  PART_OPPOSITE,  // between the two literals of an input
  PART_NEGATION,  // of the gate of its own depth
  PART_CONSTANT,  // a literal that has a value
  PART_AGAIN,     // stands for a literal that is met twice in one list
  PART_NOT_ALL,   // of its literals hold
  PART_SOME,      // of them does
  PART_SINGLE,    // at most one does
  PART_ONE,       // exactly one does
  PART_AND,       // a gate
  PART_THRESHOLD, // a gate on the sum of its own depth
  PART_SUM,       // with the least and the most that it may be
  PART_WEIGHT,    // between a sum and a literal
  PART_NETWORK,   // a gate, with its value if it has one
  PART_MEMBER,    // an open one, or some that hold and are joined
  PART_LINK,
} Part;

typedef struct {
  int vertex; // plus one
  int64_t base;
} DrawnSum;

typedef struct {
  Remainders *remainders;
  const Formula *formula;
  const Propagator *propagator;
  const int8_t *values;
  Arena *arena;
  ColouredGraph graph;
  int *vertices; // by literal, plus one
  int *last_tie; // by literal: the vertex that it was last tied to, plus one
  DrawnSum *sums;
  Keys clauses;
  Lits open;
  Ints pending; // gates that have a vertex, but not yet their operands
} Drawing;

static int add_plain(Drawing *drawing, Part part, int depth) {
  return coloured_add_vertex(&drawing->graph, (uint64_t)part << 32 | (uint64_t)depth);
}

static int add_part(Drawing *drawing, Part part, int depth, int64_t a, int64_t b) {
  int detail[] = {depth, (int)(a >> 32), (int)a, (int)(b >> 32), (int)b};
  return add_plain(drawing, part,
                   keys_add(&drawing->remainders->colours, (Ints){detail, COUNT_OF(detail), 0}));
}

// An open conjunction with one open operand is that operand.
static Lit resolve(const Drawing *drawing, Lit lit) {
  while (!drawing->values[lit] && formula_gate(drawing->formula, lit)->kind == GATE_AND) {
    Lits operands = formula_gate(drawing->formula, lit)->operands;
    Lit lone = NO_LIT;
    for (int i = 0; i < operands.count; i++)
      if (drawing->values[operands.items[i]] <= 0) {
        if (lone != NO_LIT)
          return lit;
        lone = operands.items[i];
      }
    if (lone == NO_LIT)
      return lit;
    lit = lone ^ lit_is_negative(lit);
  }
  return lit;
}

static int vertex_of(Drawing *drawing, Lit lit);

static int add_input(Drawing *drawing, Lit lit) {
  int vertex = add_plain(drawing, PART_INPUT, 0);
  if (drawing->vertices[lit_not(lit)]) {
    int between = add_plain(drawing, PART_OPPOSITE, 0);
    coloured_add_edge(&drawing->graph, between, vertex);
    coloured_add_edge(&drawing->graph, between, drawing->vertices[lit_not(lit)] - 1);
  }
  return vertex;
}

// Its colour is set when its operands are drawn.
static int add_gate(Drawing *drawing, Lit lit) {
  int depth = drawing->remainders->depths[lit_variable(lit)];
  if (!lit_is_negative(lit)) {
    PUSH(drawing->arena, drawing->pending, lit);
    return add_plain(drawing, PART_AND, depth);
  }
  int gate = vertex_of(drawing, lit_not(lit)), vertex = add_plain(drawing, PART_NEGATION, depth);
  coloured_add_edge(&drawing->graph, gate, vertex);
  return vertex;
}

static int vertex_of(Drawing *drawing, Lit lit) {
  if (drawing->values[lit])
    return add_plain(drawing, PART_CONSTANT, drawing->values[lit] > 0);
  if (!drawing->vertices[lit])
    drawing->vertices[lit] =
        1 + (formula_is_input(drawing->formula, lit) ? add_input : add_gate)(drawing, lit);
  return drawing->vertices[lit] - 1;
}

// All the literals of one vertex must be tied to it before those of another.
static void tie(Drawing *drawing, int vertex, int depth, Lit lit) {
  lit = resolve(drawing, lit);
  if (drawing->last_tie[lit] == vertex + 1) {
    int again = add_plain(drawing, PART_AGAIN, depth);
    coloured_add_edge(&drawing->graph, vertex, again);
    vertex = again;
  } else {
    drawing->last_tie[lit] = vertex + 1;
  }
  coloured_add_edge(&drawing->graph, vertex, vertex_of(drawing, lit));
}

// Draws a constraint on the literals in `open`, unless it has been drawn.
static void add_constraint(Drawing *drawing, Part part) {
  Lits *open = &drawing->open;
  int count = open->count, known = drawing->clauses.keys.count;
  ints_sort(*open);
  PUSH(drawing->arena, *open, (int)part);
  const Lit *lits = open->items;
  if (keys_add(&drawing->clauses, *open) < known)
    return;
  if (part == PART_NOT_ALL && count == 2 && lits[0] != lits[1] &&
      formula_is_input(drawing->formula, lits[0]) && formula_is_input(drawing->formula, lits[1])) {
    int first = vertex_of(drawing, lits[0]);
    coloured_add_edge(&drawing->graph, first, vertex_of(drawing, lits[1]));
    return;
  }
  int vertex = add_plain(drawing, part, 0);
  for (int i = 0; i < count; i++)
    tie(drawing, vertex, 0, lits[i]);
}

static void forbid(Drawing *drawing, Lit lit) {
  if (drawing->values[lit] < 0)
    return;
  drawing->open.count = 0;
  PUSH(drawing->arena, drawing->open, resolve(drawing, lit));
  add_constraint(drawing, PART_NOT_ALL);
}

// Lists in `open` the literals that have no value, negated if `sign` is 1.
static void gather_open(Drawing *drawing, Lits lits, int sign) {
  drawing->open.count = 0;
  for (int i = 0; i < lits.count; i++)
    if (!drawing->values[lits.items[i]])
      PUSH(drawing->arena, drawing->open, resolve(drawing, lits.items[i]) ^ sign);
}

// The first place in the list of a literal with that value; -1 if there is none.
static int find_value(const Drawing *drawing, Lits lits, int value) {
  for (int i = 0; i < lits.count; i++)
    if (drawing->values[lits.items[i]] == value)
      return i;
  return -1;
}

// A clause is drawn in the sign that spares its literals' opposites.
static void draw_constraint(Drawing *drawing, const Constraint *constraint) {
  Lits lits = constraint->lits;
  int held = constraint->some || constraint->single ? find_value(drawing, lits, 1) : 0;
  for (int i = 0; held >= 0 && constraint->single && i < lits.count; i++)
    if (i != held)
      forbid(drawing, lits.items[i]);
  if (held >= 0)
    return;
  bool negates = !constraint->single && !is_of_options(drawing->formula, lits);
  gather_open(drawing, lits, negates);
  if (constraint->some)
    add_constraint(drawing, constraint->single ? PART_ONE : negates ? PART_NOT_ALL : PART_SOME);
  else if (drawing->open.count > 1)
    add_constraint(drawing, drawing->open.count == 2 ? PART_NOT_ALL : PART_SINGLE);
}

typedef struct {
  int64_t low, high;
} Range;

// Of the weights that a choice can still have.
static Range range_of_choice(const Drawing *drawing, const Sum *sum, int choice) {
  Range range = {INT64_MAX, 0};
  for (int i = sum->choices.starts[choice]; i < sum->choices.starts[choice + 1]; i++) {
    int8_t value = drawing->values[sum->choices.items[i]];
    if (value > 0)
      return (Range){sum->weights[i], sum->weights[i]};
    if (value == 0)
      range = (Range){range.low == INT64_MAX ? sum->weights[i] : range.low, sum->weights[i]};
  }
  return range.low == INT64_MAX ? (Range){0, 0} : range;
}

static Range range_of_sum(const Drawing *drawing, const Sum *sum) {
  Range range = {0, 0};
  for (int c = 0; c < sum->choices.count; c++) {
    Range part = range_of_choice(drawing, sum, c);
    range = (Range){range.low + part.low, range.high + part.high};
  }
  return range;
}

static void tie_addends(Drawing *drawing, int vertex, int depth, const Sum *sum) {
  for (int c = 0; c < sum->choices.count; c++) {
    Range range = range_of_choice(drawing, sum, c);
    for (int i = sum->choices.starts[c]; range.low < range.high && i < sum->choices.starts[c + 1];
         i++) {
      Lit lit = sum->choices.items[i];
      int64_t weight = sum->weights[i] - range.low;
      if (drawing->values[lit] || weight == 0)
        continue;
      if (weight == 1) {
        tie(drawing, vertex, depth, lit);
        continue;
      }
      int between = add_part(drawing, PART_WEIGHT, depth, weight, 0);
      coloured_add_edge(&drawing->graph, vertex, between);
      coloured_add_edge(&drawing->graph, between, vertex_of(drawing, resolve(drawing, lit)));
    }
  }
}

static int depth_of_list(const int *depths, const Lit *lits, int count) {
  int depth = 1;
  for (int i = 0; i < count; i++)
    if (depths[lit_variable(lits[i])] >= depth)
      depth = depths[lit_variable(lits[i])] + 1;
  return depth;
}

static int depth_of_sum(const int *depths, const Sum *sum) {
  return depth_of_list(depths, sum->choices.items, sum->choices.starts[sum->choices.count]);
}

// A sum that nothing limits is drawn only if `is_read`.
static void draw_sum(Drawing *drawing, int number, Range allowed, bool is_read) {
  const Sum *sum = &drawing->formula->sums.items[number];
  Range range = range_of_sum(drawing, sum);
  bool has_floor = allowed.low > range.low, has_ceiling = allowed.high < range.high;
  if (!has_floor && !has_ceiling && !is_read)
    return;
  int depth = depth_of_sum(drawing->remainders->depths, sum),
      vertex = add_part(drawing, PART_SUM, depth, has_floor ? allowed.low - range.low : 0,
                        has_ceiling ? allowed.high - range.low : INT64_MAX);
  drawing->sums[number] = (DrawnSum){vertex + 1, range.low};
  tie_addends(drawing, vertex, depth, sum);
}

// By vertex of the network: that of its member in the graph, or -1 if it can be no member.
static int *draw_members(Drawing *drawing, int head, int depth, const Network *network) {
  const int8_t *values = drawing->values;
  Rows neighbours = network->neighbours;
  int *parents = permutation_identity(drawing->arena, neighbours.count),
      *members = NEW_ARRAY(drawing->arena, int, neighbours.count);
  for (int v = 0; v < neighbours.count; v++)
    for (int arc = neighbours.starts[v]; arc < neighbours.starts[v + 1]; arc++)
      if (values[network->members[v]] > 0 && values[network->open[arc]] > 0 &&
          values[network->members[neighbours.items[arc]]] > 0) {
        int root = forest_root(parents, v);
        parents[root] = forest_root(parents, neighbours.items[arc]);
      }
  for (int v = 0; v < neighbours.count; v++) {
    Lit member = network->members[v];
    members[v] =
        parents[v] == v && values[member] >= 0 ? add_plain(drawing, PART_MEMBER, depth) : -1;
    if (members[v] >= 0)
      coloured_add_edge(&drawing->graph, head, members[v]);
    if (!values[member])
      tie(drawing, members[v], depth, member);
  }
  for (int v = 0; v < neighbours.count; v++)
    members[v] = members[forest_root(parents, v)];
  return members;
}

static void draw_network(Drawing *drawing, int head, const Network *network) {
  int depth = drawing->remainders->depths[lit_variable(network->connected)];
  const int *members = draw_members(drawing, head, depth, network);
  Rows neighbours = network->neighbours;
  for (int v = 0; v < neighbours.count; v++)
    for (int arc = neighbours.starts[v]; arc < neighbours.starts[v + 1]; arc++) {
      int from = members[v], to = members[neighbours.items[arc]];
      if (from < 0 || from >= to || drawing->values[network->open[arc]] < 0)
        continue;
      int link = add_plain(drawing, PART_LINK, depth);
      coloured_add_edge(&drawing->graph, link, from);
      coloured_add_edge(&drawing->graph, link, to);
      if (!drawing->values[network->open[arc]])
        tie(drawing, link, depth, network->open[arc]);
    }
}

// Gives a vertex the colour of a new one, which is then dropped.
static void recolour(Drawing *drawing, int vertex, Part part, int depth, int64_t detail) {
  int model = add_part(drawing, part, depth, detail, 0);
  drawing->graph.colours.items[vertex] = drawing->graph.colours.items[model];
  drawing->graph.colours.count--;
}

static void draw_open_gate(Drawing *drawing, Lit lit) {
  const LogicGate *gate = formula_gate(drawing->formula, lit);
  int vertex = drawing->vertices[lit] - 1, depth = drawing->remainders->depths[lit_variable(lit)];
  for (int i = 0; i < gate->operands.count; i++)
    if (drawing->values[gate->operands.items[i]] <= 0)
      tie(drawing, vertex, depth, gate->operands.items[i]);
  if (gate->kind == GATE_AT_LEAST) {
    const DrawnSum *sum = &drawing->sums[gate->of];
    if (!sum->vertex)
      draw_sum(drawing, gate->of, (Range){0, INT64_MAX}, true);
    recolour(drawing, vertex, PART_THRESHOLD, depth, gate->bound - sum->base);
    coloured_add_edge(&drawing->graph, vertex, sum->vertex - 1);
  } else if (gate->kind == GATE_CONNECTED) {
    recolour(drawing, vertex, PART_NETWORK, depth, 0);
    draw_network(drawing, vertex, &drawing->formula->networks.items[gate->of]);
  }
}

// A gate that has a value is a constraint on what it reads. `allowed` goes by sum.
static void draw_settled_gate(Drawing *drawing, int variable, Range *allowed) {
  const LogicGate *gate = &drawing->formula->gates.items[variable];
  int8_t value = drawing->values[lit_of(variable)];
  if (gate->kind == GATE_AT_LEAST) {
    Range *range = &allowed[gate->of];
    range->low = value > 0 && gate->bound > range->low ? gate->bound : range->low;
    range->high = value < 0 && gate->bound <= range->high ? gate->bound - 1 : range->high;
  } else if (gate->kind == GATE_CONNECTED) {
    draw_network(drawing,
                 add_part(drawing, PART_NETWORK, drawing->remainders->depths[variable], value, 0),
                 &drawing->formula->networks.items[gate->of]);
  } else if (value > 0) {
    for (int i = 0; i < gate->operands.count; i++)
      forbid(drawing, lit_not(gate->operands.items[i]));
  } else if (find_value(drawing, gate->operands, -1) < 0) {
    gather_open(drawing, gate->operands, 0);
    add_constraint(drawing, PART_NOT_ALL);
  }
}

static void draw_settled_gates(Drawing *drawing) {
  const Formula *formula = drawing->formula;
  const Propagator *propagator = drawing->propagator;
  Range *allowed = NEW_ARRAY(drawing->arena, Range, formula->sums.count);
  for (int s = 0; s < formula->sums.count; s++)
    allowed[s] = s == propagator->limited ? (Range){propagator->least, propagator->most}
                                          : (Range){0, INT64_MAX};
  for (int v = formula->inputs + 1; v < formula->gates.count; v++)
    if (drawing->remainders->live[v] && drawing->values[lit_of(v)])
      draw_settled_gate(drawing, v, allowed);
  for (int s = 0; s < formula->sums.count; s++)
    if (allowed[s].low > 0 || allowed[s].high < INT64_MAX)
      draw_sum(drawing, s, allowed[s], false);
}

Remainder remainder_draw(Arena *arena, Remainders *remainders, const Propagator *propagator) {
  enum { WORK_OF_A_LITERAL = 2, WORK_OF_AN_END = 10 };
  const Formula *formula = &remainders->formula;
  Drawing drawing = {.remainders = remainders,
                     .formula = formula,
                     .propagator = propagator,
                     .values = propagator->values,
                     .arena = arena,
                     .graph.arena = arena,
                     .vertices = NEW_ARRAY(arena, int, 2 * formula->gates.count),
                     .last_tie = NEW_ARRAY(arena, int, 2 * formula->gates.count),
                     .sums = NEW_ARRAY(arena, DrawnSum, formula->sums.count),
                     .clauses.arena = arena};
  for (int i = 0; i < formula->constraints.count; i++)
    draw_constraint(&drawing, &formula->constraints.items[i]);
  draw_settled_gates(&drawing);
  for (int i = 0; i < drawing.pending.count; i++)
    draw_open_gate(&drawing, drawing.pending.items[i]);
  int free_inputs = 0;
  for (Lit lit = lit_of(1); lit <= lit_of(formula->inputs); lit += 2)
    free_inputs +=
        !drawing.values[lit] && !drawing.vertices[lit] && !drawing.vertices[lit_not(lit)];
  return (Remainder){drawing.graph, free_inputs,
                     WORK_OF_A_LITERAL * (uint64_t)formula->size +
                         WORK_OF_AN_END * (uint64_t)drawing.graph.ends.count};
}

bool remainders_suit(const Formula *formula) {
  for (int v = formula->inputs + 1; v < formula->gates.count; v++) {
    GateKind kind = formula->gates.items[v].kind;
    if (kind != GATE_AND && kind != GATE_AT_LEAST && kind != GATE_CONNECTED)
      return false;
  }
  return true;
}

static int depth_of_gate(const Formula *formula, const int *depths, const LogicGate *gate) {
  if (gate->kind == GATE_AT_LEAST)
    return depth_of_sum(depths, &formula->sums.items[gate->of]);
  if (gate->kind == GATE_AND)
    return depth_of_list(depths, gate->operands.items, gate->operands.count);
  const Network *network = &formula->networks.items[gate->of];
  int size = network->neighbours.count, members = depth_of_list(depths, network->members, size),
      arcs = depth_of_list(depths, network->open, network->neighbours.starts[size]);
  return members > arcs ? members : arcs;
}

// A sum may read gates that were made after its thresholds, so one pass may not do.
Remainders remainders_new(Arena *arena, const Formula *formula) {
  Remainders remainders = {.formula = cases_stated_formula(arena, formula),
                           .depths = NEW_ARRAY(arena, int, formula->gates.count),
                           .colours.arena = arena};
  remainders.live = formula_live(arena, &remainders.formula);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int v = formula->inputs + 1; v < formula->gates.count; v++) {
      int depth = depth_of_gate(&remainders.formula, remainders.depths, &formula->gates.items[v]);
      has_changed |= depth != remainders.depths[v];
      remainders.depths[v] = depth;
    }
  }
  return remainders;
}
