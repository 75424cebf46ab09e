// Names, calls and literals, and which values are kept.
#include <ctype.h>

#include "compiler/back/looped/lower.h"
#include "compiler/front/resolve/dependence.h"
#include "compiler/front/value/hex_picture.h"
#include "compiler/front/value/picture.h"

// The interpreter and the printers recurse as deep.
enum { DEEPEST = 400 };

static const char NO_REALS[] = "it computes with reals";

static bool symbol_varies(const Symbol *symbol) {
  return symbol->kind == SYMBOL_VAR || symbol->kind == SYMBOL_FIND ||
         symbol->kind == SYMBOL_LOCAL || (symbol->kind == SYMBOL_LET && symbol->reads);
}

bool node_is_constant(const Node *node) {
  return node->constant || node->kind == NODE_TEXT ||
         (node->kind == NODE_NAME && !symbol_varies(node->symbol));
}

static bool is_set_of_cells(const Lowerer *lowerer, const Type *type) {
  return lowerer->question->board && !lowerer->lacks_bits && type->kind == TYPE_SET &&
         type_equal(type->item, lower_cell_type(lowerer));
}

static Code *slot_code(Lowerer *lowerer, int slot) {
  return code_named(lowerer, TYPE_INT, slot, lowerer->looped.slots.items[slot].name);
}

static int add_slot(Lowerer *lowerer, const char *name, KeptSlot slot) {
  char *capitals = (char *)c_name(lowerer->arena, name);
  for (char *c = capitals; *c; c++)
    *c = (char)toupper((unsigned char)*c);
  slot.name = interner_find(&lowerer->names, capitals) < 0
                  ? capitals
                  : text_format(lowerer->arena, "KEPT_%d", lowerer->looped.slots.count);
  interner_add(&lowerer->names, slot.name);
  PUSH(lowerer->arena, lowerer->looped.slots, slot);
  return lowerer->looped.slots.count - 1;
}

static const char *name_of_symbol(Lowerer *lowerer, const Symbol *symbol) {
  const char *word = symbol->kind == SYMBOL_ROUTE ? "route" : stmt_word(symbol->stmt->kind);
  return text_format(lowerer->arena, "%s_%s", word, symbol->name);
}

static int lower_slot_of(Lowerer *lowerer, const Symbol *symbol) {
  if (!lowerer->slots[symbol->id])
    lowerer->slots[symbol->id] =
        1 + add_slot(lowerer, name_of_symbol(lowerer, symbol),
                     (KeptSlot){.symbol = symbol,
                                .is_of_cells = is_set_of_cells(lowerer, symbol->type)});
  return lowerer->slots[symbol->id] - 1;
}

Code *lower_slot(Lowerer *lowerer, const Symbol *symbol) {
  return slot_code(lowerer, lower_slot_of(lowerer, symbol));
}

static const Routine *keep_in(Lowerer *lowerer, int slot, bool varies, Code *value) {
  const Type *type = value->type;
  if (!varies && is_set_of_cells(lowerer, type))
    value = code_call(lowerer, type, LIB_with_bits, CODES(value));
  Code *name = slot_code(lowerer, slot);
  Code *is_known = code_call(lowerer, type_simple(TYPE_BOOL), varies ? LIB_is_current : LIB_is_kept,
                             CODES(name));
  Code *result = code_new(lowerer, LOOPED_CHOOSE, type,
                          CODES(is_known, code_call(lowerer, type, LIB_kept, CODES(name)),
                                code_call(lowerer, type, LIB_keep, CODES(name, value))));
  lowerer->scope->allocations = 0;
  return lower_close(lowerer, result);
}

const Routine *lower_kept(Lowerer *lowerer, const char *name, Span source, bool varies,
                          Making *make, const void *context) {
  Scope scope;
  lower_open(lowerer, &scope, name, source, false);
  scope.runs_once = !varies;
  int slot = add_slot(lowerer, scope.routine->name, (KeptSlot){0});
  return keep_in(lowerer, slot, varies, make(lowerer, context));
}

// A param that the instance sets is kept before it is read.
static Code *lower_definition(Lowerer *lowerer, const Symbol *symbol) {
  if (!lowerer->routines[symbol->id]) {
    Scope scope;
    Span source = symbol->value == symbol->stmt->value ? symbol->stmt->span : symbol->value->span;
    lower_open(lowerer, &scope, name_of_symbol(lowerer, symbol), source, false);
    scope.runs_once = !symbol_varies(symbol);
    Code *value =
        symbol->swept
            ? code_call_own(lowerer, symbol->type, "lack_input",
                            CODES(code_string(
                                lowerer, text_format(lowerer->arena,
                                                     "'%s' is swept, so give its values as input",
                                                     symbol->name))))
            : lower_node(lowerer, symbol->value);
    lowerer->routines[symbol->id] =
        keep_in(lowerer, lower_slot_of(lowerer, symbol), symbol_varies(symbol), value);
  }
  return lower_invoke(lowerer, lowerer->routines[symbol->id], NO_CODES);
}

Code *lower_symbol(Lowerer *lowerer, const Symbol *symbol) {
  bool is_definition = symbol->kind == SYMBOL_LET || symbol->kind == SYMBOL_PARAM;
  if (is_definition && (lowerer->is_standalone || symbol_varies(symbol)))
    return lower_definition(lowerer, symbol);
  lowerer->scope->failures += is_definition;
  bool is_lone =
      (symbol->kind == SYMBOL_VAR || symbol->kind == SYMBOL_FIND) && !symbol_keys(symbol);
  const Type *type =
      is_lone ? type_new(lowerer->arena, TYPE_LIST, symbol->type, NULL) : symbol->type;
  return code_call(lowerer, type, lowerer->is_standalone ? LIB_kept : LIB_constant,
                   CODES(lower_slot(lowerer, symbol)));
}

static Code *lower_use(Lowerer *lowerer, const Symbol *symbol) {
  if (symbol->kind == SYMBOL_LOCAL)
    return code_read_symbol(lowerer, symbol);
  Code *value = lower_symbol(lowerer, symbol);
  if (symbol->kind != SYMBOL_VAR && symbol->kind != SYMBOL_FIND)
    return value;
  return code_call(lowerer, symbol->type, symbol_keys(symbol) ? LIB_all_values : LIB_value_of,
                   CODES(value));
}

static const Routine *find_instance(const Lowerer *lowerer, const Symbol *def, Codes arguments) {
  for (int i = 0; i < lowerer->instances.count; i++) {
    const DefInstance *known = &lowerer->instances.items[i];
    bool same = known->def == def;
    for (int j = 0; same && j < arguments.count; j++)
      same = type_equal(known->arguments.items[j]->type, arguments.items[j]->type);
    if (same)
      return known->routine;
  }
  return NULL;
}

static Code *lower_call(Lowerer *lowerer, const Node *node) {
  const Symbol *def = node->symbol;
  Codes arguments = {0};
  for (int i = 0; i < node_count(node); i++) {
    Code *argument = lower_node(lowerer, node_kid(node, i));
    PUSH(lowerer->arena, arguments, argument);
  }
  const Routine *routine = find_instance(lowerer, def, arguments);
  if (!routine) {
    Scope scope;
    lower_open(lowerer, &scope, name_of_symbol(lowerer, def), def->stmt->span, false);
    scope.loops = 1; // it may be called in one
    for (int i = 0; i < arguments.count; i++) {
      const Symbol *parameter = node_kid(def->stmt->params, i)->symbol;
      code_bind(lowerer, parameter,
                code_parameter(lowerer, parameter->name, arguments.items[i]->type));
    }
    routine = lower_close(lowerer, lower_node(lowerer, def->value));
    PUSH(lowerer->arena, lowerer->instances, (DefInstance){def, arguments, routine});
  }
  return lower_invoke(lowerer, routine, arguments);
}

static Code *lower_picture(Lowerer *lowerer, const Node *node) {
  Strings rows = {0};
  for (int i = 0; i < node_count(node); i++)
    PUSH(lowerer->arena, rows, node_kid(node, i)->text);
  int bad_row;
  const char *problem;
  const Picture *picture =
      node->number
          ? hex_picture_from_rows(lowerer->arena, rows, (HexReading){0}, &bad_row, &problem)
          : picture_from_rows(lowerer->arena, rows, &bad_row, &problem);
  if (!picture)
    return lower_refuse(lowerer, node->span, problem);
  Text symbols = {.arena = lowerer->arena};
  for (int i = 0; i < picture_area(picture); i++)
    text_add(&symbols, "%s ", picture->symbols[i]);
  Code *text = code_string(lowerer, text_string(&symbols));
  text->number = picture->width; // a row to a line
  Code *folded = code_call_own(lowerer, type_simple(TYPE_PICTURE), "picture",
                               CODES(code_number(lowerer, TYPE_INT, picture->width), text));
  return picture->hex ? code_call(lowerer, folded->type, LIB_hex_picture, CODES(folded)) : folded;
}

static Code *compute(Lowerer *lowerer, const void *context) {
  const Node *node = context;
  switch (node->kind) {
  case NODE_INT: return code_number(lowerer, TYPE_INT, node->number);
  case NODE_BOOL: return code_number(lowerer, TYPE_BOOL, node->number);
  case NODE_PICTURE: return lower_picture(lowerer, node);
  case NODE_NAME: return lower_use(lowerer, node->symbol);
  case NODE_OP: return lower_operation(lowerer, node);
  case NODE_CALL: return lower_call(lowerer, node);
  case NODE_EACH: return lower_comprehension(lowerer, node);
  case NODE_TEXT: {
    int failures = lowerer->scope->failures;
    Code *text = code_call_own(lowerer, type_simple(TYPE_TEXT), "text",
                               CODES(code_string(lowerer, node->text)));
    lowerer->scope->failures = failures;
    return text;
  }
  default: return lower_refuse(lowerer, node->span, NO_REALS);
  }
}

// Whether it names a local that it does not declare. `inner` gathers those that it does.
static bool is_open(Lowerer *lowerer, const Node *node, Symbols *inner) {
  for (int i = 1; node->kind == NODE_EACH && i < node_count(node); i++)
    PUSH(lowerer->arena, *inner, node_kid(node, i)->symbol);
  bool open = node->kind == NODE_NAME && node->symbol->kind == SYMBOL_LOCAL;
  for (int i = 0; open && i < inner->count; i++)
    open = inner->items[i] != node->symbol;
  for (int i = 0; !open && i < node_count(node); i++)
    open = is_open(lowerer, node_kid(node, i), inner);
  return open;
}

static bool is_dear(Lowerer *lowerer, const Node *node) {
  if (node->kind == NODE_INT || node->kind == NODE_BOOL || node->kind == NODE_NAME ||
      (node->kind == NODE_OP && node_count(node) == 0 && node->op != OP_OCCUPIED &&
       node->op != OP_ANCHORS && node->op != OP_FACES && node->op != OP_LINES &&
       node->op != OP_STROKE))
    return false;
  bool dear = node->kind != NODE_OP || node->op >= OP_REPEATS;
  if (dear || node->op == OP_INDEX || node->op == OP_STOPS || node->op == OP_TRACK)
    return (dear && node->op != OP_AT) || (node->op == OP_INDEX && node->constant);
  const Type *type = lower_type_of(lowerer, node);
  return type_is_nested(type) || type->kind == TYPE_MOVEMENT;
}

static Code *fetch_constant(Lowerer *lowerer, const Node *node) {
  const Type *type = lower_type_of(lowerer, node);
  int slot = add_slot(lowerer, lower_name(lowerer, "constant", node->span),
                      (KeptSlot){.node = node, .is_of_cells = is_set_of_cells(lowerer, type)});
  lowerer->scope->failures += node->kind != NODE_TEXT;
  return code_call(lowerer, type, LIB_constant, CODES(slot_code(lowerer, slot)));
}

// What a loop would compute again and again is kept: for the instance, or for the position.
static Code *lower_or_keep(Lowerer *lowerer, const Node *node) {
  const Scope *scope = lowerer->scope;
  bool is_constant = node->kind != NODE_NAME && node_is_constant(node);
  if (is_constant && !lowerer->is_standalone)
    return fetch_constant(lowerer, node);
  bool recurs = is_constant ? scope->loops || !scope->runs_once
                            : scope->loops && node->depends & DEPENDS_ON_WORLD &&
                                  !is_open(lowerer, node, &(Symbols){0});
  if (!recurs || !is_dear(lowerer, node))
    return compute(lowerer, node);
  const char *name = lower_name(lowerer, is_constant ? "constant" : "value", node->span);
  return lower_invoke(lowerer, lower_kept(lowerer, name, node->span, !is_constant, compute, node),
                      NO_CODES);
}

Code *lower_node(Lowerer *lowerer, const Node *node) {
  if (lowerer->depth == DEEPEST)
    return lower_refuse(lowerer, node->span, "it is nested too deeply");
  lowerer->depth++;
  Code *code = lower_or_keep(lowerer, node);
  lowerer->depth--;
  if (type_holds(code->type, TYPE_REAL))
    return lower_refuse(lowerer, node->span, NO_REALS);
  if (type_holds(code->type, TYPE_LABEL) && lowerer->is_standalone)
    return lower_refuse(lowerer, node->span, "it has labels");
  if (type_holds(code->type, TYPE_BOARD) && !lowerer->is_standalone)
    return lower_refuse(lowerer, node->span, "it computes with boards");
  return code;
}

static Code *characters_of(Lowerer *lowerer, const void *node) {
  Code *text = lower_node(lowerer, node);
  return code_call(lowerer, type_new(lowerer->arena, TYPE_LIST, type_simple(TYPE_TEXT), NULL),
                   LIB_characters, CODES(text));
}

Code *lower_items(Lowerer *lowerer, const Node *node) {
  if (node_is_constant(node) && lower_type_of(lowerer, node)->kind == TYPE_TEXT)
    return lower_invoke(lowerer,
                        lower_kept(lowerer, lower_name(lowerer, "letters", node->span), node->span,
                                   false, characters_of, node),
                        NO_CODES);
  Code *value = lower_node(lowerer, node);
  if (value->type->kind != TYPE_TEXT)
    return value;
  return code_call(lowerer, type_new(lowerer->arena, TYPE_LIST, value->type, NULL), LIB_characters,
                   CODES(value));
}
