#include "compiler/meaning/eval/apply.h"

#include <math.h>
#include <string.h>

#include "compiler/front/value/picture.h"

static Value apply_add(Eval *eval, const Value *operands) {
  if (operands[0].kind == VALUE_TEXT) {
    if (!eval_may_build(eval, (int64_t)(strlen(operands[0].text) + strlen(operands[1].text))))
      return UNDEFINED;
    return value_text(text_format(eval->arena, "%s%s", operands[0].text, operands[1].text));
  }
  if (value_has_items(operands[0]))
    return apply_to_items(eval, OP_ADD, operands, 2);
  return apply_arithmetic(eval, OP_ADD, operands[0], operands[1]);
}

static Value apply_subtract(Eval *eval, const Value *operands) {
  if (operands[0].kind == VALUE_BOARD || operands[0].kind == VALUE_PICTURE)
    return apply_board_maker(eval, OP_SUBTRACT, operands, 2);
  if (value_has_items(operands[0]))
    return apply_set_operation(eval, OP_SUBTRACT, operands[0], operands[1]);
  return apply_arithmetic(eval, OP_SUBTRACT, operands[0], operands[1]);
}

static Value apply_bitwise(Eval *eval, Op op, const Value *operands) {
  if (operands[0].kind == VALUE_MOVEMENT)
    return value_movement(movement_join(eval->arena, operands[0].movement, operands[1].movement));
  return value_has_items(operands[0]) ? apply_set_operation(eval, op, operands[0], operands[1])
                                      : apply_to_integers(eval, op, operands);
}

static Value apply_split(Eval *eval, const char *text, const char *separator) {
  if (!*separator)
    return eval_as_items(eval, value_text(text));
  Values parts = {0};
  for (const char *end; (end = strstr(text, separator)); text = end + strlen(separator))
    PUSH(eval->arena, parts, value_text(arena_string(eval->arena, text, (size_t)(end - text))));
  PUSH(eval->arena, parts, value_text(text));
  return list_from(eval->arena, parts);
}

static Value apply_sqrt(Eval *eval, Value number) {
  if (value_to_real(number) < 0)
    return eval_fail(eval, FAULT_UNDEFINED, "%s has no square root", eval_show(eval, number));
  return value_real(sqrt(value_to_real(number)));
}

static Value apply_key(Eval *eval, const Kind *kind) {
  return value_defined(kind->key) ? kind->key
                                  : eval_fail(eval, FAULT_UNDEFINED,
                                              "%s is in no family, so it has no index", kind->name);
}

static bool shows(const char *symbol, const Value *wanted, int count) {
  for (int i = 0; i < count; i++)
    if (*symbol == *wanted[i].text && text_equal(symbol, wanted[i].text))
      return true;
  return false;
}

static Value apply_to_picture(Eval *eval, Op op, const Value *operands, int count) {
  const Picture *picture = operands[0].picture;
  if (op == OP_WIDTH || op == OP_HEIGHT)
    return value_int(op == OP_WIDTH ? picture->width : picture->height);
  Values found = {0};
  for (int i = 0; i < picture_area(picture); i++) {
    const char *symbol = picture->symbols[i];
    if (op == OP_SYMBOLS && !symbol_is_blank(symbol) && !text_equal(symbol, "#"))
      PUSH(eval->arena, found, value_text(symbol));
    else if (op == OP_NUMBERED ? text_is_integer(symbol) : shows(symbol, operands + 1, count - 1))
      PUSH(eval->arena, found, picture_point(picture, i));
  }
  return set_from(eval->arena, found);
}

static Values copy_of(Eval *eval, const Value *operands, int count) {
  return (Values){arena_copy(eval->arena, operands, sizeof(Value) * (size_t)count), count, count};
}

static Value apply_to_family(Eval *eval, Op op, const Value *operands, int count) {
  if (op_is_comparison(op))
    return apply_comparison(eval, op, operands[0], operands[1]);
  if ((op >= OP_SYMBOLS && op <= OP_HEIGHT) || op == OP_SHOWING)
    return apply_to_picture(eval, op, operands, count);
  if ((op >= OP_STOPS && op <= OP_SYMMETRIES) || op == OP_ENTERS ||
      (op == OP_CELLS_OF && operands[0].kind == VALUE_ROUTE))
    return apply_to_route(eval, op, operands);
  if (op >= OP_AS_POINT && op <= OP_LABELS)
    return apply_rewritten(eval, op, operands, count);
  if (op >= OP_BIT && op <= OP_BINOMIAL)
    return apply_to_integers(eval, op, operands);
  if (op >= OP_ALL && op <= OP_SUBSETS)
    return apply_to_items(eval, op, operands, count);
  if ((op >= OP_CONNECTED && op <= OP_RAY) || op == OP_TARGETS ||
      (op >= OP_CELLS && op <= OP_LINES))
    return apply_on_board(eval, op, operands, count);
  if ((op >= OP_GRID && op <= OP_GRAPH) || op == OP_PLANE)
    return apply_board_maker(eval, op, operands, count);
  if ((op >= OP_LEAPER && op <= OP_LINKS) || op == OP_STROKE)
    return apply_movement_maker(eval, op, operands);
  return apply_to_position(eval, op, operands, count);
}

static Value apply_in_general(Eval *eval, Op op, const Value *operands, int count) {
  switch (op) {
  case OP_NOT: return value_bool(!operands[0].number);
  case OP_UNION:
  case OP_INTERSECT:
  case OP_XOR: return apply_bitwise(eval, op, operands);
  case OP_RANGE: return apply_range(eval, operands[0], operands[1]);
  case OP_ADD: return apply_add(eval, operands);
  case OP_SUBTRACT: return apply_subtract(eval, operands);
  case OP_MULTIPLY:
  case OP_DIVIDE:
  case OP_MODULO:
  case OP_POW: return apply_arithmetic(eval, op, operands[0], operands[1]);
  case OP_NEGATE: return apply_arithmetic(eval, OP_MULTIPLY, operands[0], value_int(-1));
  case OP_INDEX:
  case OP_FROM_END: return apply_index(eval, op, operands[0], operands[1]);
  case OP_POINT:
    return apply_checked_point(eval, value_point(operands[0].number, operands[1].number,
                                                 count > 2 ? operands[2].number : 0));
  case OP_LIST: return list_from(eval->arena, copy_of(eval, operands, count));
  case OP_SET: return set_from(eval->arena, copy_of(eval, operands, count));
  case OP_X: return value_int(operands[0].x);
  case OP_Y: return value_int(operands[0].y);
  case OP_Z: return value_int(operands[0].z);
  case OP_KEY: return apply_key(eval, operands[0].piece);
  case OP_GCD: return apply_gcd(eval, operands[0], operands[1]);
  case OP_SQRT: return apply_sqrt(eval, operands[0]);
  case OP_INT: return apply_int(eval, operands[0].text);
  case OP_SPLIT: return apply_split(eval, operands[0].text, operands[1].text);
  case OP_EMPTY: return value_piece(&KIND_EMPTY);
  case OP_WALL: return value_piece(&KIND_WALL);
  default: return apply_to_family(eval, op, operands, count);
  }
}

// Undefined for any other op, and where it overflows.
static Value point_arithmetic(Op op, Value a, Value b) {
  if (op == OP_MULTIPLY && a.kind == VALUE_INT && a.number == (int32_t)a.number)
    return value_point(a.number * b.x, a.number * b.y, a.number * b.z);
  if (a.kind != VALUE_POINT || (op != OP_ADD && op != OP_SUBTRACT))
    return UNDEFINED;
  return op == OP_ADD ? point_add(a, b) : point_subtract(a, b);
}

// Most ops of most puzzles are on two ints or points that do not overflow.
Value eval_apply(Eval *eval, Op op, const Value *operands, int count) {
  Value point = count == 2 && operands[1].kind == VALUE_POINT
                    ? point_arithmetic(op, operands[0], operands[1])
                    : UNDEFINED;
  if (value_defined(point))
    return point;
  if (count != 2 || operands[0].kind != VALUE_INT || operands[1].kind != VALUE_INT)
    return apply_in_general(eval, op, operands, count);
  int64_t a = operands[0].number, b = operands[1].number, result = 0;
  bool is_plain = false;
  switch (op) {
  case OP_EQUAL: return value_bool(a == b);
  case OP_UNEQUAL: return value_bool(a != b);
  case OP_LESS: return value_bool(a < b);
  case OP_AT_MOST: return value_bool(a <= b);
  case OP_GREATER: return value_bool(a > b);
  case OP_AT_LEAST: return value_bool(a >= b);
  case OP_MIN: return value_int(a < b ? a : b);
  case OP_MAX: return value_int(a > b ? a : b);
  case OP_ADD: is_plain = !__builtin_add_overflow(a, b, &result); break;
  case OP_SUBTRACT: is_plain = !__builtin_sub_overflow(a, b, &result); break;
  case OP_MULTIPLY: is_plain = !__builtin_mul_overflow(a, b, &result); break;
  default: break;
  }
  return is_plain ? value_int(result) : apply_in_general(eval, op, operands, count);
}
