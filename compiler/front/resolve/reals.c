#include "compiler/front/resolve/reals.h"

static bool is_real(const Node *node) { return node->may_be_real && !node->may_be_int; }

static void make_real(Arena *arena, Node **operand) {
  if ((*operand)->kind == NODE_REAL)
    return;
  Node *product = node_new(arena, NODE_OP, (*operand)->span),
       *one = node_new(arena, NODE_REAL, (*operand)->span);
  one->text = "1.0";
  product->op = OP_MULTIPLY;
  *operand = node_add(arena, node_add(arena, product, *operand), one);
}

void reals_convert(Arena *arena, Question *question) {
  for (int i = 0; i < question->real_users.count; i++) {
    Node *node = question->real_users.items[i];
    for (int j = 0; j < node_count(node); j++)
      if (node->kind == NODE_CALL ? is_real(node_kid(node, j)) : j == 0 && is_real(node))
        make_real(arena, &node->kids.items[j]);
  }
}
