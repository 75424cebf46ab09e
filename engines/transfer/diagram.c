#include "engines/transfer/diagram.h"

#include <limits.h>
#include <stdlib.h>

#include "compiler/forms/ground/grounder.h"

enum { WORK_OF_AN_EDGE = 15, WORK_OF_A_LOOKUP = 40, WORK_OF_A_NODE = 150 };

Diagrams diagrams_new(Arena *arena, const int *ways, int steps) {
  Diagrams diagrams = {arena, ways, steps, .node_keys.arena = arena, .calls.arena = arena};
  PUSH(arena, diagrams.nodes, (DiagramNode){.step = steps});
  return diagrams;
}

void diagrams_allow(Diagrams *diagrams, uint64_t work) {
  diagrams->work_limit = diagrams->work + work;
  diagrams->is_interrupted = false;
}

void diagram_push(Diagrams *diagrams, Function edge) {
  PUSH(diagrams->arena, diagrams->stack, edge);
}

static int greatest(const Diagrams *diagrams, Function f) {
  return f.offset + diagrams->nodes.items[f.node].most;
}

bool diagram_reads_one_step(const Diagrams *diagrams, int node) {
  DiagramNode own = diagrams->nodes.items[node];
  for (int way = 0; node && way < diagrams->ways[own.step]; way++)
    if (own.edges[way].node)
      return false;
  return true;
}

// A node's key is its edges and then its step.
Function diagram_finish(Diagrams *diagrams, int step) {
  int ways = diagrams->ways[step], least = INT_MAX, most = INT_MIN;
  diagram_push(diagrams, (Function){step, 0});
  diagrams->stack.count -= ways + 1;
  Function *edges = diagrams->stack.items + diagrams->stack.count;
  bool differ = false;
  for (int way = 0; way < ways; way++) {
    differ |= edges[way].node != edges[0].node || edges[way].offset != edges[0].offset;
    least = edges[way].offset < least ? edges[way].offset : least;
    most = greatest(diagrams, edges[way]) > most ? greatest(diagrams, edges[way]) : most;
  }
  diagrams->work += WORK_OF_A_NODE + WORK_OF_AN_EDGE * (uint64_t)ways;
  if (!differ)
    return edges[0];
  for (int way = 0; way < ways; way++)
    edges[way].offset -= least;
  int key = keys_add(&diagrams->node_keys, (Ints){(int *)edges, 2 * ways + 1, 0});
  if (key + 1 == diagrams->nodes.count)
    PUSH(diagrams->arena, diagrams->nodes,
         (DiagramNode){step, most - least,
                       (const Function *)diagrams->node_keys.keys.items[key].items});
  return (Function){key + 1, least};
}

Function diagram_branch(Diagrams *diagrams, int step, int way, Function then, Function otherwise) {
  for (int i = 0; i < diagrams->ways[step]; i++)
    diagram_push(diagrams, i == way ? then : otherwise);
  return diagram_finish(diagrams, step);
}

static Function by_ways(Diagrams *diagrams, TermOp op, Function a, Function b) {
  Ints call = {(int[]){(int)op, a.node, a.offset, b.node, b.offset}, 5, 0};
  int known = keys_find(&diagrams->calls, call), height = diagrams->stack.count;
  diagrams->work += WORK_OF_A_LOOKUP;
  if (known >= 0)
    return diagrams->results.items[known];
  int step = diagram_step(diagrams, diagram_step(diagrams, a) < diagram_step(diagrams, b) ? a : b);
  for (int way = 0; way < diagrams->ways[step] && !diagrams->is_interrupted; way++)
    diagram_push(diagrams, diagram_apply(diagrams, op, diagram_after(diagrams, a, step, way),
                                         diagram_after(diagrams, b, step, way)));
  if (diagrams->is_interrupted) {
    diagrams->stack.count = height;
    return diagram_constant(0);
  }
  Function result = diagram_finish(diagrams, step);
  keys_add(&diagrams->calls, call);
  PUSH(diagrams->arena, diagrams->results, result);
  diagrams->is_interrupted = diagrams->work > diagrams->work_limit;
  return result;
}

static Function shifted(Function f, int64_t by) { return (Function){f.node, (int)(f.offset + by)}; }

// Only the difference of the offsets matters.
static Function compared(Diagrams *diagrams, TermOp op, Function a, Function b) {
  bool is_below = greatest(diagrams, a)<b.offset, is_above = a.offset> greatest(diagrams, b);
  if (op == TERM_LESS && (is_below || a.offset >= greatest(diagrams, b)))
    return diagram_constant(is_below);
  if (op == TERM_EQUAL && (is_below || is_above))
    return diagram_constant(false);
  bool is_extreme = op == TERM_MIN || op == TERM_MAX;
  if (is_extreme && (is_below || is_above))
    return is_below == (op == TERM_MIN) ? a : b;
  return shifted(by_ways(diagrams, op, shifted(a, -b.offset), shifted(b, -b.offset)),
                 is_extreme ? b.offset : 0);
}

static Function scaled(Diagrams *diagrams, Function f, int factor) {
  if (factor == 0 || factor == 1)
    return factor ? f : diagram_constant(0);
  return shifted(by_ways(diagrams, TERM_MULTIPLY, (Function){f.node, 0}, diagram_constant(factor)),
                 (int64_t)f.offset * factor);
}

static Function of_constants(const Diagrams *diagrams, TermOp op, int a, int b) {
  return diagram_constant(op == TERM_TABLE ? diagrams->table->values[a] : ground_apply(op, a, b));
}

Function diagram_apply(Diagrams *diagrams, TermOp op, Function a, Function b) {
  if (diagrams->is_interrupted)
    return diagram_constant(0);
  if (!a.node && !b.node)
    return of_constants(diagrams, op, a.offset, b.offset);
  Function late = a.node < b.node ? b : a, early = a.node < b.node ? a : b;
  switch (op) {
  case TERM_AND:
    return diagram_is_false(early)           ? early
           : !early.node || a.node == b.node ? late
                                             : by_ways(diagrams, op, late, early);
  case TERM_ADD:
    return shifted(early.node
                       ? by_ways(diagrams, op, (Function){late.node, 0}, (Function){early.node, 0})
                       : (Function){late.node, 0},
                   a.offset + b.offset);
  case TERM_MULTIPLY:
    return early.node ? by_ways(diagrams, op, late, early) : scaled(diagrams, late, early.offset);
  case TERM_MODULO:
    a.offset = b.node ? a.offset : (int)ground_apply(op, a.offset, b.offset);
    return by_ways(diagrams, op, a, b);
  case TERM_DIVIDE:
  case TERM_TABLE: return by_ways(diagrams, op, a, b);
  default: return compared(diagrams, op, a, b);
  }
}

typedef struct {
  int step, place;
  Function function;
} Operand;

static int compare_operands(const void *first, const void *second) {
  const Operand *a = first, *b = second;
  return a->step != b->step ? b->step - a->step : a->place - b->place;
}

// From the last step back, each operand only puts its own nodes in front of the rest.
Function diagram_fold(Diagrams *diagrams, TermOp op, const Function *items, int count) {
  Operand *operands = NEW_ARRAY(diagrams->arena, Operand, count);
  for (int i = 0; i < count; i++)
    operands[i] = (Operand){diagram_step(diagrams, items[i]), i, items[i]};
  qsort(operands, (size_t)count, sizeof(Operand), compare_operands);
  Function result = operands[0].function;
  for (int i = 1; i < count; i++)
    result = diagram_apply(diagrams, op, operands[i].function, result);
  return result;
}

Function diagram_look_up(Diagrams *diagrams, Function index, const Table *table) {
  diagrams->table = table;
  return diagram_apply(diagrams, TERM_TABLE, index, diagram_constant(table->id));
}
