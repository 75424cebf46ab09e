#include "compiler/forms/route/gauges.h"

#include <math.h>

#include "compiler/front/resolve/dependence.h"
#include "compiler/meaning/puzzle/route_reading.h"

static const double MARGIN = 1e-7;

// Whole numbers up to this lose nothing as doubles, even in a sum.
static const double GREATEST_CONSTANT = 0x1p40;

static bool is_op(const Node *node, Op op) { return node->kind == NODE_OP && node->op == op; }

static bool is_known(const Node *node) { return !(node->depends & DEPENDS_ON_WORLD); }

static bool constant_of(Stager *stager, const Node *node, Value *value) {
  stager_restart(stager);
  const Staged *staged = stage_node(stager, node);
  *value = staged && staged_is_const(staged) && !stager->needs.count ? staged->value : UNDEFINED;
  return value_defined(*value);
}

// The collection whose items each add something to the node, whatever the others are; or NULL.
static const Node *summed_collection(const Node *node) {
  if (!is_op(node, OP_SUM) && !is_op(node, OP_COUNT) && !is_op(node, OP_SIZE))
    return NULL;
  const Node *items = node_definition(node_kid(node, 0));
  if (node->op == OP_SIZE && is_op(items, OP_INTERSECT)) {
    int side = is_known(node_kid(items, 0));
    const Node *set = node_definition(node_kid(items, side));
    return is_known(node_kid(items, !side)) && is_op(set, OP_CELLS_OF) ? set : NULL;
  }
  if (items->kind != NODE_EACH || items->op != OP_LIST || node_kid(items, 1)->kind != NODE_FOR ||
      clause_while(items, 1))
    return NULL;
  for (int i = 0; i < node_count(items); i++)
    if (i != 1 && !is_known(node_kid(items, i)))
      return NULL;
  return node_definition(node_kid(node_kid(items, 1), 0));
}

// A walk pays for a cell of its set only once. A sum over the track of a cycle depends on its first
// stop, of which a search for walks may try just one.
static bool adds_up(const RouteSpec *route, Op over) {
  switch (over) {
  case OP_LENGTH: return route->board->kind != BOARD_GRAPH;
  case OP_CELLS_OF: return !route->repeats_cells;
  case OP_TRACK: return !(route->is_cycle && route->repeats_cells);
  default: return over == OP_EDGES;
  }
}

static Gauge *gauge_of(Stager *stager, Gauges *gauges, const Node *node) {
  const Node *attribute = is_op(node, OP_LENGTH) ? node : summed_collection(node);
  Value owner;
  if (!attribute ||
      !(attribute == node || node_is_route_list(attribute) || is_op(attribute, OP_CELLS_OF)) ||
      !constant_of(stager, node_kid(attribute, 0), &owner) || owner.kind != VALUE_ROUTE)
    return NULL;
  const RouteSpec *route = owner.route;
  Op over =
      attribute->op == OP_STOPS && !movement_rides(route->movement) ? OP_TRACK : attribute->op;
  if (!adds_up(route, over))
    return NULL;
  for (int i = 0; i < gauges->count; i++) {
    Gauge *gauge = gauges->items[i];
    if (gauge->route == route && gauge->over == over && (over == OP_LENGTH || gauge->node == node))
      return gauge;
  }
  Gauge *gauge = NEW(stager->arena, Gauge);
  *gauge = (Gauge){gauges->count, route, over, node, {-INFINITY, INFINITY}};
  PUSH(stager->arena, *gauges, gauge);
  return gauge;
}

static GaugeForm scaled(GaugeForm form, double factor) {
  return (GaugeForm){form.gauge, form.slope * factor, form.offset * factor};
}

static bool add(GaugeForm a, GaugeForm b, GaugeForm *sum) {
  *sum = (GaugeForm){a.gauge ? a.gauge : b.gauge, a.slope + b.slope, a.offset + b.offset};
  return !a.gauge || !b.gauge || a.gauge == b.gauge;
}

static bool combine(Stager *stager, Gauges *gauges, const Node *node, GaugeForm *form) {
  GaugeForm a, b;
  if (!gauge_form_of(stager, gauges, node_kid(node, 0), &a) ||
      !gauge_form_of(stager, gauges, node_kid(node, node_count(node) - 1), &b))
    return false;
  if (node->op == OP_ADD || node->op == OP_SUBTRACT)
    return add(a, scaled(b, node->op == OP_ADD ? 1 : -1), form);
  if (node->op == OP_MULTIPLY)
    *form = a.gauge ? scaled(a, b.offset) : scaled(b, a.offset);
  else
    *form = scaled(a, node->op == OP_NEGATE ? -1 : 1 / b.offset);
  return node->op == OP_NEGATE || (node->op == OP_MULTIPLY ? !a.gauge || !b.gauge : !b.gauge);
}

// Ints round down when they are divided.
static bool is_linear(const Node *node) {
  return is_op(node, OP_ADD) || is_op(node, OP_SUBTRACT) || is_op(node, OP_MULTIPLY) ||
         is_op(node, OP_NEGATE) || (is_op(node, OP_DIVIDE) && !node->may_be_int);
}

static bool find_form(Stager *stager, Gauges *gauges, const Node *node, GaugeForm *form) {
  enum { MOST_NODES = 64 };
  Value value;
  *form = (GaugeForm){gauge_of(stager, gauges, node), 1, 0};
  if (form->gauge)
    return true;
  if (constant_of(stager, node, &value)) {
    bool is_number = value.kind == VALUE_INT || value.kind == VALUE_REAL;
    *form = (GaugeForm){.offset = is_number ? value_to_real(value) : 0};
    return is_number;
  }
  // The stager's depth counts the nodes seen, since definitions can double a tree at each level.
  return is_linear(node) && stager->depth++ < MOST_NODES && combine(stager, gauges, node, form);
}

bool gauge_form_of(Stager *stager, Gauges *gauges, const Node *node, GaugeForm *form) {
  return find_form(stager, gauges, node_definition(node), form) &&
         fabs(form->slope) < GREATEST_CONSTANT && fabs(form->offset) < GREATEST_CONSTANT;
}

void gauge_keep_at_most_zero(Interval *interval, GaugeForm form) {
  if (form.slope > 0)
    interval->high = fmin(interval->high, -form.offset / form.slope);
  else if (form.slope < 0)
    interval->low = fmax(interval->low, -form.offset / form.slope);
}

double gauge_loosened(double limit) { return limit + MARGIN * (1 + fabs(limit)); }

static void keep_about_zero(GaugeForm form) {
  form.offset = -gauge_loosened(-form.offset);
  gauge_keep_at_most_zero(&form.gauge->allowed, form);
}

void gauges_note_rule(Stager *stager, Gauges *gauges, const Node *rule) {
  Op op = rule->kind == NODE_OP ? rule->op : OP_NONE;
  bool caps = op == OP_LESS || op == OP_AT_MOST || op == OP_EQUAL;
  bool floors = op == OP_GREATER || op == OP_AT_LEAST || op == OP_EQUAL;
  GaugeForm a, b, excess;
  stager->depth = 0;
  if (!(caps || floors) || !gauge_form_of(stager, gauges, node_kid(rule, 0), &a) ||
      !gauge_form_of(stager, gauges, node_kid(rule, 1), &b) || !add(a, scaled(b, -1), &excess) ||
      !excess.gauge)
    return;
  if (caps)
    keep_about_zero(excess);
  if (floors)
    keep_about_zero(scaled(excess, -1));
}
