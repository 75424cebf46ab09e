// Gives an arrangement on the plane a finite window that holds every answer.
//
// The rules must bound the number of cells, and connect them. If they cannot tell one place from
// another, an answer is taken with its first cell at the origin; else they must pin some cell.
#include "compiler/forms/arrangement/problem.h"
#include "compiler/front/resolve/dependence.h"
#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/meaning/puzzle/route_reading.h"
#include "compiler/middle/model/layout.h"

enum { MOST_CELLS = 1 << 10, LARGEST_WINDOW = 1 << 18 };

typedef struct {
  Puzzle *puzzle;
  int64_t *most; // by kind: cells
  int64_t total; // cells in all
  const Movement *movement;
  Value pin;
} Clues;

static bool is_op(const Node *node, Op op) { return node->kind == NODE_OP && node->op == op; }

// Undefined if it reads an unknown. The node is outside every loop.
static Value constant_of(const Clues *clues, const Node *node) {
  return node->depends & DEPENDS_ON_WORLD ? UNDEFINED : eval_node(clues->puzzle->eval, node);
}

// The kind that an attribute such as `P.cells` is of; else NULL.
static const Kind *kind_in(const Clues *clues, const Node *node, Op op) {
  Value kind = is_op(node, op) ? constant_of(clues, node_kid(node, 0)) : UNDEFINED;
  return kind.kind == VALUE_PIECE && kind.piece->id >= 0 ? kind.piece : NULL;
}

// Marks the kinds whose cells make up the set. Returns false if it may hold other cells.
static bool find_kinds(const Clues *clues, const Node *set, bool *is_in) {
  set = node_definition(set);
  const Kind *kind = kind_in(clues, set, OP_CELLS_OF);
  for (int k = 0; k < clues->puzzle->kinds.count; k++)
    is_in[k] |= (is_op(set, OP_OCCUPIED) && !clues->puzzle->kinds.items[k]->layer) ||
                clues->puzzle->kinds.items[k] == kind;
  if (is_op(set, OP_UNION))
    return find_kinds(clues, node_kid(set, 0), is_in) && find_kinds(clues, node_kid(set, 1), is_in);
  return kind || is_op(set, OP_OCCUPIED);
}

static bool is_all_pieces(const Clues *clues, const Node *set) {
  bool *is_in = NEW_ARRAY(clues->puzzle->arena, bool, clues->puzzle->kinds.count),
       all = find_kinds(clues, set, is_in);
  for (int k = 0; k < clues->puzzle->kinds.count; k++)
    all &= is_in[k] || !clues->puzzle->kinds.items[k]->placed;
  return all;
}

static void lower(int64_t *most, int64_t count, int64_t each) {
  count = count < 0 ? 0 : count;
  *most = count <= MOST_CELLS && count * each < *most ? count * each : *most;
}

static int64_t cells_in(const Kind *kind) { return items_count(kind->shapes.items[0]); }

// `small` is at most `large`, less `gap`.
static void note_comparison(Clues *clues, const Node *small, const Node *large, int gap) {
  Value bound = is_op(node_definition(small), OP_SIZE) ? constant_of(clues, large) : UNDEFINED;
  if (bound.kind != VALUE_INT || bound.number == INT64_MIN)
    return;
  const Node *set = node_definition(node_kid(node_definition(small), 0));
  if (is_all_pieces(clues, set))
    lower(&clues->total, bound.number - gap, 1);
  static const Op counted[] = {OP_CELLS_OF, OP_ANCHORS_OF, OP_COPIES};
  for (int i = 0; i < COUNT_OF(counted); i++) {
    const Kind *kind = kind_in(clues, set, counted[i]);
    if (kind)
      lower(&clues->most[kind->id], bound.number - gap, i ? cells_in(kind) : 1);
  }
}

static void note_pin(Clues *clues, const Node *cell) {
  Value pin = constant_of(clues, cell);
  clues->pin = pin.kind == VALUE_POINT ? pin : clues->pin;
}

static void note_rule(Clues *clues, const Node *rule) {
  rule = node_definition(rule);
  Op op = rule->kind == NODE_OP && node_count(rule) ? rule->op : OP_NONE;
  for (int i = 0; i < 2 && (op == OP_AND || op_is_comparison(op)); i++) {
    const Node *side = node_definition(node_kid(rule, i)), *other = node_kid(rule, !i);
    if (op == OP_AND)
      note_rule(clues, side);
    if (op == OP_EQUAL || op == (i ? OP_AT_LEAST : OP_AT_MOST) || op == (i ? OP_GREATER : OP_LESS))
      note_comparison(clues, side, other, op == OP_GREATER || op == OP_LESS);
    Value kind = op == OP_EQUAL && is_op(side, OP_AT) ? constant_of(clues, other) : UNDEFINED;
    if (kind.kind == VALUE_PIECE && kind.piece->id >= 0)
      note_pin(clues, node_kid(side, 0));
  }
  if (op == OP_IN && find_kinds(clues, node_kid(rule, 1),
                                NEW_ARRAY(clues->puzzle->arena, bool, clues->puzzle->kinds.count)))
    note_pin(clues, node_kid(rule, 0));
  if (op != OP_CONNECTED || !is_all_pieces(clues, node_kid(rule, 0)))
    return;
  Value movement = node_count(rule) > 1 ? constant_of(clues, node_kid(rule, 1))
                                        : value_movement(&MOVEMENT_WAZIR);
  if (value_defined(movement) && !movement_rides(movement.movement) && !movement.movement->stroke &&
      !movement.movement->links.count)
    clues->movement = movement.movement;
}

static Clues read_rules(Puzzle *puzzle) {
  Clues clues = {.puzzle = puzzle,
                 .most = NEW_ARRAY(puzzle->arena, int64_t, puzzle->kinds.count),
                 .total = INT32_MAX};
  for (int k = 0; k < puzzle->kinds.count; k++) {
    const Kind *kind = puzzle->kinds.items[k];
    int64_t counts = value_defined(kind->counts) ? items_count(kind->counts) : -1;
    clues.most[k] = kind->placed && counts ? INT32_MAX : 0;
    if (counts > 0)
      lower(&clues.most[k], items_get(kind->counts, counts - 1).number, cells_in(kind));
  }
  Stmts rules = puzzle->question->of[STMT_REQUIRE];
  for (int i = 0; i < rules.count; i++)
    if (condition_is_plain(puzzle, rules.items[i]))
      note_rule(&clues, rules.items[i]->value);
  int64_t sum = 0;
  for (int k = 0; k < puzzle->kinds.count; k++)
    sum += clues.most[k];
  lower(&clues.total, sum, 1);
  return clues;
}

// The cells within so many leaps of the start, either way; from an origin, only through cells
// that come after it. Undefined if they are too many.
static Value window_of(const Clues *clues, Value start, bool is_origin) {
  Arena *arena = clues->puzzle->arena;
  Strides strides = movement_strides(arena, clues->puzzle->board, clues->movement);
  Keys seen = {.arena = arena};
  Values cells = {0};
  PUSH(arena, cells, start);
  keys_add(&seen, LITS(start.x, start.y));
  for (int leaps = 1, head = 0; leaps < clues->total; leaps++)
    for (int end = cells.count; head < end; head++)
      for (int i = 0; i < 2 * strides.count; i++) {
        Value next =
            (i % 2 ? point_add : point_subtract)(cells.items[head], strides.items[i / 2].vector);
        if (!value_defined(next) || cells.count > LARGEST_WINDOW)
          return UNDEFINED;
        if (next.z == 0 && (!is_origin || value_compare(start, next) < 0) &&
            keys_add(&seen, LITS(next.x, next.y)) == cells.count)
          PUSH(arena, cells, next);
      }
  return set_from(arena, cells);
}

static const char *why_unbounded(const Question *question, const Clues *clues, bool floats) {
  if (clues->total > MOST_CELLS || !clues->movement)
    return "on the plane the rules must bound the pieces, as 'place 5 of P' and "
           "'require connected(occupied)' do";
  if (!floats && !value_defined(clues->pin))
    return "on the plane a rule that names a place needs a piece fixed, as by "
           "'require at(a1) == P'";
  if (floats && question->want != WANT_ONE && !question->answer &&
      !(question->up_to & UP_TO_TRANSLATION))
    return "on the plane an arrangement must be 'up to translation'";
  return NULL;
}

Arrangement arrangement_new(Puzzle *puzzle) {
  const Board *board = puzzle->board;
  Arrangement arrangement = {.puzzle = puzzle};
  if (!board || board_is_finite(board) || !puzzle->question->of[STMT_PLACE].count ||
      puzzle->routes.count)
    return arrangement;
  Clues clues = read_rules(puzzle);
  bool floats = items_count(board->holes) == 0 && items_count(board->walls) == 0 &&
                question_ignores_translation(puzzle->arena, puzzle->question);
  const char *problem = why_unbounded(puzzle->question, &clues, floats);
  Value start = floats ? value_point(0, 0, 0) : clues.pin,
        window = problem ? UNDEFINED : window_of(&clues, start, floats);
  if (!value_defined(window)) {
    budget_stop(puzzle->budget, STOP_UNDECIDED,
                problem ? problem : "the pieces can spread too far on the plane");
    return arrangement;
  }
  arrangement.is_window = true;
  arrangement.origin = floats ? start : UNDEFINED;
  arrangement.puzzle = arena_copy(puzzle->arena, puzzle, sizeof *puzzle);
  arrangement.puzzle->board = board_within(puzzle->arena, board, window);
  return arrangement;
}

Term *arrangement_starts_at_origin(const Arrangement *arrangement, const Model *model) {
  const Layout *layout = &model->layout;
  int origin = layout_cell_number(model, 0, arrangement->origin);
  TermList covered = {0};
  for (int cell = origin; cell < layout->cell_count; cell += layout->board_cells)
    PUSH(model->arena, covered, layout_any_present(model, layout->covering[cell]));
  return term_implies(model->terms, layout_any_present(model, layout->spots),
                      term_any(model->terms, covered));
}
