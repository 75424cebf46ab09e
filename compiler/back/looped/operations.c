// The function of the library that each op stands for, by the types of its operands.
#include "compiler/back/looped/lower.h"

typedef struct {
  Lowerer *lowerer;
  const Node *node;
  Codes operands;
  const Type *type;
} Operation;

// The ops that are one function whatever their operands are; LIB_undefined for the rest.
static const LibraryId FUNCTIONS_OF_OPS[OP_NONE] = {

    [OP_RANGE] = LIB_range,
    [OP_DIVIDE] = LIB_divide,
    [OP_MODULO] = LIB_modulo,
    [OP_TARGETS] = LIB_targets,
    [OP_X] = LIB_x_of,
    [OP_Y] = LIB_y_of,
    [OP_Z] = LIB_z_of,
    [OP_AS_POINT] = LIB_with_axes,
    [OP_AS_LIST] = LIB_with_size,
    [OP_AS_SET] = LIB_with_size,
    [OP_TUPLE_PART] = LIB_tuple_part,
    [OP_ANCHORS_OF] = LIB_anchors_of,
    [OP_CELL_OF] = LIB_only_anchor,
    [OP_COPIES] = LIB_copies_of,
    [OP_SYMBOLS] = LIB_symbols_in,
    [OP_NUMBERED] = LIB_numbered,
    [OP_WIDTH] = LIB_width_of,
    [OP_HEIGHT] = LIB_height_of,
    [OP_STOPS] = LIB_stops_of,
    [OP_MOVES_OF] = LIB_moves_of,
    [OP_TRACK] = LIB_track_of,
    [OP_EDGES] = LIB_edges_of,
    [OP_VECTORS] = LIB_vectors_of,
    [OP_REPEATS] = LIB_repeats_of,
    [OP_CROSSINGS] = LIB_crossings_of,
    [OP_SYMMETRIES] = LIB_symmetries_of,
    [OP_ENTERS] = LIB_stays_in,
    [OP_SIZE] = LIB_size,
    [OP_ONLY] = LIB_only,
    [OP_DISTINCT] = LIB_distinct,
    [OP_SORTED] = LIB_sorted,
    [OP_REVERSED] = LIB_reversed,
    [OP_INDEX_OF] = LIB_index_in,
    [OP_PART] = LIB_part_with,
    [OP_APART] = LIB_keeps_apart,
    [OP_TO_SET] = LIB_as_set,
    [OP_PERMUTATIONS] = LIB_permutations,
    [OP_BIT] = LIB_bit_at,
    [OP_POPCOUNT] = LIB_count_of_bits,
    [OP_DIGITS] = LIB_digits_of,
    [OP_IS_PRIME] = LIB_is_prime,
    [OP_FACTORIAL] = LIB_factorial,
    [OP_BINOMIAL] = LIB_binomial,
    [OP_GCD] = LIB_common_divisor,
    [OP_POW] = LIB_power,
    [OP_INT] = LIB_integer,
    [OP_SPLIT] = LIB_split,
    [OP_RAY] = LIB_ray,
    [OP_CYLINDER] = LIB_cylinder,
    [OP_TORUS] = LIB_torus,
    [OP_CUBE] = LIB_cube,
    [OP_HEXAGON] = LIB_hexagon_board,
    [OP_TRIANGLE] = LIB_triangle_board,
    [OP_LINES] = LIB_all_lines,
    [OP_LINKS] = LIB_links,
    [OP_ATTACKED] = LIB_attacked,
    [OP_REACH] = LIB_reach,
    [OP_PLANE] = LIB_plane,
    [OP_STROKE] = LIB_stroke,
    [OP_CELLS] = LIB_all_cells,
    [OP_FACES] = LIB_faces,
    [OP_OCCUPIED] = LIB_occupied,
    [OP_ANCHORS] = LIB_anchors,
};

static Code *operand(const Operation *operation, int i) { return operation->operands.items[i]; }

static bool is(const Operation *operation, int i, TypeKind kind) {
  return operand(operation, i)->type->kind == kind;
}

static Code *call(const Operation *operation, LibraryId id, Codes arguments) {
  return code_call(operation->lowerer, operation->type, id, arguments);
}

static Code *apply(const Operation *operation, LibraryId id) {
  return call(operation, id, operation->operands);
}

static Code *number(const Operation *operation, TypeKind kind, int64_t value) {
  return code_number(operation->lowerer, kind, value);
}

Code *lower_list(Lowerer *lowerer, const Type *item, Codes items) {
  Code *array = items.count ? code_new(lowerer, LOOPED_ARRAY, type_simple(TYPE_ANY), items)
                            : code_named(lowerer, TYPE_ANY, 0, "NULL");
  return code_call(lowerer, type_new(lowerer->arena, TYPE_LIST, item, NULL),
                   type_is_nested(item) ? LIB_nested_list_of : LIB_list_of,
                   CODES(code_number(lowerer, TYPE_INT, items.count), array));
}

static Code *as_list(Lowerer *lowerer, Code *some) {
  return type_is_collection(some->type) ? some : lower_list(lowerer, some->type, CODES(some));
}

// Two routes are the same if they go the same way.
static Code *comparable(Lowerer *lowerer, Code *value) {
  if (value->type->kind != TYPE_ROUTE)
    return value;
  return code_call(lowerer, type_new(lowerer->arena, TYPE_LIST, lower_cell_type(lowerer), NULL),
                   LIB_track_of, CODES(value));
}

static Code *lower_comparison(const Operation *operation) {
  Lowerer *lowerer = operation->lowerer;
  Op op = operation->node->op;
  Code *a = comparable(lowerer, operand(operation, 0)),
       *b = comparable(lowerer, operand(operation, 1));
  if (!type_is_nested(a->type)) {
    Code *test = code_new(lowerer, LOOPED_COMPARE, operation->type, CODES(a, b));
    test->number = op;
    return test;
  }
  if (op == OP_EQUAL || op == OP_UNEQUAL) {
    Code *test = call(operation, LIB_same, CODES(a, b));
    return op == OP_EQUAL ? test : code_not(lowerer, test);
  }
  bool turns = op == OP_GREATER || op == OP_AT_LEAST;
  Code *may_equal = number(operation, TYPE_BOOL, op == OP_AT_MOST || op == OP_AT_LEAST);
  return call(operation, LIB_precedes, CODES(turns ? b : a, turns ? a : b, may_equal));
}

static Code *board_operand(const Operation *operation) {
  Code *board = operand(operation, 0);
  return is(operation, 0, TYPE_PICTURE)
             ? code_call_own(operation->lowerer, operation->type, "picture_board", CODES(board))
             : board;
}

static Code *cut_board(const Operation *operation) {
  Code *board = board_operand(operation), *cut = as_list(operation->lowerer, operand(operation, 1));
  return call(operation, type_is_collection(cut->type->item) ? LIB_with_walls : LIB_with_holes,
              CODES(board, cut));
}

static Code *lower_arithmetic(const Operation *operation) {
  const Type *type = operation->type;
  bool of_points = type->kind == TYPE_POINT;
  Code *a = operand(operation, 0), *b = operand(operation, operation->operands.count - 1);
  switch (operation->node->op) {
  case OP_ADD:
    return apply(operation, type_is_nested(type) ? LIB_joined : of_points ? LIB_plus : LIB_add);
  case OP_MULTIPLY:
    return !of_points ? apply(operation, LIB_multiply)
                      : call(operation, LIB_scaled,
                             is(operation, 0, TYPE_POINT) ? CODES(a, b) : CODES(b, a));
  case OP_NEGATE:
    if (a->kind == LOOPED_NUMBER && a->number > INT64_MIN)
      return number(operation, TYPE_INT, -a->number);
    return call(operation, of_points ? LIB_minus : LIB_subtract,
                CODES(number(operation, TYPE_INT, 0), a));
  default:
    if (type->kind == TYPE_BOARD)
      return cut_board(operation);
    return apply(operation, type_is_nested(type) ? LIB_difference
                            : of_points          ? LIB_minus
                                                 : LIB_subtract);
  }
}

static Code *lower_bitwise(const Operation *operation) {
  Op op = operation->node->op;
  if (is(operation, 0, TYPE_MOVEMENT))
    return apply(operation, LIB_either);
  if (type_is_nested(operation->type))
    return apply(operation, op == OP_UNION ? LIB_united
                            : op == OP_XOR ? LIB_in_only_one
                                           : LIB_intersection);
  return apply(operation, op == OP_UNION ? LIB_bits_in_either
                          : op == OP_XOR ? LIB_bits_in_one
                                         : LIB_bits_in_both);
}

// The items of a list are all words or all collections, so each key gets a list of its own.
static Code *lower_tuple(const Operation *operation) {
  Lowerer *lowerer = operation->lowerer;
  Codes parts = {0};
  for (int i = 0; i < operation->operands.count; i++) {
    Code *part = lower_list(lowerer, operand(operation, i)->type, CODES(operand(operation, i)));
    PUSH(lowerer->arena, parts, part);
  }
  Code *tuple = lower_list(lowerer, operation->type, parts);
  tuple->type = operation->type;
  return tuple;
}

// It is the label's key in whichever family has it.
static Code *lower_index_of_label(const Operation *operation) {
  Lowerer *lowerer = operation->lowerer;
  Codes families = {0};
  for (int i = 0; i < lowerer->question->label_sets.count; i++) {
    const Symbol *family = stmt_name(lowerer->question->label_sets.items[i].stmt)->symbol;
    if (family->type->kind == TYPE_MAP) {
      Code *labels = lower_symbol(lowerer, family);
      PUSH(lowerer->arena, families, labels);
    }
  }
  if (!families.count)
    return call(operation, LIB_undefined, NO_CODES);
  return call(operation, LIB_key_among,
              CODES(lower_list(lowerer, families.items[0]->type, families), operand(operation, 0)));
}

static Code *lower_index(const Operation *operation) {
  if (is(operation, 0, TYPE_MAP) || is(operation, 0, TYPE_PICTURE))
    return apply(operation, is(operation, 0, TYPE_MAP) ? LIB_look_up : LIB_symbol_at);
  if (!is(operation, 1, TYPE_LIST))
    return apply(operation, operation->node->op == OP_INDEX ? LIB_item_at : LIB_item_from_end);
  Code *part =
      code_call(operation->lowerer, operand(operation, 0)->type, LIB_slice, operation->operands);
  return operation->type->kind == TYPE_TEXT ? call(operation, LIB_concatenated, CODES(part)) : part;
}

static Code *lower_extreme(const Operation *operation) {
  bool is_least = operation->node->op == OP_MIN;
  Code *best = operand(operation, 0);
  if (operation->operands.count == 1 || type_is_nested(operation->type))
    return call(operation, is_least ? LIB_smallest : LIB_largest,
                CODES(operation->operands.count == 1
                          ? best
                          : lower_list(operation->lowerer, operation->type, operation->operands)));
  for (int i = 1; i < operation->operands.count; i++)
    best = call(operation, is_least ? LIB_lesser : LIB_greater, CODES(best, operand(operation, i)));
  return best;
}

static Code *make_wazir(Lowerer *lowerer, const void *context) {
  (void)context;
  return code_call(lowerer, type_simple(TYPE_MOVEMENT), LIB_every_way,
                   CODES(code_number(lowerer, TYPE_INT, 0), code_number(lowerer, TYPE_INT, 1),
                         code_number(lowerer, TYPE_BOOL, false)));
}

Code *lower_wazir(Lowerer *lowerer) {
  if (!lowerer->wazir)
    lowerer->wazir = lower_kept(lowerer, "wazir_steps", (Span){0}, false, make_wazir, NULL);
  return lower_invoke(lowerer, lowerer->wazir, NO_CODES);
}

static Code *lower_connection(Operation *operation) {
  Lowerer *lowerer = operation->lowerer;
  if (!is(operation, operation->operands.count - 1, TYPE_MOVEMENT)) {
    Code *steps = lower_wazir(lowerer);
    PUSH(lowerer->arena, operation->operands, steps);
  }
  Op op = operation->node->op;
  return apply(operation, op == OP_CONNECTED   ? LIB_connected
                          : op == OP_COMPONENT ? LIB_component
                                               : LIB_components);
}

static Code *lower_geometry(Operation *operation) {
  Lowerer *lowerer = operation->lowerer;
  Op op = operation->node->op;
  Code *a = operand(operation, 0), *b = operand(operation, operation->operands.count - 1);
  Code *flag = number(operation, TYPE_BOOL, op == OP_MIRROR || op == OP_RIDER || op == OP_RIDE);
  switch (op) {
  case OP_GRID: return apply(operation, operation->operands.count == 3 ? LIB_solid_grid : LIB_grid);
  case OP_HEX: return call(operation, LIB_hex_board, CODES(board_operand(operation)));
  case OP_GRAPH:
    return code_call_own(
        lowerer, operation->type, "graph",
        CODES(a, number(operation, TYPE_BOOL, type_is_nested(operation->type->item))));
  case OP_LEAPER:
  case OP_RIDER: return call(operation, LIB_every_way, CODES(a, b, flag));
  case OP_LEAP:
  case OP_RIDE: return call(operation, LIB_by_vectors, CODES(as_list(lowerer, a), flag));
  case OP_ROTATE:
  case OP_MIRROR:
    return call(operation, is(operation, 0, TYPE_POINT) ? LIB_turned : LIB_all_turned,
                CODES(a, op == OP_ROTATE ? b : number(operation, TYPE_INT, 0), flag));
  default: return lower_connection(operation);
  }
}

static Code *lower_strict(Operation *operation) {
  Lowerer *lowerer = operation->lowerer;
  Op op = operation->node->op;
  Codes all = operation->operands;
  if (FUNCTIONS_OF_OPS[op])
    return apply(operation, FUNCTIONS_OF_OPS[op]);
  switch (op) {
  case OP_IN: return call(operation, LIB_has, CODES(all.items[1], all.items[0]));
  case OP_NOT_IN:
    return code_not(lowerer, call(operation, LIB_has, CODES(all.items[1], all.items[0])));
  case OP_UNION:
  case OP_INTERSECT:
  case OP_XOR: return lower_bitwise(operation);
  case OP_KEY:
    return is(operation, 0, TYPE_LABEL) ? lower_index_of_label(operation)
                                        : apply(operation, LIB_key_of);
  case OP_TUPLE: return lower_tuple(operation);
  case OP_MAP: return call(operation, LIB_make_map, CODES(all.items[1], all.items[0]));
  case OP_PARTS: return call(operation, LIB_as_set, CODES(all.items[1]));
  case OP_LABEL:
  case OP_LABELS: return call(operation, LIB_undefined, NO_CODES); // a constant, which a host has
  case OP_SUBSETS: return apply(operation, all.count == 1 ? LIB_all_subsets : LIB_subsets);
  case OP_INDEX:
  case OP_FROM_END: return lower_index(operation);
  case OP_POINT:
    return call(operation, LIB_point,
                CODES(all.items[0], all.items[1],
                      all.count > 2 ? all.items[2] : number(operation, TYPE_INT, 0)));
  case OP_AT: return apply(operation, all.count > 1 ? LIB_kind_in : LIB_kind_at);
  case OP_CELLS_OF:
    return apply(operation, is(operation, 0, TYPE_ROUTE) ? LIB_visited_by : LIB_cells_of);
  case OP_SHOWING:
    return call(operation, LIB_showing,
                CODES(all.items[0], lower_list(lowerer, type_simple(TYPE_TEXT),
                                               (Codes){all.items + 1, all.count - 1, 0})));
  case OP_MIN:
  case OP_MAX: return lower_extreme(operation);
  case OP_EMPTY: return code_named(lowerer, TYPE_PIECE, 0, "EMPTY");
  case OP_WALL: return code_named(lowerer, TYPE_PIECE, LIBRARY_WALL, "WALL");
  case OP_MOVES:
  case OP_COST:
  case OP_PLAYS:
    return call(operation, LIB_measure, CODES(number(operation, TYPE_INT, op - OP_MOVES)));
  default:
    return op_is_comparison(op) ? lower_comparison(operation)
           : op <= OP_NEGATE    ? lower_arithmetic(operation)
                                : lower_geometry(operation);
  }
}

// Whether a text there stands for its characters.
static bool takes_items(const Node *node, int i) {
  Op op = node->op;
  if (op == OP_IN || op == OP_NOT_IN || op == OP_ENTERS)
    return i == 1;
  return i == 0 &&
         (op == OP_INDEX || op == OP_FROM_END || op == OP_TO_SET ||
          (op >= OP_SIZE && op <= OP_SUBSETS) || (op >= OP_CONNECTED && op <= OP_COMPONENTS) ||
          ((op == OP_MIN || op == OP_MAX) && node_count(node) == 1));
}

static bool is_array(const Node *node) {
  return node->kind == NODE_NAME &&
         (node->symbol->kind == SYMBOL_FIND || node->symbol->kind == SYMBOL_VAR) &&
         symbol_keys(node->symbol);
}

// Neither the board's cells nor an array's values need be listed for one of them. NULL for any
// other op.
static Code *lower_shortcut(Lowerer *lowerer, const Node *node) {
  Op op = node->op;
  if ((op == OP_INDEX || op == OP_FROM_END) && is_array(node_kid(node, 0))) {
    Code *array = lower_symbol(lowerer, node_kid(node, 0)->symbol);
    Code *key = lower_node(lowerer, node_kid(node, 1));
    return code_call(lowerer, array->type->item, LIB_value_at, CODES(array, key));
  }
  if ((op != OP_IN && op != OP_NOT_IN) || node_kid(node, 1)->kind != NODE_OP ||
      node_kid(node, 1)->op != OP_CELLS)
    return NULL;
  Code *cell = lower_node(lowerer, node_kid(node, 0));
  Code *test = code_call(lowerer, type_simple(TYPE_BOOL), LIB_on_board, CODES(cell));
  return op == OP_IN ? test : code_not(lowerer, test);
}

static Code *lower_logic(const Operation *operation) {
  Lowerer *lowerer = operation->lowerer;
  Op op = operation->node->op;
  if (op == OP_NOT)
    return code_not(lowerer, operand(operation, 0));
  if (op == OP_IMPLIES)
    operation->operands.items[0] = code_not(lowerer, operand(operation, 0));
  return code_new(lowerer,
                  op == OP_IF    ? LOOPED_CHOOSE
                  : op == OP_AND ? LOOPED_AND
                                 : LOOPED_OR,
                  operation->type, operation->operands);
}

Code *lower_operation(Lowerer *lowerer, const Node *node) {
  Op op = node->op;
  if (op >= OP_ALL && op <= OP_PRODUCT)
    return lower_total(lowerer, node);
  Code *shortcut = lower_shortcut(lowerer, node);
  if (shortcut)
    return shortcut;
  Operation operation = {.lowerer = lowerer, .node = node};
  operation.operands =
      (Codes){NEW_ARRAY(lowerer->arena, Code *, node_count(node) + 1), 0, node_count(node) + 1};
  bool has_no_value = false; // an item of nothing, which is undefined or never reached
  for (int i = 0; i < node_count(node); i++) {
    Code *value = (takes_items(node, i) ? lower_items : lower_node)(lowerer, node_kid(node, i));
    PUSH(lowerer->arena, operation.operands, value);
    has_no_value |= value->type->kind == TYPE_ANY;
  }
  bool slices = (op == OP_INDEX || op == OP_FROM_END) && is(&operation, 1, TYPE_LIST);
  operation.type = slices && !has_no_value ? lower_type_of(lowerer, node)
                                           : lower_type_of_op(lowerer, node, operation.operands);
  if (op <= OP_NOT)
    return lower_logic(&operation);
  if (has_no_value || type_holds(operation.type, TYPE_REAL))
    return call(&operation, LIB_undefined, NO_CODES);
  if (op != OP_LIST && op != OP_SET)
    return lower_strict(&operation);
  Code *list = lower_list(lowerer, operation.type->item, operation.operands);
  return op == OP_SET ? call(&operation, LIB_make_set, CODES(list)) : list;
}
