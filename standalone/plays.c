// A solver for a play: which search suits it, and its rules.
#include "compiler/meaning/puzzle/route_reading.h"
#include "standalone/writer.h"

enum { MOVES = READS_MOVES, PLAYS = READS_PLAYS };

static bool names(const Node *node, const Node *declared) {
  return node->kind == NODE_NAME && node->symbol == declared->symbol;
}

// Whether the rule is `move NAME(a in anchors, b in reach(a)): carry a to b`, but for its notation.
static bool only_slides(const Stmt *rule) {
  if (node_count(rule->params) != 2)
    return false;
  const Node *a = node_kid(rule->params, 0), *b = node_kid(rule->params, 1),
             *reach = node_kid(b, 0);
  bool slides =
      is_op(node_kid(a, 0), OP_ANCHORS) && is_op(reach, OP_REACH) && names(node_kid(reach, 0), a);
  int carries = 0;
  for (int i = 0; i < rule->body.count; i++) {
    const Stmt *stmt = rule->body.items[i];
    carries += stmt->kind == STMT_CARRY;
    slides &= stmt->kind == STMT_LET || stmt->kind == STMT_WRITE ||
              (stmt->kind == STMT_CARRY && !stmt->clauses && !stmt->layer &&
               names(stmt->value, a) && names(stmt->target, b));
  }
  return slides && carries == 1;
}

static bool has_only_slides(const Question *question) {
  for (int i = 0; i < question->of[STMT_PIECE].count; i++)
    if (question->of[STMT_PIECE].items[i]->layer)
      return false;
  return question->of[STMT_MOVE].count == 1 && only_slides(question->of[STMT_MOVE].items[0]);
}

static bool reads_only_its_cell(Writer *writer, Stmts conditions) {
  bool does = true;
  for (int i = 0; i < conditions.count; i++) {
    const Stmt *stmt = conditions.items[i];
    does &= !stmt->clauses && lower_type_of(writer->lowerer, stmt->value)->kind == TYPE_BOOL &&
            !MENTIONS(mentions_in(writer, stmt), OP_CELLS_OF, OP_ANCHORS_OF, OP_COPIES, OP_AT,
                      OP_ATTACKED, OP_REACH, OP_OCCUPIED, OP_ANCHORS, OP_EMPTY, OP_WALL, OP_KEY,
                      OP_LINES);
  }
  return does;
}

// One leaper on a flat grid, which may have holes.
static bool is_lone(Writer *writer) {
  const Question *question = writer->question;
  const Stmts *of = question->of;
  if (of[STMT_PIECE].count != 1 || of[STMT_START].count != 1 || !has_only_slides(question) ||
      of[STMT_MOVE].items[0]->body.count > 1 || !of[STMT_GOAL].count ||
      of[STMT_AUTO].count + of[STMT_VAR].count + of[STMT_FIND].count + of[STMT_REQUIRE].count ||
      question->answer || question->want != WANT_ONE)
    return false;
  const Stmt *piece = of[STMT_PIECE].items[0], *start = of[STMT_START].items[0],
             *aim = question->objective;
  const Node *board = question->board->value;
  for (; is_op(board, OP_SUBTRACT); board = node_kid(board, 0)) {
    const Type *cut = lower_type_of(writer->lowerer, node_kid(board, 1));
    if (type_is_collection(cut) && type_is_collection(cut->item))
      return false;
  }
  return is_op(board, OP_GRID) && node_count(board) == 2 && piece->movement && !piece->shape &&
         !symbol_keys(stmt_name(piece)->symbol) && start->target && !start->clauses &&
         names(start->value, stmt_name(piece)) &&
         lower_type_of(writer->lowerer, start->target)->kind == TYPE_POINT &&
         !MENTIONS(mentions_of(writer, piece->movement), OP_RIDER, OP_RIDE, OP_LINKS, OP_STROKE) &&
         (!aim || (aim->kind == STMT_MINIMIZE && node_count(aim->value) == 1 &&
                   is_op(node_kid(aim->value, 0), OP_MOVES))) &&
         reads_only_its_cell(writer, of[STMT_GOAL]) && reads_only_its_cell(writer, of[STMT_ALWAYS]);
}

void plan_play(Writer *writer) {
  const Question *question = writer->question;
  bool counts =
      writer->key == KEY_ANSWERS || writer->key == KEY_POSITIONS || writer->key == KEY_DEPTH;
  if (counts && (question->up_to || question->answer))
    writer_refuse(writer, question->up_to ? question->up_to_span : question->answer->span,
                  "plays or positions are counted in classes");
  if (question->want == WANT_EXPLORE && question->of[STMT_FIND].count)
    writer_refuse(writer, question->of[STMT_FIND].items[0]->span, "a play with 'find' is explored");
  if (question->want == WANT_LIST && (writer->key == KEY_ANSWER || writer->key == KEY_SHOWN))
    writer_refuse(writer, (Span){0}, "plays are listed");
  writer->is_lone = writer->lowerer->lacks_bits = is_lone(writer);
  writer->search = writer->is_lone ? "lone.h" : "plays.h";
  writer->method = "breadth first";
  writer->lowerer->spells_moves = writer->key == KEY_ANSWER;
  if (writer->is_lone) {
    writer->lowerer->own_names[LIB_only_anchor] = "lone_cell";
    PUSH(writer->arena, writer->helpers, "lone_piece.h");
  }
}

static bool is_measure(const Node *node) {
  return is_op(node, OP_MOVES) || is_op(node, OP_COST) || is_op(node, OP_PLAYS);
}

// Whether the objective is just to make measures least, none of them twice.
static bool is_plain_objective(const Stmt *objective) {
  bool is_plain =
      objective && objective->kind == STMT_MINIMIZE && node_count(objective->value) <= 3;
  for (int i = 0; is_plain && i < node_count(objective->value); i++)
    is_plain = is_measure(node_kid(objective->value, i));
  return is_plain;
}

// No measure ever falls, so a play that has passed an upper bound on one is lost.
static Code *upper_bound(Writer *writer, const Node *part) {
  Op op = part->kind == NODE_OP ? part->op : OP_NONE;
  for (int side = 0; op_is_comparison(op) && side < 2; side++) {
    bool is_bound = op == OP_EQUAL || op == (side ? OP_GREATER : OP_LESS) ||
                    op == (side ? OP_AT_LEAST : OP_AT_MOST);
    if (!is_bound || !is_measure(node_kid(part, side)) || !is_known(writer, node_kid(part, !side)))
      continue;
    Code *test = code_new(writer->lowerer, LOOPED_COMPARE, type_simple(TYPE_BOOL),
                          CODES(lower_node(writer->lowerer, node_kid(part, side)),
                                lower_node(writer->lowerer, node_kid(part, !side))));
    test->number = OP_GREATER;
    return test;
  }
  return NULL;
}

// Returns the measures that the rules read.
static unsigned write_bounds(Writer *writer) {
  Stmts rules = writer->question->of[STMT_REQUIRE];
  unsigned reads = 0;
  for (int i = 0; i < rules.count; i++)
    reads |= rules.items[i]->reads & READS_MEASURES;
  if (!reads)
    return 0;
  Scope scope;
  writer_open(writer, &scope, "is_within_bounds");
  for (int i = 0; i < rules.count; i++) {
    Nodes parts =
        rules.items[i]->clauses ? (Nodes){0} : conjuncts_of(writer->arena, rules.items[i]->value);
    for (int j = 0; j < parts.count; j++) {
      Code *is_past = upper_bound(writer, parts.items[j]);
      if (is_past)
        code_leave_if(writer->lowerer, is_past, writer_bool(writer, false));
    }
  }
  writer_close(writer, writer_bool(writer, true));
  return reads;
}

static unsigned measures_in(const Stmt *stmt) { return stmt ? stmt->reads & READS_MEASURES : 0; }

// A measure is part of a position unless the best way there is all that matters.
static void write_order(Writer *writer, unsigned counted) {
  const Question *question = writer->question;
  const Stmt *objective = question->want == WANT_EXPLORE ? NULL : question->objective;
  bool is_plain = is_plain_objective(objective);
  if (question->want != WANT_EXPLORE)
    counted |=
        (is_plain ? 0 : measures_in(objective)) |
        (question->answer && !is_measure(question->answer->value) ? measures_in(question->answer)
                                                                  : 0) |
        (question->count_by && !is_measure(question->count_by->value)
             ? measures_in(question->count_by)
             : 0);
  unsigned read = counted | measures_in(objective) | measures_in(question->answer);
  int size = is_plain ? node_count(objective->value) : 1;
  text_add(&writer->constants, "static const int ORDER[] = {");
  for (int i = 0; i < size; i++)
    text_add(&writer->constants, "%s%d", i ? ", " : "",
             is_plain ? (int)(node_kid(objective->value, i)->op - OP_MOVES) : 0);
  text_add(&writer->constants, "}; // by which positions are taken: moves 0, cost 1, plays 2\n");
  writer_define(writer, "int", "ORDER_SIZE", size, NULL);
  writer_define(writer, "bool", "ORDER_IS_OBJECTIVE", is_plain, NULL);
  writer_define(writer, "int", "COUNTED", counted / MOVES,
                "a bit for each measure that is part of a position");
  bool has_weights = is_plain && measures_in(objective) != MOVES;
  writer->method = has_weights ? "by Dijkstra's algorithm" : writer->method;
  writer_use(writer,
             text_format(writer->arena, "%s %s %s", has_weights ? "WEIGHTS" : "",
                         read & ~(unsigned)MOVES ? "MEASURES" : "", read & PLAYS ? "PLAYS" : ""));
  writer->reads_plays = read & PLAYS;
}

// A move whose notation is undefined is illegal.
static bool notation_may_fail(Writer *writer) {
  Stmts body = writer->question->of[STMT_MOVE].items[0]->body;
  bool may = false;
  for (int i = 0; i < body.count; i++) {
    Mentions mentions = mentions_in(writer, body.items[i]);
    mentions.ops[OP_AT] = mentions.ops[OP_X] = mentions.ops[OP_Y] = false;
    for (Op op = OP_DIVIDE; op < OP_NONE; op++)
      may |= mentions.ops[op] && op != OP_NEGATE && op != OP_POINT && op != OP_Z;
  }
  return may;
}

// Whether they ask what lies on a cell, as a picture does.
static bool reads_cells(Writer *writer, Stmts conditions) {
  bool does = false;
  for (int i = 0; i < conditions.count; i++)
    does |= lower_type_of(writer->lowerer, conditions.items[i]->value)->kind != TYPE_BOOL ||
            MENTIONS(mentions_in(writer, conditions.items[i]), OP_AT, OP_ATTACKED, OP_REACH);
  return does;
}

void write_play(Writer *writer) {
  Lowerer *lowerer = writer->lowerer;
  const Question *question = writer->question;
  bool explores = question->want == WANT_EXPLORE;
  bool allocates = !explores && lower_conditions(lowerer, "is_goal", STMT_GOAL)->allocates;
  if (question->of[STMT_ALWAYS].count)
    allocates |= lower_conditions(lowerer, "is_allowed", STMT_ALWAYS)->allocates;
  writer_use(writer, allocates ? "SCRATCH" : "");
  if (writer->is_lone)
    return;
  write_order(writer, explores ? 0 : write_bounds(writer));
  lower_rules(lowerer, "make_moves", STMT_MOVE);
  if (question->of[STMT_AUTO].count)
    lower_rules(lowerer, "react", STMT_AUTO);
  // Two rays may lead to one cell, which is one move.
  if (has_only_slides(question) && !question->of[STMT_AUTO].count &&
      !question->of[STMT_FIND].count && writer->key != KEY_ANSWERS && !writer->reads_plays &&
      !notation_may_fail(writer))
    writer_use(writer, reads_cells(writer, question->of[STMT_GOAL]) ||
                               reads_cells(writer, question->of[STMT_ALWAYS])
                           ? "SLIDES"
                           : "SLIDES SELDOM_READS_CELLS");
}
