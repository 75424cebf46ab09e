// The type rule of each op.
#include <string.h>

#include "compiler/front/resolve/typer.h"

typedef struct {
  Typer *typer;
  Arena *arena;
  const Node *node;
  const Type **types;
  int count;
} Use;

static const Type *list_of(Use *use, const Type *item) {
  return type_new(use->arena, TYPE_LIST, item, NULL);
}
static const Type *set_of(Use *use, const Type *item) {
  return type_new(use->arena, TYPE_SET, item, NULL);
}
static const Type *cell(Use *use) { return typer_cell(use->typer, use->node->span); }
static bool is(const Use *use, int operand, TypeKind kind) {
  return use->types[operand]->kind == kind;
}

// The letters of the signatures in ops.h. As an operand, any collection stands for a list or set.
static const Type *type_of_letter(Use *use, char letter) {
  static const char simple[] = "?irbtpgmwkl"; // in the order of TypeKind
  switch (letter) {
  case 'c': return cell(use);
  case 'o': return type_new(use->arena, TYPE_BOARD, type_simple(TYPE_POINT), NULL);
  case 'A': return list_of(use, type_simple(TYPE_ANY));
  case 'B': return list_of(use, type_simple(TYPE_BOOL));
  case 'I': return list_of(use, type_simple(TYPE_INT));
  case 'S': return list_of(use, type_simple(TYPE_TEXT));
  case 'V': return list_of(use, type_simple(TYPE_POINT));
  case 'L': return list_of(use, cell(use));
  case 'C': return set_of(use, cell(use));
  case 'P': return set_of(use, type_simple(TYPE_POINT));
  case 'T': return set_of(use, type_simple(TYPE_TEXT));
  default: return type_simple((TypeKind)(strchr(simple, letter) - simple));
  }
}

static void accept(Use *use, int operand, const Type *wanted) {
  const Type *type = use->types[operand];
  if (type_is_collection(wanted) && type_item(type))
    type = type_new(use->arena, type_is_collection(type) ? type->kind : TYPE_LIST, type_item(type),
                    NULL);
  if (!type_is_collection(wanted) || !type_is_collection(type) ||
      !type_join(use->arena, type->item, wanted->item) ||
      (type->item->kind == TYPE_REAL && wanted->item->kind == TYPE_INT))
    typer_accept(use->typer, node_kid(use->node, operand), use->types[operand], wanted);
}

static const Type *apply_signature(Use *use, const char *signature) {
  int letters = (int)strcspn(signature, ">");
  char letter = '?';
  for (int i = 0; i < use->count; i++) {
    letter = i < letters ? signature[i] : letter;
    accept(use, i, type_of_letter(use, letter));
  }
  return type_of_letter(use, signature[letters + 1]);
}

static const Type *items(Use *use, int operand) {
  return typer_items(use->typer, node_kid(use->node, operand), use->types[operand]);
}

static const Type *mismatch(Use *use) {
  const char *spelling = op_info(use->node->op)->spelling,
             *first = type_name(use->arena, use->types[0]);
  if (use->count == 1)
    return typer_error(use->typer, use->node->span, "'%s' does not apply to %s", spelling, first);
  typer_error(use->typer, use->node->span, "'%s' does not apply to %s and %s", spelling, first,
              type_name(use->arena, use->types[1]));
  if ((is(use, 0, TYPE_INT) && is(use, 1, TYPE_TEXT)) ||
      (is(use, 0, TYPE_TEXT) && is(use, 1, TYPE_INT)))
    diag_note(use->typer->diags, (Span){0},
              "int(...) turns a text, such as a picture's symbol, into a number");
  return type_simple(TYPE_ANY);
}

static const Type *or_mismatch(Use *use, const Type *type) { return type ? type : mismatch(use); }

static const Type *join_from(Use *use, int first) {
  const Type *all = type_simple(TYPE_ANY);
  for (int i = first; i < use->count; i++) {
    const Type *joined = type_join(use->arena, all, use->types[i]);
    if (!joined)
      return typer_error(use->typer, node_kid(use->node, i)->span, "expected %s as before, not %s",
                         type_name(use->arena, all), type_name(use->arena, use->types[i]));
    all = joined;
  }
  return all;
}

// As type_join(), but a list may stand for a set.
static const Type *join_loosely(Use *use, const Type *a, const Type *b) {
  if (!type_is_collection(a) || !type_is_collection(b))
    return type_join(use->arena, a, b);
  const Type *item = type_join(use->arena, a->item, b->item);
  return item ? set_of(use, item) : NULL;
}

static bool is_comparable(const Type *type) {
  return type && type->kind != TYPE_MOVEMENT && type->kind != TYPE_BOARD;
}

static const Type *type_comparison(Use *use) {
  bool membership = use->node->op == OP_IN || use->node->op == OP_NOT_IN;
  const Type *right = use->types[1];
  if ((membership && !type_item(right)) ||
      !is_comparable(join_loosely(use, use->types[0], membership ? type_item(right) : right)))
    mismatch(use);
  return type_simple(TYPE_BOOL);
}

static const Type *set_operation(Use *use) {
  return type_is_collection(use->types[0]) ? join_loosely(use, use->types[0], use->types[1]) : NULL;
}

static const Type *arithmetic(Use *use) {
  const Type *type = type_join(use->arena, use->types[0], use->types[use->count - 1]);
  return type && type_is_number(type) ? type : NULL;
}

static bool both(const Use *use, TypeKind kind) { return is(use, 0, kind) && is(use, 1, kind); }

// `&`, `|` and `xor`.
static const Type *type_bitwise(Use *use) {
  Op op = use->node->op;
  bool keeps_type = both(use, TYPE_INT) || (op == OP_XOR && both(use, TYPE_BOOL)) ||
                    (op == OP_UNION && both(use, TYPE_MOVEMENT));
  return keeps_type ? use->types[0] : set_operation(use);
}

static const Type *type_add(Use *use) {
  if (both(use, TYPE_POINT) || both(use, TYPE_TEXT))
    return use->types[0];
  if (!type_is_collection(use->types[0]))
    return arithmetic(use);
  const Type *joined = is(use, 0, TYPE_SET) || is(use, 1, TYPE_SET) ? NULL : set_operation(use);
  return joined ? list_of(use, joined->item) : NULL;
}

static const Type *type_subtract(Use *use) {
  if (both(use, TYPE_POINT))
    return use->types[0];
  if (!is(use, 0, TYPE_BOARD) && !is(use, 0, TYPE_PICTURE))
    return type_is_collection(use->types[0]) ? set_operation(use) : arithmetic(use);
  const Type *board = is(use, 0, TYPE_BOARD) ? use->types[0] : type_of_letter(use, 'o'),
             *cut = use->types[1];
  for (int nesting = 0; nesting < 2 && type_is_collection(cut); nesting++)
    cut = cut->item;
  return type_join(use->arena, cut, board->item) && cut->kind != TYPE_REAL ? board : NULL;
}

static const Type *type_multiply(Use *use) {
  bool scales = (is(use, 0, TYPE_POINT) && is(use, 1, TYPE_INT)) ||
                (is(use, 0, TYPE_INT) && is(use, 1, TYPE_POINT));
  return scales ? type_simple(TYPE_POINT) : arithmetic(use);
}

static const Type *type_index(Use *use) {
  const Type *owner = use->types[0];
  if (owner->kind == TYPE_SET)
    return typer_error(use->typer, use->node->span, "a set has no index; sorted() makes it a list");
  if (owner->kind == TYPE_PICTURE)
    return apply_signature(use, "gp>t");
  if (owner->kind == TYPE_MAP)
    typer_accept(use->typer, node_kid(use->node, 1), use->types[1], owner->key);
  else if (!type_item(owner))
    return typer_error(use->typer, node_kid(use->node, 0)->span, "%s cannot be indexed",
                       type_name(use->arena, owner));
  else if (is(use, 1, TYPE_LIST) && use->types[1]->item->kind == TYPE_INT)
    return owner;
  else
    accept(use, 1, type_simple(TYPE_INT));
  return type_item(owner);
}

// The index of a piece whose family is not known is that of every family.
static const Type *type_key(Use *use) {
  if (is(use, 0, TYPE_LABEL))
    return use->types[0]->key
               ? use->types[0]->key
               : typer_error(use->typer, use->node->span, "only a label of a family has an index");
  if (!is(use, 0, TYPE_PIECE) || use->types[0]->key)
    return is(use, 0, TYPE_PIECE) ? use->types[0]->key : NULL;
  const Type *key = NULL;
  Stmts pieces = use->typer->question->of[STMT_PIECE];
  for (int i = 0; i < pieces.count; i++) {
    const Type *type =
        typer_symbol(use->typer, stmt_name(pieces.items[i])->symbol, use->node->span);
    if (type->kind == TYPE_MAP && key && !type_equal(key, type->key))
      return typer_error(use->typer, use->node->span,
                         "this piece may be of families whose indexes have different types");
    key = type->kind == TYPE_MAP ? type->key : key;
  }
  return key ? key
             : typer_error(use->typer, use->node->span, "only a piece of a family has an index");
}

static const Type *type_total(Use *use) {
  const Type *item = items(use, 0);
  if (item->kind == TYPE_ANY)
    return type_simple(TYPE_INT);
  if (item->kind != TYPE_BOOL || use->node->op != OP_SUM)
    return type_is_number(item) ? item : NULL;
  mismatch(use);
  diag_note(use->typer->diags, (Span){0}, "count(...) counts the items that are true");
  return type_simple(TYPE_INT);
}

static const Type *type_graph(Use *use) {
  const Type *line = items(use, 0), *point = type_is_collection(line) ? line->item : NULL;
  if (!point || (point->kind != TYPE_INT && point->kind != TYPE_TEXT))
    return typer_error(use->typer, use->node->span,
                       "a graph is a list of lines, each a list of ints or of texts");
  return type_new(use->arena, TYPE_BOARD, point, NULL);
}

static const Type *type_links(Use *use) {
  const Type *pair = items(use, 0);
  typer_accept(use->typer, node_kid(use->node, 0), list_of(use, pair),
               list_of(use, list_of(use, cell(use))));
  return type_simple(TYPE_MOVEMENT);
}

static const Type *type_pattern(Use *use) {
  Op op = use->node->op;
  TypeKind kind = op == OP_AS_POINT ? TYPE_POINT : op == OP_AS_LIST ? TYPE_LIST : TYPE_SET;
  if (is(use, 0, kind))
    return kind == TYPE_POINT ? use->types[0] : list_of(use, use->types[0]->item);
  return typer_error(use->typer, use->node->span,
                     "this pattern takes a %s apart, and the item is %s",
                     kind == TYPE_POINT  ? "point"
                     : kind == TYPE_LIST ? "list"
                                         : "set",
                     type_name(use->arena, use->types[0]));
}

static const Type *type_tuple(Use *use, int first) {
  return first + 1 == use->count
             ? use->types[first]
             : type_new(use->arena, TYPE_TUPLE, use->types[first], type_tuple(use, first + 1));
}

static const Type *type_labels(Use *use) {
  const Type *key = items(use, 2);
  return type_new(use->arena, TYPE_MAP, type_new(use->arena, TYPE_LABEL, NULL, key), key);
}

static const Type *type_part(Use *use) {
  const Type *part = items(use, 0);
  bool holds = part->kind == TYPE_ANY ||
               (part->kind == TYPE_SET && type_join(use->arena, part->item, use->types[1]));
  return holds ? part : NULL;
}

// A definition may name such a domain for a `find`, which then does not use it.
static const Type *refuse_domain(Use *use) {
  return use->typer->unused ? type_simple(TYPE_ANY)
                            : typer_error(use->typer, use->node->span,
                                          "'%s' can only be the domain of a 'find' or a 'var'",
                                          op_info(use->node->op)->spelling);
}

// NULL where the op does not apply to such operands.
static const Type *type_by_rule(Use *use) {
  bool of_point = use->count > 0 && is(use, 0, TYPE_POINT);
  switch (use->node->op) {
  case OP_IF: accept(use, 0, type_simple(TYPE_BOOL)); return join_from(use, 1);
  case OP_UNION:
  case OP_INTERSECT:
  case OP_XOR: return type_bitwise(use);
  case OP_ADD: return type_add(use);
  case OP_SUBTRACT: return type_subtract(use);
  case OP_MULTIPLY: return type_multiply(use);
  case OP_DIVIDE:
  case OP_POW: return arithmetic(use);
  case OP_NEGATE: return of_point ? use->types[0] : arithmetic(use);
  case OP_INDEX:
  case OP_FROM_END: return type_index(use);
  case OP_LIST: return list_of(use, join_from(use, 0));
  case OP_SET: return set_of(use, join_from(use, 0));
  case OP_KEY: return type_key(use);
  case OP_CELLS_OF:
    return is(use, 0, TYPE_PIECE) || is(use, 0, TYPE_ROUTE) ? set_of(use, cell(use)) : NULL;
  case OP_COPIES: return set_of(use, apply_signature(use, "k>C"));
  case OP_EDGES: return list_of(use, apply_signature(use, "w>C"));
  case OP_FACES: return list_of(use, type_of_letter(use, 'P'));
  case OP_LINES: return list_of(use, type_of_letter(use, 'L'));
  case OP_HEX: return apply_signature(use, is(use, 0, TYPE_PICTURE) ? "g>o" : "o>o");
  case OP_SUM:
  case OP_PRODUCT: return type_total(use);
  case OP_MIN:
  case OP_MAX: return use->count == 1 ? items(use, 0) : join_from(use, 0);
  case OP_ONLY: return items(use, 0);
  case OP_SORTED:
  case OP_REVERSED: return list_of(use, items(use, 0));
  case OP_INDEX_OF:
    return type_join(use->arena, items(use, 0), use->types[1]) ? type_simple(TYPE_INT) : NULL;
  case OP_AS_POINT:
  case OP_AS_LIST:
  case OP_AS_SET: return type_pattern(use);
  case OP_TUPLE: return type_tuple(use, 0);
  case OP_TUPLE_PART: return type_of_part(use->types[0], node_kid(use->node, 1)->number);
  case OP_MAP: return type_new(use->arena, TYPE_MAP, items(use, 1), items(use, 0));
  case OP_TO_SET: return set_of(use, items(use, 0));
  case OP_PARTS: return set_of(use, items(use, 1));
  case OP_LABELS: return type_labels(use);
  case OP_PART: return type_part(use);
  case OP_PERMUTATIONS: return set_of(use, list_of(use, items(use, 0)));
  case OP_PARTITIONS:
  case OP_REGIONS: return refuse_domain(use);
  case OP_COMPONENTS: return set_of(use, apply_signature(use, "Cm>C"));
  case OP_SUBSETS:
    if (use->count > 1)
      accept(use, 1, type_simple(TYPE_INT));
    return set_of(use, set_of(use, items(use, 0)));
  case OP_ROTATE:
  case OP_MIRROR: return apply_signature(use, of_point ? "pi>p" : "Pi>P");
  case OP_LEAP:
  case OP_RIDE: return apply_signature(use, of_point ? "p>m" : "V>m");
  case OP_GRAPH: return type_graph(use);
  case OP_LINKS: return type_links(use);
  default: return type_comparison(use);
  }
}

static unsigned reads_of(const Use *use) {
  switch (use->node->op) {
  case OP_CELLS_OF: return is(use, 0, TYPE_PIECE) ? READS_POSITION : 0;
  case OP_ANCHORS_OF:
  case OP_CELL_OF:
  case OP_COPIES:
  case OP_AT:
  case OP_ATTACKED:
  case OP_REACH:
  case OP_OCCUPIED:
  case OP_ANCHORS: return READS_POSITION;
  case OP_MOVES: return READS_MOVES;
  case OP_COST: return READS_COST;
  case OP_PLAYS: return READS_PLAYS;
  default: return 0;
  }
}

static bool has_right_count(Use *use, const OpInfo *info) {
  if (use->count >= info->fewest && (info->most < 0 || use->count <= info->most))
    return true;
  int owner = info->form == FORM_METHOD || use->node->op == OP_TARGETS;
  int fewest = info->fewest - owner, most = info->most - owner;
  const char *wanted = most == fewest ? text_format(use->arena, "%d", fewest)
                       : most < 0     ? text_format(use->arena, "%d or more", fewest)
                                      : text_format(use->arena, "%d or %d", fewest, most);
  if (use->node->op == OP_POINT)
    typer_error(use->typer, use->node->span, "a point has 2 or 3 coordinates, not %d", use->count);
  else
    typer_error(use->typer, use->node->span, "'%s' takes %s argument%s, not %d",
                use->node->op == OP_TARGETS ? span_text(use->arena, node_kid(use->node, 0)->span)
                                            : info->spelling,
                wanted, most == 1 ? "" : "s", use->count - owner);
  return false;
}

static bool has_unknown_operand(const Use *use) {
  for (int i = 0; i < use->count; i++)
    if (is(use, i, TYPE_ANY))
      return true;
  return false;
}

const Type *typer_operation(Typer *typer, const Node *node, const Type **operands) {
  Use use = {typer, typer->arena, node, operands, node_count(node)};
  const OpInfo *info = op_info(node->op);
  if (node->op == OP_TARGETS && is(&use, 0, TYPE_ANY))
    return operands[0];
  if (node->op == OP_TARGETS && !is(&use, 0, TYPE_MOVEMENT))
    return typer_error(typer, node_kid(node, 0)->span,
                       "only a function or a movement can be called, and this is %s",
                       type_name(use.arena, operands[0]));
  if (!has_right_count(&use, info))
    return type_simple(TYPE_ANY);
  typer->reads |= reads_of(&use);
  if ((reads_of(&use) & READS_POSITION || (node->op >= OP_CELLS && node->op <= OP_LINES)) &&
      !typer->question->board)
    return typer_error(typer, node->span, "'%s' needs a board, and this puzzle has none",
                       info->spelling);
  if (node->op == OP_COUNT && type_is_collection(operands[0]) &&
      operands[0]->item->kind != TYPE_BOOL && operands[0]->item->kind != TYPE_ANY) {
    accept(&use, 0, type_of_letter(&use, 'B'));
    diag_note(typer->diags, (Span){0},
              "'count' counts the items that are true; size(...) counts them all");
    return type_simple(TYPE_INT);
  }
  if (info->signature[0])
    return apply_signature(&use, info->signature);
  if (op_is_comparison(node->op) || node->op == OP_IF || node->op == OP_LIST ||
      node->op == OP_SET || !has_unknown_operand(&use))
    return or_mismatch(&use, type_by_rule(&use));
  return type_simple(TYPE_ANY);
}
