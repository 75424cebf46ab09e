// Grounds the sizes of components for a propagator, where the rules ask for those of most cells.
//
// Each vertex gets a choice of sizes, in place of a label for every other vertex. One that is no
// member is a region by itself, whose component is empty.
#include "compiler/forms/ground/graph.h"

bool graph_keeps_regions(const Grounder *grounder, const Graph *graph) {
  enum { MOST_PAIRS_OF_A_VERTEX = 8 };
  return grounder->keeps_structures && 2 * graph->sized > graph->size &&
         graph->paired <= MOST_PAIRS_OF_A_VERTEX * graph->size;
}

// A region with no limit lies among vertices that have none, unless it keeps to another's.
static int *find_greatest_sizes(Arena *arena, const Graph *graph) {
  Rows neighbours = graph->network.neighbours;
  int *greatest = NEW_ARRAY(arena, int, graph->size), *queue = NEW_ARRAY(arena, int, graph->size);
  int loosest = 0;
  for (int v = 0; v < graph->size; v++) {
    greatest[v] = graph->limits[v] < graph->size ? (int)graph->limits[v] : graph->size;
    loosest = greatest[v] > loosest ? greatest[v] : loosest;
  }
  for (int seed = 0; seed < graph->size; seed++) {
    int count = !greatest[seed];
    greatest[queue[0] = seed] += count;
    for (int head = 0; head < count; head++)
      for (const int *to = row_begin(neighbours, queue[head]);
           to < row_end(neighbours, queue[head]); to++)
        if (!greatest[*to])
          greatest[queue[count++] = *to] = 1;
    for (int i = 0; i < count; i++)
      greatest[queue[i]] = count > loosest ? count : loosest;
  }
  return greatest;
}

static Rows make_sizes(Grounder *grounder, const Graph *graph) {
  Formula *formula = grounder->formula;
  const int *greatest = find_greatest_sizes(grounder->arena, graph);
  int *starts = NEW_ARRAY(grounder->arena, int, graph->size + 1);
  Lits lits = {0};
  for (int v = 0; v < graph->size && grounder_spend(grounder, greatest[v]); v++) {
    for (int i = 0; i < greatest[v]; i++)
      PUSH(grounder->arena, lits, formula_variable(formula, (LogicGate){.kind = GATE_LABEL}));
    starts[v + 1] = lits.count;
    formula_some(formula, (Lits){lits.items + starts[v], greatest[v], 0});
    formula_single(formula, (Lits){lits.items + starts[v], greatest[v], 0});
  }
  return (Rows){graph->size, starts, lits.items};
}

static void pass_sizes(Formula *formula, Rows sizes, int from, int to, Lit open) {
  for (int i = 0; i < row_length(sizes, from); i++)
    formula_some(formula, LITS(lit_not(open), lit_not(row_begin(sizes, from)[i]),
                               i < row_length(sizes, to) ? row_begin(sizes, to)[i] : LIT_FALSE));
}

// NULL if the grounder is stuck.
static SizedRegions *regions_of(Grounder *grounder, Graph *graph) {
  Formula *formula = grounder->formula;
  if (grounder->stuck || graph->regions)
    return grounder->stuck ? NULL : &formula->regions.items[graph->regions - 1];
  const Network *network = &graph->network;
  Rows neighbours = network->neighbours, sizes = make_sizes(grounder, graph);
  Lit *open = NEW_ARRAY(grounder->arena, Lit, neighbours.starts[graph->size]);
  for (int v = 0; v < graph->size && grounder_spend(grounder, row_length(sizes, v)); v++)
    for (int arc = neighbours.starts[v]; arc < neighbours.starts[v + 1]; arc++) {
      int to = neighbours.items[arc];
      open[arc] =
          formula_all(formula, LITS(network->open[arc], network->members[v], network->members[to]));
      pass_sizes(formula, sizes, v, to, open[arc]);
    }
  if (grounder->stuck)
    return NULL;
  PUSH(grounder->arena, formula->regions, (SizedRegions){neighbours, open, .sizes = sizes});
  graph->regions = formula->regions.count;
  return regions_of(grounder, graph);
}

bool ground_component_size(Grounder *grounder, const Term *count, Linear *form) {
  int root = grounder->keeps_structures ? graph_counted_root(count) : -1;
  const Term *network = root < 0 ? NULL : count->operands[0]->operands[0];
  if (!network || !graph_keeps_regions(grounder, graph_of(grounder, network)))
    return false;
  Graph *graph = graph_grounded(grounder, network);
  const SizedRegions *regions = regions_of(grounder, graph);
  if (!regions)
    return true;
  int greatest = row_length(regions->sizes, root);
  Lit member = graph->network.members[root], *lits = NEW_ARRAY(grounder->arena, Lit, greatest + 1);
  int64_t *values = NEW_ARRAY(grounder->arena, int64_t, greatest + 1);
  lits[0] = lit_not(member);
  for (int size = 1; size <= greatest; size++) {
    Lit has_size = row_begin(regions->sizes, root)[size - 1];
    lits[size] = size == 1 ? formula_and(grounder->formula, member, has_size) : has_size;
    values[size] = size;
  }
  int skipped = member == LIT_TRUE;
  PUSH(grounder->arena, form->choices,
       (Choice){greatest + 1 - skipped, lits + skipped, values + skipped});
  return true;
}

Lit graph_joint(Grounder *grounder, Graph *graph, int a, int b) {
  SizedRegions *regions = regions_of(grounder, graph);
  if (!regions)
    return LIT_TRUE;
  Lit lit = formula_variable(grounder->formula, (LogicGate){.kind = GATE_LABEL});
  PUSH(grounder->arena, graph->joints, (Joint){a, b, lit});
  regions->joints = graph->joints.items;
  regions->joint_count = graph->joints.count;
  return lit;
}
