// Where there is no answer, finds a few rules that cannot hold together.
//
// Each instance of a rule is one assumption for CaDiCaL. Those that its proof used are then
// dropped one at a time, for as long as the rest still clash. This has a small allowance of work,
// and a limit that it meets is forgotten: the result is settled already.
#include "compiler/forms/clauses/sat.h"
#include "compiler/front/value/print.h"
#include "solve/arrangements/planner.h"

enum { MOST_SIZE = 1 << 21, WORK = 100000000, MOST_SHOWN = 12 };

typedef struct {
  Problem *problem;
  Sat sat;
  Lit *lits; // by rule
  Ints suspects;
} Inquiry;

// What the declarations demand is taken for granted, but for the numbers of pieces. A rule with no
// normal form is left out, which can only lose the clash.
static bool ground_rules(Inquiry *inquiry) {
  Problem *problem = inquiry->problem;
  Arena *arena = problem->model->arena;
  StagedRules rules = problem->book.rules;
  Grounder *grounder = problem->grounder = grounder_new(problem->model);
  inquiry->lits = NEW_ARRAY(arena, Lit, rules.count);
  for (int i = 0; grounder && i < rules.count; i++)
    grounder_survey(grounder, rules.items[i].term);
  for (int i = 0; grounder && i < rules.count && grounder->formula->size < MOST_SIZE; i++) {
    const StagedRule *rule = &rules.items[i];
    if (rule->is_implied || rule->term->calls)
      continue;
    if (!rule->stmt && !rule->kind)
      grounder_require(grounder, rule->term);
    else if (grounder_literal(grounder, rule->term, &inquiry->lits[i]))
      PUSH(arena, inquiry->suspects, i);
  }
  return grounder && grounder->formula->size < MOST_SIZE && !arena->budget->stop;
}

// If the suspects clash without the one at `spared`, keeps only those that the proof needed.
static SatResult try_without(Inquiry *inquiry, int spared) {
  Sat *sat = &inquiry->sat;
  Ints *suspects = &inquiry->suspects;
  Lits assumptions = {0};
  for (int i = 0; i < suspects->count; i++)
    if (i != spared)
      PUSH(&sat->arena, assumptions, inquiry->lits[suspects->items[i]]);
  uint64_t limit = sat_setup_work(sat->formula) + WORK;
  SatResult result =
      sat->work < limit ? sat_solve(sat, assumptions, limit - sat->work) : SAT_PAUSED;
  if (result != SAT_NONE)
    return result;
  int kept = 0;
  for (int i = 0; i < suspects->count; i++)
    if (i != spared && sat_needed(sat, inquiry->lits[suspects->items[i]]))
      suspects->items[kept++] = suspects->items[i];
  suspects->count = kept;
  return result;
}

typedef struct {
  const Stmt *stmt;
  const Kind *kind;
} Placing;

static Flow stop_at_kind(Eval *eval, void *context) {
  const Placing *placing = context;
  Value piece = eval_node(eval, placing->stmt->value);
  return piece.kind == VALUE_PIECE && piece.piece == placing->kind ? FLOW_STOP : FLOW_ON;
}

// ", so digit[a1] = 5" for a clue that a loop reads from elsewhere; else nothing.
static const char *given_value(Puzzle *puzzle, const StagedRule *rule) {
  Term *subject;
  int64_t value;
  term_as_fact(rule->term, &subject, &value);
  if (!rule->variables.count || (rule->stmt && rule->stmt->composite) || subject->op != TERM_SLOT ||
      subject->value >= puzzle->unknowns.count)
    return "";
  return text_format(
      puzzle->arena, ", so %s = %s", puzzle_unknown_name(puzzle, (int)subject->value),
      eval_show(puzzle->eval, items_get(puzzle->unknowns.items[subject->value].domain, value)));
}

static const char *describe(Puzzle *puzzle, const StagedRule *rule) {
  Eval *eval = puzzle->eval;
  const Stmt *stmt = rule->stmt;
  Stmts places = puzzle->question->of[STMT_PLACE];
  const char *variables = "";
  for (int i = 0; !stmt && i < places.count; i++) {
    eval->fault.variables.count = 0;
    Placing placing = {places.items[i], rule->kind};
    if (placing.stmt->target &&
        eval_each(eval, placing.stmt->clauses, 0, stop_at_kind, &placing) == FLOW_STOP) {
      stmt = placing.stmt;
      variables = eval_show_variables(eval, &eval->fault.variables);
    }
  }
  for (int i = 0; i < rule->variables.count; i++)
    variables = text_format(puzzle->arena, "%s%s%s = %s", variables, i ? ", " : "",
                            rule->variables.items[i].symbol->name,
                            eval_show(eval, rule->variables.items[i].value));
  if (!stmt)
    return text_format(puzzle->arena, "the number of %s", rule->kind->name);
  return text_format(puzzle->arena, "%s:%d: %s%s%s%s", stmt->span.source->name,
                     span_line(stmt->span), span_text(puzzle->arena, stmt->span),
                     *variables ? ", where " : "", variables, given_value(puzzle, rule));
}

static bool shares_statement(const Inquiry *inquiry, int a, int b) {
  const StagedRule *rules = inquiry->problem->book.rules.items;
  return rules[inquiry->suspects.items[a]].stmt == rules[inquiry->suspects.items[b]].stmt;
}

// Of a long clash, the first instance of each statement stands for the rest.
static void report(const Inquiry *inquiry, Search *search) {
  Ints suspects = inquiry->suspects;
  for (int first = 0, end; first < suspects.count; first = end) {
    for (end = first + 1; suspects.count > MOST_SHOWN && end < suspects.count &&
                          shares_statement(inquiry, first, end);)
      end++;
    const char *line =
        describe(search->puzzle, &inquiry->problem->book.rules.items[suspects.items[first]]);
    collector_add_clash(
        search, end - first > 1
                    ? text_format(search->arena, "%s (and %d more like it)", line, end - first - 1)
                    : line);
  }
}

void clash_find(Search *search, const Arrangement *arrangement) {
  Inquiry inquiry = {.problem = problem_stage(arrangement, (Focus){.fixed = 0})};
  if (inquiry.problem && ground_rules(&inquiry)) {
    sat_open(&inquiry.sat, inquiry.problem->grounder->formula);
    bool clashes = try_without(&inquiry, -1) == SAT_NONE;
    SatResult result = SAT_NONE;
    for (int next = 0; clashes && next < inquiry.suspects.count && result != SAT_PAUSED;
         next += result == SAT_FOUND)
      result = try_without(&inquiry, next);
    sat_close(&inquiry.sat);
    if (clashes && !search->budget->stop)
      report(&inquiry, search);
  }
  budget_clear_stop(search->budget);
}
