// The routines that set up an instance: its board, pieces, routes and variables, and a play's
// start.
#include "compiler/front/resolve/dependence.h"
#include "compiler/meaning/puzzle/up_to.h"
#include "standalone/writer.h"

typedef struct {
  Writer *writer;
  const Stmt *stmt;
  Code *key;    // in a family or an array
  Code *holder; // the list of its members, or the array
} Declaration;

static const Symbol *symbol_of(const Declaration *declaration) {
  return stmt_name(declaration->stmt)->symbol;
}

static Code *library(Writer *writer, TypeKind kind, LibraryId id, Codes arguments) {
  return code_call(writer->lowerer, type_simple(kind), id, arguments);
}

static void check(Writer *writer, const Stmt *stmt) {
  enum { LONGEST = 60 };
  const char *source = span_text(writer->arena, stmt->span), *end = source;
  for (int i = 0; *end && i < LONGEST; i++)
    end += text_char_bytes(end);
  DO(writer, "check",
     writer_string(writer, text_format(writer->arena, "this instance does not fit '%.*s%s'",
                                       (int)(end - source), source, *end ? "..." : "")));
}

static Code *keys_of(Writer *writer, const Symbol *symbol) {
  Lowerer *lowerer = writer->lowerer;
  Code *items = lower_items(lowerer, node_kid(symbol_keys(symbol), 0));
  const Type *type = type_new(writer->arena, TYPE_SET, symbol->type->key, NULL);
  Code *set = code_call(lowerer, type, LIB_as_set, CODES(items));
  bool are_cells = writer->question->board && type_equal(type->item, lower_cell_type(lowerer));
  return code_read(
      lowerer,
      code_declare(lowerer, "keys",
                   code_call(lowerer, type, are_cells ? LIB_with_bits : LIB_listed, CODES(set))));
}

static void for_each_key(Declaration *declaration, Code *keys, Body *body) {
  Loop loop = {.symbol = symbol_keys(symbol_of(declaration))->symbol, .collection = keys};
  loop.item = &declaration->key;
  lower_loop(declaration->writer->lowerer, loop, body, declaration);
}

static Code *format_of_keys(const Declaration *declaration) {
  const Symbol *symbol = symbol_of(declaration);
  return lower_format(declaration->writer->lowerer, symbol->type->key, symbol->sense->key);
}

static Code *new_kind(const Declaration *declaration) {
  Writer *writer = declaration->writer;
  const Stmt *stmt = declaration->stmt;
  unsigned words = 0;
  for (int i = 0; i < node_count(stmt->words); i++)
    words |= question_up_to_word(writer->puzzle->diags, stmt->span, node_kid(stmt->words, i)->text);
  Motions motions = up_to_motions(words);
  Code *shapes = !stmt->shape ? writer_call(writer, "one_cell", NO_CODES)
                              : OWN(writer, "shapes_of", lower_items(writer->lowerer, stmt->shape),
                                    code_named(writer->lowerer, TYPE_INT, 0,
                                               motions.reflection ? "REFLECTIONS"
                                               : motions.rotation ? "ROTATIONS"
                                                                  : "0"));
  Code *movement =
      stmt->movement ? lower_node(writer->lowerer, stmt->movement) : writer_int(writer, 0);
  Code *name = writer_string(writer, symbol_of(declaration)->name);
  return declaration->key ? OWN(writer, "declare_member", name, declaration->key,
                                format_of_keys(declaration), shapes, movement)
                          : OWN(writer, "declare_kind", name, shapes, movement);
}

static Code *new_route(const Declaration *declaration) {
  Writer *writer = declaration->writer;
  const Stmt *stmt = declaration->stmt;
  Code *name = writer_string(writer, symbol_of(declaration)->name), *none = writer_int(writer, 0);
  name = declaration->key ? OWN(writer, "name_with_key", name, declaration->key,
                                format_of_keys(declaration), writer_bool(writer, false))
                          : OWN(writer, "text", name);
  return OWN(writer, "declare_route", name,
             writer_string(writer, text_format(writer->arena, "%s%s", stmt->closed ? "closed " : "",
                                               stmt_word(stmt->kind))),
             lower_node(writer->lowerer, stmt->movement),
             stmt->domain ? lower_items(writer->lowerer, stmt->domain)
                          : library(writer, TYPE_INT, LIB_all_cells, NO_CODES),
             stmt->from ? writer_list(writer, stmt->from) : none,
             stmt->target ? writer_list(writer, stmt->target) : none);
}

static Code *new_member(const Declaration *declaration) {
  Writer *writer = declaration->writer;
  const Stmt *stmt = declaration->stmt;
  Code *member = (stmt->kind == STMT_PIECE ? new_kind : new_route)(declaration);
  if (stmt->layer && !writer->question->is_play)
    writer_refuse(writer, stmt->span, "pieces are placed on layers");
  return stmt->layer ? OWN(writer, "on_layer", member, writer_int(writer, stmt_layer(stmt)))
                     : member;
}

static void add_member(Lowerer *lowerer, void *context) {
  const Declaration *declaration = context;
  code_add(lowerer, LOOPED_DO,
           library(declaration->writer, TYPE_INT, LIB_push,
                   CODES(declaration->holder, new_member(declaration))));
}

static Code *declare_family(Declaration *declaration) {
  Writer *writer = declaration->writer;
  Lowerer *lowerer = writer->lowerer;
  const Stmt *stmt = declaration->stmt;
  const Node *parts[] = {stmt->names, stmt->shape,  stmt->movement,
                         stmt->from,  stmt->target, stmt->domain};
  for (int i = 0; i < COUNT_OF(parts); i++)
    if (parts[i] && parts[i]->depends & DEPENDS_ON_INSTANCE)
      writer_refuse(writer, parts[i]->span, "a piece or a route is declared in terms of another");
  if (!symbol_keys(symbol_of(declaration)))
    return new_member(declaration);
  Code *keys = keys_of(writer, symbol_of(declaration));
  Code *members =
      code_call(lowerer, type_new(writer->arena, TYPE_LIST, type_simple(TYPE_INT), NULL),
                LIB_new_list, CODES(writer_bool(writer, false)));
  declaration->holder = code_read(lowerer, code_declare(lowerer, "members", members));
  for_each_key(declaration, keys, add_member);
  return library(writer, TYPE_INT, LIB_make_map, CODES(declaration->holder, keys));
}

static void give_domain(Lowerer *lowerer, void *context) {
  const Declaration *declaration = context;
  Writer *writer = declaration->writer;
  DO(writer, "declare_variable", declaration->holder,
     declaration->key ? declaration->key : writer_int(writer, 0),
     lower_items(lowerer, declaration->stmt->domain));
}

static bool is_of_cells(const Writer *writer, const Type *type, const Sense *sense) {
  return writer->question->board && type && type->kind == TYPE_POINT && sense->kind == SENSE_CELL;
}

// The maps of `up to` can act only on keys and values that are themselves cells.
static void note_array(const Declaration *declaration) {
  Writer *writer = declaration->writer;
  const Symbol *symbol = symbol_of(declaration);
  const Sense *sense = writer->puzzle->senses[symbol->id];
  const Type *key = symbol_keys(symbol) ? symbol->type->key : NULL;
  const Type *value = key ? symbol->type->item : symbol->type;
  bool has_cell_keys = key && is_of_cells(writer, key, sense->key);
  bool has_cell_values = is_of_cells(writer, value, key ? sense->item : sense);
  if (up_to_names_maps(writer->question) && writer->question->want != WANT_ONE &&
      ((!has_cell_keys && type_holds(key, TYPE_POINT)) ||
       (!has_cell_values && type_holds(value, TYPE_POINT))))
    writer_refuse(writer, declaration->stmt->span, "'up to' must turn directions or nested cells");
  DO(writer, "note_array", declaration->holder, writer_bool(writer, has_cell_keys),
     writer_bool(writer, has_cell_values));
}

static Code *declare_array(Declaration *declaration) {
  Writer *writer = declaration->writer;
  Lowerer *lowerer = writer->lowerer;
  const Symbol *symbol = symbol_of(declaration);
  Code *keys = symbol_keys(symbol) ? keys_of(writer, symbol) : NULL;
  Code *nests = writer_bool(writer, type_is_nested(keys ? symbol->type->item : symbol->type));
  Code *array = code_call(lowerer, type_new(writer->arena, TYPE_MAP, symbol->type, symbol->type),
                          LIB_new_array, CODES(keys ? keys : writer_int(writer, 0), nests));
  declaration->holder = code_read(lowerer, code_declare(lowerer, symbol->name, array));
  if (keys)
    for_each_key(declaration, keys, give_domain);
  else
    give_domain(lowerer, declaration);
  if (writer->has_formula)
    note_array(declaration);
  return declaration->holder;
}

static void declare_all(Writer *writer, Stmts all, Code *(*declare)(Declaration *)) {
  for (int i = 0; i < all.count; i++) {
    Declaration declaration = {.writer = writer, .stmt = all.items[i]};
    code_remark(writer->lowerer, all.items[i]->span);
    Code *value = declare(&declaration);
    DO(writer, "give", lower_slot(writer->lowerer, symbol_of(&declaration)), value);
    check(writer, all.items[i]);
  }
}

static void place(Lowerer *lowerer, void *context) {
  const Declaration *declaration = context;
  Writer *writer = declaration->writer;
  const Node *counts = declaration->stmt->target;
  DO(writer, "place_kind", lower_node(lowerer, declaration->stmt->value),
     writer_bool(writer, counts), counts ? writer_list(writer, counts) : writer_int(writer, 0));
}

static void start_pieces(Lowerer *lowerer, void *context) {
  const Declaration *declaration = context;
  Code *value = lower_node(lowerer, declaration->stmt->value);
  if (declaration->stmt->target)
    DO(declaration->writer, "start_on", value,
       writer_list(declaration->writer, declaration->stmt->target));
  else
    DO(declaration->writer, "start_picture", value);
}

static void start_variable(Lowerer *lowerer, void *context) {
  const Declaration *declaration = context;
  Writer *writer = declaration->writer;
  DO(writer, "start_variable", lower_symbol(lowerer, symbol_of(declaration)),
     declaration->key ? declaration->key : writer_int(writer, 0),
     lower_node(lowerer, symbol_of(declaration)->value));
}

// A start that reads a `find` may be undefined for some of its values, which then have no play.
static void write_start(Writer *writer) {
  Lowerer *lowerer = writer->lowerer;
  Stmts all[] = {writer->question->of[STMT_VAR], writer->question->of[STMT_START]};
  Scope scope;
  writer_open(writer, &scope, "start");
  for (int i = 0; i < all[0].count + all[1].count; i++) {
    Declaration declaration = {
        writer, i < all[0].count ? all[0].items[i] : all[1].items[i - all[0].count], NULL, NULL};
    code_remark(lowerer, declaration.stmt->span);
    if (declaration.stmt->kind == STMT_START) {
      lower_each(lowerer, declaration.stmt->clauses, 0, false, start_pieces, &declaration);
      code_add(lowerer, LOOPED_DO, writer_call(writer, "end_start", NO_CODES));
    } else if (symbol_keys(symbol_of(&declaration))) {
      for_each_key(&declaration, keys_of(writer, symbol_of(&declaration)), start_variable);
    } else {
      start_variable(lowerer, &declaration);
    }
    if (!writer->puzzle->start_varies)
      check(writer, declaration.stmt);
  }
  writer_close(writer, NULL);
}

static void set_board(Writer *writer) {
  const Symbol *board = writer->question->board;
  Code *value = lower_node(writer->lowerer, board->value);
  code_remark(writer->lowerer, board->stmt->span);
  value = value->type->kind == TYPE_PICTURE ? OWN(writer, "picture_board", value) : value;
  code_add(writer->lowerer, LOOPED_DO, library(writer, TYPE_INT, LIB_set_board, CODES(value)));
  check(writer, board->stmt);
}

static void start_lone_piece(Writer *writer) {
  const Stmt *piece = writer->question->of[STMT_PIECE].items[0];
  const Stmt *start = writer->question->of[STMT_START].items[0];
  code_remark(writer->lowerer, piece->span);
  code_remark(writer->lowerer, start->span);
  DO(writer, "start_lone_piece", lower_node(writer->lowerer, piece->movement),
     lower_node(writer->lowerer, start->target));
  check(writer, start);
}

static void declare_unknowns(Writer *writer) {
  const Stmts *of = writer->question->of;
  declare_all(writer, of[STMT_PIECE], declare_family);
  if (of[STMT_PIECE].count > 1)
    code_add(writer->lowerer, LOOPED_DO, writer_call(writer, "separate_symbols", NO_CODES));
  declare_all(writer, writer_routes(writer), declare_family);
  if (writer->has_formula)
    code_add(writer->lowerer, LOOPED_DO, writer_call(writer, "open_grounder", NO_CODES));
  declare_all(writer, of[STMT_FIND], declare_array);
  if (writer->question->is_play && of[STMT_FIND].count)
    code_add(writer->lowerer, LOOPED_DO, writer_call(writer, "end_finds", NO_CODES));
  declare_all(writer, of[STMT_VAR], declare_array);
  for (int i = 0; i < of[STMT_PLACE].count; i++) {
    Declaration declaration = {.writer = writer, .stmt = of[STMT_PLACE].items[i]};
    code_remark(writer->lowerer, declaration.stmt->span);
    lower_each(writer->lowerer, declaration.stmt->clauses, 0, false, place, &declaration);
    check(writer, declaration.stmt);
  }
}

void write_declarations(Writer *writer) {
  Scope scope;
  writer_open(writer, &scope, "set_up");
  scope.runs_once = true;
  if (writer->question->board)
    set_board(writer);
  if (writer->is_lone)
    start_lone_piece(writer);
  else
    declare_unknowns(writer);
  writer_close(writer, NULL);
  if (writer->question->is_play && !writer->is_lone)
    write_start(writer);
}
