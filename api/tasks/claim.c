#include "api/tasks/claim.h"

#include <math.h>

#include "api/results/evidence.h"
#include "api/results/report.h"
#include "api/run/variants.h"

enum { MOST_EXAMPLES = 12 };

static Value count_value(Eval *eval, const char *digits) {
  if (!digits || text_equal(digits, "infinite"))
    return digits ? value_real(INFINITY) : UNDEFINED;
  Value number = eval_apply(eval, OP_INT, (Value[]){value_text(digits)}, 1);
  return value_defined(number) ? number : (Value){.kind = VALUE_BIG, .text = digits};
}

static Value table_value(Eval *eval, const Result *result) {
  Values keys = {0}, counts = {0};
  for (int i = 0; i < result->table.count; i++) {
    PUSH(eval->arena, keys, result->table.items[i].value);
    PUSH(eval->arena, counts, count_value(eval, result->table.items[i].count));
  }
  Value table = map_from(eval->arena, set_from(eval->arena, keys), counts.items);
  ((Items *)table.items)->absent = value_int(0);
  return table;
}

static void bind_figures(Puzzle *puzzle, const Result *result) {
  Eval *eval = puzzle->eval;
  Values layers = {0};
  for (int i = 0; i < result->layers.count; i++)
    PUSH(eval->arena, layers, value_int(result->layers.items[i]));
  bool one_objective = value_defined(result->optimum) && items_count(result->optimum) == 1;
  Value figures[FIGURES] = {
      [FIGURE_SOLVED] = value_bool(result->status == STATUS_SOLVED),
      [FIGURE_OPTIMUM] = one_objective ? items_get(result->optimum, 0) : result->optimum,
      [FIGURE_ANSWERS] = count_value(eval, result->answers),
      [FIGURE_TABLE] = result->has_table ? table_value(eval, result) : UNDEFINED,
      [FIGURE_ANSWER] = result->answer.shown,
      [FIGURE_POSITIONS] = count_value(eval, result->positions),
      [FIGURE_DEPTH] =
          result->has_layers ? value_int(layers.count ? layers.count - 1 : 0) : UNDEFINED,
      [FIGURE_LAYERS] = result->has_layers ? list_from(eval->arena, layers) : UNDEFINED,
      [FIGURE_INFINITE] = value_real(INFINITY),
  };
  for (Figure figure = 0; figure < FIGURES; figure++)
    eval_bind(eval, puzzle->question->figures[figure], figures[figure]);
  eval->big_ints = true;
}

// What is known of a figure. An end that is undefined is open.
typedef struct {
  Value low, high;
  bool may_lack; // there may be no such figure, and then nothing is true of it
} Range;

typedef struct {
  Puzzle *puzzle;
  unsigned exact; // a bit for each Figure that is bound to its true value
  Range ranges[FIGURES];
} Knowledge;

static Value only_item(Value score) {
  return value_defined(score) && items_count(score) == 1 ? items_get(score, 0) : score;
}

static Knowledge knowledge_of(const Job *job, const Result *result, bool has_more) {
  Knowledge knowledge = {
      job->puzzle, result->status == STATUS_UNKNOWN ? 0 : ~0U, {{UNDEFINED, UNDEFINED, false}}};
  const Question *question = job->puzzle->question;
  bool is_solved = result->answer.text && question->want != WANT_HARDEST;
  if (is_solved) {
    eval_bind(job->puzzle->eval, question->figures[FIGURE_SOLVED], value_bool(true));
    knowledge.exact |= 1 << FIGURE_SOLVED;
  }
  if (result->positions)
    knowledge.exact |= 1 << FIGURE_POSITIONS;
  if (has_more)
    knowledge.exact &= ~(1U << FIGURE_ANSWERS);
  knowledge.ranges[FIGURE_ANSWERS].low = value_int(has_more ? 2 : is_solved);
  bool maximizes = question->objective && question->objective->kind == STMT_MAXIMIZE;
  Value best = only_item(result->best), bound = only_item(result->bound);
  if (question->want != WANT_HARDEST)
    knowledge.ranges[FIGURE_OPTIMUM] =
        (Range){maximizes ? best : bound, maximizes ? bound : best, !is_solved};
  return knowledge;
}

static bool is_comparison(const Node *node) {
  return node->kind == NODE_OP && node->op >= OP_EQUAL && node->op <= OP_AT_LEAST;
}

// Whether `figure OP value` holds where the figure is less (-1), equal (0) or greater (1).
static bool holds_for(Op op, int order) {
  switch (op) {
  case OP_EQUAL: return order == 0;
  case OP_UNEQUAL: return order != 0;
  case OP_LESS: return order < 0;
  case OP_AT_MOST: return order <= 0;
  case OP_GREATER: return order > 0;
  default: return order >= 0;
  }
}

// A comparison of a bare figure, on the given side, with something that is known.
static Truth compare_range(const Knowledge *knowledge, const Node *node, int side) {
  const Question *question = knowledge->puzzle->question;
  Figure figure = node_kid(node, side)->symbol == question->figures[FIGURE_OPTIMUM]
                      ? FIGURE_OPTIMUM
                      : FIGURE_ANSWERS;
  if (node_kid(node, side)->symbol != question->figures[figure] ||
      figures_in(question, node_kid(node, 1 - side)) & ~knowledge->exact)
    return TRUTH_UNDECIDED;
  Value value = eval_node(knowledge->puzzle->eval, node_kid(node, 1 - side));
  const Range *range = &knowledge->ranges[figure];
  if (!value_defined(value))
    return TRUTH_UNDECIDED;
  int from = value_defined(range->low) ? value_compare(range->low, value) : -1;
  int to = value_defined(range->high) ? value_compare(range->high, value) : 1;
  bool may_hold = false, may_fail = range->may_lack;
  for (int order = (from > 0) - (from < 0); order <= (to > 0) - (to < 0); order++)
    *(holds_for(node->op, side ? -order : order) ? &may_hold : &may_fail) = true;
  return may_hold == may_fail ? TRUTH_UNDECIDED : may_hold ? TRUTH_CONFIRMED : TRUTH_REFUTED;
}

// Kleene's logic of three values. What has no value fails whatever encloses it, so a part under
// `not` or `or` is trusted only where every figure is sure to exist.
static Truth judge_partly(const Knowledge *knowledge, const Node *node) {
  if (!(figures_in(knowledge->puzzle->question, node) & ~knowledge->exact)) {
    Value value = eval_node(knowledge->puzzle->eval, node);
    return !value_defined(value) ? TRUTH_UNDECIDED : value.number ? TRUTH_CONFIRMED : TRUTH_REFUTED;
  }
  if (is_comparison(node)) {
    Truth truth = compare_range(knowledge, node, 0);
    return truth == TRUTH_UNDECIDED ? compare_range(knowledge, node, 1) : truth;
  }
  bool is_sure = knowledge->exact & 1 << FIGURE_SOLVED;
  if (node->kind != NODE_OP ||
      !(node->op == OP_AND || (is_sure && (node->op == OP_OR || node->op == OP_NOT))))
    return TRUTH_UNDECIDED;
  Truth first = judge_partly(knowledge, node_kid(node, 0));
  if (node->op == OP_NOT)
    return (Truth)(TRUTH_CONFIRMED - first);
  Truth second = judge_partly(knowledge, node_kid(node, 1));
  return (first < second) == (node->op == OP_AND) ? first : second;
}

static void judge(const Job *job, Judgement *judgement, bool has_more) {
  Puzzle *puzzle = job->puzzle;
  Result trusted = evidence_trusted(&judgement->result);
  bind_figures(puzzle, &trusted);
  if (trusted.status != STATUS_UNKNOWN && !has_more) {
    bool holds = conditions_hold(puzzle, STMT_EXPECT, &puzzle->sample, &judgement->breach);
    judgement->truth = holds                  ? TRUTH_CONFIRMED
                       : puzzle->budget->stop ? TRUTH_UNDECIDED
                                              : TRUTH_REFUTED;
    return;
  }
  Knowledge knowledge =
      knowledge_of(job, &trusted, has_more && !confirm_is_lacking(&judgement->result));
  Stmts expects = puzzle->question->of[STMT_EXPECT];
  eval_set_world(puzzle->eval, &puzzle->sample);
  judgement->truth = TRUTH_CONFIRMED;
  for (int i = 0; i < expects.count && judgement->truth != TRUTH_REFUTED; i++) {
    Truth truth = expects.items[i]->clauses ? TRUTH_UNDECIDED
                                            : judge_partly(&knowledge, expects.items[i]->value);
    judgement->truth = truth < judgement->truth ? truth : judgement->truth;
    if (truth == TRUTH_REFUTED)
      judgement->breach = condition_breach(puzzle, expects.items[i], FLOW_STOP);
  }
}

Truth claim_judge_figures(const Job *job, const Result *result, int least) {
  Puzzle *puzzle = job->puzzle;
  unsigned exact = 1 << FIGURE_SOLVED | 1 << FIGURE_OPTIMUM;
  Knowledge knowledge = {puzzle, exact | (result->answers ? 1 << FIGURE_ANSWERS : 0),
                         .ranges[FIGURE_ANSWERS].low = value_int(least)};
  const Stmt *claim = puzzle->question->of[STMT_EXPECT].items[0];
  bind_figures(puzzle, result);
  eval_set_world(puzzle->eval, &puzzle->sample);
  Truth truth = judge_partly(&knowledge, claim->value);
  // A claim about a figure that is known not to exist is false.
  if (truth == TRUTH_UNDECIDED &&
      !(figures_in(puzzle->question, claim->value) & ~knowledge.exact) && !puzzle->budget->stop &&
      puzzle->eval->fault.kind == FAULT_UNDEFINED)
    truth = TRUTH_REFUTED;
  puzzle->eval->big_ints = false;
  return truth;
}

// The largest small number that the node compares `answers` with; 0 if there is none.
static int answers_claimed(const Question *question, const Node *node) {
  int most = 0;
  for (int i = 0; i < node_count(node); i++) {
    const Node *kid = node_kid(node, i);
    bool is_claimed = is_comparison(node) && kid->kind == NODE_INT && kid->number < MOST_EXAMPLES &&
                      node_kid(node, 1 - i)->symbol == question->figures[FIGURE_ANSWERS];
    int claimed = is_claimed ? (int)kid->number : answers_claimed(question, kid);
    most = claimed > most ? claimed : most;
  }
  return most;
}

// One answer more than was claimed shows a count to be too low; else one answer shows what there
// is.
static void find_examples(const Job *job, Judgement *judgement) {
  const Question *question = job->puzzle->question;
  const Result *result = &judgement->result;
  int wanted = 1;
  for (int i = 0; result->answers && i < question->of[STMT_EXPECT].count; i++) {
    int claimed = answers_claimed(question, question->of[STMT_EXPECT].items[i]->value);
    wanted = claimed >= wanted ? claimed + 1 : wanted;
  }
  if (result->answer.text)
    PUSH(job->puzzle->arena, judgement->examples, result->answer.text);
  if (result->other.text)
    PUSH(job->puzzle->arena, judgement->examples, result->other.text);
  bool may_have_more = result->answers && !(result->answer.text && !result->other.text);
  if (result->status == STATUS_SOLVED && may_have_more && judgement->examples.count < wanted) {
    Strings found = report_examples(job, wanted);
    judgement->examples = found.count > judgement->examples.count ? found : judgement->examples;
  }
}

Judgement claim_judge(const Job *job, bool counts_exactly) {
  Judgement judgement = {.truth = TRUTH_UNDECIDED, .result = report_solve(job, (Listener){0})};
  Result *result = &judgement.result;
  if (result->status >= STATUS_REFUSED || !job_reprieve(job))
    return judgement;
  bool has_more = counts_exactly && result->other.text;
  judge(job, &judgement, has_more);
  Result count = has_more && judgement.truth != TRUTH_CONFIRMED
                     ? report_count(job, judgement.truth == TRUTH_REFUTED)
                     : (Result){0};
  job_reprieve(job);
  if (count.status == STATUS_FAULT)
    return (Judgement){.truth = TRUTH_UNDECIDED, .result = count};
  if (count.answers) {
    result->answers = count.answers;
    result->confirmation = count.confirmation;
    judgement.is_counted = true;
  }
  if (count.answers && !confirm_is_lacking(&count))
    judge(job, &judgement, false);
  job->puzzle->eval->big_ints = false;
  if (judgement.truth == TRUTH_REFUTED)
    find_examples(job, &judgement);
  job_reprieve(job);
  return judgement;
}

const char *truth_name(Truth truth) {
  static const char *const names[] = {"refuted", "undecided", "confirmed"};
  return names[truth];
}

pz_status truth_status(Truth truth) {
  return truth == TRUTH_CONFIRMED ? PZ_OK : truth == TRUTH_REFUTED ? PZ_WRONG : PZ_UNSETTLED;
}
