// Hints lead to an answer, and what they cite does force them.
//
// That is judged by CaDiCaL, on the formula of a puzzle that is written anew from the hint's words.
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/forms/arrangement/problem.h"
#include "compiler/forms/clauses/sat.h"
#include "compiler/forms/formula/derive.h"
#include "compiler/middle/stage/routes/edges.h"
#include "design/hint/completion.h"
#include "design/hint/grade.h"
#include "solve/arrangements/arrangements.h"
#include "tests/differential/generate.h"
#include "tests/unit/unit.h"

// The clauses are added to the source's formula, and each ends in 0.
static bool has_answer(Arena *arena, const char *source, Ints clauses) {
  Puzzle *puzzle = unit_puzzle(arena, source);
  Arrangement arrangement = {puzzle, .view = puzzle->routes.count ? edge_view_new(puzzle) : NULL};
  Problem *problem = problem_stage(&arrangement, (Focus){.fixed = 0});
  if (!problem || !problem_ground(problem) || problem->filters.count) {
    puzzle_free(puzzle);
    return unit_solve(arena, source, NULL).status != STATUS_UNSOLVABLE;
  }
  derive_shorter_clauses(problem->formula);
  derive_cliques(problem->formula);
  Sat sat;
  sat_open(&sat, problem->formula);
  Lits clause = {0};
  for (int i = 0; i < clauses.count; i++)
    if (clauses.items[i]) {
      PUSH(arena, clause, sat_learner_lit(clauses.items[i]));
    } else {
      sat_add_clause(&sat, clause);
      clause.count = 0;
    }
  SatResult result = sat_solve(&sat, (Lits){0}, UINT64_MAX / 2);
  sat_close(&sat);
  puzzle_free(puzzle);
  return result != SAT_NONE;
}

typedef struct {
  Puzzle *puzzle;
  Hinter *hinter;
  const char *declarations; // its source, with no rule and no question
  int steps, checked;
} Example;

static const char *without_rules(Arena *arena, const char *source, const Question *question) {
  char *text = arena_string(arena, source, (size_t)(strstr(source, "\nask ") - source));
  Stmts rules = question->of[STMT_REQUIRE];
  for (int i = 0; i < rules.count; i++) {
    Span span = rules.items[i]->span;
    if (!rules.items[i]->composite && (size_t)span.end <= strlen(text))
      memset(text + span.start, '\n', (size_t)(span.end - span.start));
  }
  return text;
}

// As a condition, "these two are in one part" is too hard to reason with. Where the only unknown is
// a partition, its places are the first variables.
static int join_literal(const Blanks *blanks, Fact fact) {
  if (blanks->list.items[fact.blank].kind != BLANK_JOIN)
    return 0;
  assert_int_equal(blanks->holders.count, 1);
  return fact.value.number ? fact.blank + 1 : -fact.blank - 1;
}

static void write_premises(const Example *example, const Deduction *deduction, Text *text,
                           Ints *clauses) {
  const Blanks *blanks = hinter_blanks(example->hinter);
  text_add(text, "%s\n", example->declarations);
  for (int i = 0; i < deduction->rules.count; i++) {
    Citation rule = hinter_cite(example->hinter, deduction->rules.items[i]);
    if (!text_starts(rule.text, "require "))
      continue;
    text_add_string(text, rule.text);
    for (int v = 0; v < rule.variables.count; v++)
      text_add(text, " if %s == %s", rule.variables.items[v].symbol->name,
               blanks_spell(blanks, rule.variables.items[v].value));
    text_add_string(text, "\n");
  }
  for (int i = 0; i < deduction->using.count; i++) {
    int literal = join_literal(blanks, deduction->using.items[i]);
    for (int end = 0; literal && end < 2; end++)
      PUSH(text->arena, *clauses, end ? 0 : literal);
    if (!literal)
      text_add(text, "require %s\n", fact_condition(blanks, deduction->using.items[i]));
  }
}

static void write_denial(const Blanks *blanks, Facts facts, Text *text, Ints *clauses) {
  bool are_joins = join_literal(blanks, facts.items[0]);
  for (int i = 0; are_joins && i <= facts.count; i++)
    PUSH(text->arena, *clauses, i < facts.count ? -join_literal(blanks, facts.items[i]) : 0);
  for (int i = 0; !are_joins && i < facts.count; i++)
    text_add(text, "%s not (%s)", i ? " or" : "require", fact_condition(blanks, facts.items[i]));
}

// Unless SLOW is set, only some steps of a long chain are judged.
static void judge(void *context, const Deduction *deduction) {
  enum { FIRST_STEPS = 8, STRIDE = 9 };
  Example *example = context;
  int step = example->steps++;
  if (deduction->kind == DEDUCTION_CHOICE ||
      (step > FIRST_STEPS && step % STRIDE && !getenv("SLOW")))
    return;
  assert_int_equal(deduction->kind, DEDUCTION_FORCED);
  Arena arena = {.budget = example->puzzle->budget};
  Text text = {.arena = &arena};
  Ints clauses = {0};
  write_premises(example, deduction, &text, &clauses);
  if (step == 0)
    assert_true(has_answer(&arena, text.chars, clauses));
  write_denial(hinter_blanks(example->hinter), deduction->facts, &text, &clauses);
  if (has_answer(&arena, text.chars, clauses))
    fail_msg("this has an answer:\n%s", text.chars);
  example->checked++;
  arena_free(&arena);
}

static Attempt read_attempt(Hinter *hinter, const char *text) {
  Attempt attempt = hinter_begin(hinter);
  const char *problem = attempt_read(&attempt, text);
  if (problem)
    fail_msg("cannot read '%s': %s", text, problem);
  hinter_add_clues(hinter, &attempt);
  return attempt;
}

// Each hint's text is read for the next. A long chain is finished in one go, unless SLOW is set.
static void follow(Arena *arena, Example *example) {
  enum { MOST_BY_TEXT = 25 };
  const char *text = "";
  for (Hint hint = {.status = HINT_OPEN}; hint.status == HINT_OPEN;) {
    Attempt attempt = read_attempt(example->hinter, text);
    Deductions rest = {0};
    if (example->steps >= MOST_BY_TEXT && !getenv("SLOW"))
      assert_int_equal(grade_chain(example->hinter, &attempt, &rest).outcome, GRADE_DONE);
    for (int i = 0; i < rest.count; i++) {
      judge(example, &rest.items[i]);
      for (int j = 0; j < rest.items[i].facts.count; j++)
        attempt_add(&attempt, rest.items[i].facts.items[j]);
    }
    hint = hinter_hint(example->hinter, &attempt, true);
    assert_in_range(hint.status, HINT_OPEN, HINT_SOLVED);
    if (hint.status == HINT_OPEN)
      judge(example, &hint.deduction);
    text = text_format(arena, "%s", game_of(&hint.after).answer);
  }
  assert_true(check_answer(example->puzzle, text).valid);
}

TEST(hints_solve_each_logic_example_and_are_forced_by_their_rules) {
  glob_t paths;
  assert_int_equal(glob("examples/logic/*.pz", 0, NULL, &paths), 0);
  assert_true(paths.gl_pathc > 20);
  for (size_t i = 0; i < paths.gl_pathc; i++) {
    Arena own = {.budget = arena->budget};
    const char *problem, *source = source_read(&own, paths.gl_pathv[i], &problem)->text;
    Puzzle *puzzle = unit_puzzle(&own, source);
    Example example = {puzzle, hinter_new(puzzle, NULL),
                       .declarations = without_rules(&own, source, puzzle->question)};
    follow(&own, &example);
    assert_true(example.checked > 0);
    hinter_free(example.hinter);
    puzzle_free(puzzle);
    arena_free(&own);
  }
  globfree(&paths);
}

static bool has_exact_conditions(const Blanks *blanks) {
  for (int i = 0; i < blanks->list.count; i++)
    if (blanks->list.items[i].kind == BLANK_PIECE && items_count(blanks->list.items[i].item) > 1)
      return false;
  return !blanks->puzzle->question->objective && !blanks->puzzle->question->is_play;
}

static Status status_of(const Attempt *attempt) {
  return completion_find(attempt, &(SolveOptions){.backend = BACKEND_INTERP}).status;
}

typedef struct {
  int forced, lost, solved;
} Tallied;

static Attempt with_random_facts(Hinter *hinter, Writer *dice) {
  Attempt attempt = read_attempt(hinter, "");
  const Blanks *blanks = attempt.blanks;
  for (int left = roll(dice, 0, 3); left > 0 && blanks->list.count; left--) {
    int blank = roll(dice, 0, blanks->list.count - 1);
    Value domain = blanks->list.items[blank].domain;
    if (attempt_is_open(&attempt, blank) && items_count(domain) > 1)
      attempt_add(&attempt, (Fact){blank, items_get(domain, roll(dice, 0, 1)), chance(dice, 70)});
  }
  return attempt;
}

static void compare_with_the_engines(Hinter *hinter, Writer *dice, const char *source,
                                     Tallied *tally) {
  Attempt attempt = with_random_facts(hinter, dice);
  Hint hint = hinter_hint(hinter, &attempt, true);
  Status status = hint.status == HINT_UNKNOWN ? STATUS_UNKNOWN : status_of(&attempt);
  if (status != STATUS_UNKNOWN && (status == STATUS_SOLVED) != (hint.status <= HINT_SOLVED))
    fail_msg("the hint's status is %d for '%s' of\n%s", hint.status, attempt_text(&attempt),
             source);
  if (hint.status == HINT_LOST && status_of(&hint.after) == STATUS_UNSOLVABLE)
    fail_msg("'%s' is still lost in\n%s", attempt_text(&hint.after), source);
  tally->lost += hint.status == HINT_LOST;
  tally->solved += hint.status == HINT_SOLVED;
  if (hint.status != HINT_OPEN || hint.deduction.kind != DEDUCTION_FORCED)
    return;
  Fact opposite = hint.deduction.facts.items[0];
  opposite.holds = !opposite.holds;
  attempt_add(&attempt, opposite);
  if (status_of(&attempt) == STATUS_SOLVED)
    fail_msg("'%s' has an answer in\n%s", attempt_text(&attempt), source);
  tally->forced++;
}

TEST(hints_agree_with_the_engines_on_random_puzzles) {
  static const char *const kinds[] = {"arrangement", "value", "route"};
  Tallied tally = {0};
  for (uint64_t seed = 1; seed <= (getenv("SLOW") ? 3000 : 300); seed++) {
    Budget budget = budget_start(0, (size_t)1 << 30);
    Arena own = {.budget = &budget};
    const char *source = generate_puzzle(&own, seed, kinds[seed % COUNT_OF(kinds)], 0);
    Puzzle *puzzle = unit_try_puzzle(&own, source);
    Hinter *hinter = puzzle ? hinter_new(puzzle, NULL) : NULL;
    Writer dice = writer_new(&own, seed);
    for (int i = 0; hinter && i < 3 && !budget.stop; i++)
      if (has_exact_conditions(hinter_blanks(hinter)) && !hinter_blanks(hinter)->by_stops)
        compare_with_the_engines(hinter, &dice, source, &tally);
    hinter_free(hinter);
    if (puzzle)
      puzzle_free(puzzle);
    arena_free(&own);
  }
  assert_true(tally.forced > 20 && tally.lost > 20 && tally.solved > 20);
}
