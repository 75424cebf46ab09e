#include "compiler/meaning/puzzle/probe.h"

#include "base/activity.h"
#include "compiler/front/resolve/composites.h"
#include "compiler/front/resolve/dependence.h"
#include "compiler/front/value/picture.h"
#include "compiler/meaning/eval/constants.h"
#include "compiler/meaning/puzzle/encodings.h"
#include "compiler/meaning/puzzle/lookups.h"
#include "compiler/meaning/puzzle/moves.h"

typedef struct {
  Puzzle *puzzle;
  const Stmt *stmt;
} Probe;

static Route sample_route(Puzzle *puzzle, const RouteSpec *spec) {
  Value cells = puzzle->board->cells;
  Values track = {0};
  PUSH(puzzle->arena, track,
       value_defined(cells) && items_count(cells) ? items_get(cells, 0) : value_point(0, 0, 0));
  return (Route){spec, track, track};
}

// Returns false if there is no world to sample.
static bool make_sample(Puzzle *puzzle) {
  World *world = &puzzle->sample;
  world->values = NEW_ARRAY(puzzle->arena, Value, puzzle->unknowns.count);
  world->routes = NEW_ARRAY(puzzle->arena, Route, puzzle->routes.count);
  for (int i = 0; i < puzzle->routes.count; i++)
    world->routes[puzzle->routes.items[i]->id] = sample_route(puzzle, puzzle->routes.items[i]);
  for (int i = 0; i < puzzle->unknowns.count; i++) {
    const Unknown *unknown = &puzzle->unknowns.items[i];
    if (items_count(unknown->domain) == 0 && unknown->symbol->kind == SYMBOL_FIND)
      return false;
    world->values[i] = items_count(unknown->domain) ? items_get(unknown->domain, 0) : UNDEFINED;
    if (puzzle->question->is_play && unknown->symbol->kind == SYMBOL_FIND)
      for (int64_t next = 1;
           next < items_count(unknown->domain) && !encoding_may_go_on(puzzle, world->values, i);
           next++)
        world->values[i] = items_get(unknown->domain, next);
  }
  Stmts all = puzzle->question->all;
  for (int i = 0; i < all.count; i++)
    puzzle->start_varies |=
        (all.items[i]->kind == STMT_START || all.items[i]->kind == STMT_VAR) && all.items[i]->reads;
  if (puzzle_start(puzzle, world))
    return true;
  if (puzzle->eval->fault.constant || !puzzle->start_varies)
    eval_report(puzzle->eval, puzzle->diags);
  return false;
}

static void probe_goal_picture(Puzzle *puzzle, const Picture *picture, Span span) {
  const Board *board = puzzle->board;
  if (!puzzle_suits_picture(puzzle, picture)) {
    diag_error(puzzle->diags, span, "%s", puzzle->eval->fault.message);
    return;
  }
  for (int i = 0; i < picture_area(picture); i++) {
    const Kind *kind = text_equal(picture->symbols[i], "?")
                           ? &KIND_EMPTY
                           : puzzle_kind_of_symbol(puzzle, picture->symbols[i]);
    if (!kind)
      diag_error(puzzle->diags, span, "%s", puzzle->eval->fault.message);
    else if (kind->id >= 0 && !board_has(board, picture_point(picture, i)))
      diag_error(puzzle->diags, span, "the goal has %s on %s, which is not on the board",
                 kind->name, eval_show(puzzle->eval, picture_point(picture, i)));
  }
  if (board->kind == BOARD_GRID &&
      (picture->width < board->size[0] || picture->height < board->size[1]))
    diag_warning(puzzle->diags, span,
                 "the goal is %d x %d, and says nothing of the rest of the %d x %d board",
                 picture->width, picture->height, board->size[0], board->size[1]);
}

static Flow probe_once(Eval *eval, void *context) {
  const Probe *probe = context;
  const Node *value = probe->stmt->value;
  bool several = value->kind == NODE_GROUP;
  for (int i = 0; i < (several ? node_count(value) : 1); i++) {
    ArenaMark mark = arena_mark(&eval->scratch); // the values of the `let`s stay
    Value result = eval_node(eval, several ? node_kid(value, i) : value);
    if (!value_defined(result) && (eval->fault.constant || eval->budget->stop))
      return FLOW_FAULT;
    if (result.kind == VALUE_PICTURE && probe->stmt->kind == STMT_GOAL)
      probe_goal_picture(probe->puzzle, result.picture, probe->stmt->span);
    arena_release(&eval->scratch, mark);
  }
  return FLOW_ON;
}

// A condition or a figure of the whole question, as opposed to a move.
static bool judges_answers(const Stmt *stmt) {
  StmtKind kind = stmt->kind;
  return kind == STMT_GOAL || kind == STMT_ALWAYS || kind == STMT_REQUIRE ||
         kind == STMT_MINIMIZE || kind == STMT_MAXIMIZE || kind == STMT_ANSWER ||
         (kind == STMT_COUNT && stmt->value);
}

static void probe_statement(Puzzle *puzzle, const Stmt *stmt) {
  Eval *eval = puzzle->eval;
  eval_set_world(eval, &puzzle->sample);
  if (stmt->kind == STMT_MOVE || stmt->kind == STMT_AUTO)
    moves_probe(puzzle, stmt, &puzzle->sample);
  else if (judges_answers(stmt) &&
           eval_each(eval, stmt->clauses, 0, probe_once, &(Probe){puzzle, stmt}) == FLOW_FAULT &&
           eval->fault.constant)
    eval_report(eval, puzzle->diags);
}

static bool is_known_sound(const Puzzle *puzzle, const Stmt *stmt) {
  return constants_are_shared(puzzle->eval, stmt->depends) && puzzle->eval->shared->is_probed;
}

// The rule of an encoding reads only its own places, but those of regions may be off the board.
static bool may_miss_a_key(const Stmt *stmt) {
  return stmt->depends & HAS_LOOKUP && (!stmt->composite || stmt->composite->op == OP_REGIONS);
}

static void check_lookups(Puzzle *puzzle) {
  Stmts all = puzzle->question->all, doubted = {0};
  for (int i = 0; i < all.count; i++)
    if (judges_answers(all.items[i]) && may_miss_a_key(all.items[i]) &&
        !is_known_sound(puzzle, all.items[i]))
      PUSH(puzzle->arena, doubted, all.items[i]);
  if (doubted.count)
    lookups_check(puzzle, doubted);
}

static void check_floating(Puzzle *puzzle) {
  for (int i = 0, floating = 0; i < puzzle->routes.count; i++)
    if (puzzle->routes.items[i]->floats && floating++)
      diag_error(puzzle->diags, puzzle->routes.items[i]->stmt->span,
                 "only one route on the plane may have no 'from'");
}

static void check_unknowns(Puzzle *puzzle) {
  const Question *question = puzzle->question;
  if (question->is_play || question->of[STMT_PLACE].count || question->program->some_ask_places)
    return;
  Stmts pieces = question->of[STMT_PIECE];
  if (pieces.count)
    diag_warning(puzzle->diags, pieces.items[0]->span,
                 "no 'place' or 'start' puts this piece on the board");
  else if (!puzzle->routes.count && !question->of[STMT_FIND].count &&
           !question->of[STMT_EXPECT].count)
    diag_warning(puzzle->diags, (Span){0},
                 "nothing is unknown: the question '%s' has no 'find', 'place', 'start' or route",
                 question->name);
}

// Whether the same parts of it are evaluated in every world, and no set in it is to be connected.
static bool has_no_guard(const Node *node) {
  if (!node || !(node->depends & DEPENDS_ON_WORLD))
    return true;
  if (node->kind == NODE_NAME)
    return node->symbol->kind == SYMBOL_FIND && !node->symbol->stmt->composite;
  Op op = node->op;
  bool has_none = node->kind == NODE_OP && (op == OP_INDEX || op_is_comparison(op));
  for (int i = 0; has_none && i < node_count(node); i++)
    has_none = has_no_guard(node_kid(node, i));
  return has_none;
}

static Flow stop_at_fault(Eval *eval, void *stmt) {
  return value_defined(eval_tidily(eval, ((const Stmt *)stmt)->value)) ? FLOW_ON : FLOW_FAULT;
}

// What differs between the instances of a batch is mostly clues such as `digit[c] == 5`. One world
// shows all that can be wrong with those, far sooner than a walk with the unknowns left open.
static bool has_only_sound_clues(Puzzle *puzzle) {
  Eval *eval = puzzle->eval;
  Stmts all = puzzle->question->all, clues = {0};
  if (puzzle->question->is_play || !constants_are_shared(eval, 0) || !eval->shared->is_probed)
    return false;
  for (int i = 0; i < all.count; i++) {
    const Stmt *stmt = all.items[i];
    if (!judges_answers(stmt) || is_known_sound(puzzle, stmt))
      continue;
    if (stmt->kind != STMT_REQUIRE || !has_no_guard(stmt->value) ||
        (stmt->clauses && stmt->clauses->depends & DEPENDS_ON_WORLD))
      return false;
    PUSH(puzzle->arena, clues, all.items[i]);
  }
  bool are_sound = make_sample(puzzle);
  EvalMark mark = eval_mark(eval);
  eval_set_world(eval, &puzzle->sample);
  eval->refuses_off_board = true;
  for (int i = 0; are_sound && i < clues.count; i++) {
    activity_begin(puzzle->budget, SETTING_UP, clues.items[i]->span);
    are_sound =
        eval_each(eval, clues.items[i]->clauses, 0, stop_at_fault, clues.items[i]) == FLOW_ON;
  }
  eval->refuses_off_board = false;
  eval_release(eval, mark);
  return are_sound;
}

void probe_puzzle(Puzzle *puzzle) {
  check_floating(puzzle);
  check_unknowns(puzzle);
  if (has_only_sound_clues(puzzle))
    return;
  int errors = puzzle->diags->errors;
  check_lookups(puzzle);
  if (!make_sample(puzzle))
    return;
  EvalMark mark = eval_mark(puzzle->eval);
  SharedConstants *shared = puzzle->eval->shared;
  for (int i = 0; i < puzzle->question->all.count; i++) {
    const Stmt *stmt = puzzle->question->all.items[i];
    activity_begin(puzzle->budget, SETTING_UP, stmt->span);
    if (!is_known_sound(puzzle, stmt) || puzzle->question->is_play)
      probe_statement(puzzle, stmt);
  }
  if (constants_are_shared(puzzle->eval, 0) && puzzle->diags->errors == errors &&
      !puzzle->budget->stop)
    shared->is_probed = true;
  eval_release(puzzle->eval, mark);
}
