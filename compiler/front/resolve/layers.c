#include "compiler/front/resolve/layers.h"

// 0 if there is none.
static int number_of(const Question *question, const char *name) {
  for (int i = 0; i < question->layers.count; i++)
    if (text_equal(question->layers.items[i], name))
      return i + 1;
  return 0;
}

void layers_declare(Arena *arena, Question *question) {
  Stmts pieces = question->of[STMT_PIECE];
  for (int i = 0; i < pieces.count; i++)
    if (pieces.items[i]->layer && !number_of(question, pieces.items[i]->layer->text))
      PUSH(arena, question->layers, pieces.items[i]->layer->text);
}

void layers_resolve(Diagnostics *diags, const Question *question, Node *name) {
  if (name->kind == NODE_ERROR || (name->kind == NODE_INT && number_of(question, name->text)))
    return; // a chain of comparisons shares its operands
  bool is_name = name->kind == NODE_NAME || name->kind == NODE_DECLARE;
  name->number = is_name ? number_of(question, name->text) : 0;
  name->kind = name->number ? NODE_INT : NODE_ERROR;
  name->kids.count = 0;
  if (name->number)
    return;
  if (!is_name) {
    diag_error(diags, name->span,
               "expected the name of a layer; a cell is written as in at((2, 3))");
    return;
  }
  diag_error(diags, name->span, "no piece is declared with 'layer %s'", name->text);
  Suggestion suggestion = {.word = name->text};
  for (int i = 0; i < question->layers.count; i++)
    text_suggest(&suggestion, question->layers.items[i]);
  diag_suggest(diags, &suggestion);
}

// A piece that is not named, alone or as one of its family, may be of any layer.
static bool may_lie_in(const Node *piece, int layer) {
  if (piece->kind == NODE_OP && piece->op == OP_INDEX)
    piece = node_kid(piece, 0);
  return piece->kind != NODE_NAME || piece->symbol->kind != SYMBOL_PIECE ||
         stmt_layer(piece->symbol->stmt) == layer;
}

bool layers_have_effect(const Question *question, int layer, StmtKind effect) {
  for (int i = 0; i < question->all.count; i++)
    for (int j = 0; j < question->all.items[i]->body.count; j++) {
      const Stmt *stmt = question->all.items[i]->body.items[j];
      if (stmt->kind == effect &&
          (effect == STMT_PUT ? may_lie_in(stmt->value, layer) : stmt_layer(stmt) == layer))
        return true;
    }
  return false;
}
