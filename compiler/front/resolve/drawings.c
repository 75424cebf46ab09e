// What `draw` demands of its words and expressions.
#include "compiler/front/resolve/typer.h"
#include "compiler/front/syntax/look.h"

// A picture, or an array over cells, stands for its item at each cell.
static bool goes_by_cell(Typer *typer, const Type *type, const Type *cell) {
  if (type->kind == TYPE_PICTURE)
    return type_join(typer->arena, type_simple(TYPE_POINT), cell);
  return type->kind == TYPE_MAP && type_join(typer->arena, type->key, cell);
}

static void check_places(Typer *typer, const Node *node, const Type *cell) {
  const Type *type = typer_expression(typer, node), *item = type;
  for (int depth = 0; depth < 2 && type_is_collection(item); depth++)
    item = item->item;
  if (!type_join(typer->arena, item, cell) && !goes_by_cell(typer, type, cell))
    typer_error(typer, node->span,
                "expected a cell, cells, groups of cells, a picture or an array over cells, not %s",
                type_name(typer->arena, type));
}

static void check_directions(Typer *typer, const Node *node, const Type *cell) {
  const Type *type = typer_expression(typer, node);
  type = type->kind == TYPE_MAP && goes_by_cell(typer, type, cell) ? type->item : type;
  typer_accept(typer, node, type_is_collection(type) ? type->item : type, type_simple(TYPE_POINT));
}

static void check_hiding(Typer *typer, const Stmt *stmt) {
  const Node *name = stmt->value;
  bool is_alone = node_count(stmt->words) == 1 && !stmt->target && !stmt->domain && !stmt->from &&
                  !stmt->movement && !stmt->clauses;
  if (!is_alone || (name->kind != NODE_NAME && name->kind != NODE_ERROR))
    typer_error(typer, stmt->span, "'draw no' takes one declared name or 'board', and no more");
}

// NULL if the words and the clauses go together.
static const char *find_misfit(const Stmt *stmt, Look look, bool has_points) {
  bool is_outline = look.shape == MARK_BORDER || look.shape == MARK_CAGE;
  if (look.shape != MARK_TEXT && stmt->value)
    return "a mark has a shape or a text; draw each by a statement of its own";
  if (look.shape == MARK_TEXT && !stmt->value)
    return "this names no mark, such as 'circle', and has no text";
  if (stmt->target && stmt->domain)
    return "a mark is 'on' cells or 'between' them, and not both";
  if (look.colour && stmt->movement)
    return "a mark has a colour's name or a 'by', and not both";
  if (stmt->from && (is_outline || look.shape == MARK_SHADE))
    return "a shade, a border or a cage has no 'towards'";
  if (stmt->domain && (look.shape == MARK_CAGE || look.shape == MARK_SHADE))
    return "a shade or a cage is 'on' cells, and not 'between' them";
  if (!has_points && (is_outline || stmt->from))
    return "a graph has no sides and no directions for a border, a cage or 'towards'";
  return NULL;
}

void typer_drawing(Typer *typer, const Stmt *stmt) {
  int errors = typer->diags->errors;
  Look look = look_of(stmt, typer->diags);
  if (typer->diags->errors > errors)
    return;
  if (look.hides) {
    check_hiding(typer, stmt);
    return;
  }
  const Type *cell = typer_cell(typer, stmt->span);
  const Node *places = stmt->target ? stmt->target : stmt->domain;
  const char *misfit =
      find_misfit(stmt, look, type_join(typer->arena, cell, type_simple(TYPE_POINT)));
  if (misfit) {
    typer_error(typer, stmt->span, "%s", misfit);
    return;
  }
  const Type *text = stmt->value ? typer_expression(typer, stmt->value) : type_simple(TYPE_ANY);
  if (places)
    check_places(typer, places, cell);
  else if (text->kind != TYPE_ANY && !goes_by_cell(typer, text, cell))
    typer_error(typer, stmt->span,
                "this needs 'on' or 'between': only a picture or an array over cells has its own "
                "places");
  if (stmt->from)
    check_directions(typer, stmt->from, cell);
  if (stmt->movement)
    typer_expression(typer, stmt->movement);
}
