// Elaboration: evaluates the declarations, and looks for errors that only values can show.
#include "compiler/meaning/puzzle/puzzle.h"

#include "base/activity.h"
#include "compiler/front/value/print.h"
#include "compiler/meaning/eval/constants.h"
#include "compiler/meaning/puzzle/probe.h"
#include "compiler/meaning/puzzle/up_to.h"

enum { MAX_UNKNOWNS = 1 << 22 };

Puzzle *puzzle_new(Arena *arena, Diagnostics *diags, Budget *budget, const Question *question) {
  Puzzle *puzzle = NEW(arena, Puzzle);
  *puzzle = (Puzzle){.arena = arena, .diags = diags, .budget = budget, .question = question};
  puzzle->eval = eval_new(arena, budget, question);
  return puzzle;
}

void puzzle_free(Puzzle *puzzle) { eval_free(puzzle->eval); }

static Value reported(Puzzle *puzzle, Value value) {
  if (!value_defined(value))
    eval_report(puzzle->eval, puzzle->diags);
  return value;
}

// Nothing is released to a mark that is older than elaboration, so its values last.
Value puzzle_constant(Puzzle *puzzle, const Node *node) {
  return reported(puzzle, eval_node(puzzle->eval, node));
}

static Value constant_set(Puzzle *puzzle, const Node *node) {
  Value value = puzzle_constant(puzzle, node);
  return value_defined(value) ? set_of(puzzle->arena, eval_as_items(puzzle->eval, value)) : value;
}

const char *puzzle_unknown_name(const Puzzle *puzzle, int unknown) {
  const Unknown *entry = &puzzle->unknowns.items[unknown];
  Arena *arena = puzzle->eval->arena;
  if (!value_defined(entry->key))
    return entry->symbol->name;
  return text_format(arena, "%s[%s]", entry->symbol->name,
                     print_string_as(arena, entry->key, puzzle->senses[entry->symbol->id]->key,
                                     board_style(puzzle->board) | PRINT_SOURCE));
}

static Value from_anchor(Arena *arena, Value cells, const Symmetry *map) {
  Values points = items_array(arena, cells);
  for (int i = 0; i < points.count; i++)
    points.items[i] = symmetry_apply(map, NULL, points.items[i]);
  values_sort(points);
  for (int i = points.count - 1; i >= 0; i--)
    points.items[i] = point_subtract(points.items[i], points.items[0]);
  return set_from(arena, points);
}

static Motions motions_of(Puzzle *puzzle, const Node *words) {
  unsigned flags = 0;
  for (int i = 0; i < node_count(words); i++)
    flags |= question_up_to_word(puzzle->diags, node_kid(words, i)->span, node_kid(words, i)->text);
  return up_to_motions(flags);
}

static bool define_shapes(Puzzle *puzzle, const Stmt *stmt, Kind *kind) {
  Arena *arena = puzzle->arena;
  Value cells =
      stmt->shape ? constant_set(puzzle, stmt->shape) : set_single(arena, value_point(0, 0, 0));
  if (!value_defined(cells))
    return false;
  const char *problem = NULL;
  if (items_count(cells) == 0 || items_count(cells) > MAX_UNKNOWNS)
    problem = items_count(cells) ? "has too many cells" : "has no cells";
  else if (items_count(cells) > 1 && puzzle->board && puzzle->board->kind == BOARD_GRAPH)
    problem = "cannot lie on a graph";
  else if (stmt->words && puzzle->question->is_play)
    problem = "cannot turn in a play: 'up to' is for 'place'";
  if (problem) {
    diag_error(puzzle->diags, stmt->shape ? stmt->shape->span : stmt->span, "the shape of %s %s",
               kind->name, problem);
    return false;
  }
  Symmetries maps = symmetry_linear(arena, puzzle->board, motions_of(puzzle, stmt->words));
  for (int i = 0; i < maps.count; i++) {
    Value shape = from_anchor(arena, cells, &maps.items[i]);
    if (!items_have(list_from(arena, kind->shapes), shape))
      PUSH(arena, kind->shapes, shape);
  }
  return true;
}

static bool define_kind(Puzzle *puzzle, const Stmt *stmt, Value member) {
  Kind *kind = (Kind *)member.piece;
  kind->id = puzzle->kinds.count;
  PUSH(puzzle->arena, puzzle->kinds, kind);
  Value movement = stmt->movement ? puzzle_constant(puzzle, stmt->movement) : value_movement(NULL);
  kind->movement = movement.movement;
  return value_defined(movement) && define_shapes(puzzle, stmt, kind);
}

static bool define_end(Puzzle *puzzle, const RouteSpec *spec, const Node *node, Value *end) {
  if (!node)
    return true;
  *end = puzzle_constant(puzzle, node);
  if (value_defined(*end) && !board_has(puzzle->board, *end))
    diag_error(puzzle->diags, node->span, "%s cannot begin or end on %s, which is not on the board",
               spec->name, eval_show(puzzle->eval, *end));
  return board_has(puzzle->board, *end);
}

static bool define_route(Puzzle *puzzle, const Stmt *stmt, Value member) {
  RouteSpec *spec = (RouteSpec *)member.route;
  PUSH(puzzle->arena, puzzle->routes, spec);
  Value movement = puzzle_constant(puzzle, stmt->movement);
  Value within = stmt->domain ? constant_set(puzzle, stmt->domain) : value_bool(true);
  if (!value_defined(movement) || !value_defined(within) ||
      !define_end(puzzle, spec, stmt->from, &spec->from) ||
      !define_end(puzzle, spec, stmt->target, &spec->to))
    return false;
  spec->board = stmt->domain ? board_within(puzzle->arena, puzzle->board, within) : puzzle->board;
  spec->movement = movement.movement;
  spec->closed = stmt->closed;
  spec->repeats_cells = stmt->kind == STMT_WALK;
  spec->covers_board = stmt->kind == STMT_TOUR;
  if (spec->closed && !stmt->from)
    spec->from = spec->to;
  spec->is_cycle = spec->closed && !value_defined(spec->from);
  spec->floats = !board_is_finite(spec->board) && !value_defined(spec->from);
  if (spec->covers_board && !board_is_finite(spec->board))
    diag_error(puzzle->diags, stmt->span, "a tour of the plane has no end; give it a 'within'");
  return true;
}

static bool define_unknown(Puzzle *puzzle, const Stmt *stmt, Value key) {
  const Symbol *symbol = stmt_name(stmt)->symbol;
  const Unknown *last =
      puzzle->unknowns.count ? &puzzle->unknowns.items[puzzle->unknowns.count - 1] : NULL;
  bool is_as_last = last && last->symbol == symbol && stmt->domain->constant;
  Unknown unknown = {symbol, key, is_as_last ? last->domain : constant_set(puzzle, stmt->domain)};
  PUSH(puzzle->arena, puzzle->unknowns, unknown);
  puzzle->find_count += stmt->kind == STMT_FIND;
  return value_defined(unknown.domain);
}

// Calls `define` with each of `members`, and the matching key bound to its name.
static void define_each(Puzzle *puzzle, const Stmt *stmt, Value keys, Value members,
                        bool (*define)(Puzzle *, const Stmt *, Value)) {
  const Node *loop = symbol_keys(stmt_name(stmt)->symbol);
  if (!loop) {
    define(puzzle, stmt, members);
    return;
  }
  for (int64_t i = 0; i < items_count(keys) && !puzzle->budget->stop; i++) {
    eval_bind(puzzle->eval, loop->symbol, items_get(keys, i));
    if (!define(puzzle, stmt, items_get(members, i))) {
      diag_note(puzzle->diags, (Span){0}, "where %s = %s", loop->text,
                eval_show(puzzle->eval, items_get(keys, i)));
      return;
    }
  }
}

static void define_family(Puzzle *puzzle, const Stmt *stmt) {
  Value family = eval_symbol(puzzle->eval, stmt_name(stmt)->symbol);
  if (!value_defined(family) && !puzzle->eval->fault.span.source)
    puzzle->eval->fault.span = stmt->span;
  if (value_defined(reported(puzzle, family)))
    define_each(puzzle, stmt, family.kind == VALUE_MAP ? family.items->keys : UNDEFINED, family,
                stmt->kind == STMT_PIECE ? define_kind : define_route);
}

static void define_array(Puzzle *puzzle, const Stmt *stmt) {
  const Symbol *symbol = stmt_name(stmt)->symbol;
  Value keys =
      symbol_keys(symbol) ? constant_set(puzzle, node_kid(symbol_keys(symbol), 0)) : UNDEFINED;
  puzzle->eval->bindings[symbol->id] = (Binding){.value = keys, .first = puzzle->unknowns.count};
  if (value_defined(keys) && items_count(keys) > MAX_UNKNOWNS - puzzle->unknowns.count)
    diag_error(puzzle->diags, stmt->span, "a puzzle may have %d variables at most", MAX_UNKNOWNS);
  else if (value_defined(keys) || !symbol_keys(symbol))
    define_each(puzzle, stmt, keys, keys, define_unknown);
}

static Flow place_kind(Eval *eval, void *context) {
  const Stmt *stmt = context;
  Value piece = eval_node(eval, stmt->value);
  Value counts = stmt->target && value_defined(piece) ? eval_node(eval, stmt->target) : piece;
  if (!value_defined(counts))
    return FLOW_FAULT;
  if (piece.piece->id < 0) {
    eval_fail(eval, FAULT_UNDEFINED, "'%s' cannot be placed", piece.piece->name);
    eval->fault.span = stmt->value->span;
    return FLOW_FAULT;
  }
  Kind *kind = (Kind *)piece.piece;
  kind->placed = true;
  if (!stmt->target)
    return FLOW_ON;
  counts = value_has_items(counts) ? set_of(eval->arena, counts) : set_single(eval->arena, counts);
  kind->counts =
      value_defined(kind->counts) ? set_filter(eval->arena, kind->counts, counts, true) : counts;
  return FLOW_ON;
}

static void define_all(Puzzle *puzzle) {
  Stmts all = puzzle->question->all, places = puzzle->question->of[STMT_PLACE];
  for (int i = 0; i < all.count && !puzzle->budget->stop; i++) {
    activity_begin(puzzle->budget, SETTING_UP, all.items[i]->span);
    if (all.items[i]->kind == STMT_PIECE || stmt_is_route(all.items[i]))
      define_family(puzzle, all.items[i]);
    else if (all.items[i]->kind == STMT_VAR || all.items[i]->kind == STMT_FIND)
      define_array(puzzle, all.items[i]);
  }
  activity_begin(puzzle->budget, SETTING_UP, (Span){0});
  for (int i = 0; i < places.count && !puzzle->budget->stop; i++)
    if (eval_each(puzzle->eval, places.items[i]->clauses, 0, place_kind, places.items[i]) ==
        FLOW_FAULT)
      eval_report(puzzle->eval, puzzle->diags);
}

// Two families may share an index, which then names neither.
static void separate_symbols(Puzzle *puzzle) {
  Values symbols = {0};
  for (int i = 0; i < puzzle->kinds.count; i++)
    PUSH(puzzle->arena, symbols, value_text(puzzle->kinds.items[i]->symbol));
  values_sort(symbols);
  for (int s = 1; s < symbols.count; s++)
    for (int i = 0; value_equal(symbols.items[s - 1], symbols.items[s]) && i < puzzle->kinds.count;
         i++)
      if (text_equal(puzzle->kinds.items[i]->symbol, symbols.items[s].text))
        ((Kind *)puzzle->kinds.items[i])->symbol = puzzle->kinds.items[i]->name;
}

bool puzzle_elaborate(Puzzle *puzzle) {
  int errors = puzzle->diags->errors;
  if (puzzle->question->board) {
    puzzle->board = eval_board(puzzle->eval);
    if (!puzzle->board) {
      eval_report(puzzle->eval, puzzle->diags);
      return false;
    }
  }
  constants_meet_board(puzzle->eval, puzzle->board);
  diag_hold(puzzle->diags);
  define_all(puzzle);
  separate_symbols(puzzle);
  if (puzzle->diags->errors == errors && !puzzle->budget->stop) {
    up_to_elaborate(puzzle);
    probe_puzzle(puzzle);
  }
  diag_release(puzzle->diags);
  return puzzle->diags->errors == errors && !puzzle->budget->stop;
}
