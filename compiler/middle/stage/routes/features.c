#include "compiler/middle/stage/routes/features.h"

#include "compiler/front/resolve/dependence.h"
#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/route_reading.h"
#include "compiler/middle/model/terrain.h"

enum { MOST_LISTED_CELLS = 1 << 17 };

static bool has_few_cells(const RouteSpec *route) {
  return board_is_finite(route->board) && items_count(route->board->cells) <= MOST_LISTED_CELLS;
}

static Term *add_slot(Model *model, Feature *feature, int64_t size) {
  FeatureView *view = (FeatureView *)model->route_view;
  PUSH(model->arena, view->by_slot, feature);
  return model_slot(
      model, model_add_slot(model, view->names.strings.items[feature->id], size, READS_ROUTE));
}

// A slot counts from 0, so a coordinate is kept with an offset.
static void add_terms(Model *model, Feature *feature) {
  const RouteSpec *route = feature->route;
  bool is_cell = feature->kind == FEATURE_STOP || feature->kind == FEATURE_TRACK;
  if (is_cell && !has_few_cells(route) && route->board->kind != BOARD_GRAPH)
    for (int axis = 0; axis < 3; axis++)
      feature->terms[axis] = add_slot(model, feature, (int64_t)1 << 32);
  else
    feature->terms[0] = add_slot(model, feature,
                                 is_cell                     ? items_count(route->board->cells)
                                 : feature_is_count(feature) ? GREATEST_COUNT
                                                             : 2);
}

const Feature *features_get(Model *model, const RouteSpec *route, FeatureKind kind, Value key) {
  FeatureView *view = (FeatureView *)model->route_view;
  if (!movement_rides(route->movement))
    kind = kind == FEATURE_STEPS ? FEATURE_MOVES : kind == FEATURE_STOP ? FEATURE_TRACK : kind;
  int id = interner_add(&view->names,
                        text_format(model->arena, "%d.%d %s", route->id, kind,
                                    value_defined(key) ? print_key(model->arena, key) : ""));
  if (id == view->features.count) {
    Feature *feature = NEW(model->arena, Feature);
    *feature =
        (Feature){.route = route, .kind = kind, .key = value_copy(model->arena, key), .id = id};
    add_terms(model, feature);
    PUSH(model->arena, view->features, feature);
  }
  return view->features.items[id];
}

const Feature *features_of_slot(const FeatureView *view, const Term *slot) {
  return slot->value < view->first_slot ? NULL
                                        : view->by_slot.items[slot->value - view->first_slot];
}

static Term *term_of(Stager *stager, const RouteSpec *route, FeatureKind kind, Value key) {
  if (kind == FEATURE_REPEATS && !route->repeats_cells)
    return stager->terms->zero;
  if (kind == FEATURE_VISITS && (route->covers_board || !board_has(route->board, key)))
    return term_const(stager->terms, board_has(route->board, key));
  return features_get(stager->model, route, kind, key)->terms[0];
}

static Term *count_of(Stager *stager, const RouteSpec *route, FeatureKind kind) {
  return term_of(stager, route, kind, UNDEFINED);
}

static const Staged *visited_cells(Stager *stager, const RouteSpec *route) {
  if (route->covers_board)
    return staged_const(stager, route->board->cells);
  if (!has_few_cells(route))
    return stager_stuck(stager, "the board is too large");
  Staged set = {.kind = STAGED_SET, .distinct = true, .ascending = true};
  for (int i = 0; i < items_count(route->board->cells) && stager_spend(stager, 1); i++) {
    Value cell = items_get(route->board->cells, i);
    Entry entry = {term_of(stager, route, FEATURE_VISITS, cell), staged_const(stager, cell)};
    PUSH(stager->arena, set.entries, entry);
  }
  return staged_collection(stager, set);
}

static const Staged *read(Stager *stager, Op op, const RouteSpec *route, const Staged *operand) {
  const Board *board = route->board;
  if (op == OP_MOVES_OF || op == OP_REPEATS)
    return staged_int(stager,
                      count_of(stager, route, op == OP_REPEATS ? FEATURE_REPEATS : FEATURE_MOVES));
  if (op == OP_CROSSINGS && board->kind != BOARD_GRAPH && !board->solid && !board_wraps(board))
    return staged_int(stager, count_of(stager, route, FEATURE_CROSSINGS));
  if (op == OP_ENTERS && staged_is_const(operand))
    return staged_int(stager,
                      term_of(stager, route, FEATURE_STAYS,
                              set_of(stager->arena, eval_as_items(stager->eval, operand->value))));
  return op == OP_CELLS_OF ? visited_cells(stager, route)
                           : stager_stuck(stager, "it is no feature");
}

const RouteSpec *stage_route_of(Stager *stager, const Node *attribute) {
  if (!node_is_route_list(attribute) &&
      !(attribute->kind == NODE_OP && attribute->op == OP_CELLS_OF))
    return NULL;
  const Staged *owner = stage_node(stager, node_kid(attribute, 0));
  return owner && staged_is_const(owner) && owner->value.kind == VALUE_ROUTE ? owner->value.route
                                                                             : NULL;
}

static const Staged *cell_at(Stager *stager, const RouteSpec *route, Op list, int64_t place) {
  place = place < 0 && route->closed ? 0 : place;
  Value fixed = place == 0 ? terrain_start(route) : place < 0 ? route->to : UNDEFINED;
  if (value_defined(fixed))
    return staged_const(stager, fixed);
  bool by_stops = list == OP_STOPS && place > 0;
  stager_need(stager,
              term_at_most(stager->terms, term_const(stager->terms, place),
                           count_of(stager, route, by_stops ? FEATURE_MOVES : FEATURE_STEPS)));
  Term *const *terms =
      features_get(stager->model, route, by_stops ? FEATURE_STOP : FEATURE_TRACK, value_int(place))
          ->terms;
  if (!terms[1])
    return staged_choice(stager, terms[0], route->board->cells);
  return staged_point(stager, term_plus(stager->terms, terms[0], INT32_MIN),
                      term_plus(stager->terms, terms[1], INT32_MIN),
                      term_plus(stager->terms, terms[2], INT32_MIN));
}

static const Staged *size_of(Stager *stager, const RouteSpec *route, Op list) {
  Terms *terms = stager->terms;
  Term *size = count_of(stager, route,
                        list == OP_STOPS || list == OP_VECTORS ? FEATURE_MOVES : FEATURE_STEPS);
  if (list == OP_CELLS_OF)
    size = term_subtract(terms, term_plus(terms, size, -route->closed),
                         count_of(stager, route, FEATURE_REPEATS));
  return staged_int(stager, term_plus(terms, size, list != OP_EDGES && list != OP_VECTORS));
}

// NULL if that is no feature.
static Term *member_of(Stager *stager, const RouteSpec *route, Op list, Value item) {
  if (list == OP_EDGES)
    return term_of(stager, route, FEATURE_USES, set_of(stager->arena, item));
  if (list == OP_VECTORS || (list == OP_STOPS && movement_rides(route->movement)))
    return NULL;
  return term_of(stager, route, FEATURE_VISITS, item);
}

static const Staged *visits_all(Stager *stager, const RouteSpec *route, Value cells) {
  TermList each = {0};
  for (int64_t i = 0; i < items_count(cells) && stager_spend(stager, 16); i++)
    PUSH(stager->arena, each, term_of(stager, route, FEATURE_VISITS, items_get(cells, i)));
  return staged_bool(stager, term_all(stager->terms, each));
}

// An op on one of a route's collections and a constant. NULL if that is no feature.
static const Staged *with_constant(Stager *stager, Op op, const RouteSpec *route, Op list,
                                   Value other) {
  if (op == OP_IN || op == OP_NOT_IN) {
    Term *member = member_of(stager, route, list, other);
    return member ? staged_bool(stager, op == OP_IN ? member : term_not(stager->terms, member))
                  : NULL;
  }
  if (op == OP_AT_LEAST || op == OP_AT_MOST)
    return list == OP_CELLS_OF ? visits_all(stager, route, other) : NULL;
  bool is_place = other.kind == VALUE_INT && other.number >= -(op == OP_FROM_END) &&
                  other.number < GREATEST_COUNT / 2;
  return is_place && (list == OP_STOPS || list == OP_TRACK)
             ? cell_at(stager, route, list, other.number)
             : NULL;
}

// Which operand of the op may be a route's collection, or -1.
static int collection_operand(Op op) {
  if (op == OP_IN || op == OP_NOT_IN || op == OP_AT_MOST)
    return 1;
  return op == OP_INDEX || op == OP_FROM_END || op == OP_SIZE || op == OP_DISTINCT ||
                 op == OP_AT_LEAST
             ? 0
             : -1;
}

static Node *with_kid(Arena *arena, const Node *node, int place, Node *kid) {
  Node *copy = arena_copy(arena, node, sizeof *node);
  copy->kids.items = arena_copy(arena, node->kids.items, sizeof(Node *) * (size_t)node_count(node));
  copy->kids.items[place] = kid;
  return copy;
}

Node *features_loop_by_cell(Stager *stager, const Node *each, bool counts) {
  const Node *loop = node_count(each) > 1 ? node_kid(each, 1) : NULL;
  const Node *list = loop && loop->kind == NODE_FOR && !clause_while(each, 1)
                         ? node_definition(node_kid(loop, 0))
                         : NULL;
  if (!list || list->kind != NODE_OP || (list->op != OP_TRACK && list->op != OP_STOPS))
    return NULL;
  const RouteSpec *route = stage_route_of(stager, list);
  if (!route || !has_few_cells(route) || (counts && (route->closed || route->repeats_cells)) ||
      (list->op == OP_STOPS && movement_rides(route->movement)))
    return NULL;
  Node *cells = arena_copy(stager->arena, list, sizeof *list);
  cells->op = OP_CELLS_OF;
  return with_kid(stager->arena, each, 1, with_kid(stager->arena, loop, 0, cells));
}

static bool names(const Node *node, const Symbol *symbol) {
  return node->kind == NODE_NAME && node->symbol == symbol;
}

// The node with the symbol in place of the cell at that place of the route, whose list it notes.
// NULL if the symbol has some other use.
static Node *with_cell_for_place(Stager *stager, Node *node, const Symbol *place,
                                 const Node **list) {
  if (names(node, place))
    return NULL;
  if (node->kind == NODE_OP && node->op == OP_INDEX && names(node_kid(node, 1), place)) {
    const Node *own = node_definition(node_kid(node, 0)),
               *owner = node_is_route_list(own) ? node_kid(own, 0) : NULL;
    bool fits = owner && (own->op == OP_STOPS || own->op == OP_TRACK) && owner->kind == NODE_NAME &&
                owner->symbol->kind == SYMBOL_ROUTE &&
                (!*list || names(node_kid(*list, 0), owner->symbol));
    *list = own;
    return fits ? node_kid(node, 1) : NULL;
  }
  for (int i = 0; node && i < node_count(node) && stager_spend(stager, 1); i++) {
    Node *kid = with_cell_for_place(stager, node_kid(node, i), place, list);
    node = !kid ? NULL : kid == node_kid(node, i) ? node : with_kid(stager->arena, node, i, kid);
  }
  return stager->stuck ? NULL : node;
}

// Whether it runs through the places of a leaper's path. With `counts`, no cell may come twice.
static bool is_every_place(Stager *stager, const Node *range, const RouteSpec *route, bool counts) {
  if (!route || !has_few_cells(route) || route->repeats_cells || movement_rides(route->movement))
    return false;
  const Staged *first = stage_node(stager, node_kid(range, 0)),
               *last = stage_node(stager, node_kid(range, 1));
  if (!first || !last || !term_is_false(staged_term(stager, first)))
    return false;
  Term *moves = count_of(stager, route, FEATURE_MOVES), *end = staged_term(stager, last);
  return end == term_plus(stager->terms, moves, -route->closed) || (end == moves && !counts);
}

Node *features_places_by_cell(Stager *stager, const Node *each, bool counts) {
  const Node *loop = node_count(each) > 1 ? node_kid(each, 1) : NULL, *list = NULL;
  const Node *range = loop && loop->kind == NODE_FOR && !clause_while(each, 1)
                          ? node_definition(node_kid(loop, 0))
                          : NULL;
  if (!((const FeatureView *)stager->model->route_view)->reads_places_by_cell || !range ||
      range->kind != NODE_OP || range->op != OP_RANGE || !(range->depends & DEPENDS_ON_WORLD))
    return NULL;
  Node *by_cell = with_cell_for_place(stager, (Node *)each, loop->symbol, &list);
  if (!by_cell || !list || !is_every_place(stager, range, stage_route_of(stager, list), counts))
    return NULL;
  Node *cells = arena_copy(stager->arena, list, sizeof *list);
  cells->op = OP_CELLS_OF;
  return with_kid(stager->arena, by_cell, 1, with_kid(stager->arena, loop, 0, cells));
}

// The order of the cells could decide only whether an undefined item is met. So every item must be
// defined, even one that `all` or `any` would not come to in the order of the board.
static bool read_quantifier(Stager *stager, const Node *node, const Staged **result) {
  const Node *each = node_kid(node, 0);
  Node *by_cell =
      each->kind == NODE_EACH ? features_loop_by_cell(stager, each, node->op == OP_COUNT) : NULL;
  if (!by_cell && each->kind == NODE_EACH)
    by_cell = features_places_by_cell(stager, each, node->op == OP_COUNT);
  if (!by_cell)
    return false;
  int needs = stager->needs.count;
  stage_node(stager, by_cell);
  *result = term_is_true(stager_take_needs(stager, needs))
                ? stage_node(stager, with_kid(stager->arena, node, 0, by_cell))
                : stager_stuck(stager, "it may be undefined for some cell");
  return true;
}

static bool read_node(Stager *stager, const Node *node, const Staged **result) {
  if (node->kind == NODE_OP && (node->op == OP_ALL || node->op == OP_ANY || node->op == OP_COUNT))
    return read_quantifier(stager, node, result);
  int place = node->kind == NODE_OP ? collection_operand(node->op) : -1;
  const Node *list = place < 0 ? NULL : node_definition(node_kid(node, place));
  const RouteSpec *route = list ? stage_route_of(stager, list) : NULL;
  if (!route)
    return false;
  *result = NULL;
  if (node->op == OP_SIZE) {
    *result = size_of(stager, route, list->op);
  } else if (node->op == OP_DISTINCT) {
    if (list->op == OP_EDGES)
      *result = staged_bool(stager, count_of(stager, route, FEATURE_DISTINCT_EDGES));
  } else {
    const Staged *other = stage_node(stager, node_kid(node, !place));
    if (other && staged_is_const(other))
      *result = with_constant(stager, node->op, route, list->op, other->value);
  }
  return *result;
}

static void add_slots(Model *model) {
  ((FeatureView *)model->route_view)->first_slot = model->slots.count;
}

FeatureView *features_view(Arena *arena) {
  FeatureView *view = NEW(arena, FeatureView);
  *view = (FeatureView){.view = {add_slots, read, read_node, NULL}, .names.arena = arena};
  return view;
}
