#include "compiler/meaning/puzzle/moves.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/effects.h"

enum { KING_STEPS = 26, LAST_BIT = 31 };

typedef enum { LEGAL_MOVES, FIRST_LEGAL_MOVE, ALL_MOVES, PROBE } Purpose;

typedef struct {
  Puzzle *puzzle;
  const World *before;
  Purpose purpose;
  Moves found;
  Move move; // the one in hand
  Effects effects;
  const Piece *lifted; // by the first `carry`
  int64_t cost;
  int culprits; // so many of the first arguments make the move illegal, whatever the others are
} Mover;

static bool is_legal(const Move *move) { return !move->breach.reason; }

// Only the first breach counts, and it is put into words only when someone will read them.
static void refuse(Mover *mover, const Stmt *stmt, Flow flow) {
  Eval *eval = mover->puzzle->eval;
  if (flow == FLOW_FAULT && mover->purpose == PROBE && eval->fault.constant)
    eval_report(eval, mover->puzzle->diags);
  if (!is_legal(&mover->move))
    return;
  if (flow == FLOW_FAULT && mover->purpose != PROBE)
    eval_heed_fault(eval);
  mover->move.breach = mover->purpose == ALL_MOVES ? condition_breach(mover->puzzle, stmt, flow)
                                                   : (Breach){.reason = "illegal"};
}

static Flow run_write(Mover *mover, const Stmt *stmt) {
  Eval *eval = mover->puzzle->eval;
  Text text = {.arena = eval->arena}, as_cells = text;
  unsigned style = board_style(mover->puzzle->board);
  for (int i = 0; i < node_count(stmt->value); i++) {
    Value part = eval_node(eval, node_kid(stmt->value, i));
    if (!value_defined(part))
      return FLOW_FAULT;
    print_as(&text, part, sense_part(stmt->sense, i, node_count(stmt->value)), style);
    print_value(&as_cells, part, style);
  }
  mover->move.written_as_cells = as_cells.length == text.length ? NULL : as_cells.chars;
  mover->move.written = text_string(&text);
  return FLOW_ON;
}

static Flow run_statement(Mover *mover, const Stmt *stmt) {
  Eval *eval = mover->puzzle->eval;
  if (stmt->kind == STMT_REQUIRE)
    return condition_test(mover->puzzle, stmt);
  if (stmt->kind == STMT_WRITE)
    return run_write(mover, stmt);
  if (stmt->kind != STMT_LET && stmt->kind != STMT_COST)
    return effects_gather(&mover->effects, stmt);
  uint64_t reads = eval->reads;
  Value value = eval_node(eval, stmt->value);
  if (!value_defined(value))
    return FLOW_FAULT;
  if (stmt->kind == STMT_LET) {
    eval_bind(eval, stmt_name(stmt)->symbol, value);
    eval->bindings[stmt_name(stmt)->symbol->id].varies = eval->reads != reads;
    eval->bindings[stmt_name(stmt)->symbol->id].arguments = eval->arguments_read;
  } else if (value.number < 0) {
    eval_fail(eval, FAULT_UNDEFINED, "a cost cannot be negative");
    eval->fault.span = stmt->value->span;
    eval->fault.constant = eval->reads == reads && eval->conditions == 0;
    return FLOW_FAULT;
  } else {
    mover->cost = value.number;
  }
  return FLOW_ON;
}

// A statement that fails would fail again with the same values of all that it has read.
static void note_culprits(Mover *mover) {
  uint32_t read = mover->puzzle->eval->arguments_read;
  if ((mover->purpose == LEGAL_MOVES || mover->purpose == FIRST_LEGAL_MOVE) && !(read >> LAST_BIT))
    mover->culprits = read ? LAST_BIT + 1 - __builtin_clz(read) : 0;
}

// What follows a `require` that reads the position is under that condition.
static void run_body(Mover *mover) {
  Eval *eval = mover->puzzle->eval;
  int conditions = eval->conditions;
  Stmts body = mover->move.rule->body;
  for (int i = 0; i < body.count; i++) {
    uint64_t reads = eval->reads;
    eval->arguments_read = 0;
    Flow flow = run_statement(mover, body.items[i]);
    if (flow != FLOW_ON) {
      note_culprits(mover);
      refuse(mover, body.items[i], flow);
    }
    if (flow != FLOW_ON && (mover->purpose != ALL_MOVES || body.items[i]->kind == STMT_LET))
      break;
    eval->conditions += body.items[i]->kind == STMT_REQUIRE && eval->reads != reads;
  }
  eval->conditions = conditions;
}

static void try_rules(Mover *mover, StmtKind kind);

// Brent's cycle test tells a move that never comes to rest.
static void come_to_rest(Mover *mover) {
  Puzzle *puzzle = mover->puzzle;
  World *world = &mover->move.after, landmark = *world;
  for (int64_t steps = 1; !budget_spent(puzzle->budget); steps++) {
    Mover reaction = {.puzzle = puzzle, .before = world, .purpose = FIRST_LEGAL_MOVE};
    try_rules(&reaction, STMT_AUTO);
    if (reaction.found.count == 0)
      return;
    *world = reaction.found.items[0].after;
    if (world_same_position(world, &landmark, puzzle->unknowns.count))
      break;
    if ((steps & (steps - 1)) == 0)
      landmark = *world;
  }
  mover->move.breach =
      (Breach){"the 'auto' moves after it never come to rest", mover->move.rule->span, ""};
}

static void measure(Mover *mover) {
  int64_t *measures = mover->move.after.measures;
  measures[MEASURE_MOVES]++;
  measures[MEASURE_PLAYS] += !mover->lifted || !world_moved_last(mover->before, mover->lifted);
  if (__builtin_add_overflow(measures[MEASURE_COST], mover->cost, &measures[MEASURE_COST]))
    budget_stop(mover->puzzle->budget, STOP_OVERFLOW,
                "the cost of a play overflows 64-bit integers");
}

static void finish(Mover *mover) {
  Puzzle *puzzle = mover->puzzle;
  Move *move = &mover->move;
  bool by_itself = move->rule->kind == STMT_AUTO;
  move->breach = effects_apply(&mover->effects, by_itself, &move->after);
  if (!is_legal(move) || by_itself)
    return;
  measure(mover);
  if (puzzle->question->of[STMT_AUTO].count)
    come_to_rest(mover);
  if (is_legal(move) &&
      !conditions_hold(puzzle, STMT_ALWAYS, &move->after,
                       mover->purpose == ALL_MOVES ? &move->breach : NULL) &&
      is_legal(move))
    move->breach.reason = "illegal";
}

static void try_move(Mover *mover) {
  Eval *eval = mover->puzzle->eval;
  Move *move = &mover->move;
  *move = (Move){.rule = move->rule, .arguments = move->arguments, .is_vector = move->is_vector};
  mover->effects = (Effects){.puzzle = mover->puzzle, .before = mover->before};
  mover->cost = 1;
  ArenaMark mark = arena_mark(eval->arena);
  run_body(mover);
  move->carries = effects_first_carry(&mover->effects, &move->from, &move->to, &mover->lifted);
  move->piece = mover->lifted ? mover->lifted->kind : NULL;
  if (is_legal(move) && mover->purpose != PROBE)
    finish(mover);
  if (eval->world != mover->before)
    eval_set_world(eval, mover->before);
  if (!is_legal(move) && mover->purpose != ALL_MOVES) {
    arena_release(eval->arena, mark);
    return;
  }
  size_t count = (size_t)node_count(move->rule->params);
  Move kept = *move;
  kept.arguments = arena_copy(eval->arena, move->arguments, count * sizeof(Value));
  kept.is_vector = arena_copy(eval->arena, move->is_vector, count * sizeof(bool));
  PUSH(eval->arena, mover->found, kept);
}

// Directions are told from cells by their set: it leaves the board, or is constant and holds only
// steps of a king.
static bool holds_vectors(const Puzzle *puzzle, Value domain, bool varies) {
  bool king_steps = !varies;
  if (puzzle->board && domain.items->form == ITEMS_BOX && items_count(domain) > KING_STEPS)
    return !varies && board_is_finite(puzzle->board) && !set_within(domain, puzzle->board->cells);
  for (int64_t i = 0; i < items_count(domain); i++) {
    Value item = items_get(domain, i);
    if (item.kind != VALUE_POINT)
      return false;
    if (!puzzle->board || (!varies && !board_has(puzzle->board, item)))
      return true;
    king_steps &=
        abs(item.x) <= 1 && abs(item.y) <= 1 && abs(item.z) <= 1 && (item.x || item.y || item.z);
  }
  return king_steps;
}

static bool is_done(const Mover *mover) {
  return mover->puzzle->budget->stop || !eval_may_step(mover->puzzle->eval) ||
         (mover->purpose == FIRST_LEGAL_MOVE && mover->found.count);
}

static void choose_arguments(Mover *mover, int index) {
  Eval *eval = mover->puzzle->eval;
  mover->culprits = INT_MAX;
  if (index == node_count(mover->move.rule->params)) {
    try_move(mover);
    return;
  }
  const Node *param = node_kid(mover->move.rule->params, index);
  uint64_t reads = eval->reads;
  Value domain = eval_items(eval, node_kid(param, 0));
  if (!value_defined(domain)) {
    if (mover->purpose != PROBE)
      eval_heed_fault(eval);
    else if (eval->fault.constant)
      eval_report(eval, mover->puzzle->diags);
    return;
  }
  domain = set_of(eval->arena, domain);
  bool is_vector = holds_vectors(mover->puzzle, domain, eval->reads != reads);
  for (int64_t i = 0;
       i < items_count(domain) && !is_done(mover) && (mover->purpose != PROBE || i == 0); i++) {
    mover->move.arguments[index] = items_get(domain, i);
    mover->move.is_vector[index] = is_vector;
    eval_bind(eval, param->symbol, items_get(domain, i));
    eval->bindings[param->symbol->id].varies = true;
    eval->bindings[param->symbol->id].arguments = 1U << (index < LAST_BIT ? index : LAST_BIT);
    choose_arguments(mover, index + 1);
    if (mover->culprits <= index)
      return;
  }
}

static void try_rule(Mover *mover, const Stmt *rule) {
  Eval *eval = mover->puzzle->eval;
  eval_set_world(eval, mover->before);
  int count = node_count(rule->params);
  mover->move = (Move){.rule = rule,
                       .arguments = NEW_ARRAY(eval->arena, Value, count),
                       .is_vector = NEW_ARRAY(eval->arena, bool, count)};
  choose_arguments(mover, 0);
}

static void try_rules(Mover *mover, StmtKind kind) {
  Stmts rules = mover->puzzle->question->of[kind];
  for (int i = 0; i < rules.count && !is_done(mover); i++)
    try_rule(mover, rules.items[i]);
}

static Moves list_moves(Puzzle *puzzle, const World *world, Purpose purpose) {
  Mover mover = {.puzzle = puzzle, .before = world, .purpose = purpose};
  bool was_terse = puzzle->eval->is_terse;
  puzzle->eval->is_terse = purpose == LEGAL_MOVES;
  try_rules(&mover, STMT_MOVE);
  puzzle->eval->is_terse = was_terse;
  return mover.found;
}

static bool is_same_world(const Puzzle *puzzle, const World *a, const World *b) {
  return world_same_position(a, b, puzzle->unknowns.count) && world_same_last(a, b) &&
         memcmp(a->measures, b->measures, sizeof a->measures) == 0;
}

Moves moves_legal(Puzzle *puzzle, const World *world) {
  const KeptPlay *kept = puzzle->kept_play;
  int64_t step = world->measures[MEASURE_MOVES];
  if (kept && step < kept->steps.count &&
      is_same_world(puzzle, &kept->steps.items[step].world, world)) {
    eval_set_world(puzzle->eval, world);
    return kept->steps.items[step].legal;
  }
  return list_moves(puzzle, world, LEGAL_MOVES);
}

Moves moves_all(Puzzle *puzzle, const World *world) { return list_moves(puzzle, world, ALL_MOVES); }

void moves_probe(Puzzle *puzzle, const Stmt *rule, const World *world) {
  try_rule(&(Mover){.puzzle = puzzle, .before = world, .purpose = PROBE}, rule);
}
