// What an expression mentions, and copies of it with something put in.
#include "compiler/front/resolve/dependence.h"
#include "compiler/meaning/puzzle/route_reading.h"
#include "standalone/writer.h"

enum { MANY_UNKNOWNS = 64 };

static void merge(Mentions *all, Mentions more) {
  for (int op = 0; op < OP_NONE; op++)
    all->ops[op] |= more.ops[op];
  all->unknowns += more.unknowns;
  all->unknowns = all->unknowns < MANY_UNKNOWNS ? all->unknowns : MANY_UNKNOWNS;
  all->is_wide |= more.is_wide;
  all->reads_shapes |= more.reads_shapes;
  all->may_fail |= more.may_fail;
}

static bool is_unknown(const Node *node) {
  return node->kind == NODE_NAME &&
         (node->symbol->kind == SYMBOL_FIND || node->symbol->kind == SYMBOL_VAR);
}

static Mentions mentions_of_symbol(Writer *writer, const Symbol *symbol) {
  if (symbol->kind != SYMBOL_LET && symbol->kind != SYMBOL_DEF && symbol->kind != SYMBOL_PARAM)
    return (Mentions){0};
  if (!writer->mentions[symbol->id]) {
    Mentions found = mentions_of(writer, symbol->value);
    writer->mentions[symbol->id] = arena_copy(writer->arena, &found, sizeof found);
  }
  return *writer->mentions[symbol->id];
}

static void add_op(Writer *writer, Mentions *mentions, const Node *node) {
  Op op = node->op;
  bool reads_route = (op >= OP_STOPS && op <= OP_SYMMETRIES) || op == OP_ENTERS;
  bool is_partial = op == OP_INDEX || op == OP_DIVIDE || op == OP_MODULO || op == OP_KEY;
  mentions->ops[op] = true;
  mentions->unknowns += op == OP_AT && node_count(node) == 1;
  mentions->reads_shapes |=
      reads_route || (dependence_reads_world(op) && (op != OP_AT || node_count(node) > 1));
  mentions->may_fail |= is_partial && !is_known(writer, node_kid(node, node_count(node) - 1));
}

Mentions mentions_of(Writer *writer, const Node *node) {
  Mentions mentions = {0};
  if (!node)
    return mentions;
  bool reads_item = (is_op(node, OP_INDEX) || is_op(node, OP_FROM_END)) &&
                    is_unknown(node_kid(node, 0)) && symbol_keys(node_kid(node, 0)->symbol);
  for (int i = reads_item; i < node_count(node); i++)
    merge(&mentions, mentions_of(writer, node_kid(node, i)));
  bool has_loop = node->kind == NODE_EACH || (node->kind == NODE_CALL && node->symbol->has_loop);
  mentions.is_wide |=
      (has_loop && mentions.unknowns) || (is_unknown(node) && symbol_keys(node->symbol));
  mentions.unknowns += reads_item || is_unknown(node);
  if (node->kind == NODE_NAME || node->kind == NODE_CALL)
    merge(&mentions, mentions_of_symbol(writer, node->symbol));
  if (node->kind == NODE_OP)
    add_op(writer, &mentions, node);
  return mentions;
}

Mentions mentions_in(Writer *writer, const Stmt *stmt) {
  Mentions mentions = {0};
  if (stmt) {
    merge(&mentions, mentions_of(writer, stmt->value));
    merge(&mentions, mentions_of(writer, stmt->clauses));
  }
  return mentions;
}

bool mentions_any(Mentions mentions, const Op *ops) {
  while (*ops != OP_NONE && !mentions.ops[*ops])
    ops++;
  return *ops != OP_NONE;
}

// What held of a node for every value of the local still does.
Node *node_with(Arena *arena, const Node *node, const Symbol *local, const Node *value) {
  if (node->kind == NODE_NAME && node->symbol == local)
    return (Node *)value;
  Node *copy = NULL;
  for (int i = 0; i < node_count(node); i++) {
    Node *kid = node_with(arena, node_kid(node, i), local, value);
    if (kid != node_kid(node, i) && !copy) {
      copy = arena_copy(arena, node, sizeof *node);
      copy->kids.items =
          arena_copy(arena, node->kids.items, sizeof(Node *) * (size_t)node_count(node));
      copy->kids.capacity = node_count(node);
      copy->depends |= value->depends;
      copy->constant = 0;
    }
    if (copy)
      copy->kids.items[i] = kid;
  }
  return copy ? copy : (Node *)node;
}

static void add_conjuncts(Arena *arena, const Node *node, Nodes *all) {
  node = node_definition(node);
  for (int i = 0; is_op(node, OP_AND) && i < node_count(node); i++)
    add_conjuncts(arena, node_kid(node, i), all);
  if (!is_op(node, OP_AND))
    PUSH(arena, *all, node);
}

Nodes conjuncts_of(Arena *arena, const Node *node) {
  Nodes all = {0};
  add_conjuncts(arena, node, &all);
  return all;
}
