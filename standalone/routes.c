// A solver for one route: the rules that become its demands, and which engines it gets.
#include "compiler/meaning/puzzle/route_reading.h"
#include "compiler/meaning/puzzle/up_to.h"
#include "standalone/writer.h"

Stmts writer_routes(const Writer *writer) {
  Stmts routes = {0};
  for (int i = 0; i < writer->question->all.count; i++)
    if (stmt_is_route(writer->question->all.items[i]))
      PUSH(writer->arena, routes, writer->question->all.items[i]);
  return routes;
}

bool writer_has_maps(Writer *writer) {
  const Symbol *board = writer->question->board;
  return board && !MENTIONS(mentions_of(writer, board->value), OP_CYLINDER, OP_TORUS, OP_CUBE,
                            OP_GRAPH, OP_PLANE);
}

void plan_classes(Writer *writer) {
  const Question *question = writer->question;
  unsigned up_to = writer_wants_one(writer) ? 0 : question->up_to;
  if (question->board && MENTIONS(mentions_of(writer, question->board->value), OP_PLANE))
    writer_refuse(writer, question->board->span, "routes or pieces range over the plane");
  if (up_to & ~(unsigned)(UP_TO_REVERSAL | UP_TO_ROTATION | UP_TO_REFLECTION))
    writer_refuse(writer, question->up_to_span,
                  "'up to' is more than reversal, rotation and reflection");
  if (up_to & ~(unsigned)UP_TO_REVERSAL &&
      (!writer_has_maps(writer) || question->answer || writer->puzzle->kinds_move))
    writer_refuse(writer, question->up_to_span,
                  "'up to' acts on more than the cells of a grid that does not wrap");
  Motions motions = up_to_motions(up_to);
  writer->motions = motions.rotation | motions.reflection << 1;
  writer->reverses = up_to & UP_TO_REVERSAL && !question->answer && writer_routes(writer).count;
  writer_define(writer, "int", "MOTIONS", writer->motions,
                "of `up to`: rotations 1, reflections 2");
  writer_define(writer, "bool", "REVERSES", writer->reverses, NULL);
  Stmts routes = writer_routes(writer);
  bool reads_order = route_reading_of_question(writer->arena, question) & READS_ORDER;
  writer_define(writer, "bool", "READS_ROUTE_ORDER", reads_order, NULL);
  for (int i = 0; reads_order && i < routes.count; i++)
    if (routes.items[i]->closed && !routes.items[i]->from && !routes.items[i]->target)
      writer_use(writer, "CYCLES_READ_IN_ORDER");
}

bool writer_only_counts(const Writer *writer) {
  const Question *question = writer->question;
  return writer->key == KEY_ANSWERS && question->want != WANT_UNIQUE && !question->objective &&
         !question->answer && !question->count_by;
}

static const char *figure_of(const Node *node) {
  node = node_definition(node);
  return is_op(node, OP_MOVES_OF)    ? "ITS_MOVES"
         : is_op(node, OP_REPEATS)   ? "ITS_REPEATS"
         : is_op(node, OP_CROSSINGS) ? "ITS_CROSSINGS"
                                     : NULL;
}

// The side of a comparison that is a figure of the route, or its cells, with the other known; or
// -1.
static int side_of_route(Writer *writer, const Node *part) {
  for (int side = 0; part->kind == NODE_OP && node_count(part) == 2 && side < 2; side++) {
    const Node *own = node_definition(node_kid(part, side));
    bool holds_cells = side ? part->op == OP_IN || part->op == OP_NOT_IN || part->op == OP_AT_MOST
                            : part->op == OP_AT_LEAST;
    bool fits = figure_of(own) ? op_is_comparison(part->op) && part->op != OP_UNEQUAL &&
                                     part->op != OP_IN && part->op != OP_NOT_IN
                               : holds_cells && is_op(own, OP_CELLS_OF);
    if (fits && node_kid(own, 0)->kind == NODE_NAME &&
        node_kid(own, 0)->symbol->kind == SYMBOL_ROUTE && is_known(writer, node_kid(part, !side)))
      return side;
  }
  return -1;
}

static bool is_demand(Writer *writer, const Stmt *rule, const Node *part) {
  return is_known(writer, rule->clauses) && side_of_route(writer, part) >= 0;
}

static bool is_filtered(Writer *writer) {
  Stmts rules = writer->question->of[STMT_REQUIRE];
  bool is_so = false;
  for (int i = 0; i < rules.count; i++) {
    Nodes parts = conjuncts_of(writer->arena, rules.items[i]->value);
    for (int j = 0; j < parts.count; j++)
      is_so |= !is_demand(writer, rules.items[i], parts.items[j]);
  }
  return is_so;
}

bool route_has_edges(Writer *writer, const Stmt *route) {
  return route->kind != STMT_WALK && !MENTIONS(mentions_of(writer, route->movement), OP_RIDER,
                                               OP_RIDE, OP_STROKE, OP_LEAP, OP_LINKS);
}

// Rules about cells and edges prune a formula's search, but would only filter whole routes.
static bool suits_formula(Writer *writer, const Stmt *route) {
  Stmts rules = writer->question->of[STMT_REQUIRE];
  bool suits = route_has_edges(writer, route) && is_filtered(writer) &&
               (writer_wants_one(writer) || !up_to_names_maps(writer->question));
  for (int i = 0; i < rules.count; i++)
    suits &= !MENTIONS(mentions_in(writer, rules.items[i]), OP_STOPS, OP_TRACK, OP_VECTORS,
                       OP_REPEATS, OP_CROSSINGS, OP_SYMMETRIES, OP_ENTERS);
  return suits;
}

bool plan_lone_route(Writer *writer) {
  const Question *question = writer->question;
  Stmts routes = writer_routes(writer);
  if (routes.count != 1 || symbol_keys(stmt_name(routes.items[0])->symbol) ||
      question->of[STMT_FIND].count || question->of[STMT_PLACE].count ||
      suits_formula(writer, routes.items[0]))
    return false;
  const Stmt *route = routes.items[0];
  plan_classes(writer);
  writer->search = "route_search.h";
  writer->method = "by backtracking, a step at a time";
  PUSH(writer->arena, writer->helpers, "courses.h");
  bool halves = route->closed && route_has_edges(writer, route);
  if (writer_only_counts(writer) && !is_filtered(writer) && !writer->motions &&
      (!writer->reverses || halves)) {
    writer_use(writer, "COUNTS_IN_BULK");
    writer->method =
        "by a frontier that sweeps the board, or where that is too wide a step at a time";
  } else if (route->kind == STMT_TOUR && writer_wants_one(writer) && !question->objective) {
    writer_use(writer, "ROTATES");
    writer->method = "by Warnsdorff's rule with rotations, and if that fails by backtracking";
  }
  return true;
}

static void demand_figure(Writer *writer, const Node *part, int side) {
  Lowerer *lowerer = writer->lowerer;
  const char *figure = figure_of(node_kid(part, side));
  Op op = part->op;
  bool is_floor = op == (side ? OP_LESS : OP_GREATER) || op == (side ? OP_AT_MOST : OP_AT_LEAST);
  Code *bound = lower_node(lowerer, node_kid(part, !side));
  if (op == OP_LESS || op == OP_GREATER)
    bound = code_call(lowerer, bound->type, LIB_add,
                      CODES(bound, writer_int(writer, is_floor ? 1 : -1)));
  DO(writer, "demand_figure", writer_int(writer, 0), code_named(lowerer, TYPE_INT, 0, figure),
     is_floor || op == OP_EQUAL ? bound : writer_int(writer, 0),
     is_floor ? code_named(lowerer, TYPE_INT, 0, "FAR") : bound);
  writer_use(writer, text_equal(figure, "ITS_CROSSINGS") ? "CROSSINGS" : "");
}

typedef struct {
  Writer *writer;
  const Node *part;
} Demand;

static void state_demand(Lowerer *lowerer, void *context) {
  Writer *writer = ((Demand *)context)->writer;
  const Node *part = ((Demand *)context)->part;
  int side = side_of_route(writer, part);
  (void)lowerer;
  if (figure_of(node_kid(part, side)))
    demand_figure(writer, part, side);
  else
    DO(writer, part->op == OP_NOT_IN ? "avoid_cells" : "demand_cells", writer_int(writer, 0),
       writer_list(writer, node_kid(part, !side)));
}

void write_lone_route(Writer *writer) {
  Stmts rules = writer->question->of[STMT_REQUIRE];
  Scope scope;
  writer_open(writer, &scope, "state_demands");
  for (int i = 0; i < rules.count; i++) {
    Nodes parts = conjuncts_of(writer->arena, rules.items[i]->value);
    for (int j = 0; j < parts.count; j++)
      if (is_demand(writer, rules.items[i], parts.items[j])) {
        code_remark(writer->lowerer, parts.items[j]->span);
        lower_each(writer->lowerer, rules.items[i]->clauses, 0, false, state_demand,
                   &(Demand){writer, parts.items[j]});
      }
  }
  writer_close(writer, NULL);
  const Stmt *aim = writer->question->objective;
  bool aims_at_moves =
      aim && node_count(aim->value) == 1 && is_op(node_kid(aim->value, 0), OP_MOVES_OF);
  writer_define(writer, "int", "MOVES_SENSE",
                !aims_at_moves               ? 0
                : aim->kind == STMT_MINIMIZE ? 1
                                             : -1,
                "like SENSE, if the objective is the route's moves");
  writer_define(writer, "bool", "IS_FILTERED", is_filtered(writer), "some rule is no demand");
}
