// A solver that puts its rules into a formula: for an arrangement, and for routes by their edges.
#include "compiler/forms/arrangement/problem.h"
#include "compiler/forms/formula/derive.h"
#include "compiler/forms/formula/exact.h"
#include "compiler/front/resolve/dependence.h"
#include "standalone/writer.h"

// It goes by the puzzle as it is written. An instance that turns out to be none is still solved.
static bool is_exact_cover(Writer *writer) {
  Puzzle *puzzle = writer->puzzle;
  if (puzzle->routes.count || writer->question->objective)
    return false;
  Arrangement arrangement = arrangement_new(puzzle);
  Problem *problem = problem_stage(&arrangement, (Focus){0});
  if (!problem || !problem_ground(problem))
    return false;
  derive_shorter_clauses(problem->formula);
  derive_cliques(problem->formula);
  const ExactCover *exact = exact_find(problem->formula, problem->order);
  return exact && !exact->leftovers.count;
}

void plan_formula(Writer *writer) {
  Stmts routes = writer_routes(writer);
  plan_classes(writer);
  for (int i = 0; i < routes.count; i++)
    if (!route_has_edges(writer, routes.items[i]) || writer->motions)
      writer_refuse(
          writer, routes.items[i]->span,
          "a walk, a rider, a one-way leap or 'up to' symmetry meets other routes or unknowns");
  if (writer->is_refused)
    return;
  writer->has_formula = true;
  writer->search = "arrangements.h";
  PUSH(writer->arena, writer->helpers, "grounding.h");
  PUSH(writer->arena, writer->helpers, routes.count ? "edges.h" : "grounding.h");
  const char **own = writer->lowerer->own_names;
  own[LIB_value_of] = "read_value";
  own[LIB_value_at] = "read_item";
  own[LIB_all_values] = "read_array";
  own[LIB_kind_at] = "read_kind";
  own[LIB_track_of] = "read_track";
  writer->is_cover = is_exact_cover(writer);
  writer->method = writer->is_cover
                       ? "for an exact cover, or by backtracking where an instance is none"
                       : "by backtracking: it has no SAT solver, so a hard instance may "
                         "take it far longer than it takes pz";
  if (!writer->is_cover)
    diag_remark(writer->puzzle->diags, "the solver searches %s", writer->method);
  bool in_bulk = writer_only_counts(writer) && !writer->reverses;
  bool has_maps = (writer->motions || in_bulk) && !routes.count && writer_has_maps(writer);
  writer_use(writer,
             text_format(writer->arena, "%s %s %s %s", writer->is_cover ? "EXACT_COVER" : "",
                         in_bulk ? "COUNTS_IN_BULK" : "", has_maps ? "MAPS" : "",
                         routes.count ? "ROUTES" : ""));
}

static void demand(const Nest *nest, const Node *node) {
  Writer *writer = nest->writer;
  Lowerer *lowerer = writer->lowerer;
  const Node *rule = ground_resolve(writer, node);
  if (is_op(rule, OP_AND)) {
    demand(nest, node_kid(rule, 0));
    demand(nest, node_kid(rule, 1));
    return;
  }
  const Node *each = is_op(rule, OP_ALL) ? ground_resolve(writer, node_kid(rule, 0)) : rule;
  if (each->kind == NODE_EACH && !is_known(writer, each)) {
    ground_each(*nest, each);
    return;
  }
  Code *guards = nest->guards.count ? lower_list(lowerer, type_simple(TYPE_INT), nest->guards)
                                    : writer_int(writer, 0);
  Code *lit = ground_structure(writer, node);
  if (lit)
    DO(writer, "demand", guards, lit);
  else
    code_add(lowerer, LOOPED_DO, ground_tries(writer, node, guards));
}

static void ground_rule(Writer *writer, const Stmt *rule, int number) {
  Lowerer *lowerer = writer->lowerer;
  Node *each = node_new(writer->arena, NODE_EACH, rule->span);
  PUSH(writer->arena, each->kids, rule->value);
  for (int i = 0; i < node_count(rule->clauses); i++)
    PUSH(writer->arena, each->kids, node_kid(rule->clauses, i));
  code_remark(lowerer, rule->span);
  DO(writer, "begin_rule", writer_int(writer, number));
  writer->has_doubt = false;
  ground_each((Nest){.writer = writer, .body = demand, .is_rule = true, .may_repeat = true}, each);
  code_add(lowerer, LOOPED_DO, writer_call(writer, "is_grounded", NO_CODES));
  if (writer->has_doubt)
    code_add(lowerer, LOOPED_DO, writer_call(writer, "doubt_answers", NO_CODES));
}

// Without the sizes of pictures that the solver reads in one size only.
static uint64_t varying_dependence(const Writer *writer, const Node *node) {
  bool is_size = node->kind == NODE_OP && (node->op == OP_WIDTH || node->op == OP_HEIGHT);
  for (int i = 0; is_size && i < writer->order.params.count; i++)
    if (node_kid(node, 0)->symbol == writer->question->params.items[i] &&
        writer->order.params.items[i].use.has_boxes)
      return 0;
  uint64_t depends = node->kind == NODE_OP ? 0 : node->depends;
  for (int i = 0; i < node_count(node); i++)
    depends |= varying_dependence(writer, node_kid(node, i));
  return depends;
}

// Whether the instances differ only in some of the rules.
static bool may_share_tables(Writer *writer) {
  const Question *question = writer->question;
  uint64_t depends = question->board ? varying_dependence(writer, question->board->value) : 0;
  for (int i = 0; i < question->all.count; i++) {
    StmtKind kind = question->all.items[i]->kind;
    depends |= kind == STMT_FIND || kind == STMT_PLACE || kind == STMT_PIECE
                   ? question->all.items[i]->depends
                   : 0;
  }
  return writer->is_cover && writer->read_bits && !(depends & writer->read_bits) &&
         !writer->motions;
}

static void ground_rules(Writer *writer, const char *name, uint64_t own_params, bool are_own) {
  Stmts rules = writer->question->of[STMT_REQUIRE];
  Scope scope;
  writer_open(writer, &scope, name);
  for (int i = 0; i < rules.count; i++)
    if (!(rules.items[i]->depends & own_params) == !are_own)
      ground_rule(writer, rules.items[i], i);
  writer_close(writer, NULL);
}

typedef struct {
  Writer *writer;
  const Stmt *rule;
} Sifting;

static void sift(Lowerer *lowerer, void *context) {
  const Sifting *sifting = context;
  Code *truth =
      is_known(sifting->writer, sifting->rule->clauses)
          ? lower_node(lowerer, sifting->rule->value)
          : lower_invoke(lowerer, lower_condition(lowerer, sifting->rule, (Symbols){0}), NO_CODES);
  code_leave_if(lowerer, code_not(lowerer, OWN(sifting->writer, "may_hold", truth)),
                writer_bool(sifting->writer, false));
}

// Tests the rules that are not in the formula, as far as the variables have values.
static void write_sifting(Writer *writer) {
  Lowerer *lowerer = writer->lowerer;
  Stmts rules = writer->question->of[STMT_REQUIRE];
  Scope scope;
  writer_open(writer, &scope, "may_be_answer");
  for (int i = 0; i < rules.count; i++) {
    const Stmt *rule = rules.items[i];
    if (rule->reads != READS_FIND)
      continue;
    code_remark(lowerer, rule->span);
    scope.block =
        &code_add(lowerer, LOOPED_IF, OWN(writer, "is_open", writer_int(writer, i)))->body;
    lower_each(lowerer, is_known(writer, rule->clauses) ? rule->clauses : NULL, 0, true, sift,
               &(Sifting){writer, rule});
    scope.block = &scope.routine->body;
  }
  writer_close(writer, writer_bool(writer, true));
}

void write_formula(Writer *writer) {
  uint64_t own_params = may_share_tables(writer) ? writer->read_bits : 0;
  writer_use(writer, own_params ? "BATCHES" : "");
  ground_rules(writer, "ground_rules", own_params, false);
  ground_rules(writer, "ground_clues", own_params, true);
  write_sifting(writer);
  const Stmt *objective = writer->question->objective;
  if (!objective)
    return;
  Scope scope;
  writer_open(writer, &scope, "ground_objective");
  code_remark(writer->lowerer, objective->span);
  writer_close(writer, ground_number(writer, node_kid(objective->value, 0)));
}
