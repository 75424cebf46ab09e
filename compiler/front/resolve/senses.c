#include "compiler/front/resolve/senses.h"

#include "compiler/front/resolve/composites.h"
#include <string.h>

// Past these the sense is mixed. Only a def is walked more than once.
enum { MAX_DEPTH = 3000, MOST_STEPS_IN_CALLS = 1 << 17 };

typedef struct {
  Arena *arena;
  const Question *question;
  Sense **known; // by symbol id; of a local, its present binding
  Sense *leaves[SENSE_ITEMS], *cells;
  bool on_graph, translates;
  bool marks; // the symbols
  int depth, calls, steps_in_calls;
} Reader;

static Sense *of_node(Reader *reader, const Node *node);

static Sense *items(Reader *reader, Sense *item) { return sense_items(reader->arena, item, NULL); }
static Sense *join(Reader *reader, Sense *a, Sense *b) { return sense_join(reader->arena, a, b); }

static void note_use(Sense *sense, unsigned use) {
  if (sense->is_declared)
    sense->uses |= use;
  for (int i = 0; i < sense->part_count; i++)
    note_use(sense->parts[i], use);
  if (sense->item)
    note_use(sense->item, use);
}

// The two are compared, so each is used as what the other is.
static void note_alike(Sense *a, Sense *b) {
  for (int i = 0; a->part_count == b->part_count && i < a->part_count; i++)
    note_alike(a->parts[i], b->parts[i]);
  if (a->kind == SENSE_ITEMS && b->kind == SENSE_ITEMS) {
    if (!a->part_count || a->part_count != b->part_count)
      note_alike(a->item, b->item);
    return;
  }
  for (int side = 0; side < 2; side++) {
    SenseKind other = (side ? a : b)->kind;
    note_use(side ? b : a, other == SENSE_CELL        ? USED_AS_CELL
                           : other == SENSE_DIRECTION ? USED_AS_DIRECTION
                           : other == SENSE_PLAIN     ? USED_AS_NUMBER
                                                      : 0);
  }
}

static void bind(Reader *reader, Symbol *local, Sense *sense) {
  reader->known[local->id] = sense;
  if (reader->marks)
    local->sense = join(reader, local->sense, sense);
}

static void bind_loops(Reader *reader, const Node *clauses, int first) {
  for (int i = first; i < node_count(clauses); i++) {
    const Node *clause = node_kid(clauses, i);
    Sense *sense = of_node(reader, node_kid(clause, 0));
    if (clause->kind == NODE_FOR)
      bind(reader, clause->symbol, sense_item(sense));
  }
}

// A copy with leaves of its own.
static Sense *declare(Reader *reader, const Sense *sense) {
  Sense *copy = arena_copy(reader->arena, sense, sizeof *sense);
  copy->uses = 0;
  copy->is_declared = sense->kind <= SENSE_WRITTEN;
  if (sense->kind != SENSE_ITEMS) {
    copy->kind = copy->is_declared ? SENSE_WRITTEN : sense->kind;
    return copy;
  }
  if (!sense->part_count)
    return items(reader, declare(reader, sense->item));
  Sense **parts = NEW_ARRAY(reader->arena, Sense *, sense->part_count);
  for (int i = 0; i < sense->part_count; i++)
    parts[i] = declare(reader, sense->parts[i]);
  return sense_tuple(reader->arena, parts, sense->part_count);
}

static Sense *of_declaration(Reader *reader, const Symbol *symbol) {
  const Node *loop = symbol_keys(symbol);
  Sense *key = loop ? declare(reader, sense_item(of_node(reader, node_kid(loop, 0)))) : NULL;
  const Composite *composite = symbol->stmt->composite;
  if (key && composite &&
      composite->op == OP_PERMUTATIONS) // on a graph its places might pass for cells
    *(key->part_count ? &key->parts[1] : &key) = reader->leaves[SENSE_PLAIN];
  if (loop)
    bind(reader, loop->symbol, key);
  Sense *member = symbol->kind == SYMBOL_PIECE ? reader->leaves[SENSE_PIECE]
                  : symbol->kind == SYMBOL_ROUTE
                      ? reader->cells
                      : declare(reader, sense_item(of_node(reader, symbol->stmt->domain)));
  return key ? sense_items(reader->arena, member, key) : member;
}

static bool is_declaration(const Symbol *symbol) {
  return symbol->kind >= SYMBOL_PIECE && symbol->kind <= SYMBOL_ROUTE;
}

// The only points that the prelude names are those of the compass.
static Sense *of_symbol(Reader *reader, Symbol *symbol) {
  Sense **known = &reader->known[symbol->id];
  if (*known)
    return *known;
  *known = reader->leaves[SENSE_MIXED];
  if (is_declaration(symbol))
    *known = of_declaration(reader, symbol);
  else if (symbol->stmt && symbol->stmt->composite &&
           symbol->stmt == symbol->stmt->composite->whole)
    *known =
        composite_sense(reader->arena, symbol->stmt->composite,
                        of_symbol(reader, composite_symbol(symbol->stmt->composite, HIDDEN_ARRAY)));
  else if (symbol->kind == SYMBOL_LET && symbol->span.source->is_prelude &&
           symbol->value->kind == NODE_OP && symbol->value->op == OP_POINT)
    *known = reader->leaves[SENSE_DIRECTION];
  else if (symbol->kind == SYMBOL_LET || symbol->kind == SYMBOL_PARAM)
    *known = of_node(reader, symbol->value);
  if (symbol->swept)
    *known = sense_item(*known);
  if (reader->marks)
    symbol->sense = *known;
  return *known;
}

static Sense *of_index(Reader *reader) {
  Sense *key = reader->leaves[SENSE_EMPTY];
  Stmts pieces = reader->question->of[STMT_PIECE];
  for (int i = 0; i < pieces.count; i++)
    key = join(reader, key, of_symbol(reader, stmt_name(pieces.items[i])->symbol)->key);
  for (int i = 0; i < reader->question->label_sets.count; i++)
    key =
        join(reader, key,
             of_symbol(reader, stmt_name(reader->question->label_sets.items[i].stmt)->symbol)->key);
  return key;
}

// An index that is a list takes a slice.
static Sense *of_item(Reader *reader, const Node *index, Sense *owner, Sense *key) {
  if (owner->key)
    note_alike(owner->key, key);
  else if (key->kind == SENSE_ITEMS)
    return items(reader, sense_item(owner));
  bool is_part = index->kind == NODE_INT && index->number >= 0 && index->number < owner->part_count;
  return is_part ? owner->parts[index->number] : sense_item(owner);
}

static Sense *of_numbers(Reader *reader, Sense *a, Sense *b) {
  note_use(a, USED_AS_NUMBER);
  note_use(b, USED_AS_NUMBER);
  return reader
      ->leaves[a->kind == SENSE_PLAIN || b->kind == SENSE_PLAIN ? SENSE_PLAIN : SENSE_WRITTEN];
}

static SenseKind of_sum(Sense *a, Sense *b) {
  if (a->kind > b->kind)
    return of_sum(b, a);
  note_use(a, b->kind == SENSE_CELL        ? USED_AS_DIRECTION
              : b->kind == SENSE_DIRECTION ? USED_AS_CELL
              : b->is_declared             ? USED_AS_EITHER
                                           : 0);
  note_use(b, a->is_declared ? USED_AS_EITHER : 0);
  if (a->kind == SENSE_DIRECTION || b->kind == SENSE_MIXED)
    return b->kind;
  return (a->kind == SENSE_CELL) != (b->kind == SENSE_CELL) ? SENSE_CELL : SENSE_WRITTEN;
}

static SenseKind of_difference(const Reader *reader, Sense *a, Sense *b) {
  if (a->kind == SENSE_CELL && b->kind == SENSE_CELL)
    return reader->translates ? SENSE_MIXED : SENSE_DIRECTION;
  if (b->kind == SENSE_DIRECTION || a->kind == SENSE_MIXED || b->kind == SENSE_MIXED)
    return of_sum(a, b);
  note_use(a, b->kind == SENSE_CELL ? USED_AS_CELL : 0);
  note_use(b, a->kind == SENSE_CELL ? USED_AS_EITHER : 0);
  return SENSE_WRITTEN;
}

static Sense *of_multiple(Reader *reader, Sense *a, Sense *b) {
  note_use(a, USED_AS_DIRECTION);
  note_use(b, USED_AS_DIRECTION);
  Sense *point = a->kind > b->kind ? a : b;
  return point->kind >= SENSE_DIRECTION ? point : reader->leaves[SENSE_WRITTEN];
}

static Sense *of_set_operation(Reader *reader, Op op, Sense *a, Sense *b) {
  a = items(reader, sense_item(a));
  b = items(reader, sense_item(b));
  note_alike(a, b);
  return op == OP_SUBTRACT ? a : join(reader, a, b);
}

static Sense *of_arithmetic(Reader *reader, Op op, Sense *a, Sense *b) {
  bool is_sum = op == OP_ADD || op == OP_SUBTRACT;
  if (is_sum && (a->kind == SENSE_ITEMS || b->kind == SENSE_ITEMS))
    return of_set_operation(reader, op, a, b);
  if (reader->on_graph || (!is_sum && op != OP_MULTIPLY && op != OP_NEGATE))
    return of_numbers(reader, a, b);
  return !is_sum ? of_multiple(reader, a, b)
                 : reader->leaves[op == OP_ADD ? of_sum(a, b) : of_difference(reader, a, b)];
}

// By the letters of syntax/ops.h.
static Sense *of_signature(Reader *reader, const char *signature, Sense **operands, int count) {
  int letters = (int)strcspn(signature, ">");
  for (int i = 0; i < count && i < letters; i++)
    note_use(operands[i], signature[i] == 'c' || signature[i] == 'C' ? USED_AS_CELL : 0);
  switch (signature[letters] ? signature[letters + 1] : '?') {
  case 'c': return reader->leaves[SENSE_CELL];
  case 'k': return reader->leaves[SENSE_PIECE];
  case 'C':
  case 'L':
  case 'P': return reader->cells;
  case 'V': return items(reader, reader->leaves[SENSE_DIRECTION]);
  case 'I':
  case 'S':
  case 'T': return items(reader, reader->leaves[SENSE_WRITTEN]);
  default: return reader->leaves[SENSE_PLAIN];
  }
}

static Sense *of_op(Reader *reader, const Node *node, Sense **operands) {
  int count = node_count(node);
  Sense *a = count ? operands[0] : reader->leaves[SENSE_EMPTY], *b = count > 1 ? operands[1] : a;
  switch (node->op) {
  case OP_IF: return join(reader, b, count > 2 ? operands[2] : b);
  case OP_EQUAL:
  case OP_UNEQUAL: note_alike(a, b); break;
  case OP_IN:
  case OP_NOT_IN: note_alike(a, sense_item(b)); break;
  case OP_INDEX_OF: note_alike(sense_item(a), b); break;
  case OP_UNION:
  case OP_INTERSECT:
  case OP_XOR:
    return a->kind == SENSE_ITEMS || b->kind == SENSE_ITEMS
               ? of_set_operation(reader, node->op, a, b)
               : join(reader, a, b);
  case OP_AS_POINT:
  case OP_AS_LIST:
  case OP_AS_SET: return a;
  case OP_TUPLE: return sense_tuple(reader->arena, operands, count);
  case OP_TUPLE_PART: return a->part_count ? a->parts[node_kid(node, 1)->number] : sense_item(a);
  case OP_LABELS:
    return sense_items(reader->arena, reader->leaves[SENSE_PLAIN], sense_item(operands[count - 1]));
  case OP_PART: note_alike(sense_item(sense_item(a)), b); return sense_item(a);
  case OP_COMPONENTS: note_use(a, USED_AS_CELL); return items(reader, reader->cells);
  case OP_ADD:
  case OP_SUBTRACT:
  case OP_MULTIPLY:
  case OP_DIVIDE:
  case OP_MODULO:
  case OP_NEGATE: return of_arithmetic(reader, node->op, a, b);
  case OP_SUM:
  case OP_PRODUCT: note_use(a, USED_AS_NUMBER); break;
  case OP_INDEX:
  case OP_FROM_END: return of_item(reader, node_kid(node, 1), a, b);
  case OP_POINT: return reader->leaves[node->text ? SENSE_CELL : SENSE_WRITTEN]; // `d4` has a text
  case OP_INT: return reader->leaves[SENSE_WRITTEN];
  case OP_LIST: return sense_list(reader->arena, operands, count);
  case OP_SET: return items(reader, sense_list(reader->arena, operands, count)->item);
  case OP_KEY: return of_index(reader);
  case OP_MIN:
  case OP_MAX:
  case OP_ONLY: return sense_item(count == 1 ? a : sense_list(reader->arena, operands, count));
  case OP_TO_SET:
  case OP_SORTED:
  case OP_REVERSED: return items(reader, sense_item(a));
  case OP_PERMUTATIONS:
  case OP_SUBSETS: return items(reader, items(reader, sense_item(a)));
  case OP_CELLS_OF: return reader->cells;
  case OP_COPIES:
  case OP_EDGES:
  case OP_LINES:
  case OP_FACES: return items(reader, reader->cells);
  case OP_ROTATE:
  case OP_MIRROR: return a->kind == SENSE_ITEMS ? reader->cells : reader->leaves[SENSE_CELL];
  case OP_RAY:
    note_use(a, USED_AS_CELL);
    note_use(b, USED_AS_DIRECTION);
    return reader->cells;
  case OP_LEAP:
  case OP_RIDE: note_use(a, USED_AS_DIRECTION); break;
  default: break;
  }
  return of_signature(reader, op_info(node->op)->signature, operands, count);
}

static Sense *of_call(Reader *reader, const Symbol *def, Sense **arguments) {
  for (int i = 0; i < node_count(def->stmt->params); i++)
    bind(reader, node_kid(def->stmt->params, i)->symbol, arguments[i]);
  reader->calls++;
  Sense *result = of_node(reader, def->value);
  reader->calls--;
  return result;
}

static Sense *of_kind(Reader *reader, const Node *node) {
  if (node->kind == NODE_NAME)
    return of_symbol(reader, node->symbol);
  if (node->kind == NODE_EACH) {
    bind_loops(reader, node, 1);
    return items(reader, of_node(reader, node_kid(node, 0)));
  }
  if (node->kind != NODE_OP && node->kind != NODE_CALL && node->kind != NODE_GROUP)
    return reader
        ->leaves[node->kind == NODE_BOOL || node->kind == NODE_REAL ? SENSE_PLAIN : SENSE_WRITTEN];
  Sense **operands = NEW_ARRAY(reader->arena, Sense *, node_count(node));
  for (int i = 0; i < node_count(node); i++)
    operands[i] = of_node(reader, node_kid(node, i));
  if (node->kind == NODE_GROUP)
    return sense_list(reader->arena, operands, node_count(node));
  return node->kind == NODE_OP ? of_op(reader, node, operands)
                               : of_call(reader, node->symbol, operands);
}

static Sense *of_node(Reader *reader, const Node *node) {
  if (!node)
    return reader->leaves[SENSE_EMPTY];
  if (reader->depth == MAX_DEPTH ||
      (reader->calls && reader->steps_in_calls == MOST_STEPS_IN_CALLS))
    return reader->leaves[SENSE_MIXED];
  reader->steps_in_calls += reader->calls > 0;
  reader->depth++;
  Sense *sense = of_kind(reader, node);
  reader->depth--;
  return sense;
}

static void mark_statement(Reader *reader, Stmt *stmt) {
  for (int i = 0; i < node_count(stmt->params); i++) {
    const Node *param = node_kid(stmt->params, i);
    Sense *sense = sense_item(of_node(reader, node_kid(param, 0)));
    bind(reader, param->symbol,
         sense->kind == SENSE_WRITTEN && !sense->is_declared ? declare(reader, sense) : sense);
  }
  bind_loops(reader, stmt->clauses, 0);
  Sense *value = stmt->sense = of_node(reader, stmt->value),
        *target = of_node(reader, stmt->target);
  if (stmt->kind == STMT_LET)
    bind(reader, stmt_name(stmt)->symbol, value);
  if (stmt->kind == STMT_SET)
    note_alike(value, target);
  if (stmt->kind == STMT_CARRY || stmt->kind == STMT_REMOVE)
    note_use(value, USED_AS_CELL);
  if (stmt->kind == STMT_CARRY || stmt->kind == STMT_PUT || stmt->kind == STMT_START)
    note_use(target, USED_AS_CELL);
  note_use(of_node(reader, stmt->from), USED_AS_CELL);
  for (int i = 0; i < stmt->body.count; i++)
    mark_statement(reader, stmt->body.items[i]);
}

// What `graph` is given by name is a list of lines of cells.
static Reader new_reader(Arena *arena, const Question *question) {
  Reader reader = {.arena = arena,
                   .question = question,
                   .known = NEW_ARRAY(arena, Sense *, question->symbol_count)};
  for (SenseKind kind = 0; kind < SENSE_ITEMS; kind++)
    reader.leaves[kind] = sense_leaf(arena, kind);
  reader.cells = items(&reader, reader.leaves[SENSE_CELL]);
  const Symbol *board = question->board;
  reader.on_graph =
      board && board->type->kind == TYPE_BOARD && board->type->item->kind != TYPE_POINT;
  if (reader.on_graph && board->value->kind == NODE_OP && board->value->op == OP_GRAPH &&
      node_kid(board->value, 0)->kind == NODE_NAME)
    reader.known[node_kid(board->value, 0)->symbol->id] = items(&reader, reader.cells);
  return reader;
}

void senses_mark(Arena *arena, Question *question) {
  Reader reader = new_reader(arena, question);
  reader.marks = true;
  for (int i = 0; i < question->globals.count; i++)
    if (is_declaration(question->globals.items[i]))
      of_symbol(&reader, question->globals.items[i]);
  for (int i = 0; i < question->all.count; i++) {
    Stmt *stmt = question->all.items[i];
    if (stmt->kind != STMT_LET && stmt->kind != STMT_DEF && stmt->kind != STMT_PARAM &&
        stmt->kind != STMT_EXPECT && (question->board || !stmt->span.source->is_prelude))
      mark_statement(&reader, stmt);
  }
}

Sense *senses_of(Arena *arena, const Question *question, Sense *const *declared, const Node *node,
                 bool translates) {
  Reader reader = new_reader(arena, question);
  reader.translates = translates;
  for (int i = 0; i < question->symbol_count; i++)
    reader.known[i] = declared[i] ? declared[i] : reader.known[i];
  return of_node(&reader, node);
}
