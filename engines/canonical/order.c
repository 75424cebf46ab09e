#include "engines/canonical/order.h"

#include <stdlib.h>

typedef struct {
  Value line;
  int place, input;
} Lined;

// Undefined unless the key is a point or a list that has such a part.
static Value part_of_key(Value key, int part) {
  if (key.kind == VALUE_POINT)
    return value_int(part == 0 ? key.x : part == 1 ? key.y : key.z);
  return key.kind == VALUE_LIST && part < items_count(key) ? items_get(key, part) : UNDEFINED;
}

static int compare_lined(const void *first, const void *second) {
  const Lined *a = first, *b = second;
  int order = value_compare(a->line, b->line);
  return order ? order : a->place - b->place;
}

// The inputs by one part of their keys. NULL unless that puts them in lines of one length.
static const int *order_by_part(Arena *arena, const Problem *problem, int part) {
  const Puzzle *puzzle = problem->model->puzzle;
  int count = problem->formula->inputs, length = 1;
  Value *lines = NEW_ARRAY(arena, Value, problem->model->slots.count);
  for (int i = 0; i < puzzle->unknowns.count; i++)
    lines[problem->model->unknown_slots[i]] = part_of_key(puzzle->unknowns.items[i].key, part);
  Lined *lined = NEW_ARRAY(arena, Lined, count);
  for (int place = 0; place < count; place++) {
    int input = problem->order[place];
    lined[place] = (Lined){lines[problem->meanings[input].slot], place, input};
    if (!value_defined(lined[place].line))
      return NULL;
  }
  qsort(lined, (size_t)count, sizeof(Lined), compare_lined);
  while (length < count && value_equal(lined[length].line, lined[0].line))
    length++;
  int *order = NEW_ARRAY(arena, int, count);
  for (int i = 0; i < count; i++) {
    if (i && value_equal(lined[i].line, lined[i - 1].line) != (i % length != 0))
      return NULL;
    order[i] = lined[i].input;
  }
  return order;
}

static int last_place(const int *places, const Lit *lits, int count) {
  int last = 0;
  for (int i = 0; i < count; i++)
    last = places[lit_variable(lits[i])] > last ? places[lit_variable(lits[i])] : last;
  return last;
}

// The sum, over the constraints, of the place at which each is settled.
static double lateness(Arena *arena, const Formula *formula, const int *order) {
  int *places = NEW_ARRAY(arena, int, formula->gates.count);
  for (int place = 0; place < formula->inputs; place++)
    places[order[place]] = place;
  for (int v = formula->inputs + 1; v < formula->gates.count; v++) {
    const LogicGate *gate = &formula->gates.items[v];
    const Rows *choices =
        gate->kind == GATE_AT_LEAST ? &formula->sums.items[gate->of].choices : NULL;
    places[v] = choices ? last_place(places, choices->items, choices->starts[choices->count])
                        : last_place(places, gate->operands.items, gate->operands.count);
  }
  double total = 0;
  for (int i = 0; i < formula->constraints.count; i++) {
    Lits lits = formula->constraints.items[i].lits;
    total += last_place(places, lits.items, lits.count);
  }
  return total;
}

const int *canonical_order(Arena *arena, const Problem *problem) {
  static const double CLEARLY = 0.95;
  const int *best = problem->order;
  double least = lateness(arena, problem->formula, best);
  for (int part = 0; part < 3; part++) {
    const int *order = order_by_part(arena, problem, part);
    double late = order ? lateness(arena, problem->formula, order) : least;
    if (late < CLEARLY * least) {
      best = order;
      least = late;
    }
  }
  return best;
}
