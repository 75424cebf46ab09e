// Draws a formula as a coloured graph, for nauty.
//
// Vertex v is variable v, and its negation comes as many places later as there are variables. The
// graph only proposes: two colours may collide, since whatever is found is then proved.
#include "base/group/automorphisms.h"
#include "base/interner.h"
#include "compiler/forms/formula/cliques.h"
#include "compiler/forms/symmetry/automorphism.h"

enum { MOST_GENERATORS = 256 };

typedef enum {
  PART_CONSTANT,
  PART_INPUT,
  PART_GATE,
  PART_NEGATION,
  PART_CONSTRAINT,
  PART_SUM,
  PART_CHOICE,
  PART_ADDEND,
  PART_MEMBER,
  PART_LINK,
} Part;

typedef struct {
  const Formula *formula;
  ColouredGraph graph;
  int *sums; // the vertex of each; 0 until it is drawn
} Drawing;

static int add_part(Drawing *drawing, Part part, int64_t a, int64_t b) {
  uint64_t detail = hash_bytes((int64_t[]){a, b}, sizeof(int64_t[2]));
  return coloured_add_vertex(&drawing->graph, (uint64_t)part << 56 | detail >> 8);
}

static int tie(Drawing *drawing, int vertex, Lit lit) {
  coloured_add_edge(&drawing->graph, vertex,
                    lit_variable(lit) + lit_is_negative(lit) * drawing->formula->gates.count);
  return vertex;
}

static int draw_sum(Drawing *drawing, int number) {
  const Sum *sum = &drawing->formula->sums.items[number];
  if (drawing->sums[number])
    return drawing->sums[number];
  int vertex = add_part(drawing, PART_SUM, number == drawing->formula->objective, 0);
  for (int c = 0; c < sum->choices.count; c++) {
    int choice = add_part(drawing, PART_CHOICE, 0, 0);
    coloured_add_edge(&drawing->graph, vertex, choice);
    for (int i = sum->choices.starts[c]; i < sum->choices.starts[c + 1]; i++) {
      int addend = add_part(drawing, PART_ADDEND, sum->weights[i], 0);
      coloured_add_edge(&drawing->graph, choice, tie(drawing, addend, sum->choices.items[i]));
    }
  }
  return drawing->sums[number] = vertex;
}

static void draw_network(Drawing *drawing, const Network *network) {
  Rows neighbours = network->neighbours;
  int first = drawing->graph.colours.count;
  for (int v = 0; v < neighbours.count; v++)
    tie(drawing, tie(drawing, add_part(drawing, PART_MEMBER, 0, 0), network->members[v]),
        network->connected);
  for (int v = 0; v < neighbours.count; v++)
    for (int arc = neighbours.starts[v]; arc < neighbours.starts[v + 1]; arc++)
      if (v < neighbours.items[arc]) {
        int link = tie(drawing, add_part(drawing, PART_LINK, 0, 0), network->open[arc]);
        coloured_add_edge(&drawing->graph, link, first + v);
        coloured_add_edge(&drawing->graph, link, first + neighbours.items[arc]);
      }
}

// Edges have no direction, so a gate is told from its operands by its depth. One that nothing reads
// has a colour to itself, as a label has.
static void draw_variables(Drawing *drawing, const bool *live) {
  const Formula *formula = drawing->formula;
  int *depths = NEW_ARRAY(drawing->graph.arena, int, formula->gates.count);
  for (int v = 0; v < formula->gates.count; v++) {
    const LogicGate *gate = &formula->gates.items[v];
    for (int i = 0; i < gate->operands.count; i++)
      if (depths[lit_variable(gate->operands.items[i])] >= depths[v])
        depths[v] = depths[lit_variable(gate->operands.items[i])] + 1;
    if (gate->kind == GATE_INPUT)
      add_part(drawing, v ? PART_INPUT : PART_CONSTANT, 0, 0);
    else
      add_part(drawing, PART_GATE, live[v] && gate->kind != GATE_LABEL ? depths[v] : -v,
               gate->bound);
  }
  for (int v = 0; v < formula->gates.count; v++)
    tie(drawing, add_part(drawing, PART_NEGATION, 0, 0), lit_of(v));
}

static void draw_gate(Drawing *drawing, int variable) {
  const LogicGate *gate = &drawing->formula->gates.items[variable];
  for (int i = 0; i < gate->operands.count; i++)
    tie(drawing, variable, gate->operands.items[i]);
  if (gate->kind == GATE_AT_LEAST)
    tie(drawing, draw_sum(drawing, gate->of), lit_of(variable));
  if (gate->kind == GATE_CONNECTED)
    draw_network(drawing, &drawing->formula->networks.items[gate->of]);
}

// Most constraints are of two options that exclude each other, and an edge is enough for those.
static void draw_constraint(Drawing *drawing, const Constraint *constraint) {
  const Lit *lits = constraint->lits.items;
  if (is_rivalry(drawing->formula, constraint) && !constraint->single) {
    tie(drawing, lit_variable(lits[0]), lit_not(lits[1]));
  } else if (constraint->some || constraint->single) {
    int vertex = add_part(drawing, PART_CONSTRAINT, constraint->some, constraint->single);
    for (int i = 0; i < constraint->lits.count; i++)
      tie(drawing, vertex, lits[i]);
  }
}

// nauty finds the stabilisers first. If they are large already, the rest is worth more work.
static Permutations search(const ColouredGraph *graph, int degree, int64_t allowance) {
  enum { PROMISING = 8, MORE_WORK = 8 };
  int64_t work = allowance;
  Permutations found = automorphisms_find(graph, degree, MOST_GENERATORS, &work);
  if (work >= 0 || found.count < PROMISING || found.count >= MOST_GENERATORS ||
      __builtin_mul_overflow(allowance, MORE_WORK, &work))
    return found;
  return automorphisms_find(graph, degree, MOST_GENERATORS, &work);
}

Permutations formula_automorphisms(Arena *arena, const Formula *formula, int64_t work) {
  Drawing drawing = {formula, {.arena = arena}, NEW_ARRAY(arena, int, formula->sums.count)};
  const bool *live = formula_live(arena, formula);
  draw_variables(&drawing, live);
  for (int v = formula->inputs + 1; v < formula->gates.count; v++)
    if (live[v])
      draw_gate(&drawing, v);
  for (int i = 0; i < formula->constraints.count; i++)
    draw_constraint(&drawing, &formula->constraints.items[i]);
  if (formula->objective >= 0)
    draw_sum(&drawing, formula->objective);
  Permutations found = search(&drawing.graph, formula->inputs + 1, work), proved = {0};
  for (int i = 0; i < found.count; i++)
    if (formula_is_automorphism(formula, found.items[i]))
      PUSH(arena, proved, found.items[i]);
  return proved;
}
