#include "compiler/meaning/puzzle/up_to.h"

#include "compiler/front/resolve/composites.h"
#include "compiler/front/resolve/senses.h"
#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/classes.h"

// The keys or the domains of one declaration, or else the values of an expression.
typedef struct {
  Puzzle *puzzle;
  const Sense *sense;   // as the resolver left it
  const Symbol *symbol; // NULL for an expression
  const Stmt *stmt;
  bool is_key;
  Values sets;
  bool must_be_clear; // since the maps act on it
  bool has_failed;
} Subject;

static bool is_graph(const Board *board) { return board && board->kind == BOARD_GRAPH; }

static bool translates(const Question *question) {
  return question->up_to & (UP_TO_TRANSLATION | UP_TO_CONGRUENCE);
}

// About the origin, a cell turns as a direction does.
static bool turns_all_alike(const Puzzle *puzzle) {
  const Board *board = puzzle->board;
  return !translates(puzzle->question) &&
         (!board || (!board_is_finite(board) && items_count(board->holes) == 0));
}

static void refuse(Subject *subject, const char *problem, const char *advice) {
  Puzzle *puzzle = subject->puzzle;
  if (!subject->must_be_clear || subject->has_failed)
    return;
  subject->has_failed = true;
  const Symbol *symbol = subject->symbol;
  const Node *place = !symbol           ? subject->stmt->value
                      : subject->is_key ? node_kid(symbol_keys(symbol), 0)
                                        : symbol->stmt->domain;
  diag_error(puzzle->diags, place->span, "'up to' cannot tell %s in the %s of '%s'", problem,
             symbol && subject->is_key && !symbol->stmt->composite ? "keys" : "values",
             symbol ? symbol->name : "answer");
  diag_note(puzzle->diags, (Span){0}, "%s", advice);
}

static void gather(Arena *arena, Value value, const Sense *sense, const Sense *leaf,
                   Values *found) {
  if (!value_has_items(value) && sense == leaf)
    PUSH(arena, *found, value);
  if (!value_has_items(value) || (sense != leaf && sense->kind != SENSE_ITEMS))
    return;
  for (int64_t i = 0; i < items_count(value) && i < MAX_ITEMS; i++)
    gather(arena, items_get(value, i), sense_part(sense, i, items_count(value)), leaf, found);
}

// The set of what stands at a leaf. A range or a box is not walked over.
static Value values_at(const Subject *subject, const Sense *leaf) {
  Arena *arena = subject->puzzle->eval->arena;
  if (leaf == subject->sense && subject->sets.count == 1 &&
      subject->sets.items[0].items->form != ITEMS_STORED)
    return subject->sets.items[0];
  Values found = {0};
  for (int i = 0; i < subject->sets.count && !budget_spent(subject->puzzle->budget); i++)
    for (int64_t j = 0; j < items_count(subject->sets.items[i]) && j < MAX_ITEMS; j++)
      gather(arena, items_get(subject->sets.items[i], j), subject->sense, leaf, &found);
  return set_from(arena, found);
}

static bool are_on_board(const Board *board, Value set) {
  for (int64_t i = 0; i < items_count(set); i++)
    if (!board_has(board, items_get(set, i)))
      return false;
  return true;
}

static bool are_steps_of_a_king(Value points) {
  for (int64_t i = 0; i < items_count(points); i++) {
    Value p = items_get(points, i);
    if (p.x < -1 || p.x > 1 || p.y < -1 || p.y > 1 || p.z < -1 || p.z > 1 || !(p.x || p.y || p.z))
      return false;
  }
  return items_count(points) > 0;
}

// A frame round the board turns with it. A lone point that stands for "nowhere" does not.
static void check_points_off_board(Subject *subject, Value points) {
  Puzzle *puzzle = subject->puzzle;
  const Board *board = puzzle->board;
  if (points.items->form != ITEMS_STORED || are_on_board(board, points))
    return;
  Symmetries group =
      symmetry_group(puzzle->eval->arena, board, up_to_motions(puzzle->question->up_to));
  for (int64_t i = 0; i < items_count(points) && !subject->has_failed; i++) {
    Value point = items_get(points, i);
    for (int m = 0; m < group.count && !board_has(board, point) && !subject->has_failed; m++) {
      Value image = symmetry_apply(&group.items[m], board, point);
      if (board_has(board, image) || !items_have(points, image))
        refuse(subject,
               text_format(puzzle->arena, "what %s stands for", eval_show(puzzle->eval, point)),
               "it is off the board, and the maps do not take it to another such point");
    }
  }
}

// What is left as written is in doubt, but for `answer E`, which takes it for cells.
static SenseKind weigh_written_points(const Subject *subject, const Sense *leaf) {
  const Board *board = subject->puzzle->board;
  unsigned uses = leaf->uses & (USED_AS_CELL | USED_AS_DIRECTION);
  if (uses)
    return uses == USED_AS_CELL        ? SENSE_CELL
           : uses == USED_AS_DIRECTION ? SENSE_DIRECTION
                                       : SENSE_MIXED;
  if (!board)
    return SENSE_WRITTEN;
  Value points = values_at(subject, leaf);
  if (are_steps_of_a_king(points))
    return SENSE_MIXED;
  return are_on_board(board, points) && !(leaf->uses & USED_AS_EITHER) ? SENSE_CELL : SENSE_WRITTEN;
}

static SenseKind settle_points(Subject *subject, const Sense *leaf) {
  SenseKind kind = leaf->kind;
  if (kind <= SENSE_WRITTEN)
    kind = subject->symbol          ? weigh_written_points(subject, leaf)
           : subject->puzzle->board ? SENSE_CELL
                                    : SENSE_WRITTEN;
  bool is_in_doubt = kind == SENSE_MIXED || (kind == SENSE_WRITTEN && subject->symbol);
  if (is_in_doubt && !turns_all_alike(subject->puzzle))
    refuse(subject, "cells from directions",
           subject->symbol || !translates(subject->puzzle->question)
               ? "make cells from 'cells' or names such as a1, and directions from north and east; "
                 "a list such as [c, d] may hold one of each"
               : "under translation, give a figure by its own cells, and not by their differences");
  if (kind == SENSE_CELL && subject->symbol && subject->must_be_clear && subject->puzzle->board)
    check_points_off_board(subject, values_at(subject, leaf));
  return kind;
}

// Small ints are as likely to be colours or counts. Keys that are just the graph's cells are taken
// for them, unless the declaration has another way of naming those.
static SenseKind weigh_written_cells(const Subject *subject, const Sense *leaf, const Type *type) {
  const Board *board = subject->puzzle->board;
  if (leaf->uses & USED_AS_CELL)
    return SENSE_CELL;
  Value values = values_at(subject, leaf);
  if (!are_on_board(board, values) || items_count(values) == 0 ||
      subject->symbol->kind == SYMBOL_PIECE)
    return SENSE_PLAIN;
  if (type->kind == TYPE_TEXT)
    return SENSE_CELL;
  bool are_all = items_count(values) == items_count(board->cells);
  if (subject->is_key && !subject->symbol->stmt->composite &&
      !sense_holds(subject->symbol->sense, SENSE_CELL))
    return are_all ? SENSE_CELL : SENSE_WRITTEN;
  return are_all && !(leaf->uses & USED_AS_NUMBER) && subject->symbol->kind != SYMBOL_ROUTE
             ? SENSE_WRITTEN
             : SENSE_PLAIN;
}

// In an expression a written int counts as a cell, unless it is the whole value.
static SenseKind settle_on_graph(Subject *subject, const Sense *leaf, const Type *type) {
  SenseKind kind = leaf->kind;
  if (kind == SENSE_WRITTEN)
    kind = subject->symbol          ? weigh_written_cells(subject, leaf, type)
           : leaf == subject->sense ? SENSE_PLAIN
                                    : SENSE_CELL;
  if (kind == SENSE_WRITTEN || kind == SENSE_MIXED)
    refuse(subject, "the graph's cells from plain numbers",
           "take cells from 'cells', as in cells & {1, 2}; for plain numbers, use some that the "
           "graph lacks, or name its cells by texts");
  return kind == SENSE_EMPTY ? SENSE_PLAIN : kind;
}

static SenseKind settle_leaf(Subject *subject, const Sense *leaf, const Type *type) {
  Puzzle *puzzle = subject->puzzle;
  if (type->kind == TYPE_ROUTE)
    return SENSE_CELL;
  if (type->kind == TYPE_PIECE)
    return puzzle->kinds_move ? SENSE_PIECE : SENSE_PLAIN;
  if (type->kind == TYPE_POINT)
    return settle_points(subject, leaf);
  bool may_be_cell = is_graph(puzzle->board) && up_to_names_maps(puzzle->question) &&
                     type->kind == puzzle->question->board->type->item->kind;
  return may_be_cell ? settle_on_graph(subject, leaf, type) : SENSE_PLAIN;
}

static Sense *settle(Subject *subject, const Sense *sense, const Type *type);

static Sense *settle_tuple(Subject *subject, const Sense *sense, const Type *type) {
  Arena *arena = subject->puzzle->arena;
  Sense **parts = NEW_ARRAY(arena, Sense *, sense->part_count);
  bool is_plain = true;
  for (int i = 0; i < sense->part_count; i++) {
    parts[i] = settle(subject, sense->parts[i], type_of_part(type, i));
    is_plain &= parts[i]->kind == SENSE_PLAIN;
  }
  return is_plain ? parts[0] : sense_tuple(arena, parts, sense->part_count);
}

// A collection in which nothing moves is plain as a whole.
static Sense *settle(Subject *subject, const Sense *sense, const Type *type) {
  Arena *arena = subject->puzzle->arena;
  if (type->kind == TYPE_TUPLE && sense->part_count)
    return settle_tuple(subject, sense, type);
  if (sense->kind != SENSE_ITEMS || !type_is_collection(type)) {
    while (type_is_collection(type))
      type = type->item;
    Sense *leaf = sense_leaf(arena, settle_leaf(subject, sense, type));
    leaf->uses = USED_AS_DIRECTION; // what is still in doubt is printed as it was written
    return leaf;
  }
  int count = sense->part_count;
  Sense **parts = NEW_ARRAY(arena, Sense *, count + 1),
        *key = sense->key && type->key ? settle(subject, sense->key, type->key) : NULL;
  bool is_plain = !key || key->kind == SENSE_PLAIN;
  for (int i = 0; i == 0 || i < count; i++) {
    parts[i] = settle(subject, count ? sense->parts[i] : sense->item, type->item);
    is_plain &= parts[i]->kind == SENSE_PLAIN;
  }
  return is_plain ? sense_leaf(arena, SENSE_PLAIN)
         : count  ? sense_list(arena, parts, count)
                  : sense_items(arena, parts[0], key);
}

static bool holds_list(const Type *type) {
  if (type->kind == TYPE_TUPLE)
    return holds_list(type->item) || holds_list(type->key);
  return type_is_collection(type) && (type->kind == TYPE_LIST || holds_list(type->item));
}

// The same with each list of cells sorted.
static Value unordered(Arena *arena, Value value, const Sense *sense) {
  if (!value_has_items(value) || sense->kind == SENSE_PLAIN)
    return value;
  Values items = items_array(arena, value);
  for (int i = 0; i < items.count; i++)
    items.items[i] = unordered(arena, items.items[i], sense_part(sense, i, items.count));
  if (value.kind == VALUE_SET ||
      (!value_is_tuple(value) && (sense->item ? sense->item : sense)->kind == SENSE_CELL))
    values_sort(items);
  return list_from(arena, items);
}

static bool is_pair_in_both_orders(Arena *arena, Value item, Value all) {
  return item.kind == VALUE_LIST && items_count(item) == 2 &&
         !value_has_items(items_get(item, 0)) &&
         items_have(all, list_pair(arena, items_get(item, 1), items_get(item, 0)));
}

// A row, or an edge written one way only, comes back reversed from a reflection. Whether that is
// the same row or none at all, only the writer knows.
static void check_order(Subject *subject, const Sense *sense) {
  Puzzle *puzzle = subject->puzzle;
  Arena *arena = puzzle->eval->arena;
  Values items = {0}, sorted = {0};
  for (int i = 0; i < subject->sets.count; i++)
    for (int64_t j = 0; j < items_count(subject->sets.items[i]); j++) {
      PUSH(arena, items, items_get(subject->sets.items[i], j));
      Value same = unordered(arena, items.items[items.count - 1], sense);
      PUSH(arena, sorted, same);
    }
  Value all = set_from(arena, items), all_sorted = set_from(arena, sorted);
  bool are_two_way = true;
  for (int64_t i = 0; are_two_way && i < items_count(all); i++)
    are_two_way = is_pair_in_both_orders(arena, items_get(all, i), all);
  Classes classes = are_two_way ? (Classes){0} : classes_new(puzzle);
  for (int m = 0; m < classes.group.count && !budget_spent(puzzle->budget); m++)
    for (int64_t i = 0; i < items_count(all) && !subject->has_failed; i++) {
      ArenaMark mark = arena_mark(arena);
      Value image = classes_image(&classes, &classes.group.items[m], items_get(all, i), sense);
      if (!items_have(all, image) && items_have(all_sorted, unordered(arena, image, sense)))
        refuse(subject, "whether the order of a list matters",
               text_format(arena,
                           "a map takes %s to %s, which is there only in another order; "
                           "write a set if order does not matter, or else give both orders",
                           eval_show(puzzle->eval, items_get(all, i)),
                           eval_show(puzzle->eval, image)));
      arena_release(arena, mark);
    }
}

static Sense *settle_sets(Subject *subject, const Type *type) {
  Sense *sense = settle(subject, subject->sense, type);
  if (subject->must_be_clear && holds_list(type) && sense_holds(sense, SENSE_CELL))
    check_order(subject, sense);
  return sense;
}

static bool is_family(const Symbol *symbol) {
  return symbol->kind == SYMBOL_PIECE || symbol->kind == SYMBOL_ROUTE;
}

// The one member of a family has no other to change places with.
static Sense *settle_keys(Subject subject) {
  const Symbol *symbol = subject.symbol;
  Value keys = subject.puzzle->eval->bindings[symbol->id].value;
  keys = is_family(symbol) ? keys.items->keys : keys;
  if (is_family(symbol) && items_count(keys) < 2)
    return sense_leaf(subject.puzzle->arena, SENSE_PLAIN);
  subject.is_key = true;
  subject.sense = symbol->sense->key;
  subject.sets = (Values){&keys, 1, 1};
  return settle_sets(&subject, symbol->type->key);
}

static Sense *settle_domains(Subject subject) {
  Puzzle *puzzle = subject.puzzle;
  const Symbol *symbol = subject.symbol;
  const Binding *array = &puzzle->eval->bindings[symbol->id];
  bool is_array = value_defined(array->value);
  for (int i = 0; i < (is_array ? items_count(array->value) : 1); i++) {
    Value domain = puzzle->unknowns.items[array->first + i].domain;
    if (i == 0 || !value_equal(domain, subject.sets.items[subject.sets.count - 1]))
      PUSH(puzzle->eval->arena, subject.sets, domain);
  }
  subject.sense = is_array ? symbol->sense->item : symbol->sense;
  return settle_sets(&subject, is_array ? symbol->type->item : symbol->type);
}

static void settle_declaration(Puzzle *puzzle, const Symbol *symbol) {
  const Question *question = puzzle->question;
  Subject subject = {.puzzle = puzzle,
                     .symbol = symbol,
                     .must_be_clear = up_to_names_maps(question) && !question->answer};
  EvalMark mark = eval_mark(puzzle->eval);
  Sense *key = symbol_keys(symbol) ? settle_keys(subject) : NULL;
  Sense *member = !is_family(symbol) ? settle_domains(subject)
                  : key              ? symbol->sense->item
                                     : symbol->sense;
  puzzle->senses[symbol->id] = key ? sense_items(puzzle->arena, member, key) : member;
  if (symbol->stmt->composite)
    puzzle->senses[composite_whole(symbol)->id] =
        composite_sense(puzzle->arena, symbol->stmt->composite, puzzle->senses[symbol->id]);
  puzzle->kinds_move |= symbol->kind == SYMBOL_PIECE && key && key->kind != SENSE_PLAIN;
  eval_release(puzzle->eval, mark);
}

static Sense *settle_expression(Puzzle *puzzle, const Stmt *stmt, const Type *type, bool moves) {
  const Question *question = puzzle->question;
  Subject subject = {.puzzle = puzzle,
                     .stmt = stmt,
                     .must_be_clear = moves,
                     .sense = senses_of(puzzle->arena, question, puzzle->senses, stmt->value,
                                        moves && translates(question))};
  return settle(&subject, subject.sense, type);
}

// Pieces come first, since an unknown may range over them.
static void settle_all(Puzzle *puzzle) {
  const Question *question = puzzle->question;
  puzzle->senses = NEW_ARRAY(puzzle->arena, Sense *, question->symbol_count);
  static const StmtKind kinds[] = {STMT_PIECE, STMT_WALK, STMT_PATH,
                                   STMT_TOUR,  STMT_VAR,  STMT_FIND};
  for (int k = 0; k < COUNT_OF(kinds); k++)
    for (int i = 0; i < question->of[kinds[k]].count; i++)
      settle_declaration(puzzle, stmt_name(question->of[kinds[k]].items[i])->symbol);
  if (question->answer)
    puzzle->answer_sense =
        settle_expression(puzzle, question->answer, question->figures[FIGURE_ANSWER]->type,
                          up_to_names_maps(question));
  if (question->count_by)
    puzzle->table_sense = settle_expression(puzzle, question->count_by,
                                            question->figures[FIGURE_TABLE]->type->key, false);
}

static bool some_unknown_holds_a_cell(const Puzzle *puzzle) {
  const Question *question = puzzle->question;
  bool holds = question->of[STMT_PLACE].count || (question->is_play && puzzle->kinds.count);
  for (int i = 0; i < question->symbol_count; i++)
    holds |= sense_holds(puzzle->senses[i], SENSE_CELL) ||
             sense_holds(puzzle->senses[i], SENSE_WRITTEN) ||
             sense_holds(puzzle->senses[i], SENSE_MIXED);
  return holds && puzzle->board;
}

static void check_words(Puzzle *puzzle) {
  const Question *question = puzzle->question;
  const Board *board = puzzle->board;
  bool on_plane = board && !board_is_finite(board);
  Motions motions = up_to_motions(question->up_to);
  if (motions.translation && board && !on_plane && !board_wraps(board))
    diag_error(puzzle->diags, question->up_to_span,
               "'up to translation' needs the plane or a board that wraps");
  if (translates(question) && on_plane && items_count(board->holes) + items_count(board->walls) > 0)
    diag_error(puzzle->diags, question->up_to_span,
               "no translation takes a plane with holes or walls onto itself");
  if (question->up_to & UP_TO_CONGRUENCE && (!on_plane || puzzle->routes.count != 1))
    diag_error(puzzle->diags, question->up_to_span,
               "'up to congruence' is for one route on the plane");
  if (is_graph(board) && motions.rotation != motions.reflection) {
    diag_error(puzzle->diags, question->up_to_span,
               "a graph has no geometry to tell a rotation from a reflection");
    diag_note(puzzle->diags, (Span){0}, "'up to symmetry' takes every map of its lines onto lines");
  }
}

void up_to_elaborate(Puzzle *puzzle) {
  const Question *question = puzzle->question;
  int errors = puzzle->diags->errors;
  check_words(puzzle);
  settle_all(puzzle);
  if (puzzle->diags->errors > errors || !up_to_names_maps(question) || question->answer ||
      some_unknown_holds_a_cell(puzzle))
    return;
  diag_error(puzzle->diags, question->up_to_span, "'up to' has nothing to move: %s",
             puzzle->board ? "no unknown holds a cell" : "the puzzle has no board");
  diag_note(puzzle->diags, (Span){0},
            "its maps act on a board's cells; for a ring of n places, use 'board cylinder(n, 1)' "
            "and 'up to translation'");
}
