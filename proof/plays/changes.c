#include "proof/plays/changes.h"

#include "compiler/meaning/puzzle/effects.h"

typedef struct {
  const Stmt *stmt;
  Changes *changes;
} Gathering;

const Change *changes_of_slot(const Changes *changes, int slot) {
  for (int i = 0; i < changes->list.count; i++)
    if (changes->list.items[i].to == slot)
      return &changes->list.items[i];
  return NULL;
}

// Every value of `from` gives that fact.
static Change add_change(Approximator *walk, Changes *changes, int to, int from, int fact) {
  int size = walk->box->slots.items[from].size;
  Change change = {to, from, NEW_ARRAY(walk->eval->arena, int, size)};
  for (int i = 0; i < size; i++)
    change.facts[i] = fact;
  PUSH(walk->eval->arena, changes->list, change);
  approximator_spend(walk, size + changes->list.count);
  return change;
}

static Approx unsettled(Approx value) {
  return value.form == APPROX_VOID ? value : approx_open(value.wanted);
}

// Returns false unless the value of `from` alone settles the expression.
static bool tabulate(Approximator *walk, const Node *node, Change change) {
  Box *box = walk->box;
  int mark = box->trail.count, first = box->slots.items[change.from].first;
  bool is_settled = true;
  for (int fact = 0; is_settled && (fact = box_next(box, change.from, fact));) {
    Approx value =
        box_fix(box, fact) ? approx_refresh(walk, approx_node(walk, node)) : approx_void();
    approximator_spend(walk, (box->trail.count - mark) / 8);
    box_undo(box, mark);
    is_settled = value.form == APPROX_EXACT || value.form == APPROX_VOID;
    if (value.form == APPROX_EXACT)
      change.facts[fact - first] = box_fact(box, change.to, value.low);
  }
  return is_settled;
}

// Where a variable is set twice, the move is legal only if both agree, so the first will do.
static Approx gather_set(Approximator *walk, const Stmt *stmt, Changes *changes) {
  const Node *key;
  const Binding *array = &walk->eval->bindings[effects_set_target(stmt, &key)->id];
  Approx which = key ? approx_node(walk, key) : approx_bool(true);
  if (which.form != APPROX_EXACT)
    return unsettled(which);
  int64_t place = key ? items_find(array->value, which.low) : 0;
  if (place < 0)
    return approx_void();
  int to = array->first + (int)place;
  if (!walk->box->slots.items[to].size || changes_of_slot(changes, to))
    return approx_bool(true);
  Approx value = approx_node(walk, stmt->value);
  if (value.form == APPROX_EXACT)
    add_change(walk, changes, to, to, box_fact(walk->box, to, value.low));
  else if (!value.wanted ||
           !tabulate(walk, stmt->value,
                     add_change(walk, changes, to, walk->box->slot_of.items[value.wanted], 0)))
    return unsettled(value);
  return approx_bool(true);
}

static bool is_lifted(const Changes *changes, int slot) {
  return ints_have(changes->lifted.items, changes->lifted.count, slot);
}

// These return false if the move is illegal.
static bool put(Approximator *walk, Changes *changes, Value piece, Value cell) {
  int to = piece.piece->id < 0 ? -1 : box_cell_slot(walk->box, piece.piece->layer, cell);
  if (to < 0 || changes_of_slot(changes, to))
    return false;
  add_change(walk, changes, to, to, box_fact(walk->box, to, piece));
  return true;
}

static bool lift(Approximator *walk, Changes *changes, const Stmt *stmt, Value cell, Value target) {
  const Box *box = walk->box;
  int from = box_cell_slot(box, stmt_layer(stmt), cell);
  if (from < 0 || is_lifted(changes, from))
    return false;
  PUSH(walk->eval->arena, changes->lifted, from);
  if (stmt->kind == STMT_REMOVE)
    return true;
  int to = box_cell_slot(box, stmt_layer(stmt), target);
  if (to < 0 || changes_of_slot(changes, to))
    return false;
  Change change = add_change(walk, changes, to, from, 0);
  for (int i = 1; i < box->slots.items[from].size; i++)
    change.facts[i] = box->slots.items[to].first + i;
  return true;
}

static Approx gather_one(Approximator *walk, Approx is_reached, void *context) {
  const Gathering *gathering = context;
  const Stmt *stmt = gathering->stmt;
  if (!approx_is(is_reached, true))
    return approx_open(is_reached.wanted);
  if (stmt->kind == STMT_SET)
    return gather_set(walk, stmt, gathering->changes);
  Approx value = approx_node(walk, stmt->value);
  Approx target = stmt->target ? approx_node(walk, stmt->target) : value;
  if (value.form != APPROX_EXACT || target.form != APPROX_EXACT)
    return unsettled(value.form == APPROX_EXACT ? target : value);
  bool is_legal = stmt->kind == STMT_PUT
                      ? put(walk, gathering->changes, value.low, target.low)
                      : lift(walk, gathering->changes, stmt, value.low, target.low);
  return is_legal ? approx_bool(true) : approx_void();
}

Approx changes_gather(Approximator *walk, const Stmt *stmt, Changes *changes) {
  return approx_each(walk, stmt->clauses, 0, approx_bool(true), gather_one,
                     &(Gathering){stmt, changes});
}

// The first fact of a cell says that it is empty.
bool changes_complete(Approximator *walk, Changes *changes) {
  Box *box = walk->box;
  bool is_legal = true;
  for (int i = 0; is_legal && i < changes->list.count; i++) {
    const Change *change = &changes->list.items[i];
    if (change->to >= walk->puzzle->unknowns.count && !is_lifted(changes, change->to))
      is_legal = box_fix(box, box->slots.items[change->to].first);
    for (int fact = 0; is_legal && (fact = box_next(box, change->from, fact));)
      is_legal = change_result(box, change, fact) || box_exclude(box, fact);
  }
  for (int i = 0; is_legal && i < changes->lifted.count; i++) {
    int slot = changes->lifted.items[i], empty = box->slots.items[slot].first;
    is_legal = box_exclude(box, empty);
    if (!changes_of_slot(changes, slot))
      add_change(walk, changes, slot, slot, empty);
  }
  return is_legal;
}

// Counts the old values that lead to the fact.
static int ways_to(const Box *box, const Changes *changes, int fact, int *ways_in_all) {
  const Change *change = changes_of_slot(changes, box->slot_of.items[fact]);
  *ways_in_all = change ? box->slots.items[change->from].left : box_slot_of(box, fact)->left;
  int ways = !change && !box->is_out[fact];
  for (int old = 0; change && (old = box_next(box, change->from, old));)
    ways += change_result(box, change, old) == fact;
  return ways;
}

bool changes_keep_ties(const Box *box, const Changes *changes) {
  for (int i = 0, all; i < box->ties.count; i++) {
    Tie tie = box->ties.items[i];
    bool is_touched = changes_of_slot(changes, box->slot_of.items[tie.from]) ||
                      changes_of_slot(changes, box->slot_of.items[tie.to]);
    if (!is_touched || !ways_to(box, changes, tie.from, &all))
      continue;
    int ways = ways_to(box, changes, tie.to, &all);
    if (ways < all)
      return false;
  }
  return true;
}

// Whether an ordered slot surely gets the old value of another.
static bool copies(const Box *box, const Change *change, int source) {
  int shift = box->slots.items[change->to].first - box->slots.items[source].first;
  if (!box->slots.items[source].is_ordered ||
      (source != change->from && box->slots.items[source].left > 1))
    return false;
  for (int old = 0; (old = box_next(box, change->from, old));)
    if (change_result(box, change, old) !=
        shift + (source == change->from ? old : box_next(box, source, 0)))
      return false;
  return true;
}

bool changes_permute(const Box *box, const Changes *changes, bool *is_odd) {
  const Change *all = changes->list.items;
  int count = changes->list.count, *sources = NEW_ARRAY(box->puzzle->eval->arena, int, count);
  *is_odd = false;
  for (int i = 0; i < count; i++) {
    sources[i] = -1;
    if (!box->slots.items[all[i].to].is_ordered)
      continue;
    for (int j = 0; j < count && sources[i] < 0; j++)
      sources[i] = copies(box, &all[i], all[j].to) ? j : -1;
    if (sources[i] < 0)
      return false;
    for (int j = 0; j < i; j++) {
      if (sources[j] == sources[i])
        return false;
      *is_odd ^= sources[j] > sources[i];
    }
  }
  return true;
}
