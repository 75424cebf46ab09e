// Bounds on a route's length. Reals are not staged, so these are read off the tree, and only prune:
// the evaluator has the last word.
#include <math.h>

#include "compiler/puzzle/route_reading.h"
#include "compiler/solve/routes/summary.h"

static const double MARGIN = 1e-7;

static LengthForm scaled(LengthForm form, double factor) {
  return (LengthForm){form.route, form.slope * factor, form.offset * factor};
}

static bool add(LengthForm a, LengthForm b, LengthForm *sum) {
  *sum = (LengthForm){a.route ? a.route : b.route, a.slope + b.slope, a.offset + b.offset};
  return !a.route || !b.route || a.route == b.route;
}

static bool constant_of(Stager *stager, const Node *node, Value *value) {
  stager_restart(stager);
  const Staged *staged = stage_node(stager, node);
  *value = staged && staged_is_const(staged) && !stager->needs.count ? staged->value : UNDEFINED;
  return value_defined(*value);
}

static bool combine(Stager *stager, const Node *node, LengthForm *form) {
  LengthForm a, b;
  if (!length_form_of(stager, node_kid(node, 0), &a) ||
      !length_form_of(stager, node_kid(node, node_count(node) - 1), &b))
    return false;
  if (node->op == OP_ADD || node->op == OP_SUBTRACT)
    return add(a, scaled(b, node->op == OP_ADD ? 1 : -1), form);
  if (node->op == OP_MULTIPLY)
    *form = a.route ? scaled(a, b.offset) : scaled(b, a.offset);
  else
    *form = scaled(a, node->op == OP_NEGATE ? -1 : 1 / b.offset);
  return node->op == OP_NEGATE || (node->op == OP_MULTIPLY ? !a.route || !b.route : !b.route);
}

bool length_form_of(Stager *stager, const Node *node, LengthForm *form) {
  enum { MOST_NODES = 64 };
  Value value;
  node = node_definition(node);
  if (node->kind == NODE_OP && node->op == OP_LENGTH) {
    bool is_known = constant_of(stager, node_kid(node, 0), &value);
    *form = (LengthForm){is_known ? value.route : NULL, 1, 0};
    return is_known && value.route->board->kind != BOARD_GRAPH;
  }
  if (constant_of(stager, node, &value)) {
    bool is_number = value.kind == VALUE_INT || value.kind == VALUE_REAL;
    *form = (LengthForm){.offset = is_number ? value_to_real(value) : 0};
    return is_number;
  }
  bool is_arithmetic = node->kind == NODE_OP &&
                       (node->op == OP_ADD || node->op == OP_SUBTRACT || node->op == OP_MULTIPLY ||
                        node->op == OP_DIVIDE || node->op == OP_NEGATE);
  // The stager's depth counts the nodes seen, since definitions can double a tree at each level.
  return is_arithmetic && stager->depth++ < MOST_NODES && combine(stager, node, form) &&
         isfinite(form->slope) && isfinite(form->offset);
}

void length_keep_at_most_zero(LengthRange *range, LengthForm form) {
  if (form.slope > 0)
    range->high = fmin(range->high, -form.offset / form.slope);
  else if (form.slope < 0)
    range->low = fmax(range->low, -form.offset / form.slope);
}

double length_loosened(double limit) { return limit + MARGIN * (1 + fabs(limit)); }

static void keep_about_zero(LengthRange *range, LengthForm form) {
  form.offset = -length_loosened(-form.offset);
  length_keep_at_most_zero(range, form);
}

void length_note_rule(Stager *stager, const Node *rule, RouteSummary *routes) {
  Op op = rule->kind == NODE_OP ? rule->op : OP_NONE;
  bool caps = op == OP_LESS || op == OP_AT_MOST || op == OP_EQUAL;
  bool floors = op == OP_GREATER || op == OP_AT_LEAST || op == OP_EQUAL;
  LengthForm a, b, excess;
  stager->depth = 0;
  if (!(caps || floors) || !length_form_of(stager, node_kid(rule, 0), &a) ||
      !length_form_of(stager, node_kid(rule, 1), &b) || !add(a, scaled(b, -1), &excess) ||
      !excess.route)
    return;
  RouteSummary *route = &routes[excess.route->id];
  route->reads_length = true;
  if (caps)
    keep_about_zero(&route->length, excess);
  if (floors)
    keep_about_zero(&route->length, scaled(excess, -1));
}
