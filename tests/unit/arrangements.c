// The normal form of arrangements, and its engines against plain enumeration.
#include <ccadical.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/forms/arrangement/problem.h"
#include "compiler/forms/formula/circuit.h"
#include "compiler/forms/formula/derive.h"
#include "engines/cover/tables.h"
#include "engines/list.h"
#include "proof/write/dimacs.h"
#include "runtime/formula/backtrack.h"
#include "tests/unit/unit.h"

#define BOOLS "board grid(4, 3)\nfind on[cells] in bool\nlet S = {c for c in cells if on[c]}\n"
#define QUEENS "board grid(7, 7)\npiece Q moves queen\nplace 7 of Q\n"

// Each has a form of its own in the grounder, and few enough candidates to enumerate.
static const char *const COUNTS[] = {
    BOOLS "require connected(S)\n",
    BOOLS "require not connected(S, king)\n",
    BOOLS "require connected(S) == connected(cells - S)\n",
    BOOLS "require size(component(S, c)) <= 2 for c in S\n",
    BOOLS "require size(component(S, a1)) == 3 and d3 in component(S, d1)\n",
    BOOLS "require on[a1] or size(component(S, b2)) == 2\n",
    BOOLS "require connected(cells, links([[a, b] for a in cells for b in wazir(a) if on[a] or "
          "on[b]]))\n",
    BOOLS "require runs(on[c] for c in rows[0]) == [1, 2]\n"
          "require runs(on[c] for c in cells) != [1, 2, 3]\n",
    BOOLS "require runs(on[c] for c in cells) == [] or runs(on[c] for c in cells) == [2, 1]\n",
    BOOLS "require max(runs(on[c] for c in cells)) == 3\n",
    BOOLS
    "require count(on[c] for c in cells if c.x < 2) < count(on[c] for c in cells if c.x > 1)\n",
    BOOLS "require size(S) < 4\nanswer component(S, a1)\n",
    "find x in 1..20000\nrequire x % 7 == 3 and (3 * x + 1) % 11 == 5\n",
    "find x in -5000..5000\nfind y in -3..3\nrequire abs(x * y - 77) < 9\n",
    "find a, b, c in 0..30\nrequire 1009 * a - 313 * b + 10007 * c == 31726\n",
    "find a[0..3] in 0..2\nfind b[0..3] in 0..1\nrequire distinct([a[i], b[i]] for i in 0..3)\n",
    "find a[0..3] in 0..3\nrequire a[a[0]] == a[1] and min(a[2], a[3]) / 2 == a[0] % 2\n",
    "board grid(4, 4)\npiece L shape {a1, b1, a2} up to rotation\nplace 5 of L\n",
    "board grid(4, 3)\npiece D shape {a1, b1} up to rotation\npiece M\nplace D\nplace M\n"
    "require occupied == cells and size(D.cells) == 8\n",
    "board grid(4, 3)\npiece Q moves queen\nplace Q\n"
    "require occupied | union(attacked(c) for c in Q.cells) == cells\n",
};

static const char *count_by(Arena *arena, const char *source, EngineId engine) {
  Result result = unit_solve(arena, text_format(arena, "%scount\n", source),
                             &(SolveOptions){.backend = BACKEND_INTERP, .engine = engine});
  return result.status == STATUS_REFUSED ? NULL : result.answers ? result.answers : "unknown";
}

TEST(every_form_counts_as_enumeration_does) {
  for (int i = 0; i < COUNT_OF(COUNTS); i++) {
    const char *expected = count_by(arena, COUNTS[i], ENGINE_ENUMERATE);
    assert_string_not_equal(expected, "0");
    assert_string_equal(count_by(arena, COUNTS[i], ENGINE_ANY), expected);
    assert_string_equal(count_by(arena, COUNTS[i], ENGINE_BACKTRACK), expected);
    assert_string_equal(count_by(arena, COUNTS[i], ENGINE_SAT), expected);
  }
}

static long count_models(FILE *dimacs) {
  CCaDiCaL *solver = ccadical_init();
  ccadical_set_option(solver, "quiet", 1);
  int variables = 0;
  char *line = NULL, *end;
  for (size_t room = 0; getline(&line, &room, dimacs) > 0;) {
    variables = line[0] == 'p' ? (int)strtol(line + strlen("p cnf"), NULL, 10) : variables;
    for (const char *next = line; !strchr("cp", line[0]) && *next != '\n'; next = end)
      ccadical_add(solver, (int)strtol(next, &end, 10));
  }
  free(line);
  long models = 0;
  int *model = calloc((size_t)variables + 1, sizeof *model);
  for (; ccadical_solve(solver) == 10; models++) {
    for (int v = 1; v <= variables; v++)
      model[v - 1] = ccadical_val(solver, v) > 0 ? -v : v;
    for (int v = 0; v <= variables; v++)
      ccadical_add(solver, model[v]);
  }
  free(model);
  ccadical_release(solver);
  return models;
}

TEST(dimacs_has_one_model_for_each_answer) {
  const char *sources[] = {
      COUNTS[4],
      COUNTS[14],
      COUNTS[17],
      "board plane\npiece P\nplace 4 of P\nrequire connected(occupied)\nup to translation\n",
      "board plane\npiece P moves king\nplace 3 of P\nrequire connected(occupied) and at(a1) == "
      "P\nrequire size(reach(a1)) == 6\n",
      "find x in 1..5000\nrequire x % 70 == 3 and (3 * x + 1) % 11 == 5\n",
      "board grid(4, 3)\nclosed path r by rook\nrequire size(r.stops) == 7\n",
      "board grid(3, 2)\npath r by wazir\nrequire r.stops[2].x > 0\n"};
  for (int i = 0; i < COUNT_OF(sources); i++) {
    Text text = {.arena = arena};
    Puzzle *puzzle = unit_puzzle(arena, sources[i]);
    assert_true(dimacs_write(puzzle, &text));
    puzzle_free(puzzle);
    FILE *file = fmemopen(text.chars, text.length, "r");
    assert_int_equal(count_models(file), strtol(count_by(arena, sources[i], ENGINE_ANY), NULL, 10));
    fclose(file);
  }
}

// The caller frees the model's puzzle.
static Problem *derived(Arena *arena, const char *source) {
  Arrangement *arrangement = NEW(arena, Arrangement);
  *arrangement = arrangement_new(unit_puzzle(arena, source));
  Problem *problem = problem_stage(arrangement, (Focus){.fixed = 0});
  assert_true(problem_ground(problem));
  derive_shorter_clauses(problem->formula);
  derive_cliques(problem->formula);
  return problem;
}

// -1 unless the rules are just an exact cover.
static int items_of(Arena *arena, const char *source) {
  Problem *problem = derived(arena, source);
  const ExactCover *exact = exact_find(problem->formula, problem->order);
  puzzle_free(problem->model->puzzle);
  return exact && exact->leftovers.count == 0 ? exact->primary : -1;
}

TEST(each_spelling_of_queens_is_the_same_exact_cover) {
  static const char *const spellings[] = {
      QUEENS "require attacked(c) & Q.cells == {} for c in Q.cells\n",
      QUEENS "require b not in queen(a) for a in Q.cells for b in Q.cells\n",
      QUEENS "require count(at(c) == Q for c in l) <= 1 for l in rows + columns + diagonals\n",
      "find q[1..7] in 1..7\nrequire distinct(q[r] + s * r for r in 1..7) for s in -1..1\n",
      ("find q[1..7] in 1..7\n"
       "require q[i] != q[j] and abs(q[i] - q[j]) != j - i for i in 1..7 for j in i + 1..7\n"),
  };
  for (int i = 0; i < COUNT_OF(spellings); i++)
    assert_int_equal(items_of(arena, spellings[i]), 14);
}

TEST(a_latin_square_spelt_in_pairs_has_all_its_items) {
  assert_int_equal(items_of(arena, "board grid(5, 5)\nfind v[cells] in 1..5\n"
                                   "require v[a] != v[b] for a in cells for b in rook(a)\n"),
                   75);
}

typedef struct {
  Prefixes prefixes;
  Traversal traversal;
  int share, answers;
} Share;

enum { SHARES = 3 };

static bool claims_in_turn(Prefixes *prefixes) {
  Share *share = (Share *)prefixes;
  return share->share++ % SHARES == 0;
}

static bool count_answer(void *context, const int *inputs, int count) {
  (void)inputs;
  ((Share *)context)->answers += count == 7;
  return true;
}

// The work is given in small turns, to show that an engine can go on where it paused.
static int count_share(const Problem *problem, EngineId engine, int depth, int number) {
  Arena *arena = problem->model->arena;
  const ExactCover *exact = exact_find(problem->formula, problem->order);
  Share share = {
      {claims_in_turn},
      {arena->budget, count_answer, &share, .prefixes = &share.prefixes, .prefix_depth = depth},
      number,
      0};
  if (engine == ENGINE_COVER) {
    CoverSearch cover;
    assert_true(cover_open(&cover, cover_tables_build(arena, exact), &share.traversal));
    for (cover_start(&cover, NULL, 0); cover_run(&cover, 50) == OUTCOME_PAUSED;)
      assert_in_range(cover_share(&cover) * 100, 0, 100);
    cover_close(&cover);
  } else if (engine == ENGINE_SWEEP) {
    Sweep sweep;
    assert_true(sweep_open(&sweep, sweep_tables_build(arena, exact), &share.traversal));
    for (sweep_start(&sweep, NULL, 0); sweep_run(&sweep, 50) == OUTCOME_PAUSED;)
      assert_in_range(sweep_share(&sweep) * 100, 0, 100);
    sweep_close(&sweep);
  } else {
    Backtrack search;
    assert_true(backtrack_open(&search, circuit_build(problem->formula, problem->order),
                               &share.traversal, NULL));
    for (backtrack_start(&search, NULL, 0); backtrack_run(&search, 50) == OUTCOME_PAUSED;)
      assert_in_range(backtrack_share(&search) * 100, 0, 100);
    backtrack_close(&search);
  }
  return share.answers;
}

TEST(the_prefixes_at_any_depth_share_out_the_answers) {
  static const EngineId engines[] = {ENGINE_COVER, ENGINE_SWEEP, ENGINE_BACKTRACK};
  Problem *problem = derived(arena, QUEENS "require queen(c) & Q.cells == {} for c in Q.cells\n");
  for (int e = 0; e < COUNT_OF(engines); e++)
    for (int depth = 0; depth < 12; depth++) {
      int answers = 0;
      for (int number = 0; number < SHARES; number++)
        answers += count_share(problem, engines[e], depth, number);
      assert_int_equal(answers, 40);
    }
  puzzle_free(problem->model->puzzle);
}

TEST(a_clash_has_only_the_rules_that_it_needs) {
  Result result = unit_solve(arena,
                             "find x[1..4] in 1..4\nrequire x[4] > 1\n"
                             "require x[i] < x[i + 1] for i in 1..2\nrequire x[3] < 3\n",
                             NULL);
  assert_int_equal(result.status, STATUS_UNSOLVABLE);
  assert_int_equal(result.clash.count, 3);
  assert_non_null(
      strstr(result.clash.items[0], ":3: require x[i] < x[i + 1] for i in 1..2, where i = 1"));
  assert_non_null(strstr(result.clash.items[2], ":4: require x[3] < 3"));
}

TEST(a_rule_that_names_a_place_on_the_plane_is_not_guessed_at) {
  Result result = unit_solve(arena,
                             "board plane\npiece P\nplace 3 of P\nrequire connected(P.cells)\n"
                             "require c.x > 5 for c in P.cells\ncount\nup to translation\n",
                             NULL);
  assert_int_equal(result.status, STATUS_UNKNOWN);
  assert_non_null(strstr(result.reason, "needs a piece fixed"));
}
