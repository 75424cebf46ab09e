#include "compiler/front/resolve/dependence.h"

#include <limits.h>

enum { MAX_DEPTH = 3000, PARAM_BITS = 60 };

typedef struct {
  Arena *arena;
  Question *question;
  int *levels;    // by symbol: how many comprehensions enclose a local's scope
  bool *is_known; // by symbol
  int depth;
} Marker;

typedef struct {
  uint64_t depends;
  int level; // the least of the locals that it names
  bool has_loop;
  const Node *local; // the name of one of them
  bool has_others;   // or has locals of its own
  bool is_costly;    // beyond arithmetic
} Needs;

static uint64_t mark_symbol(Marker *marker, Symbol *symbol);

bool dependence_reads_world(Op op) {
  return (op >= OP_CELLS_OF && op <= OP_COPIES) || (op >= OP_AT && op <= OP_REACH) ||
         op >= OP_OCCUPIED;
}

static bool reads_board(Op op) {
  return (op >= OP_CONNECTED && op <= OP_RAY) || op == OP_TARGETS ||
         (op >= OP_CELLS && op <= OP_LINES);
}

static Needs needs_of_its_own(Marker *marker, const Node *node) {
  Needs needs = {.level = INT_MAX,
                 .has_loop = node->kind == NODE_EACH,
                 .has_others = node->kind == NODE_EACH,
                 .is_costly =
                     node->kind == NODE_CALL ||
                     (node->kind == NODE_OP && (node->op == OP_INDEX || node->op == OP_SET))};
  if (node->kind == NODE_NAME && node->symbol && node->symbol->kind == SYMBOL_LOCAL) {
    needs.level = marker->levels[node->symbol->id];
    needs.local = node;
  } else if (node->kind == NODE_NAME || node->kind == NODE_CALL) {
    needs.depends = node->symbol ? mark_symbol(marker, node->symbol) : DEPENDS_ON_WORLD;
  } else if (node->kind == NODE_OP && (dependence_reads_world(node->op) || reads_board(node->op))) {
    needs.depends = DEPENDS_ON_BOARD | (dependence_reads_world(node->op) ? DEPENDS_ON_WORLD : 0);
  }
  if (node->kind == NODE_OP && dependence_is_lookup(node->op) && !node->span.source->is_prelude)
    needs.depends |= HAS_LOOKUP;
  needs.has_loop |= node->kind == NODE_CALL && node->symbol && node->symbol->has_loop;
  return needs;
}

// The operands of a constant are computed once with it, and need no place of their own.
static void number_constant(Marker *marker, Node *node) {
  for (int i = 0; i < node_count(node); i++)
    node_kid(node, i)->constant = 0;
  node->constant = ++marker->question->constant_count;
}

static void number_recalled(Marker *marker, Node *node, const Node *local) {
  for (int i = 0; i < node_count(node); i++)
    node_kid(node, i)->recalled = 0;
  node->recalled = ++marker->question->recalled_count;
  node->sole_local = local;
}

static void add_local(Marker *marker, Node *each, const Symbol *local, int level) {
  bool is_new = marker->levels[local->id] <= level;
  for (int i = 0; is_new && i < each->locals.count; i++)
    is_new = each->locals.items[i] != local;
  if (is_new)
    PUSH(marker->arena, each->locals, local);
}

// The comprehensions within `part` have their locals already.
static void gather_locals(Marker *marker, Node *each, const Node *part, int level) {
  if (part->kind == NODE_NAME && part->symbol && part->symbol->kind == SYMBOL_LOCAL)
    add_local(marker, each, part->symbol, level);
  bool is_inner = part->kind == NODE_EACH && part != each;
  for (int i = 0; is_inner && i < part->locals.count; i++)
    add_local(marker, each, part->locals.items[i], level);
  for (int i = 0; !is_inner && i < node_count(part); i++)
    gather_locals(marker, each, node_kid(part, i), level);
}

// `level` counts the comprehensions round the node.
static Needs mark_node(Marker *marker, Node *node, int level) {
  if (!node || marker->depth == MAX_DEPTH)
    return (Needs){.depends = node ? ~(uint64_t)0 : 0, .level = INT_MAX};
  marker->depth++;
  int inner = level + (node->kind == NODE_EACH);
  for (int i = 1; node->kind == NODE_EACH && i < node_count(node); i++)
    if (node_kid(node, i)->kind == NODE_FOR)
      marker->levels[node_kid(node, i)->symbol->id] = inner;
  Needs needs = needs_of_its_own(marker, node);
  for (int i = 0; i < node_count(node); i++) {
    Needs more = mark_node(marker, node_kid(node, i), inner);
    needs.depends |= more.depends;
    needs.has_loop |= more.has_loop;
    needs.level = more.level < needs.level ? more.level : needs.level;
    needs.is_costly |= more.is_costly && more.local;
    needs.has_others |=
        more.has_others || (needs.local && more.local && needs.local->symbol != more.local->symbol);
    needs.local = needs.local ? needs.local : more.local;
  }
  node->depends = needs.depends;
  if (node->kind == NODE_EACH && !(needs.depends & DEPENDS_ON_WORLD))
    gather_locals(marker, node, node, level);
  bool is_work = node->kind == NODE_OP || node->kind == NODE_CALL || node->kind == NODE_EACH ||
                 node->kind == NODE_PICTURE || node->kind == NODE_REAL;
  if (is_work && needs.level > level && !(needs.depends & DEPENDS_ON_WORLD) && !node->constant)
    number_constant(marker, node);
  else if (is_work && needs.local && !needs.has_others && needs.is_costly &&
           !(needs.depends & DEPENDS_ON_WORLD) && !node->recalled)
    number_recalled(marker, node, needs.local);
  marker->depth--;
  return needs;
}

static uint64_t mark_statement(Marker *marker, Stmt *stmt) {
  Node *parts[] = {stmt->names,  stmt->params, stmt->clauses, stmt->value,   stmt->target,
                   stmt->domain, stmt->from,   stmt->shape,   stmt->movement};
  for (int i = 0; i < COUNT_OF(parts); i++)
    stmt->depends |= mark_node(marker, parts[i], 0).depends;
  for (int i = 0; i < stmt->body.count; i++)
    stmt->depends |= mark_statement(marker, stmt->body.items[i]);
  return stmt->depends;
}

static bool holds_route(const Type *type) {
  return type && (type->kind == TYPE_ROUTE || holds_route(type->item));
}

// A route is only a name for something in the world, which even `==` then reads.
static bool takes_route(const Symbol *def) {
  for (int i = 0; i < def->instances.count; i++)
    for (int j = 0; j < node_count(def->stmt->params); j++)
      if (holds_route(def->instances.items[i].arguments[j]))
        return true;
  return false;
}

static uint64_t mark_definition(Marker *marker, Symbol *symbol) {
  Needs needs = mark_node(marker, symbol->value, 0);
  symbol->is_pure =
      symbol->kind == SYMBOL_DEF && !(needs.depends & DEPENDS_ON_WORLD) && !takes_route(symbol);
  symbol->has_loop = needs.has_loop;
  return symbol->bit | (symbol->kind == SYMBOL_PARAM ? needs.depends & ~HAS_LOOKUP : needs.depends);
}

static uint64_t find_dependence(Marker *marker, Symbol *symbol) {
  switch (symbol->kind) {
  case SYMBOL_PIECE: return DEPENDS_ON_INSTANCE;
  case SYMBOL_ROUTE:
  case SYMBOL_RESULT: return DEPENDS_ON_INSTANCE | DEPENDS_ON_WORLD;
  case SYMBOL_VAR:
  case SYMBOL_FIND: return DEPENDS_ON_WORLD | mark_statement(marker, symbol->stmt);
  default: return mark_definition(marker, symbol);
  }
}

// A definition that nothing uses may depend on itself unnoticed, so the worst is assumed meanwhile.
static uint64_t mark_symbol(Marker *marker, Symbol *symbol) {
  if (!marker->is_known[symbol->id]) {
    marker->is_known[symbol->id] = true;
    symbol->depends = ~(uint64_t)0;
    symbol->depends = find_dependence(marker, symbol);
  }
  return symbol->depends;
}

void dependence_mark(Arena *arena, Question *question) {
  Marker marker = {.arena = arena,
                   .question = question,
                   .levels = NEW_ARRAY(arena, int, question->symbol_count),
                   .is_known = NEW_ARRAY(arena, bool, question->symbol_count)};
  for (int i = 0; i < question->params.count; i++)
    question->params.items[i]->bit = i < PARAM_BITS ? (uint64_t)1 << i : DEPENDS_ON_INSTANCE;
  if (question->board)
    mark_symbol(&marker, question->board);
  for (int i = 0; i < question->all.count; i++)
    if (question->all.items[i]->kind != STMT_EXPECT)
      mark_statement(&marker, question->all.items[i]);
}
