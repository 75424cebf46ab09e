// The first position of a play.
#include <string.h>

#include "compiler/front/value/picture.h"
#include "compiler/meaning/puzzle/encodings.h"
#include "compiler/meaning/puzzle/puzzle.h"

typedef struct {
  Puzzle *puzzle;
  const Stmt *stmt;
  Pieces pieces;
  Values *cells; // by kind: those that the statement in hand gives it
} Starter;

const Kind *puzzle_kind_of_symbol(Puzzle *puzzle, const char *symbol) {
  Suggestion suggestion = {.word = symbol};
  for (int i = 0; i < puzzle->kinds.count; i++)
    if (text_equal(puzzle->kinds.items[i]->symbol, symbol))
      return puzzle->kinds.items[i];
  if (symbol_is_blank(symbol) || text_equal(symbol, "0"))
    return &KIND_EMPTY;
  if (text_equal(symbol, "#"))
    return &KIND_WALL;
  for (int i = 0; i < puzzle->kinds.count; i++)
    text_suggest(&suggestion, puzzle->kinds.items[i]->symbol);
  if (suggestion.best)
    eval_fail(puzzle->eval, FAULT_UNDEFINED, "no piece has the symbol '%s'; did you mean '%s'?",
              symbol, suggestion.best);
  else
    eval_fail(puzzle->eval, FAULT_UNDEFINED, "no piece has the symbol '%s'", symbol);
  return NULL;
}

static bool give_cell(Starter *starter, const Kind *kind, Value cell) {
  Eval *eval = starter->puzzle->eval;
  if (kind->id < 0)
    return true;
  if (!board_has(starter->puzzle->board, cell)) {
    eval_fail(eval, FAULT_UNDEFINED, "%s starts on %s, which is not on the board", kind->name,
              eval_show(eval, cell));
    return false;
  }
  PUSH(eval->arena, starter->cells[kind->id], cell);
  return true;
}

// The place of a symbol in a picture that is written out in the statement; else none.
static Span symbol_span(const Node *node, const Picture *picture, int place) {
  if (node->kind != NODE_PICTURE)
    return (Span){0};
  Span span = node_kid(node, place / picture->width)->span;
  if (picture->hex)
    return span;
  span.end = span.start + 1;
  for (int i = place - place % picture->width; i <= place; i++) {
    span.start = span.end + (int)strspn(span.source->text + span.end, " \t");
    span.end = span.start + (int)strlen(picture->symbols[i]);
  }
  return span;
}

bool puzzle_suits_picture(Puzzle *puzzle, const Picture *picture) {
  if (picture->hex && !puzzle->board->hex)
    eval_fail(puzzle->eval, FAULT_UNDEFINED, "this picture is of hexagons, and the board is not");
  return !picture->hex || puzzle->board->hex;
}

static bool give_picture(Starter *starter, const Picture *picture) {
  if (!puzzle_suits_picture(starter->puzzle, picture))
    return false;
  for (int i = 0; i < picture_area(picture); i++) {
    const Kind *kind = puzzle_kind_of_symbol(starter->puzzle, picture->symbols[i]);
    if (!kind || !give_cell(starter, kind, picture_point(picture, i))) {
      starter->puzzle->eval->fault.span = symbol_span(starter->stmt->value, picture, i);
      starter->puzzle->eval->fault.constant = true;
      return false;
    }
  }
  return true;
}

static bool give_cells(Starter *starter, const Kind *kind, Value cells) {
  if (!value_has_items(cells))
    return value_defined(cells) && give_cell(starter, kind, cells);
  bool given = eval_may_build(starter->puzzle->eval, items_count(cells));
  for (int64_t i = 0; given && i < items_count(cells); i++)
    given = give_cell(starter, kind, items_get(cells, i));
  return given;
}

static Flow start_some(Eval *eval, void *context) {
  Starter *starter = context;
  Value what = eval_node(eval, starter->stmt->value);
  if (!value_defined(what))
    return FLOW_FAULT;
  bool given = starter->stmt->target
                   ? give_cells(starter, what.piece, eval_node(eval, starter->stmt->target))
                   : give_picture(starter, what.picture);
  return given ? FLOW_ON : FLOW_FAULT;
}

// The first cell that is left can only be an anchor.
static bool tile(Starter *starter, const Kind *kind, Value cells) {
  Eval *eval = starter->puzzle->eval;
  bool *covered = NEW_ARRAY(eval->arena, bool, items_count(cells));
  for (int64_t i = 0; i < items_count(cells); i++) {
    if (covered[i])
      continue;
    Piece piece = {kind, items_get(cells, i),
                   board_place(eval->arena, starter->puzzle->board, kind->shapes.items[0],
                               items_get(cells, i))};
    bool fits = value_defined(piece.cells);
    for (int64_t j = 0; fits && j < items_count(piece.cells); j++) {
      int64_t place = items_find(cells, items_get(piece.cells, j));
      fits = place >= 0 && !covered[place];
      covered[fits ? place : i] = true;
    }
    if (!fits) {
      eval_fail(eval, FAULT_UNDEFINED, "the shape of %s does not fit its cells at %s", kind->name,
                eval_show(eval, piece.anchor));
      return false;
    }
    PUSH(eval->arena, starter->pieces, piece);
  }
  return true;
}

static bool start_pieces(Starter *starter, World *world) {
  Puzzle *puzzle = starter->puzzle;
  Eval *eval = puzzle->eval;
  starter->cells = NEW_ARRAY(eval->arena, Values, puzzle->kinds.count);
  if (eval_each(eval, starter->stmt->clauses, 0, start_some, starter) == FLOW_FAULT)
    return false;
  Value shared = UNDEFINED;
  for (int k = 0; k < puzzle->kinds.count; k++) {
    Values given = starter->cells[k];
    values_sort(given);
    for (int i = 1; i < given.count; i++)
      shared = value_equal(given.items[i - 1], given.items[i]) ? given.items[i] : shared;
    if (!tile(starter, puzzle->kinds.items[k], set_from(eval->arena, given)))
      return false;
  }
  if (!value_defined(shared))
    shared = world_set_pieces(eval->arena, world, starter->pieces);
  if (value_defined(shared))
    eval_fail(eval, FAULT_UNDEFINED, "two pieces start on %s", eval_show(eval, shared));
  return !value_defined(shared);
}

static bool start_variable(Puzzle *puzzle, World *world, int index) {
  Eval *eval = puzzle->eval;
  const Unknown *unknown = &puzzle->unknowns.items[index];
  if (value_defined(unknown->key))
    eval_bind(eval, symbol_keys(unknown->symbol)->symbol, unknown->key);
  Value value = world->values[index] = eval_node(eval, unknown->symbol->value);
  if (value_defined(value) && !items_have(unknown->domain, value))
    value = eval_fail(eval, FAULT_UNDEFINED, "%s starts at %s, which is outside its domain",
                      puzzle_unknown_name(puzzle, index), eval_show(eval, value));
  return value_defined(value);
}

// Its array would take any value for the nearest that it can encode.
static bool starts_in_domain(Puzzle *puzzle, const Composite *composite) {
  Value keys = encoding_keys(puzzle, composite);
  for (int64_t i = 0; i < (value_defined(keys) ? items_count(keys) : 1); i++) {
    Value key = value_defined(keys) ? items_get(keys, i) : UNDEFINED,
          value = encoding_call(puzzle, composite, HIDDEN_START, key);
    if (value_defined(value) && !encoding_fits(puzzle, composite, key, value))
      value =
          eval_fail(puzzle->eval, FAULT_UNDEFINED, "%s starts at %s, which is outside its domain",
                    encoding_name(puzzle, composite, key), eval_show(puzzle->eval, value));
    if (!value_defined(value))
      return false;
  }
  return true;
}

static bool blame(Eval *eval, const Stmt *stmt) {
  if (!eval->fault.span.source) {
    eval->fault.span = stmt->span;
    eval->fault.constant = !stmt->reads;
  }
  return false;
}

bool puzzle_start(Puzzle *puzzle, World *world) {
  eval_set_world(puzzle->eval, world);
  for (int i = 0; i < puzzle->question->composites.count; i++) {
    const Composite *composite = puzzle->question->composites.items[i];
    if (composite->hidden[HIDDEN_START] && !starts_in_domain(puzzle, composite))
      return blame(puzzle->eval, composite->hidden[HIDDEN_ARRAY]);
  }
  for (int i = 0; i < puzzle->unknowns.count; i++) {
    const Symbol *symbol = puzzle->unknowns.items[i].symbol;
    if (symbol->kind == SYMBOL_VAR && !start_variable(puzzle, world, i))
      return blame(puzzle->eval, symbol->stmt);
  }
  Starter starter = {.puzzle = puzzle};
  Stmts starts = puzzle->question->of[STMT_START];
  for (int i = 0; i < starts.count; i++) {
    starter.stmt = starts.items[i];
    if (!start_pieces(&starter, world))
      return blame(puzzle->eval, starter.stmt);
  }
  eval_set_world(puzzle->eval, world);
  return true;
}
