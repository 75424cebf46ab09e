// What each statement demands of its expressions.
#include "compiler/front/resolve/composites.h"
#include "compiler/front/resolve/typer.h"

enum { READS_STATE = READS_POSITION | READS_FIND };

static void check_statement(Typer *typer, Stmt *stmt);

static void expect_simple(Typer *typer, const Node *node, TypeKind kind) {
  typer_expect(typer, node, type_simple(kind));
}

static void expect_cell(Typer *typer, const Node *node) {
  if (node)
    typer_expect(typer, node, typer_cell(typer, node->span));
}

// One item or a collection of them.
static void expect_some(Typer *typer, const Node *node, const Type *item) {
  const Type *type = typer_expression(typer, node);
  typer_accept(typer, node, type_is_collection(type) ? type->item : type, item);
}

static void expect_cells(Typer *typer, const Node *node, const Type *cell) {
  if (node)
    typer_accept(typer, node, typer_items(typer, node, typer_expression(typer, node)), cell);
}

static void need_board(Typer *typer, const Stmt *stmt) {
  if (!typer->question->board && !stmt->span.source->is_prelude)
    typer_error(typer, stmt->span, "'%s' needs a board, and this puzzle has none",
                stmt_word(stmt->kind));
}

static const Type *declared_type(Typer *typer, const Stmt *stmt) {
  Typer apart = *typer; // declaring an unknown does not read it
  const Type *type = typer_symbol(&apart, stmt_name(stmt)->symbol, stmt->span);
  return symbol_keys(stmt_name(stmt)->symbol) && type->item ? type->item : type;
}

static void check_piece(Typer *typer, const Stmt *stmt) {
  declared_type(typer, stmt);
  expect_cells(typer, stmt->shape, type_simple(TYPE_POINT));
  expect_simple(typer, stmt->movement, TYPE_MOVEMENT);
  for (int i = 0; i < node_count(stmt->words); i++) {
    const Node *word = node_kid(stmt->words, i);
    if (question_up_to_word(typer->diags, word->span, word->text) &
        ~(UP_TO_ROTATION | UP_TO_REFLECTION))
      typer_error(typer, word->span, "a shape is taken up to rotation, reflection or symmetry");
  }
}

static void check_route(Typer *typer, const Stmt *stmt) {
  need_board(typer, stmt);
  declared_type(typer, stmt);
  expect_simple(typer, stmt->movement, TYPE_MOVEMENT);
  expect_cell(typer, stmt->from);
  expect_cell(typer, stmt->target);
  expect_cells(typer, stmt->domain, typer_cell(typer, stmt->span));
}

static void check_start(Typer *typer, const Stmt *stmt) {
  expect_simple(typer, stmt->value, stmt->target ? TYPE_PIECE : TYPE_PICTURE);
  need_board(typer, stmt);
  if (stmt->target)
    expect_some(typer, stmt->target, typer_cell(typer, stmt->span));
}

static void check_goal(Typer *typer, const Stmt *stmt) {
  const Type *type = typer_expression(typer, stmt->value);
  if (type->kind != TYPE_PICTURE) {
    typer_accept(typer, stmt->value, type, type_simple(TYPE_BOOL));
    return;
  }
  need_board(typer, stmt);
  typer->reads |= READS_POSITION;
}

static void check_set(Typer *typer, const Stmt *stmt) {
  const Node *target = stmt->target;
  bool indexed = target->kind == NODE_OP && (target->op == OP_INDEX || target->op == OP_FROM_END);
  const Node *name = indexed ? node_kid(target, 0) : target;
  const Type *type = typer_expression(typer, target);
  const Stmt *declaration = name->kind == NODE_NAME && name->symbol ? name->symbol->stmt : NULL;
  declaration = declaration && declaration->composite && declaration->kind == STMT_LET
                    ? declaration->composite->source
                    : declaration;
  if (name->kind != NODE_ERROR && (!declaration || declaration->kind != STMT_VAR))
    type = typer_error(typer, name->span, "only a 'var' can be set");
  else if (declaration && (node_count(stmt_name(declaration)) > 0) != indexed)
    type =
        typer_error(typer, target->span,
                    indexed ? "'%s' is not an array" : "'%s' is an array: set its items one by one",
                    name->text);
  typer_expect(typer, stmt->value, type);
}

static void check_rule(Typer *typer, const Stmt *rule) {
  typer_clauses(typer, rule->params, 0);
  const Stmt *seen[STMT_KINDS] = {0};
  for (int i = 0; i < rule->body.count; i++) {
    Stmt *stmt = rule->body.items[i];
    bool single = stmt->kind == STMT_COST || stmt->kind == STMT_WRITE;
    if (single && rule->kind == STMT_AUTO)
      typer_error(typer, stmt->span, "an 'auto' move is free and unwritten, so it has no '%s'",
                  stmt_word(stmt->kind));
    else if (single && seen[stmt->kind])
      typer_error(typer, stmt->span, "a rule has one '%s' at most", stmt_word(stmt->kind));
    seen[stmt->kind] = stmt;
    if (stmt->kind == STMT_LET)
      stmt_name(stmt)->symbol->type = typer_expression(typer, stmt->value);
    else
      check_statement(typer, stmt);
  }
}

static const Type *check_objective(Typer *typer, const Stmt *stmt) {
  const Type *all = type_simple(TYPE_INT);
  for (int i = 0; i < node_count(stmt->value); i++) {
    const Node *node = node_kid(stmt->value, i);
    const Type *type = typer_expression(typer, node);
    if (typer_accept(typer, node, type, type_simple(TYPE_REAL)))
      all = type_join(typer->arena, all, type);
  }
  return node_count(stmt->value) == 1 ? all : type_new(typer->arena, TYPE_LIST, all, NULL);
}

static void check_parts(Typer *typer, Stmt *stmt) {
  Symbol **figures = typer->question->figures;
  switch (stmt->kind) {
  case STMT_PARAM:
  case STMT_FIND: declared_type(typer, stmt); break;
  case STMT_BOARD: typer_cell(typer, stmt->span); break;
  case STMT_PIECE: check_piece(typer, stmt); break;
  case STMT_START: check_start(typer, stmt); break;
  case STMT_VAR: typer_expect(typer, stmt->value, declared_type(typer, stmt)); break;
  case STMT_GOAL: check_goal(typer, stmt); break;
  case STMT_ALWAYS:
  case STMT_REQUIRE:
  case STMT_EXPECT: expect_simple(typer, stmt->value, TYPE_BOOL); break;
  case STMT_MOVE:
  case STMT_AUTO: check_rule(typer, stmt); break;
  case STMT_CARRY:
  case STMT_REMOVE:
    need_board(typer, stmt);
    expect_cell(typer, stmt->value);
    expect_cell(typer, stmt->target);
    break;
  case STMT_PUT:
    need_board(typer, stmt);
    expect_simple(typer, stmt->value, TYPE_PIECE);
    expect_cell(typer, stmt->target);
    break;
  case STMT_DRAW:
    need_board(typer, stmt);
    typer_drawing(typer, stmt);
    break;
  case STMT_SET: check_set(typer, stmt); break;
  case STMT_COST: expect_simple(typer, stmt->value, TYPE_INT); break;
  case STMT_WRITE:
    for (int i = 0; i < node_count(stmt->value); i++)
      typer_expression(typer, node_kid(stmt->value, i));
    break;
  case STMT_WALK:
  case STMT_PATH:
  case STMT_TOUR: check_route(typer, stmt); break;
  case STMT_PLACE:
    need_board(typer, stmt);
    expect_simple(typer, stmt->value, TYPE_PIECE);
    if (stmt->target)
      expect_some(typer, stmt->target, type_simple(TYPE_INT));
    break;
  case STMT_MINIMIZE:
  case STMT_MAXIMIZE: figures[FIGURE_OPTIMUM]->type = check_objective(typer, stmt); break;
  case STMT_ANSWER: figures[FIGURE_ANSWER]->type = typer_expression(typer, stmt->value); break;
  case STMT_COUNT:
    if (stmt->value)
      figures[FIGURE_TABLE]->type = type_new(typer->arena, TYPE_MAP, type_simple(TYPE_INT),
                                             typer_expression(typer, stmt->value));
    break;
  default: break;
  }
}

static void check_statement(Typer *typer, Stmt *stmt) {
  typer_clauses(typer, stmt->clauses, 0);
  check_parts(typer, stmt);
}

static unsigned may_read(const Typer *typer, const Stmt *stmt) {
  switch (stmt->kind) {
  case STMT_START:
  case STMT_VAR: return READS_FIND;
  case STMT_GOAL:
  case STMT_ALWAYS:
  case STMT_MOVE:
  case STMT_AUTO: return READS_STATE;
  case STMT_DRAW: return READS_STATE | READS_ROUTE;
  case STMT_ANSWER:
    if (typer->question->want == WANT_EXPLORE)
      return READS_STATE;
    return READS_STATE | (typer->question->is_play ? READS_MEASURES : READS_ROUTE);
  case STMT_REQUIRE:
  case STMT_MINIMIZE:
  case STMT_MAXIMIZE:
  case STMT_COUNT: return READS_STATE | (typer->question->is_play ? READS_MEASURES : READS_ROUTE);
  default: return 0;
  }
}

static void check_top_level(Typer *typer, Stmt *stmt) {
  typer->reads = 0;
  typer->in_expect = stmt->kind == STMT_EXPECT;
  typer->in_drawing = stmt->kind == STMT_DRAW;
  check_statement(typer, stmt);
  stmt->reads = typer->reads;
  unsigned excess = stmt->reads & ~may_read(typer, stmt);
  if (excess & READS_MEASURES && !typer->question->is_play)
    typer_error(typer, stmt->span,
                "'moves', 'cost' and 'plays' measure a play, and this puzzle is none; a route has "
                "'r.moves'");
  else if (excess)
    typer_error(typer, stmt->span, "'%s' cannot read %s", stmt_word(stmt->kind),
                excess & READS_MEASURES   ? "'moves', 'cost' or 'plays' here"
                : excess & READS_POSITION ? "the position"
                                          : "an unknown");
}

static void type_figures(Typer *typer) {
  Symbol **figures = typer->question->figures;
  const Type *number = type_simple(TYPE_INT);
  figures[FIGURE_SOLVED]->type = type_simple(TYPE_BOOL);
  figures[FIGURE_LAYERS]->type = type_new(typer->arena, TYPE_LIST, number, NULL);
  // The command line can change the question, so a figure that it lacks is only undefined.
  for (Figure figure = 0; figure < FIGURES; figure++)
    if (!figures[figure]->type && figure != FIGURE_ANSWER)
      figures[figure]->type = figure == FIGURE_TABLE
                                  ? type_new(typer->arena, TYPE_MAP, number, type_simple(TYPE_ANY))
                                  : number;
}

// A mistake in a definition is worth knowing before anything uses it.
static void check_unused(Typer *typer, Symbol *symbol) {
  if (symbol->kind == SYMBOL_LET)
    typer_symbol(typer, symbol, symbol->span);
  if (symbol->kind != SYMBOL_DEF || symbol->instances.count)
    return;
  Node *call = node_new(typer->arena, NODE_CALL, symbol->span);
  call->symbol = symbol;
  for (int i = 0; i < node_count(symbol->stmt->params); i++)
    node_add(typer->arena, call, node_new(typer->arena, NODE_ERROR, symbol->span));
  typer_expression(typer, call);
}

void typer_check(Arena *arena, Diagnostics *diags, Question *question) {
  Typer typer = {.arena = arena, .diags = diags, .question = question};
  for (int i = 0; i < question->all.count; i++) {
    Stmt *stmt = question->all.items[i];
    bool default_rule_without_board = stmt->span.source->is_prelude && !question->board;
    if (stmt->kind != STMT_EXPECT && !default_rule_without_board)
      check_top_level(&typer, stmt);
  }
  type_figures(&typer);
  for (int i = 0; i < question->of[STMT_EXPECT].count; i++)
    check_top_level(&typer, question->of[STMT_EXPECT].items[i]);
  for (int i = 0; i < question->of[STMT_DRAW].count; i++)
    check_top_level(&typer, question->of[STMT_DRAW].items[i]);
  typer.unused = true;
  for (int i = 0; i < question->globals.count; i++)
    check_unused(&typer, question->globals.items[i]);
}
