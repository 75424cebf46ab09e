// Grounds `connected` and `component`.
//
// `connected` is one variable and a network, which the engines enforce as they go. Components
// share one labelling for each set: two cells are joined if one has the other's label, and only
// the cells that many rules ask about give labels. Where a rule bounds a component's size, its
// label spreads that many steps at most, and is plain gates; else it is a network of its own.
#include "compiler/forms/ground/graph.h"
#include "compiler/middle/term/structure.h"

Graph *graph_of(Grounder *grounder, const Term *network) {
  TermNote *note = grounder_note(grounder, network);
  int size = network_size(network);
  if (!note->graph) {
    note->graph = NEW(grounder->arena, Graph);
    *note->graph = (Graph){.size = size,
                           .uses = NEW_ARRAY(grounder->arena, int, size),
                           .limits = NEW_ARRAY(grounder->arena, int64_t, size),
                           .labels = NEW_ARRAY(grounder->arena, Lit *, size)};
  }
  return note->graph;
}

static void count_uses(Grounder *grounder, const Term *term) {
  TermNote *note = grounder_note(grounder, term);
  if (note->is_surveyed)
    return;
  note->is_surveyed = true;
  bool is_size = graph_counted_root(term) >= 0;
  if (is_size)
    graph_of(grounder, term->operands[0]->operands[0])->sized++;
  for (int i = 0; i < term->count; i++) {
    count_uses(grounder, term->operands[i]);
    if (!is_size && term->operands[i]->op == TERM_JOINED)
      graph_of(grounder, term->operands[i]->operands[0])->paired++;
  }
  if (term->op == TERM_JOINED) {
    int ends[2];
    joined_ends(term, ends);
    graph_of(grounder, term->operands[0])->uses[ends[0]]++;
    graph_of(grounder, term->operands[0])->uses[ends[1]]++;
  }
}

int graph_counted_root(const Term *count) {
  const Term *first = count->op == TERM_ADD ? count->operands[0] : NULL;
  if (!first || first->op != TERM_JOINED || count->count != network_size(first->operands[0]))
    return -1;
  int root = -1, ends[2];
  for (int i = 0; i < count->count; i++) {
    const Term *part = count->operands[i];
    if (part->op != TERM_JOINED || part->operands[0] != first->operands[0] ||
        (i && part == count->operands[i - 1]))
      return -1;
    joined_ends(part, ends);
    root = ends[0] == ends[1] ? ends[0] : root;
  }
  for (int i = 0; i < count->count && root >= 0; i++) {
    joined_ends(count->operands[i], ends);
    root = ends[0] == root || ends[1] == root ? root : -1;
  }
  return root;
}

// The rule holds wherever `guard` does. A cell that is no member has an empty component, so its
// being one is as good as no guard.
static void note_limit(Grounder *grounder, const Term *count, int64_t most, const Term *guard) {
  int root = graph_counted_root(count);
  const Term *network = root < 0 ? NULL : count->operands[0]->operands[0];
  if (!network || (guard && guard != network->operands[root]))
    return;
  int64_t *limit = &graph_of(grounder, network)->limits[root];
  most = most < 1 ? 1 : most;
  *limit = *limit && *limit < most ? *limit : most;
}

static void find_limits(Grounder *grounder, const Term *rule, const Term *guard) {
  const Term *negated = rule->op == TERM_NOT ? rule->operands[0] : NULL;
  for (int i = 0; rule->op == TERM_AND && i < rule->count; i++)
    find_limits(grounder, rule->operands[i], guard);
  for (int i = 0; rule->op == TERM_EQUAL && i < 2; i++)
    note_limit(grounder, rule->operands[i], rule->operands[1 - i]->high, guard);
  if (rule->op == TERM_LESS)
    note_limit(grounder, rule->operands[0], rule->operands[1]->high - 1, guard);
  if (negated && negated->op == TERM_LESS)
    note_limit(grounder, negated->operands[1], negated->operands[0]->high, guard);
  for (int i = 0; negated && !guard && negated->op == TERM_AND && negated->count == 2 && i < 2; i++)
    if (negated->operands[i]->op == TERM_NOT)
      find_limits(grounder, negated->operands[i]->operands[0], negated->operands[1 - i]);
}

void grounder_survey(Grounder *grounder, Term *rule) {
  grounder_make_notes(grounder);
  count_uses(grounder, rule);
  if (grounder->bounds_components)
    find_limits(grounder, rule, NULL);
}

Graph *graph_grounded(Grounder *grounder, const Term *network) {
  Graph *graph = graph_of(grounder, network);
  if (graph->is_grounded)
    return graph;
  Arena *arena = grounder->arena;
  Lit *members = NEW_ARRAY(arena, Lit, graph->size);
  for (int i = 0; i < graph->size; i++)
    members[i] = ground_truth(grounder, network->operands[i]);
  RowBuilder heads = {.arena = arena}, opens = {.arena = arena};
  for (int i = 0; i < network_link_count(network); i++) {
    Link link = network_link(network, i);
    Lit open = ground_truth(grounder, link.open);
    for (int back = 0; back < 2; back++) {
      rows_add(&heads, back ? link.b : link.a, back ? link.a : link.b);
      rows_add(&opens, back ? link.b : link.a, open);
    }
  }
  graph->network = (Network){rows_finish(arena, &heads, graph->size),
                             rows_finish(arena, &opens, graph->size).items, members, LIT_TRUE, -1};
  graph->is_grounded = !grounder->stuck;
  return graph;
}

// That a vertex has an open arc from one of these.
static Lit is_beside(Formula *formula, const Network *network, int vertex, const Lit *others) {
  Lits *ways = &formula->scratch;
  ways->count = 0;
  for (int arc = network->neighbours.starts[vertex]; arc < network->neighbours.starts[vertex + 1];
       arc++) {
    Lit way = formula_and(formula, network->open[arc], others[network->neighbours.items[arc]]);
    PUSH(formula->arena, *ways, way);
  }
  return formula_any(formula, *ways);
}

// The members within so many steps of a seed. Whoever is within fewer steps is too, which the gates
// alone would not propagate.
static Lit *spread(Grounder *grounder, const Network *network, const Lit *seeds, int64_t steps) {
  Formula *formula = grounder->formula;
  int size = network->neighbours.count;
  Lit *near = arena_copy(grounder->arena, seeds, sizeof(Lit) * (size_t)size),
      *next = NEW_ARRAY(grounder->arena, Lit, size);
  for (int64_t step = 0; step < steps && grounder_spend(grounder, size); step++) {
    for (int v = 0; v < size; v++) {
      next[v] = seeds[v] == network->members[v]
                    ? seeds[v]
                    : formula_or(formula, seeds[v],
                                 formula_and(formula, network->members[v],
                                             is_beside(formula, network, v, near)));
      formula_some(formula, LITS(lit_not(near[v]), next[v]));
    }
    Lit *spare = near;
    near = next;
    next = spare;
  }
  return near;
}

// A label passes to every member beside it.
static void close_label(Formula *formula, const Network *network, const Lit *label) {
  for (int v = 0; v < network->neighbours.count; v++)
    for (int arc = network->neighbours.starts[v]; arc < network->neighbours.starts[v + 1]; arc++) {
      int to = network->neighbours.items[arc];
      formula_some(formula, LITS(lit_not(label[v]), lit_not(network->open[arc]),
                                 lit_not(network->members[to]), label[to]));
    }
}

// Those with the label are connected members, the root among them.
static void free_label(Formula *formula, const Network *network, int root, Lit *label) {
  int size = network->neighbours.count;
  for (int v = 0; v < size; v++)
    label[v] = v == root ? label[v] : formula_variable(formula, (LogicGate){.kind = GATE_LABEL});
  for (int v = 0; v < size; v++)
    if (v != root) {
      formula_some(formula, LITS(lit_not(label[v]), network->members[v]));
      formula_some(formula, LITS(lit_not(label[v]), label[root]));
      formula_require(formula, LITS(lit_not(label[v]), is_beside(formula, network, v, label)));
    }
  PUSH(formula->arena, formula->networks,
       (Network){network->neighbours, network->open, label, LIT_TRUE, root});
}

static Lit *make_label(Grounder *grounder, const Graph *graph, int root) {
  enum { MOST_GATES = 1 << 15 };
  const Network *network = &graph->network;
  Lit *label = NEW_ARRAY(grounder->arena, Lit, graph->size);
  for (int v = 0; v < graph->size; v++)
    label[v] = v == root ? network->members[v] : LIT_FALSE;
  int64_t limit =
      graph->limits[root] && graph->limits[root] < graph->size ? graph->limits[root] : 0;
  int64_t area = 2 * limit * limit < graph->size ? 2 * limit * limit : graph->size;
  if (limit && limit * area <= MOST_GATES)
    label = spread(grounder, network, label, limit - 1);
  else if (grounder_spend(grounder, graph->size))
    free_label(grounder->formula, network, root, label);
  if (grounder->stuck)
    return NULL;
  close_label(grounder->formula, network, label);
  return label;
}

static bool is_better_root(const Graph *graph, int a, int b) {
  if (!graph->limits[a] != !graph->limits[b])
    return graph->limits[a];
  return graph->limits[a] != graph->limits[b] ? graph->limits[a] < graph->limits[b]
                                              : graph->uses[a] >= graph->uses[b];
}

Lit ground_joined(Grounder *grounder, Term *joined) {
  Graph *graph = graph_grounded(grounder, joined->operands[0]);
  int ends[2];
  joined_ends(joined, ends);
  if (ends[0] == ends[1])
    return graph->network.members[ends[0]];
  if (graph_keeps_regions(grounder, graph))
    return graph_joint(grounder, graph, ends[0], ends[1]);
  int first = is_better_root(graph, ends[0], ends[1]), root = ends[!first];
  if (!graph->labels[root] && !grounder->stuck)
    graph->labels[root] = make_label(grounder, graph, root);
  return grounder->stuck ? LIT_TRUE : graph->labels[root][ends[first]];
}

Lit ground_connected(Grounder *grounder, Term *network) {
  Formula *formula = grounder->formula;
  Network made = graph_grounded(grounder, network)->network;
  if (grounder->stuck || made.neighbours.count < 2)
    return LIT_TRUE;
  made.connected =
      formula_variable(formula, (LogicGate){.kind = GATE_CONNECTED, .of = formula->networks.count});
  PUSH(grounder->arena, formula->networks, made);
  return made.connected;
}
